"""A form's controls, made from a job's option declarations."""

import re
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass

from deckgen import units
from deckgen.algebra.planes import plane_size
from deckgen.errors import DeckgenError
from deckgen.inputs.common import DeckChoice
from deckgen.options import Field, fields_of
from deckgen.studio import gallery
from deckgen.studio.calls import built_in, usual
from deckgen.studio.scope import Settled
from deckgen.studio.uploads import ID

_LABELS = {
    "kind": "Puzzle",
    "count": "How many",
    "order": "Deck size",
    "from_": "Your own layout",
    "as_": "Draw as",
    "as_cards": "On cards",
    "back": "Backs",
    "pictures": "Your own pictures",
    "words": "Your own words",
    "dpi": "Resolution",
    "each": "One file a card",
    "roster": "Class list",
    "one_sided": "One-sided",
    "base_url": "Base URL",
    "id_column": "ID column",
}
"""Where an option's own name would not do as a label."""
_VALUES = {
    "mono": "Black and white",
    "gamecrafter": "The Game Crafter",
    "makeplayingcards": "MakePlayingCards",
    "mini-us": "Mini US",
}
_UNSET = {"back": "None", "shop": "None", "difficulty": "Usual"}
_SHELVES = {"deck": "deck", "kind": "puzzle", "book": "book", "game": "rules"}
"""Options whose values are tiles of the gallery, and are called by their titles."""
_CLASS = ("roster", "one_sided")
_WANTED = {"deck": ("order", "pictures", "words"), "puzzle": _CLASS, "book": _CLASS}
"""What people come to the studio for, even though a terminal's user may seldom need it."""
_LAST = ("theme", "paper", *_CLASS, "seed", "dpi", "font", "templates")


@dataclass(frozen=True)
class Control:
    name: str
    key: str
    label: str
    help: str
    widget: str
    value: str
    usual: str
    choices: Mapping[str, str]
    """Values with their labels."""
    takes_others: bool
    file: str | None
    least: int | None
    is_main: bool
    is_changed: bool
    is_on: bool


def controls(settled: Settled) -> list[Control]:
    """What is made comes first, then its deck, and how it is printed last."""
    call = settled.call
    found = [_control(settled, call.fields[name]) for name in settled.scope]
    return sorted(found, key=lambda control: _rank(control, call.fields[control.name]))


def _rank(control: Control, field: Field) -> int:
    if field.positional or field.name == "deck":
        return 0 if field.positional else 1
    if field.name in _LAST:
        return 4 + _LAST.index(field.name)
    return 2 if field in fields_of(DeckChoice) else 3


def _control(settled: Settled, field: Field) -> Control:
    call, only = settled.call, settled.scope[field.name]
    name, option, value = field.name, field.option, call.text(field.name)
    values = only or built_in(field)
    # Unset is not always off: a user's recipe, say, may turn the option on.
    is_plain = option.main and not call.upload(next(iter(call.fields)))
    if field.type == "flag" and field.default is None and not is_plain:
        values = ("yes", "no")
    widget = _widget(field, bool(values))
    choices = {text: _label(name, text) for text in values}
    if widget == "select" and not usual(field) and not (field.positional and value):
        choices = {"": _unset(name, settled), **choices}
    is_open = not (only or option.file or field.positional) and field.type == "text"
    if value and value not in choices and not is_open and widget != "ticks":
        upload = call.upload(name)
        choices[value] = upload.name if upload else "An old upload" if ID.match(value) else value
    is_on = False
    with suppress(DeckgenError):
        is_on = widget == "switch" and field.read(value)
    return Control(
        name,
        field.key,
        _LABELS.get(name) or _spelled(field.key),
        _help(option.help),
        widget,
        value,
        usual(field),
        choices,
        is_open,
        option.file,
        option.least,
        option.main or field.positional or name in _WANTED.get(call.command, ()),
        bool(call.texts(name)) and name != "seed",
        is_on,
    )


def _widget(field: Field, has_values: bool) -> str:
    if field.type == "list":
        return "ticks" if has_values else "text" if field.option.commas else "lines"
    if has_values:
        return "select"
    if field.option.file:
        return "drop"
    return {"flag": "switch", "integer": "number"}.get(field.type, "text")


def _label(name: str, value: str) -> str:
    if name in _SHELVES or name == "back":
        tile = gallery.shelf(_SHELVES.get(name, "deck")).get(value)
        if tile:
            return tile.title
    if name == "order":
        return f"{plane_size(int(value)):,} cards of {int(value) + 1} symbols (order {value})"
    return _VALUES.get(value) or _spelled(value)


def _unset(name: str, settled: Settled) -> str:
    if name == "paper":
        return f"Usual ({units.paper(None).name})"
    if name == "deck" and settled.deck and not settled.call.texts(name):
        return f"Usual ({_label(name, settled.deck)})"
    return _UNSET.get(name, "Automatic")


def _spelled(word: str) -> str:
    return word.replace("-", " ").capitalize()


def _help(text: str) -> str:
    """A form shows an option only for the deck or kind that it is for, so it need not say which."""
    text = re.sub(r"^(Spot it!|[a-z]+(, [a-z]+)*): ", "", text)
    return text if re.match(r"\w+, ", text) else text[:1].upper() + text[1:]
