"""The Check page as the server draws it. tests/web/test_answering.py clicks on it."""

import json
from urllib.parse import urlencode

import pytest

import deckgen
from deckgen.commands.check import CheckOptions, open_puzzle
from deckgen.engine import registry
from deckgen.pages.look import Look
from deckgen.web.answering import board_of
from deckgen.web.screen import Screen
from tests.studio.helpers import visit
from tests.web.playing import TASKS, dealt, solution


def buttons(page):
    return {b.attributes["value"] for b in page["stage"].all("button") if "value" in b.attributes}


def answered(client, puzzle, *lines):
    page = visit(client, "/check?" + urlencode({"code": puzzle.code, "answers": lines}, True))
    return page, json.loads(page["verdicts"].attributes["data-judged"])


@pytest.mark.parametrize("name", TASKS)
def test_the_key_is_shown_on_the_board_however_it_is_typed(client, name):
    puzzle = dealt(name)[0]
    answers = puzzle.answers if puzzle.need == "all" else puzzle.answers[:1]
    lines = [",".join(answer) for answer in answers]
    ways = [lines, [line.lower().replace(",", ", ") for line in lines], [" ".join(lines)]]
    if puzzle.need == "any":
        ways.append(answers[0])
    for typed in ways:
        page, judged = answered(client, puzzle, *typed)
        assert page["verdict"].text.startswith("Right!"), typed
        assert judged["shown"] == solution(puzzle)[-1], typed
    assert set(judged["shown"]) <= buttons(page)
    assert all(page["stage"][use.attributes["href"][1:]] for use in page.all("use"))
    assert "HTML" in {link.text for link in page["downloads"].all("a")}


def test_right_answers_on_a_line_with_a_wrong_one_are_kept(client):
    puzzle = dealt("find")[0]
    first, second = map("".join, puzzle.answers[:2])
    page, judged = answered(client, puzzle, f"{first}, ABC, {second}")
    assert (judged["verdict"], judged["shown"]) == ("wrong", list("ABC"))
    assert judged["found"] == puzzle.answers[:2]
    assert "4 cards, not 3" in page["verdict"].text


def test_words_that_mean_nothing_mark_no_card(client):
    for name in TASKS:
        _, judged = answered(client, dealt(name)[0], "what?")
        assert (judged["verdict"], judged["shown"]) == ("wrong", []), name


@pytest.mark.parametrize(("kind", "count"), [("spot", 78), ("missing", 13)])
def test_symbols_that_are_letters_are_not_taken_for_lettered_cards(tmp_path, kind, count):
    words = tmp_path / "letters.txt"
    words.write_text("\n".join("ABCDEFGHIJKLM"))
    puzzles = deckgen.puzzle(kind, words=words, count=count, seed="1").puzzles
    lettered = [p for p in puzzles if set(p.answers[0]) <= {card.label for card in p.cards}]
    options = CheckOptions(lettered[0].code, words=words)
    board = board_of(open_puzzle(options, Look()), Screen(Look()))
    assert not board.offered
    assert set(lettered[0].answers[0]) < {card.value for card in board.box.cards}


@pytest.mark.parametrize("deck", registry.decks_for(registry.kind_named("judge")))
def test_every_judgment_has_its_button(client, deck):
    name, _, rule = deck.partition(" --rule ")
    puzzles = deckgen.puzzle("judge", deck=name, rule=rule or None, count=6, seed="1").puzzles
    replies = buttons(visit(client, f"/check?code={puzzles[0].code}"))
    assert {",".join(answer) for puzzle in puzzles for answer in puzzle.answers} <= replies


def test_broken_diagonals_can_be_moved_where_they_count(client):
    for broken, lines in ((False, 10), (True, 16)):
        puzzle = deckgen.puzzle("slide", broken_diagonals=broken, seed="1").puzzles[0]
        assert len(buttons(visit(client, f"/check?code={puzzle.code}"))) == 2 * lines


def test_cards_are_named_in_the_themes_words(client):
    puzzle = deckgen.puzzle(seed="1", theme="mono").puzzles[0]
    page = visit(client, f"/check?code={puzzle.code}&theme=mono")
    names = [button.attributes["aria-label"] for button in page.all("button", **{"class": "card"})]
    assert names == [f"{card.label}: {card.name}" for card in puzzle.cards]
    assert not any(color in " ".join(names) for color in ("red", "green", "blue", "yellow"))


def test_a_mistyped_code_is_refused_beside_its_field_but_none_at_all_is_not(client):
    assert visit(client, "/check?code=AAAAA-AAAAA").error("code")
    assert not visit(client, "/check").error("code")
