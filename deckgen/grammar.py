"""A language's grammar, and the filling in of its messages. `docs/languages.md` has their syntax.

    "Find {count:# card|# cards}."  →  "Busca {count:# carta|# cartas}."  →  "Busca 3 cartas."

What to say is decided before a message is looked up. All that is left to a translation is grammar:
order, plurals and agreement.
"""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache, reduce
from string import Formatter
from typing import Any, Literal, Self

Naming = Callable[[str, str], str]
"""How to mention an option, from its key and the value that goes with it, if any."""
Tags = frozenset[str]
Domain = Literal["pages", "pictures", "studio"]
Catalog = Mapping[tuple[str, str], str]
"""Translations, by their context and their English."""

PLURAL: Tags = frozenset({"plural"})
_LAST = 99
_WIDE = "。，、；：！？（）《》「」"
_SPACE_BY_WIDE = f"(?<=[{_WIDE}]) +| +(?=[{_WIDE}])"


class Term(str):
    """One of the games' own English words, which a message translates wherever it is a value."""

    __slots__ = ()


class Word(str):
    """A word that can agree with others. As text, it is its form for its own `tags`."""

    english: str
    gender: str
    forms: Mapping[Tags, str]
    tags: Tags

    def __new__(
        cls, english: str, gender: str, forms: Mapping[Tags, str], tags: Tags = frozenset()
    ) -> Self:
        word = super().__new__(cls, _closest(forms, tags))
        word.english, word.gender, word.forms, word.tags = english, gender, forms, tags
        return word

    def __reduce__(self) -> tuple[Any, ...]:
        return Word, (self.english, self.gender, self.forms, self.tags)

    def form(self, tags: Tags) -> str:
        return _closest(self.forms, tags if "singular" in tags else tags | self.tags)

    def in_plural(self, english: str) -> "Word":
        return Word(english, self.gender, self.forms, PLURAL)


def _closest(forms: Mapping[Tags, str], tags: Tags) -> str:
    """The form that has the most of these tags and no other. Of equals, the last."""
    return forms[max((key for key in reversed([*forms]) if key <= tags), key=len)]


class Series(str):
    """'a, b and c', whose items can still take other forms."""

    items: Sequence[object]
    last: str


@dataclass(frozen=True, eq=False)
class Locale:
    code: str = "en"
    name: str = "English"
    is_right_to_left: bool = False
    plural: Callable[[int], int] = lambda count: int(count != 1)
    """Which of a choice's forms a count takes."""
    genders: Sequence[str] = ()
    decimal: str = "."
    thousands: str = ","
    grouped_from: int = 1000
    separators: Mapping[str, str] = field(default_factory=dict)
    """What stands between items in place of ', ', '; ', ' and ' and ' or '.

    Under ', and ' and ', or ' is what parts a series' earlier items, if that is no comma.
    """
    separators_before: Mapping[str, Mapping[str, Sequence[str]]] = field(default_factory=dict)
    """Others for items that start in certain ways: {' and ': {' e ': ['i']}}."""
    words: Mapping[str, Word] = field(default_factory=dict)
    """The decks' words, by their English."""
    shortcuts: Mapping[str, str] = field(default_factory=dict)
    """Names for choices that many messages share."""
    typed: Mapping[str, Sequence[str]] = field(default_factory=dict)
    """Other ways in which an answer may spell a word, by its English."""
    catalog: Callable[[Domain], Catalog] = lambda domain: {}

    @property
    def direction(self) -> str:
        return "rtl" if self.is_right_to_left else "ltr"

    def number(self, value: float, spec: str = "") -> str:
        """Like `format`, with this language's separators."""
        thousands = self.thousands if abs(value) >= self.grouped_from else ""
        return format(value, spec).translate({ord(","): thousands, ord("."): self.decimal})

    def separator(self, english: str, before: str = "") -> str:
        for other, starts in self.separators_before.get(english, {}).items():
            if before.lower().startswith(tuple(starts)):
                return other
        return self.separators.get(english, english)

    def series(self, items: Iterable[object], last: str = "and") -> Series:
        kept = list(items)
        *most, final = [str(self.own(item)) for item in kept] or [""]
        between = self.separators.get(f", {last} ") or self.separator(", ")
        start = between.join(most) + self.separator(f" {last} ", final)
        series = Series(start + final if most else final)
        series.items, series.last = kept, last
        return series

    def word(self, word: str) -> str:
        """One of the decks' words, given in English or as a `Word` of any language."""
        english = word.english if isinstance(word, Word) else word
        return self.words.get(english) or english

    def translation(self, domain: Domain, english: str, context: str = "") -> str | None:
        return self.catalog(domain).get((context, english))

    def say(
        self,
        domain: Domain,
        english: str,
        values: Mapping[str, Any] | None = None,
        context: str = "",
        naming: Naming | None = None,
    ) -> str:
        """A message, translated and filled in. One that has no translation stays English."""
        text = self.translation(domain, english, context)
        plural = self.plural if text else ENGLISH.plural
        return _Filling(self, values or {}, plural, naming or as_flag).filled(text or english)

    def tidied(self, text: str) -> str:
        """Without the spaces that English puts between sentences, where punctuation is wide."""
        return text if self is ENGLISH or text.isascii() else re.sub(_SPACE_BY_WIDE, "", text)

    def own(self, value: Any) -> Any:
        """Any value, with a game's word turned into this language's."""
        is_foreign = isinstance(value, Word) and value.english in self.words
        return self.word(value) if is_foreign or isinstance(value, Term) else value


