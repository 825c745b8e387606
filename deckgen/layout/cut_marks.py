"""The marks that show where to cut and fold a sheet of cards."""

from collections.abc import Iterator, Sequence
from typing import Literal

from deckgen.layout.card_edge import edge
from deckgen.layout.cutting_grid import TOLERANCE, Layout, Slot
from deckgen.scene import Path
from deckgen.scene.geometry import (
    Box,
    Outline,
    Point,
    polyline,
    transformed,
)

Marks = Literal["ticks", "lines", "outline", "none"]

CUT, SCORE = "#ff0000", "#0000ff"
"""The colors by which a cutting machine is told what to do."""
HAIRLINE = 0.1
FOLD_DASH = (2.0, 1.5)
_OUTWARD = 4.0
_INWARD = 2.0
_VISIBLE = 0.5
"""The shortest tick that one can lay a ruler against."""


def cut_marks(
    layout: Layout, slots: Sequence[Slot], marks: Marks, room: Box, color: str, corners: bool
) -> list[Path]:
    """Marks for the cards in these slots, inside `room`. `corners` adds their rounded corners."""
    boxes = [slot.box(layout.shape) for slot in slots]
    outline: Outline = ()
    if marks == "outline":
        outline = tuple(segment for line in cut_lines(layout, slots) for segment in line)
    elif marks != "none":
        if layout.shape.hexagon:
            strokes = _hexagon_cuts(layout, slots, marks, room)
        else:
            strokes = _ticks(layout, boxes, room) if marks == "ticks" else _lines(boxes, room)
        once = dict.fromkeys(tuple((round(x, 4), round(y, 4)) for x, y in ends) for ends in strokes)
        outline = tuple(segment for ends in once for segment in polyline(*ends))
        if corners:
            outline += tuple(s for line in cut_lines(layout, slots) for s in _corners(line))
    return [Path(outline, stroke=color, width=HAIRLINE)] if outline else []


def cut_lines(layout: Layout, slots: Sequence[Slot]) -> list[Outline]:
    return [transformed(edge(layout.shape), slot.matrix(layout.shape)) for slot in slots]


def fold_line(layout: Layout, room: Box, color: str) -> Path:
    x, y = layout.printable.center
    upright = layout.fold == "vertical"
    ends = ((x, room.y), (x, room.bottom)) if upright else ((room.x, y), (room.right, y))
    return Path(polyline(*ends), stroke=color, width=2 * HAIRLINE, dash=FOLD_DASH, sharp=True)


def _lines(boxes: Sequence[Box], room: Box) -> Iterator[tuple[Point, Point]]:
    left, right = max(room.x, boxes[0].x - _OUTWARD), max(box.right for box in boxes) + _OUTWARD
    top, bottom = max(room.y, boxes[0].y - _OUTWARD), boxes[-1].bottom + _OUTWARD
    for box in boxes:
        yield from (((x, top), (x, min(bottom, room.bottom))) for x in (box.x, box.right))
        yield from (((left, y), (min(right, room.right), y)) for y in (box.y, box.bottom))


def _hexagon_cuts(
    layout: Layout, slots: Sequence[Slot], marks: Marks, room: Box
) -> Iterator[tuple[Point, Point]]:
    """Lines right across part the sheet into strips. In a strip, two cuts cross between each two
    cards, and each of them is a side of both."""
    for line in cut_lines(layout, slots):
        corners = [(values[0], values[1]) for _, values in line if values]
        for (x0, y0), (x1, y1) in zip(corners, [*corners[1:], corners[0]], strict=True):
            if marks == "ticks":
                dx, dy = (by * _INWARD / (layout.shape.width / 2) for by in (x1 - x0, y1 - y0))
                yield from (((x0, y0), (x0 + dx, y0 + dy)), ((x1 - dx, y1 - dy), (x1, y1)))
            elif min(abs(x1 - x0), abs(y1 - y0)) > TOLERANCE:
                yield (x0, y0), (x1, y1)
    if marks == "lines":
        lines = _lines([slot.box(layout.shape) for slot in slots], room)
        along = 0 if layout.turn else 1
        yield from (ends for ends in lines if ends[0][along] == ends[1][along])


def _ticks(layout: Layout, boxes: Sequence[Box], room: Box) -> Iterator[tuple[Point, Point]]:
    """At each corner, the two cuts carried on past it.

    They also run a little way along the card where nothing else would mark the cut: where cards
    share it, or the margin leaves no room outside.
    """
    grid = [slot.box(layout.shape) for slot in layout.slots]
    spans = (
        (grid[0].x, max(box.right for box in grid), room.x, room.right),
        (grid[0].y, grid[-1].bottom, room.y, room.bottom),
    )

    def tick(at: float, sign: int, axis: int) -> tuple[float, float]:
        first, last, low, high = spans[axis]
        outermost = abs(at - (last if sign > 0 else first)) < 1e-6
        free = (high - at if sign > 0 else at - low) if outermost else layout.gutter
        inward = _INWARD if min(free, layout.gutter) < _VISIBLE else 0
        return at - sign * inward, at + sign * max(0, min(free, _OUTWARD))

    for box in boxes:
        for x, across in ((box.x, -1), (box.right, 1)):
            for y, down in ((box.y, -1), (box.bottom, 1)):
                (x0, x1), (y0, y1) = sorted(tick(x, across, 0)), sorted(tick(y, down, 1))
                yield (x0, y), (x1, y)
                yield (x, y0), (x, y1)


def _corners(line: Outline) -> Outline:
    """An outline's curves without the straight sides between them."""
    return tuple(("M" if verb == "L" else verb, values) for verb, values in line if verb != "Z")
