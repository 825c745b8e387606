"""A card's outline."""

from functools import lru_cache

from deckgen.scene.geometry import Outline, Point, circle, polar, polygon, rectangle
from deckgen.units import CardShape


@lru_cache(maxsize=64)
def edge(shape: CardShape, bleed: float = 0) -> Outline:
    """The line along which a card is cut, or one that lies `bleed` outside it."""
    if shape.round:
        return circle(shape.width / 2, shape.height / 2, shape.width / 2 + bleed)
    if shape.hexagon:
        return polygon(*_hexagon(shape, bleed))
    corner = shape.corner + bleed if shape.corner else 0
    return rectangle(-bleed, -bleed, shape.width + 2 * bleed, shape.height + 2 * bleed, corner)


def _hexagon(shape: CardShape, bleed: float = 0) -> list[Point]:
    radius = shape.width / 2 * (1 + 2 * bleed / shape.height)
    corners = (polar(radius, degrees) for degrees in range(30, 360, 60))
    return [(shape.width / 2 + x, shape.height / 2 + y) for x, y in corners]
