"""Fitting what comes next in a book into the room that its page has left."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace

from deckgen.layout.flow import Block, paginate, stack, text_area
from deckgen.layout.page_style import PageStyle
from deckgen.units import Paper

_SHRINKING = (1, 0.88, 0.76)
_SMALLEST_CARD = 11.5
_TOLERABLE_GAP = 0.22
"""The share of a page that may stay empty before smaller cards are tried."""


def last_page(blocks: Sequence[Block], look: PageStyle) -> list[Block]:
    return paginate(blocks, text_area(look.paper))[-1]


def on_fewest_pages(tries: Iterable[list[Block]], paper: Paper) -> list[Block]:
    """The first of the tries that takes the fewest pages. It looks no further than one page."""
    tried = []
    for blocks in tries:
        pages = -(-len(paginate(blocks, text_area(paper))) // paper.columns)
        tried.append((pages, blocks))
        if pages == 1:
            break
    return min(tried, key=lambda one: one[0])[1]


def shrunk_to_fill(
    above: Sequence[Block], draw: Callable[[float], list[Block]], card: float, look: PageStyle
) -> list[Block]:
    """`draw(card)`, or with somewhat smaller cards if that saves leaving much of a page empty."""
    area = text_area(look.paper)
    tried: list[tuple[int, list[Block]]] = []
    for share in _SHRINKING:
        if tried and card * share < _SMALLEST_CARD:
            break
        blocks = draw(card * share)
        *full, _ = paginate([*above, *blocks], area)
        gap = max((1 - stack(page).height / area.height for page in full), default=0)
        if gap <= _TOLERABLE_GAP:
            return blocks
        tried.append((len(full), blocks))
    return min(tried, key=lambda one: one[0])[1]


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
