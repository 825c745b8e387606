"""What the studio calls options and their values, in forms and in messages."""

from deckgen.algebra.planes import plane_size
from deckgen.inputs.links import KNOWN_SITES
from deckgen.messages import worded
from deckgen.studio import gallery

_OPTIONS = {
    "kind": "Puzzle",
    "count": "How many",
    "order": "Deck size",
    "from": "Your own layout",
    "as": "Draw as",
    "as-cards": "On cards",
    "back": "Backs",
    "pictures": "Your own pictures",
    "words": "Your own words",
    "qr": "QR codes",
    "dpi": "Resolution",
    "each": "One file a card",
    "roster": "Class list",
    "one-sided": "One-sided",
    "base-url": "Base URL",
    "ask": "Question",
    "expect": "Its answer",
    "lines": "Lines to write on",
    "id-column": "ID column",
    "xlsx": "Key as a workbook",
    "record": "The quiz’s record",
    "files": "What came in",
    "column": "Gradebook column",
    "settle": "Your decisions",
}
"""Where an option's own key would not do as a label."""
_VALUES = {
    "mono": "Black and white",
    "gamecrafter": "The Game Crafter",
    "makeplayingcards": "MakePlayingCards",
    "mini-us": "Mini US",
}
_SHELVES = {"deck": "deck", "back": "deck", "kind": "puzzle", "book": "book", "game": "rules"}
"""Options whose values are tiles of the gallery, and are called by their titles."""


def option_label(key: str) -> str:
    return _OPTIONS.get(key) or _spelled(key)


def value_label(key: str, value: str) -> str:
    if key in _SHELVES and (tile := gallery.shelf(_SHELVES[key]).get(value)):
        return tile.title
    if key == "qr":
        return "Open on this site" if value in KNOWN_SITES else value
    if key == "order" and value.isdecimal():
        return f"{plane_size(int(value)):,} cards of {int(value) + 1} symbols (order {value})"
    return _VALUES.get(value) or _spelled(value)


def with_labels(message: str) -> str:
    """A refusal, a note or a help text, in which options are called as on the form."""
    return worded(message, _mention)


def _mention(key: str, value: str) -> str:
    # A word in capitals, such as FILE, only shows where a value is typed.
    if not value or value.isupper():
        return f"“{option_label(key)}”"
    return f"“{option_label(key)}: {value_label(key, value)}”"


def _spelled(word: str) -> str:
    return word.replace("-", " ").capitalize()
