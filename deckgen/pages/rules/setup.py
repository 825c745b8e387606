"""The picture of a table as it is laid for a game."""

import math
from collections.abc import Sequence
from functools import lru_cache
from string import ascii_uppercase

from deckgen import units
from deckgen.art.backs import patterned_back
from deckgen.art.themes import WHITE, Theme
from deckgen.engine.figures import Cell, Figure
from deckgen.games.rulebook import Laid, Rulebook
from deckgen.layout.card_edge import edge
from deckgen.layout.flow import Block, beside, stack, words
from deckgen.pages.figures.cells import card_picture, cell_size
from deckgen.pages.figures.drawing import figure_block
from deckgen.pages.look import Look
from deckgen.scene import Item, Path, Symbol
from deckgen.text import lines
from deckgen.units import CardShape

_LAYERS = 3
_LAYER = 0.05
"""How far each card of a pile sticks out, as a share of its width."""


def setup_block(
    book: Rulebook, table: Sequence[Laid], look: Look, width: float, card: float, low: bool = False
) -> Block:
    """The places side by side, with a long hand underneath. Cards shrink to fit; labels do not.

    A `low` picture has fewer rows of cards, where the rules do not fix them.
    """
    for _ in range(4):
        block = _places(book, table, look, card, low)
        if block.width <= width:
            break
        card *= 0.98 * width / block.width
    return block.within(width)


def _places(book: Rulebook, table: Sequence[Laid], look: Look, card: float, low: bool) -> Block:
    middle, near = [], []
    for laid in table:
        picture = _place(book, laid, look, card, low)
        text, style = look.say(laid.label), look.style("caption")
        room = max([picture.width, *(lines.width(word, style) for word in text.split())])
        label = words(text, style, room, "center")
        block = stack([picture, label], 0.8, "center")
        if laid.place.form == "hand" and len(laid.cards) > 4:
            near.append(block)
        else:
            middle.append((picture.height, block))
    # The cards line up on their middles, however many lines their labels take.
    tallest = max(height for height, _ in middle)
    lowered = [stack([Block(0, (tallest - height) / 2), block]) for height, block in middle]
    return stack([beside(lowered, card * 0.42), *near], card * 0.22, "center")


def _place(book: Rulebook, laid: Laid, look: Look, card: float, low: bool) -> Block:
    deck, form, count = book.deck, laid.place.form, len(laid.cards)
    if form in ("hand", "table", "square"):
        labels = ascii_uppercase if book.game.score_sheet == "lists" else [""] * count
        figure = Figure(deck, "table", tuple(map(Cell, laid.cards, labels)))
        return figure_block(figure, look, math.inf, card, _columns(form, count, low))
    shape = units.card_size(deck.size)
    width, height = cell_size(deck, (), card)
    scale, step = width / shape.width, min(width * _LAYER, 0.7)
    layers = 0 if form == "hidden" else _LAYERS
    theme = look.theme
    blank = Symbol([Path(edge(shape), WHITE, theme.soft, 0.16 / scale)])
    top = card_picture(deck, laid.cards[0], theme, width) if laid.cards else _back(shape, theme)
    items: list[Item] = [blank.at(i * step, i * step, scale) for i in range(layers, 0, -1)]
    return Block(
        width + layers * step, height + layers * step, [*items, top.at(0, 0, scale)]
    ).unmirrored()


def _columns(form: str, count: int, low: bool) -> int:
    if form == "square":
        return math.isqrt(count)
    if form == "hand" or count <= 4:
        return count
    in_two = count <= 12 if low else count <= 10 and count != 9
    return math.ceil(count / (2 if in_two else 3))


@lru_cache(maxsize=8)
def _back(shape: CardShape, theme: Theme) -> Symbol:
    rim = Path(edge(shape), WHITE, theme.soft, 0.75)
    return Symbol([rim, patterned_back(shape, False, theme, None, None).at()])
