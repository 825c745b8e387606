"""What the page to play needs to judge an answer with no engine at hand.

Where there are few possible answers, it carries the engine's verdict on each. Where there are
many, it carries the right ones, or the cards' vectors if the response says which must fit.
"""

from collections.abc import Iterable, Sequence
from itertools import combinations, permutations, product
from math import comb, perm
from typing import Any

from deckgen.decks.grid import grid
from deckgen.decks.model import Deck
from deckgen.engine.grid_cells import cell_name
from deckgen.engine.model import LABELS, Puzzle
from deckgen.engine.responses import MarkCells, NameCard, PlaceCards
from deckgen.web.answering import Board
from deckgen.web.screen import Screen
from deckgen.web.typed import labeled, values_of

_FEW = 5_000
"""Up to so many possible answers, each wrong one gets its own reason."""


def verdicts(puzzle: Puzzle, board: Board, screen: Screen) -> dict[str, Any]:
    """As judge.js reads it. `right` has a reason for each answer, and `wrong` the reverse."""
    answers = [values_of(answer, puzzle, board) for answer in puzzle.answers]
    needs_all, say = puzzle.need == "all", screen.said
    rule = _rule(puzzle, screen) if _is_ruled(puzzle) else _table(puzzle, board, screen, answers)
    total = len(answers) if needs_all else 1
    counts = range(total + 1 if total > 1 else 0)
    none = puzzle.check("none") if board.may_be_none else None
    return rule | {
        "values": board.values,
        "answers": answers if needs_all else answers[:1],
        "needed": total,
        "tally": [screen.say("tally", found=found, total=total) for found in counts],
        "none": None if none is None else [none.right, say(none.reason)],
    }


def choices_to_judge(puzzle: Puzzle, board: Board) -> int:
    """How many possible answers are put to the engine."""
    count, size = len(board.values), board.size
    if _is_ruled(puzzle):
        return 0
    if size is None:
        possible: int = 2**count - 1
    else:
        possible = {"pick": comb, "place": perm}.get(board.way, pow)(count, size)
    solved = puzzle.solved
    is_listed = puzzle.need == "any" and solved.counted and solved.ways == len(solved.answers)
    # The reasons for thousands of cards are all different, and would fill the page.
    is_long = possible > _FEW or (board.way == "spell" and isinstance(puzzle.response, NameCard))
    return 0 if is_listed and is_long else possible


def _choices(board: Board) -> Iterable[Sequence[str]]:
    values, size = board.values, board.size
    if board.way == "pick":
        sizes = [size] if size else range(1, len(values) + 1)
        return (choice for each in sizes for choice in combinations(values, each))
    assert size
    return permutations(values, size) if board.way == "place" else product(values, repeat=size)


def _table(
    puzzle: Puzzle, board: Board, screen: Screen, answers: Sequence[Sequence[str]]
) -> dict[str, Any]:
    """An answer is written as one character a value, from 'A'. Most wrong ones need no entry."""
    letters = {value: chr(ord("A") + place) for place, value in enumerate(board.values)}
    right: dict[str, str] = {}
    wrong: dict[str, list[str]] = {}
    for choice in _choices(board) if choices_to_judge(puzzle, board) else answers:
        written = [letters[value] for value in choice]
        key = "".join(sorted(written) if board.way == "pick" else written)
        verdict = puzzle.check_one(board.words(choice))
        reason = screen.look.say(verdict.reason)
        if verdict.right:
            right[key] = screen.said(labeled(choice, reason) if puzzle.need == "all" else reason)
        else:
            wrong.setdefault(reason, []).append(key)
    usual = max(wrong, key=lambda reason: len(wrong[reason]), default=screen.say("not_an_answer"))
    others = {screen.said(why): " ".join(keys) for why, keys in wrong.items() if why != usual}
    return {"right": right, "wrong": others, "otherwise": screen.said(usual)}


def _is_ruled(puzzle: Puzzle) -> bool:
    match puzzle.response:
        case PlaceCards(lines=lines):
            return bool(lines)
        case MarkCells(avoids_groups=avoids_groups):
            return avoids_groups
    return False


def _rule(puzzle: Puzzle, screen: Screen) -> dict[str, Any]:
    response, figures, deck = puzzle.response, puzzle.question().figures, puzzle.deck
    assert isinstance(deck, Deck)
    if isinstance(response, PlaceCards):
        named, cells = dict(zip(LABELS, puzzle.table, strict=False)), figures[0].cells
        lines = [(p, screen.say("no_line", line=name, **deck.nouns)) for name, p in response.lines]
        asked: dict[str, Any] = {"lines": lines}
    else:
        named, cells = {cell_name(deck, card): card for card in deck.cards}, figures[-1].cells
        layout = grid(deck)
        at = {place: deck.vector(card) for card, place in layout.places.items()}
        asked = {
            "group": deck.rule.size,
            "holds": screen.say("holds_group", **deck.nouns),
            "cells": list(map(at.get, product(range(layout.rows), range(layout.columns)))),
        }
    return asked | {
        "reason": screen.said(puzzle.check_one(puzzle.answers[0]).reason),
        "base": deck.space.base,
        "vectors": {value: deck.vector(card) for value, card in named.items()},
        "given": [None if cell.card is None else deck.vector(cell.card) for cell in cells],
    }
