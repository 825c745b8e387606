import json
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

import deckgen
from tests.pages.reading import read_cards
from tests.support import pdf_texts

EXAMPLES = Path(__file__).parents[2] / "docs" / "examples"
FIND = deckgen.puzzle("find", seed="check").puzzles[0]
ANSWERS = [",".join(answer) for answer in FIND.answers]


def test_a_code_gives_the_cards_answers_and_reasons(cli):
    ran = cli("check", FIND.code.lower())
    assert (ran.status, list(Path().iterdir())) == (0, [])
    assert all(f"{card.label}  {card.name}" in ran.out for card in FIND.cards)
    assert all(reason in ran.out.lower() for reason in deckgen.solve(FIND.cards).reasons)
    assert json.loads(cli("check", FIND.code, "--json").out)["puzzles"] == [FIND.data()]


def test_exit_status_is_the_verdict(cli):
    backward = [answer[::-1].lower() for answer in reversed(ANSWERS)]
    assert cli("check", FIND.code, *backward).status == 0
    short = cli("check", FIND.code, *ANSWERS[1:], "--json")
    assert (short.status, json.loads(short.out)["right"]) == (1, False)
    reason = json.loads(short.out)["reason"]
    assert cli("check", FIND.code, *ANSWERS[1:]).out.strip() == f"Not correct. {reason}"
    typo = FIND.code[:-1] + ("7" if FIND.code[-1] != "7" else "8")
    assert cli("check", typo).status == 2


def test_the_text_says_which_verdict_it_is():
    puzzle = deckgen.puzzle("judge", deck="set", from_=["0000", "0001", "0002"]).puzzles[0]
    assert deckgen.check(puzzle, ["yes"]).text().startswith("Correct. It is a set")
    assert deckgen.check(puzzle, ["no"]).text().startswith("Not correct. It is a set")


@pytest.mark.parametrize("kind", ["find", "origin", "partition"])
@pytest.mark.parametrize("between", [", ", ",", " "])
def test_groups_can_be_typed_as_the_compact_key_prints_them(kind, between):
    puzzle = deckgen.puzzle(kind, seed=1).puzzles[0]
    groups = ["".join(answer) for answer in puzzle.answers]
    assert deckgen.check(puzzle, [between.join(groups)]).right is True
    assert deckgen.check(puzzle, [between.join(groups[1:])]).right is False


def test_the_api_takes_a_puzzle_and_its_own_answers():
    assert deckgen.check(FIND, FIND.answers).right is True
    assert deckgen.check(FIND, FIND.answers[1:]).right is False
    assert deckgen.check(FIND).right is None


def test_a_reprint_is_the_same_sheet(cli):
    cli("puzzle", "find", "--seed", "check", "-o", "first.pdf")
    assert cli("check", FIND.code, "-o", "again.pdf").status == 0
    assert Path("again.pdf").read_bytes() == Path("first.pdf").read_bytes()
    first, again = (read_cards(f"{name}-key.pdf", "evenquads") for name in ("first", "again"))
    assert [card[1:] for card in first[0]] == [card[1:] for card in again[0]]
    assert "Seed" not in pdf_texts("again-key.pdf")[0]


@pytest.mark.parametrize(("kind", "deck"), [("missing", "evenquads"), ("spot", "baby-spot-it")])
def test_mono_names_no_color(kind, deck):
    code = deckgen.puzzle(kind, deck=deck, seed=1).puzzles[0].code
    colors = {"red", "green", "yellow", "blue"}
    assert colors & set(deckgen.check(code).text().split())
    assert not colors & set(deckgen.check(code, theme="mono").text().split())


def test_algebra_in_text():
    sums = [s for s in deckgen.check(FIND, explain="algebra").text().splitlines() if " + " in s]
    assert len(sums) == len(ANSWERS)
    for line in sums:
        a, b, c, d = (int(term, 2) for term in line.partition("=")[0].split("+"))
        assert (a ^ b, line.partition("= ")[2]) == (c ^ d, "000000 (mod 2)")


def test_an_own_deck_is_named_again(cli):
    deck = EXAMPLES / "five-set.toml"
    puzzle = deckgen.puzzle("find", deck=deck, seed=1).puzzles[0]
    assert "--deck" in cli("check", puzzle.code).err
    assert cli("check", puzzle.code, "--deck", EXAMPLES / "zoo-quads.toml").status == 2
    assert cli("check", puzzle.code, *map(",".join, puzzle.answers), "--deck", deck).status == 0


def test_own_words_are_named_again(cli):
    Path("words.txt").write_text("ant\nbee\ncat\ndog\neel\nfox\ngnu\n")
    puzzle = deckgen.puzzle("spot", deck="spot-it", words="words.txt", seed=1).puzzles[0]
    assert cli("check", puzzle.code).status == 2
    assert cli("check", puzzle.code, *puzzle.answers[0], "--words", "words.txt").status == 0


def test_deck_options_without_a_deck_are_refused(cli):
    assert "--empty-card does not apply" in cli("check", FIND.code, "--empty-card").err


@given(st.text() | st.just(FIND.code), st.lists(st.text("ABCDIZ, 1-") | st.text(), max_size=4))
def test_any_text_gets_a_verdict_or_a_refusal(code, answers):
    try:
        said = deckgen.check(code, answers).text()
    except deckgen.DeckgenError as refusal:
        said = str(refusal)
    assert said.strip()


def test_options_for_files_say_so_when_no_file_is_written(cli):
    idle = cli("check", FIND.code, "--hints", "--paper", "a4")
    assert (idle.status, idle.out) == (0, cli("check", FIND.code).out)
    assert "--hints and --paper had no effect. Add -o" in idle.err
    assert "--dpi had no effect" in cli("facts", "--dpi", "150").err
    assert "no effect" not in cli("check", FIND.code, "--hints", "-o", "again.pdf").err
    assert cli("check", FIND.code, "--explain", "algebra").err == ""
