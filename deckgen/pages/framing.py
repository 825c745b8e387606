"""The head and the footer of any document on paper."""

from collections.abc import Iterable
from dataclasses import replace

from deckgen.document.model import Document
from deckgen.layout.flow import Block, paragraph, pour, stack, text_area
from deckgen.layout.page_frame import footer, title_block
from deckgen.pages.credits import credit_line
from deckgen.pages.look import Look
from deckgen.scene import Printout
from deckgen.text.lines import shrunk
from deckgen.wording import Phrase


def document_head(document: Document, look: Look) -> Block:
    if document.role:
        return title_block(document.role, look, document.title, aside=document.aside)
    above = document.subtitle or document.version
    if document.subtitle and document.version:
        above = look.say(Phrase("sheets", "aside", {"parts": (above, document.version)}))
    return title_block(document.title, look, above, True, document.student, out_of=document.out_of)


def poster_head(document: Document, look: Look) -> Block:
    """A large title in the middle. Nobody signs a poster, so it has no line for a name."""
    width = text_area(look.paper).width
    style = shrunk(
        document.title, replace(look.style("title"), points=36 * look.scale), width * 1.8
    )
    whose = paragraph(
        document.student or document.version, look.style("subheading"), width, "center"
    )
    return replace(
        stack([paragraph(document.title, style, width, "center"), whose, Block(0, 1)]), keep=True
    )


def poured(document: Document, blocks: Iterable[Block], look: Look, before: int = 0) -> Printout:
    """The blocks on pages with the document's footer, numbered after `before` others."""
    foot = footer(look, document.footer, credit_line(document.decks, look))
    pages = pour(blocks, look, lambda number, count: foot(number + before, count + before))
    return Printout(pages, ": ".join(filter(None, (document.title, document.role))), dpi=look.dpi)
