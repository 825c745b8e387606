"""Sheets of cards to cut out, and the sheets of their backs."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Literal

from deckgen.layout.card_edge import edge
from deckgen.layout.cut_marks import CUT, Marks, cut_lines, cut_marks, fold_line
from deckgen.layout.cutting_grid import Layout, Slot, flip_axis, plan
from deckgen.layout.ruler import Strips, strips
from deckgen.messages import Message
from deckgen.pages.cards.printed import Printed, Side
from deckgen.pages.look import Look
from deckgen.report import note
from deckgen.scene import Group, Item, Page, Path, Symbol, bounds
from deckgen.scene.geometry import Box, Outline, Point, fitting, rectangle, transformed
from deckgen.units import CardShape, sized
from deckgen.wording import Phrase

Duplex = Literal["long", "short", "manual", "fold"]


@dataclass(frozen=True)
class CutSheets:
    cards: Sequence[Printed]
    layout: Layout
    look: Look
    title: str
    credit: Phrase | None = None
    marks: Marks | None = None
    """By default ticks; lines for hexagons, and an outline where there are curves."""
    corners: bool = False
    """Whether the corners are to be cut round."""
    duplex: Duplex | None = None
    offset: Point = (0, 0)
    _drawn: dict[tuple[Side, ...], Symbol] = field(default_factory=dict, init=False)

    @cached_property
    def batches(self) -> list[Sequence[Printed]]:
        """The cards of each sheet."""
        size = len(self.layout.slots)
        return [self.cards[start : start + size] for start in range(0, len(self.cards), size)]

    @cached_property
    def strips(self) -> Strips:
        return strips(self.layout.printable, self.layout.spare)

    def pages(self) -> list[Page]:
        """What goes through the printer in one run: each front, and its back if it flips them."""
        if self.duplex not in ("long", "short"):
            return self.fronts()
        return [page for pair in zip(self.fronts(), self.backs(), strict=True) for page in pair]

    def fronts(self) -> list[Page]:
        ruler = Symbol(self.strips.foot(self.look, self.look.say(self.credit or "")))
        if not ruler.items:
            note(
                Message(
                    "The cards fill the sheet, which leaves no room for a ruler. To check the "
                    "scale, measure a card: it is {size}.",
                    size=sized(self.layout.shape),
                )
            )
        guides = {count: self._guides(count) for count in {len(cards) for cards in self.batches}}
        pages = []
        for number, cards in enumerate(self.batches, 1):
            shape, places = self.layout.shape, zip(cards, self.layout.slots, strict=False)
            items: list[Item] = [Group(card.front, slot.matrix(shape)) for card, slot in places]
            if self.duplex == "fold":
                items.append(self._backs(cards).at())
            items += [symbol.at() for symbol in (guides[len(cards)], ruler) if symbol.items]
            pages.append(self._page([*items, *self._heading("front", number)]))
        return pages

    def backs(self) -> list[Page]:
        """They have no marks: a printer's two sides never quite agree, and one is enough."""
        if self._offset_crops():
            note(
                Message(
                    "{--back-offset} moves the edge of some backs into the margin, where nothing "
                    "is drawn. If that shows, use a smaller {--margin}."
                )
            )
        return [
            self._page([self._backs(cards).at(*self.offset), *self._heading("back", number)])
            for number, cards in enumerate(self.batches, 1)
        ]

    def cuts(self, slots: Sequence[Slot]) -> list[Path]:
        """The outlines of the cards in these slots, for a cutting machine."""
        return [Path(line, stroke=CUT) for line in cut_lines(self.layout, slots)]

    def _page(self, items: Sequence[Item]) -> Page:
        paper = self.layout.paper
        inside = Group(items, clip=rectangle(*self.layout.printable))
        return Page(paper.width, paper.height, [inside])

    def _heading(self, side: str, number: int) -> list[Item]:
        values = {"title": self.title, "number": number, "count": len(self.batches)}
        phrase = Phrase("printing", side, values | {"duplex": self.duplex})
        # An offset moves the backs toward the heading, which then gives way.
        toward = -self.offset[0 if self.strips.sideways else 1] if side == "back" else 0
        free = self.layout.spare[0 if self.strips.sideways else 1] - self.strips.depth
        return [] if toward > free else self.strips.head(self.look.say(phrase), self.look)

    def _guides(self, count: int) -> Symbol:
        layout, room, ink = self.layout, self.strips.between, self.look.theme.ink
        straight: Marks = "lines" if layout.shape.hexagon else "ticks"
        kind = self.marks or ("outline" if layout.shape.round or self.corners else straight)
        marks = cut_marks(layout, layout.slots[:count], kind, room, ink, self.corners)
        return Symbol([*marks, fold_line(layout, room, ink)] if layout.fold else marks)

    def _backs(self, cards: Sequence[Printed]) -> Symbol:
        """Sheets with the same backs share one drawing."""
        backs, shape = tuple(card.back for card in cards), self.layout.shape
        if backs not in self._drawn:
            places = zip(backs, self._back_places, strict=False)
            self._drawn[backs] = Symbol(
                [
                    Group([Group(back, slot.matrix(shape))], clip=clip)
                    for back, (slot, clip) in places
                ]
            )
        return self._drawn[backs]

    def _offset_crops(self) -> bool:
        shape, bleed = self.layout.shape, self.layout.bleed
        art = bounds(self.cards[0].back) or Box(0, 0, shape.width, shape.height)
        blank = bleed + max(-bleed, min(art.x, art.y))
        room = (max(0, spare) + blank + 0.01 for spare in self.layout.spare)
        return any(abs(by) > most for by, most in zip(self.offset, room, strict=True))

    @cached_property
    def _back_places(self) -> list[tuple[Slot, Outline]]:
        layout = self.layout
        axis = layout.fold or flip_axis(layout.paper, self.duplex or "long")
        slots = [slot.behind(layout.paper, axis) for slot in layout.slots]
        return list(zip(slots, _bleed_areas(layout, slots), strict=True))


