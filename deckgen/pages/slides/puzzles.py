"""One puzzle's slides: the question, each hint, and each step of the answer. The cards stay put."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from deckgen.decks.model import Deck
from deckgen.engine.figures import Figure, Step
from deckgen.engine.model import Puzzle
from deckgen.layout.flow import Block, beside, paragraph, stack, words
from deckgen.layout.page_frame import badge
from deckgen.pages.figures.cells import prepare
from deckgen.pages.figures.drawing import figure_block
from deckgen.pages.figures.fitted import Fit, best_fit, centered, fitted_block
from deckgen.pages.figures.sums import as_vectors, sum_block
from deckgen.pages.look import Look
from deckgen.pages.slides.frame import AREA, GAP, Slide, picture_room, picture_slide, portions
from deckgen.pages.slides.marking import Marked, marked
from deckgen.scene import Group, Path
from deckgen.scene.geometry import Box, placing, rectangle
from deckgen.wording import Phrase

_NARROW_COLUMN, _COLUMN, _WIDEST_COLUMN = 36.0, 44.0, 62.0
_GUTTER = 5.0
_PADDING = 2.2
_BAND_LINES = 3
_INSET = 0.45
"""The share of a note's height that a picture in it may take."""
_LEAST_NOTE = 30.0
_LARGEST_QR = 30.0

Name = int | str | None
"""A puzzle's number, or words in its place, such as 'Worked example'."""


@dataclass(frozen=True)
class _Note:
    """What one slide adds to the question."""

    label: str
    heading: str
    text: str
    cards: Marked
    summed: Step | None = None


@dataclass(frozen=True)
class _Stage:
    """Where the task, the cards and the notes go."""

    task: Block
    task_x: float
    cards: Box
    fit: Fit
    note: Box


def puzzle_slides(
    puzzle: Puzzle, look: Look, name: Name, *, hints: bool, algebra: bool, qr: Block | None = None
) -> Iterator[Slide]:
    question, steps = puzzle.question(), puzzle.solution()
    figures, task = question.figures, look.say(question.task)
    if any(step.figure and step.figure.move for step in steps):
        figures = tuple(replace(figure, after_moves=True) for figure in figures)
    notes = list(_notes(figures, puzzle.hints() if hints else (), steps, look))
    prepare([*figures, *(note.cards.inset for note in notes if note.cards.inset)], look)
    stage = _stage(figures, task, name, notes, look)

    def slide(shown: Sequence[Figure], below: Block) -> Slide:
        x, y, width, height = stage.cards
        cards = centered(fitted_block(shown, look, stage.fit), width, height)
        items = [stage.task.at(stage.task_x, 0), cards.at(x, y), below.at(*stage.note[:2])]
        return Slide(Block(AREA.width, AREA.height, items))

    yield slide(figures, _enlarged(qr, stage.note) if qr else Block(0, 0))
    for note in notes:
        for block in _note_blocks(note, stage.note, look):
            yield slide(note.cards.figures, block)
        if algebra and note.summed and isinstance(puzzle.deck, Deck):
            added = sum_block(note.summed, puzzle.deck, replace(look, scale=1.3), AREA.width)
            yield picture_slide(note.heading or task, added, "", look)
    for step in as_vectors(steps) if algebra else ():
        yield step_slide(step, look)


def step_slide(step: Step, look: Look, title: str = "", *more: Figure) -> Slide:
    """A step by itself, such as an example of the rule."""
    title, text = look.say(step.heading or title), look.say(step.text or "")
    figures = [step.figure, *more] if step.figure else []
    prepare(figures, look)
    fit = best_fit(figures, look, AREA.width, picture_room(title, text, look))
    return picture_slide(title, fitted_block(figures, look, fit), text, look)


def _notes(
    figures: tuple[Figure, ...], hints: Sequence[Step], steps: Sequence[Step], look: Look
) -> Iterator[_Note]:
    def note(label: Phrase, step: Step, cards: Marked) -> _Note:
        said = map(look.say, (label, step.heading or "", step.text or ""))
        return _Note(next(said), next(said), next(said), cards, step if step.summed else None)

    plain = cards = Marked(figures)
    for number, step in enumerate(hints, 1):
        label = Phrase("sheets", "hint", {"number": number})
        yield note(label, step, marked(figures, step.figure) if step.figure else plain)
    for step in steps:
        # A closing remark leaves the answer in sight.
        cards = marked(figures, step.figure) if step.figure else cards
        yield note(Phrase("sheets", "answer"), step, cards)


