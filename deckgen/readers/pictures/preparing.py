"""One picture file made ready to print: trimmed, cropped, scaled and stored small."""

import math
from dataclasses import dataclass, replace
from functools import cached_property
from io import BytesIO
from pathlib import PurePosixPath

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from deckgen import limits
from deckgen.decks.photo import Crop, Photo
from deckgen.readers.pictures.drawings import drawn, is_svg
from deckgen.readers.pictures.folders import Entry
from deckgen.readers.pictures.framing import (
    Edges,
    Subject,
    crop_hull,
    ink_hull,
    on_white,
    subject,
    whitened,
)
from deckgen.readers.pictures.pixels import UnusableError, decoding, opened, raster

_MOST_ZOOM = 6  # how much finer a file is read again when most of it is border
_ALIKE = 10  # the most that thumbnails of one picture, saved twice, differ anywhere
_BLURRED = 200  # pixels
_BYTES_A_PIXEL = 0.4  # photos need less; grain and noise would take far more


@dataclass(frozen=True, eq=False)
class Prepared:
    photo: Photo
    doubts: tuple[str, ...]
    glance: NDArray[np.int16]
    """A thumbnail, by which to tell look-alikes."""

    @cached_property
    def _brightness(self) -> float:
        return float(self.glance.mean())

    def looks_like(self, other: "Prepared") -> bool:
        """Whether the two are one picture, perhaps saved at another size or in another format."""
        return (
            abs(self._brightness - other._brightness) < 2
            and math.dist(self.photo.size, other.photo.size) < 0.02
            and np.abs(self.glance - other.glance).max() <= _ALIKE
        )


def check_size(entry: Entry) -> None:
    """Refuse a picture past the limits, from its header alone."""
    limits.PICTURE_FILE.check(entry.size, entry.name)
    with decoding(entry.name), entry.open() as file:
        start = file.read(200)
        file.seek(0)
        if is_svg(start):
            limits.SVG_FILE.check(entry.size, entry.name)
        else:
            opened(file, entry.name)


def prepare(entry: Entry, pixels: int, crop: Crop | None, trim: bool = True) -> Prepared:
    with decoding(entry.name), entry.open() as file:
        data = file.read(entry.size)
    image, found, doubts = _framed(data, entry.name, pixels, crop, trim)
    sharpness = _long(found.edges)
    if sharpness < min(pixels / 3, _BLURRED) and not is_svg(data[:200]):
        doubts.append(f"only {sharpness} pixels across: it will print blurred")
    image = whitened(_scaled(image.crop(found.edges), pixels), found.paper)
    flat = on_white(image)
    is_clear = image.mode == "RGBA" and np.asarray(image.getchannel("A")).min() < 250
    if is_clear and np.asarray(flat).min() > 240:
        doubts.append("white on a clear ground: it will not show on a white card")
    is_cutout = found.ink is not None
    photo = Photo(
        PurePosixPath(entry.name).stem.strip() or entry.name,
        _png(image) if is_clear and (is_cutout or not trim) else _smallest(flat),
        *image.size,
        hull=(),
        crop="none" if is_cutout else crop or "rounded",
        cutout=is_cutout,
        source=entry.name,
    )
    size = photo.size
    hull = crop_hull(photo.crop, size) if found.ink is None else ink_hull(found.ink, size)
    glance = np.asarray(flat.resize((24, 24), Image.Resampling.BOX), np.int16)
    return Prepared(replace(photo, hull=hull), tuple(doubts), glance)


def _framed(
    data: bytes, name: str, pixels: int, crop: Crop | None, trim: bool
) -> tuple[Image.Image, Subject, list[str]]:
    """Read coarsely, and once more if what is left after trimming has too few pixels."""
    wanted, doubts = pixels, []
    for _ in range(2):
        if is_svg(data[:200]):
            image, has_links = drawn(data, name, wanted)
            has_more = True
            doubts = ["its links to other files are left out"] if has_links else []
        else:
            image, has_more = raster(data, name, wanted)
        found = subject(image) if trim else Subject((0, 0, *image.size))
        if found is None:
            raise UnusableError(name, f"blank, as {doubts[0]}" if doubts else "blank")
        if crop == "circle" and found.ink is None:
            found = Subject(_square(found.edges))
        if not has_more or _long(found.edges) >= 0.85 * pixels:
            break
        wanted = min(math.ceil(max(image.size) * pixels / _long(found.edges)), _MOST_ZOOM * pixels)
    assert found
    return image, found, doubts


def _long(edges: Edges) -> int:
    left, top, right, bottom = edges
    return max(right - left, bottom - top)


def _square(edges: Edges) -> Edges:
    """From the middle; but higher in an upright photo, where the face usually is."""
    left, top, right, bottom = edges
    side = min(right - left, bottom - top)
    left, top = left + (right - left - side) // 2, top + (bottom - top - side) // 3
    return left, top, left + side, top + side


def _scaled(image: Image.Image, pixels: int) -> Image.Image:
    scale = pixels / max(image.size)
    if scale >= 1:
        return image
    size = max(1, round(image.width * scale)), max(1, round(image.height * scale))
    return image.resize(size, Image.Resampling.BICUBIC)


def _png(image: Image.Image) -> bytes:
    if image.mode == "RGBA":
        # What was erased must not linger under the clear parts, nor bleed into the edge.
        values = np.array(image)
        values[values[..., 3] == 0] = (255, 255, 255, 0)
        image = Image.fromarray(values)
    return _saved(image, "PNG", compress_level=4)


def _smallest(image: Image.Image) -> bytes:
    """PNG keeps flat drawings crisp; photos need JPEG."""
    budget = _BYTES_A_PIXEL * max(image.width * image.height, 100_000)
    if image.getcolors(2048) and len(png := _png(image)) < budget / 2:
        return png
    for quality in (88, 78, 65, 50):
        jpeg = _saved(image, "JPEG", quality=quality, optimize=True)
        if len(jpeg) <= budget:
            break
    return jpeg


def _saved(image: Image.Image, format: str, **settings: int) -> bytes:
    file = BytesIO()
    image.save(file, format, **settings)
    return file.getvalue()
