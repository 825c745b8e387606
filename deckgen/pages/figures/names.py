"""What a deck's patterns and shapes are called, for a reader who must name a card."""

from functools import lru_cache
from typing import Any

from deckgen.art import backgrounds, mono
from deckgen.art.shapes import WIDE
from deckgen.art.symbols import symbol
from deckgen.art.themes import WHITE, Theme
from deckgen.decks.model import Attribute, Deck, Shown, Value
from deckgen.layout.card_edge import edge
from deckgen.layout.flow import Block, beside, flowed, words
from deckgen.pages.look import Look
from deckgen.scene import Group, Item, Path, Symbol
from deckgen.scene.geometry import placing
from deckgen.scene.mirror import Unmirrored
from deckgen.units import CardShape

_SWATCH = 4.8
_TILE = CardShape(40, 40, safe=2)
_NEUTRAL = "#9aa3ad"


@lru_cache(maxsize=32)
def names_block(deck: Deck, look: Look, width: float) -> Block:
    """Each value's picture and word. An attribute's values stay on one line where they fit."""
    named = [a for a in deck.varying if a.shown != "count"]
    groups = [
        [named_swatch(deck, a, value, look, width) for value in used_values(deck, a)] for a in named
    ]
    if deck.has_items:
        groups = [[item for group in groups for item in group]]
    rows = [flowed(group, width, 2.6 * look.scale, 1.5, "center") for group in groups]
    return flowed(rows, width, 6 * look.scale, 1.5, "center").reused()


def used_values(deck: Deck, attribute: Attribute) -> list[Value]:
    if attribute.shown == "item":
        return [attribute.values[1]]
    place = deck.attributes.index(attribute)
    return [attribute.values[i] for i in sorted({deck.digits(card)[place] for card in deck.cards})]


def named_swatch(deck: Deck, attribute: Attribute, value: Value, look: Look, width: float) -> Block:
    is_shaded = any(other.shown == "fill" for other in deck.attributes)
    size = _SWATCH * look.scale * (1.35 if attribute.shown in ("background", "border") else 1)
    # A wide shape is half as high, and so may be larger.
    across = size * (1.5 if value.look in WIDE else 1)
    drawn = _swatch(attribute.shown, value.look, is_shaded, look.theme)
    swatch = Block(across, size, [Unmirrored([drawn], placing(across / 2, size / 2, across))])
    return beside(
        [swatch, words(value.word, look.style("small"), width - across - 2)], 1.2, "center"
    )


def _swatch(shown: Shown, drawn: Any, is_shaded: bool, theme: Theme) -> Item:
    """About 1 across, round the origin. It shows the one value, and is neutral in all else."""
    is_mono = theme.style == "mono"
    grain = (mono.COARSE_WIDE if drawn in WIDE else mono.COARSE) if is_mono else mono.FINE
    match shown:
        case "item":
            return symbol(drawn[0], drawn[1], None, theme, grain).at()
        case "shape":
            plain = ("white" if is_mono else _NEUTRAL) if isinstance(drawn, str) else None
            return symbol(drawn, plain, None, theme, grain).at()
        case "color" if is_mono and is_shaded:
            mark = Symbol(mono.marked(drawn)).at(scale=2.3)
            return Group([symbol("square", "white", None, theme, grain).at(), mark])
        case "color":
            return symbol("square", drawn, None, theme, grain).at()
        case "fill":
            return symbol("square", None if is_mono else theme.soft, drawn, theme, grain).at()
    if shown == "border":
        art = backgrounds.border(drawn, _TILE, theme, True)
    elif is_mono:
        art = backgrounds.bands(drawn, _TILE, 0)
    else:
        art = backgrounds.background(drawn, _TILE, 0, theme)
        if drawn in backgrounds.TEXTURED:
            # A whole card's texture would be too fine to see, so this shows its middle.
            middle = art.at(-_TILE.width, -_TILE.height, 3)
            art = Symbol([Group([middle], clip=backgrounds.panel(_TILE))])
    tile: list[Item] = [Path(edge(_TILE), WHITE, theme.soft, 1.3), art.at()]
    return Group(tile, placing(-0.5, -0.5, 1 / _TILE.width))
