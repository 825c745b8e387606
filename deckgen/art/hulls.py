"""Convex shapes, each kept as how far it reaches in every whole degree.

Turning a shape is then a shift of that table, and two shapes are a gap apart if there is one
direction along which their reaches leave that gap.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from deckgen.scene.geometry import Point
from deckgen.units import CardShape

Array = NDArray[Any]

# Rounded, so that the last digit of a platform's cosine cannot change a layout.
COS: Array = np.array([round(math.cos(math.radians(d)), 7) for d in range(360)], np.float32)
SIN: Array = np.roll(COS, 90)


@dataclass(frozen=True, eq=False)
class Hull:
    """A symbol whose long side is 1."""

    center: Point
    reach: Array
    """From the center, in each direction."""
    lever: Array
    """How far to the side of that direction the farthest point lies."""
    area: float
    least: float
    """The long side, in mm, below which the symbol cannot be read."""


def hull_of(points: Sequence[Point], least: float = 0) -> Hull:
    x, y = np.array(points, np.float32).T.copy()
    along = COS[:180, None] * x + SIN[:180, None] * y
    farthest = np.concatenate([along.argmax(axis=1), along.argmin(axis=1)])
    x, y = x[farthest], y[farthest]
    center = (math.fsum(x.tolist()) / 360, math.fsum(y.tolist()) / 360)
    x, y = x - center[0], y - center[1]
    area = math.fsum((x * np.roll(y, -1) - y * np.roll(x, -1)).tolist()) / 2
    # A hairline must still have some body to push with.
    reach = np.maximum(x * COS + y * SIN, 0.005)
    return Hull(center, reach, y * COS - x * SIN, max(area, 0.02), least)


def rim_of(shape: CardShape, inset: float) -> Array:
    """The reach of a card from its center, less a margin."""
    x, y = shape.width / 2 - inset, shape.height / 2 - inset
    if shape.hexagon:
        corners: Array = np.max([np.roll(COS, turn) for turn in range(0, 360, 60)], axis=0)
        return corners * np.float32(y * shape.width / shape.height)
    corner = x if shape.round else min(max(0, shape.corner - inset), x, y)
    rim: Array = (x - corner) * abs(COS) + (y - corner) * abs(SIN) + corner
    return rim


def degrees(angles: Array) -> Array:
    """Angles as places in a table."""
    whole = np.rint(angles).astype(np.int32)
    whole -= whole // 360 * 360  # Several times faster than %.
    places: Array = whole.astype(np.intp)
    return places


def bearing(x: Array, y: Array) -> Array:
    """The direction of (x, y) to within 5 degrees, by arithmetic that is the same everywhere."""
    share = 90 * x / (abs(x) + abs(y) + 1e-6)
    angle: Array = np.where(y < 0, 270 + share, 90 - share)
    return angle
