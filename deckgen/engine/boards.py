"""What the square and the Fano plane share: loose cards to place so that every line fits."""

from abc import abstractmethod
from collections.abc import Sequence
from functools import cached_property
from itertools import islice
from typing import Any, ClassVar, Self

from deckgen.algebra.matches import Places
from deckgen.algebra.placing import Deduction, deductions, fillings
from deckgen.decks.model import Deck
from deckgen.engine.codes import scattered
from deckgen.engine.dealing import fits, none_found
from deckgen.engine.figures import Arrangement, Cell, Figure, Question, Step
from deckgen.engine.grouped import GroupPuzzle
from deckgen.engine.model import LABELS, Solved
from deckgen.engine.responses import PlaceCards
from deckgen.errors import NoPuzzleError
from deckgen.messages import Message
from deckgen.wording import Phrase

_PAIRS_EFFORT = 4


class BoardPuzzle(GroupPuzzle):
    """The given cards are in place order. `numbers` starts with the empty places, as bits.

    The bits are four to a number, as codes spell small numbers best.
    """

    arrangement: ClassVar[Arrangement]
    places_in_all: ClassVar[int]
    table_role = "choice"

    @property
    @abstractmethod
    def lines(self) -> Sequence[Places]: ...

    @abstractmethod
    def line_name(self, line: int) -> Phrase: ...

    @abstractmethod
    def place_name(self, place: int) -> tuple[int, int] | int: ...

    @classmethod
    def emptied(cls, deck: Deck, full: Sequence[int], empty: Sequence[int], *more: int) -> Self:
        mask = sum(1 << place for place in empty)
        numbers = [mask >> shift & 15 for shift in range(0, cls.places_in_all, 4)]
        given = tuple(card for place, card in enumerate(full) if place not in empty)
        return cls(deck, scattered(full[place] for place in empty), given, (*numbers, *more))

    @cached_property
    def empty(self) -> list[int]:
        nibbles = [*self.numbers, 0, 0, 0, 0]
        return [p for p in range(self.places_in_all) if nibbles[p // 4] >> p % 4 & 1]

    @cached_property
    def board(self) -> list[int | None]:
        given = iter(self.given)
        return [None if p in self.empty else next(given) for p in range(self.places_in_all)]

    @cached_property
    def deduced(self) -> list[Deduction]:
        return deductions(self.board, self.lines, self.table)

    @property
    def effort(self) -> float:
        return sum(1 if move.how == "complete" else _PAIRS_EFFORT for move in self.deduced)

    def solve(self) -> Solved:
        loose = len(self.empty)
        self.require_sizes(
            [max(loose, 1)], [self.places_in_all - loose], self.places_in_all // 4 + 1
        )
        try:
            found = list(islice(fillings(self.board, self.lines, self.table), 2))
        except TimeoutError:
            raise none_found(
                Message("a way to place the cards"), Message("Give more of them.")
            ) from None
        if len(found) != 1:
            raise NoPuzzleError(Message("These cards do not have exactly one way to be placed."))
        return Solved([tuple(self.table.index(found[0][place]) for place in self.empty)])

    def position(self, card: int) -> tuple[int, int] | int | None:
        return self.place_name(self.board.index(card)) if card in self.given else None

    def details(self) -> dict[str, Any]:
        names = map(self.place_name, self.empty)
        return {"empty": [name if isinstance(name, int) else list(name) for name in names]}

    def _filled(self, places: Sequence[int]) -> list[int]:
        loose = iter(self.at(places))
        return [next(loose) if card is None else card for card in self.board]

    def confirm(self, words: Sequence[str]) -> Phrase:
        full = self._filled(self.require_count(self.places(words), len(self.table)))
        for number, line in enumerate(self.lines):
            if not fits(self.deck, cards := [full[place] for place in line]):
                name, reason = self.line_name(number), self.deck.reason(cards)
                raise self.shared_objection("line", line=name, reason=reason)
        return self.shared_phrase("lines_fit")

    def figure(self, answer: Sequence[int] = ()) -> Figure:
        """The board with its empty places numbered, and perhaps filled with an answer."""
        cells = [Cell(card, mark="given") for card in self.board]
        for i, place in enumerate(self.empty):
            label = str(i + 1)
            cells[place] = (
                Cell(self.table[answer[i]], label, "answer") if answer else Cell(None, label)
            )
        return Figure(self.deck, self.arrangement, tuple(cells))

    @property
    def response(self) -> PlaceCards:
        count = len(self.table)
        lines = tuple((self.line_name(n), tuple(line)) for n, line in enumerate(self.lines))
        return PlaceCards(count, lines, caption=self.shared_phrase("in_order", count=count))

    def question(self) -> Question:
        loose = self.spread(caption=self.shared_phrase("loose"))
        return Question(
            self.phrase("task", **self.details()), (self.figure(), loose), self.response
        )

    def _reasoning(self, moves: Sequence[Deduction]) -> Phrase:
        steps = [
            {
                "number": self.empty.index(move.place) + 1,
                "label": LABELS[self.table.index(move.card)],
                "how": move.how,
                "lines": list(map(self.line_name, move.lines)),
            }
            for move in moves
        ]
        return self.shared_phrase("deductions", moves=steps)

    def solution(self) -> tuple[Step, ...]:
        answer = self.solved.answers[0]
        return (
            Step(" ".join(self.spell(answer)), self.figure(answer), self._reasoning(self.deduced)),
        )

    def hints(self) -> tuple[Step, ...]:
        hints = [self.phrase("hint", pairs=any(move.how == "pairs" for move in self.deduced))]
        for move in self.deduced[:1]:
            hints.append(self.shared_phrase("hint_place", number=self.empty.index(move.place) + 1))
            hints.append(self._reasoning(self.deduced[: max(len(self.deduced) // 3, 1)]))
        return tuple(Step(text=hint) for hint in hints)
