"""Spot it! decks: the cards are the lines of a projective plane, and the symbols its points."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from typing import Any

from deckgen import limits, report
from deckgen.algebra.fields import prime_power
from deckgen.algebra.planes import is_ruled_out, plane, plane_size
from deckgen.decks.own_symbols import some_of
from deckgen.decks.spot_symbols import (
    Face,
    SpotSymbol,
    Word,
    badges,
    groups,
    groups_in,
    pictures,
    sock_symbols,
)
from deckgen.errors import CardError, InputError, OptionError, listed, nearest, quoted
from deckgen.grammar import ENGLISH, Locale
from deckgen.messages import Message, joined
from deckgen.wording import Phrase

ORDERS = tuple(order for order in range(2, limits.ORDER.most + 1) if prime_power(order))
USUAL_ORDER = 7
_TITLE = "Spot it!"


@dataclass(frozen=True, eq=False)
class SpotDeck:
    """A card is an integer from 0. Its code is its number, from 1."""

    name: str
    title: str
    order: int
    symbols: tuple[SpotSymbol, ...]
    cards: tuple[int, ...]
    size: str = "round"
    """The default card size."""
    options: tuple[tuple[str, Any], ...] = ()
    """With `name`, the arguments of `spot_deck` that make this deck again, unless it is `own`."""
    own: bool = False
    """Whether some symbols are a user's."""
    upright: bool = False
    even_sizes: bool = False
    font: str | None = None
    """A user's font file, for words."""
    former: "Callable[[], SpotDeck] | None" = None
    """The deck that release 1.0.0 made of the same files, which a printed code may mean."""
    locale: Locale = ENGLISH
    """The language of its symbols' words."""
    original: tuple[tuple[SpotSymbol, ...], str] | None = None
    """Its symbols and title before they were put into that language."""
    in_language: "Callable[[Locale], SpotDeck] | None" = None
    """The same deck in other languages, which typed answers may use too."""

    family = "spot"
    rule_name = "spot"

    @property
    def nouns(self) -> dict[str, Any]:
        return {"deck": self.title}

    @property
    def signature(self) -> list[Any]:
        return [symbol.name for symbol in self.symbols]

    def __contains__(self, card: int) -> bool:
        return 0 <= card < len(self.cards)

    @property
    def is_whole(self) -> bool:
        """Whether no card of the plane is left out."""
        return len(self.cards) == len(self.symbols)

    @property
    def pictures(self) -> dict[str, str]:
        """OpenMoji's code for each of a user's words that has a built-in picture."""
        found: dict[str, str] = {}
        for symbol in self.symbols:
            if emoji := symbol.emoji:
                words = [face.text for face in symbol.faces if isinstance(face, Word)]
                found |= dict.fromkeys(filter(None, words or [emoji.typed]), emoji.code)
        return found

    def code(self, card: int) -> str:
        return str(card + 1)

    def card(self, text: str) -> int:
        """The card with this number."""
        digits = text.strip().removeprefix("#")
        if not (digits.isdecimal() and len(digits) < 10 and int(digits) - 1 in self):
            raise CardError(
                Message(
                    "{text} is no card of {deck}. Its cards are numbered from 1 to {count}.",
                    text=quoted(text),
                    deck=self.name,
                    count=len(self.cards),
                )
            )
        return int(digits) - 1

    def data(self, card: int) -> dict[str, Any]:
        """The card as JSON."""
        return {"code": self.code(card), "symbols": [s.name for s in self.symbols_on(card)]}

    def spoken(self, card: int) -> Phrase:
        """The card in words: its symbols."""
        return Phrase("cards", "symbols", {"symbols": tuple(s.word for s in self.symbols_on(card))})

    def points(self, card: int) -> tuple[int, ...]:
        """Where a card's symbols are in `symbols`. A symbol is never twice at the same place."""
        return plane(self.order)[card]

    def symbols_on(self, card: int) -> tuple[SpotSymbol, ...]:
        """A card's symbols, in the order of their names."""
        symbols = (self.symbols[point] for point in self.points(card))
        return tuple(sorted(symbols, key=lambda symbol: symbol.name.casefold()))

    def shared(self, first: int, second: int) -> SpotSymbol:
        """The one symbol that is on both of two different cards."""
        (point,) = set(self.points(first)) & set(self.points(second))
        return self.symbols[point]

    def faces_on(self, card: int) -> tuple[Face, ...]:
        """What a card shows for each of its `points`."""
        return self._faces[card]

    @cached_property
    def _faces(self) -> list[tuple[Face, ...]]:
        """A symbol's faces take turns. Going place by place also mixes them on each card."""
        shown = [0] * len(self.symbols)
        faces: list[list[Face]] = [[] for _ in self.cards]
        for place in range(self.order + 1):
            for card in self.cards:
                point = self.points(card)[place]
                choices = self.symbols[point].faces
                faces[card].append(choices[shown[point] % len(choices)])
                shown[point] += 1
        return [tuple(row) for row in faces]


