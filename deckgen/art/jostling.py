"""Symbols swell under a pressure that slowly falls. Where they overlap each other or the rim they
are pushed, turned and squeezed, until they settle.

Many layouts go through numpy at once, but only by steps that treat each number alone or add in a
fixed order. So no layout depends on the others that it is worked on with.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from deckgen.art.hulls import COS, SIN, Array, Hull, bearing, degrees, rim_of
from deckgen.units import CardShape

GAP = 1.5
"""Between symbols, in mm. Only very small or crowded cards get less."""
_CONTRAST = 1.7
"""A card's longest symbol is at least this many times its shortest, if that stays legible."""

_SLACK = 0.13  # mm, for rounding and a printer's dot
_RADIAN = math.degrees(1)
_NEIGHBORS = 5  # pairs watched for each symbol
_REFRESH = 15  # steps between looks at which pairs those are
# Found by trial, for the most cover.
_MOMENTUM = 0.85
_MOVE = 0.35
_TURN = 2.4
_GROW = 0.15
_SPRING = 4.0  # how firmly a symbol is held to the size that it is meant to have
_RESCUE = 60.0  # and how firmly to the size at which it can be read
_AIM = 0.02  # how fast the direction between two symbols follows them, at the least
_AIM_UNDER_PRESSURE = 3.0
_WALL = 0.5


class Stage(NamedTuple):
    starts: int
    steps: int
    first_pressure: float
    last_pressure: float


class Board:
    """What stays the same while cards of one shape are packed, each with `count` hulls."""

    def __init__(
        self, hulls: Sequence[Hull], count: int, shape: CardShape, upright: bool, even: bool
    ) -> None:
        self.hulls, self.count, self.shape = hulls, count, shape
        self.upright, self.even = upright, even
        # Three laps of each, so that a direction less a turn, or its opposite, needs no wrapping.
        self.reach = np.tile([hull.reach for hull in hulls], 3).ravel()
        self.lever = np.tile([hull.lever for hull in hulls], 3).ravel()
        self.area = np.array([hull.area for hull in hulls], np.float32)
        self.rim = rim_of(shape, shape.safe + _SLACK)
        self.half = (float(self.rim[0]), float(self.rim[90]))
        fullness = math.pi if shape.round else 3 if shape.hexagon else 4
        self.cell = math.sqrt(math.prod(self.half) * fullness / count)
        """The side of a square that has one symbol's share of the card."""
        self.legible = np.array([1.12 * hull.least for hull in hulls], np.float32)
        least = np.maximum(self.legible, self.cell * np.maximum(0.5, 0.36 / np.sqrt(self.area)))
        self.least = np.minimum(least, 1.4 * (self.half[0] if upright else max(self.half)))
        self.gap = min(GAP, self.cell / 8) + _SLACK
        self.first, self.second = np.triu_indices(count, 1)
        self.watched = min(len(self.first), _NEIGHBORS * count)

    def origin(self, hull: Array, turn: Array) -> Array:
        """Where direction 0 of each turned hull is, in `reach` and `lever`."""
        place: Array = hull * 1080 + 360 - degrees(turn)
        return place


@dataclass(frozen=True)
class Layouts:
    """A row for each layout and a column for each symbol, in mm from the card's center."""

    hull: Array
    wish: Array
    """How long each symbol is meant to be, beside the others."""
    x: Array
    y: Array
    size: Array
    turn: Array
    aim: Array
    """A column for each pair: the direction that parts them best, as far as is known."""

    def rows(self, rows: Array) -> "Layouts":
        """A copy of these rows."""
        return Layouts(*(column[rows] for column in vars(self).values()))


def row_sums(values: Array) -> Array:
    """numpy's own sum adds in an order that depends on the array's shape."""
    total: Array = sum((values[:, i] for i in range(1, values.shape[1])), values[:, 0])
    return total[:, None]


def jostle(board: Board, layouts: Layouts, stage: Stage) -> None:
    """Let the layouts settle, in place."""
    crowd = _Crowd(board, layouts)
    fall = round((stage.last_pressure / stage.first_pressure) ** (1 / stage.steps), 6)
    pressure = stage.first_pressure
    for step in range(stage.steps):
        if step % _REFRESH == 0:
            crowd.look_around()
        crowd.step(pressure)
        pressure *= fall
    crowd.remember_aims()


