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

_HABIT = 3
"""So many marks of one sort on a page are how the student marks, and no accident."""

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
_WAYS = 48
_ARMS = _rays(_WAYS, 1.25, 1.38, 1.5, 1.65)
_IS_STRAIGHT = (np.arange(_WAYS) + 3) % (_WAYS // 4) <= 6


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
    trace: Floats
    """The same without the very darkest, which may be a speck of dust."""
    floor: Floats
    """Two thirds of its inside are darker than this."""
    ring: Floats
    """In the weakest quarter of its printed ring."""
    arms: Floats
    """In each direction, the darkness of a line that leaves it."""
    long_arms: Floats
    round: Floats
    """In each direction, the darkest ink just outside it."""
    noise: Floats


def measured(patches: Floats, black: float) -> Ink:
    ink = patches.reshape(len(patches), -1) / np.float32(black)
    outside = np.sort(ink[:, _OUTSIDE], axis=1)
    lightest, paper = outside[:, len(_OUTSIDE) // 10], outside[:, len(_OUTSIDE) * 2 // 5]
    # A shadow is noisier than the rest of its page, but a neighbor's ink is no noise.
    usual = np.median(paper - lightest)
    noise = np.clip(paper - lightest, usual, 2 * usual)
    ink -= paper[:, None]
    inside = np.sort(ink[:, _INSIDE], axis=1)
    ring = ink[:, _ON_RING].max(2).reshape(-1, 4, 4).mean(2).min(1)
    # A line need not point straight at the center.
    rays = ink[:, _ARMS]
    rays = np.maximum(rays, np.maximum(np.roll(rays, 1, 1), np.roll(rays, -1, 1)))
    tenth, floor = len(_INSIDE) // 10, inside[:, len(_INSIDE) // 3]
    peak, trace = inside[:, -tenth:].mean(1), inside[:, -3 * tenth // 2 : -tenth // 2].mean(1)
    arms = rays[..., :-1].min(2), rays.min(2), rays[..., 1:-1].max(2)
    return Ink(inside.mean(1), peak, trace, floor, ring, *arms, noise)


def unseen(ink: Ink) -> Flags:
    """Where there is no ring: under a thumb, in glare, off the picture or not where expected."""
    least: Floats = np.maximum(0.3 * np.median(ink.ring), 0.04 + ink.noise)
    return ink.ring < least


def read_marks(
    ink: Ink, bubbles: Sequence[Bubble], rows: Sequence[Row], is_two_tone: bool
) -> Reading:
    """`is_two_tone` says that the scan has no grays, and so may have lost light pencil."""
    has_trace = (ink.mean > 0.045 + ink.noise) | (ink.trace > 0.07 + 3 * ink.noise)
    is_filled = ink.floor > 0.4 * ink.peak
    # Blur pales a thin line as it does the ring, but not a filled bubble.
    sharpness = float(np.median(ink.ring))
    least_line, least_filling = min(0.3, 0.1 + 0.3 * sharpness), 0.4
    if (fillings := ink.peak[has_trace & is_filled]).size >= _HABIT:  # Some pencils are hard.
        least_filling = float(np.clip(0.8 * np.median(fillings), 0.28, 0.4))
    is_dark = has_trace & (ink.peak > np.where(is_filled, least_filling, least_line))
    is_large = ink.mean > 0.15 * ink.peak
    marked = is_dark & is_large
    mass, depth = (_beside_others(values, marked, is_filled) for values in (ink.mean, ink.peak))
    is_solid = is_filled & (ink.floor > 0.6 * ink.peak)
    fills = (marked & is_filled).sum() > marked.sum() / 2
    is_crossed = marked & _is_struck(ink, is_filled if fills else is_solid, sharpness)
    if not fills and is_crossed.sum() >= max(_HABIT, 0.7 * marked.sum()):
        is_crossed &= is_solid  # This student marks with large crosses.
    is_weak = marked & ((mass < np.where(is_filled, 0.5, 0.45)) | (depth < 0.62))
    is_circled = (ink.round > 0.25).mean(1) > 0.6
    reasons: dict[Doubt, Flags] = {
        "unclear": unseen(ink),
        "crossed out": is_crossed,
        "faint": (has_trace & ~is_dark) | (is_weak & (depth < 0.75)),
        "stray": (is_dark & ~is_large) | is_weak | (~has_trace & is_circled),
        "unlike": marked & (mass > 2.2),
    }
    meant = marked & ~is_weak & ~is_crossed
    doubts: dict[int, Doubt] = {}
    for why, flags in reasons.items():
        doubts = dict.fromkeys(np.flatnonzero(flags).tolist(), why) | doubts
    for row in rows:
        if not doubts.keys() & set(row.places):
            doubts |= _second_look(row, meant, ink, is_two_tone)
    return Reading(
        frozenset(bubbles[place] for place in np.flatnonzero(meant).tolist()),
        {bubbles[place]: why for place, why in sorted(doubts.items())},
    )


def _beside_others(values: Floats, marked: Flags, is_filled: Flags) -> Floats:
    """As shares of what is usual for the page's marks: those of the same style, if enough."""
    usual = np.ones_like(values)
    for style in (is_filled, ~is_filled) if marked.any() else ():
        alike = marked & style
        usual[style] = np.median(values[alike if alike.sum() >= _HABIT else marked])
    return values / usual


def _is_struck(ink: Ink, is_filled: Flags, sharpness: float) -> Flags:
    """Whether a line leaves on opposite sides; or on any, as a tick's does but no filling."""
    least = np.maximum(0.3 * np.minimum(sharpness, ink.peak), 0.05 + 2 * ink.noise)[:, None]
    # Straight across and down, two generous fillings nearly meet.
    least = np.maximum(least, 0.3 * (ink.peak * is_filled)[:, None] * _IS_STRAIGHT)
    lines = ink.arms > least
    opposite = np.any([np.roll(lines, _WAYS // 2 + turn, 1) for turn in range(-4, 5, 2)], 0)
    is_struck: Flags = (lines & opposite).any(1) | (is_filled & (ink.long_arms > least).any(1))
    return is_struck


def _leeway(amounts: Floats) -> float:
    """How far a mark's ink may be from the usual, as a logarithm, given how much these vary."""
    if len(amounts) < 3 * _HABIT:
        return 0.75
    spread = np.median(abs(np.log(amounts / np.median(amounts))))
    return float(np.clip(6 * spread, 0.38, 0.75))


def _second_look(row: Row, meant: Flags, ink: Ink, is_two_tone: bool) -> dict[int, Doubt]:
    """Unless a row has just the marks that it takes, it takes less to cast doubt on it."""
    marks = [place for place in row.places if meant[place]]
    if len(marks) == (row.takes or 0):
        return {}
    if len(marks) > (row.takes or 0):
        oddness = abs(np.log(ink.mean[marks] / np.median(ink.mean[meant])))
        oddest = marks[oddness.argmax()]
        if not row.takes:
            # No count can catch a mark too many, so each must keep to how evenly the student marks.
            return {oddest: "unlike"} if oddness.max() > _leeway(ink.mean[meant]) else {}
        is_even = oddness.max() < 0.2 and ink.long_arms[marks].max() < 0.1
        return {} if is_even else {oddest: "too many"}
    traces = {p: ink.trace[p] - 2.5 * ink.noise[p] for p in row.places if not meant[p]}
    darkest = max(traces, key=traces.__getitem__)
    if traces[darkest] > 0.045:
        return {darkest: "faint"}
    return {marks[0]: "too few"} if marks and is_two_tone else {}
