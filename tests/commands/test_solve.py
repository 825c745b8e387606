import json
from itertools import combinations

import pytest
from hypothesis import given
from hypothesis import strategies as st

import deckgen
from tests.support import is_match, is_quad, is_set

QUAD = ["1-red-square", "2 Yellow Circles", "3-g-sp", "4-blue-icosahedron"]


def whole(deck):
    return {card.code: card.attributes for card in deckgen.show(deck=deck).cards}


DECKS = {"baby-quads": (is_quad, 4), "s-quads": (is_set, 3), "socks": (is_match, 3)}
CARDS = {deck: whole(deck) for deck in (*DECKS, "set")}


def hands(deck, least, most):
    return st.lists(st.sampled_from(list(CARDS[deck])), min_size=least, max_size=most, unique=True)


def test_a_quad_with_its_reason(cli):
    ran = cli("solve", *QUAD)
    assert ran.status == 0
    assert "B  2 yellow circles" in ran.out
    assert "A B C D  numbers all different, colors all different, shapes all different" in ran.out


@pytest.mark.parametrize("deck", DECKS)
@given(data=st.data())
def test_answers_and_completions_agree_with_brute_force(deck, data):
    (fits, size), cards = DECKS[deck], CARDS[deck]
    hand = data.draw(hands(deck, 1, 9))
    solved = deckgen.solve(hand, deck=deck)
    named = dict(zip("ABCDEFGHI", hand, strict=False))
    groups = [g for g in combinations(named, size) if fits([cards[named[label]] for label in g])]
    assert solved.answers == [list(group) for group in groups]
    lacking = [c for c in cards if c not in hand and fits([cards[x] for x in (*hand, c)])]
    expected = lacking[0] if lacking and len(hand) == size - 1 else None
    assert (solved.completion and solved.completion.code) == expected


@given(hands("socks", 3, 9), st.sampled_from([3, 4, 5, 6, 7, "any"]))
def test_minimal_matches_agree_with_brute_force(hand, size):
    named = {label: CARDS["socks"][code] for label, code in zip("ABCDEFGHI", hand, strict=False)}
    subsets = (group for n in range(3, 10) for group in combinations(named, n))
    matches = [set(group) for group in subsets if is_match([named[label] for label in group])]
    minimal = [sorted(m) for m in matches if not any(other < m for other in matches)]
    solved = deckgen.solve(hand, deck="socks", match_size=size)
    assert sorted(solved.answers) == sorted(m for m in minimal if size in ("any", len(m)))
    assert ("--match-size any" in solved.text()) == bool(minimal and not solved.answers)


def test_a_near_miss_names_the_attribute_and_the_swaps(cli):
    out = cli("solve", "1-r-sq", "2-r-sq", "3-r-sq", "4-g-sq").out
    assert "colors do not fit (3 red, 1 green)" in out
    assert "replace D with 4 red squares" in out
    assert "replace A with 1 green square" in out


def test_a_noset_says_how_many_cards_could_join_it():
    cards = CARDS["set"]
    hand = ["1-red-solid-oval", "2-red-solid-oval", "1-green-solid-oval", "1-red-empty-oval"]
    pairs = list(combinations([cards[code] for code in hand], 2))
    free = [c for c in cards if c not in hand and not any(is_set([*p, cards[c]]) for p in pairs)]
    assert f"{len(free)} more cards of SET could" in deckgen.solve(hand, deck="set").text()


def test_spot_it_cards_name_the_shared_symbol(cli):
    data = json.loads(cli("solve", "--deck", "spot-it", "3", "17", "57", "--json").out)
    symbols = {card["label"]: set(card["symbols"]) for card in data["cards"]}
    assert len(data["answers"]) == 3
    for (a, b), reason in zip(data["answers"], data["reasons"], strict=True):
        assert symbols[a] & symbols[b] == {reason}


def test_a_theme_changes_the_words_but_not_the_codes():
    solved = deckgen.solve(QUAD, theme="mono")
    assert "yellow" not in solved.text()
    assert "patterns all different" in solved.text()
    assert solved.data()["cards"][1]["code"] == "2-yellow-circle"


def test_a_whole_deck_is_answered_or_refused():
    assert len(deckgen.solve(list(CARDS["set"]), deck="set").answers) == 81 * 80 // 6
    for deck, more in (("evenquads-256", {}), ("socks", {"match_size": "any"})):
        with pytest.raises(deckgen.LimitError):
            deckgen.solve(list(whole(deck)), deck=deck, **more)


@pytest.mark.parametrize(
    ("arguments", "says"),
    [
        ("", "2-yellow-circle"),
        ("2-yelow-circle", "Did you mean '2-yellow-circle'"),
        ("1-r-sq 1-red-square", "twice"),
        ("1-r-sq --match-size 4", "such as socks"),
        ("--deck baby-socks red --match-size 5", "3 to 4 cards"),
        ("--deck spot-it 58", "1 to 57"),
    ],
)
def test_refusals(cli, arguments, says):
    ran = cli("solve", *arguments.split())
    assert (ran.status, ran.out) == (2, "")
    assert says in ran.err
