"""Turning a layout round for readers who start at the right.

Pages are laid out from the left, and then mirrored. Lines and boxes flip. Text, pictures, symbols
and `Unmirrored` groups move to their mirrored place, and still face the same way.
"""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import lru_cache

from deckgen.scene import Group, Item, Path, Picture, Symbol, Text, Use
from deckgen.scene.geometry import Matrix, Outline, placing, transformed


@dataclass(frozen=True, slots=True)
class Unmirrored(Group):
    """A drawing whose left and right mean something, such as a grid or a sum."""

    middle: float = 0
    """The x of its center, in its own coordinates."""


class Reused(Symbol):
    """A piece of layout that a file stores once. Unlike a picture, it is mirrored."""


def mirrored(items: Iterable[Item], width: float) -> Group:
    """The items of a box this wide, with its left and right sides exchanged."""
    return Group([*map(_flipped, items)], placing(width, 0))


def _flipped(item: Item) -> Item:
    """About x = 0."""
    match item:
        case Text():
            return replace(item, x=-item.x - item.width)
        case Path():
            return replace(item, outline=_outline(item.outline))
        case Picture():
            return replace(item, box=item.box._replace(x=-item.box.right))
        case Unmirrored():
            return replace(item, transform=_matrix(item.transform, item.middle))
        case Group():
            items, clip = [*map(_flipped, item.items)], item.clip and _outline(item.clip)
            return replace(item, items=items, transform=_matrix(item.transform), clip=clip)
        case Use(Reused()):
            return Use(_symbol(item.symbol), _matrix(item.transform))
        case Use():
            return Use(item.symbol, _matrix(item.transform, item.symbol.box.center[0]))


def _matrix(matrix: Matrix, middle: float = 0) -> Matrix:
    """Flip about `middle`, apply the matrix, and flip about 0: so nothing is left flipped."""
    a, b, c, d, e, f = matrix
    return a, -b, -c, d, -e - 2 * middle * a, f + 2 * middle * b


def _outline(outline: Outline) -> Outline:
    return transformed(outline, (-1, 0, 0, 1, 0, 0))


@lru_cache(maxsize=1024)
def _symbol(symbol: Symbol) -> Symbol:
    return Reused([*map(_flipped, symbol.items)])
