"""The plan of a lesson, as a table."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from deckgen.layout.flow import Block, beside, paragraph, text_area
from deckgen.layout.page_style import Role
from deckgen.pages.book.prose import heading_block
from deckgen.pages.look import Look
from deckgen.pages.worksheet.keys import stripe
from deckgen.wording import Phrase

_COLUMNS = ("start", "minutes", "section", "puzzles", "page")
_NARROW = 17.0
_PAD = 2.0


@dataclass(frozen=True)
class Entry:
    title: str
    minutes: int
    puzzles: range
    page: int | None


def timetable_blocks(entries: Sequence[Entry], look: Look) -> list[Block]:
    """A column that would be empty is left out."""
    rows, clock = [], 0
    for entry in entries:
        numbers = "–".join(map(str, dict.fromkeys((*entry.puzzles[:1], *entry.puzzles[-1:]))))
        start = f"{clock // 60}:{clock % 60:02}" if entry.minutes else ""
        rows.append((start, str(entry.minutes or ""), entry.title, numbers, str(entry.page or "")))
        clock += entry.minutes
    shown = [place for place in range(len(_COLUMNS)) if any(row[place] for row in rows)]
    width = text_area(look.paper).width
    wide = width - 2 * _PAD - (len(shown) - 1) * (_NARROW + _PAD)

    def drawn(cells: Sequence[str], role: Role) -> Block:
        style = look.style(role)
        row = beside(
            [
                paragraph(cells[place], style, wide)
                if _COLUMNS[place] == "section"
                else paragraph(cells[place], style, _NARROW, "center")
                for place in shown
            ],
            _PAD,
        )
        return Block(width, row.height + 1.4, [row.at(_PAD, 0.7)])

    heads = drawn([look.say(Phrase("books", f"column_{name}")) for name in _COLUMNS], "caption")
    total = look.say(Phrase("books", "total", {"minutes": clock})) if clock else ""
    blocks = [heading_block(look.say(Phrase("books", "plan")), look, total)]
    blocks.append(replace(heads, space=1, keep=True))
    for number, row in enumerate(drawn(cells, "rule") for cells in rows):
        blocks.append(replace(row, items=[stripe(number, width, row.height, look), *row.items]))
    return blocks
