"""Words for cards: a list with one a line, or a table of pairs."""

import re
from collections.abc import Sequence
from pathlib import Path, PurePosixPath

from deckgen import limits, report
from deckgen.decks.photo import Crop, Photo
from deckgen.errors import InputError, quoted
from deckgen.options import FilePath
from deckgen.readers.found import PICTURE_ENDINGS, Found, Remark, note_remarks
from deckgen.readers.text.tables import (
    Row,
    Table,
    left_out,
    plain,
    read_tables,
    whole_lines,
    without_comments,
)
from deckgen.readers.text.textfile import tidy

Side = str | Photo

_LABELS = (
    "word words term terms vocabulary vocab translation meaning definition front back left right "
    "picture image photo file filename name label caption question answer source target first "
    "second side face column language foreign native singular plural synonym antonym opposite "
    "wort übersetzung bild mot traduction palabra traducción imagen слово перевод "
    "english spanish french german italian portuguese dutch russian ukrainian polish czech greek "
    "latin turkish arabic hebrew hindi chinese mandarin pinyin japanese korean vietnamese thai "
    "swedish danish norwegian finnish hungarian romanian welsh irish persian urdu swahili "
    "español inglés francés alemán français anglais espagnol allemand deutsch englisch spanisch "
    "französisch latein italiano inglese português inglês nederlands engels polski angielski "
    "русский английский 中文 英文 日本語 英語 한국어 영어 العربية עברית en es fr de it pt ru"
)
_HEADINGS = frozenset(map(plain, _LABELS.split()))
_LIST_HEADINGS = ("word", "words", "term", "terms", "vocabulary", "wordlist")
_BETWEEN = re.compile(r" (?:[-–—=→]|->|=>) |: |=")


def read_words(path: FilePath) -> Found[str]:
    """One word or phrase a line, or a row of a spreadsheet's only column."""
    file, table, skipped = _first_table(path, "words")
    # In a text file a comma is part of a phrase; in a spreadsheet's export it starts a column.
    is_text = table.separator not in (None, "\t") and Path(path).suffix.lower() != ".csv"
    is_whole = table.separator and all(len(row.cells) == 1 for row in table.rows)
    if is_text and len(table.rows) == 1 and table.rows[0].filled[2:]:
        raise InputError(f"{file} has all its words on one line. Put one on each line.")
    if is_text and table.rows[1:] and all(len(row.filled) == 2 for row in table.rows):
        report.note(f"Each line of {file} is one symbol. For two faces of each, use --pairs.")
    is_padded = all(len(row.filled) == 1 < len(row.cells) for row in table.rows[:-1] or table.rows)
    rows = whole_lines(table) if is_whole or (is_text and not is_padded) else table.rows
    rows = without_comments(rows, skipped)
    if wide := next((row for row in rows if len(row.filled) > 1), None):
        raise InputError(
            f"{file}, row {wide.number} has several columns: {quoted(', '.join(wide.filled))}. "
            "Put one word on each line; or, for two faces of each symbol, use --pairs."
        )
    if rows and not is_text and plain(rows[0].filled[0]) in _LIST_HEADINGS:
        skipped.append(Remark(rows.pop(0).filled[0], "the header"))
    words: dict[str, Row] = {}
    for row in rows:
        word = _checked(row.filled[0], file, row)
        if (first := words.setdefault(word, row)) is not row:
            skipped.append(Remark(word, f"row {row.number}: a duplicate of row {first.number}"))
    if not words:
        raise InputError(f"{file} has no words in it.")
    cases: dict[str, str] = {}
    doubts = tuple(
        Remark(word, f"differs from {quoted(twin)} only in its capitals")
        for word in words
        if (twin := cases.setdefault(word.lower(), word)) != word
    )
    note_remarks(f"Skipped in {file}", skipped)
    note_remarks(f"Check in {file}", doubts)
    return Found(tuple(words), tuple(skipped), doubts)


def read_pairs(
    path: FilePath, pictures: Sequence[Photo] = (), pixels: int = 600, crop: Crop | None = None
) -> Found[tuple[Side, Side]]:
    """Two faces a row. One such as dog.png is that of `pictures`, or else a file beside this."""
    file, table, skipped = _first_table(path, "pairs")
    rows = without_comments(_two_columns(table), skipped)
    rows = _without_header(rows, file, skipped)
    pairs: dict[tuple[str, str], Row] = {}
    owners: dict[str, Row] = {}
    for row in rows:
        if len(row.filled) != 2:
            raise InputError(
                f"{file}, row {row.number}: {quoted(', '.join(row.filled))} is not a pair. Give "
                'two sides, as in: dog,perro. Put a side that has a comma in "double quotes".'
            )
        left, right = (_checked(side, file, row) for side in row.filled)
        if first := pairs.get((left, right)) or pairs.get((right, left)):
            skipped.append(
                Remark(f"{left}, {right}", f"row {row.number}: a duplicate of row {first.number}")
            )
            continue
        for side in (left, right):
            if (first := owners.setdefault(side, row)) is not row:
                raise InputError(
                    f"{file} has {quoted(side)} in rows {first.number} and {row.number}, so two "
                    "cards could match twice. Change one, or leave a row out."
                )
        pairs[left, right] = row
    if not pairs:
        raise InputError(f"{file} has no pairs in it.")
    named = [side for side in owners if side.lower().endswith(PICTURE_ENDINGS)]
    photos = {
        side: _picture(side, Path(path), owners[side], pictures, pixels, crop)
        for side in (report.track(named, "Reading pictures") if named else ())
    }
    _refuse_same_pictures(photos, owners, file)
    note_remarks(f"Skipped in {file}", skipped)
    return Found(tuple((photos.get(a, a), photos.get(b, b)) for a, b in pairs), tuple(skipped))


