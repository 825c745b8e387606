"""The credit for art that is not deckgen's own, which goes wherever that art shows."""

from collections.abc import Iterable
from dataclasses import replace

from deckgen.decks.families import is_spot
from deckgen.decks.model import AnyDeck
from deckgen.layout.flow import Block, stack, words
from deckgen.pages.look import Look
from deckgen.scene import Page
from deckgen.wording import Phrase

_RIM = 2.0


def credit_of(deck: AnyDeck) -> Phrase | None:
    if not is_spot(deck):
        return None
    from deckgen.art.spot_faces import credit

    return credit(deck)


def credit_line(decks: Iterable[AnyDeck], look: Look) -> str:
    """What must be printed wherever these decks' art shows; nothing for deckgen's own."""
    return look.say(next(filter(None, map(credit_of, decks)), ""))


def tight_page(block: Block, look: Look, decks: Iterable[AnyDeck]) -> Page:
    """A page no larger than the block and its art's credit, with a rim for marks and tags."""
    if credit := credit_line(decks, look):
        style = replace(look.style("fine"), points=6)
        block = stack([block, words(credit, style, max(block.width, 40))], 1.5)
    width = block.width + 2 * _RIM
    items = look.directed([block.at(_RIM, _RIM)], width)
    return Page(width, block.height + 2 * _RIM, items, is_figure=True)
