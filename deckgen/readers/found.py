"""What a reader took from a user's files, and what it left."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import Generic, TypeVar

from deckgen import report
from deckgen.errors import listed, quoted

T = TypeVar("T", covariant=True)

PICTURE_ENDINGS = (
    *(".jpg", ".jpeg", ".jpe", ".jfif", ".png", ".heic", ".heif", ".hif", ".avif", ".webp"),
    *(".gif", ".tif", ".tiff", ".bmp", ".svg", ".svgz"),
)


@dataclass(frozen=True)
class Remark:
    """A row, word or file, and a short phrase about it: 'b.png', 'the same as a.png'."""

    what: str
    why: str

    def __str__(self) -> str:
        return f"{quoted(self.what)} ({self.why})"


@dataclass(frozen=True)
class Found(Generic[T]):
    used: tuple[T, ...]
    skipped: tuple[Remark, ...] = ()
    doubts: tuple[Remark, ...] = ()
    """About things that were used all the same."""


class SkippedNote(str):
    """The note that tells of a reader's `skipped`."""


class DoubtsNote(str):
    """The note that tells of a reader's `doubts`."""


def note_remarks(
    lead: str, remarks: Sequence[Remark], most: int = 20, kind: type[str] = str
) -> None:
    """One note for them all: 'Skipped in class.csv: ...'. Neighbors share their reason."""
    if remarks:
        parts = [
            f"{', '.join(quoted(remark.what) for remark in alike)} ({why})"
            for why, alike in groupby(remarks[:most], lambda remark: remark.why)
        ]
        more = [f"{len(remarks) - most:,} more"] if len(remarks) > most else []
        report.note(kind(f"{lead}: {listed([*parts, *more], 'and')}."))
