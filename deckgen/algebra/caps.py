"""Caps: cards with no group among them, called noquads and nosets."""

from collections.abc import Sequence
from itertools import combinations

from deckgen.algebra.layouts import CardTable, Geometry
from deckgen.rng import Rng

_MOST_STEPS = 1_500
_MOST_EMBEDDINGS = 20_000


def cap(shape: Geometry, cards: int, rng: Rng) -> list[int] | None:
    """`cards` points with no group among them, in random order."""
    for _ in range(3 if cards <= shape.largest_cap else 30):
        if grown := _grown(CardTable(shape), cards, rng):
            return rng.shuffled(grown)
    largest = shape.disguised(shape.largest_cap, 0, rng) or []
    return rng.sample(largest, cards) if cards <= len(largest) else None


def _grown(table: CardTable, cards: int, rng: Rng, keep_out: int | None = None) -> list[int] | None:
    while len(table.cards) < cards:
        free = [card for card in table.free() if card != keep_out]
        if not free:
            return None
        table.add(rng.choice(free))
    return table.cards


def spoiled_cap(shape: Geometry, cards: int, rng: Rng) -> list[int] | None:
    """A cap and one more card, which is the only card in all the groups that it makes.

    In a cap, two groups through one outside card have no other card in common.
    """
    for _ in range(300):
        table = CardTable(shape, cap(shape, cards - 1, rng) or ())
        if spoilers := [card for card in table.others() if table.completes[card] > 1]:
            return [*table.cards, rng.choice(spoilers)]
        # In a large deck a small cap seldom has such a card, so start from two groups through one.
        spoiler, *others = rng.sample(shape.points, 2 * shape.size - 3)
        halves = (others[::2], others[1::2])
        start = [*others, *(shape.space.complete([spoiler, *half]) for half in halves)]
        is_cap = len({spoiler, *start} & shape.members) > len(start) and not shape.count(start)
        if is_cap and (grown := _grown(CardTable(shape, start), cards - 1, rng, spoiler)):
            return [*grown, spoiler]
    return None


def completions(
    shape: Geometry, given: Sequence[int], size: int, most: int
) -> tuple[list[tuple[int, ...]], int, bool]:
    """Up to `most` ways to bring a cap to `size`, how many were found, and if that is all."""
    found: list[tuple[int, ...]] = []
    ways = steps = 0
    add, negate = shape.space.add, shape.space.negate

    def extend(cards: list[int], free: list[int]) -> None:
        nonlocal ways, steps
        needed = size - len(cards)
        if needed == 1:
            ways += len(free)
            found.extend((*cards[len(given) :], card) for card in free[: most - len(found)])
            return
        sums = [a ^ b for a, b in combinations(cards, 2)] if shape.size == 4 else cards
        for i, card in enumerate(free[: len(free) - needed + 1]):
            steps += 1
            if steps > _MOST_STEPS:
                return
            blocked = {negate(add(card, other)) for other in sums}
            later = [other for other in free[i + 1 :] if other not in blocked]
            if len(later) >= needed - 1:
                extend([*cards, card], later)

    extend(list(given), Rng(*given).shuffled(CardTable(shape, given).free()))
    if not found and steps > _MOST_STEPS and (around := _largest_around(shape, given)):
        found, ways = [tuple(card for card in around if card not in given)[: size - len(given)]], 1
    return [tuple(sorted(way)) for way in found], ways, steps <= _MOST_STEPS


def _largest_around(shape: Geometry, given: Sequence[int]) -> list[int] | None:
    """An image of the stored largest cap that holds the given cards.

    No search finds 20 SET cards card by card. But that cap has 2,880 symmetries, so if it can
    hold the given cards at all, about one in 650 ways to lay five of them on it fits the rest.
    """
    rng = Rng("completions")
    largest = shape.disguised(shape.largest_cap, 0, rng) or []
    members, space = set(largest), shape.space
    frame = shape.span([*given, *shape.points], given[0])
    corners = [frame[space.base**i] for i in range(space.dimension)]
    spanning = sum(corner in given for corner in corners)
    checks = [space.digits(frame.index(card))[::-1] for card in given[1:] if card not in corners]
    for _ in range(_MOST_EMBEDDINGS):
        origin, *images = rng.sample(largest, spanning + 1)
        steps = [space.add(image, space.negate(origin)) for image in images]
        landings = (
            space.total(
                [origin, *(s for s, n in zip(steps, digits, strict=False) for _ in range(n))]
            )
            for digits in checks
        )
        if all(point in members for point in landings):
            image = shape.span([*images, *shape.points], origin)
            around = [frame[image.index(point)] for point in largest]
            if set(given) <= set(around):
                return around
    return None
