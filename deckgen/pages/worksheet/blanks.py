"""Room for answers: boxes for letters, lines to write on, and options to tick."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Literal

from deckgen.engine.responses import (
    Choose,
    MakeMoves,
    MarkCells,
    NameCard,
    NameSymbols,
    PickCards,
    PlaceCards,
    Response,
    WriteDigits,
)
from deckgen.layout.flow import Block, beside, flowed, stack, words, zoom
from deckgen.pages.look import Look
from deckgen.scene import Path, Symbol
from deckgen.scene.geometry import polyline, rectangle
from deckgen.text.lines import line
from deckgen.wording import Phrase

_LINE, _WORD_LINE = 46.0, 30.0
_LONGEST_LINE = 90.0
_ABOVE_A_LINE = 0.5
_CLOSE = (2.2, 1.4)
"""The gaps across and down between many blanks."""
_MANY, _VERY_MANY = 30, 80


@dataclass(frozen=True)
class _Blank:
    """`count` rows of `size` boxes, `count` lines, or options to tick. It can key a cache."""

    form: Literal["boxes", "line", "choice"]
    count: int = 1
    size: int = 1
    caption: str = ""
    options: tuple[str, ...] = ()
    length: float = _LINE
    """The least that a line needs."""
    is_numbered: bool = False


def blanks_for(response: Response | None, look: Look) -> tuple[_Blank, ...]:
    """What a response needs beside the figures. A card is drawn, and a cell marked, in those."""

    def blank(form: Literal["boxes", "line"], count: int = 1, size: int = 1) -> _Blank:
        # A lone box or line does not look like a place to write unless it says so.
        usual = Phrase("sheets", "answer") if count == 1 else ""
        return _Blank(form, count, size, look.say((response and response.caption) or usual))

    match response:
        case PickCards(size, count, working=working):
            first = blank("boxes", count, size) if count and size else blank("line", count or 1)
            return (first, _Blank("line", caption=look.say(working))) if working else (first,)
        case PlaceCards(size):
            # Letters run from the left, as in the key, which a mirrored page must show.
            return (replace(blank("boxes", 1, size), is_numbered=look.locale.is_right_to_left),)
        case WriteDigits(size):
            return (blank("boxes", 1, size),)
        case NameSymbols(1):
            return (replace(blank("line"), length=_WORD_LINE),)
        case NameSymbols(size) | MakeMoves(size):
            return (blank("line", size),)
        case Choose(choices):
            ticks = _Blank("choice", options=tuple(look.say(choice.label) for choice in choices))
            return (ticks, blank("line")) if any(c.details for c in choices) else (ticks,)
        case NameCard() | MarkCells() | None:
            return ()


@lru_cache(maxsize=256)
def blanks_block(blanks: tuple[_Blank, ...], look: Look, width: float, card: float) -> Block:
    """As few rows as `width` allows. Boxes grow and shrink a little with the cards."""
    parts = [_blank(blank, look, width, card) for blank in blanks]
    if not parts:
        return Block(0, 0)
    # A line has room to write above it, and needs as much below, or it joins the next question.
    is_lined = blanks[-1].form == "line"
    block = flowed(parts, width, 8, _ABOVE_A_LINE if is_lined else 3)
    below = _side(look, card) - 2.2 if is_lined else 0
    above = _ABOVE_A_LINE if blanks[0].form == "line" else max(3.2, card * 0.18)
    return Block(block.width, block.height + below, block.reused().items, above)


def are_many(response: Response | None, look: Look) -> bool:
    """Whether the blanks are so many that they may well run on to another page."""
    return any(blank.count > _MANY for blank in blanks_for(response, look))


def blank_rows(response: Response | None, look: Look, width: float, card: float) -> list[Block]:
    """The blanks row by row, for pouring."""
    rows, (gap, row_gap) = [], _CLOSE
    for blank in blanks_for(response, look):
        pieces = [piece.within(width) for piece in _pieces(blank, look, width, card)]
        across = max(1, int((width + gap) / (pieces[0].width + gap)))
        rows += [beside(pieces[i : i + across], gap) for i in range(0, len(pieces), across)]
    return [replace(row, space=row_gap if place else 3.2) for place, row in enumerate(rows)]


def least_width(blanks: Sequence[_Blank], look: Look, card: float) -> float:
    """How wide a column must be to hold these blanks, one to a row."""
    widths = (piece.width for blank in blanks for piece in _pieces(blank, look, 0, card))
    return max(30 * look.scale, *widths)


def _blank(blank: _Blank, look: Look, width: float, card: float) -> Block:
    form, count, text = blank.form, blank.count, blank.caption
    gap, row_gap = _CLOSE if count > _MANY else (5, 2.6)
    caption = words(text, look.style("caption"), width)
    room = width - caption.width - 3 if text else width
    row = beside(_pieces(blank, look, room, card), gap)
    if row.width <= room + 1e-6:
        return beside([caption, row], 3, "bottom" if form == "line" else "center") if text else row
    pieces = [piece.within(width) for piece in _pieces(blank, look, width, card)]
    # Even rows: six groups go three and three, not five and one.
    most = max(1, int((width + gap + 1e-6) / (pieces[0].width + gap)))
    across = -(-len(pieces) // -(-len(pieces) // most))
    room = width if form == "choice" else across * (pieces[0].width + gap) - gap
    rows = flowed(pieces, room, gap, row_gap)
    return stack([caption, rows], 1) if text else rows


def _side(look: Look, card: float) -> float:
    """The height of a box, or of the room over a line."""
    usual = card / look.scale
    return min(11, max(5, min(7.5, usual * 0.55), usual * 0.4)) * look.scale


def _pieces(blank: _Blank, look: Look, width: float, card: float) -> list[Block]:
    form, count, size, options = blank.form, blank.count, blank.size, blank.options
    theme = look.theme
    side = _side(look, card)
    if form == "choice":
        tick = 4.2 * look.scale
        box = Block(tick, tick, [Path(rectangle(0, 0, tick, tick, 0.7), None, theme.soft, 0.3)])
        return [beside([box, words(o, look.style("body"), 70)], 1.6, "center") for o in options]
    if form == "line":
        least = blank.length * look.scale
        across = max(1, min(count, int((width + 5) / (least + 5))))
        length = max(least, min(_LONGEST_LINE, (width + 5) / across - 5))
        rule = Path(polyline((0, side), (length, side)), None, theme.soft, 0.3)
        return [Block(length, side, [rule])] * count
    if count > _MANY:
        side = min(side, (4.4 if count > _VERY_MANY else 5.6) * look.scale)
    walls = (polyline((i * side, 0), (i * side, side)) for i in range(1, size))
    small = replace(look.style("fine"), points=side * 0.8)
    places = range(size if blank.is_numbered else 0)
    boxes = Symbol(
        [
            Path(sum(walls, ()), None, theme.line, 0.2 / min(1, zoom(look.paper))),
            Path(rectangle(0, 0, size * side, side, 1.2), None, theme.soft, 0.3),
            *(line(str(i + 1), i * side + 0.6, small.size, small) for i in places),
        ]
    )
    return [Block(size * side, side, [boxes.at()])] * count
