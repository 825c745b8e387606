"""Noquads and nosets: cards with no group among them."""

from abc import abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from math import comb
from typing import Any, ClassVar, Self

from deckgen import limits
from deckgen.algebra import subsets
from deckgen.algebra.caps import cap, spoiled_cap
from deckgen.algebra.layouts import CardTable
from deckgen.decks.model import Deck
from deckgen.engine.codes import scattered
from deckgen.engine.dealing import Sizes, by_deck, evenly, none_found, shape_of
from deckgen.engine.figures import Cell, Instructions, Question, Step
from deckgen.engine.grouped import GroupPuzzle, PickPuzzle
from deckgen.engine.model import LABELS, Answer, Choices, Kind, Puzzle, Solved, require
from deckgen.engine.responses import PickCards
from deckgen.engine.settings import Level, Settings
from deckgen.errors import NoPuzzleError, OptionError
from deckgen.kinds.noquad.build import Build
from deckgen.messages import Message
from deckgen.rng import Rng
from deckgen.wording import Phrase

# Cards for easy, medium and hard.
_REMOVE: Sizes = {
    "quad": {
        16: (None, 7, None),
        27: (7, 8, 10),
        32: (7, 8, None),
        64: (7, 8, 10),
        128: (7, 9, 12),
        256: (8, 10, 14),
    },
    "set": {9: (None, 5, None), 27: (5, 7, 10), 81: (6, 8, 12)},
}
_EXTEND: Sizes = {
    "quad": {16: (3, 4, 5), 27: (4, 5, 7), 32: (4, 5, 6), 64: (4, 6, 8), 128: (5, 7, 9)},
    "set": {9: (2, 3, None), 27: (3, 5, 7), 81: (4, 6, 10)},
}
_LARGEST: Sizes = {
    "quad": {16: (7, 8, 10), 27: (7, 9, 12)},
    "set": {9: (5, 6, 7), 27: (7, 9, 12), 81: (8, 10, 14)},
}
_CHOICES = 6
_JOINING = (1, 2, 3)


def _largest(deck: Deck) -> int:
    """The size of the largest cap that can be found on this deck."""
    return shape_of(deck).largest_cap or 9


class _Task(GroupPuzzle):
    usual: ClassVar[Sizes]

    @staticmethod
    @abstractmethod
    def sizes(deck: Deck) -> range:
        """What --cards can be."""

    @classmethod
    def levels(cls, deck: Deck) -> Mapping[Level, Any]:
        levels = {lv: n for lv, n in by_deck(deck, cls.usual).items() if n in cls.sizes(deck)}
        return levels if "medium" in levels else {}

    @classmethod
    def choices(cls, deck: Deck, settings: Settings) -> Choices:
        return {"cards": cls.sizes(deck)}


class Remove(_Task):
    task = "remove"
    number = 3
    usual = _REMOVE

    @staticmethod
    def sizes(deck: Deck) -> range:
        """It takes two groups that share just one card."""
        return range(2 * deck.rule.size - 1, _largest(deck) + 2)

    @classmethod
    def deal(cls, deck: Deck, settings: Settings, level: Any, rng: Rng) -> Iterator[Self]:
        cards = settings.cards or level
        while table := spoiled_cap(shape_of(deck), cards, rng):
            yield cls(deck, scattered(table))
        raise none_found(
            Message("{cards} cards with one to cross out", cards=cards),
            Message("Try other {--cards}."),
            "cards",
        )

    @property
    def response(self) -> PickCards:
        return PickCards(1)

    def solve(self) -> Solved:
        self.require_sizes(range(self.deck.rule.size, limits.TABLE.most + 1))
        groups, rule = self.deck.groups(self.table), self.deck.rule
        if not groups:
            raise NoPuzzleError(
                Message(
                    "These cards hold no {group}, so there is none to cross out.", group=rule.name
                )
            )
        shared = sorted(set(groups[0]).intersection(*groups))
        if not shared:
            raise NoPuzzleError(
                Message(
                    "No one card is in all {count} {groups} of these cards.",
                    count=len(groups),
                    groups=rule.plural,
                )
            )
        return Solved([(place,) for place in shared], len(shared))

    def confirm(self, words: Sequence[str]) -> Phrase:
        (place,) = self.require_count(self.places(words), 1)
        for group in self.deck.groups(self.table):
            if place not in group:
                raise self.objection("remains", labels=self.spell(group))
        return self._reason([place])

    def _reason(self, places: Sequence[int]) -> Phrase:
        count = len(self.deck.groups(self.table))
        return self.phrase("remove_reason", labels=self.spell(tuple(places)), count=count)

    def instructions(self, sheet: Sequence[Puzzle] = ()) -> Instructions:
        return self.rule_with_examples(sheet, rule="remove_rule")

    def question(self) -> Question:
        task = self.phrase("remove_task", solved=self.solved)
        return Question(task, (self.spread(),), self.response)

    def solution(self) -> tuple[Step, ...]:
        places = [place for (place,) in self.solved.answers]
        heading = self.phrase("cross_out", labels=self.spell(tuple(places)))
        crossed = self.row(self.lettered(places, "crossed"))
        groups = map(self.group_step, self.deck.groups(self.table))
        return (Step(heading, crossed, self._reason(places)), *groups)

    def hints(self) -> tuple[Step, ...]:
        groups = self.deck.groups(self.table)
        return (
            Step(text=self.phrase("remove_hint", count=len(groups))),
            Step(text=self.shared_phrase("hint_starts", starts=[self.spell(groups[0][:2])])),
            Step(text=self.phrase("remove_hint_group", labels=self.spell(groups[0]))),
        )


