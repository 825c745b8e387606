"""A class list, from a gradebook's export, a spreadsheet or a plain list of names."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from deckgen import limits, report
from deckgen.errors import InputError, listed, quoted
from deckgen.messages import Message
from deckgen.options import FilePath
from deckgen.readers.found import Remark, note_remarks
from deckgen.readers.roster.columns import Columns, find_columns
from deckgen.readers.roster.headings import find_header, is_code
from deckgen.readers.roster.names import LAST_FIRST, is_inverted, spoken
from deckgen.readers.text.tables import (
    Row,
    Table,
    left_out,
    plain,
    read_tables,
    whole_lines,
    without_comments,
)

_NO_STUDENT = {
    *("pointspossible", "points", "maxpoints", "maximumpoints", "date", "duedate", "total"),
    *("totals", "average", "classaverage", "overallaverage", "mean", "median", "sum"),
}
_TITLE = re.compile(r"(?i):$|\b(class|roster|list|period|grade|section|students|klasse|classe)\b")


@dataclass(frozen=True)
class Student:
    name: str
    id: str | None
    key: str
    """What their puzzles follow from: no other student's, and the same whoever joins or leaves.
    Only namesakes without ids are told apart by their order."""


@dataclass(frozen=True)
class Roster:
    students: tuple[Student, ...]
    skipped: tuple[Remark, ...]
    name_columns: tuple[str, ...]
    """The headings, or else numbers, of the columns that were read."""
    id_column: str | None


def read_roster(
    path: FilePath, name_column: str | None = None, id_column: str | None = None
) -> Roster:
    """Columns are given by heading, number or letter: 'First+Last', '2'; and 'none' for no ids."""
    file = Path(path).name
    asked = (name_column, id_column)
    table, skipped = _chosen(read_tables(path), file, asked)
    is_list = id_column is None and name_column in (None, "1") and _is_list(table)
    rows = without_comments(whole_lines(table) if is_list else table.rows, skipped)
    header, body = _header_and_body(rows, asked, skipped)
    columns = find_columns(header, body, file, name_column, id_column)
    named = list(_named_rows(body, columns, file, table.separator, skipped))
    if not named:
        found = f" Skipped: {listed(skipped[:5], 'and')}." if skipped else ""
        raise InputError(f"{file} has no students in it.{found}")
    if not header:
        _check_headless(named, columns, file)
    students = _students(named, columns, file)
    note_remarks(f"Skipped in {file}", skipped)
    id_label = None if columns.id is None else columns.label(columns.id)
    return Roster(students, tuple(skipped), tuple(map(columns.label, columns.names)), id_label)


def _chosen(
    tables: list[Table], file: str, asked: Sequence[str | None]
) -> tuple[Table, list[Remark]]:
    """Of a workbook's sheets, the first with a header."""
    if not tables:
        raise InputError(f"{file} is empty: it has no students in it.")
    table = next((t for t in tables if t.rows[1:] and find_header(t.rows, asked)), tables[0])
    return table, left_out(table, tables)


def _is_list(table: Table) -> bool:
    """Whether the commas of a text file are those of 'Last, First', rather than of columns."""
    if table.separator != ",":
        return False
    header = find_header(table.rows)
    if header:
        return len(header.cells) == 1
    cut = [row.cells[0] for row in whole_lines(table) if "," in row.cells[0]]
    return all(LAST_FIRST.fullmatch(line) or _TITLE.search(line) for line in cut)


def _header_and_body(
    rows: list[Row], asked: Sequence[str | None], skipped: list[Remark]
) -> tuple[Row | None, list[Row]]:
    header = find_header(rows, asked)
    if header:
        start = rows.index(header)
    else:
        # Where all are called 'Class 1', 'Class 2' and so on, none is a title.
        titles = [len(row.filled) == 1 and _TITLE.search(row.filled[0]) for row in rows[:4]]
        start = next((place for place, is_title in enumerate(titles) if not is_title), 0)
    skipped += [Remark(", ".join(r.filled), f"row {r.number}: a title") for r in rows[:start]]
    if header and not re.search("(?i)name|student", header.filled[0]) and not header.filled[1:]:
        skipped.append(Remark(header.filled[0], f"row {header.number}: the header"))
    return header, rows[start + bool(header) :]


