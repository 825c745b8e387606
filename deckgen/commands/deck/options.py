"""The options of the `deck` command, and which of them go together."""

from collections.abc import Iterator, Sequence
from dataclasses import KW_ONLY, dataclass
from typing import Annotated, ClassVar, Literal

from deckgen import units
from deckgen.art.faces import DEFAULT_SEED
from deckgen.decks import catalog
from deckgen.errors import OptionError, listed
from deckgen.inputs.chosen import choose_deck
from deckgen.inputs.common import DECK, DeckChoice, PageOptions
from deckgen.inputs.forms import BACK_OFFSET, ONE_SIDE
from deckgen.inputs.printing import CARD_SIZE, COPIES, COPY_LETTER, CUT_FILE, MARGIN
from deckgen.messages import Message
from deckgen.options import CardName, FilePath, Length, Option, Seed, Unless
from deckgen.output.cut_files import CutFormat

_TABLETOP = Unless(lambda tabletop: tabletop, to="{--tabletop}")
_PRINTED = Unless(lambda tabletop: not tabletop, to="printed cards, only to {--tabletop}")
_SHOP = Unless(lambda shop: shop, to="{--shop}, which sets the size of each file")
_ONE_PDF = Unless(lambda one_per_page: one_per_page, to="{--one-per-page}")
_NO_SHEETS = (
    _TABLETOP,
    _SHOP,
    Unless(lambda each: each, to="{--each}, which writes no sheets"),
    Unless(lambda one_per_page: one_per_page, to="{--one-per-page}, which writes no sheets"),
)
_STRAIGHT = ("ticks", "lines")
_SINGLE_CARDS = (
    Unless(
        lambda each, value: each and value in _STRAIGHT,
        to="{--each}, unless it is {--marks:outline}",
    ),
    Unless(
        lambda one_per_page, value: one_per_page and value in _STRAIGHT,
        to="{--one-per-page}, unless it is {--marks:outline}",
    ),
)
_FOLDED = Unless(lambda duplex: duplex == "fold", to="{--duplex:fold}, which is cut after folding")
_NO_BACKS = Unless(
    lambda back, duplex: not (back or duplex), to="a deck with no backs. Add {--back}"
)
_ONLY = Unless(lambda only: only, to="{--only}, which prints just the cards that it names")
_NO_VECTORS = Unless(
    lambda chosen: chosen.is_spot,
    says="{chosen.name} cards have no bits or digits. {--vectors} is for decks such as "
    "evenquads, socks and set.",
)
_NO_LEGEND = Unless(
    lambda chosen: not chosen.is_spot,
    says="{--no-legend} does not apply to {chosen.name}, which has none.",
)
_NO_CHANCE = Unless(
    lambda chosen: not chosen.is_spot,
    notes="{chosen.name} is the same with any {--seed}. A seed lays out Spot it! cards anew.",
)
_NO_PAPER = Unless(
    lambda chosen, each, one_per_page, shop, tabletop, legend, only: (
        (each or one_per_page or shop or tabletop) and not (chosen.is_spot and legend and not only)
    ),
    says="{--paper} does not apply here: there are no sheets and no legend.",
)


def back_name(given: object) -> str:
    name = str(given).strip().lower()
    return catalog.ALIASES.get(name, name)


def _unpaired(back: str, *fronts: str) -> Unless:
    """The case of a deck that cannot have this other one on its backs."""
    return Unless(
        lambda chosen, value: back_name(value) == back and chosen.name not in fronts,
        says="{--back:{back}} pairs each card with the one of the same six bits, so it needs "
        "{fronts}, not {chosen.name}. Use {--back:pattern}, or a picture.",
        values={"back": back, "fronts": listed(fronts)},
    )


