"""What lets a scan of a page be read: a code in each corner, and the place of each bubble."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from deckgen.errors import OptionError
from deckgen.layout.flow import Block, beside, stack, text_area, words, zoom
from deckgen.marking.record import Corner, PrintedPage
from deckgen.messages import Message
from deckgen.pages.look import Look
from deckgen.pages.worksheet.bubbles import RADIUS, Ring
from deckgen.scene import Group, Item, Page, Path, Symbol, Use
from deckgen.scene.geometry import circle, placing, polyline
from deckgen.scene.qr import qr_code
from deckgen.units import Margins, Paper
from deckgen.wording import Phrase

_CODE = 13.0
"""Smaller codes are often missed in a phone's photo."""
_EDGE = 7.5
"""Printers and copiers lose up to 6 mm."""
_QUIET = 3.5
_NARROWEST = 139


class Found(NamedTuple):
    place: int
    x: float
    y: float
    r: float


def with_bubbles(look: Look) -> Look:
    """The look of a sheet that has bubbles for blanks, and margins that hold the codes."""
    paper = look.paper
    if min(paper.width, paper.height) < _NARROWEST:
        raise OptionError(
            Message(
                "{paper} is too small for bubbles. Use {--paper:a5} or a larger one.",
                paper=paper.name,
            ),
            "paper",
        )
    scale = _scale(paper)
    strip = (_EDGE + _CODE + _QUIET) * scale
    margins = Margins(text_area(paper).x * zoom(paper), strip, strip)
    framed = replace(paper, margins=margins, footer_indent=(_CODE + _QUIET + 1) * scale)
    return replace(look, paper=framed, has_bubbles=True)


def _scale(paper: Paper) -> float:
    """A large page is photographed from further off."""
    return max(1, min(paper.width, paper.height) / 216)


def corners_of(paper: Paper) -> tuple[Corner, ...]:
    """Clockwise from the top left, flush with the text."""
    scale, left = _scale(paper), text_area(paper).x * zoom(paper)
    side, top = _CODE * scale, _EDGE * scale
    right, bottom = paper.width - left - side, paper.height - top - side
    places = (left, top), (right, top), (right, bottom), (left, bottom)
    return tuple(Corner(round(x, 2), round(y, 2), round(side, 2)) for x, y in places)


def with_codes(page: Page, printed: PrintedPage, look: Look, has_bubbles: bool) -> Page:
    items = list(page.items)
    for number, corner in enumerate(printed.corners):
        code, side = qr_code(printed.code(number), level="Q")
        items.append(Group([code], placing(corner.x, corner.y, corner.side / side)))
    if has_bubbles:
        first, second = printed.corners[:2]
        room = second.x - first.x - first.side - 2 * _QUIET
        advice = _advice(look, room).within(room, first.side)
        x, y = (page.width - advice.width) / 2, first.y + (first.side - advice.height) / 2
        items.append(advice.at(x, y))
    return replace(page, items=items)


@lru_cache(maxsize=8)
def _advice(look: Look, width: float) -> Block:
    """How to make a mark and how to take one back, each with its picture."""
    ink, radius, reach = look.theme.ink, 1.5, 2.5
    dot = Path(circle(reach, reach, radius), ink)
    cross = polyline((0, 0), (2 * reach, 2 * reach)) + polyline((0, 2 * reach), (2 * reach, 0))
    pictures = {"how_to_mark": [dot], "how_to_undo": [dot, Path(cross, None, ink, 0.35)]}
    rows = [
        beside(
            [
                Block(2 * reach, 2 * reach, picture),
                words(look.say(Phrase("bubbles", block)), look.style("small"), 2 * width),
            ],
            2,
            "center",
        )
        for block, picture in pictures.items()
    ]
    block = stack(rows, 0.3)
    return replace(block, items=[Symbol(look.directed(block.items, block.width)).at()])


def bubbles_in(items: Iterable[Item]) -> Iterator[Found]:
    """In the order of drawing, which is that of the puzzles."""
    for item in items:
        if isinstance(item, Ring):
            found: Iterable[Found] = [Found(item.place, 0, 0, RADIUS)]
        elif isinstance(item, Group):
            found = bubbles_in(item.items)
        elif isinstance(item, Use):
            found = _in_symbol(item.symbol)
        else:
            continue
        a, b, c, d, e, f = item.transform
        for place, x, y, r in found:
            yield Found(place, a * x + c * y + e, b * x + d * y + f, a * r)


@lru_cache(maxsize=1024)
def _in_symbol(symbol: Symbol) -> tuple[Found, ...]:
    return tuple(bubbles_in(symbol.items))
