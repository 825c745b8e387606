"""The Check page: a puzzle to click on, and what the engine says of the answers so far."""

import hashlib
from collections.abc import Collection, Sequence
from dataclasses import dataclass

from deckgen.commands.check import CheckOptions, CheckResult, open_puzzle
from deckgen.engine.model import Puzzle
from deckgen.inputs.common import open_look
from deckgen.inputs.sheets import open_worksheet
from deckgen.options import build
from deckgen.pages.credits import credit_line
from deckgen.pages.look import Look
from deckgen.studio.calls import Call
from deckgen.studio.previews import formats_of
from deckgen.web.answering import Answering, answering
from deckgen.web.playable import labeled, steps_in_words
from deckgen.web.screen import Picture, Screen


@dataclass(frozen=True)
class Marking:
    id: str
    """It changes when the drawing does."""
    task: str
    answering: Answering
    pictures: Collection[Picture]
    credit: str
    key: Sequence[str]
    formats: Sequence[str]
    verdict: tuple[str, str] | None
    """'right', 'wrong' or 'partly', and the reason."""
    found: dict[str, str]
    """The right ones among several answers that are needed, with their reasons."""


def marking(call: Call) -> Marking:
    with call.values() as values:
        options = build(CheckOptions, values)
        look = open_look(options)
        puzzle = open_puzzle(options, look)
    given, screen = call.texts("answers"), Screen(look)
    outline = open_worksheet(options, puzzle, 1, None, look.say)
    result = CheckResult(puzzle, outline, look, puzzle.check(given) if given else None)
    found = _found(puzzle, look, given)
    is_all_sound = bool(found) and len(found) == len(set(given))
    state = "right" if result.right else "partly" if is_all_sound else "wrong"
    return Marking(
        id=hashlib.sha256(call.with_("answers").address().encode()).hexdigest()[:12],
        task=look.say(puzzle.question().task),
        answering=answering(puzzle, screen),
        pictures=screen.pictures.values(),
        credit=credit_line([puzzle.deck], look),
        key=steps_in_words(puzzle.solution(), look),
        formats=formats_of(result),
        verdict=None if result.reason is None else (state, result.reason),
        found=found,
    )


def _found(puzzle: Puzzle, look: Look, given: Sequence[str]) -> dict[str, str]:
    verdicts = {answer: puzzle.check_one(answer) for answer in given if puzzle.need == "all"}
    return {
        answer: labeled(answer.replace(",", " ").split(), look.say(one.reason))
        for answer, one in verdicts.items()
        if one.right
    }
