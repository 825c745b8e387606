"""A paperback's cover in one piece: back, spine and front, with bleed."""

from dataclasses import replace

from deckgen.art.themes import CLASSIC, WHITE
from deckgen.document.model import Questions
from deckgen.document.paperback import Paperback
from deckgen.layout.flow import Block, paragraph, stack
from deckgen.pages.book.cover import balanced, fan_block
from deckgen.pages.credits import credit_line
from deckgen.pages.figures.cells import prepare
from deckgen.pages.figures.fitted import best_fit, centered, fitted_block
from deckgen.pages.look import Look
from deckgen.pages.paperback import printer
from deckgen.scene import Group, Item, Page, Path
from deckgen.scene.geometry import Box, placing, rectangle
from deckgen.scene.mirror import Unmirrored
from deckgen.text import lines
from deckgen.text.lines import Style
from deckgen.units import INCH, PAPERS, PT
from deckgen.wording import Phrase

_WIDTH = 6 * INCH
"""Each side is laid out this wide, and scaled to the book's own width."""
_MARGIN = 14.0
_NIGHT, _PALE = "#14294a", "#d5e1f2"
_GOLD = CLASSIC.colors["yellow"]
_BAND = (0.46, 0.8)
"""Where the band behind the cards starts and ends, as shares of the height."""


def spine_width(pages: int) -> float:
    return pages * printer.PAGE_THICKNESS


def cover_page(book: Paperback, pages: int, look: Look) -> Page:
    """A printer prints every cover in color, so only its cards follow the theme."""
    trim, bleed, spine = look.paper, printer.BLEED, spine_width(pages)
    width, height = 2 * (trim.width + bleed) + spine, trim.height + 2 * bleed
    scale, fold = trim.width / _WIDTH, bleed + trim.width
    look, tall = replace(look, paper=PAPERS["a4"], scale=1), trim.height / scale
    top, bottom = (bleed + share * trim.height for share in _BAND)
    (across, down), edge = printer.BARCODE, printer.OUTSIDE_MARGIN
    barcode = Box(fold - edge - across, height - bleed - edge - down, across, down)
    # The front's band runs on over the spine and the back, so that no edge lies on a fold.
    items: list[Item] = [
        Path(rectangle(0, 0, width, height), _NIGHT),
        Path(rectangle(0, top, width, bottom - top), _GOLD),
        Path(rectangle(*barcode), WHITE),
    ]
    with book.body.blame():
        items.append(Group(_back(book, look, tall), placing(bleed, bleed, scale)))
        items.append(Group(_front(book, look, tall), placing(fold + spine, bleed, scale)))
        if pages >= printer.PAGES_FOR_SPINE_TEXT:
            words = _spine(book, look, spine, trim.height)
            items.append(
                Unmirrored([Group(words, placing(0, bleed, 1, 90))], placing(fold + spine / 2))
            )
    return Page(
        width, height, look.directed(items, width), trim=Box(0, 0, width, height).inset(bleed)
    )


def _type(look: Look, points: float, color: str, is_bold: bool = False) -> Style:
    return replace(look.style("strong" if is_bold else "body"), points=points, color=color)


def _front(book: Paperback, look: Look, height: float) -> list[Item]:
    body, room = book.body, _WIDTH - 2 * _MARGIN
    top, bottom = (share * height for share in _BAND)
    large = lines.shrunk(body.title, _type(look, 62, WHITE, True), room * 2.3)
    longest = max(body.title.split() or [""], key=lambda word: lines.width(word, large))
    large = lines.shrunk(longest, large, room)
    # Type this large looks loose at the leading of text.
    rows = lines.wrap(body.title, large, balanced(body.title, large, room).width)
    pitch = large.leading - 0.32 * large.size
    title = [replace(paragraph(row, large, room, "center"), height=pitch) for row in rows]
    subtitle = balanced(body.subtitle, _type(look, 18, _GOLD), room)
    words = stack([stack(title), subtitle], large.size * 0.5, "center")
    fan = fan_block(body.decks[0], look, _WIDTH - 20, (bottom - top) * 0.84)
    author = balanced(book.author, _type(look, 21, WHITE, True), room)
    return [
        centered(words, room, top - _MARGIN - 6).at(_MARGIN, _MARGIN),
        centered(fan, _WIDTH, bottom - top).at(0, top),
        centered(author, room, height - bottom - 12).at(_MARGIN, bottom + 4),
    ]


def _back(book: Paperback, look: Look, height: float) -> list[Item]:
    body, room = book.body, _WIDTH - 2 * _MARGIN
    top, bottom = (share * height for share in _BAND)
    lead, *rest = (body.summary or body.subtitle or body.title).split("\n\n")
    is_short = bool(rest) or len(lead) < 80
    first = _type(look, 22, _GOLD, True) if is_short else _type(look, 15, WHITE)
    parts = [balanced(lead, first, room)]
    parts += [balanced(text, _type(look, 13, WHITE), room) for text in rest]
    blurb = centered(stack(parts, 5, "center"), room, top - _MARGIN - 6)
    items: list[Item] = [blurb.at(_MARGIN, _MARGIN)]
    items.append(
        centered(_sample(book, look, room, bottom - top - 12), room, bottom - top).at(_MARGIN, top)
    )
    credit = paragraph(credit_line(body.decks, look), _type(look, 7, _PALE), room * 0.45)
    return [*items, credit.at(_MARGIN, height - 10 - credit.height)]


def _sample(book: Paperback, look: Look, width: float, height: float) -> Block:
    """The first of the book's puzzles to have a whole table of cards, or else its very first."""
    parts = [p for s in book.body.sections for p in s.parts if isinstance(p, Questions)]
    firsts = [(part.puzzles[0].question(), part.first) for part in parts]
    if not firsts:
        return fan_block(book.body.decks[0], look, width * 0.7, height * 0.7)
    tables = (q for q in firsts if [f.arrangement for f in q[0].figures] == ["table"])
    question, number = next(tables, firsts[0])
    room = width - 10
    task = paragraph(look.say(question.task), _type(look, 13, _NIGHT, True), room, "center")
    answer = look.say(Phrase("paperback", "sample", {"number": number}))
    foot = paragraph(answer, look.style("small"), room, "center")
    left = height - task.height - foot.height - 12
    prepare(question.figures, look)
    cards = fitted_block(question.figures, look, best_fit(question.figures, look, room, left))
    content = stack([task, cards, foot], 2.5, "center")
    height = min(height, content.height + 12)
    ground = Path(rectangle(0, 0, width, height, 4), WHITE)
    return Block(width, height, [ground, centered(content, width, height).at(0, 0)])


def _spine(book: Paperback, look: Look, width: float, length: float) -> list[Item]:
    """Along the x axis from the book's head: the title above the band, and the author on it."""
    points = min(15, (width - 2 * printer.SPINE_MARGIN) / PT)
    top, bottom = (share * length for share in _BAND)
    items: list[Item] = []
    for text, color, start, end in (
        (book.body.title, WHITE, printer.OUTSIDE_MARGIN, top),
        (book.author, _NIGHT, top, bottom),
    ):
        style = lines.shrunk(text, _type(look, points, color, True), end - start - 8)
        # Tails go as far below the line as this leaves room for, with capitals above it.
        items.append(lines.line(text, (start + end) / 2, style.size * 0.25, style, "center"))
    return items
