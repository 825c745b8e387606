"""Bounded searches for the groups and the minimal matches among some cards."""

from collections.abc import Iterator, Sequence
from itertools import islice
from math import comb

from deckgen import limits
from deckgen.algebra.vectors import Space
from deckgen.errors import LimitError
from deckgen.messages import Message

Places = tuple[int, ...]

_MOST_STEPS = 3_000_000
"""About half a second."""


def groups_among(
    space: Space, cards: Sequence[int], size: int, limit: limits.Limit = limits.SOLVE_ANSWERS
) -> list[Places]:
    """The places of every `size` of these different cards that add up to zero, in order."""
    if comb(len(cards), size - 1) > _MOST_STEPS:
        raise _too_long(cards)
    return _within(limit, space.zero_sums(cards, size), cards)


def minimal_matches(
    cards: Sequence[int], size: int | None = None, limit: limits.Limit = limits.SOLVE_ANSWERS
) -> list[Places]:
    """The places of the matches that hold no smaller one: of one size, or all, smallest first."""
    steps = 0

    def grow(chosen: Places, mask: int, later: list[tuple[int, int]]) -> Iterator[Places]:
        """`later` holds each later card, less whatever sum of chosen ones clears their pivots.

        Its low bits say which cards went into it. A card that nothing is left of ends a match,
        and the match is minimal if it took all the chosen cards, as those are independent.
        """
        nonlocal steps
        steps += 10 + 2 * len(later)
        if steps > _MOST_STEPS:
            raise _too_long(cards)
        if size in (None, len(chosen) + 1):
            yield from ((*chosen, place) for place, left in later if left == mask)
        if size == len(chosen) + 1:
            return
        free = [pair for pair in later if pair[1] >> depth]
        bit = 1 << len(chosen)
        for i in range(len(free) - (size - len(chosen) - 1 if size else 1)):
            place, left = free[i]
            pivot, left = 1 << left.bit_length() - 1, left | bit
            rest = [(p, other ^ left if other & pivot else other) for p, other in free[i + 1 :]]
            yield from grow((*chosen, place), mask | bit, rest)

    depth = max(cards, default=0).bit_length()
    found = grow((), 0, [(place, card << depth) for place, card in enumerate(cards)])
    return sorted(_within(limit, found, cards), key=lambda places: (len(places), places))


def _within(limit: limits.Limit, found: Iterator[Places], cards: Sequence[int]) -> list[Places]:
    listed = list(islice(found, limit.most + 1))
    if len(listed) > limit.most:
        raise LimitError(
            Message(
                "The limit is {most:,} {what}, and these {count:,} cards have more. Give fewer "
                "cards.",
                most=limit.most,
                what=limit.what,
                count=len(cards),
            )
        )
    return listed


def _too_long(cards: Sequence[int]) -> LimitError:
    return LimitError(
        Message(
            "Searching {count:,} cards would take too long. Give fewer cards.", count=len(cards)
        )
    )
