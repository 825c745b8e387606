"""Pictures in a PDF. A JPEG or an opaque PNG goes in as it is; any other as colors and a mask."""

from io import BytesIO
from typing import Any

from reportlab.pdfbase import pdfdoc, pdfutils

from deckgen import limits
from deckgen.imaging import Pixels, codec
from deckgen.imaging.png import Rows, colors_and_alpha, read_rows, rows_of
from deckgen.imaging.png_file import SIGNATURE

_SPACES = {1: "/DeviceGray", 3: "/DeviceRGB"}
_FLAT_BYTES_A_PIXEL = 0.25  # A drawing packs smaller than this; a cut-out photo does not.


def picture_object(data: bytes, document: Any) -> Any:
    """An image XObject for a JPEG or PNG."""
    is_png = data.startswith(SIGNATURE)
    if not is_png and (stream := _jpeg(data)):
        return stream
    rows = (is_png and read_rows(data)) or rows_of(_pixels(data))
    if rows.channels in _SPACES:
        return _lossless(rows)
    colors, alpha = colors_and_alpha(rows)
    if len(data) <= _FLAT_BYTES_A_PIXEL * max(rows.width * rows.height, 100_000):
        stream = _lossless(colors)
    else:
        stream = _jpeg(codec().jpeg(_pixels(data)[..., : colors.channels], 88))
    stream.dictionary["SMask"] = document.Reference(_lossless(alpha))
    return stream


def _pixels(data: bytes) -> Pixels:
    return codec().decode(data, limits.PICTURE_PIXELS.most).pixels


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
