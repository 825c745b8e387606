"""Cells of a deck's grid, as people name them."""

import re

from deckgen.decks.grid import grid
from deckgen.decks.model import Deck


def cell_of(deck: Deck, card: int) -> tuple[int, int]:
    """A card's row and column, from 1."""
    row, column = grid(deck).places[card]
    return row + 1, column + 1


def cell_name(deck: Deck, card: int) -> str:
    return "r{}c{}".format(*cell_of(deck, card))


def typed_cell(deck: Deck, text: str) -> int | None:
    """The card at 'r3c7', 'row 3 column 7' or '(3 7)', if that is what the text is."""
    pattern = r"\W*(?:r|row)?\s*([0-9]{1,2})(?:\W*(?:c|col|column)\s*|\W+)([0-9]{1,2})\W*"
    found = re.fullmatch(pattern, text.lower()[:40])
    cell = found and (int(found[1]), int(found[2]))
    return next((card for card in deck.cards if cell_of(deck, card) == cell), None)
