"""The sheets of a class are equally hard."""

import pytest

import deckgen
from deckgen.engine import registry
from tests.kinds.support import DECKS, make

CASES = [
    (kind.name, task, deck, level)
    for kind in registry.kinds()
    for task in kind.task_names or [None]
    for deck in ("evenquads", "set", "socks")
    if (levels := registry.levels(kind, DECKS[deck], task))
    for level in (None, levels[0])
]


@pytest.mark.parametrize(("kind", "task", "deck", "level"), CASES)
def test_every_sheet_has_the_same_effort_and_as_many_answers(kind, task, deck, level):
    sheets = [make(kind, deck, 4, seed, task=task, difficulty=level) for seed in range(6)]
    leeway = 1 if kind == "judge" else 0
    for alike in zip(*sheets, strict=True):
        efforts = [puzzle.effort for puzzle in alike]
        assert max(efforts) - min(efforts) <= leeway
    assert len({sum(len(p.answers) for p in sheet if p.need == "all") for sheet in sheets}) == 1


def varying(puzzle):
    cards = [card["attributes"] for card in puzzle.data()["cards"]]
    return sum(len({card[name] for card in cards}) > 1 for name in cards[0])


def test_a_class_gets_one_rise_from_easy_to_hard():
    sheets = deckgen.puzzle("complete", count=4, variants=84, seed=1).sheets
    assert {tuple(map(varying, sheet.puzzles)) for sheet in sheets} == {(1, 2, 2, 3)}
    assert [puzzle.effort for puzzle in sheets[0].puzzles] == [1, 2, 2, 3]


@pytest.mark.parametrize(("count", "yeses"), [(1, {0, 1}), (4, {2}), (5, {3}), (9, {5})])
def test_a_class_gets_as_many_yeses_at_other_places(count, yeses):
    sheets = deckgen.puzzle("judge", count=count, variants=40, seed=1).sheets
    verdicts = {tuple(p.answers[0][0] for p in sheet.puzzles) for sheet in sheets}
    assert {sheet.count("yes") for sheet in verdicts} == yeses
    assert all(len(set(place)) == 2 for place in zip(*verdicts, strict=True))
