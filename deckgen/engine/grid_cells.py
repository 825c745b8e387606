"""Cells of a deck's grid, as people name them."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache

from deckgen.decks.grid import grid
from deckgen.decks.model import Deck
from deckgen.decks.typed_words import Lexicon, any_language, bare_words, spellings
from deckgen.grammar import Locale


def cell_of(deck: Deck, card: int) -> tuple[int, int]:
    """A card's row and column, from 1."""
    row, column = grid(deck).places[card]
    return row + 1, column + 1


def cell_name(deck: Deck, card: int) -> str:
    return "r{}c{}".format(*cell_of(deck, card))


def typed_cell(deck: Deck, text: str) -> int | None:
    """The card at 'r3c7', 'row 3 column 7' or '(3 7)' in any language, if the text is that."""
    words = bare_words(text[:80])
    numbers = [word for word in words if word.isdecimal()]
    if len(numbers) != 2 or max(map(len, numbers)) > 2:
        return None
    first, second = map(int, numbers)
    is_short = words[::2] == numbers and words[1].isascii()  # '3c7'
    usual: list[list[str]] = [[], ["row"], ["row", "column"], ["column"] * is_short]
    for locale in any_language(deck.locale):
        tokens = _lines(locale).read(text[:80])
        lines = [min(token.meanings, default="") for token in tokens if token.text not in numbers]
        if lines in usual or lines == ["column", "row"]:
            cell = (first, second) if lines in usual else (second, first)
            return next((card for card in deck.cards if cell_of(deck, card) == cell), None)
    return None


def one_by_one(deck: Deck, texts: Iterable[str]) -> Iterator[str]:
    """The texts, with cells that only spaces part, as in 'r1c1 r1c5', taken apart."""
    for text in texts:
        parts = re.split(r"\0\s*", re.sub(r"(\d+\D+\d+\S*)\s", "\\1\0", text[:400].strip()))
        are_cells = parts[1:] and all(typed_cell(deck, part) is not None for part in parts)
        yield from parts if are_cells and len(text) <= 400 else [text]


@lru_cache(maxsize=16)
def _lines(locale: Locale) -> Lexicon[str]:
    return Lexicon(
        locale, ((t, line) for line in ("row", "column") for t in spellings(line, locale))
    )
