"""Symbols in black alone, drawn to survive a copier.

A copier drops a line thinner than 0.15 mm, and fills a gap narrower than 0.25 mm. So a small
symbol takes a coarser grain: a heavier outline, fewer stripes and dots, and a simpler shape.
"""

from collections.abc import Iterable
from dataclasses import dataclass

from deckgen.art import shapes, textures
from deckgen.art.themes import BLACK, WHITE
from deckgen.scene import Group, Item, Path
from deckgen.scene.geometry import Box, Outline, circle, polar, polygon, polyline

_UNIT = Box(-0.56, -0.56, 1.12, 1.12)


@dataclass(frozen=True)
class Grain:
    """Lengths are shares of the symbol's width."""

    line: float
    pitch: float
    """From one dot to the next."""
    stretch: float
    """How much higher than usual a wide shape is."""
    is_small: bool


FINE = Grain(0.032, 0.19, 1.08, False)
BOLD = Grain(0.042, 0.25, 1.08, False)
"""For a symbol that is drawn once, and printed both large and small."""
COARSE = Grain(0.05, 0.3, 1.45, True)
COARSE_WIDE = Grain(0.03, 0.19, 1.16, True)
"""For a small card whose symbols each take its whole width."""


def patterned(shape: str, pattern: str, grain: Grain) -> list[Item]:
    """The shape, with a pattern in place of its color."""
    texture = None if pattern in ("black", "white") else _texture(shape, pattern, grain)
    items = _filled(shape, pattern, texture, grain)
    if shape == "sock" and not grain.is_small:
        # Cuff, heel and toe are a third of the sock, so they too must tell patterns apart.
        cuff = BLACK if pattern in ("striped", "zigzag", "checked") else WHITE
        ends = BLACK if pattern in ("dotted", "checked") and grain is FINE else WHITE
        items.insert(-1, sock_trim(cuff, ends, BLACK, 0.024))
    return items


def shaded(shape: str, fill: str, mark: str | None, grain: Grain) -> list[Item]:
    """The shape in its shading, with a mark in place of its color."""
    texture = None
    if fill == "striped":
        pitch = grain.pitch * {COARSE: 0.76, COARSE_WIDE: 0.62}.get(grain, 0.5)
        texture = Path(textures.bars(_UNIT, pitch, pitch * 0.5), BLACK)
    elif fill == "dotted":
        texture = _texture(shape, fill, grain)
    items = _filled(shape, {"solid": "black", "empty": "white"}.get(fill, fill), texture, grain)
    if mark in (None, "unmarked"):
        return items
    # A mark is white on black, and black on a clear disc of its own.
    paper, ink = (BLACK, WHITE) if fill == "solid" else (WHITE, BLACK)
    size = 1.05 if grain.is_small else 0.92
    return [*items, Group(marked(mark, ink, paper), (size, 0, 0, size, 0, 0))]


def marked(mark: str | None, ink: str = BLACK, paper: str | None = WHITE) -> list[Item]:
    """A mark on a disc 0.3 across."""
    disc = Path(circle(0, 0, 0.155), paper)
    if mark == "crossed":
        r = 0.088
        arms = polyline((-r, -r), (r, r)) + polyline((r, -r), (-r, r))
        return [disc, Path(arms, stroke=ink, width=0.046)]
    if mark == "ringed":
        return [disc, Path(circle(0, 0, 0.088), stroke=ink, width=0.042)]
    return [disc, Path(circle(0, 0, 0.092), ink)] if mark == "dotted" else []


def sock_trim(cuff: str, heel_and_toe: str, stroke: str, width: float) -> Group:
    ribs = textures.stripes(Box(-0.25, -0.5, 0.16, 0.16), 0.08)
    parts = [(shapes.SOCK_CUFF, cuff), (shapes.SOCK_HEEL + shapes.SOCK_TOE, heel_and_toe)]
    ribs += polyline((-0.33, -0.5), (-0.33, -0.34)) + polyline((-0.01, -0.5), (-0.01, -0.34))
    items = [
        *(Path(part, fill, stroke, width) for part, fill in parts),
        Path(ribs, None, stroke, 0.012),
    ]
    return Group(items, clip=shapes.outline("sock"))


