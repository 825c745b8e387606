"""Bubbles to fill in, in place of a response's blanks."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import count
from typing import TYPE_CHECKING, TypeVar

from deckgen.decks.grid import grid as deck_grid
from deckgen.decks.model import Attribute, Deck, Value
from deckgen.engine.figures import Question
from deckgen.engine.model import LABELS
from deckgen.engine.responses import Choose, MarkCells, NameCard, PickCards, PlaceCards, WriteDigits
from deckgen.layout.flow import Block, beside, flowed, stack, text_area, words
from deckgen.pages.figures.names import named_swatch, used_values
from deckgen.pages.look import Look
from deckgen.scene import Group, Item, Path, Symbol
from deckgen.scene.geometry import circle, placing
from deckgen.text import lines
from deckgen.wording import Phrase

if TYPE_CHECKING:
    from deckgen.marking.record import Form

T = TypeVar("T")

RADIUS = 2.2
PITCH = 6.2
_MANY_ROWS = 12
_CLEAR = 4.1
"""Nothing is printed this near to a bubble's center, so whatever is there was written."""
_MOST_DOWN = 4
"""Bubbles are empty inside, so none may be far from the letter over it."""
_RING = Symbol([Path(circle(0, 0, RADIUS), None, "#000000", 0.25)])


@dataclass(frozen=True, slots=True)
class Ring(Group):
    """A bubble in a scene, about the origin, by which it is found again on the finished page."""

    place: int = 0
    """Counted through its puzzle's rows."""


@dataclass(frozen=True)
class _Option:
    word: str
    swatch: tuple[Deck, Attribute, Value] | None = None


@dataclass(frozen=True)
class Grid:
    """One puzzle's bubbles. `rows` has their values, as the marking record does."""

    form: "Form"
    rows: tuple[tuple[str, ...], ...]
    per_row: int | None
    caption: str
    lists: tuple[tuple[_Option, ...], ...] = ()
    """If there are any, the bubbles stand beside these words, and not under letters."""

    @property
    def is_long(self) -> bool:
        return len(self.rows) > _MANY_ROWS

    def least_width(self, look: Look) -> float:
        return max(30 * look.scale, *(piece.width for piece in _pieces(self, look)))

    def block_rows(self, look: Look, width: float) -> list[Block]:
        """The caption, and then the bubbles in as few rows as `width` allows."""
        pieces, gap = _pieces(self, look), 8 * look.scale
        across = max(1, int((width + gap) / (pieces[0].width + gap)))
        caption = replace(words(self.caption, look.style("caption"), width), space=3, keep=True)
        rows = (beside(some, gap) for some in _even(pieces, across))
        return [caption, *(replace(row, space=1.2 * look.scale) for row in rows)]

    def block(self, look: Look, width: float) -> Block:
        return _block(self, look, width)


def grid_for(question: Question, look: Look) -> Grid | None:
    """None if bubbles cannot take its answer."""

    def say(block: str, **values: int) -> str:
        return look.say(Phrase("bubbles", block, values))

    labels = {cell.label for figure in question.figures for cell in figure.cells}
    letters = tuple(label for label in LABELS if label in labels)
    match question.response:
        case PickCards(1, None):
            # A row for each answer would tell how many there are.
            return Grid("bubbles", ((*letters, "none"),), None, say("all"))
        case PickCards(size, int(answers)):
            rows = (letters,) * answers or ((*letters, "none"),)
            return Grid("rows", rows, size, say("each_row" if answers > 1 else "answer"))
        case PlaceCards(size):
            return Grid("order", (letters,) * size, 1, say("places"))
        case WriteDigits(size, base):
            digits = tuple(map(str, range(base)))
            columns = (tuple(map(_Option, digits)),) * size
            return Grid("digits", (digits,) * size, 1, say("digits"), columns)
        case Choose(choices):
            wholes = [
                {f"{c.word},{d.word}": d.label for d in c.details} or {c.word: c.label}
                for c in choices
            ]
            lists = tuple(tuple(_Option(look.say(p)) for p in w.values()) for w in wholes)
            return Grid("bubbles", (tuple(v for w in wholes for v in w),), 1, say("one"), lists)
        case MarkCells(1, deck, takes_cards=False):
            board = deck_grid(deck)
            sides = {"row": range(1, board.rows + 1), "column": range(1, board.columns + 1)}
            rows = tuple(tuple(f"{side[0]}{n}" for n in ns) for side, ns in sides.items())
            lists = tuple(tuple(_Option(say(s, number=n)) for n in ns) for s, ns in sides.items())
            return Grid("digits", rows, 1, say("cell"), lists)
        case NameCard(deck):
            return _card_grid(deck, look)
    return None


