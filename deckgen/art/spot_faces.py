"""The faces of Spot it! cards."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from deckgen import report
from deckgen.art.spot_art import LEGIBLE_POINTS, drawings
from deckgen.art.themes import Theme
from deckgen.decks.spot import SpotDeck
from deckgen.decks.spot_symbols import SpotSymbol, Word
from deckgen.errors import OptionError, listed, quoted
from deckgen.messages import Message, joined
from deckgen.rng import Rng
from deckgen.scene import Symbol
from deckgen.units import CardShape
from deckgen.wording import Phrase

_SMALLEST_PICTURE = 4  # mm
_UNREADABLE_POINTS = 2
_SMALL_ORDER = 4


class _Packed(NamedTuple):
    face: Symbol
    sizes: list[float]


def spot_faces(
    deck: SpotDeck, cards: Sequence[int], shape: CardShape, theme: Theme, seed: str
) -> Mapping[int, Symbol]:
    """Each card is laid out the same way, whichever others are asked for with it.

    A symbol's place in `deck.points` sets its size, so over its cards it takes every size once.
    """
    packed, art = _packed(deck, shape, theme, seed), drawings(deck, theme)
    # Each batch has a fixed cost, which in a small deck is more than that of its other cards.
    batch = deck.cards if cards and deck.order <= _SMALL_ORDER else dict.fromkeys(cards)
    if new := [card for card in batch if card not in packed]:
        from deckgen.art.hulls import hull_of
        from deckgen.art.packing import pack

        shown = dict.fromkeys(face for card in new for face in deck.faces_on(card))
        steps = report.track(shown, Message("Drawing symbols")) if len(shown) > 200 else shown
        hulls = {face: hull_of(art[face].points, art[face].least) for face in steps}
        wanted = [[hulls[face] for face in deck.faces_on(card)] for card in new]
        layouts = pack(
            wanted, [Rng(seed, card) for card in new], shape, deck.upright, deck.even_sizes
        )
        for card, places in zip(new, layouts, strict=True):
            pairs = zip(deck.faces_on(card), places, strict=True)
            symbol = Symbol([art[face].symbol.at(*place) for face, place in pairs])
            packed.setdefault(card, _Packed(symbol, [place.scale for place in places]))
    _check_sizes(deck, {card: packed[card].sizes for card in cards}, theme)
    return {card: packed[card].face for card in cards}


@lru_cache(maxsize=8)
def _packed(deck: SpotDeck, shape: CardShape, theme: Theme, seed: str) -> dict[int, _Packed]:
    """The cards that have been packed so far."""
    return {}


def _check_sizes(deck: SpotDeck, sizes: Mapping[int, list[float]], theme: Theme) -> None:
    art, advice = drawings(deck, theme), Message("Try a larger {--card-size} or a lower {--order}.")
    points: dict[str, float] = {}
    smallest = float("inf")
    for card, row in sizes.items():
        for face, size in zip(deck.faces_on(card), row, strict=True):
            if not isinstance(face, Word):
                smallest = min(smallest, size)
            elif (found := LEGIBLE_POINTS * size / art[face].least) < LEGIBLE_POINTS:
                points[face.text] = min(found, points.get(face.text, found))
    if points:
        words = [quoted(word) for word in sorted(points, key=points.__getitem__)]
        named = words[:10] + [Message("{count:,} more", count=len(words) - 10)] * (len(words) > 10)
        least, which = int(10 * min(points.values())) / 10, listed(named, "and")
        if least < _UNREADABLE_POINTS:
            message = Message(
                "The words do not fit on these cards: {word} would be too small to read.",
                word=words[0],
            )
            raise OptionError(joined([message, advice]), "card_size")
        message = Message(
            "Some words print under {legible} pt, down to {least:.1f} pt: {words}.",
            legible=LEGIBLE_POINTS,
            least=least,
            words=which,
        )
        report.note(joined([message, advice]))
    if smallest < _SMALLEST_PICTURE:
        report.note(
            joined(
                [
                    Message("The smallest symbols are only {size:.1f} mm across.", size=smallest),
                    advice,
                ]
            )
        )


def symbol_art(deck: SpotDeck, symbol: SpotSymbol, theme: Theme) -> Symbol:
    """A symbol about the origin, with a long side of 1. Of a pair: its picture, or both words."""
    words = [face.text for face in symbol.faces if isinstance(face, Word)]
    pictures = (face for face in symbol.faces if not isinstance(face, Word))
    return drawings(deck, theme)[next(pictures, Word("\n".join(words)))].symbol


def credit(deck: SpotDeck) -> Phrase | None:
    """What must be printed wherever this deck's symbols are."""
    used = any(symbol.emoji for symbol in deck.symbols)
    return Phrase("spot", "credit") if used else None
