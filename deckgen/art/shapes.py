"""The outlines of the symbols. Each is centered on the origin and about 1 across."""

import math
from bisect import bisect
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import accumulate

from deckgen.scene.geometry import (
    CLOSE,
    Outline,
    Point,
    circle,
    placing,
    polar,
    polygon,
    rectangle,
    smooth,
    transformed,
)

WIDE = ("oval", "diamond", "squiggle")
"""These are half as high as they are wide."""


def _ribbon(spine: Sequence[Point], half_width: float) -> Outline:
    """A band with round ends along a curve."""
    ends = [spine[0], *spine, spine[-1]]
    angles = [
        math.atan2(after[1] - before[1], after[0] - before[0])
        for before, after in zip(ends, ends[2:], strict=False)
    ]

    def beside(i: int, degrees: float) -> Point:
        angle = angles[i] + math.radians(degrees)
        x, y = spine[i]
        return x + half_width * math.cos(angle), y + half_width * math.sin(angle)

    places = range(len(spine))
    points = [beside(i, -90) for i in places] + [beside(-1, a) for a in range(-60, 90, 30)]
    points += [beside(i, 90) for i in reversed(places)] + [
        beside(0, a) for a in range(120, 270, 30)
    ]
    return smooth(points, closed=True)


@dataclass(frozen=True)
class Coil:
    """A band along an Archimedean spiral."""

    band: float
    turns: float
    first: float
    """The radius at its inner end."""
    last: float
    center: Point

    def point(self, share: float, outward: float = 0) -> Point:
        radius = self.first + (self.last - self.first) * share + outward
        x, y = polar(radius, 360 * self.turns * (share - 1) + 135)
        return x + self.center[0], y + self.center[1]

    def outline(self) -> Outline:
        return _ribbon([self.point(i / 44) for i in range(45)], self.band / 2)

    def beads(self, count: int) -> list[Point]:
        """Points at equal distances along the band, from end to end."""
        spine = [self.point(i / 200) for i in range(201)]
        walked = [0.0, *accumulate(map(math.dist, spine, spine[1:]))]
        return [spine[bisect(walked, walked[-1] * i / (count - 1)) - 1] for i in range(count)]


_SPIRAL = Coil(0.15, 1.566, 0.0863, 0.53, (-0.07, 0.026))
WIDE_COIL = Coil(0.215, 1.25, 0.125, 0.5, (-0.07, 0.026))
"""The spiral with room for a pattern."""
SHELL = Coil(0.35, 1, 0.085, 0.435, (-0.075, 0.035))
"""The spiral at its simplest: one turn that closes on itself, as a snail's shell does."""


def _shell() -> Outline:
    edge = [SHELL.point(i / 16, SHELL.band / 2) for i in range(17)]
    x, y = SHELL.point(1)
    mouth = (polar(SHELL.band / 2, 135 + 30 * i) for i in range(1, 7))
    return (*smooth([*edge, *((x + dx, y + dy) for dx, dy in mouth)]), CLOSE)


def shell_groove() -> Outline:
    """The line that winds in from the shell's mouth."""
    return smooth([SHELL.point(i / 16, SHELL.band / 2) for i in range(-10, 3)])


def _squiggle() -> Outline:
    """The same upside down: one half, and that half turned."""
    half: Outline = (
        ("C", (-0.5, -0.06, -0.385, -0.225, -0.21, -0.225)),
        ("C", (-0.06, -0.225, 0.04, -0.115, 0.17, -0.115)),
        ("C", (0.29, -0.115, 0.335, -0.215, 0.415, -0.215)),
        ("C", (0.475, -0.215, 0.5, -0.16, 0.5, -0.09)),
    )
    return (("M", (-0.5, 0.09)), *half, *transformed(half, placing(scale=-1)), CLOSE)


@cache
def icosahedron_faces() -> tuple[tuple[tuple[Point, ...], float], ...]:
    """The ten faces seen from straight above one of them, each with its light, from -1 to 1."""
    outer = [polar(0.55, 60 * i) for i in range(6)]
    inner = [polar(0.55 * (math.sqrt(5) - 1) / 2, 120 * i) for i in range(3)]
    faces = [tuple(inner)]
    for i in range(3):
        faces += [
            (inner[i], outer[2 * i], outer[2 * i + 1]),
            (inner[i], outer[2 * i - 1], outer[2 * i]),
            (inner[i], inner[(i + 1) % 3], outer[2 * i + 1]),
        ]
    # The light comes from the upper left.
    return tuple((face, -sum(0.6 * x + 0.8 * y for x, y in face) / 1.2) for face in faces)


def icosahedron_edges() -> Outline:
    return tuple(segment for face, _ in icosahedron_faces() for segment in polygon(*face))


def incircle(corners: Sequence[Point]) -> tuple[float, float, float]:
    """The center and radius of the largest circle in a triangle."""
    a, b, c = sides = [math.dist(corners[i - 2], corners[i - 1]) for i in range(3)]
    half = (a + b + c) / 2
    radius = math.sqrt((half - a) * (half - b) * (half - c) / half)
    x, y = (
        math.fsum(s * p[k] for s, p in zip(sides, corners, strict=True)) / half / 2 for k in (0, 1)
    )
    return x, y, radius


