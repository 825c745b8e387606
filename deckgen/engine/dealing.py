"""What the dealers of many kinds share: sizes by deck, random groups and near misses."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any, TypeVar

from deckgen.algebra.layouts import Geometry, geometry
from deckgen.decks.model import Deck, Finding
from deckgen.engine.settings import LEVELS, Level, Settings
from deckgen.errors import NoPuzzleError
from deckgen.messages import Message
from deckgen.rng import Rng

T = TypeVar("T")

ANY_SIZE = 0
"""Stands for --match-size any."""
Sizes = dict[str, dict[int, tuple[Any, Any, Any]]]
"""By rule, and then by the fewest cards that a deck must have: easy, medium and hard."""


def shape_of(deck: Deck) -> Geometry:
    return geometry(deck.space, deck.rule.size, deck.cards)


@lru_cache(maxsize=64)
def digits_used(deck: Deck) -> list[list[int]]:
    """For each attribute, the places of the values that are on some card."""
    return [sorted(set(column)) for column in zip(*map(deck.digits, deck.cards), strict=True)]


def is_playable(deck: Deck) -> bool:
    """Whether the deck has several groups, and no empty card that is a match by itself."""
    if deck.rule.name == "match" and 0 in deck:
        return False
    return len(deck.cards) >= 7 and len(deck.varying) > 1


def graded(*sizes: T | None) -> dict[Level, T]:
    """Sizes for easy, medium and hard, less any that are None or the same as medium's."""
    pairs = zip(LEVELS, sizes, strict=True)
    return {
        lv: size for lv, size in pairs if size is not None and (lv == "medium" or size != sizes[1])
    }


def evenly(steps: Sequence[T], count: int) -> list[T]:
    """`count` of these steps in their order, each about as often as the next."""
    return [steps[(2 * i + 1) * len(steps) // (2 * count)] for i in range(count)]


def by_deck(deck: Deck, table: Sizes) -> dict[Level, Any]:
    rows = table.get(deck.rule.name, {}) if is_playable(deck) else {}
    fitting = [cards for cards in rows if cards <= len(deck.cards)]
    return graded(*rows[max(fitting)]) if fitting else {}


def match_size(settings: Settings) -> int:
    text = str(settings.match_size or 3).strip().lower()
    return int(text) if text in ("3", "4", "5", "6", "7") else ANY_SIZE


def match_sizes(deck: Deck) -> list[int]:
    """A minimal match has at most one card more than the deck has dimensions."""
    return list(range(3, min((len(deck.cards) - 1).bit_length() + 1, 7) + 1))


def none_found(what: str, advice: str, option: str | None = None) -> NoPuzzleError:
    message = Message("Searched for {what}: none found. {advice}", what=what, advice=advice)
    return NoPuzzleError(message, option)


def varied(deck: Deck, cards: Sequence[int]) -> int:
    """In how many attributes these cards differ."""
    return sum(len(set(column)) > 1 for column in zip(*map(deck.digits, cards), strict=True))


def is_minimal(cards: Sequence[int]) -> bool:
    """Whether a match holds no smaller one: all its cards but one are independent."""
    span = {0}
    for card in cards[1:]:
        if card in span:
            return False
        span |= {card ^ other for other in span}
    return True


def random_group(deck: Deck, rng: Rng, size: int = 0, differing: int | None = None) -> list[int]:
    """A quad, set or minimal match, perhaps one that differs in just so many attributes."""
    size = size or deck.rule.size
    for _ in range(200):
        pool: Sequence[int] = deck.cards
        if differing is not None:
            pool = _alike(deck, rng, differing)
        for _ in range(20 if len(pool) >= size else 0):
            cards = [rng.choice(pool) for _ in range(size - 1)]
            cards.append(deck.space.complete(cards))
            if (
                cards[-1] in deck
                and len(set(cards)) == size
                and (deck.rule.name != "match" or is_minimal(cards))
                and differing in (None, varied(deck, cards))
            ):
                return cards
    raise none_found(
        Message("a {group} of {size} cards", group=deck.rule.name, size=size),
        Message("Try another size or difficulty."),
    )


def _alike(deck: Deck, rng: Rng, differing: int) -> list[int]:
    """The cards that agree in all but some random attributes. In a match, on being absent."""
    free = rng.sample(deck.varying, differing)
    first = deck.digits(0 if deck.rule.name == "match" else rng.choice(deck.cards))
    cards = [0]
    for attribute, digit in zip(deck.attributes, first, strict=True):
        digits = range(len(attribute.values)) if attribute in free else [digit]
        cards = [card * attribute.radix + d for card in cards for d in digits]
    return [card for card in cards if card in deck]


def near_miss(deck: Deck, group: Sequence[int], rng: Rng) -> list[int] | None:
    """The group with one value of one card changed, so that just one attribute fails."""
    for _ in range(50):
        place, which = rng.below(len(group)), rng.below(len(deck.attributes))
        digits = list(deck.digits(group[place]))
        digits[which] = rng.below(len(deck.attributes[which].values))
        if (card := deck.card(digits)) in deck and card not in group:
            cards = [*group[:place], card, *group[place + 1 :]]
            if not fits(deck, cards):
                return cards
    return None


def failures(deck: Deck, cards: Sequence[int]) -> list[Finding]:
    """The attributes in which these cards do not fit."""
    return [finding for finding in deck.findings(cards) if finding.pattern == "broken"]


def fits(deck: Deck, cards: Sequence[int]) -> bool:
    return deck.space.total(cards) == 0
