"""An SVG file made fit to draw. A renderer would read any file that it links to, so links go."""

import base64
import re
import zlib
from io import BytesIO
from urllib.parse import unquote_to_bytes
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

from deckgen import limits
from deckgen.imaging import UnusableError, codec
from deckgen.messages import Message

_SVG = "http://www.w3.org/2000/svg"
_EMBEDDED = {b"\x89PNG": "png", b"\xff\xd8": "jpeg", b"GIF8": "gif", b"RIFF": "webp"}


def is_svg(start: bytes) -> bool:
    """By its first bytes, which are XML's or gzip's."""
    return start.lstrip(b"\xef\xbb\xbf\xff\xfe\0 \t\r\n").startswith((b"<", b"\x1f\x8b"))


def self_contained(data: bytes, name: str) -> tuple[str, bool]:
    """The drawing's text; and whether a link to another file was left out."""
    dropped: list[str] = []
    return _cleaned(data, name, dropped, 0), bool(dropped)


def _cleaned(data: bytes, name: str, dropped: list[str], depth: int) -> str:
    if data.startswith(b"\x1f\x8b"):
        data = zlib.decompressobj(31).decompress(data, limits.SVG_FILE.most + 1)
    limits.SVG_FILE.check(len(data), name)
    # Counting tags is far quicker than parsing them.
    limits.SVG_SHAPES.check(data.count(b"<") - data.count(b"</"), name)
    root = ElementTree.fromstring(data.lstrip(b" \t\r\n"))
    if _local(root.tag) != "svg":
        raise UnusableError(Message("not a picture"))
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
        limits.PICTURE_PIXELS.check(codec().measure(BytesIO(data)), name)
        kind = next((kind for start, kind in _EMBEDDED.items() if data.startswith(start)), "")
        if not kind:
            return None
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
