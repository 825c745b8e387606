"""A worksheet with its key and hints, as `puzzle` and `check` both print them."""

import hashlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Annotated, Any, Literal

from deckgen.decks.model import Deck
from deckgen.engine.model import Puzzle
from deckgen.errors import OptionError
from deckgen.inputs.spot import SpotChoice
from deckgen.layout.flow import Block, paragraph, pour, text_area
from deckgen.layout.page_frame import footer, title_block
from deckgen.options import Option
from deckgen.output.names import ONE_EACH
from deckgen.output.puzzles import Puzzle as PuzzleView
from deckgen.output.puzzles import Sheet
from deckgen.output.results import Printable
from deckgen.pages.credits import credit_line
from deckgen.pages.look import Look
from deckgen.pages.worksheet import keys
from deckgen.pages.worksheet.sheet import worksheet_blocks
from deckgen.scene import Printout
from deckgen.wording import Phrase, plural


@dataclass(frozen=True, kw_only=True)
class SheetOptions:
    explain: Annotated[
        Literal["words", "algebra"],
        Option("How the key gives reasons. Algebra adds the vectors, their sum and the grid."),
    ] = "words"
    compact_key: Annotated[bool, Option("A key of one line a puzzle, without pictures.")] = False
    title: Annotated[str | None, Option("The heading, in place of the puzzle's own.")] = None
    hints: Annotated[bool, Option("Also write a sheet of graded hints.", files_only=True)] = False
    codes: Annotated[
        bool | None,
        Option(
            "Print each puzzle's code on the sheet, or leave it to the key, as for a quiz.",
            files_only=True,
        ),
    ] = None


def _check_explain(options: SheetOptions, puzzle: Puzzle) -> None:
    if options.explain != "algebra":
        return
    if options.compact_key:
        raise OptionError(
            "--compact-key has no room for --explain algebra. Use one or the other.", "explain"
        )
    if not isinstance(puzzle.deck, Deck):
        raise OptionError(
            f"{puzzle.deck.name} cards are not vectors to add. Leave out --explain.", "explain"
        )


def has_own_symbols(options: SpotChoice) -> bool:
    return any(path is not None for path in (options.pictures, options.words, options.pairs))


class PuzzleResult(Printable):
    formats: tuple[str, ...] = (*Printable.formats, "html")
    companions = ("", "-key", "-hints", "-guide", ONE_EACH)

    def __init__(
        self,
        puzzles: Sequence[Puzzle],
        look: Look,
        options: SheetOptions,
        seed: str | None = None,
        per_page: int | None = None,
    ) -> None:
        _check_explain(options, puzzles[0])
        self.puzzles = tuple(PuzzleView(puzzle, look) for puzzle in puzzles)
        self.sheets: tuple[Sheet, ...] = (Sheet(None, None, self.puzzles),)
        self.seed = seed
        self._puzzles, self._look, self._options = puzzles, look, options
        self._per_page = per_page
        self._deck = puzzles[0].deck
        self._first = 1 if puzzles[1:] else None
        self._tag = tag(puzzles)
        self.stem = f"{self._deck.name}-{puzzles[0].kind}-{self._tag}"

    def data(self) -> dict[str, Any]:
        seed = {} if self.seed is None else {"seed": self.seed}
        return seed | {"puzzles": [puzzle.data() for puzzle in self._puzzles]}

    def contents(self, stem: str, format: str) -> Iterator[tuple[str, bytes]]:
        if format != "html":
            yield from super().contents(stem, format)
            return
        from deckgen.web.playable import playable

        page = playable(self._puzzles, self._look, self._title, self._options.codes is not False)
        self.summary = "A page to play in a browser. It holds its answers."
        yield f"{stem}.html", page

    def documents(self) -> Iterator[tuple[str, Printout]]:
        look, options, puzzles = self._look, self._options, self._puzzles
        codes = options.codes is not False
        blocks = worksheet_blocks(puzzles, look, self._title, "", codes, self._per_page)
        sheet = self._document(blocks, "")
        made = f"{plural(len(puzzles), 'puzzle')} on {plural(len(sheet.pages), 'page')}"
        rest = "the key and the hints" if options.hints else "the key"
        self.summary = f"{made} of {look.paper.name}, with {rest}."
        yield "", sheet
        yield "-key", self._key()
        if options.hints:
            yield "-hints", self._hints()

    @cached_property
    def _title(self) -> str:
        given = self._options.title
        return self._look.say(self._puzzles[0].instructions().title) if given is None else given

    def _key(self) -> Printout:
        look, puzzles = self._look, self._puzzles
        part = look.say(Phrase("sheets", "key"))
        seed = "" if self.seed is None else look.say(Phrase("sheets", "seed", {"seed": self.seed}))
        head = title_block(part, look, self._title, aside=seed)
        if self._options.compact_key:
            rows = keys.compact_key_blocks(puzzles, look, self._first)
        else:
            room = text_area(look.paper).height - head.height
            rows = keys.key_blocks(
                puzzles, look, self._first, self._options.explain == "algebra", room
            )
        return self._document([head, *rows], part)

    def _hints(self) -> Printout:
        look = self._look
        part, advice = (look.say(Phrase("sheets", block)) for block in ("hints", "hints_advice"))
        intro = paragraph(advice, look.style("rule"), text_area(look.paper).width)
        rows = keys.hint_blocks(self._puzzles, look, self._first)
        return self._document([title_block(part, look, self._title), intro, *rows], part)

    def _document(self, blocks: Sequence[Block], part: str) -> Printout:
        look = self._look
        # The tag pairs a loose key with its sheet, and gives nothing away. The title comes last,
        # where a long or right-to-left one disturbs nothing.
        left = [
            look.say(Phrase("sheets", "tag", {"tag": self._tag})),
            self._deck.title,
            part,
            self._title,
        ]
        pages = pour(blocks, look.paper, footer(look, left, credit_line([self._deck], look)))
        return Printout(pages, ": ".join(filter(None, (self._title, part))), dpi=look.dpi)


def tag(puzzles: Sequence[Puzzle]) -> str:
    """A few characters that differ from one run's puzzles to another's."""
    return hashlib.sha256(" ".join(puzzle.code for puzzle in puzzles).encode()).hexdigest()[:6]
