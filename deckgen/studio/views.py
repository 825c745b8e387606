"""A command's page: its form, and whatever its job has come to so far."""

from collections.abc import Hashable, Iterable
from dataclasses import dataclass
from typing import Any

from flask import render_template

from deckgen import languages
from deckgen.errors import DeckgenError
from deckgen.inputs.figures import labels_for
from deckgen.messages import Message
from deckgen.output.results import Printable, Report
from deckgen.studio import gallery, grading, language
from deckgen.studio.calls import Call
from deckgen.studio.editors.shown import editor_values, is_blank_handout, own_symbols
from deckgen.studio.form_state import FormState
from deckgen.studio.forms import controls
from deckgen.studio.labels import with_labels
from deckgen.studio.marking import Marking, marking
from deckgen.studio.page_words import for_reader
from deckgen.studio.palette import palette, takes_cards
from deckgen.studio.previews import FIRST_PART, Preview, preview
from deckgen.studio.tasks import Progress, Tasks
from deckgen.studio.upload_summary import Reading, read_uploads, uploads_only

_FIRST_PARTS = {"deck": Message("Cards"), "book": Message("Handout"), "rules": Message("Rules")}
_FORMS = {"slides": Message("Slides"), "as_cards": Message("Cards"), "paperback": Message("Pages")}
_PARTS = {
    "key": Message("Key"),
    "hints": Message("Hints"),
    "guide": Message("Guide"),
    "cover": Message("Cover"),
    "backs": Message("Backs"),
    "back": Message("Backs"),
    "legend": Message("Legend"),
    "scores": Message("Scores"),
}


@dataclass(frozen=True)
class Refusal:
    message: str
    option: str | None


def command_page(
    state: FormState, tasks: Tasks, tab: Hashable, patience: float, opened: str = ""
) -> str:
    call = state.call
    page: dict[str, Any] = {"readings": {}, "progress": None, "refusal": None, "parts": []}
    page["formats"] = call.job.result.formats if issubclass(call.job.result, Printable) else ()
    is_unasked = call.command == "solve" and not call.texts("cards")
    is_unasked |= call.command == "mark" and not (call.texts("record") and call.texts("files"))
    is_unasked |= is_blank_handout(call)
    fault = None
    try:
        made = None if is_unasked else _result_or_progress(state, page, tasks, tab, patience)
        if isinstance(made, Preview):
            page |= _preview_values(call, made, page["readings"].values())
        elif isinstance(made, Marking):
            page |= {"marking": made, "formats": made.formats}
        elif isinstance(made, dict):
            page |= made
        else:
            page["progress"] = made
    except DeckgenError as error:
        fault = error
        page["refusal"] = Refusal(for_reader(error.message, call.uploads), error.option)
    except MemoryError:
        page["refusal"] = Refusal(Message("Out of memory. Ask for less at a time."), None)
    # A deck of photos opens quickly only once they have been read.
    is_reading = page["progress"] and call.texts("pictures") and not page["readings"]
    taking = [name for name in state.scope if takes_cards(call.fields[name]) and not is_reading]
    palettes = {name: palette(call, state.deck, call.texts(name)) for name in taking}
    page |= editor_values(call, opened, fault)
    if handout := page["handout"]:
        palettes |= handout.panel.palettes if handout.panel else {}
    return render_template(
        f"{call.command}.html" if call.command in ("check", "mark") else "make.html",
        call=call,
        given=state.given,
        assembled=[up for up in map(call.upload, dict(call.items)) if up and up.is_assembled],
        tile=gallery.tile_for(call),
        controls=controls(state),
        is_unasked=is_unasked,
        onward=_onward(state),
        palettes=palettes,
        printed=_printed_language(call),
        marks=labels_for(len(call.texts("cards"))) if call.command == "solve" else (),
        **page,
    )


def _result_or_progress(
    state: FormState, page: dict[str, Any], tasks: Tasks, tab: Hashable, patience: float
) -> Preview | Marking | dict[str, Any] | Progress:
    """Uploads are read first, so that the page can show them even if the job then refuses."""
    call = state.call
    if (files := uploads_only(call)).items:
        readings = tasks.poll((files, "read"), lambda: read_uploads(files), (tab, "read"), patience)
        if isinstance(readings, Progress):
            return readings
        symbols = own_symbols(state, tasks, (tab, "read"), patience)
        if isinstance(symbols, Progress):
            return symbols
        page |= {"readings": readings, "symbols": symbols}
    if call.command == "check":
        # Progress in its place would clear the table under the hand that is clicking on it.
        return marking(call)
    if call.command == "mark":
        result = tasks.poll(call, lambda: grading.marked(call), tab, patience)
        return result if isinstance(result, Progress) else grading.screen(call, result)
    return tasks.poll(call, lambda: preview(call), tab, patience)


def _printed_language(call: Call) -> dict[str, str]:
    """For the parts of a page that the job has worded."""
    if (code := call.text("lang") or "en") not in languages.CODES:
        return {"dir": "auto"}
    return language.attributes(languages.built_in(code))


def _onward(state: FormState) -> dict[str, str]:
    """Links from a deck to what goes with it."""
    commands = (
        {Message("Tuck box"): "box", Message("Rules"): "rules"}
        if state.call.command == "deck"
        else {}
    )
    return {label: state.call.carried_to(c, state.deck).address() for label, c in commands.items()}


def _preview_values(call: Call, made: Preview, readings: Iterable[Reading]) -> dict[str, Any]:
    result = made.result
    under_fields = {note for reading in readings for note in reading.notes}
    shown: dict[str, Any] = {"notes": [note for note in result.notes if note not in under_fields]}
    if not isinstance(result, Printable):
        return shown | {
            "report": result if isinstance(result, Report) else None,
            "line": call.command_line(),
        }
    forms = (label for name, label in _FORMS.items() if call.texts(name))
    first = next(forms, _FIRST_PARTS.get(call.command, Message("Sheet")))
    labels = {**_PARTS, FIRST_PART: first}
    if getattr(result, "puzzles", None) and "key" not in made.parts:
        labels["guide"] = Message("Key and guide")
    parts = [_part(call, name, labels.get(name), len(pages)) for name, pages in made.parts.items()]
    formats = result.formats
    line = call.command_line(f"{result.stem}.{formats[0]}")
    return shown | {
        "parts": parts,
        "starts": getattr(result, "starts", {}),
        "summary": for_reader(result.summary, call.uploads),
        "formats": formats,
        "line": line,
    }


def _part(call: Call, name: str, label: str | None, pages: int) -> dict[str, Any]:
    """As pages.js reads it, which puts a number in place of PAGE."""
    label = with_labels(label or name.replace("-", " ").capitalize())
    description = Message("{part}, page {page} of {pages}", part=label, page="PAGE", pages=pages)
    return {
        "name": name,
        "label": label,
        "description": with_labels(description),
        "pages": pages,
        "address": call.address(f"/pages/{name}/PAGE.png"),
    }
