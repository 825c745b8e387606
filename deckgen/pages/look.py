"""A run's page style, with the theme that colors and names the cards."""

from dataclasses import dataclass, field, replace

from deckgen.art.themes import CLASSIC, THEMES, Theme
from deckgen.decks.catalog import attribute_deck
from deckgen.decks.model import Deck
from deckgen.grammar import Locale
from deckgen.layout import flow
from deckgen.layout.page_style import PageStyle
from deckgen.units import PAPERS, Paper
from deckgen.wording import Phrase


@dataclass(frozen=True, eq=False)
class Look(PageStyle):
    paper: Paper = PAPERS["a4"]
    theme: Theme = CLASSIC
    zoom: float = 1
    """How much the drawing will be enlarged afterwards. Cards are drawn for that final size."""
    has_bubbles: bool = False
    """Answers are given by filling in bubbles, and not in blanks."""
    _localized: dict[Deck, Deck] = field(default_factory=dict, init=False, repr=False)
    _on: dict[Paper, "Look"] = field(default_factory=dict, init=False, repr=False)
    _in: dict[Locale, "Look"] = field(default_factory=dict, init=False, repr=False)

    def say(self, phrase: Phrase | str) -> str:
        if self.has_bubbles and isinstance(phrase, Phrase):
            phrase = phrase.for_choosing()
        return super().say(phrase)

    def localize(self, deck: Deck) -> Deck:
        """The deck in this look's words. Every deck that reaches a page goes through here."""
        if deck not in self._localized:
            worded = self.theme.applied_to(deck.unworded).in_language(
                self.locale, self.wording.noun
            )
            self._localized[deck] = self._localized[worded] = worded
        return self._localized[deck]

    def on(self, paper: Paper) -> "Look":
        """This look on another paper. It is one object each time, as looks key caches."""
        if paper != self.paper and paper not in self._on:
            self._on[paper] = replace(self, paper=paper)
        return self._on.get(paper, self)

    def in_language(self, locale: Locale) -> "Look":
        """This look in another language, and likewise one object each time."""
        if locale is not self.locale and locale not in self._in:
            self._in[locale] = replace(self, wording=self.wording.in_language(locale))
        return self._in.get(locale, self)

    def in_columns(self) -> "Look":
        """For running text, which on a wide paper goes in two columns."""
        return self.on(flow.in_columns(self.paper, self.scale))


def in_all_themes(deck: Deck) -> tuple[Deck, ...]:
    """A deck in each built-in theme's words, whichever it is in."""
    is_own = deck.family == "own"
    plain = deck.unworded if is_own else attribute_deck(deck.name, **dict(deck.options))
    return tuple(dict.fromkeys(theme.applied_to(plain) for theme in THEMES.values()))
