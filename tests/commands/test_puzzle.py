import json
import os
import re
import subprocess
import sys
from itertools import combinations
from pathlib import Path

import numpy as np
import pypdfium2
import pytest

import deckgen
from tests.pages.reading import read_cards, things
from tests.support import cairosvg, is_match, is_quad, is_set, pdf_texts, png_pixels


def made(*arguments, **options):
    """A run's JSON puzzles, and its PDFs by part: '', '-key', '-hints'."""
    sheet = deckgen.puzzle(*arguments, **{"seed": "tests", "paper": "a4"} | options)
    files = {name[1:-4]: data for name, data in sheet.files("x.pdf").items()}
    return json.loads(sheet.json())["puzzles"], files


def flat(pages):
    return [(label, code) for page in pages for _, label, code in page]


@pytest.mark.parametrize(
    ("deck", "theme", "fits", "size"),
    [
        ("evenquads", "classic", is_quad, 4),
        ("evenquads", "mono", is_quad, 4),
        ("set", "classic", is_set, 3),
        ("socks", "classic", is_match, 3),
    ],
)
def test_the_key_draws_just_the_groups_among_the_cards_on_the_sheet(deck, theme, fits, size):
    puzzles, files = made("find", deck=deck, theme=theme, count=2)
    attributes = {card.code: card.attributes for card in deckgen.show(deck=deck).cards}
    listed = [(card["label"], card["code"]) for puzzle in puzzles for card in puzzle["cards"]]
    seen = flat(read_cards(files[""], deck, theme))[-len(listed) :]
    assert seen == listed
    tables = seen[: len(seen) // 2], seen[len(seen) // 2 :]
    groups = [
        group
        for table in tables
        for group in combinations(table, size)
        if fits([attributes[code] for _, code in group])
    ]
    assert flat(read_cards(files["-key"], deck, theme)) == [card for g in groups for card in g]


@pytest.mark.parametrize("paper", ["a4", "letter"])
def test_puzzles_flow_whole_and_fill_their_pages(paper):
    puzzles, files = made("find", count=23, paper=paper)
    pages = things(files[""])
    codes = [[t.text for t in page if t.text in {p["code"] for p in puzzles}] for page in pages]
    assert [code for page in codes for code in page] == [puzzle["code"] for puzzle in puzzles]
    for page, on_page in zip(pages[1:], codes[1:], strict=True):
        cards = [thing for thing in page if thing.is_card]
        assert len(cards) == 9 * len(on_page)
        assert min(card.width for card in cards) >= 16.5
    assert min(map(len, codes[1:-1])) >= 4
    assert f"Page 2 of {len(pages)}" in pdf_texts(files[""])[1]


@pytest.mark.parametrize("paper", ["a4", "letter"])
def test_one_puzzle_gets_large_cards_and_six_take_two_pages(paper):
    (page,) = things(made("find", paper=paper)[1][""])
    assert sum(thing.is_card and thing.width > 28 for thing in page) == 9
    assert len(pdf_texts(made("find", count=6, paper=paper)[1][""])) == 2


@pytest.mark.parametrize(("kind", "per_page"), [("find", 1), ("find", 2), ("complete", 5)])
def test_per_page(kind, per_page):
    puzzles, files = made(kind, count=2 * per_page + 1, per_page=per_page)
    counts = [sum(p["code"] in text for p in puzzles) for text in pdf_texts(files[""])]
    assert counts == [per_page, per_page, 1]


def test_too_many_a_page_is_refused_with_a_number_that_fits():
    with pytest.raises(deckgen.OptionError) as refusal:
        made("find", count=40, per_page=40)
    most = int(re.search(r"--per-page (\d+)", str(refusal.value))[1])
    assert len(pdf_texts(made("find", count=most, per_page=most)[1][""])) == 1


def test_the_seed_is_on_the_key_alone(cli):
    assert cli("puzzle", "find", "--hints", "--seed", "zebra-4711").status == 0
    hints, key, sheet = sorted(Path("output").iterdir())
    assert re.fullmatch(r"evenquads-find-[0-9a-f]{6}\.pdf", sheet.name)
    assert (key.name, hints.name) == (f"{sheet.stem}-key.pdf", f"{sheet.stem}-hints.pdf")
    assert "zebra-4711" in pdf_texts(key)[0]
    for path in (sheet, hints):
        with pypdfium2.PdfDocument(path) as pdf:
            assert "zebra" not in str([pdf.get_metadata_dict(), pdf_texts(path), path.read_bytes()])


def test_a_fresh_seed_makes_its_sheet_again():
    first = deckgen.puzzle()
    assert deckgen.puzzle(seed=first.seed).files() == first.files()
    assert deckgen.puzzle().files().keys().isdisjoint(first.files())


def test_other_processes_write_the_same_bytes(tmp_path):
    for hashing in ("1", "2"):
        command = f"-m deckgen puzzle find --count 3 --seed 9 --hints -o {hashing}/x.pdf".split()
        environment = os.environ | {"PYTHONHASHSEED": hashing}
        subprocess.run([sys.executable, *command], cwd=tmp_path, env=environment, check=True)
    for name in ("x.pdf", "x-key.pdf", "x-hints.pdf"):
        assert (tmp_path / "1" / name).read_bytes() == (tmp_path / "2" / name).read_bytes()


def test_no_codes_leaves_them_to_the_key():
    puzzles, files = made("find", count=2, codes=False, hints=True)
    for part, data in files.items():
        text = " ".join(pdf_texts(data))
        assert [puzzle["code"] in text for puzzle in puzzles] == [part == "-key"] * 2


def test_hints_of_an_earlier_run_do_not_outlast_it(cli):
    cli("puzzle", "--hints", "-o", "a.pdf")
    cli("puzzle", "-o", "a.pdf")
    assert sorted(path.name for path in Path().iterdir()) == ["a-key.pdf", "a.pdf"]


def test_a_title_stays_text():
    title = "{{ 7 * 7 }} <b>Ünit</b> (5) \\"
    assert all(title in pdf_texts(data)[0] for data in made(title=title, hints=True)[1].values())


def test_a_key_of_77_quads_flows_over_pages():
    _, files = made("find", cards=14, answers=77)
    assert len(pdf_texts(files[""])) == 1
    pages = [[thing for thing in page if thing.is_card] for page in things(files["-key"])]
    assert len(pages) > 1
    assert sum(map(len, pages)) == 4 * 77
    assert min(card.width for page in pages for card in page) > 11


def test_a_puzzle_of_140_answers_still_shares_a_page_with_its_rule():
    assert len(pdf_texts(made("find", cards=16, answers=140, paper="letter")[1][""])) == 1


def test_algebra_with_nothing_to_add_shows_the_vectors():
    sheet = deckgen.puzzle("square", explain="algebra", seed=1)
    words = " ".join(pdf_texts(sheet.files("x.pdf")["x-key.pdf"])).split()
    assert all(card.vector in words for card in sheet.puzzles[0].cards)


def test_a_deck_left_unsaid_suits_the_kind():
    assert [deckgen.puzzle(kind).puzzles[0].deck for kind in ("find", "spot", "fano")] == [
        "evenquads",
        "spot-it",
        "baby-socks",
    ]
    assert len(deckgen.puzzle("missing", deck="dobble").puzzles[0].cards) <= 30
    with pytest.raises(deckgen.OptionError, match="spot-it"):
        deckgen.puzzle("spot", deck="evenquads")


def test_a_compact_key_has_each_answer_beside_its_code():
    puzzles, files = made("find", count=40, compact_key=True)
    (page,) = things(files["-key"])
    words = [thing.text for thing in page]
    for number, puzzle in enumerate(puzzles, 1):
        place = words.index(puzzle["code"])
        assert words[place - 2] == str(number)
        assert re.findall("[A-Z]", words[place - 1]) == [x for a in puzzle["answers"] for x in a]


@pytest.mark.parametrize(("deck", "base", "size"), [("evenquads", 2, 4), ("set", 3, 3)])
def test_algebra_adds_vectors_that_really_sum_to_zero(deck, base, size):
    (puzzle,), files = made("find", deck=deck, explain="algebra")
    lines = [t.text.replace(" ", "") for page in things(files["-key"]) for t in page]
    vectors = [line for line in lines if re.fullmatch("[012]{4,6}", line)]
    by_label = {card["label"]: card["code"] for card in puzzle["cards"]}
    for i, answer in enumerate(puzzle["answers"]):
        *terms, total = vectors[i * (size + 1) : (i + 1) * (size + 1)]
        assert [c.code for c in deckgen.show(terms, deck=deck).cards] == [
            by_label[x] for x in answer
        ]
        assert not (np.array([list(map(int, term)) for term in terms]).sum(axis=0) % base).any()
        assert set(total) == {"0"}


def test_openmoji_is_credited_on_every_page_that_may_show_it():
    _, files = made("spot", deck="spot-it", count=12, hints=True)
    assert all("OpenMoji" in page for data in files.values() for page in pdf_texts(data))


def test_a_puzzle_and_its_cards_draw_themselves():
    sheet = deckgen.puzzle("find", seed="monday")
    puzzle, data = sheet.puzzles[0], json.loads(sheet.json())["puzzles"][0]
    assert (puzzle.code, puzzle.kind, puzzle.answers) == (data["code"], "find", data["answers"])
    assert [(c.label, c.role, c.code) for c in puzzle.cards] == [
        (c["label"], c["role"], c["code"]) for c in data["cards"]
    ]
    for shown in (sheet, puzzle, puzzle.cards, puzzle.cards[0]):
        pixels = png_pixels(cairosvg().svg2png(shown._repr_svg_().encode()))
        assert (np.ptp(pixels, axis=2) > 100).mean() > 0.003


@pytest.mark.parametrize(
    ("arguments", "says"),
    [
        ("fnid", "Did you mean 'find'"),
        ("--compact-key --explain algebra", "one or the other"),
        ("spot --deck spot-it --explain algebra", "Leave out --explain"),
        ("--count 10001", "10,000"),
        ("--paper 60x60", "too small"),
    ],
)
def test_refusals(cli, arguments, says):
    ran = cli("puzzle", *arguments.split())
    assert (ran.status, list(Path().iterdir())) == (2, [])
    assert says in ran.err


def test_a_seed_beside_own_cards_gets_a_note_and_changes_nothing():
    cards = ["1-r-sq", "2-y-c", "3-g-sp", "4-b-i"]
    seeded = deckgen.puzzle(from_=cards, seed=1)
    assert seeded.files() == deckgen.puzzle(from_=cards).files()
    assert "--seed has no effect" in seeded.notes[0]
