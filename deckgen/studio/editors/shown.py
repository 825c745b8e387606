"""What a page's editors draw, beside the form's own values."""

from collections.abc import Hashable
from contextlib import suppress
from typing import TYPE_CHECKING, Any

from deckgen.errors import DeckgenError
from deckgen.rng import fresh_seed
from deckgen.studio.calls import Call
from deckgen.studio.form_state import FormState
from deckgen.studio.palette import deck_only
from deckgen.studio.tasks import Progress, Tasks

if TYPE_CHECKING:
    from deckgen.studio.editors.symbols import Symbols

_SYMBOLS = ("pictures", "words", "pairs")


def own_symbols(
    state: FormState, tasks: Tasks, asker: Hashable, patience: float
) -> "Symbols | Progress | None":
    call = state.call
    if call.command in ("check", "mark") or not any(
        call.texts(n) and call.upload(n) for n in _SYMBOLS
    ):
        return None
    from deckgen.studio.editors.symbols import symbols_of

    cards = deck_only(call, state.deck)
    return tasks.poll((cards, "symbols"), lambda: symbols_of(cards), asker, patience)


def is_blank_handout(call: Call) -> bool:
    if call.command != "book":
        return False
    from deckgen.studio.editors.handout import draft_to_edit

    return len(draft_to_edit(call) or ()) == 1


def editor_values(call: Call, opened: str, error: DeckgenError | None) -> dict[str, Any]:
    """`opened` is the entry whose panel is open, as 'book:2' or 'pictures:fox.jpg'."""
    values: dict[str, Any] = {"opened": opened, "handout": None, "framing": None}
    key, _, entry = opened.partition(":")
    if call.command == "book":
        from deckgen.studio.editors.handout import draft_to_edit, handout

        if draft := draft_to_edit(call):
            values["handout"] = handout(call, draft, opened, error)
            # Without a seed in the form, the recipe's own would give the same puzzles again.
            values["next_seed"] = fresh_seed() if "seed" in draft[0].values else ""
    elif key == "pictures" and call.texts(key) and (upload := call.upload(key)):
        from deckgen.studio.editors.pictures import framing

        crops = call.fields["crop"]
        crop = crops.read(call.text("crop")) if call.text("crop") in crops.choices else None
        with suppress(DeckgenError):  # The job says what is wrong with a pictures.toml.
            values["framing"] = framing(upload, entry, crop)
    return values
