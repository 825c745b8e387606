"""One symbol of an attribute card: a shape or a picture, in its color and shading."""

from collections.abc import Hashable
from functools import lru_cache
from typing import cast

from deckgen.art import mono, shapes, textures
from deckgen.art.colors import lab, mix
from deckgen.art.mono import FINE, Grain
from deckgen.art.themes import BLACK, WHITE, Theme, is_color
from deckgen.scene import Group, Item, Path, Symbol
from deckgen.scene.geometry import Box, rectangle

FILLS = ("empty", "striped", "solid", "dotted")
_UNIT = Box(-0.56, -0.56, 1.12, 1.12)


@lru_cache(maxsize=1024)
def symbol(
    shape: Hashable, color: str | None, fill: str | None, theme: Theme, grain: Grain = FINE
) -> Symbol:
    """A symbol about 1 across. In mono, `color` is a pattern or, beside a `fill`, a mark."""
    if not isinstance(shape, str):
        return _pictured(shape, color, fill, theme, grain)
    if theme.style == "mono" and fill is None:
        return Symbol(mono.patterned(shape, color or "black", grain))
    if theme.style == "mono" and fill:
        return Symbol(mono.shaded(shape, fill, color, grain))
    ink = theme.colors.get(color, color) if color and is_color(color) else theme.accent
    return Symbol(_shaded(shape, ink, fill, theme) if fill else _colored(shape, ink, theme))


def edge_color(color: str) -> str:
    """Dark enough to hold a shape against white paper, even for yellow."""
    return mix(color, "#3a2000", 0.42) if lab(color)[0] > 70 else mix(color, BLACK, 0.3)


def _colored(shape: str, color: str, theme: Theme) -> list[Item]:
    """Fills lie over the lines, which screens draw a pixel wide at least, however small."""
    outline, pale = shapes.outline(shape), lab(color)[0] > 70
    light = theme.style == "light"
    body = mix(color, WHITE, 0.55 if pale else 0.8) if light else color
    edge = _line_color(color) if light else edge_color(color)
    items: list[Item] = [Path(outline, stroke=edge, width=0.06 if light else 0.034)]
    if shape == "icosahedron":
        items.append(Path(outline, edge if light or pale else mix(color, WHITE, 0.85)))
        for face, lit in shapes.icosahedron_faces():
            shade = mix(body, WHITE, 0.36 * lit) if lit > 0 else mix(body, edge, -0.55 * lit)
            items.append(Path(shapes.inset_triangle(face, 0.01), body if light else shade))
        return items
    items.append(Path(outline, body))
    if shape == "sock":
        trim = color if light else mix(color, WHITE, 0.68)
        items.append(mono.sock_trim(trim, trim, edge, 0.018))
    return items


def _line_color(color: str) -> str:
    """The color itself, where it is dark enough for thin lines."""
    return mix(color, "#3a2000", 0.2) if lab(color)[0] > 70 else color


def _shaded(shape: str, color: str, fill: str, theme: Theme) -> list[Item]:
    outline, line = shapes.outline(shape), _line_color(color)
    solid = mix(color, WHITE, 0.5) if theme.style == "light" else color
    items: list[Item] = [Path(outline, solid if fill == "solid" else WHITE)]
    if fill == "striped":
        items.append(Group([Path(textures.bars(_UNIT, 0.062, 0.02), line)], clip=outline))
    if fill == "dotted":
        items.append(Group([Path(textures.dots(_UNIT, 0.115, 0.028), line)], clip=outline))
    if shape == "icosahedron":
        items.append(
            Path(shapes.icosahedron_edges(), stroke=WHITE if fill == "solid" else line, width=0.024)
        )
    return [*items, Path(outline, stroke=line, width=0.032)]


def _pictured(
    photo: Hashable, color: str | None, fill: str | None, theme: Theme, grain: Grain
) -> Symbol:
    """A user's picture. Its own colors stay, so a color or shading goes on a tile behind it."""
    from deckgen.art.photos import photo_symbol
    from deckgen.decks.photo import Photo

    picture = photo_symbol(cast(Photo, photo), theme.style == "mono")
    if color is None and fill is None:
        return picture
    is_marked = theme.style == "mono" and fill
    tile = symbol("square", None if is_marked else color, fill, theme, grain).at(scale=1.15)
    # A coarse pattern needs a wider rim to show in.
    side = 0.58 if grain.is_small else 0.69
    window = Path(rectangle(-side / 2, -side / 2, side, side, 0.1), WHITE)
    mark = Symbol(mono.marked(color) if is_marked else []).at(0.34, 0.34)
    return Symbol([tile, window, picture.at(scale=side * 0.9), mark])
