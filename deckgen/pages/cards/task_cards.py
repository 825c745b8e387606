"""Task cards: a puzzle on the front, and its answer and reason on the back."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from itertools import count

from deckgen import units
from deckgen.decks.model import Deck
from deckgen.document.model import Document, PuzzleRule, Revealed
from deckgen.engine.figures import Step
from deckgen.engine.model import Puzzle
from deckgen.errors import OptionError, listed
from deckgen.layout.cutting_grid import FOLD_GAP, MARGIN, Layout, fits, plan
from deckgen.layout.flow import Block, beside, paragraph, stack
from deckgen.layout.page_frame import badge
from deckgen.messages import Message
from deckgen.pages.cards.printed import Printed
from deckgen.pages.figures.cells import prepare
from deckgen.pages.figures.fitted import best_fit, centered, fitted_block
from deckgen.pages.figures.names import names_block
from deckgen.pages.figures.steps import step_rows
from deckgen.pages.figures.sums import as_vectors
from deckgen.pages.look import Look
from deckgen.pages.worksheet.questions import QR_GAP, qr_block
from deckgen.report import note, track
from deckgen.scene import Item, Path, Symbol
from deckgen.scene.geometry import Box, polyline, rectangle
from deckgen.text import lines
from deckgen.units import CardShape, Paper
from deckgen.wording import Phrase

_QUARTER, _HALF = CardShape(128, 94), CardShape(188, 128)
"""Four and two of these fit on both A4 and Letter, with room for the ruler."""
_FRAME = 3.5
_RIM = 7.0
"""Wide enough that a back which is printed 2 or 3 mm out loses nothing to the knife."""
_GAP = 2.5
_LEAST_CARD = 8.0
_LEAST_ZOOM = 0.74
"""A reason is then in type of 7 points."""
_TRIES = ((1, 21), (1, 17), (1, 14), (1, 11.5), (0.9, 11), (0.82, 10.5), (0.74, 10.5), (0, 10.5))
"""For a back, in order: how much it is scaled (0 is as far as it may be), and its cards' width."""


@dataclass(frozen=True)
class TaskCards:
    shape: CardShape
    printed: Sequence[Printed]
    """The puzzles in order, and last the rule."""
    unexplained: int
    """How many backs have room for their answers alone."""


class _TooSmall(Exception):
    pass


def task_cards(document: Document, look: Look, shape: CardShape | None) -> TaskCards:
    """Without a `shape`, they are four to a sheet, or two if their puzzles need the room."""
    cards = _drawn(document, look, shape or _QUARTER)
    if not shape and (not cards or cards.unexplained) and fits(look.paper, _HALF, MARGIN):
        cards = _drawn(document, look, _HALF)
    if not cards:
        raise _too_small(document, look, shape or _QUARTER)
    if cards.unexplained:
        note(
            Message(
                "The reasons do not fit on {count} of the cards, which give just the answers. "
                "They are in the key, and a larger {--card-size} holds more.",
                count=cards.unexplained,
            )
        )
    return cards


def sheet_layout(paper: Paper, shape: CardShape, is_folded: bool) -> Layout:
    """Its refusal differs from a deck's, which speaks of options that task cards lack."""
    if fits(paper, shape, MARGIN, folded=is_folded):
        return plan(paper, shape, folded=is_folded)
    short, long = sorted((shape.width, shape.height))
    across = 2 * (short + FOLD_GAP) if is_folded else short
    papers = units.paper_advice(across + 2 * MARGIN, long + 2 * MARGIN)
    message = Message(
        "{paper} has no room for a card of {size}. Use {--paper:{papers}}.",
        paper=paper.name,
        size=units.sized(shape),
        papers=papers,
    )
    raise OptionError(message, "paper")


def _too_small(document: Document, look: Look, shape: CardShape) -> OptionError:
    sizes = (
        CardShape(round(shape.width * 1.15**n), round(shape.height * 1.15**n)) for n in count(1)
    )
    larger = next(size for size in sizes if _drawn(document, look, size))
    papers = units.paper_advice(larger.width + 2 * MARGIN, larger.height + 2 * MARGIN)
    options = [
        Message("{--card-size:{width}x{height}mm}", width=larger.width, height=larger.height)
    ]
    if not fits(look.paper, larger, MARGIN):
        options.append(Message("{--paper:{papers}}", papers=papers))
    message = Message(
        "These puzzles do not fit on cards of {size}. Use {options}.",
        size=units.sized(shape),
        options=listed(options, "and"),
    )
    return OptionError(message, "card_size")


