"""What the studio calls options and their values, in forms and in messages."""

from collections.abc import Iterator

from deckgen import languages
from deckgen.algebra.planes import plane_size
from deckgen.grammar import ENGLISH
from deckgen.inputs.links import KNOWN_SITES
from deckgen.messages import Message, worded
from deckgen.options import Field
from deckgen.studio import gallery
from deckgen.studio.language import reader, translated

_OPTIONS = {
    "kind": "Puzzle",
    "count": "How many",
    "lang": "Language",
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
    "dxf": "DXF",
    "svg": "SVG",
}
_SHELVES = {"deck": "deck", "back": "deck", "kind": "puzzle", "book": "book", "game": "rules"}
"""Options whose values are tiles of the gallery, and are called by their titles."""
_NAMES = ("shop", "cut-file", "lang", "qr")
"""Options whose values are called the same in all languages."""
_TRUTHS = {"yes": Message("Yes"), "no": Message("No")}
_OPTION = "label of an option"


def option_label(key: str) -> str:
    return translated(_english_option(key), _OPTION)


def value_label(key: str, value: str) -> str:
    if key in _SHELVES and (tile := gallery.shelf(_SHELVES[key]).get(value)):
        return tile.title
    if key == "lang" and value in languages.NAMES:
        return languages.NAMES[value][1]
    if key == "qr":
        return with_labels(Message("Open on this site")) if value in KNOWN_SITES else value
    if key == "order" and value.isdecimal():
        order = int(value)
        size = Message(
            "{cards:# card|# cards} of {symbols:# symbol|# symbols} (order {order})",
            cards=plane_size(order),
            symbols=order + 1,
            order=order,
        )
        return with_labels(size)
    if value in _TRUTHS:
        return with_labels(_TRUTHS[value])
    return translated(_english_value(value), _value_context(key))


def with_labels(message: str) -> str:
    """A refusal, a note or a help text in the reader's language, with options as on the form."""
    if isinstance(message, Message):
        return worded(message, _mention, reader())
    return translated(message)


def labels_of(field: Field) -> Iterator[tuple[str, str]]:
    """The context and the English of an option's label and of its choices, for the catalogs."""
    yield _OPTION, _english_option(field.key)
    tiles = gallery.shelf(_SHELVES[field.key], ENGLISH) if field.key in _SHELVES else ()
    for value in field.built_in if field.key not in _NAMES else ():
        if value not in tiles and not any(map(str.isdigit, value)):
            yield _value_context(field.key), _english_value(value)


def _mention(key: str, value: str) -> str:
    # A word in capitals, such as FILE, only shows where a value is typed.
    if not value or value.isupper():
        return with_labels(Message("“{option}”", option=option_label(key)))
    return with_labels(
        Message("“{option}: {value}”", option=option_label(key), value=value_label(key, value))
    )


def _english_option(key: str) -> str:
    return _OPTIONS.get(key) or _spelled(key)


def _english_value(value: str) -> str:
    return _VALUES.get(value) or _spelled(value)


def _value_context(key: str) -> str:
    return f"choice for {_english_option(key)}"


def _spelled(word: str) -> str:
    return word.replace("-", " ").capitalize()
