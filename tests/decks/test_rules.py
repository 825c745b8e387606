from collections import Counter
from itertools import combinations

import pytest
from hypothesis import given
from hypothesis import strategies as st

import deckgen
from deckgen import DeckgenError
from deckgen.decks.catalog import ATTRIBUTE_DECKS, attribute_deck, deck_name
from deckgen.wording import built_in
from tests.support import FACTS, is_match, is_quad, is_set

WORDED = {"quad": is_quad, "set": is_set, "match": is_match}
PLAYS = [(name, rule) for name, rules in ATTRIBUTE_DECKS.items() for rule in rules]
SIZES = {
    "evenquads": 64,
    "evenquads-32": 32,
    "evenquads-128": 128,
    "evenquads-256": 256,
    "baby-quads": 16,
    "socks": 63,
    "baby-socks": 7,
    "set": 81,
    "baby-set": 9,
    "q-set": 27,
    "s-quads": 27,
}


def by_code(deck, *codes):
    cards = {deck.code(card): card for card in deck.cards}
    return [cards[code] for code in codes]


def test_deck_sizes():
    decks = {name: attribute_deck(name) for name in ATTRIBUTE_DECKS}
    assert {name: len(set(map(d.code, d.cards))) for name, d in decks.items()} == SIZES
    assert len(attribute_deck("socks", empty_card=True).cards) == 64
    assert len(attribute_deck("socks", "quad").cards) == 64


@pytest.mark.parametrize(("name", "rule"), PLAYS)
def test_groups_in_the_whole_deck(name, rule):
    deck = attribute_deck(name, rule)
    size = len(deck.cards)
    quads = {27: FACTS["evenquads"]["quads_in_the_27_card_deck"]}
    quads |= {int(n): count for n, count in FACTS["evenquads"]["quads_by_deck_size"].items()}
    expected = {
        "quad": quads,
        "set": {81: FACTS["set"]["sets"], 27: FACTS["set"]["sets_in_the_27_card_deck"], 9: 12},
        "match": {63: FACTS["socks"]["minimal_matches_by_size"]["3"], 7: 7},
    }
    assert sum(1 for _ in deck.space.zero_sums(deck.cards, deck.rule.size)) == expected[rule][size]


def test_quads_by_type():
    deck = attribute_deck("evenquads")
    assert (
        Counter(map(deck.quad_type, deck.groups(deck.cards))) == FACTS["evenquads"]["quads_by_type"]
    )


def test_sets_by_attributes_that_differ():
    deck = attribute_deck("set")
    differing = (
        sum(f.pattern == "different" for f in deck.findings(s)) for s in deck.groups(deck.cards)
    )
    assert Counter(map(str, differing)) == FACTS["set"]["sets_by_attributes_that_differ"]


@pytest.mark.parametrize(("name", "rule"), PLAYS)
@given(data=st.data())
def test_the_algebra_and_the_reasons_agree_with_the_worded_rule(name, rule, data):
    deck = attribute_deck(name, rule)
    cards = data.draw(st.lists(st.sampled_from(deck.cards), min_size=5, max_size=7, unique=True))
    last = deck.space.complete(cards[: deck.rule.size - 1])
    cards += [last] if last in deck and last not in cards else []
    worded = is_match if deck.has_items else WORDED[rule]
    groups = deck.groups(cards)
    for places in combinations(range(len(cards)), deck.rule.size):
        chosen = [cards[i] for i in places]
        fits = worded([deck.data(card)["attributes"] for card in chosen])
        assert (places in groups) == fits
        assert all(finding.pattern != "broken" for finding in deck.findings(chosen)) == fits


def test_the_same_bits_tie_evenquads_to_socks():
    assert attribute_deck("evenquads").code(0b011010) == "2-yellow-circle"
    assert attribute_deck("socks").code(0b011010) == "blue-green-purple"
    assert attribute_deck("socks", empty_card=True).code(0) == "empty"
    assert attribute_deck("evenquads-256").code(0b01101011) == "2-yellow-circle-wavy"


@pytest.mark.parametrize(
    ("small", "full", "kept"),
    [
        ("evenquads-32", "evenquads", lambda a: a["color"] in ("red", "green")),
        ("baby-quads", "evenquads", lambda a: a["color"] == "blue"),
        ("baby-set", "set", lambda a: (a["color"], a["shading"]) == ("purple", "solid")),
        ("q-set", "set", lambda a: a["color"] == "red"),
        ("s-quads", "evenquads", lambda a: not {4, "red", "icosahedron"} & set(a.values())),
        ("baby-socks", "socks", lambda a: not (a["pink"] or a["purple"] or a["yellow"])),
    ],
)
def test_a_smaller_deck_keeps_its_cards_codes_and_attributes(small, full, kept):
    small, full = attribute_deck(small), attribute_deck(full)
    expected = [card for card in map(full.data, full.cards) if kept(card["attributes"])]
    assert list(map(small.data, small.cards)) == expected


def test_reasons_in_words():
    deck, say = attribute_deck("evenquads"), built_in().say
    quad = by_code(deck, "1-red-circle", "2-red-circle", "3-blue-circle", "4-blue-circle")
    assert (
        say(deck.reason(quad)) == "numbers all different, colors half and half, shapes all the same"
    )
    miss = [*quad[:3], *by_code(deck, "4-red-circle")]
    assert "colors do not fit (3 red, 1 blue)" in say(deck.reason(miss))
    assert [say(deck.spoken(card)) for card in quad[:2]] == ["1 red circle", "2 red circles"]


def test_names_and_aliases():
    names = ["Quads", "proset", "dobble", "Spot it!", "baby_set"]
    assert list(map(deck_name, names)) == ["evenquads", "socks", "spot-it", "spot-it", "baby-set"]
    with pytest.raises(DeckgenError, match="Did you mean 'evenquads'"):
        deck_name("evenquods")


def test_two_other_colors():
    deck = attribute_deck("evenquads-32", colors=["Blue", "red"])
    assert {deck.data(card)["attributes"]["color"] for card in deck.cards} == {"red", "blue"}


@pytest.mark.parametrize(
    ("name", "options", "message"),
    [
        ("set", {"rule": "quad"}, "These can: evenquads, .*q-set"),
        ("set", {"empty_card": True}, "for socks"),
        ("evenquads", {"colors": ["red", "blue"]}, "evenquads-32 only"),
        ("evenquads-32", {"colors": ["red", "red"]}, "two different"),
        ("evenquads-32", {"colors": ["red", "bleu"]}, "Did you mean 'blue'"),
    ],
)
def test_options_that_a_deck_does_not_take(name, options, message):
    with pytest.raises(DeckgenError, match=message):
        deckgen.deck(name, **options)
