"""Finding the picture in its file: what is border or paper, and what is meant to print."""

from typing import NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

from deckgen.imaging import Pixels
from deckgen.imaging.pixels import (
    Mask,
    has_alpha,
    is_flat,
    least,
    most,
    on_white,
    sample,
    size_of,
)
from deckgen.readers.pictures.paper import on_paper, without_dust

Edges = tuple[int, int, int, int]
"""Left, top, right and bottom, in pixels."""
_Value = TypeVar("_Value", bound=np.generic)

_CLEAR = 8  # alpha up to this does not show
_PAPER = 215  # a scanner's white is at least this bright


class Subject(NamedTuple):
    edges: Edges
    ink: Mask | None = None
    """Within the edges, where a cut-out prints. A photo fills them."""
    paper: Pixels | None = None
    """Within the edges, the color that is to print as white."""


def whole(pixels: Pixels) -> Subject:
    return Subject((0, 0, *size_of(pixels)))


def subject(pixels: Pixels, trim: bool) -> Subject | None:
    """What prints, or None if the picture is blank. Without `trim`, only a clear ground goes."""
    if not has_alpha(pixels):
        return _opaque(pixels, trim)
    shows = pixels[..., 3] > _CLEAR
    if (edges := _edges(shows)) is None:
        return None
    alpha = cut(pixels, edges)[..., 3]
    if min(alpha.shape) < 5 or _has_clear_parts(alpha[1:-1, 1:-1]):
        return Subject(edges, cut(shows, edges))
    # A screenshot or a pasted photo: its alpha says nothing more.
    colors = on_white(cut(pixels, edges))
    if alpha.shape != shows.shape and _is_plain(colors):
        return Subject(edges, cut(shows, edges))
    # A clear margin shows where the picture ends, so white inside it belongs to a flat one.
    has_margin = alpha.size < 0.95 * shows.size and is_flat(colors)
    if (inner := _opaque(colors, trim and not has_margin)) is None:
        return None
    left, top, right, bottom = inner.edges
    x, y = edges[:2]
    return inner._replace(edges=(x + left, y + top, x + right, y + bottom))


def _has_clear_parts(alpha: Pixels) -> bool:
    """Beyond the faint seams that a drawing has where two of its shapes meet."""
    faint, clear = np.count_nonzero(alpha < 250), np.count_nonzero(alpha < 128)
    return bool(faint > 0.03 * alpha.size or clear > 0.002 * alpha.size)


def _opaque(pixels: Pixels, trim: bool) -> Subject | None:
    if sample(pixels).min() >= 245 and pixels.min() >= 245:
        return None
    if not trim:
        return whole(pixels)
    if drawing := on_paper(pixels):
        edges = _edges(drawing.ink)
        assert edges
        return _framed(pixels, drawing.ink, edges, True) or Subject(
            edges, cut(drawing.ink, edges), cut(drawing.paper, edges)
        )
    return _within_border(pixels)


def _within_border(pixels: Pixels) -> Subject:
    """White goes. Another color goes only if it frames a photo: otherwise it is the picture's
    background, such as a night sky, or a flag's outer stripes."""
    corners = pixels[[0, 0, -1, -1], [0, -1, 0, -1]]
    if np.ptp(corners, axis=0).max() > 24:
        return whole(pixels)
    ground = np.median(corners, axis=0).astype(np.uint8)
    is_white = bool(ground.min() >= _PAPER and np.ptp(ground) <= 20)
    if ground.min() == 255:
        apart = ~least(pixels)
    else:
        row = np.tile(ground, (pixels.shape[1], 1))
        apart = most(np.maximum(pixels, row) - np.minimum(pixels, row))
    rim = np.concatenate([apart[0], apart[-1], apart[:, 0], apart[:, -1]])
    grain = np.sort(rim[rim <= 24])[int(0.9 * (rim <= 24).sum())]
    ink = without_dust(apart > min(10 + 2 * int(grain), 40))
    if (edges := _edges(ink)) is None:
        return whole(pixels)
    if framed := _framed(pixels, ink, edges, is_white):
        return framed
    if not is_white or (_has_bars(ink) and is_flat(pixels)):
        return whole(pixels)
    paper = None if ground.min() >= 253 else ground[None, None]
    return Subject(edges, cut(ink, edges), paper)


def _framed(pixels: Pixels, ink: Mask, edges: Edges, on_paper: bool) -> Subject | None:
    """The picture, if the ink is a rectangle with a frame round it or bars beside it."""
    (left, top, right, bottom), (width, height) = edges, size_of(pixels)
    margins = (left > 0, top > 0, right < width, bottom < height)
    within = cut(pixels, edges)
    deep = min(12, min(size_of(within)) // 4)
    if min(size_of(within)) < 5 or _rim(cut(ink, edges), deep) <= 0.85:
        return None
    sides = (within.swapaxes(0, 1), within, within.swapaxes(0, 1)[::-1], within[::-1])
    ground = pixels[top // 2, left // 2]
    a, b, c, d = (m * _blended(side, ground) for m, side in zip(margins, sides, strict=True))
    inside = (left + a, top + b, right - c, bottom - d)
    inner = cut(pixels, inside)
    if _rim(cut(ink, inside), 0) <= 0.85 or inner.size <= pixels.size / 50 or _is_plain(inner):
        return None
    # Stripes and borders are a part of a flat picture, unless they are paper on every side.
    return Subject(inside) if (on_paper and all(margins)) or not is_flat(inner) else None


def _rim(ink: Mask, depth: int) -> float:
    """The share of ink on the rectangle that lies this far inside the edge."""
    sides = (ink[depth], ink[-1 - depth], ink[:, depth], ink[:, -1 - depth])
    return float(np.mean([side.mean() for side in sides]))


def _has_bars(ink: Mask) -> bool:
    """Whether a stripe or a cross runs straight off two opposite sides, so that the white round it
    is a field, as on a flag. Something that was cropped closely only touches the sides."""
    for lines in (ink, ink.T):
        deep = len(lines) // 12
        ends = ((lines[0], lines[deep]), (lines[-1], lines[-1 - deep]))
        reaches_both = all(end.mean() > 0.04 for end, _ in ends)
        straight = [(end ^ inner).mean() < 0.02 for end, inner in ends]
        stripes = max(np.count_nonzero(end[1:] & ~end[:-1]) for end, _ in ends)
        if reaches_both and (all(straight) or (any(straight) and stripes > 2)):
            return True
    return False


def _blended(lines: Pixels, ground: Pixels) -> int:
    """How many of the first lines are more frame than photo: scaling and JPEG blur its edge."""
    if len(lines) < 50:
        return 0
    strengths = np.abs(lines[:12].astype(np.int16) - ground).max(axis=2).mean(axis=1)
    return int(np.argmax(strengths >= 0.6 * strengths.max())) + 1


def _is_plain(pixels: Pixels) -> bool:
    middle = pixels[2:-2, 2:-2] if min(pixels.shape[:2]) > 8 else pixels
    return all(np.ptp(middle[..., channel]) <= 24 for channel in range(3))


def _edges(ink: Mask) -> Edges | None:
    rows, columns = np.flatnonzero(ink.any(axis=1)), np.flatnonzero(ink.any(axis=0))
    if not rows.size:
        return None
    return int(columns[0]), int(rows[0]), int(columns[-1]) + 1, int(rows[-1]) + 1


def cut(array: NDArray[_Value], edges: Edges) -> NDArray[_Value]:
    left, top, right, bottom = edges
    return array[top:bottom, left:right]
