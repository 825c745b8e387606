"""Putting Socks cards, or the symbols of a seven-card Spot it! deck, on the Fano plane."""

from collections.abc import Callable, Sequence
from operator import xor

from deckgen.decks.families import is_spot
from deckgen.decks.model import MATCH, AnyDeck, Deck
from deckgen.errors import OptionError
from deckgen.messages import Message


def fano_points(deck: AnyDeck, cards: Sequence[int]) -> list[int | None]:
    """What lies at points 1 to 7, where three points are a line when their XOR is 0.

    On a deck of items these are the cards and their sums, with None where they span no more.
    On a Spot it! deck they are its symbols.
    """
    if is_spot(deck) and deck.order == 2:
        lines = [set(deck.points(card)) for card in range(7)]

        def third(a: int, b: int) -> int:
            return min(next(line for line in lines if {a, b} <= line) - {a, b})

        return [*_spanned(range(7), third)]
    if not isinstance(deck, Deck) or deck.rule is not MATCH:
        raise OptionError(
            Message(
                "The Fano plane holds the cards of baby-socks or socks, or the symbols of "
                "baby-spot-it. For {deck}, use {--layout:row}.",
                deck=deck.name,
            ),
            "layout",
        )
    if 0 in cards:
        raise OptionError(
            Message("The empty card is no point of the Fano plane. Leave it out."), "cards"
        )
    # A deck of seven is the whole plane, so each of its cards always has the same place.
    points = _spanned([card for card in deck.cards if card] if len(deck.cards) <= 8 else cards, xor)
    if strays := [card for card in cards if card not in points]:
        raise OptionError(
            Message(
                "{card} is not on a Fano plane with the cards before it. A plane holds three "
                "cards and those that complete matches with them.",
                card=deck.code(strays[0]),
            ),
            "cards",
        )
    return [*points, *[None] * (7 - len(points))]


def _spanned(among: Sequence[int], third: Callable[[int, int], int]) -> list[int]:
    points: list[int] = []
    for point in among:
        if point not in points and len(points) < 7:
            points += [point, *(third(point, other) for other in points)]
    return points
