"""A run of puzzles as rows of blocks, for a worksheet or a book."""

from collections.abc import Sequence
from dataclasses import replace

from deckgen.document.links import Links
from deckgen.engine.figures import Question
from deckgen.engine.model import Puzzle
from deckgen.layout.flow import Block, beside, is_poster, paginate, stack, text_area, zoom
from deckgen.messages import Message
from deckgen.pages.figures.cells import prepare
from deckgen.pages.look import Look
from deckgen.pages.worksheet import planning
from deckgen.pages.worksheet.planning import Plan
from deckgen.pages.worksheet.questions import (
    HEAD_GAP,
    QR_GAP,
    answer_rows,
    body_block,
    has_long_answer,
    head_block,
    qr_block,
    question_block,
    with_qr,
)
from deckgen.report import track
from deckgen.scene import Path
from deckgen.scene.geometry import polyline
from deckgen.wording import Phrase

FLOWING_CARD = 17.0
_MOST_SPREAD = 12.0


class Asked:
    """Puzzles as they are put on a page, numbered from `first` unless that is None."""

    def __init__(
        self,
        puzzles: Sequence[Puzzle],
        look: Look,
        first: int | None = 1,
        codes: bool = True,
        links: Links | None = None,
        *,
        points: float | None = None,
    ) -> None:
        self._look, self._first = look, first
        self._questions = [_worth(puzzle.question(), points, look) for puzzle in puzzles]
        prepare((figure for question in self._questions for figure in question.figures), look)
        self._codes = [puzzle.code if codes else "" for puzzle in puzzles]
        scale = zoom(look.paper)
        addresses = [links.to(p.code, look.locale.code) for p in puzzles] if links else []
        self._squares = [qr_block(address, scale) for address in addresses]
        self.run = self._run(self._questions)

    def _run(self, questions: Sequence[Question]) -> planning.Run:
        side = max((square.width for square in self._squares), default=0)
        return planning.run_of(questions, self._first, max(map(len, self._codes)), self._look, side)

    @property
    def has_many_blanks(self) -> bool:
        return any(has_long_answer(s.question, self._look) for s in self.run.samples)

    def rows(self, plan: Plan, per_page: int | None = None) -> list[Block]:
        """One block a row of puzzles."""
        places = range(len(self._questions))
        tracked = track(places, Message("Drawing puzzles")) if places[50:] else places
        blocks = [self._block(i, self._questions[i], plan) for i in tracked]
        rows: list[Block] = []
        for start in places[:: per_page or len(places)]:
            page = blocks[start : start + (per_page or len(places))]
            for i in range(0, len(page), plan.across):
                row = _abreast(page[i : i + plan.across], self._look)
                rows.append(replace(row, space=planning.SPACE, new_page=bool(start and not i)))
        return rows

    def flowing(self, card: float | None = None, is_exact: bool = False) -> list[Block]:
        """With cards of about this size, to go on from wherever they are put."""
        look, card = self._look, card or FLOWING_CARD * self._look.scale
        if not self.has_many_blanks:
            planned = planning.flowing_plan if is_exact else planning.thrifty_plan
            return self.rows(planned(self.run, card))
        # Scores of boxes run on over pages, rather than squeeze the cards.
        bare = [replace(question, response=None) for question in self._questions]
        blocks = []
        for i, question in enumerate(self._questions):
            alone = planning.flowing_plan(self._run([bare[i]]), card)
            cards = self._block(i, bare[i], replace(alone, layouts=alone.layouts * len(bare)))
            blocks.append(replace(cards, space=planning.SPACE, keep=True))
            blocks += answer_rows(question, look, alone.width, card)
        return blocks

    def _block(self, i: int, question: Question, plan: Plan) -> Block:
        look, layout, code, run = self._look, plan.layouts[i], self._codes[i], self.run
        number = self._first and self._first + i
        if not self._squares:
            whole = question_block(
                question, look, plan.width, layout, number, code, run.code_length
            )
            if plan.across > 1 or not is_poster(look.paper):
                return whole
            # On a poster it stands in the middle, if its head stays on one line there.
            body = body_block(question, look, plan.width, layout)
            head = head_block(look.say(question.task), look, body.width, number, code)
            narrow = stack([head, body], HEAD_GAP)
            return (
                stack([Block(plan.width, 0), narrow], align="center")
                if narrow.height <= whole.height
                else whole
            )
        room = plan.width - run.qr - QR_GAP
        head = head_block(look.say(question.task), look, room, number, code, run.code_length)
        body = body_block(question, look, plan.width, layout)
        square = replace(self._squares[i], height=run.qr)
        return with_qr(head, body, square, plan.width, plan.has_qr_column)

    def filling(self, above: Sequence[Block], per_page: int) -> list[Block]:
        """So many to a page, grown to fill it. `above` is what the first page holds so far."""
        used = height_used(above, self._look)
        if plan := planning.filling_plan(self.run, used, per_page):
            return spread(above, self.rows(plan, per_page), self._look)
        if min(per_page, len(self._questions)) > 1:
            raise planning.too_many(self.run, used, per_page)
        return self.rows(planning.flowing_plan(self.run, FLOWING_CARD * self._look.scale), 1)


def _worth(question: Question, points: float | None, look: Look) -> Question:
    if points is None:
        return question
    values = {"task": look.say(question.task), "points": points}
    return replace(question, task=Phrase("sheets", "worth", values))


def height_used(above: Sequence[Block], look: Look) -> float:
    """How much of their last page these blocks take."""
    return stack(paginate(above, text_area(look.paper))[-1]).height if above else -planning.SPACE


def _abreast(puzzles: list[Block], look: Look) -> Block:
    """Side by side, with a line between, or the cards of two puzzles would read as one row."""
    row = beside(puzzles, planning.GUTTER)
    pitch = puzzles[0].width + planning.GUTTER
    places = (i * pitch - planning.GUTTER / 2 for i in range(1, len(puzzles)))
    rules = [Path(polyline((x, 0), (x, row.height)), None, look.theme.line, 0.2) for x in places]
    return Block(row.width, row.height, [*row.items, *rules])


def spread(
    above: Sequence[Block], rows: list[Block], look: Look, most: float | None = None
) -> list[Block]:
    """The rows, with the room that each page has left shared out between them."""
    area = text_area(look.paper)
    skipped = len(above)
    spread: list[Block] = []
    for page in paginate([*above, *rows], area):
        own = page[skipped:]
        gaps = len(own) - (not skipped)
        skipped = max(0, skipped - len(page))
        extra = min(most or _MOST_SPREAD, (area.height - stack(page).height) / (gaps + 0.5))
        spread += [replace(row, space=row.space + max(0, extra)) for row in own]
    return spread
