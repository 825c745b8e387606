"""Tables with an exact number of answers, and the refusals when there is no such table."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from deckgen import limits, report
from deckgen.algebra.layouts import Geometry, layout
from deckgen.algebra.matches import minimal_matches
from deckgen.decks.model import Deck
from deckgen.engine.dealing import ANY_SIZE, none_found, shape_of
from deckgen.engine.settings import Settings
from deckgen.errors import LimitError, NoPuzzleError, spans
from deckgen.messages import Message, joined
from deckgen.rng import Rng

_MOST = limits.KEY_ANSWERS.most
_MOST_FOR_LARGE_MATCHES = 14


def attainable(deck: Deck) -> dict[int, list[int]]:
    """For each number of cards where it is known completely, the counts of groups that occur."""
    shape = shape_of(deck)
    sizes = range(deck.rule.size, min(len(deck.cards), limits.TABLE.most) + 1)
    return {cards: counts for cards in sizes if (counts := shape.attainable(cards))}


@dataclass(frozen=True)
class Search:
    """Looks for tables in a geometry. A `size` other than its own asks for minimal matches."""

    shape: Geometry
    size: int

    @property
    def is_plain(self) -> bool:
        return self.size == self.shape.size

    @property
    def sizes(self) -> range:
        """How many cards a table can have."""
        most = limits.TABLE.most if self.is_plain else _MOST_FOR_LARGE_MATCHES
        sizes = range(self.size or 3, min(most, len(self.shape.points)) + 1)
        fitting = [n for n in sizes if min(self.shape.known(n), default=self.usual(n)) <= _MOST]
        return range(sizes.start, fitting[-1] + 1)

    def usual(self, cards: int) -> int:
        return round(self.shape.expected(cards))

    def counts(self, cards: int) -> list[int] | None:
        """The counts that a puzzle can ask for, if all are known."""
        counts = self.shape.attainable(cards) if self.is_plain else None
        return counts and [count for count in counts if count <= _MOST]

    def is_ruled_out(self, cards: int, count: int) -> bool:
        if self.is_plain:
            counts = self.counts(cards)
            if counts is None:
                return not self.shape.fewest(cards) <= count <= self.shape.most(cards)
            return count not in counts
        # More cards than dimensions always hold a match.
        dimensions = len(self.shape.points).bit_length()
        return self.size == ANY_SIZE and count < cards - dimensions

    def table(self, cards: int, count: int, rng: Rng) -> list[int] | None:
        if self.is_plain:
            return layout(self.shape, cards, count, rng)
        table = rng.sample(self.shape.points, cards)
        miss = abs(self.held(table) - count)
        for _ in range(min(1500, 800_000 >> cards)):
            if not miss:
                break
            other = rng.sample(table, cards - 1)
            # On a large deck a random card seldom makes a match, so half are picked to make one.
            made = self.shape.space.total(other[: (self.size or 3 + rng.below(4)) - 1])
            card = made if rng.below(2) else rng.choice(self.shape.points)
            if card and card not in other:
                other.append(card)
                other_miss = abs(self.held(other) - count)
                if other_miss <= miss or rng.random() < 0.3 / (other_miss - miss) ** 2:
                    table, miss = other, other_miss
        return None if miss else table

    def held(self, table: list[int]) -> int:
        if self.is_plain:
            return self.shape.count(table)
        return len(minimal_matches(table, self.size or None))


class Nouns(NamedTuple):
    """What refusals and notes call the deck, and a number of its groups."""

    deck: str
    exactly: Callable[[int], str]


def tables(
    search: Search,
    settings: Settings,
    level: tuple[int, int],
    nouns: Nouns,
    rng: Rng,
) -> Iterator[list[int]]:
    """Tables of the sizes asked for."""
    cards, count = _settle(search, settings, level)
    deck, held = nouns.deck, nouns.exactly(count)
    if search.is_ruled_out(cards, count):
        counts = search.counts(cards)
        advice = (
            Message("They can hold {counts}.", counts=spans(counts))
            if counts
            else _advice(search, cards)
        )
        never = Message(
            "{cards} cards of {deck} never hold {held}.", cards=cards, deck=deck, held=held
        )
        raise NoPuzzleError(joined([never, advice]), "answers")
    if settings.cards is None and cards != level[0]:
        report.note(
            Message("Each puzzle shows {cards} cards, to hold {held}.", cards=cards, held=held)
        )
    tries = 1 if settings.answers is not None else 3
    while table := next(
        filter(None, (search.table(cards, count, rng) for _ in range(tries))), None
    ):
        # Once one is found, more exist, and a run should not fail by bad luck.
        tries = 20
        yield table
    raise none_found(
        Message("{cards} cards of {deck} with {held}", cards=cards, deck=deck, held=held),
        _advice(search, cards),
        "answers",
    )


def _advice(search: Search, cards: int) -> str:
    if search.is_plain and (known := [n for n in search.shape.known(cards) if n <= _MOST]):
        return Message("These counts are known to occur: {counts}.", counts=spans(known))
    return Message(
        "Try {--answers:{nearest}}, or other {--cards}.", nearest=_nearest(search, cards, 1)
    )


def _settle(search: Search, settings: Settings, level: tuple[int, int]) -> tuple[int, int]:
    """The cards and the answers. What the user left unset is chosen to suit what they set."""
    sizes = search.sizes
    cards = settings.cards or min(max(level[0], sizes[0]), sizes[-1])
    if settings.answers is None:
        wish = level[1]
        if cards != level[0]:
            wish = max(search.usual(cards), min(wish, cards - search.shape.size - 1))
        return cards, _nearest(search, cards, min(wish, _MOST))
    if settings.cards is None and search.is_plain:
        near = sorted(sizes, key=lambda other: (abs(other - cards), -other))
        cards = next((n for n in near if settings.answers in search.shape.known(n)), cards)
    return cards, settings.answers


@lru_cache(maxsize=256)
def _nearest(search: Search, cards: int, wish: int) -> int:
    """A count near the wish that is sure to be found, and is not zero if that can be helped."""
    known = [n for n in search.shape.known(cards) if n <= _MOST] if search.is_plain else []
    if not any(known):
        rng, points = Rng("counts"), search.shape.points
        deals = [rng.sample(points, cards) for _ in range(max(4, min(40, 20_000 >> cards)))]
        known = list(map(search.held, deals))
        if wish > min(known):
            reached = (n for n in range(wish, max(known), -1)[:3] if search.table(cards, n, rng))
            known.append(next(reached, 0))
        elif search.table(cards, wish, rng):
            return wish
    nearest = min(known, key=lambda count: (count == 0, abs(count - wish), count))
    if nearest > _MOST:
        raise LimitError(
            Message(
                "{cards} cards hold over {most} answers. Ask for fewer.", cards=cards, most=_MOST
            ),
            "cards",
        )
    return nearest
