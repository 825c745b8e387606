"""Fill the Fano plane with cards so that every line is a match."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations, permutations, product
from typing import Any, Self

from deckgen.algebra.matches import Places
from deckgen.decks.model import Deck
from deckgen.engine.boards import BoardPuzzle
from deckgen.engine.dealing import by_deck, shape_of
from deckgen.engine.figures import Instructions
from deckgen.engine.model import Choices, Kind, Puzzle, require
from deckgen.engine.settings import Level, Settings
from deckgen.messages import Message
from deckgen.rng import Rng
from deckgen.wording import Phrase

# Place i is point i + 1, and three points are a line when they add up to zero.
_LINES = tuple((a - 1, b - 1, c - 1) for a, b, c in combinations(range(1, 8), 3) if a ^ b == c)
_GIVEN = range(3, 7)


def _holes(given: int) -> list[list[int]]:
    """The ways to choose the empty places. Three given cards on a line would leave four answers."""
    kept = [places for places in combinations(range(7), given) if places not in _LINES]
    return [[place for place in range(7) if place not in places] for places in kept]


class Fano(BoardPuzzle):
    number = 16
    arrangement = "fano"
    places_in_all = 7
    with_from = ("given", "difficulty")

    @classmethod
    def levels(cls, deck: Deck) -> Mapping[Level, Any]:
        return by_deck(deck, {"match": {7: (5, 4, 3)}})

    @classmethod
    def choices(cls, deck: Deck, settings: Settings) -> Choices:
        return {"given": _GIVEN}

    @classmethod
    def deal(cls, deck: Deck, settings: Settings, level: Any, rng: Rng) -> Iterator[Self]:
        shape, holes = shape_of(deck), _holes(settings.given or level)
        while len(deck.cards) > 7:
            plane = shape.span(rng.shuffled(deck.cards), 0, 8)[1:]
            yield cls.emptied(deck, plane, rng.choice(holes))
        # Seven cards make so few puzzles that a run may want them all.
        planes = [shape.span(three, 0)[1:] for three in permutations(deck.cards, 3)]
        for plane, empty in rng.shuffled(list(product([p for p in planes if len(p) == 7], holes))):
            yield cls.emptied(deck, plane, empty)

    @classmethod
    def from_cards(cls, deck: Deck, cards: tuple[int, ...], settings: Settings) -> Self:
        """The cards are the seven of a plane, in any order."""
        plane = shape_of(deck).span(cards, 0, 8)[1:]
        whole = sorted(plane) == sorted(cards) and len(cards) == 7
        require(whole, Message("Type seven cards, any two of which match with a third among them."))
        given = settings.given or cls.levels(deck)[settings.level]
        require(
            given in _GIVEN,
            Message("{--given} can be {least} to {most}.", least=_GIVEN[0], most=_GIVEN[-1]),
            "given",
        )
        return cls.emptied(deck, plane, Rng(*cards).choice(_holes(given)))

    @property
    def lines(self) -> Sequence[Places]:
        return _LINES

    def line_name(self, line: int) -> Phrase:
        cards = [card for place in _LINES[line] if (card := self.board[place])]
        numbers = [self.empty.index(place) + 1 for place in _LINES[line] if place in self.empty]
        return self.phrase("line", cards=list(map(self.deck.spoken, cards)), numbers=numbers)

    def place_name(self, place: int) -> int:
        return place + 1

    def instructions(self, sheet: Sequence[Puzzle] = ()) -> Instructions:
        return self.rule_with_examples(sheet)


KIND = Kind(
    Message("Fill the Fano plane so that every line is a match."), (Fano,), deck="baby-socks"
)
