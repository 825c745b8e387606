"""All wording comes from blocks of the Jinja2 templates, which a user's folder can override.

Code names what to say with a `Phrase`; a `Wording` says it. Values are only ever put into a
template, never read as one, and what comes out is plain text.
"""

import re
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache, cached_property
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, Any

from deckgen import limits
from deckgen.errors import DeckgenError, InputError, listed, unknown

if TYPE_CHECKING:
    from jinja2 import Environment, Template

    from deckgen.sandbox import Sandbox

MARKER = r"(?:[-•]|[0-9]{1,2}[.)]|\([a-z]\))(?= )"
"""How a paragraph starts that is an item of a list."""


@dataclass(frozen=True, slots=True)
class Phrase:
    """A block of a template with its values: `Phrase("kinds/find", "task", {"count": 4})`.

    A value may itself be a phrase; a template prints it like any other.
    """

    template: str
    block: str
    values: Mapping[str, Any] = field(default_factory=dict)

    def for_choosing(self) -> "Phrase":
        """For a reader who clicks or fills in bubbles, and so is not told to write or draw."""
        return Phrase(self.template, self.block, {**self.values, "on_screen": True})


@cache
def folder() -> Path:
    """Where the built-in templates are."""
    return Path(import_module("deckgen.templates").__path__[0])


def sources() -> dict[str, Path]:
    """The built-in templates, by names like 'kinds/find.j2'."""
    return {p.relative_to(folder()).as_posix(): p for p in sorted(folder().rglob("*.j2"))}


class Wording:
    """The built-in templates, under a user's own: their sources, by names like 'kinds/find.j2'."""

    def __init__(self, overrides: Mapping[str, str] | None = None) -> None:
        self._overrides = overrides or {}
        self._templates: dict[tuple[str, bool], Template] = {}

    def say(self, phrase: Phrase | str) -> str:
        """The words. Blank lines part paragraphs; other white space becomes single spaces."""
        if isinstance(phrase, str):
            return phrase
        paragraphs = re.split(r"\n[ \t]*\n", self._render(phrase))
        return "\n\n".join(
            filter(None, (re.sub(r"[ \t\r\n]+", " ", p).strip() for p in paragraphs))
        )

    def word(self, word: str) -> str:
        """One of the decks' own words, through the `vocabulary` block of `cards.j2`."""
        return self._vocabulary.get(word, word)

    def blocks(self, template: str) -> Collection[str]:
        """The names of a built-in template's blocks."""
        return self._template(f"{template}.j2", False).blocks.keys()

    def filters(self) -> Collection[str]:
        """The names of the filters that a user's template may use."""
        return [name for name in self._sandbox.filters if not name.startswith("_")]

    @cached_property
    def _vocabulary(self) -> dict[str, str]:
        if "cards.j2" not in self._overrides:
            return {}
        lines = self._render(Phrase("cards", "vocabulary")).splitlines()
        pairs = (line.partition("=") for line in lines)
        return {word.strip(): new.strip() for word, _, new in pairs if new.strip()}

    def _render(self, phrase: Phrase) -> str:
        name = f"{phrase.template}.j2"
        if name not in self._overrides:
            return _block([self._template(name, False)], phrase)
        try:
            with self._sandbox.budget():
                return _block([self._template(name, True), self._template(name, False)], phrase)
        except DeckgenError:
            raise
        except Exception as error:  # A template can raise whatever its expressions raise.
            message = f"The template {name}, block '{phrase.block}': {_why(error, phrase)}"
            raise InputError(message, "templates") from None

    def _template(self, name: str, own: bool) -> "Template":
        if (name, own) not in self._templates:
            if own:
                template = self._sandbox.from_string(self._sandbox.metered(self._overrides[name]))
            else:
                template = self._trusted.from_string((folder() / name).read_text("utf-8"))
            self._templates[name, own] = template
        return self._templates[name, own]

    @cached_property
    def _trusted(self) -> "Environment":
        from jinja2 import Environment, StrictUndefined

        environment = Environment(undefined=StrictUndefined, finalize=self._spoken)
        environment.filters |= self._own_filters()
        return environment

    @cached_property
    def _sandbox(self) -> "Sandbox":
        from jinja2 import StrictUndefined

        from deckgen.sandbox import Sandbox

        return Sandbox(self._own_filters(), undefined=StrictUndefined, finalize=self._spoken)

    def _spoken(self, value: Any) -> Any:
        return self.say(value) if isinstance(value, Phrase) else value

    def _own_filters(self) -> dict[str, Callable[..., Any]]:
        def series(items: Iterable[Any], last: str = "and") -> str:
            return listed(map(self._spoken, items), last)

        return {
            "say": self._spoken,
            "series": series,
            "word": self.word,
            "plural": plural,
            "sentence": lambda value: _sentence(self._spoken(value)),
        }


def _block(layers: "Sequence[Template]", phrase: Phrase) -> str:
    """A block from the first template that has it. `self` and `super` see through the layers."""
    context = layers[0].new_context(dict(phrase.values))
    for layer in layers[1:]:
        for name, block in layer.blocks.items():
            context.blocks.setdefault(name, []).append(block)
    pieces, size = [], 0
    for piece in context.blocks[phrase.block][0](context):
        pieces.append(piece)
        size += len(piece)
        if size > limits.WORDING.most:
            limits.WORDING.check(size, f"{phrase.template}.j2, block '{phrase.block}'", "templates")
    return "".join(pieces)


def _why(error: Exception, phrase: Phrase) -> str:
    if found := re.fullmatch(r"'(\w+)' is undefined", str(error)):
        return unknown("value", found[1], phrase.values)
    if isinstance(error, RecursionError):
        return "it uses itself without end."
    if "not safely callable" in str(error):
        return "it calls a function that templates may not use."
    return f"{str(error)[:300].rstrip('.')}."


def plural(count: int, one: str, many: str | None = None) -> str:
    """`3 | plural("quad")` is '3 quads'."""
    return f"{count:,} {one if count == 1 else many or one + 's'}"


def _sentence(text: str) -> str:
    return text[:1].upper() + text[1:]


@cache
def built_in() -> Wording:
    return Wording()
