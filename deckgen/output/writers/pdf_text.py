"""Text in a PDF, such that it can be searched and copied.

Shaped text goes into Type 3 fonts, which hold each glyph's outline once and say what it spells.
"""

from collections.abc import Hashable, Iterator, Sequence
from itertools import groupby
from typing import Any

from reportlab.pdfbase import pdfdoc

from deckgen.output.writers.numbers import number
from deckgen.scene import Glyph, Text, Weight
from deckgen.scene.geometry import Box
from deckgen.text.fonts import truetype

_PER_FONT = 255
"""How many glyphs a font of one-byte codes holds, after its `_GAUGE`."""
_GAUGE = Glyph("m", (), 0.001, 0.6)
"""Poppler tells the size of a Type 3 font by the width of its m."""
_GAP = Glyph(" ", (), 0.001, 0.1)
_VERBS = {"M": "%.0f %.0f m", "L": "%.0f %.0f l", "C": "%.0f " * 6 + "c", "Z": "h"}


class TextWriter:
    def __init__(self, canvas: Any) -> None:
        self._document = canvas._doc
        self._spelled: dict[tuple[str, Weight], str] = {}
        self._shaped = _ShapedFonts()

    def operators(self, text: Text) -> str:
        if text.shaped is None:
            place = _place(text.x, text.y, text.size)
            return f"BT {place} {self._spell(text.text, text.weight)} ET"
        if self._shaped not in self._document.delayedFonts:
            self._document.delayedFonts.append(self._shaped)
        runs = list(self._runs(text))
        return f"BT {' '.join(runs[::-1] if text.is_from_right else runs)} ET"

    def _runs(self, text: Text) -> Iterator[str]:
        """Viewers expect right-to-left text as it is seen, and turn it back themselves."""
        x = text.x
        for is_reversed, same in groupby(text.shaped or (), lambda glyph: glyph.is_reversed):
            run = list(same)
            end = x + text.size * sum([glyph.advance for glyph in run])
            parts = [(run, x, text.y)]
            if is_reversed:
                # On a line with other text, pdfium (Chrome, Edge) gives these words in the wrong
                # order. A space off the baseline at each end makes them a line of their own.
                below = text.y + 2 * text.size
                parts = [([_GAP], x, below), *parts, ([_GAP], end, below)]
            yield " ".join(
                f"{_place(left, y, text.size)} {self._shaped.shown(part)}"
                for part, left, y in parts
            )
            x = end

    def _spell(self, text: str, weight: Weight) -> str:
        if (text, weight) not in self._spelled:
            font: Any = truetype(weight)
            self._spelled[text, weight] = " ".join(
                f"{font.getSubsetInternalName(subset, self._document)} 1 Tf <{codes.hex()}> Tj"
                for subset, codes in font.splitString(text, self._document)
            )
        return self._spelled[text, weight]


def _place(x: float, y: float, size: float) -> str:
    return f"{number(size)} 0 0 -{number(size)} {number(x)} {number(y)} Tm"


class _ShapedFonts:
    def __init__(self) -> None:
        self._glyphs: list[Glyph] = []
        self._codes: dict[Glyph, tuple[int, int]] = {}
        self._alike: dict[Hashable, tuple[int, int]] = {}

    def shown(self, glyphs: Sequence[Glyph]) -> str:
        codes = [self._codes.get(glyph) or self._added(glyph) for glyph in glyphs]
        return " ".join(
            f"/S{font} 1 Tf <{bytes([code + 1 for _, code in same]).hex()}> Tj"
            for font, same in groupby(codes, lambda code: code[0])
        )

    def _added(self, glyph: Glyph) -> tuple[int, int]:
        """Equal glyphs share a code, so the bytes do not depend on what caches happen to hold."""
        content = (_spelling(glyph), glyph.outline, glyph.unit, glyph.advance)
        new = divmod(len(self._glyphs), _PER_FONT)
        code = self._codes[glyph] = self._alike.setdefault(content, new)
        if code == new:
            self._glyphs.append(glyph)
        return code

    def addObjects(self, document: Any) -> None:
        """reportlab calls this as it saves."""
        pdf: Any = pdfdoc

        def stream(content: str) -> Any:
            return document.Reference(pdf.PDFStream(None, content, [pdf.PDFZCompress]))

        for place, start in enumerate(range(0, len(self._glyphs), _PER_FONT)):
            glyphs = [_GAUGE, *self._glyphs[start : start + _PER_FONT]]
            drawn = {f"g{n}" if n else "m": stream(_drawing(g)) for n, g in enumerate(glyphs)}
            font = {
                "Type": "/Font",
                "Subtype": "/Type3",
                "Name": f"/S{place}",
                "FontBBox": _font_box(glyphs),
                "FontMatrix": "[0.001 0 0 0.001 0 0]",
                "CharProcs": pdf.PDFDictionary(drawn),
                "Encoding": f"<< /Differences [0 /{' /'.join(drawn)}] >>",
                "FirstChar": 0,
                "LastChar": len(glyphs) - 1,
                "Widths": f"[{' '.join(number(1000 * glyph.advance) for glyph in glyphs)}]",
                "Resources": "<< >>",
                "ToUnicode": stream(_character_map(glyphs)),
            }
            fonts = document.idToObject["BasicFonts"].dict
            fonts[f"S{place}"] = document.Reference(pdf.PDFDictionary(font))


def _edges(glyph: Glyph) -> list[int]:
    # pdfium would drop a space that had no box.
    box = glyph.box or Box(0, 0, glyph.advance / glyph.unit, 1 / glyph.unit / 2)
    return [round(1000 * glyph.unit * edge) for edge in (box.x, box.y, box.right, box.bottom)]


def _font_box(glyphs: Sequence[Glyph]) -> str:
    """A viewer highlights this much, and a printer may clip what lies outside it."""
    left, low, right, high = zip((0, -300, 1000, 900), *map(_edges, glyphs), strict=True)
    return f"[{min(left)} {min(low)} {max(right)} {max(high)}]"


def _drawing(glyph: Glyph) -> str:
    scale, reach = 1000 * glyph.unit, " ".join(map(str, _edges(glyph)))
    head = f"{number(1000 * glyph.advance)} 0 {reach} d1"
    path = " ".join([_VERBS[verb] % values for verb, values in glyph.outline])
    return f"{head} {number(scale, 7)} 0 0 {number(scale, 7)} 0 0 cm {path} f" if path else head


def _spelling(glyph: Glyph) -> str:
    return glyph.text[::-1] if glyph.is_reversed else glyph.text


def _character_map(glyphs: Sequence[Glyph]) -> str:
    pairs = [
        f"<{code:02x}> <{_spelling(glyph)[:64].encode('utf-16-be', 'replace').hex()}>"
        for code, glyph in enumerate(glyphs)
    ]
    lines = [
        "/CIDInit /ProcSet findresource begin 12 dict begin begincmap",
        "/CIDSystemInfo << /Registry (Adobe) /Ordering (UCS) /Supplement 0 >> def",
        "/CMapName /Adobe-Identity-UCS def /CMapType 2 def",
        "1 begincodespacerange <00> <ff> endcodespacerange",
    ]
    for start in range(0, len(pairs), 100):
        block = pairs[start : start + 100]
        lines += [f"{len(block)} beginbfchar", *block, "endbfchar"]
    return "\n".join([*lines, "endcmap CMapName currentdict /CMap defineresource pop end end"])
