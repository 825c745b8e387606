"""The pages in a PDF, TIFF or photo, or in a folder or ZIP of them, as gray pixels."""

import math
import os
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from dataclasses import dataclass
from io import BytesIO
from pathlib import Path
from typing import IO, TYPE_CHECKING, NamedTuple

import numpy as np

from deckgen import limits
from deckgen.imaging import UnusableError, codec, decoding
from deckgen.messages import Message
from deckgen.parallel import PDFIUM
from deckgen.readers.pictures import folders
from deckgen.readers.pictures.folders import FolderFile
from deckgen.readers.scans.codes import Gray

if TYPE_CHECKING:
    from PIL import Image

SCAN = 1640
"""Pixels down a scanned page that are enough: Letter at 150 dpi has just over this."""
PHOTO = 2000
"""A photo needs more, as its page does not fill it."""
_PDF_PAGES_AT_ONCE = 16
"""pdfium keeps what it has read of a file until that is closed."""


class Scan(NamedTuple):
    gray: Gray
    is_two_tone: bool = False
    """It was stored in black and white, without grays."""


@dataclass(frozen=True)
class Pages:
    count: int
    read: Callable[[int], Scan]
    """Takes a page's place, from 0. Raises `UnusableError` for one that is damaged."""
    is_paged: bool


def is_bundle(path: Path) -> bool:
    return os.path.isdir(path) or path.suffix.lower() == ".zip"  # noqa: PTH112 (never raises)


def files_of(path: Path) -> AbstractContextManager[list[FolderFile]]:
    return folders.entries(path) if is_bundle(path) else nullcontext([folders.file_entry(path)])


@contextmanager
def pages_of(entry: FolderFile) -> Iterator[Pages]:
    """Raises `UnusableError` for a file that holds no pages."""
    if entry.fault or not entry.size:
        raise UnusableError(entry.fault or Message("empty"))
    with decoding():
        file = entry.open()
    with file:
        with decoding():
            start = file.read(1024)
            file.seek(0)
        if b"%PDF-" in start:
            with _pdf_pages(file) as pages:
                yield pages
        else:
            yield _picture_pages(file, start.startswith((b"II", b"MM")))


def _picture_pages(file: IO[bytes], is_tiff: bool) -> Pages:
    def read(place: int) -> Scan:
        with decoding():
            return _decoded(file, PHOTO)

    if not is_tiff:
        return Pages(1, read, False)
    with decoding():
        from deckgen.imaging.pillow_codec import opened

        image = opened(file)
    count = 1
    try:
        while True:
            image.seek(count)
            count += 1
    except EOFError:
        pass
    except Exception:  # It breaks off here. One more page, which cannot be read, will say so.
        count += 1

    def read_frame(place: int) -> Scan:
        with decoding():
            image.seek(place)
            return _scan_of(image, SCAN)

    return Pages(count, read_frame, count > 1)


def _decoded(file: IO[bytes], wanted: int) -> Scan:
    """Pillow decodes to gray several times faster than to color."""
    try:
        from deckgen.imaging.pillow_codec import opened
    except ImportError:
        return Scan(np.ascontiguousarray(codec().decode(file.read(), wanted).pixels[..., 1]))
    return _scan_of(opened(file), wanted)


def _scan_of(image: "Image.Image", wanted: int) -> Scan:
    from deckgen.imaging.pillow_codec import in_gray

    if math.prod(image.size) > limits.PICTURE_PIXELS.most:
        raise UnusableError(
            Message("past the limit of {most:,} pixels", most=limits.PICTURE_PIXELS.most)
        )
    return Scan(in_gray(image, wanted), image.mode == "1")


@contextmanager
def _pdf_pages(file: IO[bytes]) -> Iterator[Pages]:
    import pypdfium2
    from pypdfium2 import raw

    try:
        with PDFIUM:
            pdf = pypdfium2.PdfDocument(file)
    except pypdfium2.PdfiumError as error:
        is_locked = "password" in str(error).lower()
        raise UnusableError(
            Message("locked by a password") if is_locked else Message("damaged")
        ) from None

    def whole_jpeg(page: pypdfium2.PdfPage) -> bytes | None:
        """Most copiers make a page of one JPEG, which is much quicker to decode than to render."""
        if raw.FPDFPage_CountObjects(page) != 1 or raw.FPDFPage_GetAnnotCount(page):
            return None
        (only, *_) = page.get_objects(max_depth=1)
        if isinstance(only, pypdfium2.PdfImage) and only.get_filters() == ["DCTDecode"]:
            return bytes(only.get_data())
        return None

    def rendered(page: pypdfium2.PdfPage) -> Scan:
        bitmap = page.render(scale=PHOTO / max(page.get_size()), grayscale=True)
        gray = np.array(bitmap.to_numpy()).reshape(bitmap.height, bitmap.width)
        bitmap.close()
        pictures = page.get_objects([raw.FPDF_PAGEOBJ_IMAGE])
        return Scan(gray, any(each.get_metadata().bits_per_pixel == 1 for each in pictures))

    def read(place: int) -> Scan:
        nonlocal pdf
        with decoding():
            with PDFIUM:
                if place and place % _PDF_PAGES_AT_ONCE == 0:
                    pdf.close()
                    pdf = pypdfium2.PdfDocument(file)
                page = pdf[place]
                if not (jpeg := whole_jpeg(page)):
                    scan = rendered(page)
                page.close()
            return _decoded(BytesIO(jpeg), SCAN) if jpeg else scan

    try:
        yield Pages(len(pdf), read, True)
    finally:
        with PDFIUM:
            pdf.close()
