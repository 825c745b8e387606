"""Keys and hints on paper."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from deckgen.decks.model import Deck
from deckgen.document.model import Answers, Document, Hints, Part
from deckgen.engine.figures import Step
from deckgen.engine.model import Puzzle
from deckgen.layout.flow import Block, beside, paragraph, stack, text_area, words
from deckgen.layout.page_style import Role
from deckgen.messages import Message
from deckgen.pages.figures.cells import prepare
from deckgen.pages.figures.steps import GUTTER, SMALL_CARD, is_narrow, paired, step_block, step_rows
from deckgen.pages.figures.sums import as_vectors
from deckgen.pages.framing import document_head, poured
from deckgen.pages.look import Look
from deckgen.pages.worksheet.questions import head_block
from deckgen.report import track
from deckgen.scene import Item, Path, Printout
from deckgen.scene.geometry import polyline, rectangle
from deckgen.text import lines
from deckgen.wording import Phrase

_LARGER_CARDS = (22.0, 16.0)
_FEW_STEPS = 12
_SPACE = 4.5
_KEY_ROLES: tuple[Role, ...] = ("label", "reason", "fine")
"""The type of a number, an answer and a code in a compact key."""


def key_pages(document: Document, look: Look) -> Printout:
    """A key, or a sheet of hints."""
    look = look.in_columns()
    area, blocks = text_area(look.paper), [document_head(document, look)]
    room = area.height - blocks[0].height
    if document.summary:
        blocks.append(paragraph(document.summary, look.style("rule"), area.width))
    for section in document.sections:
        blocks += (block for part in section.parts for block in answer_blocks(part, look, room))
    return poured(document, blocks, look)


def answer_blocks(part: Part, look: Look, room: float = 0) -> list[Block]:
    match part:
        case Hints():
            return hint_blocks(part.puzzles, look, part.first)
        case Answers(detail="brief"):
            return compact_key_blocks(part.puzzles, look, part.first)
        case Answers():
            algebra = part.detail == "algebra"
            return key_blocks(part.puzzles, look, part.first, algebra, room, part.first_hint)
    raise TypeError(part)


def key_blocks(
    puzzles: Sequence[Puzzle],
    look: Look,
    first: int | None = 1,
    algebra: bool = False,
    room: float = 0,
    first_hint: int | None = None,
) -> list[Block]:
    """Each answer drawn, with its reason. A short key gets larger cards if it then fits `room`."""
    solutions = [puzzle.solution() for puzzle in puzzles[: _FEW_STEPS + 1]] if room else []
    if 0 < sum(map(len, solutions)) <= _FEW_STEPS:
        for card in _LARGER_CARDS:
            blocks = list(_key(puzzles, look, first, algebra, card * look.scale, first_hint))
            if sum(block.space + block.height for block in blocks) <= room:
                return blocks
    return list(_key(puzzles, look, first, algebra, SMALL_CARD * look.scale, first_hint))


def _key(
    puzzles: Sequence[Puzzle],
    look: Look,
    first: int | None,
    algebra: bool,
    card: float,
    first_hint: int | None,
) -> Iterator[Block]:
    width = text_area(look.paper).width
    solutions = [puzzle.solution() for puzzle in puzzles]
    if algebra:
        solutions = [steps + as_vectors(steps) for steps in solutions]
    prepare((step.figure for steps in solutions for step in steps if step.figure), look)

    boards = (step.figure.arrangement for steps in solutions for step in steps if step.figure)
    if card <= SMALL_CARD * look.scale and {"square", "fano"} & set(boards):
        card = min(card, text_area(look.paper).height / 12.5)  # A board takes half a page at most.
    longest = max(len(puzzle.code) for puzzle in puzzles)

    def narrow(i: int) -> bool:
        return len(solutions[i]) == 1 and is_narrow(solutions[i][0], look, width, card)

    def entry(i: int, room: float) -> list[Block]:
        puzzle = puzzles[i]
        summed = puzzle.deck if algebra and isinstance(puzzle.deck, Deck) else None
        rows = step_rows(solutions[i], look, room, card, summed)
        if first_hint and (hints := hint_rows(puzzle, look, room)[first_hint - 1 :]):
            close = stack([replace(hint, space=0.6) for hint in hints])
            rows = [*rows[:-1], replace(rows[-1], keep=True), replace(close, space=2)]
        return _entry(puzzle, look, room, first and first + i, puzzle.code, rows, longest)

    rows = list(paired(range(len(puzzles)), narrow, width))
    for places, room in track(rows, Message("Drawing the key")) if rows[50:] else rows:
        if room < width:
            pair = beside([stack(entry(i, room)) for i in places], GUTTER)
            # A tall pair cannot be parted, and would leave half a page empty.
            if card > SMALL_CARD * look.scale or pair.height <= text_area(look.paper).height / 2:
                yield replace(pair, space=_SPACE)
                continue
        for i in places:
            yield from entry(i, width)


def hint_blocks(puzzles: Sequence[Puzzle], look: Look, first: int | None = 1) -> list[Block]:
    """Each puzzle's hints one under another, so that a sheet of paper can cover the later ones."""
    width = text_area(look.paper).width
    blocks: list[Block] = []
    for i, puzzle in enumerate(puzzles):
        blocks += _entry(puzzle, look, width, first and first + i, "", hint_rows(puzzle, look))
    return blocks