def _drawn(document: Document, look: Look, shape: CardShape) -> TaskCards | None:
    rule, part = document.sections[0].parts
    assert isinstance(rule, PuzzleRule) and isinstance(part, Revealed)
    sides, puzzles = _Sides(document.title, look, shape), part.puzzles
    printed, unexplained = [], 0
    try:
        for i, puzzle in enumerate(
            track(puzzles, Message("Drawing cards")) if puzzles[50:] else puzzles
        ):
            number = part.first and part.first + i
            address = part.links and part.links.to(puzzle.code, look.locale.code)
            qr = qr_block(address, sides.zoom) if address else None
            front = sides.front(puzzle, number, puzzle.code * part.codes, qr)
            back = sides.explained(puzzle, number, part.detail == "algebra")
            unexplained += not back
            back = back or sides.brief(puzzle, number)
            printed.append(Printed(i + 1, puzzle.code, "", (front.at(),), (back.at(),)))
        front, back = sides.rule(rule)
    except _TooSmall:
        return None
    last = Printed(len(printed) + 1, "rule", "", (front.at(),), (back.at(),))
    return TaskCards(shape, [*printed, last], unexplained)


class _Sides:
    """Draws the sides of cards of one shape. Type grows and shrinks a little with the card."""

    def __init__(self, title: str, look: Look, shape: CardShape) -> None:
        share = math.sqrt(shape.width * shape.height / (_QUARTER.width * _QUARTER.height))
        self.zoom = max(_LEAST_ZOOM, share**0.6)
        self._title, self._shape = title, shape
        self._tries = dict.fromkeys((max(_LEAST_ZOOM, s * self.zoom), card) for s, card in _TRIES)
        self._look = replace(look, paper=units.PAPERS["a4"], zoom=self.zoom)
        self._area = Box(0, 0, shape.width, shape.height).inset(_RIM * min(1, self.zoom))

    def front(self, puzzle: Puzzle, number: int | None, code: str, qr: Block | None) -> Symbol:
        look, question = self._look, puzzle.question()
        width, height = self._area.width / self.zoom, self._area.height / self.zoom
        qr = qr or Block(0, 0)
        beside_qr = width - (qr.width + QR_GAP if qr.width else 0)
        head = self._head(look.say(question.task), number, beside_qr)
        foot = self._foot(code, width)
        room = height - head.height - foot.height - 2 * _GAP
        prepare(question.figures, look)
        # The cards go beside a QR code, or under it.
        boxes = ((beside_qr, room), (width, room - max(0, qr.height - head.height)))
        fit, box = max(
            ((best_fit(question.figures, look, *box), box) for box in boxes),
            key=lambda found: found[0].card,
        )
        if fit.card * self.zoom < _LEAST_CARD:
            raise _TooSmall
        cards = centered(fitted_block(question.figures, look, fit), *box)
        below = height - foot.height
        items = [head.at(0, 0), qr.at(width - qr.width, 0), foot.at(0, below)]
        items.append(cards.at(0, below - _GAP - cards.height))
        return self._side(Block(width, height, items), self.zoom, is_framed=True)

    def explained(self, puzzle: Puzzle, number: int | None, algebra: bool) -> Symbol | None:
        """The answer with its pictures and reasons; or with reasons alone, if only those fit."""
        look, steps = self._look, puzzle.solution()
        summed = puzzle.deck if algebra and isinstance(puzzle.deck, Deck) else None
        prepare((step.figure for step in steps if step.figure), look)
        full = steps + as_vectors(steps) if summed else steps
        ways: list[Callable[[float, float], Sequence[Block]]] = [
            lambda width, card: step_rows(full, look, width, card, summed),
            *[lambda width, card: step_rows(steps, look, width, card)] * bool(summed),
            *[lambda width, _: _in_words(steps, look, width)]
            * all(step.heading or not step.figure for step in steps),
        ]
        answer = look.say(Phrase("sheets", "answer"))
        return next(filter(None, (self._filled(answer, number, way) for way in ways)), None)

    def brief(self, puzzle: Puzzle, number: int | None) -> Symbol:
        text, style = self._look.say(puzzle.brief()), self._look.style("body")
        answer = self._look.say(Phrase("sheets", "answer"))
        return _sure(self._filled(answer, number, lambda width, _: [paragraph(text, style, width)]))

    def rule(self, rule: PuzzleRule) -> tuple[Symbol, Symbol]:
        """Its words on the front, and its examples on the back."""
        look, given = self._look, rule.instructions
        prepare((step.figure for step in given.examples if step.figure), look)

        def said(width: float, card: float) -> Sequence[Block]:
            # It has no cards to make smaller, so its type gives way in their place.
            style = replace(look.style("rule"), points=min(14, max(9.5, card * 0.75)))
            names = (replace(names_block(deck, look, width), space=3) for deck in rule.named)
            return [paragraph(look.say(given.rule), style, width), *names]

        front = _sure(self._filled(self._title, None, said, is_framed=True))
        if not given.examples:
            return front, Symbol(())
        title = look.say(Phrase("task_cards", "examples"))
        back = self._filled(title, None, lambda w, card: step_rows(given.examples, look, w, card))
        return front, back or Symbol(())

    def _filled(
        self,
        title: str,
        number: int | None,
        draw: Callable[[float, float], Sequence[Block]],
        is_framed: bool = False,
    ) -> Symbol | None:
        """A side with what `draw(width, card)` gives, at the largest size that fits."""
        for zoom, card in self._tries:
            width, height = self._area.width / zoom, self._area.height / zoom
            head = self._head(title, number, width)
            body, room = stack(draw(width, card)), height - head.height - 2 * _GAP
            if body.height <= room:
                y, ink = head.height + _GAP * 0.6, self._look.theme.line
                line = Path(polyline((0, y), (width, y)), None, ink, 0.2)
                top = height - room + min(3, (room - body.height) / 3)
                whole = Block(width, height, [head.at(0, 0), line, body.at(0, top)])
                return self._side(whole, zoom, is_framed)
        return None

    def _head(self, text: str, number: int | None, width: float) -> Block:
        style = self._look.style("subheading")
        if number is None:
            return paragraph(text, style, width)
        disc = badge(number, self._look)
        return beside([disc, paragraph(text, style, width - disc.width - 2.2)], 2.2)

    def _foot(self, code: str, width: float) -> Block:
        style = self._look.style("fine")
        right = lines.line(code, width, style.size, lines.shrunk(code, style, width), "right")
        room = width - right.width - 6
        first, *rest = lines.wrap(self._title, style, room) if room > 15 else ("",)
        left = lines.line(first + "…" * bool(rest), 0, style.size, style)
        return Block(width, style.size, [left, right])

    def _side(self, content: Block, zoom: float, is_framed: bool) -> Symbol:
        """A back has no frame, which would show up any shift between a printer's two sides."""
        drawn = Symbol(self._look.directed(content.items, content.width))
        items: list[Item] = [drawn.at(self._area.x, self._area.y, zoom)]
        if is_framed:
            whole = Box(0, 0, self._shape.width, self._shape.height)
            frame = rectangle(*whole.inset(_FRAME * min(1, self.zoom)), 3)
            items.append(Path(frame, None, self._look.theme.accent, 0.5))
        return Symbol(items)


def _in_words(steps: Sequence[Step], look: Look, width: float) -> list[Block]:
    """A table of answers and their reasons."""
    bold, plain = replace(look.style("reason"), weight="bold"), look.style("reason")
    said = [(look.say(step.heading or ""), look.say(step.text or "")) for step in steps]
    left = min(width * 0.35, max(lines.width(heading, bold) for heading, _ in said) + 0.01)
    right = width - left - _GAP
    rows = ([paragraph(head, bold, left), paragraph(text, plain, right)] for head, text in said)
    return [replace(beside(row, _GAP), space=0.8) for row in rows]


def _sure(side: Symbol | None) -> Symbol:
    if side is None:
        raise _TooSmall
    return side
