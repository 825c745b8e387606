"""Fitting what comes next in a book into the room that its page has left."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from itertools import pairwise

from deckgen.layout.flow import HALF_FULL, Block, paginate, stack, text_area
from deckgen.layout.page_style import PageStyle
from deckgen.units import Paper

_SHRINKING = (1, 0.88, 0.76, 0.66, 0.57, 0.5)
_SMALL_CARD, _TINY_CARD = 11.5, 8.5
"""Cards go below the first only to keep a page from being half empty."""
_TOLERABLE_GAP = 0.22
"""The share of a page that may stay empty before smaller cards are tried."""


def last_page(blocks: Sequence[Block], look: PageStyle) -> list[Block]:
    return paginate(blocks, text_area(look.paper))[-1]


def on_fewest_pages(tries: Iterable[list[Block]], paper: Paper) -> list[Block]:
    """The first of the tries that takes the fewest pages with nothing shrunk to fit."""
    area, tried = text_area(paper), []
    for blocks in tries:
        pages = -(-len(paginate(blocks, area, 0)) // paper.columns)
        cost = (any(block.height > area.height for block in blocks), pages)
        if cost == (False, 1):
            return blocks
        tried.append((cost, blocks))
    return min(tried, key=lambda one: one[0])[1]


def shrunk_to_fill(
    above: Sequence[Block], draw: Callable[[float], list[Block]], card: float, look: PageStyle
) -> list[Block]:
    """`draw(card)`, or with somewhat smaller cards if that saves leaving much of a page empty."""
    area = text_area(look.paper)
    tried: list[tuple[bool, int, list[Block]]] = []
    for share in _SHRINKING:
        is_needed = all(is_half_empty for is_half_empty, _, _ in tried)
        if tried and card * share < (_TINY_CARD if is_needed else max(_SMALL_CARD, card * 0.75)):
            break
        blocks = draw(card * share)
        pages = paginate([*above, *blocks], area, 0)
        gaps = [(1 - stack(page).height / area.height, after[0]) for page, after in pairwise(pages)]
        if all(gap <= _TOLERABLE_GAP for gap, _ in gaps):
            return blocks
        is_half_empty = any(gap > 1 - HALF_FULL and not opening.bookmark for gap, opening in gaps)
        tried.append((is_half_empty, len(pages), blocks))
    # If a half-empty page cannot be avoided so, pouring closes it by shrinking the smallest try.
    return tried[-1][2] if all(one[0] for one in tried) else min(tried, key=lambda one: one[:2])[2]


def closed_up(blocks: list[Block], look: PageStyle) -> list[Block]:
    """The blocks with less space between them, if that saves a page."""
    closer = [replace(block, space=min(block.space, 1 + block.space * 0.55)) for block in blocks]
    return min(blocks, closer, key=lambda some: len(paginate(some, text_area(look.paper))))


def to_the_foot(above: Sequence[Block], lines: list[Block], look: PageStyle) -> list[Block]:
    """Lines to write on stop at the foot of the page, if at least half of them fit there."""
    room = text_area(look.paper).height - stack(last_page(above, look)).height
    fit = int((room - lines[-1].height) / lines[0].height + 1) if lines else 0
    if len(lines) / 2 <= fit < len(lines) and lines[0].keep:
        return lines[-fit:]  # The last is the one that does not hold on to what follows.
    return lines
