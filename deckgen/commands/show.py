"""`deckgen show`: cards as a figure for a paper or slide."""

from collections.abc import Iterator, Sequence
from dataclasses import KW_ONLY, dataclass, replace
from typing import Annotated, Any, ClassVar

from deckgen.decks.model import AnyDeck
from deckgen.engine.figures import Step
from deckgen.errors import DeckgenError
from deckgen.inputs.chosen import choose_deck
from deckgen.inputs.codes import is_meant_as_code, open_code
from deckgen.inputs.common import DECK, DeckChoice, DrawingOptions, open_deck, open_look
from deckgen.inputs.figures import (
    FigureOptions,
    card_width_of,
    highlighted,
    layouts_for,
    open_figure,
)
from deckgen.job import job
from deckgen.messages import Message
from deckgen.options import CardName, FilePath, Option, Unless, fields_of, refuse_inapplicable
from deckgen.output.cards import Card, Cards
from deckgen.output.results import Printable
from deckgen.pages.credits import tight_page
from deckgen.pages.figures.arranged import arranged_block, zoomed
from deckgen.pages.figures.puzzles import steps_figure
from deckgen.pages.look import Look
from deckgen.scene import Page, Printout

_USUAL_DECK = "evenquads"
_OWN_LAYOUT = Unless(lambda is_puzzle: is_puzzle, to="a puzzle, which has its own layout")
_NO_PUZZLE = Unless(
    lambda is_puzzle: not is_puzzle, says="{--solution} is for a puzzle's code, not for cards."
)


@dataclass(frozen=True)
class ShowOptions(FigureOptions, DeckChoice, DrawingOptions):
    UNLESS: ClassVar = dict.fromkeys(("layout", "as_", "labels"), _OWN_LAYOUT)

    cards: Annotated[
        Sequence[CardName],
        Option(
            "The cards, with ? for a blank one; or a puzzle's code. With none, the whole deck.",
            metavar="CARD",
            main=True,
        ),
    ] = ()
    _: KW_ONLY
    deck: Annotated[FilePath, DECK] = _USUAL_DECK
    solution: Annotated[bool, Option("Draw the puzzle's answer.", main=True), _NO_PUZZLE] = False
    highlight: Annotated[
        Sequence[str],
        Option("Ring these cards, by their letters or codes.", metavar="LABEL", commas=True),
    ] = ()

    def code(self) -> str | None:
        """The puzzle's code, if one stands in place of the cards."""
        text = " ".join(map(str, self.cards))
        return text if is_meant_as_code(text) else None

    def foresee(self) -> Iterator[tuple[str, object]]:
        yield "is_puzzle", self.code() is not None
        yield "chosen", (chosen := choose_deck(self.deck))
        yield "choices", {"layout": layouts_for(chosen, self.order)}


class ShowResult(Printable):
    def __init__(self, deck: AnyDeck, cards: Cards, page: Page, look: Look) -> None:
        self.cards = cards
        self._deck, self._look = deck, look
        self._page = replace(page, is_clear=True)
        self.stem = f"{deck.name}-figure"
        self.summary = Message(
            "{cards:# card|# cards}, {width:.0f} x {height:.0f} mm.",
            cards=len(cards),
            width=page.width,
            height=page.height,
        )

    def documents(self) -> Iterator[tuple[str, Printout]]:
        yield "", Printout([self._page], self._deck.title, dpi=self._look.dpi)

    def data(self) -> dict[str, Any]:
        return {"deck": self._deck.name, "cards": [card.data() for card in self.cards]}


@job(ShowOptions)
def show(options: ShowOptions) -> ShowResult:
    """Draw cards, a puzzle or its answer as a tight figure for a paper or slide.

    Type a card as its code, in words, or as its bits, and '?' for a blank one. With no cards, the
    whole deck is drawn. The cards are opaque, and the ground round them is clear.

      deckgen show 1-red-square 2-yellow-circle 3-green-spiral 4-blue-icosahedron -o quad.svg
      deckgen show 000000 011010 100111 111101 --layout grid --as dots --labels
      deckgen show --deck baby-socks --layout fano -o fano.eps
      deckgen show A26GC-AAXSE-R54Y --highlight A B F H -o hunt.pdf
      deckgen show A26GC-AAXSE-R54Y --solution -o quads.pdf
    """
    look = open_look(options)
    code = options.code()
    refuse_inapplicable(options, is_puzzle=code is not None)
    # Here `columns` are the figure's, and not those of a word list.
    names = {field.name for field in fields_of(DeckChoice)} - {"columns"}
    deck = open_deck(options.deck, DeckChoice(**{n: getattr(options, n) for n in names}), look)
    if code:
        return _puzzle(code, None if options.deck == _USUAL_DECK else deck, options, look)
    cells, arranged, width = open_figure(options.cards, deck, options, options.highlight)
    cards = Cards(Card.of(deck, c.card, look, c.label) for c in cells if c.card is not None)
    page = tight_page(arranged_block(arranged, look, width), look, [deck])
    return ShowResult(deck, cards, page, look)


def _puzzle(code: str, deck: AnyDeck | None, options: ShowOptions, look: Look) -> ShowResult:
    try:
        puzzle = open_code(code, deck, look)
    except DeckgenError as error:
        error.option = "cards" if error.option == "code" else error.option
        raise
    asked = [Step(figure=figure) for figure in puzzle.question().figures]
    steps = puzzle.solution() if options.solution else asked
    figures = highlighted([step.figure for step in steps if step.figure], options.highlight)
    ringed = iter(figures)
    shown = [replace(step, figure=next(ringed)) if step.figure else step for step in steps]
    width = card_width_of(options.card_width)
    block = zoomed(lambda look: steps_figure(shown, look, options.columns), figures, look, width)
    cards = Cards(Card.of(puzzle.deck, c.card, look, c.label) for c in puzzle.cards)
    return ShowResult(puzzle.deck, cards, tight_page(block, look, [puzzle.deck]), look)
