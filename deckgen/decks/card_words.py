"""Cards named in another language than English. Their words must be typed in full."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from deckgen.decks.model import Deck, Value
from deckgen.decks.typed_words import Lexicon, Token, spellings
from deckgen.grammar import Locale, Word

_DUAL = "dual"
_NUMBERS = frozenset({_DUAL, "plural"})
_SINGULAR = frozenset({"singular"})


class Meaning(NamedTuple):
    place: int | None
    """The attribute's. None for a noun such as 'socks'."""
    digit: int = 0
    number: frozenset[str] = frozenset()
    """Whether one of the language's own nouns is in the singular, the dual or the plural."""


_EMPTY_CARD = Meaning(-1)


def typed_key(value: Value) -> str:
    """Its key in a language's `[typed]`. There, 'none' is the answer, and not the border."""
    return "without" if value.code == "none" else value.code


@lru_cache(maxsize=128)
def lexicon(deck: Deck, locale: Locale) -> Lexicon[Meaning]:
    return Lexicon(locale, _entries(deck, locale))


def _entries(deck: Deck, locale: Locale) -> Iterator[tuple[str, Meaning]]:
    for place, attribute in enumerate(deck.attributes):
        for digit, value in enumerate(attribute.values):
            for word in (value.word, value.plural, value.code, typed_key(value)):
                numbers = _numbers(word, locale) if attribute.shown == "shape" else {}
                for text in spellings(word, locale):
                    yield text, Meaning(place, digit, numbers.get(text, frozenset()))
    nouns = deck.item if deck.has_items else ("symbol", "background", "border")
    for noun in nouns:
        numbers = _numbers(noun, locale)
        for text in spellings(noun, locale):
            yield text, Meaning(None, 0, numbers.get(text, frozenset()))
    if deck.has_items:
        for text in (*locale.typed.get("empty card", ()), *spellings("empty", locale)):
            yield text, _EMPTY_CARD


def _numbers(noun: str, locale: Locale) -> dict[str, frozenset[str]]:
    word = locale.word(noun)
    forms = word.forms if isinstance(word, Word) else {}
    return {text: tags & _NUMBERS or _SINGULAR for tags, text in forms.items()}


@lru_cache(maxsize=16)
def _has_dual(locale: Locale) -> bool:
    return any(_DUAL in tags for word in locale.words.values() for tags in word.forms)


def readings(
    deck: Deck, locale: Locale, tokens: Sequence[Token[Meaning]]
) -> Iterator[dict[int, int]]:
    """Every way to give the words to different attributes: each one's place, with its value's."""
    places = [{meaning.place for meaning in token.meanings} for token in tokens]
    if [each for each in places if each != {None}] == [{_EMPTY_CARD.place}]:
        yield {0: 0}
        return
    for reading in _allotted(tokens, {}):
        yield from _counted(deck, locale, tokens, reading)


def _allotted(tokens: Sequence[Token[Meaning]], chosen: dict[int, int]) -> Iterator[dict[int, int]]:
    if not tokens:
        yield chosen
        return
    meanings = tokens[0].meanings - {_EMPTY_CARD}
    free = {(p, digit) for p, digit, _ in meanings if p is not None and p not in chosen}
    is_used = False
    for place, digit in free:
        for reading in _allotted(tokens[1:], {**chosen, place: digit}):
            is_used = True
            yield reading
    if not is_used and (tokens[0].may_be_filler or any(m.place is None for m in meanings)):
        yield from _allotted(tokens[1:], chosen)


def _counted(
    deck: Deck, locale: Locale, tokens: Sequence[Token[Meaning]], reading: dict[int, int]
) -> Iterator[dict[int, int]]:
    """Where nouns have a dual, it says 2, and the singular says 1."""
    place = next((i for i, a in enumerate(deck.attributes) if a.shown == "count"), None)
    numbers = {tag for token in tokens for meaning in token.meanings for tag in meaning.number}
    is_singular = numbers == _SINGULAR and place not in reading and _has_dual(locale)
    if place is None or not (is_singular or _DUAL in numbers):
        yield reading
        return
    for digit, value in enumerate(deck.attributes[place].values):
        if value.look == ("1" if is_singular else "2") and reading.get(place, digit) == digit:
            yield {**reading, place: digit}
