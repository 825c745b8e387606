"""Which options apply, given the others, and which of their values exist.

An option that nothing here speaks of always applies, so a new one shows by itself.
"""

from contextlib import suppress
from dataclasses import dataclass

from deckgen import options
from deckgen.commands.book.options import FOR_OWN_RECIPES
from deckgen.commands.puzzle import PuzzleOptions, deck_for
from deckgen.decks import catalog
from deckgen.engine import registry
from deckgen.engine.settings import Settings
from deckgen.errors import DeckgenError
from deckgen.games.catalog import game_named
from deckgen.inputs.common import AttributeChoice, DeckChoice, open_look
from deckgen.inputs.spot import SpotChoice
from deckgen.pages.look import Look
from deckgen.readers.toml.toml_file import confined, read_toml
from deckgen.rng import fresh_seed
from deckgen.studio.calls import Call

Scope = dict[str, tuple[str, ...] | None]
"""The options that apply, each with the only values that work, where those are known."""

_OWN_SYMBOLS = ("pictures", "words", "pairs")
_FRONTS = {
    "socks": ("evenquads", "evenquads-32", "baby-quads"),
    "evenquads": ("socks", "baby-socks"),
}
"""The decks that another deck can be the back of."""
_CLASS = ("roster", "variants")
_NEEDS = {
    "crop": ("pictures", "pairs"),
    "fill": (*_OWN_SYMBOLS, "symbols"),
    "name_column": ("roster",),
    "id_column": ("roster",),
    "per_student": _CLASS,
    "one_sided": _CLASS,
    "base_url": ("tabletop",),
}
"""Options that mean nothing without one of some others."""


@dataclass(frozen=True)
class Settled:
    call: Call
    scope: Scope
    deck: str
    """A built-in deck's name, 'own' for a deck file, or nothing where the job has yet to say."""


def settle(call: Call, edited: str = "") -> Settled:
    """The call less what no longer applies, and with a seed, so that it can be repeated.

    After the user has `edited` one option, other values that it rules out go too. In an address
    that was typed they stay, to be refused.
    """
    deck = _deck_name(call)
    scope = _scope(call, deck)
    # The deck goes first: what it takes with it may then be left alone.
    for name in sorted(dict(call.items), key=lambda name: name != "deck"):
        if name not in scope or (edited not in ("", name) and _is_unlisted(call, name, scope)):
            return settle(call.with_(name), edited)
    if len(rules := scope.get("rule") or ()) == 1 and not call.texts("rule"):
        return settle(call.with_("rule", *rules), edited)
    if "seed" in scope and not call.text("seed") and not _has_own_seed(call):
        call = call.with_("seed", fresh_seed())
    return Settled(call, scope, deck)


def _has_own_seed(call: Call) -> bool:
    if call.command == "book" and (recipe := call.upload("book")):
        with suppress(DeckgenError):
            return "seed" in read_toml(recipe.path).values
    return False


def _is_unlisted(call: Call, name: str, scope: Scope) -> bool:
    values = scope[name]
    return bool(values and call.text(name) not in values and not call.upload(name))


def _scope(call: Call, deck: str) -> Scope:
    scope: Scope = dict.fromkeys(call.fields)
    left_out = _not_for(deck, call)
    left_out |= {n for n, needs in _NEEDS.items() if not any(map(call.texts, needs))}
    if len(rules := catalog.ATTRIBUTE_DECKS.get(deck, ())) > 1:
        scope["rule"] = rules
    if call.command == "deck":
        scope["back"] = ("pattern", *(back for back, fronts in _FRONTS.items() if deck in fronts))
    elif call.command == "puzzle":
        scope = _for_kind(call, deck, scope)
    elif call.command == "book" and not call.upload("book"):
        left_out |= set(FOR_OWN_RECIPES)
    return {n: values for n, values in scope.items() if n in call.fields and n not in left_out}


def _deck_name(call: Call) -> str:
    if "deck" in call.fields and call.upload("deck"):
        return "own"
    with suppress(DeckgenError):
        if name := call.text("deck"):
            return catalog.deck_name(name)
        if call.command == "rules":
            return game_named(call.text("game") or "evenquads").deck
        if any(map(call.texts, _OWN_SYMBOLS)):
            return "spot-it"
        if call.command == "puzzle":
            return deck_for(registry.kind_named(call.text("kind")), None, DeckChoice(), Look()).name
    return ""


def _not_for(deck: str, call: Call) -> set[str]:
    if not deck:
        # A code names its own deck, but not the pictures or words that were on it.
        return _names(DeckChoice) - set(_OWN_SYMBOLS) if call.command == "check" else set()
    if deck in catalog.SPOT_DECKS:
        fixed = _names(SpotChoice) - {"keep", "upright"} if deck == "baby-spot-it" else set()
        return _names(AttributeChoice) | {"vectors", "explain"} | fixed
    left_out = _names(SpotChoice) | {"legend"} | ({"seed"} if call.command == "deck" else set())
    rules = catalog.ATTRIBUTE_DECKS.get(deck, ("quad", "match"))
    applies = {"rule": rules[1:], "empty_card": "match" in rules, "colors": deck == "evenquads-32"}
    return left_out | {name for name, does in applies.items() if not does}


def _for_kind(call: Call, deck: str, scope: Scope) -> Scope:
    """The decks that the kind works on, and the settings that it takes on this one."""
    # Photos are slow to read, and change none of this.
    wanted = (_names(Settings) | _names(DeckChoice) | {"kind", "deck"}) - {*_OWN_SYMBOLS, *_NEEDS}
    given: dict[str, object] = {}
    for name in wanted.intersection(dict(call.items)):
        with suppress(DeckgenError):
            given |= options.read(PuzzleOptions, {name: call.value(name)})
    asked = options.build(PuzzleOptions, given)
    left_out = {"seed"} if asked.from_ else set()
    with suppress(DeckgenError), confined():  # The job will refuse it, beside the field at fault.
        kind = registry.kind_named(asked.kind)
        # A deck that needs another rule is like 'socks --rule quad'.
        decks = registry.decks_for(kind, asked.task if asked.task in kind.task_names else None)
        suited = {text.split()[0]: text.split()[2:] for text in decks}
        scope = scope | {"deck": tuple(suited), "task": kind.task_names}
        left_out |= set() if kind.task_names else {"task"}
        if rule := suited.get(deck):
            scope["rule"] = tuple(rule)
        opened = deck_for(kind, asked.deck or deck, asked, open_look(asked), asked.difficulty)
        choices = registry.choices(kind, opened, asked)
        left_out |= _names(Settings) - set(choices)
        scope |= {name: tuple(map(str, found or ())) or None for name, found in choices.items()}
    return {name: values for name, values in scope.items() if name not in left_out}


def _names(group: type) -> set[str]:
    return {field.name for field in options.fields_of(group)}
