"""What all slides share: their size, type, heading and footer, and slides of words or a picture."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from deckgen.layout.flow import Block, beside, paragraph, stack
from deckgen.pages.book.prose import prose_blocks
from deckgen.pages.figures.fitted import centered
from deckgen.pages.look import Look
from deckgen.scene import Group, Item, Page
from deckgen.scene.geometry import Box, placing
from deckgen.text import lines
from deckgen.text.lines import Style
from deckgen.units import INCH

ZOOM = 2.54
"""Slides are laid out small and then enlarged, which makes the type of a reason 24 points."""
WIDTH, HEIGHT = 40 / 3 * INCH / ZOOM, 7.5 * INCH / ZOOM
AREA = Box(7, 4.5, WIDTH - 14, 64)
GAP = 2.5
_TEXT_SCALES = (1.3, 1.15, 1)

_SENTENCE_END = re.compile(
    r"(?<=[^\W\d][.!?؟])(?= )|(?<=[\d)”»][.!?؟])(?= [A-Z\u0621-\u064a])(?<=....)"
    r"|(?<=[。！？])(?![”）])|(?<=。[”）])"
)


@dataclass(frozen=True)
class Slide:
    body: Block
    """It fills `AREA`, or as a title slide the whole page."""
    bookmark: str = ""
    code: str = ""
    is_title: bool = False


def slide_page(slide: Slide, number: int, label: str, credit: str, look: Look) -> Page:
    """The footer is for whoever stands at the screen, so it alone is small."""
    style, y = replace(look.style("fine"), points=5), HEIGHT - 2.6
    items: list[Item] = [slide.body.at(0, 0) if slide.is_title else slide.body.at(AREA.x, AREA.y)]
    if not slide.is_title:
        parts = (number, slide.code) if style.is_right_to_left else (slide.code, number)
        right = lines.line("{}    {}".format(*parts).strip(), AREA.right, y, style, "right")
        first, *rest = lines.wrap(label, style, max(20, AREA.width - right.width - 8))
        items += [lines.line(first + "…" * bool(rest), AREA.x, y, style), right]
    if credit:
        small = lines.shrunk(credit, replace(style, points=3.2), AREA.width)
        items.append(lines.line(credit, AREA.x, HEIGHT - 0.9, small))
    whole = Group(look.directed(items, WIDTH), placing(scale=ZOOM))
    return Page(WIDTH * ZOOM, HEIGHT * ZOOM, [whole], (slide.bookmark,) * bool(slide.bookmark))


def heading(title: str, look: Look) -> Block:
    style = replace(look.style("heading"), points=16)
    return paragraph(title, lines.shrunk(title, style, AREA.width * 1.3), AREA.width)


def sentences(text: str) -> list[str]:
    """Each keeps the space before it, so that joined they give the text again."""
    return [sentence for sentence in _SENTENCE_END.split(text) if sentence]


def portions(text: str, style: Style, width: float, height: float) -> list[str]:
    """The text in pieces that each fit a box: whole paragraphs, or else sentences or lines."""

    def fits(text: str) -> bool:
        rows = lines.wrap(text, style, width)
        return sum(1 if row else 0.5 for row in rows) * style.leading <= height + 1e-6

    def pieces(whole: str) -> Iterator[str]:
        for sentence in [whole] if fits(whole) else sentences(whole):
            rows = lines.wrap(sentence, style, width)
            yield from [sentence] if fits(sentence) else (f" {row}" for row in rows)

    found: list[str] = []
    for whole in filter(None, text.split("\n\n")):
        for place, piece in enumerate(pieces(whole)):
            longer = found and found[-1] + ("" if place else "\n\n") + piece
            if longer and fits(longer):
                found[-1] = longer
            else:
                found.append(piece.strip())
    return found


def text_slides(title: str, text: str, look: Look) -> Iterator[Slide]:
    head = heading(title, look)
    height = AREA.height - head.height - GAP
    # The margin is for lists, whose items hang and so take more lines.
    for portion in portions(text, look.style("body"), AREA.width - 7, height):
        sizes = (replace(look, scale=scale) for scale in _TEXT_SCALES)
        tries = [stack(prose_blocks(portion, sized, AREA.width)) for sized in sizes]
        words = next((block for block in tries if block.height <= height * 0.8), tries[-1])
        # A few words stand a little above the middle.
        yield Slide(stack([head, words], GAP + max(0, height - words.height) * 0.3))


def picture_room(title: str, caption: str, look: Look) -> float:
    """The height that `picture_slide` leaves for the picture."""
    used = heading(title, look).height + _caption(caption, look).height
    return AREA.height - used - 2 * GAP


def picture_slide(title: str, picture: Block, caption: str, look: Look) -> Slide:
    head, height = heading(title, look), picture_room(title, caption, look)
    parts: Sequence[Block] = [picture.within(AREA.width, height), _caption(caption, look)]
    rest = centered(stack(parts, GAP, "center"), AREA.width, AREA.height - head.height - GAP)
    return Slide(stack([head, rest], GAP))


def illustrated_slides(
    title: str, text: str, picture: Block, caption: str, look: Look
) -> Iterator[Slide]:
    """Text speaks of its picture, so that stays in sight. It then comes alone, if larger."""
    head, style = heading(title, look), look.style("rule")
    width, height = AREA.width, AREA.height - head.height - GAP
    left, above = picture.within(width * 0.45, height), picture.within(width, height * 0.52)
    is_beside = left.width > above.width
    small = left if is_beside else above
    room = (
        (width - small.width - 2 * GAP, height)
        if is_beside
        else (width, height - small.height - GAP)
    )
    for portion in portions(text, style, room[0] - 7, room[1]):
        words = stack(prose_blocks(portion, look, room[0], "rule"))
        both = (
            beside([small, words], 2 * GAP)
            if is_beside
            else stack([words, small], GAP + 1, "center")
        )
        yield Slide(stack([head, centered(both, width, height)], GAP))
    if caption or not text or small.width < 0.75 * picture.within(width, height).width:
        yield picture_slide(title, picture, caption, look)


def _caption(text: str, look: Look) -> Block:
    block = paragraph(text, look.style("reason"), AREA.width, "center")
    return block.within(AREA.width, AREA.height * 0.4)
