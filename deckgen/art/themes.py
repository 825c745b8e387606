"""Themes: the colors of the cards, and the words for them."""

from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache
from typing import Literal

from deckgen.art.colors import is_web_color
from deckgen.decks.model import Attribute, Deck, Value

INK = "#1d2228"
BLACK = "#000000"
WHITE = "#ffffff"

# What mono makes of each color. Where cards also have a shading, a pattern would be mistaken for
# it, so color becomes a mark in the middle of the symbol.
PATTERNS = {
    "red": "black",
    "green": "striped",
    "yellow": "white",
    "blue": "dotted",
    "pink": "checked",
    "purple": "zigzag",
}
MARKS = {"green": "dotted", "red": "crossed", "purple": "unmarked", "blue": "ringed"}
BACKGROUNDS = ("plain", "framed", "dotted", "wavy", "hatched")
BORDERS = ("none", "solid", "dashed", "double", "dotted")


@dataclass(frozen=True, eq=False)
class Theme:
    name: str
    colors: Mapping[str, str]
    """The ink for red, green, yellow, blue, pink and purple."""
    words: Mapping[str, str] = field(default_factory=dict)
    """What sheets and keys call a color, where not by its own name."""
    style: Literal["solid", "light", "mono"] = "solid"
    """Light leaves out large fills; mono uses black alone."""
    ink: str = INK
    soft: str = "#5b6470"
    """For text that matters less."""
    line: str = "#9aa3ad"
    tint: str | None = "#f1f4f7"
    """Behind a panel."""
    accent: str = "#1f4e8c"

    def applied_to(self, deck: Deck) -> Deck:
        """The same cards and codes, with the looks and words that this theme gives their colors."""
        return _themed(self, deck) if self.style == "mono" or self.words else deck


CLASSIC = Theme(
    "classic",
    {
        "red": "#e41713",
        "green": "#1ba586",
        "yellow": "#f9d312",
        "blue": "#1971e2",
        "pink": "#fb9ccb",
        "purple": "#5c228e",
    },
)
THEMES = {
    theme.name: theme
    for theme in (
        CLASSIC,
        Theme("mono", CLASSIC.colors, {}, "mono", BLACK, BLACK, BLACK, None, BLACK),
        replace(CLASSIC, name="ink-saver", style="light", tint=None),
        Theme("pink", {**CLASSIC.colors, "red": "#ff8fcf"}, {"red": "pink"}),
    )
}


def is_color(look: Hashable) -> bool:
    return isinstance(look, str) and (look in CLASSIC.colors or look.startswith("#"))


def _color_of(value: Value) -> str | None:
    """An item's look is its shape and its color."""
    look = value.look[1] if isinstance(value.look, tuple) else value.look
    return str(look) if is_color(look) else None


def _restyled(
    attribute: Attribute, styles: Mapping[str, tuple[str, str]], rename: bool
) -> Attribute:
    """Give colors new looks and words. A user's own word for a value stays, unless `rename`."""
    values = []
    for value in attribute.values:
        color = _color_of(value)
        if color and color in styles:
            look, word = styles[color]
            if rename or value.word == color or (color[0] == "#" and is_web_color(value.word)):
                value = replace(value, word=word, plural=word)
            old = value.look
            value = replace(value, look=(old[0], look) if isinstance(old, tuple) else look)
        values.append(value)
    named = values[-1] if attribute.shown == "item" else attribute
    return replace(attribute, values=tuple(values), word=named.word, plural=named.plural)


@lru_cache(maxsize=64)
def _themed(theme: Theme, deck: Deck) -> Deck:
    colors = [c for a in deck.attributes for v in a.values if (c := _color_of(v))]
    if theme.style == "mono":
        attributes = tuple(_in_mono(attribute, deck, colors) for attribute in deck.attributes)
    else:
        # Socks has a pink of its own, so there the pink theme must leave red as it is.
        taken = {theme.words.get(color, color) for color in colors if color not in theme.words}
        styles = {
            color: (CLASSIC.colors[color], color) if word in taken else (theme.colors[color], word)
            for color, word in theme.words.items()
        }
        attributes = tuple(_restyled(attribute, styles, False) for attribute in deck.attributes)
    return deck if attributes == deck.attributes else replace(deck, attributes=attributes)


def _in_mono(attribute: Attribute, deck: Deck, all_colors: Sequence[str]) -> Attribute:
    colors = [c for value in attribute.values if (c := _color_of(value))]
    if not colors:
        return attribute
    if attribute.shown == "item":
        return _restyled(attribute, _allotted(all_colors, PATTERNS, list(PATTERNS.values())), False)
    if attribute.shown != "color":
        styles = BACKGROUNDS if attribute.shown == "background" else BORDERS[1:]
        free = [s for s in styles if all(s != value.look for value in attribute.values)]
        has_border = any(other.shown == "border" for other in deck.attributes)
        free = [s for s in free if not (s == "framed" and has_border)]
        return _restyled(attribute, _allotted(colors, {}, free), True)
    shaded = any(other.shown == "fill" for other in deck.attributes)
    table, word = (MARKS, "mark") if shaded else (PATTERNS, "pattern")
    attribute = _restyled(attribute, _allotted(colors, table, list(table.values())), True)
    return replace(attribute, word=word, plural=word + "s")


def _allotted(
    colors: Sequence[str], usual: Mapping[str, str], styles: Sequence[str]
) -> dict[str, tuple[str, str]]:
    """A style for each color: its usual one, else one that no other color has."""
    free = [style for style in styles if style not in map(usual.get, colors)] or list(styles)
    others = [color for color in dict.fromkeys(colors) if color not in usual]
    allotted = {**usual, **{color: free[i % len(free)] for i, color in enumerate(others)}}
    return {color: (style, style) for color, style in allotted.items()}
