"""What is printed of a deck: which cards, of what shape, with what on each side."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from deckgen.art.faces import faces
from deckgen.decks.families import is_spot
from deckgen.decks.model import AnyDeck, Deck
from deckgen.pages.cards.printed import (
    Printed,
    Side,
    letter_mark,
    vector_mark,
)
from deckgen.pages.credits import credit_of
from deckgen.pages.look import Look
from deckgen.scene import Page, Symbol
from deckgen.units import CardShape
from deckgen.wording import Phrase


@dataclass(frozen=True)
class PrintRun:
    look: Look
    deck: AnyDeck
    cards: Sequence[int]
    shape: CardShape
    bleed: float
    letters: Sequence[str]
    """One a copy. A lone copy's is empty."""
    rules: Sequence[Symbol]
    back: Symbol | Deck | None
    """One back for all, or the deck whose cards are the backs."""
    title: str
    art_shape: CardShape
    """The shape, less any room for small print."""
    seed: str
    vectors: bool
    is_reprint: bool
    has_legend: bool
    marks: Literal["ticks", "lines", "outline", "none"] | None

    @property
    def count(self) -> int:
        return (len(self.cards) + len(self.rules)) * len(self.letters)

    @property
    def credit(self) -> Phrase | None:
        return credit_of(self.deck)

    @cached_property
    def printed(self) -> list[Printed]:
        """Copy after copy. They share their art, so each costs only its letters."""
        shared: Side = (self.back.at(),) if isinstance(self.back, Symbol) else ()
        fronts = self._sides(self.deck)
        backs = self._sides(self.back) if isinstance(self.back, Deck) else {}
        numbers = {card: number for number, card in enumerate(self.deck.cards, 1)}
        one = [
            Printed(numbers[card], self.deck.code(card), "", fronts[card], backs.get(card, shared))
            for card in self.cards
        ]
        for place, art in enumerate(self.rules, 1):
            one.append(Printed(len(numbers) + place, f"rules-{place}", "", (art.at(),), shared))
        if self.letters == [""]:
            return one
        marks = {letter: letter_mark(letter, self.shape, self.look) for letter in self.letters}
        # The letter is on the front alone, so that all backs stay alike.
        return [
            Printed(card.number, card.code, letter, (*card.front, mark), card.back)
            for letter, mark in marks.items()
            for card in one
        ]

    def legend(self, look: Look) -> list[Page]:
        if not (self.has_legend and is_spot(self.deck)):
            return []
        from deckgen.pages.cards.legend import legend_pages

        return legend_pages(self.deck, look)

    def _sides(self, deck: AnyDeck) -> Mapping[int, Side]:
        look, shape = self.look, self.art_shape
        art = faces(deck, self.cards, shape, look.theme, self.seed)
        if not (self.vectors and isinstance(deck, Deck)):
            return {card: (art[card].at(),) for card in self.cards}
        return {c: (art[c].at(), vector_mark(deck.vector(c), self.shape, look)) for c in self.cards}