def _first_table(path: FilePath, what: str) -> tuple[str, Table, list[Remark]]:
    file, tables = Path(path).name, read_tables(path)
    if not tables:
        raise InputError(f"{file} is empty: it has no {what} in it.")
    return file, tables[0], left_out(tables[0], tables)


def _checked(word: str, file: str, row: Row) -> str:
    limits.WORD.check(len(word), f"{file}, row {row.number}")
    return word


def _two_columns(table: Table) -> list[Row]:
    """A typed list may have 'dog = perro' or 'dog - perro'."""
    if table.separator:
        typed = [
            Row(row.number, tuple(map(tidy, _BETWEEN.split(row.cells[0], 1))))
            for row in whole_lines(table)
        ]
        return max(table.rows, typed, key=lambda rows: sum(len(r.filled) == 2 for r in rows))
    return table.rows


def _without_header(rows: list[Row], file: str, skipped: list[Remark]) -> list[Row]:
    """The rows below any title and header, with only the two columns that the header names."""
    wide = [place for place, row in enumerate(rows[:10]) if len(row.filled) > 1]
    for place in wide:
        header, below = rows[place], rows[place + 1 :]
        sides = _sides(header, below)
        if len(sides) == 2 and all(len(row.filled) != len(header.filled) for row in rows[:place]):
            skipped += [
                Remark(", ".join(r.filled), f"row {r.number}: a title") for r in rows[:place]
            ]
            skipped.append(Remark(", ".join(header.filled), "the header"))
            spare = [i for i, cell in enumerate(header.cells) if cell and i not in sides]
            skipped += [Remark(header.cells[i], "another column") for i in spare]
            return [
                Row(row.number, tuple(c for i, c in enumerate(row.cells) if i not in spare))
                for row in below
            ]
    if rows and not _has_picture(rows[0]):
        report.note(
            f"The first row of {file}, {quoted(', '.join(rows[0].filled))}, is taken as a pair. "
            "If it is a header, delete it."
        )
    return rows


def _sides(row: Row, below: Sequence[Row]) -> list[int]:
    """The columns whose cell in this row reads as a heading."""
    filled = [i for i, cell in enumerate(row.cells) if cell]
    if len(filled) == 2 and below and all(map(_has_picture, below)) and not _has_picture(row):
        return filled
    return [i for i in filled if _is_heading(row.cells[i])]


def _has_picture(row: Row) -> bool:
    return any(side.lower().endswith(PICTURE_ENDINGS) for side in row.filled)


def _is_heading(cell: str) -> bool:
    """Such as 'Spanish', 'English word' and 'Side A'."""
    words = [plain(word) for word in re.findall(r"[^\W\d_]+", cell)]
    known = [word in _HEADINGS for word in words if len(word) > 1]
    return bool(known) and all(known)


def _picture(
    side: str, file: Path, row: Row, pictures: Sequence[Photo], pixels: int, crop: Crop | None
) -> Photo:
    from deckgen.readers.pictures.collection import read_picture

    where = f"{file.name}, row {row.number}"
    wanted = PurePosixPath(side.replace("\\", "/"))
    given = [p for p in pictures if f"/{p.source}".casefold().endswith(f"/{wanted}".casefold())]
    if given:
        return min(given, key=lambda photo: len(photo.source))
    if wanted.is_absolute() or ".." in wanted.parts or ":" in side:
        raise InputError(
            f"{where}: the picture {quoted(side)} must be in the folder of {file.name}, or below."
        )
    try:
        return read_picture(_in_any_case(file.parent, wanted), pixels, crop)
    except InputError as error:
        raise InputError(f"{where}: {error}") from None


def _in_any_case(folder: Path, wanted: PurePosixPath) -> Path:
    """A list made on Windows or macOS says dog.jpg for Dog.JPG."""
    for part in wanted.parts:
        try:
            names = sorted(entry.name for entry in folder.iterdir())
        except OSError:
            names = []
        alike = (name for name in names if tidy(name).casefold() == part.casefold())
        folder /= part if part in names else next(alike, part)
    return folder


def _refuse_same_pictures(photos: dict[str, Photo], owners: dict[str, Row], file: str) -> None:
    seen: dict[bytes, str] = {}
    for side, photo in photos.items():
        first = seen.setdefault(photo.data, side)
        if owners[first] is not owners[side]:
            raise InputError(
                f"{file}: {quoted(first)} in row {owners[first].number} and {quoted(side)} in row "
                f"{owners[side].number} are the same picture, so two cards could match twice."
            )
