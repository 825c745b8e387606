"""What all pages of a run share: paper, inks, wording and type."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass, field
from typing import Literal, Protocol

from deckgen.grammar import Locale
from deckgen.scene import Item, Weight
from deckgen.scene.mirror import mirrored
from deckgen.text.lines import Style
from deckgen.text.scripts import Script, script_for
from deckgen.units import Paper
from deckgen.wording import Phrase, Wording, built_in

LARGE_PRINT = 1.5
"""The scale that makes body type 16 points."""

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


class Inks(Protocol):
    """The colors of a theme that are not the cards'."""

    @property
    def ink(self) -> str: ...
    @property
    def soft(self) -> str: ...
    @property
    def line(self) -> str: ...
    @property
    def accent(self) -> str: ...
    @property
    def tint(self) -> str | None: ...


@dataclass(frozen=True, eq=False)
class PageStyle:
    paper: Paper
    theme: Inks
    wording: Wording = field(default_factory=built_in)
    font: str | None = None
    scale: float = 1
    """How much larger than usual type and cards are: more than 1 for large print."""
    dpi: int = 300
    _styles: dict[Role, Style] = field(default_factory=dict, init=False, repr=False)
    _said: dict[Hashable, str] = field(default_factory=dict, init=False, repr=False)

    @property
    def locale(self) -> Locale:
        return self.wording.locale

    @property
    def script(self) -> Script:
        return script_for(self.locale.code, self.locale.is_right_to_left)

    def directed(self, items: Sequence[Item], width: float) -> Sequence[Item]:
        """What was laid out from the left in a box this wide, as the language reads it."""
        return [mirrored(items, width)] if self.locale.is_right_to_left else items

    def style(self, role: Role) -> Style:
        if role not in self._styles:
            points, weight, color = _TYPE[role]
            ink = getattr(self.theme, color)
            self._styles[role] = Style(points * self.scale, weight, ink, self.font, self.script)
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
