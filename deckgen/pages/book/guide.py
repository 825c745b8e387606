"""A book's guide on paper."""

from collections.abc import Sequence
from dataclasses import replace

from deckgen.document.model import (
    Answers,
    Document,
    Part,
    Prompt,
    Prose,
    Section,
    SharedHint,
    Subheading,
    Timetable,
)
from deckgen.engine.figures import Step
from deckgen.layout import fitting
from deckgen.layout.flow import Block, text_area
from deckgen.pages.book import prose
from deckgen.pages.book.timetable import timetable_blocks
from deckgen.pages.framing import document_head, poured
from deckgen.pages.look import Look
from deckgen.pages.worksheet import keys
from deckgen.scene import Printout


def guide_pages(guide: Document, look: Look) -> Printout:
    look = look.in_columns()
    blocks = [document_head(guide, look)]
    for section in guide.sections:
        if section.title:
            blocks.append(prose.heading_block(section.title, look, section.aside))
        blocks += _body(section, look)
    return poured(guide, fitting.closed_up(blocks, look), look)


def _body(section: Section, look: Look) -> list[Block]:
    blocks: list[Block] = []
    parts = _joined(section.parts)
    for before, part, after in zip([None, *parts], parts, [*parts[1:], None], strict=False):
        with part.blame():
            drawn = _drawn(part, look)
        if isinstance(part, Subheading) and isinstance(after, Prompt):
            blocks = prose.led_to(blocks)
        if isinstance(part, Answers) and isinstance(before, Subheading | SharedHint):
            drawn[0] = replace(drawn[0], space=1 if isinstance(before, Subheading) else 2)
        blocks += drawn
    return blocks


def _drawn(part: Part, look: Look) -> list[Block]:
    match part:
        case Prose():
            return prose.prose_blocks(part.text, look, text_area(look.paper).width, "rule")
        case Timetable():
            return timetable_blocks(part, look)
        case Subheading():
            return [prose.label_block(part.text, look)]
        case Prompt():
            return prose.question_blocks(part.ask, part.expect, look)
        case SharedHint():
            return [replace(keys.hint_row(1, Step(text=part.text), look), space=1, keep=True)]
    return keys.answer_blocks(part, look)


def _joined(parts: Sequence[Part]) -> list[Part]:
    """Answers that follow each other become one part, so that narrow ones can stand abreast."""
    joined = list(parts[:1])
    for part in parts[1:]:
        last = joined[-1]
        if (
            isinstance(last, Answers)
            and isinstance(part, Answers)
            and (last.detail, last.first_hint) == (part.detail, part.first_hint)
        ):
            joined[-1] = replace(last, puzzles=[*last.puzzles, *part.puzzles])
        else:
            joined.append(part)
    return joined
