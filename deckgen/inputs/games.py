"""The deck with which a game is played."""

from typing import TYPE_CHECKING

from deckgen.decks import catalog
from deckgen.decks.model import Deck
from deckgen.games.model import Game
from deckgen.games.rulebook import check_deck
from deckgen.inputs.common import DeckChoice
from deckgen.pages.look import Look

if TYPE_CHECKING:
    from deckgen.decks.spot import SpotDeck


def deck_in_play(
    game: Game, deck: "Deck | SpotDeck", choice: DeckChoice, look: Look
) -> "Deck | SpotDeck":
    """The deck under the game's rule, if it takes that. One that does not suit is refused."""
    takes = catalog.ATTRIBUTE_DECKS.get(deck.name, ())
    if isinstance(deck, Deck) and deck.family != "own" and not choice.rule and game.rule in takes:
        deck = look.dress(
            catalog.attribute_deck(deck.name, game.rule, choice.colors, choice.empty_card)
        )
    check_deck(game, deck)
    return deck
