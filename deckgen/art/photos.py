"""A user's picture as a symbol."""

from functools import lru_cache

from deckgen.decks.photo import CORNER, HAIRLINE, HAIRLINE_GRAY, Photo
from deckgen.imaging import codec
from deckgen.imaging.pixels import gray
from deckgen.imaging.png import write_png
from deckgen.imaging.png_file import SIGNATURE
from deckgen.scene import Group, Item, Path, Picture, Symbol
from deckgen.scene.geometry import Box, Outline, circle, polygon, rectangle


@lru_cache(maxsize=1024)
def photo_symbol(photo: Photo, in_gray: bool = False) -> Symbol:
    """The picture about the origin, with a long side of 1."""
    width, height = photo.size
    box = Box(-width / 2, -height / 2, width, height)
    items: list[Item] = [Picture(_grayed(photo) if in_gray else photo.data, box)]
    edge = _edge(photo, box)
    if photo.pale_edge:
        # The clip leaves the inner half of the line.
        color = "#" + f"{HAIRLINE_GRAY:02x}" * 3
        items.append(Path(edge, stroke=color, width=2 * HAIRLINE, sharp=True))
    return Symbol([Group(items, clip=edge)])


def _edge(photo: Photo, box: Box) -> Outline:
    if photo.crop == "circle":
        return circle(0, 0, 0.5)
    if photo.crop == "rounded":
        return rectangle(*box, CORNER * min(photo.size))
    # The white corners of a drawing would cover its neighbors.
    return polygon(*photo.hull) if photo.cutout else rectangle(*box)


def _grayed(photo: Photo) -> bytes:
    levels = gray(codec().decode(photo.data, max(photo.width, photo.height)).pixels)
    return write_png(levels) if photo.data.startswith(SIGNATURE) else codec().jpeg(levels, 88)
