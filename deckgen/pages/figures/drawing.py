"""A figure, in any arrangement, as a block."""

import math

from deckgen.engine.figures import Figure
from deckgen.layout.flow import Block, stack, words
from deckgen.pages.figures.boards import fano_block, square_block
from deckgen.pages.figures.cells import cell_items, cell_size
from deckgen.pages.figures.grids import grid_block
from deckgen.pages.look import Look
from deckgen.scene import Item
from deckgen.scene.geometry import Box
from deckgen.scene.mirror import Unmirrored
from deckgen.text import lines

CARD = 18.0
"""The usual width of a card on a sheet."""
CAPTION_GAP = 1.0
_GAP = 0.11


def figure_block(
    figure: Figure, look: Look, width: float, card: float | None = None, columns: int | None = None
) -> Block:
    """The figure under its caption, as wide as it needs and no wider than `width`.

    `card` is the width of an ordinary card; grids and round cards take their size from it.
    A table has `columns`, or else the fewest even rows that fit.
    """
    card = card or CARD * look.scale
    match figure.arrangement:
        case "grid":
            drawn = grid_block(figure, look, width, card)
        case "square":
            drawn = square_block(figure, look, card).within(width)
        case "fano":
            drawn = fano_block(figure, look, card).within(width)
        case _:
            drawn = _rows(figure, look, width, card, columns)
    if not figure.caption:
        return drawn
    return stack([caption_block(figure, look, width), drawn], CAPTION_GAP)


def caption_block(figure: Figure, look: Look, width: float) -> Block:
    return words(look.say(figure.caption or ""), look.style("caption"), width)


def least_width(figure: Figure, look: Look, card: float, table_columns: int | None = 3) -> float:
    """The width that a figure needs for cards of this size, with a table in so many columns."""
    if figure.arrangement not in ("row", "table"):
        return figure_block(figure, look, math.inf, card).width
    count = len(figure.cells[: table_columns if figure.arrangement == "table" else None])
    cards = count * (cell_size(figure.deck, figure.cells, card)[0] + _gap(card)) - _gap(card)
    return max(cards, caption_block(figure, look, math.inf).width) if figure.caption else cards


def _gap(card: float) -> float:
    return max(1.2, card * _GAP)


def _rows(figure: Figure, look: Look, room: float, card: float, columns: int | None) -> Block:
    cells = figure.cells
    if not cells:
        return Block(0, 0)
    width, height = cell_size(figure.deck, cells, card)
    gap = _gap(card)
    if figure.arrangement == "row":
        columns = len(cells)
    elif columns is None:
        columns = _even_columns(len(cells), max(1, int((room + gap + 1e-6) / (width + gap))))
    # The cards give way before their labels do.
    fit = min(1, room / (columns * (width + gap) - gap))
    width, height, gap = width * fit, height * fit, gap * fit
    style = look.style("label" if card >= 14 * look.scale else "caption")
    is_labeled = any(cell.label for cell in cells)
    below = 1.7 + style.cap_height if is_labeled else 0
    pitch = height + below + gap + (0.9 if is_labeled else 0)
    items: list[Item] = []
    for place, cell in enumerate(cells):
        row, column = divmod(place, columns)
        box = Box(column * (width + gap), row * pitch, width, height)
        items.append(Unmirrored(cell_items(figure.deck, cell, box, look), middle=box.center[0]))
        if cell.label:
            fitted = lines.shrunk(cell.label, style, width + gap / 2)
            items.append(
                lines.line(cell.label, box.x + width / 2, box.bottom + below, fitted, "center")
            )
    return Block(
        columns * (width + gap) - gap, (len(cells) - 1) // columns * pitch + height + below, items
    )


def _even_columns(count: int, most: int) -> int:
    return math.ceil(count / math.ceil(count / most))
