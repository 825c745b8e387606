"""Where the ink of a page lies, read from its scene. Much quicker than rendering it."""

from typing import NamedTuple

from deckgen.scene import Group, Path, Text, Use, bounds
from deckgen.scene.geometry import box_of


class Ink(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float
    kind: str
    """'text', 'card', 'line' (a level one) or 'other'."""
    item: object
    scale: float

    @property
    def text(self):
        return self.item.text if self.kind == "text" else ""

    @property
    def points(self):
        return self.item.size * self.scale * 72 / 25.4


def inks(page):
    return list(_inks(page.items, 0, 0, 1))


def _is_card(item):
    first = item.symbol.items[0] if isinstance(item, Use) and item.symbol.items else None
    return isinstance(first, Path) and first.fill == "#ffffff" and item.symbol.box.width > 40


def _inks(items, x, y, scale):
    for item in items:
        is_card = _is_card(item)
        if isinstance(item, Group | Use) and not is_card and not item.transform[1]:
            inner = item.items if isinstance(item, Group) else item.symbol.items
            size, _, _, _, right, down = item.transform
            yield from _inks(inner, x + right * scale, y + down * scale, scale * size)
            continue
        if isinstance(item, Text):
            box, kind = (item.x, item.y - item.size * 0.7, item.width, item.size * 0.8), "text"
        elif isinstance(item, Path):
            box = box_of(item.outline)
            kind = (
                "line" if box and not box.height else "card" if item.dash == (1.1, 1.1) else "other"
            )
        else:
            box, kind = bounds([item]), "card" if is_card else "other"
        if box:
            left, top = x + box[0] * scale, y + box[1] * scale
            yield Ink(left, top, left + box[2] * scale, top + box[3] * scale, kind, item, scale)
