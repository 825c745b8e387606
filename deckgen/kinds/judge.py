"""Say whether some cards fit, and if not, which attribute fails."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import combinations_with_replacement
from typing import Any, Self

from deckgen.decks.model import Attribute, Deck
from deckgen.engine.codes import scattered
from deckgen.engine.dealing import failures, near_miss, random_group, varied
from deckgen.engine.figures import Cell, Instructions, Question, Step
from deckgen.engine.model import Answer, Kind, Puzzle, Solved
from deckgen.engine.responses import (
    Choice,
    Choose,
)
from deckgen.engine.settings import Level, Settings
from deckgen.engine.single_groups import OneGroupPuzzle, group_sizes
from deckgen.grammar import ENGLISH
from deckgen.messages import Message
from deckgen.rng import Rng
from deckgen.wording import Phrase

_BALANCED = 6
"""Half of every so many puzzles fit, so that no stretch of a long sheet is lopsided."""


def _misfit(deck: Deck, size: int, differing: int, rng: Rng) -> list[int] | None:
    """A near miss that varies as much as asked. The plainest groups have none: theirs vary more."""
    best, least = None, len(deck.attributes) + 1
    for _ in range(40):
        cards = near_miss(deck, random_group(deck, rng, size, differing), rng)
        if cards and (off := abs(varied(deck, cards) - differing)) < least:
            best, least = cards, off
        if least <= (differing == 1):
            break
    return best


def _quad_types(attributes: int) -> list[str]:
    types = map("".join, combinations_with_replacement("SHD", attributes))
    # In the other types, some of the four cards would be the same card.
    return [letters for letters in types if "D" in letters or letters.count("H") > 1]


class Judge(OneGroupPuzzle):
    """An answer is the place of an attribute that fails, or empty for cards that fit."""

    number = 8

    @classmethod
    def plan(cls, deck: Deck, settings: Settings, run: list[Level], rng: Rng) -> list[Any]:
        """Half of the puzzles fit, at places that differ from sheet to sheet."""
        fitting: list[bool] = []
        for start in range(0, len(run), _BALANCED):
            fitting += rng.shuffled(i % 2 == 0 for i in range(min(_BALANCED, len(run) - start)))
        if len(run) == 1:  # A lone puzzle that always fitted would be no question.
            fitting = [rng.choice([True, False])]
        groups = super().plan(deck, settings, run, rng)
        return [(*group, fits) for group, fits in zip(groups, fitting, strict=True)]

    @classmethod
    def deal(cls, deck: Deck, settings: Settings, level: Any, rng: Rng) -> Iterator[Self]:
        size, differing, fits = level
        while True:
            if fits:
                yield cls(deck, scattered(random_group(deck, rng, size, differing)))
            elif cards := _misfit(deck, size, differing, rng):
                yield cls(deck, scattered(cards))
            else:
                return

    def solve(self) -> Solved:
        self.require_sizes(group_sizes(self.deck))
        failing = [(self.deck.attributes.index(attribute),) for attribute in self._failing]
        return Solved(failing or [()], len(failing) or 1)

    @property
    def _failing(self) -> list[Attribute]:
        return [finding.attribute for finding in failures(self.deck, self.table)]

    @property
    def _has_types(self) -> bool:
        return self.deck.rule.name == "quad" and not self.deck.has_items

    @property
    def _type(self) -> str:
        return self.deck.quad_type(self.table) if self._has_types and not self._failing else ""

    @property
    def effort(self) -> float:
        return varied(self.deck, self.table)

    def spell(self, answer: Answer) -> list[str]:
        if answer:
            return ["no", self.deck.attributes[answer[0]].name]
        return ["yes", self._type] if self._type else ["yes"]

    def brief(self) -> Phrase:
        return self.phrase("answer", failing=self._failing, type=self._type)

    def respell(self, words: Sequence[str]) -> list[str]:
        from deckgen.engine.typed_judgments import typed_judgment

        said = typed_judgment(self.deck, " ".join(words))
        if not said or said.locale is ENGLISH or not said.is_understood:
            return list(words)
        if said.fits:
            return ["yes", *filter(None, [said.rest.upper()])]
        if any(len(names) > 1 for names in said.named):
            return list(words)
        return ["no", *map(min, said.named)]

    def confirm(self, words: Sequence[str]) -> Phrase:
        from deckgen.engine.typed_judgments import typed_judgment

        reason, failing = self.deck.reason(self.table), self._failing
        if not (said := typed_judgment(self.deck, " ".join(words))):
            raise self.objection("form", types=self._has_types)
        if said.fits == bool(failing):
            raise self.objection("verdict", failing=failing, reason=reason)
        why = reason if said.named or said.rest else None
        if failing:
            names = {attribute.name for attribute in failing}
            if said.rest or not said.named or any(map(names.isdisjoint, said.named)):
                raise self.objection("which", reason=why)
        elif sorted(said.rest.upper()) != sorted(self._type):
            raise self.objection("type", types=self._has_types, reason=why)
        return self.phrase("verdict", failing=failing, reason=reason)

    def instructions(self, sheet: Sequence[Puzzle] = ()) -> Instructions:
        several = not all(puzzle.solved.is_unique for puzzle in (self, *sheet))
        attributes = self.deck.attributes
        head = self.rule_with_examples(
            sheet, types=self._has_types, attributes=attributes, several=several
        )
        group, *others = head.examples
        if self._has_types:
            group = replace(
                group, heading=self.phrase("typed", type=self.deck.quad_type(group.summed))
            )
        return replace(head, examples=(group, *others))

    @property
    def response(self) -> Choose:
        types = _quad_types(len(self.deck.attributes)) if self._has_types else []
        yes = (Choice(t, self.phrase("answer", failing=[], type=t)) for t in types)
        no = (
            Choice(a.name, self.phrase("answer", failing=[a], type=""))
            for a in self.deck.attributes
        )
        return Choose(
            (
                Choice("yes", self.phrase("yes"), tuple(yes)),
                Choice("no", self.phrase("no"), tuple(no)),
            ),
            self.phrase("letters") if types else None,
            caption=self.phrase("blank", types=self._has_types),
        )

    def question(self) -> Question:
        return Question(self.phrase("task"), (self.row(map(Cell, self.table)),), self.response)

    def solution(self) -> tuple[Step, ...]:
        figure = self.row(map(Cell, self.table))
        return (Step(self.brief(), figure, self.why(self.table), self.table),)

    def hints(self) -> tuple[Step, ...]:
        shown = [finding.attribute for finding in self.deck.findings(self.table)]
        suspect = (self._failing or shown)[-1]
        fine = [attribute for attribute in shown if attribute not in (suspect, *self._failing)]
        return (
            Step(text=self.phrase("hint_method")),
            *(Step(text=self.phrase("hint_fine", attribute=attribute)) for attribute in fine[:1]),
            Step(text=self.phrase("hint_suspect", attribute=suspect)),
        )


KIND = Kind(Message("Say whether cards fit, and if not, which attribute fails."), (Judge,))
