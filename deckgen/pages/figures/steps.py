"""The steps of a key, a hint or a worked example: each an answer, its picture and its reason."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import chain, groupby
from typing import TypeVar

from deckgen.decks.model import Deck
from deckgen.engine.figures import Step
from deckgen.layout.flow import Block, beside, paragraph, stack
from deckgen.pages.figures.drawing import figure_block, least_width
from deckgen.pages.figures.sums import sum_block
from deckgen.pages.look import Look

T = TypeVar("T")

SMALL_CARD = 11.5
"""The usual width of a card in a step."""
GUTTER = 7.0
_GAP = 3.5
_STRIP_GAP = 4.0
_LEAST_TEXT = 30.0
_OVERHANG = 8.0
_TALLY = re.compile(r"\([0-9][^()]*\)")
_AFTER_A_NUMERAL = re.compile(r"([0-9][,،]?) ")


def step_block(
    step: Step, look: Look, width: float, card: float | None = None, summed: Deck | None = None
) -> Block:
    """The figure with its words beside it, or above and below it where there is no room.

    With a deck as `summed`, the step's vectors are added up and put on the grid underneath.
    """
    card = card or SMALL_CARD * look.scale
    heading, text = look.say(step.heading or ""), _tied(look.say(step.text or ""))

    def words(room: float) -> tuple[list[Block], list[Block]]:
        return (
            [paragraph(heading, look.style("label"), room)] if heading else [],
            [paragraph(text, look.style("reason"), room)] if text else [],
        )

    if step.figure is None:
        block = stack([*chain(*words(width))])
    else:
        figure = figure_block(step.figure, look, width, card)
        room = width - figure.width - _GAP
        ways = []
        if room >= _least_text(look, card):
            ways.append(beside([figure, stack([*chain(*words(room))])], _GAP))
        if not ways or ways[0].height > figure.height + _OVERHANG * look.scale:
            # Words under a wide figure keep to its edges.
            above, below = words(figure.width if figure.width > 0.75 * width else width)
            ways.append(stack([*above, figure, *below], 1.5))
        block = min(ways, key=lambda way: way.height)
    if summed and step.summed:
        block = stack([block, sum_block(step, summed, look, width)], 2.5)
    return replace(block, width=width)


def step_rows(
    steps: Sequence[Step],
    look: Look,
    width: float,
    card: float | None = None,
    summed: Deck | None = None,
) -> list[Block]:
    """Steps as blocks to pour or stack. Neighbors with narrow figures go two to a row."""
    card = card or SMALL_CARD * look.scale
    widths = [_figure_width(step, look, card) for step in steps]
    if card <= SMALL_CARD * look.scale and _is_strip(steps):
        third = (width - 2 * _STRIP_GAP) / 3
        small = card * min(1, third / max(widths[:3]))
        strip = beside([step_block(s, look, third, small, summed) for s in steps[:3]], _STRIP_GAP)
        rest = step_rows(steps[3:], look, width, small, summed)
        return [replace(strip, space=card * 0.28), *rest]
    drawn = [each for each in widths if each]
    half = (width - GUTTER) / 2
    # All are set alike: in halves with their words beside, in halves with them below, or across.
    widest = max(drawn, default=0)
    is_roomy = widest + _GAP + _least_text(look, card) <= half
    in_halves = is_roomy or (widest <= half and min(drawn, default=0) > 0.85 * widest)
    # An odd first step, such as a verdict before its reasons, leaves the others in even rows.
    leads = len(drawn) % 2 and len(drawn) > 1 and widths[0] < 0.6 * widths[1]

    def narrow(i: int) -> bool:
        return bool(in_halves and widths[i] and (i or not leads))

    rows = []
    for places, room in paired(range(len(steps)), narrow, width):
        blocks = [step_block(steps[i], look, room, card, summed) for i in places]
        space = (5.0 * look.scale if summed else card * 0.28) if widths[places[0]] else 2.0
        rows.append(replace(beside(blocks, GUTTER), space=space))
    return rows


def _tied(text: str) -> str:
    """A tally such as '(2 circles, 1 square)' must not break after a numeral."""
    return _TALLY.sub(lambda tally: _AFTER_A_NUMERAL.sub("\\1\N{NO-BREAK SPACE}", tally[0]), text)


def _is_strip(steps: Sequence[Step]) -> bool:
    """Whether the steps open with two moves or more, which are read across like a film."""
    return len(steps) > 2 and all(step.figure and step.figure.move for step in steps[:2])


def _least_text(look: Look, card: float) -> float:
    """The narrowest column of words that looks right beside cards of this size."""
    return max(_LEAST_TEXT * look.scale, 1.8 * card)


def is_narrow(step: Step, look: Look, width: float, card: float) -> bool:
    """Whether the step has a figure, and two such would fit side by side."""
    return 0 < _figure_width(step, look, card) <= (width - GUTTER) / 2


def _figure_width(step: Step, look: Look, card: float) -> float:
    return least_width(step.figure, look, card, None) if step.figure else 0


def paired(
    items: Iterable[T], narrow: Callable[[T], bool], width: float
) -> Iterator[tuple[list[T], float]]:
    """Rows of items, with the width of each. Narrow neighbors go two to a row."""
    for is_half, neighbors in groupby(items, narrow):
        run = list(neighbors)
        across, room = (2, (width - GUTTER) / 2) if is_half and run[1:] else (1, width)
        for start in range(0, len(run), across):
            yield run[start : start + across], room
