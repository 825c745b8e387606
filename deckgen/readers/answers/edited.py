"""The marks that an earlier run wrote, which the teacher may have edited."""

import re
from collections.abc import Iterable, Sequence
from functools import cache
from itertools import chain
from typing import NamedTuple

from deckgen.decks.typed_words import any_language
from deckgen.errors import InputError, quoted
from deckgen.grammar import ENGLISH, Locale
from deckgen.marking.cells import DOUBT, TableWords
from deckgen.marking.marks import Given, HandedIn
from deckgen.messages import Message
from deckgen.readers.answers.key_table import as_written
from deckgen.readers.answers.register import Clues, Register
from deckgen.readers.text.tables import Row, Table
from deckgen.wording import Wording, built_in


class MarksTable(NamedTuple):
    rows: Sequence[Row]
    """From its header down."""
    words: TableWords


def marks_table(tables: Sequence[Table], wording: Wording) -> MarksTable | None:
    """The table of marks, in whatever language it was written, if these tables have one."""
    tops = [table.rows[place:] for table in tables for place in range(len(table.rows[:10]))]
    tops = [rows for rows in tops if any("1" in cell for cell in rows[0].cells)]
    # Opening other languages takes time, which a form's export need not cost.
    others: Iterable[Locale] = (
        any_language(wording.locale) if any(map(_may_be_marks, tops)) else [ENGLISH]
    )
    for each in chain([wording], map(built_in, others)):
        words = TableWords(each)
        headings = {words.heading("sheet"), words.heading("given", 1)}
        if each.locale is not ENGLISH:  # There, a form may head its answers with the same word.
            headings.add(words.heading("read", 1))
        for rows in tops:
            if headings <= set(rows[0].cells):
                return MarksTable(rows, words)
    return None


def _may_be_marks(rows: Sequence[Row]) -> bool:
    """Several columns for the first puzzle, over a sheet's mark."""
    firsts = [cell for cell in rows[0].cells if re.findall("[0-9]+", cell) == ["1"]]
    marks = (re.fullmatch("'?[0-9a-f]{6}", cell) for row in rows[1:4] for cell in row.cells)
    return len(firsts) > 1 and any(marks)


def read_edited(table: MarksTable, file: str, register: Register, handed: HandedIn) -> None:
    """Adds to `handed`. What differs from the cell that was written is the teacher's decision."""
    (header, *body), words = table
    heading = cache(words.heading)
    places = {text: i for i, text in reversed(list(enumerate(header.cells)))}

    def cell(row: Row, column: str) -> str:
        return as_written(row.cell(places.get(column)))

    body = [row for row in body if cell(row, heading("sheet"))]
    if not any(register.with_mark(cell(row, heading("sheet"))) for row in body):
        raise InputError(
            Message(
                "{file} has the marks of another quiz: none of its sheets is in this one.",
                file=file,
            )
        )
    for row in body:
        name, mark = cell(row, heading("name")), cell(row, heading("sheet"))
        student = register.find(Clues([name], [cell(row, heading("id"))], [mark])).candidate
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
        headings = [heading("total"), *(heading("score", n) for n in range(1, count + 1))]
        if set(headings) <= set(places) and not _add_up([cell(row, h) for h in headings]):
            handed.problems.append(
                Message(
                    "{file}: a score of {name} was changed, but only the {heading} columns "
                    "count. Change a score in your gradebook",
                    file=file,
                    name=quoted(name),
                    heading=heading("given"),
                )
            )
        for place in range(count):
            if heading("given", place + 1) not in places:
                continue
            given, read = (cell(row, heading(what, place + 1)) for what in ("given", "read"))
            if read:
                text, is_doubtful = words.parsed(read)
                doubt = Message("still in doubt in {file}", file=file) if is_doubtful else ""
                handed.add((student, place), Given(text, file, doubt))
            text, is_doubtful = words.parsed(given)
            if given != read and not is_doubtful:
                handed.decided[student, place] = text or ""
                handed.decided_on[student, place] = words.parsed(read)[0]
            elif given != read:
                handed.problems.append(
                    Message(
                        "{file}: {heading} {number} of {name} was changed, but still starts with "
                        "{sign}, so the change does not count",
                        file=file,
                        heading=heading("given"),
                        number=place + 1,
                        name=quoted(name),
                        sign=DOUBT,
                    )
                )


def _add_up(scores: Sequence[str]) -> bool:
    """Whether the first is the sum of the others, but for their rounding."""
    try:
        total, *parts = (float(score.replace(",", ".") or 0) for score in scores)
    except ValueError:
        return False
    return abs(total - sum(parts)) <= 0.006 * len(scores)
