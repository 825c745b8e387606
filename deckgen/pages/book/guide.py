"""A book's guide on paper."""

from collections.abc import Iterator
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
from deckgen.layout.flow import Block, stack, text_area
from deckgen.pages.book import prose
from deckgen.pages.book.timetable import timetable_blocks
from deckgen.pages.framing import document_head, poured
from deckgen.pages.look import Look
from deckgen.pages.worksheet import keys
from deckgen.scene import Printout


def guide_pages(guide: Document, look: Look) -> Printout:
    blocks = [document_head(guide, look)]
    for section in guide.sections:
        if section.title:
            blocks.append(prose.heading_block(section.title, look, section.aside))
        blocks += _body(section, look)
    return poured(guide, fitting.closed_up(blocks, look), look)


def _body(section: Section, look: Look) -> list[Block]:
    blocks: list[Block] = []
    parts = [None, *section.parts, None]
    for before, part, after in zip(parts, section.parts, parts[2:], strict=False):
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
        case Answers() if part.detail != "brief":
            return list(_one_by_one(part, look))
    return keys.answer_blocks(part, look)


def _one_by_one(answers: Answers, look: Look) -> Iterator[Block]:
    """Each answer has the page's width, and its hints close under it."""
    for number, puzzle in enumerate(answers.puzzles, answers.first or 1):
        blocks = keys.key_blocks([puzzle], look, number, answers.detail == "algebra")
        if answers.first_hint and (hints := keys.hint_rows(puzzle, look)[answers.first_hint - 1 :]):
            close = stack([replace(hint, space=0.6) for hint in hints])
            blocks = [*prose.led_to(blocks), replace(close, space=2)]
        yield from blocks