def _stage(
    figures: Sequence[Figure], task: str, name: Name, notes: Sequence[_Note], look: Look
) -> _Stage:
    """The way with the largest cards. Ways that read better are preferred by a little."""
    ways = [
        (_in_column(figures, task, name, look, _COLUMN), 1.0),
        (_in_column(figures, task, name, look, _NARROW_COLUMN), 0.87),
        (_under_task(figures, task, name, look), 1.06),
    ]
    if not any(n.cards.inset and n.cards.inset.cells[0].shown == "face" for n in notes):
        ways.append((_over_band(figures, task, name, look), 0.96))
    return max(ways, key=lambda way: way[0].fit.card * way[1])[0]


def _in_column(
    figures: Sequence[Figure], task: str, name: Name, look: Look, least: float
) -> _Stage:
    """The cards have the whole height, with the task and the notes beside them."""
    _, _, width, height = AREA
    fit = best_fit(figures, look, width - least - _GUTTER, height)
    spare = width - _GUTTER - fitted_block(figures, look, fit).width
    column = max(least, min(_WIDEST_COLUMN, spare))
    head = _task(task, name, column, look).within(column, height - GAP - _LEAST_NOTE)
    x, y = width - column, head.height + GAP
    return _Stage(head, x, Box(0, 0, x - _GUTTER, height), fit, Box(x, y, column, height - y))


def _under_task(figures: Sequence[Figure], task: str, name: Name, look: Look) -> _Stage:
    """The task runs across the top, and the notes are level with the cards."""
    _, _, width, height = AREA
    head, x = _task(task, name, width, look), width - _COLUMN
    room = height - head.height - GAP
    fit = best_fit(figures, look, x - _GUTTER, room)
    tall = min(room, fitted_block(figures, look, fit).height)
    y = head.height + GAP + min(3, (room - tall) / 2)
    return _Stage(head, 0, Box(0, y, x - _GUTTER, tall), fit, Box(x, y, _COLUMN, height - y))


def _over_band(figures: Sequence[Figure], task: str, name: Name, look: Look) -> _Stage:
    """The cards have the whole width, with the task above and the notes below."""
    _, _, width, height = AREA
    head = _task(task, name, width, look)
    band = _BAND_LINES * look.style("reason").leading + 2 * _PADDING
    cards = Box(0, head.height + GAP, width, height - head.height - band - 2 * GAP)
    fit = best_fit(figures, look, cards.width, cards.height)
    return _Stage(head, 0, cards, fit, Box(0, height - band, width, band))


def _task(task: str, name: Name, width: float, look: Look) -> Block:
    style = look.style("subheading")
    if not isinstance(name, int):
        above = paragraph(name or "", replace(look.style("label"), color=look.theme.accent), width)
        return stack([above, paragraph(task, style, width)])
    disc = badge(name, look)
    return beside([disc, paragraph(task, style, width - disc.width - 2)], 2)


def _note_blocks(note: _Note, box: Box, look: Look) -> Iterator[Block]:
    """The note on a panel, or on several if it is long. A wide panel has its label at the left."""
    theme, style = look.theme, look.style("reason")
    width, height = box.width - 2 * _PADDING, box.height - 2 * _PADDING
    is_wide = box.width == AREA.width
    label = words(note.label, replace(look.style("label"), color=theme.accent), width)
    inset = Block(0, 0)
    if figure := note.cards.inset:
        most = (width / 3, height) if is_wide else (width, height * _INSET)
        inset = figure_block(figure, look, math.inf, 20).within(*most)
    if is_wide:
        label = replace(label, width=max(label.width, 14))
        width -= label.width + GAP + (inset.width + GAP if inset.width else 0)
    else:
        height -= label.height + 1 + (inset.height + 1 if inset.height else 0)
    strong = replace(style, weight="bold")
    heading = paragraph(note.heading, strong, width).within(width, height - style.leading)
    for text in portions(note.text, style, width, height - heading.height) or [""]:
        said = stack([heading, paragraph(text, style, width)])
        if is_wide:
            content = beside([label, said, inset], GAP)
        else:
            content = stack([part for part in (label, inset, said) if part.height], 1)
        outline = rectangle(0, 0, box.width, content.height + 2 * _PADDING, 1.8)
        ground = Path(outline, theme.tint, None if theme.tint else theme.line, 0.2)
        yield Block(box.width, box.height, [ground, content.at(_PADDING, _PADDING)])


def _enlarged(qr: Block, box: Box) -> Block:
    """As large as the notes' place allows, to be scanned from a seat."""
    side = min(box.width, box.height - 1, _LARGEST_QR)
    items = [Group(qr.items, placing(box.width - side, box.height - side, side / qr.width))]
    return Block(box.width, box.height, items)
