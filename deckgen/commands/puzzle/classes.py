"""A class set: different puzzles for each student, their pages in order, and a marking key."""

import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import TYPE_CHECKING

from deckgen import limits, report
from deckgen.commands.puzzle.sheets import tag
from deckgen.engine.model import Puzzle
from deckgen.errors import InputError, blaming, listed, quoted
from deckgen.inputs.classes import ClassChoice
from deckgen.layout.flow import pour
from deckgen.layout.page_frame import footer, title_block
from deckgen.output.names import key_table
from deckgen.output.puzzles import Puzzle as PuzzleView
from deckgen.output.puzzles import Sheet, Student
from deckgen.output.seals import voucher
from deckgen.output.writers.spreadsheet import as_text, csv_bytes
from deckgen.pages.credits import credit_line
from deckgen.pages.look import Look
from deckgen.pages.worksheet.keys import hint_blocks
from deckgen.pages.worksheet.marking_key import marking_blocks
from deckgen.scene import Item, Page, Printout
from deckgen.text import lines
from deckgen.wording import Phrase, plural

if TYPE_CHECKING:
    from deckgen.decks.model import Deck
    from deckgen.decks.spot import SpotDeck

_NAME_BYTES = 60


@dataclass(frozen=True)
class Copy:
    """What one reader's pages are drawn from."""

    puzzles: Sequence[Puzzle]
    student: Student | None = None
    variant: int | None = None

    @property
    def name(self) -> str:
        return self.student.name if self.student else ""

    def version(self, look: Look) -> str:
        return _say(look, "version", number=self.variant) if self.variant else ""

    def label(self, look: Look) -> str:
        return self.name or self.version(look)

    def mark(self, look: Look) -> str:
        """What ties a loose page to its row of the key. It gives nothing away."""
        return look.say(Phrase("sheets", "tag", {"tag": tag(self.puzzles)})) if self.puzzles else ""

    def footer(
        self, title: str, look: Look, decks: "Sequence[Deck | SpotDeck]"
    ) -> Callable[[int, int], list[Item]]:
        """A long title is what gets cut, so a class's pages name it last."""
        label = self.label(look)
        parts = [self.mark(look), label, title] if label else [title, self.mark(look)]
        return footer(look, parts, credit_line(decks, look))

    def view(self, look: Look) -> Sheet:
        return Sheet(self.student, self.variant, tuple(PuzzleView(p, look) for p in self.puzzles))


