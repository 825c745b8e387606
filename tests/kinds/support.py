"""Puzzles as their JSON, and the worded rules, for solvers that share no code with the kinds."""

from itertools import combinations
from pathlib import Path

from deckgen.art.themes import THEMES
from deckgen.decks.catalog import ATTRIBUTE_DECKS, attribute_deck
from deckgen.decks.spot import spot_deck
from deckgen.engine import registry, runs
from deckgen.inputs.puzzles import PuzzleSettings
from deckgen.readers.toml.deck_file import read_deck
from deckgen.rng import Rng
from tests.support import is_match, is_quad, is_set

EXAMPLES = Path(__file__).parents[2] / "docs" / "examples"
DECKS = {
    **{
        name if rule == rules[0] else f"{name}:{rule}": attribute_deck(name, rule)
        for name, rules in ATTRIBUTE_DECKS.items()
        for rule in rules
    },
    **{
        name: read_deck(EXAMPLES / f"{name}.toml", THEMES["classic"], None, False)
        for name in ("charms", "five-set", "zoo-quads")
    },
    **{f"spot-it:{order}": spot_deck("spot-it", order) for order in (2, 3, 4, 5, 7)},
    "baby-spot-it": spot_deck("baby-spot-it"),
}


def make(kind, deck="evenquads", count=1, seed=1, **settings):
    chosen = DECKS[deck] if isinstance(deck, str) else deck
    return runs.generate(
        registry.kind_named(kind), chosen, PuzzleSettings(**settings), count, Rng(seed)
    )


def decks(kind, task=None, spot=False):
    """The names of the decks that a kind has puzzles on."""
    suited = [
        n for n, deck in DECKS.items() if registry.levels(registry.kind_named(kind), deck, task)
    ]
    return [name for name in suited if ("spot-it" in name) == spot]


def at_every_level(kind, deck, count=2, **settings):
    levels = registry.levels(registry.kind_named(kind), DECKS[deck], settings.get("task"))
    return [p for level in levels for p in make(kind, deck, count, difficulty=level, **settings)]


def shown(puzzle, *roles):
    """Each card's attributes by its label."""
    cards = puzzle.data()["cards"]
    return {c["label"]: c["attributes"] for c in cards if not roles or c["role"] in roles}


def whole_deck(puzzle):
    """Each card's attributes by its code."""
    return {d["code"]: d["attributes"] for d in map(puzzle.deck.data, puzzle.deck.cards)}


def size(puzzle):
    return 4 if puzzle.deck.rule.name == "quad" else 3


def fits(puzzle, cards):
    return {"quad": is_quad, "set": is_set, "match": is_match}[puzzle.deck.rule.name](list(cards))


def groups(puzzle, cards):
    """The groups among cards, as lists of their keys."""
    picks = combinations(cards, size(puzzle))
    return [list(keys) for keys in picks if fits(puzzle, (cards[key] for key in keys))]


def minimal(cards, matches):
    """The keys of every match of any size that holds no smaller one."""
    found = []
    for count in range(1, len(cards) + 1):
        for keys in combinations(cards, count):
            if not any(set(m) < set(keys) for m in found) and matches([cards[k] for k in keys]):
                found.append(list(keys))
    return found
