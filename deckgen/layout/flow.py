"""Blocks of known size, put together in rows and stacks and poured onto pages."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

from deckgen.errors import OptionError
from deckgen.scene import Group, Item, Page
from deckgen.scene.geometry import Box, placing
from deckgen.text.lines import Align, Style, line, wrap
from deckgen.text.lines import width as measure
from deckgen.units import Paper

_SHARE = {"left": 0.0, "top": 0.0, "center": 0.5, "right": 1.0, "bottom": 1.0}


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

    def at(self, x: float, y: float) -> Group:
        return Group(self.items, placing(x, y))

    def within(self, width: float, height: float = float("inf")) -> "Block":
        """Made smaller if need be to fit."""
        scale = min(width / (self.width or 1), height / (self.height or 1))
        if scale >= 1:
            return self
        items = (Group(self.items, placing(scale=scale)),)
        flow = (self.space, self.keep, self.new_page, self.bookmark)
        return Block(self.width * scale, self.height * scale, items, *flow)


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


def text_area(paper: Paper) -> Box:
    """Where blocks go on a page. The strip below it is for the footer."""
    side = min(16, paper.width * 0.09)
    if paper.width < 120 or paper.height < 148:
        raise OptionError(f"{paper.name} is too small for a sheet. Use 120x148mm or more.", "paper")
    return Box(side, 15, paper.width - 2 * side, paper.height - 33)


def paginate(blocks: Iterable[Block], area: Box) -> list[list[Block]]:
    """The blocks of each page. One too large for any page is made smaller."""
    pages: list[list[Block]] = [[]]
    used = 0.0
    for run in _runs(blocks, area):
        needed = sum(block.space + block.height for block in run)
        if pages[-1] and (run[0].new_page or used + needed > area.height + 1e-6):
            pages.append([])
        used = used + needed if pages[-1] else needed - run[0].space
        pages[-1] += run
    return pages


def _runs(blocks: Iterable[Block], area: Box) -> Iterable[list[Block]]:
    """Blocks that stay together, as far as a page can hold them."""
    run: list[Block] = []
    for whole in blocks:
        block = whole.within(area.width + 1e-6, area.height)
        height = sum(b.space + b.height for b in (*run, block)) - (run or [block])[0].space
        if run and (block.new_page or height > area.height):
            yield run
            run = []
        run.append(block)
        if not block.keep:
            yield run
            run = []
    if run:
        yield run


def pour(
    blocks: Iterable[Block],
    paper: Paper,
    footer: Callable[[int, int], Sequence[Item]] = lambda number, count: (),
) -> list[Page]:
    """Pages of these blocks. `footer(number, count)` gives what else a page shows."""
    area = text_area(paper)
    contents = paginate(blocks, area)
    pages = []
    for number, content in enumerate(contents, 1):
        items = [stack(content).at(area.x, area.y), *footer(number, len(contents))]
        bookmarks = tuple(block.bookmark for block in content if block.bookmark)
        pages.append(Page(paper.width, paper.height, items, bookmarks))
    return pages
