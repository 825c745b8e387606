"""The rows of a list, less all that is no entry: titles, header, numbering and spare columns."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path

from deckgen import limits, report
from deckgen.errors import InputError, OptionError
from deckgen.messages import Message
from deckgen.options import FilePath
from deckgen.readers.found import Remark
from deckgen.readers.lists import headings
from deckgen.readers.lists.anki import Export, read_export
from deckgen.readers.lists.separators import cut_as_told, find_sign, sign_named
from deckgen.readers.text.tables import (
    SEPARATORS,
    Row,
    Table,
    left_out,
    read_tables,
    without_comments,
)

_BULLET = r"[•◦▪●*]|[-–](?![0-9]| [0-9]+$)"
_NUMBER = r"\(?([0-9]{1,4})[.)]"
_MARK = re.compile(rf"(?:(?:{_BULLET})\s+|{_NUMBER}(?:\s+|(?=[^\W\d])))(?=\S)")
_TABBED_MARK = re.compile(rf"(?m)^( *(?:{_BULLET}|{_NUMBER}))\t(?=.*(?:=| [-–—→] ))")
_COUNTER = re.compile(rf"{_BULLET}|#?\(?([0-9]{{1,4}})[.)]?")


@dataclass
class ListFile:
    name: str
    table: Table
    export: Export
    skipped: list[Remark]
    sign: str | None = None
    """What its lines were cut at."""


def open_list(path: FilePath, if_empty: str) -> ListFile:
    name, tables = Path(path).name, read_tables(path)
    if not tables:
        raise InputError(if_empty)
    return ListFile(name, tables[0], read_export(tables[0].text), left_out(tables[0], tables))


def cut_rows(file: ListFile, separator: str | None) -> list[Row]:
    """The cells of a workbook, or the lines of a text cut at its one separator."""
    if file.table.separator is None:
        if separator is not None:
            raise OptionError(
                Message(
                    "{file} is a workbook, with its own columns. Leave out {--separator}.",
                    file=file.name,
                ),
                "separator",
            )
        return without_comments(file.table.rows, file.skipped)
    # A word processor puts a tab after a list's numbers, and Markdown a rule below its header.
    text = re.sub(r"(?m)^(?:[ |:]*-{3,}[-|: ]*|[,;]+)$", "", file.export.text)
    untabbed = _TABBED_MARK.sub(r"\1 ", text)
    text = untabbed if "\t" not in untabbed else text
    stated = separator
    # A spreadsheet may have saved an export again, with its header and another separator.
    if stated is None and (named := file.export.header.get("separator")):
        stated = named if sign_named(named) in text or not re.search("[,;\t]", text) else None
    if stated is None and file.table.separator not in SEPARATORS:
        stated = file.table.separator  # from a first line 'sep='
    file.sign = (
        find_sign(text, file.name, headings.is_header) if stated is None else sign_named(stated)
    )
    rows = without_comments(cut_as_told(text, file.sign), file.skipped)
    if not file.export.header:
        if any(re.search(r"</(b|i|div|span)>|<br>|&nbsp;", c) for row in rows for c in row.cells):
            report.note(
                Message(
                    "The HTML in {file} prints as it is typed. To print only its text, make "
                    "#html:true the file's first line.",
                    file=file.name,
                )
            )
        return rows
    if named := file.export.header.get("columns"):
        rows = [*cut_as_told(named, file.sign), *rows]
    spare, shown = file.export.bookkeeping, file.export.shown
    rows = [
        Row(row.number, tuple("" if i in spare else shown(c) for i, c in enumerate(row.cells)))
        for row in rows
    ]
    return [row for row in rows if row.filled]


def below_header(
    file: ListFile, rows: list[Row], asked: Sequence[str]
) -> tuple[Row | None, list[Row]]:
    """The header, if there is one, and the rows below it and any title."""
    for place, row in enumerate(rows[:10]):
        is_told = headings.names_columns(row, asked) or "columns" in file.export.header
        is_first = all(len(above.filled) != len(row.filled) for above in rows[:place])
        if is_told or (is_first and headings.is_header(row)):
            skip_titles(file, rows[:place])
            file.skipped.append(Remark(", ".join(row.filled), Message("the header")))
            return row, rows[place + 1 :]
    return None, rows


def skip_titles(file: ListFile, rows: Sequence[Row]) -> None:
    file.skipped += [
        Remark(", ".join(row.filled), Message("row {row}: a title", row=row.number)) for row in rows
    ]


def only_columns(rows: Sequence[Row], columns: Sequence[int]) -> list[Row]:
    kept = (Row(row.number, tuple(map(row.cell, columns))) for row in rows)
    return [row for row in kept if row.filled]


def without_counter(rows: list[Row], columns: list[int], wanted: int) -> list[int]:
    """The columns, less a first one that only counts the rows."""
    marks = [_COUNTER.fullmatch(row.cell(columns[0])) for row in rows] if columns[wanted:] else []
    return columns[1:] if marks and all(marks) and _counts(marks) else columns


def without_numbers(rows: list[Row]) -> list[Row]:
    """'1. dog' and '2. cat' are numbered; '1. Mai' and '3. Oktober' are dates."""
    marks = [_MARK.match(row.cells[0]) for row in rows]
    if 2 * sum(map(bool, marks)) <= len(rows) or not (rows[1:] and _counts(marks)):
        return rows
    bare = [
        Row(row.number, (row.cells[0][mark.end() if mark else 0 :], *row.cells[1:]))
        for row, mark in zip(rows, marks, strict=True)
    ]
    # In '1. Klasse' and '2. Klasse' the number is all that differs.
    return bare if 2 * len({row.cells[0] for row in bare}) > len(rows) else rows


def _counts(marks: Sequence[re.Match[str] | None]) -> bool:
    """Bullets, or numbers that mostly go up by one: a list may have lost a few lines."""
    numbers = [int(mark[1]) for mark in marks if mark and mark[1]]
    steps = [b - a for a, b in pairwise(numbers)]
    return 2 * steps.count(1) >= len(steps) or set(numbers) == {1}


def checked(word: str, file: ListFile, row: Row) -> str:
    if len(word) > limits.WORD.most:
        limits.WORD.check(len(word), Message("{file}, row {row}", file=file.name, row=row.number))
    return word
