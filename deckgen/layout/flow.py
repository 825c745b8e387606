"""Blocks of known size, put together in rows and stacks and poured onto pages."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import accumulate

from deckgen.errors import OptionError
from deckgen.layout.page_style import PageStyle
from deckgen.messages import Message
from deckgen.scene import Group, Item, Page
from deckgen.scene.geometry import Box, placing
from deckgen.scene.mirror import Reused, Unmirrored
from deckgen.text.lines import Align, Style, line, wrap
from deckgen.text.lines import width as measure
from deckgen.units import Margins, Paper

_SHARE = {"left": 0.0, "top": 0.0, "center": 0.5, "right": 1.0, "bottom": 1.0}
HALF_FULL = 0.535
"""A little over half, since a block may end in blank room."""
SMALLEST_PAGE = (100, 135)
_USUAL_PAGE = (210, 279.4)
"""What A4 and Letter both hold."""
_COLUMN_GAP = 12.0
_NARROWEST_COLUMN, _WIDEST_COLUMN = 130.0, 215.0


@dataclass(frozen=True, slots=True)
class Block:
    """A drawing in a box whose top left corner is (0, 0). It is never split over pages."""

    width: float
    height: float
    items: Sequence[Item] = ()
    space: float = 0
    """Room above it, except at the top of a page."""
    keep: bool = False
    """Stay on one page with the next block, as a heading does."""
    new_page: bool = False
    bookmark: str | None = None
    is_picture: bool = False
    """It may well be made smaller, about its middle, to fit in the rest of a page."""

    def at(self, x: float, y: float) -> Group:
        return Group(self.items, placing(x, y))

    def unmirrored(self) -> "Block":
        """On a mirrored page it moves as a whole, and keeps its own left and right."""
        return replace(self, items=(Unmirrored(self.items, middle=self.width / 2),))

    def reused(self) -> "Block":
        """A file stores it once, however often it is placed."""
        return replace(self, items=(Reused(self.items).at(),))

    def within(self, width: float, height: float = float("inf")) -> "Block":
        """Made smaller if need be to fit."""
        scale = min(width / (self.width or 1), height / (self.height or 1))
        if scale >= 1:
            return self
        items = (Group(self.items, placing(scale=scale)),)
        return replace(self, width=self.width * scale, height=self.height * scale, items=items)


def paragraph(text: str, style: Style, width: float, align: Align = "left") -> Block:
    """Wrapped text. An empty line in it makes half a line of space."""
    items, y = [], 0.0
    baseline = (style.leading + style.cap_height) / 2
    for row in wrap(text, style, width):
        if row:
            items.append(line(row, width * _SHARE[align], y + baseline, style, align))
        y += style.leading if row else style.leading / 2
    return Block(width, y if items else 0, items)


def stack(blocks: Sequence[Block], gap: float = 0, align: Align = "left") -> Block:
    """One under another, `gap` or their own `space` apart."""
    width = max((block.width for block in blocks), default=0)
    items: list[Item] = []
    y = 0.0
    for block in blocks:
        y += max(gap, block.space) if items else 0
        items.append(block.at((width - block.width) * _SHARE[align], y))
        y += block.height
    return Block(width, y, items)


def beside(blocks: Sequence[Block], gap: float = 0, align: str = "top") -> Block:
    """Side by side, aligned at the top, center or bottom."""
    height = max((block.height for block in blocks), default=0)
    items, x = [], 0.0
    for block in blocks:
        items.append(block.at(x, (height - block.height) * _SHARE[align]))
        x += block.width + gap
    return Block(max(0, x - gap), height, items)


def flowed(
    blocks: Sequence[Block], width: float, gap: float, row_gap: float, align: str = "bottom"
) -> Block:
    """Side by side like words, starting a new row where `width` is used up."""
    rows: list[list[Block]] = []
    used = 0.0
    for block in blocks:
        if not rows or used + block.width > width + 1e-6:
            rows.append([])
            used = 0.0
        rows[-1].append(block)
        used += block.width + gap
    return stack([beside(row, gap, align) for row in rows], row_gap)


def words(text: str, style: Style, most: float, align: Align = "left") -> Block:
    """Text that is only as wide as it needs to be, up to `most`."""
    return paragraph(text, style, min(most, measure(text, style)), align)


def zoom(paper: Paper) -> float:
    """How much a page is enlarged once it is laid out. All lengths in blocks come before that.

    A large paper is an enlarged A4. Type on a small one shrinks far less than the paper does.
    """
    if paper.zoom:
        return paper.zoom
    short, long = sorted((paper.width, paper.height))
    ratio = min(short / _USUAL_PAGE[0], long / _USUAL_PAGE[1])
    return ratio if ratio > 1.15 else 1 if ratio > 0.95 else ratio**0.36


def is_poster(paper: Paper) -> bool:
    """Whether it is for a wall, as from A2 on."""
    return min(paper.width, paper.height) >= 400


def is_large_enough(paper: Paper) -> bool:
    short, long = sorted((paper.width, paper.height))
    return short >= SMALLEST_PAGE[0] and long >= SMALLEST_PAGE[1]


@lru_cache(maxsize=256)
def text_area(paper: Paper) -> Box:
    """Where blocks go on a page, or in its first column. The strip below it is for the footer."""
    if not is_large_enough(paper):
        raise OptionError(
            Message(
                "{paper} is too small for a sheet. Use {--paper:a6} or 4x6in, or a larger one.",
                paper=paper.name,
            ),
            "paper",
        )
    scale = zoom(paper)
    width, height = paper.width / scale, paper.height / scale
    side = min(16, min(width, height) * 0.077)
    margins = Margins(side, min(15, side), 18)
    side, top, bottom = (edge / scale for edge in paper.margins) if paper.margins else margins
    column = (width - 2 * side + _COLUMN_GAP) / paper.columns - _COLUMN_GAP
    return Box(side, top, column, height - top - bottom)


def whole_width(paper: Paper) -> Paper:
    return replace(paper, columns=1)


def in_columns(paper: Paper, scale: float = 1) -> Paper:
    """The paper in two columns, if its lines of type at this scale would be too long to read."""
    width = text_area(paper).width
    if width <= _WIDEST_COLUMN * scale:
        return paper
    smaller = min(1, width / (2 * _NARROWEST_COLUMN + _COLUMN_GAP))
    return replace(paper, columns=2, zoom=zoom(paper) * max(0.9, smaller))


def paginate(blocks: Iterable[Block], area: Box, least: float = HALF_FULL) -> list[list[Block]]:
    """The blocks of each page or column. One too large for any page is made smaller.

    Blocks are also parted or made smaller to fill the share `least` of a page.
    """
    pages: list[list[Block]] = [[]]
    used = 0.0
    waiting = deque(_runs(blocks, area))
    while waiting:
        run = waiting.popleft()
        if pages[-1] and run[0].new_page:
            pages.append([])
        if not pages[-1]:
            used = -run[0].space
        placed = run
        if used + _height(run) > area.height + 1e-6:
            if pages[-1] and used >= area.height * least:
                placed = []
            elif least:
                placed = _part_to_fill(run, used, area.height, not pages[-1])
            else:
                placed = run[: max(1, _fitting(run, area.height - used))]
        pages[-1] += placed
        used += _height(placed)
        if rest := run[len(placed) :]:
            waiting.appendleft(rest)
            pages.append([])
    return pages


def _height(blocks: Iterable[Block]) -> float:
    return sum(block.space + block.height for block in blocks)


def _fitting(run: Iterable[Block], room: float) -> int:
    """How many of the blocks fit."""
    return sum(end <= room + 1e-6 for end in accumulate(b.space + b.height for b in run))


def _part_to_fill(run: list[Block], used: float, height: float, is_first: bool) -> list[Block]:
    """What of a run goes on a page that would be under half full without it.

    In order: all of it, a little smaller; as much as fits; or one more block, smaller.
    """
    if whole := _squeezed(run, height - used, 0.88):
        return whole
    fitting = count = _fitting(run, height - used)
    # A heading stays with what follows it.
    while count and (count == 1 or run[count - 1].bookmark):
        count -= 1
    may_wait = bool(run[0].bookmark) and not is_first  # The page would end a chapter.
    # A few words alone would stand cut off from what they lead to.
    part = _height(run[:count])
    least, enough = (0.35, 0.7) if may_wait else (0.2, HALF_FULL)
    if part >= height * least and used + part >= height * enough:
        return run[:count]
    if may_wait:
        return []
    part_left = run[: max(1, fitting) if is_first else count]
    return _squeezed(run[: fitting + 1], height - used, 0.66) or part_left


def _squeezed(run: list[Block], room: float, least: float) -> list[Block]:
    """The run with its tallest block cut down to fit, if that keeps the share `least` of it."""
    place = max(range(len(run)), key=lambda i: run[i].height)
    tall = run[place]
    left = tall.height - (_height(run) - room)
    if left < tall.height * least * (0.75 if tall.is_picture else 1):
        return []
    small = tall.within(tall.width, left)
    if tall.is_picture:
        small = replace(
            small, width=tall.width, items=[small.at((tall.width - small.width) / 2, 0)]
        )
    return [*run[:place], small, *run[place + 1 :]]


def _runs(blocks: Iterable[Block], area: Box) -> Iterator[list[Block]]:
    """Blocks that should stay together."""
    run: list[Block] = []
    for block in blocks:
        if run and block.new_page:
            yield run
            run = []
        run.append(block.within(area.width + 1e-6, area.height))
        if not block.keep:
            yield run
            run = []
    if run:
        yield run


def pour(
    blocks: Iterable[Block],
    look: PageStyle,
    footer: Callable[[int, int], Sequence[Item]] = lambda number, count: (),
) -> list[Page]:
    """Pages of these blocks. `footer(number, count)` gives what else a page shows."""
    paper = look.paper
    area, scale = text_area(paper), zoom(paper)
    columns = paginate(blocks, area)
    contents = [columns[i : i + paper.columns] for i in range(0, len(columns), paper.columns)]
    pages = []
    for number, content in enumerate(contents, 1):
        items: list[Item] = [
            stack(column).at(area.x + place * (area.width + _COLUMN_GAP), area.y)
            for place, column in enumerate(content)
        ]
        items += footer(number, len(contents))
        if scale != 1:
            items = [Group(items, placing(scale=scale))]
        bookmarks = tuple(b.bookmark for column in content for b in column if b.bookmark)
        pages.append(Page(paper.width, paper.height, look.directed(items, paper.width), bookmarks))
    return pages
