"""A class's marks, and their files."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import Any

from deckgen import report
from deckgen.commands.mark.gradebook import Export
from deckgen.commands.mark.languages import marked_in, title_in
from deckgen.commands.mark.quiz import Quiz
from deckgen.decks.own_symbols import some_of
from deckgen.grammar import ENGLISH
from deckgen.marking.cells import TableWords
from deckgen.marking.marks import Marked, mark_class, overtaken, still_unplaced
from deckgen.marking.mistakes import Mistake, commonest
from deckgen.messages import Message, joined
from deckgen.output import writers
from deckgen.output.marks import StudentMarks, marks_csv, marks_workbook, mistakes_csv
from deckgen.output.names import Target
from deckgen.output.results import Printable
from deckgen.output.seals import voucher
from deckgen.pages.look import Look
from deckgen.scene import Printout

_MOST_TOLD = 12


def _headed(heading: str, line: str) -> str:
    """A line is a phrase, or a refusal that has its own full stop."""
    if line.endswith("."):
        return Message("{heading}: {sentence}", heading=heading, sentence=line)
    return Message("{heading}: {phrase}.", heading=heading, phrase=line)


class MarkResult(Printable):
    """`students` has each one's marks, in roster order; `problems` what could not be marked."""

    formats = ("xlsx", "csv", "json")
    stem = "marks"

    def __init__(
        self, quiz: Quiz, title: str, export: Export | None, look: Look, has_feedback: bool
    ) -> None:
        self._quiz, self._title, self._export = quiz, title, export
        self._look, self._has_feedback = look, has_feedback
        self._told: list[str] = []
        self._mark()

    def _mark(self) -> None:
        quiz, export, handed = self._quiz, self._export, self._quiz.handed
        candidates = quiz.register.candidates(c for c, _ in (*handed.read, *handed.decided))
        rows = export.rows(quiz.register) if export else {}
        candidates.sort(key=lambda candidate: rows.get(candidate, float("inf")))
        self._marked = marked = mark_class(candidates, handed, quiz.puzzle_of)
        self._unplaced = still_unplaced(handed, marked)
        self._mistakes = self._mistakes_in(self._look)
        self._scores = {
            rows[s.candidate]: s.score
            for s in marked
            if s.candidate in rows and s.score is not None and not s.doubts
        }
        self.students = tuple(map(StudentMarks.of, marked))
        self.problems = [*handed.problems, *(row.problem for row in self._unplaced)]
        self.problems += overtaken(handed, marked)
        self.problems += [
            Message(
                "{student} has a score, but no row of their own in {name}",
                student=s.candidate.name,
                name=export.name,
            )
            for s in marked
            if export and s.score is not None and s.candidate not in rows
        ]
        self._tell()

    def _mistakes_in(self, look: Look) -> list[Mistake]:
        return commonest([marked_in(student, look) for student in self._marked], look.say)

    def _tell(self) -> None:
        marked, notes = self._marked, [note for note in self.notes if note not in self._told]
        absent = [s.candidate.name for s in marked if s.score is None and not s.doubts]
        doubts = [
            Message(
                "{student}, puzzle {number}: {doubt}",
                student=s.candidate.name,
                number=number,
                doubt=s.marks[number - 1].doubt,
            )
            for s in marked
            for number in s.doubts
        ]
        self._told = []
        for heading, lines in ((Message("Problem"), self.problems), (Message("To check"), doubts)):
            self._told += [_headed(heading, line) for line in lines[:_MOST_TOLD]]
            if more := len(lines[_MOST_TOLD:]):
                rest = Message("{count:,} more, which are listed with the marks", count=more)
                self._told.append(_headed(heading, rest))
        if absent:
            self._told.append(
                Message("No score for {students}.", students=some_of(absent, _MOST_TOLD))
            )
        self.notes[:] = [*notes, *self._told]
        self.summary = joined(self._summed_up(len(absent), len(doubts)))

    def _summed_up(self, absent: int, doubts: int) -> Iterator[str]:
        count = len(self._marked)
        yield Message(
            "Marked {marked:,} of {count:# student|# students}.", marked=count - absent, count=count
        )
        if doubts and self._export:
            yield Message(
                "{count:# answer needs|# answers need} a look, and until then the gradebook has "
                "no score for {waiting:# student|# students}.",
                count=doubts,
                waiting=sum(bool(s.doubts) for s in self._marked),
            )
        elif doubts:
            yield Message("{count:# answer needs|# answers need} a look.", count=doubts)
        if self.problems:
            yield Message("{count:# problem is|# problems are} listed.", count=len(self.problems))

    def data(self) -> dict[str, Any]:
        mistakes = [
            {
                "mistake": m.what,
                "students": len(m.students),
                "times": m.times,
                "puzzles": sorted(m.puzzles),
            }
            for m in self._mistakes_in(self._look.in_language(ENGLISH))
        ]
        students = [student.data() for student in self.students]
        problems = [problem.removesuffix(".") for problem in self.problems]
        return {"problems": problems, "students": students, "mistakes": mistakes}

    def documents(self) -> Iterator[tuple[str, Printout]]:
        from deckgen.pages.feedback import feedback_pages

        titles = cache(lambda look: title_in(self._title, self._quiz, look))

        def reader(student: Marked) -> tuple[Marked, str, Look]:
            look = self._quiz.look_in(student.candidate.sheet.language)
            return marked_in(student, look), titles(look), look

        present = [student for student in self._marked if student.score is not None]
        if self._has_feedback and present:
            yield "-feedback", feedback_pages(list(map(reader, present)), self._title, self._look)

    def contents(self, stem: str, format: str) -> Iterator[tuple[str, bytes]]:
        tables = dict(self._tables(stem, format))
        yield from tables.items()
        for ending, pages in () if format == "json" else self.documents():
            stamp = " ".join(map(voucher, tables.values()))
            yield f"{stem}{ending}.pdf", writers.write(replace(pages, stamp=stamp), "pdf")

    def _tables(self, stem: str, format: str) -> Iterator[tuple[str, bytes]]:
        words = TableWords(self._look.wording)
        if format == "json":
            yield f"{stem}.json", self.json().encode()
        elif format == "xlsx":
            yield f"{stem}.xlsx", marks_workbook(self._marked, self._mistakes, self.problems, words)
        else:
            yield f"{stem}.csv", marks_csv(self._marked, words)
            yield f"{stem}-mistakes.csv", mistakes_csv(self._mistakes, words)
        if self._export:
            book = self._export.gradebook
            yield (
                f"{stem}-gradebook{book.ending}",
                book.written(self._scores, self._marked[0].out_of),
            )

    def _save(self, target: Target) -> list[Path]:
        """Marks that were edited may be written over: their decisions go into the new ones."""
        if target.format == "json":
            return super()._save(target)
        path = target.folder / (target.typed or f"{target.stem}.{target.format}")
        path = path.with_suffix(path.suffix or f".{target.format}")
        is_input = path.resolve() in self._inputs
        if path.is_file() and not is_input and (count := self._quiz.decisions_in(path)):
            report.note(
                Message(
                    "Took over {decisions:# decision|# decisions} of yours from {name}.",
                    decisions=count,
                    name=path.name,
                )
            )
            self._mark()
        if not is_input or any(path.samefile(edited) for edited in self._quiz.edited):
            self._inputs.discard(path.resolve())
            # With a name that was not typed, an edited file is kept beside the new one.
            target = replace(target, typed="")
        self.companions = ("-feedback.pdf", "-gradebook.csv", "-gradebook.txt")
        return super()._save(target)
