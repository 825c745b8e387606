"""What the handout editor shows: a recipe's sections, and the fields of the one that is open."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from deckgen.art.themes import THEMES
from deckgen.commands.book.drafts import Draft, DraftTable, read_draft
from deckgen.commands.book.options import DeckKeys
from deckgen.errors import DeckgenError
from deckgen.options import fields_of
from deckgen.readers.text.toml_file import TomlTable
from deckgen.studio.calls import Call
from deckgen.studio.editors.handout_edits import OVERRIDES
from deckgen.studio.editors.section_fields import (
    is_prose,
    question_field,
    recipe_key,
    subject_field,
    table_state,
)
from deckgen.studio.form_state import FormState
from deckgen.studio.forms import Control, controls
from deckgen.studio.labels import option_label, value_label, with_labels
from deckgen.studio.language import reader
from deckgen.studio.palette import Palette, palette, takes_cards

PREFIX = "part-"
"""Before the keys of a section's fields, which sets them apart from the form's own."""
_WORDS = ("title", "subtitle", "summary", "text", "caption", "lines", "new_page", "instructions")
_AFTER_PLACE = " \xa0\u202f:,：，،"
_MAIN = {None: ("lines",), "rules": ("deck",), "puzzle": ("deck",), "example": ("deck", "from_")}


@dataclass(frozen=True)
class Row:
    """A line of the list of sections. Number 0 is the top of the file."""

    number: int
    content: str | None
    subject: str
    level: str
    values: Mapping[str, Any]


@dataclass(frozen=True)
class Fault:
    number: int
    key: str
    message: str


@dataclass(frozen=True)
class Panel:
    number: int
    controls: Sequence[Control]
    texts: Mapping[str, list[str]]
    """By the controls' keys."""
    palettes: Mapping[str, Palette | None]


@dataclass(frozen=True)
class Handout:
    rows: Sequence[Row]
    overrides: Mapping[str, str]
    """The keys and labels of the form's options that take the place of the recipe's."""
    fault: Fault | None
    panel: Panel | None


def draft_to_edit(call: Call) -> Draft | None:
    """None for a ready-made book, whose words are not in its recipe, and for a broken file."""
    if call.command != "book" or not (upload := call.upload("book")):
        return None
    try:
        draft = read_draft(upload.path)
    except DeckgenError:
        return None
    is_other_file = not draft[1:] and {"attribute", "items", "colors"} & draft[0].values.keys()
    return None if is_other_file or "lesson" in draft[0].values else draft


def handout(call: Call, draft: Draft, opened: str, error: DeckgenError | None) -> Handout:
    upload = call.upload("book")
    assert upload
    rows = [_row(number, table) for number, table in enumerate(draft)]
    fault = _fault(error, TomlTable(upload.path, "", {}), draft) if error else None
    overrides = {name: option_label(name) for name in OVERRIDES if call.texts(name)}
    panel = None
    for number in (n for n in range(len(draft)) if opened == f"book:{n}"):
        state = table_state(draft, number, upload, call.uploads)
        theme = call.text("theme") or str(draft[0].values.get("theme", ""))
        panel = _panel(state, number, draft[number], fault, theme)
        if panel and fault and any(control.fault for control in panel.controls):
            fault = replace(fault, message="")
    return Handout(rows, overrides, fault, panel)


def _row(number: int, table: DraftTable) -> Row:
    content = table.content if number else None
    subject = ""
    if content and content != "figure":
        subject = value_label(subject_field(content).key, str(table.values[content]))
    level = table.values.get("difficulty", "") if content == "puzzle" else ""
    return Row(
        number, content, subject, value_label("difficulty", str(level)).lower(), table.values
    )


def _fault(error: DeckgenError, top: TomlTable, draft: Draft) -> Fault | None:
    """A recipe's refusal starts with its place, which the editor shows by where it puts it."""
    cause = error.__cause__ if isinstance(error.__cause__, DeckgenError) else None
    for number, table in enumerate(draft):
        place = top.child(f"section {number}", {}) if number else top
        starts = [(key or "", f"{place.where(key)}: ") for key in (*table.values, None)]
        for key, start in starts + [("", f"{place.where()}, ")] * bool(number):
            if str(error).startswith(start):
                said = with_labels(error.message)
                # Languages differ in the signs that follow the place.
                rest = said.removeprefix(with_labels(place.where(key or None))).lstrip(_AFTER_PLACE)
                return Fault(number, key, with_labels(cause.message) if cause else rest)
    return None


def _panel(
    state: FormState, number: int, table: DraftTable, fault: Fault | None, theme: str
) -> Panel:
    call, found = state.call, []
    main = _MAIN.get(table.content, ()) if number else ("cover",)
    for control in _in_order(controls(state), call):
        field = call.fields[control.name]
        is_blamed = fault and (fault.number, fault.key) == (number, recipe_key(table, field))
        question = question_field(field)
        control = replace(
            control,
            label=option_label(question[0]) if question else control.label,
            name=PREFIX + control.name,
            key=PREFIX + control.key,
            widget="prose" if is_prose(field) else control.widget,
            choices={k: v for k, v in control.choices.items() if k or not field.positional},
            is_main=control.is_main or control.name in main,
            fault=call.uploads.with_own_names(fault.message) if fault and is_blamed else "",
            resets=tuple(PREFIX + key for key in control.resets),
        )
        found.append(control)
    texts = {PREFIX + field.key: call.texts(name) for name, field in call.fields.items()}
    taking = [name for name in state.scope if takes_cards(call.fields[name])]
    cards = _cards(call, theme) if taking else call
    palettes = {PREFIX + name: palette(cards, state.deck, call.texts(name)) for name in taking}
    return Panel(number, found, texts, palettes)


def _cards(section: Call, theme: str) -> Call:
    """A section's deck in the book's theme, named in the studio's language."""
    query = [(f.key, section.text(f.name)) for f in fields_of(DeckKeys) if f.name != "columns"]
    is_known = theme in THEMES or section.uploads.find(theme)
    query += [("theme", theme if is_known else ""), ("lang", reader().code)]
    return Call.read("deck", query, section.uploads)


def _in_order(found: Sequence[Control], call: Call) -> list[Control]:
    """As on a command's form; then its words, and last what is only for the guide."""

    def rank(control: Control) -> int:
        if question_field(call.fields[control.name]) or control.name in ("minutes", "notes"):
            return 3
        if control.name in _WORDS:
            return 1
        is_first = control.is_main or control.name == "deck"
        return 0 if is_first and "text" in call.fields else 2

    return sorted(found, key=rank)
