"""QR codes as shapes."""

from itertools import groupby

from deckgen.scene import Path
from deckgen.scene.geometry import Segment, rectangle

MODULE = 0.5
"""A square of this many millimeters is three dots of a scan at 150 dpi."""


def qr_code(text: str, module: float = MODULE, level: str = "L") -> tuple[Path, float]:
    """The code with its top left corner at (0, 0), and its side. Keep 4 modules round it clear.

    It has the error correction of this `level` (L, M, Q or H), or more where that takes no room.
    """
    import segno

    matrix = segno.make_qr(text, error=level).matrix
    outline: list[Segment] = []
    for y, row in enumerate(matrix):
        x = 0
        for is_dark, run in groupby(row):
            length = len(list(run))
            if is_dark:
                outline += rectangle(x * module, y * module, length * module, module)
            x += length
    # As one path, its rows meet without hairlines.
    return Path(tuple(outline), "#000000"), len(matrix) * module
