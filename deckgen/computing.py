"""Cards to compute with, and the questions that the games ask of them."""

from collections.abc import Iterable
from itertools import combinations
from typing import Literal, NamedTuple

from deckgen.algebra.matches import groups_among, minimal_matches
from deckgen.decks.model import MATCH, Deck
from deckgen.decks.parsing import english_card, parse_card
from deckgen.errors import CardError
from deckgen.inputs.common import AttributeChoice, open_attribute_deck
from deckgen.options import FilePath
from deckgen.output.cards import Card, Cards, vectors_of
from deckgen.pages.look import Look

_LOOK = Look()
_USUAL_DECKS = ("evenquads", "set", "socks", "evenquads-256")


def card(
    name: str | Card,
    deck: FilePath | None = None,
    rule: Literal["quad", "set", "match"] | None = None,
) -> Card:
    """A card by its code, its words or its bits.

    With no `deck`, it is looked for in evenquads, set, socks and evenquads-256, in that order.
    """
    if isinstance(name, Card) and deck is None and rule is None:
        return name
    errors, names = [], _USUAL_DECKS if deck is None else (deck,)
    decks = [(each, open_attribute_deck(each, AttributeChoice(), _LOOK)) for each in names]
    in_english = next(([d] for d in decks if english_card(d[1], str(name)) is not None), [])
    for each, opened in in_english or decks:
        try:
            parse_card(opened, str(name))
        except CardError as error:
            errors.append(error)
            continue
        if rule:
            opened = open_attribute_deck(each, AttributeChoice(rule=rule), _LOOK)
        return Card.of(opened, parse_card(opened, str(name)), _LOOK)
    raise errors[0]


class _Hand(NamedTuple):
    deck: Deck
    cards: list[Card]
    vectors: list[int]

    def among_deck(self, vectors: Iterable[int]) -> Cards:
        return Cards(self.cards[0].alike(v) for v in sorted(vectors) if v in self.deck)

    def flat(self) -> set[int]:
        """Matches add up to the empty card, so their flats go through it."""
        space = self.deck.space
        origin = 0 if self.deck.rule is MATCH else self.vectors[0]
        points = {origin}
        for vector in self.vectors:
            if vector not in points:
                step, layer = space.add(vector, space.negate(origin)), set(points)
                for _ in range(space.base - 1):
                    layer = {space.add(point, step) for point in layer}
                    points |= layer
        return points


def _hand(cards: Iterable[Card | str]) -> _Hand | None:
    """Names are read as cards of the first card's deck."""
    given = [cards] if isinstance(cards, str | Card) else list(cards)
    if not given:
        return None
    first = card(next((each for each in given if isinstance(each, Card)), given[0]))
    deck, _ = vectors_of([first])
    read = [c if isinstance(c, Card) else first.alike(parse_card(deck, str(c))) for c in given]
    return _Hand(deck, read, vectors_of(read)[1])


def fits(cards: Iterable[Card | str]) -> bool:
    """Whether these are different cards that make a quad, a set or a match."""
    if not (hand := _hand(cards)):
        return False
    deck, _, vectors = hand
    is_sized = len(vectors) >= 3 if deck.rule is MATCH else len(vectors) == deck.rule.size
    are_cards = len(hand.among_deck(set(vectors))) == len(vectors)
    return is_sized and are_cards and deck.space.total(vectors) == 0


def groups(cards: Iterable[Card | str]) -> list[Cards]:
    """Every quad or set among the cards, or every match that holds no smaller one."""
    if not (hand := _hand(cards)):
        return []
    deck, is_match = hand.deck, hand.deck.rule is MATCH
    by_vector = dict(zip(hand.vectors, hand.cards, strict=True))
    vectors = [vector for vector in by_vector if vector in deck and (vector or not is_match)]
    found = (
        minimal_matches(vectors) if is_match else groups_among(deck.space, vectors, deck.rule.size)
    )
    return [Cards(by_vector[vectors[place]] for place in places) for places in found]


def span(cards: Iterable[Card | str]) -> Cards:
    """The deck's cards in the smallest flat that holds these: all that completing groups gives."""
    return hand.among_deck(hand.flat()) if (hand := _hand(cards)) else Cards()


def dimension(cards: Iterable[Card | str]) -> int:
    """The dimension of that flat: 1 for a set, 2 for a quad or three Socks cards that match."""
    if not (hand := _hand(cards)):
        return -1
    size, base = len(hand.flat()), hand.deck.space.base
    return next(power for power in range(size) if base**power == size)


def excluded(cards: Iterable[Card | str]) -> Cards:
    """The deck's other cards that would make a quad, a set or a match with some of these."""
    if not (hand := _hand(cards)):
        return Cards()
    space, own = hand.deck.space, set(hand.vectors)
    if hand.deck.rule is MATCH:
        return hand.among_deck(hand.flat() - own - {0})
    sums = {space.add(a, b) for a, b in combinations(own, 2)}
    if hand.deck.rule.size == 4:
        # Where the third card is one of the pair, the sum is the pair's other card.
        sums = {space.add(pair, third) for pair in sums for third in own}
    return hand.among_deck(set(map(space.negate, sums)) - own)
