"""One puzzle on a sheet: its number, task and code, its figures, and room for the answer."""

from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import TYPE_CHECKING, Literal

from deckgen.engine.figures import Figure, Question
from deckgen.layout.flow import Block, beside, paragraph, stack, zoom
from deckgen.layout.page_frame import badge
from deckgen.pages.figures.drawing import CAPTION_GAP, caption_block, figure_block, least_width
from deckgen.pages.look import Look
from deckgen.pages.worksheet import blanks
from deckgen.scene import Item
from deckgen.scene.qr import MODULE, qr_code
from deckgen.text.lines import line, shrunk

if TYPE_CHECKING:
    from deckgen.pages.worksheet.bubbles import Grid

HEAD_GAP = 2.4
QR_GAP = 4.0
_APART = 8.0
_LEAST_CODE_POINTS = 7.0
"""A code has no context to guess a letter from, so it must come through a copier whole."""


@dataclass(frozen=True)
class QuestionLayout:
    card: float
    figures_beside: bool = False
    """The figures share one row."""
    blanks: Literal["below", "beside", "corner"] = "below"
    """Under all the figures, in a column at their right, or under the last of a row."""


def outline(question: Question, look: Look) -> Hashable:
    """All that decides a question's layout. Most questions of a run have the same."""
    figures = (
        (
            f.deck,
            f.arrangement,
            look.say(f.caption or ""),
            *((bool(c.label), c.shown) for c in f.cells),
        )
        for f in question.figures
    )
    return (*figures, _grid(question, look) or blanks.blanks_for(question.response, look))


def _grid(question: Question, look: Look) -> "Grid | None":
    if not look.has_bubbles:
        return None
    from deckgen.pages.worksheet.bubbles import grid_for

    return grid_for(question, look)


def _answer_width(question: Question, look: Look, card: float) -> float:
    """How wide a column must be to hold the room for the answer; 0 if it needs none."""
    if grid := _grid(question, look):
        return grid.least_width(look)
    to_fill = blanks.blanks_for(question.response, look)
    return blanks.least_width(to_fill, look, card) if to_fill else 0


def _answer_block(question: Question, look: Look, width: float, card: float) -> Block:
    if grid := _grid(question, look):
        return grid.block(look, width)
    return blanks.blanks_block(blanks.blanks_for(question.response, look), look, width, card)


def has_long_answer(question: Question, look: Look) -> bool:
    """Whether the room for it may well run on to another page."""
    grid = _grid(question, look)
    return grid.is_long if grid else blanks.are_many(question.response, look)


def answer_rows(question: Question, look: Look, width: float, card: float) -> list[Block]:
    """The room for a long answer, row by row, for pouring."""
    if grid := _grid(question, look):
        return grid.block_rows(look, width)
    return blanks.blank_rows(question.response, look, width, card)


def best_layout(
    question: Question, look: Look, width: float, card: float
) -> tuple[QuestionLayout, float] | None:
    """The lowest layout with its height, less the head's, if the cards fit at this size."""
    return min(_layouts(question, look, width, card), key=lambda found: found[1], default=None)


def _layouts(
    question: Question, look: Look, width: float, card: float
) -> Iterator[tuple[QuestionLayout, float]]:
    needs = [least_width(figure, look, card) for figure in question.figures]
    in_a_stack, in_a_row = max(needs, default=0), sum(needs) + _APART * (len(needs) - 1)
    needed = {QuestionLayout(card, True): in_a_row} if needs[1:] else {}
    needed[QuestionLayout(card)] = in_a_stack
    if column := _answer_width(question, look, card):
        if look.has_bubbles and column > width:  # Blanks can be made smaller, but not bubbles.
            return
        needed |= {
            replace(layout, blanks="beside"): need + _APART + column
            for layout, need in needed.items()
        }
        if needs[1:]:
            needed[QuestionLayout(card, True, "corner")] = in_a_row + max(0, column - needs[-1])
    for layout, need in needed.items():
        if need <= width:
            yield layout, body_block(question, look, width, layout).height


