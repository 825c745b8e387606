"""Files for a user to edit: a book's recipe, and the built-in templates. None is ever replaced."""

import os
import re
import textwrap
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from deckgen import wording
from deckgen.commands.book.options import KEYS
from deckgen.decks.catalog import ATTRIBUTE_DECKS, SPOT_DECKS, attribute_deck
from deckgen.errors import OutputError, quoted
from deckgen.messages import Message, mention, worded
from deckgen.options import FilePath, fields_of
from deckgen.output.names import Target
from deckgen.output.saving import save_all
from deckgen.paths import home_expanded
from deckgen.readers.text.toml_file import FORMAT
from deckgen.readers.toml.recipe import Recipe, RecipeSection, is_path

_WIDTH = 92
_ADVICE = """\
# A recipe for `deckgen book FILE.toml`. Change, add, move or remove any [[section]].
# A section has a title and text, and at most one of: rules, figure, example, puzzle.
# Its other keys are the commands' options, such as deck, count and difficulty.
# Only the leader's guide shows minutes, notes and questions.
# Text is printed as typed, whatever the theme. A blank line starts a paragraph."""
_VOCABULARY = "{% block vocabulary %}{% endblock %}"


def save_recipe(recipe: Recipe, target: FilePath) -> list[Path]:
    path = _path(target, "save_recipe")
    if path.suffix.lower() != ".toml":
        raise OutputError(f"A recipe's name ends in .toml: {quoted(target)}.", "save_recipe")
    head = {"format": FORMAT, "title": recipe.title, "subtitle": recipe.subtitle}
    head |= {"summary": recipe.summary, "notes": recipe.notes}
    top = _lines({key: value for key, value in head.items() if value})
    parts = [_ADVICE, top + "\n" + _lines(_options(recipe.options, "", path.parent))]
    parts += [_section(section, path.parent) for section in recipe.sections]
    text = "\n\n".join(part.strip("\n") for part in parts) + "\n"
    return _save_new(path.parent, {path.name: text.encode(errors="replace")}, "save_recipe")


def _section(section: RecipeSection, folder: Path) -> str:
    before: dict[str, Any] = {"name": section.name, "title": section.title}
    before |= {"minutes": section.minutes, "new-page": section.new_page, "text": section.text}
    values = {key: value for key, value in before.items() if value}
    if content := section.content:
        values[content] = section.subject if content == "figure" else section.subject[0]
        values |= _options(section.options, content, folder)
    if section.instructions is not None:
        values["instructions"] = section.instructions
    after = {"caption": section.caption, "lines": section.lines, "notes": section.notes}
    parts = ["[[section]]", _lines(values | {key: value for key, value in after.items() if value})]
    for question in section.questions:
        asked = {"ask": question.ask} | ({"expect": question.expect} if question.expect else {})
        parts += ["", "[[section.questions]]", _lines(asked)]
    return "\n".join(parts)


def _options(values: Mapping[str, Any], content: str, folder: Path) -> dict[str, Any]:
    """Options by their keys, with paths counted from the recipe's new folder."""
    fields = {field.name: field for field in fields_of(KEYS[content])}
    keyed = {}
    for name, value in values.items():
        if is_path(fields[name], value):
            try:
                value = Path(os.path.relpath(Path(value).resolve(), folder.resolve())).as_posix()
            except ValueError:  # It is on another drive.
                value = Path(value).resolve().as_posix()
        keyed[fields[name].key] = value
    return keyed


def _lines(values: Mapping[str, Any]) -> str:
    prose = ("summary", "text", "notes", "ask", "expect")
    return "\n".join(
        f"{key} = {_prose(value) if key in prose else _value(value)}"
        for key, value in values.items()
    )


def _value(value: object) -> str:
    if isinstance(value, str):
        return f'"{_escaped(value)}"'
    if isinstance(value, tuple):
        items = ", ".join(map(_value, value))
        listed = "".join(f"  {_value(item)},\n" for item in value)
        return f"[{items}]" if len(items) < _WIDTH - 10 else f"[\n{listed}]"
    return str(value).lower()


def _escaped(text: str) -> str:
    plain = text.replace("\\", "\\\\").replace('"', '\\"')
    return re.sub(r"[\0-\x1f\x7f]", lambda found: f"\\u{ord(found[0]):04x}", plain)


def _prose(text: str) -> str:
    if len(text) < _WIDTH - 10 and "\n" not in text:
        return _value(text)
    # A line must not come to start like an item of a list.
    glued = (re.sub(f" (?={wording.MARKER})", "\0", _escaped(p)) for p in text.split("\n\n"))
    filled = (
        textwrap.fill(p, _WIDTH, break_long_words=False, break_on_hyphens=False) for p in glued
    )
    return '"""\n' + "\n\n".join(filled).replace("\0", " ") + '\n"""'


def save_templates(target: FilePath) -> list[Path]:
    words = "".join(f"{word} = {word}\n" for word in dict.fromkeys(_deck_words()))
    vocabulary = _VOCABULARY.replace("%}{%", "%}\n" + words + "{%")
    files = {
        name: path.read_text("utf-8").replace(_VOCABULARY, vocabulary).encode()
        for name, path in wording.sources().items()
    }
    return _save_new(_path(target, "save_templates"), files, "save_templates")


def _deck_words() -> Iterator[str]:
    """Every word that a built-in deck brings to a page, in any built-in theme."""
    from deckgen.art.themes import THEMES
    from deckgen.decks.spot import spot_deck
    from deckgen.decks.spot_symbols import pictures

    for theme in THEMES.values():
        for name in ATTRIBUTE_DECKS:
            deck = theme.applied_to(attribute_deck(name))
            yield from (deck.title, *deck.item)
            for attribute in deck.attributes:
                yield from (attribute.word, attribute.plural)
                for value in attribute.values:
                    yield from (w for w in (value.word, value.plural) if w and not w.isdecimal())
    yield from (spot_deck(name).title for name in SPOT_DECKS)
    yield from sorted(symbol.name for symbol in pictures())


def _path(target: FilePath, option: str) -> Path:
    if not str(target).strip():
        raise OutputError(
            Message(
                "{option} needs a name to save under.", option=mention(option.replace("_", "-"))
            ),
            option,
        )
    return Path(home_expanded(os.fspath(target)))


def _save_new(folder: Path, files: Mapping[str, bytes], option: str) -> list[Path]:
    """A file that is there already may hold a user's work, unless it has these very bytes."""
    batches: dict[Path, list[tuple[str, bytes]]] = {}
    for name, data in files.items():
        path = folder / name
        if not os.path.lexists(path):
            batches.setdefault(path.parent, []).append((path.name, data))
        elif not _holds(path, data):
            raise OutputError(
                f"{path} is there already and is left as it is. Choose another name.",
                option,
            )
    try:
        for place, batch in batches.items():
            save_all(Target(place), batch)
    except OutputError as error:
        # The place that failed was given with this option, and not as the output.
        flag = mention(option.replace("_", "-"))
        raise OutputError(worded(error.message, lambda *_: flag), option) from None
    return [folder / name for name in files]


def _holds(path: Path, data: bytes) -> bool:
    try:
        return path.is_file() and path.stat().st_size == len(data) and path.read_bytes() == data
    except OSError:
        return False
