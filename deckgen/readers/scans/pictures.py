"""A scanned page, or a part of it, as a picture: upright, flat and without its shadows."""

from collections.abc import Iterable
from contextlib import suppress
from functools import lru_cache

import numpy as np

from deckgen.errors import InputError
from deckgen.imaging import Pixels, UnusableError
from deckgen.marking.pile import Place, ScannedPage
from deckgen.marking.record import Bubble
from deckgen.messages import Message
from deckgen.readers.scans.codes import Gray
from deckgen.readers.scans.files import files_of, pages_of
from deckgen.readers.scans.warping import Floats, ink_of, lattice, sampled
from deckgen.scene.geometry import Box

_WIDEST_INK = 16
"""Millimeters. A dark patch that is wider both ways is a shadow."""
_COARSE = 8
"""Pixels that share one shift."""


def around(bubbles: Iterable[Bubble]) -> Box:
    """A box that holds these bubbles, with the letters over them and the words beside them."""
    xs, ys, radii = zip(*((b.x, b.y, b.r) for b in bubbles), strict=True)
    r = max(radii)
    # On a mirrored page the bubbles run from the right, and their words are at their left.
    left = min(xs) - (13 if xs[0] >= xs[-1] else 4) * r
    right = max(xs) + (13 if xs[0] <= xs[-1] else 4) * r
    return Box(left, min(ys) - 4 * r, right - left, max(ys) - min(ys) + 7 * r)


def straightened(page: ScannedPage, box: Box | None = None, dots: float = 6) -> Pixels:
    """This box of the printed page, or all of it, in gray, with so many `dots` to a millimeter."""
    box = box or Box(0, 0, page.printed.width, page.printed.height)
    columns, rows = (max(1, round(length * dots)) for length in (box.width, box.height))
    widest = max(1, round(_WIDEST_INK * dots))
    # With a margin, a small box has paper in it to compare with.
    margin = widest // 2 + 1
    left, top = (start + (0.5 - margin) / dots for start in (box.x, box.y))
    x, y = lattice((left, top), columns + 2 * margin, rows + 2 * margin, 1 / dots)
    across, down = _shifts(page, x, y)
    flat = sampled(_scan(page.place), np.reshape(page.warp, (3, 3)), x + across, y + down)
    ink = ink_of(flat, widest)[margin:-margin, margin:-margin]
    return np.clip(262 * (1 - ink), 0, 255).astype(np.uint8)[..., None]


def _shifts(page: ScannedPage, x: Floats, y: Floats) -> Floats:
    """At each point, those of the nearest bubbles, or none near a code."""
    codes = [(c.x + c.side / 2, c.y + c.side / 2, 0, 0) for c in page.printed.corners]
    known = np.array([*codes, *page.shifts], np.float32)
    across, down = x[:, ::_COARSE, None] - known[:, 0], y[::_COARSE, :, None] - known[:, 1]
    weights = 1 / np.square(across**2 + down**2 + 100)
    coarse = np.moveaxis(weights @ known[:, 2:] / weights.sum(2, keepdims=True), 2, 0)
    fine: Floats = coarse.repeat(_COARSE, 1)[:, : y.size].repeat(_COARSE, 2)[:, :, : x.size]
    return fine


def _scan(place: Place) -> Gray:
    # The time tells a file from a later one of the same name.
    file = place.path / place.entry if place.path.is_dir() else place.path
    return _read(place, file.stat().st_mtime_ns if file.exists() else 0)


@lru_cache(maxsize=1)
def _read(place: Place, changed: int) -> Gray:
    with files_of(place.path) as entries, suppress(UnusableError):
        for entry in entries:
            if not place.entry or entry.name == place.entry:
                with pages_of(entry) as pages:
                    return pages.read((place.number or 1) - 1).gray
    raise InputError(
        Message("Cannot read {place} again. Put it back, or mark the pile anew.", place=place.shown)
    )
