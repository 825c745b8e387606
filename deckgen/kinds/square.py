"""Place the loose cards in a 4×4 square so that every row and column is a quad."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Annotated, Any, Self

from deckgen.algebra.matches import Places
from deckgen.algebra.placing import deductions, fillings
from deckgen.algebra.sliding import COLUMNS, DIAGONALS, ROWS
from deckgen.decks.model import Deck
from deckgen.engine.boards import BoardPuzzle
from deckgen.engine.dealing import Sizes, by_deck, fits, none_found
from deckgen.engine.figures import Instructions
from deckgen.engine.model import Choices, Kind, Puzzle, require
from deckgen.engine.settings import Level, Settings
from deckgen.errors import NoPuzzleError
from deckgen.messages import Message
from deckgen.options import Option
from deckgen.rng import Rng
from deckgen.wording import Phrase

# Given cards for easy, medium and hard.
_SIZES: Sizes = {"quad": {16: (12, 9, None), 27: (12, 9, 7)}}
_FEWEST_GIVEN = 6
_ENOUGH_TO_COMPLETE = 9


def _lines(diagonals: bool) -> tuple[Places, ...]:
    return (*ROWS, *COLUMNS, *DIAGONALS[: 2 * diagonals])


def _full_square(deck: Deck, lines: Sequence[Places], rng: Rng) -> list[int] | None:
    """A random square whose lines all fit."""
    try:
        return next(fillings([None] * 16, lines, rng.shuffled(deck.cards), 400), None)
    except TimeoutError:
        return None


def _holes(full: Sequence[int], lines: Sequence[Places], given: int, rng: Rng) -> list[int] | None:
    """Places to empty, so that deduction fills them again: by completing lines alone, if it can."""
    plain = given >= _ENOUGH_TO_COMPLETE
    empty: list[int] = []
    for place in rng.shuffled(range(16)):
        trial = [*empty, place]
        board = [None if p in trial else card for p, card in enumerate(full)]
        moves = deductions(board, lines, [full[p] for p in trial])
        if len(moves) == len(trial) and not (plain and any(m.how == "pairs" for m in moves)):
            empty = trial
        if len(empty) == 16 - given:
            return empty
    return None


@dataclass(frozen=True, kw_only=True)
class SquareSettings:
    diagonals: Annotated[bool, Option("both diagonals are quads too.", topic="square")] = False


class Square(BoardPuzzle):
    """A fifth number, 1, says that the diagonals count."""

    number = 13
    arrangement = "square"
    places_in_all = 16
    with_from = ("given", "diagonals", "difficulty")

    @classmethod
    def levels(cls, deck: Deck) -> Mapping[Level, Any]:
        return by_deck(deck, _SIZES)

    @classmethod
    def choices(cls, deck: Deck, settings: Settings) -> Choices:
        return {"given": range(_FEWEST_GIVEN, 16), "diagonals": None}

    @classmethod
    def deal(cls, deck: Deck, settings: Settings, level: Any, rng: Rng) -> Iterator[Self]:
        diagonals = settings.own(SquareSettings).diagonals
        lines, given = _lines(diagonals), settings.given or level
        tries = 150
        while tries := tries - 1:
            full = _full_square(deck, lines, rng)
            if full and (empty := _holes(full, lines, given, rng)):
                yield cls.emptied(deck, full, empty, *[1] * diagonals)
                tries = 3000
        what = Message(
            "a square of {deck} that {given} given cards settle", deck=deck.name, given=given
        )
        raise none_found(what, Message("Give more, or choose a larger deck."), "given")

    @classmethod
    def from_cards(cls, deck: Deck, cards: tuple[int, ...], settings: Settings) -> Self:
        """The cards are the finished square, row by row."""
        diagonals = settings.own(SquareSettings).diagonals
        lines = _lines(diagonals)
        require(
            len(cards) == 16,
            Message("Type the 16 cards of the finished square, not {count}.", count=len(cards)),
        )
        for line in lines:
            if not fits(deck, [cards[p] for p in line]):
                names = ", ".join(deck.code(cards[place]) for place in line)
                raise NoPuzzleError(Message("The line {cards} is not a quad.", cards=names))
        given = settings.given or cls.levels(deck)[settings.level]
        require(
            _FEWEST_GIVEN <= given < 16,
            Message("{--given} can be {least} to 15.", least=_FEWEST_GIVEN),
            "given",
        )
        for attempt in range(100):
            if empty := _holes(cards, lines, given, Rng(*cards, attempt)):
                return cls.emptied(deck, cards, empty, *[1] * diagonals)
        raise none_found(
            Message("{given} cards that settle this square", given=given),
            Message("Give more."),
            "given",
        )

    @property
    def diagonals(self) -> bool:
        return len(self.numbers) > 4

    @property
    def lines(self) -> Sequence[Places]:
        return _lines(self.diagonals)

    def line_name(self, line: int) -> Phrase:
        return self.shared_phrase(
            "line", what=("row", "col", "diag")[line // 4], number=line % 4 + 1
        )

    def place_name(self, place: int) -> tuple[int, int]:
        return place // 4 + 1, place % 4 + 1

    def details(self) -> dict[str, Any]:
        return {"diagonals": self.diagonals, **super().details()}

    def instructions(self, sheet: Sequence[Puzzle] = ()) -> Instructions:
        return self.rule_with_examples(sheet, diagonals=self.diagonals)


KIND = Kind(
    Message("Fill a 4×4 square so that every row and column is a quad."),
    (Square,),
    settings=SquareSettings,
)
