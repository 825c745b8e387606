"""One picture file made ready to print: trimmed, cropped, scaled and stored small."""

import math
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import PurePosixPath
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from deckgen import limits
from deckgen.decks.photo import Crop, Photo
from deckgen.imaging import Decoded, Pixels, UnusableError, codec, decoding
from deckgen.imaging.pixels import block_sums, has_alpha, is_flat, on_white, sample, size_of, within
from deckgen.imaging.png import write_png
from deckgen.messages import Message
from deckgen.readers.pictures.camera_names import is_camera_name
from deckgen.readers.pictures.choices import PictureChoice, window
from deckgen.readers.pictures.drawings import is_svg, self_contained
from deckgen.readers.pictures.folders import FolderFile
from deckgen.readers.pictures.framing import Edges, Subject, cut, subject, whole
from deckgen.readers.pictures.outlines import crop_hull, has_pale_edge, ink_hull, outlined
from deckgen.readers.pictures.paper import whitened

Trim = Literal["borders", "clear", "nothing"]
"""What is cut away: plain borders and paper, only a clear ground, or not even that."""

_MOST_FINER = 6  # how much finer a file is read again when little of it prints
_LARGEST_DRAWN = 4000  # pixels
_ALIKE = 10  # the most that thumbnails of one picture, saved twice, differ anywhere
_GLANCE = 24  # pixels
_BLURRED = 200  # pixels
_BYTES_A_PIXEL = 0.4  # photos need less; grain and noise would take far more
_SPARE = 1.35  # a flat drawing that is scaled down by less than this gets no smaller as a file


@dataclass(frozen=True, eq=False)
class Prepared:
    photo: Photo
    doubts: tuple[str, ...]
    glance: NDArray[np.int16]
    """A thumbnail, by which to tell look-alikes."""
    flat: bool
    """Whether it is opaque and of plain colors, as a flag is."""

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


def check_size(entry: FolderFile) -> None:
    """Refuse a picture past the limits, from its header alone."""
    limits.PICTURE_FILE.check(entry.size, entry.name)
    with decoding(), entry.open() as file:
        start = file.read(200)
        file.seek(0)
        if is_svg(start):
            limits.SVG_FILE.check(entry.size, entry.name)
        else:
            limits.PICTURE_PIXELS.check(codec().measure(file), entry.name)


def prepare(
    entry: FolderFile, pixels: int, crop: Crop | None, trim: Trim, choice: PictureChoice
) -> Prepared:
    """The picture with about `pixels` on its long side."""
    doubts: list[str] = []
    with decoding(), entry.open() as file:
        data = file.read(entry.size)
    decode = _decoder(data, entry.name, doubts)
    image, reduced = decode(pixels)
    found = _framed(image, crop, trim, choice)
    if found is None:
        raise UnusableError(
            Message("blank, as {why}", why=doubts[0]) if doubts else Message("blank")
        )
    part = cut(image, found.edges)
    if reduced and (long := max(size_of(part))) < 0.85 * pixels:
        wanted = min(math.ceil(max(size_of(image)) * pixels / long), _MOST_FINER * pixels)
        try:
            finer, reduced = decode(wanted)
            part = cut(finer, _moved(found.edges, size_of(image), size_of(finer)))
        except UnusableError:  # Too costly at that size: the coarse one will do.
            reduced = False
    if not reduced and (long := max(size_of(part))) < min(pixels / 3, _BLURRED):
        doubts.append(Message("only {count} pixels across: it will print blurred", count=long))
    is_cutout, flat = found.ink is not None, is_flat(part)
    is_clear = has_alpha(part) and part[1:-1, 1:-1, 3].min(initial=255) < 250
    if is_clear and (is_cutout or trim == "nothing"):
        if on_white(sample(part)).min() > 240:
            doubts.append(Message("white on a clear ground: only its outline will show"))
    else:
        part, is_clear = on_white(part), False
    if not (flat and is_cutout) or found.paper is not None or max(size_of(part)) > _SPARE * pixels:
        part = within(part, pixels)
    if found.paper is not None:
        part = whitened(part, found.paper)
    if is_clear and is_cutout:
        part = outlined(part)
    shape = "none" if is_cutout else crop or "rounded"
    stem = PurePosixPath(entry.name).stem.strip() or entry.name
    is_jpeg = data.startswith(b"\xff\xd8")  # Its grain is too much for PNG, however flat it looks.
    photo = Photo(
        choice.name or stem,
        _with_alpha(part) if is_clear else _smallest(part, flat and not is_jpeg),
        *size_of(part),
        hull=(),
        crop=shape,
        cutout=is_cutout,
        source=entry.name,
        pale_edge=not is_cutout and trim != "nothing" and has_pale_edge(part, shape),
        unnamed=not choice.name and is_camera_name(stem),
    )
    hull = crop_hull(shape, photo.size) if found.ink is None else ink_hull(found.ink, photo.size)
    is_flag = flat and not is_clear and found.paper is None
    glance = _glance(on_white(part))
    photo = replace(photo, hull=hull, glance=glance.astype(np.uint8).tobytes())
    return Prepared(photo, tuple(doubts), glance, is_flag)