def check_order(order: int) -> None:
    limits.ORDER.check(order, Message("{--order}"), "order")
    if order in ORDERS:
        return
    if order < 2:
        why = Message("The order must be at least 2, not {order}.", order=order)
    elif is_ruled_out(order):
        why = Message(
            "There is no deck of order {order}: no such projective plane exists.", order=order
        )
    else:
        why = Message(
            "There is no deck of order {order}: none is known, as {order} is no prime power.",
            order=order,
        )
    near = [*[q for q in ORDERS if q < order][-1:], next(q for q in ORDERS if q > order)]
    choices = listed(
        Message(
            "{order} ({cards} cards of {symbols} symbols)",
            order=q,
            cards=plane_size(q),
            symbols=q + 1,
        )
        for q in near
    )
    raise OptionError(joined([why, Message("Try {--order:{choices}}.", choices=choices)]), "order")


def spot_deck(
    name: str = "spot-it",
    order: int | None = None,
    keep: int | None = None,
    symbols: Sequence[str] = (),
    fill: bool = False,
    upright: bool = False,
) -> SpotDeck:
    """A built-in deck. `symbols` names groups and pictures. One deck is always one object."""
    if name == "baby-spot-it":
        if order not in (None, 2):
            raise OptionError(
                Message(
                    "{deck} has order 2. For order {order}, use spot-it.", deck=name, order=order
                ),
                "order",
            )
        return _built(name, 2, _kept(keep, 2), (), False, upright)
    named, groups = chosen_symbols(symbols)
    asked = (*(symbol.emoji.code for symbol in named if symbol.emoji), *groups)
    if order is None:
        order = max(USUAL_ORDER, _largest_order(len(named)))
        if asked and not fill and (count := len(_built_in(asked))) < plane_size(order):
            order = _largest_order(count)
            report.note(
                Message(
                    "{count} symbols fill order {order} ({cards} cards). For the usual "
                    "{usual} cards, add another group to {--symbols}, or {--fill}.",
                    count=count,
                    order=order,
                    cards=plane_size(order),
                    usual=plane_size(USUAL_ORDER),
                )
            )
    check_order(order)
    if len(named) > plane_size(order):
        _note_count(named, order)
    return _built(name, order, _kept(keep, order), asked, fill, upright)


def chosen_symbols(given: Sequence[str]) -> tuple[list[SpotSymbol], tuple[str, ...]]:
    """The single pictures that are named; and the groups, in one order however they were typed."""
    named = {symbol.name: symbol for symbol in map(_named, given) if symbol}
    return list(named.values()), tuple(sorted({g for text in given for g in groups_in(text)}))


def _named(text: str) -> SpotSymbol | None:
    if groups_in(text):
        return None
    from deckgen.decks.picture_names.matching import picture_named

    try:
        return picture_named(text).symbol
    except InputError as error:
        guess = nearest(text, [*groups(), *(symbol.name for symbol in pictures())])
        what = Message(
            "There is no group of symbols {text}. Did you mean '{guess}'?",
            text=quoted(text),
            guess=guess,
        )
        advice = Message("The groups are {names}.", names=listed(groups(), "and"))
        why = what if guess in groups() else error.message
        raise OptionError(joined([why, advice]), "symbols") from None


@cache
def _built(
    name: str, order: int, keep: int, asked: tuple[str, ...], fill: bool, upright: bool
) -> SpotDeck:
    if name == "baby-spot-it":
        title, usual, symbols = "Baby Spot it!", 2, sock_symbols()
    else:
        title, usual, symbols = _TITLE, USUAL_ORDER, _enough(_built_in(asked, fill), order)
    given = {"order": order, "keep": keep, "symbols": asked, "fill": fill, "upright": upright}
    unsaid = {"order": usual, "keep": len(symbols)}
    options = tuple(item for item in given.items() if item[1] and item not in unsaid.items())
    return SpotDeck(
        name, title, order, symbols, tuple(range(keep)), options=options, upright=upright
    )


