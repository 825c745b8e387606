"""Puzzles of every task, and answers to them as they are clicked."""

import json
import random
from functools import cache

import deckgen
from deckgen.engine import registry
from deckgen.engine.grid_cells import cell_name
from deckgen.engine.responses import Choose, MarkCells, WriteDigits
from tests.studio.helpers import parsed

TASKS = {
    "-".join(filter(None, (kind.name, task))): {"kind": kind.name, "task": task}
    for kind in registry.kinds()
    for task in kind.task_names or [None]
} | {
    "to-bits": {"kind": "translate", "target": "bits"},
    "to-grid": {"kind": "translate", "target": "grid"},
    "missing-symbols": {"kind": "missing", "deck": "spot-it", "order": 5},
    "any-match": {"kind": "find", "deck": "socks", "match_size": "any"},
    "build-set": {"kind": "noquad", "task": "build", "deck": "set"},
    "long-slide": {"kind": "slide", "moves": 3},
    "broken-slide": {"kind": "slide", "moves": 2, "broken_diagonals": True},
}


def html_of(result):
    (html,) = result.files("page.html").values()
    return html.decode()


@cache
def dealt(name):
    """A task's puzzle as the engine has it, and its page."""
    result = deckgen.puzzle(**TASKS[name], count=1, seed="1")
    return registry.from_code(result.puzzles[0].code), html_of(result)


def games(html):
    return [json.loads(each.attributes["data-game"]) for each in parsed(html).all("article")]


def clicks(puzzle, answer):
    """The values of the buttons that give one of the key's answers."""
    match puzzle.response:
        case Choose():
            return [",".join(answer)]
        case WriteDigits():
            return list(answer[0])
        case MarkCells(deck=deck, takes_cards=True):
            cells = {deck.code(card): cell_name(deck, card) for card in deck.cards}
            return [cells[code] for code in answer]
    return answer


def solution(puzzle):
    answers = puzzle.answers if puzzle.need == "all" else puzzle.answers[:1]
    return [clicks(puzzle, answer) for answer in answers]


def selectors(puzzle, values):
    by_row = isinstance(puzzle.response, WriteDigits)
    rows = (f'[data-row="{n}"] ' if by_row else "" for n in range(len(values)))
    return [f'{row}button[value="{value}"]' for row, value in zip(rows, values, strict=True)]


def attempts(puzzle, offered, way, size, count=150):
    """The key's answers, each changed a little, and some by chance."""
    rng = random.Random(1)
    tried = [clicks(puzzle, answer) for answer in puzzle.answers]
    repeats = way in ("move", "spell")
    for answer in rng.choices(tried, k=count):
        changed, place = list(answer), rng.randrange(len(answer))
        value = rng.choice(offered)
        if value in changed and not repeats:
            changed[changed.index(value)] = changed[place]
        changed[place] = value
        length = size or rng.randint(1, len(offered))
        tried += [
            changed,
            rng.choices(offered, k=length) if repeats else rng.sample(offered, length),
        ]
    return tried
