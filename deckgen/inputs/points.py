"""What a quiz's puzzles are worth."""

import re

from deckgen.errors import OptionError, quoted
from deckgen.messages import Message
from deckgen.options import Option

AS_THEY_ARE = "yes"
"""Print the points: the recipe's, or else one a puzzle."""
POINTS = Option(
    "Print what each puzzle is worth, and a box for the score. Alone: 1 point, or the recipe's.",
    metavar="N",
    suggest=lambda: ("1", "2", "5", "10"),
    bare=AS_THEY_ARE,
    files_only=True,
)
_MOST = 1000


def open_points(typed: str | float | None) -> float | None:
    """None if no points are to be printed."""
    text = "no" if typed is None else str(typed).strip().lower()
    if text in (AS_THEY_ARE, "true", "no", "false"):
        return 1 if text in (AS_THEY_ARE, "true") else None
    if re.fullmatch(r"[0-9]*[.,]?[0-9]{1,2}", text):
        points = float(text.replace(",", "."))
        if 0 < points <= _MOST:
            return points
    raise OptionError(
        Message(
            "{--points} takes a number above 0 and up to {most:,}, such as 2 or 0.5, not {typed}.",
            most=_MOST,
            typed=quoted(typed),
        ),
        "points",
    )
