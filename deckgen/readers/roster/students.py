"""A class list, from a gradebook's export, a spreadsheet or a plain list of names."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from deckgen import limits, report
from deckgen.errors import InputError, listed, quoted
from deckgen.messages import Message, joined
from deckgen.options import FilePath
from deckgen.readers.found import DoubtsNote, Remark, SkippedNote, note_remarks, with_skipped
from deckgen.readers.roster.columns import Columns, find_columns, letter
from deckgen.readers.roster.headings import find_header
from deckgen.readers.roster.identity import clean_id, key_of, namesake_key
from deckgen.readers.roster.names import is_inverted, plain_set, spoken
from deckgen.readers.roster.others import Person, doubts, why_not
from deckgen.readers.roster.sections import headings, is_section, sections
from deckgen.readers.roster.typed import TypedLine, entry, typed_rows
from deckgen.readers.text.tables import (
    Row,
    Table,
    left_out,
    plain,
    read_tables,
    without_comments,
)

_NO = plain_set("0, n, no, false, none, n/a, nein, falsch, non, faux, falso, não, nee, нет, 否, لا")
_LARGE = re.compile("(en)?large(d|r)?(print|font|text|type)|grossdruck|groscaracteres|letragrande")


@dataclass(frozen=True)
class Student:
    name: str
    id: str | None
    key: str
    """What their puzzles follow from: the same whoever joins or leaves. Only namesakes without
    ids are told apart by their order."""
    section: str | None = None
    """From a column such as Section or Class, or else from the heading that they are under."""
    large_print: bool = False
    language: str | None = None
    """As the roster's Language column has it: 'es', 'Spanish', 'Español'."""
    row: int = field(default=0, compare=False)
    """The `number` of their row in the roster's `table`."""


@dataclass(frozen=True)
class Roster:
    students: tuple[Student, ...]
    skipped: tuple[Remark, ...]
    doubts: tuple[Remark, ...]
    """About rows that are among the students all the same."""
    table: Table
    """All that was read, with the sheet's name, or the text and its separator."""
    columns: Columns
    name_columns: tuple[str, ...]
    """The headings, or else numbers, of the columns that were read."""
    id_column: str | None
    """The first of those that gave anyone's id."""


def read_roster(
    path: FilePath, name_column: str | None = None, id_column: str | None = None
) -> Roster:
    """Columns are given by heading, number or letter: 'First+Last', '2'; and 'none' for no ids."""
    file, asked = Path(path).name, (name_column, id_column)
    table, skipped = _chosen(read_tables(path), file, asked)
    typed = typed_rows(table)
    if typed and not typed[0].cells[1:] and not _fits_a_list(name_column, id_column):
        typed = None
    rows = _uncommented(typed or table.rows, skipped)
    header, body, under = _parts(rows, asked, skipped)
    columns = find_columns(header, body, file, name_column, id_column)
    people = list(_people(body, columns, file, table.separator, skipped))
    if not people:
        raise InputError(with_skipped(Message("{file} has no students in it.", file=file), skipped))
    if not header:
        _check_headless(people, columns, file)
    keys = _keys(people, columns, file)
    students = tuple(
        _student(person, key, columns, under.get(person.row))
        for person, key in zip(people, keys, strict=True)
    )
    ids = [i for i in columns.ids if any(columns.id_place(person.row) == i for person in people)]
    doubted = tuple(doubts(people, columns))
    is_list = not header and not any(person.row.cells[1:] for person in people)
    extent = _extent(students)
    parts = [extent] if is_list else [extent, *_source(columns.names, ids)]
    report.note(Message("{file} has {students}.", file=file, students=joined(parts, ", ")))
    note_remarks(Message("Skipped in {file}", file=file), skipped, most=60, kind=SkippedNote)
    note_remarks(
        Message("Given a sheet, but check in {file}", file=file), doubted, most=60, kind=DoubtsNote
    )
    if any(person.id for person in people):
        nameless = [
            Remark(name, Message("row {row}", row=row.number)) for row, name, id in people if not id
        ]
        note_remarks(Message("With no id in {file}, so known by name", file=file), nameless)
    names, id = tuple(map(columns.label, columns.names)), columns.label(ids[0]) if ids else None
    return Roster(students, tuple(skipped), doubted, table, columns, names, id)


