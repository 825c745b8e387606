"""Reads a pile of paper, a page at a time, and says what is wrong with it."""

import os
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from deckgen import report
from deckgen.errors import InputError, listed
from deckgen.marking.pile import Doubt, Pile, Place, Reading, ScannedPage
from deckgen.marking.record import Bubble, PrintedSheet, Record
from deckgen.messages import Message
from deckgen.options import FilePath
from deckgen.readers.pictures.folders import LITTER, FolderFile
from deckgen.readers.text.textfile import file_size

if TYPE_CHECKING:
    from deckgen.readers.scans.files import Scan

_ENDINGS = "pdf tif tiff jpg jpeg jfif png heic heif webp avif bmp gif zip"
_LABEL = Message("Reading pages")


def is_scan(path: FilePath) -> bool:
    """Whether it is for `read_pile`, and not a table of typed answers."""
    return os.path.isdir(path) or Path(path).suffix.lower()[1:] in _ENDINGS.split()  # noqa: PTH112


def read_pile(record: Record, paths: Sequence[FilePath]) -> Pile:
    """A path that names nothing is refused. All else that cannot be read is among the problems."""
    from deckgen.readers.scans.codes import finder
    from deckgen.readers.scans.locating import is_blank, locate
    from deckgen.readers.scans.page import read_page

    find, problems = finder(), list[str]()
    printed = {page.id: page for sheet in record.sheets for page in sheet.pages}
    owners = {page.id: n for n, sheet in enumerate(record.sheets) for page in sheet.pages}
    read: dict[int, ScannedPage] = {}
    has_two_tones = False
    for place, scan in _scans(list(dict.fromkeys(map(Path, paths))), problems):
        located, is_foreign = locate(scan.gray, printed, find)
        # In a photo, the sheets underneath may show a corner or two.
        whole = [each for each in located if len(each.seen) > 2]
        for each in whole:
            page = read_page(scan, each, record, owners[each.page.id], place)
            if first := read.get(each.page.page):
                which = _named(record.sheets[page.sheet], [each.page.page])
                problems.append(
                    Message(
                        "{page} came in twice: as {first} and as {second}",
                        page=which,
                        first=first.place.shown,
                        second=place.shown,
                    )
                )
                page = _merged(first, page)
            read[each.page.page] = page
        if whole:
            has_two_tones |= scan.is_two_tone
            continue
        if is_foreign:
            problems.append(
                Message(
                    "{scan} is from another quiz, or from another printing of this one",
                    scan=place.shown,
                )
            )
        elif located:
            most = max(located, key=lambda each: len(each.seen)).page
            which = _named(record.sheets[owners[most.id]], [most.page])
            problems.append(
                Message(
                    "{scan} is {page}, but too few of its corners show to read it",
                    scan=place.shown,
                    page=which,
                )
            )
        elif not is_blank(scan.gray):
            problems.append(Message("{scan} has no code", scan=place.shown))
    problems += _missing(record, read)
    if has_two_tones:
        report.note(
            Message(
                "Some scans are black and white, which can lose light pencil or blacken a "
                "rubbed-out mark without a trace. If students used pencil, scan again in gray."
            )
        )
    return Pile(record, [read[number] for number in sorted(read)], problems)


def _scans(paths: Sequence[Path], problems: list[str]) -> Iterator[tuple[Place, "Scan"]]:
    from deckgen.imaging import UnusableError
    from deckgen.readers.scans.files import pages_of
    from deckgen.readers.scans.warping import without_streaks

    total, done = 0, 0
    for _, entry in _files(paths, []):
        report.progress(_LABEL, 0, total + 1)
        with suppress(UnusableError), pages_of(entry) as pages:
            total += pages.count
    for file, entry in _files(paths, problems):
        try:
            with pages_of(entry) as pages:
                for number in range(pages.count):
                    report.progress(_LABEL, done, total)
                    done += 1
                    place = replace(file, number=number + 1) if pages.is_paged else file
                    try:
                        scan = pages.read(number)
                        yield place, scan._replace(gray=without_streaks(scan.gray))
                    except UnusableError as error:
                        problems.append(Message("{scan} is {why}", scan=place.shown, why=error.why))
        except UnusableError as error:
            problems.append(Message("{scan} is {why}", scan=file.shown, why=error.why))
    report.progress(_LABEL, total, total)


def _files(paths: Sequence[Path], problems: list[str]) -> Iterator[tuple[Place, FolderFile]]:
    from deckgen.readers.scans.files import files_of, is_bundle

    for path in paths:
        if not os.path.isdir(path):  # noqa: PTH112 (never raises)
            file_size(path)
        try:
            with files_of(path) as entries:
                own = [entry for entry in entries if entry.fault != LITTER]
                if not own:
                    problems.append(Message("{file} has no files in it", file=Place(path).shown))
                for entry in own:
                    yield Place(path, entry.name if is_bundle(path) else ""), entry
        except InputError:
            problems.append(
                Message("{file} is damaged, or not open to you for reading", file=Place(path).shown)
            )


def _merged(first: ScannedPage, second: ScannedPage) -> ScannedPage:
    """The clearer scan. Where the other clearly shows something else, that is in doubt."""
    best, other = sorted((first, second), key=lambda page: len(page.reading.doubts))
    differing = (best.reading.marked ^ other.reading.marked) - other.reading.doubts.keys()
    doubts: dict[Bubble, Doubt] = dict.fromkeys(differing, "doubled")
    return replace(best, reading=Reading(best.reading.marked, doubts | dict(best.reading.doubts)))


def _missing(record: Record, read: dict[int, ScannedPage]) -> Iterator[str]:
    """Pages with bubbles, of sheets that came in. A cover need not be scanned."""
    for number in sorted({page.sheet for page in read.values()}):
        sheet = record.sheets[number]
        needed = {bubble.page for puzzle in sheet.puzzles for bubble in puzzle.bubbles}
        if lacking := sorted(needed - read.keys()):
            pages = _named(sheet, lacking)
            if lacking[1:]:
                yield Message("{pages} are missing", pages=pages)
            else:
                yield Message("{page} is missing", page=pages)


def _named(sheet: PrintedSheet, pages: Sequence[int]) -> str:
    """'page 2 of Ada Byron's sheet', as its own footer counts."""
    numbers = listed((page - sheet.pages[0].page + 1 for page in pages), "and")
    if pages[1:]:
        return Message("pages {numbers} of {name}'s sheet", numbers=numbers, name=sheet.label)
    return Message("page {number} of {name}'s sheet", number=numbers, name=sheet.label)
