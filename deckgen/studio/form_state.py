"""What a form holds: the options that apply, by their own declarations, and their values."""

from collections.abc import Collection, Sequence
from contextlib import suppress
from dataclasses import MISSING, dataclass, replace
from typing import Any

from deckgen import options
from deckgen.errors import DeckgenError
from deckgen.grammar import ENGLISH
from deckgen.readers.text.toml_file import confined
from deckgen.rng import fresh_seed
from deckgen.studio.calls import Call
from deckgen.studio.language import reader
from deckgen.studio.palette import are_of_another_deck, takes_cards
from deckgen.studio.uploads import upload_name

_IMPLIES = {"duplex": ("back", "pattern")}
"""In a terminal the first option turns the second on. A form asks for the second first, so that
turning it off there means off."""


@dataclass(frozen=True)
class FormState:
    given: Call
    """All that the user gave. The browser keeps this, and nothing else."""
    call: Call
    """What of that applies: the form, the preview, the command and the download are made of it."""
    scope: options.Scope
    deck: str
    """The deck that the job would use, or nothing where that is not known."""


def in_readers_language(call: Call) -> Call:
    """What a form prints is in the studio's language, unless it or its recipe names another."""
    if "lang" not in call.fields or "lang" in _recipe_options(call):
        return call
    if reader() is ENGLISH:
        return call.with_("lang") if call.texts("lang") == ["en"] else call
    return call if call.texts("lang") else call.with_("lang", reader().code)


def _recipe_options(call: Call) -> Collection[str]:
    if call.command != "book" or not call.upload("book"):
        return ()
    recipe = _View.of(call).known.get("recipe")
    return recipe.options if recipe else ()


def form_state(given: Call, edited: Sequence[str] = ()) -> FormState:
    """Set aside what does not apply, and draw a seed, so that the call can be repeated.

    `edited` has the options that the user changed, the latest last. Values that the latest rules
    out are set aside too. In an address that was typed they stay, to be refused.
    """
    for name, (other, value) in _IMPLIES.items():
        if other in given.fields and not edited and given.texts(name) and not given.texts(other):
            given = given.with_(other, value)
    # Older edits give way first, but before all the deck: what it takes with it may then stay.
    names = [name for name in dict(given.items) if name not in edited] + list(edited)
    names.sort(key=lambda name: name != "deck")
    view = _View.of(given)
    while unfit := [name for name in names if not view.admits(name, edited)]:
        view = _View.of(view.call.with_(unfit[0]))
    # One may have gone only because of another that went later.
    for name in reversed(names):
        if given.texts(name) and not view.call.texts(name) and name in view.scope:
            wider = _View.of(view.call.with_(name, *given.texts(name)))
            view = wider if all(wider.admits(other, edited) for other in names) else view
    call, known, scope = view.call, view.known, view.scope
    if len(rules := scope.get("rule") or ()) == 1 and not call.texts("rule"):
        ruled = form_state(call.with_("rule", *rules), edited)
        return replace(ruled, given=given.with_("seed", *_seeds(given, ruled.call)))
    has_own_seed = "recipe" in known and call.upload("book") and "seed" in known["recipe"].options
    if "seed" in scope and not call.text("seed") and not has_own_seed:
        call = call.with_("seed", fresh_seed())
    deck = known["chosen"].name if "chosen" in known else ""
    return FormState(given.with_("seed", *_seeds(given, call)), call, scope, deck)


def _seeds(given: Call, call: Call) -> list[str]:
    return call.texts("seed") or given.texts("seed")


@dataclass(frozen=True)
class _View:
    """A call, and what its options' declarations make of it."""

    call: Call
    known: dict[str, Any]
    scope: options.Scope

    @classmethod
    def of(cls, call: Call) -> "_View":
        with confined():
            known = options.foreseen(_readable_options(call))
        scope = options.scope_of(call.fields.values(), known)
        for name, (other, _) in _IMPLIES.items():
            if other in call.fields and not call.texts(other):
                scope.pop(name, None)
        return cls(call, known, scope)

    def admits(self, name: str, edited: Sequence[str]) -> bool:
        if not (texts := self.call.texts(name)):
            return True
        if name not in self.scope:
            return False
        values = self.scope[name]
        if takes_cards(self.call.fields[name]) and "chosen" in self.known:
            later = edited[edited.index(name) :] if name in edited else edited
            deck = self.known["chosen"].name
            return not ("deck" in later and are_of_another_deck(self.call, deck, texts))
        if not values or not edited or name == edited[-1]:
            return True
        return all(text in values or upload_name(text) for text in texts)


def _readable_options(call: Call) -> object:
    """The job's options, less the values that it will refuse."""
    values: dict[str, object] = {f.name: None for f in call.job.fields if f.default is MISSING}
    for name in dict(call.items):
        if call.fields[name].option.file:
            values[name] = ""  # An upload that is gone still counts as given.
        with suppress(DeckgenError):
            values[name] = call.fields[name].read(call.value(name))
    return call.job.options(**values)
