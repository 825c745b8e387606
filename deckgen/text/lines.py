"""Measuring, breaking and setting lines of text."""

import re
import unicodedata
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Literal

from deckgen.scene import Glyph, Text, Weight
from deckgen.text.breaks import closed_up, clusters, unbreakable
from deckgen.text.fonts import CAP_HEIGHT, advances
from deckgen.text.scripts import Script
from deckgen.units import PT

Align = Literal["left", "center", "right"]
_SHIFT = {"left": 0.0, "center": 0.5, "right": 1.0}


@dataclass(frozen=True)
class Style:
    points: float = 10.5
    weight: Weight = "regular"
    color: str = "#1d2228"
    font: str | None = None
    """A user's font file, for characters that the bundled font lacks."""
    script: Script | None = None
    """That of the page's language. A user's own words have none, and go by their letters."""

    @property
    def size(self) -> float:
        return self.points * PT

    @property
    def cap_height(self) -> float:
        return self.size * CAP_HEIGHT

    @property
    def leading(self) -> float:
        return self.size * (self.script or Script).leading

    @property
    def is_right_to_left(self) -> bool:
        return bool(self.script and self.script.is_right_to_left)


@lru_cache(maxsize=1 << 14)
def _measured(
    text: str, weight: Weight, font: str | None, script: Script | None
) -> tuple[str, float, tuple[Glyph, ...] | None]:
    """The text as it is set, its width at size 1, and its glyphs if it needed shaping."""
    if not (text.isascii() and text.isprintable()):
        kept = (" " if unicodedata.category(c) in ("Cc", "Zl", "Zp") else c for c in text)
        text = unicodedata.normalize("NFC", closed_up("".join(kept)))
    widths = advances(weight)
    # A character of no width is a combining mark, which only shaping puts in its place.
    if all(map(widths.get, text)) and not (script and _needs_shaping(text, script)):
        return text, sum(map(widths.__getitem__, text)), None
    from deckgen.text.shaping import glyphs

    shaped = glyphs(text, weight, font, script)
    return text, sum([glyph.advance for glyph in shaped]), shaped


def _needs_shaping(text: str, script: Script) -> bool:
    """Even what the bundled font has may go in another order, or in the script's own font."""
    if script.is_right_to_left and text:
        from deckgen.text.direction import formulas

        return formulas(text) != [(0, len(text))]
    return bool(script.letters and not text.isascii() and re.search(script.letters, text))


def width(text: str, style: Style) -> float:
    return _measured(text, style.weight, style.font, style.script)[1] * style.size


def line(text: str, x: float, y: float, style: Style, align: Align = "left") -> Text:
    """One line with its baseline at y."""
    text, advance, shaped = _measured(text, style.weight, style.font, style.script)
    size = style.size
    x -= advance * size * _SHIFT[align]
    return Text(
        x, y, text, size, advance * size, style.weight, style.color, shaped, style.is_right_to_left
    )


def centered(text: str, x: float, y: float, style: Style) -> Text:
    """A label whose capitals are centered on a point."""
    return line(text, x, y + style.cap_height / 2, style, "center")


def shrunk(text: str, style: Style, room: float) -> Style:
    """The style, made smaller if need be for the text to fit on one line."""
    needed = width(text, style)
    return style if needed <= room else replace(style, points=style.points * room / needed)


@lru_cache(maxsize=1 << 12)
def wrap(text: str, style: Style, room: float) -> tuple[str, ...]:
    """Lines no wider than `room`. A word is broken only if it is too long for a line."""
    lines: list[str] = []
    space = width(" ", style)
    for paragraph in text.split("\n"):
        current, used = "", 0.0
        words = [_pieces(word, style, room) for word in _words(paragraph, style, room)]
        if words and style.script and style.script.letters:
            words[-1] = _without_widow(words[-1], style, room)
        for pieces in words:
            for place, piece in enumerate(pieces):
                needed = width(piece, style)
                spaced = bool(current) and not place
                if current and used + space * spaced + needed > room + 1e-6:
                    lines.append(current)
                    current, used, spaced = "", 0.0, False
                current += " " * spaced + piece
                used += space * spaced + needed
        lines.append(current)
    return tuple(lines)


def _words(paragraph: str, style: Style, room: float) -> list[str]:
    """A formula in right-to-left text is one word if it fits a line: its halves would mislead."""
    if style.is_right_to_left:
        from deckgen.text.direction import formulas

        for start, end in formulas(paragraph):
            formula = paragraph[start:end]
            if " " in formula and width(formula, style) + 2 * style.size <= room:
                paragraph = paragraph[:start] + formula.replace(" ", "\n") + paragraph[end:]
    return [word.replace("\n", " ") for word in closed_up(paragraph).split(" ") if word]


def _without_widow(pieces: list[str], style: Style, room: float) -> list[str]:
    """A Chinese paragraph does not end with one character on a line of its own."""
    end = "".join(pieces[-2:])
    is_lone = sum(map(str.isalnum, pieces[-1])) == 1
    return [*pieces[:-2], end] if is_lone and width(end, style) <= room else pieces


def _pieces(word: str, style: Style, room: float) -> list[str]:
    pieces: list[str] = []
    for part in unbreakable(word):
        first, *rest = [part] if width(part, style) <= room + 1e-6 else clusters(part)
        pieces.append(first)
        for letter in rest:
            if width(pieces[-1] + letter, style) <= room:
                pieces[-1] += letter
            else:
                pieces.append(letter)
    return pieces
