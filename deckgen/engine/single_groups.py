"""Single groups, graded by how many attributes vary in them."""

from collections.abc import Iterator, Mapping
from typing import Any

from deckgen.decks.model import Deck
from deckgen.engine.dealing import is_playable, match_size, match_sizes, random_group, shape_of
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


def groups(deck: Deck, settings: Settings, rng: Rng) -> Iterator[list[int]]:
    """Groups of the difficulty asked for; if none was, as they come in play."""
    while True:
        size = deck.rule.size
        if deck.rule.name == "match":
            size = match_size(settings) or rng.choice(match_sizes(deck))
        differing = None
        if settings.difficulty:
            levels = variety(deck, size)
            differing = rng.choice(levels.get(settings.difficulty, levels["medium"]))
        yield rng.shuffled(random_group(deck, rng, size, differing))


class OneGroupPuzzle(GroupPuzzle):
    @classmethod
    def levels(cls, deck: Deck) -> Mapping[Level, Any]:
        return variety(deck)

    @classmethod
    def choices(cls, deck: Deck, settings: Settings) -> Choices:
        return {"match_size": [*match_sizes(deck), "any"]} if deck.rule.name == "match" else {}
