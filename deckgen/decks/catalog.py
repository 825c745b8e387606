"""The built-in decks, by name."""

import re
from collections.abc import Sequence
from dataclasses import replace
from functools import cache

from deckgen.decks.model import RULES, Deck
from deckgen.decks.quads import COLORS, quads, s_quads
from deckgen.decks.sets import sets
from deckgen.decks.socks import socks
from deckgen.errors import OptionError, listed, unknown
from deckgen.messages import Message

# Each attribute deck with the rules that it can be played by, its own first.
ATTRIBUTE_DECKS = {
    "evenquads": ("quad",),
    "evenquads-32": ("quad",),
    "evenquads-128": ("quad",),
    "evenquads-256": ("quad",),
    "baby-quads": ("quad",),
    "socks": ("match", "quad"),
    "baby-socks": ("match",),
    "set": ("set",),
    "baby-set": ("set",),
    "q-set": ("quad", "set"),
    "s-quads": ("set", "quad"),
}
SPOT_DECKS = ("spot-it", "baby-spot-it")
NAMES = (*ATTRIBUTE_DECKS, *SPOT_DECKS)
ALIASES = {"quads": "evenquads", "proset": "socks", "dobble": "spot-it"}


def deck_name(text: str) -> str:
    """A deck's proper name, from any alias, case or spacing: 'Spot it!' is spot-it."""

    def squeezed(name: str) -> str:
        return re.sub(r"[-_!\s]", "", name.lower())

    names = {**{name: name for name in NAMES}, **ALIASES, "evenquads-64": "evenquads"}
    for name, proper in names.items():
        if squeezed(name) == squeezed(text):
            return proper
    raise OptionError(unknown(Message("deck"), text, [*NAMES, *ALIASES]))


def attribute_deck(
    name: str, rule: str | None = None, colors: Sequence[str] = (), empty_card: bool = False
) -> Deck:
    """A built-in attribute deck. The same arguments give the same object."""
    rules = ATTRIBUTE_DECKS[name]
    if rule is not None and rule not in rules:
        others = [other for other, takes in ATTRIBUTE_DECKS.items() if rule in takes]
        message = Message(
            "{deck} cannot be played by the {rule} rule. These can: {others}.",
            deck=name,
            rule=rule,
            others=listed(others, "and"),
        )
        raise OptionError(message, "rule")
    rule = rule or rules[0]
    return _built(name, rule, _two_colors(colors or COLORS[:2]), empty_card and rule == "match")


def _two_colors(given: Sequence[str]) -> tuple[str, ...]:
    names = [name.lower() for text in given for name in text.split()]
    for name in names:
        if name not in COLORS:
            raise OptionError(unknown(Message("EvenQuads color"), name, COLORS), "colors")
    if len(names) != 2 or names[0] == names[1]:
        raise OptionError(
            Message("{--colors} takes two different colors, such as red,blue."), "colors"
        )
    return tuple(color for color in COLORS if color in names)


@cache
def _built(name: str, rule_name: str, colors: tuple[str, ...], empty_card: bool) -> Deck:
    rule = RULES[rule_name]
    deck = {
        "evenquads": lambda: quads(name, "EvenQuads"),
        "evenquads-32": lambda: quads(name, "EvenQuads 32", colors),
        "evenquads-128": lambda: quads(name, "EvenQuads 128", backgrounds=2),
        "evenquads-256": lambda: quads(name, "EvenQuads 256", backgrounds=4),
        "baby-quads": lambda: quads(name, "Baby Quads", ["blue"]),
        "socks": lambda: socks(name, "Socks", 6, rule, empty_card),
        "baby-socks": lambda: socks(name, "Baby Socks", 3, rule, empty_card),
        "set": lambda: sets(name, "SET"),
        "baby-set": lambda: sets(name, "Baby SET", color=["purple"], shading=["solid"]),
        "q-set": lambda: sets(name, "Q-SET", rule, color=["red"]),
        "s-quads": lambda: s_quads(rule),
    }[name]()
    given = {"rule": rule_name, "colors": colors, "empty_card": empty_card}
    usual = {"rule": ATTRIBUTE_DECKS[name][0], "colors": COLORS[:2], "empty_card": False}
    return replace(deck, options=tuple(item for item in given.items() if item not in usual.items()))
