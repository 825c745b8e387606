"""The results that have puzzles: what a worksheet and a book share, and a worksheet's files."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Any, Self

from deckgen.document.handout import handout
from deckgen.document.model import Document
from deckgen.document.outline import Copy, Outline, tag
from deckgen.grammar import Locale
from deckgen.handouts.forms import Form, key_and_hints, puzzles_on, so_many_pages
from deckgen.layout.slips import on_sheets
from deckgen.messages import Message
from deckgen.output.names import ONE_EACH
from deckgen.output.puzzles import Puzzle, Sheet
from deckgen.output.results import Printable
from deckgen.pages.look import Look
from deckgen.pages.worksheet.sheet import SheetPages
from deckgen.scene import Printout
from deckgen.text import lines

if TYPE_CHECKING:
    from deckgen.handouts.class_sets import ClassSet


class Handouts(Printable):
    """`sheets` has each reader's puzzles, and `puzzles` all of them."""

    formats: tuple[str, ...] = (*Printable.formats, "html")
    companions = ("", "-key", "-hints", "-guide", "-backs", "-cover", "-marking.json", ONE_EACH)
    _form: Form | None = None

    def __init__(
        self,
        name: str,
        outline: Outline,
        copies: Sequence[Copy],
        look: Look,
        group: "ClassSet | None",
    ) -> None:
        self._outline, self._copies, self._look, self._class = outline, copies, look, group
        self.seed = outline.seed
        if group:
            self.formats = Printable.formats
        self.sheets = tuple(
            Sheet(c.student, c.variant, tuple(Puzzle(p, look) for p in c.puzzles), c.section)
            for c in copies
        )
        self.puzzles = tuple(puzzle for sheet in self.sheets for puzzle in sheet.puzzles)
        self.stem = f"{name}-{tag([puzzle for copy in copies for puzzle in copy.puzzles])}"

    def _in_form(self, form: Form | None) -> Self:
        """As slides, task cards or a paperback, in place of its usual pages."""
        if form:
            name, _, mark = self.stem.rpartition("-")
            self._form, self.formats = form, Printable.formats
            self.stem = f"{name}-{form.name}-{mark}"
        return self

    def documents(self) -> Iterator[tuple[str, Printout]]:
        # A missing font is refused here, or a recipe's section would get the blame.
        lines.width(self._look.script.sample, self._look.style("body"))
        if not self._form:
            return self._on_paper()
        files, self.summary = self._form.draw(self._outline, self._copies[0], self._look)
        return iter(files)

    def _on_paper(self) -> Iterator[tuple[str, Printout]]:
        raise NotImplementedError

    def data(self) -> dict[str, Any]:
        return {"seed": self.seed, "sheets": [sheet.data() for sheet in self.sheets]}

    def contents(self, stem: str, format: str) -> Iterator[tuple[str, bytes]]:
        if format == "html":
            from deckgen.web.playable import playable

            look = self._look
            page = playable(handout(self._outline, self._copies[0], look.say), look)
            self.summary = Message("A page to play in a browser. It holds its answers.")
            yield f"{stem}.html", page
            return
        yield from super().contents(stem, format)
        if self._class:
            yield from self._class.table(stem, format)


class PuzzleResult(Handouts):
    """A worksheet with its key and hints, as `puzzle` and `check` both print them."""

    def __init__(
        self,
        outline: Outline,
        copies: Sequence[Copy],
        look: Look,
        per_page: int | None = None,
        group: "ClassSet | None" = None,
        slips: int | None = None,
    ) -> None:
        first, exercises = copies[0].puzzles[0], outline.chapters[0].exercises
        assert exercises
        super().__init__(f"{first.deck.name}-{first.kind}", outline, copies, look, group)
        self._exercises, self._per_page, self._slips = exercises, per_page, slips

    def data(self) -> dict[str, Any]:
        if self._class:
            return super().data()
        seed = {} if self.seed is None else {"seed": self.seed}
        return seed | {"puzzles": [puzzle.data() for puzzle in self.puzzles]}

    def _on_paper(self) -> Iterator[tuple[str, Printout]]:
        outline, copy, look = self._outline, self._copies[0], self._look

        def drawer(locale: Locale) -> Callable[[Document], Printout]:
            return SheetPages(look.in_language(locale), self._per_page, self._slips).printout

        if self._class:
            yield from ((name, self._cut(own)) for name, own in self._class.handouts(drawer))
            self.summary = self._class.summary()
            yield from self._class.key_and_hints()
            return
        sheet = drawer(look.locale)(handout(outline, copy, look.say))
        if self._slips and self._slips % len(sheet.pages) == 0:
            # A warm-up or two are repeated to fill the sheet, ready for the copier.
            sheet = replace(sheet, pages=[*sheet.pages] * (self._slips // len(sheet.pages)))
        slips, sheet = len(sheet.pages), self._cut(sheet)
        pages = so_many_pages(len(sheet.pages))
        if self._slips:
            pages = Message("{slips:# slip|# slips}, {pages}", slips=slips, pages=pages)
        self.summary = Message(
            "{pages} of {paper}, with {key}.",
            pages=puzzles_on(self.puzzles, pages),
            paper=look.paper.name,
            key=Message("the key and the hints") if self._exercises.hints else Message("the key"),
        )
        yield "", sheet
        yield from key_and_hints(outline, copy, look)

    def _cut(self, drawn: Printout) -> Printout:
        """Slips go side by side on sheets of the paper."""
        if not self._slips:
            return drawn
        return replace(drawn, pages=on_sheets(drawn.pages, self._look))
