"""The parts of a lesson: headings, paragraphs, worked examples and lines to write on."""

import re
from collections.abc import Sequence
from dataclasses import replace

from deckgen.decks.model import Deck
from deckgen.engine.model import Puzzle
from deckgen.layout.flow import Block, beside, paragraph, stack, text_area, words
from deckgen.layout.page_style import Role
from deckgen.pages.figures.cells import prepare
from deckgen.pages.figures.steps import step_rows
from deckgen.pages.look import Look
from deckgen.pages.worksheet.questions import QuestionLayout, best_layout, question_block
from deckgen.scene import Group, Item, Path
from deckgen.scene.geometry import placing, polyline
from deckgen.text import lines
from deckgen.wording import MARKER, Phrase

_BAR = 5.0
_LOW = 40.0
_ASKED = 0.44
_EXAMPLE_CARD = 14.0
_WHOLE_LINES = 6
"""A paragraph of up to this many lines is never split over pages."""


def heading_block(title: str, look: Look, aside: str = "") -> Block:
    """A section's title over a rule, with a few words at the right."""
    width = text_area(look.paper).width
    right = words(aside, look.style("caption"), width / 2, "right")
    # A size above the headings within a game's rules.
    style = replace(look.style("heading"), points=17 * look.scale)
    left = paragraph(title, style, width - right.width - 5)
    y = max(left.height, right.height) + 0.6
    rule = Path(polyline((0, y), (width, y)), None, look.theme.accent, 0.3)
    items: list[Item] = [left.at(0, 0), right.at(width - right.width, y - 1 - right.height), rule]
    return Block(width, y, items, space=8 * look.scale, keep=True, bookmark=title)


def label_block(text: str, look: Look) -> Block:
    """A small heading within a section."""
    block = paragraph(text, look.style("subheading"), text_area(look.paper).width)
    return replace(block, space=4 * look.scale, keep=True)


def prose_blocks(text: str, look: Look, width: float, role: Role = "body") -> list[Block]:
    """Paragraphs. One that starts like an item of a list hangs from its marker."""
    style = look.style(role)
    blocks = []
    parts = list(filter(None, text.split("\n\n")))
    markers = [re.match(MARKER, part) for part in parts]
    is_list = sum(map(bool, markers)) > 1  # Alone, '14. They...' is a sentence.
    for part, found in zip(parts, markers, strict=True):
        marker = found if is_list else None
        indent = style.size * 1.7 if marker else 0
        rows = lines.wrap(part[marker.end() + 1 :] if marker else part, style, width - indent)
        for place, row in enumerate(rows):
            items = [paragraph(row, style, width - indent + 1).at(indent, 0)]
            if marker and not place:
                items.append(paragraph(marker[0], style, width).at(0, 0))
            # No line is left alone at the top or the foot of a page.
            left = len(rows) - place - 1
            keep = left > 0 and (len(rows) <= _WHOLE_LINES or left == 1 or not place)
            space = 0 if place else style.size * (0.35 if marker else 0.6)
            blocks.append(Block(width, style.leading, items, space, keep))
    return blocks


def question_blocks(ask: str, expect: str, look: Look) -> list[Block]:
    """A question to discuss, after a bullet, and the answer to expect."""
    width = text_area(look.paper).width
    asked = prose_blocks(ask, look, width - _BAR, "label")
    rows = [*(led_to(asked) if expect else asked)]
    for place, row in enumerate(prose_blocks(expect, look, width - _BAR, "rule")):
        rows.append(row if place else replace(row, space=0))
    blocks = [replace(row, width=width, items=[row.at(_BAR, 0)]) for row in rows]
    bullet = paragraph("•", replace(look.style("label"), color=look.theme.accent), _BAR)
    return [replace(blocks[0], items=[*bullet.items, *blocks[0].items], space=2), *blocks[1:]]


def figure_row(figure: Block, caption: str, look: Look, width: float) -> Block:
    """A figure in the middle of `width`, over its caption."""
    below = paragraph(caption, look.style("small"), width, "center")
    drawn = stack([figure.within(width), below], 1.8 * bool(caption), "center")
    return replace(drawn, space=3.5 * look.scale)


