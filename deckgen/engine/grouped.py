"""What the puzzles on attribute decks share: groups, their reasons, examples and typed answers."""

import re
from abc import abstractmethod
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import lru_cache
from typing import Any

from deckgen.decks.model import Deck
from deckgen.engine.dealing import digits_used, failures, fits, near_miss, random_group, varied
from deckgen.engine.figures import Cell, Figure, Instructions, Step
from deckgen.engine.grid_cells import cell_name, one_by_one, typed_cell
from deckgen.engine.model import LABELS, Answer, Puzzle, Wrong
from deckgen.engine.responses import MarkCells, NameCard, PickCards, PlaceCards
from deckgen.errors import CardError, NoPuzzleError, listed, quoted
from deckgen.messages import Message
from deckgen.rng import Rng
from deckgen.wording import Phrase

_MOST_LISTED = 6
_MOST_SPARED = 30
"""The puzzles near enough to the head of a sheet for its example to matter."""


class GroupPuzzle(Puzzle[Deck]):
    """A puzzle about quads, sets or matches."""

    def row(self, cells: Iterable[Cell], caption: Phrase | None = None) -> Figure:
        return Figure(self.deck, "row", tuple(cells), caption)

    def spread(self, cells: Iterable[Cell] | None = None, caption: Phrase | None = None) -> Figure:
        return Figure(self.deck, "table", tuple(cells or self.lettered()), caption)

    def why(self, cards: Sequence[int]) -> Phrase:
        """A sentence on why cards fit, or do not."""
        return self.shared_phrase("reason", reason=self.deck.reason(cards))

    def group_step(self, places: Answer, heading: Phrase | None = None) -> Step:
        cards = self.at(places)
        title = heading or " ".join(self.spell(places))
        return Step(title, self.row(self.lettered(places)), self.why(cards), cards)

    def ways(self) -> Phrase:
        """How many answers there are, with all but the first if they are few."""
        others = self.solved.answers[1:] if self.solved.ways <= _MOST_LISTED else []
        return self.shared_phrase("ways", solved=self.solved, others=list(map(self.spell, others)))

    def rule_with_examples(
        self,
        sheet: Sequence[Puzzle],
        title: str = "title",
        rule: str = "rule",
        size: int = 0,
        **values: Any,
    ) -> Instructions:
        """Instructions whose examples are a group and a near miss."""
        deck = self.deck
        group = self.example_group(size, (self, *sheet))
        examples = [
            Step(self.shared_phrase("fit"), self.row(map(Cell, group)), self.why(group), group)
        ]
        if miss := _plainest_miss(deck, group):
            whole = deck.reason(miss)
            reason = replace(whole, values={**whole.values, "findings": failures(deck, miss)})
            text = self.shared_phrase("reason", reason=reason)
            examples.append(Step(self.shared_phrase("unfit"), self.row(map(Cell, miss)), text))
        return Instructions(
            self.phrase(title, **values),
            self.phrase(rule, definition=self.definition(), **values),
            tuple(examples),
        )

    def example_group(self, size: int = 0, sheet: Sequence[Puzzle] = ()) -> tuple[int, ...]:
        """The most telling group that is no puzzle's answer, if there is one."""
        tables = [{*puzzle.table, *puzzle.given} for puzzle in sheet[:_MOST_SPARED]]

        def spares(cards: tuple[int, ...]) -> bool:
            return all(len(t.intersection(cards)) < min(len(cards), len(t)) for t in tables)

        groups = _telling_groups(self.deck, size)
        return next(filter(spares, groups), groups[0])

    def definition(self) -> Phrase:
        """The rule in a sentence."""
        values = max(map(len, digits_used(self.deck)))
        return self.shared_phrase("definition", attributes=self.deck.varying, values=values)

    def require_cap(self, cards: Sequence[int]) -> None:
        for group in self.deck.space.zero_sums(cards, self.deck.rule.size):
            names = listed((self.deck.code(cards[place]) for place in group), "and")
            message = Message(
                "The given cards must hold no {group}, but {cards} are one.",
                group=self.deck.rule.name,
                cards=names,
            )
            raise NoPuzzleError(message)

    def plainly(self, text: str, between: str = " ") -> str:
        from deckgen.engine.typed_labels import NONE, says_none, without_ands

        response, locale = self.response, self.deck.locale
        if not isinstance(response, PickCards | PlaceCards):
            return text
        labels = LABELS[: len(self.table)]
        if response.need == "all" and says_none(text, labels, bool(self.solved.answers), locale):
            return NONE
        return without_ands(text, labels, response.size, locale, between)

    def places(self, words: Sequence[str]) -> Answer:
        """The places of typed cards: letters, apart or run together, or the cards' names."""
        labels = LABELS[: len(self.table)]
        places: list[int] = []
        for word in words:
            parts = word.upper().split()
            if len(labels) <= 26 and re.fullmatch("[A-Z]+", run := "".join(parts)):
                parts = list(run) if set(run) <= set(labels) else parts
            if set(parts) <= set(labels):
                places += map(labels.index, parts)
            elif len(word) > 1 and (card := self._named(word)) in self.table:
                places.append(self.table.index(card))
            else:
                raise self.shared_objection("no_label", word=quoted(word), last=labels[-1])
        if twice := [place for place in places if places.count(place) > 1]:
            raise self.shared_objection("twice", what=labels[twice[0]])
        return tuple(places)

    def respell(self, words: Sequence[str]) -> list[str]:
        match self.response:
            case PickCards() | PlaceCards():
                plain = [word for answer in self.plain_answers([words]) for word in answer]
                return [LABELS[place] for place in self.places(plain)]
            case NameCard(deck):
                return [deck.code(self.typed_card(" ".join(words), deck))]
            case MarkCells(size, deck):
                names = [" ".join(words)] if size == 1 else words
                names = list(one_by_one(deck, names))
                cards = (self.typed_place(name, deck) for name in names)
                return [cell_name(deck, card) for card in cards]
        return list(words)

    def typed_place(self, text: str, deck: Deck) -> int:
        """The card in a cell of the grid, where the text names either."""
        card = typed_cell(deck, text)
        return self.typed_card(text, deck) if card is None else card

    def split_groups(self, answers: list[list[str]]) -> list[list[str]]:
        """Groups that were typed as one answer, as a compact key prints them: 'ABFH, AGHI'."""
        labels = set(LABELS[: len(self.table)])
        parted: list[list[str]] = []
        for words in answers:
            runs = " ".join(words).upper().split()
            are_groups = all(len(run) > 2 and set(run) <= labels for run in runs)
            parted += [[run] for run in runs] if are_groups else [words]
        return parted

    def typed_card(self, text: str, deck: Deck | None = None) -> int:
        from deckgen.decks.misread import Misread
        from deckgen.decks.parsing import parse_card

        try:
            return parse_card(deck or self.deck, text)
        except Misread as error:
            values = {"why": error.why, "advice": error.advice, "message": error.message}
            raise self.shared_objection("no_card", **values) from None

    def _named(self, word: str) -> int | None:
        from deckgen.decks.parsing import parse_card

        try:
            return parse_card(self.deck, word)
        except CardError:
            return None

    def require_count(self, places: Answer, size: int | None) -> Answer:
        if not places or size not in (None, len(places)):
            raise self.shared_objection("size", wanted=size or 1, count=len(places))
        return places

    def confirm_group(self, places: Answer) -> Phrase:
        cards = self.at(places)
        values = {"labels": self.spell(places), "reason": self.deck.reason(cards)}
        if not fits(self.deck, cards):
            raise self.shared_objection("no_group", **values)
        return self.shared_phrase("is_group", **values)

    def confirm_each(self, answers: list[list[str]]) -> Phrase:
        """For a puzzle that needs all its answers: each is right, and none is left out."""
        seen: set[frozenset[int]] = set()
        if [[word.lower() for word in words] for words in answers] != [["none"]]:
            for words in answers:
                self.confirm(words)
                seen.add(frozenset(self.places(words)))
        total = len(self.solved.answers)
        if len(seen) < total:
            raise self.shared_objection("incomplete", found=len(seen), total=total)
        return self.shared_phrase("all_found", total=total)


