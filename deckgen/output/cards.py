"""Cards as the Python API hands them out: with their names, and able to show themselves."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import total_ordering
from typing import TYPE_CHECKING, Any, SupportsIndex, overload

from deckgen.decks.model import AnyDeck, Deck
from deckgen.engine.figures import Cell, Figure
from deckgen.errors import CardError
from deckgen.messages import Message
from deckgen.output import writers
from deckgen.pages.look import Look

if TYPE_CHECKING:
    from deckgen.layout.flow import Block

NOTEBOOK_WIDTH = 178.0


@total_ordering
@dataclass(frozen=True)
class Card:
    """One card. Any job takes it in place of its code, and Jupyter draws it.

    Cards sort in the deck's order and add as vectors. A sum may be no card of its deck: then its
    code is its vector, and it can only be added to further.
    """

    code: str
    label: str = field(compare=False)
    """Its letter in a puzzle, if it has one."""
    _deck: AnyDeck = field(repr=False, compare=False)
    _card: int = field(repr=False, compare=False)
    _look: Look = field(repr=False, compare=False)
    role: str | None = field(default=None, compare=False)
    """In a puzzle: 'table', 'given' or 'choice'."""
    position: tuple[int, int] | int | None = field(default=None, compare=False)
    """Its fixed place in a puzzle, if it has one."""

    @classmethod
    def of(cls, deck: AnyDeck, card: int, look: Look, label: str = "") -> "Card":
        return cls(deck.code(card), label, deck, card, look)

    @property
    def name(self) -> str:
        """The card in the theme's words: '2 yellow circles'. A Spot it! card lists its symbols."""
        return self._look.say(self._deck.spoken(self._real()))

    @property
    def attributes(self) -> dict[str, Any]:
        """As in the JSON. A Spot it! card has none."""
        return dict(self._deck.data(self._real()).get("attributes", {}))

    @property
    def symbols(self) -> tuple[str, ...]:
        """The names of a Spot it! card's symbols. Other cards have none."""
        return tuple(self._deck.data(self._card).get("symbols", ()))

    @property
    def vector(self) -> str | None:
        """Its bits or digits: '011010'. A Spot it! card has none."""
        return self._deck.vector(self._card) if isinstance(self._deck, Deck) else None

    @property
    def digits(self) -> tuple[int, ...]:
        """Its vector as numbers: (0, 1, 1, 0, 1, 0)."""
        return tuple(map(int, self.vector or ""))

    @property
    def in_deck(self) -> bool:
        return self._card in self._deck.cards

    def alike(self, vector: int) -> "Card":
        """Another vector of this card's deck, in the same look."""
        deck, _ = vectors_of([self])
        code = deck.code(vector) if vector in deck else deck.vector(vector)
        return Card(code, "", deck, vector, self._look)

    def _real(self) -> int:
        if not self.in_deck:
            raise CardError(
                Message(
                    "The sum {code} is not a card of {deck}.", code=self.code, deck=self._deck.name
                )
            )
        return self._card

    def __add__(self, other: "Card") -> "Card":
        if not isinstance(other, Card):
            return NotImplemented
        deck, vectors = vectors_of([self, other])
        return self.alike(deck.space.total(vectors))

    def __radd__(self, zero: int) -> "Card":
        """`sum` starts from 0."""
        return self if zero == 0 else NotImplemented

    def __neg__(self) -> "Card":
        deck, vectors = vectors_of([self])
        return self.alike(deck.space.complete(vectors))

    def __sub__(self, other: "Card") -> "Card":
        return self + -other if isinstance(other, Card) else NotImplemented

    def __lt__(self, other: "Card") -> bool:
        if not isinstance(other, Card):
            return NotImplemented
        return self != other and (self._card, self.code) < (other._card, other.code)

    def data(self) -> dict[str, Any]:
        """The card as JSON."""
        return ({"label": self.label} if self.label else {}) | self._deck.data(self._real())

    def __str__(self) -> str:
        return self.code

    def __repr__(self) -> str:
        return f"Card({self.code!r})"

    def _repr_svg_(self) -> str:
        return Cards([self])._repr_svg_()


class Cards(tuple[Card, ...]):
    """A tuple of cards that Jupyter draws together."""

    @classmethod
    def of(cls, deck: AnyDeck, cards: Iterable[int], look: Look) -> "Cards":
        return cls(Card.of(deck, card, look) for card in cards)

    @overload
    def __getitem__(self, index: SupportsIndex) -> Card: ...
    @overload
    def __getitem__(self, index: slice) -> "Cards": ...
    def __getitem__(self, index: Any) -> Any:
        found = super().__getitem__(index)
        return Cards(found) if isinstance(index, slice) else found

    def _repr_svg_(self) -> str:
        from deckgen.layout.flow import stack
        from deckgen.pages.figures.cells import prepare
        from deckgen.pages.figures.drawing import figure_block

        figures = [
            Figure(deck, "table", tuple(Cell(c._real(), c.label) for c in self if c._deck is deck))
            for deck in dict.fromkeys(card._deck for card in self)
        ]
        look = self[0]._look if self else Look()
        prepare(figures, look)
        size = 30.0 if len(self) == 1 else None
        blocks = [figure_block(figure, look, NOTEBOOK_WIDTH, size) for figure in figures]
        return notebook_svg(stack(blocks, 4), look, [figure.deck for figure in figures])


def vectors_of(cards: Sequence[Card]) -> tuple[Deck, list[int]]:
    """The first card's deck, and all the cards as its vectors."""
    deck = cards[0]._deck
    for card in cards:
        if not isinstance(card._deck, Deck):
            raise CardError(
                Message("{deck} cards have no vectors to compute with.", deck=card._deck.name)
            )
        assert isinstance(deck, Deck)
        if card._deck is not deck and _codes(card._deck) != _codes(deck):
            raise CardError(
                Message(
                    "{first} is a card of {deck}, and {card} of {other_deck}. Compute with cards "
                    "of one deck.",
                    first=cards[0],
                    deck=deck.name,
                    card=card,
                    other_deck=card._deck.name,
                )
            )
    assert isinstance(deck, Deck)
    return deck, [card._card for card in cards]


def _codes(deck: Deck) -> list[tuple[int, list[str]]]:
    """Decks that agree in this give a vector the same meaning, whatever their themes."""
    return [(a.radix, [value.code for value in a.values]) for a in deck.attributes]


def notebook_svg(block: "Block", look: Look, decks: Iterable[AnyDeck]) -> str:
    from deckgen.pages.credits import tight_page
    from deckgen.scene import Printout

    return writers.write(Printout([tight_page(block, look, decks)]), "svg").decode()
