"""Small readings set above their letters."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from deckgen.text import lines

SCALE = 0.5
RISE = 1.02
"""From the letters' baseline to that of their reading, in units of the letters' size."""
_APART = 0.1


class Piece(NamedTuple):
    text: str
    x: float
    """Its middle, from the middle of the line."""
    y: float
    style: lines.Style


def ruby_width(parts: Sequence[tuple[str, str]], style: lines.Style) -> float:
    return sum(_width(text, reading, style) for text, reading in parts)


def ruby_line(parts: Sequence[tuple[str, str]], style: lines.Style) -> Iterator[Piece]:
    """Letters with their readings, each centered on the other, on a baseline at 0."""
    x = -ruby_width(parts, style) / 2
    for text, reading in parts:
        width = _width(text, reading, style)
        yield Piece(text, x + width / 2, 0, style)
        if reading:
            yield Piece(reading, x + width / 2, -RISE * style.size, _small(style))
        x += width


def _small(style: lines.Style) -> lines.Style:
    return replace(style, points=SCALE * style.points)


def _width(text: str, reading: str, style: lines.Style) -> float:
    # Readings in Latin letters would run together.
    above = lines.width(reading, _small(style)) + _APART * style.size * (" " < reading < "\u2e80")
    return max(lines.width(text, style), above)
