"""A document as slides: one thing on each."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from deckgen.decks.model import Deck
from deckgen.document.model import (
    CardNames,
    Document,
    GameRules,
    Illustration,
    Part,
    Prompt,
    Prose,
    PuzzleRule,
    Revealed,
    Section,
    WorkedExample,
)
from deckgen.engine.figures import Step
from deckgen.games.rulebook import Rulebook
from deckgen.layout.flow import Block, stack
from deckgen.messages import Message
from deckgen.pages.book.cover import balanced, fan_block
from deckgen.pages.credits import credit_line
from deckgen.pages.figures.arranged import arranged_block
from deckgen.pages.figures.fitted import centered
from deckgen.pages.figures.names import names_block
from deckgen.pages.look import Look
from deckgen.pages.slides.frame import (
    AREA,
    HEIGHT,
    WIDTH,
    Slide,
    illustrated_slides,
    picture_slide,
    sentences,
    slide_page,
    text_slides,
)
from deckgen.pages.slides.puzzles import puzzle_slides, step_slide
from deckgen.pages.worksheet.questions import qr_block
from deckgen.report import track
from deckgen.scene import Item, Page, Path, Printout
from deckgen.scene.geometry import rectangle
from deckgen.text.lines import shrunk
from deckgen.units import PAPERS
from deckgen.wording import Phrase


def slides(document: Document, look: Look) -> tuple[Printout, dict[int, int]]:
    """The slides, and the one on which each chapter starts."""
    # Cards get the detail of their small size before zooming, which is what carries across a room.
    look = replace(look, paper=PAPERS["a4"], scale=1)
    credit, starts, title = credit_line(document.decks, look), {}, document.title
    with document.blame():
        pages: list[Page] = [slide_page(_title_slide(document, look), 1, "", credit, look)]
    for section in document.sections:
        title = section.title or title
        parts = tuple(dict.fromkeys((document.title, title)))
        label = look.say(Phrase("sheets", "footer", {"parts": parts}))
        starts[section.chapter] = len(pages) + 1
        for place, slide in enumerate(_section(section, title, look)):
            page = slide_page(slide, len(pages) + 1, label, credit, look)
            if section.title and not place:
                page = replace(page, bookmarks=(section.title, *page.bookmarks))
            pages.append(page)
    return Printout(pages, document.title, dpi=look.dpi), starts


def _title_slide(document: Document, look: Look) -> Slide:
    words = _title_words(document.title, document.subtitle, look).within(AREA.width, HEIGHT * 0.38)
    band = HEIGHT * 0.58
    fan = fan_block(document.decks[0], look, WIDTH * 0.8, band * 0.8)
    items: list[Item] = [
        Path(rectangle(0, 0, WIDTH, band), look.theme.tint),
        centered(fan, WIDTH, band).at(0, 0),
        centered(words, WIDTH, HEIGHT - band - 2).at(0, band),
    ]
    return Slide(Block(WIDTH, HEIGHT, items), document.title, is_title=True)


def _title_words(title: str, subtitle: str, look: Look) -> Block:
    large = shrunk(title, look.style("title"), AREA.width * 1.7)
    soft = replace(look.style("body"), color=look.theme.soft)
    parts = [balanced(title, large, AREA.width), balanced(subtitle, soft, AREA.width)]
    return stack(parts, align="center")


def _section(section: Section, title: str, look: Look) -> Iterator[Slide]:
    """Slides of words have the section's title over them. A puzzle's have no room for it."""
    if section.title and all(isinstance(p, Revealed | WorkedExample) for p in section.parts[:1]):
        with section.blame():
            yield Slide(centered(_title_words(section.title, "", look), AREA.width, AREA.height))
    for part in section.parts:
        with part.blame():
            yield from list(_part(part, title, look))


def _part(part: Part, title: str, look: Look) -> Iterator[Slide]:
    match part:
        case Prose():
            yield from text_slides(title, part.text, look)
        case Prompt():
            yield from text_slides(look.say(Phrase("books", "questions")), part.ask, look)
        case Illustration():
            with part.cards.blame():
                cards = arranged_block(part.cards, look, 26)
            yield from illustrated_slides(title, part.text, cards, part.caption, look)
        case GameRules():
            yield from _game(part.rulebook, title, look)
        case PuzzleRule():
            rule = part.instructions
            yield from text_slides(title, _apart(look.say(rule.rule)), look)
            yield from (step_slide(example, look, title) for example in rule.examples)
            yield from _names(part.named, look)
        case CardNames():
            yield from _names(part.decks, look)
        case WorkedExample():
            example = look.say(Phrase("books", "example"))
            yield from puzzle_slides(part.puzzle, look, example, hints=False, algebra=part.algebra)
        case Revealed():
            yield from _puzzles(part, look)
        case _:
            raise TypeError(part)


def _puzzles(part: Revealed, look: Look) -> Iterator[Slide]:
    puzzles, algebra = part.puzzles, part.detail == "algebra"
    for i, puzzle in enumerate(
        track(puzzles, Message("Drawing slides")) if puzzles[50:] else puzzles
    ):
        number = part.first and part.first + i
        qr = qr_block(part.links.to(puzzle.code, look.locale.code)) if part.links else None
        name = look.say(Phrase("slides", "puzzle", {"number": number})) if number else ""
        drawn = puzzle_slides(puzzle, look, number, hints=part.hints, algebra=algebra, qr=qr)
        for place, slide in enumerate(drawn):
            yield replace(slide, bookmark=name * (not place), code=puzzle.code * part.codes)


def _names(decks: Sequence[Deck], look: Look) -> Iterator[Slide]:
    for deck in decks:
        names = names_block(deck, replace(look, scale=1.45), AREA.width)
        yield picture_slide(look.say(Phrase("slides", "names")), names, "", look)


def _apart(text: str) -> str:
    """A paragraph for each sentence, as a block of text is hard to read on a wall."""
    return "\n\n".join(s.strip() for part in text.split("\n\n") for s in sentences(part))


def _game(book: Rulebook, title: str, look: Look) -> Iterator[Slide]:
    from deckgen.pages.rules.parts import about, card_width
    from deckgen.pages.rules.setup import setup_block

    values = {"about": about(book, look), "credit": book.game.credit}
    opening = (book.game.summary, Phrase("rules/common", "opening", values))
    yield from text_slides(title, "\n\n".join(map(look.say, opening)), look)
    for section in book.sections:
        heading, text = look.say(section.heading), look.say(section.text)
        if section.numbered:
            text = "\n\n".join(f"{n}. {step}" for n, step in enumerate(text.split("\n\n"), 1))
        yield from text_slides(heading, text, look)
        for example in section.examples:
            step = Step(example.verdict, example.figure, example.reason)
            yield step_slide(step, look, heading, *filter(None, [example.symbol]))
        if section.table:
            table = setup_block(book, section.table, look, AREA.width, card_width(book, 12), True)
            yield picture_slide(heading, table, "", look)
        if section.worked:
            yield step_slide(section.worked, look, heading)
