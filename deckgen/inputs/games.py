"""The deck with which a game is played."""

from contextlib import suppress
from functools import cache

from deckgen.decks import catalog
from deckgen.decks.model import AnyDeck
from deckgen.errors import OptionError
from deckgen.games.model import Game
from deckgen.games.rulebook import check_deck
from deckgen.inputs.common import DeckChoice, open_deck
from deckgen.pages.look import Look


def deck_in_play(game: Game, deck: AnyDeck, choice: DeckChoice, look: Look) -> AnyDeck:
    """The deck under the game's rule, if it takes that. One that does not suit is refused."""
    takes = catalog.ATTRIBUTE_DECKS.get(deck.name, ())
    if deck.family != "own" and not choice.rule and game.rule in takes:
        deck = look.localize(
            catalog.attribute_deck(deck.name, game.rule, choice.colors, choice.empty_card)
        )
    check_deck(game, deck)
    return deck


@cache
def decks_for(game: Game) -> tuple[str, ...]:
    """The built-in decks that it can be played with."""
    suited = []
    for name in catalog.SPOT_DECKS if game.rule == "spot" else catalog.ATTRIBUTE_DECKS:
        with suppress(OptionError):
            deck_in_play(game, open_deck(name, DeckChoice(), Look()), DeckChoice(), Look())
            suited.append(name)
    return tuple(suited)
