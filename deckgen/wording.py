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
from deckgen.errors import DeckgenError, InputError, unknown
from deckgen.grammar import ENGLISH, PLURAL, Locale, Word, capitalized
from deckgen.messages import Message, worded

if TYPE_CHECKING:
    from jinja2 import Environment, Template, nodes
    from jinja2.runtime import Context

    from deckgen.sandbox import Sandbox

MARKER = r"(?:[-•]|[0-9]{1,2}[.)]|\([a-z]\))(?= )"
"""How a paragraph starts that is an item of a list."""
_BLOCK = r"(?s)\{%-? block (\w+).*?\{%-? endblock -?%\}"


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
    """The built-in templates in one language, under a user's own: their sources, by file name."""

    def __init__(
        self, overrides: Mapping[str, str] | None = None, locale: Locale = ENGLISH
    ) -> None:
        self.locale = locale
        self._about = {"code": locale.code, "direction": locale.direction}
        self._overrides = overrides or {}
        self._templates: dict[tuple[str, str | None], Template] = {}

    def in_language(self, locale: Locale) -> "Wording":
        return Wording(self._overrides, locale) if self._overrides else built_in(locale)

    def say(self, phrase: Phrase | str) -> str:
        """The words. Blank lines part paragraphs; other white space becomes single spaces."""
        if isinstance(phrase, str):
            return phrase
        paragraphs = re.split(r"\n[ \t]*\n", self._render(phrase))
        lines = (re.sub(r"[ \t\r\n]+", " ", paragraph).strip() for paragraph in paragraphs)
        return self.locale.tidied("\n\n".join(filter(None, lines)))

    def word(self, word: str) -> str:
        """One of the decks' own words: by the `vocabulary` block of `cards.j2`, or the language."""
        return self.locale.word(self._vocabulary.get(getattr(word, "english", word), word))

    def noun(self, word: str, plural: str) -> tuple[str, str]:
        """A word and its plural, which in a language with grammar know of each other."""
        one, many = self.word(word), self.word(plural)
        if self.locale is ENGLISH or word == plural:
            return one, many
        if not isinstance(one, Word):
            one = Word(one, "", {frozenset(): one, PLURAL: many})
        return one, one.in_plural(getattr(many, "english", many))

    def name(self, name: str, local: str | None = None) -> str:
        """A deck's or a symbol's: by the `vocabulary` block, or else in the language, if given."""
        return self._vocabulary.get(name) or local or name

    def blocks(self, template: str) -> Collection[str]:
        """The names of a built-in template's blocks."""
        return _blocks(template).keys()

    def filters(self) -> Collection[str]:
        """The names of the filters that a user's template may use."""
        return [name for name in self._sandbox.filters if not name.startswith("_")]

    @cached_property
    def _vocabulary(self) -> dict[str, str]:
        if "cards.j2" not in self._overrides:
            return {}
        lines = self._render(Phrase("cards", "vocabulary")).splitlines()
        pairs = (map(str.strip, line.partition("=")) for line in lines)
        return {word: new for word, _, new in pairs if new and new != word}

    def _render(self, phrase: Phrase) -> str:
        name = f"{phrase.template}.j2"
        if name not in self._overrides:
            return _block([self._built_in(phrase.template, phrase.block)], phrase)
        try:
            with self._sandbox.budget():
                return _block([self._own(phrase.template), self._built_in(phrase.template)], phrase)
        except DeckgenError:
            raise
        except Exception as error:  # A template can raise whatever its expressions raise.
            message = Message(
                "The template {name}, block '{block}': {reason}",
                name=name,
                block=phrase.block,
                reason=_why(error, phrase),
            )
            raise InputError(message, "templates") from None

    def _built_in(self, template: str, block: str = "") -> "Template":
        """One block, or all. Compiling is slow, and a job says few of a file's blocks."""
        if (template, block) not in self._templates:
            blocks = _blocks(template)
            source = blocks[block] if block else "".join(blocks.values())
            tree = self._cut(self._trusted.parse(source), template).set_environment(self._trusted)
            self._templates[template, block] = self._trusted.from_string(tree)  # type: ignore[arg-type]
        return self._templates[template, block]

    def _own(self, template: str) -> "Template":
        if (template, None) not in self._templates:
            source = self._overrides[f"{template}.j2"]
            if self.locale is not ENGLISH:
                source = _without_former_blocks(source)
            tree = self._cut(self._sandbox.parse(source), template)
            self._templates[template, None] = self._sandbox.from_string(self._sandbox.metered(tree))
        return self._templates[template, None]

    def _cut(self, tree: "nodes.Template", template: str) -> "nodes.Template":
        """A user's sentences are looked up too, so those left as they were are translated."""
        if self.locale is ENGLISH:
            return tree
        from deckgen.sentences import cut

        return cut(tree, template)

    @cached_property
    def _trusted(self) -> "Environment":
        from jinja2 import Environment, StrictUndefined

        environment = Environment(undefined=StrictUndefined, finalize=self._spoken, optimized=False)
        environment.filters |= self._own_filters()
        environment.globals["locale"] = self._about
        return environment

    @cached_property
    def _sandbox(self) -> "Sandbox":
        from jinja2 import StrictUndefined

        from deckgen.sandbox import Sandbox

        sandbox = Sandbox(self._own_filters(), undefined=StrictUndefined, finalize=self._spoken)
        sandbox.globals["locale"] = self._about
        return sandbox

    def _spoken(self, value: Any) -> Any:
        if isinstance(value, Message):
            return worded(value, locale=self.locale)
        return self.say(value) if isinstance(value, Phrase) else self.locale.own(value)

    def _own_filters(self) -> dict[str, Callable[..., Any]]:
        from jinja2 import pass_context

        locale = self.locale

        def listing(items: Iterable[Any], between: str = ", ") -> str:
            return locale.separator(between).join(str(self._spoken(item)) for item in items)

        @pass_context
        def translated(given: "Context", english: str, block: str, values: dict[str, Any]) -> str:
            # A translation may need these two for agreement where the English does not.
            item = given.get("item")
            shared = {"group": given.get("group"), "item": isinstance(item, tuple) and item[0]}
            said = {name: self._spoken(value) for name, value in (shared | values).items()}
            return locale.say("pages", english, said, block)

        return {
            "say": self._spoken,
            "series": lambda items, last="and": locale.series(map(self._spoken, items), last),
            "listed": listing,
            "number": lambda value, spec=",": locale.number(value, _number_format(spec)),
            "word": self.word,
            "english": lambda word: getattr(word, "english", word),
            "plural": plural,
            "sentence": lambda value: capitalized(self._spoken(value)),
            "_translated": translated,
        }


