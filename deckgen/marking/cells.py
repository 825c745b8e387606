"""How the table of marks heads its columns and spells what was given. It is read back by these."""

from dataclasses import dataclass
from functools import cached_property

from deckgen.marking.marks import Mark
from deckgen.wording import Phrase, Wording

DOUBT = "(?)"


@dataclass(frozen=True)
class TableWords:
    wording: Wording

    def say(self, block: str, **values: object) -> str:
        return self.wording.say(Phrase("marks", block, values))

    def heading(self, column: str, number: int | str = "") -> str:
        return self.say(f"column_{column}", number=number)

    @cached_property
    def blank(self) -> str:
        """The puzzle came in unanswered. An empty cell means that nothing came in."""
        return self.say("cell_blank")

    def spelled(self, mark: Mark) -> tuple[str, str]:
        """The cell to edit, and the one that keeps what was read."""
        read = ""
        if mark.read:
            text = "" if mark.read.text is None else mark.read.text or self.blank
            read = f"{DOUBT} {text}".strip() if mark.read.doubt else text
        return read if mark.decided is None else mark.decided or self.blank, read

    def parsed(self, cell: str) -> tuple[str | None, bool]:
        """The text, and whether it is in doubt."""
        text = cell.removeprefix(DOUBT).strip()
        return "" if text == self.blank else text or None, cell.startswith(DOUBT)
