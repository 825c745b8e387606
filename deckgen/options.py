"""Options, declared once as annotated dataclass fields.

The Python API, the command line, recipes, the studio's forms and the command reference all read
the same declarations, and all their values pass through `build`:

    count: Annotated[int, Option("How many puzzles.", least=1, limit=limits.PUZZLES)] = 1
"""

import dataclasses
import inspect
import os
import re
import types
import typing
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any, Literal, TypeVar

from deckgen import limits
from deckgen.errors import OptionError, blaming, listed, quoted, unknown

T = TypeVar("T")
FilePath = str | os.PathLike[str]
Length = str | float
"""'3mm', '0.125in', '9pt', or a number of millimeters."""

_TRUTHS = {"true": True, "yes": True, "on": True, "1": True}
_TRUTHS |= {"false": False, "no": False, "off": False, "0": False}


@dataclass(frozen=True)
class Option:
    help: str
    metavar: str | None = None
    main: bool = False
    """One of the few that matter: forms show it first."""
    suggest: Callable[[], Iterable[str]] | None = None
    """Usual values of an option that also takes others. A closed set is a `Literal` type."""
    file: Literal["toml", "picture", "pictures", "table", "font", "folder"] | None = None
    """What the value may be a path to. Recipes resolve it; the studio takes uploads only."""
    least: int | None = None
    limit: limits.Limit | None = None
    commas: bool = False
    """The items of this list may be joined by commas."""
    bare: str | None = None
    """What the option means when it stands alone, or is given as `True`."""
    files_only: bool = False
    """It changes written files, and nothing that a command shows on screen."""


@dataclass(frozen=True)
class Field:
    """One option, as the fronts see it."""

    name: str
    type: Literal["flag", "integer", "choice", "text", "list"]
    choices: tuple[str, ...]
    default: Any
    positional: bool
    option: Option

    @property
    def key(self) -> str:
        """The name on the command line and in recipes: `from_` is `from`."""
        return self.name.rstrip("_").replace("_", "-")

    @property
    def flag(self) -> str:
        return (self.option.metavar or self.key.upper()) if self.positional else f"--{self.key}"

    def read(self, value: object) -> Any:
        """The checked value, from a Python or TOML value or from typed text."""
        if self.type == "flag":
            truth = _TRUTHS.get(str(value).strip().lower())
            if truth is None:
                raise OptionError(f"{self.flag} is true or false, not {quoted(value)}.")
            return truth
        if self.type == "list":
            many = isinstance(value, Iterable) and not isinstance(value, str | bytes | Mapping)
            # An answer from a puzzle is a list of labels, and typed it is those joined by commas.
            items = (
                ",".join(map(self._text, item))
                if isinstance(item, list | tuple)
                else self._text(item)
                for item in (typing.cast("Iterable[object]", value) if many else [value])
            )
            if self.option.commas:
                return tuple(p.strip() for item in items for p in item.split(",") if p.strip())
            return tuple(items)
        if self.option.bare and isinstance(value, bool):
            return self.option.bare if value else self.default
        text = self._text(value)
        if self.type == "integer":
            return self._integer(text)
        if self.type == "choice":
            text = text.strip().lower()
            if text not in self.choices:
                raise OptionError(
                    unknown(self.key if self.positional else self.flag, value, self.choices)
                )
        return text

    def _text(self, value: object) -> str:
        if isinstance(value, os.PathLike):
            value = os.fspath(value)
        if isinstance(value, bool) or not isinstance(value, str | int | float | Named):
            wanted = "a whole number" if self.type == "integer" else "text"
            raise OptionError(f"{self.flag} takes {wanted}, not {quoted(value)}.")
        if isinstance(value, int) and value.bit_length() > 3000:
            raise OptionError(f"{self.flag} is far too large.")
        text = value.code if isinstance(value, Named) else str(value)
        limits.TEXT.check(len(text), self.flag)
        if "\0" in text:
            raise OptionError(f"{self.flag} holds a NUL character. Remove it.")
        return text

    def _integer(self, text: str) -> int:
        if not re.fullmatch(r"\s*[-+]?[0-9]+(\.0*)?\s*", text):
            raise OptionError(f"{self.flag} takes a whole number, not {quoted(text)}.")
        number = int(text.partition(".")[0])
        if self.option.least is not None and number < self.option.least:
            raise OptionError(f"{self.flag} must be at least {self.option.least}, not {number}.")
        if self.option.limit:
            self.option.limit.check(number, self.flag)
        return number