class _Crowd:
    """The symbols of all the layouts in one flat list. Its arrays are views of theirs."""

    def __init__(self, board: Board, layouts: Layouts) -> None:
        self.board, self.layouts = board, layouts
        self.hull, self.x, self.y = layouts.hull.ravel(), layouts.x.ravel(), layouts.y.ravel()
        self.size, self.turn = layouts.size.ravel(), layouts.turn.ravel()
        self.least = board.least[self.hull]
        self.legible = board.legible[layouts.hull]
        self.row = np.arange(len(layouts.x))[:, None]
        self.shortest = layouts.wish.argmin(axis=1) + board.count * self.row[:, 0]
        self.longest = layouts.wish.argmax(axis=1) + board.count * self.row[:, 0]
        root = np.sqrt(board.area[layouts.hull])
        girth = layouts.wish * root
        self.swell = (girth * root * (board.cell * board.count) / row_sums(girth)).ravel()
        self.speed = np.zeros((4, len(self.x)), np.float32)
        self.pairs: Array = np.zeros(0, np.intp)
        self.aim: Array = np.zeros(0, np.float32)

    def remember_aims(self) -> None:
        self.layouts.aim.put(self.pairs, self.aim)

    def look_around(self) -> None:
        """Choose the pairs that may touch, and the places where each symbol may touch the rim."""
        board, layouts = self.board, self.layouts
        self.remember_aims()
        a, b = board.first, board.second
        dx, dy = layouts.x[:, b] - layouts.x[:, a], layouts.y[:, b] - layouts.y[:, a]
        known, direct = layouts.aim, bearing(dx, dy)
        aim = np.where(COS.take(degrees(known - direct)) > 0.1, known, direct)
        toward, origin = degrees(aim), board.origin(layouts.hull, layouts.turn)
        apart = dx * COS.take(toward) + dy * SIN.take(toward)
        apart -= board.reach.take(origin[:, a] + toward) * layouts.size[:, a]
        apart -= board.reach.take(origin[:, b] + toward + 180) * layouts.size[:, b]
        # With each pair's number in the low bits there are no ties, so every sort agrees.
        ranks = (apart * (256 / board.cell)).astype(np.int32) * 1024 + np.arange(len(a), dtype="i4")
        near = np.sort(ranks)[:, : board.watched] & 1023
        self.a, self.b = ((ends[near] + board.count * self.row).ravel() for ends in (a, b))
        self.pairs = (near + len(a) * self.row).ravel()
        self.aim = aim.take(self.pairs)
        outward = bearing(self.x, self.y)
        if board.shape.round:
            self.probe = outward + np.array([[-70], [-20], [20], [70]], np.float32)
        elif board.shape.hexagon:
            self.probe = np.array([np.full_like(outward, side) for side in range(30, 360, 60)])
        else:
            sides = [np.full_like(outward, side) for side in (0, 90, 180, 270)]
            self.probe = np.array([*sides, outward // 90 * 90 + 45])

    def step(self, pressure: float) -> None:
        board, size, speed = self.board, self.size, self.speed
        origin = board.origin(self.hull, self.turn)
        push = self._from_rim(origin)
        self._from_neighbors(origin, pressure, push)
        ratio = self.layouts.size / self.layouts.wish
        ratio = (ratio * board.count / row_sums(ratio)).ravel()
        swell = pressure * np.maximum(1 + _SPRING * (1 - ratio), -1)
        # A hard lower bound would leave long words tangled where they cannot all be legible.
        swell += min(pressure, 0.02) * _RESCUE * np.maximum(1 - size / self.least, 0)
        speed *= _MOMENTUM
        speed[:2] -= _MOVE * push[:2]
        speed[2] += _TURN * _RADIAN * push[2] / (size * size)
        speed[3] += _GROW * (swell * self.swell - 2 * push[3] / size)
        self.x += speed[0]
        self.y += speed[1]
        if not board.upright:
            self.turn += speed[2]
        size += speed[3]
        if board.even:
            self._even_out()
        else:
            most = np.maximum(size[self.longest] / _CONTRAST, self.least[self.shortest])
            size[self.shortest] = np.minimum(size[self.shortest], most)
        np.maximum(size, board.cell / 10, out=size)

    def _even_out(self) -> None:
        """A card's symbols swell and shrink as one, but for words that must stay legible."""
        size, wish = self.layouts.size, self.layouts.wish
        common = wish * (row_sums(size / wish) / self.board.count)
        size[:] = np.maximum(common, np.minimum(size, self.legible))

    def _from_rim(self, origin: Array) -> Array:
        """Each symbol's depths of overlap, weighted by their cosine, sine, lever and reach."""
        board, toward = self.board, degrees(self.probe)
        cos, sin, at = COS.take(toward), SIN.take(toward), origin + toward
        reach, lever = board.reach.take(at) * self.size, board.lever.take(at) * self.size
        depth = _WALL * np.maximum(self.x * cos + self.y * sin + reach - board.rim.take(toward), 0)
        if board.shape.round:
            self.probe += (self.y * cos - self.x * sin + lever) * (_RADIAN / board.half[0])
        return np.array([(depth * weight).sum(axis=0) for weight in (cos, sin, lever, reach)])

    def _from_neighbors(self, origin: Array, pressure: float, push: Array) -> None:
        board, a, b, toward = self.board, self.a, self.b, degrees(self.aim)
        cos, sin = COS.take(toward), SIN.take(toward)
        at_a, at_b = origin.take(a) + toward, origin.take(b) + (toward + 180)
        size_a, size_b = self.size.take(a), self.size.take(b)
        reach_a, reach_b = board.reach.take(at_a) * size_a, board.reach.take(at_b) * size_b
        lever_a, lever_b = board.lever.take(at_a) * size_a, board.lever.take(at_b) * size_b
        dx, dy = self.x.take(b) - self.x.take(a), self.y.take(b) - self.y.take(a)
        needed = reach_a + reach_b + board.gap
        depth = needed - dx * cos - dy * sin
        # Swing toward the direction with the widest gap. Ever more gently, or it would flutter
        # between the two ends of a flat side.
        rate = (_AIM + _AIM_UNDER_PRESSURE * pressure) * _RADIAN
        self.aim += (dy * cos - dx * sin - lever_a - lever_b) * rate / (needed + abs(depth))
        hit = np.flatnonzero(depth > 0)
        depth, count = depth.take(hit), len(self.x)
        for end, weights in (
            (a.take(hit), (cos, sin, lever_a, reach_a)),
            (b.take(hit), (-cos, -sin, lever_b, reach_b)),
        ):
            for total, weight in zip(push, weights, strict=True):
                total += np.bincount(end, depth * weight.take(hit), count).astype(np.float32)
