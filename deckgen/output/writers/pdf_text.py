"""Text in a PDF, such that it can be searched and copied."""

from collections.abc import Iterator
from typing import Any

from reportlab.pdfbase import pdfdoc

from deckgen.output.writers.numbers import number
from deckgen.scene import Text, Weight
from deckgen.text.direction import runs_as_seen
from deckgen.text.fonts import advances, truetype

_STAND_IN = "H"  # Its box is what a viewer highlights.


class TextWriter:
    def __init__(self, canvas: Any) -> None:
        self._document = canvas._doc
        self._spelled: dict[tuple[str, Weight], str] = {}
        self._hidden = _HiddenFont()

    def operators(self, text: Text) -> str:
        """The text itself; or, where shaped outlines stand for it, an invisible copy as wide."""
        if text.shaped is None:
            place = _place(text.x, text.y, text.size, text.size)
            return f"BT {place} {self._spell(text.text, text.weight)} ET"
        if not (text.text and text.width):
            return ""
        if self._hidden not in self._document.delayedFonts:
            self._document.delayedFonts.append(self._hidden)
        return f"q BT 3 Tr /Hidden 1 Tf {' '.join(self._unseen(text))} ET Q"

    def _unseen(self, text: Text) -> Iterator[str]:
        """Viewers expect right-to-left text as it is seen, and turn it back themselves."""
        x, step = text.x, text.width / len(text.text)
        stretch = step / advances("regular")[_STAND_IN]
        for run, is_reversed in runs_as_seen(text.text):
            end = x + step * len(run)
            parts = [(run, x, text.y)]
            if is_reversed:
                # On a line with other text, pdfium (Chrome, Edge) gives these words in the wrong
                # order. A space off the baseline at each end makes them a line of their own.
                below = text.y + 2 * text.size
                parts = [(" ", x, below), *parts, (" ", end, below)]
            for part, left, y in parts:
                yield f"{_place(left, y, stretch, text.size)} <{self._hidden.codes(part)}> Tj"
            x = end

    def _spell(self, text: str, weight: Weight) -> str:
        if (text, weight) not in self._spelled:
            font: Any = truetype(weight)
            self._spelled[text, weight] = " ".join(
                f"{font.getSubsetInternalName(subset, self._document)} 1 Tf <{codes.hex()}> Tj"
                for subset, codes in font.splitString(text, self._document)
            )
        return self._spelled[text, weight]


def _place(x: float, y: float, across: float, up: float) -> str:
    return f"{number(across)} 0 0 -{number(up)} {number(x)} {number(y)} Tm"


class _HiddenFont:
    """A font with one glyph for all characters, and a map that tells a viewer which each is."""

    def __init__(self) -> None:
        self._codes: dict[str, str] = {}

    def codes(self, text: str) -> str:
        return "".join([self._codes.setdefault(c, f"{len(self._codes) + 1:04x}") for c in text])

    def addObjects(self, document: Any) -> None:
        """reportlab calls this as it saves."""
        pdf: Any = pdfdoc
        face: Any = truetype("regular").face
        name = f"HIDDEN+{face.name.decode()}"

        def stream(content: bytes) -> Any:
            return document.Reference(pdf.PDFStream(None, content, [pdf.PDFZCompress]))

        glyphs = {
            "Type": "/Font",
            "Subtype": "/CIDFontType2",
            "BaseFont": f"/{name}",
            "CIDSystemInfo": "<< /Registry (Adobe) /Ordering (Identity) /Supplement 0 >>",
            "FontDescriptor": face.addSubsetObjects(document, name, [ord(_STAND_IN)]),
            "DW": round(1000 * advances("regular")[_STAND_IN]),
            "CIDToGIDMap": stream(b"\0\1" * (len(self._codes) + 1)),
        }
        font = {
            "Type": "/Font",
            "Subtype": "/Type0",
            "BaseFont": f"/{name}",
            "Encoding": "/Identity-H",
            "DescendantFonts": pdf.PDFArray([document.Reference(pdf.PDFDictionary(glyphs))]),
            "ToUnicode": stream(self._character_map().encode()),
        }
        document.idToObject["BasicFonts"].dict["Hidden"] = document.Reference(
            pdf.PDFDictionary(font)
        )

    def _character_map(self) -> str:
        pairs = [
            f"<{code}> <{character.encode('utf-16-be', 'replace').hex()}>"
            for character, code in self._codes.items()
        ]
        lines = [
            "/CIDInit /ProcSet findresource begin 12 dict begin begincmap",
            "/CIDSystemInfo << /Registry (Adobe) /Ordering (UCS) /Supplement 0 >> def",
            "/CMapName /Adobe-Identity-UCS def /CMapType 2 def",
            "1 begincodespacerange <0000> <ffff> endcodespacerange",
        ]
        for start in range(0, len(pairs), 100):
            block = pairs[start : start + 100]
            lines += [f"{len(block)} beginbfchar", *block, "endbfchar"]
        return "\n".join([*lines, "endcmap CMapName currentdict /CMap defineresource pop end end"])