class CardPuzzle(GroupPuzzle):
    """A puzzle whose one answer is a card that it does not show."""

    @abstractmethod
    def reason(self) -> Phrase: ...

    @abstractmethod
    def mistake(self, card: int) -> Phrase: ...

    @property
    def response(self) -> NameCard:
        return NameCard(self.deck)

    @property
    def wanted(self) -> int:
        return self.solved.answers[0][0]

    def spell(self, answer: Answer) -> list[str]:
        return [self.deck.code(card) for card in answer]

    def brief(self) -> Phrase:
        return self.shared_phrase("card", card=self.deck.spoken(self.wanted))

    def confirm(self, words: Sequence[str]) -> Phrase:
        if (card := self.typed_card(" ".join(words))) != self.wanted:
            raise Wrong(self.mistake(card))
        return self.reason()

    def value_hint(self, which: int) -> Step:
        """Gives away one attribute of the answer."""
        attribute = self.deck.varying[which]
        digit = self.deck.digits(self.wanted)[self.deck.attributes.index(attribute)]
        values = {"attribute": attribute, "value": attribute.values[digit], "present": digit}
        return Step(text=self.shared_phrase("hint_value", **values))


class PickPuzzle(GroupPuzzle):
    """A puzzle whose answer is the best pick of its cards. Several picks may tie."""

    @abstractmethod
    def reason(self, places: Answer) -> Phrase: ...

    def solution(self) -> tuple[Step, ...]:
        """The first answer drawn, and the others listed if they are few."""
        first = self.solved.answers[0]
        text = self.shared_phrase("picked", reason=self.reason(first), ways=self.ways())
        return (Step(" ".join(self.spell(first)), self.spread(self.lettered(first)), text),)

    def start_hint(self) -> Step:
        first = self.solved.answers[0]
        return Step(
            text=self.shared_phrase("hint_keep", labels=self.spell(first[: len(first) // 2 + 1]))
        )


@lru_cache(maxsize=64)
def _telling_groups(deck: Deck, size: int) -> list[tuple[int, ...]]:
    """Groups for examples. First come colorful ones that show several of the rule's cases."""

    def merit(cards: tuple[int, ...]) -> tuple[int, int, int]:
        findings = deck.findings(cards)
        colors = sum(len(f.counts) for f in findings if f.attribute.shown == "color")
        return len({f.pattern for f in findings}), colors, varied(deck, cards)

    rng = Rng("example")
    return sorted(
        (tuple(random_group(deck, rng, size)) for _ in range(60)), key=merit, reverse=True
    )


@lru_cache(maxsize=256)
def _plainest_miss(deck: Deck, group: tuple[int, ...]) -> list[int] | None:
    """One card against all the others is the plainest way to fail."""
    rng = Rng("miss")
    misses = list(filter(None, (near_miss(deck, group, rng) for _ in range(12))))
    return min(misses, key=lambda cards: len(failures(deck, cards)[0].counts), default=None)
