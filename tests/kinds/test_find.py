import pytest

from deckgen.engine.counts import attainable
from deckgen.errors import LimitError, NoPuzzleError, OptionError
from tests.kinds.support import DECKS, at_every_level, decks, groups, make, minimal, shown
from tests.support import FACTS, is_match

COUNTS = FACTS["evenquads"]["attainable_quad_counts_by_deck_size_then_cards"]
BY_SIZE = {"16": "baby-quads", "32": "evenquads-32", "64": "evenquads"}


@pytest.mark.parametrize("deck", decks("find"))
def test_the_key_is_every_group(deck):
    for puzzle in at_every_level("find", deck):
        assert puzzle.answers == groups(puzzle, shown(puzzle)) != []


@pytest.mark.parametrize(
    ("deck", "cards", "answers"),
    [
        *((deck, 9, 4) for deck in ("evenquads", "evenquads-32", "evenquads-256", "s-quads")),
        *[("baby-quads", 7, 3), ("set", 12, 6), ("baby-set", 6, 3), ("q-set", 9, 3)],
        *[("socks", 12, 4), ("baby-socks", 5, 2)],
    ],
)
def test_default_sizes(deck, cards, answers):
    (puzzle,) = make("find", deck)
    assert (len(puzzle.cards), len(puzzle.answers)) == (cards, answers)


@pytest.mark.parametrize("size", BY_SIZE)
def test_every_attainable_count_is_made_and_every_other_refused(size):
    for cards, counts in COUNTS[size].items():
        assert attainable(DECKS[BY_SIZE[size]])[int(cards)] == counts
        for count in range(counts[-1] + 2):
            settings = {"cards": int(cards), "answers": count}
            if count in counts:
                (puzzle,) = make("find", BY_SIZE[size], **settings)
                assert len(groups(puzzle, shown(puzzle))) == len(puzzle.answers) == count
            else:
                with pytest.raises(NoPuzzleError, match="never hold"):
                    make("find", BY_SIZE[size], **settings)


@pytest.mark.parametrize(("cards", "count"), [*((12, n) for n in range(15)), (20, 0)])
def test_exact_counts_of_sets(cards, count):
    (puzzle,) = make("find", "set", cards=cards, answers=count)
    assert (len(puzzle.cards), len(groups(puzzle, shown(puzzle)))) == (cards, count)


def test_a_refusal_lists_the_counts_that_occur():
    with pytest.raises(NoPuzzleError, match="They can hold 0 to 3, 5, 6, 7 or 14"):
        make("find", cards=8, answers=4)
    with pytest.raises(NoPuzzleError, match="never hold exactly 0 sets"):
        make("find", "set", cards=21, answers=0)


def test_a_count_not_known_to_be_impossible_is_only_not_found():
    with pytest.raises(NoPuzzleError, match="none found") as refusal:
        make("find", "set", cards=9, answers=11)
    assert "never" not in str(refusal.value)


def test_the_size_left_unset_suits_the_one_given():
    assert len(make("find", answers=8)[0].cards) == 10
    assert len(make("find", cards=16)[0].answers) > 20
    assert len(make("find", cards=8, difficulty="hard")[0].cards) == 8


@pytest.mark.parametrize("deck", ["socks", "charms", "baby-socks"])
@pytest.mark.parametrize("match_size", [4, 5, 6, 7, "any"])
def test_minimal_matches(deck, match_size):
    if match_size != "any" and 2 ** (match_size - 1) > len(DECKS[deck].cards) + 1:
        with pytest.raises(OptionError, match="--match-size can be"):
            make("find", deck, match_size=match_size)
        return
    (puzzle,) = make("find", deck, match_size=match_size)
    found = minimal(shown(puzzle), is_match)
    assert puzzle.answers == [m for m in found if match_size in ("any", len(m))] != []


def test_a_match_that_holds_a_smaller_one_is_wrong():
    cards = ["red", "blue", "red-blue", "green", "pink", "green-pink"]
    (puzzle,) = make("find", "socks", match_size="any", from_=cards)
    assert puzzle.answers == [["A", "B", "C"], ["D", "E", "F"]]
    assert "smaller one" in str(puzzle.check_one("A,B,C,D,E,F"))


def test_answers_count_in_any_order_and_case_and_must_all_be_there():
    (puzzle,) = make("find")
    typed = [",".join(reversed(answer)).lower() for answer in reversed(puzzle.answers)]
    assert puzzle.check(typed)
    assert puzzle.check(["".join(answer) for answer in puzzle.answers])
    assert "3 of the 4" in str(puzzle.check([*typed[1:], typed[1]]))
    assert "'Z' is not one of" in str(puzzle.check(["A,B,C,Z"]))
    assert not puzzle.check("none")
    assert make("find", answers=0)[0].check("none")


def test_a_table_with_too_many_answers_is_refused():
    deck = DECKS["evenquads"]
    with pytest.raises(LimitError, match="200"):
        make("find", from_=[deck.code(card) for card in deck.cards[:32]])
