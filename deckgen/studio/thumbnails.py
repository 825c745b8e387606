"""The gallery's pictures: a deck's real cards, or the first page of the real thing."""

import threading
from functools import cache
from urllib.parse import parse_qsl, urlsplit

from deckgen import units
from deckgen.decks import catalog
from deckgen.decks.model import AnyDeck, Deck
from deckgen.inputs.common import DeckChoice, open_deck
from deckgen.output.results import Printable
from deckgen.pages.figures.cells import card_picture
from deckgen.pages.look import Look
from deckgen.rng import Rng
from deckgen.scene import Item, Page, Path
from deckgen.scene.geometry import polar, rectangle
from deckgen.studio import gallery
from deckgen.studio.calls import Call
from deckgen.studio.form_state import form_state
from deckgen.studio.previews import picture
from deckgen.studio.uploads import Uploads

_WIDTH, _HEIGHT = 225.0, 150.0
_TABLE = "#e3edf8"
_WORDS = ("sun", "moon", "tree", "frog", "boat", "cake", "rain", "star", "fish", "bird", "kite")
_HANDOUT = "puzzle?kind=complete&count=4&title=My+handout"
_DRAWING = threading.Lock()  # Side by side they would all come late, and crowd out a preview.


def thumbnail(shelf: str, name: str, uploads: Uploads) -> bytes:
    with _DRAWING:
        return _draw_tile(shelf, name, uploads)


@cache
def _draw_tile(shelf: str, name: str, uploads: Uploads) -> bytes:
    if shelf == "deck":
        return picture(_fanned_cards(_deck(name)), 540)
    address = urlsplit(_HANDOUT if name == gallery.OWN else gallery.shelf(shelf)[name].address)
    call = Call.read(address.path, parse_qsl(address.query), uploads)
    if "seed" in call.fields and not call.text("seed"):
        call = call.with_("seed", name)
    result = form_state(call).call.run()
    assert isinstance(result, Printable)
    _, document = next(result.documents())
    return picture(document.pages[0], 640)


def _deck(name: str) -> AnyDeck:
    if name in catalog.NAMES:
        return open_deck(name, DeckChoice(), Look())
    from deckgen.decks.own_symbols import own_symbols
    from deckgen.decks.spot import own_deck

    return own_deck(own_symbols((), (), (*_WORDS, "apple", "house")))


def _fanned_cards(deck: AnyDeck) -> Page:
    """A hand of cards that fit, or two round cards side by side."""
    shape, theme = units.card_size(deck.size), Look().theme
    items: list[Item] = [Path(rectangle(-1, -1, _WIDTH + 2, _HEIGHT + 2), _TABLE)]
    cards = _sample_cards(deck)
    scale, spread = (1.2, 0) if shape.round else (1.0, 33 / len(cards))
    for place, card in enumerate(cards):
        step = place - (len(cards) - 1) / 2
        turn = step * spread
        across = step * (shape.width * scale + 3 if shape.round else 172 / len(cards))
        x, y = _WIDTH / 2 + across, _HEIGHT / 2 + (abs(turn) ** 2 / 16 - 4 if spread else 0)
        # From the card's middle back to its corner, along its own turned sides.
        left, up = polar(shape.width * scale / 2, turn - 90), polar(shape.height * scale / 2, turn)
        corner = (x + left[0] + up[0], y + left[1] + up[1])
        items.append(card_picture(deck, card, theme).at(*corner, scale, turn))
    return Page(_WIDTH, _HEIGHT, items)


def _sample_cards(deck: AnyDeck) -> list[int]:
    if not isinstance(deck, Deck):
        return list(deck.cards[:2])
    dealt = Rng(deck.name).shuffled(deck.cards)[:16]
    hands = ([dealt[place] for place in group] for group in deck.groups(dealt))
    return max(hands, key=lambda hand: sum(len(f.counts) for f in deck.findings(hand)))
