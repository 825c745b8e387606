"""`deckgen show`: cards as a figure for a paper or slide."""

from collections.abc import Iterator, Sequence
from dataclasses import KW_ONLY, dataclass, replace
from typing import TYPE_CHECKING, Annotated, Any, Literal

from deckgen import units
from deckgen.decks.grid import MOST_PLACES, has_grid
from deckgen.decks.model import Deck
from deckgen.engine.figures import Cell, Figure
from deckgen.errors import OptionError, blaming
from deckgen.inputs.common import DECK, DeckChoice, DrawingOptions, open_deck, open_look
from deckgen.job import job
from deckgen.layout.flow import Block
from deckgen.options import CardName, FilePath, Length, Option
from deckgen.output.cards import Card, Cards, labels_for, typed_cards
from deckgen.output.results import Printable
from deckgen.pages.credits import tight_page
from deckgen.pages.figures.boards import fano_block, square_block
from deckgen.pages.figures.cells import cell_size, prepare
from deckgen.pages.figures.drawing import CARD, figure_block
from deckgen.pages.figures.grids import grid_block
from deckgen.pages.look import Look
from deckgen.scene import Group, Printout
from deckgen.scene.geometry import placing
from deckgen.wording import plural

if TYPE_CHECKING:
    from deckgen.decks.spot import SpotDeck

Layout = Literal["row", "grid", "square", "fano"]

_LONGEST_ROW = 12
_SMALLEST = 3.0
_LARGEST_FIGURE = 5_000.0
"""PDF viewers open no page over 200 inches."""


@dataclass(frozen=True, kw_only=True)
class FigureOptions:
    layout: Annotated[
        Layout | None,
        Option("In a row, on the deck's grid, in a 4×4 square, or on the Fano plane.", main=True),
    ] = None
    as_: Annotated[
        Literal["faces", "vectors", "dots"],
        Option("Draw the cards' faces, their bits or digits, or (on the grid) dots."),
    ] = "faces"
    labels: Annotated[bool, Option("Letter the cards.", main=True)] = False
    columns: Annotated[int | None, Option("Start a new row after this many cards.", least=1)] = None
    card_width: Annotated[
        Length | None, Option("How wide a card is drawn, such as 25mm.", metavar="LENGTH")
    ] = None


@dataclass(frozen=True)
class ShowOptions(FigureOptions, DeckChoice, DrawingOptions):
    cards: Annotated[
        Sequence[CardName],
        Option("The cards. With none, the whole deck.", metavar="CARD", main=True),
    ] = ()
    _: KW_ONLY
    deck: Annotated[FilePath, DECK] = "evenquads"


class ShowResult(Printable):
    def __init__(self, deck: "Deck | SpotDeck", cards: Cards, block: Block, look: Look) -> None:
        self.cards = cards
        self._deck, self._look = deck, look
        self._page = page = tight_page(block, look, [deck])
        self.stem = f"{deck.name}-figure"
        self.summary = f"{plural(len(cards), 'card')}, {page.width:.0f} x {page.height:.0f} mm."

    def documents(self) -> Iterator[tuple[str, Printout]]:
        yield "", Printout([self._page], self._deck.title, dpi=self._look.dpi)

    def data(self) -> dict[str, Any]:
        return {"deck": self._deck.name, "cards": [card.data() for card in self.cards]}


@job(ShowOptions)
def show(options: ShowOptions) -> ShowResult:
    """Draw cards as a tight figure for a paper or slide.

    Type a card as its code, in words, or as its bits. With no cards, the whole deck is drawn.

      deckgen show 1-red-square 2-yellow-circle 3-green-spiral 4-blue-icosahedron -o quad.svg
      deckgen show 000000 011010 100111 111101 --layout grid --as dots --labels
      deckgen show --deck baby-socks --layout fano -o fano.eps
    """
    look = open_look(options)
    deck = open_deck(options.deck, options, look)
    return ShowResult(deck, *cards_figure(options.cards, deck, options, look), look)


