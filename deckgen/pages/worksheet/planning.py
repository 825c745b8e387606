"""How large the cards of a run of puzzles are, and how many puzzles stand side by side.

A plan takes the fewest pages that cards of a comfortable size allow, and then the largest cards
that still fit on those pages.
"""

import math
from bisect import bisect_left
from collections.abc import Hashable, Sequence
from dataclasses import dataclass, field
from functools import cache, lru_cache

from deckgen.engine.figures import Question
from deckgen.errors import OptionError
from deckgen.layout.flow import Block, text_area
from deckgen.messages import Message, joined
from deckgen.pages.look import Look
from deckgen.pages.worksheet.questions import (
    HEAD_GAP,
    QR_GAP,
    QuestionLayout,
    best_layout,
    body_block,
    head_block,
    outline,
)

GUTTER = 10.0
SPACE = 6.5
"""The least room between two rows of puzzles."""

_COLUMN = 62.0
_USUAL_WIDTH = 170.0
_MOST_A_PAGE = 100
_SIZES = tuple(half / 2 for half in range(16, 73))
"""Widths of a card, from 8 to 36 mm."""
_LEAST_SIZES = (16.5, 14.5, 12.5, 10.0, 8.0)
"""A plan keeps its cards above the first of these at which a puzzle fits on the first page."""


@dataclass(frozen=True)
class Sample:
    """One question standing for all that have its outline."""

    outline: Hashable
    question: Question = field(compare=False)


@dataclass(frozen=True)
class Run:
    """What a plan depends on. The students of a class mostly have equal runs, and share a plan."""

    samples: tuple[Sample, ...]
    order: tuple[int, ...]
    """For each puzzle, the place of its sample."""
    tasks: tuple[str, ...]
    """The longest few."""
    last: int | None
    """A number as wide as the highest."""
    code_length: int
    look: Look
    qr: float = 0
    """The side of the largest QR code."""


@dataclass(frozen=True)
class Plan:
    across: int
    width: float
    card: float
    layouts: tuple[QuestionLayout, ...]
    heights: tuple[float, ...]
    """Like `layouts`, one for each puzzle. They include the space above it."""
    merit: float
    """Decides between plans that take equally many pages."""
    is_sparse: bool = False
    """The puzzles leave much of their column's width unused."""
    has_qr_column: bool = False
    """The cards leave room for the QR code beside them, and need not start under it."""

    def rows(self, start: int = 0, end: int | None = None) -> list[float]:
        """The heights of the rows that these puzzles make."""
        heights = self.heights[start:end]
        return [max(heights[i : i + self.across]) for i in range(0, len(heights), self.across)]

    @property
    def length(self) -> float:
        """Its height, and a little more for each column, as narrow ones crowd the words."""
        return math.fsum(self.rows()) * (1 + 0.12 * (self.across - 1))

    def pages(self, height: float, used: float) -> list[int]:
        """How many puzzles each page has room for, when `used` mm of the first are taken."""
        held = [0]
        for row in self.rows():
            if used + row > height:
                held.append(0)
                used = -SPACE
            used += row
            held[-1] += self.across
        return held

    def holds(self, per_page: int, height: float, used: float) -> bool:
        return all(
            math.fsum(self.rows(start, start + per_page)) <= height - (-SPACE if start else used)
            for start in range(0, len(self.heights), per_page)
        )


def run_of(
    questions: Sequence[Question], first: int | None, code_length: int, look: Look, qr: float = 0
) -> Run:
    places: dict[Sample, int] = {}
    order = [places.setdefault(Sample(outline(q, look), q), len(places)) for q in questions]
    tasks = sorted(dict.fromkeys(look.say(question.task) for question in questions), key=len)
    last = first and 10 ** len(str(first + len(questions) - 1)) - 1
    return Run(tuple(places), tuple(order), tuple(tasks[-8:]), last, code_length, look, qr)


@lru_cache(maxsize=2048)
def _fitted(
    sample: Sample, look: Look, width: float, card: float
) -> tuple[QuestionLayout, Block] | None:
    found = best_layout(sample.question, look, width, card)
    return found and (found[0], body_block(sample.question, look, width, found[0]))


def _measured(run: Run, across: int, card: float) -> Plan | None:
    """The plan with cards of this size, if each puzzle then fits its column and a page."""
    area, code = text_area(run.look.paper), "0" * run.code_length
    width = (area.width - GUTTER * (across - 1)) / across
    fitted = [found for s in run.samples if (found := _fitted(s, run.look, width, card))]
    if len(fitted) < len(run.samples):
        return None
    room = width - run.qr - QR_GAP if run.qr else width
    head = max(head_block(task, run.look, room, run.last, code).height for task in run.tasks)
    has_qr_column = all(body.width <= room for _, body in fitted)
    top = head if has_qr_column else max(head, run.qr)
    heights = [SPACE + max(top + HEAD_GAP + body.height, run.qr) for _, body in fitted]
    if max(heights) > area.height + SPACE:
        return None
    # Another column must earn its gutter with larger cards, or by filling an empty half page.
    is_sparse = max(body.width for _, body in fitted) < 0.64 * width
    merit = card * 0.92**across * (0.85 if is_sparse else 1)
    layouts = tuple(fitted[place][0] for place in run.order)
    ordered = tuple(heights[place] for place in run.order)
    return Plan(across, width, card, layouts, ordered, merit, is_sparse, has_qr_column)


