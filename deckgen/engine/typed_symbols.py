"""Spot it! symbols' names, in another language than their deck's or without their accents."""

from collections.abc import Sequence
from functools import lru_cache

from deckgen.decks.spot import SpotDeck
from deckgen.decks.typed_words import Lexicon, any_language
from deckgen.grammar import Locale


def in_other_words(deck: SpotDeck, words: Sequence[str], right: set[int]) -> list[int]:
    """The symbols that all the words name in one language, or none.

    Where two symbols answer to one name, the solver has the benefit of the doubt.
    """
    first: list[int] = []
    for locale in any_language(deck.locale):
        lexicon = _lexicon(deck, locale)
        # A name may hold commas, and two names may run together into a third.
        for pieces in (words, [" ".join(words)]):
            tokens = [token for piece in pieces for token in lexicon.read(piece)]
            if tokens and all(token.meanings for token in tokens):
                points = [min(token.meanings & right or token.meanings) for token in tokens]
                if set(points) == right:
                    return points
                first = first or points
    return first


@lru_cache(maxsize=32)
def _lexicon(deck: SpotDeck, locale: Locale) -> Lexicon[int]:
    worded = deck.in_language(locale) if deck.in_language and locale is not deck.locale else deck
    entries = (
        (name, point)
        for point, symbol in enumerate(worded.symbols)
        for name in (*symbol.names, *locale.typed.get(symbol.name, ()))
    )
    return Lexicon(locale, entries)
