"""One card a page, for print shops and for files of single cards."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from deckgen import units
from deckgen.art.themes import BLACK, WHITE
from deckgen.errors import OptionError, listed
from deckgen.layout.card_edge import edge
from deckgen.messages import Message
from deckgen.pages.look import Look
from deckgen.scene import Group, Item, Page, Path, Symbol
from deckgen.scene.geometry import Box, placing, rectangle
from deckgen.text.lines import centered, shrunk
from deckgen.units import CARD_SIZES, INCH, CardShape
from deckgen.wording import Phrase

SHOP_DPI = 300


@dataclass(frozen=True)
class Shop:
    name: str
    title: str
    bleed: float
    """It is also how far inside the cut the safe zone begins."""
    sizes: tuple[str, ...]

    def offered(self, shape: CardShape) -> CardShape:
        """The shape with this shop's safe zone, or a refusal."""
        for size in map(CARD_SIZES.__getitem__, self.sizes):
            apart = abs(size.width - shape.width) + abs(size.height - shape.height)
            if apart < 0.01 and size.round == shape.round:
                return replace(size, safe=self.bleed)
        raise OptionError(
            Message(
                "deckgen has no template for {size} cards at {shop}. Use {--card-size:{sizes}}. "
                "If the shop sells your size, use {--each} with its {--bleed} in place of "
                "{--shop}.",
                size=units.sized(shape),
                shop=self.title,
                sizes=listed(self.sizes),
            ),
            "card_size",
        )


_RECTANGLES = ("poker", "bridge", "mini", "tarot")
SHOPS = {
    shop.name: shop
    for shop in (
        Shop("gamecrafter", "The Game Crafter", INCH / 8, (*_RECTANGLES, "round-large")),
        Shop("makeplayingcards", "MakePlayingCards", 36 * INCH / SHOP_DPI, _RECTANGLES),
    )
}


def card_page(side: Sequence[Item], shape: CardShape, bleed: float) -> Page:
    """One side of a card on a page of its own size and bleed."""
    trim = Box(bleed, bleed, shape.width, shape.height)
    items = [Group(side, placing(bleed, bleed))]
    return Page(shape.width + 2 * bleed, shape.height + 2 * bleed, items, trim=trim, is_figure=True)


def outline_mark(shape: CardShape, color: str) -> Path:
    """Just inside the card's edge, as the page may end there."""
    return Path(edge(shape, -0.1), stroke=color, width=0.2)


def proof_lines(shape: CardShape, bleed: float, look: Look) -> Symbol:
    """The cut and the safe zone, to lay over a card, with a key to them in its bleed."""
    cut, safe = (BLACK, BLACK) if look.theme.style == "mono" else ("#e6007e", "#00a0e0")
    words = look.say(Phrase("printing", "proof"))
    style = shrunk(words, replace(look.style("small"), points=5.5), shape.width)
    label = centered(words, shape.width / 2, shape.height + bleed / 2, style)
    behind = rectangle(label.x - 1, shape.height + bleed * 0.15, label.width + 2, bleed * 0.7, 1)
    zone = edge(replace(shape, corner=0), -shape.safe)
    return Symbol(
        [
            Path(behind, WHITE),
            label,
            Path(edge(shape), stroke=cut, width=0.2),
            Path(zone, stroke=safe, width=0.2, dash=(1.2, 0.8), sharp=True),
        ]
    )
