"""What the readers made of an upload, for the user to look over before printing."""

import base64
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import lru_cache
from pathlib import Path

from deckgen import report
from deckgen.decks.own_symbols import Side
from deckgen.decks.photo import Photo
from deckgen.errors import DeckgenError
from deckgen.readers.found import DoubtsNote, Found, Remark, SkippedNote
from deckgen.readers.lists.pairs import read_pairs
from deckgen.readers.lists.words import read_words
from deckgen.readers.pictures.folders import unchanging
from deckgen.readers.roster.students import read_roster
from deckgen.readers.text.toml_file import confined
from deckgen.studio.calls import Call

PIXELS = 128
_OPTIONS = (
    *("pictures", "crop", "words", "pairs", "separator", "columns"),
    *("roster", "name_column", "id_column"),
)


@dataclass(frozen=True)
class Entry:
    name: str
    detail: str = ""
    picture: str = ""
    """A data: address."""


@dataclass(frozen=True)
class Reading:
    what: str
    """What one entry is: 'picture', 'student'."""
    entries: Sequence[Entry]
    skipped: Sequence[Remark]
    doubts: Sequence[Remark] = ()
    notes: Sequence[str] = ()
    """All that the reader said. The job says the same again."""

    @property
    def further_notes(self) -> list[str]:
        return [note for note in self.notes if not isinstance(note, SkippedNote | DoubtsNote)]


def uploads_only(call: Call) -> Call:
    """Just the options that bear on this, so that changing others does not start it again."""
    return call.only(_OPTIONS)


def read_uploads(call: Call) -> dict[str, Reading]:
    """By option. A file that cannot be read is left out, as the job's refusal says why."""
    readers: dict[str, Callable[[Path, Call], Reading]] = {
        "pictures": _pictures,
        "words": _words,
        "pairs": _pairs,
        "roster": _roster,
    }
    readings = {}
    for name, read in readers.items():
        if call.texts(name) and (upload := call.upload(name)):
            notes: list[str] = []
            with suppress(DeckgenError), confined(), report.collecting(notes):
                readings[name] = replace(read(upload.path, call), notes=notes)
    return readings


def photos_of(call: Call) -> Found[Photo]:
    """Read as the job reads them, so that it finds them ready."""
    if not (upload := call.upload("pictures")):
        return Found(())
    crop = call.fields["crop"].read(call.text("crop")) if call.texts("crop") else None
    from deckgen.readers.pictures.collection import read_pictures

    with unchanging():
        return read_pictures(upload.path, crop=crop)


def _pictures(path: Path, call: Call) -> Reading:
    found = photos_of(call)
    entries = [Entry(photo.name, "", picture_address(photo.data)) for photo in found.used]
    return Reading("picture", entries, found.skipped, found.doubts)


def side_name(side: Side) -> str:
    return side if isinstance(side, str) else side.source if isinstance(side, Photo) else side.typed


def _cut(call: Call) -> tuple[str | None, Sequence[str]]:
    return call.text("separator") or None, call.fields["columns"].read(call.texts("columns"))


def words_of(path: Path, call: Call) -> Found[str]:
    return read_words(path, *() if call.upload("pairs") else _cut(call))


def _words(path: Path, call: Call) -> Reading:
    found = words_of(path, call)
    return Reading("word", list(map(Entry, found.used)), found.skipped, found.doubts)


def pairs_of(path: Path, call: Call) -> Found[tuple[Side, ...]]:
    with report.collecting([]):  # What is said of the pictures is shown with those.
        photos = photos_of(call).used
    return read_pairs(path, photos, PIXELS, None, *_cut(call))


def _pairs(path: Path, call: Call) -> Reading:
    found = pairs_of(path, call)
    names = (map(side_name, pair) for pair in found.used)
    return Reading("pair", [Entry(first, second) for first, second in names], found.skipped)


def _roster(path: Path, call: Call) -> Reading:
    roster = read_roster(path, call.text("name_column") or None, call.text("id_column") or None)
    students = [Entry(student.name, student.id or "") for student in roster.students]
    return Reading("student", students, roster.skipped, roster.doubts)


@lru_cache(maxsize=1100)
def picture_address(data: bytes, pixels: int = PIXELS) -> str:
    """A small copy of a picture, as a data: address."""
    from deckgen.imaging import codec
    from deckgen.imaging.pixels import on_white, within

    small = on_white(within(codec().decode(data, pixels).pixels, pixels))
    return f"data:image/jpeg;base64,{base64.b64encode(codec().jpeg(small, 80)).decode()}"