def _filled(shape: str, pattern: str, texture: Path | None, grain: Grain) -> list[Item]:
    outline = shapes.stout_outline(shape, grain.is_small, grain.stretch)
    items: list[Item] = [Path(outline, BLACK if pattern == "black" else WHITE)]
    if texture:
        items.append(Group([texture], clip=outline))
    edge, inner = Path(outline, None, BLACK, grain.line), _inner_lines(shape, pattern, grain)
    # A black spiral's white groove runs out through its edge.
    return [*items, edge, *inner] if shape == "spiral" else [*items, *inner, edge]


def _inner_lines(shape: str, pattern: str, grain: Grain) -> list[Item]:
    is_black = pattern == "black"
    if shape == "icosahedron" and not grain.is_small:
        return [Path(shapes.icosahedron_edges(), stroke=WHITE if is_black else BLACK, width=0.028)]
    if shape == "icosahedron":
        # Of its ten faces only the front one is drawn. Among dots it stands in for the middle one.
        radius, fill = (0.125, BLACK) if pattern == "dotted" else (0.3 if is_black else 0.23, WHITE)
        return [Path(polygon(*(polar(radius, 120 * i) for i in range(3))), fill, BLACK, grain.line)]
    if shape == "spiral" and grain.is_small:
        width = 0.09 if is_black else grain.line
        return [Path(shapes.shell_groove(), None, WHITE if is_black else BLACK, width)]
    return []


def _texture(shape: str, pattern: str, grain: Grain) -> Path:
    pitch = grain.pitch
    if pattern == "striped":
        across = pitch * (1.22 if grain.is_small else 0.62 if shape == "icosahedron" else 0.8)
        return Path(textures.stripes(_UNIT, across, slant=1), stroke=BLACK, width=across * 0.3)
    if pattern == "checked":
        return Path(textures.checks(_UNIT, pitch * (0.95 if grain.is_small else 0.9)), BLACK)
    if pattern == "zigzag":
        return Path(
            textures.zigzags(_UNIT, pitch * 1.15),
            stroke=BLACK,
            width=pitch * 0.32,
            sharp=True,
        )
    return Path(_dots(shape, grain), BLACK)


def _dots(shape: str, grain: Grain) -> Outline:
    """A regular screen would fall half off a narrow or small shape, so there dots are placed."""
    discs: Iterable[tuple[float, float, float]]
    match shape, grain.is_small:
        case "spiral", False:
            discs = ((x, y, 0.066) for x, y in shapes.WIDE_COIL.beads(16))
        case "spiral", True:
            discs = ((x, y, 0.103) for x, y in shapes.SHELL.beads(7)[1:])
        case "icosahedron", False:
            faces = (shapes.incircle(face) for face, _ in shapes.icosahedron_faces())
            discs = ((x, y, min(radius - 0.026, 0.135)) for x, y, radius in faces)
        case "icosahedron", True:
            discs = _ring(6, 0.335, 0.11)
        case "circle", True:
            discs = [(0, 0, 0.102), *_ring(6, 0.288, 0.102)]
        case "square", True:
            discs = [(0, 0, 0.125), *_ring(4, 0.318, 0.125, 45)]
        case "triangle", True:
            discs = ((x, y + 0.127, r) for x, y, r in _ring(3, 0.2, 0.127))
        case "diamond", True if grain is COARSE:
            discs = [*_ring(2, 0.25, 0.1, 90), *_ring(2, 0.148, 0.105)]
        case _:
            return textures.dots(_UNIT, grain.pitch, grain.pitch * 0.33)
    return tuple(segment for disc in discs for segment in circle(*disc))


def _ring(
    count: int, reach: float, radius: float, turn: float = 0
) -> list[tuple[float, float, float]]:
    return [(*polar(reach, turn + 360 * i / count), radius) for i in range(count)]