@dataclass(frozen=True)
class DeckOptions(PageOptions, DeckChoice):
    UNLESS: ClassVar = {"dpi": _SHOP, "paper": _NO_PAPER}

    deck: Annotated[FilePath, DECK] = "evenquads"
    _: KW_ONLY
    card_size: Annotated[str | None, CARD_SIZE] = None
    back: Annotated[
        FilePath | bool | None,
        Option(
            "Add backs: a pattern, a picture file, or socks on evenquads (and the reverse).",
            metavar="BACK",
            main=True,
            suggest=lambda: ("pattern", "socks", "evenquads"),
            file="picture",
            bare="pattern",
        ),
        _unpaired("socks", "evenquads", "evenquads-32", "baby-quads"),
        _unpaired("evenquads", "socks", "baby-socks"),
    ] = None
    duplex: Annotated[
        Literal["long", "short", "manual", "fold"] | None,
        Option(
            "How backs get behind fronts: the printer flips on the long edge (the default) or the "
            "short one, you feed the sheets again, or you fold them."
        ),
        _NO_SHEETS,
    ] = None
    back_offset: Annotated[str | None, BACK_OFFSET, _NO_SHEETS, ONE_SIDE, _NO_BACKS] = None
    copies: Annotated[int, COPIES, _TABLETOP] = 1
    copy_letter: Annotated[str | None, COPY_LETTER, _TABLETOP] = None
    only: Annotated[
        Sequence[CardName], Option("Print just these cards, to replace lost ones.", metavar="CARD")
    ] = ()
    vectors: Annotated[bool, Option("Print each card's bits or digits on it."), _NO_VECTORS] = False
    with_rules: Annotated[bool, Option("Add cards with the rules of the deck's games."), _ONLY] = (
        False
    )
    legend: Annotated[
        bool, Option("add a page that names the symbols.", topic="Spot it!"), _NO_LEGEND
    ] = True
    title: Annotated[str | None, Option("A name for the sheets and the patterned back.")] = None
    marks: Annotated[
        Literal["ticks", "lines", "outline", "none"] | None,
        Option("Where to cut. By default ticks; lines for hexagons, and an outline for curves."),
        _TABLETOP,
        _SHOP,
        _SINGLE_CARDS,
    ] = None
    margin: Annotated[Length, MARGIN, _NO_SHEETS] = "6mm"
    bleed: Annotated[
        Length | None,
        Option("How far the backs' ink runs past the cut.", metavar="LENGTH"),
        _TABLETOP,
        _SHOP,
    ] = None
    gutter: Annotated[
        Length | None,
        Option("The gap between cards. By default twice the bleed.", metavar="LENGTH"),
        _NO_SHEETS,
    ] = None
    corner_radius: Annotated[
        Length | None,
        Option("How round the corners are: 3mm, unless given.", metavar="LENGTH"),
        _SHOP,
    ] = None
    rim: Annotated[
        Length | None,
        Option("The blank edge of each face: 2.5mm, unless given.", metavar="LENGTH"),
    ] = None
    cut_file: Annotated[CutFormat | None, CUT_FILE, _NO_SHEETS, _FOLDED] = None
    each: Annotated[
        bool, Option("Write one file a card, in place of sheets."), _TABLETOP, _ONE_PDF
    ] = False
    one_per_page: Annotated[
        bool, Option("Write one PDF whose pages are the cards, as many print shops ask.")
    ] = False
    shop: Annotated[
        Literal["gamecrafter", "makeplayingcards"] | None,
        Option("Write the files that this print shop takes, and a proof."),
        _TABLETOP,
        _ONE_PDF,
    ] = None
    tabletop: Annotated[bool, Option("Write a deck for Tabletop Simulator."), _ONE_PDF] = False
    base_url: Annotated[
        str | None,
        Option(Message("Where you will put the pictures of {--tabletop}."), metavar="URL"),
        _PRINTED,
    ] = None
    seed: Annotated[
        Seed, Option("Any text. It changes how Spot it! cards are laid out."), _NO_CHANCE
    ] = DEFAULT_SEED

    def foresee(self) -> Iterator[tuple[str, object]]:
        yield "chosen", (chosen := choose_deck(self.deck))
        is_round = units.card_size(self.card_size).round if self.card_size else chosen.is_spot
        if is_round:
            yield "choices", {"marks": ("outline", "none")}


def refuse_straight_marks(marks: str | None) -> None:
    if marks in _STRAIGHT:
        message = Message(
            "{--marks:{marks}} shows straight cuts, but these cards are round. "
            "Use {--marks:outline}, {--marks:none} or {--card-size:square}.",
            marks=marks,
        )
        raise OptionError(message, "marks")
