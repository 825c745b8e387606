"""Pictures in a PDF. A JPEG or an opaque PNG goes in as it is; any other as colors and a mask."""

from io import BytesIO
from typing import Any

from reportlab.pdfbase import pdfdoc, pdfutils

from deckgen import limits
from deckgen.imaging import codec
from deckgen.imaging.pixels import has_alpha, size_of
from deckgen.imaging.png import SIGNATURE, Rows, read_rows, rows_of

_SPACES = {1: "/DeviceGray", 3: "/DeviceRGB"}
_FLAT_BYTES_A_PIXEL = 0.25  # A drawing packs smaller than this; a cut-out photo does not.


def picture_object(data: bytes, document: Any) -> Any:
    """An image XObject for a JPEG or PNG."""
    rows = read_rows(data) if data.startswith(SIGNATURE) else None
    if rows and rows.channels in _SPACES:
        return _lossless(rows)
    if not data.startswith(SIGNATURE) and (stream := _jpeg(data)):
        return stream
    pixels = codec().decode(data, limits.PICTURE_PIXELS.most).pixels
    width, height = size_of(pixels)
    colors = pixels[..., : 1 if rows and rows.channels == 2 else 3]
    if len(data) <= _FLAT_BYTES_A_PIXEL * max(width * height, 100_000):
        stream = _lossless(rows_of(colors))
    else:
        stream = _jpeg(codec().jpeg(colors, 88))
    if has_alpha(pixels):
        stream.dictionary["SMask"] = document.Reference(_lossless(rows_of(pixels[..., 3:])))
    return stream


def _jpeg(data: bytes) -> Any:
    """None for one in CMYK."""
    header: Any = pdfutils.readJPEGInfo(BytesIO(data))
    width, height, channels = header[:3]
    if channels not in _SPACES:
        return None
    return _stream(width, height, channels, data, Filter="/DCTDecode")


def _lossless(rows: Rows) -> Any:
    layout = f"<< /Predictor 15 /Colors {rows.channels} /Columns {rows.width} >>"
    return _stream(*rows, Filter="/FlateDecode", DecodeParms=layout)


def _stream(width: int, height: int, channels: int, content: bytes, **more: str) -> Any:
    entries = {
        "Type": "/XObject",
        "Subtype": "/Image",
        "Width": width,
        "Height": height,
        "BitsPerComponent": 8,
        "ColorSpace": _SPACES[channels],
    }
    stream: Any = pdfdoc.PDFStream
    return stream(pdfdoc.PDFDictionary(entries | more), content)
