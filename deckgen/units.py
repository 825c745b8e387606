"""Lengths, papers and card sizes. Everything inside deckgen is in millimeters."""

import locale
import math
import os
import re
import sys
from dataclasses import dataclass
from typing import NamedTuple

from deckgen import limits
from deckgen.errors import OptionError, quoted, unknown
from deckgen.messages import Message, joined

INCH = 25.4
PT = INCH / 72

_UNITS = {"": 1.0, "mm": 1.0, "cm": 10.0, "in": INCH, "inch": INCH, "inches": INCH, '"': INCH}
_UNITS["pt"] = PT
_LENGTH = re.compile(
    r'([-+]?)(?:([0-9]+)/([0-9]*[1-9][0-9]*)|([0-9]+[.,]?[0-9]*|[.,][0-9]+))\s*([a-z"]*)'
)
_LETTER_COUNTRIES = "US CA MX PH CL CO CR DO GT NI PA PR SV VE BZ"


class Margins(NamedTuple):
    side: float
    top: float
    bottom: float


@dataclass(frozen=True)
class Paper:
    """Its zoom and margins follow from its size, unless they are given. See `layout.flow`."""

    name: str
    width: float
    height: float
    zoom: float | None = None
    margins: Margins | None = None
    columns: int = 1
    footer_indent: float = 0
    """Room at each end of the footer, for something else."""


@dataclass(frozen=True)
class CardShape:
    """A card's trimmed outline. Art keeps `safe` away from its edge."""

    width: float
    height: float
    round: bool = False
    corner: float = 3.0
    safe: float = 2.5
    hexagon: bool = False
    """A regular one, with flat sides at the top and the bottom."""

    @property
    def is_rectangle(self) -> bool:
        return not (self.round or self.hexagon)


def hexagon_card(across: float) -> CardShape:
    """By the distance between its flat sides."""
    return CardShape(across * 2 / math.sqrt(3), across, corner=0, hexagon=True)


PAPERS = {
    "a4": Paper("A4", 210, 297),
    "letter": Paper("Letter", 215.9, 279.4),
    "a3": Paper("A3", 297, 420),
    "legal": Paper("Legal", 215.9, 355.6),
    "tabloid": Paper("Tabloid", 279.4, 431.8),
    "a5": Paper("A5", 148, 210),
    "a6": Paper("A6", 105, 148),
    "half-letter": Paper("Half Letter", 139.7, 215.9),
    "a2": Paper("A2", 420, 594),
    "a1": Paper("A1", 594, 841),
}
CARD_SIZES = {
    "poker": CardShape(63.5, 88.9),
    "bridge": CardShape(57.15, 88.9),
    "mini": CardShape(44.45, 63.5),
    "tarot": CardShape(69.85, 120.65),
    "trading": CardShape(63, 88),
    "mini-us": CardShape(41, 63),
    "mini-euro": CardShape(44, 67),
    "square": CardShape(63.5, 63.5),
    "round": CardShape(85, 85, round=True),
    "round-large": CardShape(88.9, 88.9, round=True),
    "hexagon": hexagon_card(85),
}
SMALLEST_CARD = 20
SMALLEST_PAPER = 50
LARGEST_OFFSET = 15


def length(text: str | float, unit: str = "", signed: bool = False) -> float:
    """Millimeters from '3', '3mm', '0.125in', '1/8 in' or '9pt'."""
    found = _LENGTH.fullmatch(str(text).strip().lower().replace("−", "-")[:60])
    if not found or found[5] not in _UNITS or len(str(text)) > 60:
        raise OptionError(
            Message("{text} is not a length. Write it like 3mm, 0.125in or 9pt.", text=quoted(text))
        )
    sign, over, under, decimal, own_unit = found.groups()
    number = float(decimal.replace(",", ".")) if decimal else int(over) / int(under)
    size = number * _UNITS[own_unit or unit]
    limits.LENGTH.check(size, quoted(text))
    if sign == "-" and size and not signed:
        raise OptionError(
            Message("{text} is negative. Give a length of 0 or more.", text=quoted(text))
        )
    return -size if sign == "-" else size


def lengths(parts: list[str], signed: bool = False) -> list[float]:
    """Several lengths, where the last one's unit serves for all: 2.5 and 3.5in."""
    last = _LENGTH.fullmatch(parts[-1].strip().lower())
    unit = last[5] if last and last[5] in _UNITS else ""
    return [length(part, unit, signed) for part in parts]


