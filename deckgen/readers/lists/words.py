"""Words for cards: a list with one a line, or one column of a table."""

from collections.abc import Sequence
from pathlib import Path

from deckgen import report
from deckgen.errors import InputError, OptionError, quoted
from deckgen.messages import Message
from deckgen.options import FilePath
from deckgen.readers.found import DoubtsNote, Found, Remark, SkippedNote, note_remarks
from deckgen.readers.lists import headings
from deckgen.readers.lists.rows import (
    ListFile,
    below_header,
    checked,
    cut_rows,
    only_columns,
    open_list,
    without_counter,
    without_numbers,
)
from deckgen.readers.text.tables import Row, plain, whole_lines, without_comments

_HEADERS = (["word"], ["words"], ["term"], ["terms"], ["vocabulary"], ["wordlist"])


def read_words(
    path: FilePath, separator: str | None = None, columns: Sequence[str] = ()
) -> Found[str]:
    """One word or phrase a line, or a row of a table's only column, or of the one in `columns`."""
    if columns[1:]:
        message = Message("{--words} takes one column. For two faces of each, use {--pairs}.")
        raise OptionError(message, "columns")
    file = open_list(path, Message("{file} is empty: it has no words in it.", file=Path(path).name))
    if columns or separator is not None or file.export.header:
        rows = _column(file, cut_rows(file, separator), columns)
    else:
        rows = _lines(file)
    words: dict[str, Row] = {}
    for row in rows:
        word = checked(row.filled[0], file, row)
        if (first := words.setdefault(word, row)) is not row:
            file.skipped.append(
                Remark(
                    word,
                    Message(
                        "row {row}: a duplicate of row {first}", row=row.number, first=first.number
                    ),
                )
            )
    if not words:
        raise InputError(Message("{file} has no words in it.", file=file.name))
    cases: dict[str, str] = {}
    doubts = tuple(
        Remark(word, Message("differs from {twin} only in its capitals", twin=quoted(twin)))
        for word in words
        if (twin := cases.setdefault(word.lower(), word)) != word
    )
    note_remarks(Message("Skipped in {file}", file=file.name), file.skipped, kind=SkippedNote)
    note_remarks(Message("Check in {file}", file=file.name), doubts, kind=DoubtsNote)
    return Found(tuple(words), tuple(file.skipped), doubts)


def _lines(file: ListFile) -> list[Row]:
    table, name = file.table, file.name
    # In a text file a comma is part of a phrase; in a spreadsheet's export it starts a column.
    is_text = table.separator not in (None, "\t") and not name.lower().endswith(".csv")
    is_whole = table.separator and all(len(row.cells) == 1 for row in table.rows)
    if is_text and len(table.rows) == 1 and table.rows[0].filled[2:]:
        raise InputError(
            Message("{file} has all its words on one line. Put one on each line.", file=name)
        )
    if is_text and table.rows[1:] and all(len(row.filled) == 2 for row in table.rows):
        report.note(
            Message("Each line of {file} is one symbol. For two faces, use {--pairs}.", file=name)
        )
    is_padded = all(len(row.filled) == 1 < len(row.cells) for row in table.rows[:-1] or table.rows)
    rows = whole_lines(table) if is_whole or (is_text and not is_padded) else table.rows
    rows = without_comments(rows, file.skipped)
    if rows and not is_text and [plain(cell) for cell in rows[0].filled] in _HEADERS:
        file.skipped.append(Remark(rows.pop(0).filled[0], Message("the header")))
    return _column(file, rows, ())


def _column(file: ListFile, rows: list[Row], asked: Sequence[str]) -> list[Row]:
    if asked and rows:
        header, body = below_header(file, rows, asked)
        columns = headings.asked_columns(asked, [header, *body] if header else body, file.name)
        return without_numbers(only_columns(body, columns))
    if any(row.filled[1:] for row in rows):
        rows = only_columns(rows, without_counter(rows, headings.filled_columns(rows), 1))
    if wide := next((row for row in rows if row.filled[1:]), None):
        raise InputError(
            Message(
                "{file}, row {row} has several columns: {cells}. Put one word on each line, or "
                "choose one with {--columns}; for two faces of each symbol, use {--pairs}.",
                file=file.name,
                row=wide.number,
                cells=quoted(", ".join(wide.filled)),
            )
        )
    return without_numbers([Row(row.number, tuple(row.filled)) for row in rows])
