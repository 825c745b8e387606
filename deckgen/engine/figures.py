"""What a puzzle shows and what its key says, as data. Kinds make these, and pages draw them."""

from dataclasses import dataclass
from typing import Literal

from deckgen.decks.model import AnyDeck
from deckgen.engine.responses import Response
from deckgen.wording import Phrase

Arrangement = Literal["row", "table", "square", "grid", "fano"]
Mark = Literal["", "given", "answer", "crossed", "faded"]


@dataclass(frozen=True, slots=True)
class Cell:
    card: int | None
    """None is an empty place, to fill in."""
    label: str = ""
    mark: Mark = ""
    shown: Literal["face", "bits", "symbol"] = "face"
    """As 'symbol', `card` is the place of one Spot it! symbol in the deck's, drawn alone."""


@dataclass(frozen=True, slots=True)
class Figure:
    """Cards in an arrangement.

    row     in one line, as a group that belongs together
    table   loose cards, in as many even rows as suit the page
    square  16 cells, row by row
    grid    the deck's 8×8 or 9×9 grid, on which each cell is a dot at its card's own place
    fano    7 cells; cell i is point i + 1, and three points are a line when their XOR is 0
    """

    deck: AnyDeck
    arrangement: Arrangement
    cells: tuple[Cell, ...]
    caption: Phrase | None = None
    move: tuple[int, ...] = ()
    """On a square: places whose cards each move to the next, the last round to the first."""
    after_moves: bool = False
    """On a square: it has no move, but stands in line with the squares whose moves led to it."""


@dataclass(frozen=True, slots=True)
class Question:
    """One puzzle on a sheet. A card to draw is a figure with an empty cell."""

    task: Phrase
    figures: tuple[Figure, ...]
    response: Response | None
    """None leaves no room for an answer, as in a worked example."""


@dataclass(frozen=True, slots=True)
class Step:
    """One piece of a key, a hint or a worked example: an answer, its picture and its reason."""

    heading: Phrase | str | None = None
    figure: Figure | None = None
    text: Phrase | None = None
    summed: tuple[int, ...] = ()
    """Cards of the figure's deck whose vectors `--explain algebra` adds up and puts on the grid."""


@dataclass(frozen=True, slots=True)
class Instructions:
    """The head of a sheet: the rule in a few plain sentences, with drawn examples."""

    title: Phrase
    rule: Phrase
    examples: tuple[Step, ...] = ()
