"""An SVG file as pixels. The renderer would read any file that it links to, so links go first."""

import base64
import re
import zlib
from io import BytesIO
from urllib.parse import unquote_to_bytes
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

from PIL import Image

from deckgen import limits
from deckgen.readers.pictures.pixels import UnusableError, decoding, opened
from deckgen.text.fonts import font_path

_SVG = "http://www.w3.org/2000/svg"
_FAMILY = "Source Sans Pro"


def is_svg(start: bytes) -> bool:
    """By its first bytes, which are XML's or gzip's."""
    return start.lstrip(b"\xef\xbb\xbf\xff\xfe\0 \t\r\n").startswith((b"<", b"\x1f\x8b"))


def drawn(data: bytes, name: str, wanted: int) -> tuple[Image.Image, bool]:
    """RGBA with a long side of `wanted`; and whether a link to another file was left out."""
    import resvg_py

    with decoding(name):
        dropped: list[str] = []
        text = _cleaned(data, name, dropped, 0)
        try:
            png = resvg_py.svg_to_bytes(
                text,
                width=wanted,
                height=wanted,
                dpi=96,
                skip_system_fonts="<text" not in text,
                font_files=[str(font_path("regular")), str(font_path("bold"))],
                font_family=_FAMILY,
                serif_family=_FAMILY,
                sans_serif_family=_FAMILY,
            )
        except BaseException as error:
            # A panic in Rust arrives as a BaseException of a class that cannot be imported.
            if type(error).__name__ == "PanicException":
                raise ValueError from None
            raise
        image = Image.open(BytesIO(png)).convert("RGBA")
    image.info = {}
    return image, bool(dropped)


def _cleaned(data: bytes, name: str, dropped: list[str], depth: int) -> str:
    if data.startswith(b"\x1f\x8b"):
        data = zlib.decompressobj(31).decompress(data, limits.SVG_FILE.most + 1)
    limits.SVG_FILE.check(len(data), name)
    # Counting tags is far quicker than parsing them.
    limits.SVG_SHAPES.check(data.count(b"<") - data.count(b"</"), name)
    root = ElementTree.fromstring(data.lstrip(b" \t\r\n"))
    if _local(root.tag) != "svg":
        raise UnusableError(name, "not a picture")
    for element in root.iter():
        element.tag = element.tag.removeprefix(f"{{{_SVG}}}")
        links = [element.attrib.pop(key) for key in element.keys() if _local(key) == "href"]  # noqa: SIM118
        if links and element.tag != "a":
            if kept := _kept(links[0].strip(), name, dropped, depth):
                element.set("href", kept)
            else:
                dropped.append(links[0])
    _check_work(root, name)
    root.set("xmlns", _SVG)
    return ElementTree.tostring(root, "unicode")


def _local(name: str) -> str:
    return name.rpartition("}")[2]


def _kept(link: str, name: str, dropped: list[str], depth: int) -> str | None:
    """A link within the drawing, or a picture held in the link itself and checked like any."""
    if re.fullmatch(r"#[^/\\]+", link):
        return link
    head, _, body = link.partition(",")
    if not head.lower().startswith("data:") or depth > 1:
        return None
    data = unquote_to_bytes(body)
    if head.lower().endswith("base64"):
        data = base64.b64decode(data + b"==")
    if is_svg(data[:200]):
        kind, data = "svg+xml", _cleaned(data, name, dropped, depth + 1).encode()
    else:
        kind = str(opened(BytesIO(data), name).format).lower().replace("mpo", "jpeg")
    return f"data:image/{kind};base64,{base64.b64encode(data).decode()}"


def _check_work(root: Element, name: str) -> None:
    """A few lines that reuse each other can stand for billions of shapes."""
    by_id = {f"#{element.get('id')}": element for element in root.iter()}
    counts: dict[Element, int] = {}

    def count(element: Element, depth: int) -> int:
        limits.SVG_NESTING.check(depth, name)
        if element not in counts:
            counts[element] = 0  # The renderer leaves out what refers to itself.
            link = by_id.get(element.get("href", ""))
            parts = [*element, *([] if link is None else [link])]
            counts[element] = 1 + sum(count(part, depth + 1) for part in parts)
        return counts[element]

    limits.SVG_SHAPES.check(count(root, 0), name)