class ClassSet:
    def __init__(
        self,
        options: ClassChoice,
        look: Look,
        seed: str,
        count: int,
        deal: Callable[[str], Sequence[Puzzle]],
    ) -> None:
        """`deal` gives the `count` puzzles that follow from a student's key, and from no other."""
        self._options, self._look, self._seed = options, look, seed
        readers = _readers(options, look)
        asked = "variants" if options.variants else "roster"
        limits.PUZZLES_IN_ALL.check(count * len(readers), option=asked)
        self.copies = []
        self._blank_pages = 0
        for key, copy in report.track(readers, "Making puzzles"):
            with report.watching(lambda *_: None):  # One bar for the class, not one a student.
                self.copies.append(replace(copy, puzzles=deal(key)))
        self._note_repeats()

    @property
    def size(self) -> str:
        return plural(len(self.copies), "version" if self._options.variants else "student")

    def _note_repeats(self) -> None:
        """Sheets are drawn independently, so two can meet. Redrawing one would tie them."""
        alike: dict[tuple[str, ...], list[str]] = {}
        for copy in self.copies:
            codes = tuple(sorted(puzzle.code for puzzle in copy.puzzles))
            alike.setdefault(codes, []).append(quoted(copy.label(self._look)))
        shared = Counter(code for codes in alike for code in set(codes))
        advice = "A larger deck, more cards or more puzzles would set them apart."
        if twins := [labels for labels in alike.values() if labels[1:]]:
            report.note(
                f"{sum(map(len, twins)):,} of the {self.size} have the same puzzles as another, "
                f"such as {listed(twins[0][:2], 'and')}: there are few such puzzles. {advice}"
            )
        elif repeats := sum(times > 1 for times in shared.values()):
            report.note(
                f"All sheets differ, but {plural(repeats, 'puzzle is', 'puzzles are')} on more "
                "than one of them: there are few such puzzles."
            )

    def documents(
        self, whole: Printout, draw: Callable[[Copy], Sequence[Page]], part: str = ""
    ) -> Iterator[tuple[str, Printout]]:
        """Everyone's pages in the empty document `whole`, or in a copy of it for each."""
        options, look = self._options, self._look
        pages: list[Page] = []
        self._blank_pages = 0
        for number, copy in enumerate(report.track(self.copies, "Drawing sheets"), 1):
            own, label = list(draw(copy)), copy.label(look)
            if options.per_student and not part:
                ending = f"-{number:0{max(3, len(str(len(self.copies))))}}-{_file_name(label)}"
                yield ending, replace(whole, pages=own, title=f"{whole.title}: {label}")
                continue
            pages.append(replace(own[0], bookmarks=(label,)))
            pages += (replace(page, bookmarks=()) for page in own[1:])
            if len(own) % 2 and not options.one_sided:
                pages.append(Page(own[0].width, own[0].height, ()))
                self._blank_pages += 1
        if pages:
            yield part, replace(whole, pages=pages)

    def summary(self, paper: str) -> str:
        """How to print the `documents` that were just drawn."""
        if self._options.per_student:
            return f"{self.size}, one file each, on {paper}."
        if self._options.one_sided:
            return f"{self.size} on {paper}. Print it one-sided."
        if self._blank_pages:
            return (
                f"{self.size} on {paper}, with {plural(self._blank_pages, 'blank page')} so that "
                "each starts on a fresh sheet. Print it two-sided, or add --one-sided."
            )
        return f"{self.size} on {paper}. Each starts on a fresh sheet, also when printed two-sided."

    def key(self, title: str, look: Look) -> Printout:
        part = _say(look, "key")
        seed = look.say(Phrase("sheets", "seed", {"seed": self._seed}))
        blocks = [title_block(part, look, title, aside=seed)]
        for copy in report.track(self.copies, "Drawing the key"):
            id = copy.student and copy.student.id
            notes = [_say(look, "id", id=id) if id else "", copy.mark(look)]
            blocks += marking_blocks(copy.label(look), notes, copy.puzzles, look)
        pages = pour(blocks, look.paper, footer(look, [title, part]))
        return Printout(pages, f"{title}: {part}", dpi=look.dpi, stamp=voucher(self._table))

    def hints(self, title: str, look: Look) -> Iterator[tuple[str, Printout]]:
        part = look.say(Phrase("sheets", "hints"))

        def draw(copy: Copy) -> list[Page]:
            head = title_block(part, look, title, aside=copy.label(look))
            decks = [puzzle.deck for puzzle in copy.puzzles]
            blocks = [head, *hint_blocks(copy.puzzles, look)]
            return pour(blocks, look.paper, copy.footer(title, look, decks))

        return self.documents(Printout((), f"{title}: {part}", dpi=look.dpi), draw, "-hints")

    def table(self, stem: str, format: str) -> Iterator[tuple[str, bytes]]:
        """The marking key as CSV. JSON has the answers in it already."""
        if format != "json":
            yield key_table(stem, format), self._table

    @cached_property
    def _table(self) -> bytes:
        look = self._look
        numbers = range(1, len(self.copies[0].puzzles) + 1)
        heads = [_say(look, f"column_{name}") for name in ("name", "id", "mark")]
        for name in ("answer", "code"):
            heads += (_say(look, f"column_{name}", number=number) for number in numbers)
        rows = [[*heads, _say(look, "column_seed")]]
        for copy in self.copies:
            id = (copy.student and copy.student.id) or ""
            answers = [look.say(puzzle.brief()) for puzzle in copy.puzzles]
            codes = [puzzle.code for puzzle in copy.puzzles]
            cells = map(as_text, (tag(copy.puzzles), *answers, *codes, self._seed))
            # An id stays as in the roster, to be looked up there.
            rows.append([copy.label(look), id, *cells])
        return csv_bytes(rows)


def _readers(options: ClassChoice, look: Look) -> list[tuple[str, Copy]]:
    """Each reader's key, and their copy without its puzzles."""
    if options.roster is None:
        numbers = range(1, (options.variants or 0) + 1)
        return [(f"variant {number}", Copy((), variant=number)) for number in numbers]
    from deckgen.readers.roster.students import read_roster

    with blaming("roster"):
        students = read_roster(options.roster, options.name_column, options.id_column).students
    for number, student in enumerate(students, 1):
        try:
            for text in (student.name, student.id or ""):
                lines.width(text, look.style("subheading"))
        except InputError as error:
            who = f"Student {number} of the roster, {quoted(student.name)}"
            raise InputError(f"{who}: {error}", error.option) from None
    return [(student.key, Copy((), Student(student.name, student.id))) for student in students]


def _say(look: Look, block: str, **values: object) -> str:
    return look.say(Phrase("classes", block, values))


def _file_name(name: str) -> str:
    """Letters and digits of any script. The number before it keeps namesakes apart."""
    kept = "".join(c if unicodedata.category(c)[0] in "LMN" else "-" for c in name)
    short = re.sub("-+", "-", kept).strip("-").encode()[:_NAME_BYTES]
    return short.decode(errors="ignore").rstrip("-") or "student"
