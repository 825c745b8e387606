"""A run's page style, with the theme that colors and names the cards."""

from dataclasses import dataclass, field

from deckgen.art.themes import CLASSIC, THEMES, Theme
from deckgen.decks.catalog import attribute_deck
from deckgen.decks.model import Deck
from deckgen.layout.page_style import PageStyle
from deckgen.units import PAPERS, Paper


@dataclass(frozen=True, eq=False)
class Look(PageStyle):
    paper: Paper = PAPERS["a4"]
    theme: Theme = CLASSIC
    zoom: float = 1
    """How much the drawing will be enlarged afterwards. Cards are drawn for that final size."""
    _localized: dict[Deck, Deck] = field(default_factory=dict, init=False, repr=False)

    def localize(self, deck: Deck) -> Deck:
        """The deck in this look's words. Every deck that reaches a page goes through here."""
        if deck not in self._localized:
            worded = self.theme.dress(deck).reworded(self.wording.word)
            self._localized[deck] = self._localized[worded] = worded
        return self._localized[deck]


def in_all_themes(deck: Deck) -> tuple[Deck, ...]:
    """A deck in each built-in theme's words, whichever it is in."""
    plain = deck if deck.family == "own" else attribute_deck(deck.name, **dict(deck.options))
    return tuple(dict.fromkeys(theme.dress(plain) for theme in THEMES.values()))
