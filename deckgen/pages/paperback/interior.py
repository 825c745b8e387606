"""A paperback's pages: front matter, chapters and solutions, with mirrored margins."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from deckgen.document.paperback import Entry, Paperback
from deckgen.errors import OptionError
from deckgen.layout.flow import Block, pour, text_area, zoom
from deckgen.messages import Message
from deckgen.pages.book import prose
from deckgen.pages.book.handout import Sizing
from deckgen.pages.look import Look
from deckgen.pages.paperback import openings, printer
from deckgen.pages.paperback.chapters import chapter_blocks
from deckgen.pages.paperback.solutions import back_pages
from deckgen.report import note
from deckgen.scene import Group, Item, Page, Printout
from deckgen.scene.geometry import placing
from deckgen.text import lines
from deckgen.units import Margins
from deckgen.wording import Phrase

_TOP, _BOTTOM = 19.0, 19.0
_BEYOND_OUTSIDE, _BEYOND_INSIDE = 7.0, 9.0
"""What the margins have beyond the printer's least, for a thumb and for the curve of the page."""
_BEFORE_CONTENTS = 2


@dataclass(frozen=True)
class _Leaf:
    """One page, before it is given its side and number."""

    page: Page
    head: str = ""
    """Its running head. A page that opens a chapter has none."""
    is_numbered: bool = True


def interior(book: Paperback, sizings: Sequence[Sizing], look: Look) -> Printout:
    """A thicker book needs a wider inside margin, which may make it thicker still."""
    outside, leaves = printer.OUTSIDE_MARGIN + _BEYOND_OUTSIDE, list[_Leaf]()
    for most, least in printer.INSIDE_MARGINS.items():
        if len(leaves) > most:
            continue
        inside = least + _BEYOND_INSIDE
        margins = Margins((inside + outside) / 2, _TOP, _BOTTOM)
        sized = look.on(replace(look.paper, margins=margins))
        leaves = _leaves(book, sizings, sized)
        if len(leaves) <= most:
            leaves += _spare_leaves(len(leaves), sized)
            shift = (inside - outside) / 2
            pages = [_bound(leaf, n, shift, book, sized) for n, leaf in enumerate(leaves, 1)]
            return Printout(pages, book.body.title, dpi=look.dpi)
    raise OptionError(
        Message(
            "This paperback would have {pages:,} pages, and a printer binds at most {most}. "
            "Use fewer puzzles, {--compact-key} or a larger {--paper}.",
            pages=len(leaves),
            most=printer.MOST_PAGES,
        ),
        "paperback",
    )


def _leaves(book: Paperback, sizings: Sequence[Sizing], look: Look) -> list[_Leaf]:
    """All the pages that have something to say."""
    body = _running(chapter_blocks(book, sizings, look), look)
    starts = [place for place, leaf in enumerate(body) for _ in leaf.page.bookmarks]
    listed = list(zip(book.chapters.values(), starts, strict=True))
    for document in book.back_matter:
        # Its title has an odd page to itself, so that no answer faces a puzzle.
        body += [_blank(look)] * (len(body) % 2)
        listed.append((Entry(document.title), len(body)))
        body.append(_Leaf(openings.part_page(document.title, look), is_numbered=False))
        body += (_Leaf(page, document.title) for page in back_pages(document, look))
    with book.body.blame():
        front = [openings.title_page(book, look), openings.copyright_page(book, look)]
    # The numbers do not change how many pages the contents take.
    before = _BEFORE_CONTENTS + len(openings.contents_pages(listed, look))
    first = before + before % 2 + 1
    front += openings.contents_pages([(entry, first + place) for entry, place in listed], look)
    leaves = [_Leaf(page, is_numbered=False) for page in front] + [_blank(look)] * (before % 2)
    return leaves + body


def _running(blocks: Sequence[Block], look: Look) -> list[_Leaf]:
    """Pages, each with its chapter's title as its running head."""
    leaves, title = [], ""
    for page in pour(blocks, look) if blocks else ():
        title = page.bookmarks[-1] if page.bookmarks else title
        leaves.append(_Leaf(page, "" if page.bookmarks else title))
    return leaves


def _blank(look: Look) -> _Leaf:
    return _Leaf(Page(look.paper.width, look.paper.height, ()), is_numbered=False)


def _spare_leaves(count: int, look: Look) -> list[_Leaf]:
    """Pages for notes, up to the fewest that a printer binds, and to end on an even page."""
    if count >= printer.FEWEST_PAGES:
        return [_blank(look)] * (count % 2)
    spare = printer.FEWEST_PAGES - count
    if spare > 1:
        note(
            Message(
                "A printer binds no fewer than {fewest} pages, so the book ends with "
                "{pages:# page|# pages} for notes. More puzzles would fill them.",
                fewest=printer.FEWEST_PAGES,
                pages=spare,
            )
        )
    head = prose.heading_block(look.say(Phrase("books", "spare_page")), look)
    lined = pour([replace(head, bookmark=None), *prose.writing_lines(100, look)], look)[0]
    return [_Leaf(lined)] * spare


def _bound(leaf: _Leaf, number: int, shift: float, book: Paperback, look: Look) -> Page:
    """The page moved away from the spine, with its number and running head at the outer edge."""
    area, scale, is_odd = text_area(look.paper), zoom(look.paper), number % 2 == 1
    is_right = is_odd != look.locale.is_right_to_left
    style = replace(look.style("small"), color=look.theme.soft)
    x = area.right if is_right else area.x
    align: lines.Align = "right" if is_right else "left"
    around: list[Item] = []
    if leaf.is_numbered:
        folio = replace(style, weight="bold")
        around.append(lines.line(str(number), x, area.bottom + 9 / scale, folio, align))
    if leaf.head:
        first, *rest = lines.wrap(leaf.head if is_odd else book.body.title, style, area.width - 5)
        italic = replace(style, weight="italic")
        around.append(lines.line(first + "…" * bool(rest), x, area.y - 7 / scale, italic, align))
    if not leaf.page.items:
        return leaf.page
    items = [*leaf.page.items, Group(around, placing(scale=scale))]
    return replace(leaf.page, items=[Group(items, placing(shift if is_right else -shift, 0))])
