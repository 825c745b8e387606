"""What the `deck` command prints: which cards, of what shape, with what on each side."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import TYPE_CHECKING

from deckgen import limits, units
from deckgen.art.faces import faces
from deckgen.commands.deck.options import DeckOptions, length_of
from deckgen.decks.model import Deck
from deckgen.errors import OptionError, blaming, quoted
from deckgen.inputs.common import open_deck, open_look
from deckgen.messages import Message
from deckgen.options import CardName
from deckgen.pages.cards.printed import (
    Printed,
    Side,
    copy_letters,
    letter_mark,
    vector_mark,
    with_band,
)
from deckgen.pages.cards.shops import SHOPS
from deckgen.pages.look import Look
from deckgen.report import note
from deckgen.scene import Page, Symbol
from deckgen.units import CardShape
from deckgen.wording import Phrase

if TYPE_CHECKING:
    from deckgen.decks.spot import SpotDeck


@dataclass(frozen=True)
class PrintRun:
    options: DeckOptions
    look: Look
    deck: "Deck | SpotDeck"
    cards: Sequence[int]
    shape: CardShape
    bleed: float
    letters: Sequence[str]
    """One a copy. A lone copy's is empty."""
    rules: Sequence[Symbol]
    back: Symbol | Deck | None
    """One back for all, or the deck whose cards are the backs."""

    @property
    def title(self) -> str:
        return self.options.title or self.look.wording.word(self.deck.title)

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

    @property
    def has_legend(self) -> bool:
        return self.options.legend and not (isinstance(self.deck, Deck) or self.options.only)

    def legend(self, look: Look) -> list[Page]:
        if isinstance(self.deck, Deck) or not self.has_legend:
            return []
        from deckgen.pages.cards.legend import legend_pages

        return legend_pages(self.deck, look)

    def _sides(self, deck: "Deck | SpotDeck") -> Mapping[int, Side]:
        look, shape = self.look, _art_shape(self.options, self.shape)
        art = faces(deck, self.cards, shape, look.theme, str(self.options.seed))
        if not (self.options.vectors and isinstance(deck, Deck)):
            return {card: (art[card].at(),) for card in self.cards}
        return {c: (art[c].at(), vector_mark(deck.vector(c), self.shape, look)) for c in self.cards}


def open_run(options: DeckOptions) -> PrintRun:
    look = open_look(options)
    deck = open_deck(options.deck, options, look)
    shape, cards = _shape(options, deck), _chosen(deck, options.only)
    letters = letters_of(options.copies, options.copy_letter)
    rules = rules_of(deck, _art_shape(options, shape), look) if options.with_rules else ()
    limits.PRINTED_CARDS.check(
        (len(cards) + len(rules)) * len(letters), Message("{--copies}"), "copies"
    )
    bleed = SHOPS[options.shop].bleed if options.shop else length_of(options, "bleed") or 0
    back = None
    if options.back or options.duplex or options.shop or options.tabletop:
        from deckgen.commands.deck.backs import open_back

        with blaming("back"):
            back = open_back(options, shape, bleed, look)
    return PrintRun(options, look, deck, cards, shape, bleed, letters, rules, back)


def letters_of(copies: int, first: str | None) -> list[str]:
    if first is None:
        return copy_letters("A", copies) if copies > 1 else [""]
    if not re.fullmatch("[A-Za-z]{1,2}", first.strip()):
        raise OptionError(
            Message(
                "{--copy-letter} is one from A to Z, or AA to ZZ, not {first}.", first=quoted(first)
            ),
            "copy_letter",
        )
    return copy_letters(first.strip().upper(), copies)


def rules_of(deck: "Deck | SpotDeck", shape: CardShape, look: Look) -> Sequence[Symbol]:
    from deckgen.commands.rules import rules_cards

    with blaming("with_rules"):
        return rules_cards(deck, shape, look)


def credit_of(deck: "Deck | SpotDeck") -> Phrase | None:
    if isinstance(deck, Deck):
        return None
    from deckgen.art.spot_faces import credit

    return credit(deck)


def _shape(options: DeckOptions, deck: "Deck | SpotDeck") -> CardShape:
    size = options.card_size or deck.size
    shop = SHOPS[options.shop] if options.shop else None
    if shop and not options.card_size and size == "round" and "round-large" in shop.sizes:
        size = "round-large"
        note(
            Message(
                "{shop}'s round cards are larger. For their box, give {--card-size:{size}}.",
                shop=shop.title,
                size=size,
            )
        )
    with blaming("card_size"):
        shape = units.card_size(size)
    radius = length_of(options, "corner_radius")
    if radius is None:
        return shop.offered(shape) if shop else shape
    if shape.round:
        raise OptionError(
            Message("{--corner-radius} does not apply to round cards."), "corner_radius"
        )
    if radius > (most := min(shape.width, shape.height) / 4):
        message = f"A corner radius of {radius:g} mm is too large for {units.sized(shape)} cards."
        raise OptionError(f"{message} Use {most // 0.5 / 2:g}mm or less.", "corner_radius")
    # A round corner cuts 0.3 of its radius off the diagonal, and the art must stay clear of that.
    return replace(shape, corner=radius, safe=max(shape.safe, 0.3 * radius + 1.5))


def _art_shape(options: DeckOptions, shape: CardShape) -> CardShape:
    has_small_print = options.vectors or options.copies > 1 or options.copy_letter
    return with_band(shape) if has_small_print else shape


def _chosen(deck: "Deck | SpotDeck", only: Sequence[CardName]) -> Sequence[int]:
    if not only:
        return deck.cards
    from deckgen.decks.parsing import parse_cards

    texts = list(map(str, only))
    # Commas part cards, except where they could part the socks of one card.
    if not (isinstance(deck, Deck) and deck.has_items):
        texts = [part for text in texts for part in text.split(",") if part.strip()] or texts
    with blaming("only"):
        return sorted(parse_cards(deck, texts))
