"""Layouts: cards that hold an exact number of groups.

Common counts come from dealing at random, rarer ones from swapping cards one at a time, and the
rarest from a stored layout, disguised by a random symmetry of the deck.
"""

import json
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache
from itertools import combinations
from math import comb
from pathlib import Path
from typing import Any

from deckgen.algebra.vectors import Space
from deckgen.rng import Rng

STORED = Path(__file__).parent / "stored"


@dataclass(frozen=True, eq=False)
class Geometry:
    """A deck as bare points, of which `size` make a group when they add up to zero."""

    space: Space
    size: int
    points: tuple[int, ...]

    @cached_property
    def members(self) -> frozenset[int]:
        return frozenset(self.points)

    @property
    def is_linear(self) -> bool:
        """Matches depend on where zero is. Quads and sets do not."""
        return self.size == 3 and self.space.base == 2

    @cached_property
    def flat(self) -> list[int] | None:
        """The points in the order of their own coordinates, if they are a whole flat."""
        flat = self.span(self.points, 0 if self.is_linear else self.points[0])
        return flat if len(flat) == len(self.points) + self.is_linear else None

    def span(self, points: Iterable[int], origin: int, most: int | None = None) -> list[int]:
        """The flat through some points, ordered by coordinates along the first that span it."""
        add, back = self.space.add, self.space.negate(origin)
        span, seen = [origin], {origin}
        for point in points:
            if most is not None and len(span) >= most:
                break
            if point not in seen:
                step, layer = add(point, back), span
                for _ in range(self.space.base - 1):
                    layer = [add(other, step) for other in layer]
                    span = span + layer
                seen = set(span)
        return span

    @cached_property
    def family(self) -> str:
        """The name of the file of layouts that fit, such as 'quad-64', or '' if none does."""
        rule = "match" if self.is_linear else "quad" if self.size == 4 else "set"
        if self.flat is None:
            return "quad-27" if self.size == 4 and len(self.points) == 27 else ""
        sizes = (int(path.stem.partition("-")[2]) for path in _files(rule))
        fitting = [n for n in sizes if n <= len(self.points) and (rule, n) != ("quad", 27)]
        return f"{rule}-{max(fitting)}" if fitting else ""

    def symmetry(self, rng: Rng) -> list[int]:
        """Where a random symmetry takes each point of a stored layout."""
        if self.flat is None:
            a, b, c = (rng.shuffled(range(3)) for _ in range(3))
            i, j, k = rng.shuffled((1, 3, 9))
            return [self.points[x * i + y * j + z * k] for x in a for y in b for z in c]
        draws = iter(lambda: rng.choice(self.points), None)
        return self.span(draws, 0 if self.is_linear else next(draws), len(self.flat))

    def count(self, cards: Sequence[int]) -> int:
        if self.size == 4:
            sums = Counter([a ^ b for a, b in combinations(cards, 2)])
            return sum([n * (n - 1) for n in sums.values()]) // 6
        add, ends = self.space.add, set(map(self.space.negate, cards))
        return sum([add(a, b) in ends for a, b in combinations(cards, 2)]) // 3

    def expected(self, cards: int) -> float:
        """About how many groups a random deal holds."""
        return comb(cards, self.size) / max(len(self.points) - self.size + 1, 1)

    def most(self, cards: int) -> int:
        """A bound on the groups: any cards one short of a group are in at most one."""
        lines = cards - (self.size == 4)
        triples = lines * ((lines - 1) // 2) // 3
        return triples * cards // 4 if self.size == 4 else triples

    def known(self, cards: int) -> list[int]:
        """The counts that have a stored layout."""
        return [int(count) for count in _stored(self.family)["layouts"].get(str(cards), ())]

    def attainable(self, cards: int) -> list[int] | None:
        """All the counts that can occur, if that is known."""
        if cards < self.size:
            return [0]
        is_complete = self._has_own_file and cards in _stored(self.family)["complete"]
        return self.known(cards) if is_complete else None

    @property
    def _has_own_file(self) -> bool:
        return self.family.endswith(f"-{len(self.points)}")

    def fewest(self, cards: int) -> int:
        """A bound on the groups: less a card from each, a cap is left. The largest is stored."""
        return max(cards - self.largest_cap, 0) if self._has_own_file else 0

    @cached_property
    def largest_cap(self) -> int:
        """The most cards with no group that a stored layout has."""
        layouts = _stored(self.family)["layouts"]
        return max((int(n) for n, counts in layouts.items() if "0" in counts), default=0)

    def stored(self, cards: int, count: int) -> list[int] | None:
        """The numbers of a stored layout's points, for `symmetry` to place."""
        mask = _stored(self.family)["layouts"].get(str(cards), {}).get(str(count))
        if mask is None:
            return None
        return [i for i, bit in enumerate(reversed(f"{int(mask, 16):b}")) if bit == "1"]

    def disguised(self, cards: int, count: int, rng: Rng) -> list[int] | None:
        if (layout := self.stored(cards, count)) is None:
            return None
        image = self.symmetry(rng)
        return [image[i] for i in layout]


@lru_cache(maxsize=64)
def geometry(space: Space, size: int, points: tuple[int, ...]) -> Geometry:
    return Geometry(space, size, points)


@cache
def _files(rule: str) -> list[Path]:
    return list(STORED.glob(f"{rule}-*.json"))


@cache
def _stored(family: str) -> Any:
    if not family:
        return {"complete": [], "layouts": {}}
    return json.loads((STORED / f"{family}.json").read_bytes())


class CardTable:
    """Cards, with how many groups each other card would complete among them."""

    def __init__(self, shape: Geometry, cards: Iterable[int] = ()) -> None:
        self.shape = shape
        self.cards: list[int] = []
        self.count = 0
        self.completes = [0] * shape.space.size
        for card in cards:
            self.add(card)

    def add(self, card: int) -> None:
        self.count += self.completes[card]
        self._tally(card, 1)
        self.cards.append(card)

    def remove(self, card: int) -> None:
        self.cards.remove(card)
        self._tally(card, -1)
        self.count -= self.completes[card]

    def others(self) -> list[int]:
        taken = set(self.cards)
        return [point for point in self.shape.points if point not in taken]

    def free(self) -> list[int]:
        """The other cards that would complete no group."""
        return [point for point in self.others() if not self.completes[point]]

    def _tally(self, card: int, change: int) -> None:
        completes, space = self.completes, self.shape.space
        if self.shape.size == 4:
            for a, b in combinations(self.cards, 2):
                completes[a ^ b ^ card] += change
        else:
            for other in self.cards:
                completes[space.negate(space.add(other, card))] += change


def layout(shape: Geometry, cards: int, count: int, rng: Rng) -> list[int] | None:
    """`cards` points that hold exactly `count` groups, or None if a bounded search finds none."""
    for _ in range(12):
        dealt = rng.sample(shape.points, cards)
        if shape.count(dealt) == count:
            return dealt
    if count in shape.known(cards):
        return _swapped(shape, dealt, count, 40, rng) or shape.disguised(cards, count, rng)
    cost = len(shape.points) + 2 * comb(cards, shape.size - 2)
    return _swapped(shape, dealt, count, 1_200_000 // (cost + 50), rng)


def _swapped(
    shape: Geometry, start: list[int], count: int, steps: int, rng: Rng
) -> list[int] | None:
    """Swap a random card for the one that brings the count nearest, or now and then for any."""
    table = CardTable(shape, start)
    for _ in range(steps):
        table.remove(rng.choice(table.cards))
        others = table.others()
        if rng.random() > 0.03:
            wanted, completes = count - table.count, table.completes
            misses = [abs(completes[card] - wanted) for card in others]
            least = min(misses)
            others = [card for card, miss in zip(others, misses, strict=True) if miss == least]
        table.add(rng.choice(others))
        if table.count == count:
            return table.cards
    return None
