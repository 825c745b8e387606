"""Which kinds there are, which decks and settings each takes, and the puzzle behind a code."""

import pkgutil
from collections.abc import Iterator, Mapping
from functools import cache
from importlib import import_module
from typing import Any

from deckgen.decks import catalog
from deckgen.decks.families import is_spot
from deckgen.decks.model import AnyDeck, Deck
from deckgen.engine import codes
from deckgen.engine.model import KINDS, Choices, Kind, Localize, Puzzle, as_it_is
from deckgen.engine.settings import LEVELS, Level, Settings
from deckgen.errors import DeckgenError, OptionError, blaming, listed, unknown
from deckgen.messages import Message


@cache
def kinds() -> tuple[Kind, ...]:
    """Those of all modules in `kinds/`, in the order of their numbers."""
    modules = pkgutil.iter_modules(import_module(KINDS).__path__)
    found: list[Kind] = [import_module(f"{KINDS}.{module.name}").KIND for module in modules]
    tasks = [task for kind in found for task in kind.tasks]
    numbers = [vars(task).get("number", -1) for task in tasks]
    if bad := [t for t, n in zip(tasks, numbers, strict=True) if n < 0 or numbers.count(n) > 1]:
        names = listed(task.__name__ for task in bad)
        raise TypeError(f"Give {names} a number of its own. The next is {max(numbers) + 1}.")
    return tuple(sorted(found, key=lambda kind: kind.tasks[0].number))


def setting_groups() -> tuple[type, ...]:
    """The dataclasses of the shared settings and of the kinds' own."""
    return (Settings, *(kind.settings for kind in kinds() if kind.settings))


def names() -> tuple[str, ...]:
    return tuple(kind.name for kind in kinds())


def kind_named(text: str) -> Kind:
    name = "-".join(text.lower().replace("_", " ").split())
    known = {other: kind for kind in kinds() for other in (kind.name, *kind.aliases)}
    if name not in known:
        raise OptionError(unknown(Message("kind of puzzle"), text, known), "kind")
    return known[name]


def _tasks(kind: Kind, task: str | None) -> list[type[Puzzle]]:
    """The classes behind a task's name: one for attribute decks, one for Spot it!, or both."""
    name = kind.tasks[0].task if task is None else task.strip().lower()
    if found := [each for each in kind.tasks if each.task == name]:
        return found
    if not kind.task_names:
        raise OptionError(
            Message("{--task} does not apply to {kind} puzzles.", kind=kind.name), "task"
        )
    raise OptionError(
        unknown(Message("{kind} task", kind=kind.name), task, kind.task_names), "task"
    )


def _levels(task: type[Puzzle], deck: AnyDeck) -> Mapping[Level, Any]:
    return task.levels(deck) if task.on_spot_decks == is_spot(deck) else {}


def levels(kind: Kind, deck: AnyDeck, task: str | None = None) -> tuple[Level, ...]:
    """The difficulty levels that a kind has on a deck. None, if the two do not go together."""
    found = {level for each in _tasks(kind, task) for level in _levels(each, deck)}
    return tuple(level for level in LEVELS if level in found)


def _built_in_decks(kind: Kind) -> Iterator[AnyDeck]:
    """Each deck, under its own rule first."""
    for name, rules in catalog.ATTRIBUTE_DECKS.items():
        yield from (catalog.attribute_deck(name, rule) for rule in rules)
    if any(task.on_spot_decks for task in kind.tasks):
        from deckgen.decks.spot import spot_deck

        yield spot_deck("spot-it", kind.spot_orders.get("medium"))
        yield spot_deck("baby-spot-it")


def suited_decks(kind: Kind, task: str | None = None) -> list[AnyDeck]:
    """The built-in decks that have these puzzles, each under its own rule if that will do."""
    suited: dict[str, AnyDeck] = {}
    for deck in _built_in_decks(kind):
        if levels(kind, deck, task):
            suited.setdefault(deck.name, deck)
    return list(suited.values())


def decks_for(kind: Kind, task: str | None = None) -> tuple[str, ...]:
    """Those decks as they are asked for: 'set', 'socks --rule quad'."""
    ruled = ((deck.name, other_rule(deck)) for deck in suited_decks(kind, task))
    return tuple(
        Message("{name} {--rule:{rule}}", name=name, rule=rule) if rule else name
        for name, rule in ruled
    )


def other_rule(deck: AnyDeck) -> str | None:
    """The rule that a deck is played by, unless that is its own."""
    rule = dict(deck.options).get("rule")
    return None if rule is None else str(rule)


def task_for(kind: Kind, deck: AnyDeck, task: str | None = None) -> type[Puzzle]:
    """The class that makes these puzzles, or a refusal with the decks that would work."""
    tasks = _tasks(kind, task)
    for each in tasks:
        if _levels(each, deck):
            return each
    name = title_of(tasks[0])
    if deck.rule_name == "match" and 0 in deck:
        raise OptionError(
            Message(
                "The empty card is a match all by itself, so {kind} puzzles leave it out. Drop "
                "{--empty-card}, or play quads with {--rule:quad}.",
                kind=name,
            ),
            "empty_card",
        )
    if is_spot(deck) and (spot := [each for each in tasks if each.on_spot_decks]):
        raise OptionError(spot[0].spot_needs(deck), "order")
    raise OptionError(
        Message(
            "There are no {kind} puzzles on {deck}. These decks have them: {decks}.",
            kind=name,
            deck=deck_title(deck),
            decks=listed(decks_for(kind, task), "and"),
        ),
        "deck",
    )


def title_of(task: type[Puzzle]) -> str:
    return (
        Message("{kind} {--task:{task}}", kind=task.kind, task=task.task)
        if task.task
        else task.kind
    )


def deck_title(deck: AnyDeck) -> str:
    rule = other_rule(deck)
    return Message("{deck} under the {rule} rule", deck=deck.name, rule=rule) if rule else deck.name


def choices(kind: Kind, deck: AnyDeck, settings: Settings | None = None) -> Choices:
    """The settings that apply, each with the values that exist given the others, if known."""
    settings = settings or Settings()
    task = task_for(kind, deck, settings.task)
    shared: Choices = {"difficulty": (*levels(kind, deck, settings.task), "rising")}
    if kind.task_names:
        shared["task"] = [name for name in kind.task_names if levels(kind, deck, name)]
    return shared | task.choices(deck, settings) | {"from_": None}


def from_code(code: str, deck: AnyDeck | None = None, localize: Localize = as_it_is) -> Puzzle:
    """The puzzle that a code describes, solved afresh. Give `deck` only if the user named one."""
    with blaming("code"):
        shown = codes.decode(code, deck)
        tasks = {task.number: task for kind in kinds() for task in kind.tasks}
        if shown.task not in tasks or not _levels(tasks[shown.task], shown.deck):
            raise codes.unreadable()
        worded = localize(shown.deck) if isinstance(shown.deck, Deck) else shown.deck
        try:
            return tasks[shown.task](worded, shown.table, shown.given, shown.numbers, localize)
        except DeckgenError:
            raise codes.unreadable() from None
