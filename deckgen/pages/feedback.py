"""Each student's puzzles again, with a tick or a cross for each answer, and why it is wrong."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from deckgen.decks.model import AnyDeck, Deck
from deckgen.document.model import Document
from deckgen.document.outline import figure
from deckgen.engine.model import Puzzle, Solved, Verdict
from deckgen.engine.responses import Choose, NameCard, NameSymbols
from deckgen.engine.typed_labels import NONE
from deckgen.errors import InputError
from deckgen.grammar import ENGLISH
from deckgen.layout.flow import Block, beside, flowed, paragraph, stack, text_area, words
from deckgen.marking.answers import as_text
from deckgen.marking.marks import Mark, Marked
from deckgen.messages import Message
from deckgen.pages.figures.cells import prepare
from deckgen.pages.framing import poured
from deckgen.pages.look import Look
from deckgen.pages.worksheet.questions import QuestionLayout, best_layout, body_block, head_block
from deckgen.report import track
from deckgen.scene import Item, Page, Path, Printout
from deckgen.scene.geometry import polyline
from deckgen.scene.mirror import Unmirrored
from deckgen.text import lines
from deckgen.wording import Phrase

_CARDS = (12.5, 9.5)
"""The smaller is for where it saves a page."""
_SIGN, _GAP = 5.0, 3.0
_GREEN, _RED = "#1a7f37", "#c62828"
_MOST_ANSWERS, _MOST_CHARACTERS = 40, 120


def feedback_pages(readers: Sequence[tuple[Marked, str, Look]], title: str, look: Look) -> Printout:
    """Each has a title and a look of their own, and starts on a fresh sheet, also two-sided."""
    role = look.say(Phrase("marks", "feedback"))
    each = [_pages(*reader) for reader in track(readers, Message("Drawing the feedback"))]
    is_two_sided = any(pages[1:] for pages in each)
    blank = Page(look.paper.width, look.paper.height, ())
    pages = [p for own in each for p in (*own, *[blank] * (is_two_sided and len(own) % 2))]
    return Printout(pages, f"{title}: {role}", dpi=look.dpi)


def _pages(student: Marked, title: str, look: Look) -> Sequence[Page]:
    role = look.say(Phrase("marks", "feedback"))
    sheet, name = student.candidate.sheet, _printable(student.candidate.name, look)
    title, section = _printable(title, look), _printable(sheet.section or "", look)
    tag = look.say(Phrase("sheets", "tag", {"tag": sheet.mark}))
    above = look.say(
        Phrase("sheets", "aside", {"parts": tuple(filter(None, (role, title, section)))})
    )
    total = _score(student.score, student.out_of, bool(student.doubts), look)
    score = words(total, look.style("heading" if student.doubts else "title"), 50)
    width = text_area(look.paper).width
    room = width - score.width - 6
    named = paragraph(name, lines.shrunk(name, look.style("title"), 1.8 * room), room)
    head = beside(
        [stack([paragraph(above, look.style("caption"), room), named]), score], 6, "bottom"
    )
    document = Document(title, (), [tag, name, role], [m.puzzle.deck for m in student.marks])

    def drawn(card: float) -> Sequence[Page]:
        marks = enumerate(student.marks, 1)
        blocks = (block for number, mark in marks for block in _puzzle(number, mark, look, card))
        return poured(document, [replace(head, bookmark=name, keep=True), *blocks], look).pages

    pages = drawn(_CARDS[0])
    return min(pages, drawn(_CARDS[1]), key=len) if len(pages) == 2 else pages


def _score(score: float | None, out_of: float, is_open: bool, look: Look) -> str:
    values = {"score": score, "out_of": figure(out_of)}
    return look.say(Phrase("marks", "pending" if is_open or score is None else "score", values))


def _puzzle(number: int, mark: Mark, look: Look, card: float) -> list[Block]:
    width, question = text_area(look.paper).width, replace(mark.puzzle.question(), response=None)
    earned = words(
        _score(mark.score, mark.points, bool(mark.doubt), look), look.style("strong"), 40
    )
    task = head_block(look.say(question.task), look, width - earned.width - 4, number, "")
    rule = Path(polyline((0, 0), (width, 0)), None, look.theme.line, 0.2)
    items: list[Item] = [rule, task.at(0, 2.5), earned.at(width - earned.width, 2.8)]
    blocks = [Block(width, task.height + 2.5, items, space=4, keep=True)]
    if _lacks_art(mark.puzzle.deck):
        named = (
            f"{c.label}: {look.say(mark.puzzle.deck.spoken(c.card))}" for c in mark.puzzle.cards
        )
        cards = flowed([words(text, look.style("small"), width) for text in named], width, 6, 0.5)
    else:
        prepare(question.figures, look)
        layout, _ = best_layout(question, look, width, card) or (QuestionLayout(card), 0)
        cards = body_block(question, look, width, layout)
    if 0 < cards.width < width / 2:
        remarks = stack(list(_remarks(mark, look, width - cards.width - 7)), 1)
        return [*blocks, replace(beside([cards, remarks], 7), space=2.4)]
    *rows, last = (replace(row, space=1) for row in _remarks(mark, look, width))
    is_short = len(rows) < 8
    return [
        *blocks,
        replace(cards, height=cards.height + 1.2, space=2.4, keep=True),
        *(replace(r, keep=is_short) for r in rows),
        last,
    ]


def _lacks_art(deck: AnyDeck) -> bool:
    """A marking record has only the words of a user's own deck."""
    return isinstance(deck, Deck) and all(v.look is None for a in deck.attributes for v in a.values)


