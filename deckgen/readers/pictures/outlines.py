"""The shape of what prints, and whether its edge shows on a white card."""

import math

import numpy as np

from deckgen.decks.photo import CORNER, HAIRLINE, HAIRLINE_GRAY, Crop
from deckgen.imaging import Pixels
from deckgen.imaging.pixels import Mask, gray, grown, sample, size_of
from deckgen.scene.geometry import Point

_PALE = 236  # a gray from here up is lost on white


def has_pale_edge(pixels: Pixels, crop: Crop) -> bool:
    """Whether a stretch of a photo's edge is white, or nearly."""
    width, height = size_of(pixels)
    angles = np.arange(0, 2 * math.pi, math.pi / 100)
    x, y = np.cos(angles), np.sin(angles)
    out = 0.49 / (1 if crop == "circle" else np.maximum(abs(x), abs(y)))
    edge = pixels[((0.5 + y * out) * height).astype(int), ((0.5 + x * out) * width).astype(int)]
    return bool((gray(edge[None]) >= _PALE).mean() > 0.04)


def outlined(cutout: Pixels) -> Pixels:
    """A cut-out on a clear ground, with a hairline where its own edge is white."""
    few = sample(cutout, 150)
    # A little way in, past the pale fringe that cutting a photo out often leaves.
    shore = _shore(few, 3) & ~_shore(few, 1)
    if not shore.any() or (gray(few[shore][None])[..., 0] >= _PALE).mean() < 0.15:
        return cutout
    line = _shore(cutout, max(1, round(HAIRLINE * max(size_of(cutout)))))
    line = (line | (cutout[..., 3] < 128)) & (gray(cutout)[..., 0] >= _PALE)
    drawn = cutout.copy()
    drawn[line, :3] = HAIRLINE_GRAY
    return drawn


def _shore(cutout: Pixels, depth: int) -> Mask:
    solid = cutout[..., 3] >= 128
    return solid & grown(~np.pad(solid, 1), depth)[1:-1, 1:-1]


def ink_hull(ink: Mask, size: tuple[float, float]) -> tuple[Point, ...]:
    """A convex polygon round the ink, when the mask is centered on the origin at this size."""
    height, width = ink.shape
    step = max(1, max(height, width) // 150)
    bands = np.pad(ink, ((0, -height % step), (0, 0))).reshape(-1, step, width).max(axis=1)
    rows = np.flatnonzero(bands.any(axis=1))
    lefts, rights = bands[rows].argmax(axis=1), width - bands[rows, ::-1].argmax(axis=1)
    tops, bottoms = rows * step, np.minimum((rows + 1) * step, height)
    # Above its widest band, a side touches the bands' upper corners; below it, their lower ones.
    sides = []
    for xs, widest in ((rights, int(rights.argmax())), (lefts, int(lefts.argmin()))):
        across = [*xs[: widest + 1].tolist(), *xs[widest:].tolist()]
        down = [*tops[: widest + 1].tolist(), *bottoms[widest:].tolist()]
        sides.append(list(zip(across, down, strict=True)))
    ring = _chain(sides[0]) + _chain(sides[1][::-1])
    return tuple(((x / width - 0.5) * size[0], (y / height - 0.5) * size[1]) for x, y in ring)


def _chain(points: list[tuple[int, int]]) -> list[tuple[int, int]]:
    """One side of a convex hull, by Andrew's monotone chain."""
    chain: list[tuple[int, int]] = []
    for x, y in points:
        while len(chain) > 1:
            (ax, ay), (bx, by) = chain[-2:]
            if (bx - ax) * (y - ay) > (by - ay) * (x - ax):
                break
            chain.pop()
        chain.append((x, y))
    return chain


def crop_hull(crop: Crop, size: tuple[float, float]) -> tuple[Point, ...]:
    """A convex polygon that just holds a cropped photo."""
    radius = {"circle": 0.5, "rounded": CORNER, "none": 0}[crop] * min(size)
    steps = {"circle": 12, "rounded": 4, "none": 1}[crop]
    half = math.pi / 4 / steps
    reach = radius / math.cos(half)
    points = []
    for i in range(4 * steps):
        cos, sin = math.cos((2 * i + 1) * half), math.sin((2 * i + 1) * half)
        x, y = math.copysign(size[0] / 2 - radius, cos), math.copysign(size[1] / 2 - radius, sin)
        points.append((round(x + reach * cos, 9), round(y + reach * sin, 9)))
    return tuple(points)
