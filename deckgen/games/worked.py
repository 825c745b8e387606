"""Worked examples of the moves that are a game's own."""

from collections import Counter

from deckgen.decks.families import is_spot
from deckgen.decks.model import AnyDeck, Attribute, Deck, Value
from deckgen.engine.figures import Cell, Figure, Step
from deckgen.games.examples import Cards, fits, random_groups, said
from deckgen.rng import Rng

_GAMES_TRIED = 5
_LAST_CARDS = 7
_ROWS = [range(start, start + 4) for start in range(0, 16, 4)]
_LINES = [*_ROWS, *(range(start, 16, 4) for start in range(4)), range(0, 16, 5), range(3, 13, 3)]


def fourth_card(deck: Deck, rng: Rng) -> Step:
    """Three cards and the one that they need, which each attribute finds in its own way."""
    quads = random_groups(deck, 4, rng)
    quad = max(quads, key=lambda cards: len(set(deck.quad_type(cards))))
    needs = zip(deck.findings(quad), deck.values(quad[-1]), strict=True)
    text = said("fourth", needs=tuple(needs), card=deck.spoken(quad[-1]))
    return Step(said("fourth_heading"), _with_answer(deck, quad), text)


def hidden_card(deck: Deck, rng: Rng) -> Step:
    """The last seven cards of a game that was really played, and how they give the hidden one."""
    endings = [_ending(deck, rng) for _ in range(_GAMES_TRIED)]
    cards = max(endings, key=lambda ending: (_mixture(deck, ending), _variety(deck, ending)))
    if not _splits_up(deck, cards):
        raise AssertionError("The last cards do not give the hidden one.")
    named = zip(_unpaired(deck, cards[:-1]), deck.values(cards[-1]), strict=True)
    clues = [(attribute, odd, value) for (attribute, odd), value in named]
    text = said("hidden", clues=clues, card=deck.spoken(cards[-1]))
    return Step(said("hidden_heading", count=len(cards) - 1), _with_answer(deck, cards), text)


def _ending(deck: Deck, rng: Rng) -> Cards:
    """Take quads until the deck is out and seven cards are left: those, then the hidden card."""
    hidden, *pile = rng.shuffled(deck.cards)
    table: list[int] = []
    while len(pile) + len(table) > _LAST_CARDS:
        if quad := next(deck.space.zero_sums(table, 4), None):
            table = [kept for place, kept in enumerate(table) if place not in quad]
        else:
            table.append(pile.pop())
    return (*table, *pile, hidden)


def _splits_up(deck: Deck, cards: Cards) -> bool:
    """Whether each attribute splits into pairs and at most one four that are all different."""
    return all(len(odd) in (0, 4) for _, odd in _unpaired(deck, cards))


def _unpaired(deck: Deck, cards: Cards) -> list[tuple[Attribute, list[Value]]]:
    """For each attribute, the values that are left when pairs are crossed out."""
    columns = zip(deck.attributes, zip(*map(deck.values, cards), strict=True), strict=True)
    tallies = ((attribute, Counter(column)) for attribute, column in columns)
    return [(a, [value for value in a.values if tally[value] % 2]) for a, tally in tallies]


def _mixture(deck: Deck, cards: Cards) -> int:
    """2 if one attribute pairs off and another leaves four, so that an example shows both."""
    return len({len(odd) for _, odd in _unpaired(deck, cards)})


def _variety(deck: Deck, cards: Cards) -> int:
    """How many values show. An attribute that is the same on every card teaches nothing."""
    return sum(len(set(column)) for column in zip(*map(deck.values, cards), strict=True))


def _with_answer(deck: Deck, cards: Cards) -> Figure:
    return Figure(deck, "row", (*map(Cell, cards[:-1]), Cell(cards[-1], mark="answer")))


def match_around(deck: Deck, origin: int, rng: Rng) -> Step:
    """Five cards that match around the origin, with both ways for an attribute to come out."""
    groups = [cards for cards in random_groups(deck, 6, rng, origin) if not deck.groups(cards)]
    cards = max(groups, key=lambda group: _mixture(deck, group))
    if not _splits_up(deck, cards):
        raise AssertionError("The cards do not match around the origin.")
    skipped = deck.values(origin)
    left = [(a, [v for v in odd if v not in skipped]) for a, odd in _unpaired(deck, cards)]
    figure = Figure(deck, "row", (Cell(origin, mark="given"), *map(Cell, cards[1:])))
    return Step(said("around_heading", count=len(cards) - 1), figure, said("around", left=left))


def slide(deck: Deck, rng: Rng) -> Step:
    """A square with no quad in line, where moving row 2 to the right makes column 3 one."""
    row, marked = _ROWS[1], (2, 5, 10, 14)
    for quad in random_groups(deck, 4, rng):
        cards = rng.sample([card for card in deck.cards if card not in quad], 12)
        for place, card in zip(marked, quad, strict=True):
            cards.insert(place, card)
        if not any(fits(deck, [cards[place] for place in line]) for line in _LINES):
            cells = (Cell(card, mark="answer" if card in quad else "") for card in cards)
            figure = Figure(deck, "square", tuple(cells), move=tuple(row))
            return Step(None, figure, said("slide", row=2, column=3))
    raise AssertionError("Most squares have no quad in line.")


def fano_plane(deck: AnyDeck) -> Figure:
    """Seven cards whose lines are the matches, or seven symbols whose lines are the cards."""
    if not is_spot(deck):
        return Figure(deck, "fano", tuple(map(Cell, deck.cards)))
    lines = [deck.points(card) for card in deck.cards]

    def third(a: int, b: int) -> int:
        return next(sum(line) - a - b for line in lines if a in line and b in line)

    points = [0, 1, third(0, 1)]
    apex = next(point for point in range(7) if point not in points)
    points += [apex, *(third(apex, point) for point in points)]
    return Figure(deck, "fano", tuple(Cell(point, shown="symbol") for point in points))
