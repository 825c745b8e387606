"""Puzzles as one web page that needs nothing else.

Its script knows no rule: the page carries the engine's verdict on each choice of cards.
"""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import combinations
from math import comb
from typing import Any, get_type_hints

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from deckgen import limits, report, wording
from deckgen.engine import registry
from deckgen.engine.figures import Step
from deckgen.engine.model import LABELS, Puzzle
from deckgen.engine.responses import PickCards
from deckgen.errors import LimitError, OutputError, listed
from deckgen.messages import Message
from deckgen.pages.look import Look
from deckgen.web.screen import Screen
from deckgen.wording import Phrase


def playable(puzzles: Sequence[Puzzle], look: Look, title: str, codes: bool = True) -> bytes:
    _check(puzzles)
    screen = Screen(look)

    def say(block: str, **values: object) -> str:
        return look.say(Phrase("play", block, values))

    shown = [
        {
            "task": look.say(puzzle.question().task),
            "code": puzzle.code if codes else "",
            "spreads": [screen.spread(figure) for figure in puzzle.question().figures],
            "game": _game(puzzle, look),
        }
        for puzzle in report.track(puzzles, "Judging every choice")
    ]
    environment = Environment(
        loader=FileSystemLoader(wording.folder() / "studio"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.policies["json.dumps_kwargs"] = {"separators": (",", ":")}
    rule = puzzles[0].instructions(puzzles).rule
    page = environment.get_template("play.html").render(
        title=title,
        rule=look.say(replace(rule, values={**rule.values, "on_screen": True})),
        puzzles=shown,
        pictures=screen.pictures.values(),
        say=say,
    )
    return page.encode(errors="replace")


def is_playable(task: type[Puzzle]) -> bool:
    """Whether the response that a task declares is one that the page can take."""
    return get_type_hints(task.response.fget)["return"] is PickCards  # type: ignore[attr-defined]


def _picking(puzzle: Puzzle) -> PickCards:
    response = puzzle.response
    assert isinstance(response, PickCards)
    return response


def _check(puzzles: Sequence[Puzzle]) -> None:
    if not is_playable(type(puzzles[0])):
        tasks = (task for kind in registry.kinds() for task in kind.tasks if is_playable(task))
        raise OutputError(
            Message(
                "An HTML page is played by choosing cards, and {kind} is not. These are: {kinds}.",
                kind=registry.title_of(type(puzzles[0])),
                kinds=listed(dict.fromkeys(map(registry.title_of, tasks)), "and"),
            ),
            "output",
        )
    choices = sum(comb(len(puzzle.table), size) for puzzle in puzzles for size in _sizes(puzzle))
    try:
        limits.PAGE_CHOICES.check(choices)
    except LimitError as error:
        raise LimitError(f"{error} Ask for fewer puzzles, or fewer cards.", "output") from None


def _sizes(puzzle: Puzzle) -> Sequence[int]:
    size = _picking(puzzle).size
    return [size] if size else range(1, len(puzzle.table) + 1)


def _game(puzzle: Puzzle, look: Look) -> dict[str, Any]:
    """What the script needs. A choice is its labels, in order, joined by spaces."""
    verdicts: dict[bool, dict[str, str]] = {True: {}, False: {}}
    for size in _sizes(puzzle):
        for labels in combinations(LABELS[: len(puzzle.table)], size):
            verdict = puzzle.check_one(labels)
            verdicts[verdict.right][" ".join(labels)] = labeled(labels, look.say(verdict.reason))
    answers = puzzle.answers
    needs_all = puzzle.need == "all"
    return {
        "picks": _picking(puzzle).size,
        "splits": _picking(puzzle).uses_each_card_once,
        "right": verdicts[True],
        "wrong": verdicts[False],
        "answers": [" ".join(sorted(answer, key=LABELS.index)) for answer in answers],
        "tally": [
            look.say(Phrase("play", "tally", {"found": found, "total": len(answers)}))
            for found in range(len(answers) + 1 if needs_all and answers[1:] else 0)
        ],
        "solution": [] if needs_all and answers else steps_in_words(puzzle.solution(), look),
        "hints": steps_in_words(puzzle.hints(), look),
    }


def labeled(labels: Sequence[str], reason: str) -> str:
    """A reason that can stand in a list: some do not say which cards they are about."""
    choice = " ".join(labels)
    return reason if reason.lower().startswith(f"{choice.lower()} ") else f"{choice}: {reason}"


def steps_in_words(steps: Iterable[Step], look: Look) -> list[str]:
    said = ([look.say(part) for part in (step.heading, step.text) if part] for step in steps)
    return [": ".join(parts) for parts in said if parts]
