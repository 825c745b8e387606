"""Color arithmetic on '#rrggbb': mixing, lightness, and how far apart two colors look."""

import math
from functools import cache

CONFUSABLE = 15
"""Two colors nearer than this `distance` are hard to tell apart across a table."""

# Linear sRGB to XYZ, each row divided by the D65 white.
_XYZ = ((0.43395, 0.37621, 0.18984), (0.21267, 0.71515, 0.07218), (0.01776, 0.10948, 0.87276))


@cache
def web_colors() -> dict[str, str]:
    """The colors of CSS by name: reportlab's list, less its own, and mended."""
    from reportlab.lib.colors import getAllNamedColors

    own = ("fid", "transparent")
    named = {
        name: "#" + color.hexval()[2:]
        for name, color in getAllNamedColors().items()
        if name.islower() and not name.startswith(own) and name != "cornflower"
    }
    return named | {"darkseagreen": "#8fbc8f", "lightgray": "#d3d3d3", "rebeccapurple": "#663399"}


def is_web_color(name: str) -> bool:
    return name.lower().replace(" ", "") in web_colors()


def mix(color: str, other: str, share: float) -> str:
    """`color`, moved this share of the way to `other`."""
    pairs = zip(bytes.fromhex(color[1:]), bytes.fromhex(other[1:]), strict=True)
    return "#" + bytes(round(a + (b - a) * share) for a, b in pairs).hex()


def lab(color: str) -> tuple[float, float, float]:
    """CIE L*a*b*. The first is lightness, from 0 to 100."""
    channels = (channel / 255 for channel in bytes.fromhex(color[1:]))
    r, g, b = (c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in channels)
    xyz = (row[0] * r + row[1] * g + row[2] * b for row in _XYZ)
    x, y, z = (t ** (1 / 3) if t > 0.008856 else 7.787 * t + 16 / 116 for t in xyz)
    return 116 * y - 16, 500 * (x - y), 200 * (y - z)


def distance(color: str, other: str) -> float:
    return math.dist(lab(color), lab(other))
