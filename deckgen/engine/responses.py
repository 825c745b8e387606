"""How a puzzle is answered, as data.

A kind declares one of these. Blanks on paper, the boards to click and marking all follow from it,
so none of them needs to know a kind. Whatever a response offers is spelled as `Puzzle.check` reads
it, and it tells no more of the answer than the sheet does.
"""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal

from deckgen.decks.model import Deck
from deckgen.wording import Phrase

if TYPE_CHECKING:
    from deckgen.decks.spot import SpotDeck

Need = Literal["all", "any"]


@dataclass(frozen=True, kw_only=True)
class _Response:
    need: Need = "any"
    """Whether a solver must give all of the puzzle's answers, each worth its share, or any one."""
    caption: Phrase | None = None
    """What to write in the blank, where the task does not say."""


@dataclass(frozen=True)
class PickCards(_Response):
    """An answer is some of the lettered cards, in any order."""

    size: int | None
    """The cards in one answer. None if the solver must find that out."""
    count: int | None = 1
    """The answers to give. None if the solver must find that out. If it may be 0, so may 'none'."""
    uses_each_card_once: bool = False
    working: Phrase | None = None
    """The caption of a further line, for working that is not judged."""


@dataclass(frozen=True)
class PlaceCards(_Response):
    """The lettered cards in order: one for each empty cell of the question's first figure."""

    size: int
    lines: tuple[tuple[Phrase, tuple[int, ...]], ...] = ()
    """If all that is asked is that some lines of the figure fit: each one's name and cells."""


@dataclass(frozen=True)
class NameCard(_Response):
    """One card of this deck, by its code. On paper it is drawn in the question's empty cell."""

    deck: Deck


@dataclass(frozen=True)
class NameSymbols(_Response):
    """So many Spot it! symbols, by their names, in any order."""

    size: int
    deck: "SpotDeck"
    among: tuple[int, ...]
    """The symbols in sight, as places in the deck's."""


@dataclass(frozen=True)
class Choice:
    word: str
    label: Phrase
    details: "tuple[Choice, ...]" = ()
    """If there are any, the answer goes on with one of these. Its label names the whole answer."""


@dataclass(frozen=True)
class Choose(_Response):
    """One of a few choices. On paper it is ticked, and its detail is written on a line."""

    choices: tuple[Choice, ...]
    legend: Phrase | None = None
    """What the details' labels mean, for where the sheet's rule is not in sight."""


@dataclass(frozen=True)
class Move:
    word: str
    label: Phrase
    cycle: tuple[int, ...]
    """Cells of the question's square whose cards each go to the next, the last to the first."""


@dataclass(frozen=True)
class MakeMoves(_Response):
    """So many moves in order, each one of `moves`."""

    size: int
    moves: tuple[Move, ...]


@dataclass(frozen=True)
class MarkCells(_Response):
    """So many more cells of this deck's grid, the question's last figure, each like 'r3c7'."""

    size: int
    deck: Deck
    takes_cards: bool = False
    """Whether a cell may also be given as the card that lies there."""
    avoids_groups: bool = False
    """Whether all that is asked is that no group lies among the marked cells, old and new."""


@dataclass(frozen=True)
class WriteDigits(_Response):
    """A card's bits or digits, as one word."""

    size: int
    base: int


Response = (
    PickCards | PlaceCards | NameCard | NameSymbols | Choose | MakeMoves | MarkCells | WriteDigits
)
