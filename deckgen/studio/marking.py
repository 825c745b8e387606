"""The Check page: a puzzle to click on, and what the engine says of the answers so far."""

import hashlib
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from typing import Any, Literal

from deckgen.commands.check import CheckOptions, CheckResult, open_puzzle
from deckgen.engine.model import Puzzle
from deckgen.inputs.common import open_look
from deckgen.inputs.sheets import open_worksheet
from deckgen.options import build
from deckgen.pages.credits import credit_line
from deckgen.studio.calls import Call
from deckgen.web.answering import Board, board_of
from deckgen.web.screen import Picture, Screen, ScreenStep
from deckgen.web.typed import labeled, typed_answers

State = Literal["", "right", "wrong", "partly"]


@dataclass(frozen=True)
class Judged:
    state: State = ""
    reason: str = ""
    shown: Sequence[str] = ()
    """The answer that the verdict is about, as the board's values."""
    found: Sequence[tuple[Sequence[str], str]] = ()
    """The right ones among several answers that are needed, with their reasons."""

    def data(self) -> dict[str, Any]:
        """What check.js needs."""
        verdict = "right" if self.state == "partly" else self.state
        return {"verdict": verdict, "shown": self.shown, "found": [a for a, _ in self.found]}


@dataclass(frozen=True)
class Marking:
    id: str
    """It changes when the drawing does."""
    board: Board
    rule: str
    examples: Sequence[ScreenStep]
    pictures: Collection[Picture]
    credit: str
    formats: Sequence[str]
    judged: Judged
    say: Callable[..., str]


def marking(call: Call) -> Marking:
    with call.values() as values:
        options = build(CheckOptions, values)
        look = open_look(options)
        puzzle = open_puzzle(options, look)
    screen, instructions = Screen(look), puzzle.instructions([puzzle])
    board = board_of(puzzle, screen)
    outline = open_worksheet(options, puzzle, 1, None, look.say)
    return Marking(
        id=hashlib.sha256(call.with_("answers").address().encode()).hexdigest()[:12],
        board=board,
        rule=screen.asks(instructions.rule),
        examples=screen.steps(instructions.examples),
        pictures=screen.pictures.values(),
        credit=credit_line([puzzle.deck], look),
        formats=CheckResult(puzzle, outline, look, None).formats,
        judged=_judged(call.texts("answers"), puzzle, board, screen),
        say=screen.say,
    )


def _judged(lines: Sequence[str], puzzle: Puzzle, board: Board, screen: Screen) -> Judged:
    """The verdict is about the last wrong answer, or else about them all."""
    answers = typed_answers(lines, puzzle, board)
    if not answers:
        return Judged()
    verdicts = [(answer, puzzle.check_one(answer.text)) for answer in answers]
    found = [
        (answer.values, screen.said(labeled(answer.values, screen.look.say(verdict.reason))))
        for answer, verdict in verdicts
        if verdict and puzzle.need == "all"
    ]
    whole, last = puzzle.check([answer.text for answer in answers]), answers[-1]
    if board.may_be_none and last.text.strip().lower() == "none":
        none = puzzle.check("none")
        return Judged("right" if none else "wrong", screen.said(none.reason), ["none"], found)
    for answer, verdict in reversed(verdicts):
        if not (verdict or whole):
            return Judged("wrong", screen.said(verdict.reason), answer.values, found)
    used = [value for answer in answers for value in answer.values]
    is_sound = not board.splits or len(used) == len(set(used))
    state: State = "right" if whole else "partly" if is_sound else "wrong"
    return Judged(state, screen.said(whole.reason), last.values, found)
