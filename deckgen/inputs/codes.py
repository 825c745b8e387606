"""A puzzle from its printed code."""

import re
from dataclasses import replace
from functools import lru_cache, partial

from deckgen.decks.families import is_spot
from deckgen.decks.model import AnyDeck, Deck
from deckgen.engine import codes
from deckgen.engine.model import Puzzle
from deckgen.engine.registry import from_code
from deckgen.errors import DeckgenError
from deckgen.inputs.common import DeckChoice
from deckgen.inputs.spot import localize_spot
from deckgen.options import Unless, fields_of
from deckgen.pages.look import Look, in_all_themes

_OWN_SYMBOLS = ("pictures", "words", "pairs")
_NO_OWN_DECK = Unless(
    lambda deck, pictures, words, pairs: deck is pictures is words is pairs is None,
    to="a code, which names its own deck",
)
NAMED_BY_CODE = {f.name: _NO_OWN_DECK for f in fields_of(DeckChoice) if f.name not in _OWN_SYMBOLS}
"""The `UNLESS` of a command that opens codes."""


def is_meant_as_code(typed: str) -> bool:
    """Whether text that might name a card is a puzzle's code instead, if only a mistyped one."""
    text = typed.strip().upper()
    if not re.match(codes.VERSION + "[0-9A-Z]{4}", text):
        return False
    try:
        codes.decode(text)
    except DeckgenError:
        # A card's words do not mix letters and digits.
        return bool(re.search("[A-Z][0-9]|[0-9][A-Z]", text))
    return True


@lru_cache(maxsize=32)
def _in_any_words(look: Look, deck: Deck) -> Deck:
    """A code does not say which theme its sheet had."""
    return replace(look.localize(deck), synonyms=in_all_themes(deck))


def open_code(code: str, deck: AnyDeck | None, look: Look) -> Puzzle:
    """The puzzle that a code describes. Only a user's own deck has to be named again."""
    puzzle = from_code(code, deck, partial(_in_any_words, look))
    if not is_spot(symbols := puzzle.deck):
        return puzzle
    return replace(
        puzzle,
        deck=replace(
            localize_spot(symbols, look),
            in_language=lambda locale: localize_spot(symbols, look.in_language(locale)),
        ),
    )


def deck_in_words(deck: AnyDeck, look: Look) -> AnyDeck:
    """A deck that is open already, in the words of a look that differs only in its language."""
    if is_spot(deck):
        return localize_spot(deck, look)
    assert isinstance(deck, Deck)
    return look.localize(deck)


def in_words(puzzle: Puzzle, look: Look) -> Puzzle:
    """Likewise a puzzle."""
    if puzzle.deck.locale is look.locale:
        return puzzle
    localize = puzzle.localize
    deck = deck_in_words(puzzle.deck, look)
    return replace(puzzle, deck=deck, localize=lambda other: look.localize(localize(other)))
