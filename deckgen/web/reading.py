"""The parts of a document that are read and not answered, for play.html to lay out."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any

from deckgen.decks.model import AnyDeck, Deck
from deckgen.document.model import (
    Arranged,
    CardNames,
    GameRules,
    Illustration,
    Part,
    Prose,
    PuzzleRule,
    WorkedExample,
    WritingLines,
)
from deckgen.engine.figures import Cell, Step
from deckgen.games.examples import Example
from deckgen.games.rulebook import Rulebook
from deckgen.layout.flow import Block
from deckgen.pages.figures.arranged import arranged_block
from deckgen.pages.figures.names import names_block
from deckgen.pages.figures.sums import sum_block
from deckgen.pages.rules.parts import about, card_width
from deckgen.pages.rules.setup import setup_block
from deckgen.web.screen import Screen
from deckgen.wording import MARKER, Phrase

_WIDTH = 90.0
"""Of a drawing with words in it, in mm: they stay legible on a phone."""
_SETUP_CARD = 11.0


@dataclass(frozen=True)
class Piece:
    """`form` names the macro of reading.html that takes `values`."""

    form: str
    values: dict[str, Any]


def piece(form: str, **values: Any) -> Piece:
    return Piece(form, values)


def pieces(part: Part, screen: Screen) -> Iterator[Piece]:
    match part:
        case Prose():
            yield from _prose(part.text)
        case Illustration():
            yield from _prose(part.text)
            with part.cards.blame():
                yield _arranged(part.cards, part.caption, screen)
        case PuzzleRule():
            text, examples = screen.asks(part.instructions.rule), part.instructions.examples
            names = [_names(deck, screen) for deck in part.named]
            yield piece("rule", text=text, examples=screen.steps(examples), more=names)
        case CardNames():
            yield from (_names(deck, screen) for deck in part.decks)
        case GameRules():
            yield from _game(part.rulebook, screen)
        case WorkedExample():
            yield _example(part, screen)
        case WritingLines():
            yield piece("writing", count=part.count)
        case _:
            raise TypeError(part)


def _prose(text: str) -> Iterator[Piece]:
    paragraphs = list(filter(None, text.split("\n\n")))
    markers = [re.match(MARKER, paragraph) for paragraph in paragraphs]
    is_list = sum(map(bool, markers)) > 1
    for paragraph, found in zip(paragraphs, markers, strict=True):
        marker = found[0] if found and is_list else ""
        yield piece("paragraph", marker=marker, text=paragraph[len(marker) :].strip())


def _drawn(block: Block, name: str, screen: Screen, caption: str = "") -> Piece:
    directed = Block(block.width, block.height, screen.look.directed(block.items, block.width))
    picture = screen.drawing(object(), lambda: directed)
    return piece("drawing", picture=picture, name=name, caption=caption)


def _listed(deck: AnyDeck, cells: Sequence[Cell], screen: Screen) -> str:
    return screen.say("cards", cards=[(cell.label, screen.name(deck, cell)) for cell in cells])


def _arranged(cards: Arranged, caption: str, screen: Screen) -> Piece:
    figure = cards.figure
    if cards.bold_lines or (figure.arrangement == "grid" and not cards.as_dots):
        name = _listed(figure.deck, figure.cells, screen)
        return _drawn(arranged_block(cards, screen.look, None), name, screen, caption)
    shown = screen.spread(figure)
    if figure.arrangement in ("row", "table"):
        shown = replace(shown, columns=cards.columns or 0)
    return piece("illustration", shown=shown, caption=caption)


def _names(deck: Deck, screen: Screen) -> Piece:
    name = screen.say("names", attributes=deck.varying)
    return _drawn(names_block(deck, screen.look, _WIDTH), name, screen)


def _example(part: WorkedExample, screen: Screen) -> Piece:
    puzzle, deck = part.puzzle, part.puzzle.deck
    question, steps, sums = puzzle.question(), puzzle.solution(), []
    for step in steps if part.algebra else ():
        summed = step.figure.deck if step.figure else deck
        if step.summed and isinstance(summed, Deck):
            total = summed.vector(summed.space.total(step.summed))
            name = screen.say("sum", vectors=list(map(summed.vector, step.summed)), total=total)
            sums.append(_drawn(sum_block(step, summed, screen.look, _WIDTH), name, screen))
    return piece(
        "example",
        titles=[screen.look.say(Phrase("books", block)) for block in ("example", "solution")],
        task=screen.asks(question.task),
        spreads=[screen.spread(figure) for figure in question.figures],
        solution=screen.steps(steps),
        more=sums,
    )


def _as_step(example: Example) -> Step:
    """A symbol that is called follows the cards."""
    cells = example.figure.cells + (example.symbol.cells if example.symbol else ())
    return Step(example.verdict, replace(example.figure, cells=cells), example.reason)


def _game(book: Rulebook, screen: Screen) -> Iterator[Piece]:
    look, say = screen.look, screen.look.say
    values = {"about": about(book, look), "credit": book.game.credit}
    yield piece("aside", text=say(Phrase("rules/common", "opening", values)))
    yield from _prose(say(book.game.summary))
    for section in book.sections:
        steps = list(map(_as_step, section.examples))
        drawings = []
        if section.table:
            laid = [
                (say(each.label), _listed(book.deck, list(map(Cell, each.cards)), screen))
                for each in section.table
            ]
            block = setup_block(book, section.table, look, _WIDTH, card_width(book, _SETUP_CARD))
            drawings.append(_drawn(block, screen.say("cards", cards=laid), screen))
        yield piece(
            "game_rule",
            heading=say(section.heading),
            text=say(section.text),
            is_numbered=section.numbered,
            examples=screen.steps([*steps, *filter(None, [section.worked])]),
            more=drawings,
        )
