"""A user's picture, ready to print."""

from dataclasses import dataclass, field
from typing import Literal

Crop = Literal["circle", "rounded", "none"]

CORNER = 0.12
"""The radius of a rounded corner, as a share of the picture's short side."""
HAIRLINE = 0.008
"""The width of the line that shows a white edge, as a share of the picture's long side."""
HAIRLINE_GRAY = 110


@dataclass(frozen=True)
class Photo:
    name: str
    """As pictures.toml says, or else the file's name without its ending."""
    data: bytes = field(repr=False)
    """An upright sRGB JPEG or PNG with no metadata."""
    width: int
    height: int
    hull: tuple[tuple[float, float], ...] = field(repr=False)
    """A convex polygon round all that prints: about the center, y down, the long side 1."""
    crop: Crop = "none"
    cutout: bool = False
    """A drawing on a clear or white ground. It has a shape of its own, and is never cropped."""
    source: str = ""
    """The file's path within its folder or ZIP, with forward slashes."""
    pale_edge: bool = False
    """Whether some of its edge would not show on a white card, and so needs a hairline."""
    unnamed: bool = False
    """Whether its name is only what a camera called the file, which is no caption."""
    glance: bytes = field(default=b"", repr=False, compare=False)
    """A small square of it, three bytes a pixel, by which to tell look-alikes."""

    @property
    def size(self) -> tuple[float, float]:
        """Width and height when the long side is 1."""
        long = max(self.width, self.height)
        return self.width / long, self.height / long