def cards_figure(
    typed: Sequence[CardName], deck: "Deck | SpotDeck", options: FigureOptions, look: Look
) -> tuple[Cards, Block]:
    """The typed cards, or else the whole deck, and their picture."""
    cards = typed_cards(deck, typed) or list(deck.cards)
    layout = options.layout or _usual_layout(deck, options, is_whole=not typed)
    _check(deck, cards, layout, options)
    labels = labels_for(len(cards)) if options.labels else [""] * len(cards)
    shown: Literal["bits", "face"] = "bits" if options.as_ == "vectors" else "face"
    cells = tuple(Cell(card, label, "", shown) for card, label in zip(cards, labels, strict=True))
    scale = _scale(deck, options.card_width)
    block = _drawn(Figure(deck, "table", cells), layout, options, look)
    width, height = block.width * scale, block.height * scale
    if max(width, height) > _LARGEST_FIGURE:
        raise OptionError(
            f"The figure would be {width:,.0f} x {height:,.0f} mm, and the most is "
            f"{_LARGEST_FIGURE:,.0f} mm a side. Change --columns or use a smaller --card-width.",
            "card_width",
        )
    block = Block(width, height, [Group(block.items, placing(scale=scale))])
    views = Cards(Card.of(deck, card, look, name) for card, name in zip(cards, labels, strict=True))
    return views, block


def _usual_layout(deck: "Deck | SpotDeck", options: FigureOptions, is_whole: bool) -> Layout:
    suits_grid = isinstance(deck, Deck) and has_grid(deck) and len(deck.cards) > 8
    fills_grid = suits_grid and is_whole and not options.columns
    return "grid" if fills_grid or options.as_ == "dots" else "row"


def _check(
    deck: "Deck | SpotDeck", cards: list[int], layout: Layout, options: FigureOptions
) -> None:
    if options.columns and layout != "row":
        raise OptionError(f"--columns is for --layout row, not {layout}.", "columns")
    if options.as_ != "faces" and not isinstance(deck, Deck):
        raise OptionError(f"{deck.name} cards have no vectors. Leave out --as.", "as_")
    if options.as_ == "dots" and layout != "grid":
        raise OptionError(f"--as dots is for --layout grid, not {layout}.", "as_")
    if layout == "grid" and not (isinstance(deck, Deck) and has_grid(deck)):
        raise OptionError(
            f"{deck.name} has no grid: attribute decks of up to {MOST_PLACES} cards do. "
            "Use --layout row.",
            "layout",
        )
    if layout == "square" and len(cards) != 16:
        raise OptionError(f"--layout square takes 16 cards, not {len(cards)}.", "layout")
    if layout == "fano" and options.labels and not isinstance(deck, Deck):
        raise OptionError(
            f"{deck.name} cards are the plane's lines, and take no --labels.", "labels"
        )


def _scale(deck: "Deck | SpotDeck", card_width: Length | None) -> float:
    if card_width is None:
        return 1
    with blaming("card_width"):
        width = units.length(card_width)
        if width < _SMALLEST:
            raise OptionError(f"--card-width must be at least {_SMALLEST:g} mm. For inches: 1in.")
    return width / cell_size(deck, (), CARD)[0]


def _drawn(figure: Figure, layout: Layout, options: FigureOptions, look: Look) -> Block:
    anywhere = float("inf")
    if layout == "grid":
        return grid_block(figure, look, anywhere, CARD, faces=options.as_ != "dots")
    if layout == "fano":
        from deckgen.decks.fano import fano_points

        deck = figure.deck
        cells = {cell.card: cell for cell in figure.cells}
        points = fano_points(deck, [card for card in cells if card is not None])
        if isinstance(deck, Deck):
            placed = tuple(
                cells.get(point, Cell(None)) if point else Cell(None) for point in points
            )
            return fano_block(replace(figure, cells=placed), look, CARD)
        placed = tuple(Cell(point, shown="symbol") for point in points)
        chosen = [deck.points(card) for card in cells if card is not None]
        bold = [{points.index(point) + 1 for point in line} for line in chosen if len(chosen) < 7]
        return fano_block(replace(figure, cells=placed), look, CARD, bold)
    prepare([figure], look)
    if layout == "square":
        return square_block(figure, look, CARD)
    count = len(figure.cells)
    usual = count if count <= _LONGEST_ROW else round((2 * count) ** 0.5)
    return figure_block(figure, look, anywhere, CARD, min(count, options.columns or usual))
