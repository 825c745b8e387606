"""What all pages of a run share: paper, theme, wording and type."""

from collections.abc import Hashable
from dataclasses import dataclass, field
from typing import Literal

from deckgen.art.themes import CLASSIC, Theme
from deckgen.decks.model import Deck
from deckgen.scene import Weight
from deckgen.text.lines import Style
from deckgen.units import PAPERS, Paper
from deckgen.wording import Phrase, Wording, built_in

Role = Literal[
    "title",
    "heading",
    "subheading",
    "body",
    "strong",
    "label",
    "rule",
    "reason",
    "caption",
    "small",
    "fine",
]

_TYPE: dict[Role, tuple[float, Weight, str]] = {
    "title": (22, "bold", "accent"),
    "heading": (14, "bold", "accent"),
    "subheading": (11.5, "bold", "ink"),
    "body": (11, "regular", "ink"),
    "strong": (11, "bold", "ink"),
    "label": (10, "bold", "ink"),
    "rule": (10.5, "regular", "ink"),
    "reason": (9.5, "regular", "ink"),
    "caption": (9, "bold", "soft"),
    "small": (9, "regular", "ink"),
    "fine": (8, "regular", "soft"),
}


def _is_plain(value: object) -> bool:
    if isinstance(value, tuple):
        return all(map(_is_plain, value))
    return value is None or isinstance(value, (str, int))


@dataclass(frozen=True, eq=False)
class Look:
    paper: Paper = PAPERS["a4"]
    theme: Theme = CLASSIC
    wording: Wording = field(default_factory=built_in)
    font: str | None = None
    scale: float = 1
    """How much larger than usual type and cards are: more than 1 for large print."""
    dpi: int = 300
    _styles: dict[Role, Style] = field(default_factory=dict, init=False, repr=False)
    _said: dict[Hashable, str] = field(default_factory=dict, init=False, repr=False)
    _dressed: dict[Deck, Deck] = field(default_factory=dict, init=False, repr=False)

    def style(self, role: Role) -> Style:
        if role not in self._styles:
            points, weight, color = _TYPE[role]
            ink = getattr(self.theme, color)
            self._styles[role] = Style(points * self.scale, weight, ink, self.font)
        return self._styles[role]

    def say(self, phrase: Phrase | str) -> str:
        """The words. A thousand puzzles repeat a few phrases, so those are said once."""
        if isinstance(phrase, str):
            return phrase
        key = (phrase.template, phrase.block, *phrase.values.items())
        if not all(map(_is_plain, phrase.values.values())):
            return self.wording.say(phrase)
        if key not in self._said:
            self._said[key] = self.wording.say(phrase)
        return self._said[key]

    def dress(self, deck: Deck) -> Deck:
        """The deck in this look's words. Every deck that reaches a page goes through here."""
        if deck not in self._dressed:
            dressed = self.theme.dress(deck).reworded(self.wording.word)
            self._dressed[deck] = self._dressed[dressed] = dressed
        return self._dressed[deck]
