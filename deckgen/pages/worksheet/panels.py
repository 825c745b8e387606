"""A puzzle's rule and its drawn examples, in a panel as wide as the page."""

from collections.abc import Hashable
from dataclasses import replace

from deckgen.document.model import PuzzleRule
from deckgen.layout.flow import Block, beside, is_poster, paragraph, stack, text_area
from deckgen.layout.page_frame import PANEL_PADDING, panel
from deckgen.pages.figures.cells import prepare
from deckgen.pages.figures.names import names_block
from deckgen.pages.figures.steps import GUTTER, step_rows
from deckgen.pages.look import Look

_EXAMPLE_CARD, _POSTER_CARD = 10.5, 13.5
_WIDE = 225.0
"""In a wider panel, the examples stand beside the rule."""
_EXAMPLES_WIDTH = 162.0


class Panels:
    """Most students of a class have the same panels, so each is drawn once."""

    def __init__(self) -> None:
        self._drawn: dict[Hashable, Block] = {}

    def block(self, rule: PuzzleRule, look: Look) -> Block:
        instructions = rule.instructions
        figures = (step.figure for step in instructions.examples)
        shown = ((figure.deck, figure.arrangement, figure.cells) for figure in figures if figure)
        key = (look, look.say(instructions.rule), rule.named, *shown)
        if key not in self._drawn:
            self._drawn[key] = _panel(rule, look)
        return self._drawn[key]


def _panel(rule: PuzzleRule, look: Look) -> Block:
    width, steps = text_area(look.paper).width - 2 * PANEL_PADDING, rule.instructions.examples
    is_wide = bool(steps) and width > _WIDE * look.scale
    room = _EXAMPLES_WIDTH * look.scale if is_wide else width
    words = look.say(rule.instructions.rule)
    text = paragraph(words, look.style("rule"), width - room - GUTTER if is_wide else width)
    prepare((step.figure for step in steps if step.figure), look)
    card = _POSTER_CARD if is_poster(look.paper) and not is_wide else _EXAMPLE_CARD
    examples = step_rows(steps, look, room, card * look.scale)
    names = [names_block(deck, look, room) for deck in rule.named]
    rows = [replace(row, space=2.4) for row in (*examples, *names)]
    content = beside([text, stack(rows)], GUTTER) if is_wide else stack([text, *rows])
    return replace(panel(replace(content, width=width), look), space=4, keep=True)