def body_block(question: Question, look: Look, width: float, layout: QuestionLayout) -> Block:
    card, least = layout.card, _answer_width(question, look, layout.card)
    room = width
    if layout.blanks == "beside":
        room -= _APART + least
    if layout.figures_beside:
        parts = _abreast(question.figures, look, room, card)
    else:
        parts = [stack([figure_block(f, look, room, card) for f in question.figures], 4)]
    if not least:
        return beside(parts, _APART)
    left = {"below": [], "beside": parts, "corner": parts[:-1]}[layout.blanks]
    above = parts[len(left) :]
    room = width - sum(part.width + _APART for part in left)
    column = [beside(above, _APART)] if above else []
    column.append(_answer_block(question, look, room, card))
    return beside([*left, stack(column)], _APART)


def _abreast(figures: Sequence[Figure], look: Look, width: float, card: float) -> list[Block]:
    """Figures for one row, level under their captions. Tables take the width that is left."""
    needs = [least_width(figure, look, card) for figure in figures]
    spare = width - sum(needs) - _APART * (len(figures) - 1)
    captions = [caption_block(f, look, need) for f, need in zip(figures, needs, strict=True)]
    top = max(caption.height for caption in captions)
    blocks = []
    for figure, need, caption in zip(figures, needs, captions, strict=True):
        drawn = figure_block(replace(figure, caption=None), look, need + spare, card)
        spare -= max(0, drawn.width - need)
        above = Block(caption.width, top, [caption.at(0, 0)])
        blocks.append(stack([above, drawn], CAPTION_GAP) if top else drawn)
    return blocks


def head_block(
    task: str, look: Look, width: float, number: int | None, code: str, longest: int = 0
) -> Block:
    """The number, the task and the code, on one line where they fit.

    The code takes the room of the run's `longest`, so that neighbors' cards are level.
    """
    disc = Block(0, 0) if number is None else badge(number, look)
    indent = disc.width + 2.2 if disc.width else 0
    style, fine = look.style("body"), look.style("fine")
    if fine.points < (least := _LEAST_CODE_POINTS / zoom(look.paper)):
        fine = replace(fine, points=least)
    slot = min(width - indent, max(len(code), longest) * fine.size * 0.6)
    room = width - indent - (slot + 3 if code else 0)
    is_cramped = room < 0.55 * width
    text = paragraph(task, style, width - indent if is_cramped else room)
    top = max(0, (disc.height - style.leading) / 2)
    items: list[Item] = [disc.at(0, 0), text.at(indent, top)]
    height = max(disc.height, top + text.height)
    fitted = shrunk(code, fine, slot + 1.5)
    if is_cramped:
        height += fine.leading
        items.append(line(code, indent, height - 0.8, fitted))
    elif code:
        items.append(
            line(code, width, top + (style.leading + style.cap_height) / 2, fitted, "right")
        )
    return Block(width, height, items)


def question_block(
    question: Question,
    look: Look,
    width: float,
    layout: QuestionLayout,
    number: int | None = None,
    code: str = "",
    longest: int = 0,
) -> Block:
    head = head_block(look.say(question.task), look, width, number, code, longest)
    return stack([head, body_block(question, look, width, layout)], HEAD_GAP)


@lru_cache(maxsize=256)
def qr_block(address: str, zoom: float = 1) -> Block:
    """A book tries several sizes of card, and would encode each address again for each."""
    code, side = qr_code(address, MODULE / min(1, zoom))  # It must not shrink with the page.
    return Block(side, side, [code]).unmirrored()


def with_qr(head: Block, body: Block, qr: Block, width: float, is_beside_body: bool) -> Block:
    """A question with its QR code in the top right corner."""
    top = (head.height if is_beside_body else max(head.height, qr.height)) + HEAD_GAP
    items = [head.at(0, 0), qr.at(width - qr.width, 0), body.at(0, top)]
    return Block(width, max(top + body.height, qr.height), items)
