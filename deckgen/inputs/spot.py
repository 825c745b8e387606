"""The options that make a Spot it! deck. Every job imports this, so it imports little."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import lru_cache, partial
from typing import TYPE_CHECKING, Annotated, Literal

from deckgen import limits, report, units
from deckgen.decks.catalog import attribute_deck
from deckgen.errors import OptionError, blaming
from deckgen.messages import Message, joined
from deckgen.options import FilePath, Option, Unless
from deckgen.pages.look import Look, in_all_themes
from deckgen.readers.found import SkippedNote

if TYPE_CHECKING:
    from deckgen.decks.own_symbols import Side
    from deckgen.decks.photo import Photo
    from deckgen.decks.spot import SpotDeck
    from deckgen.decks.spot_symbols import SpotSymbol

_NOT_SPOT = Unless(lambda chosen: not chosen.is_spot, to="{chosen.name}, only to spot-it")
_FIXED_ORDER = Unless(lambda chosen: chosen.name == "baby-spot-it")
_FIXED_SYMBOLS = (
    _NOT_SPOT,
    Unless(
        lambda chosen: chosen.name == "baby-spot-it",
        to="{chosen.name}, whose symbols are the Baby Socks cards. Use spot-it",
    ),
)
_NO_PHOTOS = Unless(
    lambda chosen, pictures, pairs: chosen.is_spot and pictures is None and pairs is None,
    says="{--crop} shapes your own photos. Give them with {--pictures}.",
)
_NOTHING_TO_FILL = Unless(
    lambda chosen, symbols, pictures, words, pairs: (
        chosen.is_spot and not symbols and pictures is words is pairs is None
    ),
    says="{--fill} tops up {--pictures}, {--words}, {--pairs} or {--symbols}.",
)
_NO_LIST = Unless(
    lambda chosen, words, pairs: chosen.is_spot and words is pairs is None,
    says="{option} is for a list. Give one with {--words} or {--pairs}.",
)
_option = partial(Option, topic="Spot it!")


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
        _option(
            "one less than the symbols on a card. 7 gives 57 cards, and 5 gives 31.",
            metavar="Q",
            suggest=_orders,
            limit=limits.ORDER,
        ),
        _NOT_SPOT,
        _FIXED_ORDER,
    ] = None
    keep: Annotated[
        int | None, _option("keep only this many cards, such as 55.", least=2), _NOT_SPOT
    ] = None
    symbols: Annotated[
        Sequence[str],
        _option(
            "built-in pictures, by group or by name, such as animals,food,rocket.",
            metavar="NAME",
            suggest=_groups,
            commas=True,
        ),
        _FIXED_SYMBOLS,
    ] = ()
    pictures: Annotated[
        FilePath | None,
        _option("a folder or ZIP of your own pictures.", metavar="PATH", file="pictures"),
        _FIXED_SYMBOLS,
    ] = None
    words: Annotated[
        FilePath | None,
        _option("a file of your own words, one a line.", metavar="FILE", file="table"),
        _FIXED_SYMBOLS,
    ] = None
    pairs: Annotated[
        FilePath | None,
        _option(
            "a file of two faces for each symbol, such as dog,perro or dog.jpg,dog.",
            metavar="FILE",
            file="table",
        ),
        _FIXED_SYMBOLS,
    ] = None
    separator: Annotated[
        str | None,
        _option(
            "what parts the two sides on each line, such as = or tab. By default, it is found.",
            metavar="SIGN",
            suggest=lambda: ("tab", "comma", "semicolon", "equals", "dash", "colon", "arrow"),
        ),
        _FIXED_SYMBOLS,
        _NO_LIST,
    ] = None
    columns: Annotated[
        Sequence[str],
        _option(
            "the columns to take from a wider table, by number, letter or heading, such as 1,3.",
            metavar="COLUMN",
            commas=True,
        ),
        _FIXED_SYMBOLS,
        _NO_LIST,
    ] = ()
    illustrate: Annotated[
        bool, _option("pair each word with a built-in picture."), _FIXED_SYMBOLS, _NO_LIST
    ] = False
    picture_for: Annotated[
        Sequence[str],
        _option(
            "choose a word's built-in picture, as in perro=poodle, or perro=none for no picture.",
            metavar="WORD=NAME",
        ),
        _FIXED_SYMBOLS,
        _NO_LIST,
    ] = ()
    fill: Annotated[
        bool, _option("top up with built-in symbols."), _FIXED_SYMBOLS, _NOTHING_TO_FILL
    ] = False
    crop: Annotated[
        Literal["circle", "rounded", "none"] | None,
        _option("the shape of photos. By default, rounded."),
        _FIXED_SYMBOLS,
        _NO_PHOTOS,
    ] = None
    upright: Annotated[bool, _option("keep symbols level, for early readers."), _NOT_SPOT] = False
    symbol_sizes: Annotated[
        Literal["mixed", "even"],
        _option("large and small symbols on each card, or all alike, for young children."),
        _NOT_SPOT,
    ] = "mixed"


def open_spot(name: str, options: SpotChoice, look: Look) -> "SpotDeck":
    """The deck that the options ask for, in the look's words."""
    deck = _chosen_deck(name, options, look)
    return _evened(deck) if options.symbol_sizes == "even" else deck


@lru_cache(maxsize=8)
def _evened(deck: "SpotDeck") -> "SpotDeck":
    """The same object each time, as packed cards are kept by their deck."""
    return replace(deck, even_sizes=True)


