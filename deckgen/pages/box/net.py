"""The shape of a tuck box laid flat: its panels, its outline and its folds."""

from dataclasses import dataclass

from deckgen.scene.geometry import CLOSE, Box, Outline, Point, circle, polyline, transformed
from deckgen.units import CardShape

PLAY = 1.5
"""How much larger than the stack of cards a box is, each way."""
_SHALLOWEST = 6.0


@dataclass(frozen=True)
class Net:
    """From left to right: glue flap, front, side, back, side. The lid hinges on the back."""

    width: float
    height: float
    depth: float

    @classmethod
    def around(cls, shape: CardShape, stack: float) -> "Net":
        return cls(shape.width + PLAY, shape.height + PLAY, max(_SHALLOWEST, stack + PLAY))

    @property
    def tuck(self) -> float:
        return min(16, self.height / 4)

    @property
    def notch(self) -> float:
        """The radius of the thumb's cutout in the front."""
        return min(9, self.width / 6)

    @property
    def front(self) -> Box:
        return Box(min(12, self.depth - 1), self.tuck + self.depth, self.width, self.height)

    @property
    def back(self) -> Box:
        return self.front._replace(x=self.front.right + self.depth)

    @property
    def sides(self) -> list[Box]:
        return [
            panel._replace(x=panel.right, width=self.depth) for panel in (self.front, self.back)
        ]

    @property
    def lid(self) -> Box:
        return self.back._replace(y=self.tuck, height=self.depth)

    @property
    def base(self) -> Box:
        return self.lid._replace(y=self.back.bottom)

    @property
    def flat(self) -> CardShape:
        """The rectangle that the whole net takes up."""
        return CardShape(self.sides[1].right, self.base.bottom, corner=0)

    def outline(self) -> Outline:
        front, (left, right), lid, base = self.front, self.sides, self.lid, self.base
        top, bottom, middle = front.y, front.bottom, front.center[0]
        dust = min(self.width / 2 - 1, max(self.depth, 10), self.depth + self.tuck)
        tab, slant = min(dust, self.depth), min(front.x * 0.6, self.height / 8)
        notch = tuple(circle(middle, top, self.notch)[2:4])
        # The circle runs clockwise; mirrored, it dips from left to right.
        notch = transformed(notch, (-1, 0, 0, 1, 2 * middle, 0))
        r, (x0, x1) = min(self.tuck, self.width / 3) * 0.7, (lid.x + 0.5, lid.right - 0.5)
        return (
            *polyline((0, top + slant), (front.x, top), (middle - self.notch, top)),
            *notch,
            *_lines(*_flap(left.x, left.right, top, -dust), (lid.x, lid.y), (x0, lid.y), (x0, r)),
            ("C", (x0, r * 0.45, x0 + r * 0.45, 0, x0 + r, 0)),
            ("L", (x1 - r, 0)),
            ("C", (x1 - r * 0.45, 0, x1, r * 0.45, x1, r)),
            *_lines((x1, lid.y), (lid.right, lid.y), *_flap(right.x, right.right, top, -dust)),
            *_lines(*_flap(right.right, right.x, bottom, tab)),
            *_lines((base.right, base.bottom), (base.x, base.bottom)),
            *_lines(*_flap(left.right, left.x, bottom, tab)),
            *_lines(*_flap(front.right, front.x, bottom, self.depth - 1)[1:], (0, bottom - slant)),
            CLOSE,
        )

    def folds(self) -> list[Outline]:
        front, (left, right), lid = self.front, self.sides, self.lid
        upright = (front.x, left.x, left.right, right.x)
        return [
            *(polyline((x, front.y), (x, front.bottom)) for x in upright),
            polyline((left.x, front.y), (right.right, front.y)),
            polyline((front.x, front.bottom), (right.right, front.bottom)),
            polyline((lid.x, lid.y), (lid.right, lid.y)),
        ]


def _flap(start: float, end: float, y: float, reach: float) -> list[Point]:
    """The corners of a flap that tapers from its hinge, so that it clears its neighbors."""
    taper = min(3, abs(end - start) / 4, abs(reach) / 3) * (1 if end > start else -1)
    return [(start, y), (start + taper, y + reach), (end - taper, y + reach), (end, y)]


def _lines(*points: Point) -> Outline:
    return tuple(("L", point) for point in points)
