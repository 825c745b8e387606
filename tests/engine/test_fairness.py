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


@pytest.mark.parametrize(
    ("kind", "task", "deck"),
    [
        *((k.name, task, None) for k in registry.kinds() for task in k.task_names or [None]),
        ("missing", None, "spot-it"),
    ],
)
def test_rising_goes_from_the_easiest_level_to_the_hardest(kind, task, deck):
    def efforts(difficulty, count):
        sheet = deckgen.puzzle(
            kind, task=task, deck=deck, difficulty=difficulty, count=count, seed=1
        )
        return [puzzle.effort for puzzle in sheet.puzzles]

    rising = efforts("rising", 4)
    assert rising == sorted(rising)
    named = registry.kind_named(kind)
    levels = registry.levels(named, DECKS.get(deck or named.deck, DECKS["spot-it:3"]), task)
    assert (rising[0] < rising[-1]) == (len(levels) > 1)
    if kind != "judge":
        assert [rising[0], rising[-1]] == efforts(levels[0], 1) + efforts(levels[-1], 1)


def test_a_recipe_can_rise_and_so_can_a_whole_book(tmp_path):
    recipe = tmp_path / "rise.toml"
    sections = (f'[[section]]\npuzzle = "{kind}"\ncount = 3\n' for kind in ("find", "spot"))
    recipe.write_text('format = 1\ndifficulty = "rising"\n' + "".join(sections))
    book = deckgen.book(recipe, seed=1)
    assert [len(puzzle.cards) for puzzle in book.puzzles[:3]] == [7, 9, 12]
    assert [len(puzzle.cards[0].symbols) for puzzle in book.puzzles[3:]] == [4, 8, 12]
    hunts = [p for p in deckgen.book("starter", difficulty="rising").puzzles if p.kind == "find"]
    assert len(hunts[0].cards) < len(hunts[-1].cards)


def test_rising_keeps_the_sizes_that_are_set():
    sheet = deckgen.puzzle("spot", order=5, difficulty="rising", count=3)
    assert {len(puzzle.cards[0].symbols) for puzzle in sheet.puzzles} == {6}
    assert {len(p.table) for p in make("find", count=3, cards=8, difficulty="rising")} == {8}
    assert not deckgen.puzzle("find", answers=4, difficulty="rising", count=3).notes
