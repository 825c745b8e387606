"""The noquad task that is played on the grid: extend marked cells to a cap of a given size."""

from collections.abc import Iterator, Mapping, Sequence
from math import comb
from typing import Any, Self

from deckgen.algebra.caps import completions
from deckgen.algebra.layouts import CardTable
from deckgen.decks.grid import grid
from deckgen.decks.model import Deck
from deckgen.engine.codes import scattered
from deckgen.engine.dealing import graded, none_found, shape_of
from deckgen.engine.figures import Cell, Figure, Instructions, Question, Step
from deckgen.engine.grid_cells import cell_of, one_by_one
from deckgen.engine.grouped import GroupPuzzle
from deckgen.engine.model import Answer, Choices, Puzzle, Solved
from deckgen.engine.responses import MarkCells
from deckgen.engine.settings import Level, Settings
from deckgen.errors import NoPuzzleError
from deckgen.messages import Message
from deckgen.rng import Rng
from deckgen.wording import Phrase

# Cells marked and the size to reach, for easy, medium and hard.
_SIZES = {("quad", 64): ((4, 6), (5, 8), (5, 9)), ("set", 81): ((5, 8), (8, 12), (14, 20))}
_MOST_LISTED = 20


class Build(GroupPuzzle):
    """The given cards are the marked cells, and `numbers` holds the size to reach."""

    task = "build"
    number = 6
    with_from = ("cards",)

    @classmethod
    def levels(cls, deck: Deck) -> Mapping[Level, Any]:
        sizes = _SIZES.get((deck.rule.name, len(deck.cards)))
        return graded(*sizes) if sizes and grid(deck).rows == grid(deck).columns else {}

    @classmethod
    def choices(cls, deck: Deck, settings: Settings) -> Choices:
        largest = shape_of(deck).largest_cap
        size = min(max(settings.cards or largest, deck.rule.size), largest)
        return {"cards": range(deck.rule.size, largest + 1), "given": range(1, size)}

    @classmethod
    def deal(cls, deck: Deck, settings: Settings, level: Any, rng: Rng) -> Iterator[Self]:
        shape, to_add = shape_of(deck), level[1] - level[0]
        size = settings.cards or level[1]
        if settings.given and not settings.cards:
            size = min(max(size, settings.given + to_add), shape.largest_cap)
        given = settings.given or max(size - to_add, size // 2)
        while True:
            largest = shape.disguised(shape.largest_cap, 0, rng) or []
            yield cls(deck, (), scattered(rng.sample(largest, given)), (size,))

    @classmethod
    def from_cards(cls, deck: Deck, cards: tuple[int, ...], settings: Settings) -> Self:
        return cls(deck, (), cards, (settings.cards or shape_of(deck).largest_cap,))

    @property
    def size(self) -> int:
        return self.numbers[0]

    @property
    def effort(self) -> float:
        group = self.deck.rule.size
        return comb(self.size, group) - comb(len(self.given), group)

    def solve(self) -> Solved:
        shape, marked = shape_of(self.deck), len(self.given)
        largest = shape.largest_cap
        self.require_sizes([0], range(1, largest), numbers=1)
        fitting = self.numbers and marked < self.size <= largest
        if not fitting:
            raise NoPuzzleError(
                Message(
                    "From {marked} cells, {--cards} can be {least} to {largest}.",
                    marked=marked,
                    least=marked + 1,
                    largest=largest,
                ),
                "cards",
            )
        self.require_cap(self.given)
        found, ways, counted = completions(shape, self.given, self.size, _MOST_LISTED)
        if not (found or counted):
            raise none_found(
                Message("a way to reach {size} cells", size=self.size),
                Message("Ask for fewer {--cards}."),
            )
        if not found:
            raise NoPuzzleError(
                Message(
                    "These cells cannot be extended to {size}. Ask for fewer {--cards}.",
                    size=self.size,
                )
            )
        return Solved(found, ways, counted)

    def spell(self, answer: Answer) -> list[str]:
        return [self.deck.code(card) for card in answer]

    def position(self, card: int) -> tuple[int, int]:
        return cell_of(self.deck, card)

    def details(self) -> dict[str, Any]:
        return {"size": self.size}

    def _cells(self, cards: Sequence[int]) -> Phrase:
        return self.phrase("cells", cells=sorted(map(self.position, cards)))

    def brief(self) -> Phrase:
        cells = self._cells(self.solved.answers[0])
        return self.shared_phrase("brief", answers=[[cells]], solved=self.solved)

    def confirm(self, words: Sequence[str]) -> Phrase:
        words = list(one_by_one(self.deck, words))
        if len(words) > 2 * self.size:
            raise self.objection("build_size", count=len(words), wanted=self.size)
        added = [self.typed_place(word, self.deck) for word in words]
        if twice := [card for card in added if added.count(card) > 1]:
            raise self.shared_objection("twice", what=self._cells(twice[:1]))
        cards = [*self.given, *(card for card in added if card not in self.given)]
        for group in self.deck.groups(cards):
            raise self.objection("build_holds", cells=self._cells([cards[i] for i in group]))
        if len(cards) < self.size:
            raise self.objection("build_size", count=len(cards), wanted=self.size)
        return self.phrase("build_right", count=len(cards))

    def _grid(self, added: Sequence[int] = (), blocked: Sequence[int] = ()) -> Figure:
        cells = [Cell(card, mark="given") for card in self.given]
        cells += [Cell(card, mark="answer") for card in added]
        cells += [Cell(card, mark="crossed") for card in blocked]
        return Figure(self.deck, "grid", tuple(cells))

    def instructions(self, sheet: Sequence[Puzzle] = ()) -> Instructions:
        group = self.example_group()
        cells = tuple(Cell(card, label) for card, label in zip(group, "ABCD", strict=False))
        examples = (
            Step(self.shared_phrase("fit"), self.row(cells), self.why(group)),
            Step(self.phrase("on_grid"), Figure(self.deck, "grid", cells)),
        )
        return Instructions(self.phrase("title"), self.phrase("build_rule"), examples)

    @property
    def response(self) -> MarkCells:
        more = self.size - len(self.given)
        return MarkCells(more, self.deck, takes_cards=True, avoids_groups=True)

    def question(self) -> Question:
        task = self.phrase("build_task", count=self.size - len(self.given), total=self.size)
        return Question(task, (self._grid(),), self.response)

    def solution(self) -> tuple[Step, ...]:
        first, *others = self.solved.answers
        listed = [[self._cells(other)] for other in others] if self.solved.ways <= 4 else []
        ways = self.shared_phrase("ways", solved=self.solved, others=listed)
        text = self.phrase("build_reason", cells=self._cells(first), ways=ways)
        return (Step(None, self._grid(first), text),)

    def hints(self) -> tuple[Step, ...]:
        table = CardTable(shape_of(self.deck), self.given)
        blocked = [card for card in table.others() if table.completes[card]]
        first = self.solved.answers[0]
        start = first[: max(len(first) // 2, 1)]
        return (
            Step(text=self.phrase("build_hint")),
            *(
                [Step(None, self._grid((), blocked), self.phrase("build_blocked"))]
                if blocked
                else []
            ),
            Step(text=self.phrase("build_start", cells=self._cells(start))),
        )
