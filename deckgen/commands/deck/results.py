"""The files of a print run: sheets to cut, or single cards."""

import re
from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

from deckgen import limits, units
from deckgen.art.faces import SMALL_CARD
from deckgen.decks.families import is_spot
from deckgen.decks.model import Deck
from deckgen.layout.cutting_grid import Layout
from deckgen.messages import Message, joined
from deckgen.output import writers
from deckgen.output.cut_files import CUT_FILES, CutFormat, cut_files
from deckgen.output.names import ONE_EACH, Target
from deckgen.output.packages import PACKAGES, package_files
from deckgen.output.results import Printable
from deckgen.pages.cards.cut_sheets import (
    CutSheets,
    Duplex,
    how_to_cut,
    how_to_print,
    within_margin,
)
from deckgen.pages.cards.package_art import card_pages
from deckgen.pages.cards.print_run import PrintRun
from deckgen.pages.cards.printed import Printed
from deckgen.pages.cards.shops import SHOP_DPI, SHOPS, card_page, outline_mark, proof_lines
from deckgen.report import note
from deckgen.scene import Page, Printout, Symbol

if TYPE_CHECKING:
    from deckgen.output.cards import Cards


class DeckResult(Printable):
    """A deck, ready to save."""

    formats: tuple[str, ...] = (*Printable.formats, *PACKAGES)

    def __init__(self, run: PrintRun, *words: str) -> None:
        self._run = run
        self.stem = "-".join([run.deck.name, *words, *["reprint"] * run.is_reprint])

    @cached_property
    def cards(self) -> "Cards":
        """The cards of one copy, in deck order."""
        from deckgen.output.cards import Cards

        return Cards.of(self._run.deck, self._run.cards, self._run.look)

    def data(self) -> dict[str, Any]:
        deck = self._run.deck
        data = {"deck": deck.name, "cards": [deck.data(card) for card in self._run.cards]}
        return data | {"pictures": deck.pictures} if is_spot(deck) else data

    def _counted(self) -> str:
        """'162 cards (2 copies, A to B)'."""
        run, letters = self._run, self._run.letters
        if not letters[1:]:
            return Message("{count:# card|# cards}", count=run.count)
        return Message(
            "{count:# card|# cards} ({copies} copies, {first} to {last})",
            count=run.count,
            copies=len(letters),
            first=letters[0],
            last=letters[-1],
        )

    def _document(self, pages: list[Page]) -> Printout:
        return Printout(pages, self._run.title, dpi=self._run.look.dpi)

    def _legend(self) -> Iterator[tuple[str, Printout]]:
        if pages := self._run.legend(self._run.look):
            yield "-legend", self._document(pages)

    def _legend_file(self, stem: str) -> Iterator[tuple[str, bytes]]:
        """As a PDF, which nobody will upload as a card by mistake."""
        for ending, document in self._legend():
            yield _pdf(stem, ending, document)


