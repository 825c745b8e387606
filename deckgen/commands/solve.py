"""`deckgen solve`: the quads, sets or matches among cards typed in, with reasons."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import KW_ONLY, dataclass
from itertools import combinations
from math import comb
from typing import Annotated, Any

from deckgen import limits
from deckgen.algebra.matches import groups_among, minimal_matches
from deckgen.decks.families import is_spot
from deckgen.decks.model import MATCH, AnyDeck, Deck
from deckgen.errors import OptionError, blaming
from deckgen.grammar import ENGLISH
from deckgen.inputs.codes import deck_in_words
from deckgen.inputs.common import DECK, DeckChoice, WordOptions, open_deck, open_look
from deckgen.inputs.figures import labels_for, typed_cards
from deckgen.job import job
from deckgen.messages import Message
from deckgen.options import CardName, FilePath, Option, Unless
from deckgen.output.cards import Card, Cards
from deckgen.output.results import Report
from deckgen.pages.look import Look
from deckgen.wording import Phrase

Group = tuple[int, ...]
"""Places among the typed cards."""


@dataclass(frozen=True)
class SolveOptions(DeckChoice, WordOptions):
    cards: Annotated[
        Sequence[CardName],
        Option("Give the cards, such as 2-yellow-circle, 2-y-c or 011010.", "CARD", main=True),
    ]
    _: KW_ONLY
    deck: Annotated[FilePath, DECK] = "evenquads"
    match_size: Annotated[
        int | str | None,
        Option("Socks: find minimal matches of this many cards.", metavar="3..7|any"),
        Unless(
            lambda chosen, rule: (rule or chosen.usual_rule) not in ("match", ""),
            says="{--match-size} is for decks played by the match rule, such as socks, "
            "not {chosen.name}.",
        ),
    ] = None


class SolveResult(Report):
    _in_english: "Callable[[], SolveResult] | None" = None

    def __init__(
        self,
        deck: AnyDeck,
        cards: Cards,
        found: Sequence[tuple[Group, str]],
        remarks: Sequence[str],
        completion: Card | None = None,
    ) -> None:
        self.cards = cards
        self.answers = [[cards[place].label for place in group] for group, _ in found]
        self.reasons = [reason for _, reason in found]
        """For each answer, why it fits; on a Spot it! deck, the symbol that the two cards share."""
        self.completion = completion
        """The card that makes a quad, set or match of all those given, where one is lacking."""
        self._deck, self._remarks = deck, list(remarks)

    def data(self) -> dict[str, Any]:
        if self._in_english:
            return self._in_english().data()
        return {
            "deck": self._deck.name,
            "cards": [card.data() for card in self.cards],
            "answers": self.answers,
            "reasons": self.reasons,
            "completion": self.completion and self.completion.data(),
            "remarks": self._remarks,
        }

    def text(self) -> str:
        pad = len(self.cards[-1].label)
        cards = [f"{card.label:<{pad}}  {self._described(card)}" for card in self.cards]
        groups = [" ".join(answer) for answer in self.answers]
        pad = max(map(len, groups), default=0)
        found = [f"  {g:<{pad}}  {why}" for g, why in zip(groups, self.reasons, strict=True)]
        return "\n".join([*cards, "", *self._remarks, *found])

    def _described(self, card: Card) -> str:
        if isinstance(self._deck, Deck):
            return card.name
        return card._look.say(
            Phrase("solve", "spot_card", {"number": card.code, "name": card.name})
        )


@job(SolveOptions)
def solve(options: SolveOptions) -> SolveResult:
    """Find the quads, sets or matches among some cards, and say why they fit.

    If there is none, it says which attribute fails or which card is lacking. Spot it! cards are
    given by number, and it names the symbol that each two share.

      deckgen solve 1-red-square "2 Yellow Circles" 3-g-sp 4-blue-icosahedron
      deckgen solve --deck set 1-red-solid-oval 2-red-striped-diamond
      deckgen solve --deck socks red blue green red-blue-green --match-size any
    """
    look = open_look(options)
    deck = open_deck(options.deck, options, look)
    cards = typed_cards(deck, options.cards)
    if not cards:
        raise OptionError(Message("Give some cards, such as 2-yellow-circle."), "cards")
    size = _size(deck, options.match_size)
    result = _solved(deck, cards, size, look)
    if look.locale is not ENGLISH:
        english = look.in_language(ENGLISH)
        result._in_english = lambda: _solved(deck_in_words(deck, english), cards, size, english)
    return result


def _solved(deck: AnyDeck, cards: list[int], size: int | None, look: Look) -> SolveResult:
    labels = labels_for(len(cards))
    views = Cards(Card.of(deck, card, look, name) for card, name in zip(cards, labels, strict=True))
    if is_spot(deck):
        limits.SOLVE_ANSWERS.check(comb(len(cards), 2), option="cards")
        pairs = combinations(range(len(cards)), 2)
        shared = [((a, b), deck.shared(cards[a], cards[b]).word) for a, b in pairs]
        remark = Phrase("solve", "shared" if shared else "one_card")
        return SolveResult(deck, views, shared, [look.say(remark)])
    assert isinstance(deck, Deck)
    with blaming("cards"):
        if size == deck.rule.size:
            groups = groups_among(deck.space, cards, size, limits.SOLVE_ANSWERS)
        else:
            groups = minimal_matches(cards, size, limits.SOLVE_ANSWERS)
    found = [(group, look.say(deck.reason([cards[i] for i in group]))) for group in groups]
    values = {"deck": deck, "rule": deck.rule, "size": size, "sized": deck.rule is MATCH}
    values |= {"cards": len(cards), "count": len(found)}
    lacking = None if found else _lacking(deck, cards, size)
    advice = [("found", {})] if found else _advice(deck, cards, size, lacking)
    remarks = [look.say(Phrase("solve", block, values | more)) for block, more in advice]
    completion = None if lacking is None else Card.of(deck, lacking, look)
    return SolveResult(deck, views, found, remarks, completion)


def _size(deck: AnyDeck, given: str | int | None) -> int | None:
    """How many cards make a group. None is any number."""
    if not isinstance(deck, Deck):
        return 2
    if given is None:
        return deck.rule.size
    text, most = str(given).strip().lower(), len(deck.varying) + 1
    if text == "any":
        return None
    if text not in map(str, range(3, most + 1)):
        raise OptionError(
            Message(
                "A minimal match of {deck} has 3 to {most} cards: give {--match-size} one of "
                "those, or any.",
                deck=deck.name,
                most=most,
            ),
            "match_size",
        )
    return int(text)


def _lacking(deck: Deck, cards: list[int], size: int | None) -> int | None:
    card = deck.space.complete(cards)
    is_one_short = len(cards) > 1 if size is None else len(cards) == size - 1
    return card if is_one_short and card in deck and card not in cards else None


def _advice(
    deck: Deck, cards: list[int], size: int | None, lacking: int | None
) -> Iterator[tuple[str, dict[str, Any]]]:
    """What is worth knowing about cards that hold no group, as blocks of the template."""
    labels, count, least = labels_for(len(cards)), len(cards), size or deck.rule.size
    fails = count == size and deck.space.total(cards)
    if count >= least and not fails:
        yield "none", {}
    if deck.rule is MATCH and size and (match := _some_match(cards)):
        yield "other_size", {"labels": [labels[place] for place in match]}
    if lacking is not None:
        yield "completes", {"card": deck.spoken(lacking)}
    elif count < least:
        yield "incomplete" if count == least - 1 else "too_few", {"size": least}
    elif fails:
        yield "fails", {"reason": deck.reason(cards)}
        for label, old in zip(labels, cards, strict=True):
            new = deck.space.complete(card for card in cards if card != old)
            if new in deck and new not in cards:
                yield "swap", {"label": label, "card": deck.spoken(new)}
    elif size == deck.rule.size:
        taken = {*cards, *map(deck.space.complete, combinations(cards, size - 1))}
        free = [card for card in deck.cards if card not in taken]
        yield "room", {"count": len(free), "card": deck.spoken(free[0]) if free else ""}


def _some_match(cards: list[int]) -> Group:
    """The first minimal match that the cards close, found by elimination."""
    basis: list[tuple[int, int]] = []
    for place, card in enumerate(cards):
        rest, used = card, 1 << place
        for vector, makers in basis:
            if rest ^ vector < rest:
                rest, used = rest ^ vector, used ^ makers
        if rest:
            basis.append((rest, used))
        elif card:
            return tuple(i for i in range(place + 1) if used >> i & 1)
    return ()
