"""A puzzle's figures as large as a box allows, where the box is fixed: a slide or a task card."""

import math
from bisect import bisect_left
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

from deckgen.engine.figures import Cell, Figure
from deckgen.layout.flow import Block, beside, stack, words
from deckgen.pages.figures.drawing import CAPTION_GAP, figure_block
from deckgen.pages.look import Look

_SIZES = tuple(quarter / 4 for quarter in range(8, 113))
"""Widths of a card, from 2 to 28 mm."""
_BOARD_CARD = 12.0
"""A board with smaller cards is this one scaled down, or its rims and gaps would crowd them."""
_APART, _UNDER = 6.0, 3.0
_MOST_ROWS = 6
_LOOSE = ("row", "table")

_Outline = tuple[tuple[str, Figure], ...]
"""Each figure's caption, and its places with no cards in them."""


@dataclass(frozen=True)
class Fit:
    card: float
    rows: int
    """Of the figure with the most loose cards. Any other is no wider."""
    is_stacked: bool


def best_fit(
    figures: Sequence[Figure], look: Look, width: float, height: float, most: float = math.inf
) -> Fit:
    """The largest cards, up to `most`. Of ways that are much alike, the one with fuller rows."""
    return _best_fit(tuple(_outline(f, look) for f in figures), look, width, height, most)


def fitted_block(figures: Sequence[Figure], look: Look, fit: Fit) -> Block:
    captioned = ((look.say(f.caption or ""), replace(f, caption=None)) for f in figures)
    return _together(tuple(captioned), look, fit, _drawn)


def centered(block: Block, width: float, height: float) -> Block:
    """In the middle of a box, and smaller if it must be."""
    block = block.within(width, height)
    return Block(width, height, [block.at((width - block.width) / 2, (height - block.height) / 2)])


def _outline(figure: Figure, look: Look) -> tuple[str, Figure]:
    cells = (Cell(None, "A" * bool(cell.label), "", cell.shown) for cell in figure.cells)
    return look.say(figure.caption or ""), replace(figure, cells=tuple(cells), caption=None)


@lru_cache(maxsize=256)
def _best_fit(outline: _Outline, look: Look, width: float, height: float, most: float) -> Fit:
    count = _most_loose(outline)

    def largest(rows: int, is_stacked: bool) -> Fit:
        def is_too_large(card: float) -> bool:
            if card > most:
                return True
            block = _together(outline, look, Fit(card, rows, is_stacked), _measured)
            return block.width > width or block.height > height

        place = bisect_left(_SIZES, True, key=is_too_large)
        return Fit(_SIZES[max(0, place - 1)], rows, is_stacked)

    def merit(fit: Fit) -> float:
        # Where the box need not be filled, another row costs room that is better saved.
        lower = 1 if most == math.inf else 0.9**fit.rows
        return fit.card * lower * (1 - 0.04 * (-count % fit.rows)) * 0.95**fit.is_stacked

    # A lone card after the others, such as the one to name, stays beside them.
    ways = (False, True) if outline[1:] and len(outline[-1][1].cells) != 1 else (False,)
    return max((largest(rows, way) for rows in _row_counts(count) for way in ways), key=merit)


def _most_loose(outline: _Outline) -> int:
    return max((len(f.cells) for _, f in outline if f.arrangement == "table"), default=0)


def _row_counts(count: int) -> Iterator[int]:
    """Those that leave no row empty, and no large table a single column."""
    yield 1
    for rows in range(2, min(_MOST_ROWS, count if count < 5 else (count + 1) // 2) + 1):
        if math.ceil(count / math.ceil(count / rows)) == rows:
            yield rows


def _together(
    figures: _Outline, look: Look, fit: Fit, draw: Callable[[Figure, Look, float, int], Block]
) -> Block:
    columns = math.ceil(_most_loose(figures) / fit.rows)
    is_level = not fit.is_stacked and any(caption for caption, _ in figures)
    style, blocks = look.style("caption"), []
    for caption, figure in figures:
        block = draw(figure, look, fit.card, columns if figure.arrangement == "table" else 0)
        if caption or (is_level and figure.arrangement in _LOOSE):
            above = replace(words(caption, style, math.inf), height=style.leading)
            block = stack([above, block], CAPTION_GAP)
        blocks.append(block)
    if not fit.is_stacked:
        return beside(blocks, _APART)
    are_loose = all(figure.arrangement in _LOOSE for _, figure in figures)
    return stack(blocks, _UNDER, "left" if are_loose else "center")


@lru_cache(maxsize=4096)
def _measured(figure: Figure, look: Look, card: float, columns: int) -> Block:
    return replace(_drawn(figure, look, card, columns), items=())


def _drawn(figure: Figure, look: Look, card: float, columns: int) -> Block:
    if figure.arrangement in _LOOSE:
        return figure_block(figure, look, math.inf, card, min(columns, len(figure.cells)) or None)
    if card >= _BOARD_CARD or figure.arrangement == "grid":
        return figure_block(figure, look, math.inf, card)
    board = figure_block(figure, look, math.inf, _BOARD_CARD)
    return board.within(board.width * card / _BOARD_CARD)
