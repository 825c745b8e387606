"""Telling a drawing from the paper that it was scanned on: tint, shading, rules and dark edges."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from deckgen.imaging import Pixels
from deckgen.imaging.pixels import Mask, block_sums, grown, least, most, sample, size_of
from deckgen.readers.pictures.ruling import may_be_ruled, ruling

_DIMMEST = 165  # paper in a phone's photo, by its brightest channel
_CELLS = 100  # along the long side, where single pixels would be too slow
_BORDER = 0.16  # how far in a shadow, a desk or a binding may reach
_HOLES = 0.1  # and punched holes


class ScannedDrawing(NamedTuple):
    ink: Mask
    paper: Pixels
    """At each pixel, the color that is to print as white. It is black where something is erased."""


def on_paper(pixels: Pixels) -> ScannedDrawing | None:
    """None unless the picture is mostly paper that needs cleaning, with a drawing inside it."""
    if _has_a_clean_margin(pixels) and not may_be_ruled(pixels):
        return None
    few = sample(pixels).reshape(-1, 3)
    color = np.median(few[least(few) >= np.median(least(few))], axis=0)
    red, green, blue = color
    is_cream = -4 <= red - green <= green - blue + 4 and red - blue <= 70 and red >= 205
    if color.max() < _DIMMEST or not (np.ptp(color) <= 20 or is_cream):
        return None
    is_white = color.min() >= 253 and not _is_shaded(pixels)
    paper = None if is_white else _lit(pixels, color)
    if paper is not None and _is_a_background(pixels, paper, color):
        return None
    even = pixels if paper is None else whitened(pixels, paper, 0)
    lack = ~least(even)
    grain = int(np.percentile(sample(lack[..., None]), 40))
    marks: Mask = lack > min(10 + 5 * grain, 45)
    if marks.mean() > 0.5:
        return None
    rules = ruling(even, marks)
    ink = marks if rules is None else marks & ~rules
    litter = _litter(even, ink, rules is not None)
    if paper is None and rules is None and litter is None:
        return None
    ink = without_dust(ink if litter is None else ink & ~litter)
    if not ink.any() or _runs_off(ink):
        return None
    paper = np.full_like(pixels, 255) if paper is None else paper
    paper -= np.minimum(paper, 3 * grain, dtype=np.uint8)
    for erased in (rules, litter):
        if erased is not None:
            paper[grown(erased) & ~grown(ink)] = 0
    return ScannedDrawing(ink, paper)


def whitened(pixels: Pixels, paper: Pixels, margin: int = 4) -> Pixels:
    """Paper is never quite white, and would print as a patch behind the drawing."""
    if paper.shape != pixels.shape:
        rows, columns = (
            (2 * np.arange(new) + 1) * old // (2 * new)
            for old, new in zip(paper.shape[:2], pixels.shape[:2], strict=True)
        )
        paper = paper.take(rows, 0).take(columns, 1)
    white = np.maximum(paper.astype(np.float32) - margin, 1)
    levels: Pixels = np.minimum((pixels + np.float32(1)) * 255 / white, 255).astype(np.uint8)
    return levels


def without_dust(ink: Mask) -> Mask:
    """Less the specks that lie alone."""
    step = max(1, max(ink.shape) // 60)
    counts = np.pad(_cells(ink, step), 1)
    for _ in range(2):
        counts = (counts[:-2] + counts[1:-1] + counts[2:]).T
    dust = (counts > 0) & (counts <= (3 * step) ** 2 / 200)
    solid = ink & ~_spread(dust, step, ink) if dust.any() else ink
    return solid if solid.any() else ink


def _cells(mask: Mask, step: int) -> NDArray[np.int32]:
    """How many pixels are set in each square of this side."""
    rows, columns = (np.arange(0, length, step) for length in mask.shape)
    return block_sums(mask.view(np.uint8), rows, columns)


def _spread(cells: Mask, step: int, like: Mask) -> Mask:
    return cells.repeat(step, 1).repeat(step, 0)[: like.shape[0], : like.shape[1]]


def _has_a_clean_margin(pixels: Pixels) -> bool:
    """As clip art has, which is most of what comes on white."""
    down, across = (1 + length // 40 for length in pixels.shape[:2])
    sides = (pixels[:down], pixels[-down:], pixels[:, :across], pixels[:, -across:])
    return all(side.min() >= 250 for side in sides)


def _is_shaded(pixels: Pixels) -> bool:
    sides = (pixels[0], pixels[-1], pixels[:, 0], pixels[:, -1])
    return any((least(side) < 245).mean() > 0.3 for side in sides)


def _lit(pixels: Pixels, color: NDArray[np.float64]) -> Pixels:
    """The bare paper. Shading runs right across a page, so it shows in the brightest parts of whole
    rows and columns; but a sudden step is the edge of something, and no shading."""
    few = most(sample(pixels)).astype(np.float32)
    lights = []
    for axis, length in ((1, pixels.shape[0]), (0, pixels.shape[1])):
        light = np.percentile(few, 85, axis=axis)
        places = np.arange(len(light))
        light = (light - 7 * abs(places - places[:, None])).max(axis=1).clip(0.55 * color.max())
        step = max(1, max(size_of(pixels)) // 100)
        lights.append(np.interp(np.arange(length) / step, places, light).astype(np.float32))
    light = np.outer(lights[0], lights[1] / np.percentile(lights[1], 85))
    tinted = [np.minimum(light * float(level / color.max()) + 0.5, 255) for level in color]
    return np.dstack(tinted).astype(np.uint8)


def _is_a_background(pixels: Pixels, paper: Pixels, color: NDArray[np.float64]) -> bool:
    """No ink is lighter than its paper; and a gray with no grain at all was chosen, not scanned."""
    few, bare = least(sample(pixels)).astype(np.int16), least(sample(paper))
    middle = _middle(few > 0, _BORDER)
    is_lighter = middle & (few > np.maximum(bare, color.min()) + 14)
    is_designed = color.max() < 215 and (few == color.min()).mean() > 0.5
    return bool(is_lighter.sum() > 0.015 * middle.sum() or is_designed)


def _litter(even: Pixels, ink: Mask, is_ruled: bool) -> Mask | None:
    """What lies along the edges, apart from the drawing: the lid's shadow, the desk, the holes."""
    step = max(1, max(ink.shape) // _CELLS)
    cells = _cells(ink, step) > 0
    rim = cells & ~_middle(cells, 0.025)
    sides = (rim[:3].any(0), rim[-3:].any(0), rim[:, :3].any(1), rim[:, -3:].any(1))
    deep = round(_BORDER * min(cells.shape)) + 1
    bands = (
        cells[:deep].any(0),
        cells[-deep:].any(0),
        cells[:, :deep].any(1),
        cells[:, -deep:].any(1),
    )
    is_long = max(side.mean() for side in sides) > 0.4 or any(band.mean() > 0.8 for band in bands)
    if not (is_ruled or is_long or cells[[0, 0, -1, -1], [0, -1, 0, -1]].any()):
        return None
    apart = cells & ~_joined(cells & _middle(cells, _BORDER), grown(cells))
    if (rim & ~apart).any():  # Cropped closely: what lies at the edge is a caption or a part.
        return None
    inner = _joined(apart & _middle(cells, _HOLES), apart) & ~_joined(rim & apart, apart)
    litter = ink & _spread(apart & ~inner, step, ink)
    colors = even[litter]
    # Bright colors along an edge are a flag's stripes, or a part of the picture.
    if not colors.size or np.median(most(colors) - least(colors)) > 90:
        return None
    return litter


def _middle(cells: Mask, border: float) -> Mask:
    middle = np.zeros_like(cells)
    down, across = (max(1, round(border * length)) for length in cells.shape)
    middle[down:-down, across:-across] = True
    return middle


def _joined(seeds: Mask, cells: Mask) -> Mask:
    """The cells that can be reached from the seeds."""
    while (more := grown(seeds) & cells).sum() > seeds.sum():
        seeds = more
    return seeds


def _runs_off(ink: Mask) -> bool:
    """As a person does in a portrait against a pale wall. A drawing lies within its page."""
    return any(side.mean() > 0.03 for side in (ink[0], ink[-1], ink[:, 0], ink[:, -1]))
