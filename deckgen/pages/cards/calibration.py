"""A two-sided sheet from which a user reads a printer's scale and the offset of its backs.

The front has a plain cross. The back has the same cross cut into steps, each a little further to
one side. Against a light, the step that lies on the front's line is the offset.
"""

from dataclasses import replace

from deckgen.layout.flow import Block, paragraph, stack
from deckgen.layout.ruler import ruler
from deckgen.pages.look import Look
from deckgen.scene import Group, Item, Page, Path
from deckgen.scene.geometry import Box, Point, circle, placing, polyline
from deckgen.text.lines import Align, centered, line
from deckgen.wording import Phrase

SMALLEST = (200, 250)
"""The least paper that holds it."""
_STEP = 0.25
_STEPS = 16
_HUB = 16.0
_PITCH = 4.4
_ARM = _HUB + _STEPS * _PITCH
_RULER = 15


def calibration_pages(look: Look, duplex: str, offset: Point) -> list[Page]:
    width, height = look.paper.width, look.paper.height
    center = placing(width / 2, height / 2)
    sides = (_front(look, duplex), _back(look, duplex, offset))
    return [Page(width, height, [Group(items, center)]) for items in sides]


def _front(look: Look, duplex: str) -> list[Item]:
    cross = polyline((-_ARM, 0), (_ARM, 0)) + polyline((0, -_ARM), (0, _ARM))
    centimeters, inches = ruler(_RULER, "cm", 5, look), ruler(6, "in", 5, look)
    lengths = (141, 144, 147, 149, 151)
    table = [(n, look.locale.number(100 * _RULER * 10 / n, ".1f")) for n in lengths]
    return [
        _title("front_title", look),
        Path(cross, stroke="#000000", width=0.3, sharp=True),
        _text("print", (-1, -1), look, duplex=duplex),
        _text("scale", (1, -1), look, length=_RULER * 10),
        _text("fix", (-1, 1), look, length=_RULER * 10, table=table),
        _text("turn", (1, 1), look),
        centimeters.at(-_RULER * 5, _ARM + 8),
        inches.at(-_RULER * 5, _ARM + 18),
        Group(centimeters.items, placing(-_ARM - 7, _RULER * 5, turn=-90)),
    ]


def _back(look: Look, duplex: str, offset: Point) -> list[Item]:
    target = polyline((-_HUB + 6, 0), (_HUB - 6, 0)) + polyline((0, -_HUB + 6), (0, _HUB - 6))
    moved = [
        Path(target + circle(0, 0, 4), stroke=look.theme.ink, width=0.2, sharp=True),
        *_steps(offset[0], 1, look),
        # Turned, the steps run from left to right, and their left becomes down.
        Group(_steps(offset[1], -1, look), placing(turn=-90)),
        *(centered("X", -4 * end, end * (_ARM - 2.5), look.style("heading")) for end in (-1, 1)),
        *(centered("Y", end * (_ARM - 2.5), -4 * end, look.style("heading")) for end in (-1, 1)),
    ]
    return [
        _title("back_title", look),
        Group(moved, placing(*offset)),
        _text("light", (-1, -1), look, x=f"{offset[0]:g}", y=f"{offset[1]:g}"),
        _text("read", (1, -1), look),
        _text("use", (-1, 1), look),
        _text("flip", (1, 1), look, duplex=duplex),
    ]


def _steps(start: float, lean: int, look: Look) -> list[Item]:
    """Upright dashes from the top of the cross to its foot, each a step further to one side."""
    items: list[Item] = []
    for step in (*range(-_STEPS, 0), *range(1, _STEPS + 1)):
        sign, style = (1 if step > 0 else -1), look.style("small" if step % 4 else "label")
        x, y = lean * step * _STEP, sign * (_HUB + (abs(step) - 0.5) * _PITCH)
        dash = polyline((x, y - _PITCH / 2 + 0.25), (x, y + _PITCH / 2 - 0.25))
        reading = round(start + step * _STEP, 2)
        words = f"{reading:+g}".replace("-", "−") if reading else "0"
        side: Align = "left" if lean * sign > 0 else "right"
        items.append(Path(dash, stroke=look.theme.ink, width=0.2, sharp=True))
        items.append(line(words, 6.5 * lean * sign, y + style.cap_height / 2, style, side))
    return items


def _title(block: str, look: Look) -> Item:
    words = look.say(Phrase("calibration", block))
    return centered(words, 0, -_ARM - 20, look.style("title"))


def _text(block: str, quarter: tuple[int, int], look: Look, **values: object) -> Item:
    """A heading and its paragraphs, in one quarter of the cross."""
    is_right = (quarter[0] > 0) != look.locale.is_right_to_left
    room = Box(22 if is_right else -_ARM + 3, 22 if quarter[1] > 0 else -_ARM, 62, 65)
    heading, _, body = look.say(Phrase("calibration", block, values)).partition("\n\n")
    blocks: list[Block] = [
        paragraph(heading, look.style("heading"), room.width),
        paragraph(body, replace(look.style("body"), points=10), room.width),
    ]
    text = stack(blocks, 1.5).within(room.width, room.height)
    return Group(look.directed(text.items, room.width), placing(room.x, room.y))
