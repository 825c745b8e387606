"""The pages and headings that open a paperback and its parts."""

from collections.abc import Sequence
from dataclasses import replace

from deckgen.document.paperback import Entry, Paperback
from deckgen.layout.flow import Block, paragraph, pour, stack, text_area
from deckgen.pages.book.cover import balanced, fan_block
from deckgen.pages.credits import credit_line
from deckgen.pages.figures.fitted import centered
from deckgen.pages.look import Look
from deckgen.scene import Item, Page, Path
from deckgen.scene.geometry import polyline
from deckgen.text import lines
from deckgen.wording import Phrase

_SINK = 0.05
"""How far down its page a chapter starts, as a share of the page."""


def title_page(book: Paperback, look: Look) -> Page:
    body, (_, _, width, height) = book.body, text_area(look.paper)
    large = lines.shrunk(body.title, replace(look.style("title"), points=36), width * 2.4)
    soft = replace(look.style("heading"), weight="regular", color=look.theme.soft, points=15)
    parts = [balanced(body.title, large, width), balanced(body.subtitle, soft, width * 0.9)]
    fan = fan_block(body.decks[0], look, width * 0.66, height * 0.2)
    author = balanced(book.author, replace(look.style("subheading"), points=16), width * 0.9)
    items = [
        centered(stack(parts, 3, "center"), width, height * 0.36).at(0, height * 0.06),
        centered(fan, width, height * 0.22).at(0, height * 0.44),
        centered(author, width, height * 0.14).at(0, height * 0.78),
    ]
    return _page(Block(width, height, items, bookmark=body.title), look)


def copyright_page(book: Paperback, look: Look) -> Page:
    body, (_, _, width, height) = book.body, text_area(look.paper)
    style, room = look.style("small"), width * 0.8
    name = [paragraph(body.title, replace(style, weight="bold"), room)]
    said = [*map(look.say, book.imprint), credit_line(body.decks, look)]
    paragraphs = [paragraph(text, style, room) for text in said if text]
    text = stack([stack([*name, paragraph(body.subtitle, style, room)]), *paragraphs], 3)
    text = text.within(width, height)
    return _page(Block(width, height, [text.at(0, height - text.height)]), look)


def contents_pages(listed: Sequence[tuple[Entry, int]], look: Look) -> list[Page]:
    head = chapter_head(Entry(look.say(Phrase("paperback", "contents"))), look)
    return pour([head, *(_listed(entry, page, look) for entry, page in listed)], look)


def _listed(entry: Entry, page: int, look: Look) -> Block:
    width, style = (
        text_area(look.paper).width,
        replace(look.style("strong"), points=13 * look.scale),
    )
    rows = lines.wrap(entry.title, style, width - 18 * look.scale)
    items: list[Item] = []
    y = 0.0
    for row in rows:
        y += style.leading
        items.append(last := lines.line(row, 0, y, style))
    number = lines.line(str(page), width, y, style, "right")
    dots = polyline((number.x - 2.5, y), (last.width + 2.5, y))
    items += [number, Path(dots, None, look.theme.line, 0.4, (0.01, 1.7))]
    soft = replace(look.style("reason"), color=look.theme.soft)
    about = paragraph(_about(entry, look), soft, width)
    return Block(width, y + 1.2 + about.height, [*items, about.at(0, y + 1.2)], space=5)


def _about(entry: Entry, look: Look) -> str:
    parts = tuple(filter(None, (entry.label, entry.puzzles)))
    return look.say(Phrase("sheets", "aside", {"parts": parts}))


def chapter_head(entry: Entry, look: Look) -> Block:
    _, _, width, height = text_area(look.paper)
    large = lines.shrunk(entry.title, replace(look.style("title"), points=28), width * 2.6)
    above = replace(look.style("label"), color=look.theme.soft)
    label = replace(paragraph(_about(entry, look), above, width), height=above.leading)
    rule = Block(width, 8, [Path(polyline((0, 2), (width, 2)), None, look.theme.accent, 0.6)])
    head = stack([Block(width, height * _SINK), label, paragraph(entry.title, large, width), rule])
    return replace(head, keep=True, bookmark=entry.title)


def part_page(title: str, look: Look) -> Page:
    _, _, width, height = text_area(look.paper)
    words = balanced(title, replace(look.style("title"), points=34), width)
    rule = Block(30, 0, [Path(polyline((0, 0), (30, 0)), None, look.theme.accent, 0.6)])
    block = centered(stack([words, rule], 3, "center"), width, height * 0.75)
    return _page(replace(block, bookmark=title), look)


def _page(block: Block, look: Look) -> Page:
    return pour([block], look)[0]
