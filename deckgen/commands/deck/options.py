"""The options of the `deck` command, and which of them go together."""

from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass
from typing import Annotated, Literal

from deckgen import limits, units
from deckgen.art.faces import DEFAULT_SEED
from deckgen.errors import OptionError, blaming, listed
from deckgen.inputs.common import DECK, DeckChoice, PageOptions
from deckgen.options import CardName, FilePath, Length, Option, Seed, changed, refuse_unused

CARD_SIZE = Option(
    "poker, bridge, mini, tarot, round and others, or a size: 60x90mm, or 70mm across.",
    metavar="SIZE",
    main=True,
    suggest=lambda: units.CARD_SIZES,
)
MARGIN = Option("The edge of the paper that stays blank.", metavar="LENGTH")
COPIES = Option("How many. Each copy gets its own letter.", main=True, least=1, limit=limits.COPIES)
COPY_LETTER = Option("The letter of the first copy, to add to earlier ones.", metavar="LETTER")
CUT_FILE = Option("Add an SVG of the cuts, for a cutting machine.")
BACK_OFFSET = Option(
    "Move the backs right and down, as 'deckgen calibrate' tells you.", metavar="X,Y"
)


@dataclass(frozen=True)
class DeckOptions(PageOptions, DeckChoice):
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
    ] = None
    duplex: Annotated[
        Literal["long", "short", "manual", "fold"] | None,
        Option(
            "How backs get behind fronts: the printer flips on the long edge (the default) or the "
            "short one, you feed the sheets again, or you fold them."
        ),
    ] = None
    back_offset: Annotated[str | None, BACK_OFFSET] = None
    copies: Annotated[int, COPIES] = 1
    copy_letter: Annotated[str | None, COPY_LETTER] = None
    only: Annotated[
        Sequence[CardName], Option("Print just these cards, to replace lost ones.", metavar="CARD")
    ] = ()
    vectors: Annotated[bool, Option("Print each card's bits or digits on it.")] = False
    with_rules: Annotated[bool, Option("Add cards with the rules of the deck's games.")] = False
    legend: Annotated[bool, Option("Spot it!: add a page that names the symbols.")] = True
    title: Annotated[str | None, Option("A name for the sheets and the patterned back.")] = None
    marks: Annotated[
        Literal["ticks", "lines", "outline", "none"] | None,
        Option("Where to cut. By default ticks, or an outline for round cards and corners."),
    ] = None
    margin: Annotated[Length, MARGIN] = "6mm"
    bleed: Annotated[
        Length | None, Option("How far the backs' ink runs past the cut.", metavar="LENGTH")
    ] = None
    gutter: Annotated[
        Length | None,
        Option("The gap between cards. By default twice the bleed.", metavar="LENGTH"),
    ] = None
    corner_radius: Annotated[
        Length | None, Option("How round the corners are: 3mm, unless given.", metavar="LENGTH")
    ] = None
    cut_file: Annotated[bool, CUT_FILE] = False
    each: Annotated[bool, Option("Write one file a card, in place of sheets.")] = False
    one_per_page: Annotated[
        bool, Option("Write one PDF whose pages are the cards, as many print shops ask.")
    ] = False
    shop: Annotated[
        Literal["gamecrafter", "makeplayingcards"] | None,
        Option("Write the files that this print shop takes, and a proof."),
    ] = None
    tabletop: Annotated[bool, Option("Write a deck for Tabletop Simulator.")] = False
    base_url: Annotated[
        str | None, Option("Where you will put the pictures of --tabletop.", metavar="URL")
    ] = None
    seed: Annotated[Seed, Option("Any text. It changes how Spot it! cards are laid out.")] = (
        DEFAULT_SEED
    )


_SHEETS = ("margin", "gutter", "duplex", "back_offset", "cut_file")


def refuse_conflicts(options: DeckOptions) -> None:
    """Refuse the options that the others would leave with no effect."""

    def refuse(why: str, *names: str) -> None:
        refuse_unused([field for field in changed(options) if field.name in names], why)

    if options.tabletop:
        refuse("--tabletop", *_SHEETS, "marks", "each", "shop", "bleed", "copies", "copy_letter")
    else:
        refuse("printed cards, only to --tabletop", "base_url")
    if options.shop:
        refuse(
            "--shop, which sets the size of each file",
            *_SHEETS,
            "marks",
            "bleed",
            "corner_radius",
            "dpi",
        )
    if options.one_per_page:
        refuse("--one-per-page", "each", "shop", "tabletop")
    if options.each or options.one_per_page:
        flag = "--each" if options.each else "--one-per-page"
        refuse(f"{flag}, which writes no sheets", *_SHEETS)
        if options.marks in ("ticks", "lines"):
            refuse(f"{flag}, unless it is --marks outline", "marks")
    if options.duplex == "fold":
        refuse("--duplex fold, which prints on one side", "back_offset")
        refuse("--duplex fold, which is cut after folding", "cut_file")
    if not (options.back or options.duplex):
        refuse("a deck with no backs. Add --back", "back_offset")
    if options.only:
        refuse("--only, which prints just the cards that it names", "with_rules")


def length_of(options: object, name: str) -> float | None:
    """The millimeters of a length option, if it is given."""
    text = getattr(options, name)
    with blaming(name):
        return None if text is None else units.length(text)


def offset_of(text: str | None) -> tuple[float, float]:
    with blaming("back_offset"):
        return (0, 0) if text is None else units.offset(text)


def refuse_straight_marks(options: DeckOptions) -> None:
    if options.marks in ("ticks", "lines"):
        choices = listed(("--marks outline", "--marks none", "--card-size square"))
        message = f"--marks {options.marks} shows straight cuts, but these cards are round."
        raise OptionError(f"{message} Use {choices}.", "marks")