class Extend(_Task):
    """The given cards are a cap, and the table holds the choices."""

    task = "extend"
    number = 4
    usual = _EXTEND
    table_role = "choice"
    with_from = ("cards",)

    @staticmethod
    def sizes(deck: Deck) -> range:
        return range(deck.rule.size - 1, _largest(deck))

    @classmethod
    def choices(cls, deck: Deck, settings: Settings) -> Choices:
        return {"cards": cls.sizes(deck), "answers": range(_CHOICES + 1)}

    @classmethod
    def plan(cls, deck: Deck, settings: Settings, run: list[Level], rng: Rng) -> list[Any]:
        """The cards given and the answers. Every sheet has as many, but at other places."""
        answers = rng.shuffled(evenly(_JOINING, len(run)) if run[1:] else _JOINING)
        if settings.answers is not None:
            answers = [settings.answers] * len(run)
        return list(zip(super().plan(deck, settings, run, rng), answers, strict=False))

    @classmethod
    def deal(cls, deck: Deck, settings: Settings, level: Any, rng: Rng) -> Iterator[Self]:
        cards, shape = settings.cards or level[0], shape_of(deck)
        require(
            (settings.answers or 0) <= _CHOICES,
            Message("{--answers} can be 0 to {choices}.", choices=_CHOICES),
            "answers",
        )
        misses = 0
        while misses < 60:
            table = CardTable(shape, (cap(shape, cards + 1, rng) or [])[1:])
            free = table.free()
            blocked = [card for card in table.others() if table.completes[card]]
            count = min(level[1], len(free)) if settings.answers is None else settings.answers
            misses += 1
            if count <= len(free) and blocked:
                wrong = min(max(_CHOICES - count, 1), len(blocked))
                offered = rng.sample(free, count) + rng.sample(blocked, wrong)
                yield cls(deck, scattered(offered), scattered(table.cards))
                misses = -1000
        what = Message(
            "{cards} cards that {count} others could join", cards=cards, count=settings.answers or 1
        )
        raise none_found(what, Message("Ask for fewer {--answers} or {--cards}."), "answers")

    @classmethod
    def from_cards(cls, deck: Deck, cards: tuple[int, ...], settings: Settings) -> Self:
        if settings.cards is None or not deck.rule.size - 1 <= settings.cards < len(cards):
            raise OptionError(
                Message(
                    "Type the given cards and then the choices, and say with {--cards} how many "
                    "are given: at least {least}, and fewer than all.",
                    least=deck.rule.size - 1,
                ),
                "cards",
            )
        return cls(deck, cards[settings.cards :], cards[: settings.cards])

    @property
    def response(self) -> PickCards:
        return PickCards(1, None, need="all")

    @property
    def effort(self) -> float:
        return comb(len(self.given), self.deck.rule.size - 1)

    def solve(self) -> Solved:
        most = limits.TABLE.most
        self.require_sizes(range(1, most), range(self.deck.rule.size - 1, most))
        self.require_cap(self.given)
        return Solved([(p,) for p, card in enumerate(self.table) if not self._blockers(card)])

    def _blockers(self, card: int) -> list[int]:
        """Given cards that make a group with this one, if any do."""
        cards = (card, *self.given)
        group = next(self.deck.space.zero_sums(cards, self.deck.rule.size), (0,))
        return [cards[place] for place in group[1:]]

    def confirm(self, words: Sequence[str]) -> Phrase:
        (place,) = self.require_count(self.places(words), 1)
        if blockers := self._blockers(self.table[place]):
            names = list(map(self.deck.spoken, blockers))
            raise self.objection("blocked_by", label=LABELS[place], names=names)
        return self.phrase("joins", labels=[LABELS[place]])

    def confirm_all(self, answers: list[list[str]]) -> Phrase:
        if [[word.lower() for word in words] for words in answers] != [["none"]]:
            answers = [[LABELS[place]] for words in answers for place in self.places(words)]
        return self.confirm_each(answers)

    def instructions(self, sheet: Sequence[Puzzle] = ()) -> Instructions:
        return self.rule_with_examples(sheet, rule="extend_rule")

    def question(self) -> Question:
        given = self.spread([Cell(card, mark="given") for card in self.given], self.phrase("cap"))
        offered = self.spread(caption=self.phrase("choices"))
        return Question(self.phrase("extend_task"), (given, offered), self.response)

    def solution(self) -> tuple[Step, ...]:
        free = tuple(place for (place,) in self.solved.answers)
        figure = self.spread(self.lettered(free, "answer")) if free else None
        heading = self.phrase("could_join", labels=self.spell(free))
        steps = [Step(heading, figure, self.phrase("joins", labels=self.spell(free)))]
        for place, card in enumerate(self.table):
            if blockers := self._blockers(card):
                cells = [*self.lettered([place]), *(Cell(c, mark="given") for c in blockers)]
                cards, heading = (card, *blockers), self.phrase("blocked", label=LABELS[place])
                steps.append(Step(heading, self.row(cells), self.why(cards), cards))
        return tuple(steps)

    def hints(self) -> tuple[Step, ...]:
        blocked = [LABELS[p] for p, card in enumerate(self.table) if self._blockers(card)]
        return (
            Step(text=self.phrase("extend_hint")),
            Step(text=self.phrase("extend_hint_count", count=len(self.solved.answers))),
            *(Step(text=self.phrase("extend_hint_not", label=label)) for label in blocked[:1]),
        )


