"""What was read from a pile of paper. It holds no pixels, only where to find them again."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Literal

from deckgen.marking.record import Bubble, PrintedPage, Record
from deckgen.messages import Message

Doubt = Literal[
    "faint", "crossed out", "stray", "unlike", "too many", "too few", "unclear", "doubled"
]
DOUBTS: Mapping[Doubt, str] = {
    "faint": Message("faint or rubbed out"),
    "crossed out": Message("perhaps crossed out"),
    "stray": Message("only a slip of the pen, perhaps"),
    "unlike": Message("unlike the marks beside it"),
    "too many": Message("in a row with more marks than it takes"),
    "too few": Message("in a row with fewer marks than it takes"),
    "unclear": Message("hidden, blurred or out of the picture"),
    "doubled": Message("not the same in two scans of its page"),
}


@dataclass(frozen=True, slots=True)
class Place:
    """Where a scan is."""

    path: Path
    """The file, folder or ZIP that the user named."""
    entry: str = ""
    """Its file within a folder or ZIP."""
    number: int | None = None
    """Its page, from 1, in a file that can have several."""

    @property
    def shown(self) -> str:
        name = self.entry or self.path.name
        if self.number is None:
            return name
        return Message("page {number} of {file}", number=self.number, file=name)

    def __str__(self) -> str:
        return self.shown


@dataclass(frozen=True, slots=True)
class Reading:
    marked: frozenset[Bubble]
    """With those in doubt that are more likely meant than not. All others are empty."""
    doubts: Mapping[Bubble, Doubt]


@dataclass(frozen=True, slots=True)
class ScannedPage:
    place: Place
    sheet: int
    """Its sheet's place in the record, from 0."""
    printed: PrintedPage
    reading: Reading
    warp: tuple[float, ...]
    """Takes the printed page's millimeters to the scan's pixels."""
    shifts: tuple[tuple[float, float, float, float], ...] = ()
    """Where the paper was not flat: points, each with the millimeters to add before the warp."""


@dataclass(frozen=True)
class Pile:
    record: Record
    pages: Sequence[ScannedPage]
    """One for each printed page that came in, in the record's order."""
    problems: Sequence[str]

    @cached_property
    def by_number(self) -> Mapping[int, ScannedPage]:
        """By `Bubble.page`."""
        return {page.printed.page: page for page in self.pages}

    def reading(self, sheet: int, puzzle: int) -> Reading | None:
        """A puzzle's marks, by its places in the record. None if a page of it did not come in."""
        marked, doubts = set(), {}
        for bubble in self.record.sheets[sheet].puzzles[puzzle].bubbles:
            if not (page := self.by_number.get(bubble.page)):
                return None
            if bubble in page.reading.marked:
                marked.add(bubble)
            if bubble in page.reading.doubts:
                doubts[bubble] = page.reading.doubts[bubble]
        return Reading(frozenset(marked), doubts)