def hint_rows(puzzle: Puzzle, look: Look, width: float | None = None) -> list[Block]:
    return [hint_row(number, step, look, width) for number, step in enumerate(puzzle.hints(), 1)]


def hint_row(number: int, step: Step, look: Look, width: float | None = None) -> Block:
    width, margin = width or text_area(look.paper).width, 15 * look.scale
    name = look.say(Phrase("sheets", "hint", {"number": number}))
    label = paragraph(name, replace(look.style("reason"), weight="bold"), margin - 2)
    return replace(beside([label, step_block(step, look, width - margin)], 2), space=2.2)


def _entry(
    puzzle: Puzzle,
    look: Look,
    width: float,
    number: int | None,
    code: str,
    rows: list[Block],
    longest: int = 0,
) -> list[Block]:
    """A puzzle's head and rows. They stay on one page unless they would leave much of one empty."""
    head = head_block(look.say(puzzle.question().task), look, width, number, code, longest)
    rule = Path(polyline((0, 0), (width, 0)), None, look.theme.line, 0.2)
    head = Block(width, head.height + 2.5, [rule, head.at(0, 2.5)], _SPACE, keep=bool(rows))
    if rows and sum(row.space + row.height for row in rows) <= text_area(look.paper).height * 0.3:
        return [replace(stack([head, *rows]), space=head.space)]
    return [head, *rows]


class KeyColumns(NamedTuple):
    """Of a compact key: how many, and the room in each for the number and for the code."""

    across: int
    indent: float
    code_room: float


class KeyLine(NamedTuple):
    number: str
    answer: str
    code: str


def key_lines(puzzles: Sequence[Puzzle], look: Look, first: int | None) -> list[KeyLine]:
    return [
        KeyLine(str(first + i) if first else "", look.say(puzzle.brief()), puzzle.code)
        for i, puzzle in enumerate(puzzles)
    ]


def key_columns(entries: Sequence[KeyLine], look: Look) -> KeyColumns:
    """As many as hold each answer on one line."""
    width = text_area(look.paper).width
    number, answer, code = (
        max(lines.width(text, look.style(role)) for text in set(texts))
        for texts, role in zip(zip(*entries, strict=True), _KEY_ROLES, strict=True)
    )
    indent, code_room = number + 3, min(width * 0.4, code + 0.01)
    across = int((width + 3) / (indent + answer + 3 + code_room + 7))
    return KeyColumns(max(1, min(3, across)), indent, code_room)


def compact_key_blocks(puzzles: Sequence[Puzzle], look: Look, first: int | None = 1) -> list[Block]:
    """One line a puzzle: its number, answer and code. Short lines stand side by side."""
    entries = key_lines(puzzles, look, first)
    top, *rest = key_rows(entries, key_columns(entries, look), look)
    return [replace(top, space=2), *rest]


def key_rows(entries: Sequence[KeyLine], columns: KeyColumns, look: Look) -> list[Block]:
    width, (across, indent, code_room) = text_area(look.paper).width, columns
    label, body, fine = map(look.style, _KEY_ROLES)
    column = (width - 4 - 7 * (across - 1)) / across
    rows: list[Block] = []
    for start in range(0, len(entries), across):
        items: list[Item] = []
        height = 0.0
        for place, entry in enumerate(entries[start : start + across]):
            x = 2 + place * (column + 7)
            answer = paragraph(entry.answer, body, column - indent - code_room - 2.9)
            code = words(entry.code, fine, code_room, "right")
            baseline = 0.7 + (body.leading + body.cap_height) / 2
            if entry.number:
                items.append(lines.line(entry.number, x + indent - 3, baseline, label, "right"))
            lower = baseline - (fine.leading + fine.cap_height) / 2
            items += [answer.at(x + indent, 0.7), code.at(x + column - code.width, lower)]
            height = max(height, answer.height + 1.4, code.height + lower + 0.7)
        rows.append(Block(width, height, [stripe(len(rows), width, height, look), *items]))
    return rows


def stripe(row: int, width: float, height: float, look: Look) -> Path:
    """Every other row is tinted, or each is underlined, to lead the eye across."""
    if look.theme.tint:
        return Path(rectangle(0, 0, width, height), None if row % 2 else look.theme.tint)
    return Path(polyline((0, height), (width, height)), None, look.theme.line, 0.1)
