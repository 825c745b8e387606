"""Which printed pages a picture shows, and where, by their corner codes."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass

import numpy as np

from deckgen.marking.record import CODE_START, Corner, PrintedPage
from deckgen.readers.scans.codes import Finder, Gray
from deckgen.readers.scans.warping import Floats, Points, Warp, fitted, ink_of, lattice, sampled

_CODE = re.compile(CODE_START + "([A-Z2-7]+)([0-3])")
_SQUARE = np.array([(0, 0), (1, 0), (1, 1), (0, 1)], float)
_SMALLEST = 200
"""No code can be read on a page of fewer pixels across."""
_PALEST = 0.3
"""A code with less contrast shows through from the other side of the paper."""

Seen = dict[int, Points]
"""The corners of each of a page's codes that was found."""


@dataclass(frozen=True)
class Located:
    page: PrintedPage
    seen: Seen

    def warp(self, has_perspective: bool = True) -> Warp:
        printed = np.concatenate([_outline(self.page.corners[n]) for n in self.seen])
        return fitted(printed, np.concatenate(list(self.seen.values())), has_perspective)

    def black(self, gray: Gray) -> float:
        """How dark its print came out, from 0 to 1."""
        return float(np.median([_contrast(gray, corners) for corners in self.seen.values()]))


def is_blank(gray: Gray) -> bool:
    """Specks, punched holes, the paper's edges and what shows through do not count."""
    height, width = gray.shape
    middle = gray[height // 14 : -height // 14 : 3, width // 9 : -width // 9 : 3]
    if min(gray.shape) < _SMALLEST:
        return False
    # A picture that is dark all over may hide anything.
    return bool(middle.mean() > 60 and (ink_of(middle, 24) > 0.3).mean() < 0.002)


def locate(
    gray: Gray, pages: Mapping[str, PrintedPage], find: Finder
) -> tuple[list[Located], bool]:
    """The pages of which any code was found, and whether another quiz's was."""
    if min(gray.shape) < _SMALLEST:
        return [], False
    found: dict[str, Seen] = {}
    for picture, zoom in _attempts(gray):
        for id, number, corners in _codes(picture, find):
            if _contrast(gray, corners / zoom) > _PALEST:
                found.setdefault(id, {}).setdefault(number, corners / zoom)
        located = [Located(pages[id], seen) for id, seen in found.items() if id in pages]
        for each in located:
            _look_closer(gray, each, find)
        if any(len(seen) > 2 for seen in found.values()) or (not found and is_blank(gray)):
            break
    return located, any(id not in pages and len(seen) > 1 for id, seen in found.items())


def _attempts(gray: Gray) -> Iterator[tuple[Gray, float]]:
    """The picture, and then clearer versions of it, each with its enlargement."""
    yield gray, 1
    ink = ink_of(gray, max(gray.shape) // 20)
    yield _sharpened(1 - ink, 1), 1
    if max(gray.shape) < 2500:
        yield _sharpened((1 - ink).repeat(2, 0).repeat(2, 1), 2, smooth=True), 2


def _blurred(picture: Floats, reach: int) -> Floats:
    for _ in ("down", "across"):
        padded = np.pad(picture, ((reach, reach), (0, 0)), "edge")
        picture = (
            (padded[: -2 * reach] + padded[2 * reach :] + picture + picture) * np.float32(0.25)
        ).T
    return picture


def _sharpened(picture: Floats, reach: int, smooth: bool = False) -> Gray:
    picture = _blurred(picture, 1) if smooth else picture
    sharp = picture + 2 * (picture - _blurred(picture, reach))
    return np.ascontiguousarray(np.clip(sharp * (255 / max(picture.max(), 1e-6)), 0, 255), np.uint8)


def _codes(gray: Gray, find: Finder) -> Iterator[tuple[str, int, Points]]:
    for text, corners in find(gray):
        if match := _CODE.fullmatch(text):
            yield match[1], int(match[2]), np.array(corners, float)


def _outline(corner: Corner) -> Points:
    outline: Points = _SQUARE * corner.side + (corner.x, corner.y)
    return outline


def _contrast(gray: Gray, corners: Points) -> float:
    code = sampled(gray, fitted(_SQUARE, corners), *lattice((0, 0), 32, 32, 1 / 31))
    values = np.sort(code, axis=None)
    return float(1 - values[40] / max(values[-40], 1))


def _look_closer(gray: Gray, located: Located, find: Finder) -> None:
    """Look for the other codes where those that were found say, straightened and enlarged."""
    for number, corner in enumerate(located.page.corners):
        if number in located.seen:
            continue
        for has_perspective, reach in ((len(located.seen) > 2, 2), (False, 3), (True, 1)):
            warp, step = located.warp(has_perspective), corner.side / 100
            around = 100 if len(located.seen) > 2 else 200
            start = np.array([corner.x, corner.y]) - around * step
            side = 100 + 2 * around
            crop = sampled(gray, warp, *lattice(start, side, side, step))
            for id, other, corners in _codes(_sharpened(crop, reach, smooth=True), find):
                if (id, other) == (located.page.id, number):
                    points = np.column_stack([start + (corners - 0.5) * step, np.ones(4)]) @ warp.T
                    located.seen[number] = points[:, :2] / points[:, 2:]
            if number in located.seen:
                break
