"""A recipe: a book's title, its defaults and its sections, from a TOML file."""

import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

from deckgen import languages, limits, options
from deckgen.errors import DeckgenError, listed, quoted, unknown
from deckgen.messages import Message, worded
from deckgen.readers.text.toml_file import TomlTable, read_toml
from deckgen.wording import MARKER

CONTENTS = ("rules", "figure", "example", "puzzle")
"""A section has at most one of these keys."""

_TOP = ("title", "subtitle", "summary", "notes", "lesson", "section")
_SECTION = ("title", "text", "lines", "new-page", "name", "minutes", "notes", "questions")
_EXTRA = {"figure": ("caption",), "puzzle": ("instructions",), "example": ("instructions",)}
_MEANT = {
    "heading": "title",
    "kind": "puzzle",
    "game": "rules",
    "show": "figure",
    "time": "minutes",
    "guide": "notes",
    "q": "ask",
    "question": "ask",
    "answer": "expect",
}
_DAY = 24 * 60


@dataclass(frozen=True)
class RecipeQuestion:
    ask: str
    expect: str = ""


@dataclass(frozen=True)
class RecipeSection:
    table: TomlTable
    content: str | None
    """Which of `CONTENTS` it has."""
    subject: tuple[str, ...]
    """That key's value: a game, a kind of puzzle, or the cards of a figure."""
    options: Mapping[str, Any]
    """The commands' options, checked, by their Python names."""
    name: str = ""
    title: str = ""
    text: str = ""
    caption: str = ""
    lines: int = 0
    new_page: bool = False
    instructions: bool | None = None
    minutes: int = 0
    notes: str = ""
    questions: tuple[RecipeQuestion, ...] = ()


@dataclass(frozen=True)
class Recipe:
    """Its long texts have a blank line between paragraphs, and no other line breaks."""

    table: TomlTable
    options: Mapping[str, Any]
    sections: tuple[RecipeSection, ...]
    lesson: str = ""
    title: str = ""
    subtitle: str = ""
    summary: str = ""
    notes: str = ""


def read_recipe(path: options.FilePath, declared: Mapping[str, type]) -> Recipe:
    """`declared` has the options that the top ('') and each of `CONTENTS` take."""
    table = read_toml(path)
    if "section" not in table.values and {"attribute", "items", "colors"} & table.values.keys():
        raise table.error(
            None, Message("It has no [[section]]. Is it a deck or theme file, not a recipe?")
        )
    _allow(table, [*_TOP, *_keys(declared[""])])
    tables = table.tables("section")
    if not tables:
        raise table.error(
            None, Message('It has no sections. Add [[section]] and a line puzzle = "find".')
        )
    limits.SECTIONS.check(len(tables), table.where())
    sections = tuple(_section(child, declared) for child in tables)
    names = [section.name for section in sections]
    for place, section in enumerate(sections):
        if section.name and section.name in names[:place]:
            first = names.index(section.name) + 1
            raise section.table.error(
                "name", Message("Section {number} has this name too. Change one.", number=first)
            )
    return Recipe(
        table,
        _options(table, declared[""], _TOP),
        sections,
        *(table.text(key, "") for key in ("lesson", "title", "subtitle")),
        *(_prose(table, key) for key in ("summary", "notes")),
    )


@contextmanager
def located(table: TomlTable, key: str | None, top: TomlTable | None = None) -> Iterator[None]:
    """Say where in the recipe a refusal comes from: its option's key, or else `key`.

    If the recipe gave that option, and not the command line, options are called by their keys.
    """
    try:
        yield
    except DeckgenError as error:
        own = key_of(error)
        where = table.where(own if own in table.values else key)
        if top and own in top.values and own not in table.values:
            where = Message(
                "{where}, key {key} (a default from the top of the file)",
                where=table.where(),
                key=quoted(own),
            )
        if str(error).startswith(table.where()):
            raise
        is_written = own in table.values or (top and own in top.values)
        message = worded(error.message, _as_key) if is_written else error.message
        # A private subclass may take other arguments.
        public = next(c for c in type(error).__mro__ if c.__module__ == DeckgenError.__module__)
        placed = Message("{where}: {problem}", where=where, problem=message)
        raise public(placed, "book") from error


def _as_key(key: str, value: str) -> str:
    """An option as a recipe has it. A word in capitals, such as FILE, stands for any value."""
    if not value or value.isupper():
        return f"'{key}'"
    return f"{key} = {value}" if value.split()[0].isdecimal() else f'{key} = "{value}"'


def key_of(error: DeckgenError) -> str:
    """The key of the option that a refusal is about."""
    return (error.option or "").rstrip("_").replace("_", "-")


def _keys(declared: type) -> list[str]:
    return [field.key for field in options.fields_of(declared)]


def _allow(table: TomlTable, keys: list[str]) -> None:
    for key in table.values:
        if key not in keys and key.removeprefix("no-") not in keys:
            if _MEANT.get(key) in keys:
                raise table.error(
                    None,
                    Message(
                        "There is no key {key}. Did you mean {guess}?",
                        key=quoted(key),
                        guess=quoted(_MEANT[key]),
                    ),
                )
            raise table.error(None, unknown(Message("key"), key, dict.fromkeys(keys)))


