"""The one family of errors that deckgen raises, and the phrases that refusals share."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Any

from deckgen.messages import Message, joined
from deckgen.messages import listed as listed


class DeckgenError(Exception):
    """A refusal. The message names the cause and what would work.

    `option` is the Python name of the option at fault, if there is one, so that a form can show
    the message beside its field and a recipe can name its key. `message` still knows the options
    that it mentions, if it was given as a `Message`.
    """

    def __init__(self, message: str, option: str | None = None) -> None:
        super().__init__(str(message))
        self.message, self.option = message, option


class OptionError(DeckgenError):
    """An option has a value that cannot work, alone or with the others."""


class CardError(DeckgenError):
    """Text that names no card of the deck, or names one twice."""


class CodeError(DeckgenError):
    """A puzzle code that is mistyped or needs something that was not given."""


class NoPuzzleError(DeckgenError):
    """No such puzzle exists, or a bounded search found none."""


class InputError(DeckgenError):
    """A user's file cannot be read or understood."""


class OutputError(DeckgenError):
    """The result cannot be written."""


class LimitError(DeckgenError):
    """A request is past one of the limits in `deckgen.limits`."""


@contextmanager
def blaming(option: str) -> Iterator[None]:
    """Put refusals that name no option down to this one."""
    try:
        yield
    except DeckgenError as error:
        error.option = error.option or option
        raise


def spans(values: Iterable[Any]) -> str:
    """'0 to 3, 5, 6 or 14'."""
    runs: list[list[Any]] = []
    for value in values:
        if runs and isinstance(value, int) and runs[-1][-1] == value - 1:
            runs[-1].append(value)
        else:
            runs.append([value])
    return listed(part for run in runs for part in ([_span(run)] if run[3:] else run))


def _span(run: list[Any]) -> Message:
    return Message("{first} to {last}", first=run[0], last=run[-1])


def quoted(text: object) -> str:
    """What a user typed, short and safe to show in a terminal."""
    shown = "".join(c if c.isprintable() else repr(c)[1:-1] for c in str(text)[:61])
    return Message("'{text}'", text=f"{shown[:57]}..." if len(shown) > 60 else shown)


def nearest(given: str, known: Iterable[str]) -> str | None:
    """The known word that `given` is most likely a slip for."""
    from difflib import get_close_matches

    return next(iter(get_close_matches(given[:80].casefold(), list(known), 1, 0.6)), None)


def unknown(what: str, given: object, known: Iterable[str]) -> str:
    """The message for a name that is not on a list: the nearest, and the list if it is short."""
    names = list(known)
    parts = [Message("There is no {what} {given}.", what=what, given=quoted(given))]
    if guess := nearest(str(given), names):
        parts.append(Message("Did you mean '{guess}'?", guess=guess))
    if names and (len(names) <= 24 or not guess):
        shown = names if len(names) <= 60 else [*names[:60], Message("others")]
        parts.append(Message("Choose from {names}.", names=listed(shown)))
    return joined(parts)
