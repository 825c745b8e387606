"""A class set's files: everyone's pages in order, their hints, and the marking key."""

import re
import unicodedata
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import cache, cached_property

from deckgen import languages, report
from deckgen.document import keys
from deckgen.document.classes import class_size
from deckgen.document.handout import handout
from deckgen.document.model import Document
from deckgen.document.outline import Copy, Outline, figure, tag
from deckgen.grammar import Locale
from deckgen.handouts.bubble_sheets import BubbleSheets
from deckgen.inputs.codes import in_words
from deckgen.layout.page_style import LARGE_PRINT
from deckgen.marking.record import ENDING
from deckgen.messages import Message
from deckgen.output.names import key_table
from deckgen.output.seals import voucher
from deckgen.output.writers.spreadsheet import as_text, csv_bytes
from deckgen.output.writers.workbook import Tab, Value, workbook_bytes
from deckgen.pages.look import Look
from deckgen.pages.worksheet.corners import with_bubbles
from deckgen.pages.worksheet.keys import key_pages
from deckgen.pages.worksheet.marking_key import marking_pages
from deckgen.scene import Page, Printout
from deckgen.wording import Phrase

_NAME_BYTES = 60

Draw = Callable[[Document], Printout]


class ClassSet:
    def __init__(
        self,
        outline: Outline,
        copies: Sequence[Copy],
        look: Look,
        outline_in: Callable[[Look], Outline],
        *,
        per_student: bool,
        one_sided: bool,
        hints: bool,
        xlsx: bool = False,
        bubbles: bool = False,
    ) -> None:
        """`outline_in` gives the outline in another look's language."""
        self._outline, self._copies, self._look = outline, copies, look
        self._outlines = cache(lambda its: outline if its is look else outline_in(its))
        self._per_student, self._one_sided, self._hints = per_student, one_sided, hints
        self._xlsx, self._blank_pages = xlsx, 0
        self._bubbles = BubbleSheets(outline, copies, look) if bubbles else None

    def sheet_look(self, look: Look) -> Look:
        """The look in which the `handouts` are to be drawn."""
        return with_bubbles(look) if self._bubbles else look

    def handouts(self, drawer: Callable[[Locale], Draw]) -> Iterator[tuple[str, Printout]]:
        """`drawer` is asked once for each of the readers' languages."""
        say, drawn = self._look.say, self._drawn(cache(drawer))
        if not self._per_student:
            whole, self._blank_pages = self._stacked(drawn)
            yield "", whole
            return
        digits = max(3, len(str(len(self._copies))))
        for number, (own, copy) in enumerate(zip(drawn, self._copies, strict=True), 1):
            label = copy.label(say)
            yield (
                f"-{number:0{digits}}-{_file_name(label)}",
                replace(own, title=f"{own.title}: {label}"),
            )

    def _drawn(self, drawer: Callable[[Locale], Draw]) -> Iterator[Printout]:
        before = 0
        for outline, copy, look in self._readers():
            own = drawer(look.locale)(handout(outline, copy, look.say))
            yield self._bubbles.coded(own, copy, before) if self._bubbles else own
            before += len(own.pages) + self._needs_blank(own)

    def _needs_blank(self, own: Printout) -> bool:
        return len(own.pages) % 2 == 1 and not self._one_sided

    def summary(self) -> str:
        """How to print the `handouts` that were just drawn."""
        size, paper = class_size(self._copies), self._look.paper.name
        if large := sum(copy.is_large for copy in self._copies):
            size = Message("{readers} ({large:,} in large print)", readers=size, large=large)
        values = {"readers": size, "paper": paper}
        if self._per_student:
            return Message("{readers}, one file each, on {paper}.", **values)
        if self._one_sided:
            return Message("{readers} on {paper}. Print it one-sided.", **values)
        if self._blank_pages:
            return Message(
                "{readers} on {paper}, with {blanks:# blank page|# blank pages} so that each "
                "starts on a fresh sheet. Print it two-sided, or add {--one-sided}.",
                blanks=self._blank_pages,
                **values,
            )
        return Message(
            "{readers} on {paper}. Each starts on a fresh sheet, also when printed two-sided.",
            **values,
        )

    def key_and_hints(self) -> Iterator[tuple[str, Printout]]:
        outline, look = self._outline, self._look
        key = marking_pages(keys.marking_key(outline, self._copies, look.say), look)
        yield "-key", replace(key, stamp=" ".join(map(voucher, self._tables.values())))
        if self._hints:
            large = cache(lambda its: replace(its, scale=LARGE_PRINT))
            hints = (
                key_pages(keys.hints(own, copy, its.say), large(its) if copy.is_large else its)
                for own, copy, its in self._readers()
            )
            yield "-hints", self._stacked(hints)[0]

    def table(self, stem: str, format: str) -> Iterator[tuple[str, bytes]]:
        """The key as tables, and the record of the bubbles just drawn. JSON needs neither."""
        if format != "json" or self._xlsx:
            for kind, data in self._tables.items():
                if (format, kind) != ("json", "csv"):
                    yield key_table(stem, format).removesuffix("csv") + kind, data
        if self._bubbles and format != "json":
            yield stem + ENDING, self._bubbles.record().json().encode()

    def _readers(self) -> Iterator[tuple[Outline, Copy, Look]]:
        """Each in their own language."""
        for copy in report.track(self._copies, Message("Drawing sheets")):
            look = self._look.in_language(copy.locale or self._look.locale)
            puzzles = [in_words(puzzle, look) for puzzle in copy.puzzles]
            with report.collecting([]):  # The teacher has had these notes.
                outline = self._outlines(look)
            yield outline, replace(copy, puzzles=puzzles), look

    def _stacked(self, drawn: Iterator[Printout]) -> tuple[Printout, int]:
        """Everyone's pages in one file, and how many blank ones start each on a fresh sheet."""
        pages, blank, whole = [], 0, None
        for own, copy in zip(drawn, self._copies, strict=True):
            first, *rest = own.pages
            pages.append(replace(first, bookmarks=(copy.label(self._look.say),)))
            pages += (replace(page, bookmarks=()) for page in rest)
            if self._needs_blank(own):
                pages.append(Page(first.width, first.height, ()))
                blank += 1
            if not copy.locale:  # The file's title is in the teacher's language, if any copy is.
                whole = own
        return replace(whole or own, pages=pages), blank

    @cached_property
    def _tables(self) -> dict[str, bytes]:
        head, *rows = self._rows()
        # An id stays as in the roster, to be looked up there.
        texts = ([*map(str, row[:2]), *(as_text(str(cell)) for cell in row[2:])] for row in rows)
        tables = {"csv": csv_bytes([map(str, head), *texts])}
        if self._xlsx:
            title = self._look.say(Phrase("classes", "key"))
            tables["xlsx"] = workbook_bytes([Tab(title, [head, *rows])])
        return tables

    def _rows(self) -> Iterator[Sequence[Value]]:
        """`mark` reads these by their places, so that the headings can be in any language."""
        say, outline = self._look.say, self._outline

        def head(name: str, **values: int) -> str:
            return say(Phrase("classes", f"column_{name}", values))

        numbers = range(1, len(self._copies[0].puzzles) + 1)
        numbered = [head(name, number=n) for name in ("answer", "code") for n in numbers]
        points = list(map(figure, outline.points())) if outline.has_points else []
        has_sections = any(copy.section for copy in self._copies)
        further = [head("section")] * has_sections
        further += [head("points", number=number) for number in numbers if points]
        has_languages = any(copy.locale for copy in self._copies)
        further += [head("language")] * has_languages
        usual = languages.code_of(self._look.locale.code) or ""
        yield [head("name"), head("id"), head("mark"), *numbered, head("seed"), *further]
        for copy in self._copies:
            id = (copy.student and copy.student.id) or ""
            answers = [say(puzzle.brief()) for puzzle in copy.puzzles]
            codes = [puzzle.code for puzzle in copy.puzzles]
            cells = [copy.label(say), id, tag(copy.puzzles), *answers, *codes, outline.seed or ""]
            language = [copy.locale.code if copy.locale else usual] * has_languages
            yield [*cells, *[copy.section or ""] * has_sections, *points, *language]


def _file_name(name: str) -> str:
    """Letters and digits of any script. The number before it keeps namesakes apart."""
    kept = "".join(c if unicodedata.category(c)[0] in "LMN" else "-" for c in name)
    short = re.sub("-+", "-", kept).strip("-").encode()[:_NAME_BYTES]
    return short.decode(errors="ignore").rstrip("-") or "student"
