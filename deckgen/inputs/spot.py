"""The options that make a Spot it! deck. Every job imports this, so it imports little."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import TYPE_CHECKING, Annotated, Literal

from deckgen import limits, report, units
from deckgen.decks.catalog import attribute_deck
from deckgen.errors import OptionError, blaming
from deckgen.options import FilePath, Option, changed, refuse_unused
from deckgen.pages.look import Look

if TYPE_CHECKING:
    from deckgen.decks.photo import Photo
    from deckgen.decks.spot import SpotDeck
    from deckgen.decks.spot_symbols import SpotSymbol

_FOR_ANY_DECK = ("order", "keep", "upright")


def _orders() -> Iterable[str]:
    from deckgen.decks.spot import ORDERS

    return map(str, ORDERS)


def _groups() -> Iterable[str]:
    from deckgen.decks.spot_symbols import groups

    return groups()


@dataclass(frozen=True, kw_only=True)
class SpotChoice:
    order: Annotated[
        int | None,
        Option(
            "Spot it!: one less than the symbols on a card. 7 gives 57 cards, and 5 gives 31.",
            metavar="Q",
            suggest=_orders,
            limit=limits.ORDER,
        ),
    ] = None
    keep: Annotated[
        int | None, Option("Spot it!: keep only this many cards, such as 55.", least=2)
    ] = None
    symbols: Annotated[
        Sequence[str],
        Option(
            "Spot it!: groups of built-in pictures, such as animals,food.",
            metavar="GROUP",
            suggest=_groups,
            commas=True,
        ),
    ] = ()
    pictures: Annotated[
        FilePath | None,
        Option("Spot it!: a folder or ZIP of your own pictures.", metavar="PATH", file="pictures"),
    ] = None
    words: Annotated[
        FilePath | None,
        Option("Spot it!: a file of your own words, one a line.", metavar="FILE", file="table"),
    ] = None
    pairs: Annotated[
        FilePath | None,
        Option(
            "Spot it!: a file of two faces for each symbol, such as dog,perro or dog.jpg,dog.",
            metavar="FILE",
            file="table",
        ),
    ] = None
    fill: Annotated[bool, Option("Spot it!: top up with built-in symbols.")] = False
    crop: Annotated[
        Literal["circle", "rounded", "none"] | None,
        Option("Spot it!: the shape of photos. By default, rounded."),
    ] = None
    upright: Annotated[bool, Option("Spot it!: keep symbols level, for early readers.")] = False


def open_spot(name: str, options: SpotChoice, look: Look) -> "SpotDeck":
    """The deck that the options ask for, in the look's words."""
    from deckgen.decks.spot import check_order, own_deck, spot_deck
    from deckgen.decks.spot_symbols import group_names

    if name == "baby-spot-it":
        given = [f for f in changed(options, SpotChoice) if f.name not in _FOR_ANY_DECK]
        refuse_unused(given, f"{name}, whose symbols are the Baby Socks cards. Use spot-it")
    if options.crop and options.pictures is None and options.pairs is None:
        raise OptionError("--crop shapes your own photos. Give them with --pictures.", "crop")
    chosen = (options.order, options.keep, options.symbols, options.fill, options.upright)
    if options.pictures is None and options.words is None and options.pairs is None:
        return dress_spot(spot_deck(name, *chosen), look)
    # Photos take seconds to read, so what can be refused is refused first.
    group_names(options.symbols)
    if options.order is not None:
        check_order(options.order)
    notes: list[str] = []
    try:
        with report.collecting(notes):
            deck = own_deck(_read_symbols(options), *chosen)
    except OptionError as error:
        # A refused job shows no notes, and skipped files may be why there are too few symbols.
        skipped = (note for note in notes if note.startswith("Skipped"))
        raise OptionError(" ".join([str(error), *skipped]), error.option) from None
    for note in notes:
        report.note(note)
    return dress_spot(replace(deck, font=look.font), look)


def _read_symbols(options: SpotChoice) -> "list[SpotSymbol]":
    from deckgen.algebra.planes import plane_size
    from deckgen.decks.own_symbols import Side, own_symbols
    from deckgen.readers.lists.words import read_pairs, read_words

    with blaming("words"):
        words = () if options.words is None else read_words(options.words).used
    photos: Sequence[Photo] = ()
    pixels = _pixels(options)
    if options.pictures is not None:
        from deckgen.readers.pictures.collection import read_pictures

        # A pair may name any picture. Otherwise those past the deck's size need not be decoded.
        order = options.order if options.order and options.pairs is None else limits.ORDER.most
        with blaming("pictures"):
            photos = read_pictures(options.pictures, pixels, options.crop, plane_size(order)).used
    pairs: Sequence[tuple[Side, Side]] = ()
    if options.pairs is not None:
        with blaming("pairs"):
            pairs = read_pairs(options.pairs, photos, pixels, options.crop).used
    if options.crop and not photos and all(isinstance(s, str) for pair in pairs for s in pair):
        raise OptionError("--crop shapes photos, and these pairs have only words.", "crop")
    return own_symbols(pairs, photos, words)


def _pixels(options: SpotChoice) -> int:
    """For about 300 dpi on a photo at its largest, which is much the same up to order 5. The
    steps are coarse, so that the studio seldom has to decode an upload again."""
    with blaming("card_size"):
        shape = units.card_size(getattr(options, "card_size", None) or "round")
    largest = 1.45 * max(shape.width, shape.height) / (max(5, options.order or 0) + 1) ** 0.5
    return min(2400, max(600, 200 * int(largest / units.INCH * 300 / 200 + 0.85)))


@lru_cache(maxsize=8)
def dress_spot(deck: "SpotDeck", look: Look) -> "SpotDeck":
    """The same deck, with the `word` that this look has for each built-in symbol."""
    from deckgen.decks.spot_symbols import Badge, Emoji, SockCard

    def dressed(symbol: "SpotSymbol") -> "SpotSymbol":
        word = symbol.word
        match symbol.faces:
            case (SockCard(card),):
                word = look.say(look.dress(attribute_deck("baby-socks")).spoken(card))
            case (Emoji() | Badge(),):
                word = look.wording.word(symbol.name)
        return symbol if word == symbol.word else replace(symbol, word=word)

    symbols, title = tuple(map(dressed, deck.symbols)), look.wording.word(deck.title)
    if (symbols, title) == (deck.symbols, deck.title):
        return deck
    return replace(deck, symbols=symbols, title=title)