class Largest(_Task, PickPuzzle):
    task = "largest"
    number = 5
    usual = _LARGEST

    @staticmethod
    def sizes(deck: Deck) -> range:
        return range(deck.rule.size + 1, min(len(deck.cards), subsets.MOST_CARDS) + 1)

    @classmethod
    def deal(cls, deck: Deck, settings: Settings, level: Any, rng: Rng) -> Iterator[Self]:
        cards, shape = settings.cards or level, shape_of(deck)
        while True:
            # A cap with a few cards that spoil it. The fewer ties the better.
            tries = []
            for _ in range(12 if cards < 16 else 3):
                size = min(max(cards * 3 // 4, deck.rule.size), _largest(deck))
                table = CardTable(shape, cap(shape, size, rng) or rng.sample(deck.cards, size))
                while len(table.cards) < cards:
                    others = rng.shuffled(table.others())
                    table.add(max(others, key=lambda card: min(table.completes[card], 2)))
                if table.count:
                    tries.append(cls(deck, scattered(table.cards)))
            if tries:
                yield min(tries, key=lambda puzzle: puzzle.solved.ways)

    def solve(self) -> Solved:
        self.require_sizes(self.sizes(self.deck))
        best = subsets.largest_without(len(self.table), self.deck.groups(self.table))
        return Solved(subsets.members(best, limits.KEY_ANSWERS.most), best.bit_count())

    def confirm(self, words: Sequence[str]) -> Phrase:
        places = tuple(sorted(self.require_count(self.places(words), None)))
        for group in self.deck.groups(self.at(places)):
            raise self.objection("holds", labels=[LABELS[places[i]] for i in group])
        if len(places) < len(self.solved.answers[0]):
            raise self.objection("larger", count=len(places))
        return self.reason(places)

    def reason(self, places: Answer) -> Phrase:
        held = list(map(self.spell, self.deck.groups(self.table)))
        left_out = [LABELS[place] for place in range(len(self.table)) if place not in places]
        return self.phrase("largest_reason", count=len(places), held=held, left_out=left_out)

    def instructions(self, sheet: Sequence[Puzzle] = ()) -> Instructions:
        return self.rule_with_examples(sheet, rule="largest_rule")

    @property
    def response(self) -> PickCards:
        return PickCards(None)

    def question(self) -> Question:
        return Question(self.phrase("largest_task"), (self.spread(),), self.response)

    def hints(self) -> tuple[Step, ...]:
        return (
            Step(text=self.phrase("largest_hint", count=len(self.deck.groups(self.table)))),
            Step(text=self.phrase("largest_hint_size", count=len(self.solved.answers[0]))),
            self.start_hint(),
        )


KIND = Kind(
    Message(
        "Cards with no quad or set: remove one, extend, pick the largest, or build on the grid."
    ),
    (Remove, Extend, Largest, Build),
    ("noset",),
)
