"""Cards that an author arranged, at the size that they need, whatever the page."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from deckgen.document.model import Arranged
from deckgen.engine.figures import Figure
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
_RING = 1.4
"""How far a mark may reach outside its card."""
_LARGEST_FIGURE = 5_000.0
"""PDF viewers open no page over 200 inches."""


def arranged_block(cards: Arranged, look: Look, card_width: float | None) -> Block:
    return zoomed(lambda look: _drawn(cards, look), [cards.figure], look, card_width)


def zoomed(
    draw: Callable[[Look], Block], figures: Sequence[Figure], look: Look, card_width: float | None
) -> Block:
    """A drawing of these figures, scaled as a whole so that a card is `card_width` wide."""
    scale = 1.0
    if card_width and figures:
        scale = card_width / cell_size(figures[0].deck, (), CARD)[0]
    block = draw(replace(look, zoom=scale) if card_width else look)
    is_ringed = any(cell.mark for figure in figures for cell in figure.cells)
    rim = _RING * scale * is_ringed
    width, height = block.width * scale + 2 * rim, block.height * scale + 2 * rim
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
    return Block(width, height, [Group(block.items, placing(rim, rim, scale))])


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
