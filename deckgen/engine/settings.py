"""The options that several kinds of puzzle share. A kind declares any others itself."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated, Literal, TypeVar

from deckgen import limits
from deckgen.options import CardName, Option

Level = Literal["easy", "medium", "hard"]
LEVELS: tuple[Level, ...] = ("easy", "medium", "hard")
Difficulty = Literal[Level, "rising"]
Own = TypeVar("Own")


@dataclass(frozen=True, kw_only=True)
class Settings:
    difficulty: Annotated[
        Difficulty | None,
        Option("Sets the sizes that you leave unset. Rising goes from easy to hard.", main=True),
    ] = None
    task: Annotated[str | None, Option("One of the kind's tasks, if it has several.")] = None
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
        int | None, Option("cards already in place.", topic="square, fano, build", least=0)
    ] = None
    from_: Annotated[
        Sequence[CardName], Option("Make the puzzle from your own cards.", metavar="CARD")
    ] = ()

    @property
    def level(self) -> Level:
        """The level of a lone puzzle."""
        return (
            "medium" if self.difficulty is None or self.difficulty == "rising" else self.difficulty
        )

    def own(self, group: type[Own]) -> Own:
        """A kind's own settings. A command's hold those of every kind."""
        return self if isinstance(self, group) else group()
