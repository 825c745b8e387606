"""A game's rules as blocks, and as a sheet of one page."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import chain

from deckgen.games.rulebook import Rulebook, RuleSection
from deckgen.layout.fitting import on_fewest_pages
from deckgen.layout.flow import Block, beside, paragraph, pour, stack, text_area, zoom
from deckgen.layout.page_frame import PANEL_PADDING, footer, panel, title_block
from deckgen.pages.credits import credit_line
from deckgen.pages.figures.cells import prepare
from deckgen.pages.figures.drawing import figure_block
from deckgen.pages.figures.steps import GUTTER, step_block
from deckgen.pages.look import Look
from deckgen.pages.rules.parts import about, card_width, example_block, section_words
from deckgen.pages.rules.scores import score_blocks
from deckgen.pages.rules.setup import setup_block
from deckgen.scene import Page
from deckgen.wording import Phrase

_CARD = 10.5
_EXAMPLE_CARD = 11.5
_LEAST_EXAMPLE = 51.0
_PICTURE_SHARE = 0.43
_LEAST_TEXT = 60.0
"""Narrower than this, words go above their picture and not beside it."""
_SMALLEST_SCALE = 0.72
_BOOK_HEADING = 14.0
_FULL_SCALES = (1.24, 1.18, 1.12, 1.08, 1.04, 1.0, 0.96)
_BRIEF_SCALES = (1.08, 1.04, 1.0, 0.96, 0.92, 0.88, 0.84)


def rules_sheet(book: Rulebook, look: Look) -> list[Page]:
    """One page, in the largest type that fits. Only a paper that is too small takes more."""
    look = look.in_columns()
    area = text_area(look.paper)

    def drawn(shown: Rulebook, scale: float) -> list[Block]:
        sized = replace(look, scale=scale)
        title = title_block(look.say(book.game.title), sized, about(book, look, book.deck.title))
        blocks = [title, *_body(shown, sized, area.width)]
        spare = area.height - stack(blocks).height
        return _spaced_out(blocks, spare, sized) if spare >= 0 else blocks

    tries = [(book, s) for s in _FULL_SCALES] + [(book.brief(), s) for s in _BRIEF_SCALES]
    legible = (drawn(shown, s) for shown, s in tries if s * zoom(look.paper) >= _SMALLEST_SCALE)
    foot = footer(look, [look.say(book.game.credit)], credit_line([book.deck], look))
    return pour(on_fewest_pages(legible, look.paper), look, foot)


def rules_blocks(book: Rulebook, look: Look) -> list[Block]:
    """A game's rules for a book, to pour under a heading, and its score sheet if it has one."""
    width, values = (
        text_area(look.paper).width,
        {"about": about(book, look), "credit": book.game.credit},
    )
    opening = look.say(Phrase("rules/common", "opening", values))
    return [
        replace(paragraph(opening, look.style("small"), width), keep=True),
        *_book_body(book, look),
        *(score_blocks(book.game, look) if book.game.score_sheet else ()),
    ]


def _book_body(book: Rulebook, look: Look) -> list[Block]:
    """Rules that would run a few lines over a page are set a little smaller, to lie by the game."""
    area = text_area(look.paper)
    usual = _body(book, look, area.width, area.height / 2)
    room = area.height - _BOOK_HEADING
    if look.scale == 1 and room < stack(usual).height < 1.2 * room:
        smaller = _body(book, replace(look, scale=0.9), area.width, area.height / 2)
        if stack(smaller).height <= room and zoom(look.paper) >= 0.85:
            return smaller
    return usual


def _spaced_out(blocks: Sequence[Block], spare: float, look: Look) -> list[Block]:
    """Some of the room that is left over goes between the sections."""
    starts = [block.space > 2.5 * look.scale for block in blocks]
    more = min(3.0, 0.99 * spare / sum(starts))
    return [
        replace(b, space=b.space + more * start) for b, start in zip(blocks, starts, strict=True)
    ]


def _body(book: Rulebook, look: Look, width: float, tallest: float = math.inf) -> list[Block]:
    """The summary and the sections, to pour. `tallest` limits a column of pictures."""
    rule, *sections = book.sections
    prepare((example.figure for example in rule.examples), look)
    summary = paragraph(look.say(book.game.summary), look.style("subheading"), width)
    blocks = [replace(summary, space=0.5, keep=True), _rule(book, rule, look, width)]
    if width * (1 - _PICTURE_SHARE) - GUTTER >= _LEAST_TEXT * look.scale:
        abreast = _round_pictures(book, sections, look, width)
        if abreast[0].height <= tallest:
            return blocks + abreast
    for section in sections:
        blocks += chain(*_parts([section], look, width), _pictures(book, section, look, width))
    return blocks


def _rule(book: Rulebook, section: RuleSection, look: Look, width: float) -> Block:
    """The rule in a panel: examples on the left and non-examples on the right, if there is room."""
    room = width - 2 * PANEL_PADDING
    across = 2 if room >= 2 * _LEAST_EXAMPLE * look.scale else 1
    each = (room + GUTTER) / across - GUTTER
    drawn = [
        example_block(book, e, look, each, _EXAMPLE_CARD * look.scale) for e in section.examples
    ]
    rows = [beside(drawn[i : i + across], GUTTER) for i in range(0, len(drawn), across)]
    text = stack([*chain(*section_words(section, look, room))])
    content = stack([text, *rows], 2.2 * look.scale)
    return replace(panel(content, look), space=3.2 * look.scale)


def _round_pictures(
    book: Rulebook, sections: Sequence[RuleSection], look: Look, width: float
) -> list[Block]:
    """The pictures in a column at the right. The words run beside them, then on below."""
    most = width * _PICTURE_SHARE
    pictures = [picture for section in sections for picture in _pictures(book, section, look, most)]
    side = stack([Block(0, 0), replace(stack(pictures, align="center"), space=1.5)])
    text: list[Block] = []
    below = _parts(sections, look, width)
    for part in _parts(sections, look, width - side.width - GUTTER):
        if stack(text).height + part[0].space >= side.height:
            break
        text += part
        del below[0]
    columns = beside([stack(text), side], GUTTER)
    return [replace(columns, space=text[0].space, keep=text[-1].keep), *chain(*below)]


def _parts(sections: Sequence[RuleSection], look: Look, width: float) -> list[list[Block]]:
    """Headings, paragraphs, and the worked examples that are a row of cards."""
    parts = []
    for section in sections:
        parts += section_words(section, look, width)
        if section.worked and not section.board:
            drawn = step_block(section.worked, look, width, _CARD * look.scale)
            parts.append([replace(drawn, space=2.2 * look.scale)])
    return parts


def _pictures(book: Rulebook, section: RuleSection, look: Look, width: float) -> Iterator[Block]:
    space = 3 * look.scale
    if section.table:
        card = card_width(book, _CARD * look.scale)
        yield replace(setup_block(book, section.table, look, width, card), space=space)
    if (step := section.board) and step.figure and step.text:
        card = _CARD * look.scale * 0.95
        drawn = figure_block(step.figure, look, width, card)
        text = paragraph(look.say(step.text), look.style("reason"), drawn.width, "center")
        yield replace(stack([drawn, text], 1.2), space=space)
