"""Split all the cards into quads, sets or three-card matches."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property, lru_cache
from math import comb
from typing import Any, Self

from deckgen import limits
from deckgen.algebra.layouts import Geometry
from deckgen.algebra.matches import Places, groups_among
from deckgen.algebra.splits import leftovers, splits
from deckgen.decks.model import Deck
from deckgen.engine.codes import scattered
from deckgen.engine.dealing import Sizes, by_deck, none_found, random_group, shape_of, varied
from deckgen.engine.figures import Instructions, Question, Step
from deckgen.engine.grouped import GroupPuzzle
from deckgen.engine.model import Choices, Kind, Puzzle, Solved
from deckgen.engine.responses import PickCards
from deckgen.engine.settings import Level, Settings
from deckgen.errors import NoPuzzleError
from deckgen.messages import Message
from deckgen.rng import Rng
from deckgen.wording import Phrase

# Cards, and whether each group has an attribute that is all the same: easy, medium and hard.
_SIZES: Sizes = {
    "quad": {16: (None, (8, False), (12, False)), 32: ((8, True), (8, False), (12, False))},
    "set": {9: (None, (6, False), None), 27: ((6, False), (9, False), (12, False))},
    "match": {15: ((6, False), (9, False), None), 31: ((6, False), (9, False), (12, False))},
}
_MOST_WITH_ONE_WAY = 12
_MOST_WAYS = 1000
_MOST_TRIES = 20


def _sizes(deck: Deck) -> range:
    size = deck.rule.size
    # The 27 cards under the quad rule do not add up to zero, and any 24 that do seldom split.
    most = len(deck.cards) if shape_of(deck).flat else len(deck.cards) * 3 // 4
    return range(2 * size, min(most, limits.TABLE.most) + 1, size)


def _dealt(deck: Deck, cards: int, plain: bool, rng: Rng) -> list[int]:
    if plain:
        table: list[int] = []
        for _ in range(100):
            group = random_group(deck, rng, differing=len(deck.varying) * 2 // 3)
            table += group if set(group).isdisjoint(table) else []
            if len(table) == cards:
                return table
    for _ in range(5):
        left = leftovers(shape_of(deck), deck.cards, len(deck.cards) - cards, rng)
        if left is not None:
            return sorted(set(deck.cards) - set(left))
    raise none_found(
        Message("{cards} cards that split into {groups}", cards=cards, groups=deck.rule.plural),
        Message("Ask for fewer."),
        "cards",
    )


def _has_one_way(shape: Geometry, table: Sequence[int]) -> bool:
    return splits(len(table), groups_among(shape.space, table, shape.size), 1)[1]


@lru_cache(maxsize=64)
def _allows_one_way(deck: Deck, cards: int) -> bool:
    rng = Rng("one way")
    deals = (_dealt(deck, cards, False, rng) for _ in range(300))
    return cards <= _MOST_WITH_ONE_WAY and any(_has_one_way(shape_of(deck), d) for d in deals)


@lru_cache(maxsize=64)
def _usual_variety(deck: Deck) -> float:
    """In how many attributes a group's cards differ, on average."""
    rng = Rng("variety")
    return sum(varied(deck, random_group(deck, rng)) for _ in range(100)) / 100


class Partition(GroupPuzzle):
    number = 11

    @classmethod
    def levels(cls, deck: Deck) -> Mapping[Level, Any]:
        return by_deck(deck, _SIZES)

    @classmethod
    def choices(cls, deck: Deck, settings: Settings) -> Choices:
        return {"cards": _sizes(deck)}

    @classmethod
    def deal(cls, deck: Deck, settings: Settings, level: Any, rng: Rng) -> Iterator[Self]:
        cards, plain = settings.cards or level[0], level[1]
        wish = round(_usual_variety(deck) * cards / deck.rule.size)
        while True:
            # Groups that vary more are harder to see, so all tables get the usual variety.
            tries = [cls._any(deck, cards, plain, rng)]
            while not plain and tries[-1]._variety != wish and len(tries) < _MOST_TRIES:
                tries.append(cls._any(deck, cards, plain, rng))
            yield min(tries, key=lambda puzzle: abs(puzzle._variety - wish))

    @classmethod
    def _any(cls, deck: Deck, cards: int, plain: bool, rng: Rng) -> Self:
        tries = 3000 if _allows_one_way(deck, cards) else 1
        for attempt in range(tries):
            table = _dealt(deck, cards, plain and attempt < 200, rng)
            if tries == 1 or _has_one_way(shape_of(deck), table):
                break
        return cls(deck, scattered(table))

    @property
    def _variety(self) -> int:
        return sum(varied(self.deck, self.at(places)) for places in self.solved.answers)

    @cached_property
    def _groups(self) -> list[Places]:
        return self.deck.groups(self.table)

    def solve(self) -> Solved:
        size = self.deck.rule.size
        self.require_sizes(range(2 * size, min(len(self.deck.cards), limits.TABLE.most) + 1, size))
        found, counted = splits(len(self.table), self._groups, _MOST_WAYS)
        plural = self.deck.rule.plural
        if not (found or counted):
            raise none_found(
                Message("a way to split these cards into {groups}", groups=plural),
                Message("Try other cards."),
            )
        if not found:
            raise NoPuzzleError(
                Message("These cards cannot be split into {groups}.", groups=plural)
            )
        return Solved(found[0], len(found), counted)

    @property
    def response(self) -> PickCards:
        count = len(self.solved.answers)
        return PickCards(self.deck.rule.size, count, uses_each_card_once=True, need="all")

    @property
    def effort(self) -> float:
        groups = len(self.solved.answers)
        return comb(len(self.table), self.deck.rule.size - 1) * self._variety / groups

    def confirm(self, words: Sequence[str]) -> Phrase:
        return self.confirm_group(self.require_count(self.places(words), self.deck.rule.size))

    def confirm_all(self, answers: list[list[str]]) -> Phrase:
        for words in self.split_groups(answers):
            self.confirm(words)
        used = self.places([word for words in answers for word in words])
        if left := [place for place in range(len(self.table)) if place not in used]:
            raise self.objection("left_over", labels=self.spell(tuple(left)))
        return self.phrase("right")

    def instructions(self, sheet: Sequence[Puzzle] = ()) -> Instructions:
        return self.rule_with_examples(sheet)

    def question(self) -> Question:
        count = len(self.solved.answers)
        task = self.phrase("task", count=count, solved=self.solved)
        return Question(task, (self.spread(),), self.response)

    def solution(self) -> tuple[Step, ...]:
        steps = tuple(map(self.group_step, self.solved.answers))
        if self.solved.is_unique:
            return steps
        return (*steps, Step(text=self.phrase("ways", solved=self.solved)))

    def hints(self) -> tuple[Step, ...]:
        first = self.solved.answers[0]
        return (
            Step(text=self.phrase("hint_method")),
            Step(text=self.phrase("hint_together", labels=self.spell(first[:2]))),
            Step(text=self.phrase("hint_together", labels=self.spell(first))),
        )


KIND = Kind(Message("Split all the cards into quads, sets or matches."), (Partition,))
