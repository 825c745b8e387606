"""A recipe as it is written: keys, values and comments, whether or not they make a book yet."""

import os
import re
import textwrap
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from deckgen import limits, wording
from deckgen.commands.book.options import KEYS
from deckgen.options import fields_of
from deckgen.readers.text.textfile import read_text
from deckgen.readers.text.toml_file import FORMAT, parse_toml
from deckgen.readers.toml.recipe import CONTENTS, Recipe, RecipeSection, is_path, paragraphs

PROSE = ("summary", "text", "notes", "ask", "expect")
"""The keys whose values are running text."""
ADVICE = (
    "# A recipe for `deckgen book FILE.toml`. Change, add, move or remove any [[section]].",
    "# A section has a title and text, and at most one of: rules, figure, example, puzzle.",
    "# Its other keys are the commands' options, such as deck, count and difficulty.",
    "# Only the leader's guide shows minutes, notes and questions.",
    "# Text is printed as typed, whatever the theme. A blank line starts a paragraph.",
)
_WIDTH = 92
_TOKEN = re.compile(
    r"""(?P<header>^[ \t]*\[\[[ \t]*section[ \t]*\]\])|(?P<comment>\#[^\r\n]*)|\n"""
    r'''|"""(?:\\[\s\S]|[^\\])*?"{3,5}|"(?:\\.|[^"\\\n])*"'''
    r"""|'''[\s\S]*?'{3,5}|'[^'\n]*'|[^\s#"']+""",
    re.MULTILINE | re.IGNORECASE,
)


@dataclass(frozen=True)
class DraftTable:
    """The top of the file, or one section."""

    values: Mapping[str, Any]
    comments: Sequence[str] = ()

    @property
    def content(self) -> str | None:
        return next((key for key in CONTENTS if key in self.values), None)


Draft = list[DraftTable]
"""The top, then the sections, so that each is at its number."""


def read_draft(path: Path) -> Draft:
    text = read_text(path, limits.TOML_FILE)
    top = parse_toml(text, path)
    values = [{key: value for key, value in top.values.items() if key != "section"}]
    values += [dict(table.values) for table in top.tables("section")]
    limits.SECTIONS.check(len(values) - 1, top.where())
    comments = _comments(text) + [[]] * len(values)
    return [DraftTable(*both) for both in zip(values, comments, strict=False)]


def _comments(text: str) -> list[list[str]]:
    """By table. Those between one table's last key and the next's header are the next one's."""
    tables: list[list[str]] = [[]]
    waiting: list[str] = []
    starts_line = True
    for token in _TOKEN.finditer(text):
        if token["header"]:
            tables.append([])
        if token["comment"]:
            waiting.append(token[0].rstrip())
        if token[0] != "\n" and not (token["comment"] and starts_line):
            tables[-1] += waiting
            waiting = []
        starts_line = token[0] == "\n"
    tables[-1] += waiting
    return tables


def draft_of(recipe: Recipe, folder: Path) -> Draft:
    """For a file in `folder`, from which its paths then count."""
    head = {"title": recipe.title, "subtitle": recipe.subtitle}
    head |= {"summary": recipe.summary, "notes": recipe.notes}
    top = DraftTable(_given(head) | _options(recipe.options, "", folder), ADVICE)
    return [top, *(DraftTable(_section(section, folder)) for section in recipe.sections)]


def _given(values: Mapping[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in values.items() if value}


def _section(section: RecipeSection, folder: Path) -> dict[str, Any]:
    before = {"name": section.name, "title": section.title, "minutes": section.minutes}
    values = _given(before | {"new-page": section.new_page, "text": section.text})
    if content := section.content:
        values[content] = section.subject if content == "figure" else section.subject[0]
        values |= _options(section.options, content, folder)
    if section.instructions is not None:
        values["instructions"] = section.instructions
    after = {"caption": section.caption, "lines": section.lines, "notes": section.notes}
    return values | _given(after | {"questions": [_given(vars(q)) for q in section.questions]})


def _options(values: Mapping[str, Any], content: str, folder: Path) -> dict[str, Any]:
    fields = {field.name: field for field in fields_of(KEYS[content])}
    keyed = {}
    for name, value in values.items():
        if is_path(fields[name], value):
            try:
                value = Path(os.path.relpath(Path(value).resolve(), folder.resolve())).as_posix()
            except ValueError:  # It is on another drive.
                value = Path(value).resolve().as_posix()
            value = value if is_path(fields[name], value) else f"./{value}"
        keyed[fields[name].key] = value
    return keyed


def write_draft(draft: Draft) -> bytes:
    top, *sections = draft
    parts = ["\n".join(top.comments), _lines({"format": FORMAT, **top.values})]
    for section in sections:
        values, questions = dict(section.values), section.values.get("questions")
        are_tables = isinstance(questions, list) and all(isinstance(q, dict) for q in questions)
        questions = values.pop("questions") if are_tables else ()
        parts.append("\n".join([*section.comments, "[[section]]", _lines(values)]))
        parts += [f"[[section.questions]]\n{_lines(question)}" for question in questions]
    return ("\n\n".join(part.strip("\n") for part in parts if part) + "\n").encode(errors="replace")


def _lines(values: Mapping[str, Any]) -> str:
    return "\n".join(_pair(key, value) for key, value in values.items())


def _pair(key: str, value: object) -> str:
    name = key if re.fullmatch(r"[A-Za-z0-9_-]+", key) else _value(key)
    is_prose = key in PROSE and isinstance(value, str)
    return f"{name} = {_prose(paragraphs(str(value))) if is_prose else _value(value)}"


def _value(value: object) -> str:
    if isinstance(value, str):
        return f'"{_escaped(value)}"'
    if isinstance(value, dict):
        return "{" + ", ".join(_pair(*item) for item in value.items()) + "}"
    if isinstance(value, tuple | list):
        items = [_value(item) for item in value]
        line, listed = ", ".join(items), "".join(f"  {item},\n" for item in items)
        return f"[{line}]" if len(line) < _WIDTH - 10 else f"[\n{listed}]"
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
