"""Card backs: a pattern that looks the same upside down, or a user's picture."""

import math
from itertools import combinations
from typing import TYPE_CHECKING, NamedTuple

from deckgen.art.colors import lab, mix
from deckgen.art.themes import WHITE, Theme
from deckgen.layout.card_edge import edge
from deckgen.scene import Group, Item, Path, Symbol
from deckgen.scene.geometry import CLOSE, Box, Outline, circle, placing, polar, polyline, rectangle
from deckgen.text.lines import Style, centered, shrunk, width
from deckgen.text.scripts import Script
from deckgen.units import PT, CardShape

if TYPE_CHECKING:
    from deckgen.decks.photo import Photo

_POINTS = 12
_JEWELS = ("red", "yellow", "green", "blue", "purple", "pink")


class BackInks(NamedTuple):
    """The colors of the pattern. Themes that spare ink draw it in lines on white."""

    ground: str
    line: str
    petal: str | None

    @classmethod
    def of(cls, theme: Theme) -> "BackInks":
        if theme.style != "solid":
            return cls(WHITE, theme.accent, None)
        line = WHITE if lab(theme.accent)[0] < 65 else theme.ink
        return cls(theme.accent, line, mix(theme.accent, line, 0.24))


def patterned_back(
    shape: CardShape, bleed: float, theme: Theme, title: str | None = None, font: str | None = None
) -> Symbol:
    """A rosette on a lattice. With no bleed it has a white border, which forgives a wide cut."""
    inks, unit = BackInks.of(theme), min(shape.width, shape.height) / 63.5
    border = max(shape.safe, min(3, 3 * unit))
    frame = border + (1 if bleed else 1.6) * unit
    (x, y), box = (shape.width / 2, shape.height / 2), Box(0, 0, shape.width, shape.height)
    # The ground overshoots the bleed, so that no pale edge shows where it is clipped.
    ground = rectangle(*box.inset(-bleed - 1)) if bleed else _inset(shape, border)
    items: list[Item] = [Path(ground, inks.ground)] if inks.petal else []
    items += [
        lattice(box, _inset(shape, frame + unit), 7.4 * unit, inks),
        Path(_inset(shape, frame), stroke=inks.line, width=0.45 * unit),
        Path(_inset(shape, frame + unit), stroke=inks.line, width=0.18 * unit),
    ]
    radius = 18.5 * unit
    if title:
        inner = y - frame - unit
        radius = min(radius, inner - 12 * unit)
        away = radius + min(7 * unit, (inner - radius) * 0.45)
        reach = x - frame - unit
        if not shape.is_rectangle:
            reach = math.sqrt(inner**2 - (away + 3 * unit) ** 2)
        label = plaque(title, 2 * reach - 4 * unit, 6.4 * unit, inks, font)
        items += [label.at(x, y - away), label.at(x, y + away, turn=180)]
    return Symbol([*items, rosette(theme).at(x, y, radius)])


def picture_back(photo: "Photo", shape: CardShape, bleed: float, theme: Theme) -> Symbol:
    """A picture covers the card and its bleed. A cut-out, such as a logo, sits whole on white."""
    from deckgen.art.photos import photo_symbol

    art, (across, down) = photo_symbol(photo, theme.style == "mono"), photo.size
    box = Box(0, 0, shape.width, shape.height)
    if photo.cutout:
        room = box.inset(shape.safe + 2)
        whole = room.height / math.hypot(across, down)
        scale = min(room.width / across, room.height / down) if shape.is_rectangle else whole
        return Symbol([art.at(*box.center, scale)])
    room = box.inset(-bleed)
    cover = art.at(*box.center, max(room.width / across, room.height / down))
    return Symbol([Group([cover], clip=rectangle(*room))])


def lattice(box: Box, clip: Outline, cell: float, inks: BackInks) -> Group:
    """Overlapping circles all over a box, with one at its center."""
    corners = [(0.0, -0.5), (0.5, 0.0), (0.0, 0.5), (-0.5, 0.0)]
    petals: Outline = ()
    for (x0, y0), (x1, y1) in zip(corners, corners[1:] + corners[:1], strict=True):
        k = 0.5523
        outer = ("C", (x0 + k * x1, y0 + k * y1, x1 + k * x0, y1 + k * y0, x1, y1))
        inner = ("C", (x1 * (1 - k), y1 * (1 - k), x0 * (1 - k), y0 * (1 - k), x0, y0))
        petals += (("M", (x0, y0)), outer, inner, CLOSE)
    leaves = Path(petals, inks.petal, None if inks.petal else inks.line, 0.02)
    tile = Symbol([leaves, Path(circle(0, 0, 0.055), inks.line)])
    across, down = (math.ceil(side / cell / 2 - 0.5) for side in (box.width, box.height))
    row = Symbol([tile.at(column, 0) for column in range(-across, across + 1)])
    rows = [row.at(0, place) for place in range(-down, down + 1)]
    return Group([Group(rows, placing(*box.center, cell))], clip=clip)


def rosette(theme: Theme) -> Symbol:
    """Twelve points and the lines through each two, in a disc of radius 1 about the origin."""
    inks = BackInks.of(theme)
    points = [polar(0.77, 360 * (place + 0.5) / _POINTS) for place in range(_POINTS)]
    chords = tuple(segment for pair in combinations(points, 2) for segment in polyline(*pair))
    items: list[Item] = [
        Path(circle(0, 0, 1), inks.ground, inks.line, 0.026),
        Path(circle(0, 0, 0.945), stroke=inks.line, width=0.01),
        Path(chords, stroke=inks.line, width=0.008),
    ]
    for place, point in enumerate(points):
        # Opposite points share a color, as turning the card round must change nothing.
        color = theme.colors[_JEWELS[place % len(_JEWELS)]]
        fill = (inks.line, WHITE)[place % 2] if theme.style == "mono" else color
        items.append(Path(circle(*point, 0.088), fill, inks.line, 0.022))
    return Symbol(items)


def plaque(
    text: str,
    room: float,
    height: float,
    inks: BackInks,
    font: str | None,
    script: Script | None = None,
) -> Symbol:
    """A line of text on a rounded label about the origin, no wider than `room`."""
    style = shrunk(
        text, Style(height * 0.58 / PT, "bold", inks.line, font, script), room - height * 0.8
    )
    wide = width(text, style) + height * 0.8
    label = rectangle(-wide / 2, -height / 2, wide, height, height / 2)
    return Symbol([Path(label, inks.ground, inks.line, height * 0.05), centered(text, 0, 0, style)])


def _inset(shape: CardShape, by: float) -> Outline:
    if not shape.is_rectangle:
        return edge(shape, -by)
    corner = max(shape.corner - by, 0) + max(0.8, 2.6 - (by - 3) * 0.6)
    return rectangle(*Box(0, 0, shape.width, shape.height).inset(by), corner)
