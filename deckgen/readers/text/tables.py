"""Rows of text cells, from a workbook or from a text file with any usual separator."""

import csv
import re
import unicodedata
from collections.abc import Iterable, Iterator
from io import StringIO
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from deckgen import limits
from deckgen.errors import InputError, quoted
from deckgen.messages import Message
from deckgen.options import FilePath
from deckgen.readers.found import Remark
from deckgen.readers.text.textfile import decoded, read_bytes, tidy, unfenced
from deckgen.readers.text.workbooks import Line, sheets

COLUMNS = 500
"""Names, ids and words are never further right; marks and formatting can be."""

SEPARATORS = "\t;|,"
"""In order of preference: a comma is the likeliest to be part of a name."""

_MARKUP = re.compile(r'(?i)<(!doctype|html|table|\?xml|svg|meta)\b|\[?\s*\{\s*"\w+"\s*:')
_BULLET = re.compile(r"^(?:[-*•–]|[0-9]{1,4}[.)])\s+")


class Row(NamedTuple):
    number: int
    """From 1, as the user's editor or spreadsheet counts."""
    cells: tuple[str, ...]

    def cell(self, column: int | None) -> str:
        return self.cells[column] if column is not None and column < len(self.cells) else ""

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]


class Table(NamedTuple):
    rows: list[Row]
    """Those that are not empty."""
    sheet: str | None = None
    text: str = ""
    separator: str | None = None
    hidden: tuple[Row, ...] = ()
    """A workbook's rows that a filter or the user has hidden. They are not among `rows`."""


def read_tables(path: FilePath, line_break: str = "") -> list[Table]:
    """A workbook's visible sheets that hold anything, or the one table of a text file.

    A cell's lines are joined by a space, after `line_break`.
    """
    data, name = read_bytes(path, limits.TEXT_FILE), Path(path).name
    found = sheets(data, name, COLUMNS)
    if found is None:
        tables = [_text_table(decoded(data, name), name, line_break)]
    else:
        tables = [_sheet_table(title, lines, line_break) for title, lines in found]
    if any(table.hidden for table in tables) and not any(table.rows for table in tables):
        raise InputError(
            Message(
                "All the rows of {file} are hidden. Clear its filter, and save it again.", file=name
            )
        )
    return [table for table in tables if table.rows]


def left_out(table: Table, tables: Iterable[Table]) -> list[Remark]:
    """What is not read of a workbook when `table` is: its hidden rows, and the other sheets."""
    hidden = [
        Remark(", ".join(row.filled[:2]), Message("hidden or filtered out")) for row in table.hidden
    ]
    why = Message("another sheet; only {sheet} is read", sheet=quoted(table.sheet))
    return hidden + [Remark(str(other.sheet), why) for other in tables if other is not table]


def _sheet_table(title: str, lines: list[Line], line_break: str) -> Table:
    visible = _rows(((n, cells) for n, cells, is_hidden in lines if not is_hidden), line_break)
    hidden = _rows(((n, cells) for n, cells, is_hidden in lines if is_hidden), line_break)
    return Table(visible, title, hidden=tuple(hidden))


def _text_table(text: str, name: str, line_break: str) -> Table:
    if _MARKUP.match(text.lstrip()[:200]):
        raise InputError(
            Message(
                "{file} is a web page, XML or JSON, not a list. Save it as CSV or XLSX.", file=name
            )
        )
    limits.ROWS.check(text.count("\n"), name)
    text = unfenced(text)
    if stated := re.match(r'"?sep=(.)"?[,;\t]*(?=\n)', text, re.IGNORECASE):
        text, separator = text[stated.end() :], stated[1]
    else:
        separator = _separator(text)
    # Spreadsheets may pad each row with thousands of empty cells.
    lines = (line.rstrip(separator) for line in text.split("\n"))
    limits.CELLS.check(sum(min(line.count(separator) + 1, COLUMNS) for line in lines), name)
    try:
        return Table(_rows(_split(text, separator), line_break), None, text, separator)
    except (csv.Error, ValueError):
        raise InputError(
            Message("{file} has a line too long to be a row of a list.", file=name)
        ) from None


