"""A paperback's chapters: a book's pages, with one puzzle to a row, in the middle of its page."""

from collections.abc import Sequence
from dataclasses import replace

from deckgen.document.model import Questions, Section
from deckgen.document.paperback import Paperback
from deckgen.engine.figures import Question
from deckgen.layout.flow import Block, paginate, paragraph, stack, text_area
from deckgen.pages.book.handout import BookPages, Sizing
from deckgen.pages.figures.cells import prepare
from deckgen.pages.figures.fitted import Fit, best_fit, fitted_block
from deckgen.pages.look import Look
from deckgen.pages.paperback.openings import chapter_head
from deckgen.pages.worksheet import blanks
from deckgen.pages.worksheet.questions import head_block

_CARDS = (23.0, 21.0, 19.0, 17.5)
"""A run of puzzles takes the fewest pages that these widths allow, and then the largest of them."""
_SMALL_CARDS = (16.0, 14.5)
"""For a run that would else end on a page that is little more than half full, or less."""
_LEAST_CARD = 11.0
_TALLEST = 8.6
"""How many card widths high figures may be: a square with a row of loose cards under it."""
_APART = 7.0
"""The least room above a puzzle. Only such gaps are widened to fill a page."""
_MOST_SPREAD = 20.0


def chapter_blocks(book: Paperback, sizings: Sequence[Sizing], look: Look) -> list[Block]:
    """A chapter starts a page, and so does each further kind of puzzle in it."""
    sections, has_puzzles = [], False
    for section in book.body.sections:
        opens = section.chapter in book.chapters
        turns = has_puzzles and section.chapter in book.subheadings
        sections.append(replace(section, new_page=section.new_page or opens or turns))
        is_asking = any(isinstance(part, Questions) for part in section.parts)
        has_puzzles = is_asking or (has_puzzles and not (opens or turns))
    drawn = _Chapters(book, sizings, look).sections(replace(book.body, sections=sections))
    return _spread([block for blocks in drawn for block in blocks], look)


class _Chapters(BookPages):
    def __init__(self, book: Paperback, sizings: Sequence[Sizing], look: Look) -> None:
        super().__init__(sizings, look, has_cover=True, is_booklet=False)
        self._book = book

    def heading(self, section: Section) -> list[Block]:
        look = self._look
        if entry := self._book.chapters.get(section.chapter):
            with section.blame():
                return [chapter_head(entry, look)]
        if title := self._book.subheadings.get(section.chapter):
            words = paragraph(title, look.style("heading"), text_area(look.paper).width)
            return [replace(words, space=_APART - 1, keep=True)]
        return []

    def questions(self, part: Questions, sizing: Sizing, above: list[Block]) -> list[Block]:
        """What a recipe sizes itself, or a page can hardly hold, is set as in any book."""
        look, asked = self._look, [puzzle.question() for puzzle in part.puzzles]
        is_plain = not (part.links or sizing.per_page or sizing.card_width)
        if not is_plain or not all(_suits(question, look) for question in asked):
            return super().questions(part, sizing, above)
        prepare((figure for question in asked for figure in question.figures), look)
        is_led, area = bool(above) and above[-1].keep, text_area(look.paper)

        def cost(card: float, rows: list[Block]) -> tuple[int, ...]:
            pages = paginate([*above, *rows], area)
            placed = {id(block) for page in pages for block in page}
            squeezed = sum(id(row) not in placed for row in rows)
            sparse = sum(stack(page).height < area.height * 0.58 for page in pages[1:])
            return squeezed, sparse, card in _SMALL_CARDS, len(pages)

        sizes = (*_CARDS, *_SMALL_CARDS)
        tries = ((card, _rows(part, asked, look, is_led, card * look.scale)) for card in sizes)
        return min(tries, key=lambda tried: cost(*tried))[1]


def _fit(question: Question, look: Look, card: float) -> Fit:
    area = text_area(look.paper)
    height = min(area.height - 40 * look.scale, card * _TALLEST)
    return best_fit(question.figures, look, area.width, height, card)


def _suits(question: Question, look: Look) -> bool:
    is_legible = _fit(question, look, _CARDS[0] * look.scale).card >= _LEAST_CARD * look.scale
    return is_legible and not blanks.are_many(question.response, look)


def _rows(
    part: Questions, asked: Sequence[Question], look: Look, is_led: bool, card: float
) -> list[Block]:
    width, rows = text_area(look.paper).width, list[Block]()
    for i, (puzzle, question) in enumerate(zip(part.puzzles, asked, strict=True)):
        number, code = part.first and part.first + i, puzzle.code * part.codes
        head = head_block(look.say(question.task), look, width, number, code)
        cards = fitted_block(question.figures, look, _fit(question, look, card))
        parts = [head, replace(cards, space=2.5)]
        if to_fill := blanks.blanks_for(question.response, look):
            across = max(cards.width, width * 0.66)
            room = blanks.blanks_block(to_fill, look, across, _CARDS[-1] * look.scale)
            parts.append(replace(room, space=max(3, room.space)))
        # The first stays close to the words that lead to it.
        space = _APART - 2 * (is_led and not i)
        rows.append(replace(stack(parts, align="center"), space=space))
    return rows


def _spread(blocks: Sequence[Block], look: Look) -> list[Block]:
    """The room that a page has left goes between its puzzles, so that pages end nearly level."""
    area, spread = text_area(look.paper), []
    for first, *rest in filter(None, paginate(blocks, area)):
        gaps = sum(block.space >= _APART for block in rest)
        spare = area.height - stack([first, *rest]).height
        extra = max(0, min(_MOST_SPREAD, spare / (gaps + 0.3)))
        spread.append(replace(first, new_page=True))
        spread += (replace(b, space=b.space + extra * (b.space >= _APART)) for b in rest)
    return spread
