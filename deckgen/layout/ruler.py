"""The ruler and the line of advice that go in the strips beside a sheet's drawing."""

from dataclasses import dataclass, replace

from deckgen.layout.flow import Block, beside
from deckgen.layout.page_style import PageStyle
from deckgen.scene import Group, Item, Path
from deckgen.scene.geometry import Box, Point, placing, polyline
from deckgen.text.lines import Style, line, shrunk, width
from deckgen.units import INCH, PT
from deckgen.wording import Phrase

DEPTH = 4.0
"""How deep a strip is, where there is room."""
_THINNEST = 1.2
_CLEAR = 0.2
_APART = 6.0


@dataclass(frozen=True)
class Strips:
    """Two strips just inside the margin: at the top and bottom, or else at the sides."""

    printable: Box
    depth: float
    sideways: bool

    @property
    def length(self) -> float:
        return (self.printable.height if self.sideways else self.printable.width) - 2

    @property
    def between(self) -> Box:
        """What is left for the drawing and its marks."""
        box, used = self.printable.inset(_CLEAR), self.depth * 1.3
        if self.sideways:
            return Box(box.x + used, box.y, box.width - 2 * used, box.height)
        return Box(box.x, box.y + used, box.width, box.height - 2 * used)

    def head(self, text: str, look: PageStyle) -> list[Item]:
        """One line in the first strip, as large as fits."""
        if not self.depth:
            return []
        style = replace(look.style("small"), points=min(8, self.depth / PT))
        style = shrunk(text, style, self.length)
        baseline = (self.depth + style.size) / 2 - style.size * 0.24
        words = line(text, self.length / 2, baseline, style, "center")
        return [self._placed(Block(self.length, self.depth, [words]), last=False)]

    def foot(self, look: PageStyle, credit: str = "") -> list[Item]:
        """The second strip: a metric ruler, then a credit, or else inches if there is room."""
        style = replace(look.style("small"), points=min(6.5, self.depth / PT))
        wanted = min(width(credit, style) + _APART, 0.6 * self.length) if credit else 0
        centimeters = min(10, int((self.length - wanted) / 10) - 1)
        if not self.depth or centimeters < 1:
            return []
        blocks = [ruler(centimeters, "cm", self.depth, look)]
        room = self.length - blocks[0].width - _APART
        if credit:
            style = shrunk(credit, style, room)
            words = line(credit, 0, self.depth - 0.24 * style.size, style)
            blocks.append(Block(width(credit, style), self.depth, [words]))
        elif room > 3 * INCH + _APART:
            blocks.append(ruler(3, "in", self.depth, look))
        return [self._placed(beside(blocks, _APART, "bottom"), last=True)]

    def _placed(self, block: Block, last: bool) -> Group:
        box, (x, y) = self.printable, self.printable.center
        if self.sideways:
            left = box.right - self.depth - _CLEAR if last else box.x + _CLEAR
            return Group(block.items, placing(left, y + block.width / 2, turn=-90))
        top = box.bottom - self.depth - _CLEAR if last else box.y + _CLEAR
        return block.at(x - block.width / 2, top)


def strips(printable: Box, spare: Point) -> Strips:
    """`spare` is the free room at the sides, and at top and bottom. Too little gives depth 0."""
    sideways = spare[1] < 1.5 * DEPTH and spare[0] > spare[1]
    room = spare[0] if sideways else spare[1]
    # A roomy strip leaves some of its depth to the cut marks.
    depth = min(DEPTH, max(room * 0.62, min(room - 2 * _CLEAR, 2.2)))
    return Strips(printable, depth if depth >= _THINNEST else 0, sideways)


def ruler(count: int, unit: str, depth: float, look: PageStyle) -> Block:
    """A ruler of whole centimeters or inches, with its numbers beside the long ticks."""
    step, parts = (INCH, 8) if unit == "in" else (10, 10)
    style = Style(
        min(8, depth * 0.8 / PT), color=look.theme.ink, font=look.font, script=look.script
    )
    outline = polyline((0, depth), (count * step, depth))
    for place in range(count * parts + 1):
        share = 1 if place % parts == 0 else 0.45 if place % (parts // 2) == 0 else 0.25
        x = place * step / parts
        outline += polyline((x, depth), (x, depth * (1 - share)))
    end = look.say(Phrase("printing", "ruler", {"count": count, "unit": unit}))
    labels = [*map(str, range(count)), end]
    items: list[Item] = [Path(outline, stroke=look.theme.ink, width=0.12)]
    items += [line(t, n * step + 0.6, style.cap_height + 0.05, style) for n, t in enumerate(labels)]
    return Block(count * step + 0.6 + width(end, style), depth, items)
