"""The words of refusals and notes, with the options that they mention kept as data.

    Message("Of {cards} cards, {--pick} can be 5 to 8. Or try {--cards:{more}}.", cards=9, more=12)

That is a `str` which reads as on the command line: "... --pick can be 5 to 8. Or try --cards 12."
`worded` says it again in another language, or with other names for the options, such as a form's
labels or a recipe's keys. Gluing it with `+` or an f-string loses that: make it a value of another
message, or use `joined`.
"""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Self

from deckgen.grammar import ENGLISH, Locale, Naming, as_flag

__all__ = ["Message", "Naming", "joined", "listed", "mention", "worded"]


class Message(str):
    """The template is a constant, so that a script can collect it and users' text stays text."""

    template: str
    values: Mapping[str, object]

    def __new__(cls, template: str, /, **values: object) -> Self:
        message = super().__new__(cls, ENGLISH.say("studio", template, values))
        message.template, message.values = template, values
        return message

    def __reduce__(self) -> tuple[Any, ...]:
        """A copy is plain text, as the values need not be fit to pickle."""
        return str, (str(self),)


class _Joined(Message):
    parts: Sequence[object]
    between: str
    last: str


def mention(key: str, typed: str = "") -> Message:
    """An option whose key is not a constant. One that is not typed as `--key` gives `typed`."""
    message = str.__new__(Message, typed or as_flag(key, ""))
    message.template, message.values = f"{{--{key}}}", {}
    return message


def joined(parts: Iterable[object], between: str = " ") -> str:
    """Like `between.join(parts)`, but messages stay messages."""
    return _joined(list(parts), between, "")


def listed(items: Iterable[object], last: str = "or") -> str:
    """'a, b or c'."""
    return _joined(list(items), "", last)


def _joined(parts: Sequence[object], between: str, last: str) -> Message:
    message = str.__new__(_Joined, _glued(parts, between, last, ENGLISH))
    message.parts, message.between, message.last = parts, between, last
    return message


def _glued(parts: Sequence[object], between: str, last: str, locale: Locale) -> str:
    if last:
        return locale.series(parts, last)
    return locale.separator(between).join(str(locale.own(part)) for part in parts)


def worded(text: str, naming: Naming = as_flag, locale: Locale = ENGLISH) -> str:
    def inner(value: object) -> object:
        return worded(value, naming, locale) if isinstance(value, Message) else value

    if isinstance(text, _Joined):
        return locale.tidied(_glued([*map(inner, text.parts)], text.between, text.last, locale))
    if not isinstance(text, Message):
        return text
    values = {name: inner(value) for name, value in text.values.items()}
    return locale.say("studio", text.template, values, naming=naming)
