"""A class's marking key on paper."""

from dataclasses import replace

from deckgen.document.model import Document, Section
from deckgen.layout.flow import Block, text_area
from deckgen.pages.framing import document_head, poured
from deckgen.pages.look import Look
from deckgen.pages.worksheet.keys import answer_blocks
from deckgen.report import track
from deckgen.scene import Item, Path, Printout
from deckgen.scene.geometry import polyline
from deckgen.text import lines


def marking_pages(key: Document, look: Look) -> Printout:
    blocks = [document_head(key, look)]
    for section in track(key.sections, "Drawing the key"):
        blocks += _student(section, look)
    return poured(key, blocks, look)


def _student(section: Section, look: Look) -> list[Block]:
    """A line with the name, over the answers. They stay on one page."""
    width, name, aside = text_area(look.paper).width, section.title, section.aside
    fine = lines.shrunk(aside, look.style("fine"), width / 2)
    bold = lines.shrunk(name, look.style("label"), width - lines.width(aside, fine) - 8)
    baseline = look.style("label").leading
    items: list[Item] = [
        Path(polyline((0, 0), (width, 0)), None, look.theme.ink, 0.25),
        lines.line(name, 2, baseline, bold),
        lines.line(aside, width - 2, baseline, fine, "right"),
    ]
    head = Block(width, baseline + 1.8, items, space=2.5, keep=True, bookmark=name)
    *rows, last = (
        replace(row, space=0) for part in section.parts for row in answer_blocks(part, look)
    )
    return [head, *(replace(row, keep=True) for row in rows), last]
