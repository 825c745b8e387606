"""One student's part of a marking key."""

from collections.abc import Sequence
from dataclasses import replace

from deckgen.engine.model import Puzzle
from deckgen.layout.flow import Block, text_area
from deckgen.pages.look import Look
from deckgen.pages.worksheet.keys import compact_key_blocks
from deckgen.scene import Item, Path
from deckgen.scene.geometry import polyline
from deckgen.text import lines


def marking_blocks(
    name: str, notes: Sequence[str], puzzles: Sequence[Puzzle], look: Look
) -> list[Block]:
    """A line with the name and a few `notes`, over the answers. They stay on one page."""
    width = text_area(look.paper).width
    aside = " · ".join(filter(None, notes))
    fine = lines.shrunk(aside, look.style("fine"), width / 2)
    bold = lines.shrunk(name, look.style("label"), width - lines.width(aside, fine) - 8)
    baseline = look.style("label").leading
    items: list[Item] = [
        Path(polyline((0, 0), (width, 0)), None, look.theme.ink, 0.25),
        lines.line(name, 2, baseline, bold),
        lines.line(aside, width - 2, baseline, fine, "right"),
    ]
    head = Block(width, baseline + 1.8, items, space=2.5, keep=True, bookmark=name)
    *rows, last = (replace(row, space=0) for row in compact_key_blocks(puzzles, look))
    return [head, *(replace(row, keep=True) for row in rows), last]
