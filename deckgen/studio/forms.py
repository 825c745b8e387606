"""A form's controls, made from a job's option declarations."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass

from deckgen import limits, units
from deckgen.errors import DeckgenError
from deckgen.grammar import capitalized
from deckgen.inputs.common import DeckChoice
from deckgen.messages import Message
from deckgen.options import Field, Option, fields_of
from deckgen.pages.paperback.printer import USUAL_TRIM
from deckgen.readers.text.textfile import read_text
from deckgen.studio.calls import default_text, gone
from deckgen.studio.form_state import FormState
from deckgen.studio.labels import option_label, value_label, with_labels
from deckgen.studio.language import reader
from deckgen.studio.palette import takes_cards
from deckgen.studio.uploads import Upload, upload_name
from deckgen.web.direction import isolated

_UNSET_LABELS = {
    "back": Message("None"),
    "shop": Message("None"),
    "points": Message("Not printed"),
    "difficulty": Message("Usual"),
}
_CLASS = ("roster", "one_sided")
_PROMOTED = {
    "deck": ("order", "pictures", "words", "pairs", "illustrate", "fill"),
    "puzzle": _CLASS,
    "book": _CLASS,
}
"""What people come to the studio for, even though a terminal's user may seldom need it."""
_LAST = ("lang", "theme", "paper", "qr", *_CLASS, "seed", "dpi", "font", "templates")
_TYPED_FILE = limits.Limit(200_000, Message("bytes in a list that is edited"))
_LIST_READING = ("separator", "columns")
_RESETS = {
    "roster": ("name-column", "id-column"),
    "words": _LIST_READING,
    "pairs": _LIST_READING,
    "book": ("seed",),
    "code": ("answers",),
    "record": ("settle",),
}
"""Options that speak of another's value, and so go when that is replaced."""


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
    upload: Upload | None
    fault: str
    """What is wrong with it, even if the job stops at something else first."""
    resets: tuple[str, ...]
    typed: tuple[str, str] | None
    """For a list that can be typed, its file's name and text."""


def controls(state: FormState) -> list[Control]:
    """What is made comes first, then its deck, and how it is printed last."""
    call = state.call
    found = [_control(state, call.fields[name]) for name in state.scope]
    return sorted(found, key=lambda control: _rank(control, call.fields[control.name]))


def _rank(control: Control, field: Field) -> int:
    if field.positional and takes_cards(field):
        return 2  # They are picked from the deck, so that is chosen first.
    if field.positional or field.name == "deck":
        return 0 if field.positional else 1
    if field.name in _LAST:
        return 4 + _LAST.index(field.name)
    return 2 if field in fields_of(DeckChoice) else 3


def _control(state: FormState, field: Field) -> Control:
    call, only = state.call, state.scope[field.name]
    name, option, value = field.name, field.option, call.text(field.name)
    values = only or field.built_in
    # Unset is not always off: a user's recipe, say, may turn the option on.
    is_plain = option.main and not call.upload(next(iter(call.fields)))
    if field.type == "flag" and field.default is None and not is_plain:
        values = ("yes", "no")
    widget = _widget(field, bool(values))
    choices = {text: value_label(field.key, text) for text in values}
    if widget == "select" and not default_text(field) and not (field.positional and value):
        choices = {"": _unset_label(name, state), **choices}
    is_open = not (only or option.file or field.positional) and field.type == "text"
    if value and value not in choices and not is_open and widget != "ticks":
        choices[value] = upload_name(value) or value
    is_on = False
    with suppress(DeckgenError):
        is_on = widget == "switch" and field.read(value)
    return Control(
        name,
        field.key,
        option_label(field.key),
        _help(option),
        widget,
        value,
        default_text(field),
        choices,
        is_open,
        option.file,
        option.least,
        option.main
        or field.positional
        or name in _PROMOTED.get(call.command, ())
        or (name == "qr" and bool(values)),
        bool(call.texts(name)) and name != "seed",
        is_on,
        call.upload(name),
        gone(lost) if (lost := call.lost(name)) else "",
        _RESETS.get(name, ()),
        _typed(field, call.upload(name))
        if option.file == "table" and call.command != "mark"
        else None,
    )


def _typed(field: Field, upload: Upload | None) -> tuple[str, str]:
    """A small text file is offered for editing. Typing takes the place of any other."""
    if upload and upload.path.suffix.lower() in (".txt", ".csv", ".tsv"):
        with suppress(DeckgenError):
            return upload.path.name, read_text(upload.path, _TYPED_FILE)
    return f"{field.key}.txt", ""


def _widget(field: Field, has_values: bool) -> str:
    if field.type == "list" and not field.option.file:
        return "ticks" if has_values else "text" if field.option.commas else "lines"
    if has_values:
        return "select"
    if field.option.file:
        return "drop"
    return {"flag": "switch", "integer": "number"}.get(field.type, "text")


def _unset_label(name: str, state: FormState) -> str:
    if name == "paper" and state.call.texts("paperback"):
        return Message("Usual ({value})", value=USUAL_TRIM)
    if name == "paper":
        return Message("Usual ({value})", value=value_label(name, units.paper(None).name.lower()))
    if name == "deck" and state.deck and not state.call.texts(name):
        return Message("Usual ({value})", value=value_label(name, state.deck))
    return _UNSET_LABELS.get(name, Message("Automatic"))


def _help(option: Option) -> str:
    text = isolated(with_labels(option.help), reader())
    return capitalized(text) if option.topic else text
