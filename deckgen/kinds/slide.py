"""Reach a quad in the 4×4 cycling game in the fewest moves."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache, reduce
from typing import Annotated, Any, Self

from deckgen import limits, report
from deckgen.algebra import sliding
from deckgen.decks.model import Deck
from deckgen.engine.dealing import Sizes, by_deck, fits, none_found, shape_of
from deckgen.engine.figures import Cell, Figure, Instructions, Question, Step
from deckgen.engine.grouped import GroupPuzzle
from deckgen.engine.model import Answer, Choices, Kind, Puzzle, Solved
from deckgen.engine.responses import MakeMoves, Move
from deckgen.engine.settings import Level, Settings
from deckgen.errors import NoPuzzleError, quoted
from deckgen.messages import Message
from deckgen.options import Option
from deckgen.rng import Rng
from deckgen.wording import Phrase

_MOVES: Sizes = {"quad": {16: (1, 2, None), 64: (1, 2, 3)}}
_ROOMY = 128
"""The fewest cards on which three moves are found with broken diagonals."""
_LINE_NAMES = [
    *((what, number) for what in ("row", "col") for number in range(1, 5)),
    *(("diag", number) for number in range(1, 9)),
]
_DIRECTIONS = {"+": 0, "right": 0, "down": 0, "-": 1, "−": 1, "–": 1, "left": 1, "up": 1}
_MOVE = r"(row|r|column|col|c|diagonal|diag|d)\s*([1-8])\s*([-+−–]|right|down|left|up)\s*"


@cache
def _moves(broken: bool) -> tuple[Move, ...]:
    """Each line's move forward, and then back."""
    moves = []
    for move in range(2 * len(sliding.lines(broken))):
        (what, number), back = _LINE_NAMES[move // 2], move % 2
        label = Phrase("kinds/slide", "button", {"what": what, "number": number, "back": back})
        moves.append(Move(f"{what}{number}{'+-'[back]}", label, sliding.cycle(move)))
    return tuple(moves)


@dataclass(frozen=True, kw_only=True)
class SlideSettings:
    moves: Annotated[int | None, Option("the fewest moves, 1 to 3.", topic="slide", least=1)] = None
    broken_diagonals: Annotated[bool, Option("broken diagonals move and count.", topic="slide")] = (
        False
    )


class Slide(GroupPuzzle):
    """The table is the square, row by row. A number, 1, says that broken diagonals count."""

    number = 12
    with_from = ("broken_diagonals",)

    @classmethod
    def levels(cls, deck: Deck) -> Mapping[Level, Any]:
        return by_deck(deck, _MOVES)

    @classmethod
    def choices(cls, deck: Deck, settings: Settings) -> Choices:
        return {"moves": range(1, 4), "broken_diagonals": None}

    @classmethod
    def deal(cls, deck: Deck, settings: Settings, level: Any, rng: Rng) -> Iterator[Self]:
        own = settings.own(SlideSettings)
        moves, broken = own.moves or level, own.broken_diagonals
        if broken and not own.moves and moves > 2 and len(deck.cards) < _ROOMY:
            report.note(
                Message(
                    "With broken diagonals on {deck}, each puzzle takes 2 moves.", deck=deck.name
                )
            )
            moves = 2
        failures = 0
        while failures < 2:
            cards = sliding.square_needing(shape_of(deck), moves, broken, rng)
            failures += cards is None
            if cards and cls._distance(deck, cards, broken) == moves:
                yield cls.from_cards(deck, tuple(cards), settings)
                failures = -20
        what = Message("a square of {deck} that needs {moves} moves", deck=deck.name, moves=moves)
        raise none_found(
            what, Message("Try fewer {--moves}, a larger deck, or no broken diagonals."), "moves"
        )

    @classmethod
    def from_cards(cls, deck: Deck, cards: tuple[int, ...], settings: Settings) -> Self:
        return cls(deck, cards, (), (1,) * settings.own(SlideSettings).broken_diagonals)

    @staticmethod
    def _distance(deck: Deck, cards: Sequence[int], broken: bool) -> int | None:
        distances = sliding.distances(broken)
        return min((distances[sliding.mask_of(q)] for q in deck.groups(cards)), default=None)

    @property
    def broken(self) -> bool:
        return bool(self.numbers)

    @property
    def effort(self) -> int:
        return len(self.solved.answers[0])

    def solve(self) -> Solved:
        self.require_sizes([16], numbers=1)
        fewest = self._distance(self.deck, self.table, self.broken)
        if fewest is None:
            raise NoPuzzleError(Message("These cards hold no quad, so no moves can line one up."))
        if not fewest:
            raise NoPuzzleError(
                Message("A quad already lies in a line of this square. Swap some cards.")
            )
        quads = map(sliding.mask_of, self.deck.groups(self.table))
        nearest = [mask for mask in quads if sliding.distances(self.broken)[mask] == fewest]
        ways = sorted({way for mask in nearest for way in sliding.shortest(mask, self.broken)})
        return Solved(ways[: limits.KEY_ANSWERS.most], len(ways))

    def spell(self, answer: Answer) -> list[str]:
        return [_moves(self.broken)[move].word for move in answer]

    def respell(self, words: Sequence[str]) -> list[str]:
        return self.spell(tuple(self._typed_moves(words)))

    def position(self, card: int) -> tuple[int, int]:
        row, column = divmod(self.table.index(card), 4)
        return row + 1, column + 1

    def details(self) -> dict[str, Any]:
        return {"moves": self.effort, "broken_diagonals": self.broken}

    def _line(self, line: int) -> Phrase:
        what, number = _LINE_NAMES[line]
        return self.shared_phrase("line", what=what, number=number)

    def _move_in_words(self, move: int) -> Phrase:
        values = {"line": self._line(move // 2), "across": move < 8, "back": move % 2}
        return self.phrase("move", **values)

    def _quad_line(self, cards: Sequence[int]) -> int | None:
        lines = enumerate(sliding.lines(self.broken))
        return next((n for n, line in lines if fits(self.deck, [cards[p] for p in line])), None)

    def _typed_moves(self, words: Sequence[str]) -> list[int]:
        from deckgen.decks.typed_words import plain_signs

        names = [(what[0], str(n)) for what, n in _LINE_NAMES[: len(sliding.lines(self.broken))]]
        moves = []
        for word in map(plain_signs, words):
            found = re.findall(_MOVE, word.lower())
            if re.sub(_MOVE, "", word.lower()) or any((w[0], n) not in names for w, n, _ in found):
                raise self.objection("no_move", word=quoted(word))
            moves += [2 * names.index((w[0], n)) + _DIRECTIONS[way] for w, n, way in found]
        return moves

    def confirm(self, words: Sequence[str]) -> Phrase:
        moves = self._typed_moves(words)
        cards = reduce(sliding.moved, moves, list(self.table))
        if (line := self._quad_line(cards)) is None:
            raise self.objection("no_quad")
        if len(moves) > self.effort:
            raise self.objection("too_long", count=len(moves), fewest=self.effort)
        return self._outcome(cards, line)

    def _outcome(self, cards: Sequence[int], line: int) -> Phrase:
        reason = self.deck.reason([cards[place] for place in sliding.LINES[line]])
        return self.phrase("outcome", line=self._line(line), reason=reason)

    def instructions(self, sheet: Sequence[Puzzle] = ()) -> Instructions:
        return self.rule_with_examples(sheet, broken=self.broken)

    def _square(
        self, cards: Sequence[int], quad: Sequence[int] = (), move: int | None = None
    ) -> Figure:
        cells = tuple(Cell(card, mark="answer" if card in quad else "") for card in cards)
        return Figure(self.deck, "square", cells, move=() if move is None else sliding.cycle(move))

    @property
    def response(self) -> MakeMoves:
        return MakeMoves(self.effort, _moves(self.broken), caption=self.phrase("blank"))

    def question(self) -> Question:
        task = self.phrase("task", count=self.effort)
        return Question(task, (self._square(self.table),), self.response)

    def _played(self) -> tuple[list[list[int]], int, list[int]]:
        """The square before and after each move of the first answer, its line and its quad."""
        squares = [list(self.table)]
        for move in self.solved.answers[0]:
            squares.append(sliding.moved(squares[-1], move))
        line = self._quad_line(squares[-1]) or 0
        return squares, line, [squares[-1][place] for place in sliding.LINES[line]]

    def solution(self) -> tuple[Step, ...]:
        first = self.solved.answers[0]
        squares, line, quad = self._played()
        steps = [
            Step(
                self.phrase("step", number=n + 1, code=self.spell(first)[n]),
                self._square(squares[n], quad, move),
                self._move_in_words(move),
            )
            for n, move in enumerate(first)
        ]
        last = replace(self._square(squares[-1], quad), after_moves=True)
        steps.append(
            Step(self.phrase("reached"), last, self._outcome(squares[-1], line), tuple(quad))
        )
        return (*steps, Step(text=self.ways()))

    def hints(self) -> tuple[Step, ...]:
        _, line, quad = self._played()
        return (
            Step(text=self.phrase("hint_method")),
            Step(text=self.phrase("hint_line", line=self._line(line))),
            Step(None, self.row(map(Cell, quad)), self.phrase("hint_quad")),
        )


KIND = Kind(
    Message("Cycle rows, columns and diagonals to line up a quad in the fewest moves."),
    (Slide,),
    settings=SlideSettings,
)
