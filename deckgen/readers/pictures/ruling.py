"""The lines of ruled or squared paper: many, thin, pale and straight, and all over the page."""

import numpy as np

from deckgen.imaging import Pixels
from deckgen.imaging.pixels import Mask, grown, least, most, size_of

_FEWEST = 8
_DARKEST = 110  # a rule's brightest channel
_SLANTS = np.arange(-30, 31) / 600  # a page lies crooked by up to 3 degrees


def may_be_ruled(page: Pixels) -> bool:
    """Most pictures are told from white ruled paper by a few of their rows and columns."""
    reach = _reach(page)
    for probe in (page[:, ::40], page[::40].swapaxes(0, 1)):
        thin = _thin(probe, least(probe) < 240, reach)
        if np.count_nonzero(thin[1:] & ~thin[:-1]) >= (_FEWEST - 3) * thin.shape[1]:
            return min(size_of(page)) >= 20 * reach
    return False


def ruling(page: Pixels, marks: Mask) -> Mask | None:
    """Where a page with white paper shows its rules and no drawing; None if it is not ruled."""
    if not may_be_ruled(page):
        return None
    reach, ways = _reach(page), ((page, marks), (page.swapaxes(0, 1), marks.T))
    thins = [_thin(colors, some, reach) for colors, some in ways]
    across, down = (_lines(thin, some, reach) for thin, (_, some) in zip(thins, ways, strict=True))
    if not (_fills_the_page(across) or _fills_the_page(down)):
        return None
    beside = marks & ~across & ~down.T
    rules = np.zeros_like(marks)
    for lines, thin in ((across, thins[0]), (down.T, thins[1].T)):
        if lines.any():
            floor = np.percentile(page[lines & thin], 5, axis=0) - 25
            # Where two rules cross, they are darker than either.
            lowest = least((page >= floor).view(np.uint8)).view(bool)
            crossing = across & down.T & (least(page) > floor.min() - 30)
            rules |= lines & (lowest | crossing)
    # A stroke as pale as a rule shows on both sides of it.
    bridged = _between(beside, 2 * reach) & across | _between(beside.T, 2 * reach).T & down.T
    return rules & ~bridged


def _reach(page: Pixels) -> int:
    """More than a rule is wide, in pixels."""
    return max(3, max(size_of(page)) // 200)


def _thin(page: Pixels, marks: Mask, reach: int) -> Mask:
    """The pale marks with bare paper a little above and below."""
    padded = np.pad(marks, ((reach, reach), (0, 0)))
    return marks & (most(page) > _DARKEST) & ~padded[: -2 * reach] & ~padded[2 * reach :]


def _between(marks: Mask, reach: int) -> Mask:
    """What has a mark within reach both above and below."""
    above, below = np.zeros_like(marks), np.zeros_like(marks)
    for step in range(1, reach + 1):
        above[step:] |= marks[:-step]
        below[:-step] |= marks[step:]
    return above & below


def _lines(thin: Mask, marks: Mask, reach: int) -> Mask:
    """Whole lines from left to right, through every long row of these marks. Each has its own
    slant, as the rules in a photo of a page are not quite parallel."""
    height, width = thin.shape
    y, x = np.nonzero(thin)
    columns = np.arange(width)
    shifts = np.rint(_SLANTS[:, None] * (columns - width / 2)).astype(np.intp)
    spare = int(shifts.max()) + 1
    counts = np.array([np.bincount(y - s[x] + spare, minlength=height + 2 * spare) for s in shifts])
    scores = 2 * counts + np.roll(counts, 1, axis=1) + np.roll(counts, -1, axis=1)
    best, slants = scores.max(axis=0), scores.argmax(axis=0)
    lines, near = np.zeros_like(thin), grown(thin)
    while best[row := int(best.argmax())] > 0.2 * width:
        best[max(0, row - reach) : row + reach + 1] = 0
        path = row - spare + shifts[slants[row]]
        inside = (path >= 0) & (path < height)
        at = path[inside], columns[inside]
        # A rule shows near both of its ends, whatever is drawn over its middle.
        seen = np.flatnonzero(near[at] & ~lines[at])
        is_unbroken = seen.size > 0.4 * width or (near[at] | marks[at]).sum() > 0.9 * width
        if is_unbroken and seen.size > 0.1 * width and np.ptp(seen) > 0.7 * inside.sum():
            for step in range(1 - reach, reach):
                lines[(at[0] + step).clip(0, height - 1), at[1]] = True
    return lines


def _fills_the_page(lines: Mask) -> bool:
    middle = lines[:, lines.shape[1] // 2]
    starts = np.flatnonzero(middle[1:] & ~middle[:-1])
    return bool(len(starts) >= _FEWEST and np.ptp(starts) > 0.65 * len(middle))
