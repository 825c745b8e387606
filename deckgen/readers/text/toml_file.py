"""Users' TOML files. Every mistake is reported with its file, its place and its key."""

import re
import tomllib
from collections.abc import Collection, Iterable, Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from deckgen import limits
from deckgen.errors import InputError, quoted, unknown
from deckgen.messages import Message, joined
from deckgen.options import FilePath
from deckgen.paths import home_expanded
from deckgen.readers.text.textfile import read_text, tidy, unfenced

FORMAT = 1

# What word processors and web pages make of quotes and spaces.
_STRAIGHTENED = str.maketrans("“”„‘’\xa0", '"""\'\' ')
_OPAQUE = re.compile(r"""#.*|"(?:[^"\\\n]|\\.)*"|'[^'\n]*'""")
_confined = ContextVar("confined", default=False)


@contextmanager
def confined() -> Iterator[None]:
    """Meanwhile, a file may name only files in its own folder or below it: for uploads."""
    token = _confined.set(True)
    try:
        yield
    finally:
        _confined.reset(token)


@dataclass(frozen=True)
class TomlTable:
    """A table of a file. Its keys are in lower case, with hyphens for underscores."""

    path: Path
    place: str
    """Such as 'section 2'; empty at the top of the file."""
    values: Mapping[str, Any]

    def where(self, key: str | None = None) -> str:
        parts = (self.path.name, self.place, key and Message("key {key}", key=quoted(key)))
        return joined(filter(None, parts), ", ")

    def error(self, key: str | None, message: str) -> InputError:
        return InputError(Message("{where}: {problem}", where=self.where(key), problem=message))

    def allow(self, keys: Iterable[str]) -> None:
        known = list(keys)
        for key in self.values:
            if key not in known:
                raise self.error(None, unknown(Message("key"), key, known))

    def text(self, key: str, default: str | None = None) -> str:
        """A name or other short text. With no default, it must be there."""
        value = self.values.get(key, default)
        if value is None:
            raise self.error(
                key, Message('It is missing. Add a line such as {key} = "...".', key=key)
            )
        if isinstance(value, bool) or not isinstance(value, str | int):
            raise self.error(key, Message("Give text in quotes, not {given}.", given=quoted(value)))
        limits.TEXT.check(len(str(value)), self.where(key))
        if not (text := tidy(str(value))) and default != "":
            raise self.error(key, Message("It is empty. Write something between the quotes."))
        return text

    def choice(self, key: str, allowed: Collection[str], default: str | None = None) -> str:
        if key not in self.values and default is None:
            raise self.error(
                key, Message("It is missing. Choose from {allowed}.", allowed=joined(allowed, ", "))
            )
        value = self.text(key, default).lower()
        if value not in allowed:
            raise self.error(key, unknown(key, value, allowed))
        return value

    def file(self, key: str) -> Path:
        """A path, counted from this file's own folder."""
        self.text(key)
        name = str(self.values[key]).strip().replace("\\", "/")
        if _confined.get() and re.search(r"^[/~]|:|(^|/)\.\.[ .]*(/|$)", name):
            raise self.error(
                key,
                Message(
                    "{file} is outside the upload. Upload it with this file.", file=quoted(name)
                ),
            )
        return self.path.parent / home_expanded(name)

    def child(self, place: str, values: object) -> "TomlTable":
        place = joined(filter(None, (self.place, place)), ", ")
        empty = TomlTable(self.path, place, {})
        if not isinstance(values, dict):
            raise empty.error(
                None, Message("Give keys with values here, not {given}.", given=quoted(values))
            )
        plain: dict[str, Any] = {}
        for key, value in values.items():
            name = key.strip().lower().replace("_", "-").replace("colour", "color")
            if name in plain:
                raise empty.error(key, Message("It is given twice. Remove one."))
            plain[name] = value
        return TomlTable(self.path, place, plain)

    def tables(self, key: str) -> list["TomlTable"]:
        """The tables under [[key]], in order."""
        found = self.values.get(key, [])
        many = found if isinstance(found, list) else [found]
        return [self.child(f"{key} {number}", table) for number, table in enumerate(many, 1)]


def read_toml(path: FilePath) -> TomlTable:
    return parse_toml(read_text(path, limits.TOML_FILE), Path(path))


def parse_toml(text: str, file: Path) -> TomlTable:
    """The top table, less its `format` key."""
    top = TomlTable(file, "", {}).child("", _parsed(text, file.name))
    values = dict(top.values)
    version = values.pop("format", FORMAT)
    if str(version) not in (str(FORMAT), f"{FORMAT}.0"):
        raise top.error(
            "format",
            Message(
                "This deckgen reads format {format}, not {version}. A file in a later format "
                "needs a newer deckgen.",
                format=FORMAT,
                version=quoted(version),
            ),
        )
    return TomlTable(file, "", values)


def _parsed(text: str, name: str) -> dict[str, Any]:
    _check_nesting(text, name)
    try:
        try:
            return tomllib.loads(text)
        except tomllib.TOMLDecodeError:
            return tomllib.loads(unfenced(text).translate(_STRAIGHTENED))
    except RecursionError:
        raise InputError(
            Message("{file} nests too deeply: see the limits in the manual.", file=name)
        ) from None
    except ValueError as error:
        found = re.search(r"line (\d+)", str(error))
        line = text.split("\n")[int(found[1]) - 1].strip() if found else ""
        advice = Message("Put text in straight quotes, and close each quote and bracket.")
        if "\\" in line:
            advice = Message("Write a path with / in place of \\.")
        elif "twice" in str(error) or "overwrite" in str(error):
            advice = Message("Give each key once; a table that repeats has double brackets.")
        parts = [Message("{file} is not valid TOML: {reason}.", file=name, reason=str(error)[:200])]
        if line:
            parts.append(Message("The line is {line}.", line=quoted(line)))
        raise InputError(joined([*parts, advice])) from None


def _check_nesting(text: str, name: str) -> None:
    """Deep brackets and long dotted keys take the parser a great deal of time and memory."""
    bare = _OPAQUE.sub("_", "".join(re.split("\"\"\"|'''", text)[::2]))
    depth = 0
    for bracket in re.findall(r"[][{}]", bare):
        depth = depth + 1 if bracket in "[{" else max(0, depth - 1)
        limits.NESTING.check(depth, name)
    for key in re.split(r"[\n=,]", bare):
        limits.NESTING.check(key.count("."), name)