def own_deck(
    own: Sequence[SpotSymbol],
    order: int | None = None,
    keep: int | None = None,
    symbols: Sequence[str] = (),
    fill: bool = False,
    upright: bool = False,
    formerly: bool = False,
) -> SpotDeck:
    """A deck of a user's symbols and those named in `symbols`, topped up from the groups there or,
    with `fill`, any. `formerly` tops up as release 1.0.0 did, by names alone."""
    named, groups = chosen_symbols(symbols)
    taken = {name.casefold() for symbol in own for name in symbol.names}
    own = [*(symbol for symbol in named if symbol.name.casefold() not in taken), *own]
    if formerly:
        pool = [*own, *(s for s in _built_in(groups, fill) if s.name.casefold() not in taken)]
    else:
        pool = _topped_up(own, groups, fill)
    if order is None:
        holds_all = next((q for q in ORDERS if plane_size(q) >= len(own)), ORDERS[-1])
        order = min(holds_all, _largest_order(len(pool)))
    check_order(order)
    chosen, cards = _enough(pool, order), tuple(range(_kept(keep, order)))
    _note_count(own, order)
    return SpotDeck("spot-it", _TITLE, order, chosen, cards, own=True, upright=upright)


def _topped_up(own: Sequence[SpotSymbol], groups: Sequence[str], fill: bool) -> list[SpotSymbol]:
    if not (groups or fill):
        return list(own)
    from deckgen.decks.picture_names.fillers import fillers

    return [*own, *fillers(own, groups, fill)]


def _built_in(asked: tuple[str, ...], fill: bool = False) -> list[SpotSymbol]:
    """The pictures asked for, each group's best first; then, to fill, all the other symbols."""
    named, groups = chosen_symbols(asked)
    if named:
        return _topped_up(named, groups, fill)
    first = [symbol for symbol in pictures() if symbol.group in groups]
    if groups and not fill:
        return first
    return [*first, *(symbol for symbol in pictures() if symbol.group not in groups), *badges()]


def _largest_order(symbols: int) -> int:
    return max((q for q in ORDERS if plane_size(q) <= symbols), default=ORDERS[0])


def _enough(pool: Sequence[SpotSymbol], order: int) -> tuple[SpotSymbol, ...]:
    size, smaller = plane_size(order), _largest_order(len(pool))
    if len(pool) < size:
        missing = size - len(pool)
        deck = Message("Order {order}", order=order) if order > 2 else Message("The smallest deck")
        lack = Message(
            "{deck} needs {size} symbols, and {count:there is #|there are #}: "
            "{missing:# is|# are} missing.",
            deck=deck,
            size=size,
            count=len(pool),
            missing=missing,
        )
        if plane_size(smaller) <= len(pool):
            advice = Message(
                "Add {missing} more, use {--order:{order}}, or top up with built-in symbols by "
                "{--fill}.",
                missing=missing,
                order=smaller,
            )
        else:
            advice = Message(
                "Add {missing} more, or top up with built-in symbols by {--fill}.", missing=missing
            )
        raise OptionError(joined([lack, advice]), "order")
    return tuple(pool[:size])


def _kept(keep: int | None, order: int) -> int:
    size = plane_size(order)
    if keep is not None and not 2 <= keep <= size:
        message = Message(
            "Order {order} has {size} cards, so {--keep} takes 2 to {size}, not {keep}.",
            order=order,
            size=size,
            keep=keep,
        )
        raise OptionError(message, "keep")
    return keep or size


def _note_count(own: Sequence[SpotSymbol], order: int) -> None:
    size = plane_size(order)
    if len(own) < size:
        report.note(
            Message(
                "Order {order} takes {size:,} symbols: {own:,} of yours and {rest:,} built in.",
                order=order,
                size=size,
                own=len(own),
                rest=size - len(own),
            )
        )
    if left := [quoted(symbol.name) for symbol in own[size:]]:
        text: str = Message(
            "Order {order} takes {size:,} symbols, so "
            "{left:# of your {own:,} is|# of your {own:,} are} left out: {names}.",
            order=order,
            size=size,
            left=len(left),
            own=len(own),
            names=some_of(left),
        )
        if larger := next((q for q in ORDERS if plane_size(q) >= len(own)), None):
            text = joined([text, _how_to_reach(larger, len(own))])
        report.note(text)


def _how_to_reach(order: int, own: int) -> str:
    cards = plane_size(order)
    if cards == own:
        return Message(
            "{--order:{order}} ({cards:,} cards) would use them all.", order=order, cards=cards
        )
    return Message(
        "{short} more, or {--fill}, would reach order {order} ({cards:,} cards).",
        short=cards - own,
        order=order,
        cards=cards,
    )
