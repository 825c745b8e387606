"""What every deck has, and the attribute decks: EvenQuads, Socks, SET and users' own.

A card is an integer. In an attribute deck it is its vector, whose digits are its values in the
order of the attributes. Cards fit when their vectors add up to zero.
"""

from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, Literal, Protocol

from deckgen.algebra.vectors import Space
from deckgen.grammar import ENGLISH, Locale, Term, Word
from deckgen.wording import Phrase

Shown = Literal["count", "color", "fill", "shape", "background", "border", "item"]
Pattern = Literal["same", "half", "different", "even", "broken"]


class AnyDeck(Protocol):
    """A `Deck` or a `SpotDeck`. Code that needs more than this asks which: see `families.py`."""

    @property
    def name(self) -> str: ...
    @property
    def title(self) -> str: ...
    @property
    def family(self) -> str: ...
    @property
    def rule_name(self) -> str: ...
    @property
    def cards(self) -> tuple[int, ...]: ...
    @property
    def size(self) -> str: ...
    @property
    def options(self) -> tuple[tuple[str, Any], ...]: ...
    @property
    def locale(self) -> Locale: ...
    @property
    def nouns(self) -> dict[str, Any]:
        """What templates call the deck and its groups."""

    @property
    def signature(self) -> list[Any]:
        """Its names and codes, which no theme or retouched picture changes."""

    def __hash__(self) -> int: ...
    def __contains__(self, card: int) -> bool: ...
    def code(self, card: int) -> str: ...
    def data(self, card: int) -> dict[str, Any]: ...
    def spoken(self, card: int) -> Phrase: ...


@dataclass(frozen=True)
class Rule:
    name: str
    plural: str
    size: int
    """How many cards make one; for a match, the fewest."""
    base: int


QUAD = Rule(Term("quad"), Term("quads"), 4, 2)
SET = Rule(Term("set"), Term("sets"), 3, 3)
MATCH = Rule(Term("match"), Term("matches"), 3, 2)
RULES = {rule.name: rule for rule in (QUAD, SET, MATCH)}


@dataclass(frozen=True)
class Value:
    code: str
    """Its part of a card's code, which no theme or translation changes."""
    word: str
    plural: str
    look: Hashable
    """What the art draws for it."""


@dataclass(frozen=True)
class Attribute:
    """An item, such as one sock, is an attribute with two values: absent and present."""

    name: str
    word: str
    plural: str
    shown: Shown
    values: tuple[Value, ...]
    radix: int
    """Its share of a card's number: three values under the quad rule still take two bits."""


@dataclass(frozen=True)
class Finding:
    """How one attribute falls out among some cards."""

    attribute: Attribute
    pattern: Pattern
    counts: tuple[tuple[Value, int], ...]
    """The values that show, the most frequent first. An item counts only where it is present."""


