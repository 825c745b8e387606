"""Turn a card between its forms: an EvenQuads card, a Socks card, bits, and a cell of the grid."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import cycle, islice, permutations
from typing import Annotated, Any, Literal, Self

from deckgen.decks.catalog import attribute_deck
from deckgen.decks.grid import grid
from deckgen.decks.model import Deck
from deckgen.engine.figures import Cell, Figure, Instructions, Question, Step
from deckgen.engine.grid_cells import cell_name, cell_of, typed_cell
from deckgen.engine.grouped import GroupPuzzle
from deckgen.engine.model import Answer, Choices, Kind, Puzzle, Solved
from deckgen.engine.responses import MarkCells, NameCard, WriteDigits
from deckgen.engine.settings import LEVELS, Level, Settings
from deckgen.errors import NoPuzzleError, OptionError
from deckgen.messages import Message
from deckgen.options import Option
from deckgen.rng import Rng
from deckgen.wording import Phrase

Form = Literal["card", "evenquads", "socks", "bits", "grid"]
# A twin is the card with the same bits in the other deck. Codes hold places in this list.
_FORMS = ("card", "twin", "bits", "grid")
# The work of going between a form and bits: a card is read off a table, a cell is found by halving.
_WORK = {"bits": 0, "card": 1, "twin": 1, "grid": 2}


def _twin(deck: Deck) -> Deck | None:
    if deck.family == "socks":
        return attribute_deck("evenquads")
    if deck.family == "quads" and deck.space.size == 64:
        return attribute_deck("socks", empty_card=True)
    return None


def _forms(deck: Deck) -> dict[str, str]:
    """The forms that a deck has, by the names that users give them."""
    forms = {"card": "card"}
    if twin := _twin(deck):
        own = "socks" if deck.family == "socks" else "evenquads"
        forms |= {own: "card", twin.name: "twin"}
    forms["bits"] = "bits"
    # Only a whole grid has the digits of every card in their usual places.
    if deck.space.size == grid(deck).rows ** 2 == grid(deck).columns ** 2 <= 256:
        forms["grid"] = "grid"
    return forms


def _pairs(deck: Deck, settings: Settings) -> list[tuple[str, str]]:
    forms, own = _forms(deck), settings.own(TranslateSettings)
    return [
        (source, target)
        for source, target in permutations(dict.fromkeys(forms.values()), 2)
        if forms.get(own.source or "", source) == source
        and forms.get(own.target or "", target) == target
    ]


@dataclass(frozen=True, kw_only=True)
class TranslateSettings:
    source: Annotated[Form | None, Option("the form that is shown.", topic="translate")] = None
    target: Annotated[Form | None, Option("the form that is asked for.", topic="translate")] = None


class Translate(GroupPuzzle):
    """`numbers` holds the form that is shown and the form that is asked for."""

    number = 14
    shows_other_decks = True
    rises_by_default = True
    with_from = ("source", "target")

    @classmethod
    def levels(cls, deck: Deck) -> Mapping[Level, Any]:
        works = sorted({_WORK[a] + _WORK[b] for a, b in _pairs(deck, Settings())})
        return dict(zip(LEVELS, works, strict=False)) if works[1:] else {"medium": works[0]}

    @classmethod
    def choices(cls, deck: Deck, settings: Settings) -> Choices:
        return {"source": list(_forms(deck)), "target": list(_forms(deck))}

    @classmethod
    def _asked(cls, deck: Deck, settings: Settings) -> list[tuple[int, int]]:
        pairs = _pairs(deck, settings)
        if not pairs:
            raise OptionError(
                Message("{--source} and {--target} must be different forms."), "target"
            )
        return [(_FORMS.index(source), _FORMS.index(target)) for source, target in pairs]

    @classmethod
    def plan(cls, deck: Deck, settings: Settings, run: list[Level], rng: Rng) -> list[Any]:
        """The two forms of each puzzle: in turn, those whose work is nearest to its level's."""
        works = {pair: sum(_WORK[_FORMS[n]] for n in pair) for pair in cls._asked(deck, settings)}
        planned: list[tuple[int, int]] = []
        for wish, count in Counter(super().plan(deck, settings, run, rng)).items():
            _, work = min((abs(work - wish), work) for work in works.values())
            planned += islice(cycle(rng.shuffled(p for p in works if works[p] == work)), count)
        return planned

    @classmethod
    def deal(cls, deck: Deck, settings: Settings, level: Any, rng: Rng) -> Iterator[Self]:
        for card in rng.shuffled(deck.cards):
            yield cls(deck, (card,), (), level)

    @classmethod
    def from_cards(cls, deck: Deck, cards: tuple[int, ...], settings: Settings) -> Self:
        return cls(deck, cards, (), cls._asked(deck, settings)[0])

    def solve(self) -> Solved:
        self.require_sizes([1], numbers=2)
        if self.numbers not in self._asked(self.deck, Settings()):
            raise NoPuzzleError(Message("The deck has no such forms."))
        return Solved([self.table])

    @property
    def source(self) -> str:
        return _FORMS[self.numbers[0]]

    @property
    def target(self) -> str:
        return _FORMS[self.numbers[1]]

    @property
    def effort(self) -> float:
        return _WORK[self.source] + _WORK[self.target]

    def _deck_of(self, form: str) -> Deck:
        twin = _twin(self.deck)
        return self.localize(twin) if twin and form == "twin" else self.deck

    def spell(self, answer: Answer) -> list[str]:
        (card,) = answer
        if self.target == "grid":
            return [cell_name(self.deck, card)]
        deck = self._deck_of(self.target)
        return [deck.vector(card) if self.target == "bits" else deck.code(card)]

    def position(self, card: int) -> tuple[int, int] | None:
        return cell_of(self.deck, card) if self.source == "grid" else None

    def details(self) -> dict[str, Any]:
        names = {form: name for name, form in _forms(self.deck).items()}
        return {"source": names[self.source], "target": names[self.target]}

    def _words(self, form: str, card: int) -> Phrase:
        deck = self._deck_of(form)
        values = {"card": deck.spoken(card), "vector": deck.vector(card)}
        cell = cell_of(deck, card) if form == "grid" else None
        return self.phrase("words", form=form, cell=cell, **values)

    def _name(self, form: str) -> Phrase:
        return self.phrase(
            "name", form=form, title=self._deck_of(form).title, base=self.deck.space.base
        )

    def brief(self) -> Phrase:
        return self.shared_phrase("card", card=self._words(self.target, self.table[0]))

    def confirm(self, words: Sequence[str]) -> Phrase:
        from deckgen.decks.typed_words import plain_signs

        text, (card,) = plain_signs(" ".join(words)), self.table
        digits = "".join(c for c in text if c.isalnum())
        is_vector = digits.isdecimal() and len(digits) == self.deck.space.dimension
        if self.target == "bits":
            right = digits == self.deck.vector(card) if is_vector else None
        elif self.target == "grid":
            typed = typed_cell(self.deck, text)
            right = None if typed is None else typed == card
        else:
            right = None if is_vector else self.typed_card(text, self._deck_of(self.target)) == card
        if not right:
            block = "form" if right is None else "mistake"
            raise self.objection(block, name=self._name(self.target), form=self.target)
        return self._reason(card, (self.source, self.target))

    def _parts(self, deck: Deck, card: int) -> list[dict[str, Any]]:
        """Each attribute of a card with its value and its digits."""
        parts = []
        for attribute, digit in zip(deck.attributes, deck.digits(card), strict=True):
            digits = f"{digit:02b}" if attribute.radix == 4 else str(digit)
            parts.append(
                {"attribute": attribute, "value": attribute.values[digit], "digits": digits}
            )
        return parts

    def _reading(self, form: str, card: int) -> Phrase:
        """How a form and the digits go together, for one card."""
        deck = self._deck_of(form)
        if form == "grid":
            values = {"cell": cell_of(deck, card), "base": deck.space.base}
            return self.phrase("grid_reading", vector=deck.vector(card), **values)
        return self.phrase(
            "card_reading", parts=self._parts(deck, card), has_items=deck.has_items, nouns=deck.item
        )

    def _reason(self, card: int, forms: Sequence[str]) -> Phrase:
        readings = [self._reading(form, card) for form in forms if form != "bits"]
        return self.phrase("reason", readings=readings, vector=self.deck.vector(card))

    def _figure(self, form: str, card: int | None, caption: bool = True) -> Figure:
        name = self._name(form) if caption else None
        if form == "grid":
            cells = () if card is None else (Cell(card, mark="given"),)
            return Figure(self.deck, "grid", cells, name)
        cell = Cell(card, shown="bits" if form == "bits" else "face")
        return Figure(self._deck_of(form), "row", (cell,), name)

    def _legend(self, deck: Deck) -> Phrase:
        parts = {
            part["digits"] + part["attribute"].name: part
            for card in deck.cards
            for part in self._parts(deck, card)
        }
        rows = [
            (
                attribute,
                sorted(
                    (p for p in parts.values() if p["attribute"] == attribute),
                    key=lambda p: p["digits"],
                ),
            )
            for attribute in deck.attributes
        ]
        values = {"title": deck.title, "has_items": deck.has_items, "nouns": deck.item}
        return self.phrase("legend", rows=rows, **values)

    def instructions(self, sheet: Sequence[Puzzle] = ()) -> Instructions:
        deck = self.deck
        used = {_FORMS[n] for puzzle in sheet for n in puzzle.numbers} or _forms(deck).values()
        forms = [form for form in _FORMS if form in used and form != "bits"]
        legends = [self._legend(self._deck_of(form)) for form in forms if form != "grid"]
        values = {"base": deck.space.base, "count": deck.space.dimension}
        rule = self.phrase("rule", legends=legends, has_grid="grid" in forms, **values)
        start, asked = len(deck.cards) * 27 // 64, {puzzle.table[0] for puzzle in (self, *sheet)}
        card = min((*deck.cards[start:], *deck.cards[:start]), key=asked.__contains__)
        examples = (
            Step(deck.vector(card), self._figure(form, card, False), self._reading(form, card))
            for form in forms
        )
        return Instructions(self.phrase("title"), rule, tuple(examples))

    @property
    def response(self) -> WriteDigits | MarkCells | NameCard:
        if self.target == "bits":
            return WriteDigits(self.deck.space.dimension, self.deck.space.base)
        if self.target == "grid":
            return MarkCells(1, self.deck)
        return NameCard(self._deck_of(self.target))

    def question(self) -> Question:
        shown = self._figure(self.source, self.table[0])
        task = self.phrase("task", form=self.target, name=self._name(self.target))
        empty = () if self.target == "bits" else (self._figure(self.target, None),)
        return Question(task, (shown, *empty), self.response)

    def solution(self) -> tuple[Step, ...]:
        (card,) = self.table
        reason = self._reason(card, (self.source, self.target))
        return (Step(self.brief(), self._figure(self.target, card, False), reason),)

    def hints(self) -> tuple[Step, ...]:
        vector, forms = self.deck.vector(self.table[0]), (self.source, self.target)
        hints = [self.phrase("hint_method", forms=forms, base=self.deck.space.base)]
        if self.source != "bits":
            hints.append(self.phrase("hint_start", digits=vector[:2]))
        if "bits" not in forms:
            hints.append(self.phrase("hint_vector", digits=vector))
        if self.source == "bits":
            pieces = [part["digits"] for part in self._parts(self.deck, self.table[0])]
            if self.target != "card":
                pieces = [vector[i : i + 2] for i in range(0, len(vector), 2)]
            hints.append(self.phrase("hint_pieces", pieces=pieces))
        return tuple(Step(text=hint) for hint in hints)


KIND = Kind(
    Message("Turn a card between EvenQuads, Socks, bits and the grid."),
    (Translate,),
    settings=TranslateSettings,
)