@lru_cache(maxsize=32)
def _card_grid(deck: Deck, look: Look) -> Grid:
    def option(attribute: Attribute, value: Value) -> _Option:
        # In black and white, the picture of a shape could be taken for a bubble.
        is_drawn = attribute.shown != "count" and look.theme.style != "mono"
        return _Option(value.word, (deck, attribute, value) if is_drawn else None)

    used = [(a, used_values(deck, a)) for a in deck.varying]
    caption = look.say(Phrase("bubbles", "card", {"item": deck.item if deck.has_items else None}))
    if not deck.has_items:
        rows = tuple(tuple(value.code for value in values) for _, values in used)
        lists = tuple(tuple(option(a, v) for v in values) for a, values in used)
        return Grid("card", rows, 1, caption, lists)
    options = {value.code: option(a, value) for a, (value,) in used}
    if 0 in deck:
        options[deck.code(0)] = _Option(look.say(Phrase("bubbles", "none")))
    return Grid("card", (tuple(options),), None, caption, (tuple(options.values()),))


@lru_cache(maxsize=256)
def _block(grid: Grid, look: Look, width: float) -> Block:
    rows = grid.block_rows(look, width)
    return replace(stack(rows).reused(), space=rows[0].space)


@lru_cache(maxsize=256)
def _pieces(grid: Grid, look: Look) -> list[Block]:
    """Blocks that may stand side by side or one under another. None is wider than the page."""
    width = text_area(look.paper).width
    if grid.lists:
        lists = _lists(grid, look, width)
        is_number = all(option.word.isdigit() for options in grid.lists for option in options)
        return [lists.unmirrored() if is_number and grid.form == "digits" else lists]
    most = max(4, int(width / look.scale / (PITCH + 0.5)) - 2)
    columns = _even(range(len(grid.rows[0])), most)
    bands = _even(range(len(grid.rows)), _MOST_DOWN)
    return [stack([_table(grid, rows, part, look) for part in columns], 1) for rows in bands]


def _even(things: Sequence[T], most: int) -> list[Sequence[T]]:
    size = -(-len(things) // -(-len(things) // most))
    return [things[i : i + size] for i in range(0, len(things), size)]


def _ring(x: float, y: float, place: int, look: Look) -> Ring:
    return Ring([_RING.at()], placing(x, y, look.scale), place=place)


def _table(grid: Grid, rows: Sequence[int], columns: Sequence[int], look: Look) -> Block:
    """Letters across the top, in groups that the eye can follow down; numbers at the left."""
    scale, letter, values = look.scale, look.style("label"), grid.rows[0]
    number = look.style("label" if grid.form == "order" else "caption")
    is_numbered = len(grid.rows) > 1
    indent = lines.width(str(len(grid.rows)), number) if is_numbered else 0
    x = indent + (_CLEAR + 0.2 if is_numbered else RADIUS) * scale
    top = letter.cap_height + (_CLEAR + 0.3) * scale  # Q has a tail.
    items: list[Item] = []
    for row in rows if is_numbered else ():
        y = top + (row - rows[0]) * PITCH * scale + number.cap_height / 2
        items.append(lines.line(str(row + 1), indent, y, number, "right"))
    letters = [column for column in columns if values[column] != "none"]
    groups = _even(letters, 4 if len(letters) % 5 else 5) if letters[5:] else [letters]
    for group in groups:
        for column in group:
            items.append(lines.line(values[column], x, letter.cap_height, letter, "center"))
            for row in rows:
                y = top + (row - rows[0]) * PITCH * scale
                items.append(_ring(x, y, row * len(values) + column, look))
            x += PITCH * scale
        x += 1.4 * scale
    right = x - (PITCH + 1.4 - RADIUS) * scale
    if len(letters) < len(columns):
        word = look.say(Phrase("bubbles", "none"))
        half = lines.width(word, letter) / 2
        x = right + 3 * scale + half
        items += [
            lines.line(word, x, letter.cap_height, letter, "center"),
            _ring(x, top, columns[-1], look),
        ]
        right = x + max(half, RADIUS * scale)
    return Block(right, top + ((len(rows) - 1) * PITCH + _CLEAR - 0.6) * scale, items)


def _lists(grid: Grid, look: Look, width: float) -> Block:
    scale, places = look.scale, count()
    start, pitch = (RADIUS + _CLEAR) * scale, PITCH * scale

    def entry(option: _Option) -> Block:
        if option.swatch:
            label = named_swatch(*option.swatch, look, width - start)
        else:
            label = words(option.word, look.style("rule"), width - start)
        height = max(pitch, label.height)
        ring = _ring(RADIUS * scale, height / 2, next(places), look)
        return Block(
            start + label.width, height, [ring, label.at(start, (height - label.height) / 2)]
        )

    columns = [
        stack([entry(option) for option in part])
        for options in grid.lists
        for part in _even(options, _MOST_DOWN)
    ]
    block = flowed(columns, width, 5.5 * scale, 3, "top")
    return replace(block, height=block.height + 0.4 * scale)
