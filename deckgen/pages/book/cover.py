"""A book's cover: a fan of cards, the title, the contents and a line for a name."""

import math
from collections.abc import Sequence
from dataclasses import replace

from deckgen import units
from deckgen.decks.model import AnyDeck, Deck
from deckgen.engine.figures import Cell, Figure
from deckgen.layout.flow import Block, beside, paragraph, stack, text_area
from deckgen.layout.page_frame import name_line_block
from deckgen.pages.figures.cells import card_picture, prepare
from deckgen.pages.look import Look
from deckgen.rng import Rng
from deckgen.scene import Group, Item, Path
from deckgen.scene.geometry import placing, polyline, rectangle
from deckgen.text import lines

_TURN = 9.0
"""Degrees from one card of the fan to the next."""
_MOST_ENTRIES = 16


def cover_block(
    title: str,
    subtitle: str,
    summary: str,
    deck: AnyDeck,
    contents: Sequence[tuple[str, int]],
    look: Look,
) -> Block:
    """All of the cover that a class shares. It leaves room at the foot for `name_block`."""
    area = text_area(look.paper)
    width, room = area.width, area.height - name_block("", "", look).height - 4
    if is_wide := area.width > area.height * 1.2:
        width = area.width * 0.46
    large = replace(look.style("title"), points=min(40, width * 0.22))
    large = lines.shrunk(title, large, width * 2.4)
    soft = replace(look.style("heading"), weight="regular", color=look.theme.soft)
    parts = [
        balanced(title, large, width),
        balanced(subtitle, soft, width * 0.9),
        balanced(summary.replace("\n\n", "\n"), look.style("body"), width * 0.8),
    ]
    words = stack([part for part in parts if part.height], 2, "center")
    if 1 < len(contents) <= _MOST_ENTRIES:
        listing = _contents(contents, look, min(width, 110 * look.scale))
        words = stack([words, listing], area.height * 0.035, "center")
    if is_wide:
        words = stack([Block(width, 0), words.within(width, room * 0.94)], align="center")
        art = _art(deck, look, area.width * 0.5, room * 0.94)
        both = beside([art, words], area.width * 0.04, "center")
        return replace(both, width=area.width, height=room)
    words = words.within(width, room * 0.66)
    gap = area.height * 0.04
    art = _art(deck, look, width, min(width * 0.66, room - words.height - 1.5 * gap))
    top = art.height + gap + (room - art.height - gap - words.height) * 0.3
    return Block(width, room, [art.at(0, 0), words.at((width - words.width) / 2, top)])


def name_block(name: str, version: str, look: Look, out_of: float | None = None) -> Block:
    """The line for a name, centered. It is as tall with a version under it as without."""
    width, style = text_area(look.paper).width, look.style("caption")
    line = name_line_block(name, look, min(width, 110 * look.scale), out_of)
    below = lines.line(version, width / 2, line.height + style.size, style, "center")
    items: list[Item] = [line.at((width - line.width) / 2, 0), *[below] * bool(version)]
    return Block(width, line.height + style.leading, items)


def balanced(text: str, style: lines.Style, width: float) -> Block:
    """Centered lines of about one length, so that no word is left alone on the last."""
    count = len(lines.wrap(text, style, width))
    longest = max((lines.width(word, style) for word in text.split()), default=0)
    # A text without spaces, as in Chinese, may break anywhere.
    least = longest if longest <= width else 0
    narrower = (max(least, width * share / 20) for share in range(11, 21))
    even = next(room for room in narrower if len(lines.wrap(text, style, room + 1e-9)) <= count)
    return paragraph(text, style, even + 1e-9, "center")


def _contents(entries: Sequence[tuple[str, int]], look: Look, width: float) -> Block:
    style = look.style("body")
    pitch = style.leading * 1.18
    items: list[Item] = []
    for row, (title, page) in enumerate(entries):
        y = (row + 0.75) * pitch
        first, *rest = lines.wrap(title, style, width - 18) or ("",)
        left = lines.line(first + "…" * bool(rest), 0, y, style)
        right = lines.line(str(page), width, y, replace(style, weight="bold"), "right")
        dots = polyline((right.x - 2, y), (left.width + 2, y))
        items += [left, right, Path(dots, None, look.theme.line, 0.35, (0.01, 1.5))]
    return Block(width, len(entries) * pitch, items)


def _art(deck: AnyDeck, look: Look, width: float, height: float) -> Block:
    """A fan of cards on a tinted ground, or in a frame."""
    theme, fan = look.theme, fan_block(deck, look, width * 0.88, height * 0.8)
    ground = Path(
        rectangle(0, 0, width, height, 6), theme.tint, None if theme.tint else theme.ink, 0.5
    )
    middle = fan.at((width - fan.width) / 2, (height - fan.height) / 2)
    return Block(width, height, [ground, middle])


def fan_block(deck: AnyDeck, look: Look, width: float, height: float) -> Block:
    """A few cards along an arc, each whole, as large as fits."""
    theme, shape, cards = look.theme, units.card_size(deck.size), _hand(deck)
    prepare([Figure(deck, "row", tuple(map(Cell, cards)))], look)
    step = math.radians(_TURN * (2 if shape.round else 1))
    radius = shape.width * 1.1 / step + (0 if shape.round else shape.height / 2)
    fan: list[Item] = []
    for place, card in enumerate(cards):
        turn = (place - (len(cards) - 1) / 2) * step
        centered = card_picture(deck, card, theme).at(-shape.width / 2, -shape.height / 2)
        x, y = radius * math.sin(turn), radius * (1 - math.cos(turn))
        fan.append(Group([centered], placing(x, y, 1, math.degrees(turn))))
    tilt = 0 if shape.round else math.sin(turn)
    across = 2 * x + shape.width + shape.height * tilt
    down = y + shape.height + shape.width * tilt / 2
    scale = min(width / across, height / down)
    placed = Group(fan, placing(across * scale / 2, shape.height * scale / 2, scale))
    return Block(across * scale, down * scale, [placed]).unmirrored()


def _hand(deck: AnyDeck) -> Sequence[int]:
    """A real quad, set or match, as varied as a few deals turn up; or any three Spot it! cards."""
    if not isinstance(deck, Deck):
        return deck.cards[:3]
    rng, groups = Rng("cover"), []
    for _ in range(40):
        table = sorted(rng.sample(deck.cards, min(12, len(deck.cards))))
        groups += [[table[place] for place in group] for group in deck.groups(table)]

    def variety(cards: list[int]) -> int:
        return len({(p, digit) for card in cards for p, digit in enumerate(deck.digits(card))})

    return max(groups, key=variety, default=list(deck.cards[:3]))
