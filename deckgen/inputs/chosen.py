"""What can be said of a deck before it is opened, which is enough to tell which options apply."""

from dataclasses import dataclass

from deckgen.decks import catalog
from deckgen.decks.model import AnyDeck
from deckgen.options import FilePath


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


def chosen_of(deck: AnyDeck) -> ChosenDeck:
    """The same of a deck that is open."""
    if deck.family == "own":
        return ChosenDeck(deck.name, True, deck.rule_name)
    return ChosenDeck(deck.name)


def choose_deck(name: FilePath) -> ChosenDeck:
    if str(name).lower().endswith(".toml"):
        return ChosenDeck(str(name), is_file=True)
    return ChosenDeck(catalog.deck_name(str(name)))
