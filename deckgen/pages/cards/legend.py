"""The legend of a Spot it! deck: each symbol with its name."""

import math
import re
import unicodedata
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache

from deckgen.art.spot_art import drawings
from deckgen.decks.photo import Photo
from deckgen.decks.spot import SpotDeck
from deckgen.decks.spot_symbols import Badge, SpotSymbol, Word
from deckgen.errors import quoted
from deckgen.layout.flow import Block, beside, paragraph, pour, stack, text_area
from deckgen.layout.page_frame import footer, title_block
from deckgen.messages import Message
from deckgen.pages.credits import credit_line
from deckgen.pages.look import Look
from deckgen.report import note
from deckgen.scene import Page, Path
from deckgen.scene.geometry import polyline
from deckgen.text import lines
from deckgen.text.breaks import unbreakable
from deckgen.text.ruby import ruby_line, ruby_width
from deckgen.wording import Phrase

_WIDEST_CELL, _NARROWEST_CELL = 44, 14.5
_GUTTER = 1.5
_SMALLEST_TYPE = 6
_MOST_SPACE = 11


def legend_pages(deck: SpotDeck, look: Look) -> list[Page]:
    """On one page if the symbols fit at a good size; else small, over as many as it takes."""
    area = text_area(look.paper)
    used = {point for card in deck.cards for point in deck.points(card)}
    symbols = sorted((deck.symbols[point] for point in sorted(used)), key=_alphabet)
    pictures = [s for s in symbols if not all(isinstance(face, Word) for face in s.faces)]
    words = [s for s in symbols if all(isinstance(face, Word) for face in s.faces)]
    if unnamed := [symbol.name for symbol in pictures if not _caption(symbol)]:
        note(
            Message(
                "The legend has no caption for {pictures:# picture|# pictures} with a camera's "
                "file name, such as {name}. Rename them, or name them in a pictures.toml.",
                pictures=len(unnamed),
                name=quoted(unnamed[0]),
            )
        )
    counts = {"cards": len(deck.cards), "each": deck.order + 1, "symbols": len(symbols)}
    paired = any(len(symbol.faces) > 1 for symbol in symbols)
    about = look.say(Phrase("spot", "about", counts | {"pairs": paired, "family": deck.name}))
    head = [
        title_block(look.say(Phrase("spot", "title")), look),
        replace(paragraph(about, look.style("body"), area.width), space=1),
    ]
    word_rows = _word_rows(words, look, area.width, _has_readings(deck))
    room = area.height - math.fsum(block.space + block.height for block in head + word_rows)
    rows = _picture_rows(deck, pictures, look, area.width, room)
    return pour([*head, *rows, *word_rows], look, footer(look, credit=credit_line([deck], look)))


def _picture_rows(
    deck: SpotDeck, symbols: Sequence[SpotSymbol], look: Look, width: float, room: float
) -> list[Block]:
    """As large as `room` allows, with no symbol alone in the last row."""
    smallest = replace(look.style("small"), points=_SMALLEST_TYPE)
    longest = max((lines.width(p, smallest) for s in symbols for p in _caption_parts(s)), default=0)
    # Wide enough for "Schraubenzieher", but one endless word does not cost pages.
    most = round(width / _NARROWEST_CELL)
    most = max(1, min(most, math.floor(width / min(longest + _GUTTER, 1.35 * _NARROWEST_CELL))))
    for columns in range(round(width / _WIDEST_CELL), most):
        if len(symbols) * width / columns**2 < room and len(symbols) % columns != 1:
            cell = width / columns
            cells = [_named_picture(deck, symbol, look, cell) for symbol in symbols]
            rows = _rows(cells, columns, 0)
            space = (room - math.fsum(row.space + row.height for row in rows)) / max(1, len(rows))
            if space >= 0.1 * cell:
                return _rows(cells, columns, min(space, _MOST_SPACE))
    return _rows([_named_picture(deck, s, look, width / most) for s in symbols], most, 2)


@lru_cache(maxsize=1)
def _has_readings(deck: SpotDeck) -> bool:
    return any(Word(symbol.word).plain != symbol.word for symbol in deck.symbols)


