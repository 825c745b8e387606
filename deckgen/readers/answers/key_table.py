"""A class set's NAME-key.csv or NAME-key.xlsx, as a marking record that has no bubbles."""

import re
from collections.abc import Sequence
from pathlib import Path

from deckgen import limits
from deckgen.document.outline import Student
from deckgen.engine.codes import is_code
from deckgen.errors import InputError
from deckgen.languages import CODES
from deckgen.marking.record import PrintedPuzzle, PrintedSheet, Record
from deckgen.messages import Message
from deckgen.options import FilePath
from deckgen.readers.roster.headings import role_of
from deckgen.readers.text.tables import Row, read_tables

_MARK = re.compile("'?[0-9a-f]{6}")


def as_written(cell: str) -> str:
    """Without the apostrophe that keeps a cell of a CSV from being a formula or a number."""
    return re.sub(r"^'(?=[-=+@0-9＝＋－＠])", "", cell)


def code_columns(rows: Sequence[Row]) -> list[int]:
    """Where a key has its codes. Headings are not read, as they may be in any language."""
    cells = next((row.cells for row in rows[1:] if _MARK.fullmatch(row.cell(2))), ())
    found = {i for i, cell in enumerate(cells) if is_code(cell)}
    # A name, an id and a sheet mark come first, then as many answers as codes.
    ranges = (range(3 + count, 3 + 2 * count) for count in range(len(found), 0, -1))
    return list(next(filter(found.issuperset, ranges), ()))


def read_key(path: FilePath) -> Record:
    name, tables = Path(path).name, read_tables(path)
    rows = sorted([*tables[0].rows, *tables[0].hidden]) if tables else []
    codes = code_columns(rows)
    if not codes:
        raise InputError(
            Message(
                "{file} is not a class set's key, or its columns have been moved. Give first the "
                "NAME-key.csv that came with the quiz, or the NAME-marking.json of {--bubbles}.",
                file=name,
            )
        )
    start = next(i for i, row in enumerate(rows) if i and _MARK.fullmatch(row.cell(2)))
    head = max(rows[:start], key=lambda row: len(row.filled))
    body = [row for row in rows[start:] if row.cell(codes[0])]
    limits.STUDENTS.check(len(body), name)
    further = [i for i in range(codes[-1] + 2, len(head.cells)) if head.cell(i)]
    languages = [i for i in further if _holds_languages(i, head, body)]
    further = [i for i in further if i not in languages]
    section = further.pop(0) if further and not re.search("[0-9]", head.cell(further[0])) else None
    points = further[: len(codes)]
    numbers = [re.findall("[0-9]+", head.cell(i)) for i in points]
    if numbers != [[str(n)] for n in range(1, len(codes) + 1)]:
        points = []  # They are the teacher's own columns.
    versions = _versions(body)
    sheets = []
    for row, version in zip(body, versions, strict=True):
        worth = [_points(row, i, name) for i in points] or [1] * len(codes)
        puzzles = zip(map(row.cell, codes), worth, strict=True)
        student = Student(as_written(row.cell(0)), as_written(row.cell(1)) or None)
        sheet = PrintedSheet(
            None if version else student,
            tuple(PrintedPuzzle(code, (), (), points=each) for code, each in puzzles),
            (),
            as_written(row.cell(2)),
            version,
            as_written(row.cell(section)) or None,
            next(filter(None, map(row.cell, languages)), None),
        )
        sheets.append(sheet)
    return Record(tuple(sheets))


def _holds_languages(column: int, head: Row, body: Sequence[Row]) -> bool:
    cells = {row.cell(column) for row in body} - {""}
    return bool(cells) and cells <= set(CODES) and role_of(head.cell(column)) != "section"


def _versions(rows: Sequence[Row]) -> list[int | None]:
    """Numbered versions have no ids, and names that differ only in their numbers, 1 and up."""
    names = [re.fullmatch(r"(\D+)([0-9]{1,5})(\D*)", row.cell(0)) for row in rows]
    numbers = [int(name[2]) for name in names if name]
    is_alike = len({(name[1], name[3]) for name in names if name}) == 1
    is_counted = sorted(numbers) == list(range(1, len(rows) + 1))
    if is_alike and is_counted and not any(row.cell(1) for row in rows):
        return list(numbers)
    return [None] * len(rows)


def _points(row: Row, column: int, name: str) -> float:
    if not re.fullmatch(r"[0-9]{1,6}([.,][0-9]+)?", cell := row.cell(column)):
        raise InputError(
            Message(
                "{file}, row {row}: a puzzle's points must be a number.", file=name, row=row.number
            )
        )
    return float(cell.replace(",", "."))
