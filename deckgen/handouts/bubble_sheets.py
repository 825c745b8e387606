"""A class's bubble sheets: each page gets its corner codes, and goes into the marking record."""

import base64
import hashlib
from collections.abc import Sequence
from dataclasses import replace
from itertools import islice

from deckgen.decks.model import Deck
from deckgen.document.outline import Copy, Outline, tag
from deckgen.engine.model import Puzzle
from deckgen.errors import OptionError
from deckgen.marking.record import Bubble, PrintedPage, PrintedPuzzle, PrintedSheet, Record
from deckgen.messages import Message
from deckgen.pages.look import Look
from deckgen.pages.worksheet.bubbles import Grid, grid_for
from deckgen.pages.worksheet.corners import bubbles_in, corners_of, with_bubbles, with_codes
from deckgen.scene import Printout

KINDS_THAT_WORK = Message(
    "complete, fano, find, judge, missing (but not on Spot it!), noquad (but not {--task:build}), "
    "origin, packed, partition, square and translate"
)
_LEAST_RADIUS = 1.5


class BubbleSheets:
    def __init__(self, outline: Outline, copies: Sequence[Copy], look: Look) -> None:
        self._outline, self._look = outline, with_bubbles(look)
        self._sheets: list[PrintedSheet] = []
        self._ids: set[str] = set()
        for puzzle in copies[0].puzzles:  # A refusal need not wait for the pages.
            self._grid(puzzle)

    def coded(self, own: Printout, copy: Copy, before: int) -> Printout:
        """One reader's pages, which follow so many others, with their codes."""
        if not before:  # A result may be saved more than once.
            self._sheets, self._ids = [], set()
        look = self._look.in_language(copy.locale or self._look.locale)
        found = [list(bubbles_in(page.items)) for page in own.pages]
        placed = ((n, each) for n, page in enumerate(found, before + 1) for each in page)
        puzzles = []
        for puzzle, points in zip(copy.puzzles, self._outline.points(), strict=True):
            grid = self._grid(puzzle)
            spots = sorted(islice(placed, sum(map(len, grid.rows))), key=lambda it: it[1].place)
            if min(spot.r for _, spot in spots) < _LEAST_RADIUS:
                message = Message(
                    "These {kind} puzzles leave no room for bubbles on {paper}. Use fewer "
                    "cards or answers, or a larger paper.",
                    kind=puzzle.kind,
                    paper=self._look.paper.name,
                )
                raise OptionError(message, "bubbles")
            places = ((n, round(at.x, 2), round(at.y, 2), round(at.r, 2)) for n, at in spots)
            rows = tuple(tuple(Bubble(value, *next(places)) for value in row) for row in grid.rows)
            answers = tuple(map(tuple, puzzle.answers))
            printed = PrintedPuzzle(puzzle.code, answers, rows, grid.form, grid.per_row, points)
            puzzles.append(printed)
        mark = tag(copy.puzzles)
        sheet = PrintedSheet(
            copy.student, tuple(puzzles), (), mark, copy.variant, copy.section, look.locale.code
        )
        corners = corners_of(self._look.paper)
        pages = tuple(
            PrintedPage(n, self._id(sheet, n, before), page.width, page.height, corners)
            for n, page in enumerate(own.pages, before + 1)
        )
        self._sheets.append(replace(sheet, pages=pages))
        each = zip(own.pages, pages, found, strict=True)
        return replace(own, pages=[with_codes(p, its, look, bool(f)) for p, its, f in each])

    def record(self) -> Record:
        decks = (deck for deck in self._outline.decks if isinstance(deck, Deck))
        own = tuple(deck.unworded for deck in decks if deck.family == "own")
        title, look = self._outline.title, self._look
        return Record(tuple(self._sheets), title, look.theme.name, own, look.locale.code)

    def _grid(self, puzzle: Puzzle) -> Grid:
        if grid := grid_for(puzzle.question(), self._look):
            return grid
        raise OptionError(
            Message(
                "Bubbles cannot take the answer to these {kind} puzzles. They work for {kinds}.",
                kind=puzzle.kind,
                kinds=KINDS_THAT_WORK,
            ),
            "bubbles",
        )

    def _id(self, sheet: PrintedSheet, page: int, before: int) -> str:
        """A digest of whose page it is and of its bubbles, from which no answer can be had.

        So a page printed from a longer roster is still known, and one laid out otherwise is not.
        """
        student, paper = sheet.student, self._look.paper
        whose = (student.name, student.id) if student else sheet.variant
        bubbles = [
            (puzzle.code, [(b.value, b.x, b.y) for b in puzzle.bubbles if b.page == page])
            for puzzle in sheet.puzzles
        ]
        id = ascii((whose, page - before, paper.width, paper.height, bubbles))
        while True:  # Namesakes may even have the same puzzles.
            id = base64.b32encode(hashlib.sha256(id.encode()).digest())[:12].decode()
            if id not in self._ids:
                self._ids.add(id)
                return id
