"""Packing each card's symbols as large as they will go.

Many random starts are jostled a little, and the best of them more. Last, every symbol of the
winner is sized so that all gaps hold exactly, whatever the jostling left.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from deckgen.art.hulls import COS, SIN, Array, Hull, bearing, degrees
from deckgen.art.jostling import Board, Layouts, Stage, jostle, row_sums
from deckgen.messages import Message
from deckgen.parallel import side_by_side
from deckgen.rng import Rng
from deckgen.units import CardShape

_SPREAD = 2.0  # how many times larger than a card's first symbol its last is meant to be
_THOROUGH = (Stage(24, 45, 0.2, 0.06), Stage(6, 45, 0.06, 0.02), Stage(2, 75, 0.02, 0.001))
# Among many symbols good and bad luck even out, and more starts gain little.
_BRISK = (Stage(1, 240, 0.25, 0.002),)
_MOST_FOR_THOROUGH = 12
_BATCH = 5_000  # symbols at a time: enough to keep numpy busy, few enough to stay in the cache
_CHECKED = np.arange(0, 360, 3)
_FIT_ROWS = 32
_START = 0.5  # the share of the card that the symbols begin with


class Place(NamedTuple):
    """The arguments of `Symbol.at`."""

    x: float
    y: float
    scale: float
    turn: int


def pack(
    cards: Sequence[Sequence[Hull]],
    rngs: Sequence[Rng],
    shape: CardShape,
    upright: bool = False,
    even: bool = False,
) -> Iterator[list[Place]]:
    """For each card, where its symbols go. They are given from the smallest to the largest,
    unless their sizes are to be `even`."""
    numbers: dict[Hull, int] = {}
    hulls = np.array([[numbers.setdefault(hull, len(numbers)) for hull in card] for card in cards])
    board = Board(list(numbers), hulls.shape[1], shape, upright, even)
    stages = _THOROUGH if board.count <= _MOST_FOR_THOROUGH else _BRISK
    step = max(64, _BATCH // (stages[0].starts * board.count))
    batches = [slice(start, start + step) for start in range(0, len(cards), step)]

    def packed(batch: slice) -> list[list[Place]]:
        layouts = _starts(board, hulls[batch], rngs[batch], stages[0].starts)
        for stage in stages:
            layouts = _best(board, layouts, len(hulls[batch]), stage.starts)
            jostle(board, layouts, stage)
        _fit(board, layouts)
        return _places(board, _best(board, layouts, len(hulls[batch]), 1))

    if len(batches) == 1:
        yield from packed(batches[0])
        return
    for layouts in side_by_side(packed, batches, Message("Packing cards"), 2):
        yield from layouts


def _starts(board: Board, hulls: Array, rngs: Sequence[Rng], starts: int) -> Layouts:
    """The symbols at random turns, dealt to seats that are spread like a sunflower's seeds."""
    count, hull = board.count, np.repeat(hulls, starts, axis=0)
    draws = np.array([[rng.random() for _ in range(starts * (2 * count + 1))] for rng in rngs])
    draws = draws.reshape(len(hull), -1)
    seat = np.argsort(draws[:, :count], axis=1, kind="stable")
    angle, out = degrees(seat * 137.508 + draws[:, -1:] * 360), 0.85 * np.sqrt((seat + 0.5) / count)
    x, y = out * COS[angle] * board.half[0], out * SIN[angle] * board.half[1]
    turn = draws[:, count:-1] * (0 if board.upright else 360)
    # Slim symbols are longer, so that they look nearly as large as round ones.
    root = np.sqrt(board.area[hull])
    spread = 1 if board.even else _SPREAD
    wish = (1 + (spread - 1) * np.arange(count) / (count - 1)) / np.sqrt(root * np.sqrt(root))
    size = wish * board.cell * np.sqrt(_START * count / row_sums(board.area[hull] * wish * wish))
    aim = bearing(x[:, board.second] - x[:, board.first], y[:, board.second] - y[:, board.first])
    return Layouts(hull, *(c.astype(np.float32, order="C") for c in (wish, x, y, size, turn, aim)))


def _best(board: Board, layouts: Layouts, cards: int, each: int) -> Layouts:
    """For each card, those of its layouts that cover the most and leave nothing too small."""
    cover = row_sums(board.area[layouts.hull] * layouts.size * layouts.size)
    lack = row_sums(np.maximum(0.92 - layouts.size / board.least[layouts.hull], 0))
    cover = (cover / (1 + 10 * lack)).reshape(cards, -1)
    best = np.argsort(-cover, axis=1, kind="stable")[:, :each]
    return layouts.rows((best + cover.shape[1] * np.arange(cards)[:, None]).ravel())


def _fit(board: Board, layouts: Layouts) -> None:
    """Size each symbol by the tightest of its neighbors and the rim, in place."""
    for row in range(0, len(layouts.x), _FIT_ROWS):
        rows = slice(row, row + _FIT_ROWS)
        x, y, size = (column[rows, :, None] for column in (layouts.x, layouts.y, layouts.size))
        origin = board.origin(layouts.hull[rows], layouts.turn[rows])
        reach = board.reach.take(origin[..., None] + _CHECKED) * size
        back = np.roll(reach, len(_CHECKED) // 2, axis=2)
        along = x * COS[_CHECKED] + y * SIN[_CHECKED]
        factor = ((board.rim[_CHECKED] - along) / reach).min(axis=2)
        for i in range(board.count - 1):
            room = along[:, i + 1 :] - (along[:, i, None] + board.gap)
            both = (room / (reach[:, i, None] + back[:, i + 1 :])).max(axis=2)
            factor[:, i + 1 :] = np.minimum(factor[:, i + 1 :], both)
            factor[:, i] = np.minimum(factor[:, i], both.min(axis=1))
        size *= np.clip(factor, 0.01, 1.02)[..., None]


def _places(board: Board, layouts: Layouts) -> list[list[Place]]:
    turn = degrees(layouts.turn)
    center = np.array([hull.center for hull in board.hulls])[layouts.hull] * layouts.size[..., None]
    x = layouts.x - center[..., 0] * COS[turn] + center[..., 1] * SIN[turn] + board.shape.width / 2
    y = layouts.y - center[..., 0] * SIN[turn] - center[..., 1] * COS[turn] + board.shape.height / 2
    columns = [column.astype(float).round(2).tolist() for column in (x, y, layouts.size)]
    return [list(map(Place, *row)) for row in zip(*columns, turn.tolist(), strict=True)]
