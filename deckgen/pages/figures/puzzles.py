"""A puzzle or its answer as a figure: its cards and their captions, with no task or reason."""

import math
from collections.abc import Sequence
from dataclasses import replace

from deckgen.engine.figures import Figure, Step
from deckgen.layout.flow import Block, flowed, stack, words
from deckgen.pages.figures.cells import cell_size, prepare
from deckgen.pages.figures.drawing import CAPTION_GAP, CARD, caption_block, figure_block
from deckgen.pages.look import Look

_WIDEST = 190.0
_APART, _ROW_GAP = 8.0, 4.0


def steps_figure(steps: Sequence[Step], look: Look, columns: int | None = None) -> Block:
    """Side by side as far as a line of text is long, each under its heading."""
    prepare((step.figure for step in steps if step.figure), look)
    heads = [_head(step, look) for step in steps]
    top = max(head.height for head in heads)
    blocks = []
    for step, head in zip(steps, heads, strict=True):
        if step.figure:
            drawn = _drawn(step.figure, look, columns)
            head = stack([replace(head, height=top), drawn], CAPTION_GAP + 1) if top else drawn
        blocks.append(head)
    # Tall figures, such as a square after each move, stay in one row.
    widest = max(_WIDEST, *(max(block.width, 2.8 * block.height) for block in blocks))
    return flowed([block for block in blocks if block.width], widest, _APART, _ROW_GAP, "top")


def _head(step: Step, look: Look) -> Block:
    heads = [words(look.say(step.heading), look.style("label"), _WIDEST)] if step.heading else []
    if step.figure and step.figure.caption:
        heads.append(caption_block(step.figure, look, _WIDEST))
    return stack(heads)


def _drawn(figure: Figure, look: Look, columns: int | None) -> Block:
    count = len(figure.cells)
    if figure.arrangement == "table" and count and not columns:
        most = int(_WIDEST / (cell_size(figure.deck, figure.cells, CARD)[0] * 1.1))
        columns = math.ceil(count / math.ceil(count / max(most, 1)))
    bare = replace(figure, caption=None)
    return figure_block(bare, look, math.inf, CARD, columns and min(count, columns))
