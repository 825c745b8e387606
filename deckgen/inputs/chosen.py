"""What can be said of a deck before it is opened, which is enough to tell which options apply."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from deckgen.decks import catalog
from deckgen.decks.model import Deck
from deckgen.options import FilePath

if TYPE_CHECKING:
    from deckgen.decks.spot import SpotDeck


@dataclass(frozen=True)
class ChosenDeck:
    """The fact `chosen`, for the cases of an option."""

    name: str
    is_file: bool = False
    file_rule: str = ""
    """The rule that a deck file is played by, once it has been read."""

    @property
    def is_spot(self) -> bool:
        return not self.is_file and self.name in catalog.SPOT_DECKS

    @property
    def rules(self) -> tuple[str, ...]:
        """Those of a built-in attribute deck. A deck file's are for its reader to check."""
        return () if self.is_file else catalog.ATTRIBUTE_DECKS.get(self.name, ())

    @property
    def usual_rule(self) -> str:
        return self.file_rule if self.is_file else (*self.rules, "spot")[0]


def chosen_of(deck: "Deck | SpotDeck") -> ChosenDeck:
    """The same of a deck that is open."""
    if isinstance(deck, Deck) and deck.family == "own":
        return ChosenDeck(deck.name, True, deck.rule.name)
    return ChosenDeck(deck.name)


def choose_deck(name: FilePath) -> ChosenDeck:
    if str(name).lower().endswith(".toml"):
        return ChosenDeck(str(name), is_file=True)
    return ChosenDeck(catalog.deck_name(str(name)))
