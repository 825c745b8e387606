"""What a reader took from a user's files, and what it left."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import Generic, TypeVar

from deckgen import report
from deckgen.errors import listed, quoted
from deckgen.messages import Message, joined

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

    @property
    def shown(self) -> str:
        return _explained([self.what], self.why)

    def __str__(self) -> str:
        return self.shown


@dataclass(frozen=True)
class Found(Generic[T]):
    used: tuple[T, ...]
    skipped: tuple[Remark, ...] = ()
    doubts: tuple[Remark, ...] = ()
    """About things that were used all the same."""


class SkippedNote(Message):
    """The note that tells of a reader's `skipped`."""


class DoubtsNote(Message):
    """The note that tells of a reader's `doubts`."""


def with_skipped(refusal: str, skipped: Sequence[Remark]) -> str:
    """The refusal of a file with nothing to use, and the first few things that were left."""
    if not skipped:
        return refusal
    remarks = listed((remark.shown for remark in skipped[:5]), "and")
    return joined([refusal, Message("Skipped: {remarks}.", remarks=remarks)])


def _explained(things: Sequence[str], why: str) -> str:
    return Message("{what} ({why})", what=joined(map(quoted, things), ", "), why=why)


def note_remarks(
    lead: str, remarks: Sequence[Remark], most: int = 20, kind: type[Message] = Message
) -> None:
    """One note for them all: 'Skipped in class.csv: ...'. Neighbors share their reason."""
    if remarks:
        parts = [
            _explained([remark.what for remark in alike], why)
            for why, alike in groupby(remarks[:most], lambda remark: remark.why)
        ]
        more = [Message("{count:,} more", count=len(remarks) - most)] if len(remarks) > most else []
        note = Message("{lead}: {remarks}.", lead=lead, remarks=listed([*parts, *more], "and"))
        report.note(kind("{note}", note=note))
