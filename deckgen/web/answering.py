"""What there is to click on the Check page, for each way of answering a puzzle."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import combinations_with_replacement

from deckgen.algebra import sliding
from deckgen.decks.grid import grid
from deckgen.decks.model import Deck
from deckgen.engine.figures import Cell, Figure
from deckgen.engine.model import LABELS, Puzzle
from deckgen.web.screen import Screen, Spread
from deckgen.wording import plural

_MOST_CHOICES = 256
_TYPED = {"bits": "Type the digits under Answers.", "grid": "Type the cell under Answers: r2c5."}
_ARROWS = {"row": "→←", "col": "↓↑", "diag1": "↘↖", "diag2": "↙↗"}
"""A line's move forward, and back. Broken diagonals have no place round the square."""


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
class Move:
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
    palette: Palette | None = None
    replies: Sequence[dict[str, str]] = ()
    """Rows of whole answers, with their labels."""
    moves: Sequence[Move] = ()


def answering(puzzle: Puzzle, screen: Screen) -> Answering:
    figures = puzzle.question().figures
    example = puzzle.answers[0] if puzzle.answers else []
    if puzzle.kind == "slide":
        loose = screen.spread(replace(figures[0], arrangement="table"))
        advice = "Click an arrow to move its line."
        return Answering(advice, [loose], len(example), moves=_moves(puzzle))
    spreads = [screen.spread(figure) for figure in figures]
    if puzzle.kind == "judge":
        yes, no = _replies(puzzle)
        letters = " S is same, H is half and half, and D is different." * ("yes" not in yes)
        return Answering(f"Click your answer.{letters}", spreads, replies=[yes, no])
    if puzzle.by_cards:
        picks = puzzle.picks
        advice = f"Click {plural(picks, 'card')}." if picks else "Click cards, then check them."
        return Answering(advice, spreads, picks, is_lettered=True)
    if set(example) <= set(LABELS[: len(puzzle.table)]):
        advice = "Click the loose cards in the order of the empty places."
        return Answering(advice, spreads, len(example), is_lettered=True, is_ordered=True)
    if palette := _palette(puzzle, figures, example, screen):
        what = plural(len(example), "card" if isinstance(puzzle.deck, Deck) else "symbol")
        return Answering(f"Click {what} in the white box.", spreads, len(example), palette=palette)
    target = puzzle.details().get("target", "")
    return Answering(_TYPED.get(target, "Type your answer under Answers."), spreads)


def _replies(puzzle: Puzzle) -> tuple[dict[str, str], dict[str, str]]:
    deck = puzzle.deck
    assert isinstance(deck, Deck)
    yes = {"yes": "Yes"}
    if deck.rule.name == "quad" and not deck.has_items:
        types = map("".join, combinations_with_replacement("SHD", len(deck.attributes)))
        # In the other types, some of the four cards would be the same card.
        yes = {f"yes,{t}": f"Yes: {t}" for t in types if "D" in t or t.count("H") > 1}
    return yes, {f"no,{a.name}": f"No: {a.word}" for a in deck.attributes}


def _moves(puzzle: Puzzle) -> list[Move]:
    moves = []
    for move in range(2 * len(sliding.lines(puzzle.details()["broken_diagonals"]))):
        (value,), cycle, is_back = puzzle.spell((move,)), sliding.cycle(move), move % 2
        what, number = value[:-2], value[-2]
        way = (("right", "left") if what == "row" else ("down", "up"))[is_back]
        name = {"row": "Row", "col": "Column", "diag": "Diagonal"}[what]
        arrows = _ARROWS.get(what) or _ARROWS.get(what + number)
        # The arrow lies one step past the last card of its line.
        before, last = divmod(cycle[-2], 4), divmod(cycle[-1], 4)
        position = [2 * end - start + 1 for start, end in zip(before, last, strict=True)]
        arrow = arrows[is_back] if arrows else ""
        moves.append(Move(value, f"{name} {number} {way}", cycle, arrow, position))
    return moves


def _palette(
    puzzle: Puzzle, figures: Sequence[Figure], example: Sequence[str], screen: Screen
) -> Palette | None:
    """A whole deck, or the symbols in sight, where the answer is some of those."""
    is_grid = [figure.arrangement for figure in figures] == ["grid"]
    for deck in (figure.deck for figure in reversed(figures)):
        if isinstance(deck, Deck):
            cards, columns = _in_rows(deck, is_grid)
            cells = {deck.code(card): Cell(card) for card in cards}
        else:
            seen = {point for card in (*puzzle.given, *puzzle.table) for point in deck.points(card)}
            cells = {deck.symbols[p].name: Cell(p, shown="symbol") for p in sorted(seen)}
            columns = 0
        if set(example) <= set(cells) and len(cells) <= _MOST_CHOICES:
            spread = screen.spread(Figure(deck, "table", tuple(cells.values())))
            return Palette(spread, list(cells), columns, is_grid)
    return None


def _in_rows(deck: Deck, is_grid: bool) -> tuple[Sequence[int], int]:
    """The cards in reading order, and how many go in a row."""
    if not is_grid:
        return deck.cards, 16 if deck.rule.base == 2 else 18
    layout = grid(deck)
    return sorted(deck.cards, key=lambda card: layout.places[card]), layout.columns
