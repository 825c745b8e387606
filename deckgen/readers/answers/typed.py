"""Answers in a table: as a form exports them, or as an earlier run wrote its marks."""

from collections.abc import Callable, Sequence
from pathlib import Path

from deckgen import limits, report
from deckgen.engine.model import Puzzle
from deckgen.errors import InputError, listed, quoted
from deckgen.marking.answers import answers_in
from deckgen.marking.marks import Candidate, Given, HandedIn, Unplaced
from deckgen.marking.scoring import judge
from deckgen.messages import Message
from deckgen.options import FilePath
from deckgen.readers.answers.columns import Columns, find_columns
from deckgen.readers.answers.key_table import as_written
from deckgen.readers.answers.register import Register
from deckgen.readers.found import Remark, note_remarks
from deckgen.readers.text.tables import Row, Table, read_tables


def tables_in(path: FilePath) -> list[Table]:
    """A filter hides no one's answers, and a new line in a cell starts another answer."""
    tables = read_tables(path, line_break=";")
    if not tables:
        raise InputError(Message("{file} is empty: it has no answers in it.", file=Path(path).name))
    return [table._replace(rows=sorted([*table.rows, *table.hidden])) for table in tables]


def read_typed(
    tables: Sequence[Table],
    file: str,
    register: Register,
    count: int,
    puzzle_of: Callable[[str], Puzzle],
    handed: HandedIn,
) -> None:
    """Adds to `handed`. `count` is the puzzles on a sheet."""
    table, columns = _chosen(tables, count, register, file)
    body = [row for row in table.rows if row.number > columns.header.number]
    limits.STUDENTS.check(len(body), file)
    if not body:
        handed.problems.append(Message("{file} has headings, but no answers", file=file))
    checked = []
    for row in body:
        source, clues = (
            Message("row {row} of {file}", row=row.number, file=file),
            columns.clues(row),
        )
        texts = {place: _text(row, own) for place, own in columns.answers.items()}
        if row.cells == columns.header.cells or not (str(clues) or any(texts.values())):
            continue
        match = register.find(clues)
        if not match.candidate:
            problem = Message("{row} has no name", row=source)
            if str(clues):
                problem = Message(
                    "{row} ({name}) {why}", row=source, name=quoted(clues), why=match.why
                )
            if names := listed(map(described, match.likely[:5])):
                problem = Message("{problem}: it may be {names}", problem=problem, names=names)
            handed.unplaced.append(Unplaced(problem, texts, match.likely[:5]))
            continue
        if match.why:
            checked.append(Remark(str(clues), match.why))
        # A list of the whole class has a row for the absent too. A form has none.
        if not any(texts.values()) and not columns.is_from_form:
            continue
        for place, printed in enumerate(match.candidate.sheet.puzzles):
            if place in texts:
                given = _given(texts[place], puzzle_of(printed.code), source)
            else:
                given = Given(None, source, Message("{file} has no column for it", file=file))
            handed.add((match.candidate, place), given)
    note_remarks(
        Message("Not named as in the roster, so check in {file}", file=file), checked, most=60
    )


def described(candidate: Candidate) -> str:
    """Enough to tell namesakes apart."""
    id = candidate.id or Message("sheet {mark}", mark=candidate.sheet.mark)
    return Message("{name} ({id})", name=candidate.name, id=id)


def _chosen(
    tables: Sequence[Table], count: int, register: Register, file: str
) -> tuple[Table, Columns]:
    """The first of a workbook's sheets that has answers."""
    refusals = []
    for table in tables:
        try:
            columns = find_columns(table.rows, count, register, file)
        except InputError as error:
            refusals.append(error)
            continue
        if tables[1:]:
            report.note(
                Message(
                    "Of the sheets in {file}, only {sheet} is read.",
                    file=file,
                    sheet=quoted(table.sheet),
                )
            )
        return table, columns
    raise refusals[0]


def _text(row: Row, columns: Sequence[int]) -> str:
    return "; ".join(filter(None, (as_written(row.cell(i)) for i in columns)))[: limits.TEXT.most]


def _given(text: str, puzzle: Puzzle, source: str) -> Given:
    is_unread = judge(puzzle, answers_in(text, puzzle)).unread
    doubt = (
        Message("{text} is not written as an answer to this puzzle", text=quoted(text))
        if is_unread
        else ""
    )
    return Given(text, source, doubt, is_typed=True)