class DeckSheets(DeckResult):
    companions = ("-backs", "-legend", *CUT_FILES)

    def __init__(
        self,
        run: PrintRun,
        layout: Layout,
        duplex: Duplex | None,
        offset: tuple[float, float],
        *,
        round_corners: bool,
        cut_file: CutFormat | None,
    ) -> None:
        super().__init__(run)
        self._layout, self._duplex, self._offset = layout, duplex, offset
        self._round_corners, self._cut_file = round_corners, cut_file
        sheets = -(-run.count // len(self._layout.slots))
        values = {"cards": self._counted(), "sheets": sheets, "paper": run.look.paper.name}
        made = (
            Message("{cards} on {sheets:# sheet|# sheets} of {paper}, and a legend.", **values)
            if run.has_legend
            else Message("{cards} on {sheets:# sheet|# sheets} of {paper}.", **values)
        )
        advice = how_to_print(self._duplex), *how_to_cut(run.shape, run.marks)
        self.summary = self._how_to_print = joined([made, *advice])

    @cached_property
    def _sheets(self) -> CutSheets:
        run = self._run
        printing = (run.marks, self._round_corners, self._duplex, self._offset)
        return CutSheets(run.printed, self._layout, run.look, run.title, run.credit, *printing)

    def documents(self) -> Iterator[tuple[str, Printout]]:
        run, sheets, paper = self._run, self._sheets, self._layout.paper
        pages = sheets.pages()
        # A legend comes last, where it cannot come between a front and its back. It is a file
        # of its own if the stack is to be fed again, or the paper is too small for it.
        too_small = min(paper.width, paper.height) < 148
        apart = too_small or self._duplex == "manual"
        look = replace(run.look, paper=units.paper(None)) if too_small else run.look
        legend = [within_margin(page, self._layout.margin) for page in run.legend(look)]
        duplex = self._duplex if self._duplex in ("long", "short") else None
        yield "", replace(self._document(pages if apart else pages + legend), duplex=duplex)
        if self._duplex == "manual":
            yield "-backs", self._document(sheets.backs())
        if apart and legend:
            yield "-legend", self._document(legend)

    def contents(self, stem: str, format: str) -> Iterator[tuple[str, bytes]]:
        if format in PACKAGES:
            yield from self._package(stem, format)
            return
        self.summary = self._how_to_print
        yield from super().contents(stem, format)
        if self._cut_file and format != "json":
            count, cuts = self._run.count, self._sheets.cuts
            yield from cut_files(stem, self._cut_file, count, self._layout, cuts)

    def _package(self, stem: str, format: str) -> Iterator[tuple[str, bytes]]:
        run = self._run
        credit = run.look.say(run.credit or "")
        if credit:
            note(Message("Keep this credit with the cards: {credit}", credit=credit))
        code = run.deck.code(run.cards[0])
        load, use = {
            "sty": (rf"\usepackage{{{stem}}}", rf"\card{{{code}}}"),
            "typ": (f'#import "{stem}.typ": card', f'#card("{code}")'),
        }[format]
        self.summary = Message(
            "{cards:# card|# cards} for {program}: {load}, then {use}.",
            cards=len(run.cards),
            program=PACKAGES[format],
            load=load,
            use=use,
        )
        small = SMALL_CARD * run.shape.height / min(run.shape.width, run.shape.height)
        return package_files(stem, format, card_pages(run), small, credit)

    def _save(self, target: Target) -> list[Path]:
        self._names_its_files = target.format in PACKAGES
        return super()._save(target)


class SingleCards(DeckResult):
    """Each side of a card is a page of the card's own size and bleed."""

    formats = Printable.formats

    def __init__(self, run: PrintRun, *words: str) -> None:
        super().__init__(run, *words)
        limits.BLEED.check(run.bleed, Message("{--bleed}"), "bleed")
        if run.credit:
            note(
                Message(
                    "Keep this credit with the cards: {credit}", credit=run.look.say(run.credit)
                )
            )

    def _sized(self) -> str:
        run = self._run
        cards = Message("{cards} of {size}", cards=self._counted(), size=units.sized(run.shape))
        if not run.bleed:
            return cards
        return Message("{cards}, with {bleed:g} mm of bleed", cards=cards, bleed=run.bleed)

    def _front(self, card: Printed) -> Page:
        run = self._run
        outline = [outline_mark(run.shape, run.look.theme.ink)] * (run.marks == "outline")
        return card_page([*card.front, *outline], run.shape, run.bleed)

    def _back(self, card: Printed) -> Page:
        return card_page(card.back, self._run.shape, self._run.bleed)


class CardPages(SingleCards):
    formats = ("pdf", "json")
    companions = ("-legend",)

    def __init__(self, run: PrintRun) -> None:
        super().__init__(run, "cards")
        self.summary = (
            Message("{cards}, one a page, each before its back.", cards=self._sized())
            if run.back
            else Message("{cards}, one a page.", cards=self._sized())
        )

    def documents(self) -> Iterator[tuple[str, Printout]]:
        sides = (self._front, self._back) if self._run.back else (self._front,)
        yield "", self._document([side(card) for card in self._run.printed for side in sides])
        yield from self._legend()


class CardFiles(SingleCards):
    formats = ("png", *(format for format in Printable.formats if format != "png"))

    def __init__(self, run: PrintRun, *words: str) -> None:
        super().__init__(run, *words)
        limits.FILES_OUT.check(
            run.count * (1 + isinstance(run.back, Deck)), Message("{--copies}"), "copies"
        )
        self.companions = () if run.is_reprint else (ONE_EACH, "-back", "-legend")
        self.summary = Message("{cards}, one a file.", cards=self._sized())

    def documents(self) -> Iterator[tuple[str, Printout]]:
        yield from self._cards()
        yield from self._legend()

    def _cards(self) -> Iterator[tuple[str, Printout]]:
        run = self._run
        digits = max(3, len(str(run.printed[-1].number)))
        for card in run.printed:
            # A user's own deck has its own codes, which may hold anything.
            code = re.sub(r"[^\w-]+", "_", card.code)[:80].encode()[:120].decode(errors="ignore")
            ending = f"-{card.number:0{digits}}-{code}" + f"-{card.letter}" * bool(card.letter)
            yield ending, self._document([self._front(card)])
            if isinstance(run.back, Deck):
                yield f"{ending}-back", self._document([self._back(card)])
        if isinstance(run.back, Symbol):
            yield "-back", self._document([self._back(run.printed[0])])


class ShopOrder(CardFiles):
    def __init__(self, run: PrintRun, shop: str) -> None:
        super().__init__(run, shop)
        sides = (run.shape.width, run.shape.height)
        width, height = (round((side + 2 * run.bleed) / units.INCH * SHOP_DPI) for side in sides)
        self.summary = Message(
            "{cards} and {backs} for {shop}, {width} x {height} pixels at {dpi} dpi. Check the "
            "proof, and the shop's own, before you order.",
            cards=self._counted(),
            backs=Message("their backs") if isinstance(run.back, Deck) else Message("a back"),
            shop=SHOPS[shop].title,
            width=width,
            height=height,
            dpi=SHOP_DPI,
        )

    def documents(self) -> Iterator[tuple[str, Printout]]:
        return self._cards()

    def contents(self, stem: str, format: str) -> Iterator[tuple[str, bytes]]:
        yield from super().contents(stem, format)
        if format == "json":
            return
        run = self._run
        sides = [card.front for card in run.printed]
        if isinstance(run.back, Deck):
            sides = [side for card in run.printed for side in (card.front, card.back)]
        else:
            sides.append(run.printed[0].back)
        lines = proof_lines(run.shape, run.bleed, run.look).at()
        pages = [card_page([*side, lines], run.shape, run.bleed) for side in sides]
        yield _pdf(stem, "-proof", self._document(pages))
        yield from self._legend_file(stem)


def _pdf(stem: str, ending: str, document: Printout) -> tuple[str, bytes]:
    return f"{stem}{ending}.pdf", writers.write(document, "pdf")
