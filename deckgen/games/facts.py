"""A deck's counts and probabilities, by their names in the JSON."""

from collections import Counter
from fractions import Fraction
from math import comb
from typing import TYPE_CHECKING, Any

from deckgen import limits
from deckgen.algebra import counting
from deckgen.decks.model import MATCH, QUAD, SET, Deck
from deckgen.engine.counts import attainable
from deckgen.errors import OptionError
from deckgen.games.counts import group_chance, group_count, is_closed, table_size, value_counts
from deckgen.messages import Message

if TYPE_CHECKING:
    from deckgen.decks.spot import SpotDeck

Facts = dict[str, Any]

_PUBLISHED = ("largest_noquad", "largest_noset", "orders_proved_impossible", "orders_still_open")
_LARGEST_NOQUAD = {8: 4, 16: 6, 32: 7, 64: 9, 128: 12, 256: 18}
_LARGEST_NOSET = {3: 2, 9: 4, 27: 9, 81: 20, 243: 45, 729: 112}
_LISTED_DECK = 27
"""Up to this many cards, a search can try every choice of cards."""
_LONGEST_NOQUAD = 10
_LONGEST_MATCH = 64


def published(facts: Facts) -> tuple[str, ...]:
    """The names of the facts that rest on others' results. All the rest are computed."""
    # That 12 SET cards hold at most 14 sets is others' result; the other counts were searched for.
    stored = ("attainable_counts",) if facts["cards"] == 81 else ()
    return tuple(name for name in facts if name in _PUBLISHED + stored)


def attribute_facts(deck: Deck) -> Facts:
    cards, size, groups = len(deck.cards), deck.rule.size, group_count(deck)
    facts: Facts = {"cards": cards, "groups": groups}
    if deck.rule is not MATCH or is_closed(deck):
        facts["groups_with_each_card"] = groups * size // cards
    facts["chance_of_a_group"] = chance = group_chance(deck)
    facts["sum_of_all_cards"] = deck.vector(deck.space.total(deck.cards))
    if deck.rule is MATCH:
        facts |= _match_facts(deck)
    else:
        facts |= _quad_facts(deck) if deck.rule is QUAD else _set_facts(deck)
        facts |= _chances_of_none(deck)
    most = min(cards, table_size(deck) + 3)
    tables = range(max(size, most - 9), most + 1)
    facts["average_groups_in_n_cards"] = {n: comb(n, size) * chance for n in tables}
    if counts := attainable(deck):
        facts["attainable_counts"] = counts
    return facts


def _quad_facts(deck: Deck) -> Facts:
    facts: Facts = {}
    if is_closed(deck) and len(deck.cards) in _LARGEST_NOQUAD:
        facts["largest_noquad"] = _LARGEST_NOQUAD[len(deck.cards)]
    if not deck.has_items:
        facts["quads_by_type"] = counting.quads_by_type(value_counts(deck))
    return facts


def _set_facts(deck: Deck) -> Facts:
    cards, facts = len(deck.cards), dict[str, Any]()
    # A pile and the sets in it: all cards with one value of an attribute, and a largest noset.
    piles = {"one_value": (cards // 3, comb(cards // 3, 2) // 3)}
    if cards in _LARGEST_NOSET:
        facts["largest_noset"] = _LARGEST_NOSET[cards]
        piles["largest_noset"] = (_LARGEST_NOSET[cards], 0)
    by_differences = counting.sets_by_attributes_that_differ(value_counts(deck))
    facts["sets_by_attributes_that_differ"] = by_differences
    facts["complementary_piles"] = {
        name: {
            "pile": pile,
            "groups_in_pile": inside,
            "rest": cards - pile,
            "groups_in_rest": counting.pile_balance(cards, SET.size, pile) - inside,
        }
        for name, (pile, inside) in piles.items()
    }
    return facts


def _match_facts(deck: Deck) -> Facts:
    cards, items, empty = len(deck.cards), len(deck.varying), 0 in deck
    minimal = {n: counting.minimal_matches(items, n) for n in range(3, items + 2)}
    return {
        "most_cards_with_no_match": items,
        "minimal_matches_by_size": {1: 1} | minimal if empty else minimal,
        "chance_that_n_cards_match": {
            n: Fraction(counting.matches(items, n, empty), comb(cards, n))
            for n in range(min(cards, _LONGEST_MATCH) + 1)
        },
    }


def _chances_of_none(deck: Deck) -> Facts:
    cards, size = len(deck.cards), deck.rule.size
    if deck.rule is QUAD and is_closed(deck):
        caps = counting.noquads_in_space(cards.bit_length() - 1, _LONGEST_NOQUAD)
    elif cards <= _LISTED_DECK:
        caps = [*counting.caps_in_small_deck(deck.space, deck.cards, size), 0]
    else:
        return {}
    sizes = [n for n in range(size, min(len(caps), cards + 1)) if caps[n - 1]]
    return {"chance_of_no_group_in_n_cards": {n: Fraction(caps[n], comb(cards, n)) for n in sizes}}


def pile_facts(deck: Deck, pile: int) -> Facts:
    """What holds for every way to split the deck into `pile` cards and the rest."""
    cards = len(deck.cards)
    if not is_closed(deck):
        raise OptionError(
            Message(
                "In this deck the size of a pile fixes no count: some {size} cards are in no "
                "{group}. {--pile} works on set, socks and evenquads, for example.",
                size=deck.rule.size - 1,
                group=deck.rule.name,
            ),
            "pile",
        )
    if pile > cards:
        raise OptionError(
            Message(
                "{--pile} is at most {cards}, the whole deck, not {pile}.", cards=cards, pile=pile
            ),
            "pile",
        )
    name = "groups_in_rest_less_pile" if deck.rule is QUAD else "groups_in_pile_and_rest"
    balance = counting.pile_balance(cards, deck.rule.size, pile)
    return {"split": {"pile": pile, "rest": cards - pile, name: balance}}


def spot_facts(deck: "SpotDeck") -> Facts:
    from deckgen.algebra.planes import is_ruled_out
    from deckgen.decks.spot import ORDERS

    cards = len(deck.cards)
    uses = Counter(point for card in deck.cards for point in deck.points(card))
    others = [order for order in range(2, limits.ORDER.most + 1) if order not in ORDERS]
    facts: Facts = {
        "order": deck.order,
        "cards": cards,
        "symbols": len(uses),
        "symbols_on_a_card": deck.order + 1,
        "pairs_of_cards": comb(cards, 2),
        "pairs_of_symbols_on_no_card": comb(len(uses), 2) - cards * comb(deck.order + 1, 2),
    }
    if cards >= 3:
        threes = sum(comb(count, 3) for count in uses.values())
        facts["chance_that_3_cards_share_a_symbol"] = Fraction(threes, comb(cards, 3))
    return facts | {
        "symbols_by_cards_they_are_on": dict(sorted(Counter(uses.values()).items())),
        "orders": list(ORDERS),
        "orders_proved_impossible": [order for order in others if is_ruled_out(order)],
        "orders_still_open": [order for order in others if not is_ruled_out(order)],
    }