@cache
def _blocks(template: str) -> dict[str, str]:
    """The source of each block of a built-in template."""
    source = (folder() / f"{template}.j2").read_text("utf-8")
    return {block[1]: block[0] for block in re.finditer(_BLOCK, source)}


def _without_former_blocks(source: str) -> str:
    """A saved block that the user left alone gives way to today's, which has translations."""
    from zlib import crc32

    former = (folder() / "former_blocks.txt").read_text("utf-8").split()

    def kept(block: re.Match[str]) -> str:
        return "" if f"{crc32(block[0].encode()):08x}" in former else block[0]

    return re.sub(_BLOCK, kept, source)


def _number_format(spec: str) -> str:
    if not re.fullmatch(r",?(\.[0-9])?[fg]?", spec):
        raise ValueError('a number\'s format is like "," or ".1f"')
    return spec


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
    if error.args and isinstance(error.args[0], Message):
        return error.args[0]
    if found := re.fullmatch(r"'(\w+)' is undefined", str(error)):
        return unknown(Message("value"), found[1], phrase.values)
    if isinstance(error, RecursionError):
        return Message("it uses itself without end.")
    if "not safely callable" in str(error):
        return Message("it calls a function that templates may not use.")
    return f"{str(error)[:300].rstrip('.')}."


def plural(count: int, one: str, many: str | None = None) -> str:
    """`3 | plural("quad")` is '3 quads'."""
    return f"{count:,} {one if count == 1 else many or one + 's'}"


@cache
def _in_language(locale: Locale) -> Wording:
    return Wording(None, locale)


def built_in(locale: Locale = ENGLISH) -> Wording:
    return _in_language(locale)
