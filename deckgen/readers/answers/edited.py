"""The marks that an earlier run wrote, which the teacher may have edited."""

import re
from collections.abc import Sequence

from deckgen.errors import InputError, quoted
from deckgen.marking import cells
from deckgen.marking.marks import Given, HandedIn
from deckgen.messages import Message
from deckgen.readers.answers.key_table import as_written
from deckgen.readers.answers.register import Clues, Register
from deckgen.readers.text.tables import Row, Table


def marks_rows(tables: Sequence[Table]) -> Sequence[Row]:
    """The table of marks from its header down, or nothing if these tables have none."""
    for table in tables:
        for place, row in enumerate(table.rows[:10]):
            if {cells.SHEET, f"{cells.GIVEN} 1"} <= set(row.cells):
                return table.rows[place:]
    return ()


def read_edited(rows: Sequence[Row], file: str, register: Register, handed: HandedIn) -> None:
    """Adds to `handed`. What differs from the cell that was written is the teacher's decision."""
    header, *body = rows
    places = {heading: i for i, heading in reversed(list(enumerate(header.cells)))}

    def cell(row: Row, heading: str) -> str:
        return as_written(row.cell(places.get(heading)))

    body = [row for row in body if cell(row, cells.SHEET)]
    if not any(register.with_mark(cell(row, cells.SHEET)) for row in body):
        raise InputError(
            Message(
                "{file} has the marks of another quiz: none of its sheets is in this one.",
                file=file,
            )
        )
    for row in body:
        name, mark = cell(row, cells.NAME), cell(row, cells.SHEET)
        student = register.find(Clues([name], [cell(row, cells.ID)], [mark])).candidate
        # A spreadsheet may have read a mark such as 12e345 as a number.
        if not student or (student.sheet.mark != mark and re.fullmatch("[0-9a-f]{6}", mark)):
            handed.problems.append(
                Message(
                    "row {row} of {file} ({name}) fits no sheet",
                    row=row.number,
                    file=file,
                    name=quoted(name),
                )
            )
            continue
        count = len(student.sheet.puzzles)
        headings = [cells.SCORE, *(f"{cells.SCORE} {n}" for n in range(1, count + 1))]
        if set(headings) <= set(places) and not _add_up([cell(row, h) for h in headings]):
            handed.problems.append(
                Message(
                    "{file}: a score of {name} was changed, but only the {heading} columns "
                    "count. Change a score in your gradebook",
                    file=file,
                    name=quoted(name),
                    heading=cells.GIVEN,
                )
            )
        for place in range(count):
            if f"{cells.GIVEN} {place + 1}" not in places:
                continue
            given, read = (cell(row, f"{what} {place + 1}") for what in (cells.GIVEN, cells.READ))
            if read:
                text, is_doubtful = cells.parsed(read)
                doubt = Message("still in doubt in {file}", file=file) if is_doubtful else ""
                handed.add((student, place), Given(text, file, doubt))
            text, is_doubtful = cells.parsed(given)
            if given != read and not is_doubtful:
                handed.decided[student, place] = text or ""
                handed.decided_on[student, place] = cells.parsed(read)[0]
            elif given != read:
                handed.problems.append(
                    Message(
                        "{file}: {heading} {number} of {name} was changed, but still starts with "
                        "{sign}, so the change does not count",
                        file=file,
                        heading=cells.GIVEN,
                        number=place + 1,
                        name=quoted(name),
                        sign=cells.DOUBT,
                    )
                )


def _add_up(scores: Sequence[str]) -> bool:
    """Whether the first is the sum of the others, but for their rounding."""
    try:
        total, *parts = (float(score.replace(",", ".") or 0) for score in scores)
    except ValueError:
        return False
    return abs(total - sum(parts)) <= 0.006 * len(scores)
