"""`deckgen puzzle`: a worksheet and its key."""

from collections.abc import Iterator
from dataclasses import KW_ONLY, dataclass, replace
from functools import partial
from typing import Annotated, ClassVar, Literal

from deckgen.document.outline import Copy, Outline
from deckgen.engine import registry
from deckgen.engine.model import Puzzle
from deckgen.engine.runs import generate
from deckgen.errors import blaming
from deckgen.handouts.forms import Form, as_cards, as_slides
from deckgen.handouts.results import PuzzleResult
from deckgen.inputs.chosen import choose_deck
from deckgen.inputs.classes import ClassChoice, is_class, read_class
from deckgen.inputs.codes import in_words
from deckgen.inputs.common import DECK, DeckChoice, PageOptions, open_look
from deckgen.inputs.forms import ON_CARDS, ON_SLIDES, FormChoice, task_card_shape
from deckgen.inputs.links import QR, open_links
from deckgen.inputs.points import open_points
from deckgen.inputs.printing import offset_of
from deckgen.inputs.puzzles import PuzzleSettings
from deckgen.inputs.sheets import (
    RunOptions,
    SheetOptions,
    deck_for,
    open_worksheet,
    rising_decks,
    usual_deck,
)
from deckgen.job import job
from deckgen.layout.page_style import LARGE_PRINT
from deckgen.options import FilePath, Option, Scope, Seed, Unless, fields_of
from deckgen.pages.look import Look
from deckgen.rng import Rng, fresh_seed

_FOR_SHEETS = ("per_page", "slips", "large_print", "points", "roster", "variants")


@dataclass(frozen=True)
class PuzzleOptions(RunOptions, SheetOptions, FormChoice, ClassChoice, DeckChoice, PageOptions):
    UNLESS: ClassVar = {
        **dict.fromkeys(_FOR_SHEETS, (ON_SLIDES, ON_CARDS)),
        "bubbles": Unless(
            lambda slips: slips, says="A slip has no room for {--bubbles}. Leave out {--slips}."
        ),
        "from_": Unless(
            lambda class_set: class_set.is_asked,
            says="{--from} makes one puzzle, so all sheets would be alike.",
        ),
        "explain": Unless(
            lambda class_set: class_set.is_asked,
            says="A marking key has no room for {--explain:algebra}. For the reasons behind one "
            "answer, run 'deckgen check CODE --explain algebra -o key.pdf'.",
        ),
    }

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
    slips: Annotated[
        Literal[2, 4] | None,
        Option(
            "Warm-ups to cut apart, so many to a sheet. Each has a name line and the rule.",
            files_only=True,
        ),
    ] = None
    large_print: Annotated[bool, Option("Larger type and cards.", files_only=True)] = False
    qr: Annotated[str | None, QR] = None

    def deck_meant(self) -> FilePath:
        return usual_deck(registry.kind_named(self.kind), self) if self.deck is None else self.deck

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
        if self.from_:
            kept = ("task", "from_", *registry.task_for(kind, deck, self.task).with_from)
            taken = {name: values for name, values in taken.items() if name in kept}
            choices = choices | {"count": ()}
        choices = choices | {field.name: () for field in fields_of(PuzzleSettings)}
        yield "choices", choices | {n: tuple(map(str, v or ())) or None for n, v in taken.items()}


@job(PuzzleOptions)
def puzzle(options: PuzzleOptions) -> PuzzleResult:
    """Make a worksheet and, as a separate file, its key.

    `deckgen list puzzles` shows the kinds and the decks that each works on. The key names the
    seed, with which the same sheet can be made again.

      deckgen puzzle find --cards 9 --answers 4 --count 6
      deckgen puzzle square --count 6 --difficulty rising
      deckgen puzzle missing --deck evenquads-32 --hints
      deckgen puzzle noquad --task extend --difficulty hard --explain algebra
      deckgen puzzle find --deck set --count 30 --compact-key --no-codes -o quiz.pdf
      deckgen puzzle complete --count 8 --slips 4
      deckgen puzzle find --count 3 --slides
      deckgen puzzle judge --count 11 --as-cards
      deckgen puzzle find --count 4 --variants 30
    """
    look = open_look(options, LARGE_PRINT if options.large_print else 1)
    with blaming("kind"):
        kind = registry.kind_named(options.kind)
    deck = deck_for(kind, options.deck, options, look, options.difficulty)
    decks = rising_decks(kind, options.deck, options, look, options.difficulty)
    seed = fresh_seed() if options.seed is None else str(options.seed)
    has_codes = not options.is_asked if options.codes is None else options.codes
    links = open_links(options.qr, has_codes, deck, look)
    points = open_points(options.points)

    def deal(*reader: str) -> list[Puzzle]:
        rng = Rng(seed, *reader)
        return generate(kind, deck, options, options.count, rng, (), look.localize, decks)

    if not is_class(options):
        puzzles = deal()
        shown = None if options.from_ else seed
        outline = open_worksheet(options, puzzles[0], options.count, shown, look.say, links, points)
        result = PuzzleResult(outline, [Copy(puzzles)], look, options.per_page, slips=options.slips)
        return result._in_form(_form(options))
    from deckgen.document.classes import deal_class
    from deckgen.handouts.class_sets import ClassSet

    copies = deal_class(read_class(options, look), options.count, deal, look.say)
    first = copies[0].puzzles[0]
    outline = open_worksheet(options, first, options.count, seed, look.say, links, points)

    def outline_in(its: Look) -> Outline:
        own, leads = in_words(first, its), open_links(options.qr, has_codes, deck, its)
        return open_worksheet(options, own, options.count, seed, its.say, leads, points)

    group = ClassSet(
        outline,
        copies,
        look,
        outline_in,
        per_student=options.per_student,
        one_sided=options.one_sided or bool(options.slips),
        hints=options.hints,
        xlsx=options.xlsx,
        bubbles=options.bubbles,
    )
    look = group.sheet_look(look)
    return PuzzleResult(outline, copies, look, options.per_page, group, options.slips)


def _form(options: FormChoice) -> Form | None:
    if not options.as_cards:
        return Form("slides", as_slides) if options.slides else None
    shape, offset = task_card_shape(options.card_size), offset_of(options.back_offset)
    return Form("cards", partial(as_cards, shape, options.duplex or "long", offset))
