"""Cards as people type them: any language, case, order and plural, prefixes, bits or digits."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from functools import lru_cache

from deckgen.decks import card_words, misread
from deckgen.decks.catalog import ATTRIBUTE_DECKS, attribute_deck
from deckgen.decks.families import is_spot
from deckgen.decks.model import AnyDeck, Deck
from deckgen.decks.typed_words import any_language, bare_words, in_turn, plain_signs
from deckgen.errors import CardError, nearest, quoted
from deckgen.grammar import ENGLISH, Locale
from deckgen.messages import Message
from deckgen.wording import built_in

_MOST_WORDS = 30
_MOST_CHARACTERS = 1000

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
            message = Message(
                "{card} is given twice, as {first} and {second}. A deck has one of each card: "
                "leave one out.",
                card=deck.code(card),
                first=quoted(typed[card]),
                second=quoted(text),
            )
            raise CardError(message)
        typed[card] = text
    return list(typed)


def parse_card(deck: AnyDeck, text: str) -> int:
    """English comes first, then the deck's own language, and then all the others."""
    if is_spot(deck):
        return deck.card(text)
    assert isinstance(deck, Deck)
    if (card := english_card(deck, text)) is not None:
        return card
    if len(text) > _MOST_CHARACTERS or not bare_words(text):
        raise misread.unreadable(deck, text)
    found = _in_english(_english(deck), text)
    for locales in in_turn(deck.locale):
        for worded in (deck, *deck.synonyms):
            cards = {c for locale in locales for c in _in_language(worded, locale, text)}
            if len(inside := _inside(deck, cards)) > 1:
                inside = _as_printed(worded, inside, text) or inside
            if len(inside) == 1:
                return inside[0]
            if inside:
                raise misread.ambiguous(deck, text, inside)
            found = found or cards
    if inside := _inside(deck, found):
        raise misread.ambiguous(deck, text, inside)
    raise misread.outside(deck, found) if found else _trouble(deck, text)


def english_card(deck: Deck, text: str) -> int | None:
    """The card, if it can be told without opening another language."""
    for worded in (_english(deck), *deck.synonyms):
        if len(inside := _inside(deck, _in_english(worded, text))) == 1:
            return inside[0]
    return None


def _as_printed(deck: Deck, cards: list[int], text: str) -> list[int]:
    """A color and a background may share a word, which the order of a key's words tells apart."""
    for locale in any_language(deck.locale):
        wording = built_in(locale)
        worded = deck.unworded.reworded(wording.noun)
        names = {card: bare_words(wording.say(worded.spoken(card))) for card in cards}
        if found := [card for card in cards if names[card] == bare_words(text)]:
            return found
    return []


def _english(deck: Deck) -> Deck:
    return deck if deck.locale is ENGLISH else deck.unworded


def _inside(deck: Deck, cards: Iterable[int]) -> list[int]:
    return sorted(card for card in cards if card in deck)


def _in_english(deck: Deck, text: str) -> set[int]:
    words = words_of(plain_signs(text))
    if len(words) > _MOST_WORDS or not words:
        return set()
    digits = "".join(words)
    found = _by_vector(deck, digits) if re.fullmatch("[0-2]{2,}", digits) else None
    if found is None:
        found = _by_words(deck, words)
    # Where two attributes have values of one name, the order of a card's code tells them apart.
    return {card for card in found if card in deck and words_of(deck.code(card)) == words} or found


def _in_language(deck: Deck, locale: Locale, text: str) -> set[int]:
    tokens = card_words.lexicon(deck, locale).read(text)
    if len(tokens) > _MOST_WORDS:
        return set()
    return _cards(deck, card_words.readings(deck, locale, tokens))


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
            others = ENGLISH.typed.get(card_words.typed_key(value), ())
            for form in (value.code, value.word, value.plural, *others):
                if spelling := "".join(words_of(plain_signs(form))):
                    spellings.setdefault(spelling, set()).add((place, digit))
    return spellings


def _meanings(deck: Deck, word: str, whole: bool) -> set[Choice]:
    spellings = _spellings(deck)
    exact = spellings.get(word) or spellings.get(word.removesuffix("s"))
    if exact or whole or word.isdecimal():
        return exact or set()
    return {c for spelling, found in spellings.items() if spelling.startswith(word) for c in found}


def _is_filler(deck: Deck, word: str) -> bool:
    is_item = deck.has_items and word in words_of(" ".join(deck.item))
    return is_item or word in ENGLISH.typed["fillers"] or word in ENGLISH.typed["and"]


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
    said = " ".join(word for word in words if not _is_filler(deck, word))
    if deck.has_items and said in ENGLISH.typed["empty card"]:
        return {0}
    return _cards(deck, _readings(deck, words, {}))


def _cards(deck: Deck, readings: Iterable[dict[int, int]]) -> set[int]:
    # What all the deck's cards share may go unsaid: '2 circles' is a Baby Quads card.
    usual = deck.digits(deck.cards[0])
    unsaid = {
        place: 0 if deck.has_items else usual[place]
        for place, attribute in enumerate(deck.attributes)
        if deck.has_items or attribute not in deck.varying
    }
    found: set[int] = set()
    for count, reading in enumerate(readings):
        if reading and len(digits := unsaid | reading) == len(usual):
            found.add(deck.card(digits[place] for place in range(len(usual))))
        if count > 500:
            break
    return found


def _trouble(deck: Deck, text: str) -> CardError:
    """Why words make no card, in the language that knows the most of them."""
    english, words = _english(deck), words_of(plain_signs(text))
    if len(words) > _MOST_WORDS:
        return misread.unreadable(deck, text)
    words = [word for word in words if not _is_filler(english, word)]
    strange = [word for word in words if not _meanings(english, word, whole=False)]

    def unknown(locale: Locale) -> int:
        tokens = card_words.lexicon(deck, locale).read(text)
        return sum(len(token.text) for token in tokens if not token.meanings)

    best = min(any_language(deck.locale), key=unknown)
    if best is not ENGLISH and unknown(best) < min(unknown(ENGLISH), sum(map(len, strange))):
        return _trouble_in(deck, best, text)
    if strange:
        guesses = [nearest(w, _spellings(english)) or w if w in strange else w for w in words]
        return misread.strange(deck, text, strange[0], _inside(deck, _by_words(english, guesses)))
    named = {place for word in words for place, _ in _meanings(english, word, whole=False)}
    return misread.incomplete(deck, text, named)


def _trouble_in(deck: Deck, locale: Locale, text: str) -> CardError:
    lexicon = card_words.lexicon(deck, locale)
    tokens = lexicon.read(text)
    if strange := [token.text for token in tokens if not token.meanings]:
        guess = " ".join(nearest(token.text, lexicon) or token.text for token in tokens)
        cards = _inside(deck, _in_language(deck, locale, guess))
        return misread.strange(deck, text, strange[0], cards)
    named = {meaning.place for token in tokens for meaning in token.meanings}
    return misread.incomplete(deck, text, {place for place in named if place is not None})