def illustrated(text: str, figure: Block, caption: str, look: Look) -> list[Block]:
    """Text with its figure: at its side if the figure is narrow, or else below it."""
    area, scale = text_area(look.paper), look.scale
    items = [Group(figure.items, placing(scale=scale))]
    figure = Block(figure.width * scale, figure.height * scale, items)
    if text and figure.width <= area.width * 0.42:
        side = max(figure.width, area.width * 0.25)
        prose = prose_blocks(text, look, area.width - side - 7)
        drawn, column = figure_row(figure, caption, look, side), stack(prose)
        if 0.3 * drawn.height < column.height < area.height * 0.45:
            return [replace(beside([column, drawn], 7), space=3 * look.scale)]
    row = figure_row(figure.within(area.width, area.height * 0.72), caption, look, area.width)
    return [
        *led_to(prose_blocks(text, look, area.width)),
        replace(row, is_picture=True),
        Block(0, 1),
    ]


def led_to(blocks: Sequence[Block]) -> list[Block]:
    """The blocks, staying with whatever follows: all of them if they are low, or else the last."""
    first = 0 if sum(block.height for block in blocks) < _LOW else len(blocks) - 1
    return [replace(block, keep=True) if i >= first else block for i, block in enumerate(blocks)]


def example_blocks(puzzle: Puzzle, look: Look, algebra: bool = False) -> list[Block]:
    """A puzzle with its solution, marked off by a bar down its left side."""
    area = text_area(look.paper)
    width, card = area.width - _BAR, _EXAMPLE_CARD * look.scale
    question, steps = replace(puzzle.question(), response=None), puzzle.solution()
    prepare([*question.figures, *(step.figure for step in steps if step.figure)], look)
    layout, height = best_layout(question, look, width, card) or (QuestionLayout(card), 0)
    accent = replace(look.style("label"), color=look.theme.accent)
    summed = puzzle.deck if algebra and isinstance(puzzle.deck, Deck) else None
    # A small question stands beside its solution.
    is_beside = False
    for size in () if summed or steps[1:] else (card, card * 0.9, card * 0.8):
        narrow = best_layout(question, look, width * _ASKED, size)
        if narrow and narrow[1] <= height:
            layout, is_beside = narrow[0], True
            break
    left, right = (width * _ASKED, width * (1 - _ASKED) - _BAR) if is_beside else (width, width)
    label = paragraph(look.say(Phrase("books", "example")), accent, left)
    solved = paragraph(look.say(Phrase("books", "solution")), accent, right)
    first, *rest = step_rows(steps, look, right, summed=summed)
    asked = stack([label, question_block(question, look, left, layout)])
    parts = [asked, replace(stack([solved, first], 1), space=3), *rest]
    if is_beside:
        parts = [beside(parts, _BAR)]
    is_short = sum(part.space + part.height for part in parts) < area.height * 0.45
    barred = [_barred(part, look, keep=is_short and part is not parts[-1]) for part in parts]
    return [replace(barred[0], space=4 * look.scale), *barred[1:], Block(0, 1)]


def _barred(block: Block, look: Look, keep: bool) -> Block:
    """The block's space is put inside it, so that the bar runs on without a gap."""
    height = block.space + block.height
    bar = Path(polyline((0.4, 0), (0.4, height)), None, look.theme.accent, 0.8, sharp=True)
    return Block(block.width + _BAR, height, [bar, block.at(_BAR, block.space)], keep=keep)


def writing_lines(count: int, look: Look) -> list[Block]:
    width, pitch = text_area(look.paper).width, 8.5 * look.scale
    rule = Path(polyline((0, pitch), (width, pitch)), None, look.theme.line, 0.15)
    short = count * pitch < text_area(look.paper).height * 0.8
    above = [Block(width, pitch, [rule], keep=short)] * (count - 1)
    # With the space that comes next, the last line is a line's height from the next question.
    return [*above, Block(width, pitch * 1.6, [rule])][:count]
