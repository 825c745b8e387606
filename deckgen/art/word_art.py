"""Words as Spot it! symbols."""

import math
from collections import Counter
from collections.abc import Sequence

from deckgen.art.colors import lab, mix
from deckgen.art.outline_points import hull_points
from deckgen.art.themes import BLACK, Theme
from deckgen.decks.readings import Part, parts_of
from deckgen.scene import Item, Path, Text
from deckgen.scene.geometry import (
    Box,
    Outline,
    Point,
    box_of,
    circle,
    placing,
    polar,
    polygon,
    rectangle,
    transformed,
)
from deckgen.text import lines
from deckgen.text.breaks import unbreakable
from deckgen.text.ruby import Piece, ruby_line, ruby_width
from deckgen.text.shaping import glyphs, shape
from deckgen.units import PT

EM = 1000
"""The size at which words are drawn, before they are scaled to their place."""

_BAR = 0.08 * EM
_LONGEST = 17 * EM  # about 33 letters
_LIGHTEST = 56  # Lighter letters than this are hard to read on white.
# What characters look like upside down; and single ones that look alike at some turn.
_HALF_TURNS = "69 bq dp nu mw MW ae hy () [] {} <> !¡ ?¿"
_TURNED = {pair[i]: pair[1 - i] for pair in _HALF_TURNS.split() for i in (0, 1)}
_TURNED |= {c: c for c in "018osxzlHINOSXZ"}
_ANY_TURN = (
    "NZz CUcnu∪∩⊂⊃ EMWmw3ШЕМЗ∈∋∃ HI工 L7VvΛΓГ<>^∧∨∠ +×xX十 -−–—_|/\\lI1一 8∞ ←↑→↓↖↗↘↙ ⇐⇒ =二∥ T⊥ "
    "6b9qg ≤≥ ⊆⊇ ±∓ ÷% A∀ Δ∇△▽ ▲▼◀▶ ♭b ,'’ 「」 «» 干士"
)
# Alone, these would be called by the wrong name, even with no q or > in the deck.
_MISREAD = "bdpqnuMW<>≤≥±"
_LINE = 0.035 * EM


def word_colors(theme: Theme) -> list[str]:
    if theme.style == "mono":
        return [BLACK]
    return [_darkened(color) for color in theme.colors.values()]


def _darkened(color: str) -> str:
    """Deeper rather than grayer: pink stays pink, and yellow becomes amber."""
    channels = bytes.fromhex(color[1:])
    top = max(channels) or 1
    deep = "#" + bytes(round(top * (channel / top) ** 2.2) for channel in channels).hex()
    shades = (color, *(mix(deep, BLACK, step / 20) for step in range(21)))
    return next(shade for shade in shades if lab(shade)[0] <= _LIGHTEST)


def ambiguous(words: Sequence[str]) -> set[str]:
    """The words that could be read as another when turned. A mark shows their foot."""
    known = set(words)
    alike = Counter(group for group in _ANY_TURN.split() for c in group if c in known)
    found = {c for group, count in alike.items() if count > 1 for c in group if c in known}
    for word in words:
        if all(c in _TURNED for c in word):
            turned = "".join(_TURNED[c] for c in reversed(word))
            if turned != word and (turned in known or turned.isdecimal()):
                found.add(word)
    return found | known.intersection(_MISREAD)


def word_items(
    text: str, color: str, marked: bool, font: str | None
) -> tuple[list[Item], list[Point]]:
    """The word, on several lines if it is a long phrase; and points round the room it takes."""
    items: list[Item] = []
    ink: Outline = ()
    y = 0.0
    style = lines.Style(EM / PT, "bold", font=font)
    for row in _rows_with_readings(text, style):
        shaped = [(piece, *_shaped(piece)) for piece in ruby_line(row, style)]
        line = tuple(s for p, o, w in shaped for s in transformed(o, placing(p.x - w / 2, p.y)))
        if (above := box_of(ink)) and (box := box_of(line)):
            y = max(y + EM, above.bottom - box.y + 0.08 * EM)
        for (letters, x, rise, own), _, width in shaped:
            size, drawn = round(own.size), glyphs(letters, "bold", font)
            items.append(Text(x - width / 2, y + rise, letters, size, width, "bold", color, drawn))
        ink += transformed(line, placing(0, y)) if y else line
    box = box_of(ink or rectangle(0, 0, 0, 0))
    assert box
    (x, y), width = box.center, max(box.width, 0.36 * EM)
    # With no serifs, an I that stands alone is only a bar.
    bars = [box.y, box.bottom - _BAR] if text == "I" else []
    underlined = marked and _takes_a_line(text)
    for top in bars + [box.bottom + _BAR] * underlined:
        bar = rectangle(x - width / 2, top, width, _BAR)
        items.append(Path(bar, color))
        ink += bar
    if marked and not underlined:
        arch = _arch(box)
        return [Path(arch, None, color, _LINE), *items], hull_points(_arch(box.inset(-_LINE)))
    # Large words need more than the gap between symbols, or they run together. And a single
    # letter takes the room of two, or it would dwarf its neighbors.
    spaced = [(a + side, b) for a, b in hull_points(ink) for side in (-0.09 * EM, 0.09 * EM)]
    return items, spaced + hull_points(circle(x, y, 0.5 * EM * (box.width < 0.8 * EM)))


def _shaped(piece: Piece) -> tuple[Outline, float]:
    outline, advance = shape(piece.text, "bold", piece.style.font)
    size = round(piece.style.size)
    return tuple((verb, tuple(round(v * size) for v in at)) for verb, at in outline), advance * size


def _takes_a_line(text: str) -> bool:
    """A line would make ≤ of <, ± of +, 二 of 一, and I of T."""
    return text != "T" and all(c.isalnum() and c < "\u0530" for c in text)


def _arch(box: Box) -> Outline:
    """A frame like a doorway, which is part of no sign and has only one way up."""
    x, y = box.center
    half = max(box.width, box.height, 0.4 * EM) / 2
    radius, foot = 1.25 * half + 0.1 * EM, y + max(box.height / 2, 0.2 * EM) + 0.17 * EM
    spring = y - 0.1 * half
    top = [(x + a, spring + b) for a, b in (polar(radius, turn) for turn in range(-90, 91, 5))]
    return polygon((x + radius, foot), (x - radius, foot), *top)


def _rows_with_readings(text: str, style: lines.Style) -> list[list[Part]]:
    """A phrase with readings is broken only before letters that have one."""
    if not any(reading for _, reading in parts_of(text)):
        return [[(row, "")] for row in _rows(text, style)]
    rows: list[list[Part]] = []
    for parts in map(parts_of, text.split("\n")):
        room = max(4 * EM, math.sqrt(2.5 * EM * ruby_width(parts, style)))
        rows.append([])
        for part in parts:
            if rows[-1] and part[1] and ruby_width([*rows[-1], part], style) > room:
                rows.append([])
            rows[-1].append(part)
    return rows


def _rows(text: str, style: lines.Style) -> tuple[str, ...]:
    """The most compact way to break the text, inside a word only if it is too long to print."""
    widest = max(lines.width(part, style) for word in text.split() for part in unbreakable(word))
    whole = max(lines.width(row, style) for row in text.split("\n"))
    widest = widest if widest < _LONGEST else 0
    rooms = [max(widest, whole * share / 12) for share in range(12, 1, -1)]

    def sprawl(rows: tuple[str, ...]) -> float:
        return math.hypot(max(lines.width(row, style) for row in rows), 1.8 * EM * len(rows))

    return min((lines.wrap(text, style, room + 1) for room in rooms), key=sprawl)