def _decoder(data: bytes, name: str, doubts: list[str]) -> Callable[[int], Decoded]:
    """What reads the file at a long side of at least so many pixels, if it has them."""
    with decoding():
        svg, has_links = self_contained(data, name) if is_svg(data[:200]) else (None, False)
    if has_links:
        doubts.append(Message("its links to other files are left out"))

    def decode(wanted: int) -> Decoded:
        with decoding():
            if svg is None:
                return codec().decode(data, wanted)
            return Decoded(codec().draw(svg, min(wanted, _LARGEST_DRAWN)), True)

    return decode


def _framed(image: Pixels, crop: Crop | None, trim: Trim, choice: PictureChoice) -> Subject | None:
    if trim == "nothing" or choice.is_cropped:
        found: Subject | None = whole(image)
    else:
        found = subject(image, trim == "borders")
    if found is None or found.ink is not None:
        return found
    left, top, right, bottom = found.edges
    x, y, to_x, to_y = window(right - left, bottom - top, crop, choice)
    width, height = max(1, round(to_x - x)), max(1, round(to_y - y))
    left, top = min(left + int(x), right - width), min(top + int(y), bottom - height)
    return Subject((left, top, left + width, top + height))


def _moved(edges: Edges, old: tuple[int, int], new: tuple[int, int]) -> Edges:
    """The same part of the same picture at another size. A square stays a square."""
    scale = min(new[0] / old[0], new[1] / old[1])
    left, top, right, bottom = edges
    width, height = (max(1, int(side * scale)) for side in (right - left, bottom - top))
    x, y = int(left * new[0] / old[0]), int(top * new[1] / old[1])
    return x, y, x + width, y + height


def _glance(pixels: Pixels) -> NDArray[np.int16]:
    rows, columns = (np.arange(_GLANCE + 1) * length // _GLANCE for length in pixels.shape[:2])
    areas = np.outer(np.diff(rows).clip(1), np.diff(columns).clip(1))
    return np.array(block_sums(pixels, rows[:-1], columns[:-1]) // areas[..., None], np.int16)


def _with_alpha(pixels: Pixels) -> bytes:
    """What was erased must not linger under the clear parts, nor bleed into the edge."""
    whole_pixels = np.ascontiguousarray(pixels).view("<u4")
    cleared = np.where(pixels[..., 3:] == 0, np.array(0x00FFFFFF, "<u4"), whole_pixels)
    return write_png(cleared.view(np.uint8))


def _smallest(pixels: Pixels, flat: bool) -> bytes:
    """PNG keeps flat drawings crisp; photos need JPEG."""
    budget = _BYTES_A_PIXEL * max(math.prod(size_of(pixels)), 100_000)
    if flat and len(png := write_png(pixels)) < budget / 2:
        return png
    for quality in (88, 78, 65, 50):
        if len(jpeg := codec().jpeg(pixels, quality)) <= budget:
            break
    return jpeg
