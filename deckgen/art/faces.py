"""The face of any card."""

from collections.abc import Iterable, Mapping

from deckgen.art.attribute_faces import attribute_face
from deckgen.art.themes import Theme
from deckgen.decks.families import is_spot
from deckgen.decks.model import AnyDeck, Deck
from deckgen.scene import Symbol
from deckgen.units import CardShape

DEFAULT_SEED = "deckgen"
SMALL_CARD = 30.0
"""A card that is printed narrower than this gets larger and simpler symbols."""


def faces(
    deck: AnyDeck,
    cards: Iterable[int],
    shape: CardShape,
    theme: Theme,
    seed: str = DEFAULT_SEED,
) -> Mapping[int, Symbol]:
    """Each card's art, in a box from (0, 0) to the shape's size, with no edge or paper.

    Art stays `shape.safe` inside the edge, so a face needs no bleed. Spot it! cards are packed
    in batches: ask for all that you need at once. A face asked for again is the same object.
    """
    if isinstance(deck, Deck):
        is_small = min(shape.width, shape.height) < SMALL_CARD
        return {card: attribute_face(deck, card, shape, theme, is_small) for card in cards}
    from deckgen.art.spot_faces import spot_faces

    assert is_spot(deck)
    return spot_faces(deck, list(cards), shape, theme, seed)
