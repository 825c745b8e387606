"""One place of a figure: a card, an empty card, a card's digits, or a single Spot it! symbol."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import lru_cache
from typing import TYPE_CHECKING

from deckgen import units
from deckgen.art.attribute_faces import attribute_face
from deckgen.art.faces import SMALL_CARD, faces
from deckgen.art.themes import WHITE, Theme
from deckgen.decks.families import is_spot
from deckgen.decks.model import AnyDeck, Deck
from deckgen.engine.figures import Cell, Figure
from deckgen.layout.card_edge import edge
from deckgen.layout.flow import zoom
from deckgen.pages.look import Look
from deckgen.scene import Item, Path, Symbol
from deckgen.scene.geometry import Box, Outline, circle, placing, polyline, rectangle, transformed
from deckgen.text.lines import centered, shrunk

if TYPE_CHECKING:
    from deckgen.decks.spot import SpotDeck

_shape = lru_cache(maxsize=16)(units.card_size)
_THINNEST_LINE = 0.21
"""What a copier keeps for sure."""
_SYMBOL_SHARE = 0.8
_SOCKS_SHARE, _SOCK_CARD_SHARE = 1.0, 2.3
"""A Baby Spot it! symbol holds up to three socks, so it and its card take more room."""
_LARGEST_SYMBOL = 15.0
"""Beside whole cards, a symbol larger than this keeps some room round it."""


def cell_size(deck: AnyDeck, cells: Sequence[Cell], card: float) -> tuple[float, float]:
    """The width and height of a place, where an ordinary card would be `card` wide."""
    shape = _shape(deck.size)
    if not is_spot(deck):
        width = card if shape.height > shape.width else card * 1.2
    elif cells and all(cell.shown == "symbol" for cell in cells):
        side = card * (_SOCKS_SHARE if _has_socks(deck) else _SYMBOL_SHARE)
        return side, side
    elif _has_socks(deck):
        width = card * _SOCK_CARD_SHARE
    else:
        # Each symbol gets about the same area; more on the smallest cards, which young readers use.
        width = card * max(1.7, 0.8 * math.sqrt(deck.order + 1))
    return width, width * shape.height / shape.width


def _has_socks(deck: "SpotDeck") -> bool:
    return deck.name == "baby-spot-it"


def prepare(figures: Iterable[Figure], look: Look) -> None:
    """Pack all the Spot it! cards of these figures at once, which is faster than one by one."""
    wanted: dict[SpotDeck, set[int]] = {}
    for figure in figures:
        if is_spot(figure.deck):
            cards = (c.card for c in figure.cells if c.card is not None and c.shown == "face")
            wanted.setdefault(figure.deck, set()).update(cards)
    for deck, chosen in wanted.items():
        if chosen:
            faces(deck, sorted(chosen), _shape(deck.size), look.theme)


def card_picture(deck: AnyDeck, card: int, theme: Theme, width: float | None = None) -> Symbol:
    """A card with its edge, at the deck's own size, to be scaled to about `width`."""
    shape = _shape(deck.size)
    scale = width / shape.width if width else 1
    rim = 0.75 if isinstance(deck, Deck) else 0.55
    if theme.style == "mono":
        # In steps, so that figures of nearly one size share their drawings.
        rim = max(rim, math.ceil(_THINNEST_LINE / scale * 4) / 4)
    return _picture(deck, card, theme, rim, min(shape.width, shape.height) * scale < SMALL_CARD)


@lru_cache(maxsize=8192)
def _picture(deck: AnyDeck, card: int, theme: Theme, rim: float, is_small: bool) -> Symbol:
    shape = _shape(deck.size)
    if isinstance(deck, Deck) and is_small:
        # Nobody cuts it out, so its art may come closer to the edge.
        close = replace(shape, safe=min(shape.safe, shape.width * 0.04))
        face = attribute_face(deck, card, close, theme, is_small)
    else:
        face = faces(deck, [card], shape, theme)[card]
    return Symbol([Path(edge(shape), WHITE, theme.soft, rim), face.at()])


def cell_items(deck: AnyDeck, cell: Cell, box: Box, look: Look) -> list[Item]:
    """What a cell shows in its box, with its mark but not its label."""
    theme = look.theme
    items: list[Item]
    if cell.shown == "symbol" and box.width > _LARGEST_SYMBOL:
        box = box.inset(min(box.width * 0.2, (box.width - _LARGEST_SYMBOL) / 2))
    if cell.card is None:
        items = [Path(_outline(deck, box), WHITE, theme.soft, 0.3, (1.1, 1.1))]
    elif cell.shown == "bits" and isinstance(deck, Deck):
        digits = deck.vector(cell.card)
        style = shrunk(digits, replace(look.style("strong"), points=40), box.width * 0.82)
        items = [Path(_outline(deck, box), WHITE, theme.soft), centered(digits, *box.center, style)]
    elif cell.shown == "symbol" and is_spot(deck):
        from deckgen.art.spot_faces import symbol_art

        art = symbol_art(deck, deck.symbols[cell.card], theme)
        items = [art.at(*box.center, box.width * 0.86)]
    else:
        scale = box.width / _shape(deck.size).width
        picture = card_picture(deck, cell.card, theme, box.width * look.zoom * zoom(look.paper))
        items = [picture.at(box.x, box.y, scale)]
    return items + _mark(deck, cell, box, theme) if cell.mark else items


def _mark(deck: AnyDeck, cell: Cell, box: Box, theme: Theme) -> list[Item]:
    """Marks differ in form, not just in color, so that they survive a copier."""
    weight = min(0.8, max(0.45, box.width * 0.04))
    if cell.mark == "faded":
        # Black that is veiled by half still comes out of a copier.
        veil = 0.5 if theme.style == "mono" else 0.72
        return [Path(_outline(deck, box, weight / 2), WHITE, opacity=veil)]
    if cell.mark == "given":
        return [Path(_outline(deck, box), None, theme.ink, weight)]
    if cell.mark == "answer":
        ring = _outline(deck, box, weight * 1.1, cell.shown == "symbol")
        return [Path(ring, None, theme.accent, weight)]
    x, y, width, height = box.inset(box.width * 0.06)
    cross = polyline((x, y), (x + width, y + height)) + polyline((x + width, y), (x, y + height))
    return [Path(cross, None, WHITE, weight * 2), Path(cross, None, theme.ink, weight)]


def _outline(deck: AnyDeck, box: Box, outside: float = 0, square: bool = False) -> Outline:
    shape = _shape(deck.size)
    if shape.round and not square:
        return circle(*box.center, box.width / 2 + outside)
    if shape.hexagon and not square:
        scale = box.width / shape.width
        return transformed(edge(shape, outside / scale), placing(box.x, box.y, scale))
    return rectangle(*box.inset(-outside), shape.corner * box.width / shape.width + outside)
