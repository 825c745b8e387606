"""The fields of a recipe's top or of one section, and which of them apply.

A section is looked at as a call of the command that prints the same, so it has that command's
options and controls.
"""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Annotated, Any

from deckgen import limits
from deckgen.commands.book.drafts import PROSE, Draft, DraftTable
from deckgen.commands.book.options import KEYS, DeckKeys
from deckgen.errors import DeckgenError
from deckgen.options import Field, Option, fields_of
from deckgen.readers.toml.recipe import is_path, paragraphs
from deckgen.studio.calls import Call, offered_fields
from deckgen.studio.editors.recipe_files import upload_named
from deckgen.studio.form_state import FormState, form_state
from deckgen.studio.uploads import Upload, Uploads

_COMMANDS = {"puzzle": "puzzle", "example": "puzzle", "rules": "rules", "figure": "show"}
_DECK = {field.name for field in fields_of(DeckKeys)}


@dataclass(frozen=True, kw_only=True)
class _Cover:
    title: Annotated[str, Option("On the cover and at the foot of each page.", main=True)] = ""
    subtitle: Annotated[str, Option("Under the title.", main=True)] = ""
    summary: Annotated[str, Option("A few lines for the cover.", main=True)] = ""
    notes: Annotated[str, Option("The opening of the leader's guide.")] = ""


@dataclass(frozen=True, kw_only=True)
class _Words:
    title: Annotated[str, Option("Without one, it carries on under the last title.", main=True)] = (
        ""
    )
    text: Annotated[str, Option("Printed first.", main=True)] = ""
    caption: Annotated[str, Option("Printed under the figure.", main=True)] = ""
    lines: Annotated[
        int, Option("Lines to write on, printed last.", least=0, limit=limits.WRITING_LINES)
    ] = 0
    new_page: Annotated[bool, Option("Start on a page of its own.")] = False
    instructions: Annotated[
        bool | None, Option("Print the puzzle's rule. By default, where it is first needed.")
    ] = None
    minutes: Annotated[int, Option("How long it takes, for the guide's plan.", least=0)] = 0
    notes: Annotated[str, Option("For the leader's guide only.")] = ""
    ask: Annotated[str, Option("A question to discuss, for the guide only.")] = ""
    expect: Annotated[str, Option("The answer to expect.")] = ""


@dataclass(frozen=True)
class TableCall(Call):
    """A table's values, under fields whose defaults are what it takes from the top of the file."""

    declared: tuple[Field, ...]

    @cached_property
    def fields(self) -> Mapping[str, Field]:
        return {field.name: field for field in self.declared}


def every_field() -> list[Field]:
    """Of the top and of any section, for the catalogs."""
    return [field for group in (_Cover, _Words, *KEYS.values()) for field in fields_of(group)]


def subject_field(content: str) -> Field:
    """What names a section's kind of puzzle, its game or its cards."""
    return next(iter(offered_fields(_COMMANDS[content]).values()))


def recipe_key(table: DraftTable, field: Field) -> str:
    return table.content if field.positional and table.content else field.key


def question_field(field: Field) -> tuple[str, int] | None:
    """'ask' or 'expect', and the place of its question."""
    key, _, number = field.name.rpartition("_")
    return (key, int(number) - 1) if key in ("ask", "expect") else None


def questions_of(table: DraftTable) -> list[dict[str, Any]]:
    given = table.values.get("questions", [])
    many = given if isinstance(given, list) else [given]
    return [dict(one) if isinstance(one, dict) else {"ask": one} for one in many]


def declared_fields(draft: Draft, number: int) -> list[Field]:
    table, content = draft[number], draft[number].content
    if not number:
        # The form has the book's settings. Those that the recipe has are here, to be changed.
        stored = [f for f in fields_of(KEYS[""]) if _stored(table, f) is not None]
        always = [field for field in fields_of(KEYS[""]) if field.name in ("cover", "deck")]
        return [*fields_of(_Cover), *always, *(field for field in stored if field not in always)]
    *words, ask, expect = fields_of(_Words)
    is_for = {"caption": content == "figure", "instructions": content in ("puzzle", "example")}
    fields = [field for field in words if is_for.get(field.name, True)]
    if content:
        fields[2:2] = [subject_field(content), *fields_of(KEYS[content])]
    numbers = range(1, len(questions_of(table)) + 2)
    return fields + [replace(f, name=f"{f.name}_{n}") for n in numbers for f in (ask, expect)]