def _options(table: TomlTable, declared: type, others: tuple[str, ...]) -> dict[str, Any]:
    fields = {field.key: field for field in options.fields_of(declared)}
    values: dict[str, Any] = {}
    for key, value in table.values.items():
        if key not in others:
            with located(table, key):
                values |= options.read(declared, {key: value})
            field = fields.get(key)
            if field and field.option.file and is_path(field, value):
                values[field.name] = str(table.file(key))
    return values


def is_path(field: options.Field, value: object) -> bool:
    """A deck or theme is a name, unless it ends like a file. So is a built-in language."""
    if field.name == "lang":
        return not languages.is_name(str(value))
    is_name = field.option.file == "toml" and not str(value).lower().endswith(".toml")
    return bool(field.option.file) and not is_name


def _section(table: TomlTable, declared: Mapping[str, type]) -> RecipeSection:
    contents = [key for key in CONTENTS if key in table.values]
    if contents[1:]:
        given = listed(map(quoted, contents), "and")
        raise table.error(
            contents[1], Message("It has {keys}. Give each a [[section]] of its own.", keys=given)
        )
    content = contents[0] if contents else None
    own = (*_SECTION, *CONTENTS, *_EXTRA.get(content or "", ()))
    takes = {c: [*_keys(declared[c]), *_EXTRA.get(c, ())] for c in CONTENTS}
    allowed = [*own, *takes.get(content or "", ())]
    # A misspelled 'puzzle' explains why its options seem out of place, so it comes first.
    elsewhere = [k for k in table.values if any(k in takes[c] for c in takes) and k not in allowed]
    _allow(table, [*allowed, *elsewhere, *(k for k in _keys(declared[""]) if k in table.values)])
    for key in table.values:
        if key not in allowed and key.removeprefix("no-") not in allowed:
            if homes := listed(quoted(c) for c in takes if key in takes[c]):
                raise table.error(key, Message("It belongs in a section with {keys}.", keys=homes))
            raise table.error(key, Message("It belongs at the top, before any [[section]]."))
    if not table.values:
        raise table.error(
            None, Message("It is empty. Give it text, or one of {keys}.", keys=listed(CONTENTS))
        )
    return RecipeSection(
        table,
        content,
        _subject(table, content),
        _options(table, declared[content], own) if content else {},
        name=table.text("name", ""),
        title=table.text("title", ""),
        text=_prose(table, "text"),
        caption=table.text("caption", ""),
        lines=_number(table, "lines", limits.WRITING_LINES.most),
        new_page=bool(_flag(table, "new-page")),
        instructions=_flag(table, "instructions"),
        minutes=_number(table, "minutes", _DAY),
        notes=_prose(table, "notes"),
        questions=_questions(table),
    )


def _subject(table: TomlTable, content: str | None) -> tuple[str, ...]:
    if content != "figure":
        return (table.text(content),) if content else ()
    cards = table.values[content]
    if not isinstance(cards, list) or not all(type(card) in (str, int) for card in cards):
        raise table.error(
            content, Message('Give a list of cards, like ["1-red-square"], or [] for all.')
        )
    limits.DECK_CARDS.check(len(cards), table.where(content))
    return tuple(map(str, cards))


def _questions(table: TomlTable) -> tuple[RecipeQuestion, ...]:
    given = table.values.get("questions", [])
    questions = []
    for number, one in enumerate(given if isinstance(given, list) else [given], 1):
        child = table.child(
            Message("question {number}", number=number),
            {"ask": one} if isinstance(one, str) else one,
        )
        _allow(child, ["ask", "expect"])
        if not (ask := _prose(child, "ask")):
            raise child.error(
                "ask", Message('It is missing. Write {{ask = "...", expect = "..."}}.')
            )
        questions.append(RecipeQuestion(ask, _prose(child, "expect")))
    return tuple(questions)


def _prose(table: TomlTable, key: str) -> str:
    text = table.values.get(key, "")
    if not isinstance(text, str):
        raise table.error(key, Message("Give text in quotes, not {given}.", given=quoted(text)))
    limits.WORDING.check(len(text), table.where(key))
    return paragraphs(text)


def paragraphs(text: str) -> str:
    """Lines run on, as in an email; a blank line or an item of a list starts a paragraph."""
    lines = "\n".join(re.sub(r"[ \t\r]+", " ", line).strip(" ") for line in text.split("\n"))
    found = re.split(rf"\n\n+|\n(?={MARKER})", lines.strip("\n"))
    return "\n\n".join(paragraph.replace("\n", " ") for paragraph in found)


def _number(table: TomlTable, key: str, most: int) -> int:
    value = table.values.get(key, 0)
    if type(value) is not int or not 0 <= value <= most:
        raise table.error(
            key, Message("Give a whole number from 0 to {most:,}, without quotes.", most=most)
        )
    return value


def _flag(table: TomlTable, key: str) -> bool | None:
    value = table.values.get(key)
    if value is not None and not isinstance(value, bool):
        raise table.error(
            key, Message("Give true or false, without quotes, not {given}.", given=quoted(value))
        )
    return value
