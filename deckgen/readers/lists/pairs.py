"""Pairs for cards: the two faces of a symbol on each row."""

from collections.abc import Sequence
from pathlib import Path

from deckgen import report
from deckgen.decks.own_symbols import NO_PICTURE, Side
from deckgen.decks.photo import Crop, Photo
from deckgen.errors import InputError, OptionError, quoted
from deckgen.messages import Message, joined
from deckgen.options import FilePath
from deckgen.readers.found import Found, Remark, SkippedNote, note_remarks
from deckgen.readers.lists import headings
from deckgen.readers.lists.picture_cells import PictureFinder, is_file_name
from deckgen.readers.lists.rows import (
    ListFile,
    below_header,
    checked,
    cut_rows,
    only_columns,
    open_list,
    skip_titles,
    without_counter,
    without_numbers,
)
from deckgen.readers.lists.separators import has_sign, name_of
from deckgen.readers.text.tables import Row

_MOST_TITLES = 3
_TYPED = ("=", "→", "-", ":")


def read_pairs(
    path: FilePath,
    pictures: Sequence[Photo] = (),
    pixels: int = 600,
    crop: Crop | None = None,
    separator: str | None = None,
    columns: Sequence[str] = (),
) -> Found[tuple[Side, ...]]:
    """Two faces a row. One such as dog.png is that of `pictures`, or else a file beside this."""
    if columns and len(columns) != 2:
        raise OptionError(Message("{--pairs} takes two columns, as in {--columns:1,3}."), "columns")
    file = open_list(path, Message("{file} is empty: it has no pairs in it.", file=Path(path).name))
    header, rows = _two_columns(file, cut_rows(file, separator), columns)
    rows = _distinct(file, rows)
    if not rows:
        raise InputError(Message("{file} has no pairs in it.", file=file.name))
    finder = PictureFinder(Path(path), pictures, pixels, crop)
    pairs = finder.sides(rows, [i for i in (0, 1) if headings.heads_pictures(header[i])])
    _refuse_repeats(file, rows, pairs)
    note_remarks(Message("Skipped in {file}", file=file.name), file.skipped, kind=SkippedNote)
    return Found(tuple(pairs), tuple(file.skipped))


def _two_columns(
    file: ListFile, rows: list[Row], asked: Sequence[str]
) -> tuple[Sequence[str], list[Row]]:
    """The two headings, which may be empty, and rows of two cells."""
    header, rows = below_header(file, rows, asked)
    if header is None:
        header, rows = _unlabeled_header(file, rows)
    if not rows:
        return ("", ""), []
    top = [header, *rows] if header else rows
    columns = headings.filled_columns(top)
    if asked:
        columns = headings.asked_columns(asked, top, file.name)
    elif header and len(sides := headings.side_columns(header)) == 2:
        spare = [i for i, cell in enumerate(header.cells) if cell and i not in sides]
        file.skipped += [Remark(header.cells[i], Message("another column")) for i in spare]
        columns = [i for i in columns if i not in spare]
    else:
        columns = without_counter(rows, columns, 2)
    rows = only_columns(rows, columns)
    if 2 * sum(len(row.filled) > 2 for row in rows) > len(rows):
        message: str = Message(
            "{file} has the columns {shown}. Choose two, as in {--columns:{two}}.",
            file=file.name,
            shown=headings.shown_columns(top),
            two=f"{columns[0] + 1},{columns[-1] + 1}",
        )
        if file.sign in _TYPED:
            other = Message("If the lines are cut at the wrong sign, give {--separator}.")
            message = joined([message, other])
        raise InputError(message, "columns")
    labels = [header.cell(column) if header else "" for column in columns]
    if len(labels) == 2 and sum(pictured := list(map(headings.heads_pictures, labels))) == 1:
        rows = [_or_no_picture(row, pictured.index(True)) for row in rows]
    if wrong := next((row for row in rows if len(row.filled) != 2), None):
        raise InputError(_not_a_pair(file, wrong))
    rows = without_numbers([Row(row.number, tuple(row.filled)) for row in rows])
    is_entry = any(is_file_name(cell) or cell.isdecimal() for cell in rows[0].cells)
    if not (header or is_entry or file.export.header):
        report.note(
            Message(
                "The first row of {file}, {cells}, is taken as a pair. If it is a header, delete "
                "it.",
                file=file.name,
                cells=quoted(", ".join(rows[0].cells)),
            )
        )
    return labels, rows


