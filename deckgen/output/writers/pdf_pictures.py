"""Pictures in a PDF. A JPEG goes in as it is; a PNG as its colors and a mask, each stored small."""

from io import BytesIO
from typing import Any

from PIL import Image
from reportlab.pdfbase import pdfdoc

_SPACES = {"L": "/DeviceGray", "RGB": "/DeviceRGB"}
_FLAT_BYTES_A_PIXEL = 0.25  # A drawing packs smaller than this; a cut-out photo does not.


def picture_object(data: bytes, document: Any) -> Any:
    """An image XObject for a JPEG or PNG."""
    image: Image.Image = Image.open(BytesIO(data))
    if image.format == "JPEG" and image.mode in _SPACES:
        return _stream(image, data, Filter="/DCTDecode")
    if image.has_transparency_data and image.mode != "LA":
        image = image.convert("RGBA")
    colors = image.convert("L" if image.mode in ("L", "LA") else "RGB")
    if len(data) <= _FLAT_BYTES_A_PIXEL * max(image.width * image.height, 100_000):
        stream = _lossless(colors)
    else:
        jpeg = BytesIO()
        colors.save(jpeg, "JPEG", quality=88, optimize=True)
        stream = _stream(colors, jpeg.getvalue(), Filter="/DCTDecode")
    if image.has_transparency_data:
        stream.dictionary["SMask"] = document.Reference(_lossless(image.getchannel("A")))
    return stream


def _lossless(image: Image.Image) -> Any:
    """PDF reads the rows of a PNG as they are, and those pack far better than bare pixels."""
    file = BytesIO()
    image.save(file, "PNG")
    png, rows, at = file.getvalue(), b"", 8
    while at < len(png):
        length = int.from_bytes(png[at : at + 4])
        if png[at + 4 : at + 8] == b"IDAT":
            rows += png[at + 8 : at + 8 + length]
        at += length + 12
    layout = f"<< /Predictor 15 /Colors {len(image.mode)} /Columns {image.width} >>"
    return _stream(image, rows, Filter="/FlateDecode", DecodeParms=layout)


def _stream(image: Image.Image, content: bytes, **more: str) -> Any:
    entries = {
        "Type": "/XObject",
        "Subtype": "/Image",
        "Width": image.width,
        "Height": image.height,
        "BitsPerComponent": 8,
        "ColorSpace": _SPACES[image.mode],
    }
    stream: Any = pdfdoc.PDFStream
    return stream(pdfdoc.PDFDictionary(entries | more), content)