@dataclass(frozen=True, eq=False)
class Deck:
    name: str
    title: str
    family: Literal["quads", "socks", "set", "own"]
    """Whose cards these are, whatever rule they are played by."""
    rule: Rule
    attributes: tuple[Attribute, ...]
    cards: tuple[int, ...]
    size: str = "poker"
    """The default card size."""
    options: tuple[tuple[str, Any], ...] = field(default=())
    """With `name`, the arguments of `decks.catalog.attribute_deck` that make this deck again."""
    item: tuple[str, str] = ("sock", "socks")
    """What the items are called, where the attributes are items."""
    synonyms: "tuple[Deck, ...]" = ()
    """The same deck in other themes' words, which typed answers may use too."""
    locale: Locale = ENGLISH
    """The language of its words."""
    original: tuple[tuple[Attribute, ...], str, tuple[str, str]] | None = None
    """Its attributes, title and item before they were put into that language."""

    def __contains__(self, card: int) -> bool:
        return card in self._members

    @cached_property
    def _members(self) -> frozenset[int]:
        return frozenset(self.cards)

    @cached_property
    def space(self) -> Space:
        places = sum(2 if attribute.radix == 4 else 1 for attribute in self.attributes)
        return Space(self.rule.base, places)

    @property
    def rule_name(self) -> str:
        return self.rule.name

    @property
    def nouns(self) -> dict[str, Any]:
        groups = {"group": self.rule.name, "groups": self.rule.plural, "size": self.rule.size}
        return {"deck": self.title, "item": self.item if self.has_items else None, **groups}

    @property
    def signature(self) -> list[Any]:
        return [self.rule.name, [[a.name, [v.code for v in a.values]] for a in self.attributes]]

    @property
    def has_items(self) -> bool:
        return self.attributes[0].shown == "item"

    @cached_property
    def varying(self) -> tuple[Attribute, ...]:
        """The attributes in which this deck's cards differ."""
        columns = zip(*map(self.digits, self.cards), strict=True)
        return tuple(a for a, c in zip(self.attributes, columns, strict=True) if len(set(c)) > 1)

    def digits(self, card: int) -> tuple[int, ...]:
        """For each attribute, the place of this card's value."""
        digits = []
        for attribute in reversed(self.attributes):
            card, digit = divmod(card, attribute.radix)
            digits.append(digit)
        return tuple(reversed(digits))

    def card(self, digits: Iterable[int]) -> int:
        card = 0
        for attribute, digit in zip(self.attributes, digits, strict=True):
            card = card * attribute.radix + digit
        return card

    def values(self, card: int) -> tuple[Value, ...]:
        """One value an attribute; on a deck of items, those that are present."""
        pairs = zip(self.attributes, self.digits(card), strict=True)
        return tuple(a.values[digit] for a, digit in pairs if digit or a.shown != "item")

    def code(self, card: int) -> str:
        return "-".join(value.code for value in self.values(card)) or "empty"

    def vector(self, card: int) -> str:
        """The card's bits or digits: '011010'."""
        return "".join(map(str, self.space.digits(card)))

    def data(self, card: int) -> dict[str, Any]:
        """The card as JSON."""
        attributes: dict[str, Any] = {}
        for attribute, digit in zip(self.attributes, self.digits(card), strict=True):
            code = attribute.values[digit].code
            counted = attribute.shown == "count" and code.isdecimal()
            plain = int(code) if counted else code
            attributes[attribute.name] = bool(digit) if self.has_items else plain
        return {"code": self.code(card), "attributes": attributes}

    def groups(self, cards: Sequence[int]) -> list[tuple[int, ...]]:
        """The places of all quads, sets or three-card matches among these different cards."""
        return list(self.space.zero_sums(cards, self.rule.size))

    def findings(self, cards: Sequence[int]) -> tuple[Finding, ...]:
        """Attribute by attribute, why the cards fit or not. Items that never show are left out."""
        found = []
        columns = zip(*map(self.digits, cards), strict=True)
        for attribute, column in zip(self.attributes, columns, strict=True):
            tally = Counter(digit for digit in column if digit or not self.has_items).most_common()
            if tally:
                counts = tuple((attribute.values[digit], count) for digit, count in tally)
                found.append(Finding(attribute, self._pattern([n for _, n in tally]), counts))
        return tuple(found)

    def _pattern(self, counts: list[int]) -> Pattern:
        if self.has_items:
            return "broken" if counts[0] % 2 else "even"
        if len(counts) == 1:
            return "same"
        if counts[0] == 1:
            return "different"
        return "half" if counts == [2, 2] else "broken"

    def quad_type(self, cards: Sequence[int]) -> str:
        """A quad's letters, such as 'SHD'. Only for a deck whose attributes are not items."""
        letters = (finding.pattern[0].upper() for finding in self.findings(cards))
        return "".join(sorted(letters, key="SHD".index))

    def spoken(self, card: int) -> Phrase:
        """The card in words: '2 yellow circles'."""
        if self.has_items:
            return Phrase("cards", "items", {"items": self.values(card), "item": self.item})
        shown = {a.shown: v for a, v in zip(self.attributes, self.values(card), strict=True)}
        return Phrase("cards", "name", {"shown": shown})

    def reason(self, cards: Sequence[int]) -> Phrase:
        """'numbers all different, colors half and half, shapes all the same', or what fails."""
        block = "item_reason" if self.has_items else "reason"
        return Phrase("cards", block, {"findings": self.findings(cards), "item": self.item})

    @cached_property
    def unworded(self) -> "Deck":
        """The deck before it was put into a language."""
        if not self.original:
            return self
        attributes, title, item = self.original
        return replace(
            self, attributes=attributes, title=title, item=item, locale=ENGLISH, original=None
        )

    def in_language(self, locale: Locale, reword: Callable[[str, str], tuple[str, str]]) -> "Deck":
        worded = self.reworded(reword)
        if worded is self and locale is ENGLISH:
            return self
        return replace(worded, locale=locale, original=(self.attributes, self.title, self.item))

    def reworded(self, reword: Callable[[str, str], tuple[str, str]]) -> "Deck":
        """The same cards and codes, with other words for each word and its plural."""

        def renamed(old: Any) -> Any:
            word, plural = reword(old.word, old.plural)
            return replace(old, word=word, plural=plural)

        attributes = tuple(
            replace(renamed(a), values=tuple(map(renamed, a.values))) for a in self.attributes
        )
        title, item = reword(self.title, self.title)[0], reword(*self.item)
        if isinstance(title, Word):  # It is a name, even if it is spelled like a shape.
            title = self.title
        # A word may be spelled as before and yet have gained a gender.
        if (attributes, title, item) == (self.attributes, self.title, self.item) and all(
            type(new.word) is type(old.word)
            for new, old in zip(attributes, self.attributes, strict=True)
        ):
            return self
        return replace(self, attributes=attributes, title=title, item=item)


def plain_attribute(name: str, shown: Shown, codes: Sequence[str], rule: Rule) -> Attribute:
    """A built-in attribute, whose codes are also its words and the names of its art."""
    values = tuple(Value(c, c, c + "s" if shown == "shape" else c, c) for c in codes)
    return Attribute(name, name, name + "s", shown, values, radix_for(len(codes), rule))


def radix_for(values: int, rule: Rule) -> int:
    return 4 if values == 3 and rule.base == 2 else values


def cards_where(attributes: Sequence[Attribute], **allowed: Sequence[str]) -> tuple[int, ...]:
    """All cards, or those with the allowed values of some attributes, in order."""
    cards = [0]
    for attribute in attributes:
        codes = allowed.get(attribute.name)
        digits = [i for i, v in enumerate(attribute.values) if codes is None or v.code in codes]
        cards = [card * attribute.radix + digit for card in cards for digit in digits]
    return tuple(cards)