ENGLISH = Locale(
    typed={
        "1": ("one",),
        "2": ("two",),
        "3": ("three",),
        "4": ("four",),
        "yes": ("y",),
        "no": ("n", "not"),
        "fails": ("do not fit", "does not fit"),
        "and": ("and",),
        "row": ("r",),
        "column": ("col", "c"),
        "empty card": ("empty", "no"),
        "without": ("no",),
        "icosahedron": ("icosahedra",),
        "empty": ("open", "outlined"),
        "solid": ("filled",),
        "fillers": (
            *("a", "an", "on", "with", "the"),
            *("card", "background", "border", "symbol", "symbols"),
        ),
    }
)


def as_flag(key: str, value: str) -> str:
    return f"--{key} {value}".rstrip()


@lru_cache(maxsize=1 << 12)
def parts(message: str) -> tuple[tuple[str, str | None, str], ...]:
    """Each stretch of text, with the name and the form of the placeholder after it."""
    return tuple((text, name, spec or "") for text, name, spec, _ in Formatter().parse(message))


def choices(spec: str) -> list[str]:
    """The alternatives of `# card|# cards`, or none if this is no choice."""
    found, depth = [""], 0
    for character in spec:
        depth += (character == "{") - (character == "}")
        if character == "|" and not depth:
            found.append("")
        else:
            found[-1] += character
    return found if found[1:] or "#" in spec else []


def placeholders(message: str) -> Iterator[tuple[str, str]]:
    """Each name with its form, those inside others too."""
    for _, name, spec in parts(message):
        if name is not None:
            yield name[:1].lower() + name[1:], spec
            yield from placeholders(spec)


def capitalized(text: str) -> str:
    return text[:1].upper() + text[1:]


@dataclass(frozen=True, slots=True)
class _Filling:
    locale: Locale
    values: Mapping[str, Any]
    plural: Callable[[int], int]
    naming: Naming

    def filled(self, message: str, count: str = "#") -> str:
        pieces = []
        for text, name, spec in parts(message):
            pieces.append(text.replace("#", count))
            if name and name.startswith("--"):
                typed = _Filling(ENGLISH, self.values, ENGLISH.plural, self.naming).filled(spec)
                pieces.append(self.naming(name[2:], typed))
            elif name and name[0].isupper():
                pieces.append(capitalized(self._shown(name[0].lower() + name[1:], spec, count)))
            elif name:
                pieces.append(self._shown(name, spec, count))
        return "".join(pieces)

    def _value(self, name: str) -> Any:
        first, *rest = name.split(".")
        return self.locale.own(reduce(getattr, rest, self.values[first]))

    def _shown(self, name: str, spec: str, count: str) -> str:
        value, spec = self._value(name), self.locale.shortcuts.get(spec, spec)
        if alternatives := choices(spec):
            place, number = self._place(value)
            return self.filled(alternatives[min(place, len(alternatives) - 1)], number or count)
        if isinstance(value, int | float):
            return self.locale.number(value, spec)
        return self._formed(value, frozenset(self._tags(spec))) if spec else str(value)

    def _place(self, value: Any) -> tuple[int, str]:
        """Which alternative a count or a gender takes, and what `#` then stands for."""
        if isinstance(value, str) and (typed := re.fullmatch(r"(\d{1,20})([.,]\d+)?", value)):
            return self._plural_of(int(typed[1]), bool(typed[2])), value
        if isinstance(value, int | float):
            number = self.locale.number(value, "," if isinstance(value, int) else "g")
            return self._plural_of(int(value), value != int(value)), number
        if isinstance(value, str) and value[:1].isdecimal():
            return _LAST, value
        gender = self._gender(value)
        place = self.locale.genders.index(gender) if gender in self.locale.genders else 0
        return place, "" if value is None else str(value)

    def _plural_of(self, whole: int, has_fraction: bool) -> int:
        """A fraction takes the last form, but not where 0 is singular: French has '1,5 point'."""
        return _LAST if has_fraction and self.plural(0) != self.plural(1) else self.plural(whole)

    def _gender(self, value: Any) -> str:
        """A word's own. Any other text, and a mixed list, has the language's first."""
        items = value.items if isinstance(value, Series) else [value]
        genders = {getattr(self.locale.own(item), "gender", "") for item in items}
        return (genders.pop() if len(genders) == 1 else "") or next(iter(self.locale.genders), "")

    def _tags(self, spec: str) -> Iterator[str]:
        """The name of another value stands for its gender and number."""
        for tag in spec.split():
            if tag in self.values:
                other = self._value(tag)
                yield from (self._gender(other), *getattr(other, "tags", ()))
            else:
                yield tag

    def _formed(self, value: Any, tags: Tags) -> str:
        if isinstance(value, Series):
            return self.locale.series((self._formed(i, tags) for i in value.items), value.last)
        value = self.locale.own(value)
        return value.form(tags) if isinstance(value, Word) else str(value)
