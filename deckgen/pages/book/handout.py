"""A book's handout on paper."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property, partial

from deckgen.document.model import (
    CardNames,
    Document,
    GameRules,
    Illustration,
    Part,
    Prose,
    PuzzleRule,
    Questions,
    Section,
    WorkedExample,
    WritingLines,
)
from deckgen.layout import booklet, fitting
from deckgen.layout.flow import Block, paginate, pour, text_area, zoom
from deckgen.layout.page_frame import footer
from deckgen.layout.page_style import LARGE_PRINT
from deckgen.pages.book import prose
from deckgen.pages.book.cover import cover_block, name_block
from deckgen.pages.credits import credit_line
from deckgen.pages.figures.arranged import arranged_block
from deckgen.pages.figures.names import names_block
from deckgen.pages.framing import document_head, poured
from deckgen.pages.look import Look
from deckgen.pages.worksheet.panels import Panels
from deckgen.pages.worksheet.rows import FLOWING_CARD, Asked
from deckgen.scene import Page, Printout
from deckgen.wording import Phrase

_APART = 4.5


@dataclass(frozen=True)
class Sizing:
    """What a recipe asks of one chapter's cards on paper."""

    card_width: float | None = None
    is_exact: bool = False
    """Otherwise puzzles' cards may shrink a little to fill a page better."""
    per_page: int | None = None


