"""How the table of marks spells what was given. It is read back, so these words never change."""

from deckgen.marking.marks import Mark

NAME, ID, SHEET, SCORE, GIVEN, READ = "Name", "ID", "Sheet", "Score", "Given", "Read"
DOUBT = "(?)"
BLANK = "(blank)"
"""The puzzle came in unanswered. An empty cell means that nothing came in."""


def spelled(mark: Mark) -> tuple[str, str]:
    """The cell to edit, and the one that keeps what was read."""
    read = ""
    if mark.read:
        text = "" if mark.read.text is None else mark.read.text or BLANK
        read = f"{DOUBT} {text}".strip() if mark.read.doubt else text
    return read if mark.decided is None else mark.decided or BLANK, read


def parsed(cell: str) -> tuple[str | None, bool]:
    """The text, and whether it is in doubt."""
    text = cell.removeprefix(DOUBT).strip()
    return "" if text == BLANK else text or None, cell.startswith(DOUBT)