def _sides(text: str, what: str, names: list[str], least: float) -> list[float]:
    parts = re.split(r"[x×*]|\bby\b", text)
    if len(parts) > 2 or not re.match(r"[-+]?[.,]?[0-9]", text):
        example = "148x210mm" if what == "paper" else "60x90mm"
        advice = Message("A size such as {example} works too.", example=example)
        raise OptionError(joined([unknown(what, text, names), advice]))
    sides = lengths(parts)
    if min(sides) < least:
        raise OptionError(
            Message(
                "The {what} {text} is too small: each side must be at least {least} mm. For "
                "inches, write 2.5x3.5in.",
                what=what,
                text=quoted(text),
                least=least,
            )
        )
    return sides


def paper(text: str | None) -> Paper:
    """A paper by name or size; by default the one that the locale's country uses."""
    if text is None:
        return PAPERS["letter" if _country() in _LETTER_COUNTRIES.split() else "a4"]
    text = text.strip().lower()
    if turned := re.fullmatch(r"(.*[^-_ ,])[-_ ,]+(?:wide|landscape)", text[:80]):
        upright = paper(turned[1])
        short, long = sorted((upright.width, upright.height))
        return Paper(Message("wide {paper}", paper=upright.name), long, short)
    if (name := re.sub(r"^half[-_ ]*", "half-", text)) in PAPERS:
        return PAPERS[name]
    sides = _sides(text, Message("paper"), list(PAPERS), SMALLEST_PAPER)
    if len(sides) == 1:
        raise OptionError(
            Message(
                "A paper needs a width and a height, like 210x297mm: {text}.", text=quoted(text)
            )
        )
    width, height = sides
    return Paper(Message("{width:g} x {height:g} mm", width=width, height=height), width, height)


def card_size(text: str) -> CardShape:
    """A card by name or size. One length alone is the diameter of a round card."""
    text = text.strip().lower()
    if text in CARD_SIZES:
        return CARD_SIZES[text]
    words = re.fullmatch(r"hex(?:agon)?[- ]*([0-9][^x]*)|([0-9][^x]*?)[- ]*hex(?:agon)?", text)
    if words:
        return hexagon_card(
            _sides(words[1] or words[2], Message("card size"), [], SMALLEST_CARD)[0]
        )
    sides = _sides(text, Message("card size"), list(CARD_SIZES), SMALLEST_CARD)
    return CardShape(sides[0], sides[-1], round=len(sides) == 1)


def offset(text: str) -> tuple[float, float]:
    """A shift to the right and down, from '1.5,-0.5' or '0,1/16in'."""
    parts = text.split(",")
    if len(parts) != 2:
        raise OptionError(
            Message(
                "{text} is not an offset. Give two lengths, right and down, like 1.5,-0.5mm.",
                text=quoted(text),
            )
        )
    x, y = lengths(parts, signed=True)
    if max(abs(x), abs(y)) > LARGEST_OFFSET:
        raise OptionError(
            Message(
                "The offset {text} is more than {most} mm. A printer that is so far out has the "
                "wrong paper size or flip edge set: 'deckgen calibrate' shows which.",
                text=quoted(text),
                most=LARGEST_OFFSET,
            )
        )
    return x, y


def sized(shape: CardShape) -> str:
    """'63.5 x 88.9 mm', '85 mm round' or '85 mm hexagonal'."""
    if shape.hexagon:
        return Message("{size:g} mm hexagonal", size=shape.height)
    if shape.round:
        return Message("{size:g} mm round", size=shape.width)
    return Message("{width:g} x {height:g} mm", width=shape.width, height=shape.height)


def paper_advice(width: float, height: float) -> str:
    """The paper that holds this much: the smallest ones with a name, or else a size."""
    short, long = sorted((width, height))
    names = [name for name, p in PAPERS.items() if p.width >= short and p.height >= long]
    names.sort(key=lambda name: PAPERS[name].width * PAPERS[name].height)
    return " or ".join(names[:2]) or f"{math.ceil(short)}x{math.ceil(long)}mm"


def _country() -> str:
    name = next(filter(None, map(os.environ.get, ("LC_ALL", "LC_PAPER", "LANG"))), None)
    if name is None and sys.platform == "win32":
        # Windows sets no variables, and its C library spells countries out, as 'Spanish_Chile'.
        import ctypes

        code, user, iso_country = ctypes.create_unicode_buffer(9), 0x400, 0x5A
        ctypes.windll.kernel32.GetLocaleInfoW(user, iso_country, code, len(code))
        return code.value
    found = re.search(r"[_-]([A-Z]{2})\b", name or locale.setlocale(locale.LC_CTYPE))
    return found[1] if found else ""
