"""Draw the card that completes a quad, set or match."""

from collections.abc import Iterator, Sequence
from typing import Any, Self

from deckgen.decks.model import Deck
from deckgen.engine.codes import scattered
from deckgen.engine.dealing import random_group, varied
from deckgen.engine.figures import Cell, Instructions, Question, Step
from deckgen.engine.grouped import CardPuzzle
from deckgen.engine.model import Kind, Puzzle, Solved
from deckgen.engine.settings import Settings
from deckgen.engine.single_groups import OneGroupPuzzle, group_sizes
from deckgen.errors import NoPuzzleError
from deckgen.messages import Message
from deckgen.rng import Rng
from deckgen.wording import Phrase


class Complete(OneGroupPuzzle, CardPuzzle):
    number = 7

    @classmethod
    def deal(cls, deck: Deck, settings: Settings, level: Any, rng: Rng) -> Iterator[Self]:
        while True:
            group = rng.shuffled(random_group(deck, rng, *level))
            yield cls(deck, scattered(group[1:]))

    def solve(self) -> Solved:
        self.require_sizes([size - 1 for size in group_sizes(self.deck)])
        card = self.deck.space.complete(self.table)
        if not (card in self.deck and card not in self.table):
            raise NoPuzzleError(
                Message(
                    "No other card of {deck} makes a {group} with these.",
                    deck=self.deck.name,
                    group=self.deck.rule.name,
                )
            )
        return Solved([(card,)])

    @property
    def effort(self) -> float:
        return varied(self.deck, (*self.table, self.wanted))

    def reason(self) -> Phrase:
        return self.why((*self.table, self.wanted))

    def mistake(self, card: int) -> Phrase:
        if card in self.table:
            return self.phrase("shown", card=self.deck.spoken(card))
        reason = self.deck.reason((*self.table, card))
        return self.phrase("mistake", card=self.deck.spoken(card), reason=reason)

    def instructions(self, sheet: Sequence[Puzzle] = ()) -> Instructions:
        return self.rule_with_examples(
            sheet, size=len(self.table) + 1 if len(self.table) < 4 else 0
        )

    def question(self) -> Question:
        row = self.row([*map(Cell, self.table), Cell(None)])
        return Question(self.phrase("task"), (row,), self.response)

    def solution(self) -> tuple[Step, ...]:
        figure = self.row([*map(Cell, self.table), Cell(self.wanted, mark="answer")])
        return (Step(self.brief(), figure, self.reason(), (*self.table, self.wanted)),)

    def hints(self) -> tuple[Step, ...]:
        values = map(self.value_hint, range(min(len(self.deck.varying) - 1, 2)))
        return (Step(text=self.phrase("hint_method")), *values)


KIND = Kind(Message("Draw the card that completes a quad, set or match."), (Complete,))
