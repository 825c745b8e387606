"""Find the symbol that two Spot it! cards share."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Any, Self

from deckgen.engine.codes import scattered
from deckgen.engine.figures import Cell, Figure, Instructions, Question, Step
from deckgen.engine.model import Kind, Puzzle, Solved
from deckgen.engine.settings import Settings
from deckgen.engine.spot_puzzles import SpotPuzzle
from deckgen.messages import Message
from deckgen.rng import Rng
from deckgen.wording import Phrase

if TYPE_CHECKING:
    from deckgen.decks.spot import SpotDeck


class Spot(SpotPuzzle):
    number = 15

    @classmethod
    def deal(cls, deck: "SpotDeck", settings: Settings, level: Any, rng: Rng) -> Iterator[Self]:
        while True:
            yield cls(deck, scattered(rng.sample(deck.cards, 2)))

    def solve(self) -> Solved:
        self.require_sizes([2])
        return Solved([(self.shared(*self.table),)])

    def spoils(self, pair: set[int]) -> bool:
        return pair == set(self.table)

    @property
    def symbol(self) -> int:
        return self.solved.answers[0][0]

    def confirm(self, words: Sequence[str]) -> Phrase:
        typed = self.typed_symbols(words)
        if typed != [self.symbol]:
            others = [point for point in typed if point != self.symbol]
            raise self.objection("not_shared", symbols=list(map(self.word, others)))
        return self.phrase("shared", symbol=self.word(self.symbol))

    def instructions(self, sheet: Sequence[Puzzle] = ()) -> Instructions:
        return Instructions(self.phrase("title"), self.phrase("rule"), self.examples(sheet))

    def question(self) -> Question:
        cards = Figure(self.deck, "row", tuple(map(Cell, self.table)))
        return Question(self.phrase("task"), (cards,), self.response)

    def solution(self) -> tuple[Step, ...]:
        cells = (*map(Cell, self.table), Cell(self.symbol, mark="answer", shown="symbol"))
        return (Step(self.brief(), Figure(self.deck, "row", cells)),)

    def hints(self) -> tuple[Step, ...]:
        others = scattered(set(self.deck.points(self.table[0])) - {self.symbol})
        pair = sorted([others[0], self.symbol])
        cells = tuple(Cell(point, shown="symbol") for point in pair)
        return (
            Step(text=self.phrase("hint_method")),
            Step(None, Figure(self.deck, "row", cells), self.phrase("hint_pair")),
        )


KIND = Kind(
    Message("Find the symbol that two cards share."),
    (Spot,),
    deck="spot-it",
    spot_orders={"easy": 3, "hard": 11},
)
