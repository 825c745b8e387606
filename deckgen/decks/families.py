"""Telling a Spot it! deck from an attribute deck."""

from typing import TYPE_CHECKING, TypeGuard

from deckgen.decks.model import AnyDeck

if TYPE_CHECKING:
    from deckgen.decks.spot import SpotDeck


def is_spot(deck: AnyDeck) -> "TypeGuard[SpotDeck]":
    """Like `isinstance`, but without loading the Spot it! modules, which few runs need."""
    return deck.family == "spot"
