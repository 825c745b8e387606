"""Opening what the `deck` command prints: the cards, their shape and their backs."""

from collections.abc import Sequence
from dataclasses import replace

from deckgen import limits, units
from deckgen.commands.deck.options import DeckOptions
from deckgen.decks.model import AnyDeck, Deck
from deckgen.errors import OptionError, blaming
from deckgen.inputs.common import open_deck, open_look
from deckgen.inputs.printing import length_of, letters_of, rules_of
from deckgen.messages import Message
from deckgen.options import CardName, Length
from deckgen.pages.cards.print_run import PrintRun
from deckgen.pages.cards.printed import (
    with_band,
)
from deckgen.pages.cards.shops import SHOPS, Shop
from deckgen.report import note
from deckgen.units import CardShape


def open_run(options: DeckOptions) -> PrintRun:
    look = open_look(options)
    deck = open_deck(options.deck, options, look)
    shop = SHOPS[options.shop] if options.shop else None
    shape = _shape(deck.size, options.card_size, options.corner_radius, shop)
    cards = _chosen(deck, options.only)
    has_small_print = options.vectors or options.copies > 1 or options.copy_letter
    art_shape = with_band(shape) if has_small_print else shape
    letters = letters_of(options.copies, options.copy_letter)
    rules = rules_of(deck, art_shape, look) if options.with_rules else ()
    limits.PRINTED_CARDS.check(
        (len(cards) + len(rules)) * len(letters), Message("{--copies}"), "copies"
    )
    bleed = shop.bleed if shop else length_of(options.bleed, "bleed") or 0
    back = None
    if options.back or options.duplex or options.shop or options.tabletop:
        from deckgen.commands.deck.backs import open_back

        with blaming("back"):
            back = open_back(options.back, options.title, options.tabletop, shape, bleed, look)
    return PrintRun(
        look,
        deck,
        cards,
        shape,
        bleed,
        letters,
        rules,
        back,
        title=options.title or look.wording.name(deck.title),
        art_shape=_with_rim(art_shape, options.rim, bool(has_small_print or shop)),
        seed=str(options.seed),
        vectors=options.vectors,
        is_reprint=bool(options.only),
        has_legend=options.legend and not (isinstance(deck, Deck) or options.only),
        marks=options.marks,
    )


def _shape(
    usual: str, card_size: str | None, corners: Length | None, shop: Shop | None
) -> CardShape:
    size = card_size or usual
    if shop and not card_size and size == "round" and "round-large" in shop.sizes:
        size = "round-large"
        note(
            Message(
                "{shop}'s round cards are larger. For their box, give {--card-size:{size}}.",
                shop=shop.title,
                size=size,
            )
        )
    with blaming("card_size"):
        shape = units.card_size(size)
    radius = length_of(corners, "corner_radius")
    if radius is None:
        return shop.offered(shape) if shop else shape
    if not shape.is_rectangle:
        refusal = (
            Message("{--corner-radius} does not apply to round cards.")
            if shape.round
            else Message("{--corner-radius} does not apply to hexagonal cards.")
        )
        raise OptionError(refusal, "corner_radius")
    if radius > (most := min(shape.width, shape.height) / 4):
        message = Message(
            "A corner radius of {radius:g} mm is too large for {size} cards. Use {most:g}mm or "
            "less.",
            radius=radius,
            size=units.sized(shape),
            most=most // 0.5 / 2,
        )
        raise OptionError(message, "corner_radius")
    # A round corner cuts 0.3 of its radius off the diagonal, and the art must stay clear of that.
    return replace(shape, corner=radius, safe=max(shape.safe, 0.3 * radius + 1.5))


def _with_rim(shape: CardShape, rim: Length | None, is_taken: bool) -> CardShape:
    """The shape to draw faces for. A shop's safe zone and small print keep the room they take."""
    if (width := length_of(rim, "rim")) is None:
        return shape
    if width > (most := min(shape.width, shape.height) / 4):
        message = Message(
            "A rim of {width:g} mm is too wide for {size} cards. Use {--rim:{most}mm} or less.",
            width=width,
            size=units.sized(shape),
            most=int(most),
        )
        raise OptionError(message, "rim")
    if is_taken and width < shape.safe:
        note(
            Message(
                "The rim is {safe:.1f} mm: small print or a shop's safe zone needs that much.",
                safe=shape.safe,
            )
        )
        return shape
    return replace(shape, safe=max(width, 0.3 * shape.corner * shape.is_rectangle))


def _chosen(deck: AnyDeck, only: Sequence[CardName]) -> Sequence[int]:
    if not only:
        return deck.cards
    from deckgen.decks.parsing import parse_cards

    texts = list(map(str, only))
    # Commas part cards, except where they could part the socks of one card.
    if not (isinstance(deck, Deck) and deck.has_items):
        texts = [part for text in texts for part in text.split(",") if part.strip()] or texts
    with blaming("only"):
        return sorted(parse_cards(deck, texts))
