"""A hint or an answer, shown on the question's own cards."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from deckgen.engine.figures import Cell, Figure


class Marked(NamedTuple):
    figures: tuple[Figure, ...]
    inset: Figure | None = None
    """What the step shows that has no place among them, such as the symbol that two cards share."""


def marked(figures: Sequence[Figure], step: Figure) -> Marked:
    """The question's figures, in which what the step shows is ringed and the rest is faded."""
    if step.arrangement not in ("row", "table"):
        return _with_board(figures, step)
    present = {(c.card, c.shown) for f in figures if f.deck == step.deck for c in f.cells}
    known = {(c.card, c.shown): c for c in step.cells if (c.card, c.shown) in present}
    new = [cell for cell in step.cells if (cell.card, cell.shown) not in present]
    is_choice = bool(known) and any(card is not None for card, _ in present - known.keys())
    has_given = any(cell.mark == "given" for cell in known.values())
    is_crossing = any(cell.mark == "crossed" for cell in known.values())

    def shown(cell: Cell, figure: Figure) -> Cell:
        if figure.deck != step.deck or figure.arrangement == "grid":
            return cell
        if cell.card is None and new:
            return replace(new.pop(0), label=cell.label, mark="answer")
        if own := known.get((cell.card, cell.shown)):
            mark = "crossed" if own.mark == "crossed" else "answer" if is_choice else own.mark
            return replace(cell, mark=mark or cell.mark)
        is_faded = is_choice and not is_crossing and (has_given or cell.mark != "given")
        return replace(cell, mark="faded") if is_faded else cell

    changed = tuple(replace(f, cells=tuple(shown(cell, f) for cell in f.cells)) for f in figures)
    return Marked(changed, Figure(step.deck, "row", tuple(new)) if new else None)


def _with_board(figures: Sequence[Figure], board: Figure) -> Marked:
    """The step's board takes the place of the question's."""
    if all(figure.arrangement != board.arrangement for figure in figures):
        return Marked(tuple(figures), board)
    return Marked(
        tuple(
            replace(board, caption=f.caption) if f.arrangement == board.arrangement else f
            for f in figures
        )
    )
