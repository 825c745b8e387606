"""What a form holds: the options that apply, by their own declarations, and their values."""

from contextlib import suppress
from dataclasses import MISSING, dataclass

from deckgen import options
from deckgen.errors import DeckgenError
from deckgen.readers.toml.toml_file import confined
from deckgen.rng import fresh_seed
from deckgen.studio.calls import Call


@dataclass(frozen=True)
class FormState:
    call: Call
    scope: options.Scope
    deck: str
    """The deck that the job would use, or nothing where that is not known."""


def form_state(call: Call, edited: str = "") -> FormState:
    """The call less what does not apply, and with a seed, so that it can be repeated.

    After the user has `edited` one option, other values that it rules out go too. In an address
    that was typed they stay, to be refused.
    """
    with confined():
        known = options.foreseen(_readable_options(call))
    scope = options.scope_of(call.fields.values(), known)
    # The deck goes first: what it takes with it may then be left alone.
    for name in sorted(dict(call.items), key=lambda name: name != "deck"):
        if name not in scope or (edited not in ("", name) and _is_ruled_out(call, name, scope)):
            return form_state(call.with_(name), edited)
    if len(rules := scope.get("rule") or ()) == 1 and not call.texts("rule"):
        return form_state(call.with_("rule", *rules), edited)
    has_own_seed = "recipe" in known and call.upload("book") and "seed" in known["recipe"].options
    if "seed" in scope and not call.text("seed") and not has_own_seed:
        call = call.with_("seed", fresh_seed())
    return FormState(call, scope, known["chosen"].name if "chosen" in known else "")


def _readable_options(call: Call) -> object:
    """The job's options, less the values that it will refuse."""
    values: dict[str, object] = {f.name: None for f in call.job.fields if f.default is MISSING}
    for name in dict(call.items):
        if call.fields[name].option.file:
            values[name] = ""  # An upload that is gone still counts as given.
        with suppress(DeckgenError):
            values[name] = call.fields[name].read(call.value(name))
    return call.job.options(**values)


def _is_ruled_out(call: Call, name: str, scope: options.Scope) -> bool:
    values = scope[name]
    return bool(values and call.text(name) not in values and not call.upload(name))
