"""From a printed page's millimeters to a scan's pixels, and the ink that is there."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from deckgen.readers.scans.codes import Gray

Floats = NDArray[np.float32]
Points = NDArray[np.float64]
"""A row of x and y for each."""
Warp = NDArray[np.float64]
"""A perspective, as a 3 by 3 matrix."""


def fitted(printed: Points, seen: Points, has_perspective: bool = True) -> Warp:
    """The warp that comes nearest to taking the printed points to where they were seen."""
    ones = np.column_stack([printed, np.ones(len(printed))])
    rows = np.zeros((len(printed), 2, 8))
    rows[:, 0, :3] = rows[:, 1, 3:6] = ones
    if has_perspective:
        rows[:, :, 6:] = -seen[:, :, None] * printed[:, None, :]
    solution = np.linalg.lstsq(rows.reshape(-1, 8), seen.ravel())[0]
    return np.append(solution, 1).reshape(3, 3)


def sampled(gray: Gray, warp: Warp, x: Floats, y: Floats) -> Floats:
    """The scan at these millimeters. Beyond its edges it repeats them."""
    a, b, c, d, e, f, g, h, i = warp.ravel().astype(np.float32)
    height, width = gray.shape
    scale = 1 / np.maximum(g * x + (h * y + i), np.float32(1e-3))
    # A pixel's value is that of its middle.
    across = np.clip((a * x + (b * y + c)) * scale - 0.5, 0, width - 1.01)
    down = np.clip((d * x + (e * y + f)) * scale - 0.5, 0, height - 1.01)
    left, top = np.floor(across), np.floor(down)
    across -= left
    down -= top
    first, flat = top.astype(np.intp) * width + left.astype(np.intp), gray.ravel()

    def along(row: int) -> Floats:
        one: Floats = flat[row:].take(first).astype(np.float32)
        one += (flat[row + 1 :].take(first) - one) * across
        return one

    upper = along(0)
    upper += (along(width) - upper) * down
    return upper


def lattice(
    start: Sequence[float] | Points, columns: int, rows: int, step: float
) -> tuple[Floats, Floats]:
    """Points `step` apart, from this one, for `sampled`."""
    across, down = (np.arange(n, dtype=np.float32) * np.float32(step) for n in (columns, rows))
    return across[None, :] + np.float32(start[0]), down[:, None] + np.float32(start[1])


def without_streaks(gray: Gray) -> Gray:
    """Dirt on a copier's glass draws a thin line right across every page."""
    for _ in ("down", "across") if min(gray.shape) > 6 else ():
        sample = gray[:: max(1, len(gray) // 60)]
        beside = np.minimum(sample[:, :-6], sample[:, 6:])
        is_darker = sample[:, 3:-3] < 0.93 * beside
        if (streaks := np.flatnonzero(is_darker.mean(0) > 0.8) + 3).size:
            gray = gray.copy(order="K")
            gray[:, streaks] = np.maximum(gray[:, streaks - 2], gray[:, streaks + 2])
        gray = gray.T
    return gray


def ink_of(picture: Floats | Gray, widest: int) -> Floats:
    """How much darker than the paper round it each pixel is, from 0 to 1.

    What is dark over more than `widest` pixels both ways is a shadow, and keeps its edge.
    """
    size = max(1, widest // 12)
    paper = _blocks(picture, size)
    reach = max(1, round(widest / size / 2))
    paper = spread(spread(paper, reach, np.maximum), reach, np.minimum)
    paper = np.pad(1 / np.maximum(paper, 8), ((0, 1), (0, 1)), "edge")
    height, width = picture.shape
    ink: Floats = 1 - picture * paper.repeat(size, 0)[:height].repeat(size, 1)[:, :width]
    return ink


def _blocks(picture: Floats | Gray, size: int) -> Floats:
    """The mean of each square of this size."""
    height, width = (length // size * size for length in picture.shape)
    rows = picture[:height, :width].reshape(-1, size, width).sum(1, dtype=np.float32)
    means: Floats = np.sum([rows[:, i::size] for i in range(size)], axis=0) / np.float32(size**2)
    return means


def spread(values: Floats, reach: int, pick: np.ufunc) -> Floats:
    """The greatest or least of the values in a square round each."""
    for _ in ("down", "across"):
        padded = np.pad(values, ((reach, reach), (0, 0)), "edge")
        done = 1
        while done <= 2 * reach:
            step = min(done, 2 * reach + 1 - done)
            padded = pick(padded[:-step], padded[step:])
            done += step
        values = padded.T
    return values
