"""Figures whose cards have fixed places: the 4×4 square and the Fano plane."""

import math
from collections.abc import Sequence
from dataclasses import replace

from deckgen.art.themes import WHITE
from deckgen.engine.figures import Figure
from deckgen.layout.flow import Block
from deckgen.pages.figures.cells import cell_items, cell_size
from deckgen.pages.look import Look
from deckgen.scene import Item, Path
from deckgen.scene.geometry import Box, circle, placing, polar, polygon, polyline, transformed
from deckgen.text.lines import centered, shrunk

_SIDE = 4
# Each point's direction from the middle. The corners' bits add up to those of the point between.
_CORNERS = {1: 240, 2: 120, 4: 0}
_MIDDLES = {3: 180, 5: 300, 6: 60}
_LINES = ((1, 2), (2, 4), (4, 1), (1, 6), (2, 5), (4, 3), (3, 5))
_ARROW = polygon((0, -1), (0.75, 0), (0.24, 0), (0.24, 1), (-0.24, 1), (-0.24, 0), (-0.75, 0))


def square_block(figure: Figure, look: Look, card: float) -> Block:
    """Rows and columns are numbered, since moves and reasons name them."""
    width, height = cell_size(figure.deck, figure.cells, card)
    is_ringed = any(cell.mark == "answer" for cell in figure.cells)
    is_played = figure.move or figure.after_moves
    gap = max(3.4, card * 0.24) if is_played else max(1.8, card * (0.19 if is_ringed else 0.13))
    style = look.style("fine")
    rim = gap if is_played else gap / 2
    start = style.size + rim
    boxes = [
        Box(start + column * (width + gap), start + row * (height + gap), width, height)
        for row in range(_SIDE)
        for column in range(_SIDE)
    ]
    items: list[Item] = []
    for i in range(_SIDE):
        items.append(centered(str(i + 1), boxes[i].center[0], style.size / 2, style))
        items.append(centered(str(i + 1), style.size / 2, boxes[i * _SIDE].center[1], style))
    items += _placed(figure, boxes, look)
    if figure.move:
        items += _arrows(figure.move, boxes, gap, look)
    end = gap if is_played else gap / 2 if is_ringed else 0
    return Block(boxes[-1].right + end, boxes[-1].bottom + end, items).unmirrored()


def _arrows(move: Sequence[int], boxes: Sequence[Box], gap: float, look: Look) -> list[Item]:
    """One arrow out of each moving card, and one into each that comes round from the far side."""
    (row, column), (to_row, to_column) = divmod(move[0], _SIDE), divmod(move[1], _SIDE)
    down, across = (to_row - row + 1) % _SIDE - 1, (to_column - column + 1) % _SIDE - 1
    turn = math.degrees(math.atan2(across, -down))
    size = gap * (0.6 if down and across else 0.42)
    arrows: list[Item] = []
    for place in move:
        row, column = divmod(place, _SIDE)
        wraps = not (0 <= row - down < _SIDE and 0 <= column - across < _SIDE)
        (x, y), (_, _, width, height) = boxes[place].center, boxes[place]
        for side in (1, -1) if wraps else (1,):
            at = (x + side * across * (width + gap) / 2, y + side * down * (height + gap) / 2)
            arrows.append(Path(transformed(_ARROW, placing(*at, size, turn)), look.theme.accent))
    return arrows


def fano_block(figure: Figure, look: Look, card: float, bold: Sequence[set[int]] = ()) -> Block:
    """A triangle, its medians and its inner circle. The `bold` lines stand out."""
    width, height = cell_size(figure.deck, figure.cells, card)
    radius = max(height, width * 1.3) + card * 0.28
    x, y = radius * math.sqrt(3) + width / 2, 2 * radius + height / 2

    def point(number: int) -> tuple[float, float]:
        reach = 2 * radius if number in _CORNERS else radius if number in _MIDDLES else 0
        right, below = polar(reach, (_CORNERS | _MIDDLES).get(number, 0))
        return x + right, y + below

    weight = max(0.35, card * 0.035)
    items: list[Item] = []
    for a, b in _LINES:
        outline = circle(x, y, radius) if a in _MIDDLES else polyline(point(a), point(b))
        is_bold = {a, b, a ^ b} in bold
        color = look.theme.line if bold and not is_bold else look.theme.accent
        items.append(Path(outline, None, color, weight * (2.5 if is_bold else 0.6 if bold else 1)))
    centers = [point(number) for number in range(1, 8)]
    boxes = [Box(cx - width / 2, cy - height / 2, width, height) for cx, cy in centers]
    if figure.cells[0].shown == "symbol":
        # A symbol has no paper of its own to hide the lines behind it.
        items += [Path(circle(*at, width * 0.62), WHITE, look.theme.soft) for at in centers]
    items += _placed(figure, boxes, look)
    overhangs = any(cell.label or cell.shown == "symbol" for cell in figure.cells)
    rim = width * 0.12 if overhangs else 0
    plane = Block(0, 0, items).at(rim, rim)
    return Block(2 * (x + rim), y + radius + height / 2 + 2 * rim, [plane]).unmirrored()


def _placed(figure: Figure, boxes: Sequence[Box], look: Look) -> list[Item]:
    """The cards. With no room under them, a label is a tag on the corner."""
    items: list[Item] = []
    tags: list[Item] = []
    for cell, box in zip(figure.cells, boxes, strict=True):
        items += cell_items(figure.deck, cell, box, look)
        if cell.label:
            radius = min(2.4 * look.scale, box.width * 0.18)
            style = replace(look.style("label"), points=radius * 4.4, color=WHITE)
            x, y = box.x + radius * 0.2, box.y + radius * 0.2
            tags.append(Path(circle(x, y, radius), look.theme.accent, WHITE, 0.25))
            tags.append(centered(cell.label, x, y, shrunk(cell.label, style, radius * 1.6)))
    return items + tags
