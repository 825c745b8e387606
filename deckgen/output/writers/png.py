"""PNG: the PDF of a page, rendered by pdfium, so that the two show the same picture."""

import threading
from io import BytesIO

import pypdfium2
from PIL import Image, PngImagePlugin
from pypdfium2 import raw

from deckgen import limits
from deckgen.messages import Message
from deckgen.output.writers.pdf import write_pdf
from deckgen.scene import Printout
from deckgen.units import INCH

_PDFIUM = threading.Lock()  # pdfium is not thread-safe, even across documents.


def write_png(document: Printout) -> bytes:
    info, file = PngImagePlugin.PngInfo(), BytesIO()
    info.add_text("Software", document.stamp or "deckgen")
    dpi = (document.dpi, document.dpi)
    rendered(document).save(file, "PNG", dpi=dpi, pnginfo=info, compress_level=3)
    return file.getvalue()


def rendered(document: Printout) -> Image.Image:
    """The document's one page, its size rounded to the nearest pixel."""
    (page,) = document.pages
    width, height = (max(1, round(mm / INCH * document.dpi)) for mm in (page.width, page.height))
    limits.PAGE_PIXELS.check(width * height, Message("{--dpi:{dpi:g}}", dpi=document.dpi), "dpi")
    data = write_pdf(document)
    with _PDFIUM, pypdfium2.PdfDocument(data) as pdf:
        form = raw.FPDFBitmap_BGRA if page.is_clear else raw.FPDFBitmap_BGR
        bitmap = pypdfium2.PdfBitmap.new_native(width, height, form)
        bitmap.fill_rect((255, 255, 255, 0 if page.is_clear else 255), 0, 0, width, height)
        raw.FPDF_RenderPageBitmap(bitmap, pdf[0], 0, 0, width, height, 0, 0)
        image: Image.Image = bitmap.to_pil()
        bitmap.close()
    return image
