"""The words of refusals and notes, with the options that they mention kept as data.

    Message("Of {cards} cards, {--pick} can be 5 to 8. Or try {--cards:{more}}.", cards=9, more=12)

That is a `str` which reads as on the command line: "... --pick can be 5 to 8. Or try --cards 12."
`worded` says it again with other names for the options, such as a form's labels or a recipe's keys.
Gluing it with `+` or an f-string loses that: make it a value of another message, or use `joined`.
"""

from collections.abc import Callable, Iterable, Mapping
from typing import Any, Self

Naming = Callable[[str, str], str]
"""How to mention an option, from its key and the value that goes with it, if any."""


class Message(str):
    """The template is a constant, so that a script can collect it and users' text stays text."""

    template: str
    values: Mapping[str, object]

    def __new__(cls, template: str, /, **values: object) -> Self:
        message = super().__new__(cls, template.format_map(_Values(values, _as_flag)))
        message.template, message.values = template, values
        return message

    def __reduce__(self) -> tuple[Any, ...]:
        """A copy is plain text, as the values need not be fit to pickle."""
        return str, (str(self),)


def mention(key: str, typed: str = "") -> Message:
    """An option whose key is not a constant. One that is not typed as `--key` gives `typed`."""
    message = str.__new__(Message, typed or _as_flag(key, ""))
    message.template, message.values = f"{{--{key}}}", {}
    return message


def joined(parts: Iterable[object], between: str = " ") -> str:
    """Like `between.join(parts)`, but messages stay messages."""
    values = {f"part{place}": part for place, part in enumerate(parts)}
    if any(isinstance(part, Message) for part in values.values()):
        return Message(between.join(f"{{{name}}}" for name in values), **values)
    return between.join(map(str, values.values()))


def worded(text: str, naming: Naming) -> str:
    if not isinstance(text, Message):
        return text
    values = {k: worded(v, naming) if isinstance(v, str) else v for k, v in text.values.items()}
    return text.template.format_map(_Values(values, naming))


def _as_flag(key: str, value: str) -> str:
    return f"--{key} {value}".rstrip()


class _Values(dict[str, object]):
    def __init__(self, values: Mapping[str, object], naming: Naming) -> None:
        super().__init__(values)
        self.naming = naming

    def __missing__(self, name: str) -> object:
        if not name.startswith("--"):
            raise KeyError(name)
        return _Option(name[2:], self.naming)


class _Option:
    def __init__(self, key: str, naming: Naming) -> None:
        self.key, self.naming = key, naming

    def __format__(self, value: str) -> str:
        return self.naming(self.key, value)
