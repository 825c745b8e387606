"""SVG, by svgwrite. Text is drawn as outlines, so it looks the same with no font installed."""

import base64
import hashlib
from collections.abc import Hashable, Iterable
from typing import Any

import svgwrite

from deckgen.output.writers.numbers import matrix, number, numbers
from deckgen.scene import Group, Item, Path, Picture, Printout, Text, Use
from deckgen.scene.geometry import IDENTITY, Matrix, Outline, placing
from deckgen.text.fonts import advances, glyph


def write_svg(document: Printout) -> bytes:
    (page,) = document.pages
    size = (f"{number(page.width)}mm", f"{number(page.height)}mm")
    drawing = svgwrite.Drawing(
        size=size, viewBox=f"0 0 {numbers((page.width, page.height))}", debug=False
    )
    drawing.set_desc(_printable(document.title) or None, document.stamp or None)
    if not page.is_clear:
        drawing.add(drawing.rect(size=(number(page.width), number(page.height)), fill="#ffffff"))
    _Painter(drawing).fill(drawing, page.items)
    return f'<?xml version="1.0" encoding="utf-8"?>\n{drawing.tostring()}\n'.encode()


class _Painter:
    def __init__(self, drawing: Any) -> None:
        self.drawing = drawing
        self.ids: dict[Hashable, str] = {}
        self.defined: set[str] = set()

    def fill(self, parent: Any, items: Iterable[Item]) -> Any:
        for item in items:
            if not isinstance(item, Path) or item.outline:
                parent.add(self._element(item))
        return parent

    def _define(self, key: Hashable, element: Any) -> None:
        # Ids follow from content, so that several drawings can share an HTML page or a notebook.
        name = self.ids[key] = "d" + hashlib.sha256(element.tostring().encode()).hexdigest()[:10]
        if name not in self.defined:
            self.defined.add(name)
            element["id"] = name
            self.drawing.defs.add(element)

    def _element(self, item: Item) -> Any:
        drawing = self.drawing
        match item:
            case Use():
                if item.symbol not in self.ids:
                    self._define(item.symbol, self.fill(drawing.g(), item.symbol.items))
                return drawing.use(f"#{self.ids[item.symbol]}", **_moved(item.transform))
            case Group():
                group = self.fill(drawing.g(**_moved(item.transform)), item.items)
                if item.clip:
                    if item.clip not in self.ids:
                        clip = drawing.clipPath()
                        clip.add(drawing.path(_data(item.clip)))
                        self._define(item.clip, clip)
                    group["clip-path"] = f"url(#{self.ids[item.clip]})"
                return group
            case Path():
                return drawing.path(_data(item.outline), **_paint(item))
            case Text():
                return self._text(item)
            case Picture():
                kind = "png" if item.data.startswith(b"\x89PNG") else "jpeg"
                address = f"data:image/{kind};base64,{base64.b64encode(item.data).decode()}"
                x, y, width, height = map(number, item.box)
                return drawing.image(address, (x, y), (width, height), preserveAspectRatio="none")

    def _text(self, text: Text) -> Any:
        drawing = self.drawing
        group = drawing.g(fill=text.color, **_moved(placing(text.x, text.y, text.size)))
        group["aria-label"] = _printable(text.text)
        x = 0.0
        for shaped in text.shaped or ():
            if shaped.outline:
                if shaped not in self.ids:
                    at = _moved(shaped.at(0, 0, 1))
                    self._define(shaped, drawing.path(_data(shaped.outline), **at))
                group.add(drawing.use(f"#{self.ids[shaped]}", x=number(x)))
            x += shaped.advance
        for character in text.text if text.shaped is None else "":
            if outline := glyph(text.weight, character):
                if (text.weight, character) not in self.ids:
                    self._define((text.weight, character), drawing.path(_data(outline)))
                group.add(drawing.use(f"#{self.ids[text.weight, character]}", x=number(x)))
            x += advances(text.weight)[character]
        return group


def _printable(text: str) -> str:
    """XML cannot hold control characters or lone surrogates, even escaped."""
    return "".join(c if c.isprintable() or c in "\u200c\u200d" else " " for c in text)


def _data(outline: Outline) -> str:
    return "".join([verb + numbers(values) for verb, values in outline])


def _moved(transform: Matrix) -> dict[str, str]:
    return {} if transform == IDENTITY else {"transform": f"matrix({matrix(transform)})"}


def _paint(path: Path) -> dict[str, str]:
    paint = {"fill": path.fill or "none"}
    if path.even_odd:
        paint["fill_rule"] = "evenodd"
    if path.stroke:
        paint |= {"stroke": path.stroke, "stroke_width": number(path.width)}
        if path.sharp:
            paint["stroke_miterlimit"] = "10"
        else:
            paint |= {"stroke_linecap": "round", "stroke_linejoin": "round"}
        if path.dash:
            paint["stroke_dasharray"] = numbers(path.dash)
    if path.opacity < 1:
        paint |= dict.fromkeys(("fill_opacity", "stroke_opacity"), number(path.opacity, 3))
    return paint
