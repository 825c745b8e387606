"""Why typed text is no card: as a refusal for whoever runs a job, and as a solver's verdict."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from deckgen.decks.model import Deck
from deckgen.errors import CardError, listed, quoted
from deckgen.grammar import ENGLISH
from deckgen.messages import Message, joined
from deckgen.wording import Phrase


class Sentence(NamedTuple):
    refusal: str
    verdict: Phrase


class Misread(CardError):
    def __init__(self, why: Sentence, advice: Sentence | None = None) -> None:
        super().__init__(joined([why.refusal, advice.refusal]) if advice else why.refusal)
        self.why, self.advice = why.verdict, advice.verdict if advice else ""

    def __reduce__(self) -> tuple[Any, ...]:
        return CardError, (str(self),)


def unreadable(deck: Deck, text: str) -> Misread:
    why = Message("{text} is not a card.", text=quoted(text))
    return Misread(_both(why, "unreadable", text), _example(deck))


def ambiguous(deck: Deck, text: str, cards: Sequence[int]) -> Misread:
    codes = listed(map(deck.code, cards[:6]))
    why = Message("{text} could be {cards}. Type more of it.", text=quoted(text), cards=codes)
    return Misread(_both(why, "ambiguous", text, cards=[_named(deck, c) for c in cards[:6]]))


def outside(deck: Deck, cards: set[int]) -> Misread:
    card = min(cards)
    why = Message("{card} is not in the {deck} deck.", card=deck.code(card), deck=deck.name)
    is_empty = deck.has_items and cards == {0}
    advice = _both(Message("Add {--empty-card}."), "add_empty") if is_empty else _example(deck)
    return Misread(_both(why, "outside", card=_named(deck, card), name=deck.name), advice)


def strange(deck: Deck, text: str, word: str, guesses: Sequence[int]) -> Misread:
    why = Message(
        "{text} is not a card of {deck}: {word} is not on its cards.",
        text=quoted(text),
        deck=deck.name,
        word=quoted(word),
    )
    advice = _example(deck)
    if len(guesses) == 1:
        guess = Message("Did you mean '{guess}'?", guess=deck.code(guesses[0]))
        advice = _both(guess, "guess", card=_named(deck, guesses[0]))
    return Misread(_both(why, "strange", text, name=deck.name, word=_shown(word)), advice)


def incomplete(deck: Deck, text: str, named: set[int]) -> Misread:
    """`named` has the places of the attributes that the text gives."""
    places = enumerate(deck.attributes)
    lacking = [a.word for place, a in places if a in deck.varying and place not in named]
    values = {"text": quoted(text), "deck": deck.name}
    if deck.has_items:
        why = Message(
            "{text} is not a card of {deck}: name each {item} once.", item=deck.item[0], **values
        )
    elif lacking:
        why = Message(
            "{text} is not a card of {deck}: it has no {attributes}.",
            attributes=listed(lacking),
            **values,
        )
    else:
        why = Message("{text} is not a card of {deck}: name each attribute once.", **values)
    block = "lacking" if lacking and not deck.has_items else "repeating"
    said = _both(why, block, text, name=deck.name, attributes=lacking, item=deck.nouns["item"])
    return Misread(said, _example(deck))


def _example(deck: Deck) -> Sentence:
    card = deck.cards[len(deck.cards) * 2 // 5]
    code, named = deck.code(card), _named(deck, card)
    if deck.has_items:
        items = [attribute.word for attribute in deck.varying]
        like = Message(
            "A card is like {card}: any of {items}.", card=code, items=listed(items, "and")
        )
        return _both(like, "example_items", card=named, items=items)
    shown = {value for each in deck.cards for value in deck.values(each)}
    values = [[v.word for v in attribute.values if v in shown] for attribute in deck.attributes]
    like = Message(
        "A card is like {card}: {values}.", card=code, values=joined(map(listed, values), "; ")
    )
    return _both(like, "example", card=named, values=values)


def _named(deck: Deck, card: int) -> Phrase | str:
    """A card's code is made of English words."""
    return deck.code(card) if deck.locale is ENGLISH else deck.spoken(card)


def _shown(text: str) -> str:
    return quoted(text)[1:-1]


def _both(refusal: str, block: str, text: str = "", **values: Any) -> Sentence:
    values["text"] = _shown(text)
    return Sentence(refusal, Phrase("kinds/verdicts", f"card_{block}", values))
