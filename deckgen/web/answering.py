"""What there is to click on the Check page, for each way of answering a puzzle."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from deckgen.decks.grid import grid
from deckgen.decks.model import AnyDeck
from deckgen.engine.figures import Cell, Figure
from deckgen.engine.model import Puzzle
from deckgen.engine.responses import (
    Choose,
    MakeMoves,
    MarkCells,
    Move,
    NameCard,
    NameSymbols,
    PickCards,
    PlaceCards,
    WriteDigits,
)
from deckgen.web.screen import Screen, Spread
from deckgen.wording import plural

_MOST_CHOICES = 256
_ARROWS = {(0, 1): "→", (0, -1): "←", (1, 0): "↓", (-1, 0): "↑"}
_ARROWS |= {(1, 1): "↘", (-1, -1): "↖", (1, -1): "↙", (-1, 1): "↗"}
"""By the step along a straight line. Broken diagonals have no place round the square."""


@dataclass(frozen=True)
class Palette:
    """Cards to answer with, where the puzzle's own are not the answer."""

    spread: Spread
    values: Sequence[str]
    """What each card adds to an answer."""
    columns: int
    """0 for as many as fit."""
    is_grid: bool
    """Whether its cards lie as on the puzzle's grid."""


@dataclass(frozen=True)
class MoveButton:
    value: str
    name: str
    cycle: Sequence[int]
    """Places whose cards each go to the next."""
    arrow: str
    position: Sequence[int]
    """Its row and column round the square, whose own are 1 to 4."""


@dataclass(frozen=True)
class Answering:
    advice: str
    spreads: Sequence[Spread]
    picks: int | None = 1
    """How many clicks make an answer, where that is known."""
    is_lettered: bool = False
    """Whether the answer is made of the puzzle's own lettered cards."""
    is_ordered: bool = False
    is_split: bool = False
    """Whether the answers together must use each card once."""
    palette: Palette | None = None
    replies: Sequence[dict[str, str]] = ()
    """Rows of whole answers, with their labels."""
    moves: Sequence[MoveButton] = ()


def answering(puzzle: Puzzle, screen: Screen) -> Answering:
    figures, response, say = puzzle.question().figures, puzzle.response, screen.look.say
    if isinstance(response, MakeMoves):
        loose = screen.spread(replace(figures[0], arrangement="table"))
        buttons = [_button(move, say(move.label)) for move in response.moves]
        return Answering("Click an arrow to move its line.", [loose], response.size, moves=buttons)
    spreads = [screen.spread(figure) for figure in figures]

    def from_palette(
        deck: AnyDeck, cells: dict[str, Cell], size: int, noun: str, columns: int = 0
    ) -> Answering:
        if len(cells) > _MOST_CHOICES:
            return Answering("Type your answer under Answers.", spreads)
        spread = screen.spread(Figure(deck, "table", tuple(cells.values())))
        palette = Palette(spread, list(cells), columns, isinstance(response, MarkCells))
        advice = f"Click {plural(size, noun)} in the white box."
        return Answering(advice, spreads, size, palette=palette)

    match response:
        case PickCards(size, uses_each_card_once=is_split):
            advice = f"Click {plural(size, 'card')}." if size else "Click cards, then check them."
            return Answering(advice, spreads, size, is_lettered=True, is_split=is_split)
        case PlaceCards(size):
            advice = "Click the loose cards in the order of the empty places."
            return Answering(advice, spreads, size, is_lettered=True, is_ordered=True)
        case Choose(choices, legend):
            rows = [
                {f"{choice.word},{detail.word}": say(detail.label) for detail in choice.details}
                or {choice.word: say(choice.label)}
                for choice in choices
            ]
            return Answering(
                f"Click your answer. {say(legend or '')}".strip(), spreads, replies=rows
            )
        case NameCard(deck):
            cells = {deck.code(card): Cell(card) for card in deck.cards}
            return from_palette(deck, cells, 1, "card", 16 if deck.rule.base == 2 else 18)
        case MarkCells(size, deck, takes_cards=True):
            layout = grid(deck)
            cells = {
                deck.code(c): Cell(c) for c in sorted(deck.cards, key=layout.places.__getitem__)
            }
            return from_palette(deck, cells, size, "card", layout.columns)
        case NameSymbols(size, spot, symbols):
            cells = {spot.symbols[point].name: Cell(point, shown="symbol") for point in symbols}
            return from_palette(spot, cells, size, "symbol")
        case MarkCells():
            return Answering("Type the cell under Answers: r2c5.", spreads)
        case WriteDigits():
            return Answering("Type the digits under Answers.", spreads)


def _button(move: Move, name: str) -> MoveButton:
    cells = [divmod(place, 4) for place in move.cycle]
    steps = [(b[0] - a[0], b[1] - a[1]) for a, b in pairwise(cells)]
    arrow = _ARROWS[steps[0]] if len(set(steps)) == 1 else ""
    # The arrow lies one step past the last card of its line.
    position = [end + step + 1 for end, step in zip(cells[-1], steps[-1], strict=True)]
    return MoveButton(move.word, name, move.cycle, arrow, position)
