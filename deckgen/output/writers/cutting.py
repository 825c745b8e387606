"""A page's bare paths for a cutting machine, which tells cutting from scoring by their colors."""

import math
from collections.abc import Iterator

from deckgen.layout.cut_marks import CUT, SCORE
from deckgen.output.writers.numbers import number, numbers
from deckgen.scene import Page, Path
from deckgen.scene.geometry import Outline, Point, placing, transformed
from deckgen.units import PT

_LAYERS = {CUT: ("CUT", 1), SCORE: ("SCORE", 5)}  # DXF's numbers for red and blue
_STRAY = 0.01  # mm, the most that a straight piece lies off its curve


def write_cut_svg(page: Page) -> bytes:
    """Importers ignore transforms, and assume 72 units an inch."""
    lines = [
        '<?xml version="1.0" encoding="utf-8"?>',
        f'<svg xmlns="http://www.w3.org/2000/svg" version="1.1" width="{number(page.width)}mm" '
        f'height="{number(page.height)}mm" '
        f'viewBox="0 0 {numbers((page.width / PT, page.height / PT))}">',
    ]
    for path in page.items:
        assert isinstance(path, Path)
        outline = transformed(path.outline, placing(scale=1 / PT))
        data = " ".join(f"{verb} {numbers(values)}".strip() for verb, values in outline)
        lines.append(f'<path d="{data}" fill="none" stroke="{path.stroke}" stroke-width="0.25"/>')
    return "\n".join([*lines, "</svg>\n"]).encode()


def write_cut_dxf(page: Page) -> bytes:
    """Release 12 with straight pieces alone, which every program reads. It is in millimeters, from
    the paper's bottom left corner."""
    header = [(9, "$ACADVER"), (1, "AC1009"), (9, "$INSUNITS"), (70, 4)]
    for name, x, y in (("$LIMMIN", 0, 0), ("$LIMMAX", page.width, page.height)):
        header += [(9, name), (10, number(x)), (20, number(y))]
    layers = [(0, "TABLE"), (2, "LAYER"), (70, len(_LAYERS))]
    for name, color in _LAYERS.values():
        layers += [(0, "LAYER"), (2, name), (70, 0), (62, color), (6, "CONTINUOUS")]
    entities: list[tuple[int, object]] = []
    for path in page.items:
        assert isinstance(path, Path)
        layer, color = _LAYERS[path.stroke or CUT]
        for points, is_closed in _polylines(path.outline):
            entities += [(0, "POLYLINE"), (8, layer), (62, color), (66, 1), (70, int(is_closed))]
            entities += [(10, 0), (20, 0), (30, 0)]
            for x, y in points:
                entities += [
                    (0, "VERTEX"),
                    (8, layer),
                    (10, number(x)),
                    (20, number(page.height - y)),
                ]
            entities += [(0, "SEQEND"), (8, layer)]
    sections = {"HEADER": header, "TABLES": [*layers, (0, "ENDTAB")], "ENTITIES": entities}
    text = "".join(
        f"{code}\n{value}\n"
        for name, pairs in sections.items()
        for code, value in ((0, "SECTION"), (2, name), *pairs, (0, "ENDSEC"))
    )
    return f"{text}0\nEOF\n".encode()


def _polylines(outline: Outline) -> Iterator[tuple[list[Point], bool]]:
    """The points of each run of the knife, and whether it closes."""
    points: list[Point] = []
    for verb, values in (*outline, ("M", (0, 0))):
        if verb in "MZ" and points:
            repeats = verb == "Z" and math.dist(points[0], points[-1]) < _STRAY
            yield points[: len(points) - repeats], verb == "Z"
            points = []
        if verb == "C":
            points += _flattened([complex(*points[-1]), *map(complex, values[::2], values[1::2])])
        elif values:
            points.append((values[0], values[1]))


def _flattened(curve: list[complex]) -> list[Point]:
    a, b, c, d = curve
    bend = max(abs(a - 2 * b + c), abs(b - 2 * c + d))
    steps = max(1, math.ceil(math.sqrt(0.75 * bend / _STRAY)))
    shares = ((step / steps, 1 - step / steps) for step in range(1, steps + 1))
    on_it = (a * u**3 + 3 * b * u * u * t + 3 * c * u * t * t + d * t**3 for t, u in shares)
    return [(point.real, point.imag) for point in on_it]
