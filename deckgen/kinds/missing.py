"""Name the card that was hidden: from what a game left over, or from the rest of a plane."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, Any, Self

from deckgen import limits
from deckgen.algebra.splits import leftovers
from deckgen.decks.model import AnyDeck, Deck
from deckgen.engine.codes import scattered
from deckgen.engine.dealing import Sizes, by_deck, digits_used, none_found, shape_of
from deckgen.engine.figures import Cell, Figure, Instructions, Question, Step
from deckgen.engine.grouped import CardPuzzle
from deckgen.engine.model import Choices, Kind, Puzzle, Solved
from deckgen.engine.settings import Level, Settings
from deckgen.engine.spot_puzzles import SpotPuzzle
from deckgen.errors import NoPuzzleError
from deckgen.messages import Message
from deckgen.rng import Rng
from deckgen.wording import Phrase

if TYPE_CHECKING:
    from deckgen.decks.spot import SpotDeck

# About how many cards are left over, for easy, medium and hard.
_SIZES: Sizes = {
    "quad": {8: (3, 7, 11)},
    "set": {9: (2, 5, 8), 81: (5, 8, 14)},
    "match": {7: (2, 5, 8), 63: (5, 8, 14)},
}
_MOST_ORDER = 5
_MOST_IN_PLAY = 256


def _sizes(deck: Deck) -> range:
    """Whole groups are taken, at least one of them."""
    size, dealt = deck.rule.size, len(deck.cards) - 1
    first = next(n for n in range(2, 2 + size) if (dealt - n) % size == 0)
    return range(first, min(dealt - size, limits.TABLE.most) + 1, size)


def _in_play(deck: Deck, rng: Rng) -> Sequence[int]:
    """The cards to play the game out on. Random play on a huge deck gets stuck too early.

    So it is played on a random flat inside it. What lies outside splits into whole groups: for
    quads and sets along parallel flats, and for matches if the dimensions differ by an even number.
    """
    shape, base = shape_of(deck), deck.space.base
    if not shape.flat or len(shape.flat) <= _MOST_IN_PLAY:
        return deck.cards
    size = len(shape.flat)
    while size > _MOST_IN_PLAY:
        size //= base**2
    return shape.symmetry(rng)[shape.is_linear : size]


class Missing(CardPuzzle):
    number = 1

    @classmethod
    def levels(cls, deck: Deck) -> Mapping[Level, Any]:
        levels = {
            level: min(_sizes(deck), key=lambda cards: abs(cards - wish))
            for level, wish in by_deck(deck, _SIZES).items()
        }
        return {lv: n for lv, n in levels.items() if lv == "medium" or n != levels["medium"]}

    @classmethod
    def choices(cls, deck: Deck, settings: Settings) -> Choices:
        return {"cards": _sizes(deck)}

    @classmethod
    def deal(cls, deck: Deck, settings: Settings, level: Any, rng: Rng) -> Iterator[Self]:
        cards = settings.cards or level
        while True:
            deals = (rng.shuffled(_in_play(deck, rng))[1:] for _ in range(10))
            left = next(
                filter(None, (leftovers(shape_of(deck), d, cards, rng) for d in deals)), None
            )
            if left is None:
                raise none_found(
                    Message("a game that leaves {cards} cards", cards=cards),
                    Message("Ask for more."),
                    "cards",
                )
            yield cls(deck, scattered(left))

    @classmethod
    def from_cards(cls, deck: Deck, cards: tuple[int, ...], settings: Settings) -> Self:
        puzzle = cls(deck, cards)
        taken = [card for card in deck.cards if card not in (*cards, puzzle.wanted)]
        if all(leftovers(shape_of(deck), taken, 0, Rng(n)) is None for n in range(10)):
            what = Message(
                "a way to take whole {groups} that leaves these cards", groups=deck.rule.plural
            )
            raise none_found(what, Message("Check them, or leave out {--from}."))
        return puzzle

    def solve(self) -> Solved:
        self.require_sizes(_sizes(self.deck))
        space = self.deck.space
        hidden = space.add(space.total(self.deck.cards), space.complete(self.table))
        if not (hidden in self.deck and hidden not in self.table):
            raise NoPuzzleError(
                Message(
                    "No game leaves these cards: with whole {groups} taken, the hidden card would "
                    "be one of them, or no card at all. Check them.",
                    groups=self.deck.rule.plural,
                )
            )
        return Solved([(hidden,)])

    def _tallies(self) -> list[dict[str, Any]]:
        """For each attribute: how often each value shows, and the value that evens them out."""
        deck, tallies = self.deck, []
        for place, attribute in enumerate(deck.attributes):
            if attribute in deck.varying:
                shown = Counter(deck.digits(card)[place] for card in self.table)
                digits = digits_used(deck)[place]
                hidden = deck.digits(self.wanted)[place]
                counts = [(attribute.values[digit], shown[digit]) for digit in digits]
                after = [shown[digit] + (digit == hidden) for digit in digits]
                tally = {"counts": counts, "value": attribute.values[hidden], "present": hidden}
                tallies.append({"attribute": attribute, "after": after, **tally})
        return tallies

    def _principle(self) -> Phrase:
        cards = len(self.deck.cards)
        few = [len(digits) for digits in digits_used(self.deck) if 1 < len(digits) < 4]
        even = bool(few) and not any(cards // values % 2 for values in few)
        return self.phrase("principle", odd=cards % 2, even=even)

    def mistake(self, card: int) -> Phrase:
        pairs = zip(
            self.deck.attributes, self.deck.digits(card), self.deck.digits(self.wanted), strict=True
        )
        wrong = [attribute for attribute, typed, right in pairs if typed != right]
        return self.phrase("mistake", card=self.deck.spoken(card), attributes=wrong)

    def reason(self) -> Phrase:
        return self.phrase("reason", tallies=self._tallies(), principle=self._principle())

    def instructions(self, sheet: Sequence[Puzzle] = ()) -> Instructions:
        deck = self.deck
        lacking = [
            (attribute, [attribute.values[digit] for digit in digits])
            for attribute, digits in zip(deck.attributes, digits_used(deck), strict=True)
            if len(digits) < len(attribute.values) and not deck.has_items
        ]
        return self.rule_with_examples(
            sheet, count=len(deck.cards), only=lacking, empty=0 in deck, attributes=deck.varying
        )

    def question(self) -> Question:
        hidden = self.row([Cell(None)], self.phrase("hidden"))
        task = self.phrase("task", count=len(self.table))
        return Question(task, (self.spread(), hidden), self.response)

    def solution(self) -> tuple[Step, ...]:
        cells = (*self.lettered(), Cell(self.wanted, mark="answer"))
        name = self.shared_phrase("card", card=self.deck.spoken(self.wanted))
        cards = (*self.table, self.wanted)
        summed = cards if self.deck.space.total(cards) == 0 else ()
        return (Step(name, self.spread(cells), self.reason(), summed),)

    def hints(self) -> tuple[Step, ...]:
        return (Step(text=self.phrase("hint")), Step(text=self._principle()), self.value_hint(0))


class MissingFromPlane(SpotPuzzle):
    number = 2

    @classmethod
    def spot_needs(cls, deck: AnyDeck) -> str:
        return Message(
            "{kind} on {deck} shows all the other cards, so it needs {--order:2} to {most} and no "
            "{--keep}.",
            kind=cls.kind,
            deck=deck.name,
            most=_MOST_ORDER,
        )

    @classmethod
    def levels(cls, deck: "SpotDeck") -> Mapping[Level, Any]:
        return super().levels(deck) if deck.is_whole and deck.order <= _MOST_ORDER else {}

    @classmethod
    def deal(cls, deck: "SpotDeck", settings: Settings, level: Any, rng: Rng) -> Iterator[Self]:
        while True:
            yield cls(deck, scattered(rng.sample(deck.cards, len(deck.cards) - 1)))

    def solve(self) -> Solved:
        deck, others = self.deck, len(self.deck.cards) - 1
        self.require_sizes([others])
        shown = Counter(point for card in self.table for point in deck.points(card))
        rare = [point for point, times in shown.items() if times == deck.order]
        return Solved([tuple(sorted(rare, key=lambda point: deck.symbols[point].name.casefold()))])

    def spoils(self, pair: set[int]) -> bool:
        return not pair <= set(self.table)

    def confirm(self, words: Sequence[str]) -> Phrase:
        typed, answer = self.typed_symbols(words), self.solved.answers[0]
        for point in typed:
            if point not in answer:
                raise self.objection("not_short", symbol=self.word(point), order=self.deck.order)
        if len(typed) < len(answer):
            raise self.objection("too_few", count=len(typed), order=self.deck.order)
        return self.phrase("plane_reason", order=self.deck.order)

    def instructions(self, sheet: Sequence[Puzzle] = ()) -> Instructions:
        rule = self.phrase("plane_rule", order=self.deck.order, count=len(self.deck.cards))
        if any(puzzle.deck is not self.deck for puzzle in sheet):
            rule = self.phrase("planes_rule")
        # Any card that an example shows might be the answer to a puzzle that it was not told of.
        return Instructions(self.phrase("title"), rule, self.examples(sheet) if sheet else ())

    def question(self) -> Question:
        figure = Figure(self.deck, "table", self.lettered())
        return Question(self.phrase("plane_task", order=self.deck.order), (figure,), self.response)

    def solution(self) -> tuple[Step, ...]:
        (card,) = set(self.deck.cards) - set(self.table)
        figure = Figure(self.deck, "row", (Cell(card, mark="answer"),))
        text = self.phrase("plane_reason", order=self.deck.order)
        return (Step(self.brief(), figure, text),)

    def hints(self) -> tuple[Step, ...]:
        values = {"order": self.deck.order, "symbol": self.word(self.solved.answers[0][0])}
        return tuple(Step(text=self.phrase(f"plane_hint_{n}", **values)) for n in (1, 2, 3))


KIND = Kind(
    Message("Name the hidden card from those that are left."),
    (Missing, MissingFromPlane),
    ("missing-card",),
    spot_orders={"easy": 2, "medium": 3, "hard": 4},
)
