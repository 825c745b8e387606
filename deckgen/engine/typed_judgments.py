"""'Yes, SHD' and 'no, color and shape', in any language."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

from deckgen.decks.model import Deck
from deckgen.decks.typed_words import Lexicon, any_language, bare_words, spellings
from deckgen.grammar import Locale

_TYPE_LETTERS = set("shd")
_FAILS = "do not fit"
"""The meaning of the words with which a key says so, which an answer may repeat."""


@dataclass(frozen=True)
class Judgment:
    locale: Locale
    fits: bool
    named: tuple[frozenset[str], ...]
    """For each word that is said to fail, the names of the attributes that it can mean."""
    rest: str
    """All else, run together: a quad's type, or words that mean nothing."""

    @property
    def is_understood(self) -> bool:
        return not self.rest or (self.fits and set(self.rest) <= _TYPE_LETTERS)


def typed_judgment(deck: Deck, text: str) -> Judgment | None:
    """None if it starts with no yes or no. The first language that understands it counts."""
    first = None
    for locale in any_language(deck.locale):
        said = _read(deck, locale, text)
        if said and said.is_understood:
            return said
        first = first or said
    return first


def _read(deck: Deck, locale: Locale, text: str) -> Judgment | None:
    fits, words = _verdicts(locale).start_of(bare_words(text))
    if len(fits) != 1:
        return None
    if True in fits and set("".join(words)) <= _TYPE_LETTERS:  # Alone, one may be a filler too.
        return Judgment(locale, True, (), "".join(words))
    tokens = _attributes(deck, locale).read(" ".join(words))
    tokens = [token for token in tokens if token.meanings != {""}]
    if True in fits:
        return Judgment(locale, True, (), "".join(token.text for token in tokens))
    named = tuple(token.meanings for token in tokens if token.meanings - {_FAILS})
    return Judgment(locale, False, named, "".join(t.text for t in tokens if not t.meanings))


@lru_cache(maxsize=16)
def _verdicts(locale: Locale) -> Lexicon[bool]:
    words = {"yes": True, "no": False}
    return Lexicon(locale, ((t, words[w]) for w in words for t in (w, *locale.typed.get(w, ()))))


@lru_cache(maxsize=64)
def _attributes(deck: Deck, locale: Locale) -> Lexicon[str]:
    return Lexicon(locale, _names(deck, locale))


def _names(deck: Deck, locale: Locale) -> Iterator[tuple[str, str]]:
    """Each spelling with its attribute's name, or with none for such words as 'socks'."""
    for worded in (deck, deck.unworded, *deck.synonyms):
        for attribute in worded.attributes:
            for word in (attribute.word, attribute.plural, attribute.name):
                yield from ((text, attribute.name) for text in spellings(word, locale))
    for name in ("background", "border"):  # They are fillers in a card's name, but not here.
        yield from ((text, name) for text in spellings(name, locale))
    yield from ((text, _FAILS) for text in locale.typed.get("fails", ()))
    for noun in (*deck.item, *deck.unworded.item, deck.rule.name):
        yield from ((text, "") for text in spellings(noun, locale))
