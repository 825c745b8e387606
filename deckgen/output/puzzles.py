"""Puzzles, and whose sheets they are on, as the Python API hands them out."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from deckgen.document.outline import Student as Student
from deckgen.engine import model
from deckgen.output.cards import NOTEBOOK_WIDTH, Card, Cards, notebook_svg
from deckgen.pages.figures.drawing import CARD
from deckgen.pages.look import Look
from deckgen.pages.worksheet.questions import QuestionLayout, best_layout, question_block


class Puzzle:
    """One puzzle, with the main fields of its JSON. `check` takes it in place of its code."""

    def __init__(self, puzzle: model.Puzzle, look: Look) -> None:
        self._puzzle, self._look = puzzle, look

    @property
    def code(self) -> str:
        return self._puzzle.code

    @property
    def kind(self) -> str:
        return self._puzzle.kind

    @property
    def task(self) -> str | None:
        """Which of its kind's tasks it is, if the kind has several."""
        return self._puzzle.task

    @property
    def deck(self) -> str:
        return self._puzzle.deck.name

    @property
    def need(self) -> str:
        """Whether a solver must give 'all' of the answers, or 'any' one."""
        return self._puzzle.need

    @property
    def effort(self) -> float:
        """The measure behind the difficulty levels. It compares puzzles of one task and deck."""
        return self._puzzle.effort

    @property
    def question(self) -> str:
        """What the sheet asks."""
        return self._look.say(self._puzzle.question().task)

    @cached_property
    def cards(self) -> Cards:
        """The cards that the sheet shows."""
        deck = self._puzzle.deck
        return Cards(
            replace(Card.of(deck, c.card, self._look, c.label), role=c.role, position=c.position)
            for c in self._puzzle.cards
        )

    @property
    def answers(self) -> list[list[str]]:
        return [list(answer) for answer in self._puzzle.answers]

    def data(self) -> dict[str, Any]:
        """The puzzle as JSON."""
        return self._puzzle.data()

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Puzzle) and other.code == self.code

    def __hash__(self) -> int:
        return hash(self.code)

    def __repr__(self) -> str:
        return f"Puzzle({self.code!r}, kind={self.kind!r}, deck={self.deck!r})"

    def _repr_svg_(self) -> str:
        look, question = self._look, replace(self._puzzle.question(), response=None)
        layout, _ = best_layout(question, look, NOTEBOOK_WIDTH, CARD) or (QuestionLayout(CARD), 0)
        block = question_block(question, look, NOTEBOOK_WIDTH, layout, code=self.code)
        return notebook_svg(block, look, [self._puzzle.deck])


@dataclass(frozen=True)
class Sheet:
    """One reader's puzzles: a student's, a numbered variant's, or everyone's."""

    student: Student | None
    variant: int | None
    puzzles: tuple[Puzzle, ...]
    section: str | None = None

    def data(self) -> dict[str, Any]:
        student = self.student and {"name": self.student.name, "id": self.student.id}
        variant = {"variant": self.variant} if self.variant else {}
        section = {"section": self.section} if self.section else {}
        puzzles = [puzzle.data() for puzzle in self.puzzles]
        return {"student": student, **variant, **section, "puzzles": puzzles}
