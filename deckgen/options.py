"""Options, declared once as annotated dataclass fields.

The Python API, the command line, recipes, the studio's forms and the command reference all read
the same declarations, and all their values pass through `build`:

    count: Annotated[int, Option("How many puzzles.", least=1, limit=limits.PUZZLES)] = 1

After its `Option` come the cases in which it does not apply, each an `Unless` or a tuple of them.
A dataclass gives further cases to fields that it inherits in `UNLESS`, a dict by their names.
"""

import dataclasses
import inspect
import itertools
import os
import re
import types
import typing
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from typing import Any, Literal, TypeVar

from deckgen import limits, report
from deckgen.errors import DeckgenError, OptionError, blaming, listed, quoted, unknown
from deckgen.messages import Message, mention
from deckgen.paths import home_expanded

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
    file: Literal["toml", "picture", "pictures", "papers", "table", "font", "folder"] | None = None
    """What the value may be a path to. Recipes resolve it; the studio takes uploads only."""
    least: int | None = None
    limit: limits.Limit | None = None
    commas: bool = False
    """The items of this list may be joined by commas."""
    bare: str | None = None
    """What the option means when it stands alone, or is given as `True`."""
    files_only: bool = False
    """It changes written files, and nothing that a command shows on screen."""
    topic: str = ""
    """The decks or kinds that it is for. It starts the help, except on a form, which shows the
    option for those alone."""

    @property
    def full_help(self) -> str:
        return f"{self.topic}: {self.help}" if self.topic else self.help


@dataclass(frozen=True, eq=False)
class Unless:
    """A case in which an option does not apply. A job refuses it then, and a form leaves it out.

    The test's parameters name what it looks at: other options, facts that the job learns on its
    way (see `refuse_inapplicable`), or `value`, to rule out only some of the option's own values.
    The words are templates of a `Message`, with those same values and `{option}`. They are
    constants, given by keyword, so that a script can collect them. With no words, the option is
    accepted in silence.
    """

    test: Callable[..., object]
    to: str = ""
    """Refuse with '--order and --keep do not apply to {to}.'"""
    says: str = ""
    """Refuse with these sentences."""
    notes: str = ""
    """Accept, with this note."""
    values: Mapping[str, object] = dataclasses.field(default_factory=dict)
    """Further values for the words."""
    rank: int = dataclasses.field(default_factory=itertools.count().__next__, init=False)
    """Of several cases that hold, the one that was declared first is reported."""

    @property
    def looks_at(self) -> tuple[str, ...]:
        return self.test.__code__.co_varnames[: self.test.__code__.co_argcount]

    def holds(self, known: Mapping[str, object]) -> bool:
        """A case that looks at something unknown does not hold yet."""
        names = self.looks_at
        return all(n in known for n in names) and bool(self.test(*(known[n] for n in names)))


@dataclass(frozen=True)
class Field:
    """One option, as the fronts see it."""

    name: str
    type: Literal["flag", "integer", "choice", "text", "list"]
    choices: tuple[str, ...]
    default: Any
    positional: bool
    option: Option
    unless: tuple[Unless, ...]

    @property
    def key(self) -> str:
        """The name on the command line and in recipes: `from_` is `from`."""
        return self.name.rstrip("_").replace("_", "-")

    @property
    def flag(self) -> str:
        return (self.option.metavar or self.key.upper()) if self.positional else f"--{self.key}"

    @property
    def mention(self) -> Message:
        return mention(self.key, self.flag)

    @property
    def built_in(self) -> tuple[str, ...]:
        """All its values, or the usual ones."""
        return self.choices or tuple(self.option.suggest() if self.option.suggest else ())

    @property
    def is_flag_too(self) -> bool:
        """A choice that may stand alone. It takes all that a flag takes."""
        return bool(self.choices and self.option.bare)

    def read(self, value: object) -> Any:
        """The checked value, from a Python or TOML value or from typed text."""
        if self.type == "flag":
            truth = _TRUTHS.get(str(value).strip().lower())
            if truth is None:
                raise OptionError(
                    Message(
                        "{option} is true or false, not {value}.",
                        option=self.mention,
                        value=quoted(value),
                    )
                )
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
            return tuple(map(home_expanded, items) if self.option.file else items)
        if self.option.bare and isinstance(value, bool):
            return self.option.bare if value else self.default
        text = self._text(value)
        if self.is_flag_too and (truth := _TRUTHS.get(text.strip().lower())) is not None:
            return self.read(truth)
        if self.type == "integer":
            return self._integer(text)
        if self.type == "choice":
            text = text.strip().lower()
            if text not in self.choices:
                raise OptionError(
                    unknown(self.key if self.positional else self.mention, value, self.choices)
                )
            return int(text) if all(map(str.isdecimal, self.choices)) else text
        return home_expanded(text) if self.option.file else text

    def _text(self, value: object) -> str:
        if isinstance(value, os.PathLike):
            value = os.fspath(value)
        if isinstance(value, bool) or not isinstance(value, str | int | float | Named):
            if self.type == "integer":
                raise self._not_whole(value)
            raise OptionError(
                Message(
                    "{option} takes text, not {value}.", option=self.mention, value=quoted(value)
                )
            )
        if isinstance(value, int) and value.bit_length() > 3000:
            raise OptionError(Message("{option} is far too large.", option=self.mention))
        text = value.code if isinstance(value, Named) else str(value)
        limits.TEXT.check(len(text), self.mention)
        if "\0" in text:
            raise OptionError(
                Message("{option} holds a NUL character. Remove it.", option=self.mention)
            )
        return text

    def _integer(self, text: str) -> int:
        if not re.fullmatch(r"\s*[-+]?[0-9]+(\.0*)?\s*", text):
            raise self._not_whole(text)
        number = int(text.partition(".")[0])
        if (least := self.option.least) is not None and number < least:
            raise OptionError(
                Message(
                    "{option} must be at least {least}, not {n}.",
                    option=self.mention,
                    least=least,
                    n=number,
                )
            )
        if self.option.limit:
            self.option.limit.check(number, self.mention)
        return number

    def _not_whole(self, value: object) -> OptionError:
        return OptionError(
            Message(
                "{option} takes a whole number, not {value}.",
                option=self.mention,
                value=quoted(value),
            )
        )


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
    more = getattr(options, "UNLESS", {})
    names = [name for name in dict.fromkeys(names) if name in declared]
    fields = [_field(declared[name], hints[name], more.get(name, ())) for name in names]
    return tuple(sorted(fields, key=lambda field: not field.positional))


