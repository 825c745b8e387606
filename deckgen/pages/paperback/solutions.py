"""A paperback's hints and solutions: a size smaller than its puzzles, and in two columns."""

from collections.abc import Iterator
from dataclasses import replace

from deckgen.decks.model import Deck
from deckgen.document.model import Answers, Document, Numbered
from deckgen.engine.figures import Step
from deckgen.engine.model import Puzzle
from deckgen.layout.flow import Block, paragraph, pour, stack, text_area
from deckgen.layout.page_frame import badge
from deckgen.pages.book.prose import prose_blocks
from deckgen.pages.figures.cells import prepare
from deckgen.pages.figures.steps import step_block
from deckgen.pages.figures.sums import as_vectors
from deckgen.pages.look import Look
from deckgen.pages.worksheet.keys import hint_rows
from deckgen.scene import Page, Path
from deckgen.scene.geometry import polyline
from deckgen.text import lines

_SMALLER = 0.94
_CARD = 10.0
_LEAST_COLUMN = 50.0
_MOST_DRAWN = 4
"""A longer answer names its lettered cards, and does not draw them again."""


def back_pages(document: Document, look: Look) -> list[Page]:
    halved = replace(look.paper, columns=2)
    is_wide = text_area(halved).width >= _LEAST_COLUMN * look.scale
    look = replace(look, scale=look.scale * _SMALLER, paper=halved if is_wide else look.paper)
    blocks: list[Block] = []
    for section in document.sections:
        title = paragraph(section.title, look.style("heading"), text_area(look.paper).width)
        parts = (part for part in section.parts if isinstance(part, Numbered))
        first, *rest = (block for part in parts for block in _entries(part, look))
        blocks += [replace(title, space=7, keep=True), replace(first, space=2), *rest]
    return pour(blocks, look)


def _entries(part: Numbered, look: Look) -> Iterator[Block]:
    """An entry may run on into the next column, but only between its steps."""
    for number, puzzle in enumerate(part.puzzles, part.first or 1):
        if isinstance(part, Answers):
            code, rows = puzzle.code, _answer(puzzle, part.detail, look)
        else:
            code, rows = "", hint_rows(puzzle, look)
        yield from (_head(number, code, look), replace(rows[0], space=1.2), *rows[1:])


def _head(number: int, code: str, look: Look) -> Block:
    """The number, a rule, and the code."""
    width, disc = text_area(look.paper).width, badge(number, look)
    style = replace(look.style("fine"), points=8.4 * look.scale)
    style = lines.shrunk(code, style, width - disc.width - 2)
    y = disc.height / 2
    text = lines.line(code, width, y + style.cap_height / 2, style, "right")
    start, end = disc.width + 1.5, text.x - 1.5 * bool(code)
    rule = [Path(polyline((start, y), (end, y)), None, look.theme.line, 0.25)] * (end > start + 2)
    return Block(width, disc.height, [disc.at(0, 0), text, *rule], space=4.5, keep=True)


def _answer(puzzle: Puzzle, detail: str, look: Look) -> list[Block]:
    width = text_area(look.paper).width
    if detail == "brief":
        return [paragraph(look.say(puzzle.brief()), look.style("label"), width)]
    steps = puzzle.solution()
    summed = puzzle.deck if detail == "algebra" and isinstance(puzzle.deck, Deck) else None
    if summed:
        steps += as_vectors(steps)
    else:
        steps = tuple(_lean(step, len(steps) > _MOST_DRAWN, look) for step in steps)
    prepare((step.figure for step in steps if step.figure), look)
    blocks = [block for step in steps for block in _step(step, look, summed)]
    is_short = stack(blocks).height < text_area(look.paper).height * 0.33
    return [stack(blocks)] if is_short else blocks


def _step(step: Step, look: Look, summed: Deck | None) -> list[Block]:
    """A reason of several paragraphs is run together, and may go on in the next column."""
    width, text = text_area(look.paper).width, look.say(step.text or "")
    is_long = "\n\n" in text
    shown = replace(step, text=None) if is_long else step
    drawn = replace(step_block(shown, look, width, _CARD * look.scale, summed), space=2)
    rest = prose_blocks(text.replace("\n\n", " "), look, width, "reason") if is_long else []
    return [replace(drawn, keep=is_long), *rest]


def _lean(step: Step, is_long: bool, look: Look) -> Step:
    """The step without the cards that the puzzle's own page shows, where they would be many."""
    figure = step.figure
    if figure and (figure.move or figure.after_moves):
        return replace(step, figure=None if figure.move else replace(figure, after_moves=False))
    if not figure or figure.arrangement not in ("row", "table") or not step.heading:
        return step
    cells, letters = figure.cells, [cell.label for cell in figure.cells if cell.label]
    if is_long and letters:
        return replace(step, figure=None)
    # On a mirrored page the cards run the other way from their letters in the heading.
    is_named = letters == look.say(step.heading).split() and not look.locale.is_right_to_left
    if is_named and len(letters) == len(cells):
        cells = tuple(replace(cell, label="") for cell in cells)
    elif figure.arrangement == "table":
        cells = tuple(replace(c, mark="") for c in cells if c.mark == "answer") or cells
    return replace(step, figure=replace(figure, cells=cells))
