"""One located page's marks."""

from collections.abc import Iterator

import numpy as np

from deckgen.marking.pile import Place, Reading, ScannedPage
from deckgen.marking.record import Bubble, Record
from deckgen.readers.scans import marks, rings
from deckgen.readers.scans.files import Scan
from deckgen.readers.scans.locating import Located
from deckgen.readers.scans.warping import Warp

_APART = 12
"""Millimeters between the bubbles whose shifts are kept, for drawing the page again."""


def read_page(
    scan: Scan, located: Located, record: Record, sheet: int, place: Place
) -> ScannedPage:
    gray, number = scan.gray, located.page.page
    puzzles: list[list[Bubble]] = []
    bubbles: list[Bubble] = []
    rows = []
    for puzzle in record.sheets[sheet].puzzles:
        start = len(bubbles)
        for row in puzzle.rows:
            own = [bubble for bubble in row if bubble.page == number]
            takes = puzzle.per_row if len(own) == len(row) > (puzzle.per_row or 0) else None
            rows.append(marks.Row(range(len(bubbles), len(bubbles) + len(own)), takes))
            bubbles += own
        if puzzle.is_in_parts and len(bubbles) - start == sum(map(len, puzzle.rows)):
            rows.append(marks.Row(range(start, len(bubbles)), puzzle.per_row and len(puzzle.rows)))
        puzzles += filter(None, [bubbles[start:]])
    if not bubbles:
        warp = tuple(located.warp().ravel().tolist())
        return ScannedPage(place, sheet, located.page, Reading(frozenset(), {}), warp)
    black, tries = located.black(gray), []
    for guess, reach in _guesses(located):
        patches = [rings.patches_of(gray, guess, own, reach) for own in puzzles]
        ink = marks.measured(np.concatenate([each.ink for each in patches]), black)
        tries.append((int(marks.unseen(ink).sum()), guess, patches, ink))
        if not tries[-1][0]:
            break
    _, best, patches, ink = min(tries, key=lambda tried: tried[0])
    shifts = np.concatenate([each.shifts for each in patches]).tolist()
    kept = {
        (b.x // _APART, b.y // _APART): (b.x, b.y, dx, dy)
        for b, (dx, dy) in zip(bubbles, shifts, strict=True)
    }
    reading = marks.read_marks(ink, bubbles, rows, scan.is_two_tone)
    warp = tuple(best.ravel().tolist())
    return ScannedPage(place, sheet, located.page, reading, warp, tuple(kept.values()))


def _guesses(located: Located) -> Iterator[tuple[Warp, int]]:
    """Where the bubbles may be, and how far to look from there, the quickest first."""
    # Three codes tell little of a perspective, and a copier has none.
    usual = located.warp(len(located.seen) == 4)
    yield usual, rings.NEAR
    yield usual, rings.FAR
    if len(located.seen) < 4:
        yield located.warp(), rings.FAR