def _or_no_picture(row: Row, column: int) -> Row:
    cells = list(row.cells)
    if cells[column].lower() in ("", "-", NO_PICTURE):
        cells[column] = NO_PICTURE
    return Row(row.number, tuple(cells))


def _unlabeled_header(file: ListFile, rows: list[Row]) -> tuple[Row | None, list[Row]]:
    """Lines of one cell at the top are titles. Above names of pictures, any words are a header."""
    start = next((i for i, row in enumerate(rows) if row.filled[1:]), 0)
    if start <= min(_MOST_TITLES, len(rows) / 3) and not any(
        has_sign(row.filled[0]) for row in rows[:start] if row.filled[0].count(" ") < 5
    ):
        skip_titles(file, rows[:start])
        rows = rows[start:]
    names_files = [any(map(is_file_name, row.cells)) for row in rows]
    if rows[1:] and len(rows[0].filled) == 2 and all(names_files[1:]) and not names_files[0]:
        file.skipped.append(Remark(", ".join(rows[0].filled), Message("the header")))
        return Row(rows[0].number, ()), rows[1:]
    return None, rows


def _not_a_pair(file: ListFile, row: Row) -> str:
    start = Message(
        "{file}, row {row}: {cells} is not a pair.",
        file=file.name,
        row=row.number,
        cells=quoted(", ".join(row.filled)),
    )
    if file.sign is None:
        return Message("{problem} Fill two cells of each row.", problem=start)
    sign = name_of(file.sign)
    if row.filled[1:]:
        return Message(
            '{problem} A side that has the separator ({sign}) in it needs "double quotes".',
            problem=start,
            sign=sign,
        )
    return Message(
        "{problem} Give two sides, with the same sign between them on every line. It is taken to "
        "be {sign}; for another, give {--separator}.",
        problem=start,
        sign=quoted(sign),
    )


def _distinct(file: ListFile, rows: list[Row]) -> list[Row]:
    pairs: dict[frozenset[str], Row] = {}
    for row in rows:
        first = pairs.setdefault(frozenset(checked(side, file, row) for side in row.cells), row)
        if first is not row:
            why = Message(
                "row {row}: a duplicate of row {first}", row=row.number, first=first.number
            )
            file.skipped.append(Remark(", ".join(row.cells), why))
    return list(pairs.values())


def _refuse_repeats(file: ListFile, rows: list[Row], pairs: list[tuple[Side, ...]]) -> None:
    seen: dict[object, tuple[str, Row]] = {}
    for row, pair in zip(rows, pairs, strict=True):
        for cell, side in zip(row.cells, pair, strict=True):
            name, first = seen.setdefault(
                side.data if isinstance(side, Photo) else side, (cell, row)
            )
            if first is row:
                continue
            if name == cell:
                raise InputError(
                    Message(
                        "{file} has {cell} in rows {first} and {row}, so two cards could match "
                        "twice. Change one, or leave a row out.",
                        file=file.name,
                        cell=quoted(cell),
                        first=first.number,
                        row=row.number,
                    )
                )
            raise InputError(
                Message(
                    "{file}: {name} in row {first} and {cell} in row {row} are the same picture, "
                    "so two cards could match twice.",
                    file=file.name,
                    name=quoted(name),
                    first=first.number,
                    cell=quoted(cell),
                    row=row.number,
                )
            )
