"""Where the ink of a page lies, read from its scene. Much quicker than rendering it."""

from typing import NamedTuple

from deckgen.layout.flow import text_area, zoom
from deckgen.scene import Group, Path, Text, Use, bounds
from deckgen.scene.geometry import box_of
from deckgen.units import PT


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


class Column:
    """The text of a page, or on a wide paper of one of its columns."""

    def __init__(self, page, found, look, place):
        paper, self.place, self._look = look.paper, place, look
        area, self.zoom = text_area(paper), zoom(paper)
        top, height = area.y * self.zoom, area.height * self.zoom
        self.inks = [
            ink
            for ink in found
            if int(ink.left / page.width * paper.columns) == place[1]
            and ink.top < top + height + self.zoom
        ]
        self.fill = (max((ink.bottom for ink in self.inks), default=0) - top) / height
        self.headings = [
            ink
            for ink in self.inks
            if ink.text
            and ink.item.weight == "bold"
            and ink.item.size / PT / look.scale > 11.2
            and not ink.text.isdecimal()
            and len(ink.text) > 1
        ]
        # A chapter's title is larger than the headings within it.
        self.starts_chapter = any(
            ink.item.size > 16 * PT * look.scale and ink.top < top + 16 * look.scale * self.zoom
            for ink in self.headings
        )

    def line_runs(self):
        """The first and the last of each run of lines to write on, with nothing between them."""
        theme = self._look.theme
        styles = ((theme.soft, 0.3), (theme.line, 0.15))
        lines = [
            i for i in self.inks if i.kind == "line" and (i.item.stroke, i.item.width) in styles
        ]
        runs = []
        for line in sorted(lines, key=lambda ink: (round(ink.left), ink.top)):
            last = runs[-1][-1] if runs else None
            if (
                last
                and round(last.left) == round(line.left)
                and not any(
                    last.top < i.top
                    and i.bottom < line.top
                    and i.left < line.right
                    and i.right > line.left
                    and i.kind != "line"
                    for i in self.inks
                )
            ):
                runs[-1].append(line)
            else:
                runs.append([line])
        return [(run[0], run[-1]) for run in runs]


def columns(pages, look):
    """In reading order, each with its page's number and its own as `place`."""
    found = [
        Column(page, ink, look, (number, place))
        for number, (page, ink) in enumerate(((page, inks(page)) for page in pages), 1)
        for place in range(look.paper.columns)
    ]
    return [column for column in found if column.inks]