def _alphabet(symbol: SpotSymbol) -> tuple[str, list[tuple[int, str]]]:
    """Badges go last, after photos with no name. Accents do not count; 9 comes before 10."""
    face = symbol.faces[0]
    letters = unicodedata.normalize("NFD", _caption(symbol).casefold() or "\uffff").replace(
        "œ", "oe"
    )
    plain = "".join(c for c in letters if not unicodedata.combining(c))
    parts = re.split(r"([0-9]+)", plain)
    key = [(len(part) * (i % 2), part) for i, part in enumerate(parts)]
    return face.frame if isinstance(face, Badge) else "", key


def _caption(symbol: SpotSymbol) -> str:
    """What a camera called a file is no name for what it shows."""
    photos = [face for face in symbol.faces if isinstance(face, Photo)]
    if len(photos) < len(symbol.faces) or not any(photo.unnamed for photo in photos):
        return symbol.word
    return " / ".join(photo.name for photo in photos if not photo.unnamed)


def _caption_parts(symbol: SpotSymbol) -> list[str]:
    return [part for word in Word(_caption(symbol)).plain.split() for part in unbreakable(word)]


def _named_picture(deck: SpotDeck, symbol: SpotSymbol, look: Look, width: float) -> Block:
    art = drawings(deck, look.theme)
    shown = [art[face].symbol for face in symbol.faces if not isinstance(face, Word)]
    size, step = 0.76 * width, width / len(shown)
    items = [
        picture.at(step * (i + 0.5), size / 2, min(size, 0.85 * step))
        for i, picture in enumerate(shown)
    ]
    most = 16 if _has_readings(deck) else 11  # A reading is half the size of its word.
    style = replace(look.style("small"), points=min(most, max(7.5, 0.45 * width)))
    caption = _caption(symbol)
    parts = _caption_parts(symbol)
    points = min(lines.shrunk(part, style, width - _GUTTER).points for part in parts or [""])
    name = _name(
        caption,
        replace(style, points=max(_SMALLEST_TYPE, points)),
        width - _GUTTER,
        "center",
        _has_readings(deck),
    )
    return stack([Block(width, size, items), name], 0.04 * width, "center")


def _word_rows(
    symbols: Sequence[SpotSymbol], look: Look, width: float, has_readings: bool
) -> list[Block]:
    points, most, space = (16, 3, 2.2) if len(symbols) < 60 else (11, 6, 1.2)
    style = replace(look.style("strong"), points=points)
    widths = sorted(ruby_width(Word(symbol.word).parts, style) + 6 for symbol in symbols) or [width]
    # A few long phrases may wrap, rather than widen every column.
    columns = min(most, max(1, math.floor(width / widths[int(0.9 * len(widths))])))
    cell = width / columns
    rule = Block(cell, 0, [Path(polyline((0, 0), (cell - 4, 0)), None, look.theme.line, 0.15)])
    cells = [
        stack([rule, _name(s.word, style, cell - 4, "left", has_readings)], space) for s in symbols
    ]
    return _rows(cells, columns, space)


def _name(
    text: str, style: lines.Style, width: float, align: lines.Align, has_readings: bool
) -> Block:
    """If any name on the page `has_readings`, all leave room for them, and so stay level."""
    parts, above = Word(text).parts, 0.62 * style.size * has_readings
    wide = ruby_width(parts, style)
    # What would be too small on one line keeps its brackets, and wraps.
    if Word(text).plain == text or wide > 1.4 * width:
        return stack([Block(width, above, []), paragraph(text, style, width, align)], 0)
    baseline = above + (style.leading + style.cap_height) / 2
    fitted = replace(style, points=style.points * min(1, width / wide))
    middle = (width if align == "center" else min(wide, width)) / 2
    items = [
        lines.line(letters, middle + x, baseline + y, own, "center")
        for letters, x, y, own in ruby_line(parts, fitted)
    ]
    return Block(width, above + style.leading, items)


def _rows(cells: Sequence[Block], columns: int, space: float) -> list[Block]:
    starts = range(0, len(cells), columns)
    return [replace(beside(cells[i : i + columns]), space=space if i else 6) for i in starts]
