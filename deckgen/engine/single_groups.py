"""Single groups, graded by how many attributes vary in them."""

from collections import Counter
from collections.abc import Mapping
from typing import Any

from deckgen.decks.model import Deck
from deckgen.engine.dealing import (
    evenly,
    is_playable,
    match_size,
    match_sizes,
    shape_of,
)
from deckgen.engine.grouped import GroupPuzzle
from deckgen.engine.model import Choices
from deckgen.engine.settings import LEVELS, Level, Settings
from deckgen.rng import Rng


def group_sizes(deck: Deck) -> list[int]:
    return match_sizes(deck) if deck.rule.name == "match" else [deck.rule.size]


def variety(deck: Deck, size: int = 3) -> dict[Level, list[int]]:
    """For each level, the numbers of attributes in which a group's cards may differ."""
    if not is_playable(deck):
        return {}
    fewest = size - 1 if deck.rule.name == "match" else 1
    if deck.rule.name == "quad":
        # Four different cards need an attribute with four values, or else two attributes.
        has_four = shape_of(deck).flat and any(len(a.values) == 4 for a in deck.varying)
        fewest = 1 if has_four else 2
    counts = range(fewest, len(deck.varying) + 1)
    levels: dict[Level, list[int]] = {}
    for i, count in enumerate(counts):
        levels.setdefault(LEVELS[i * 3 // len(counts)] if counts[1:] else "medium", []).append(
            count
        )
    return levels


class OneGroupPuzzle(GroupPuzzle):
    rises_by_default = True

    @classmethod
    def levels(cls, deck: Deck) -> Mapping[Level, Any]:
        return variety(deck)

    @classmethod
    def choices(cls, deck: Deck, settings: Settings) -> Choices:
        return {"match_size": [*match_sizes(deck), "any"]} if deck.rule.name == "match" else {}

    @classmethod
    def plan(cls, deck: Deck, settings: Settings, run: list[Level], rng: Rng) -> list[Any]:
        """Each group's size, and the number of attributes in which its cards differ."""
        sizes = group_sizes(deck)
        if deck.rule.name == "match" and match_size(settings):
            sizes = [match_size(settings)]
        planned = []
        for (size, level), count in Counter(zip(evenly(sizes, len(run)), run, strict=True)).items():
            levels = variety(deck, size)
            planned += [(size, n) for n in evenly(levels.get(level, levels["medium"]), count)]
        return sorted(planned, key=lambda pair: pair[1])
