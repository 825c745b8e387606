"""A class set's files: everyone's pages in order, their hints, and the marking key."""

import re
import unicodedata
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import cached_property

from deckgen import report
from deckgen.document import keys
from deckgen.document.classes import class_size
from deckgen.document.handout import handout
from deckgen.document.model import Document
from deckgen.document.outline import Copy, Outline, tag
from deckgen.messages import Message
from deckgen.output.names import key_table
from deckgen.output.seals import voucher
from deckgen.output.writers.spreadsheet import as_text, csv_bytes
from deckgen.pages.look import Look
from deckgen.pages.worksheet.keys import key_pages
from deckgen.pages.worksheet.marking_key import marking_pages
from deckgen.scene import Page, Printout
from deckgen.wording import Phrase, plural

_NAME_BYTES = 60


class ClassSet:
    def __init__(
        self,
        outline: Outline,
        copies: Sequence[Copy],
        look: Look,
        *,
        per_student: bool,
        one_sided: bool,
        hints: bool,
    ) -> None:
        self._outline, self._copies, self._look = outline, copies, look
        self._per_student, self._one_sided, self._hints = per_student, one_sided, hints
        self._blank_pages = 0

    def handouts(self, draw: Callable[[Document], Printout]) -> Iterator[tuple[str, Printout]]:
        outline, say = self._outline, self._look.say
        drawn = (draw(handout(outline, copy, say)) for copy in self._tracked())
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

    def summary(self) -> str:
        """How to print the `handouts` that were just drawn."""
        size, paper = class_size(self._copies), self._look.paper.name
        if self._per_student:
            return f"{size}, one file each, on {paper}."
        if self._one_sided:
            return f"{size} on {paper}. Print it one-sided."
        if self._blank_pages:
            return Message(
                "{size} on {paper}, with {blanks} so that each starts on a fresh sheet. Print "
                "it two-sided, or add {--one-sided}.",
                size=size,
                paper=paper,
                blanks=plural(self._blank_pages, "blank page"),
            )
        return f"{size} on {paper}. Each starts on a fresh sheet, also when printed two-sided."

    def key_and_hints(self) -> Iterator[tuple[str, Printout]]:
        outline, look = self._outline, self._look
        key = marking_pages(keys.marking_key(outline, self._copies, look.say), look)
        yield "-key", replace(key, stamp=voucher(self._table))
        if self._hints:
            hints = (keys.hints(outline, copy, look.say) for copy in self._tracked())
            yield "-hints", self._stacked(key_pages(own, look) for own in hints)[0]

    def table(self, stem: str, format: str) -> Iterator[tuple[str, bytes]]:
        """The marking key as CSV. JSON has the answers in it already."""
        if format != "json":
            yield key_table(stem, format), self._table

    def _tracked(self) -> Iterator[Copy]:
        return report.track(self._copies, "Drawing sheets")

    def _stacked(self, drawn: Iterator[Printout]) -> tuple[Printout, int]:
        """Everyone's pages in one file, and how many blank ones start each on a fresh sheet."""
        pages, blank = [], 0
        for own, copy in zip(drawn, self._copies, strict=True):
            first, *rest = own.pages
            pages.append(replace(first, bookmarks=(copy.label(self._look.say),)))
            pages += (replace(page, bookmarks=()) for page in rest)
            if len(own.pages) % 2 and not self._one_sided:
                pages.append(Page(first.width, first.height, ()))
                blank += 1
        return replace(own, pages=pages), blank

    @cached_property
    def _table(self) -> bytes:
        say = self._look.say

        def head(name: str, **values: int) -> str:
            return say(Phrase("classes", f"column_{name}", values))

        numbers = range(1, len(self._copies[0].puzzles) + 1)
        numbered = [head(name, number=n) for name in ("answer", "code") for n in numbers]
        rows = [[head("name"), head("id"), head("mark"), *numbered, head("seed")]]
        for copy in self._copies:
            id = (copy.student and copy.student.id) or ""
            answers = [say(puzzle.brief()) for puzzle in copy.puzzles]
            codes = [puzzle.code for puzzle in copy.puzzles]
            cells = map(as_text, (tag(copy.puzzles), *answers, *codes, self._outline.seed or ""))
            # An id stays as in the roster, to be looked up there.
            rows.append([copy.label(say), id, *cells])
        return csv_bytes(rows)


def _file_name(name: str) -> str:
    """Letters and digits of any script. The number before it keeps namesakes apart."""
    kept = "".join(c if unicodedata.category(c)[0] in "LMN" else "-" for c in name)
    short = re.sub("-+", "-", kept).strip("-").encode()[:_NAME_BYTES]
    return short.decode(errors="ignore").rstrip("-") or "student"