def _field(field: "dataclasses.Field[Any]", hint: Any, more: Any) -> Field:
    inner, option, *cases = typing.get_args(hint)
    groups = (case if isinstance(case, tuple) else [case] for case in (*cases, more))
    unless = tuple(itertools.chain(*groups))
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
    choices = tuple(map(str, typing.get_args(members[0]))) if kind == "choice" else ()
    return Field(field.name, kind, choices, field.default, not field.kw_only, option, unless)


def read(options: type, given: Mapping[str, object]) -> dict[str, Any]:
    """Check values, keyed by any spelling of their names (`per-page`, `per_page`, `no-codes`)."""
    fields = {field.key: field for field in fields_of(options)}
    values: dict[str, Any] = {}
    for name, value in given.items():
        key = name.strip().rstrip("_").replace("_", "-").lower()
        negated = key not in fields and key.startswith("no-")
        field = fields.get(key[3:] if negated else key)
        if field is None or (negated and field.type != "flag" and not field.is_flag_too):
            raise OptionError(unknown(Message("option"), name, fields), name)
        if value is not None:
            with blaming(field.name):
                found = field.read(value)
                values[field.name] = field.read(not found) if negated else found
    return values


def build(options: type[T], given: Mapping[str, object]) -> T:
    """The options dataclass with these values. `None` means not given."""
    values = read(options, given)
    for field in fields_of(typing.cast(type, options)):
        if field.default is dataclasses.MISSING and field.name not in values:
            values = {"option": field.mention, "help": Message(field.option.help)}
            raise OptionError(Message("{option} is missing. {help}", **values), field.name)
    return options(**values)


def changed(options: object, among: type | None = None) -> list[Field]:
    """The fields that differ from their defaults, among all or those of one base class."""
    fields = fields_of(among or type(options))
    return [field for field in fields if getattr(options, field.name) != field.default]


def refuse_unused(fields: Sequence[Field], to: str) -> None:
    """Refuse options that would have no effect, if there are any."""
    if fields:
        names = listed((field.mention for field in fields), "and")
        one = Message("{names} does not apply to {to}.", names=names, to=to)
        several = Message("{names} do not apply to {to}.", names=names, to=to)
        raise OptionError(several if fields[1:] else one, fields[0].name)


def refuse_inapplicable(options: object, **facts: object) -> None:
    """Refuse the given options that do not apply, by the cases that they declare.

    Each job starts with this. Code that learns a fact, such as which deck is `chosen`, calls it
    again with that, for the cases that look at it.
    """
    known = vars(options) | facts
    unused: dict[Unless, list[Field]] = {}
    for field in changed(options):
        for case in field.unless:
            is_due = not facts or not facts.keys().isdisjoint(case.looks_at)
            if is_due and case.holds(known | {"value": known[field.name]}):
                unused.setdefault(case, []).append(field)
    for case in sorted(unused, key=lambda case: case.rank):
        first = unused[case][0]
        values = {**known, **case.values, "option": first.mention}
        if case.to:
            refuse_unused(unused[case], Message(case.to, **values))
        if case.says:
            raise OptionError(Message(case.says, **values), first.name)
        if case.notes:
            report.note(Message(case.notes, **values))


Scope = dict[str, tuple[str, ...] | None]
"""Options by name, each with those of its built-in values that work, or None for any."""


def foreseen(options: object) -> dict[str, Any]:
    """The options' values, and the facts that their `foresee()` yields without doing the job."""
    known = dict(vars(options))
    with suppress(DeckgenError):  # The job will refuse it, beside the field at fault.
        for name, fact in getattr(options, "foresee", tuple)():
            known[name] = fact
    return known


def scope_of(fields: Iterable[Field], known: Mapping[str, Any]) -> Scope:
    """The options that apply, given what is `foreseen`: what a form should offer.

    The fact `choices` is a `Scope` that the job refuses by itself. No values there means no option.
    """
    scope: Scope = {}
    for field in fields:
        if any(case.holds(known) for case in field.unless):
            continue
        values = known.get("choices", {}).get(field.name)
        if cases := [case for case in field.unless if "value" in case.looks_at]:
            tried = field.built_in if values is None else values
            values = tuple(
                v for v in tried if not any(case.holds({**known, "value": v}) for case in cases)
            )
            values = () if values == (field.default,) else values
        if values != ():
            scope[field.name] = values
    return scope
