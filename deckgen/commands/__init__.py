"""One function a command, with its options declared once. This is the Python API."""

from importlib import import_module

TYPE_CHECKING = False  # Spares `deckgen --help` the import of typing.
if TYPE_CHECKING:
    from typing import Any

    from deckgen.job import Job

# Each command's module and summary, so that listing the commands loads none of them.
COMMANDS = {
    "deck": ("deck", "Cards to print and cut."),
    "puzzle": ("puzzle", "A worksheet and its key."),
    "solve": ("solve", "The quads, sets or matches among some cards."),
    "check": ("check", "The key to a puzzle's code, or a verdict on an answer."),
    "show": ("show", "Cards as a figure for a paper or slide."),
    "facts": ("facts", "A deck's counts and probabilities."),
    "rules": ("rules", "A game's rules, as a sheet or as cards."),
    "book": ("book", "A whole lesson, for one reader or a class."),
    "mark": ("mark", "A class's scores, from scans or typed answers."),
    "box": ("box", "A tuck box for a deck."),
    "calibrate": ("calibrate", "A test sheet for a printer's scale and offset."),
    "list": ("listing", "The decks, puzzles, games, books and themes."),
}
_VIEWS = {
    "Card": "cards",
    "Puzzle": "puzzles",
    "Sheet": "puzzles",
    "Student": "puzzles",
}
_COMPUTING = ("card", "dimension", "excluded", "fits", "groups", "span")


def load(command: str) -> "Job[..., Any]":
    module, _ = COMMANDS[command]
    job: Job[..., Any] = getattr(import_module(f"{__name__}.{module}"), module)
    return job


def public(name: str) -> object:
    """A name of the API: a job, a job's result such as `DeckResult`, or a part of one."""
    if name in _COMPUTING:
        return getattr(import_module("deckgen.computing"), name)
    if name in _VIEWS:
        return getattr(import_module(f"deckgen.output.{_VIEWS[name]}"), name)
    return load(name) if name in COMMANDS else load(name.removesuffix("Result").lower()).result