def inset_triangle(corners: Sequence[Point], by: float) -> Outline:
    """A triangle with each side moved inward, which shrinks it about its incircle's center."""
    x, y, radius = incircle(corners)
    share = by / radius
    return transformed(polygon(*corners), placing(x * share, y * share, 1 - share))


def _star(points: int, inner: float) -> Outline:
    tips = (polar(inner if i % 2 else 0.56, 180 * i / points) for i in range(2 * points))
    return transformed(polygon(*tips), placing(0, 0.04))


def _heart() -> Outline:
    return (
        ("M", (0, 0.47)),
        ("C", (-0.2, 0.29, -0.5, 0.1, -0.5, -0.18)),
        ("C", (-0.5, -0.5, -0.1, -0.55, 0, -0.25)),
        ("C", (0.1, -0.55, 0.5, -0.5, 0.5, -0.18)),
        ("C", (0.5, 0.1, 0.2, 0.29, 0, 0.47)),
        CLOSE,
    )


def _drop() -> Outline:
    return (
        ("M", (0, -0.53)),
        ("C", (0.14, -0.28, 0.38, -0.08, 0.38, 0.15)),
        ("C", (0.38, 0.36, 0.21, 0.52, 0, 0.52)),
        ("C", (-0.21, 0.52, -0.38, 0.36, -0.38, 0.15)),
        ("C", (-0.38, -0.08, -0.14, -0.28, 0, -0.53)),
        CLOSE,
    )


def _cross(half: float = 0.19) -> Outline:
    arm = polygon((-half, -0.49), (half, -0.49), (half, -half))[:-1]
    arms = (transformed(arm, placing(turn=90 * i)) for i in range(4))
    return polygon(*((values[0], values[1]) for arm in arms for _, values in arm))


def _sock() -> Outline:
    return (
        ("M", (-0.37, -0.5)),
        ("L", (0.03, -0.5)),
        ("L", (0.03, -0.08)),
        ("C", (0.03, 0.0, 0.06, 0.04, 0.12, 0.08)),
        ("L", (0.32, 0.2)),
        ("C", (0.5, 0.32, 0.37, 0.58, 0.15, 0.485)),
        ("C", (0.0, 0.42, -0.12, 0.36, -0.24, 0.31)),
        ("C", (-0.36, 0.26, -0.42, 0.17, -0.395, 0.04)),
        ("C", (-0.38, -0.04, -0.37, -0.08, -0.37, -0.16)),
        CLOSE,
    )


def _stout_sock() -> Outline:
    return (
        ("M", (-0.46, -0.5)),
        ("L", (0.14, -0.5)),
        ("L", (0.14, -0.16)),
        ("C", (0.14, -0.09, 0.17, -0.06, 0.23, -0.03)),
        ("C", (0.58, 0.1, 0.53, 0.54, 0.16, 0.5)),
        ("C", (0.04, 0.485, -0.1, 0.45, -0.24, 0.41)),
        ("C", (-0.42, 0.36, -0.5, 0.22, -0.475, 0.05)),
        ("C", (-0.465, -0.03, -0.46, -0.08, -0.46, -0.16)),
        CLOSE,
    )


SOCK_CUFF = rectangle(-0.5, -0.6, 0.7, 0.26)
SOCK_HEEL = circle(-0.39, 0.215, 0.205)
SOCK_TOE = circle(0.44, 0.455, 0.265)

_SHAPES: dict[str, Callable[[], Outline]] = {
    "square": lambda: rectangle(-0.44, -0.44, 0.88, 0.88, 0.045),
    "icosahedron": lambda: polygon(*(polar(0.55, 60 * i) for i in range(6))),
    "circle": lambda: circle(0, 0, 0.485),
    "spiral": _SPIRAL.outline,
    "oval": lambda: rectangle(-0.49, -0.215, 0.98, 0.43, 0.215),
    "diamond": lambda: polygon((-0.52, 0), (0, -0.25), (0.52, 0), (0, 0.25)),
    "squiggle": _squiggle,
    "triangle": lambda: polygon((0, -0.48), (0.53, 0.43), (-0.53, 0.43)),
    "star": lambda: _star(5, 0.28),
    "heart": _heart,
    "drop": _drop,
    "cross": _cross,
    "sock": _sock,
}
SHAPES = tuple(_SHAPES)
_STOUT: dict[str, Callable[[], Outline]] = {
    "spiral": _shell,
    "star": lambda: _star(5, 0.34),
    "cross": lambda: _cross(0.24),
    "sock": _stout_sock,
}


@cache
def outline(shape: str) -> Outline:
    return _SHAPES[shape]()


@cache
def stout_outline(shape: str, is_small: bool, stretch: float) -> Outline:
    """The shape with room inside for a pattern. A wide one is made `stretch` times as high."""
    if shape == "spiral" and not is_small:
        return WIDE_COIL.outline()
    if shape in WIDE:
        return transformed(outline(shape), (1, 0, 0, stretch, 0, 0))
    return _STOUT[shape]() if is_small and shape in _STOUT else outline(shape)