def _remarks(mark: Mark, look: Look, width: float) -> Iterator[Block]:
    """Nothing is given away while the mark is in doubt."""
    reason, puzzle = look.style("reason"), mark.puzzle
    if mark.doubt or not mark.judged:
        yield paragraph(look.say(Phrase("marks", "in_doubt")), reason, width)
        return
    verdicts = list(mark.judged.verdicts)
    if len(verdicts) > _MOST_ANSWERS:
        verdicts[_MOST_ANSWERS:-1] = []
    verdicts = [(_spoken(given, puzzle, look), verdict) for given, verdict in verdicts]
    ticked = [_answer(given, verdict, look, width) for given, verdict in verdicts if verdict]
    if ticked:
        yield flowed(ticked, width, 6, 1)
    for given, verdict in verdicts:
        if not verdict:
            yield _answer(given, verdict, look, width)
    if mark.judged.share < 1:
        several = puzzle.need == "all" and len(puzzle.answers) > 1
        values = {"brief": puzzle.brief(), "several": several, "is_unique": puzzle.solved.is_unique}
        text = look.say(Phrase("marks", "right_answer", values))
        yield beside(
            [
                Block(_SIGN, 0),
                paragraph(text, replace(reason, color=look.theme.soft), width - _SIGN),
            ]
        )


def _spoken(given: Sequence[str], puzzle: Puzzle, look: Look) -> Sequence[str]:
    """An answer in the reader's words, not by its codes."""
    words: dict[str, Phrase | str] = {}
    match puzzle.response:
        case NameCard(deck):
            words = {deck.code(c): deck.spoken(c) for c in deck.cards if deck.code(c) in given}
        case _ if look.locale is ENGLISH:
            pass
        case NameSymbols(_, symbols):
            words = {symbol.name: symbol.word for symbol in symbols.symbols}
        case Choose(choices) if isinstance(puzzle.deck, Deck):
            words = {attribute.name: attribute.word for attribute in puzzle.deck.attributes}
            words |= {choice.word: choice.label for choice in choices}
        case _:
            words = {NONE: puzzle.shared_phrase("brief", answers=[], solved=Solved([]))}
    return [look.say(words.get(word, word)) for word in given]


def _answer(given: Sequence[str], verdict: Verdict, look: Look, width: float) -> Block:
    text = _printable(as_text([given])[:_MOST_CHARACTERS], look)
    parts = [_sign(verdict.right, look) if given else Block(_SIGN, 0)]
    why = "" if verdict else _printable(look.say(verdict.reason), look)
    if text and not why.startswith(text):
        said = words(
            text,
            replace(look.style("reason"), weight="bold"),
            width - _SIGN if verdict else width / 3,
        )
        parts += [said, Block(0 if verdict else _GAP, 0)]
    if not verdict:
        parts.append(paragraph(why, look.style("reason"), width - sum(p.width for p in parts)))
    return beside(parts)


def _sign(is_right: bool, look: Look) -> Block:
    tick = polyline((0.3, 2.3), (1.4, 3.5), (3.6, 0.7))
    cross = polyline((0.6, 0.9), (3.2, 3.5)) + polyline((3.2, 0.9), (0.6, 3.5))
    color = (_GREEN if is_right else _RED) if look.theme.tint else look.theme.ink
    sign = Path(tick if is_right else cross, None, color, 0.6)
    return Block(_SIGN, 4.2, [Unmirrored([sign], middle=1.9)])


def _printable(text: str, look: Look) -> str:
    """A student may type anything. What no font has must not cost the class its marks."""

    def fits(part: str) -> bool:
        try:
            lines.width(part, look.style("body"))
        except InputError:
            return False
        return True

    return text if fits(text) else "".join(c if fits(c) else "?" for c in text)
