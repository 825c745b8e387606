"""Typed answers, as the values of a board, so that typing and clicking add up."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from deckgen.decks.parsing import parse_card
from deckgen.engine.model import Puzzle, Wrong
from deckgen.engine.responses import NameCard
from deckgen.web.answering import Board

_QUOTES = "\"'“”‘’ "


@dataclass(frozen=True)
class Typed:
    text: str
    """As the engine is to read it."""
    values: Sequence[str] = ()
    """None if the board cannot show it."""


def typed_answers(lines: Sequence[str], puzzle: Puzzle, board: Board) -> list[Typed]:
    """A line may hold several answers, and several lines the pieces of one."""
    lines = [puzzle.plainly(line) for line in lines]
    answers = [answer for line in lines for answer in _on_line(line, puzzle, board)]
    pieces = [value for answer in answers for value in answer.values]
    if answers[1:] and puzzle.need == "any":
        (whole,) = _on_line(",".join(lines), puzzle, board)
        if puzzle.check_one(whole.text) or len(whole.values) == board.size != 1:
            return [whole]
    elif all(len(answer.values) == 1 for answer in answers) and len(pieces) == board.size:
        return [Typed(board.words(pieces), pieces)]
    return list({frozenset(a.values) or a.text: a for a in answers}.values())


def values_of(words: Sequence[str], puzzle: Puzzle, board: Board) -> list[str]:
    """What one answer is on the board; nothing if it cannot be shown there."""
    try:
        spelled = puzzle.respell([word.strip() for word in words if word.strip()])
    except Wrong:
        return []
    if board.way == "spell":
        if isinstance(response := puzzle.response, NameCard):
            spelled = [response.deck.vector(parse_card(response.deck, spelled[0]))]
        spelled = re.findall("[0-9]", "".join(spelled))
        spelled = spelled if len(spelled) == board.size else []
    elif board.rows:
        loose = {_letters(value): value for value in board.values}
        spelled = [loose.get(_letters("".join(spelled)), "")]
    return spelled if set(spelled) <= set(board.values) else []


def _on_line(line: str, puzzle: Puzzle, board: Board) -> list[Typed]:
    """As a key prints them, 'ABCG, ABEH', or as a terminal takes them, 'A,B,C,G A,B,E,H'."""

    def read(text: str) -> list[str]:
        return values_of([word.strip(_QUOTES) for word in text.split(",")], puzzle, board)

    def parted(separator: str) -> list[list[str]]:
        parts = [read(part) for part in re.split(separator, line) if part.strip(_QUOTES + ",")]
        return parts if all(parts) else []

    whole = values_of(line.split(","), puzzle, board)
    if puzzle.check_one(line):
        return [Typed(line, whole)]
    if puzzle.need == "all":
        for separator in (";", r"\s+", "[,;]", r"[\s,;]+"):
            if (parts := parted(separator))[1:] and all(part[1:] for part in parts):
                return [Typed(board.words(part), part) for part in parts]
    values = whole or [value for part in parted(r"[\s,;]+") for value in part]
    if puzzle.need == "all" and values and board.size and len(values) % board.size == 0:
        groups = (values[i : i + board.size] for i in range(0, len(values), board.size))
        return [Typed(board.words(group), group) for group in groups]
    return [Typed(board.words(values) if values and not whole else line, values)]


def _letters(text: str) -> str:
    return re.sub(r"\W", "", text).casefold()


def labeled(values: Sequence[str], reason: str) -> str:
    """A reason that can stand in a list: some do not say which cards they are about."""
    labels = " ".join(values)
    return reason if reason.startswith(f"{labels} ") else f"{labels}: {reason}"
