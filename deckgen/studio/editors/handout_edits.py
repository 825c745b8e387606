"""Changes to a handout. Each gives a new recipe, in which all else is as it was."""

import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import count
from typing import Any

from deckgen import limits
from deckgen.commands.book.drafts import (
    ADVICE,
    Draft,
    DraftTable,
    draft_of,
    read_draft,
    write_draft,
)
from deckgen.commands.book.options import BookOptions, among, open_recipe
from deckgen.commands.book.recipes import overridden
from deckgen.commands.book.words import worded
from deckgen.errors import DeckgenError, OptionError, unknown
from deckgen.inputs.common import WordOptions, open_look
from deckgen.messages import Message
from deckgen.options import Field, build
from deckgen.readers.toml.recipe import CONTENTS, Recipe
from deckgen.studio.calls import Call
from deckgen.studio.editors.recipe_files import files_beside, still_named, take_in
from deckgen.studio.editors.section_fields import (
    declared_fields,
    is_prose,
    question_field,
    questions_of,
    recipe_key,
    table_state,
)
from deckgen.studio.uploads import Contents, Upload, Uploads

OVERRIDES = ("title", "deck", "difficulty", "count")
"""The form's options that take the place of what the editor shows."""
_NEW: dict[str, dict[str, Any]] = {
    "text": {},
    "rules": {"rules": "quad-collector"},
    "puzzle": {"puzzle": "find", "count": 2},
    "example": {"example": "find"},
    "figure": {"figure": []},
}


def blank(title: str, uploads: Uploads) -> Upload:
    top = DraftTable({"title": title, "cover": False}, ADVICE)
    return _kept("handout.toml", [top], {}, uploads)


def own_copy(call: Call) -> Upload:
    """A ready-made book with its words in the recipe, as `--save-recipe` writes it."""
    upload = call.upload("book")
    with call.values() as values:
        options = build(BookOptions, values)
        typed = {name: getattr(options, name) for name in OVERRIDES}
        recipe = overridden(open_recipe(options.book), BookOptions(options.book, **typed))
        recipe = replace(_worded(recipe, options), options=recipe.options)
    draft = draft_of(recipe, recipe.table.path.parent)
    if upload:
        return _kept(upload.path.name, _with_comments(draft, upload), _files(upload), call.uploads)
    return _kept(f"my-{recipe.lesson}.toml", draft, {}, call.uploads)


def with_options(call: Call, upload: Upload) -> Upload:
    """The recipe with the form's options and seed in it, so that it alone makes the same book."""
    try:
        with call.values() as values:
            options = build(BookOptions, values)
            recipe = _worded(open_recipe(options.book), options)
    except DeckgenError:
        return upload  # Unfinished work is worth saving too.
    draft, files = _with_comments(draft_of(recipe, upload.path.parent), upload), _files(upload)
    given = {call.fields[n].key: call.upload(n) for n in dict(call.items) if n != "book"}
    paths = {key: take_in(other, files) for key, other in given.items() if other}
    draft[0] = replace(draft[0], values={**draft[0].values, **paths})
    return _kept(upload.path.name, draft, files, call.uploads)


def _worded(recipe: Recipe, options: BookOptions) -> Recipe:
    recipe = overridden(recipe, options)
    return worded(recipe, open_look(WordOptions(**among(recipe.options, WordOptions))))


def _with_comments(draft: Draft, upload: Upload) -> Draft:
    both = zip(draft, read_draft(upload.path), strict=True)
    return [replace(table, comments=old.comments) for table, old in both]


def added(recipe: Upload, number: int, content: str, uploads: Uploads) -> Upload:
    """A new section, which gets this number."""
    if content not in _NEW:
        raise OptionError(unknown(Message("kind of section"), content, _NEW))
    draft = _draft(recipe, number - 1)
    limits.SECTIONS.check(len(draft), recipe.path.name)
    # With a name, it keeps its puzzles while its title is typed.
    taken = [table.values.get("name") for table in draft]
    name = next(name for n in count(1) if (name := f"{content}-{n}") not in taken)
    draft.insert(number, DraftTable({"name": name, **_NEW[content]}))
    if content == "rules":
        draft[number] = _with_usual_game(draft, number)
    files = _files(recipe)
    _change(draft, number, _after(draft, number, recipe, uploads, ()), files, uploads)
    return _kept(recipe.path.name, draft, files, uploads)


