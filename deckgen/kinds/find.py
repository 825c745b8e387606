"""Find all the quads, sets or matches among some cards."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from math import comb
from typing import Any, Self

from deckgen import limits
from deckgen.algebra.matches import groups_among, minimal_matches
from deckgen.decks.model import Deck
from deckgen.engine.codes import scattered
from deckgen.engine.counts import Nouns, Search, tables
from deckgen.engine.dealing import (
    ANY_SIZE,
    Sizes,
    by_deck,
    is_minimal,
    match_size,
    match_sizes,
    shape_of,
)
from deckgen.engine.figures import Instructions, Question, Step
from deckgen.engine.grouped import GroupPuzzle
from deckgen.engine.model import LABELS, Answer, Choices, Kind, Puzzle, Solved, require
from deckgen.engine.responses import PickCards
from deckgen.engine.settings import LEVELS, Level, Settings
from deckgen.messages import Message
from deckgen.rng import Rng
from deckgen.wording import Phrase

# Cards and answers, for easy, medium and hard.
_SIZES: Sizes = {
    "quad": {
        8: ((5, 1), (6, 3), (7, 7)),
        16: ((6, 1), (7, 3), (8, 5)),
        27: ((7, 2), (9, 3), (11, 6)),
        32: ((7, 2), (9, 4), (10, 6)),
        64: ((7, 2), (9, 4), (12, 6)),
    },
    "set": {
        9: ((5, 2), (6, 3), (7, 5)),
        27: ((7, 2), (9, 4), (12, 7)),
        81: ((8, 3), (12, 6), (15, 8)),
    },
    "match": {
        7: ((4, 1), (5, 2), (6, 4)),
        15: ((6, 2), (7, 3), (9, 6)),
        31: ((7, 2), (9, 4), (12, 6)),
        63: ((8, 2), (12, 4), (15, 6)),
    },
}
# For larger matches: how many cards more than the deck has dimensions, and the answers.
_LARGE_MATCHES = {7: ((1, 1), (3, 1), (4, 2)), ANY_SIZE: ((1, 1), (2, 3), (3, 6))}
_OTHER_MATCHES = ((1, 1), (3, 2), (4, 4))


class Find(GroupPuzzle):
    """`numbers` holds the size of a match, unless that is three."""

    number = 0
    with_from = ("match_size",)

    @classmethod
    def levels(cls, deck: Deck) -> Mapping[Level, Any]:
        return by_deck(deck, _SIZES)

    @classmethod
    def has_matches(cls, deck: Deck) -> bool:
        return deck.rule.name == "match"

    @classmethod
    def search(cls, deck: Deck, settings: Settings) -> Search:
        size = match_size(settings) if cls.has_matches(deck) else deck.rule.size
        return Search(shape_of(deck), size)

    @classmethod
    def choices(cls, deck: Deck, settings: Settings) -> Choices:
        search = cls.search(deck, settings)
        cards = settings.cards or cls.levels(deck).get(settings.level, (0,))[0]
        choices: Choices = {"cards": search.sizes, "answers": search.counts(cards)}
        if cls.has_matches(deck):
            choices["match_size"] = [*match_sizes(deck), "any"]
        return choices

    @classmethod
    def deal(cls, deck: Deck, settings: Settings, level: Any, rng: Rng) -> Iterator[Self]:
        group, groups = deck.rule.name, deck.rule.plural
        nouns = Nouns(
            deck.name,
            lambda n: Message("exactly {n:# {group}|# {groups}}", n=n, group=group, groups=groups),
        )
        for table in cls.tables(cls.search(deck, settings), settings, level, nouns, rng):
            yield cls.from_cards(deck, scattered(table), settings)

    @staticmethod
    def tables(
        search: Search, settings: Settings, level: Any, nouns: Nouns, rng: Rng
    ) -> Iterator[list[int]]:
        if not search.is_plain:
            sizes = _LARGE_MATCHES.get(search.size, _OTHER_MATCHES)
            extra, answers = sizes[LEVELS.index(settings.level)]
            level = (min(len(search.shape.points).bit_length(), 6) + extra, answers)
            nouns = Nouns(
                nouns.deck, lambda n: Message("exactly {n:# minimal match|# minimal matches}", n=n)
            )
        return tables(search, settings, level, nouns, rng)

    @classmethod
    def from_cards(cls, deck: Deck, cards: tuple[int, ...], settings: Settings) -> Self:
        return cls(deck, cards, (), cls.numbers_for(settings))

    @staticmethod
    def numbers_for(settings: Settings) -> tuple[int, ...]:
        return () if match_size(settings) == 3 else (match_size(settings),)

    @property
    def size(self) -> int | None:
        """The cards in one answer, unless any number will do."""
        return (self.numbers[0] or None) if self.numbers else self.deck.rule.size

    @property
    def effort(self) -> float:
        return comb(len(self.table), (self.size or 4) - 1)

    def solve(self) -> Solved:
        self.check_sizes(given=0)
        if self.numbers:
            return Solved(minimal_matches(self.table, self.size, limits.KEY_ANSWERS))
        deck = self.deck
        return Solved(groups_among(deck.space, self.table, deck.rule.size, limits.KEY_ANSWERS))

    def check_sizes(self, given: int) -> None:
        most = min(len(self.deck.cards) - given, limits.TABLE.most)
        self.require_sizes(range(self.size or 3, most + 1), [given], self.has_matches(self.deck))
        if self.numbers:
            sizes = (ANY_SIZE, *match_sizes(self.deck)[1:])
            require(
                self.numbers[0] in sizes, Message("No minimal match has that size."), "match_size"
            )

    def details(self) -> dict[str, Any]:
        return {"match_size": self.size or "any"} if self.has_matches(self.deck) else {}

    def confirm(self, words: Sequence[str]) -> Phrase:
        places = self.require_count(self.places(words), self.size)
        reason = self.confirm_group(places)
        if self.numbers and not is_minimal(self.at(places)):
            raise self.shared_objection("not_minimal", labels=self.spell(places))
        return reason

    def confirm_all(self, answers: list[list[str]]) -> Phrase:
        if len(answers) == self.size and all(len(a) == 1 == len(a[0]) for a in answers):
            answers = [[letter for (letter,) in answers]]
        return self.confirm_each(self.split_groups(answers))

    def instructions(self, sheet: Sequence[Puzzle] = ()) -> Instructions:
        return self.rule_with_examples(sheet, size=self.size or 4, picks=self.size)

    @property
    def response(self) -> PickCards:
        return PickCards(self.size, len(self.solved.answers), need="all")

    def question(self) -> Question:
        count = len(self.solved.answers)
        task = self.phrase("task", count=count, picks=self.size)
        return Question(task, (self.spread(),), self.response)

    def solution(self) -> tuple[Step, ...]:
        steps = tuple(map(self.answer_step, self.solved.answers))
        return steps or (Step(text=self.phrase("none", picks=self.size)),)

    def answer_step(self, places: Answer) -> Step:
        return self.group_step(places)

    def hints(self) -> tuple[Step, ...]:
        answers = self.solved.answers
        method = Step(text=self.phrase("hint_method", picks=self.size))
        if not answers:
            return (method, Step(text=self.shared_phrase("hint_none")))
        uses = Counter(place for answer in answers for place in answer)
        ((busiest, times),) = uses.most_common(1)
        unused = [LABELS[place] for place in range(len(self.table)) if place not in uses]
        openings = dict.fromkeys(answer[: max(len(answer) - 2, 2)] for answer in answers)
        starts = [self.spell(opening) for opening in openings][:8]
        return (
            method,
            Step(
                text=self.shared_phrase(
                    "hint_uses", label=LABELS[busiest], times=times, unused=unused
                )
            ),
            Step(text=self.shared_phrase("hint_starts", starts=starts)),
        )


KIND = Kind(
    Message("Find all the quads, sets or matches among some cards."), (Find,), ("find-quads",)
)
