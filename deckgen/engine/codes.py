"""Puzzle codes: what a sheet shows, as a few characters. This format is read for ever.

A code is the version character, one large number in base 31 and two check characters. The number
holds, from its low end: the task, the deck, the puzzle's own numbers, the table, the given cards.
"""

import hashlib
import json
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from math import comb
from typing import Any

from deckgen import limits
from deckgen.decks.catalog import attribute_deck
from deckgen.decks.families import is_spot
from deckgen.decks.model import AnyDeck
from deckgen.errors import CodeError, quoted
from deckgen.messages import Message, joined

ALPHABET = "23456789ABCDEFGHJKMNPQRSTUVWXYZ"
VERSION = "A"
_BASE = len(ALPHABET)
# A prime below 31², of which 31 is a primitive root: so the check characters catch every wrong
# character and every swap of two, and all but 1 in 941 of other slips.
_CHECK = 941
_FINGERPRINTS = _BASE**4
_MOST_CHARACTERS = 200
_MOST_NUMBERS = 20

_SPOT, _OWN, _OWN_SPOT = 0, 1, 2
_BABY_SPOT = 3
_DECKS: dict[int, tuple[str, dict[str, Any]]] = {
    4: ("evenquads", {}),
    5: ("evenquads-32", {}),
    6: ("evenquads-32", {"colors": ("red", "yellow")}),
    7: ("evenquads-32", {"colors": ("red", "blue")}),
    8: ("evenquads-32", {"colors": ("green", "yellow")}),
    9: ("evenquads-32", {"colors": ("green", "blue")}),
    10: ("evenquads-32", {"colors": ("yellow", "blue")}),
    11: ("evenquads-128", {}),
    12: ("evenquads-256", {}),
    13: ("baby-quads", {}),
    14: ("socks", {}),
    15: ("socks", {"rule": "quad"}),
    16: ("socks", {"empty_card": True}),
    17: ("baby-socks", {}),
    18: ("baby-socks", {"empty_card": True}),
    19: ("set", {}),
    20: ("baby-set", {}),
    21: ("q-set", {}),
    22: ("q-set", {"rule": "set"}),
    23: ("s-quads", {}),
    24: ("s-quads", {"rule": "quad"}),
}


@dataclass(frozen=True)
class Description:
    task: int
    deck: AnyDeck
    table: tuple[int, ...]
    given: tuple[int, ...]
    numbers: tuple[int, ...]


def scattered(cards: Iterable[int]) -> tuple[int, ...]:
    """These cards in an order that looks random but follows from which cards they are.

    It betrays nothing of how they were dealt, and a code need not spell it out.
    """
    ordered = sorted(cards)
    noise = hashlib.shake_128(",".join(map(str, ordered)).encode()).digest(4 * len(ordered))
    keys = [noise[4 * i : 4 * i + 4] for i in range(len(ordered))]
    return tuple(card for _, card in sorted(zip(keys, ordered, strict=True)))


class _Writer:
    def __init__(self) -> None:
        self.value, self._scale = 0, 1

    def digit(self, digit: int, radix: int) -> None:
        self.value += digit * self._scale
        self._scale *= radix

    def count(self, number: int, radix: int) -> None:
        """Any whole number. The radix's top digit says 'and more'."""
        while number >= radix - 1:
            self.digit(radix - 1, radix)
            number -= radix - 1
        self.digit(number, radix)

    def cards(self, cards: Sequence[int], deck: Sequence[int]) -> None:
        self.digit(bool(cards), 2)
        if not cards:
            return
        self.count(len(cards) - 1, 16)
        usual = tuple(cards) == scattered(cards)
        self.digit(usual, 2)
        ordered = sorted(cards)
        rank = sum(comb(deck.index(card), i) for i, card in enumerate(ordered, 1))
        self.digit(rank, comb(len(deck), len(cards)))
        for card in () if usual else cards:
            self.digit(ordered.index(card), len(ordered))
            ordered.remove(card)


class _Reader:
    def __init__(self, value: int) -> None:
        self.value = value

    def digit(self, radix: int) -> int:
        self.value, digit = divmod(self.value, radix)
        return digit

    def count(self, radix: int) -> int:
        number = 0
        while (digit := self.digit(radix)) == radix - 1:
            number += digit
        return number + digit

    def cards(self, deck: Sequence[int]) -> tuple[int, ...]:
        if not self.digit(2):
            return ()
        count = self.count(16) + 1
        if count > min(len(deck), limits.TABLE.most):
            raise unreadable()
        usual = self.digit(2)
        rank = self.digit(comb(len(deck), count))
        ordered: list[int] = []
        place = len(deck)
        for i in range(count, 0, -1):
            while comb(place, i) > rank:
                place -= 1
            rank -= comb(place, i)
            ordered.insert(0, deck[place])
        if usual:
            return scattered(ordered)
        return tuple(ordered.pop(self.digit(len(ordered))) for _ in range(count))


