"""`deckgen puzzle` for a class: one kind of worksheet, with other puzzles for each student."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

from deckgen.commands.puzzle.classes import ClassSet, Copy
from deckgen.commands.puzzle.sheets import PuzzleResult
from deckgen.engine.model import Kind, Puzzle
from deckgen.engine.runs import generate
from deckgen.errors import OptionError
from deckgen.layout.flow import pour
from deckgen.output.results import Printable
from deckgen.pages.look import Look
from deckgen.pages.worksheet.panels import Panels
from deckgen.pages.worksheet.sheet import worksheet_blocks
from deckgen.rng import Rng
from deckgen.scene import Page, Printout

if TYPE_CHECKING:
    from deckgen.commands.puzzle import PuzzleOptions
    from deckgen.decks.model import Deck
    from deckgen.decks.spot import SpotDeck


class ClassSheets(PuzzleResult):
    """`sheets` has each student's puzzles, and `puzzles` all of them."""

    formats = Printable.formats

    def __init__(
        self, kind: Kind, deck: "Deck | SpotDeck", look: Look, options: "PuzzleOptions", seed: str
    ) -> None:
        if options.from_:
            raise OptionError("--from makes one puzzle, so all sheets would be alike.", "from_")
        if options.explain == "algebra":
            raise OptionError(
                "A marking key has no room for --explain algebra. For the reasons behind one "
                "answer, run 'deckgen check CODE --explain algebra -o key.pdf'.",
                "explain",
            )

        def deal(reader: str) -> list[Puzzle]:
            rng = Rng(seed, reader)
            return generate(kind, deck, options, options.count, rng, dress=look.dress)

        self._group = group = ClassSet(options, look, seed, options.count, deal)
        everyone = [puzzle for copy in group.copies for puzzle in copy.puzzles]
        super().__init__(everyone, look, options, seed, options.per_page)
        self._panels = Panels(look)
        self.sheets = tuple(copy.view(look) for copy in group.copies)

    def data(self) -> dict[str, Any]:
        return {"seed": self.seed, "sheets": [sheet.data() for sheet in self.sheets]}

    def contents(self, stem: str, format: str) -> Iterator[tuple[str, bytes]]:
        yield from super().contents(stem, format)
        yield from self._group.table(stem, format)

    def documents(self) -> Iterator[tuple[str, Printout]]:
        group, look = self._group, self._look
        whole = Printout((), self._title, dpi=look.dpi)
        yield from group.documents(whole, self._worksheet)
        self.summary = group.summary(look.paper.name)
        yield "-key", group.key(self._title, look)
        if self._options.hints:
            yield from group.hints(self._title, look)

    def _worksheet(self, copy: Copy) -> list[Page]:
        look, title, codes = self._look, self._title, bool(self._options.codes)
        blocks = worksheet_blocks(
            copy.puzzles,
            look,
            title,
            copy.name,
            codes,
            self._per_page,
            self._panels.block(copy.puzzles[0].instructions(copy.puzzles)),
            copy.version(look),
        )
        return pour(blocks, look.paper, copy.footer(title, look, [self._deck]))