@typing.runtime_checkable
class Named(typing.Protocol):
    """A card or puzzle from one job may be handed to another in place of its code."""

    @property
    def code(self) -> str: ...


CardName = str | int | Named
"""A card as typed, a Spot it! card's number, or a card from another job. It is read as text."""
Seed = str | int
"""Any text. A number means its digits."""


@cache
def fields_of(options: type) -> tuple[Field, ...]:
    """The options of a dataclass: positional ones, then its own, then those that it inherits."""
    hints = typing.get_type_hints(options, include_extras=True)
    declared = {field.name: field for field in dataclasses.fields(options)}
    names = [name for cls in options.__mro__ for name in inspect.get_annotations(cls)]
    fields = [_field(declared[n], hints[n]) for n in dict.fromkeys(names) if n in declared]
    return tuple(sorted(fields, key=lambda field: not field.positional))


def _field(field: "dataclasses.Field[Any]", hint: Any) -> Field:
    inner, option = typing.get_args(hint)
    is_union = typing.get_origin(inner) in (typing.Union, types.UnionType)
    members = [m for m in (typing.get_args(inner) if is_union else [inner]) if m is not type(None)]
    origins = [typing.get_origin(member) for member in members]
    kind: Any = "text"
    if members == [bool]:
        kind = "flag"
    elif members == [int]:
        kind = "integer"
    elif origins == [Literal]:
        kind = "choice"
    elif Sequence in origins:
        kind = "list"
    choices = typing.get_args(members[0]) if kind == "choice" else ()
    return Field(field.name, kind, choices, field.default, not field.kw_only, option)


def read(options: type, given: Mapping[str, object]) -> dict[str, Any]:
    """Check values, keyed by any spelling of their names (`per-page`, `per_page`, `no-codes`)."""
    fields = {field.key: field for field in fields_of(options)}
    values: dict[str, Any] = {}
    for name, value in given.items():
        key = name.strip().rstrip("_").replace("_", "-").lower()
        negated = key not in fields and key.startswith("no-")
        field = fields.get(key[3:] if negated else key)
        if field is None or (negated and field.type != "flag"):
            raise OptionError(unknown("option", name, fields), name)
        if value is not None:
            with blaming(field.name):
                values[field.name] = not field.read(value) if negated else field.read(value)
    return values


def build(options: type[T], given: Mapping[str, object]) -> T:
    """The options dataclass with these values. `None` means not given."""
    values = read(options, given)
    for field in fields_of(typing.cast(type, options)):
        if field.default is dataclasses.MISSING and field.name not in values:
            raise OptionError(f"{field.flag} is missing. {field.option.help}", field.name)
    return options(**values)


def changed(options: object, among: type | None = None) -> list[Field]:
    """The fields that differ from their defaults, among all or those of one base class."""
    fields = fields_of(among or type(options))
    return [field for field in fields if getattr(options, field.name) != field.default]


def refuse_unused(fields: Sequence[Field], why: str) -> None:
    """Refuse options that would have no effect: '--order and --keep do not apply to {why}'."""
    if fields:
        verb = "does" if len(fields) == 1 else "do"
        flags = listed((field.flag for field in fields), "and")
        raise OptionError(f"{flags} {verb} not apply to {why}.", fields[0].name)