def _check_headless(named: Sequence[tuple[Row, str]], columns: Columns, file: str) -> None:
    """With no header to go by, refuse what is plainly no roster, and say what was assumed."""
    prose = [name for _, name in named if name.count(" ") > 7 or re.search(" = |[;{]$", name)]
    if 3 * len(prose) > len(named):
        raise InputError(
            f"{file} is not a roster: {quoted(prose[0])} is no name. Give one name on each line."
        )
    first, name = named[0]
    if len(first.filled) > 1:
        report.note(f"{file} has no header, so its first row is a student: {quoted(name)}.")
    elif turned := [name for row, name in named if is_inverted(row.cell(columns.names[0]))]:
        report.note(f"Commas in {file} are read as 'Last, First', giving {quoted(turned[0])}.")


def _named_rows(
    rows: Sequence[Row], columns: Columns, file: str, separator: str | None, skipped: list[Remark]
) -> Iterator[tuple[Row, str]]:
    header, count = columns.header, 0
    for row in rows:
        name = spoken([row.cell(column) for column in columns.names], columns.as_asked)
        if why := _why_not(row, name, columns):
            skipped.append(Remark(name or ", ".join(row.filled), f"row {row.number}: {why}"))
            continue
        where = f"{file}, row {row.number}"
        if not name:
            raise InputError(
                Message(
                    "{where}: the student with the id {id} has no name. Add it, or choose "
                    "another column with {--name-column}.",
                    where=where,
                    id=quoted(row.cell(columns.id)),
                )
            )
        if header and separator and any(row.cells[len(header.cells) :]):
            raise InputError(
                f"{where} has more cells than the header. If a name has {quoted(separator)} in "
                'it, put the name in "double quotes".'
            )
        limits.NAME.check(len(name), where)
        limits.NAME.check(len(row.cell(columns.id)), where)
        count += 1
        if count > limits.STUDENTS.most:
            limits.STUDENTS.check(len(rows), file)
        yield row, name


def _why_not(row: Row, name: str, columns: Columns) -> str | None:
    """Why a row is no student's."""
    header, has_id = columns.header, bool(row.cell(columns.id))
    if header and row.filled[:4] == header.filled[:4]:
        return "the header again"
    if not name:
        is_label = plain(row.filled[0]) in _NO_STUDENT
        return None if has_id and not is_label else "no name"
    if plain(name) == "teststudent" or any(c.endswith("_previewuser") for c in row.cells):
        return "the gradebook's test student"
    if plain(name) in _NO_STUDENT and not is_code(row.cell(columns.id)):
        return "not a student"
    if re.fullmatch("[-=_*: ]+", "".join(row.cells)):
        return "a ruled line"
    if not has_id and re.match(r"(?i)total\b.*\d|\d+ (students|rows)\b", name):
        return "not a student"
    return None


def _students(named: Sequence[tuple[Row, str]], columns: Columns, file: str) -> tuple[Student, ...]:
    seen: dict[str, tuple[Row, str]] = {}
    namesakes: Counter[str] = Counter()
    students = []
    for row, name in named:
        # Data tools write the id 1001 as 1001.0 when another student has none.
        if id := re.sub(r"^(\d+)[.,]0$", r"\1", row.cell(columns.id)):
            if re.fullmatch(r"\d[.,]\d+E\+\d+", id):
                raise InputError(
                    Message(
                        "{file}, row {row}: a spreadsheet has rounded the id to {id}. Export "
                        "the roster again, or choose another column, or none, with {--id-column}.",
                        file=file,
                        row=row.number,
                        id=id,
                    )
                )
            first, first_name = seen.setdefault(id, (row, name))
            if first is not row:
                raise InputError(
                    Message(
                        "{file} has the id {id} twice: for {first_name} in row {first_row} and "
                        "{name} in row {row}. Correct it, or choose another column, or none, "
                        "with {--id-column}.",
                        file=file,
                        id=quoted(id),
                        first_name=quoted(first_name),
                        first_row=first.number,
                        name=quoted(name),
                        row=row.number,
                    )
                )
            key = f"id {id}"
        else:
            namesakes[name] += 1
            key = f"name {namesakes[name]} {name}"
        students.append(Student(name, id or None, key))
    if columns.id is not None:
        note_remarks(
            f"With no id in {file}, so known by name",
            [Remark(name, f"row {row.number}") for row, name in named if not row.cell(columns.id)],
        )
    if twice := [quoted(name) for name, count in namesakes.items() if count > 1]:
        report.note(
            f"{file} has {listed(twice[:10], 'and')} more than once. Each gets a different sheet; "
            "add ids to tell them apart on the key."
        )
    return tuple(students)
