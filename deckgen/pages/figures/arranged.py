"""Cards that an author arranged, at the size that they need, whatever the page."""

from deckgen.document.model import Arranged
from deckgen.errors import OptionError
from deckgen.layout.flow import Block
from deckgen.messages import Message
from deckgen.pages.figures.boards import fano_block, square_block
from deckgen.pages.figures.cells import cell_size, prepare
from deckgen.pages.figures.drawing import CARD, figure_block
from deckgen.pages.figures.grids import grid_block
from deckgen.pages.look import Look
from deckgen.scene import Group
from deckgen.scene.geometry import placing

_LONGEST_ROW = 12
_LARGEST_FIGURE = 5_000.0
"""PDF viewers open no page over 200 inches."""


def arranged_block(cards: Arranged, look: Look, card_width: float | None) -> Block:
    scale = 1 if card_width is None else card_width / cell_size(cards.figure.deck, (), CARD)[0]
    block = _drawn(cards, look)
    width, height = block.width * scale, block.height * scale
    if max(width, height) > _LARGEST_FIGURE:
        raise OptionError(
            Message(
                "The figure would be {width:,.0f} x {height:,.0f} mm, and the most is "
                "{most:,.0f} mm a side. Change {--columns} or use a smaller "
                "{--card-width}.",
                width=width,
                height=height,
                most=_LARGEST_FIGURE,
            ),
            "card_width",
        )
    return Block(width, height, [Group(block.items, placing(scale=scale))])


def _drawn(cards: Arranged, look: Look) -> Block:
    figure, anywhere = cards.figure, float("inf")
    if figure.arrangement == "grid":
        return grid_block(figure, look, anywhere, CARD, faces=not cards.as_dots)
    if figure.arrangement == "fano":
        return fano_block(figure, look, CARD, cards.bold_lines)
    prepare([figure], look)
    if figure.arrangement == "square":
        return square_block(figure, look, CARD)
    count = len(figure.cells)
    usual = count if count <= _LONGEST_ROW else round((2 * count) ** 0.5)
    return figure_block(figure, look, anywhere, CARD, min(count, cards.columns or usual))
