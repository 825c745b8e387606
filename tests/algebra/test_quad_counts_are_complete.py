"""Refusals say that no other count of quads can occur. This goes through every layout to prove it.

An affine map keeps the number of quads, so one layout stands for all its images. Each layout of
n + 1 cards is an image of one of n cards with a card added.
"""

from collections import Counter
from itertools import combinations

import numpy as np
import pytest

from deckgen.decks.catalog import attribute_deck
from deckgen.engine.counts import attainable
from tests.support import FACTS

SIGNS = np.array([[(-1) ** (a & b).bit_count() for a in range(64)] for b in range(64)])


def quads_in(cards):
    """Two pairs with one sum make a quad, and each quad splits into pairs in three ways."""
    sums = Counter(a ^ b for a, b in combinations(cards, 2))
    return sum(n * (n - 1) // 2 for n in sums.values()) // 3


def traits_of(cards):
    """For each card, what no affine map changes: how many share its side of each hyperplane."""
    signs = SIGNS[:, list(cards)]
    company = np.sort(signs * signs.sum(axis=1, keepdims=True), axis=0)
    return {card: column.tobytes() for card, column in zip(cards, company.T, strict=True)}


def outlook(cards, flat):
    """How each hyperplane parts the cards and a flat's basis. It cuts a hopeless map short."""
    start, *others = flat
    basis = [others[2**i - 1] ^ start for i in range(len(others).bit_length())]
    sides = SIGNS[:, [card ^ start for card in cards]].sum(axis=1)
    return np.sort(sides * 256 + SIGNS[:, basis] @ 2 ** np.arange(len(basis))).tobytes()


def maps_onto(ours, theirs, image=None):
    """Whether an affine map takes one layout to the other. `image` is the map so far, on a flat."""
    if image is None:
        a = min(ours)
        return any(ours[a] == theirs[b] and maps_onto(ours, theirs, {a: b}) for b in theirs)
    a = next((card for card in ours if card not in image), None)
    if a is None:
        return True
    (start, its_image), *_ = image.items()
    for b in theirs.keys() - image.values():
        grown = {x ^ start ^ a: y ^ its_image ^ b for x, y in image.items()}
        fits = all(ours.get(x) == theirs.get(y) for x, y in grown.items())
        whole = image | grown
        promising = fits and outlook(ours, whole) == outlook(theirs, whole.values())
        if promising and maps_onto(ours, theirs, whole):
            return True
    return False


@pytest.mark.parametrize("name", ["baby-quads", "evenquads-32", "evenquads"])
def test_no_other_count_of_quads_occurs(name):
    deck = attribute_deck(name)
    size, claimed = len(deck.cards), attainable(deck)
    layouts, found = [(0,)], {}
    for cards in range(2, max(claimed) + 1):
        classes = {}
        for layout in layouts:
            for card in set(range(size)) - set(layout):
                traits = traits_of((*layout, card))
                alike = classes.setdefault(tuple(sorted(traits.values())), [])
                if not any(maps_onto(traits, other) for other in alike):
                    alike.append(traits)
        layouts = [tuple(traits) for alike in classes.values() for traits in alike]
        found[cards] = sorted(set(map(quads_in, layouts)))
    assert claimed == {cards: found[cards] for cards in claimed}
    known = FACTS["evenquads"]["attainable_quad_counts_by_deck_size_then_cards"][str(size)]
    assert known == {cards: found[int(cards)] for cards in known}
