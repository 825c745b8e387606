"""Text in any script as outlines, shaped by HarfBuzz and in the order that it is seen."""

import re
import sys
import unicodedata
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import groupby, pairwise
from typing import Any, NamedTuple

import uharfbuzz

from deckgen.errors import InputError, quoted
from deckgen.messages import Message, joined
from deckgen.scene import Glyph, Weight
from deckgen.scene.geometry import Outline, Pen, Segment, box_of, placing, transformed
from deckgen.text.breaks import clusters, is_invisible
from deckgen.text.direction import levels, visual_order
from deckgen.text.fallback import check_font, font_for, has, script_font
from deckgen.text.fonts import advances
from deckgen.text.scripts import Script

__all__ = ["check_font", "glyphs", "shape"]

_MIRRORED = str.maketrans("()[]{}<>«»‹›≤≥", ")(][}{><»«›‹≥≤")
_Part = tuple[int, int, int, int]
"""A font's glyph: its number, how far it is moved right and up, and its advance."""


class _Run(NamedTuple):
    glyphs: tuple[Glyph, ...]
    level: int


def shape(text: str, weight: Weight = "regular", font: str | None = None) -> tuple[Outline, float]:
    """One line at size 1, from the left end of its baseline: its outline and its advance."""
    outline: list[Segment] = []
    x = 0.0
    for glyph in glyphs(text, weight, font):
        outline += transformed(glyph.outline, glyph.at(x, 0, 1))
        x += glyph.advance
    return tuple(outline), x


def glyphs(
    text: str, weight: Weight, font: str | None, script: Script | None = None
) -> tuple[Glyph, ...]:
    """One line, from left to right."""
    found = levels(text, script.is_right_to_left if script else None)
    if script and script.letters:
        runs = list(_in_script(text, found, weight, font, script))
    else:
        runs = list(_in_any_font(text, found, text, weight, font))
    order = visual_order([run.level for run in runs])
    return tuple([glyph for place in order for glyph in runs[place].glyphs])


def _in_script(
    text: str, found: Sequence[int], weight: Weight, own: str | None, script: Script
) -> Iterator[_Run]:
    """The script's letters in its font, and the rest as on any page.

    No word depends on its neighbors, so a line is as wide as its parts, and each is shaped once.
    """
    start, widths = 0, advances(weight)
    for level, same in groupby(found):
        end, is_reversed = start + len(list(same)), level % 2 == 1
        for place, part in enumerate(re.split(f"({script.letters}+)", text[start:end])):
            if place % 2 and (word := _word(part, is_reversed, weight, own, script)):
                yield _Run(word, level)
            elif all(map(widths.get, part)):
                bundled = tuple([_bundled(c, is_reversed, weight) for c in part])
                yield _Run(bundled[::-1] if is_reversed else bundled, level)
            else:
                yield from _in_any_font(part, [level] * len(part), text, weight, own)
        start = end


@lru_cache(maxsize=1 << 13)
def _word(
    text: str, is_reversed: bool, weight: Weight, own: str | None, script: Script
) -> tuple[Glyph, ...] | None:
    """None if the script's font lacks a letter, as it may one of a rare name."""
    font = script_font(script, weight == "bold", own)
    if all(font.get_nominal_glyph(ord(c)) or is_invisible(c) for c in text):
        return _shaped(text, is_reversed, font, script.tag)
    return None


@lru_cache(maxsize=1 << 10)
def _bundled(character: str, is_reversed: bool, weight: Weight) -> Glyph:
    shown = character.translate(_MIRRORED) if is_reversed else character
    font = font_for(shown, weight, None)
    assert font
    outline = _drawn(font, font.get_nominal_glyph(ord(shown)))
    return Glyph(shown, outline, 1 / font.face.upem, advances(weight)[shown], is_reversed)


def _shaped(text: str, is_reversed: bool, font: Any, tag: str = "und") -> tuple[Glyph, ...]:
    buffer = uharfbuzz.Buffer()
    buffer.add_codepoints([*map(ord, text)])
    buffer.direction = "rtl" if is_reversed else "ltr"
    buffer.language = tag  # not the computer's, which would vary the result
    buffer.guess_segment_properties()
    uharfbuzz.shape(font, buffer)
    letters: dict[int, list[_Part]] = {}
    for info, at in zip(buffer.glyph_infos, buffer.glyph_positions or (), strict=True):
        part = (info.codepoint, at.x_offset, at.y_offset, at.x_advance)
        letters.setdefault(info.cluster, []).append(part)
    ends = dict(pairwise([*sorted(letters), len(text)]))
    return tuple(
        [
            _letter(text[start : ends[start]], tuple(parts), is_reversed, font)
            for start, parts in letters.items()
        ]
    )


@lru_cache(maxsize=1 << 13)
def _letter(text: str, parts: tuple[_Part, ...], is_reversed: bool, font: Any) -> Glyph:
    has_accents = any("\u0300" <= character <= "\u036f" for character in text)
    outline: Outline = ()
    letter: Outline = ()
    x, em = 0, font.face.upem
    for glyph, right, up, advance in parts:
        drawn = _drawn(font, glyph)
        if x + right or up:
            drawn = transformed(drawn, placing(x + right, up))
        if advance:
            letter = drawn
        elif has_accents and not (right or up):
            drawn = _on_letter(drawn, letter, em)
        outline += drawn
        x += advance
    return Glyph(text, outline, 1 / em, x / em, is_reversed)


def _on_letter(accent: Outline, letter: Outline, em: float) -> Outline:
    """Fonts often have no place for a further accent on a letter such as ọ, as Yoruba needs."""
    box, base = box_of(accent), box_of(letter)
    if not (box and base):
        return accent
    # In a font y points up, so a box's `bottom` is its top.
    lift = max(0, base.bottom + 0.04 * em - box.y) if box.y > 0.4 * em else 0
    return transformed(accent, placing(base.center[0] - box.center[0], lift))


@lru_cache(maxsize=1 << 12)
def _drawn(font: Any, glyph: int) -> Outline:
    pen = Pen()
    font.draw_glyph_with_pen(glyph, pen)
    return tuple(pen.segments)


def _in_any_font(
    part: str, found: Sequence[int], text: str, weight: Weight, own: str | None
) -> Iterator[_Run]:
    """A `part` of the text, with each letter in the first font that has it."""
    for (level, _), group in groupby(_classed(part, found), key=lambda entry: entry[1:]):
        letters = [entry[0] for entry in group]
        # One font for a whole word, if there is one, lets its letters join and match.
        whole = _needed("".join(letter for letter in letters if letter[0].isalpha()))
        shared = font_for(whole, weight, own) if whole else None
        fonts = [_font(letter, shared, text, weight, own) for letter in letters]
        for font, same in groupby(zip(fonts, letters, strict=True), key=lambda pair: pair[0]):
            yield _Run(_shaped("".join(letter for _, letter in same), level % 2 == 1, font), level)


def _classed(text: str, found: Sequence[int]) -> Iterator[tuple[str, int, str | None]]:
    """Each letter with its marks, its level and its script. Spaces and digits follow suit."""
    at, script = 0, None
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
