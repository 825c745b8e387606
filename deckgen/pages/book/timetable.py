"""The plan of a lesson, as a table."""

from collections.abc import Mapping
from dataclasses import replace

from deckgen.document.model import Timetable
from deckgen.layout.flow import Block, beside, paragraph, text_area
from deckgen.layout.page_style import Role
from deckgen.pages.book.prose import heading_block
from deckgen.pages.look import Look
from deckgen.pages.worksheet.keys import stripe
from deckgen.wording import Phrase

_NARROW = 17.0
_PAD = 2.0


def timetable_blocks(timetable: Timetable, look: Look) -> list[Block]:
    width, columns = text_area(look.paper).width, timetable.rows[0].keys()
    wide = width - 2 * _PAD - (len(columns) - 1) * (_NARROW + _PAD)

    def drawn(cells: Mapping[str, str], role: Role) -> Block:
        style = look.style(role)
        row = beside(
            [
                paragraph(text, style, wide)
                if column == "section"
                else paragraph(text, style, _NARROW, "center")
                for column, text in cells.items()
            ],
            _PAD,
        )
        return Block(width, row.height + 1.4, [row.at(_PAD, 0.7)])

    heads = drawn({c: look.say(Phrase("books", f"column_{c}")) for c in columns}, "caption")
    blocks = [heading_block(look.say(Phrase("books", "plan")), look, timetable.total)]
    blocks.append(replace(heads, space=1, keep=True))
    for number, row in enumerate(drawn(cells, "rule") for cells in timetable.rows):
        blocks.append(replace(row, items=[stripe(number, width, row.height, look), *row.items]))
    return blocks
