"""Spot it! decks: the cards are the lines of a projective plane, and the symbols its points."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from typing import Any

from deckgen import limits, report
from deckgen.algebra.fields import prime_power
from deckgen.algebra.planes import is_ruled_out, plane, plane_size
from deckgen.decks.spot_symbols import Face, SpotSymbol, badges, group_names, pictures, sock_symbols
from deckgen.errors import CardError, OptionError, listed, quoted
from deckgen.messages import Message, joined
from deckgen.wording import Phrase

ORDERS = tuple(order for order in range(2, limits.ORDER.most + 1) if prime_power(order))
USUAL_ORDER = 7
_TITLE = "Spot it!"
_MOST_NAMED = 200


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
    font: str | None = None
    """A user's font file, for words."""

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

    def code(self, card: int) -> str:
        return str(card + 1)

    def card(self, text: str) -> int:
        """The card with this number."""
        digits = text.strip().removeprefix("#")
        if not (digits.isdecimal() and len(digits) < 10 and int(digits) - 1 in self):
            raise CardError(
                f"{quoted(text)} is no card of {self.name}. "
                f"Its cards are numbered from 1 to {len(self.cards)}."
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
        why = f"The order must be at least 2, not {order}."
    elif is_ruled_out(order):
        why = f"There is no deck of order {order}: no such projective plane exists."
    else:
        why = f"There is no deck of order {order}: none is known, as {order} is no prime power."
    near = [*[q for q in ORDERS if q < order][-1:], next(q for q in ORDERS if q > order)]
    choices = listed(f"{q} ({plane_size(q)} cards of {q + 1} symbols)" for q in near)
    raise OptionError(Message("{why} Try {--order:{choices}}.", why=why, choices=choices), "order")


def spot_deck(
    name: str = "spot-it",
    order: int | None = None,
    keep: int | None = None,
    symbols: Sequence[str] = (),
    fill: bool = False,
    upright: bool = False,
) -> SpotDeck:
    """A built-in deck. `symbols` names groups. The same deck is always the same object."""
    if name == "baby-spot-it":
        if order not in (None, 2):
            raise OptionError(f"{name} has order 2. For order {order}, use spot-it.", "order")
        return _built(name, 2, _kept(keep, 2), (), False, upright)
    groups = group_names(symbols)
    if order is None:
        order = USUAL_ORDER
        if groups and not fill and (count := len(_built_in(groups))) < plane_size(order):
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
    return _built(name, order, _kept(keep, order), groups, fill, upright)


@cache
def _built(
    name: str, order: int, keep: int, groups: tuple[str, ...], fill: bool, upright: bool
) -> SpotDeck:
    if name == "baby-spot-it":
        title, usual, symbols = "Baby Spot it!", 2, sock_symbols()
    else:
        title, usual, symbols = _TITLE, USUAL_ORDER, _enough(_built_in(groups, fill), order)
    given = {"order": order, "keep": keep, "symbols": groups, "fill": fill, "upright": upright}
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
) -> SpotDeck:
    """A deck of a user's symbols, topped up from the groups in `symbols` or, with `fill`, any."""
    groups, pool = group_names(symbols), list(own)
    if groups or fill:
        taken = {name.casefold() for symbol in own for name in symbol.names}
        pool += [s for s in _built_in(groups, fill) if s.name.casefold() not in taken]
    if order is None:
        holds_all = next((q for q in ORDERS if plane_size(q) >= len(own)), ORDERS[-1])
        order = min(holds_all, _largest_order(len(pool)))
    check_order(order)
    chosen, cards = _enough(pool, order), tuple(range(_kept(keep, order)))
    _note_count(own, order)
    return SpotDeck("spot-it", _TITLE, order, chosen, cards, own=True, upright=upright)


def _built_in(groups: tuple[str, ...], fill: bool = False) -> list[SpotSymbol]:
    """The pictures of these groups, the best first; then, to fill, all the other symbols."""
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
        lack = (
            f"{f'Order {order}' if order > 2 else 'The smallest deck'} needs {size} symbols, and "
            f"there {'is' if len(pool) == 1 else 'are'} {len(pool)}: {missing} "
            f"{'is' if missing == 1 else 'are'} missing. Add {missing} more,"
        )
        lower = [Message("use {--order:{order}},", order=smaller)] * (
            plane_size(smaller) <= len(pool)
        )
        fill = Message("or top up with built-in symbols by {--fill}.")
        raise OptionError(joined([lack, *lower, fill]), "order")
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
    start = f"Order {order} takes {size:,} symbols"
    if len(own) < size:
        report.note(f"{start}: {len(own):,} of yours and {size - len(own):,} built in.")
    if left := [quoted(symbol.name) for symbol in own[size:]]:
        more = [f"{len(left) - _MOST_NAMED:,} more"] * (len(left) > _MOST_NAMED)
        text = f"{start}, so {len(left):,} of your {len(own):,} {'are' if left[1:] else 'is'} "
        text += f"left out: {listed(left[:_MOST_NAMED] + more, 'and')}."
        if larger := next((q for q in ORDERS if plane_size(q) >= len(own)), None):
            short, cards = plane_size(larger) - len(own), f"({plane_size(larger):,} cards)"
            reach = (
                "{short} more, or {--fill}, would reach order {order} {cards}."
                if short
                else "{--order:{order}} {cards} would use them all."
            )
            text = joined([text, Message(reach, short=short, order=larger, cards=cards)])
        report.note(text)
