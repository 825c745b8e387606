"""The `box` command: a tuck box for a deck."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import KW_ONLY, dataclass
from functools import partial
from typing import Annotated, Any

from deckgen import limits, units
from deckgen.art.faces import faces
from deckgen.decks.families import is_spot
from deckgen.decks.model import AnyDeck, Deck
from deckgen.errors import OptionError, blaming
from deckgen.inputs.common import DECK, DeckChoice, PageOptions, open_deck, open_look
from deckgen.inputs.printing import (
    CARD_SIZE,
    COPIES,
    COPY_LETTER,
    CUT_FILE,
    MARGIN,
    length_of,
    letters_of,
    rules_of,
)
from deckgen.job import job
from deckgen.layout.cutting_grid import Layout, fits, plan
from deckgen.messages import Message, joined
from deckgen.options import FilePath, Length, Option
from deckgen.output.cut_files import CUT_FILES, CutFormat, cut_files
from deckgen.output.results import Printable
from deckgen.pages.box.net import Net
from deckgen.pages.box.tuck_box import Cover, box_cuts, box_pages
from deckgen.pages.credits import credit_of
from deckgen.pages.look import Look
from deckgen.rng import Rng
from deckgen.scene import Printout
from deckgen.units import CardShape, Paper
from deckgen.wording import Phrase

_THINNEST, _THICKEST = 0.05, 5
_GAP = 4


@dataclass(frozen=True)
class BoxOptions(PageOptions, DeckChoice):
    deck: Annotated[FilePath, DECK] = "evenquads"
    _: KW_ONLY
    card_size: Annotated[str | None, CARD_SIZE] = None
    thickness: Annotated[
        Length,
        Option("Of one card: measure the stack and divide.", metavar="LENGTH", main=True),
    ] = "0.3mm"
    cards: Annotated[
        int | None,
        Option("How many cards it holds, if not the deck's.", least=1, limit=limits.DECK_CARDS),
    ] = None
    with_rules: Annotated[bool, Option("Leave room for the deck's rules cards.")] = False
    title: Annotated[str | None, Option("The name on the box.", main=True)] = None
    copies: Annotated[int, COPIES] = 1
    copy_letter: Annotated[str | None, COPY_LETTER] = None
    margin: Annotated[Length, MARGIN] = "6mm"
    cut_file: Annotated[CutFormat | None, CUT_FILE] = None


class BoxResult(Printable):
    """A tuck box, ready to save. `size` is its width, height and depth in millimeters."""

    companions = CUT_FILES

    def __init__(
        self,
        deck: str,
        net: Net,
        cover: Cover,
        letters: Sequence[str],
        layout: Layout,
        look: Look,
        cut_file: CutFormat | None,
    ) -> None:
        self._deck, self._net, self._cover, self._letters = deck, net, cover, letters
        self._layout, self._look, self._cut_file = layout, look, cut_file
        self.size = (round(net.width, 2), round(net.height, 2), round(net.depth, 2))
        self.stem = f"{deck}-box"
        sheets = math.ceil(len(letters) / len(layout.slots))
        width, height, depth = self.size
        self.summary = Message(
            "{boxes:# box|# boxes} for {cards:# card|# cards}, {width:.1f} x {height:.1f} x "
            "{depth:.1f} mm, on {sheets:# sheet|# sheets} of {paper}. Print one-sided on card "
            "stock at actual size (100%).",
            boxes=len(letters),
            cards=cover.count,
            width=width,
            height=height,
            depth=depth,
            sheets=sheets,
            paper=look.paper.name,
        )

    def data(self) -> dict[str, Any]:
        size = dict(zip(("width", "height", "depth"), self.size, strict=True))
        return {"deck": self._deck, "box": {"cards": self._cover.count, **size}}

    def documents(self) -> Iterator[tuple[str, Printout]]:
        pages = box_pages(self._net, self._cover, self._letters, self._layout, self._look)
        yield "", Printout(pages, self._cover.title, dpi=self._look.dpi)

    def contents(self, stem: str, format: str) -> Iterator[tuple[str, bytes]]:
        yield from super().contents(stem, format)
        if self._cut_file and format != "json":
            cuts = partial(box_cuts, self._net)
            yield from cut_files(stem, self._cut_file, len(self._letters), self._layout, cuts)


@job(BoxOptions)
def box(options: BoxOptions) -> BoxResult:
    """A tuck box for a deck, to cut, fold and glue.

    It is sized from the cards and their --thickness. Round cards get a square box.

      deckgen box set
      deckgen box spot-it --order 5 --title "Room 12"
      deckgen box evenquads --thickness 0.45mm --copies 6
    """
    look = open_look(options)
    deck = open_deck(options.deck, options, look)
    with blaming("card_size"):
        shape = units.card_size(options.card_size or deck.size)
    thickness = length_of(options.thickness, "thickness") or 0
    margin = length_of(options.margin, "margin") or 0
    if not _THINNEST <= thickness <= _THICKEST:
        raise OptionError(
            Message(
                "{--thickness} is that of one card, from {thinnest} to {thickest} mm, not "
                "{thickness:g} mm. Card stock is about 0.3mm.",
                thinnest=_THINNEST,
                thickest=_THICKEST,
                thickness=thickness,
            ),
            "thickness",
        )
    count = options.cards or len(deck.cards)
    count += len(rules_of(deck, shape, look)) if options.with_rules else 0
    net = Net.around(shape, count * thickness)
    if not fits(look.paper, net.flat, margin):
        raise _too_large(shape, count, thickness, look.paper, margin)
    samples = list(faces(deck, _samples(deck), shape, look.theme).values())
    cover = Cover(options.title or _description(deck, look), count, samples, shape, credit_of(deck))
    layout = plan(look.paper, net.flat, margin, gutter=_GAP)
    letters = letters_of(options.copies, options.copy_letter)
    return BoxResult(deck.name, net, cover, letters, layout, look, options.cut_file)


def _description(deck: AnyDeck, look: Look) -> str:
    family, rule = deck.family, None if is_spot(deck) else deck.rule_name
    return look.say(Phrase("box", "title", {"family": family, "rule": rule, "title": deck.title}))


def _samples(deck: AnyDeck) -> Sequence[int]:
    """Cards that go together: a varied quad, set or match, or two that share a symbol."""
    if not isinstance(deck, Deck):
        return deck.cards[-2:]
    table = Rng("box").sample(deck.cards, min(len(deck.cards), 27))
    groups = [[table[place] for place in group] for group in deck.groups(table)]

    def variety(cards: Sequence[int]) -> int:
        return len({value for card in cards for value in deck.values(card)})

    return max(groups, key=variety, default=table[:3])


def _too_large(
    shape: CardShape, count: int, thickness: float, paper: Paper, margin: float
) -> OptionError:
    def fitting(cards: int) -> bool:
        return fits(paper, Net.around(shape, cards * thickness).flat, margin)

    flat = Net.around(shape, count * thickness).flat
    width, height = flat.width + 2 * margin, flat.height + 2 * margin
    message = Message(
        "The box for {cards:# card|# cards} is {width:.0f} x {height:.0f} mm laid flat, which "
        "does not fit {paper} with {margin:g} mm margins.",
        cards=count,
        width=flat.width,
        height=flat.height,
        paper=paper.name,
        margin=margin,
    )
    papers = max(width, height) <= limits.LENGTH.most and units.paper_advice(width, height)
    if fitting(1):
        boxes = next(n for n in range(2, count + 1) if fitting(math.ceil(count / n)))
        split = Message("{--cards:{cards}} {--copies:{n}}", cards=math.ceil(count / boxes), n=boxes)
        advice = (
            Message(
                "Use {--paper:{papers}}, or split the deck with {options}.",
                papers=papers,
                options=split,
            )
            if papers
            else Message("Split the deck with {options}.", options=split)
        )
    elif papers:
        advice = Message("Use {--paper:{names}}.", names=papers)
    else:
        advice = Message("Use a smaller {--card-size}.")
    return OptionError(joined([message, advice]), "paper")
