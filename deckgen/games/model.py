"""A game, and the table as it is laid for one."""

from dataclasses import dataclass
from typing import Literal

from deckgen.wording import Phrase

Lesson = Literal["groups", "origin", "origin-any", "fourth", "hidden", "slide", "any", "spot"]
"""What a game's examples must show, beyond or in place of plain quads, sets or matches."""


@dataclass(frozen=True)
class Zone:
    """Cards that lie together at the start of a game.

    table   face up, in rows
    square  face up, as many rows as columns
    hand    face up, in one row
    pile    face down
    stack   face up, the top card showing
    hidden  one card, face down
    """

    name: str
    """Its label is the block of this name in `rules/places.j2`."""
    form: Literal["table", "square", "hand", "pile", "stack", "hidden"]
    cards: int | None = 1
    """How many show. None is as many as suit the deck."""


@dataclass(frozen=True)
class Game:
    """Its wording is in `templates/rules/NAME.j2`."""

    name: str
    deck: str
    """The deck that it is usually played with."""
    rule: Literal["quad", "set", "match", "spot"]
    places: tuple[Zone, ...]
    lesson: Lesson = "groups"
    players: tuple[int, int | None] = (2, None)
    """The fewest and the most."""
    any_deck: bool = False
    """Whether its wording holds for other decks of the same rule."""
    like: str | None = None
    """A game whose wording serves for all but the title, summary and credit."""
    score_sheet: Literal["lists", "hands"] | None = None
    fano: bool = False
    """Whether the Fano plane pictures all of its answers."""

    @property
    def title(self) -> Phrase:
        return Phrase(f"rules/{self.name}", "title")

    @property
    def summary(self) -> Phrase:
        return Phrase(f"rules/{self.name}", "summary")

    @property
    def credit(self) -> Phrase:
        return Phrase(f"rules/{self.name}", "credit")
