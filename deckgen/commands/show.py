"""`deckgen show`: cards as a figure for a paper or slide."""

from collections.abc import Iterator, Sequence
from dataclasses import KW_ONLY, dataclass
from typing import Annotated, Any

from deckgen.decks.model import AnyDeck
from deckgen.inputs.common import DECK, DeckChoice, DrawingOptions, open_deck, open_look
from deckgen.inputs.figures import FigureOptions, open_figure
from deckgen.job import job
from deckgen.options import CardName, FilePath, Option, fields_of
from deckgen.output.cards import Card, Cards
from deckgen.output.results import Printable
from deckgen.pages.credits import tight_page
from deckgen.pages.figures.arranged import arranged_block
from deckgen.pages.look import Look
from deckgen.scene import Page, Printout
from deckgen.wording import plural


@dataclass(frozen=True)
class ShowOptions(FigureOptions, DeckChoice, DrawingOptions):
    cards: Annotated[
        Sequence[CardName],
        Option("The cards. With none, the whole deck.", metavar="CARD", main=True),
    ] = ()
    _: KW_ONLY
    deck: Annotated[FilePath, DECK] = "evenquads"


class ShowResult(Printable):
    def __init__(self, deck: AnyDeck, cards: Cards, page: Page, look: Look) -> None:
        self.cards = cards
        self._deck, self._look = deck, look
        self._page = page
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
    # Here `columns` are the figure's, and not those of a word list.
    names = {field.name for field in fields_of(DeckChoice)} - {"columns"}
    deck = open_deck(options.deck, DeckChoice(**{n: getattr(options, n) for n in names}), look)
    cells, arranged, width = open_figure(options.cards, deck, options)
    cards = Cards(Card.of(deck, c.card, look, c.label) for c in cells if c.card is not None)
    return ShowResult(
        deck, cards, tight_page(arranged_block(arranged, look, width), look, [deck]), look
    )
