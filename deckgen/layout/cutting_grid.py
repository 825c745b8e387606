"""Where cards go on a sheet: as many as fit, centered, and where their backs must go.

A page always keeps the paper's own orientation, and the cards are turned instead. No printer
driver then has to turn a page, and one calibration holds for every layout.
"""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import product
from typing import Literal, NamedTuple

from deckgen.errors import OptionError, listed
from deckgen.messages import Message, mention
from deckgen.scene.geometry import Box, Matrix, Point, placing
from deckgen.units import CardShape, Paper, paper_advice, sized

Axis = Literal["vertical", "horizontal"]
"""The center line about which a sheet is turned over or folded."""

MARGIN = 6.0
TOLERANCE = 0.01
FOLD_GAP = 2.0
"""Between a fold and the cards, so that the crease is cut away."""
_RULER_ROOM = 3.0
_KEPT = ((0.2, 6.0), (6.0, 0.2), (0.2, _RULER_ROOM), (_RULER_ROOM, 0.2), (0.0, 0.0))
"""Staggered rows spread over all the room that they get: what to try keeping back, each way."""
_ROUND_GUTTERS = (3.0, 1.5, 0.0)


class Slot(NamedTuple):
    """A card's center, and how far it is turned clockwise."""

    x: float
    y: float
    turn: int

    def matrix(self, shape: CardShape) -> Matrix:
        """From the card's own coordinates to the page's."""
        a, b, c, d, _, _ = map(round, placing(turn=self.turn))
        x, y = shape.width / 2, shape.height / 2
        return (a, b, c, d, self.x - a * x - c * y, self.y - b * x - d * y)

    def box(self, shape: CardShape) -> Box:
        width, height = _turned(shape, self.turn)
        return Box(self.x - width / 2, self.y - height / 2, width, height)

    def behind(self, paper: Paper, axis: Axis) -> "Slot":
        """The same place from the other side, with the back's top at the front's top."""
        if axis == "vertical":
            return Slot(paper.width - self.x, self.y, -self.turn)
        return Slot(self.x, paper.height - self.y, 180 - self.turn)


