"""A deck's cards to click on, for the options that take cards. All are cut from one picture."""

import hashlib
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass

from deckgen import units
from deckgen.art.faces import faces
from deckgen.commands.deck.options import DeckOptions
from deckgen.decks.families import is_spot
from deckgen.decks.model import AnyDeck
from deckgen.decks.parsing import parse_card
from deckgen.errors import CardError, DeckgenError
from deckgen.inputs.codes import is_meant_as_code
from deckgen.inputs.common import DeckChoice, WordOptions, open_deck, open_look
from deckgen.options import Field, build, fields_of
from deckgen.pages.figures.cells import card_picture
from deckgen.pages.look import Look
from deckgen.scene import Page
from deckgen.studio.calls import Call
from deckgen.studio.previews import picture

_MOST_CARDS = 256
"""More are quicker to type than to find."""
_ACROSS = 16
_GAP = 4
_PIXELS = 170
"""Of a card's width."""


@dataclass(frozen=True)
class PaletteCard:
    code: str
    name: str
    view: str
    """Its part of the picture, as an SVG viewBox."""


@dataclass(frozen=True)
class Palette:
    id: str
    address: str
    size: tuple[float, float]
    cards: Mapping[str, PaletteCard]
    """By their codes."""
    is_round: bool
    picked: Mapping[str, tuple[int, str]]
    """For a code, the place of the line that names its card, and that line."""


def takes_cards(field: Field) -> bool:
    return field.type == "list" and field.option.metavar == "CARD"


def deck_only(call: Call, deck: str) -> Call:
    """The options that say what the cards look like, as those of the `deck` command."""
    names = {"deck", *(f.name for group in (DeckChoice, WordOptions) for f in fields_of(group))}
    return call.carried_to("deck", deck).only(names)


def palette(call: Call, deck_name: str, texts: Sequence[str]) -> Palette | None:
    """None if the deck is too large, or cannot be opened: the job's refusal then says why."""
    call = deck_only(call, deck_name)
    try:
        deck, look = open_cards(call)
    except DeckgenError:
        return None
    if len(deck.cards) > _MOST_CARDS:
        return None
    width, height = _cell(deck)
    cards = {}
    for place, card in enumerate(deck.cards):
        row, column = divmod(place, _ACROSS)
        edge = _GAP / 2 - 1
        view = (column * width + edge, row * height + edge, width - 2 * edge, height - 2 * edge)
        code = str(deck.code(card))
        cards[code] = PaletteCard(code, look.say(deck.spoken(card)), " ".join(map(str, view)))
    address = call.address("/cards.png")
    id = hashlib.sha256(address.encode()).hexdigest()[:12]
    return Palette(id, address, _size(deck), cards, is_spot(deck), _picked(deck, texts))


def palette_picture(call: Call) -> bytes:
    deck, look = open_cards(call)
    (width, height), shape, cards = (
        _cell(deck),
        units.card_size(deck.size),
        deck.cards[:_MOST_CARDS],
    )
    if is_spot(deck):
        faces(deck, cards, shape, look.theme)  # Packed at once, which is faster than one by one.
    items = [
        card_picture(deck, card, look.theme, 20).at(
            place % _ACROSS * width + _GAP / 2, place // _ACROSS * height + _GAP / 2
        )
        for place, card in enumerate(cards)
    ]
    page = Page(*_size(deck), items)
    return picture(page, round(max(page.width, page.height) / width * _PIXELS))


def are_of_another_deck(call: Call, deck: str, texts: Sequence[str]) -> bool:
    """Whether none of these cards is in the deck. Users' files are too slow to open for this."""
    call = deck_only(call, deck)
    if any(map(call.upload, dict(call.items))) or is_meant_as_code(" ".join(texts)):
        return False
    with suppress(DeckgenError):
        return not _picked(open_cards(call)[0], texts)
    return False


def open_cards(call: Call) -> tuple[AnyDeck, Look]:
    with call.values() as values:
        options = build(DeckOptions, values)
        look = open_look(options)
        return open_deck(options.deck, options, look), look


def _picked(deck: AnyDeck, texts: Sequence[str]) -> dict[str, tuple[int, str]]:
    picked: dict[str, tuple[int, str]] = {}
    for place, text in enumerate(texts):
        with suppress(CardError):
            picked.setdefault(str(deck.code(parse_card(deck, text))), (place, text))
    return picked


def _cell(deck: AnyDeck) -> tuple[int, int]:
    shape = units.card_size(deck.size)
    return round(shape.width) + _GAP, round(shape.height) + _GAP


def _size(deck: AnyDeck) -> tuple[int, int]:
    (width, height), count = _cell(deck), min(len(deck.cards), _MOST_CARDS)
    return min(count, _ACROSS) * width, -(-count // _ACROSS) * height
