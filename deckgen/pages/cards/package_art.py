"""Each card alone on a page of its own size, to be placed in an author's text."""

from deckgen.art.attribute_faces import attribute_face
from deckgen.art.themes import WHITE
from deckgen.decks.model import Deck
from deckgen.layout.card_edge import edge
from deckgen.pages.cards.print_run import PrintRun
from deckgen.pages.cards.printed import Side
from deckgen.scene import Group, Page, Path
from deckgen.scene.geometry import placing

BLANK = "?"
# The edge's weight, as a share of the card's width.
_LARGE_EDGE, _SMALL_EDGE = 0.01, 0.02


def card_pages(run: PrintRun) -> dict[str, tuple[Page, Page]]:
    """By code, the card as it is printed and as it is drawn where it is small."""
    deck, shape, theme = run.deck, run.shape, run.look.theme

    def page(art: Side, share: float, dash: tuple[float, ...] = ()) -> Page:
        weight = share * shape.width
        rim = Path(edge(shape), WHITE, theme.soft, weight, dash)
        card = Group([rim, *art], placing(weight / 2, weight / 2))
        return Page(shape.width + weight, shape.height + weight, [card], is_figure=True)

    pages = {}
    for card, printed in zip(run.cards, run.printed, strict=False):
        small = printed.front
        if isinstance(deck, Deck) and not run.vectors:
            small = (attribute_face(deck, card, shape, theme, True).at(),)
        pages[printed.code] = page(printed.front, _LARGE_EDGE), page(small, _SMALL_EDGE)
    dash = (shape.width * 0.07,) * 2
    return pages | {BLANK: (page((), _LARGE_EDGE, dash), page((), _SMALL_EDGE, dash))}
