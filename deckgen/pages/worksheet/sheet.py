"""Worksheets: the rule with its examples, then the puzzles."""

from collections.abc import Hashable, Sequence
from dataclasses import replace
from itertools import chain

from deckgen.decks.model import Deck
from deckgen.document.links import Links
from deckgen.document.model import Document, PuzzleRule, Questions
from deckgen.engine.figures import Instructions
from deckgen.engine.model import Puzzle
from deckgen.layout.flow import Block, beside, paginate, paragraph, stack, text_area
from deckgen.layout.page_frame import PANEL_PADDING, panel
from deckgen.pages.figures.cells import prepare
from deckgen.pages.figures.names import names_block
from deckgen.pages.figures.steps import step_rows
from deckgen.pages.framing import document_head, poured
from deckgen.pages.look import Look
from deckgen.pages.worksheet import planning
from deckgen.pages.worksheet.questions import (
    QR_GAP,
    body_block,
    head_block,
    qr_block,
    question_block,
    with_qr,
)
from deckgen.report import track
from deckgen.scene import Path, Printout
from deckgen.scene.geometry import polyline

FLOWING_CARD = 17.0
_EXAMPLE_CARD = 10.5
_MOST_SPREAD = 12.0


class Panels:
    """Panels of instructions. Most students of a class have the same, so each is drawn once."""

    def __init__(self, look: Look) -> None:
        self._look = look
        self._drawn: dict[Hashable, Block] = {}

    def block(self, rule: PuzzleRule) -> Block:
        instructions = rule.instructions
        figures = (step.figure for step in instructions.examples)
        shown = ((figure.deck, figure.arrangement, figure.cells) for figure in figures if figure)
        key = (self._look.say(instructions.rule), rule.named, *shown)
        if key not in self._drawn:
            self._drawn[key] = _instructions_block(instructions, rule.named, self._look)
        return self._drawn[key]


def worksheet_pages(
    sheet: Document, look: Look, per_page: int | None = None, panels: Panels | None = None
) -> Printout:
    """Unlike a book's, a worksheet's puzzles grow to fill their pages."""
    rule, asked = sheet.sections[0].parts
    assert isinstance(rule, PuzzleRule) and isinstance(asked, Questions)
    if not isinstance(sheet.decks[0], Deck):
        shown = [step.figure for step in rule.instructions.examples if step.figure]
        prepare(chain(shown, *(puzzle.question().figures for puzzle in asked.puzzles)), look)
    panel = (panels or Panels(look)).block(rule)
    top = [document_head(sheet, look), replace(panel, space=2, keep=False)]
    rows = puzzle_blocks(
        asked.puzzles, look, asked.first, asked.codes, per_page, top, links=asked.links
    )
    return poured(sheet, top + rows, look)


def _instructions_block(instructions: Instructions, named: Sequence[Deck], look: Look) -> Block:
    """The rule and its drawn examples, in a panel as wide as the page."""
    width = text_area(look.paper).width - 2 * PANEL_PADDING
    rule = paragraph(look.say(instructions.rule), look.style("rule"), width)
    prepare((step.figure for step in instructions.examples if step.figure), look)
    examples = step_rows(instructions.examples, look, width, _EXAMPLE_CARD * look.scale)
    names = [names_block(deck, look, width) for deck in named]
    rows = [replace(row, space=2.4) for row in (*examples, *names)]
    return replace(panel(stack([rule, *rows]), look), space=4, keep=True)


def puzzle_blocks(
    puzzles: Sequence[Puzzle],
    look: Look,
    first: int | None = 1,
    codes: bool = True,
    per_page: int | None = None,
    above: Sequence[Block] | None = None,
    card: float | None = None,
    links: Links | None = None,
) -> list[Block]:
    """One block a row of puzzles, numbered from `first` unless that is None.

    Given the blocks `above` them since a page began, the puzzles grow to fill their pages.
    Otherwise their cards are `card` wide, and they flow on from wherever they are put.
    """
    questions = [puzzle.question() for puzzle in puzzles]
    prepare((figure for question in questions for figure in question.figures), look)
    printed = [puzzle.code if codes else "" for puzzle in puzzles]
    squares = [qr_block(links.to(puzzle.code)) for puzzle in puzzles] if links else []
    side = max((square.width for square in squares), default=0)
    run = planning.run_of(questions, first, max(map(len, printed)), look, side)
    if above:
        used = stack(paginate(above, text_area(look.paper))[-1]).height
        plan = planning.filling_plan(run, used, per_page)
    elif per_page:
        plan = planning.filling_plan(run, -planning.SPACE, per_page)
    else:
        plan = planning.flowing_plan(run, card or FLOWING_CARD * look.scale)

    def drawn(i: int) -> Block:
        layout, number = plan.layouts[i], first and first + i
        question, code = questions[i], printed[i]
        if not squares:
            return question_block(question, look, plan.width, layout, number, code, run.code_length)
        room = plan.width - side - QR_GAP
        head = head_block(look.say(question.task), look, room, number, code, run.code_length)
        body = body_block(question, look, plan.width, layout)
        square = replace(squares[i], height=side)
        return with_qr(head, body, square, plan.width, plan.has_qr_column)

    places = range(len(puzzles))
    blocks = list(map(drawn, track(places, "Drawing puzzles") if places[50:] else places))
    rows: list[Block] = []
    for start in places[:: per_page or len(places)]:
        page = blocks[start : start + (per_page or len(places))]
        for i in range(0, len(page), plan.across):
            row = _abreast(page[i : i + plan.across], look)
            breaks = bool(per_page and not i and (start or not above))
            rows.append(replace(row, space=planning.SPACE, new_page=breaks))
    return _spread(above, rows, look) if above else rows


def _abreast(puzzles: list[Block], look: Look) -> Block:
    """Side by side, with a line between, or the cards of two puzzles would read as one row."""
    row = beside(puzzles, planning.GUTTER)
    pitch = puzzles[0].width + planning.GUTTER
    places = (i * pitch - planning.GUTTER / 2 for i in range(1, len(puzzles)))
    rules = [Path(polyline((x, 0), (x, row.height)), None, look.theme.line, 0.2) for x in places]
    return Block(row.width, row.height, [*row.items, *rules])


def _spread(above: Sequence[Block], rows: list[Block], look: Look) -> list[Block]:
    """The rows, with the room that each page has left shared out between them."""
    area = text_area(look.paper)
    skipped = len(above)
    spread: list[Block] = []
    for page in paginate([*above, *rows], area):
        own = page[skipped:]
        gaps = len(own) - (not skipped)
        skipped = max(0, skipped - len(page))
        extra = min(_MOST_SPREAD, (area.height - stack(page).height) / (gaps + 0.5))
        spread += [replace(row, space=row.space + max(0, extra)) for row in own]
    return spread
