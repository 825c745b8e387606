"""A deck's grid, with some cards marked on it or drawn in their places."""

from dataclasses import replace
from functools import lru_cache

from deckgen.art.themes import WHITE
from deckgen.decks.grid import grid
from deckgen.decks.model import Deck
from deckgen.engine.figures import Cell, Figure
from deckgen.layout.flow import Block
from deckgen.pages.figures.cells import cell_items, cell_size
from deckgen.pages.look import Look
from deckgen.scene import Item, Path, Symbol
from deckgen.scene.geometry import Box, Outline, circle, polyline, rectangle
from deckgen.text.lines import Style, centered, shrunk

_PITCH = 0.4
"""A square of the grid, as a share of a card's width."""


def grid_block(figure: Figure, look: Look, width: float, card: float, faces: bool = False) -> Block:
    """Each cell is a dot that holds its label, or with `faces` the card itself."""
    deck = figure.deck
    assert isinstance(deck, Deck)
    layout = grid(deck)
    if faces:
        size = cell_size(deck, figure.cells, card)
        pad = card * 0.09
        below = look.style("label").leading if any(cell.label for cell in figure.cells) else 0
        across, down = size[0] + 2 * pad, size[1] + 2 * pad + below
    else:
        across = down = min(card * _PITCH, width / (layout.columns + 0.8))
    axis = _axis_style(look, across).size * 1.5
    items: list[Item] = [_ruled(deck, look, across, down).at(axis, axis)]
    for cell in figure.cells:
        if cell.card is None:
            continue
        row, column = layout.places[cell.card]
        box = Box(axis + column * across, axis + row * down, across, down)
        if not faces:
            items += _dot(cell, box, look)
            continue
        items += cell_items(deck, cell, Box(box.x + pad, box.y + pad, *size), look)
        if cell.label:
            y = box.bottom - (below + pad) / 2
            items.append(centered(cell.label, box.center[0], y, look.style("label")))
    whole = Block(axis + layout.columns * across, axis + layout.rows * down, items)
    return whole.unmirrored().within(width)


def _axis_style(look: Look, pitch: float) -> Style:
    fine = look.style("fine")
    return replace(fine, points=min(fine.points, pitch * 1.9))


@lru_cache(maxsize=64)
def _ruled(deck: Deck, look: Look, across: float, down: float) -> Symbol:
    """The empty grid. A line is the heavier the larger the blocks that it parts."""
    layout, theme, base = grid(deck), look.theme, deck.space.base
    width, height = layout.columns * across, layout.rows * down
    style = _axis_style(look, across)
    items: list[Item] = []
    lines: dict[int, Outline] = {}

    def rule(place: int, count: int, outline: Outline) -> None:
        depth = next(depth for depth in range(9) if place * base ** (depth + 1) % count == 0)
        lines[depth] = lines.get(depth, ()) + outline

    held = set(layout.places.values())
    for row in range(layout.rows):
        items.append(centered(str(row + 1), -style.size * 0.9, (row + 0.5) * down, style))
        if row:
            rule(row, layout.rows, polyline((0, row * down), (width, row * down)))
        for column in range(layout.columns):
            if (row, column) not in held:
                x, y = column * across, row * down
                slash = polyline((x, y + down), (x + across, y))
                items += [Path(rectangle(x, y, across, down), theme.tint)]
                items += [Path(slash, None, theme.line, 0.12)]
    for column in range(layout.columns):
        items.append(centered(str(column + 1), (column + 0.5) * across, -style.size * 0.9, style))
        if column:
            rule(column, layout.columns, polyline((column * across, 0), (column * across, height)))
    heavy = min(0.9, max(0.4, across * 0.07))
    for depth in sorted(lines, reverse=True):
        if depth < max(lines):
            items.append(Path(lines[depth], None, theme.ink, heavy / 2**depth))
        else:
            # A copier makes all thin black lines alike, so there the finest are dotted.
            dash = (0.2, 0.7) if theme.style == "mono" else ()
            items.append(Path(lines[depth], None, theme.line, 0.14, dash))
    items.append(Path(rectangle(0, 0, width, height), None, theme.ink, heavy, sharp=True))
    return Symbol(items)


def _dot(cell: Cell, box: Box, look: Look) -> list[Item]:
    """A given card is a solid dot, an answer an open one, and a crossed card a cross."""
    theme = look.theme
    (x, y), radius = box.center, box.width * (0.4 if cell.label else 0.3)
    if cell.mark == "crossed":
        r = box.width * 0.27
        cross = polyline((x - r, y - r), (x + r, y + r)) + polyline((x + r, y - r), (x - r, y + r))
        return [Path(cross, None, theme.ink, box.width * 0.08)]
    is_open = cell.mark == "answer"
    weight = box.width * (0.06 if cell.label else 0.11)
    ring = Path(circle(x, y, radius - weight / 2), WHITE, theme.accent, weight)
    items: list[Item] = [ring if is_open else Path(circle(x, y, radius), theme.ink)]
    if cell.label:
        color = theme.accent if is_open else WHITE
        style = replace(look.style("label"), points=radius * 4.3, color=color)
        items.append(centered(cell.label, x, y, shrunk(cell.label, style, radius * 1.5)))
    return items
