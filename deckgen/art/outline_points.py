"""An outline as points, for packing."""

from deckgen.scene.geometry import Outline, Point


def hull_points(outline: Outline) -> list[Point]:
    """Points whose hull holds the outline closely: the handles of each half of each curve."""
    points: list[Point] = []
    for verb, v in outline:
        if verb == "C":
            (x0, y0), (x1, y1, x2, y2, x3, y3) = points[-1], v
            points += (
                ((x0 + x1) / 2, (y0 + y1) / 2),
                ((x0 + 2 * x1 + x2) / 4, (y0 + 2 * y1 + y2) / 4),
                ((x1 + 2 * x2 + x3) / 4, (y1 + 2 * y2 + y3) / 4),
                ((x2 + x3) / 2, (y2 + y3) / 2),
            )
        if v:
            points.append((v[-2], v[-1]))
    return points