def _chosen(
    tables: list[Table], file: str, asked: Sequence[str | None]
) -> tuple[Table, list[Remark]]:
    """Of a workbook's sheets, the first with a header."""
    if not tables:
        raise InputError(Message("{file} is empty: it has no students in it.", file=file))
    table = next((t for t in tables if t.rows[1:] and find_header(t.rows, asked)), tables[0])
    return table, left_out(table, tables)


def _fits_a_list(name_column: str | None, id_column: str | None) -> bool:
    """To ask for a second column is to say that the commas make columns."""
    return name_column in (None, "1") and plain(id_column or "none") == "none"


def _uncommented(rows: list[Row], skipped: list[Remark]) -> list[Row]:
    """'# Period 2' is a heading, as Markdown writes one."""
    return [row for row in rows if is_section(row.cell(0)) or without_comments([row], skipped)]


def _parts(
    rows: list[Row], asked: Sequence[str | None], skipped: list[Remark]
) -> tuple[Row | None, list[Row], dict[Row, str]]:
    """The header, the rows that may be students, and the heading that each of those is under."""
    header = find_header(rows, asked)
    start = rows.index(header) if header else 0
    above, below = rows[:start], rows[start + bool(header) :]
    found = headings(below, entry, is_top=not header)
    body = [row for row in below if row not in found]
    heads = [row for row in above if not row.filled[1:]] + [row for row in found if found[row]]
    under = sections([*above, *below], heads)
    for row in (*above, *(row for row in below if row in found)):
        is_first = not body or row.number < body[0].number
        kind = (
            Message("a heading")
            if under and row in heads
            else Message("a title")
            if is_first
            else Message("not a name")
        )
        skipped.append(
            Remark(", ".join(row.filled), Message("row {row}: {why}", row=row.number, why=kind))
        )
    if header and not re.search("(?i)name|student", header.filled[0]) and not header.filled[1:]:
        skipped.append(
            Remark(
                header.filled[0],
                Message("row {row}: {why}", row=header.number, why=Message("the header")),
            )
        )
    return header, body, under


def _people(
    rows: Sequence[Row], columns: Columns, file: str, separator: str | None, skipped: list[Remark]
) -> Iterator[Person]:
    header, count = columns.header, 0
    for row in rows:
        person = _person(row, columns)
        _, name, id = person
        if why := why_not(person, columns):
            what = name if name and row.filled[1:] else ", ".join(row.filled)
            skipped.append(Remark(what, Message("row {row}: {why}", row=row.number, why=why)))
            continue
        where = Message("{file}, row {row}", file=file, row=row.number)
        if not name:
            raise InputError(
                Message(
                    "{where}: the student with the id {id} has no name. Add it, or choose "
                    "another column with {--name-column}.",
                    where=where,
                    id=quoted(id),
                )
            )
        if header and separator and any(row.cells[len(header.cells) :]):
            raise InputError(
                Message(
                    "{where} has more cells than the header. If a name has {separator} in it, "
                    'put the name in "double quotes".',
                    where=where,
                    separator=quoted(separator),
                )
            )
        if re.fullmatch(r"\d[.,]\d+E\+\d+", id):
            raise InputError(
                Message(
                    "{where}: a spreadsheet has rounded the id to {id}. Export the roster "
                    "again, or choose another column, or none, with {--id-column}.",
                    where=where,
                    id=id,
                )
            )
        limits.NAME.check(max(len(name), len(id)), where)
        count += 1
        if count > limits.STUDENTS.most:
            limits.STUDENTS.check(len(rows), file)
        yield person


def _person(row: Row, columns: Columns) -> Person:
    cells = [row.cell(column) for column in columns.names]
    if not any(cells):
        cells = [next(filter(None, map(row.cell, columns.spare_names)), "")]
    inside = TypedLine("")
    if len(cells) == 1:
        inside = entry(cells[0])
        cells = [inside.name]
    id = row.cell(columns.id_place(row)) or ("" if columns.is_id_asked else inside.id)
    return Person(row, spoken(cells, columns.as_asked), clean_id(id))


