from itertools import combinations

import pytest

from deckgen.errors import NoPuzzleError
from tests.kinds.support import at_every_level, decks, groups, make, shown, whole_deck


def removable(puzzle):
    found = groups(puzzle, shown(puzzle))
    return [[label] for label in shown(puzzle) if all(label in group for group in found)]


@pytest.mark.parametrize("deck", decks("noquad", "remove"))
def test_exactly_one_card_can_be_removed(deck):
    for puzzle in at_every_level("noquad", deck, task="remove"):
        assert puzzle.answers == removable(puzzle)
        assert [[label] for label in shown(puzzle) if puzzle.check(label)] == puzzle.answers
        assert len(puzzle.answers) == 1


@pytest.mark.parametrize(
    ("deck", "fewest", "most"),
    [("evenquads", 7, 10), ("evenquads-128", 7, 13), ("evenquads-256", 8, 19), ("set", 5, 21)],
)
def test_the_extreme_sizes_of_remove(deck, fewest, most):
    for cards in (fewest, most):
        (puzzle,) = make("noquad", deck, cards=cards)
        assert (len(puzzle.cards), len(removable(puzzle))) == (cards, 1)


def check_extend(puzzle):
    given = shown(puzzle, "given")
    assert not groups(puzzle, given)
    choices = shown(puzzle, "choice").items()
    joining = [[label] for label, card in choices if not groups(puzzle, {**given, label: card})]
    assert puzzle.answers == joining
    assert 0 < len(joining) < len(choices)
    assert puzzle.check(",".join(label for (label,) in joining))
    assert not puzzle.check(joining[1:])
    assert not puzzle.check([[label] for label, _ in choices])


@pytest.mark.parametrize("deck", decks("noquad", "extend"))
def test_the_choices_that_could_join(deck):
    for puzzle in at_every_level("noquad", deck, task="extend"):
        check_extend(puzzle)


@pytest.mark.parametrize(("deck", "cards"), [("evenquads", 8), ("evenquads-256", 17), ("set", 19)])
def test_the_largest_sizes_of_extend(deck, cards):
    (puzzle,) = make("noquad", deck, task="extend", cards=cards)
    assert len(shown(puzzle, "given")) == cards
    check_extend(puzzle)


@pytest.mark.parametrize("deck", decks("noquad", "largest"))
def test_the_largest_picks(deck):
    for puzzle in at_every_level("noquad", deck, count=1, task="largest"):
        labels, found = list(shown(puzzle)), list(map(set, groups(puzzle, shown(puzzle))))
        for count in range(len(labels), 0, -1):
            picks = combinations(labels, count)
            if free := [list(p) for p in picks if not any(g <= set(p) for g in found)]:
                break
        assert puzzle.solved.ways == len(free)
        assert puzzle.answers == free or len(free) > 200
        assert puzzle.check([free[-1]])
        assert not puzzle.check([free[-1][1:]])
        assert not puzzle.check([labels])


def check_build(puzzle):
    deck, given = whole_deck(puzzle), shown(puzzle, "given")
    for answer in puzzle.answers[:3]:
        cards = {**given, **{code: deck[code] for code in answer}}
        assert len({str(card) for card in cards.values()}) == puzzle.data()["size"]
        assert not groups(puzzle, cards)
        assert puzzle.check([answer])
        assert not puzzle.check([answer[1:]])


@pytest.mark.parametrize("deck", decks("noquad", "build"))
def test_the_cells_added_make_a_cap(deck):
    for puzzle in at_every_level("noquad", deck, task="build"):
        check_build(puzzle)


@pytest.mark.parametrize("given", [1, 4, 7, 9, 12, 19])
def test_a_noset_of_twenty_is_found_from_any_start(given):
    check_build(*make("noquad", "set", task="build", cards=20, given=given))


def test_every_way_to_build_is_counted_and_accepted():
    (puzzle,) = make("noquad", task="build", cards=9, given=7)
    given = shown(puzzle, "given")
    others = {c: a for c, a in whole_deck(puzzle).items() if a not in given.values()}
    free = {c: a for c, a in others.items() if not groups(puzzle, {**given, c: a})}
    pairs = list(combinations(free, 2))
    ways = [(a, b) for a, b in pairs if not groups(puzzle, {**given, a: free[a], b: free[b]})]
    assert (puzzle.solved.ways, puzzle.solved.counted) == (len(ways), True)
    assert [pair for pair in pairs if puzzle.check([pair])] == ways


def test_cells_are_named_by_row_and_column():
    (puzzle,) = make("noquad", task="build", cards=4, from_=["000000", "000001", "000010"])
    assert [card["position"] for card in puzzle.data()["cards"]] == [[1, 1], [1, 2], [2, 1]]
    assert puzzle.check("r3c7")
    assert "are a quad" in str(puzzle.check("row 2 column 2"))


@pytest.mark.parametrize(
    "typed",
    [
        "r3c7 r5c1",
        " R3C7  r5c1 ",
        "(3 7) (5 1)",
        "row 3 column 7 row 5 column 1",
        "第3行第7列 第5行第1列",
    ],
)
def test_spaces_part_cells_as_commas_do(typed):
    (puzzle,) = make("noquad", task="build", cards=5, from_=["000000", "000001", "000010"])
    assert puzzle.check("r3c7, r5c1")
    assert puzzle.check(typed)
    assert not puzzle.check("r3c7 r2c2")


def test_own_cards_with_several_answers_do_not_claim_one():
    quad = ["1-red-square", "2-red-square", "3-red-square", "4-red-square"]
    (puzzle,) = make("noquad", from_=[*quad, "1-blue-circle"])
    assert puzzle.answers == [["A"], ["B"], ["C"], ["D"]]
    assert not puzzle.solved.is_unique
    with pytest.raises(NoPuzzleError, match="must hold no quad"):
        make("noquad", task="extend", cards=4, from_=[*quad, "1-blue-circle"])
