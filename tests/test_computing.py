"""Each answer is checked against the rules as they are worded."""

import ast
import json
import random
from itertools import combinations

import pytest

import deckgen
from deckgen import card
from scripts.manual import ROOT
from tests.support import is_match, is_quad, is_set

RULES = {
    "evenquads": (is_quad, 4),
    "evenquads-32": (is_quad, 4),
    "q-set": (is_quad, 4),
    "set": (is_set, 3),
    "s-quads": (is_set, 3),
}


def looks(cards):
    return [each.attributes for each in cards]


def hands(name, size):
    rng = random.Random(name)
    return [rng.sample(deckgen.deck(name).cards, size) for _ in range(8)]


def test_a_card_is_the_same_however_it_is_named_and_sorts_as_the_deck_does():
    names = ["2-yellow-circle", "2 Yellow circles", "011010", card("2-y-c")]
    assert {card(name) for name in names} == {deckgen.deck("evenquads").cards[0b011010]}
    assert (card(names[0]).vector, card(names[0]).digits) == ("011010", (0, 1, 1, 0, 1, 0))
    assert card("011010", deck="socks").code == "blue-green-purple"
    deck = deckgen.deck("set").cards
    assert sorted(set(deck)) == list(deck) and max(deck) == deck[-1] and deck[0] <= deck[0]


@pytest.mark.parametrize("name", ["2-red-striped-oval", "red-blue", "1-red-square-wavy"])
def test_the_deck_is_found_from_the_name(name):
    assert card(name).code == name


def test_sums_complete_groups():
    for a, b, c in hands("evenquads", 3) + hands("evenquads-32", 3):
        assert is_quad(looks([a, b, c, a + b + c])) and sum([a, b, c]) == a + b + c
    for a, b in hands("set", 2):
        assert is_set(looks([a, b, -(a + b)])) and a + b - b == a
    for hand in hands("socks", 2):
        assert is_match(looks([*hand, sum(hand)]))


def test_a_sum_outside_the_deck_can_be_added_to_but_has_no_name():
    red, blue = card("red"), card("blue")
    nothing = red + red
    assert (nothing.in_deck, nothing.code, nothing + blue) == (False, "000000", blue)
    with pytest.raises(deckgen.CardError, match="not a card of socks"):
        _ = nothing.name
    three = [card(f"{n}-red-solid-oval", "q-set") for n in (1, 2, 3)]
    assert not sum(three).in_deck and not deckgen.fits([*three, sum(three)])


@pytest.mark.parametrize("name", RULES)
def test_groups_fits_and_excluded_follow_the_rule(name):
    rule, size = RULES[name]
    deck = deckgen.deck(name).cards
    for hand in hands(name, 7):
        wanted = [group for group in combinations(hand, size) if rule(looks(group))]
        assert deckgen.groups(hand) == wanted
        assert [group for group in combinations(hand, size) if deckgen.fits(group)] == wanted
    for hand in hands(name, 5)[:3]:
        parts = [looks(part) for part in combinations(hand, size - 1)]
        others = [each for each in deck if each not in hand]
        spoiling = [c for c in others if any(rule([*part, c.attributes]) for part in parts)]
        assert list(deckgen.excluded(hand)) == spoiling


@pytest.mark.parametrize(("name", "base", "least"), [("evenquads", 2, 3), ("set", 3, 2)])
def test_a_span_is_all_that_completing_groups_gives(name, base, least):
    for hand in hands(name, least) + hands(name, 4):
        reached = set(hand)
        while new := {-sum(part) for part in combinations(reached, least)} - reached:
            reached |= new
        assert list(deckgen.span(hand)) == sorted(reached)
        assert base ** deckgen.dimension(hand) == len(reached)


def test_socks_match_in_any_number():
    hand = ["red", "blue", "green", "red-blue-green", "red-blue"]
    assert deckgen.fits(hand[:4]) and not deckgen.fits(hand)
    assert sorted(map(len, deckgen.groups(hand))) == [3, 3, 4]
    assert (len(deckgen.span(hand)), deckgen.dimension(hand)) == (7, 3)
    assert set(map(str, deckgen.excluded(hand))) == {"red-green", "blue-green"}


def test_no_cards_and_repeated_cards():
    assert (deckgen.groups([]), deckgen.span([]), deckgen.dimension([])) == ([], (), -1)
    assert not deckgen.fits(["1-r-sq", "1-r-sq", "2-r-sq", "2-r-sq"])
    assert deckgen.dimension("1-r-sq") == 0


def test_what_cannot_be_computed_is_refused():
    with pytest.raises(deckgen.CardError, match="not a card of evenquads"):
        card("5-red-square")
    with pytest.raises(deckgen.CardError, match="cards of one deck"):
        card("1-red-square") + card("red")
    with pytest.raises(deckgen.CardError, match="no vectors"):
        deckgen.span(deckgen.deck("baby-spot-it").cards)
    with pytest.raises(TypeError):
        card("red") + 1


def test_the_notebook_finds_a_noquad_of_nine():
    names, shown = {}, []
    for cell in json.loads((ROOT / "docs" / "noquad.ipynb").read_text("utf-8"))["cells"]:
        if cell["cell_type"] == "code":
            *statements, last = ast.parse("".join(cell["source"])).body
            exec(compile(ast.Module(statements, []), "cell", "exec"), names)
            shown.append(eval(ast.unparse(last), names))
    assert len(set(names["noquad"])) == 9
    assert not any(map(is_quad, combinations(looks(names["noquad"]), 4)))
    assert shown.pop(2) == 55
    assert all("<svg" in value._repr_svg_() for value in shown)