def cut_at(text: str, separator: str) -> list[Row]:
    """A text's rows, cut at one character as in CSV."""
    return _rows(_split(text, separator))


def _separator(text: str) -> str:
    """One that cuts every line, or else one that cuts most of them."""
    sample = text[:100_000]
    if len(sample) < len(text):
        sample = sample.rpartition("\n")[0]
    widths = {
        separator: [len(row) for _, row in islice(_split(sample, separator), 200) if any(row)]
        for separator in SEPARATORS
    }
    cuts = {separator: sum(width > 1 for width in widths[separator]) for separator in SEPARATORS}
    likely = [separator for separator in SEPARATORS if cuts[separator] > 0.6 * max(cuts.values())]
    whole = [separator for separator in likely if min(widths[separator]) > 1]
    return (whole or likely or ",")[0]


def _split(text: str, separator: str) -> Iterator[tuple[int, list[str]]]:
    """Quotes as CSV has them. One that is never closed must not swallow the rows after it."""
    lines = list(StringIO(text))
    at = 0
    while at < len(lines):
        taken = 1
        if lines[at].count('"') % 2:
            taken = _quoted_lines(lines[at : at + 50], separator)
        if taken:
            row = next(
                csv.reader(lines[at : at + taken], delimiter=separator, skipinitialspace=True)
            )
        else:
            row = lines[at].split(separator)
        yield at + 1, row
        at += taken or 1


def _quoted_lines(lines: list[str], separator: str) -> int:
    """How many lines the first row takes, or 0 if its quotes do not pair up."""
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True)
    try:
        next(reader)
    except csv.Error:
        return 0
    return reader.line_num


def _rows(numbered: Iterable[tuple[int, list[str]]], line_break: str = "") -> list[Row]:
    if line_break:
        numbered = (
            (number, [f"{line_break} ".join(filter(str.strip, c.splitlines())) for c in cells])
            for number, cells in numbered
        )
    rows = (Row(number, tuple(map(_cell, cells[:COLUMNS]))) for number, cells in numbered)
    return [row for row in rows if any(row.cells)]


def _cell(text: str) -> str:
    """Exports write ="0042" to keep a spreadsheet from dropping the zeros."""
    text = text and tidy(text)
    return text[2:-1] if text[:2] == '="' and text[2:].find('"') == len(text) - 3 >= 0 else text


def whole_lines(table: Table) -> list[Row]:
    """A text file as one column: for lists whose commas are part of the entries."""
    lines = [_unquoted(line.strip()) for line in table.text.split("\n")]
    # Bullets or numbers on most lines belong to the list, not to its entries.
    if 2 * sum(bool(_BULLET.match(line)) for line in lines) > max(2, sum(map(bool, lines))):
        lines = [_BULLET.sub("", line) for line in lines]
    return _rows((number, [line]) for number, line in enumerate(lines, 1))


def _unquoted(line: str) -> str:
    is_quoted = line[:1] == line[1:][-1:] == '"' and '"' not in line[1:-1].replace('""', "")
    return line[1:-1].replace('""', '"') if is_quoted else line


def without_comments(rows: list[Row], skipped: list[Remark]) -> list[Row]:
    """'# Animals' is a comment, and so is Anki's '#separator:tab'; but not '#1', nor a header."""
    kept = []
    for row in rows:
        if re.match(r"#+ (?!of )\w|#[a-z ]+:", row.cell(0)):
            skipped.append(Remark(row.cell(0), Message("row {row}: a comment", row=row.number)))
        else:
            kept.append(row)
    return kept


def plain(label: str) -> str:
    """A heading without its case, accents, spacing and punctuation."""
    return "".join(c for c in unicodedata.normalize("NFKD", label.casefold()) if c.isalnum())
