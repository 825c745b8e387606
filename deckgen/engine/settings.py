"""The options that say which puzzles of a kind are wanted."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated, Literal

from deckgen import limits
from deckgen.options import CardName, Option

Level = Literal["easy", "medium", "hard"]
LEVELS: tuple[Level, ...] = ("easy", "medium", "hard")
Form = Literal["card", "evenquads", "socks", "bits", "grid"]


def _tasks() -> list[str]:
    from deckgen.engine.registry import kinds

    return [task for kind in kinds() for task in kind.task_names]


@dataclass(frozen=True, kw_only=True)
class Settings:
    difficulty: Annotated[
        Level | None, Option("Sets the sizes that you leave unset.", main=True)
    ] = None
    task: Annotated[
        str | None,
        Option("noquad: remove, extend, largest or build.", "TASK", main=True, suggest=_tasks),
    ] = None
    cards: Annotated[
        int | None,
        Option(
            "Cards that a puzzle shows; for extend, the cards given; for build, the size to reach.",
            main=True,
            least=1,
            limit=limits.TABLE,
        ),
    ] = None
    answers: Annotated[
        int | None,
        Option("Answers that each puzzle has.", main=True, least=0, limit=limits.KEY_ANSWERS),
    ] = None
    match_size: Annotated[
        Literal["3", "4", "5", "6", "7", "any"] | int | None,
        Option(
            "Cards in a match, on socks or around an origin: 3 to 7, or any.",
            metavar="SIZE",
            suggest=lambda: ("3", "4", "5", "6", "7", "any"),
        ),
    ] = None
    given: Annotated[
        int | None, Option("square, fano, build: cards already in place.", least=0)
    ] = None
    pick: Annotated[int | None, Option("packed: how many cards to pick.", least=1)] = None
    moves: Annotated[int | None, Option("slide: the fewest moves, 1 to 3.", least=1)] = None
    broken_diagonals: Annotated[bool, Option("slide: broken diagonals move and count.")] = False
    diagonals: Annotated[bool, Option("square: both diagonals are quads too.")] = False
    source: Annotated[Form | None, Option("translate: the form that is shown.")] = None
    target: Annotated[Form | None, Option("translate: the form that is asked for.")] = None
    from_: Annotated[
        Sequence[CardName], Option("Make the puzzle from your own cards.", metavar="CARD")
    ] = ()
