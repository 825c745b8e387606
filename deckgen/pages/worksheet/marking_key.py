"""A class's marking key on paper."""

from dataclasses import replace

from deckgen.document.model import Answers, Document, Section
from deckgen.layout.flow import Block, text_area
from deckgen.messages import Message
from deckgen.pages.framing import document_head, poured
from deckgen.pages.look import Look
from deckgen.pages.worksheet.keys import KeyLine, key_columns, key_lines, key_rows
from deckgen.report import track
from deckgen.scene import Item, Path, Printout
from deckgen.scene.geometry import polyline
from deckgen.text import lines


def marking_pages(key: Document, look: Look) -> Printout:
    """All students' answers stand in the same columns, so that the eye can run down them."""
    look = replace(look, scale=1).in_columns()  # Large print is for the students.
    entries = [_entries(section, look) for section in key.sections]
    columns = key_columns([entry for own in entries for entry in own], look)
    blocks = [document_head(key, look)]
    for section, own in zip(track(key.sections, Message("Drawing the key")), entries, strict=True):
        *rows, last = key_rows(own, columns, look)
        blocks += [_name(section, look), *(replace(row, keep=True) for row in rows), last]
    return poured(key, blocks, look)


def _entries(section: Section, look: Look) -> list[KeyLine]:
    answers = (part for part in section.parts if isinstance(part, Answers))
    return [entry for part in answers for entry in key_lines(part.puzzles, look, part.first)]


def _name(section: Section, look: Look) -> Block:
    width, name, aside = text_area(look.paper).width, section.title, section.aside
    fine = lines.shrunk(aside, look.style("fine"), width / 2)
    bold = lines.shrunk(name, look.style("label"), width - lines.width(aside, fine) - 8)
    baseline = look.style("label").leading
    items: list[Item] = [
        Path(polyline((0, 0), (width, 0)), None, look.theme.ink, 0.25),
        lines.line(name, 2, baseline, bold),
        lines.line(aside, width - 2, baseline, fine, "right"),
    ]
    return Block(width, baseline + 1.8, items, space=2.5, keep=True, bookmark=name)