def encode(
    task: int,
    deck: AnyDeck,
    table: Sequence[int],
    given: Sequence[int],
    numbers: Sequence[int],
) -> str:
    writer = _Writer()
    writer.count(task, _BASE)
    number = _deck_number(deck)
    writer.count(number, _BASE)
    if number in (_OWN, _OWN_SPOT):
        writer.digit(_fingerprint(deck), _FINGERPRINTS)
    elif number == _SPOT and is_spot(deck):
        writer.count(deck.order, _BASE)
        writer.count(len(deck.symbols) - len(deck.cards), _BASE**2)
    writer.count(len(numbers), 2)
    for own in numbers:
        writer.count(own, 16)
    writer.cards(table, deck.cards)
    writer.cards(given, deck.cards)
    text, value = VERSION, writer.value
    while value:
        value, digit = divmod(value, _BASE)
        text += ALPHABET[digit]
    check = (1 - _remainder(text) * _BASE**2) % _CHECK
    return _grouped(text + ALPHABET[check // _BASE] + ALPHABET[check % _BASE])


def decode(code: str, deck: AnyDeck | None = None) -> Description:
    """What a code describes. `deck` is needed only if the puzzle was made on a user's own."""
    text = _checked(code)
    reader = _Reader(sum(ALPHABET.index(c) * _BASE**i for i, c in enumerate(text[1:-2])))
    task = reader.count(_BASE)
    deck = _read_deck(reader, deck)
    count = reader.count(2)
    if count > _MOST_NUMBERS:
        raise unreadable()
    numbers = tuple(reader.count(16) for _ in range(count))
    table, given = reader.cards(deck.cards), reader.cards(deck.cards)
    if set(table) & set(given) or encode(task, deck, table, given, numbers) != _grouped(text):
        raise unreadable()
    return Description(task, deck, table, given, numbers)


def needs_deck(deck: AnyDeck) -> bool:
    """Whether its puzzles' codes can be opened only by those who have this deck."""
    return _deck_number(deck) in (_OWN, _OWN_SPOT)


def is_code(text: str) -> bool:
    """Whether its check characters hold, whatever deck it may need."""
    try:
        return bool(_checked(text))
    except CodeError:
        return False


def unreadable() -> CodeError:
    return CodeError(
        Message(
            "That code describes no puzzle that this version of deckgen knows. "
            "Compare it with the sheet; if it is right, update deckgen."
        )
    )


def _checked(code: str) -> str:
    """The code's characters alone, if they could be a code."""
    text = "".join(c for c in code.upper() if not c.isspace() and c not in "-‐‑‒–—−")
    if strange := [c for c in text if c not in ALPHABET]:
        raise CodeError(
            Message(
                "{code} is not a puzzle code: no code has {character} in it. Codes use the digits "
                "2 to 9 and the letters other than I, L and O.",
                code=quoted(code),
                character=quoted(strange[0]),
            )
        )
    if not 5 <= len(text) <= _MOST_CHARACTERS or _remainder(text) != 1:
        raise CodeError(
            Message(
                "{code} is not a puzzle code: a character is wrong, missing or out of place. "
                "Compare it with the sheet or its key.",
                code=quoted(code),
            )
        )
    if text[0] != VERSION:
        raise unreadable()
    return text


def _remainder(text: str) -> int:
    remainder = 0
    for character in text:
        remainder = (remainder * _BASE + ALPHABET.index(character)) % _CHECK
    return remainder


def _grouped(text: str) -> str:
    """In even groups of at most six."""
    groups = -(-len(text) // 6)
    ends = [-(-len(text) * i // groups) for i in range(groups + 1)]
    return "-".join(text[ends[i] : ends[i + 1]] for i in range(groups))


@lru_cache(maxsize=64)
def _deck_number(deck: AnyDeck) -> int:
    if not is_spot(deck):
        if deck.family == "own":
            return _OWN
        return next(n for n, known in _DECKS.items() if known == (deck.name, dict(deck.options)))
    if deck.name == "baby-spot-it":
        return _BABY_SPOT
    usual = not deck.own and dict(deck.options).keys() <= {"order", "keep", "upright"}
    return _SPOT if usual else _OWN_SPOT


@lru_cache(maxsize=64)
def _fingerprint(deck: AnyDeck) -> int:
    digest = hashlib.sha256(json.dumps([len(deck.cards), deck.signature]).encode()).digest()
    return int.from_bytes(digest) % _FINGERPRINTS


def _read_deck(reader: _Reader, named: AnyDeck | None) -> AnyDeck:
    number = reader.count(_BASE)
    if number in (_OWN, _OWN_SPOT):
        fingerprint = reader.digit(_FINGERPRINTS)
        if named is not None and _fingerprint(named) == fingerprint:
            return named
        former = named.former() if named and is_spot(named) and named.former else None
        if former and _fingerprint(former) == fingerprint:
            return former
        if number == _OWN:
            what = Message("a deck file")
            how = Message("{--deck:FILE}, and the same {--rule} if it had one")
        else:
            what = Message("a Spot it! deck with chosen symbols")
            how = Message(
                "{--deck:spot-it} and the same {--pictures}, {--words}, {--pairs}, "
                "{--symbols} and {--order}"
            )
        made = (
            Message("This puzzle was made with {deck}.", deck=what)
            if named is None
            else Message(
                "This puzzle was made with {deck}, but not the one given, or it has changed since.",
                deck=what,
            )
        )
        raise CodeError(joined([made, Message("Give it with {options}.", options=how)]), "deck")
    deck = _built_in(number, reader)
    if named is not None and (named.name != deck.name or _deck_number(named) in (_OWN, _OWN_SPOT)):
        raise CodeError(
            Message("This code names its own deck, {deck}. Leave out {--deck}.", deck=deck.name),
            "deck",
        )
    return deck


def _built_in(number: int, reader: _Reader) -> AnyDeck:
    if number in _DECKS:
        name, options = _DECKS[number]
        return attribute_deck(name, **options)
    from deckgen.decks.spot import ORDERS, spot_deck

    if number == _BABY_SPOT:
        return spot_deck("baby-spot-it")
    order, left_out = reader.count(_BASE), reader.count(_BASE**2)
    keep = order**2 + order + 1 - left_out
    if number != _SPOT or order not in ORDERS or keep < 2:
        raise unreadable()
    return spot_deck("spot-it", order, keep if left_out else None)
