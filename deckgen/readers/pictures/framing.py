"""Finding the picture in its file: plain borders, and the shape of what prints."""

import math
from typing import NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageFilter

from deckgen.decks.photo import CORNER, Crop
from deckgen.scene.geometry import Point

Edges = tuple[int, int, int, int]
"""Left, top, right and bottom, in pixels."""
Mask = NDArray[np.bool_]
_Value = TypeVar("_Value", bound=np.generic)

_CLEAR = 8  # alpha up to this does not show
_PAPER = 215  # a scanner's white is at least this bright


class Subject(NamedTuple):
    edges: Edges
    ink: Mask | None = None
    """Within the edges, where a cut-out prints. A photo fills them."""
    paper: tuple[int, ...] = (255, 255, 255)


def subject(image: Image.Image) -> Subject | None:
    """What is left without plain borders, or None if the picture is blank."""
    if image.mode == "RGB":
        return _within_border(np.asarray(image))
    alpha = np.asarray(image.getchannel("A"))
    if (edges := _edges(alpha > _CLEAR)) is None:
        return None
    alpha = _cut(alpha, edges)
    if min(alpha.shape) < 5 or alpha[1:-1, 1:-1].min() < 250:
        return Subject(edges, alpha > _CLEAR)
    # A screenshot or a pasted photo: its alpha says nothing more.
    colors = _cut(np.asarray(on_white(image)), edges)
    if (inner := _within_border(colors)) is None:
        return None
    if inner.ink is None and alpha.shape != image.size[::-1] and _is_plain(colors):
        return Subject(edges, alpha > _CLEAR)
    left, top, right, bottom = inner.edges
    x, y = edges[:2]
    return inner._replace(edges=(x + left, y + top, x + right, y + bottom))


def whitened(image: Image.Image, paper: tuple[int, ...]) -> Image.Image:
    """A scan's paper is a little gray, and would print as a patch behind the drawing."""
    if min(paper) >= 253:
        return image
    table = [min(255, level * 255 // (white - 4)) for white in paper for level in range(256)]
    return on_white(image).point(table)


def on_white(image: Image.Image) -> Image.Image:
    if image.mode == "RGB":
        return image
    flat = Image.new("RGB", image.size, "white")
    flat.paste(image, mask=image)
    return flat


def _within_border(pixels: NDArray[np.uint8]) -> Subject | None:
    """White paper always goes. Another color goes only if it frames a picture: otherwise it is
    that picture's background, such as a night sky."""
    height, width = pixels.shape[:2]
    whole = Subject((0, 0, width, height))
    corners = pixels[[0, 0, -1, -1], [0, -1, 0, -1]].astype(np.int16)
    if np.ptp(corners, axis=0).max() > 24:
        return whole
    ground = np.median(corners, axis=0).astype(np.int16)
    is_paper = ground.min() >= _PAPER and np.ptp(ground) <= 20
    apart = np.maximum.reduce([np.abs(pixels[..., i] - ground[i]) for i in range(3)])
    ink = _ink(apart)
    if (edges := _edges(ink)) is None:
        return None if ground.min() >= 250 else whole
    left, top, right, bottom = edges
    within = _cut(apart, edges)
    inside = (
        left + (left > 0) * _blended(within.T),
        top + (top > 0) * _blended(within),
        right - (right < width) * _blended(within.T[::-1]),
        bottom - (bottom < height) * _blended(within[::-1]),
    )
    inner = _cut(ink, inside)
    rim = np.mean([side.mean() for side in (inner[0], inner[-1], inner[:, 0], inner[:, -1])])
    if rim > 0.85 and inner.size > ink.size / 50 and not _is_plain(_cut(pixels, inside)):
        return Subject(inside)
    return Subject(edges, _cut(ink, edges), tuple(ground.tolist())) if is_paper else whole


def _blended(lines: NDArray[np.int16]) -> int:
    """How many of the first lines are more frame than photo: scaling and JPEG blur its edge."""
    if len(lines) < 50:
        return 0
    strengths = lines[:12].mean(axis=1)
    return int(np.argmax(strengths >= 0.6 * strengths.max())) + 1


def _ink(apart: NDArray[np.int16]) -> Mask:
    """Where the color is far from the ground's, allowing for grain and for dust on a scanner."""
    rim = np.concatenate([apart[0], apart[-1], apart[:, 0], apart[:, -1]])
    grain = np.percentile(rim[rim <= 24], 90)
    ink: Mask = apart > min(10 + 2 * grain, 40)
    crowd = Image.fromarray(ink).convert("L").filter(ImageFilter.BoxBlur(max(ink.shape) // 60))
    solid: Mask = ink & (np.asarray(crowd) > 2)
    return solid if solid.any() else ink


def _is_plain(pixels: NDArray[np.uint8]) -> bool:
    middle = pixels[2:-2, 2:-2] if min(pixels.shape[:2]) > 8 else pixels
    return all(np.ptp(middle[..., channel]) <= 24 for channel in range(3))


def _edges(ink: Mask) -> Edges | None:
    rows, columns = np.flatnonzero(ink.any(axis=1)), np.flatnonzero(ink.any(axis=0))
    if not rows.size:
        return None
    return int(columns[0]), int(rows[0]), int(columns[-1]) + 1, int(rows[-1]) + 1


def _cut(array: NDArray[_Value], edges: Edges) -> NDArray[_Value]:
    left, top, right, bottom = edges
    return array[top:bottom, left:right]


def ink_hull(ink: Mask, size: tuple[float, float]) -> tuple[Point, ...]:
    """A convex polygon round the ink, when the mask is centered on the origin at this size."""
    height, width = ink.shape
    step = max(1, max(height, width) // 150)
    points: set[tuple[int, int]] = set()
    for top in range(0, height, step):
        if (columns := np.flatnonzero(ink[top : top + step].any(axis=0))).size:
            sides = int(columns[0]), int(columns[-1]) + 1
            points.update((x, y) for x in sides for y in (top, min(top + step, height)))
    ordered = sorted(points)
    ring = _chain(ordered) + _chain(ordered[::-1])
    return tuple(((x / width - 0.5) * size[0], (y / height - 0.5) * size[1]) for x, y in ring)


def _chain(points: list[tuple[int, int]]) -> list[tuple[int, int]]:
    """Half of a convex hull, by Andrew's monotone chain."""
    chain: list[tuple[int, int]] = []
    for x, y in points:
        while len(chain) > 1:
            (ax, ay), (bx, by) = chain[-2:]
            if (bx - ax) * (y - ay) > (by - ay) * (x - ax):
                break
            chain.pop()
        chain.append((x, y))
    return chain[:-1]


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
