"""What can be said of a deck before it is opened, which is enough to tell which options apply."""

from dataclasses import dataclass

from deckgen.decks import catalog
from deckgen.options import FilePath


@dataclass(frozen=True)
class ChosenDeck:
    """The fact `chosen`, for the cases of an option."""

    name: str
    is_file: bool = False

    @property
    def is_spot(self) -> bool:
        return not self.is_file and self.name in catalog.SPOT_DECKS

    @property
    def rules(self) -> tuple[str, ...]:
        """Those of a built-in attribute deck. A deck file's are for its reader to check."""
        return () if self.is_file else catalog.ATTRIBUTE_DECKS.get(self.name, ())


def choose_deck(name: FilePath) -> ChosenDeck:
    if str(name).lower().endswith(".toml"):
        return ChosenDeck(str(name), is_file=True)
    return ChosenDeck(catalog.deck_name(str(name)))
