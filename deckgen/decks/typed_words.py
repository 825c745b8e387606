"""Typed words in any language: with or without accents, vowel marks or spaces."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from typing import Generic, NamedTuple, TypeVar

from deckgen import languages
from deckgen.grammar import ENGLISH, Locale, Word

T = TypeVar("T")

_SIGNS = str.maketrans("、،؛。", ",,;.") | {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)}
_UNSEEN = re.compile("[\u061c\u200b\u200e\u200f\u202a-\u202e\u2066-\u2069]")
_ACCENTS = re.compile("[\u0300-\u036f\u0610-\u061a\u064b-\u065f\u0670]")
_UMLAUTS = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue"})
_LETTERS = str.maketrans({"œ": "oe", "ة": "ه", "ى": "ي", "ٱ": "ا", "ء": "", "ـ": ""})
_ARTICLE = re.compile("^(ال)+(?=..)")
_HAN, _ARABIC = "\u3400-\u9fff", "\u0600-\u06ff"
_WORD = re.compile(f"[0-9]+|[{_HAN}]|[{_ARABIC}]+|[^0-9 {_HAN}{_ARABIC}]+")
_LONGEST = 12
"""The words, or Chinese characters, of one name."""


def plain_signs(text: str) -> str:
    """With the digits and punctuation of ASCII, and no marks of direction."""
    if text.isascii():
        return text
    signs = _UNSEEN.sub("", text).translate(_SIGNS)
    return re.sub(r"\d", lambda digit: str(int(digit[0])), signs)


def bare_words(text: str) -> list[str]:
    """Without case, accents, vowel marks or Arabic's article. Each Chinese character is a word."""
    letters = unicodedata.normalize("NFKD", plain_signs(text)).casefold().translate(_LETTERS)
    kept = (c if unicodedata.category(c)[0] in "LMN" else " " for c in _ACCENTS.sub("", letters))
    return [_ARTICLE.sub("", word) for word in _WORD.findall("".join(kept))]


def in_turn(own: Locale) -> Iterator[Sequence[Locale]]:
    """English, a deck's own language, and only then all the others, which take time to open."""
    yield (ENGLISH,)
    if own is not ENGLISH:
        yield (own,)
    yield [each for each in map(languages.built_in, languages.CODES) if each not in (ENGLISH, own)]


def any_language(own: Locale) -> Iterator[Locale]:
    return (locale for locales in in_turn(own) for locale in locales)


def spellings(word: str, locale: Locale) -> list[str]:
    """A word in all its forms and the other ways to type it. Its English is one of them."""
    said = locale.word(word)
    if isinstance(said, Word):
        return [*said.forms.values(), said.english, *locale.typed.get(said.english, ())]
    return [said, *locale.typed.get(said, ())]


class Token(NamedTuple, Generic[T]):
    text: str
    meanings: frozenset[T]
    """Empty for an unknown word."""
    may_be_filler: bool = False
    """As 'un' is both a number and an article."""


class Lexicon(Generic[T]):
    """What some words mean in one language."""

    def __init__(self, locale: Locale, entries: Iterable[tuple[str, T]]) -> None:
        self._prefixes = locale.typed.get("prefixes", ())
        self._meanings: dict[str, frozenset[T]] = {}
        for text, meaning in entries:
            for key in _keys(text):
                self._meanings[key] = self._meanings.get(key, frozenset()) | {meaning}
        self._fillers = {
            key
            for of in (locale, ENGLISH)
            for what in ("fillers", "and")
            for key in _ways(what, of)
        }
        self._meanings = dict.fromkeys(self._fillers, frozenset[T]()) | self._meanings

    def __iter__(self) -> Iterator[str]:
        return (key for key, meanings in self._meanings.items() if meanings)

    def read(self, text: str) -> list[Token[T]]:
        """The longest name that fits comes first. Fillers are left out."""
        words, tokens, start = bare_words(text), [], 0
        while start < len(words):
            unknown = words[start]
            key, start = next(self._names(words, start), (None, start + 1))
            if key is None:
                tokens.append(Token[T](unknown, frozenset()))
            elif self._meanings[key]:
                tokens.append(Token(key, self._meanings[key], key in self._fillers))
        return tokens

    def start_of(self, words: Sequence[str]) -> tuple[frozenset[T], Sequence[str]]:
        """What the first of some bare words mean, and those after them."""
        key, end = next(self._names(words, 0), ("", 0)) if words else ("", 0)
        return self._meanings.get(key, frozenset()), words[end:]

    def _names(self, words: Sequence[str], start: int) -> Iterator[tuple[str, int]]:
        """Those that start at a word, with their ends. A prefix is dropped only if it must be."""
        for prefix in ("", *filter(words[start].startswith, self._prefixes)):
            first = _ARTICLE.sub("", words[start].removeprefix(prefix))
            for end in range(min(len(words), start + _LONGEST), start, -1):
                if (key := "".join((first, *words[start + 1 : end]))) in self._meanings:
                    yield key, end


@lru_cache(maxsize=1 << 12)
def _keys(text: str) -> set[str]:
    composed = unicodedata.normalize("NFC", text).lower()
    return {"".join(bare_words(each)) for each in (text, composed.translate(_UMLAUTS))} - {""}


def is_word(text: str, english: str, own: Locale) -> bool:
    """Whether the text is 'none', or 'and', in any language."""
    typed = "".join(bare_words(text))
    return typed == english or any(typed in _ways(english, each) for each in any_language(own))


@lru_cache(maxsize=64)
def _ways(english: str, locale: Locale) -> set[str]:
    return {key for text in locale.typed.get(english, ()) for key in _keys(text)}