def _with_usual_game(draft: Draft, number: int) -> DraftTable:
    from deckgen.games.catalog import GAMES

    deck = draft[0].values.get("deck")
    games = [name for name, game in GAMES.items() if game.deck == deck]
    table = draft[number]
    return replace(table, values={**table.values, "rules": games[0]}) if games else table


def moved(recipe: Upload, number: int, to: int | None, uploads: Uploads) -> Upload:
    """A section at another number, or with none, removed."""
    draft = _draft(recipe, number, least=1)
    section = draft.pop(number)
    if to is not None:
        draft.insert(max(to, 1), section)
    return _kept(recipe.path.name, draft, _files(recipe), uploads)


def changed(
    recipe: Upload, number: int, texts: Mapping[str, Sequence[str]], uploads: Uploads
) -> Upload:
    """A table with these texts, by their fields' keys. Values that they rule out go."""
    draft, files = _draft(recipe, number), _files(recipe)
    names = {field.key: field.name for field in declared_fields(draft, number)}
    given = {names[key]: lines for key, lines in texts.items() if key in names}
    _change(draft, number, given, files, uploads)
    recipe = _kept(recipe.path.name, draft, files, uploads)
    if not (others := _after(draft, number, recipe, uploads, list(given))):
        return recipe
    _change(draft, number, others, files, uploads)
    return _kept(recipe.path.name, draft, files, uploads)


def _after(
    draft: Draft, number: int, recipe: Upload, uploads: Uploads, edited: Sequence[str]
) -> dict[str, list[str]]:
    """What else must change with these fields."""
    state = table_state(draft, number, recipe, uploads, edited)
    names = [n for n in state.call.fields if state.call.texts(n) != state.given.texts(n)]
    return {name: state.call.texts(name) for name in names}


def _change(
    draft: Draft, number: int, texts: Mapping[str, Sequence[str]], files: Contents, uploads: Uploads
) -> None:
    table, fields = draft[number], {f.name: f for f in declared_fields(draft, number)}
    values, questions = dict(table.values), [*questions_of(table), {}]
    for name, lines in texts.items():
        field = fields[name]
        key, value = recipe_key(table, field), _value(field, lines, files, uploads)
        holder = values
        if question := question_field(field):
            key, holder = question[0], questions[question[1]]
        holder.pop(f"no-{key}", None)
        is_usual = value == field.default and not (number and key in draft[0].values)
        if key in CONTENTS:
            holder[key] = value or _NEW[key][key]
        elif value is None or is_usual:
            holder.pop(key, None)
        else:
            holder[key] = value
    if any(question_field(fields[name]) for name in texts):
        # One that is being typed afresh keeps its place. Clearing both its fields removes it.
        questions = [question for question in questions if question or len(texts) == 1]
        while questions and not questions[-1]:
            questions.pop()
        values.pop("questions", None)
        values |= {"questions": questions} if questions else {}
    draft[number] = replace(table, values=values)


def _value(field: Field, lines: Sequence[str], files: Contents, uploads: Uploads) -> Any:
    """As a recipe has it. What cannot be read stays as typed, for the job to say why."""
    if not (text := "\n".join(lines).strip()):
        return None
    if is_prose(field):
        return re.sub(r"\s*\n\s*", "\n\n", text)
    if field.option.file and (upload := uploads.find(text)):
        return take_in(upload, files)
    typed = [*filter(None, map(str.strip, text.splitlines()))] if field.type == "list" else text
    with suppress(DeckgenError):
        return typed if field.option.file else field.read(typed)
    return int(text) if re.fullmatch(r"-?[0-9]{1,9}", text) else typed


def _draft(recipe: Upload, number: int, least: int = 0) -> Draft:
    draft = read_draft(recipe.path)
    if not least <= number < len(draft):
        raise OptionError(
            Message("{file} has no section {number}.", file=recipe.path.name, number=number)
        )
    return draft


def _files(recipe: Upload) -> Contents:
    return dict(files_beside(recipe))


def _kept(name: str, draft: Draft, files: Contents, uploads: Uploads) -> Upload:
    text = write_draft(draft)
    return uploads.assembled(name, {**still_named(files, text), name: text})