def _acrosses(run: Run, per_page: int | None = None) -> range:
    """How many puzzles might stand side by side."""
    most = max(3, int((text_area(run.look.paper).width + GUTTER) / _COLUMN))
    return range(1, 1 + min(most, len(run.order), per_page or most))


@lru_cache(maxsize=256)
def flowing_plan(run: Run, card: float) -> Plan:
    """The lowest plan with cards of this size, or the nearest size that fits on a page."""
    count = len(run.order)
    for size in (card, *(size for size in reversed(_SIZES) if size < card)):
        if plans := list(filter(None, (_measured(run, n, size) for n in _acrosses(run)))):
            # Tall rows pack badly, so puzzles stand abreast only if that keeps them low.
            tall = 0.6 * text_area(run.look.paper).height
            return min(plans, key=lambda p: (p.across > 1 and max(p.heights) > tall, p.length))
    # Too large for any page: pouring shrinks each puzzle to fit.
    area = text_area(run.look.paper)
    layouts = (QuestionLayout(_SIZES[0]),) * count
    return Plan(1, area.width, _SIZES[0], layouts, (area.height,) * count, 0)


@lru_cache(maxsize=64)
def thrifty_plan(run: Run, card: float) -> Plan:
    """A flowing plan whose cards give way a little, if that saves far more in height."""
    plan = flowing_plan(run, card)
    if not plan.is_sparse and text_area(run.look.paper).width >= _USUAL_WIDTH * run.look.scale:
        return plan
    sizes = (size for size in (card * 0.89, card * 0.79) if size >= _LEAST_SIZES[2])
    plans = (plan, *(flowing_plan(run, size) for size in sizes))
    return min(plans, key=lambda plan: plan.length / plan.card**2)


@lru_cache(maxsize=256)
def filling_plan(run: Run, used: float, per_page: int | None) -> Plan | None:
    """The plan that fills pages best, when `used` mm of the first are taken, if any fits."""
    height, scale, count = text_area(run.look.paper).height, run.look.scale, len(run.order)
    measured = cache(lambda across, size: _measured(run, across, size * scale))
    acrosses = _acrosses(run, per_page)

    def paged(across: int, size: float) -> tuple[float, int]:
        """How many pages it takes, and how many puzzles the first has room for."""
        plan = measured(across, size)
        if per_page:
            return 1 if plan and plan.holds(per_page, height, used) else math.inf, count
        held = plan.pages(height, used) if plan else [0]
        return len(held) if held[0] else math.inf, held[0]

    def grown(across: int, least: float) -> Plan | None:
        """The largest cards that need no more pages, and leave the first page its share."""
        most, first = paged(across, least)
        share = min(first, math.ceil(count / most))

        def is_too_large(size: float) -> bool:
            pages, first = paged(across, size)
            return pages > most or first < share

        sizes = _SIZES[_SIZES.index(least) :]
        largest = sizes[bisect_left(sizes, True, key=is_too_large) - 1]
        if count > 1:
            return measured(across, largest)
        # A puzzle alone could grow into one tall column: slightly smaller cards in full rows win.
        near = {
            s: plan for s in sizes if 0.8 * largest <= s <= largest and (plan := measured(1, s))
        }
        return near[max(near, key=lambda size: size**4 / near[size].heights[0])]

    for least in _SIZES[:1] if per_page else _LEAST_SIZES:
        pages = {across: paged(across, least)[0] for across in acrosses}
        if (fewest := min(pages.values())) < math.inf:
            plans = (grown(across, least) for across in acrosses if pages[across] == fewest)
            return max(filter(None, plans), key=lambda plan: plan.merit)
    return None


def too_many(run: Run, used: float, per_page: int) -> OptionError:
    """The refusal of a `per_page` for which there is no plan, with the most that there is."""
    height, count = text_area(run.look.paper).height, min(per_page, len(run.order))
    card = _SIZES[0] * run.look.scale
    smallest = list(filter(None, (_measured(run, n, card) for n in _acrosses(run, per_page))))
    fewer = reversed(range(2, min(count, _MOST_A_PAGE)))
    most = next((n for n in fewer if any(p.holds(n, height, used) for p in smallest)), 1)
    paper = run.look.paper.name
    refusal = Message(
        "{count} of these puzzles do not fit on a page of {paper}.", count=count, paper=paper
    )
    advice = (
        Message("Use {--per-page:{most}} or fewer.", most=most)
        if most > 1
        else Message("Use {--per-page:1}.")
    )
    return OptionError(joined([refusal, advice]), "per_page")
