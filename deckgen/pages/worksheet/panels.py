"""The panels of instructions in a class set. Most students have the same, so each is drawn once."""

from collections.abc import Hashable

from deckgen.engine.figures import Instructions
from deckgen.layout.flow import Block
from deckgen.pages.look import Look
from deckgen.pages.worksheet.sheet import instructions_block


class Panels:
    def __init__(self, look: Look) -> None:
        self._look = look
        self._drawn: dict[Hashable, Block] = {}

    def block(self, instructions: Instructions) -> Block:
        figures = (step.figure for step in instructions.examples)
        shown = ((figure.deck, figure.arrangement, figure.cells) for figure in figures if figure)
        key = (self._look.say(instructions.rule), *shown)
        if key not in self._drawn:
            self._drawn[key] = instructions_block(instructions, self._look)
        return self._drawn[key]