def table_state(
    draft: Draft, number: int, recipe: Upload, uploads: Uploads, edited: Sequence[str] = ()
) -> FormState:
    """`given` has the table's own values, and `call` those that apply after the `edited` ones."""
    table, fields = draft[number], declared_fields(draft, number)

    def items(table: DraftTable, fields: Sequence[Field]) -> list[tuple[str, str]]:
        return [(f.name, text) for f in fields for text in _texts(table, f, recipe, uploads)]

    own = items(table, fields)
    inherited = _inherited(draft, number, fields, dict(own))
    shared = items(draft[0], inherited)
    defaults = {f.name: dict(shared).get(f.name) for f in inherited if f.type != "list"}
    fields = [replace(f, default=defaults[f.name]) if defaults.get(f.name) else f for f in fields]
    given = TableCall("book", tuple(own), uploads, tuple(fields))
    scope: dict[str, tuple[str, ...] | None] = {field.name: None for field in fields}
    if not (number and table.content):
        return FormState(given, given, scope, "")
    command = Call(_COMMANDS[table.content], (), uploads)
    names = {f.name for f in fields_of(KEYS[table.content])} - {"seed"} & command.fields.keys()
    names.add(subject_field(table.content).name)
    from_top = [item for item in shared if item[0] in _DECK and item[0] not in dict(own)]
    asked = replace(command, items=(*from_top, *(item for item in own if item[0] in names)))
    # The deck from the top must give way to a puzzle or game that does not work on it.
    subject = [subject_field(table.content).name] * ("deck" in dict(from_top))
    state = form_state(asked, [name for name in edited if name in names] or subject)
    call: Call = given
    for name in names:
        if state.call.texts(name) != asked.texts(name) and (edited or name not in dict(own)):
            call = call.with_(name, *state.call.texts(name))
        if name in state.scope:
            scope[name] = state.scope[name]
        elif not call.texts(name):
            del scope[name]
    if given.fields["deck"].default and not state.call.texts("deck"):
        call = call.with_("deck", state.deck)
    return FormState(given, call, scope, state.deck)


def _inherited(
    draft: Draft, number: int, fields: Sequence[Field], own: Mapping[str, str]
) -> list[Field]:
    content = draft[number].content
    if not (number and content):
        return []
    top = draft[0].values.get("deck")
    barred = {"seed", "columns"} | (_DECK - {"deck"} if own.get("deck", top) != top else set())
    return [f for f in fields_of(KEYS[content]) if f in fields and f.name not in barred]


def _stored(table: DraftTable, field: Field) -> Any:
    if question := question_field(field):
        return [*questions_of(table), {}][question[1]].get(question[0])
    if (negated := table.values.get(f"no-{field.key}")) is not None:
        return not negated
    return table.values.get(recipe_key(table, field))


def _texts(table: DraftTable, field: Field, recipe: Upload, uploads: Uploads) -> list[str]:
    """A value as a form spells it."""
    if (value := _stored(table, field)) is None:
        return []
    if is_prose(field):
        return [paragraphs(str(value))]
    if is_path(field, value) and (upload := upload_named(str(value), recipe, uploads)):
        return [upload.value]
    with suppress(DeckgenError):
        value = field.read(value)
    if isinstance(value, bool):
        return ["yes" if value else "no"]
    texts = list(map(str, value if isinstance(value, list | tuple) else [value]))
    is_ticked = field.type == "list" and field.built_in
    return [",".join(texts)] if field.option.commas and not is_ticked else texts


def is_prose(field: Field) -> bool:
    return field.name.partition("_")[0] in PROSE
