"""A tuck box on paper: the art of its panels, and the lines to cut and fold."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from deckgen.art.backs import BackInks, lattice, patterned_back, plaque
from deckgen.art.colors import mix
from deckgen.art.themes import WHITE
from deckgen.layout.card_edge import edge
from deckgen.layout.cut_marks import CUT, FOLD_DASH, SCORE
from deckgen.layout.cutting_grid import Layout, Slot
from deckgen.layout.flow import paragraph
from deckgen.layout.ruler import strips
from deckgen.pages.box.net import Net
from deckgen.pages.look import Look
from deckgen.scene import Group, Item, Page, Path, Symbol, bounds
from deckgen.scene.geometry import (
    Box,
    fitting,
    placing,
    rectangle,
    transformed,
)
from deckgen.text.lines import Style, centered, shrunk
from deckgen.units import PT, CardShape
from deckgen.wording import Phrase


@dataclass(frozen=True)
class Cover:
    """What a box says and shows."""

    title: str
    count: int
    samples: Sequence[Symbol]
    """A few faces, fanned out on the front."""
    shape: CardShape
    credit: Phrase | None


def box_pages(
    net: Net, cover: Cover, letters: Sequence[str], layout: Layout, look: Look
) -> list[Page]:
    """A box for each letter."""
    art, beside = _drawn(net, cover, look), strips(layout.printable, layout.spare)
    heading = look.say(Phrase("box", "heading", {"net": net, "count": cover.count}))
    furniture = Symbol([*beside.head(heading, look), *beside.foot(look)])
    pages = []
    for start in range(0, len(letters), len(layout.slots)):
        items: list[Item] = [furniture.at()] if furniture.items else []
        for letter, slot in zip(letters[start:], layout.slots, strict=False):
            labels = _labels(net, cover, letter, look)
            items.append(Group([art.at(), *labels], slot.matrix(layout.shape)))
        inside = Group(items, clip=rectangle(*layout.printable))
        pages.append(Page(layout.paper.width, layout.paper.height, [inside]))
    return pages


def box_cuts(net: Net, slots: Sequence[Slot]) -> list[Path]:
    """The folds and outlines of the boxes in these slots, for a cutting machine."""
    lines = [*((fold, SCORE) for fold in net.folds()), (net.outline(), CUT)]
    return [
        Path(transformed(line, slot.matrix(net.flat)), stroke=color)
        for slot in slots
        for line, color in lines
    ]


def _drawn(net: Net, cover: Cover, look: Look) -> Symbol:
    theme, front, inks = look.theme, net.front, BackInks.of(look.theme)
    tuck = net.lid._replace(y=0, height=net.tuck)
    shown = (front, net.back, *net.sides, net.lid, net.base, tuck)
    ground = Path(tuple(segment for panel in shown for segment in rectangle(*panel)), inks.ground)
    back = patterned_back(CardShape(net.width, net.height, safe=3), 1, theme)
    panels = [
        ground,
        Group([back.at()], placing(net.back.x, net.back.y), rectangle(0, 0, net.width, net.height)),
        *_front(net, cover, look),
    ]
    glue, small = look.say(Phrase("box", "glue")), look.style("fine")
    flap = centered(
        glue, 0, 0, shrunk(glue, replace(small, points=min(8, front.x * 2)), net.height / 2)
    )
    steps = paragraph(
        look.say(Phrase("box", "steps")), look.style("small"), max(front.right - 3, 66)
    ).within(front.right - 3, front.y - 2.5)
    # A middle tone shows on the flaps and on the colored panels alike.
    crease = mix(inks.ground, WHITE, 0.5) if inks.petal else theme.ink
    return Symbol(
        [
            Group(panels, clip=net.outline()),
            Group([flap], placing(front.x / 2, front.center[1], turn=-90)),
            Group([flap], placing(front.center[0], front.bottom + (net.depth - 1) / 2)),
            *look.directed([steps.at(0, 0)], steps.width),
            *(Path(fold, None, crease, 0.2, FOLD_DASH, sharp=True) for fold in net.folds()),
            Path(net.outline(), stroke=theme.ink, width=0.2),
        ]
    )


def _front(net: Net, cover: Cover, look: Look) -> list[Item]:
    panel = net.front
    inks, unit = BackInks.of(look.theme), min(panel.width, panel.height) / 65
    frame, x = panel.inset(3 + unit), panel.center[0]
    inner = rectangle(*frame.inset(unit), 1.4 * unit)
    top = panel.y + net.notch + 2 * unit
    title = plaque(cover.title, frame.width - 6 * unit, 9.5 * unit, inks, look.font, look.script)
    room = Box(frame.x + 3 * unit, top + 12 * unit, frame.width - 6 * unit, 0)
    room = room._replace(height=frame.bottom - 13 * unit - room.y)
    return [
        lattice(panel, inner, 7.4 * unit, inks),
        Path(rectangle(*frame, 2.2 * unit), stroke=inks.line, width=0.45 * unit),
        Path(inner, stroke=inks.line, width=0.18 * unit),
        title.at(x, top + 4.75 * unit),
        _fan(cover, room, look),
        plaque(_counted(cover, look), frame.width, 6 * unit, inks, look.font, look.script).at(
            x, frame.bottom - 7 * unit
        ),
    ]


def _fan(cover: Cover, room: Box, look: Look) -> Group:
    shape, count = cover.shape, len(cover.samples)
    paper = Path(edge(shape), WHITE, look.theme.ink, shape.width / 120)
    cards = []
    for place, face in enumerate(cover.samples):
        off = place - (count - 1) / 2
        across, down, turn = (0.5, 0.3, 5) if shape.is_rectangle else (0.97, 0.12, 0)
        card = Group([paper, face.at()], placing(-shape.width / 2, -shape.height / 2))
        x, y = off * across * shape.width, off * down * shape.height
        cards.append(Group([card], placing(x, y, turn=off * turn)))
    return Group(cards, fitting(bounds(cards) or room, room))


def _labels(net: Net, cover: Cover, letter: str, look: Look) -> list[Item]:
    """The words on the sides, lid and base."""
    ink = BackInks.of(look.theme).line
    name = look.say(Phrase("box", "name", {"title": cover.title, "letter": letter}))

    def label(text: str, panel: Box, turn: int, size: float = 5.5) -> Group:
        room = (panel.height if turn % 180 else panel.width) - 7
        style = Style(min(size, net.depth * 0.55) / PT, "bold", ink, look.font, look.script)
        return Group(
            [centered(text, 0, 0, shrunk(text, style, room))], placing(*panel.center, 1, turn)
        )

    items: list[Item] = [label(name, side, 90) for side in net.sides]
    items.append(label(name, net.lid, 180))
    if cover.credit is None:
        return [*items, label(_counted(cover, look), net.base, 0, 4)]
    room = net.base.inset(min(3, net.depth / 7))
    words = paragraph(
        look.say(cover.credit),
        Style(6.5, "regular", ink, look.font, look.script),
        room.width,
        "center",
    )
    words = words.within(room.width, room.height)
    return [*items, words.at(room.center[0] - words.width / 2, room.center[1] - words.height / 2)]


def _counted(cover: Cover, look: Look) -> str:
    return look.say(Phrase("box", "count", {"count": cover.count}))
