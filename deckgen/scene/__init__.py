"""What a page holds, in millimeters from its top left corner. Knows no game and no file format."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from deckgen.scene.geometry import IDENTITY, Box, Matrix, Outline, box_of, join, moved, placing

Weight = Literal["regular", "bold", "italic"]


@dataclass(frozen=True, slots=True)
class Path:
    """Colors are '#rrggbb'."""

    outline: Outline
    fill: str | None = None
    stroke: str | None = None
    width: float = 0.25
    dash: tuple[float, ...] = ()
    opacity: float = 1.0
    even_odd: bool = False
    sharp: bool = False
    """Square ends and mitered corners, in place of round ones."""


@dataclass(frozen=True, eq=False)
class Glyph:
    """What a font draws for one letter with its marks. A file stores it once."""

    text: str
    outline: Outline
    """In the font's own units, with y up."""
    unit: float
    """One of those, as a share of the font size."""
    advance: float
    """As a share of the font size."""
    is_reversed: bool = False
    """It stands in text that is read from the right."""

    @cached_property
    def box(self) -> Box | None:
        return box_of(self.outline)

    def at(self, x: float, y: float, size: float) -> Matrix:
        """What puts its outline on a baseline."""
        return (self.unit * size, 0, 0, -self.unit * size, x, y)


@dataclass(frozen=True, slots=True)
class Text:
    """One line, from the left end of its baseline. `deckgen.text.lines` makes these."""

    x: float
    y: float
    text: str
    size: float
    width: float
    weight: Weight
    color: str
    shaped: tuple[Glyph, ...] | None = None
    """From left to right, where the bundled font cannot simply spell the text."""
    is_from_right: bool = False

    def placed(self) -> Iterator[tuple[Glyph, Matrix]]:
        x = self.x
        for glyph in self.shaped or ():
            yield glyph, glyph.at(x, self.y, self.size)
            x += glyph.advance * self.size


@dataclass(frozen=True, slots=True)
class Picture:
    """A JPEG or PNG, stretched over a box. Put it in a `Symbol` to store it once."""

    data: bytes
    box: Box


@dataclass(frozen=True, slots=True)
class Group:
    """Items moved together. The clip is in their own coordinates."""

    items: Sequence["Item"]
    transform: Matrix = IDENTITY
    clip: Outline | None = None


@dataclass(frozen=True, eq=False)
class Symbol:
    """A drawing that a file stores once, however often the same object is used."""

    items: Sequence["Item"]

    @cached_property
    def box(self) -> Box:
        return bounds(self.items) or Box(0, 0, 0, 0)

    def at(self, x: float = 0, y: float = 0, scale: float = 1, turn: float = 0) -> "Use":
        """The symbol with its origin at (x, y), turned clockwise by `turn` degrees."""
        return Use(self, placing(x, y, scale, turn))


@dataclass(frozen=True, slots=True)
class Use:
    symbol: Symbol
    transform: Matrix = IDENTITY


Item = Path | Text | Picture | Group | Use


@dataclass(frozen=True)
class Page:
    width: float
    height: float
    items: Sequence[Item]
    bookmarks: tuple[str, ...] = ()
    trim: Box | None = None
    """Where a one-card page is cut; the rest of the page is bleed."""
    is_figure: bool = False
    """It is no sheet of paper, but a picture to place in another document."""
    is_clear: bool = False
    """It has no white ground, so what lies behind it shows."""


@dataclass(frozen=True)
class Printout:
    """The pages of one file."""

    pages: Sequence[Page]
    title: str = ""
    duplex: Literal["long", "short"] | None = None
    dpi: float = 300
    stamp: str = ""
    """Goes into the file's metadata: the `seals.voucher` of a file that goes with these pages."""


def bounds(items: Iterable[Item]) -> Box | None:
    """A box that holds all the ink. It errs on the large side round curves and turned groups."""
    return join(box for box in map(_bounds, items) if box)


def _bounds(item: Item) -> Box | None:
    match item:
        case Path():
            box = box_of(item.outline)
            reach = item.width * (1 if item.sharp else 0.5) if item.stroke else 0
            return box and box.inset(-reach)
        case Text(shaped=None):
            return Box(item.x, item.y - item.size, item.width, item.size * 1.3)
        case Text():
            return join(moved(glyph.box, at) for glyph, at in item.placed() if glyph.box)
        case Picture():
            return item.box
        case Group():
            box = box_of(item.clip) if item.clip else bounds(item.items)
            return box and moved(box, item.transform)
        case Use():
            return moved(item.symbol.box, item.transform)