def card_sheets(
    cards: Sequence[Symbol], shape: CardShape, look: Look, title: str, credit: Phrase | None = None
) -> list[Page]:
    """One-sided sheets of any cards, laid out and marked as a deck is by default."""
    printed = [Printed(number, "", "", (art.at(),), ()) for number, art in enumerate(cards, 1)]
    return CutSheets(printed, plan(look.paper, shape), look, title, credit).fronts()


def how_to_cut(shape: CardShape, marks: Marks | None) -> list[str]:
    """What follows `how_to_print`, where the marks do not speak for themselves."""
    in_strips = shape.hexagon and marks in (None, "lines")
    return [Message("Cut along the long lines first, then across each strip.")] * in_strips


def how_to_print(duplex: Duplex | None) -> str:
    """The advice that ends a command."""
    if duplex == "manual":
        return Message(
            "Print the fronts at actual size (100%), then feed the stack again for the backs: "
            "sheet 1 first, blank side to the ink, the same edge leading."
        )
    if duplex == "fold":
        return Message(
            "Print one-sided at actual size (100%), fold on the dashed line, glue, then cut."
        )
    if duplex == "long":
        return Message("Print two-sided, flipping on the long edge, at actual size (100%).")
    if duplex == "short":
        return Message("Print two-sided, flipping on the short edge, at actual size (100%).")
    return Message("Print one-sided at actual size (100%).")


def within_margin(page: Page, margin: float) -> Page:
    """A page that was made with no thought of the margin, shrunk if it reaches into it."""
    whole = Box(0, 0, page.width, page.height)
    ink = bounds(page.items) or whole
    if min(ink.x, ink.y, page.width - ink.right, page.height - ink.bottom) >= margin:
        return page
    return replace(page, items=[Group(page.items, fitting(whole, whole.inset(margin)))])


def _bleed_areas(layout: Layout, slots: Sequence[Slot]) -> list[Outline]:
    """How far each card's ink may go: its bleed, but only halfway to a neighbor."""
    shape, shared = layout.shape, min(layout.bleed, layout.gutter / 2)
    if not shape.is_rectangle:
        return [transformed(edge(shape, shared), slot.matrix(shape)) for slot in slots]
    xs, ys = [slot.x for slot in slots], [slot.y for slot in slots]
    outermost = (min(xs), min(ys), max(xs), max(ys))
    areas = []
    for slot in slots:
        box, sides = slot.box(shape), zip((slot.x, slot.y) * 2, outermost, strict=True)
        left, top, right, bottom = (layout.bleed if at == end else shared for at, end in sides)
        width, height = left + box.width + right, top + box.height + bottom
        areas.append(rectangle(box.x - left, box.y - top, width, height))
    return areas
