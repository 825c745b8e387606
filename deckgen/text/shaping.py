"""Text in any script as outlines, shaped by HarfBuzz and in the order that it is seen."""

import sys
import unicodedata
from collections.abc import Iterator
from functools import lru_cache
from itertools import groupby
from typing import Any, NamedTuple

import uharfbuzz

from deckgen.errors import InputError, quoted
from deckgen.messages import Message, joined
from deckgen.scene import Weight
from deckgen.scene.geometry import Outline, Pen, Segment, box_of, placing, transformed
from deckgen.text.breaks import clusters, is_invisible
from deckgen.text.direction import levels, visual_order
from deckgen.text.fallback import check_font, font_for, has

__all__ = ["check_font", "shape"]


class _Run(NamedTuple):
    """Text that HarfBuzz can shape in one go."""

    text: str
    level: int
    font: Any


def shape(text: str, weight: Weight = "regular", font: str | None = None) -> tuple[Outline, float]:
    """One line at size 1, from the left end of its baseline: its outline and its advance."""
    runs = list(_runs(text, weight, font))
    outline: list[Segment] = []
    x = 0.0
    for place in visual_order([run.level for run in runs]):
        run = runs[place]
        unit = 1 / run.font.face.upem
        buffer = uharfbuzz.Buffer()
        buffer.add_codepoints([ord(character) for character in run.text])
        buffer.direction = "rtl" if run.level % 2 else "ltr"
        buffer.language = "und"  # not the locale's, which would vary the result
        buffer.guess_segment_properties()
        uharfbuzz.shape(run.font, buffer)
        has_accents = any("\u0300" <= character <= "\u036f" for character in run.text)
        letter: Outline = ()
        for glyph, at in zip(buffer.glyph_infos, buffer.glyph_positions or (), strict=True):
            placed = (unit, 0, 0, -unit, x + at.x_offset * unit, -at.y_offset * unit)
            drawn = transformed(_drawn(run.font, glyph.codepoint), placed)
            if at.x_advance:
                letter = drawn
            elif has_accents and not (at.x_offset or at.y_offset):
                drawn = _on_letter(drawn, letter)
            outline += drawn
            x += at.x_advance * unit
    return tuple(outline), x


def _on_letter(accent: Outline, letter: Outline) -> Outline:
    """Fonts often have no place for a further accent on a letter such as ọ, as Yoruba needs."""
    box, base = box_of(accent), box_of(letter)
    if not (box and base):
        return accent
    is_above = box.bottom < -0.4
    lift = min(0, base.y - 0.04 - box.bottom) if is_above else 0
    return transformed(accent, placing(base.center[0] - box.center[0], lift))


@lru_cache(maxsize=1 << 12)
def _drawn(font: Any, glyph: int) -> Outline:
    pen = Pen()
    font.draw_glyph_with_pen(glyph, pen)
    return tuple(pen.segments)


def _runs(text: str, weight: Weight, own: str | None) -> Iterator[_Run]:
    for (level, _), group in groupby(_classed(text), key=lambda entry: entry[1:]):
        letters = [entry[0] for entry in group]
        # One font for a whole word, if there is one, lets its letters join and match.
        whole = _needed("".join(letter for letter in letters if letter[0].isalpha()))
        shared = font_for(whole, weight, own) if whole else None
        fonts = [_font(letter, shared, text, weight, own) for letter in letters]
        for font, same in groupby(zip(fonts, letters, strict=True), key=lambda pair: pair[0]):
            yield _Run("".join(letter for _, letter in same), level, font)


def _classed(text: str) -> Iterator[tuple[str, int, str | None]]:
    """Each letter with its marks, its level and its script. Spaces and digits follow suit."""
    found, at, script = levels(text), 0, None
    for letter in clusters(text):
        script = _script(letter[0]) or script
        yield letter, found[at], script
        at += len(letter)


@lru_cache(maxsize=1 << 12)
def _script(character: str) -> str | None:
    buffer = uharfbuzz.Buffer()
    buffer.add_codepoints([ord(character)])
    buffer.guess_segment_properties()
    script: str | None = buffer.script
    return "Hani" if script in ("Hira", "Kana") else script


def _needed(text: str) -> str:
    """The characters that need a glyph. HarfBuzz makes any space from the ordinary one."""
    return "".join(dict.fromkeys(" " if c.isspace() else c for c in text if not is_invisible(c)))


def _font(letter: str, shared: Any | None, text: str, weight: Weight, own: str | None) -> Any:
    needed = _needed(letter)
    if shared and has(shared, needed):
        return shared
    if font := font_for(needed, weight, own):
        return font
    lacking = next((c for c in needed if not font_for(c, weight, own)), needed[-1])
    code = f"U+{ord(lacking):04X} {unicodedata.name(lacking, '')}".strip()
    values = {"text": quoted(text), "letter": quoted(lacking), "code": code, "font": own}
    problem = Message("Cannot print {text}: no installed font has {letter} ({code}).", **values)
    advice = Message(
        "Give a font that has it with {--font:FILE}, or install one: the free Noto fonts cover "
        "nearly every script."
    )
    if sys.platform == "emscripten":  # A web page is not shown the device's fonts.
        problem = Message(
            "Cannot print {text}: the web site has no font that has {letter} ({code}).", **values
        )
        advice = Message(
            "Give a font that has it with {--font:FILE}: the free Noto fonts cover nearly every "
            "script."
        )
    elif own:
        problem = Message(
            "Cannot print {text}: neither {font} nor any installed font has {letter} ({code}).",
            **values,
        )
    raise InputError(joined([problem, advice]), "font")
