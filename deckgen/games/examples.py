"""Examples and non-examples, picked by chance and judged afresh by the worded rule."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from deckgen.decks.model import MATCH, Deck
from deckgen.engine.figures import Cell, Figure
from deckgen.rng import Rng
from deckgen.wording import Phrase

if TYPE_CHECKING:
    from deckgen.decks.spot import SpotDeck

Cards = tuple[int, ...]

_TRIES = 120


@dataclass(frozen=True)
class Example:
    fits: bool
    figure: Figure
    verdict: Phrase
    reason: Phrase
    symbol: Figure | None = None
    """On Spot it! cards, the symbol that is called."""


def said(block: str, **values: object) -> Phrase:
    return Phrase("rules/examples", block, values)


def fits(deck: Deck, cards: Sequence[int]) -> bool:
    """By the rule as a sheet words it. Groups are made by algebra, so this is a second opinion."""
    return all(finding.pattern != "broken" for finding in deck.findings(cards))


def random_groups(deck: Deck, size: int, rng: Rng, origin: int | None = None) -> list[Cards]:
    """Some groups of this size, perhaps with repeats. Each starts with the origin, if given."""
    start = () if origin is None else (origin,)
    groups = []
    for _ in range(_TRIES):
        some = (*start, *(rng.choice(deck.cards) for _ in range(size - 1 - len(start))))
        group = (*some, deck.space.complete(some))
        if group[-1] in deck and len(set(group)) == size:
            groups.append(group)
    return groups


def group_examples(
    deck: Deck, rng: Rng, origin: int | None = None, any_size: bool = False
) -> tuple[Example, ...]:
    """Two that fit and two that just fail to, as far as the deck has them, turn about."""
    size = deck.rule.size
    groups = random_groups(deck, size, rng, origin)
    if deck.rule is MATCH:
        groups = [group for group in groups if 0 not in group]
    if not groups:
        return ()
    larger = [g for g in random_groups(deck, 5, rng) if _is_minimal(deck, g)] if any_size else []
    first = max(groups, key=lambda group: _variety(deck, group))
    second = max(larger or groups, key=lambda group: _contrast(deck, group, first))
    misses = [miss for group in groups[-8:] for miss in _near_misses(deck, group)]
    chosen = [first, *_best(misses, lambda m: _lopsidedness(deck, m)), second]
    others = [
        m for m in misses if _flaw(deck, m) != _flaw(deck, chosen[1]) and m[1] != chosen[1][1]
    ]
    chosen += _best(others, lambda miss: -_lopsidedness(deck, miss))
    unlike = {frozenset(cards): cards for cards in chosen}
    return tuple(_judged(deck, cards, origin) for cards in unlike.values())


def _best(choices: Sequence[Cards], merit: Callable[[Cards], int]) -> list[Cards]:
    return [max(choices, key=merit)] if choices else []


def _variety(deck: Deck, cards: Cards) -> int:
    """A first example shows every pattern; with items, a few of them, so that pairs stand out."""
    findings = deck.findings(cards)
    if deck.has_items:
        return -abs(sum(finding.counts[0][1] for finding in findings) - 2 * len(cards))
    patterns = [f.pattern for f in findings if f.attribute in deck.varying]
    return 9 * len(set(patterns)) - abs(2 * patterns.count("same") - len(patterns))


def _contrast(deck: Deck, cards: Cards, first: Cards) -> tuple[int, ...]:
    """A second example shows what beginners miss: nothing alike, the empty card, four of a sock."""
    findings = deck.findings(cards)
    if deck.has_items:
        fours = sum(finding.counts[0][1] == 4 for finding in findings)
        surprise = (fours == 1) + (0 in cards) * 2
    else:
        surprise = sum(len(finding.counts) for finding in findings)
    return set(cards) != set(first), surprise, -len(set(cards) & set(first))


def _is_minimal(deck: Deck, cards: Cards) -> bool:
    return 0 not in cards and not deck.groups(cards)


def _near_misses(deck: Deck, group: Cards) -> Iterator[Cards]:
    """The group with one attribute of its last card changed."""
    digits = deck.digits(group[-1])
    for place, attribute in enumerate(deck.attributes):
        for digit in range(len(attribute.values)):
            card = deck.card((*digits[:place], digit, *digits[place + 1 :]))
            if card in deck and card not in group and (card or not deck.has_items):
                yield (*group[:-1], card)


def _flaw(deck: Deck, cards: Cards) -> str:
    return next(f.attribute.name for f in deck.findings(cards) if f.pattern == "broken")


def _lopsidedness(deck: Deck, cards: Cards) -> int:
    """Three alike and one apart is one way to fail; a pair and two singles is the other."""
    return max(f.counts[0][1] for f in deck.findings(cards) if f.pattern == "broken")


def _judged(deck: Deck, cards: Cards, origin: int | None) -> Example:
    verdict = fits(deck, cards)
    if verdict != (deck.space.total(cards) == 0):
        raise AssertionError(f"The worded rule and the algebra disagree on {cards}.")
    cells = tuple(Cell(card, mark="given" if card == origin else "") for card in cards)
    heading = said("verdict", fits=verdict, rule=deck.rule.name)
    return Example(verdict, Figure(deck, "row", cells), heading, _reason(deck, cards))


def _reason(deck: Deck, cards: Cards) -> Phrase:
    """Every attribute of cards that fit; of cards that do not, only the one that fails."""
    findings = [finding for finding in deck.findings(cards) if finding.attribute in deck.varying]
    for finding in findings:
        if finding.pattern == "broken":
            shown = (value for card in cards for value in deck.values(card))
            values = [value for value in shown if any(value is v for v in finding.attribute.values)]
            item = deck.item if deck.has_items else None
            return said("flaw", attribute=finding.attribute, values=values, item=item)
    whole = deck.reason(cards)
    return said("reason", reason=replace(whole, values={**whole.values, "findings": findings}))


def spot_examples(deck: "SpotDeck", rng: Rng) -> tuple[Example, ...]:
    """Two cards with the symbol that they share, and two with a symbol that only one has."""
    examples = []
    for is_right in (True, False):
        pair = rng.sample(deck.cards, 2)
        first, second = map(deck.points, pair)
        point = rng.choice([p for p in first if (p in second) == is_right])
        symbol = Cell(point, mark="answer" if is_right else "crossed", shown="symbol")
        figure = Figure(deck, "row", tuple(map(Cell, pair)))
        verdict = deck.symbols[point] is deck.shared(*pair)
        words = said("call", fits=verdict), said("symbol", fits=verdict)
        examples.append(Example(verdict, figure, *words, Figure(deck, "row", (symbol,))))
    return tuple(examples)
