"""What surrounds the content of a page: title, name line, panels, numbers and footer."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import lru_cache

from deckgen.layout.flow import Block, beside, paragraph, stack, text_area, whole_width, words, zoom
from deckgen.layout.page_style import PageStyle
from deckgen.scene import Item, Path
from deckgen.scene.geometry import polyline, rectangle
from deckgen.text import lines
from deckgen.wording import Phrase

PANEL_PADDING = 3.6
_NAME_LINE, _SHORTEST_NAME_LINE = 74.0, 50.0
_SCORE = 28.0
_MOST_TITLE_LINES = 3


def title_block(
    title: str,
    look: PageStyle,
    subtitle: str = "",
    name_line: bool = False,
    student: str = "",
    aside: str = "",
    out_of: float | None = None,
) -> Block:
    """A title across the page. At its right goes a line for a name, or a few words `aside`."""
    width = text_area(look.paper).width
    right = Block(0, 0)
    if name_line:
        # The line gives way to the title, as far as a name can still be written on it.
        score = _SCORE * bool(out_of) * look.scale
        spare = width - lines.width(title, look.style("title")) - 6.01
        most = spare if spare >= _SHORTEST_NAME_LINE * look.scale**0.5 + score else width
        right = name_line_block(student, look, min(most, _NAME_LINE * look.scale + score), out_of)
    elif aside:
        right = words(aside, look.style("small"), width / 2, "right")
    style = look.style("title")
    room = width - right.width - 6 * bool(right.width)
    shares_line = lines.width(title, style) <= room or not name_line
    room = room if shares_line else width
    style = lines.shrunk(title, style, room * (_MOST_TITLE_LINES - 0.5))
    parts = [paragraph(title, style, room)]
    if subtitle:
        parts.insert(0, paragraph(subtitle, look.style("caption"), room))
    if shares_line:
        block = beside([stack(parts), right], width - room - right.width, "bottom")
    else:
        block = stack([right, stack(parts)], 2, "right")
    return replace(block, width=width, keep=True)


def name_line_block(
    student: str, look: PageStyle, width: float, out_of: float | None = None
) -> Block:
    """With `out_of`, it ends in a box for the score."""
    if out_of:
        box = _score_box(out_of, look)
        line = name_line_block(student, look, width - box.width - 4)
        return Block(width, line.height, [*line.items, box.at(width - box.width, -look.scale)])
    style = look.style("body")
    label = lines.line(look.say(Phrase("sheets", "name")), 0, 6 * look.scale, style)
    start, y = label.width + 2, label.y + 0.9
    items: list[Item] = [label, Path(polyline((start, y), (width, y)), None, look.theme.soft)]
    if student:
        fitted = lines.shrunk(student, look.style("subheading"), width - start - 2)
        items.append(lines.line(student, start + 1, label.y - 0.3, fitted))
    return Block(width, label.y + 2.6 * look.scale, items)


def _score_box(out_of: float, look: PageStyle) -> Block:
    scale, total = look.scale, look.say(Phrase("sheets", "out_of", {"points": out_of}))
    word = look.say(Phrase("sheets", "score"))
    width, height = 17 * scale + lines.width(total, look.style("strong")), 9 * scale
    small = lines.shrunk(word, replace(look.style("fine"), points=6.5 * scale), 13 * scale)
    items: list[Item] = [
        Path(rectangle(0, 0, width, height, 1.2), None, look.theme.soft, 0.3),
        lines.line(word, 1.3 * scale, 2.7 * scale, small),
        lines.line(total, width - 2 * scale, 7 * scale, look.style("strong"), "right"),
    ]
    return Block(width, height, items)


def panel(content: Block, look: PageStyle) -> Block:
    """The block on a tinted ground, or in a frame where the theme has no tint."""
    width, height = content.width + 2 * PANEL_PADDING, content.height + 2 * PANEL_PADDING - 0.6
    tint = look.theme.tint
    ground = Path(rectangle(0, 0, width, height, 2.5), tint, None if tint else look.theme.line)
    return Block(width, height, [ground, content.at(PANEL_PADDING, PANEL_PADDING - 0.6)])


@lru_cache(maxsize=256)
def badge(number: int, look: PageStyle) -> Block:
    """A puzzle's number in a disc, which stretches for a long one."""
    style = replace(look.style("label"), color="#ffffff")
    height = 5.6 * look.scale
    width = max(height, lines.width(str(number), style) + 2 * look.scale)
    ground = Path(rectangle(0, 0, width, height, height / 2), look.theme.accent)
    return Block(width, height, [ground, lines.centered(str(number), width / 2, height / 2, style)])


def footer(
    look: PageStyle, left: Sequence[str] = (), credit: str = ""
) -> Callable[[int, int], list[Item]]:
    """For `flow.pour`: a few words, the page number, and a credit in small print."""
    area = text_area(whole_width(look.paper))
    indent = look.paper.footer_indent / zoom(look.paper)
    area = area._replace(x=area.x + indent, width=area.width - 2 * indent)
    style = replace(look.style("fine"), points=8)
    y = area.bottom + 6.5
    fixed: list[Item] = []
    if parts := tuple(filter(None, left)):
        text = look.say(Phrase("sheets", "footer", {"parts": parts}))
        first, *rest = lines.wrap(text, style, area.width - 36)
        fixed.append(lines.line(first + "…" * bool(rest), area.x, y, style))
    if credit:
        small = lines.shrunk(credit, replace(style, points=7), area.width)
        fixed.append(lines.line(credit, area.x, y + 3.6, small))

    def items(number: int, count: int) -> list[Item]:
        page = look.say(Phrase("sheets", "page", {"number": number, "count": count}))
        return [*fixed, lines.line(page, area.right, y, style, "right")] if count > 1 else fixed

    return items