def _check_headless(people: Sequence[Person], columns: Columns, file: str) -> None:
    """With no header to go by, refuse what is plainly no roster, and say what was assumed."""
    prose = [p.name for p in people if p.name.count(" ") > 7 or re.search(" = |[;{]$", p.name)]
    if 3 * len(prose) > len(people):
        raise InputError(
            Message(
                "{file} is not a roster: {text} is no name. Give one name on each line.",
                file=file,
                text=quoted(prose[0]),
            )
        )
    first, name, _ = people[0]
    if len(first.filled) > 1:
        report.note(
            Message(
                "{file} has no header, so its first row is a student: {name}.",
                file=file,
                name=quoted(name),
            )
        )
    elif turned := [
        p.name for p in people if is_inverted(entry(p.row.cell(columns.names[0])).name)
    ]:
        report.note(
            Message(
                "Commas in {file} are read as 'Last, First', giving {name}.",
                file=file,
                name=quoted(turned[0]),
            )
        )


def _keys(people: Sequence[Person], columns: Columns, file: str) -> list[str]:
    seen: dict[str, Person] = {}
    counts: Counter[tuple[str, str]] = Counter()
    keys = []
    for person in people:
        row, name, id = person
        counts[name, id] += 1
        may_be_shared = "@" in id and not columns.is_id_asked
        key = key_of(name, id, may_be_shared) if id else namesake_key(name, counts[name, id])
        first = seen.setdefault(key, person)
        if first is not person and not may_be_shared:
            raise InputError(
                Message(
                    "{file} has the id {id} twice: for {first_name} in row {first_row} and "
                    "{name} in row {row}. Correct it, or choose another column, or none, "
                    "with {--id-column}.",
                    file=file,
                    id=quoted(id),
                    first_name=quoted(first.name),
                    first_row=first.row.number,
                    name=quoted(name),
                    row=row.number,
                )
            )
        if first is not person and counts[name, id] > 1:
            key = namesake_key(f"{name} {id}", counts[name, id])
        elif first is not person:
            report.note(
                Message(
                    "In {file}, {id} could be the own address of both {first} and {name}, so "
                    "they get the same puzzles. Take it from one of them.",
                    file=file,
                    id=quoted(id),
                    first=quoted(first.name),
                    name=quoted(name),
                )
            )
        keys.append(key)
    if twice := [quoted(name) for (name, _), count in counts.items() if count > 1]:
        report.note(
            Message(
                "{file} has {names} more than once. Each gets a different sheet; add ids to tell "
                "them apart on the key.",
                file=file,
                names=listed(twice[:10], "and"),
            )
        )
    return keys


def _student(person: Person, key: str, columns: Columns, heading: str | None) -> Student:
    row, name, id = person
    is_ticked = (tick := row.cell(columns.large_print)).strip("-–—☐") and plain(tick) not in _NO
    need = plain(row.cell(columns.needs))
    return Student(
        name,
        id or None,
        key,
        section=row.cell(columns.section) or heading,
        large_print=bool(is_ticked or _LARGE.search(need)),
        language=row.cell(columns.language) or None,
        row=row.number,
    )


def _extent(students: Sequence[Student]) -> str:
    """Enough to see at a glance that the right rows were read."""
    first, last = quoted(students[0].name), quoted(students[-1].name)
    count = len({student.section for student in students} - {None})
    if not students[1:]:
        return Message("1 student, {name}", name=first)
    values = {"count": len(students), "sections": count, "first": first, "last": last}
    if count > 1:
        return Message(
            "{count:,} students in {sections} sections, from {first} to {last}", **values
        )
    return Message("{count:,} students, from {first} to {last}", **values)


def _source(names: Sequence[int], ids: Sequence[int]) -> Iterator[str]:
    """In letters, as --name-column and --id-column take them."""
    letters = "+".join(map(letter, names))
    if names[1:]:
        yield Message("by columns {letters}", letters=letters)
    else:
        yield Message("by column {letter}", letter=letters)
    if ids:
        yield Message("with ids from {letters}", letters=listed(map(letter, ids)))
