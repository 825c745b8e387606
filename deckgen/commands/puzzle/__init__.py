"""`deckgen puzzle`: a worksheet and its key."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import KW_ONLY, dataclass, replace
from typing import TYPE_CHECKING, Annotated

from deckgen import limits
from deckgen.commands.puzzle.sheets import PuzzleResult, SheetOptions, has_own_symbols
from deckgen.decks import catalog
from deckgen.engine import registry
from deckgen.engine.runs import generate
from deckgen.engine.settings import Level, Settings
from deckgen.errors import OptionError, blaming
from deckgen.inputs.chosen import choose_deck
from deckgen.inputs.classes import ClassChoice, is_class
from deckgen.inputs.common import DECK, DeckChoice, PageOptions, open_deck, open_look
from deckgen.job import job
from deckgen.options import FilePath, Option, Scope, Seed, Unless, fields_of
from deckgen.pages.look import Look
from deckgen.rng import Rng, fresh_seed

if TYPE_CHECKING:
    from deckgen.decks.model import Deck
    from deckgen.decks.spot import SpotDeck
    from deckgen.engine.model import Kind


@dataclass(frozen=True, kw_only=True)
class RunOptions(Settings):
    """How many puzzles of a kind, and of what size."""

    count: Annotated[int, Option("How many puzzles.", main=True, least=1, limit=limits.PUZZLES)] = 1
    per_page: Annotated[
        int | None,
        Option("Puzzles on each page. By default, as many as stay easy to read.", least=1),
    ] = None


@dataclass(frozen=True)
class PuzzleOptions(RunOptions, SheetOptions, ClassChoice, DeckChoice, PageOptions):
    kind: Annotated[
        str, Option("The kind of puzzle.", metavar="KIND", main=True, suggest=registry.names)
    ] = "find"
    _: KW_ONLY
    deck: Annotated[
        FilePath | None,
        replace(DECK, help=f"{DECK.help} By default evenquads, or the kind's own."),
    ] = None
    seed: Annotated[
        Seed | None,
        Option("Any text. The same seed gives the same puzzles; by default it is a fresh one."),
        Unless(
            lambda from_: from_,
            notes="{--from} leaves nothing to chance, so {--seed} has no effect.",
        ),
    ] = None

    def deck_meant(self) -> FilePath:
        return _usual_deck(registry.kind_named(self.kind), self) if self.deck is None else self.deck

    def foresee(self) -> Iterator[tuple[str, object]]:
        """Its `choices` are the decks that the kind works on, and its settings on this one."""
        yield "class_set", self
        kind, chosen = registry.kind_named(self.kind), choose_deck(self.deck_meant())
        yield "chosen", chosen
        suited = registry.suited_decks(kind, self.task if self.task in kind.task_names else None)
        choices: Scope = {"deck": tuple(deck.name for deck in suited), "task": kind.task_names}
        for deck in suited:
            if deck.name == chosen.name and (rule := registry.other_rule(deck)):
                choices["rule"] = (rule,)
        yield "choices", choices
        # Photos are slow to read, and change none of this.
        plain = DeckChoice(rule=self.rule, colors=self.colors, empty_card=self.empty_card)
        plain = replace(plain, order=self.order, keep=self.keep, symbols=self.symbols)
        deck = deck_for(kind, chosen.name, plain, Look(), self.difficulty)
        taken = registry.choices(kind, deck, self)
        choices = choices | {field.name: () for field in fields_of(Settings)}
        yield "choices", choices | {n: tuple(map(str, v or ())) or None for n, v in taken.items()}


@job(PuzzleOptions)
def puzzle(options: PuzzleOptions) -> PuzzleResult:
    """Make a worksheet and, as a separate file, its key.

    `deckgen list puzzles` shows the kinds and the decks that each works on. The key names the
    seed, with which the same sheet can be made again.

      deckgen puzzle find --cards 9 --answers 4 --count 6
      deckgen puzzle missing --deck evenquads-32 --hints
      deckgen puzzle noquad --task extend --difficulty hard --explain algebra
      deckgen puzzle find --deck set --count 30 --compact-key --no-codes -o quiz.pdf
      deckgen puzzle find --count 4 --variants 30
    """
    look = open_look(options)
    with blaming("kind"):
        kind = registry.kind_named(options.kind)
    deck = deck_for(kind, options.deck, options, look, options.difficulty)
    seed = fresh_seed() if options.seed is None else str(options.seed)
    if is_class(options):
        from deckgen.commands.puzzle.class_sheets import ClassSheets

        return ClassSheets(kind, deck, look, options, seed)
    puzzles = generate(kind, deck, options, options.count, Rng(seed), dress=look.dress)
    return PuzzleResult(puzzles, look, options, None if options.from_ else seed, options.per_page)


def _usual_deck(kind: "Kind", options: DeckChoice) -> str:
    return "spot-it" if has_own_symbols(options) else kind.deck


def deck_for(
    kind: "Kind", name: FilePath | None, options: DeckChoice, look: Look, level: Level | None = None
) -> "Deck | SpotDeck":
    """The deck that was asked for. What was left unsaid is chosen to suit the kind."""
    name = _usual_deck(kind, options) if name is None else name
    order = kind.spot_orders.get(level or "medium")
    if order and options.order is None and not has_own_symbols(options):
        with suppress(OptionError):  # A deck file has no name in the catalog.
            if catalog.deck_name(str(name)) == "spot-it":
                options = replace(options, order=order)
    return open_deck(name, options, look)
