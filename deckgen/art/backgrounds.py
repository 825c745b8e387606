"""Backgrounds and borders. They stay inside a panel, so a crooked cut does not show."""

from functools import lru_cache

from deckgen.art import textures
from deckgen.art.colors import distance, mix
from deckgen.art.themes import BLACK, WHITE, Theme, is_color
from deckgen.layout.card_edge import edge
from deckgen.scene import Group, Item, Path, Symbol
from deckgen.scene.geometry import Box, Outline, circle, placing, polyline, rectangle, smooth
from deckgen.units import CardShape

BAND = 0.115
"""The share of a panel's width, on each side, that symbols leave to a background."""
TEXTURED = ("dotted", "wavy", "hatched")
_PALE = 35
_PALER = 0.6


def panel(shape: CardShape, inset: float = 0) -> Outline:
    box = Box(0, 0, shape.width, shape.height).inset(shape.safe + inset)
    if shape.round:
        return circle(*box.center, box.width / 2)
    if shape.hexagon:
        return edge(shape, -shape.safe - inset)
    return rectangle(*box, max(min(box.width, box.height) * 0.05 - inset / 2, 0.5))


def tint_of(color: str, share: float = _PALER) -> str:
    """A color as a background: pale enough for symbols to show on it, unless it is so already."""
    return color if distance(color, WHITE) < _PALE else mix(color, WHITE, share)


def _unit(shape: CardShape) -> float:
    return min(shape.width, shape.height) - 2 * shape.safe


@lru_cache(maxsize=256)
def background(look: str, shape: CardShape, inset: float, theme: Theme) -> Symbol:
    unit, mono = _unit(shape), theme.style == "mono"
    box = Box(0, 0, shape.width, shape.height)
    ink = theme.ink if mono else "#a5b0bf"
    if is_color(look):
        tint = tint_of(theme.colors.get(look, look), 0.8 if theme.style == "light" else _PALER)
        return Symbol([Path(panel(shape, inset), tint)])
    if look == "framed":
        ink = theme.ink if mono else "#4d5866"
        outer = Path(panel(shape, inset + unit * 0.025), stroke=ink, width=unit * 0.03)
        return Symbol([outer, Path(panel(shape, inset + unit * 0.062), None, ink, unit * 0.009)])
    if look == "dotted":
        texture = Path(textures.dots(box, unit * 0.07, unit * (0.012 if mono else 0.015)), ink)
    elif look == "wavy":
        texture = Path(textures.waves(box, unit * 0.06), stroke=ink, width=unit * 0.011)
    elif look == "hatched":
        texture = Path(textures.stripes(box, unit * 0.06, -1), stroke=ink, width=unit * 0.01)
    else:
        return Symbol([])
    whole = panel(shape, inset + unit * 0.004)
    items: list[Item] = [Path(whole, theme.tint), Group([texture], clip=whole)]
    if mono:
        # Black on black would fight, so the symbols get a window.
        items.append(Path(panel(shape, inset + unit * BAND), WHITE, ink, unit * 0.006))
    return Symbol([*items, Path(whole, stroke=ink, width=unit * 0.006)])


def between_bands(shape: CardShape, inset: float) -> Box:
    """The room that `bands` leave to the symbols."""
    box = Box(0, 0, shape.width, shape.height).inset(shape.safe + inset)
    side, end = box.width * 0.075, box.height * 0.15
    return Box(box.x + side, box.y + end, box.width - 2 * side, box.height - 2 * end)


@lru_cache(maxsize=256)
def bands(look: str, shape: CardShape, inset: float) -> Symbol:
    """A background for a small card in mono: one bold row of it, above the symbols and below."""
    box = Box(0, 0, shape.width, shape.height).inset(shape.safe + inset)
    unit = box.width
    if look == "framed":
        return Symbol([Path(panel(shape, inset + unit * 0.032), None, BLACK, unit * 0.045)])
    rise = box.height * 0.036
    xs = [box.x + unit * (0.1 + 0.8 * i / 8) for i in range(9)]
    if look == "dotted":
        row = Path(tuple(s for x in xs[::2] for s in circle(x, 0, min(rise, unit * 0.06))), BLACK)
    elif look == "wavy":
        crests = [(x, rise * (-1) ** i * 0.8) for i, x in enumerate(xs)]
        row = Path(smooth(crests), None, BLACK, unit * 0.036)
    elif look == "hatched":
        strokes = (polyline((x - rise, -rise), (x + rise, rise)) for x in xs)
        row = Path(sum(strokes, ()), None, BLACK, unit * 0.028)
    else:
        return Symbol([])
    ys = (box.y + box.height * 0.07, box.bottom - box.height * 0.07)
    return Symbol([Group([row], placing(0, y)) for y in ys])


@lru_cache(maxsize=256)
def border(look: str, shape: CardShape, theme: Theme, is_coarse: bool) -> Symbol:
    unit = _unit(shape) * (1.7 if is_coarse else 1)
    line = panel(shape, unit * 0.018)
    items: list[Item] = []
    if is_color(look) or look == "solid":
        ink = theme.ink if look == "solid" else theme.colors.get(look, look)
        items = [Path(line, stroke=ink, width=unit * 0.03)]
    elif look == "dashed":
        items = [Path(line, None, theme.ink, unit * 0.024, (unit * 0.075, unit * 0.075))]
    elif look == "dotted":
        items = [Path(line, None, theme.ink, unit * 0.028, (0.01, unit * 0.058))]
    elif look == "double":
        lines = panel(shape, unit * 0.006) + panel(shape, unit * (0.042 if is_coarse else 0.036))
        items = [Path(lines, stroke=theme.ink, width=unit * (0.013 if is_coarse else 0.011))]
    return Symbol(items)
