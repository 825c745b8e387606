"""A book's pages, as its readers get them."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property, partial

from deckgen.commands.book.chapters import USUAL_DECK, Chapter, dealt_out, topics
from deckgen.commands.puzzle.classes import Copy
from deckgen.engine.model import Puzzle
from deckgen.inputs.common import AttributeChoice, open_deck
from deckgen.layout import booklet, fitting
from deckgen.layout.flow import Block, paginate, pour, text_area
from deckgen.layout.page_frame import footer, title_block
from deckgen.pages.book import prose
from deckgen.pages.book.cover import cover_block, name_block
from deckgen.pages.credits import credit_line
from deckgen.pages.look import Look
from deckgen.pages.worksheet.panels import Panels
from deckgen.pages.worksheet.sheet import puzzle_blocks
from deckgen.readers.toml.recipe import Recipe, located
from deckgen.scene import Page
from deckgen.wording import Phrase

_APART = 4.5


class Handout:
    """What all readers share is drawn once. The guide's page numbers are those of `sample`."""

    def __init__(
        self,
        recipe: Recipe,
        chapters: Sequence[Chapter],
        sample: Copy,
        look: Look,
        *,
        has_cover: bool,
        is_booklet: bool,
    ) -> None:
        self._recipe, self._sample, self._look = recipe, sample, look
        # A topic with nothing to print, such as a break, is for the guide alone.
        self._chapters = [
            chapter
            for topic in topics(chapters)
            if any(c.section.content or c.section.text or c.section.lines for c in topic)
            for chapter in topic
        ]
        self._has_cover, self._is_booklet = has_cover, is_booklet
        self._decks = [chapter.deck for chapter in chapters if chapter.deck]
        self._panels = Panels(look)
        self._covers: dict[tuple[tuple[str, int], ...], Block] = {}

    def pages(self, copy: Copy) -> list[Page]:
        look, title = self._look, self._recipe.title
        parts = self._parts(copy)
        body = [block for part in parts for block in part]
        foot, before = copy.footer(title, look, self._decks), int(self._has_cover)
        pages = pour(body, look.paper, lambda number, count: foot(number + before, count + before))
        if self._has_cover:
            pages = [self._cover(copy, self._starts(parts)), *(pages if body else ())]
        if self._is_booklet:
            return booklet.imposed(pages + [self._spare_page] * (-len(pages) % 4))
        return pages

    def starts(self) -> dict[Chapter, int]:
        """The page on which each printed chapter starts."""
        return dict(zip(self._chapters, self._starts(self._parts(self._sample)), strict=True))

    def _starts(self, parts: Sequence[Sequence[Block]]) -> list[int]:
        pages = paginate([block for part in parts for block in part], text_area(self._look.paper))
        numbers = [n for n, page in enumerate(pages, 1 + self._has_cover) for _ in page]
        starts, place = [], len(parts[0])
        for part in parts[1:]:
            starts.append(numbers[min(place, len(numbers) - 1)] if numbers else 1)
            place += len(part)
        return starts

    def _parts(self, copy: Copy) -> list[list[Block]]:
        """The blocks of the opening, and then of each chapter."""
        look = self._look
        opening = [] if self._has_cover else self._opening(copy)
        parts, page = [opening], opening
        shares = dealt_out(self._chapters, copy.puzzles)
        told: set[str] = set()
        for (lead_in, worked), (chapter, first, puzzles) in zip(self._shared, shares, strict=True):
            blocks = [*lead_in, *self._instructions(chapter, puzzles, copy, told), *worked]
            if parts[1:] and _starts_page(chapter):
                page = []
            opened = partial(self._opened, chapter, is_first=not parts[1:])
            if puzzles:
                above = [*page, *opened(blocks)]
                with chapter.located():
                    blocks += self._puzzles(chapter, puzzles, first, copy, above)
            lines = prose.writing_lines(chapter.section.lines, look)
            blocks += fitting.to_the_foot([*page, *opened(blocks)], lines, look)
            parts.append(opened(blocks))
            page = fitting.last_page([*page, *parts[-1]], look)
        return parts

    def _opened(self, chapter: Chapter, blocks: list[Block], is_first: bool) -> list[Block]:
        """The chapter's blocks, set apart from the chapter before."""
        if is_first or not blocks:
            return blocks
        space = max(blocks[0].space, _APART * self._look.scale)
        return [replace(blocks[0], new_page=_starts_page(chapter), space=space), *blocks[1:]]

    def _puzzles(
        self,
        chapter: Chapter,
        puzzles: Sequence[Puzzle],
        first: int,
        copy: Copy,
        above: list[Block],
    ) -> list[Block]:
        """`above` is what their page holds so far."""
        look, keys = self._look, chapter.keys
        codes = not copy.label(look) if keys.codes is None else keys.codes
        if keys.per_page:
            return puzzle_blocks(puzzles, look, first, codes, keys.per_page, above)

        def drawn(card: float) -> list[Block]:
            return puzzle_blocks(puzzles, look, first, codes, card=card)

        if "card_width" in chapter.section.options and look.scale == 1:
            return drawn(chapter.card)
        return fitting.snug(above, drawn, chapter.card, look)

    def _opening(self, copy: Copy) -> list[Block]:
        look, recipe = self._look, self._recipe
        above = " · ".join(filter(None, (recipe.subtitle, copy.version(look))))
        summary = prose.prose_blocks(recipe.summary, look, text_area(look.paper).width)
        return [title_block(recipe.title, look, above, True, copy.name), *summary]

    @cached_property
    def _shared(self) -> list[tuple[list[Block], list[Block]]]:
        """What all readers have of each chapter: before its instructions, and after them."""
        shared = []
        for chapter in self._chapters:
            with located(chapter.section.table, None):
                example, algebra = chapter.example, chapter.has_algebra
                worked = prose.example_blocks(example, self._look, algebra) if example else []
                shared.append((list(self._lead_in(chapter)), worked))
        return shared

    def _lead_in(self, chapter: Chapter) -> Iterator[Block]:
        look, section = self._look, chapter.section
        if chapter.title:
            yield prose.heading_block(chapter.title, look)
        if section.content == "figure":
            yield from prose.illustrated(section.text, chapter.drawn[0], section.caption, look)
            return
        text = prose.prose_blocks(section.text, look, text_area(look.paper).width)
        yield from prose.led_to(text) if chapter.kind or section.lines else text
        if chapter.drawn:
            yield from (replace(chapter.drawn[0], space=2.5), *chapter.drawn[1:])

    def _instructions(
        self, chapter: Chapter, puzzles: Sequence[Puzzle], copy: Copy, told: set[str]
    ) -> list[Block]:
        """A kind's rule is printed where it is first needed, unless the recipe says otherwise."""
        look, wanted = self._look, chapter.section.instructions
        if example := chapter.example:
            # The panel over a worked example must not give away the puzzles that follow it.
            alike = (p for p in copy.puzzles if type(p) is type(example) and p.deck is example.deck)
            puzzles = [example, *alike]
        if not puzzles:
            return []
        instructions = puzzles[0].instructions(puzzles)
        rule = look.say(instructions.rule)
        wanted = rule not in told if wanted is None else wanted
        told.add(rule)
        if not wanted:
            return []
        # Kinds share their drawn examples of the rule, and once is enough.
        reasons = {look.say(example.text or "") for example in instructions.examples}
        if reasons <= told:
            instructions = replace(instructions, examples=())
        told |= reasons
        # Holding a tall panel to the first puzzle would leave much of a page empty.
        panel = self._panels.block(instructions)
        return [replace(panel, keep=panel.height < text_area(look.paper).height / 5)]

    def _cover(self, copy: Copy, starts: Sequence[int]) -> Page:
        look, recipe = self._look, self._recipe
        titled = zip(self._chapters, starts, strict=True)
        contents = tuple((chapter.title, page) for chapter, page in titled if chapter.title)
        deck = self._decks[0] if self._decks else open_deck(USUAL_DECK, AttributeChoice(), look)
        if contents not in self._covers:
            words = (recipe.title, recipe.subtitle, recipe.summary)
            with located(recipe.table, None):
                self._covers[contents] = cover_block(*words, deck, contents, look)
        blocks = [self._covers[contents], name_block(copy.name, copy.version(look), look)]
        (page,) = pour(blocks, look.paper, footer(look, (), credit_line([deck], look)))
        return replace(page, bookmarks=(recipe.title,))

    @cached_property
    def _spare_page(self) -> Page:
        """A booklet's pages come in fours. Those left over are for notes."""
        look = self._look
        head = replace(
            prose.heading_block(look.say(Phrase("books", "spare_page")), look), bookmark=None
        )
        return pour([head, *prose.writing_lines(100, look)], look.paper)[0]


def _starts_page(chapter: Chapter) -> bool:
    """With per-page, a section starts a page, and its puzzles grow to fill it."""
    return chapter.section.new_page or bool(chapter.keys.per_page)
