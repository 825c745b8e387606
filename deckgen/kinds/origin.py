"""Find the cards that make a quad with a given one: Socks, with that card as the origin."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any, Self

from deckgen import limits
from deckgen.algebra.layouts import geometry
from deckgen.algebra.matches import minimal_matches
from deckgen.decks.model import Deck
from deckgen.engine.codes import scattered
from deckgen.engine.counts import Nouns, Search
from deckgen.engine.dealing import (
    Sizes,
    by_deck,
    digits_used,
    fits,
    is_minimal,
    match_size,
    random_group,
    shape_of,
)
from deckgen.engine.figures import Cell, Instructions, Question, Step
from deckgen.engine.model import Answer, Kind, Puzzle, Solved, require
from deckgen.engine.settings import Level, Settings
from deckgen.kinds.find import Find
from deckgen.messages import Message
from deckgen.rng import Rng
from deckgen.wording import Phrase

# Cards and answers, for easy, medium and hard.
_SIZES: Sizes = {
    "quad": {
        8: ((4, 1), (5, 2), (6, 4)),
        16: ((6, 2), (7, 3), (9, 6)),
        27: ((6, 1), (9, 3), (12, 4)),
        32: ((6, 2), (9, 3), (12, 5)),
    }
}


def _around(deck: Deck, origin: int, settings: Settings) -> Search:
    points = tuple(sorted(card ^ origin for card in deck.cards if card != origin))
    return Search(geometry(deck.space, 3, points), match_size(settings))


class Origin(Find):
    """The given card is the origin."""

    number = 9

    @classmethod
    def levels(cls, deck: Deck) -> Mapping[Level, Any]:
        return by_deck(deck, _SIZES)

    @classmethod
    def has_matches(cls, deck: Deck) -> bool:
        return not deck.has_items and shape_of(deck).flat is not None

    @classmethod
    def search(cls, deck: Deck, settings: Settings) -> Search:
        return _around(deck, deck.cards[0], settings)

    @classmethod
    def deal(cls, deck: Deck, settings: Settings, level: Any, rng: Rng) -> Iterator[Self]:
        first, shape = deck.cards[0], shape_of(deck)
        nouns = Nouns(
            Message("{deck} around an origin", deck=deck.name),
            lambda n: Message("exactly {n:# quad|# quads} with it", n=n),
        )
        for table in cls.tables(cls.search(deck, settings), settings, level, nouns, rng):
            cards = [first, *(point ^ first for point in table)]
            if shape.flat:
                shift = first ^ rng.choice(deck.cards)
                cards = [card ^ shift for card in cards]
            else:
                cards = _revalued(deck, cards, rng)
            yield cls(deck, scattered(cards[1:]), (cards[0],), cls.numbers_for(settings))

    @classmethod
    def from_cards(cls, deck: Deck, cards: tuple[int, ...], settings: Settings) -> Self:
        fewest = match_size(settings) or 3
        require(
            len(cards) > fewest,
            Message("Type the match card, and then at least {fewest} others.", fewest=fewest),
        )
        return cls(deck, cards[1:], cards[:1], cls.numbers_for(settings))

    @property
    def size(self) -> int | None:
        return (self.numbers[0] or None) if self.numbers else 3

    def solve(self) -> Solved:
        self.check_sizes(given=1)
        return Solved(minimal_matches(self._moved(self.table), self.size, limits.KEY_ANSWERS))

    def _moved(self, cards: Sequence[int]) -> list[int]:
        return [card ^ self.given[0] for card in cards]

    def _reason(self, origin: int, cards: Sequence[int]) -> Phrase:
        deck = self.deck
        if not self.numbers:
            return deck.reason((origin, *cards))
        splits = []
        for place, attribute in enumerate(deck.attributes):
            zero = deck.digits(origin)[place]
            tally = sorted(Counter(deck.digits(card)[place] for card in cards).items())
            values = attribute.values
            odd = [values[digit] for digit, n in tally if n % 2 and digit != zero]
            single = [values[digit] for digit, n in tally if n % 2 and digit == zero]
            doubles = [values[digit] for digit, n in tally for _ in range(n // 2)]
            if attribute in deck.varying:
                splits.append(
                    {"attribute": attribute, "single": single, "doubles": doubles, "odd": odd}
                )
        return self.phrase("splits", splits=splits)

    def confirm(self, words: Sequence[str]) -> Phrase:
        places = self.require_count(self.places(words), self.size)
        cards = self.at(places)
        reason = self._reason(self.given[0], cards)
        values = {"labels": self.spell(places), "reason": reason, "picks": self.size}
        if not fits(self.deck, self._moved(cards)):
            raise self.objection("verdict", fits=False, **values)
        if not is_minimal(self._moved(cards)):
            raise self.shared_objection("not_minimal", **values)
        return self.phrase("verdict", fits=True, **values)

    def instructions(self, sheet: Sequence[Puzzle] = ()) -> Instructions:
        if not self.numbers:
            return self.rule_with_examples(sheet, picks=3)
        deck, rng, size = self.deck, Rng("example"), self.size or 5
        origin, *cards = random_group(deck, rng)
        while len(cards) < size or not is_minimal([card ^ origin for card in cards]):
            origin, *cards = rng.sample(deck.cards, size)
            cards.append(origin ^ deck.space.total(card ^ origin for card in cards))
            cards = cards if len({origin, *cards}) > size else []
        example = replace(
            self._step(origin, tuple(map(Cell, cards))), heading=self.phrase("example")
        )
        return Instructions(
            self.phrase("title", picks=self.size),
            self.phrase("match_rule", picks=self.size),
            (example,),
        )

    def question(self) -> Question:
        origin = self.row(
            [Cell(self.given[0], mark="given")], self.phrase("origin", picks=self.size)
        )
        task = self.phrase("task", count=len(self.solved.answers), picks=self.size)
        return Question(task, (origin, self.spread()), self.response)

    def _step(self, origin: int, cells: tuple[Cell, ...]) -> Step:
        cards = tuple(cell.card for cell in cells if cell.card is not None)
        text = self.shared_phrase("reason", reason=self._reason(origin, cards))
        summed = (origin, *cards) if len(cards) % 2 else cards
        heading = " ".join(cell.label for cell in cells)
        return Step(heading, self.row([Cell(origin, mark="given"), *cells]), text, summed)

    def answer_step(self, places: Answer) -> Step:
        return self._step(self.given[0], self.lettered(places))


def _revalued(deck: Deck, cards: list[int], rng: Rng) -> list[int]:
    """The cards with each attribute's values shuffled, which keeps every quad a quad."""
    swaps = [dict(zip(digits, rng.shuffled(digits), strict=True)) for digits in digits_used(deck)]
    return [deck.card(map(dict.__getitem__, swaps, deck.digits(card))) for card in cards]


KIND = Kind(
    Message("Find the cards that make a quad with a given card."), (Origin,), ("quad-match",)
)
