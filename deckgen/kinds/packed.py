"""Pick the cards that hold the most quads, sets or matches."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from math import comb
from typing import Annotated, Any, Self

from deckgen import limits
from deckgen.algebra import subsets
from deckgen.algebra.layouts import layout
from deckgen.decks.model import Deck
from deckgen.engine.codes import scattered
from deckgen.engine.dealing import Sizes, by_deck, shape_of
from deckgen.engine.figures import Instructions, Question, Step
from deckgen.engine.grouped import PickPuzzle
from deckgen.engine.model import Answer, Choices, Kind, Puzzle, Solved
from deckgen.engine.responses import PickCards
from deckgen.engine.settings import Level, Settings
from deckgen.errors import NoPuzzleError, OptionError
from deckgen.messages import Message
from deckgen.options import Option
from deckgen.rng import Rng
from deckgen.wording import Phrase

# Cards shown and cards to pick, for easy, medium and hard.
_TRIPLES = {7: (None, (6, 5), None), 9: ((6, 5), (7, 5), (8, 6)), 15: ((7, 5), (9, 6), (12, 7))}
_SIZES: Sizes = {
    "quad": {16: ((7, 6), (9, 6), (10, 7)), 27: ((7, 6), (9, 6), (12, 8))},
    "set": _TRIPLES,
    "match": _TRIPLES,
}


def _sizes(deck: Deck) -> range:
    return range(deck.rule.size + 2, min(len(deck.cards), subsets.MOST_CARDS) + 1)


@dataclass(frozen=True, kw_only=True)
class PackedSettings:
    pick: Annotated[int | None, Option("how many cards to pick.", topic="packed", least=1)] = None


class Packed(PickPuzzle):
    """`numbers` holds how many cards to pick."""

    number = 10
    with_from = ("pick",)

    @classmethod
    def levels(cls, deck: Deck) -> Mapping[Level, Any]:
        return by_deck(deck, _SIZES)

    @classmethod
    def choices(cls, deck: Deck, settings: Settings) -> Choices:
        sizes = _sizes(deck)
        cards = min(max(settings.cards or sizes[-1], sizes[0]), sizes[-1])
        return {"cards": sizes, "pick": range(deck.rule.size + 1, cards)}

    @classmethod
    def deal(cls, deck: Deck, settings: Settings, level: Any, rng: Rng) -> Iterator[Self]:
        shape, sizes = shape_of(deck), _sizes(deck)
        pick = settings.own(PackedSettings).pick or min(level[1], (settings.cards or sizes[-1]) - 1)
        cards = settings.cards or min(pick + level[0] - level[1], sizes[-1])
        counts = [count for count in shape.known(pick)[-2:] if count > 1] or [1]
        while True:
            # Some cards that are nearly as full as can be, among others. The fewer ties the better.
            tries = []
            for _ in range(12 if cards < 16 else 3):
                full = layout(shape, pick, rng.choice(counts), rng) or rng.sample(deck.cards, pick)
                others = rng.sample([card for card in deck.cards if card not in full], cards - pick)
                tries.append(cls(deck, scattered(full + others), (), (pick,)))
                if tries[-1].solved.ways == 1 and tries[-1].has_decoys:
                    break
            yield min(tries, key=lambda puzzle: (puzzle.solved.ways, not puzzle.has_decoys))

    @classmethod
    def from_cards(cls, deck: Deck, cards: tuple[int, ...], settings: Settings) -> Self:
        if (pick := settings.own(PackedSettings).pick) is None:
            raise OptionError(Message("Say with {--pick} how many of these cards to pick."), "pick")
        return cls(deck, cards, (), (pick,))

    @property
    def pick(self) -> int:
        return self.numbers[0]

    @property
    def has_decoys(self) -> bool:
        """Whether some groups lie outside the answer."""
        return len(self.deck.groups(self.table)) > self._most

    def solve(self) -> Solved:
        self.require_sizes(_sizes(self.deck), numbers=1)
        size, cards = self.deck.rule.size, len(self.table)
        fitting = self.numbers and size < self.pick < cards
        if not fitting:
            raise NoPuzzleError(
                Message(
                    "Of {cards} cards, {--pick} can be {least} to {most}.",
                    cards=cards,
                    least=size + 1,
                    most=cards - 1,
                ),
                "pick",
            )
        groups = self.deck.groups(self.table)
        if not groups:
            raise NoPuzzleError(
                Message(
                    "These cards hold no {group}, so every pick ties.", group=self.deck.rule.name
                )
            )
        best = subsets.fullest(cards, groups, self.pick)
        return Solved(subsets.members(best, limits.KEY_ANSWERS.most), best.bit_count())

    def _held(self, places: Answer) -> list[list[str]]:
        groups = self.deck.groups(self.at(places))
        return [self.spell(tuple(places[i] for i in group)) for group in groups]

    @property
    def _most(self) -> int:
        return len(self._held(self.solved.answers[0]))

    @property
    def effort(self) -> float:
        return comb(len(self.table), self.pick)

    def details(self) -> dict[str, Any]:
        return {"pick": self.pick, "most": self._most}

    def confirm(self, words: Sequence[str]) -> Phrase:
        places = tuple(sorted(self.require_count(self.places(words), self.pick)))
        if (count := len(self._held(places))) < self._most:
            raise self.objection("too_few", count=count)
        return self.reason(places)

    def reason(self, places: Answer) -> Phrase:
        return self.phrase("reason", held=self._held(places), pick=self.pick)

    def instructions(self, sheet: Sequence[Puzzle] = ()) -> Instructions:
        return self.rule_with_examples(sheet)

    @property
    def response(self) -> PickCards:
        return PickCards(self.pick, working=self.phrase("blank"))

    def question(self) -> Question:
        return Question(self.phrase("task", pick=self.pick), (self.spread(),), self.response)

    def hints(self) -> tuple[Step, ...]:
        return (
            Step(text=self.phrase("hint_method", count=len(self.deck.groups(self.table)))),
            Step(text=self.phrase("hint_most", count=self._most)),
            self.start_hint(),
        )


KIND = Kind(
    Message("Pick the cards that hold the most quads, sets or matches."),
    (Packed,),
    settings=PackedSettings,
)
