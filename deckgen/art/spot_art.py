"""The drawing of each Spot it! symbol."""

from collections.abc import Sequence
from functools import cached_property, lru_cache
from typing import NamedTuple

from deckgen.art.emoji import emoji_paths
from deckgen.art.mono import BOLD
from deckgen.art.outline_points import hull_points
from deckgen.art.symbols import symbol
from deckgen.art.themes import Theme
from deckgen.decks.catalog import attribute_deck
from deckgen.decks.photo import Photo
from deckgen.decks.spot import SpotDeck
from deckgen.decks.spot_symbols import Badge, Emoji, Face, SockCard, Word
from deckgen.rng import Rng
from deckgen.scene import Group, Item, Path, Symbol, bounds
from deckgen.scene.geometry import Point, placing, polar, rectangle
from deckgen.units import PT

LEGIBLE_POINTS = 8
_SMALLEST_SOCK = 14  # mm
_SOCK_PLACES = {
    1: ((0, 0),),
    2: ((0, 0), (0.86, 0)),
    3: ((0, 0), (0.86, 0), (0.43, 1.12)),
}


class Drawing(NamedTuple):
    """About the origin, with a long side of 1."""

    symbol: Symbol
    points: Sequence[Point]
    """All the ink is within their convex hull."""
    least: float = 0
    """The long side, in mm, below which it cannot be read."""


class Drawings(dict[Face, Drawing]):
    """A deck's symbols in a theme, each drawn when it is first asked for."""

    def __init__(self, deck: SpotDeck, theme: Theme) -> None:
        self.deck, self.theme = deck, theme

    def __missing__(self, face: Face) -> Drawing:
        return self.setdefault(face, self._drawn(face))

    def _drawn(self, face: Face) -> Drawing:
        match face:
            case Emoji():
                paths = emoji_paths(face.character, self.theme)
                # Their curves are short, so the handles alone lie close to the ink.
                values = [v for path in paths for _, numbers in path.outline for v in numbers]
                return _unit(paths, list(zip(values[::2], values[1::2], strict=True)))
            case Badge():
                from deckgen.art.badges import badge_paths

                frame, mark = badge_paths(face, self.theme)
                return _unit([frame, mark], _stroked(frame))
            case SockCard():
                return _sock_card(face.card, self.theme)
            case Photo():
                from deckgen.art.photos import photo_symbol

                return Drawing(photo_symbol(face, self.theme.style == "mono"), face.hull)
            case Word():
                from deckgen.art.word_art import EM, word_items

                color, marked = self._word_styles.get(face.text, (self.theme.ink, False))
                items, room = word_items(face.text, color, marked, self.deck.font)
                return _unit(items, room, LEGIBLE_POINTS * PT / EM)

    @cached_property
    def _word_styles(self) -> dict[str, tuple[str, bool]]:
        """Each word's color, and whether it needs a mark at its foot."""
        from deckgen.art.word_art import ambiguous, word_colors

        words = [f.text for s in self.deck.symbols for f in s.faces if isinstance(f, Word)]
        colors, unclear = word_colors(self.theme), ambiguous(words)
        # The sides of a pair are neighbors here. A fixed step of color would give them away.
        shuffled = Rng("colors").shuffled(words)
        return {word: (colors[i % len(colors)], word in unclear) for i, word in enumerate(shuffled)}


@lru_cache(maxsize=8)
def drawings(deck: SpotDeck, theme: Theme) -> Drawings:
    return Drawings(deck, theme)


def _sock_card(card: int, theme: Theme) -> Drawing:
    """Its socks close together in a frame, so that they print large enough to tell apart."""
    deck = theme.applied_to(attribute_deck("baby-socks"))
    looks = [value.look for value in deck.values(card) if isinstance(value.look, tuple)]
    places = _SOCK_PLACES[len(looks)]
    # On a worksheet these are the smallest socks of all, so their patterns are bold.
    socks = [
        symbol(shape, color, None, theme, BOLD).at(*place)
        for (shape, color), place in zip(looks, places, strict=True)
    ]
    box = bounds(socks)
    assert box
    frame = Path(rectangle(*box.inset(-0.1), 0.2), stroke=theme.ink, width=0.04)
    return _unit([frame, *socks], _stroked(frame), _SMALLEST_SOCK)


def _stroked(path: Path) -> list[Point]:
    nib = [polar(0.58 * path.width, degrees) for degrees in range(0, 360, 60)]
    return [(x + dx, y + dy) for x, y in hull_points(path.outline) for dx, dy in nib]


def _unit(items: Sequence[Item], points: list[Point], least_scale: float = 0) -> Drawing:
    xs, ys = zip(*points, strict=True)
    left, top, right, bottom = min(xs), min(ys), max(xs), max(ys)
    x, y, long = (left + right) / 2, (top + bottom) / 2, max(right - left, bottom - top)
    art = Symbol([Group(items, placing(-x / long, -y / long, 1 / long))])
    return Drawing(art, [((a - x) / long, (b - y) / long) for a, b in points], least_scale * long)
