"""What a key prints is accepted as typed, whichever theme printed it."""

import pytest

import deckgen
from deckgen.art.themes import THEMES
from deckgen.engine import registry

TASKS = [(kind.name, task) for kind in registry.kinds() for task in kind.task_names or [None]]


def as_printed(code, theme):
    """The line of a compact key, which `check` prints too."""
    (line,) = (
        line
        for line in deckgen.check(code, theme=theme, compact_key=True).text().splitlines()
        if line.startswith("Answer: ")
    )
    return line.removeprefix("Answer: ")


@pytest.mark.parametrize(("kind", "task"), TASKS)
def test_every_answer_of_every_themes_key_is_accepted(kind, task):
    for text in registry.decks_for(registry.kind_named(kind), task):
        deck, _, rule = text.partition(" --rule ")
        count = {"judge": 4, "translate": 6, "complete": 2}.get(kind, 1)
        sheet = deckgen.puzzle(kind, task=task, deck=deck, rule=rule or None, count=count, seed=1)
        for code in (puzzle.code for puzzle in sheet.puzzles):
            for answer in {as_printed(code, theme) for theme in THEMES}:
                for theme in ("classic", "pink"):
                    verdict = deckgen.check(code, [answer], theme=theme)
                    assert verdict.right, (text, code, answer, verdict.reason)


def test_another_themes_words_are_judged_on_their_meaning():
    assert deckgen.check("AA6A6N-8Z3RX", ["No: pattern"]).right
    assert not deckgen.check("AA6A6N-8Z3RX", ["No: shape"]).right
    cards = ["1-red-square", "2-red-square", "3-red-square"]
    (puzzle,) = deckgen.puzzle("complete", from_=cards).puzzles
    assert deckgen.check(puzzle, ["4 black squares"]).right
    wrong = deckgen.check(puzzle, ["4 striped squares"])
    assert not wrong.right and wrong.reason.startswith("With 4 green squares")
