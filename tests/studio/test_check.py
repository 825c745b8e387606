import json

import pytest

import deckgen
from deckgen.commands.check import CheckOptions, open_puzzle
from deckgen.engine import registry
from deckgen.engine.responses import Choose, MarkCells, PickCards, WriteDigits
from deckgen.pages.look import Look
from deckgen.web.answering import answering
from deckgen.web.screen import Screen
from tests.studio.helpers import visit

TASKS = [(kind.name, task) for kind in registry.kinds() for task in kind.task_names or [None]]


def buttons(page):
    return {b.attributes["value"] for b in page["stage"].all("button") if "value" in b.attributes}


def play(page):
    (table,) = (e for e in page["stage"].all("div") if "data-play" in e.attributes)
    return json.loads(table.attributes["data-play"])


@pytest.mark.parametrize(("kind", "task"), TASKS)
def test_each_kind_is_drawn_and_its_answer_can_be_given(client, kind, task):
    puzzle = deckgen.puzzle(kind, task=task, seed="1").puzzles[0]
    answers = puzzle.answers if puzzle.need == "all" else puzzle.answers[:1]
    query = "".join(f"&answers={','.join(answer)}".replace("+", "%2B") for answer in answers)
    page = visit(client, f"/check?code={puzzle.code}{query}")
    assert page["verdict"].text.startswith("Right!")
    stage = page["stage"]
    assert stage.all("use")
    assert all(stage[use.attributes["href"][1:]] for use in stage.all("use"))
    response = registry.from_code(puzzle.code).response
    if isinstance(response, Choose):
        assert ",".join(answers[0]) in buttons(page)
    elif buttons(page):
        assert set(answers[0]) <= buttons(page)
        assert play(page)["picks"] in (None, len(answers[0]))
    else:
        assert isinstance(response, WriteDigits | MarkCells)
    offered = {link.text for link in page["downloads"].all("a")}
    assert ("HTML" in offered) == isinstance(response, PickCards)


@pytest.mark.parametrize(("kind", "count"), [("spot", 78), ("missing", 13)])
def test_symbols_that_are_letters_are_not_taken_for_lettered_cards(tmp_path, kind, count):
    words = tmp_path / "letters.txt"
    words.write_text("\n".join("ABCDEFGHIJKLM"))
    puzzles = deckgen.puzzle(kind, words=words, count=count, seed="1").puzzles
    lettered = [p for p in puzzles if set(p.answers[0]) <= {card.label for card in p.cards}]
    options = CheckOptions(lettered[0].code, words=words)
    how = answering(open_puzzle(options, Look()), Screen(Look()))
    assert not (how.is_lettered or how.is_ordered)
    assert set(lettered[0].answers[0]) < set(how.palette.values)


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
    names = [button.attributes["aria-label"] for button in page["stage"].all("button")]
    assert names == [f"{card.label}: {card.name}" for card in puzzle.cards]
    assert not any(color in " ".join(names) for color in ("red", "green", "blue", "yellow"))


def test_a_mistyped_code_is_refused_beside_its_field_but_none_at_all_is_not(client):
    assert visit(client, "/check?code=AAAAA-AAAAA").error("code")
    assert not visit(client, "/check").error("code")