class BookPages:
    """Draws each reader's handout. What they all share is drawn once."""

    def __init__(
        self, sizings: Sequence[Sizing], look: Look, *, has_cover: bool, is_booklet: bool
    ) -> None:
        self._sizings, self._look, self._cover_look = sizings, look.in_columns(), look
        self._has_cover, self.is_booklet = has_cover, is_booklet
        self._panels = Panels()
        self._shared: dict[Part | str, list[Block]] = {}
        self._covers: dict[tuple[tuple[str, int], ...], Block] = {}

    def printout(self, handout: Document) -> Printout:
        if handout.is_large and self._look.scale < LARGE_PRINT:
            return self._large.printout(handout)
        drawn = self.sections(handout)
        body = [block for blocks in drawn for block in blocks]
        whole = poured(handout, body, self._look, before=int(self._has_cover))
        pages = list(whole.pages)
        if self._has_cover:
            pages = [self._cover(handout, self._starts(drawn)), *(pages if body else ())]
        if self.is_booklet:
            pages = booklet.imposed(pages + [self._spare_page] * (-len(pages) % 4), self._look)
        return replace(whole, pages=pages, duplex="short" if self.is_booklet else None)

    @cached_property
    def _large(self) -> "BookPages":
        """Large print takes the pages that it needs."""
        sizings = [replace(sizing, per_page=None) for sizing in self._sizings]
        look = replace(self._cover_look, scale=LARGE_PRINT)
        return BookPages(sizings, look, has_cover=self._has_cover, is_booklet=self.is_booklet)

    def starts(self, handout: Document) -> dict[int, int]:
        """The page on which each of its chapters starts."""
        pages = self._starts(self.sections(handout))
        return {s.chapter: page for s, page in zip(handout.sections, pages, strict=True)}

    def _starts(self, drawn: Sequence[Sequence[Block]]) -> list[int]:
        pages = paginate([b for blocks in drawn for b in blocks], text_area(self._look.paper))
        first, columns = 1 + self._has_cover, self._look.paper.columns
        numbers = [first + place // columns for place, page in enumerate(pages) for _ in page]
        starts, place = [], len(drawn[0])
        for blocks in drawn[1:]:
            starts.append(numbers[min(place, len(numbers) - 1)] if numbers else 1)
            place += len(blocks)
        return starts

    def sections(self, handout: Document) -> list[list[Block]]:
        """The blocks of the head, and then of each section."""
        look, page = self._look, []
        if not self._has_cover:
            summary = prose.prose_blocks(handout.summary, look, text_area(look.paper).width)
            page = [document_head(handout, look), *summary]
        drawn = [page]
        for section in self._joined(handout.sections):
            sizing, is_first = self._sizings[section.chapter], not drawn[1:]
            # With per-page, a section starts a page, and its puzzles grow to fill it.
            new_page = section.new_page or bool(sizing.per_page)
            page = [] if new_page and not is_first else page
            apart = list if is_first else partial(self._set_apart, new_page=new_page)
            blocks = list(self.heading(section))
            for part in section.parts:
                with part.blame():
                    blocks += self._part(part, section, [*page, *apart(blocks)])
            drawn.append(apart(blocks))
            page = fitting.last_page([*page, *drawn[-1]], look)
        return drawn

    def _joined(self, sections: Sequence[Section]) -> list[Section]:
        """Puzzles that only carry on others of their shape join those, to stand abreast of them."""
        joined, host = list(sections), 0
        for place, section in enumerate(sections[1:], 1):
            sizing, earlier = self._sizings[section.chapter], joined[host]
            is_plain = not (section.title or section.new_page or sizing.per_page)
            match earlier.parts, section.parts:
                case [*opening, Questions() as first], [Questions() as more] if (
                    is_plain
                    and sizing == self._sizings[earlier.chapter]
                    and _are_alike(first, more)
                ):
                    both = replace(first, puzzles=[*first.puzzles, *more.puzzles])
                    joined[host] = replace(earlier, parts=[*opening, both])
                    joined[place] = replace(section, parts=())
                case _:
                    host = place
        return joined

    def _set_apart(self, blocks: list[Block], new_page: bool) -> list[Block]:
        space = _APART * self._look.scale
        first = [replace(b, new_page=new_page, space=max(b.space, space)) for b in blocks[:1]]
        return first + blocks[1:]

    def heading(self, section: Section) -> list[Block]:
        if section.title and section.title not in self._shared:
            with section.blame():
                self._shared[section.title] = [prose.heading_block(section.title, self._look)]
        return self._shared.get(section.title, [])

    def _part(self, part: Part, section: Section, above: list[Block]) -> list[Block]:
        """`above` is what its page holds so far."""
        look = self._look
        match part:
            case PuzzleRule():
                # Holding a tall panel to the first puzzle would leave much of a page empty.
                panel = self._panels.block(part, look)
                return [replace(panel, keep=panel.height < text_area(look.paper).height / 5)]
            case CardNames():
                width = text_area(look.paper).width
                names = [names_block(deck, look, width) for deck in part.decks]
                return [replace(block, space=3, keep=True) for block in names]
            case Questions():
                return self.questions(part, self._sizings[section.chapter], above)
            case WritingLines():
                return fitting.to_the_foot(above, prose.writing_lines(part.count, look), look)
        if part not in self._shared:
            self._shared[part] = self._shared_part(part, section)
        return self._shared[part]

    def _shared_part(self, part: Part, section: Section) -> list[Block]:
        look = self._look
        match part:
            case Prose():
                text = prose.prose_blocks(part.text, look, text_area(look.paper).width)
                led = WorkedExample | Questions | WritingLines
                return prose.led_to(text) if isinstance(section.parts[-1], led) else text
            case Illustration():
                width = self._sizings[section.chapter].card_width
                with part.cards.blame():
                    figure = arranged_block(part.cards, replace(look, scale=1), width)
                return prose.illustrated(part.text, figure, part.caption, look)
            case GameRules():
                from deckgen.pages.rules.sheet import rules_blocks

                first, *rest = rules_blocks(part.rulebook, look)
                return [replace(first, space=2.5), *rest]
            case WorkedExample():
                return prose.example_blocks(part.puzzle, look, part.algebra)
        raise TypeError(part)

    def questions(self, part: Questions, sizing: Sizing, above: list[Block]) -> list[Block]:
        look = self._look
        asked = Asked(part.puzzles, look, part.first, part.codes, part.links, points=part.points)
        if sizing.per_page:
            return asked.filling(above, sizing.per_page)
        card = (sizing.card_width or FLOWING_CARD) * look.scale
        if sizing.is_exact and look.scale == 1 == zoom(look.paper):
            return asked.flowing(card, is_exact=True)
        return fitting.shrunk_to_fill(above, asked.flowing, card, look)

    def _cover(self, handout: Document, starts: Sequence[int]) -> Page:
        look, deck = self._cover_look, handout.decks[0]
        placed = zip(handout.sections, starts, strict=True)
        contents = tuple((section.title, page) for section, page in placed if section.title)
        if contents not in self._covers:
            words = (handout.title, handout.subtitle, handout.summary)
            with handout.blame():
                self._covers[contents] = cover_block(*words, deck, contents, look)
        signed = name_block(handout.student, handout.version, look, handout.out_of)
        blocks = [self._covers[contents], signed]
        (page,) = pour(blocks, look, footer(look, (), credit_line([deck], look)))
        return replace(page, bookmarks=(handout.title,))

    @cached_property
    def _spare_page(self) -> Page:
        """A booklet's pages come in fours. Those left over are for notes."""
        look = self._look
        head = prose.heading_block(look.say(Phrase("books", "spare_page")), look)
        return pour([replace(head, bookmark=None), *prose.writing_lines(100, look)], look)[0]


def _are_alike(some: Questions, more: Questions) -> bool:
    def shape(part: Questions) -> object:
        figures = part.puzzles[0].question().figures
        asked = {k: v for k, v in vars(part).items() if k not in ("puzzles", "first", "blame")}
        return asked, [(f.deck, f.arrangement, len(f.cells)) for f in figures]

    return type(some.puzzles[0]) is type(more.puzzles[0]) and shape(some) == shape(more)
