"""Room for answers: boxes for letters, lines to write on, and options to tick."""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache

from deckgen.engine.figures import Blank
from deckgen.layout.flow import Block, beside, flowed, stack, words
from deckgen.pages.look import Look
from deckgen.scene import Path, Symbol
from deckgen.scene.geometry import polyline, rectangle
from deckgen.wording import Phrase

Spoken = tuple[str, int, int, str, tuple[str, ...]]
"""A blank with its phrases said. Unlike a `Blank` it can key a cache."""

_LINE = 46.0
_LONGEST_LINE = 90.0
_MANY, _VERY_MANY = 30, 80


def spoken(blanks: Sequence[Blank], look: Look) -> tuple[Spoken, ...]:
    def caption(blank: Blank) -> str:
        # A lone box or line does not look like a place to write unless it says so.
        is_lone = blank.count == 1 and blank.form != "choice"
        return look.say(blank.caption or (Phrase("sheets", "answer") if is_lone else ""))

    return tuple(
        (b.form, b.count, b.size, caption(b), tuple(map(look.say, b.options))) for b in blanks
    )


@lru_cache(maxsize=256)
def blanks_block(blanks: tuple[Spoken, ...], look: Look, width: float, card: float) -> Block:
    """As few rows as `width` allows. Boxes grow and shrink a little with the cards."""
    parts = [_blank(blank, look, width, card) for blank in blanks]
    block = flowed(parts, width, 8, 3)
    return replace(block, items=[Symbol(block.items).at()]) if parts else block


def least_width(blanks: Sequence[Spoken], look: Look, card: float) -> float:
    """How wide a column must be to hold these blanks, one to a row."""
    widths = (piece.width for blank in blanks for piece in _pieces(blank, look, 0, card))
    return max(30 * look.scale, *widths)


def _blank(blank: Spoken, look: Look, width: float, card: float) -> Block:
    form, count, _, text, _ = blank
    gap, row_gap = (2.5, 1.4) if count > _MANY else (5, 2.6)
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


def _pieces(blank: Spoken, look: Look, width: float, card: float) -> list[Block]:
    form, count, size, _, options = blank
    theme = look.theme
    usual = card / look.scale
    side = min(11, max(5, min(7.5, usual * 0.55), usual * 0.4)) * look.scale
    if form == "choice":
        tick = 4.2 * look.scale
        box = Block(tick, tick, [Path(rectangle(0, 0, tick, tick, 0.7), None, theme.soft, 0.3)])
        return [beside([box, words(o, look.style("body"), 70)], 1.6, "center") for o in options]
    if form == "line":
        least = _LINE * look.scale
        across = max(1, min(count, int((width + 5) / (least + 5))))
        length = max(least, min(_LONGEST_LINE, (width + 5) / across - 5))
        rule = Path(polyline((0, side), (length, side)), None, theme.soft, 0.3)
        return [Block(length, side, [rule])] * count
    if count > _MANY:
        side = min(side, (4.4 if count > _VERY_MANY else 5.6) * look.scale)
    walls = (polyline((i * side, 0), (i * side, side)) for i in range(1, size))
    boxes = Symbol(
        [
            Path(sum(walls, ()), None, theme.line, 0.2),
            Path(rectangle(0, 0, size * side, side, 1.2), None, theme.soft, 0.3),
        ]
    )
    return [Block(size * side, side, [boxes.at()])] * count
