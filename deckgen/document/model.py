"""A document is sections of parts. Paper is one rendering of it, and chooses no content."""

from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Literal

from deckgen.decks.model import AnyDeck
from deckgen.document.links import Links
from deckgen.engine.figures import Figure, Instructions
from deckgen.engine.model import Puzzle
from deckgen.wording import Phrase

if TYPE_CHECKING:
    from deckgen.decks.model import Deck
    from deckgen.games.rulebook import Rulebook

Say = Callable[[Phrase | str], str]
Detail = Literal["brief", "words", "algebra"]
"""An answer in one line; drawn, with its reason; or with its vectors too."""


@dataclass(frozen=True, eq=False)
class Part:
    """A part that all readers share is one object in all their documents, to be drawn once."""

    blame: Callable[[], AbstractContextManager[None]] = field(default=nullcontext, kw_only=True)
    """Draw it within `blame()`, so that a refusal names its place in the user's recipe."""


@dataclass(frozen=True, eq=False)
class Prose(Part):
    text: str
    """A blank line parts its paragraphs."""


@dataclass(frozen=True, eq=False)
class Arranged(Part):
    """Cards that an author chose, to look at."""

    figure: Figure
    columns: int | None = None
    as_dots: bool = False
    bold_lines: Sequence[set[int]] = ()
    """On the Fano plane, each by its points."""


@dataclass(frozen=True, eq=False)
class Illustration(Part):
    text: str
    cards: Arranged
    caption: str


@dataclass(frozen=True, eq=False)
class GameRules(Part):
    rulebook: "Rulebook"


@dataclass(frozen=True, eq=False)
class PuzzleRule(Part):
    instructions: Instructions
    named: "tuple[Deck, ...]" = ()
    """The reader must name cards of these decks, and so is shown their words."""


@dataclass(frozen=True, eq=False)
class CardNames(Part):
    """The words for these decks' cards, where no rule is given to hold them."""

    decks: "tuple[Deck, ...]"


@dataclass(frozen=True, eq=False)
class WorkedExample(Part):
    puzzle: Puzzle
    algebra: bool


@dataclass(frozen=True, eq=False)
class WritingLines(Part):
    count: int


@dataclass(frozen=True, eq=False)
class Numbered(Part):
    puzzles: Sequence[Puzzle]
    first: int | None
    """The first one's number. A puzzle that is alone on a worksheet has none."""


@dataclass(frozen=True, eq=False)
class Questions(Numbered):
    codes: bool
    links: Links | None = None
    """If given, each has a QR code of its address."""
    points: float | None = None
    """If given, each says that it is worth so many."""


@dataclass(frozen=True, eq=False, kw_only=True)
class Revealed(Questions):
    """Each has its answer right behind it: on the next slides, or on the back of its card."""

    hints: bool
    detail: Detail


@dataclass(frozen=True, eq=False)
class Answers(Numbered):
    detail: Detail
    first_hint: int | None = None
    """If given, each answer is followed by its puzzle's hints, from the one of this number."""


class Hints(Numbered):
    """Each puzzle's, from a nudge to most of the answer."""


@dataclass(frozen=True, eq=False)
class SharedHint(Part):
    """The first hint of all the puzzles whose answers follow."""

    text: Phrase


@dataclass(frozen=True, eq=False)
class Subheading(Part):
    text: str


@dataclass(frozen=True, eq=False)
class Prompt(Part):
    """A question to discuss, and the answer to expect."""

    ask: str
    expect: str


@dataclass(frozen=True, eq=False)
class Timetable(Part):
    total: str
    rows: Sequence[dict[str, str]]
    """Each has the columns that are not empty throughout, by name, in order."""


@dataclass(frozen=True, eq=False)
class Section(Part):
    parts: Sequence[Part]
    title: str = ""
    """Without one, it carries on the section before."""
    aside: str = ""
    new_page: bool = False
    chapter: int = 0
    """In a handout, the place of its chapter in the outline."""


@dataclass(frozen=True, eq=False)
class Document(Part):
    title: str
    sections: Sequence[Section]
    footer: Sequence[str]
    decks: Sequence[AnyDeck] = ()
    """Those whose art it shows."""
    role: str = ""
    """What it is, such as 'Answer Key'. A handout has none, and has a line for a name."""
    aside: str = ""
    """A few words beside the role: the seed, or whose hints these are."""
    subtitle: str = ""
    summary: str = ""
    student: str = ""
    version: str = ""
    """Or the student's section."""
    out_of: float | None = None
    """If given, there is a box for the score."""
    is_large: bool = False
    """Its reader needs large print, whatever the others get."""
