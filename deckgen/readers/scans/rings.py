"""Where exactly a puzzle's bubbles are in a scan. Paper curls, so the codes only say roughly."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from deckgen.marking.record import Bubble
from deckgen.readers.scans.codes import Gray
from deckgen.readers.scans.warping import Floats, Points, Warp, ink_of, lattice, sampled, spread

RADIUS = 10
"""Pixels to a bubble's radius, however large it was printed or scanned."""
HALF = 18
"""From a patch's middle to its edge."""
NEAR, FAR = 8, 40
"""How far to look for the bubbles: on a flat page, and if they are not there."""
_BEND, _OWN = 10, 1
"""How far a part of a puzzle may be from where the whole is, and a bubble from its neighbors."""
Places = NDArray[np.intp]
_ANGLES = np.arange(16) * np.pi / 8


@dataclass(frozen=True)
class Patches:
    ink: Floats
    """A square about each bubble's center."""
    shifts: Points
    """Millimeters from where the codes put each bubble to where it is."""


def patches_of(gray: Gray, warp: Warp, bubbles: Sequence[Bubble], reach: int) -> Patches:
    step = min(bubble.r for bubble in bubbles) / RADIUS
    centers = np.array([(bubble.x, bubble.y) for bubble in bubbles])
    bend = _BEND if reach > NEAR else _BEND // 2
    margin = reach + bend + _OWN + HALF + 1
    start = centers.min(0) - margin * step
    places = np.rint((centers - start) / step).astype(int)
    columns, rows = places.max(0) + margin + 1
    ink = ink_of(sampled(gray, warp, *lattice(start, columns, rows, step)), 36)
    likeness = _ring_likeness(ink)
    # First the puzzle as a whole: moved by one bubble, it would lose a row or a column of them.
    loose = spread(likeness, bend // 3, np.maximum)
    whole = _peaks(_squares(loose, places, reach).sum(0, keepdims=True))
    apart = np.square(places[:, None] - places[None]).sum(2, dtype=np.float32)
    nearby = _squares(likeness, places + whole, bend)
    pooled = np.exp(-apart / (2 * (3.5 * RADIUS) ** 2)) @ nearby.reshape(len(places), -1)
    found = places + whole + _peaks(pooled.reshape(nearby.shape))
    found += _peaks(_squares(likeness, found, _OWN))
    return Patches(_squares(ink, found, HALF), start + found * step - centers)


def _ring_likeness(ink: Floats) -> Floats:
    """High where there is ink all round at a bubble's radius, and none just outside."""
    edge = RADIUS + 4
    padded = np.pad(np.minimum(ink, np.float32(0.35)), edge)
    height, width = ink.shape
    total: Floats = np.zeros_like(ink)
    for radius, add, angles in ((RADIUS, np.add, _ANGLES), (edge, np.subtract, _ANGLES + 0.2)):
        for x, y in np.rint(radius * np.array([np.cos(angles), np.sin(angles)]).T + edge):
            add(total, padded[int(y) : int(y) + height, int(x) : int(x) + width], out=total)
    return total


def _squares(values: Floats, places: Places, half: int) -> Floats:
    windows = sliding_window_view(values, (2 * half + 1, 2 * half + 1))
    squares: Floats = windows[places[:, 1] - half, places[:, 0] - half]
    return squares


def _peaks(squares: Floats) -> Places:
    """The x and y of each square's greatest value, from its middle."""
    side = squares.shape[1]
    down, across = np.divmod(squares.reshape(len(squares), -1).argmax(1), side)
    return np.column_stack([across - side // 2, down - side // 2])
