"""A class's marks: as the Python API hands them out, and as tables."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from deckgen.document.outline import Student, figure
from deckgen.marking.cells import DOUBT, TableWords
from deckgen.marking.marks import Marked
from deckgen.marking.mistakes import Mistake
from deckgen.messages import worded
from deckgen.output.writers.spreadsheet import as_text, csv_bytes
from deckgen.output.writers.workbook import Tab, Value, workbook_bytes


@dataclass(frozen=True)
class PuzzleMark:
    code: str
    given: list[list[str]]
    score: float | None
    """None where nothing came in."""
    doubt: bool
    """A person should look."""


@dataclass(frozen=True)
class StudentMarks:
    student: Student | None
    """None for a numbered version with no name on it."""
    variant: int | None
    section: str | None
    score: float | None
    out_of: float
    puzzles: tuple[PuzzleMark, ...]

    @classmethod
    def of(cls, marked: Marked) -> "StudentMarks":
        who, sheet = marked.candidate, marked.candidate.sheet
        is_named = sheet.student or who.name != sheet.label
        puzzles = tuple(
            PuzzleMark(m.puzzle.code, list(map(list, m.answers)), m.score, bool(m.doubt))
            for m in marked.marks
        )
        student = Student(who.name, who.id) if is_named else None
        return cls(student, sheet.variant, sheet.section, marked.score, marked.out_of, puzzles)

    def data(self) -> dict[str, Any]:
        where = {"variant": self.variant, "section": self.section}
        return {
            "student": self.student and {"name": self.student.name, "id": self.student.id},
            **{key: value for key, value in where.items() if value},
            "score": self.score,
            "out_of": self.out_of,
            "puzzles": [dict(vars(puzzle)) for puzzle in self.puzzles],
        }


def marks_workbook(
    marked: Sequence[Marked],
    mistakes: Sequence[Mistake],
    problems: Sequence[str],
    words: TableWords,
) -> bytes:
    def said(text: str) -> str:
        return worded(text, locale=words.wording.locale)

    to_check: list[list[Value]] = [
        [
            student.candidate.name,
            number,
            said(mark.doubt),
            said(mark.read.source if mark.read else ""),
        ]
        for student in marked
        for number, mark in enumerate(student.marks, 1)
        if mark.doubt
    ]
    how: list[list[Value]] = [[], [None, None, words.say("how_to_settle", sign=DOUBT)]]
    how *= bool(to_check)
    to_check += [[None, None, said(problem).removesuffix(".")] for problem in problems]
    tabs = [_marks(marked, words), _mistakes(mistakes, words), _puzzles(marked, words)]
    if to_check:
        head = list(map(words.heading, ("name", "puzzle", "why", "where")))
        tabs.insert(1, Tab(words.say("to_check"), [head, *to_check, *how]))
    return workbook_bytes(tabs)


def marks_csv(marked: Sequence[Marked], words: TableWords) -> bytes:
    return _csv(_marks(marked, words), id_column=1)


def mistakes_csv(mistakes: Sequence[Mistake], words: TableWords) -> bytes:
    return _csv(_mistakes(mistakes, words))


def _csv(tab: Tab, id_column: int | None = None) -> bytes:
    """An id stays as in the roster, to be looked up there."""
    texts = (("" if cell is None else str(cell) for cell in row) for row in tab.rows)
    return csv_bytes(
        (cell if i == id_column else as_text(cell) for i, cell in enumerate(row)) for row in texts
    )


def _marks(marked: Sequence[Marked], words: TableWords) -> Tab:
    count = len(marked[0].marks)
    has_sections = any(student.candidate.sheet.section for student in marked)
    columns = ["name", "id", *["section"] * has_sections, "sheet", "total", "out_of"]
    start = [*map(words.heading, columns), words.say("to_check")]
    kinds = ("score", "given", "read")
    rows: list[Sequence[Value]] = [
        [*start, *(words.heading(kind, n) for kind in kinds for n in range(1, count + 1))]
    ]
    flagged = set()
    for student in marked:
        who, doubts = student.candidate, student.doubts
        given, read = zip(*map(words.spelled, student.marks), strict=True)
        flagged |= {(len(rows), len(start) + count + number - 1) for number in doubts}
        flagged |= {(len(rows), len(start) - 1) for _ in doubts}
        named = [who.name, who.id or "", *[who.sheet.section] * has_sections, who.sheet.mark]
        total = [student.score, student.out_of, " ".join(map(str, doubts))]
        rows.append([*named, *total, *(mark.score for mark in student.marks), *given, *read])
    hidden = range(len(start) + 2 * count, len(start) + 3 * count)
    return Tab(words.say("tab_marks"), rows, flagged, hidden)


def _mistakes(mistakes: Sequence[Mistake], words: TableWords) -> Tab:
    counts = map(words.heading, ("mistake", "students", "times"))
    rows: list[Sequence[Value]] = [[*counts, words.say("puzzles"), words.heading("example")]]
    for each in mistakes:
        numbers = " ".join(map(str, sorted(each.puzzles)))
        rows.append([each.what, len(each.students), each.times, numbers, each.example])
    return Tab(words.say("tab_mistakes"), rows)


def _puzzles(marked: Sequence[Marked], words: TableWords) -> Tab:
    columns = ("puzzle", "kind", "points", "marked", "mean")
    outcomes = ("all_right", "partly_right", "wrong", "blank")
    rows: list[Sequence[Value]] = [list(map(words.heading, (*columns, *outcomes)))]
    for place, first in enumerate(marked[0].marks):
        marks = (student.marks[place] for student in marked)
        judged = [(m.judged.share, m.answers) for m in marks if m.judged and not m.doubt]
        shares = [share for share, _ in judged]
        mean = figure(first.points * sum(shares) / len(shares)) if shares else None
        right, blank = shares.count(1), sum(not answers for _, answers in judged)
        counts = [right, len(shares) - right - shares.count(0), shares.count(0) - blank, blank]
        rows.append(
            [place + 1, first.puzzle.kind, figure(first.points), len(shares), mean, *counts]
        )
    return Tab(words.say("puzzles"), rows)
