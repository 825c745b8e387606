"""`deckgen check`: a puzzle's key from its printed code, or a verdict on an answer."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import KW_ONLY, dataclass, replace
from typing import Annotated, Any, ClassVar

from deckgen.decks.model import Deck
from deckgen.document.outline import Copy, Outline
from deckgen.engine.figures import Step
from deckgen.engine.model import Puzzle, Wrong
from deckgen.errors import blaming
from deckgen.grammar import ENGLISH
from deckgen.handouts.results import PuzzleResult
from deckgen.inputs.codes import NAMED_BY_CODE, in_words, open_code
from deckgen.inputs.common import DECK, DeckChoice, PageOptions, open_deck, open_look
from deckgen.inputs.sheets import SheetOptions, has_own_symbols, open_worksheet
from deckgen.job import job
from deckgen.options import FilePath, Named, Option
from deckgen.output.cards import Card
from deckgen.output.results import Report
from deckgen.pages.look import Look
from deckgen.wording import Phrase


@dataclass(frozen=True)
class CheckOptions(SheetOptions, DeckChoice, PageOptions):
    UNLESS: ClassVar = NAMED_BY_CODE

    code: Annotated[
        str | Named, Option("Give the code that is printed beside the puzzle.", "CODE", main=True)
    ]
    answers: Annotated[
        Sequence[str | Sequence[str]],
        Option("Answers to judge, each like A,C,D,F.", "ANSWER", main=True),
    ] = ()
    _: KW_ONLY
    deck: Annotated[
        FilePath | None, replace(DECK, help="Your own deck, if the puzzle was made with one.")
    ] = None

    def deck_meant(self) -> FilePath | None:
        return "spot-it" if self.deck is None and has_own_symbols(self) else self.deck


class CheckResult(Report, PuzzleResult):
    """Without answers, the key; with them, a verdict. Saving it prints the sheet and key again."""

    def __init__(
        self,
        puzzle: Puzzle,
        outline: Outline,
        look: Look,
        answers: Sequence[str | Sequence[str]] | None,
    ) -> None:
        super().__init__(outline, [Copy([puzzle])], look)
        self._puzzle, self._detail = puzzle, self._exercises.detail
        self.puzzle, self._answers = self.puzzles[0], answers or ()
        verdict = puzzle.check(answers) if answers else None
        self.right = None if verdict is None else verdict.right
        """None if no answer was given."""
        self.reason = None if verdict is None else look.say(verdict.reason)
        self.ok = self.right is not False

    def data(self) -> dict[str, Any]:
        look = self._look.in_language(ENGLISH)
        puzzle, verdict = in_words(self._puzzle, look), {}
        if self.right is not None:
            reason = puzzle.check(self._answers)
            if reason.right != self.right:  # Only the look's own language knows the typed words.
                reason = puzzle.check(self._respelled())
            verdict = {"right": self.right, "reason": look.say(reason.reason)}
        return verdict | super().data() | {"explanation": list(self._explanation(puzzle, look))}

    def _respelled(self) -> Sequence[str | Sequence[str]]:
        answers = self._puzzle.plain_answers(self._answers)
        with suppress(Wrong):
            return list(map(self._puzzle.respell, answers))
        return answers

    def text(self) -> str:
        say, puzzle = self._look.say, self.puzzle
        if self.right is not None:
            return say(Phrase("check", "verdict", {"right": self.right, "reason": self.reason}))
        values = {
            "code": puzzle.code,
            "title": self._outline.title,
            "deck": self._puzzle.deck.title,
        }
        pad = max((len(card.label) for card in puzzle.cards), default=0)
        parts = [
            [say(Phrase("check", "heading", values)), puzzle.question],
            [f"  {card.label:<{pad}}  {self._described(card)}" for card in puzzle.cards],
            [say(Phrase("check", "answer", {"brief": self._puzzle.brief()}))],
            [] if self._detail == "brief" else list(self._explanation(self._puzzle, self._look)),
        ]
        return "\n\n".join("\n".join(lines) for lines in parts if lines)

    def _described(self, card: Card) -> str:
        vector = card.vector if self._detail == "algebra" else None
        values = {"name": card.name, "vector": vector, "position": card.position}
        return self._look.say(Phrase("check", "card", values))

    def _explanation(self, puzzle: Puzzle, look: Look) -> Iterator[str]:
        say, steps = look.say, puzzle.solution()
        for step in steps:
            # The heading of a puzzle's only step is its answer, which has just been given.
            heading = say(step.heading or "") if steps[1:] else ""
            if words := ": ".join(filter(None, (heading, say(step.text or "")))):
                yield words.replace("\n\n", "\n")
            if self._detail == "algebra" and step.summed:
                yield self._sum(step)

    def _sum(self, step: Step) -> str:
        deck = step.figure.deck if step.figure else self._puzzle.deck
        assert isinstance(deck, Deck)
        vectors = [deck.vector(card) for card in step.summed]
        total = deck.vector(deck.space.total(step.summed))
        return f"  {' + '.join(vectors)} = {total} (mod {deck.space.base})"


@job(CheckOptions)
def check(options: CheckOptions) -> CheckResult:
    """Give the key to a puzzle's printed code, or a verdict on an answer.

    Any right and complete answer is accepted, not just the key's. The exit status is 0 for a
    right answer and 1 for a wrong one. With -o, the sheet and its key are printed again.

      deckgen check A26GC-AAXSE-R54Y
      deckgen check A26GC-AAXSE-R54Y A,B,F,H A,G,H,I B,F,G,I C,D,E,I
      deckgen check A26GC-AAXSE-R54Y -o again.pdf
    """
    look = open_look(options)
    puzzle = open_puzzle(options, look)
    outline = open_worksheet(options, puzzle, 1, None, look.say)
    with blaming("answers"):
        return CheckResult(puzzle, outline, look, options.answers)


def open_puzzle(options: CheckOptions, look: Look) -> Puzzle:
    name = options.deck_meant()
    deck = None if name is None else open_deck(name, options, look)
    return open_code(str(options.code), deck, look)
