"""PNG: the PDF of a page, rendered by pdfium, so that the two show the same picture.

It is packed here, because a browser has no Pillow and should not fetch numpy for a preview.
"""

import struct
import zlib

import pypdfium2
from pypdfium2 import raw

from deckgen import limits
from deckgen.imaging.png_file import png_file
from deckgen.messages import Message
from deckgen.output.writers.pdf import write_pdf
from deckgen.parallel import PDFIUM
from deckgen.scene import Printout
from deckgen.units import INCH

_IN_METERS = 1


def write_png(document: Printout) -> bytes:
    """The document's one page, its size rounded to the nearest pixel."""
    (page,) = document.pages
    width, height = (max(1, round(mm / INCH * document.dpi)) for mm in (page.width, page.height))
    limits.PAGE_PIXELS.check(width * height, Message("{--dpi:{dpi:g}}", dpi=document.dpi), "dpi")
    data, channels = write_pdf(document), 4 if page.is_clear else 3
    with PDFIUM, pypdfium2.PdfDocument(data) as pdf:
        form = raw.FPDFBitmap_BGRA if page.is_clear else raw.FPDFBitmap_BGR
        bitmap = pypdfium2.PdfBitmap.new_native(width, height, form)
        bitmap.fill_rect((255, 255, 255, 0 if page.is_clear else 255), 0, 0, width, height)
        as_rgb = raw.FPDF_REVERSE_BYTE_ORDER
        raw.FPDF_RenderPageBitmap(bitmap, pdf[0], 0, 0, width, height, 0, as_rgb)
        pixels, stride = memoryview(bitmap.buffer).cast("B"), bitmap.stride
        bitmap.close()
    packer, length = zlib.compressobj(3), width * channels
    # Each row starts with its filter. Flat art packs well with none.
    rows = [
        packer.compress(b"\0" + pixels[at : at + length]) for at in range(0, len(pixels), stride)
    ]
    dots = round(document.dpi / INCH * 1000)
    notes = (
        b"tEXtSoftware\0" + (document.stamp or "deckgen").encode("latin-1"),
        b"pHYs" + struct.pack(">IIB", dots, dots, _IN_METERS),
    )
    return png_file(width, height, channels, b"".join(rows) + packer.flush(), notes)
