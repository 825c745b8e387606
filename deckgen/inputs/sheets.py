"""The options of a run of puzzles and of its worksheet, and the deck that suits them."""

from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Annotated, Literal

from deckgen import limits
from deckgen.decks import catalog
from deckgen.decks.model import AnyDeck
from deckgen.document.links import Links
from deckgen.document.model import Detail, Say
from deckgen.document.outline import Chapter, Exercises, Outline
from deckgen.engine.model import Kind, Puzzle
from deckgen.engine.settings import LEVELS, Difficulty, Level
from deckgen.errors import OptionError
from deckgen.inputs.chosen import chosen_of
from deckgen.inputs.common import DeckChoice, open_deck
from deckgen.inputs.points import POINTS
from deckgen.inputs.puzzles import PuzzleSettings
from deckgen.inputs.spot import SpotChoice
from deckgen.options import FilePath, Option, Unless, refuse_inapplicable
from deckgen.pages.look import Look


@dataclass(frozen=True, kw_only=True)
class RunOptions(PuzzleSettings):
    """How many puzzles of a kind, and of what size."""

    count: Annotated[int, Option("How many puzzles.", main=True, least=1, limit=limits.PUZZLES)] = 1
    per_page: Annotated[
        int | None,
        Option("Puzzles on each page. By default, as many as stay easy to read.", least=1),
    ] = None
    points: Annotated[str | float | None, POINTS] = None


@dataclass(frozen=True, kw_only=True)
class SheetOptions:
    explain: Annotated[
        Literal["words", "algebra"],
        Option("How the key gives reasons. Algebra adds the vectors, their sum and the grid."),
        Unless(
            lambda compact_key, value: compact_key and value == "algebra",
            says="{--compact-key} has no room for {--explain:algebra}. Use one or the other.",
        ),
        Unless(
            lambda chosen: chosen.is_spot,
            says="{chosen.name} cards are not vectors to add. Leave out {--explain}.",
        ),
    ] = "words"
    compact_key: Annotated[bool, Option("A key of one line a puzzle, without pictures.")] = False
    title: Annotated[str | None, Option("The heading, in place of the puzzle's own.")] = None
    hints: Annotated[bool, Option("Also write a sheet of graded hints.", files_only=True)] = False
    codes: Annotated[
        bool | None,
        Option(
            "Print each puzzle's code on the sheet, or leave it to the key, as for a quiz.",
            files_only=True,
        ),
    ] = None


def open_worksheet(
    options: SheetOptions,
    first: Puzzle,
    count: int,
    seed: str | None,
    say: Say,
    links: Links | None = None,
    points: float | None = None,
) -> Outline:
    """The outline of a sheet of `count` puzzles like the `first`."""
    refuse_inapplicable(options, chosen=chosen_of(first.deck))
    title = say(first.instructions().title) if options.title is None else options.title
    detail: Detail = "brief" if options.compact_key else options.explain
    exercises = Exercises(count, detail, options.hints, options.codes, links, points=points)
    chapter = Chapter(exercises=exercises)
    return Outline(title, [chapter], [first.deck], seed, is_worksheet=True)


def has_own_symbols(options: SpotChoice) -> bool:
    return any(path is not None for path in (options.pictures, options.words, options.pairs))


def usual_deck(kind: Kind, options: DeckChoice) -> str:
    return "spot-it" if has_own_symbols(options) else kind.deck


def deck_for(
    kind: Kind,
    name: FilePath | None,
    options: DeckChoice,
    look: Look,
    level: Difficulty | None = None,
) -> AnyDeck:
    """The deck that was asked for. What was left unsaid is chosen to suit the kind."""
    name = usual_deck(kind, options) if name is None else name
    if _level_picks_order(kind, name, options):
        order = kind.spot_orders.get("medium" if level is None or level == "rising" else level)
        options = replace(options, order=order)
    return open_deck(name, options, look)


def rising_decks(
    kind: Kind, name: FilePath | None, options: DeckChoice, look: Look, level: Difficulty | None
) -> "dict[Level, AnyDeck]":
    """Each level's deck, if the difficulty rises by going from small decks to large."""
    if level == "rising" and _level_picks_order(kind, name or kind.deck, options):
        return {each: deck_for(kind, name, options, look, each) for each in LEVELS}
    return {}


def _level_picks_order(kind: Kind, name: FilePath, options: DeckChoice) -> bool:
    if kind.spot_orders and options.order is None and not has_own_symbols(options):
        with suppress(OptionError):  # A deck file has no name in the catalog.
            return catalog.deck_name(str(name)) == "spot-it"
    return False
