"""PDF, by reportlab: one Form XObject a symbol, embedded fonts, and the same bytes each time.

Paths go to the canvas as ready operators, which is several times faster than its path objects.
"""

import threading
from collections.abc import Hashable, Iterable
from functools import cache
from io import BytesIO
from typing import Any

from reportlab import rl_config
from reportlab.pdfbase import pdfdoc
from reportlab.pdfgen.canvas import Canvas

from deckgen.messages import Message
from deckgen.output.writers.numbers import matrix, number, numbers
from deckgen.output.writers.pdf_text import TextWriter
from deckgen.report import track
from deckgen.scene import Group, Item, Page, Path, Picture, Printout, Symbol, Text, Use
from deckgen.scene.geometry import IDENTITY, Outline
from deckgen.text.fonts import truetype
from deckgen.units import PT

_VERBS = {"M": " m", "L": " l", "C": " c", "Z": "h"}
_DUPLEX = {"long": "DuplexFlipLongEdge", "short": "DuplexFlipShortEdge"}
_SAVING = threading.Lock()  # A font is subset through one shared read position.

rl_config.useA85 = 0


def write_pdf(document: Printout) -> bytes:
    # With its own first font reportlab would name Helvetica, which is not embedded.
    font: Any = truetype("regular")
    # Only the hints to a print dialog need 1.7, and pdfLaTeX warns of a figure above 1.5.
    is_figure = all(page.is_figure for page in document.pages)
    version = (1, 4) if is_figure else (1, 7)
    canvas: Any = Canvas(BytesIO(), invariant=1, pdfVersion=version, initialFontName=font.fontName)
    canvas.setTitle(document.title)
    canvas.setAuthor("")
    canvas.setSubject("")
    canvas.setCreator("deckgen")
    canvas.setKeywords(document.stamp)
    if not is_figure:
        canvas.setViewerPreference("PrintScaling", "None")
    if document.duplex:
        canvas.setViewerPreference("Duplex", _DUPLEX[document.duplex])
    painter = _Painter(canvas)
    for page in (
        track(document.pages, Message("Writing pages")) if document.pages[1:] else document.pages
    ):
        painter.page(page)
    painter.define_symbols()
    with _SAVING:
        return bytes(canvas.getpdfdata())


class _Painter:
    def __init__(self, canvas: Any) -> None:
        self.canvas = canvas
        self.put = canvas.addLiteral
        self.text = TextWriter(canvas)
        self.names: dict[Symbol, str] = {}
        self.pictures: dict[bytes, str] = {}
        self.forms: dict[Hashable, str] = {}
        self.undefined: list[Symbol] = []

    def page(self, page: Page) -> None:
        canvas = self.canvas
        size = (round(page.width / PT, 4), round(page.height / PT, 4))
        canvas.setPageSize(size)
        trim = page.trim
        edges = trim and (trim.x, page.height - trim.bottom, trim.right, page.height - trim.y)
        canvas.setTrimBox(edges and tuple(edge / PT for edge in edges))
        canvas.setBleedBox(edges and (0, 0, *size))
        for place, title in enumerate(page.bookmarks):
            key = f"{canvas.getPageNumber()}.{place}"
            canvas.bookmarkPage(key)
            canvas.addOutlineEntry(title, key)
        self.put(f"{matrix((1 / PT, 0, 0, -1 / PT, 0, size[1]))} cm")
        self.draw(page.items)
        canvas.showPage()

    def _name(self, symbol: Symbol) -> str:
        """Equal drawings share a form, so the bytes do not depend on what caches happen to hold."""
        if symbol not in self.names:
            content = self._content(symbol.items)
            if content not in self.forms:
                self.forms[content] = str(len(self.forms))
                self.undefined.append(symbol)
            self.names[symbol] = self.forms[content]
        return self.names[symbol]

    def _content(self, items: Iterable[Item]) -> Hashable:
        def plain(item: Item) -> Hashable:
            if isinstance(item, Use):
                return self._name(item.symbol), item.transform
            if isinstance(item, Group):
                return self._content(item.items), item.transform, item.clip
            return item

        return tuple(map(plain, items))

    def define_symbols(self) -> None:
        while self.undefined:
            symbol = self.undefined.pop()
            box = symbol.box.inset(-0.02 * max(symbol.box.width, symbol.box.height))
            self.canvas.beginForm(self.names[symbol], box.x, box.y, box.right, box.bottom)
            self.draw(symbol.items)
            self.canvas.endForm(Resources=self._resources())

    def _resources(self) -> Any:
        """Left to itself reportlab gives a form no graphics states, and its opacity is lost."""
        resources: Any = pdfdoc.PDFResourceDictionary()
        resources.basicFonts()
        self.canvas._setXObjects(resources)
        resources.XObject = resources.XObjects or {}
        resources.ExtGState = self.canvas._extgstate.getState() or {}
        return resources

    def draw(self, items: Iterable[Item]) -> None:
        put = self.put
        for item in items:
            if isinstance(item, Use):
                put(f"q {matrix(item.transform)} cm")
                self.canvas.doForm(self._name(item.symbol))
                put("Q")
            elif isinstance(item, Text):
                put(f"{_color(item.color)} rg {self.text.operators(item)}")
            elif isinstance(item, Path):
                self._path(item)
            elif isinstance(item, Group):
                put("q" if item.transform == IDENTITY else f"q {matrix(item.transform)} cm")
                if item.clip:
                    put(f"{_path(item.clip)} W n")
                self.draw(item.items)
                put("Q")
            else:
                self._picture(item)

    def _path(self, path: Path) -> None:
        if not (path.outline and (path.fill or path.stroke)):
            return
        state = f"{_color(path.fill)} rg " if path.fill else ""
        if path.stroke:
            ends = int(not path.sharp)
            state += f"{_color(path.stroke)} RG {number(path.width)} w {ends} J {ends} j "
        paint = ("B" if path.stroke else "f") + "*" * path.even_odd if path.fill else "S"
        operators = f"{state}{_path(path.outline)} {paint}"
        if path.dash:
            operators = f"q [{numbers(path.dash)}] 0 d {operators} Q"
        if path.opacity < 1:
            self.canvas.saveState()
            self.canvas.setFillAlpha(round(path.opacity, 3))
            self.canvas.setStrokeAlpha(round(path.opacity, 3))
        self.put(operators)
        if path.opacity < 1:
            self.canvas.restoreState()

    def _picture(self, picture: Picture) -> None:
        from deckgen.output.writers.pdf_pictures import picture_object

        box, document = picture.box, self.canvas._doc
        if picture.data not in self.pictures:
            name = self.pictures[picture.data] = f"p{len(self.pictures)}"
            stream = picture_object(picture.data, document)
            document.Reference(stream, document.getXObjectName(name))
        self.put(f"q {matrix((box.width, 0, 0, -box.height, box.x, box.bottom))} cm")
        self.canvas.doForm(self.pictures[picture.data])
        self.put("Q")


def _path(outline: Outline) -> str:
    return " ".join([numbers(values) + _VERBS[verb] for verb, values in outline])


@cache
def _color(color: str) -> str:
    return numbers(channel / 255 for channel in bytes.fromhex(color[1:]))