def _chosen_deck(name: str, options: SpotChoice, look: Look) -> "SpotDeck":
    from deckgen.decks.spot import check_order, chosen_symbols, spot_deck

    if options.pictures is None and options.words is None and options.pairs is None:
        return localize_spot(spot_deck(name, *_shape(options)), look)
    # Photos take seconds to read, so what can be refused is refused first.
    chosen_symbols(options.symbols)
    if options.order is not None:
        check_order(options.order)
    notes: list[str] = []
    try:
        with report.collecting(notes):
            deck = _own_deck(options, look)
    except OptionError as error:
        # A refused job shows no notes, and skipped files may be why there are too few symbols.
        skipped = (note for note in notes if isinstance(note, SkippedNote))
        raise OptionError(joined([error.message, *skipped]), error.option) from None
    for note in notes:
        report.note(note)
    return deck


def _shape(options: SpotChoice) -> tuple[int | None, int | None, Sequence[str], bool, bool]:
    return options.order, options.keep, options.symbols, options.fill, options.upright


def _own_deck(options: SpotChoice, look: Look) -> "SpotDeck":
    from deckgen.decks.illustrating import check_apart, illustrated, with_emoji
    from deckgen.decks.own_symbols import note_look_alikes, own_symbols
    from deckgen.decks.spot import own_deck
    from deckgen.decks.spot_symbols import Emoji

    pairs, photos, words = _read_files(options)

    def former() -> "SpotDeck":
        typed = [tuple(s.typed if isinstance(s, Emoji) else s for s in pair) for pair in pairs]
        with report.collecting([]), suppress(OptionError):
            old = own_deck(own_symbols(typed, photos, words), *_shape(options), formerly=True)
            return localize_spot(replace(old, font=look.font), look)
        return deck

    has_color = look.theme.style != "mono"
    lists = [list(map(with_emoji, rows)) for rows in (pairs, [(word,) for word in words])]
    lists = illustrated(lists, options.picture_for, options.illustrate, has_color)
    deck = own_deck(own_symbols(lists[0], photos, lists[1]), *_shape(options))
    check_apart(deck.symbols, has_color)
    note_look_alikes(deck.symbols, options.upright)
    return localize_spot(replace(deck, font=look.font, former=former), look)


def _read_files(
    options: SpotChoice,
) -> "tuple[Sequence[tuple[Side, ...]], Sequence[Photo], Sequence[str]]":
    from deckgen.algebra.planes import plane_size
    from deckgen.decks.photo import Photo
    from deckgen.readers.lists.pairs import read_pairs
    from deckgen.readers.lists.words import read_words

    cut = (options.separator, options.columns)
    words: Sequence[str] = ()
    if options.words is not None:
        with blaming("words"):
            words = read_words(options.words, *cut if options.pairs is None else ()).used
    photos: Sequence[Photo] = ()
    pixels = _pixels(options)
    if options.pictures is not None:
        from deckgen.readers.pictures.collection import read_pictures

        # A pair may name any picture. Otherwise those past the deck's size need not be decoded.
        order = options.order if options.order and options.pairs is None else limits.ORDER.most
        with blaming("pictures"):
            photos = read_pictures(options.pictures, pixels, options.crop, plane_size(order)).used
    pairs: Sequence[tuple[Side, ...]] = ()
    if options.pairs is not None:
        with blaming("pairs"):
            pairs = read_pairs(options.pairs, photos, pixels, options.crop, *cut).used
    if options.crop and not photos and not any(isinstance(s, Photo) for row in pairs for s in row):
        raise OptionError(
            Message(
                "{--crop} shapes photos, and these pairs have only words or built-in pictures."
            ),
            "crop",
        )
    return pairs, photos, words


def _pixels(options: SpotChoice) -> int:
    """For about 300 dpi on a photo at its largest, which is much the same up to order 5. The
    steps are coarse, so that the studio seldom has to decode an upload again."""
    with blaming("card_size"):
        shape = units.card_size(getattr(options, "card_size", None) or "round")
    largest = 1.45 * max(shape.width, shape.height) / (max(5, options.order or 0) + 1) ** 0.5
    return min(2400, max(600, 200 * int(largest / units.INCH * 300 / 200 + 0.85)))


@lru_cache(maxsize=8)
def localize_spot(deck: "SpotDeck", look: Look) -> "SpotDeck":
    """The same deck, with the `word` that this look has for each built-in symbol."""
    from deckgen.decks.picture_names.local import local_names
    from deckgen.decks.spot_symbols import Badge, Emoji, SockCard

    original = deck.original or (deck.symbols, deck.title)
    names = local_names(original[0], look.locale)

    def localized(symbol: "SpotSymbol") -> "SpotSymbol":
        word = symbol.word
        match symbol.faces:
            case (SockCard(card),):
                socks = look.localize(attribute_deck("baby-socks"))
                themed = (d.reworded(look.wording.noun) for d in in_all_themes(socks))
                word, *others = (look.say(d.spoken(card)) for d in (socks, *themed))
                return replace(symbol, word=word, synonyms=tuple(others))
            case (Emoji() | Badge(),):
                word = look.wording.name(symbol.word, names.get(symbol.word))
        return symbol if word == symbol.word else replace(symbol, word=word)

    symbols, title = tuple(map(localized, original[0])), look.wording.name(original[1])
    if (symbols, title, look.locale) == (deck.symbols, deck.title, deck.locale):
        return deck
    return replace(deck, symbols=symbols, title=title, locale=look.locale, original=original)
