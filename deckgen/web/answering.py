"""What there is to click, for each way of answering a puzzle. It knows responses, and no kind."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import pairwise
from typing import Any, Literal

from deckgen.decks.model import Deck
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
from deckgen.web.screen import Screen, ScreenStep, Spread

_LARGEST_BOX = 256
"""A card of a larger deck is chosen an attribute at a time."""
_ARROWS = {(0, 1): "→", (0, -1): "←", (1, 0): "↓", (-1, 0): "↑"}
_ARROWS |= {(1, 1): "↘", (-1, -1): "↖", (1, -1): "↙", (-1, 1): "↗"}
"""By the step along a straight line. Broken diagonals have no place round the square."""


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
class Buttons:
    name: str
    labels: Mapping[str, str]
    """By their values."""


@dataclass(frozen=True)
class Board:
    """A puzzle to click on. An answer is some of its `values`."""

    task: str
    spreads: Sequence[Spread]
    way: Literal["pick", "place", "move", "spell"]
    """Values in any order; one for each empty place; moves in order; a digit from each row."""
    size: int | None
    """How many values make an answer, where that is known."""
    advice: str
    offered: Sequence[Spread] = ()
    """Those of the spreads whose cards or cells are clicked."""
    box: Spread | None = None
    """Cards to answer with, where the puzzle's own are not the answer."""
    rows: Sequence[Buttons] = ()
    moves: Sequence[MoveButton] = ()
    splits: bool = False
    """Whether the answers together must use each card once."""
    may_be_none: bool = False
    hints: Sequence[ScreenStep] = ()
    key: Sequence[ScreenStep] = ()
    values: Sequence[str] = field(init=False)

    def __post_init__(self) -> None:
        spreads = [*self.offered, *filter(None, [self.box])]
        values = [
            *(c.value for s in spreads for c in s.cards if c.value and c.mark != "given"),
            *(value for row in self.rows for value in row.labels),
            *(move.value for move in self.moves),
        ]
        object.__setattr__(self, "values", list(dict.fromkeys(values)))

    def words(self, values: Sequence[str]) -> str:
        """An answer as the engine reads it."""
        return ("" if self.way == "spell" else ",").join(values)

    def data(self) -> dict[str, Any]:
        """What board.js needs."""
        return {"way": self.way, "size": self.size, "splits": self.splits}


def board_of(puzzle: Puzzle, screen: Screen) -> Board:
    return with_steps(bare_board(puzzle, screen), puzzle, screen)


def with_steps(board: Board, puzzle: Puzzle, screen: Screen) -> Board:
    return replace(board, hints=screen.steps(puzzle.hints()), key=screen.steps(puzzle.solution()))


def bare_board(puzzle: Puzzle, screen: Screen) -> Board:
    """Without the hints and the key, which take longest to word."""
    question, response = puzzle.question(), puzzle.response
    say, spoken = screen.say, screen.said
    spreads = [screen.spread(figure) for figure in question.figures]
    board = partial(Board, screen.asks(question.task))

    match response:
        case PickCards(size, count, splits):
            spreads = [_lettered(spread) for spread in spreads]
            picking = board(spreads, "pick", size, say("choose", picks=size), spreads)
            return replace(picking, splits=splits, may_be_none=not count)
        case PlaceCards(size):
            spreads[1:] = map(_lettered, spreads[1:])
            return board(spreads, "place", size, say("place"), spreads[1:])
        case MakeMoves(size, moves):
            buttons = [_button(move, spoken(move.label)) for move in moves]
            return board(spreads, "move", size, say("move", count=size), moves=buttons)
        case MarkCells(size):
            return board(spreads, "pick", size, say("choose_cells", picks=size), spreads[-1:])
        case Choose(choices, legend):
            rows = [
                Buttons(
                    spoken(choice.label),
                    {f"{choice.word},{each.word}": spoken(each.label) for each in choice.details}
                    or {choice.word: spoken(choice.label)},
                )
                for choice in choices
            ]
            return board(spreads, "pick", 1, say("choose_reply", legend=legend), rows=rows)
        case NameSymbols(size, spot, points):
            cells = tuple(Cell(point, shown="symbol") for point in points)
            names = (spot.symbols[point].name for point in points)
            box = screen.spread(Figure(spot, "table", cells)).named(names)
            return board(spreads, "pick", size, say("choose_symbols", picks=size), box=box)
        case NameCard(deck) if len(deck.cards) <= _LARGEST_BOX:
            box = screen.spread(Figure(deck, "table", tuple(map(Cell, deck.cards))))
            box = replace(box.named(map(deck.code, deck.cards)), base=deck.space.base)
            return board(spreads, "pick", 1, say("choose_from_box"), box=box)
        case NameCard(deck):
            rows = _attribute_rows(deck, screen)
            return board(spreads, "spell", len(rows), say("choose_each"), rows=rows)
        case WriteDigits(size, base):
            digits = {str(digit): str(digit) for digit in range(base)}
            rows = [Buttons(say("digit", number=n + 1, base=base), digits) for n in range(size)]
            return board(spreads, "spell", size, say("choose_digits"), rows=rows)


def _lettered(spread: Spread) -> Spread:
    if spread.arrangement == "grid":
        return spread
    return spread.named(card.label for card in spread.cards)


def _attribute_rows(deck: Deck, screen: Screen) -> list[Buttons]:
    """Their values spell the card's vector."""
    present = [screen.say("has", present=digit) for digit in (0, 1)]
    return [
        Buttons(
            attribute.word,
            {
                str(digit): present[digit] if deck.has_items else value.word
                for digit, value in enumerate(attribute.values)
            },
        )
        for attribute in deck.attributes
    ]


def _button(move: Move, name: str) -> MoveButton:
    cells = [divmod(place, 4) for place in move.cycle]
    steps = [(b[0] - a[0], b[1] - a[1]) for a, b in pairwise(cells)]
    arrow = _ARROWS[steps[0]] if len(set(steps)) == 1 else ""
    # The arrow lies one step past the last card of its line.
    position = [end + step + 1 for end, step in zip(cells[-1], steps[-1], strict=True)]
    return MoveButton(move.word, name, move.cycle, arrow, position)
