"""Worksheets, slips and posters: the rule with its examples, then the puzzles."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import chain

from deckgen.decks.model import Deck
from deckgen.document.model import Document, PuzzleRule, Questions
from deckgen.document.outline import figure
from deckgen.errors import OptionError, listed
from deckgen.layout.flow import Block, is_large_enough, is_poster, text_area, zoom
from deckgen.layout.page_style import LARGE_PRINT
from deckgen.layout.slips import part_of, slip_of
from deckgen.messages import Message, joined
from deckgen.pages.figures.cells import prepare
from deckgen.pages.framing import document_head, poster_head, poured
from deckgen.pages.look import Look
from deckgen.pages.worksheet import planning
from deckgen.pages.worksheet.panels import Panels
from deckgen.pages.worksheet.rows import Asked, height_used, spread
from deckgen.scene import Printout
from deckgen.units import PAPERS, Paper

_CLEAR_CARD = 12.5
"""Rather than go below this, a page gives the rule without its examples."""
_ZOOM_STEP, _LEAST_ZOOM = 0.88, 0.68


@dataclass(frozen=True)
class _Fit:
    """One way to put the puzzles under their head and rule."""

    look: Look
    top: list[Block]
    asked: Asked
    plan: planning.Plan | None
    pages: int = 0

    @property
    def rank(self) -> tuple[bool, int, float]:
        """Lowest is best: few pages, then large cards and type. With no plan, the most room."""
        scale = zoom(self.look.paper)
        return not self.plan, self.pages, -self.plan.card * scale**1.5 if self.plan else scale


class SheetPages:
    """Draws each reader's worksheet. Unlike a book's, its puzzles grow to fill their pages."""

    def __init__(self, look: Look, per_page: int | None = None, slips: int | None = None) -> None:
        self._paper, self._slips = look.paper, slips
        self._look = look.on(slip_of(look.paper, slips)) if slips else look
        self._per_page = per_page or (1 if slips else None)
        self._panels = Panels()

    def printout(self, sheet: Document) -> Printout:
        """With slips, each is a page of its own size."""
        if sheet.is_large and self._look.scale < LARGE_PRINT:
            return self._large.printout(sheet)
        rule, asked = sheet.sections[0].parts
        assert isinstance(rule, PuzzleRule) and isinstance(asked, Questions)
        if not isinstance(sheet.decks[0], Deck):
            shown = [step.figure for step in rule.instructions.examples if step.figure]
            prepare(chain(shown, *(p.question().figures for p in asked.puzzles)), self._look)
        # A slip or a page of one puzzle is a whole worksheet, to hand out alone.
        each = self._per_page if self._slips or self._per_page == 1 else None
        starts = range(0, len(asked.puzzles), each or len(asked.puzzles))
        shares = (
            replace(
                asked,
                puzzles=asked.puzzles[i : i + starts.step],
                first=asked.first and asked.first + i,
            )
            for i in starts
        )
        drawn = [self._poured(sheet, rule, share) for share in shares]
        return replace(drawn[0], pages=[page for own in drawn for page in own.pages])

    @cached_property
    def _large(self) -> "SheetPages":
        """Large print takes the pages that it needs."""
        look = replace(self._look, paper=self._paper, scale=LARGE_PRINT)
        return SheetPages(look, 1 if self._per_page == 1 else None, self._slips)

    def _poured(self, sheet: Document, rule: PuzzleRule, part: Questions) -> Printout:
        if part.points:
            sheet = replace(sheet, out_of=figure(part.points * len(part.puzzles)))
        fits = (
            self._fit(sheet, rule, part, look) for look in self._enlargements(len(part.puzzles))
        )
        fit = min(fits, key=lambda fit: fit.rank)
        if (
            not fit.plan
            and _LEAST_ZOOM < (now := zoom(fit.look.paper)) < 1
            and not fit.asked.has_many_blanks
        ):
            # On a small page, slightly smaller type is better than a refusal.
            smaller = replace(fit.look.paper, zoom=max(_LEAST_ZOOM, now * _ZOOM_STEP))
            fit = self._fit(sheet, rule, part, self._look.on(smaller))
        look, top, asked = fit.look, fit.top, fit.asked
        if fit.plan:
            most = text_area(look.paper).height / 13 if is_poster(look.paper) else None
            rows = spread(top, asked.rows(fit.plan, self._per_page), look, most)
        elif self._per_page and min(self._per_page, len(part.puzzles)) > 1:
            raise planning.too_many(asked.run, height_used(top, look), self._per_page)
        elif self._slips or (zoom(look.paper) < 1 and not asked.has_many_blanks):
            raise self._too_small(sheet, rule, part)
        else:
            first, *rest = asked.flowing()
            top[-1], rows = replace(top[-1], keep=True), [replace(first, is_picture=True), *rest]
        return poured(sheet, top + rows, look)

    def _enlargements(self, count: int) -> Iterator[Look]:
        """A large paper may hold more puzzles at a lesser zoom, and a poster fewer at a greater."""
        paper = self._look.paper
        scale = least = zoom(paper)
        if scale > 1:
            least = max(1, scale * (0.85 if count == 1 else 0 if self._per_page else 0.5))
            scale *= 1.5 if is_poster(paper) else 1
        while scale > least:
            yield self._look.on(replace(paper, zoom=scale))
            scale *= _ZOOM_STEP
        yield self._look.on(paper if least == zoom(paper) else replace(paper, zoom=least))

    def _fit(self, sheet: Document, rule: PuzzleRule, part: Questions, look: Look) -> _Fit:
        asked = Asked(part.puzzles, look, part.first, part.codes, part.links, points=part.points)
        head = (poster_head if is_poster(look.paper) else document_head)(sheet, look)

        def under(rule: PuzzleRule) -> _Fit:
            top = [head, replace(self._panels.block(rule, look), space=2, keep=False)]
            used = height_used(top, look)
            plan = planning.filling_plan(asked.run, used, self._per_page)
            if not plan or head.height + top[1].height > text_area(look.paper).height:
                return _Fit(look, top, asked, None)
            pages = 1 if self._per_page else len(plan.pages(text_area(look.paper).height, used))
            return _Fit(look, top, asked, plan, pages)

        short = replace(rule, instructions=replace(rule.instructions, examples=()))
        full = under(short if self._slips else rule)
        is_fixed = bool(self._per_page and self._per_page > 1)
        if self._slips or (full.plan and (is_fixed or full.plan.card >= _CLEAR_CARD)):
            return full
        if asked.has_many_blanks and not is_fixed:
            return full if full.plan and full.plan.card >= 10 else replace(full, plan=None)
        return under(short)

    def _too_small(self, sheet: Document, rule: PuzzleRule, part: Questions) -> OptionError:
        def holds(paper: Paper) -> bool:
            fit = is_large_enough(paper) and self._fit(sheet, rule, part, self._look.on(paper))
            return bool(fit and fit.plan)

        if self._slips:
            is_half = self._slips == 4 and holds(part_of(self._paper, 2))
            refusal = Message(
                "This puzzle does not fit on a slip of {paper}.", paper=self._paper.name
            )
            advice = (
                Message("Use {--slips:2}.")
                if is_half
                else Message("Use {--per-page:1} in place of {--slips}.")
            )
            return OptionError(joined([refusal, advice]), "slips")
        area = self._paper.width * self._paper.height
        larger = (n for n in ("a5", "half-letter") if PAPERS[n].width * PAPERS[n].height > area)
        names = listed([name for name in larger if holds(PAPERS[name])] or ["a4", "letter"])
        return OptionError(
            Message(
                "This puzzle does not fit on {paper}. Use {--paper:{names}}.",
                paper=self._paper.name,
                names=names,
            ),
            "paper",
        )
