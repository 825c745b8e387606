"""A step in algebra: its cards' vectors, their sum, and their places on the grid."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import accumulate, pairwise

from deckgen.decks.grid import has_grid
from deckgen.decks.model import Deck
from deckgen.engine.figures import Cell, Figure, Step
from deckgen.layout.flow import Block, flowed
from deckgen.pages.figures.grids import grid_block
from deckgen.pages.look import Look
from deckgen.scene import Item, Path
from deckgen.scene.geometry import polyline
from deckgen.text import lines
from deckgen.wording import Phrase

_GRID_CARD = 10.5
_WIDEST_GRID = 56.0


def as_vectors(steps: Sequence[Step]) -> tuple[Step, ...]:
    """For a key with nothing to add up: its first figure again, in digits and on the grid."""
    figure = next((step.figure for step in steps if step.figure), None)
    if not figure or not isinstance(figure.deck, Deck) or any(step.summed for step in steps):
        return ()
    cells = tuple(replace(cell, shown="bits") for cell in figure.cells)
    digits = Phrase("sheets", "as_vectors")
    if figure.arrangement == "grid":
        return (Step(digits, Figure(figure.deck, "table", cells)),)
    again = [Step(digits, Figure(figure.deck, figure.arrangement, cells))]
    if has_grid(figure.deck):
        again.append(Step(Phrase("sheets", "on_grid"), Figure(figure.deck, "grid", cells)))
    return tuple(again)


def sum_block(step: Step, deck: Deck, look: Look, width: float) -> Block:
    deck = step.figure.deck if step.figure and isinstance(step.figure.deck, Deck) else deck
    labels = {cell.card: cell.label for cell in step.figure.cells} if step.figure else {}
    cells = tuple(Cell(card, labels.get(card, "")) for card in step.summed)
    parts = [_addition(deck, cells, look).within(width)]
    if has_grid(deck):
        room = min(width, _WIDEST_GRID * look.scale)
        parts.append(grid_block(Figure(deck, "grid", cells), look, room, _GRID_CARD * look.scale))
    return flowed(parts, width, 6, 2.5, "top")


def _addition(deck: Deck, cells: tuple[Cell, ...], look: Look) -> Block:
    """Long addition, with the digits of each attribute together."""
    style, caption = look.style("reason"), look.style("caption")
    name = look.say(Phrase("sheets", "sum", {"base": deck.space.base}))
    left = lines.width(name, caption) + 2.5
    cuts = [0, *accumulate(2 if attribute.radix == 4 else 1 for attribute in deck.attributes)]

    def spaced(card: int) -> str:
        vector = deck.vector(card)
        return "  ".join(vector[a:b] for a, b in pairwise(cuts))

    cards = [cell.card for cell in cells if cell.card is not None]
    items: list[Item] = []
    y = 0.0
    for cell, card in zip(cells, cards, strict=True):
        y += style.leading
        items.append(lines.line(spaced(card), left, y, style))
        if cell.label:
            items.append(lines.line(cell.label, left - 2.5, y, caption, "right"))
    total = lines.line(
        spaced(deck.space.total(cards)), left, y + style.leading + 1.2, look.style("reason")
    )
    right = left + total.width
    items.append(Path(polyline((left - 0.5, y + 1.7), (right + 0.5, y + 1.7)), None, style.color))
    items += [lines.line(name, 0, total.y, caption), total]
    return Block(right + 0.5, total.y + 1, items).unmirrored()
