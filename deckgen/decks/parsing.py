"""Cards as people type them: any case, order and plural, prefixes, bits or digits."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import lru_cache

from deckgen.decks.catalog import ATTRIBUTE_DECKS, attribute_deck
from deckgen.decks.families import is_spot
from deckgen.decks.model import AnyDeck, Deck
from deckgen.errors import CardError, listed, nearest, quoted
from deckgen.messages import Message, joined

_NUMBERS = {"1": "one", "2": "two", "3": "three", "4": "four"}
_ALSO = {"icosahedron": ("icosahedra",), "empty": ("open", "outlined"), "solid": ("filled",)}
_ALSO["none"] = ("no",)
_FILLERS = frozenset({"a", "an", "and", "on", "with", "the", "card", "background", "border"})
_MOST_WORDS = 30

Choice = tuple[int, int]
"""An attribute's place and a value's."""


def words_of(text: str) -> list[str]:
    """The runs of letters or digits in a text, in one case and one Unicode form."""
    folded = unicodedata.normalize("NFKC", text).casefold()
    spaced = "".join(c if unicodedata.category(c)[0] in "LMN" else " " for c in folded)
    return re.findall(r"[0-9]+|[^0-9 ]+", spaced)


def parse_cards(deck: AnyDeck, texts: Iterable[object]) -> list[int]:
    """Different cards, in the order typed."""
    typed: dict[int, str] = {}
    for text in map(str, texts):
        card = parse_card(deck, text)
        if card in typed:
            raise CardError(
                f"{deck.code(card)} is given twice, as {quoted(typed[card])} and {quoted(text)}. "
                "A deck has one of each card: leave one out."
            )
        typed[card] = text
    return list(typed)


def parse_card(deck: AnyDeck, text: str) -> int:
    if is_spot(deck):
        return deck.card(text)
    assert isinstance(deck, Deck)
    try:
        return _in_own_words(deck, text)
    except CardError:
        for other in deck.synonyms:
            with suppress(CardError):
                return _in_own_words(other, text)
        raise


def _in_own_words(deck: Deck, text: str) -> int:
    words = words_of(text)
    if len(words) > _MOST_WORDS or not words:
        raise CardError(f"{quoted(text)} is not a card. {_example(deck)}")
    digits = "".join(words)
    found = _by_vector(deck, digits) if re.fullmatch("[0-2]{2,}", digits) else None
    if found is None:
        found = _by_words(deck, words)
    inside = sorted(card for card in found if card in deck)
    # Where two attributes have values of one name, the order of a card's code tells them apart.
    inside = [card for card in inside if words_of(deck.code(card)) == words] or inside
    if len(inside) == 1:
        return inside[0]
    if inside:
        options = listed(deck.code(card) for card in inside[:6])
        raise CardError(f"{quoted(text)} could be {options}. Type more of it.")
    if found:
        fix = Message("Add {--empty-card}.") if deck.has_items and found == {0} else _example(deck)
        raise CardError(joined([f"{deck.code(min(found))} is not in the {deck.name} deck.", fix]))
    raise CardError(f"{quoted(text)} is not a card of {deck.name}{_trouble(deck, words)}")


def _by_vector(deck: Deck, digits: str) -> set[int] | None:
    if deck.has_items and len(digits) == len(deck.varying):
        digits = digits.ljust(len(deck.attributes), "0")
    # The 27-card decks have bits under one rule and digits under the other.
    rules = ATTRIBUTE_DECKS[deck.name] if deck.family in ("quads", "set") else ()
    for other in (deck, *(attribute_deck(deck.name, r) for r in rules if r != deck.rule.name)):
        if len(digits) == other.space.dimension and int(max(digits)) < other.space.base:
            card = int(digits, other.space.base)
            places = zip(other.attributes, other.digits(card), strict=True)
            if all(digit < len(attribute.values) for attribute, digit in places):
                return {card} if other is deck else _by_words(deck, words_of(other.code(card)))
    return None


@lru_cache(maxsize=64)
def _spellings(deck: Deck) -> dict[str, set[Choice]]:
    spellings: dict[str, set[Choice]] = {}
    for place, attribute in enumerate(deck.attributes):
        for digit, value in enumerate(attribute.values):
            forms = [value.code, value.word, value.plural, _NUMBERS.get(value.code, "")]
            for form in (*forms, *_ALSO.get(value.code, ())):
                if spelling := "".join(words_of(form)):
                    spellings.setdefault(spelling, set()).add((place, digit))
    return spellings


def _meanings(deck: Deck, word: str, whole: bool) -> set[Choice]:
    spellings = _spellings(deck)
    exact = spellings.get(word) or spellings.get(word.removesuffix("s"))
    if exact or whole or word.isdecimal():
        return exact or set()
    return {c for spelling, found in spellings.items() if spelling.startswith(word) for c in found}


def _is_filler(deck: Deck, word: str) -> bool:
    return word in _FILLERS or (deck.has_items and word in words_of(" ".join(deck.item)))


def _readings(deck: Deck, words: list[str], chosen: dict[int, int]) -> Iterator[dict[int, int]]:
    """Every way to give the words to different attributes. A value may be several words long."""
    if not words:
        yield chosen
        return
    filler = _is_filler(deck, words[0])
    used = False
    for end in range(len(words), 0, -1):
        for place, digit in _meanings(deck, "".join(words[:end]), whole=end > 1 or filler):
            if place not in chosen:
                used = True
                yield from _readings(deck, words[end:], {**chosen, place: digit})
    if filler and not used:
        yield from _readings(deck, words[1:], chosen)


def _by_words(deck: Deck, words: list[str]) -> set[int]:
    if deck.has_items and [w for w in words if not _is_filler(deck, w)] in (["empty"], ["no"]):
        return {0}
    # What all the deck's cards share may go unsaid: '2 circles' is a Baby Quads card.
    usual = deck.digits(deck.cards[0])
    unsaid = {
        place: 0 if deck.has_items else usual[place]
        for place, attribute in enumerate(deck.attributes)
        if deck.has_items or attribute not in deck.varying
    }
    found: set[int] = set()
    for count, reading in enumerate(_readings(deck, words, {})):
        if reading and len(digits := unsaid | reading) == len(usual):
            found.add(deck.card(digits[place] for place in range(len(usual))))
        if count > 500:
            break
    return found


def _trouble(deck: Deck, words: list[str]) -> str:
    """The end of the message for words that make no card."""
    words = [word for word in words if not _is_filler(deck, word)]
    strange = [word for word in words if not _meanings(deck, word, whole=False)]
    if strange:
        guesses = [nearest(w, _spellings(deck)) or w if w in strange else w for w in words]
        cards = [card for card in _by_words(deck, guesses) if card in deck]
        advice = f"Did you mean '{deck.code(cards[0])}'?" if len(cards) == 1 else _example(deck)
        return f": {quoted(strange[0])} is not on its cards. {advice}"
    named = {place for word in words for place, _ in _meanings(deck, word, whole=False)}
    lacking = [
        a.word for i, a in enumerate(deck.attributes) if a in deck.varying and i not in named
    ]
    if lacking and not deck.has_items:
        return f": it has no {listed(lacking)}. {_example(deck)}"
    return f": name each {deck.item[0] if deck.has_items else 'attribute'} once. {_example(deck)}"


def _example(deck: Deck) -> str:
    if deck.has_items:
        parts = f"any of {listed((a.word for a in deck.varying), 'and')}"
    else:
        shown = {value for card in deck.cards for value in deck.values(card)}
        parts = "; ".join(listed(v.word for v in a.values if v in shown) for a in deck.attributes)
    return f"A card is like {deck.code(deck.cards[len(deck.cards) * 2 // 5])}: {parts}."
