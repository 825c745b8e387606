"""The face of an attribute card: its symbols, arranged on its background."""

from collections.abc import Hashable, Mapping, Sequence
from dataclasses import replace
from functools import cache, lru_cache
from typing import Any

from deckgen.art import backgrounds, mono, shapes
from deckgen.art.symbols import symbol
from deckgen.art.themes import WHITE, Theme
from deckgen.decks.model import Deck, Shown
from deckgen.scene import Item, Path, Symbol
from deckgen.scene.geometry import Box, Point
from deckgen.units import CardShape

# The symbols in each row, by their number.
_ROWS = {1: (1,), 2: (1, 1), 3: (1, 2), 4: (2, 2), 5: (2, 1, 2), 6: (2, 2, 2)}
MOST_SYMBOLS = max(_ROWS)
_BORDER = 0.06


@lru_cache(maxsize=8192)
def attribute_face(deck: Deck, card: int, shape: CardShape, theme: Theme, is_small: bool) -> Symbol:
    """A face that `is_small` in print leaves less margin, and in mono takes a coarse grain."""
    if shape.width > shape.height:
        upright = replace(shape, width=shape.height, height=shape.width)
        face = attribute_face(deck, card, upright, theme, is_small)
        return Symbol([face.at(0, shape.height, turn=-90)])
    deck = theme.applied_to(deck)
    is_coarse = is_small and theme.style == "mono"
    if deck.has_items:
        grain = mono.COARSE if is_coarse else mono.FINE
        room = _room(shape, 0.025 if is_small else 0.06)
        return Symbol(_items(deck, card, room, theme, grain, is_small))
    looks: dict[str, Any] = {
        a.shown: value.look for a, value in zip(deck.attributes, deck.values(card), strict=True)
    }
    items, room = _setting(looks, shape, theme, is_coarse)
    form, color = looks.get("shape", "circle"), looks.get("color")
    grain = mono.FINE if not is_coarse else mono.COARSE_WIDE if _is_wide(deck) else mono.COARSE
    if grain is mono.COARSE and color and "fill" in looks:
        # These symbols are too small to hold a mark, so the card shows it once, above them.
        height = room.width * 0.27
        items.append(_mark(color).at(room.center[0], room.y + height * 0.55, height / 0.24))
        room, color = Box(room.x, room.y + height, room.width, room.height - height), None
    drawn = symbol(form, color, looks.get("fill"), theme, grain)
    size, places = _arranged(deck, int(looks.get("count", 1)), room, theme, is_coarse)
    if looks.get("background") in backgrounds.TEXTURED and isinstance(form, str):
        items += [_halo(form).at(x, y, size) for x, y in places if theme.style != "mono"]
    return Symbol([*items, *(drawn.at(x, y, size) for x, y in places)])


def _setting(
    looks: Mapping[str, Any], shape: CardShape, theme: Theme, is_coarse: bool
) -> tuple[list[Item], Box]:
    """The border and the background, and the room that they leave to the symbols."""
    items: list[Item] = []
    inset, unit = 0.0, shape.width - 2 * shape.safe
    if "border" in looks:
        items.append(backgrounds.border(looks["border"], shape, theme, is_coarse).at())
        inset = _BORDER + 0.035 * is_coarse
    if "background" not in looks:
        return items, _room(shape, inset + (0 if is_coarse else 0.06))
    if is_coarse and shape.is_rectangle:
        items.append(backgrounds.bands(looks["background"], shape, inset * unit).at())
        return items, backgrounds.between_bands(shape, inset * unit)
    items.append(backgrounds.background(looks["background"], shape, inset * unit, theme).at())
    return items, _room(shape, inset + backgrounds.BAND + 0.035)


@cache
def _mark(mark: str) -> Symbol:
    return Symbol(mono.marked(mark, paper=None))


@cache
def _halo(form: str) -> Symbol:
    """It keeps a background's texture off a symbol's edge, and out of the spiral."""
    return Symbol([Path(shapes.outline(form), WHITE, WHITE, 0.17)])


def _room(shape: CardShape, inset: float) -> Box:
    """Where symbols go: this share of the width inside the safe line."""
    box = Box(0, 0, shape.width, shape.height).inset(shape.safe)
    if shape.hexagon:  # It has the room of the circle inside it.
        box = Box(box.center[0] - box.height / 2, box.y, box.height, box.height)
    box = box.inset(box.width * inset)
    return box if shape.is_rectangle else box.inset(box.width * 0.135)


def _looks(deck: Deck, shown: Shown) -> list[Hashable]:
    return [value.look for a in deck.attributes if a.shown == shown for value in a.values]


def _is_wide(deck: Deck) -> bool:
    return all(look in shapes.WIDE for look in _looks(deck, "shape") or [None])


def _arranged(
    deck: Deck, count: int, room: Box, theme: Theme, is_tight: bool
) -> tuple[float, list[Point]]:
    """The symbols' size, which is the same on all of a deck's cards, and their centers."""
    most = max(int(str(look)) for look in _looks(deck, "count") or [1])
    if _is_wide(deck):
        pitch = 0.65 if theme.style == "mono" else 0.6
        size = min(room.width * 0.88, room.height / (most * pitch))
        return size, _centers([1] * count, room, 0, size * pitch)
    rows = len(_ROWS[most])
    across = 2 if most > 2 else 1
    size = min(room.width / (across * 1.13), room.height / (rows * 1.2))
    down = min(size * 1.36, (room.height - size * (1.2 if is_tight else 1)) / max(1, rows - 1))
    if count == 3:
        down = min(down, size * 1.26)
    return size, _centers(_ROWS[count], room, size * (1.14 if is_tight else 1.2), down)


def _centers(rows: Sequence[int], room: Box, across: float, down: float) -> list[Point]:
    x, y = room.center
    return [
        (x + (i - (count - 1) / 2) * across, y + (row - (len(rows) - 1) / 2) * down)
        for row, count in enumerate(rows)
        for i in range(count)
    ]


def _items(
    deck: Deck, card: int, room: Box, theme: Theme, grain: mono.Grain, is_small: bool
) -> list[Item]:
    """Each item has its own place, whichever others the card shows."""
    count = len(deck.varying)
    columns = 2 if count <= 8 else 3
    rows = [min(columns, count - i) for i in range(0, count, columns)]
    # A sock is narrower than it is high, so where room is scarce its neighbors may close in.
    is_snug = is_small and not grain.is_small and deck.family == "socks"
    across, high = (0.93, 1.08) if is_snug else (1.06, 1.1)
    size = min(room.width / (columns * across), room.height / (len(rows) * high))
    down = min(size * 1.3, (room.height - size) / max(1, len(rows) - 1))
    if grain.is_small:
        # Stout symbols reach the corners of their squares.
        size *= 0.94
    apart = min(size * 1.15, (room.width - size * min(1, across)) / (columns - 1))
    places = _centers(rows, room, apart, down)
    shown = dict(zip(deck.attributes, deck.digits(card), strict=True))
    items: list[Item] = []
    for attribute, (x, y) in zip(deck.varying, places, strict=True):
        if shown[attribute]:
            look: Any = attribute.values[1].look
            scale = size if look[0] == "sock" else size * 0.88
            items.append(symbol(look[0], look[1], None, theme, grain).at(x, y, scale))
    return items