@dataclass(frozen=True)
class _Rows:
    """Card centers in rows. Every other row is moved along by `shift`, and may be one shorter."""

    counts: tuple[int, int]
    rows: int
    pitch: float
    step: float
    shift: float = 0
    upright: bool = False
    """The rows run down the page."""

    @property
    def count(self) -> int:
        return self.counts[0] * ((self.rows + 1) // 2) + self.counts[1] * (self.rows // 2)

    @property
    def span(self) -> Point:
        shifted = self.shift + (self.counts[1] - 1) * self.pitch if self.rows > 1 else 0
        along, across = max((self.counts[0] - 1) * self.pitch, shifted), (self.rows - 1) * self.step
        return (across, along) if self.upright else (along, across)

    def centers(self) -> Iterator[Point]:
        for row in range(self.rows):
            for place in range(self.counts[row % 2]):
                along, across = row % 2 * self.shift + place * self.pitch, row * self.step
                yield (across, along) if self.upright else (along, across)


@dataclass(frozen=True)
class Layout:
    paper: Paper
    shape: CardShape
    margin: float
    bleed: float
    gutter: float
    fold: Axis | None
    turn: int
    rows: _Rows

    @property
    def printable(self) -> Box:
        return Box(0, 0, self.paper.width, self.paper.height).inset(self.margin)

    @cached_property
    def extent(self) -> Box:
        """The box round all the trimmed cards, on both sides of a fold."""
        (across, down), (width, height) = self.rows.span, _turned(self.shape, self.turn)
        width, height = width + across, height + down
        if self.fold == "vertical":
            width = 2 * (width + FOLD_GAP + self.bleed)
        elif self.fold == "horizontal":
            height = 2 * (height + FOLD_GAP + self.bleed)
        return Box((self.paper.width - width) / 2, (self.paper.height - height) / 2, width, height)

    @property
    def spare(self) -> Point:
        """The room between bleed and margin, at each side and at the top and bottom."""
        return self.extent.x - self.bleed - self.margin, self.extent.y - self.bleed - self.margin

    @cached_property
    def slots(self) -> tuple[Slot, ...]:
        """The fronts, in reading order."""
        width, height = _turned(self.shape, self.turn)
        left, top = self.extent.x + width / 2, self.extent.y + height / 2
        centers = sorted(self.rows.centers(), key=lambda center: center[::-1])
        return tuple(Slot(left + x, top + y, self.turn) for x, y in centers)


def plan(
    paper: Paper,
    shape: CardShape,
    margin: float = MARGIN,
    bleed: float = 0,
    gutter: float | None = None,
    folded: bool = False,
) -> Layout:
    """The layout with the most cards. By default cards share their cuts, or their bleeds touch."""
    best = max(_layouts(paper, shape, margin, bleed, gutter, folded), key=_merit, default=None)
    if best is None:
        raise _no_room(paper, shape, margin, bleed, folded)
    return best


def fits(
    paper: Paper, shape: CardShape, margin: float, bleed: float = 0, folded: bool = False
) -> bool:
    """Whether a sheet holds even one card."""
    return any(_layouts(paper, shape, margin, bleed, None, folded))


def flip_axis(paper: Paper, edge: str) -> Axis:
    """The axis about which a sheet turns over its long or short edge."""
    return "vertical" if (paper.height >= paper.width) == (edge != "short") else "horizontal"


def _merit(layout: Layout) -> tuple[float, ...]:
    has_ruler = min(round(max(layout.spare), 2), _RULER_ROOM)
    # On a poster's worth of cards, the ruler is worth one card in fifty.
    count = layout.rows.count * (1.02 if has_ruler == _RULER_ROOM else 1)
    return (count, has_ruler, not layout.rows.shift, layout.gutter, not layout.turn)


def _layouts(
    paper: Paper, shape: CardShape, margin: float, bleed: float, gutter: float | None, folded: bool
) -> Iterator[Layout]:
    # Circles that touch are hard to cut out, so they get a gap wherever it costs no card.
    usual = _ROUND_GUTTERS if shape.round and not bleed else (2 * bleed,)
    gutters = usual if gutter is None else (gutter,)
    # A fold the long way is tried first, as it puts most fronts right beside their backs.
    folds = [flip_axis(paper, edge) for edge in ("long", "short")] if folded else [None]
    kept = _KEPT if shape.round else _KEPT[-1:]
    for fold, turn, gap, keep in product(folds, (0, 90), gutters, kept):
        size = _turned(shape, turn)
        x, y = (
            _room(side, margin + bleed + strip, bleed, fold == axis) - card
            for side, strip, axis, card in zip(
                (paper.width, paper.height), keep, ("vertical", "horizontal"), size, strict=True
            )
        )
        if min(x, y) < -TOLERANCE:
            continue
        across = _fitting(x, size[0] + gap)
        found = [_Rows((across, across), _fitting(y, size[1] + gap), size[0] + gap, size[1] + gap)]
        if shape.round:
            found += [
                *_staggered(x, y, size[0] + gap, False),
                *_staggered(y, x, size[0] + gap, True),
            ]
        yield from (Layout(paper, shape, margin, bleed, gap, fold, turn, rows) for rows in found)


def _room(side: float, border: float, bleed: float, halved: bool) -> float:
    return side / 2 - border - bleed - FOLD_GAP if halved else side - 2 * border


def _staggered(along: float, across: float, apart: float, upright: bool) -> Iterator[_Rows]:
    """Rows of circles that nest. Fewer to a row nest more deeply, which can fit more in all."""
    for count in range(_fitting(along, apart), 0, -1):
        pitch = max(apart, along / (count - 0.5))
        ways = [(count, pitch, min(pitch / 2, max(0, along - (count - 1) * pitch)))]
        if count > 1:
            ways.append((count - 1, along / (count - 1), along / (count - 1) / 2))
        for other, pitch, shift in ways:
            step = max(math.sqrt(max(0, apart**2 - shift**2)), apart / 2)
            yield _Rows((count, other), _fitting(across, step), pitch, step, shift, upright)


def _fitting(room: float, pitch: float) -> int:
    return 1 + math.floor((room + TOLERANCE) / pitch)


def _turned(shape: CardShape, turn: int) -> Point:
    return (shape.height, shape.width) if turn % 180 else (shape.width, shape.height)


def _no_room(
    paper: Paper, shape: CardShape, margin: float, bleed: float, folded: bool
) -> OptionError:
    """Blames the first of bleed, margin, fold and card size without which a card would fit."""

    def most(works: Callable[[float], bool], given: float) -> float:
        return next(n / 2 for n in range(math.floor(given * 2), -1, -1) if works(n / 2))

    size = sized(shape)
    card = (
        Message("a {size} card and its back on {paper}", size=size, paper=paper.name)
        if folded
        else Message("a {size} card on {paper}", size=size, paper=paper.name)
    )
    if fits(paper, shape, margin, 0, folded):
        largest = most(lambda less: fits(paper, shape, margin, less, folded), bleed)
        message = Message(
            "A bleed of {bleed:g} mm leaves no room for {card}. Use {--bleed:{largest:g}mm} or "
            "less.",
            bleed=bleed,
            card=card,
            largest=largest,
        )
        return OptionError(message, "bleed")
    if margin > MARGIN and fits(paper, shape, MARGIN, bleed, folded):
        largest = most(lambda less: fits(paper, shape, less, bleed, folded), margin)
        message = Message(
            "A margin of {margin:g} mm leaves no room for {card}. Use {--margin:{largest:g}mm} or "
            "less.",
            margin=margin,
            card=card,
            largest=largest,
        )
        return OptionError(message, "margin")
    border = 2 * (margin + bleed)
    short, long = sorted((shape.width, shape.height))
    needed = (2 * (short + bleed + FOLD_GAP) if folded else short) + border, long + border
    around = [Message("{margin:g} mm margins", margin=margin)]
    around += [Message("{bleed:g} mm of bleed", bleed=bleed)] * bool(bleed)
    smaller = listed([mention("card-size"), *[mention("margin")] * (margin > 0)])
    return OptionError(
        Message(
            "There is no room for {card} with {around}. Use a smaller {smaller}, or "
            "{--paper:{papers}}.",
            card=card,
            around=listed(around, "and"),
            smaller=smaller,
            papers=paper_advice(*needed),
        ),
        "card_size",
    )
