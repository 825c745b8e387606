"""Which bubbles are marked, which are empty, and which a person must look at.

A mark is clear only if it is dark enough, is like the student's other marks on the page, and has no
line drawn through it. A bubble is empty only if its ring shows and it holds no trace of ink.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from deckgen.marking.pile import Doubt, Reading
from deckgen.marking.record import Bubble
from deckgen.readers.scans.rings import HALF, RADIUS
from deckgen.readers.scans.warping import Floats

Flags = NDArray[np.bool_]

_DOWN, _ACROSS = np.mgrid[-HALF : HALF + 1, -HALF : HALF + 1].reshape(2, -1) / RADIUS
_DISTANCE = np.hypot(_ACROSS, _DOWN)
_INSIDE = np.flatnonzero(_DISTANCE < 0.66)
_OUTSIDE = np.flatnonzero((_DISTANCE > 1.35) & (_DISTANCE < 1.55))


def _rays(count: int, *radii: float) -> NDArray[np.intp]:
    """For so many directions, the places in a patch at these distances from its middle."""
    angles, lengths = np.arange(count)[:, None] * (2 * np.pi / count), np.array(radii) * RADIUS
    x, y = (np.rint(HALF + lengths * along(angles)).astype(np.intp) for along in (np.cos, np.sin))
    places: NDArray[np.intp] = y * (2 * HALF + 1) + x
    return places


_ON_RING = _rays(16, 0.9, 1, 1.1)
_ARMS = _rays(48, 1.3, 1.45, 1.6)


@dataclass(frozen=True)
class Row:
    """Bubbles of one answer, by their places on the page, and the marks that it takes."""

    places: Sequence[int]
    takes: int | None


@dataclass(frozen=True)
class Ink:
    """For each bubble, from 0 for paper to 1 for the page's print."""

    mean: Floats
    peak: Floats
    """Of the darkest tenth of its inside."""
    floor: Floats
    """Two thirds of its inside are darker than this."""
    ring: Floats
    """In the weakest quarter of its printed ring."""
    arms: Floats
    """In each direction, the darkness of a line that leaves it."""
    noise: float


def measured(patches: Floats, black: float) -> Ink:
    ink = patches.reshape(len(patches), -1) / np.float32(black)
    outside = ink[:, _OUTSIDE]
    paper = np.median(outside)
    inside = np.sort(ink[:, _INSIDE], axis=1) - paper
    ring = ink[:, _ON_RING].max(2).reshape(-1, 4, 4).mean(2).min(1) - paper
    # A line need not point straight at the center.
    arms = ink[:, _ARMS] - paper
    arms = np.maximum(arms, np.maximum(np.roll(arms, 1, 1), np.roll(arms, -1, 1))).min(2)
    noise = float(paper - np.percentile(outside, 16))
    size = inside.shape[1]
    peak = inside[:, -size // 10 :].mean(1)
    return Ink(inside.mean(1), peak, inside[:, size // 3], ring, arms, noise)


def unseen(ink: Ink) -> Flags:
    """Where there is no ring: under a thumb, in glare, off the picture or not where expected."""
    return ink.ring < max(0.3 * float(np.median(ink.ring)), 0.04 + 2 * ink.noise)


def read_marks(
    ink: Ink, bubbles: Sequence[Bubble], rows: Sequence[Row], is_two_tone: bool
) -> Reading:
    """`is_two_tone` says that the scan has no grays, and so may have lost light pencil."""
    has_trace = (ink.mean > 0.045 + ink.noise / 2) | (ink.peak > 0.11 + 3 * ink.noise)
    is_filled = ink.floor > 0.4 * ink.peak
    # Blur pales a thin line as it does the ring, but not a filled bubble.
    least_line = min(0.3, 0.1 + 0.3 * float(np.median(ink.ring)))
    is_dark = has_trace & (ink.peak > np.where(is_filled, 0.4, least_line))
    is_large = ink.mean > 0.13 * ink.peak
    marked = is_dark & is_large
    usual = marked if marked.any() else has_trace | True
    mass = ink.mean / max(float(np.median(ink.mean[usual])), 0.01)
    depth = ink.peak / max(float(np.median(ink.peak[usual])), 0.01)
    fills = is_filled[usual].mean() > 0.5
    lines = ink.arms > np.maximum(0.35 * ink.peak, 0.1 + 2 * ink.noise)[:, None] * min(
        1, 2 * least_line / 0.3 - 0.7
    )
    is_struck = (lines & _across(lines)).any(1)
    is_crossed = marked & is_struck & (is_filled | fills)
    is_weak = marked & ((mass < (0.55 if fills else 0.35)) | (depth < 0.6))
    reasons: dict[Doubt, Flags] = {
        "unclear": unseen(ink),
        "crossed out": is_crossed,
        "faint": (has_trace & ~is_dark) | (is_weak & (depth < 0.75)),
        "stray": (is_dark & ~is_large) | is_weak | (~has_trace & (lines.mean(1) > 0.6)),
        "unlike": marked & (mass > 2.2),
    }
    meant = marked & ~is_weak & ~is_crossed
    doubts: dict[int, Doubt] = {}
    for why, flags in reasons.items():
        doubts = dict.fromkeys(np.flatnonzero(flags).tolist(), why) | doubts
    for row in rows:
        if row.takes and not doubts.keys() & set(row.places):
            doubts |= _miscounted(row, meant, ink, mass, fills, is_two_tone)
    return Reading(
        frozenset(bubbles[place] for place in np.flatnonzero(meant).tolist()),
        {bubbles[place]: why for place, why in sorted(doubts.items())},
    )


def _across(lines: Flags) -> Flags:
    """For each direction, whether a line leaves about the opposite way."""
    half = lines.shape[1] // 2
    return np.asarray(np.any([np.roll(lines, half + turn, 1) for turn in range(-6, 7, 2)], 0))


def _miscounted(
    row: Row, meant: Flags, ink: Ink, mass: Floats, fills: bool, is_two_tone: bool
) -> dict[int, Doubt]:
    """A row with too many or too few marks may just be wrong, but is given a harder look."""
    assert row.takes
    marks = [place for place in row.places if meant[place]]
    if not marks or len(marks) == row.takes:
        return {}
    oddest = max(marks, key=lambda place: abs(np.log(mass[place])))
    if len(marks) > row.takes:
        is_even = fills and abs(np.log(mass[oddest])) < 0.15 and ink.arms[marks].max() < 0.15
        return {} if is_even else {oddest: "too many"}
    if abs(np.log(mass[oddest])) > 0.3 or is_two_tone:
        return {oddest: "too few"}
    darkest = max((p for p in row.places if not meant[p]), key=lambda place: ink.peak[place])
    return {darkest: "faint"} if ink.peak[darkest] > 0.06 + 3 * ink.noise else {}
