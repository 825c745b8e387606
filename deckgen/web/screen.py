"""Figures for a screen: each card a picture of its own, with a name to be read aloud."""

from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass, replace
from urllib.parse import quote

from deckgen.decks.families import is_spot
from deckgen.decks.grid import grid
from deckgen.decks.model import AnyDeck, Deck
from deckgen.engine.figures import Arrangement, Cell, Figure, Mark, Step
from deckgen.engine.grid_cells import cell_name
from deckgen.layout.flow import Block
from deckgen.output import writers
from deckgen.pages.figures.cells import cell_items, cell_size, prepare
from deckgen.pages.figures.drawing import CARD
from deckgen.pages.look import Look
from deckgen.scene import Page, Printout
from deckgen.scene.geometry import Box
from deckgen.web.direction import isolated
from deckgen.wording import Phrase

_EDGE = 0.15
"""Room for the half of a card's outline that lies outside it."""


@dataclass(frozen=True)
class Picture:
    id: str
    width: float
    height: float
    address: str
    """Safe as it is between single quotes."""


@dataclass(frozen=True)
class ScreenCard:
    picture: Picture | None
    """A cell of a grid has none."""
    name: str
    label: str = ""
    mark: Mark = ""
    shape: str = ""
    """'round' or 'symbol', if it is no ordinary card."""
    is_empty: bool = False
    value: str = ""
    """How an answer names it, if one can."""


@dataclass(frozen=True)
class Spread:
    """A figure. A grid has all its cells row by row, with None where the deck has no card."""

    arrangement: Arrangement
    caption: str
    places: Sequence[ScreenCard | None]
    columns: int = 0
    base: int = 2
    """A grid's blocks have this many cells a side."""

    @property
    def cards(self) -> list[ScreenCard]:
        return [place for place in self.places if place]

    def named(self, values: Iterable[str]) -> "Spread":
        """With a value for each card."""
        cards = [replace(card, value=value) for card, value in zip(self.cards, values, strict=True)]
        return replace(self, places=cards)


@dataclass(frozen=True)
class ScreenStep:
    heading: str
    spread: Spread | None
    text: str


class Screen:
    """It draws each picture once, however many figures have it."""

    def __init__(self, look: Look) -> None:
        self.look = look
        self.pictures: dict[Hashable, Picture] = {}

    def said(self, phrase: Phrase | str) -> str:
        return isolated(self.look.say(phrase), self.look.locale)

    def say(self, block: str, **values: object) -> str:
        """Words of play.j2."""
        return self.said(Phrase("play", block, values))

    def asks(self, phrase: Phrase) -> str:
        """A rule or a task, which on paper may tell the reader to write or draw."""
        return self.said(phrase.for_choosing())

    def spread(self, figure: Figure) -> Spread:
        deck, caption = figure.deck, self.said(figure.caption or "")
        if figure.arrangement == "grid":
            assert isinstance(deck, Deck)
            cells = self._cells(deck, figure.cells)
            return Spread("grid", caption, cells, grid(deck).columns, deck.space.base)
        prepare([figure], self.look)
        return Spread(figure.arrangement, caption, [self._card(deck, c) for c in figure.cells])

    def steps(self, steps: Iterable[Step]) -> list[ScreenStep]:
        say = self.said
        drawn = ((step, self.spread(step.figure) if step.figure else None) for step in steps)
        return [ScreenStep(say(s.heading or ""), shown, say(s.text or "")) for s, shown in drawn]

    def drawing(self, key: Hashable, draw: Callable[[], Block]) -> Picture:
        if key not in self.pictures:
            block = draw()
            width, height = block.width + 2 * _EDGE, block.height + 2 * _EDGE
            page = Page(width, height, [block.at(_EDGE, _EDGE)], is_clear=True)
            svg = quote(writers.write(Printout([page]), "svg"), ' /:=,;()"')
            size = (round(width, 2), round(height, 2))
            self.pictures[key] = Picture(
                f"p{len(self.pictures)}", *size, f"data:image/svg+xml,{svg}"
            )
        return self.pictures[key]

    def name(self, deck: AnyDeck, cell: Cell) -> str:
        if cell.card is None:
            return self.say("empty_place")
        if cell.shown == "bits" and isinstance(deck, Deck):
            return " ".join(deck.vector(cell.card))
        if cell.shown == "symbol" and is_spot(deck):
            return deck.symbols[cell.card].word
        return self.look.say(deck.spoken(cell.card))

    def _card(self, deck: AnyDeck, cell: Cell) -> ScreenCard:
        plain = replace(cell, label="", mark="")

        def draw() -> Block:
            width, height = cell_size(deck, [plain], CARD)
            return Block(
                width, height, cell_items(deck, plain, Box(0, 0, width, height), self.look)
            )

        is_round = deck.size.startswith("round")
        shape = "symbol" if cell.shown == "symbol" else "round" if is_round else ""
        picture = self.drawing((deck, plain), draw)
        name = self.name(deck, cell)
        return ScreenCard(picture, name, cell.label, cell.mark, shape, cell.card is None)

    def _cells(self, deck: Deck, cells: Sequence[Cell]) -> list[ScreenCard | None]:
        layout, marked = grid(deck), {cell.card: cell for cell in cells}
        places: list[ScreenCard | None] = [None] * (layout.rows * layout.columns)
        for card, (row, column) in layout.places.items():
            name = self.say("cell", row=row + 1, column=column + 1)
            if cell := marked.get(card):
                shown = ScreenCard(None, name, cell.label, cell.mark or "given")
            else:
                shown = ScreenCard(None, name, is_empty=True)
            places[row * layout.columns + column] = replace(shown, value=cell_name(deck, card))
        return places
