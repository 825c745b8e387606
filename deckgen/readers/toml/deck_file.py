"""A user's own attribute deck, from a TOML file."""

import math
from collections.abc import Sequence

from deckgen import limits, units
from deckgen.art import themes
from deckgen.art.colors import CONFUSABLE, distance
from deckgen.decks.model import (
    MATCH,
    QUAD,
    SET,
    Attribute,
    Deck,
    Rule,
    Shown,
    cards_where,
    radix_for,
)
from deckgen.decks.socks import ABSENT
from deckgen.errors import DeckgenError, OptionError, listed, quoted
from deckgen.messages import Message, joined
from deckgen.options import FilePath
from deckgen.readers.text.toml_file import TomlTable, read_toml
from deckgen.readers.toml.deck_values import (
    LOOKS,
    check_apart,
    code_of,
    entries_of,
    plural_of,
    read_item,
    read_name,
    read_value,
)

_SHOWS: dict[str, Shown] = {shown: shown for shown in LOOKS}
_SHOWS |= {"picture": "shape", "number": "count", "shading": "fill"}
_RULES = Message(
    "Two or four values in every attribute give the quad rule, three in every attribute the set "
    "rule, and a list of items the match rule."
)


def read_deck(
    path: FilePath, theme: themes.Theme, rule: str | None = None, empty_card: bool = False
) -> Deck:
    top = read_toml(path)
    top.allow(["format", "title", "card-size", "attribute", "items", "item", "item-plural"])
    if ("attribute" in top.values) == ("items" in top.values):
        neither = Message("A deck file has [[attribute]] tables or items.")
        both = Message("A deck file has [[attribute]] tables or items, not both.")
        raise top.error(None, joined([both if "items" in top.values else neither, _RULES]))
    if "items" in top.values:
        played = _rule(top, (MATCH, QUAD), rule)
        attributes = _items(top, theme)
    else:
        played, attributes = _attributes(top, theme, rule)
    if empty_card and "items" not in top.values:
        raise OptionError(
            Message("{--empty-card} is for decks of items, like socks."), "empty_card"
        )
    cards = cards_where(attributes)[played is MATCH and not empty_card :]
    item = top.text("item", "item")
    given = (("rule", rule), ("empty_card", empty_card and played is MATCH))
    deck = Deck(
        code_of(top.path.stem)[:60] or "deck",
        top.text("title", top.path.stem),
        "own",
        played,
        attributes,
        cards,
        _card_size(top),
        tuple((name, value) for name, value in given if value),
        (item, top.text("item-plural", plural_of(item))),
    )
    if len(set(map(deck.code, cards))) < len(cards):
        raise top.error(None, Message("Two cards would have the same name. Rename a value."))
    return deck


def _rule(top: TomlTable, rules: Sequence[Rule], asked: str | None) -> Rule:
    for rule in rules:
        if asked in (None, rule.name):
            return rule
    names = listed(rule.name for rule in rules)
    raise OptionError(
        Message(
            "{file} is played by the {rules} rule, not {asked}.",
            file=top.path.name,
            rules=names,
            asked=asked,
        ),
        "rule",
    )


def _card_size(top: TomlTable) -> str:
    size = top.text("card-size", "poker")
    try:
        units.card_size(size)
    except DeckgenError as error:
        raise top.error("card-size", error.message) from None
    return size


def _attributes(
    top: TomlTable, theme: themes.Theme, asked: str | None
) -> tuple[Rule, tuple[Attribute, ...]]:
    tables = top.tables("attribute")
    counts = [len(entries_of(table, "values")) for table in tables]
    if not (set(counts) <= {2, 4} or set(counts) == {3}):
        found = listed(counts[:12], "and")
        raise top.error(
            None,
            joined([Message("Attributes with {counts} values fit no rule.", counts=found), _RULES]),
        )
    rule = _rule(top, (SET, QUAD) if 3 in counts else (QUAD,), asked)
    attributes: list[Attribute] = []
    for table in tables:
        attributes.append(_attribute(table, rule, theme, attributes))
    if math.prod(counts) < 8:
        raise top.error(None, Message("That makes too few cards to play with. Add an attribute."))
    looks = {a.shown: [value.look for value in a.values] for a in attributes}
    if "border" in looks and "framed" in looks.get("background", ()):
        raise top.error(None, Message("A framed background would look like a border. Use another."))
    inks = [theme.colors.get(str(look), str(look)) for look in looks.get("color", ())]
    if "fill" in looks and any(distance(ink, themes.WHITE) < CONFUSABLE for ink in inks):
        raise top.error(
            None, Message("In a color so near white, all fills would look alike. Darken it.")
        )
    return rule, tuple(attributes)


def _attribute(
    table: TomlTable, rule: Rule, theme: themes.Theme, earlier: Sequence[Attribute]
) -> Attribute:
    table.allow(["name", "plural", "show", "values"])
    word = read_name(table)
    shown = _SHOWS[table.choice("show", _SHOWS, word.lower() if word.lower() in _SHOWS else None)]
    for other in earlier:
        if other.name == code_of(word):
            raise table.error(
                "name", Message("Two attributes are called {word}. Rename one.", word=quoted(word))
            )
        if other.shown == shown:
            free = listed(s for s in LOOKS if all(s != a.shown for a in earlier)) or Message("none")
            raise table.error(
                "show",
                Message(
                    "{other} and {word} are both shown by {key}, so different cards would look "
                    "alike. Still free: {free}.",
                    other=quoted(other.word),
                    word=quoted(word),
                    key=shown,
                    free=free,
                ),
            )
    values = [read_value(entry, shown) for entry in entries_of(table, "values")]
    check_apart(table, values, shown, theme)
    plural = table.text("plural", plural_of(word))
    return Attribute(
        code_of(word), word, plural, shown, tuple(values), radix_for(len(values), rule)
    )


def _items(top: TomlTable, theme: themes.Theme) -> tuple[Attribute, ...]:
    entries = entries_of(top, "items")
    if len(entries) < 3:
        raise top.error("items", Message("Give at least three items."))
    limits.DECK_CARDS.check(2 ** min(len(entries), 70) - 1, top.where("items"))
    values = [read_item(entry) for entry in entries]
    check_apart(top, values, "item", theme)
    return tuple(Attribute(v.code, v.word, v.word, "item", (ABSENT, v), 2) for v in values)
