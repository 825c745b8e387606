"""A puzzle's figures for a screen: each card a picture of its own, with a name to be read aloud."""

import base64
from collections.abc import Hashable
from dataclasses import dataclass, replace

from deckgen.decks.model import AnyDeck, Deck, is_spot
from deckgen.engine.figures import Cell, Figure
from deckgen.layout.flow import Block
from deckgen.output import writers
from deckgen.pages.credits import tight_page
from deckgen.pages.figures.cells import cell_items, cell_size, prepare
from deckgen.pages.figures.drawing import CARD, figure_block
from deckgen.pages.look import Look
from deckgen.scene import Page, Printout
from deckgen.scene.geometry import Box
from deckgen.wording import Phrase

_EDGE = 0.15
"""Room for the half of a card's outline that lies outside it."""


@dataclass(frozen=True)
class Picture:
    id: str
    width: float
    height: float
    address: str


@dataclass(frozen=True)
class ScreenCard:
    picture: Picture
    name: str
    label: str = ""
    is_round: bool = False


@dataclass(frozen=True)
class Spread:
    """A figure. One whose cards have fixed places is a single picture."""

    caption: str
    places: tuple[ScreenCard, ...]
    is_whole: bool = False


class Screen:
    """It draws each picture once, however many figures have it."""

    def __init__(self, look: Look) -> None:
        self.look = look
        self.pictures: dict[Hashable, Picture] = {}

    def spread(self, figure: Figure) -> Spread:
        look, deck = self.look, figure.deck
        prepare([figure], look)
        caption = look.say(figure.caption or "")
        if figure.arrangement in ("row", "table"):
            return Spread(caption, tuple(self._place(deck, cell) for cell in figure.cells))
        block = figure_block(replace(figure, caption=None), look, float("inf"))
        names = (": ".join(filter(None, (c.label, self._name(deck, c)))) for c in figure.cells)
        whole = ScreenCard(
            self._picture(figure.cells, tight_page(block, look, [])), "; ".join(names)
        )
        return Spread(caption, (whole,), True)

    def _place(self, deck: AnyDeck, cell: Cell) -> ScreenCard:
        key = (deck, replace(cell, label=""))
        width, height = cell_size(deck, [cell], CARD)
        if key not in self.pictures:
            block = Block(
                width, height, cell_items(deck, cell, Box(0, 0, width, height), self.look)
            )
            self._picture(
                key, Page(width + 2 * _EDGE, height + 2 * _EDGE, [block.at(_EDGE, _EDGE)])
            )
        is_round = deck.size.startswith("round") and cell.shown != "symbol"
        return ScreenCard(self.pictures[key], self._name(deck, cell), cell.label, is_round)

    def _picture(self, key: Hashable, page: Page) -> Picture:
        svg = base64.b64encode(writers.write(Printout([page]), "svg")).decode()
        size = (round(page.width, 2), round(page.height, 2))
        made = Picture(f"picture-{len(self.pictures)}", *size, f"data:image/svg+xml;base64,{svg}")
        return self.pictures.setdefault(key, made)

    def _name(self, deck: AnyDeck, cell: Cell) -> str:
        if cell.card is None:
            return self.look.say(Phrase("play", "empty_place"))
        if cell.shown == "bits" and isinstance(deck, Deck):
            return deck.vector(cell.card)
        if cell.shown == "symbol" and is_spot(deck):
            return deck.symbols[cell.card].word
        return self.look.say(deck.spoken(cell.card))
