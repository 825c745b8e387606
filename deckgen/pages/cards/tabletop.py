"""Tabletop Simulator's face sheets, and the saved object that makes a deck of them."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from deckgen.pages.cards.printed import Printed
from deckgen.scene import Group, Item, Page, Printout
from deckgen.scene.geometry import rectangle
from deckgen.units import INCH, CardShape

COLUMNS, ROWS = 10, 7
PIXELS = 4096
_ROUNDED, _SQUARE, _HEXAGON, _CIRCLE = 0, 1, 3, 4


@dataclass(frozen=True)
class FaceSheet:
    cards: Sequence[Printed]
    shape: CardShape
    dpi: float

    @property
    def grid(self) -> tuple[int, int]:
        """The columns and rows that give each card the most pixels. The least allowed is 2 x 2."""
        grids = [(n, max(2, math.ceil(len(self.cards) / n))) for n in range(2, COLUMNS + 1)]
        return min(
            (grid for grid in grids if grid[1] <= ROWS),
            key=lambda grid: max(grid[0] * self.shape.width, grid[1] * self.shape.height),
        )

    def picture(self, side: Callable[[Printed], Sequence[Item]]) -> Printout:
        """Cells are whole pixels, so that the simulator cuts the cards apart exactly."""
        (columns, rows), shape = self.grid, self.shape
        most = min(PIXELS // columns / shape.width, PIXELS // rows / shape.height)
        dpi = min(self.dpi, most * INCH)
        across, down = (
            max(1, math.floor(length * dpi / INCH + 1e-6)) * INCH / dpi
            for length in (shape.width, shape.height)
        )
        scale = (across / shape.width, 0, 0, down / shape.height)
        cell = rectangle(0, 0, shape.width, shape.height)
        items = [
            Group(side(card), (*scale, slot % columns * across, slot // columns * down), cell)
            for slot, card in enumerate(self.cards)
        ]
        return Printout([Page(columns * across, rows * down, items)], dpi=dpi)


def face_sheets(cards: Sequence[Printed], shape: CardShape, dpi: float) -> list[FaceSheet]:
    """As few sheets as the grid allows, evenly filled so that all cards are as sharp."""
    size = math.ceil(len(cards) / math.ceil(len(cards) / (COLUMNS * ROWS)))
    return [FaceSheet(cards[n : n + size], shape, dpi) for n in range(0, len(cards), size)]


def saved_object(
    title: str, sheets: Sequence[FaceSheet], urls: Sequence[tuple[str, str]], unique_backs: bool
) -> dict[str, Any]:
    """`urls` has each sheet's faces and back."""
    place = {"posX": 0, "posY": 1, "posZ": 0, "rotX": 0, "rotY": 180, "rotZ": 180}
    place |= {"scaleX": 1, "scaleY": 1, "scaleZ": 1}
    handling = {"Transform": place, "HideWhenFaceDown": True}
    custom: dict[str, Any] = {}
    cards: list[dict[str, Any]] = []
    for key, (sheet, (faces, back)) in enumerate(zip(sheets, urls, strict=True), 1):
        shape = sheet.shape
        custom[str(key)] = {
            "FaceURL": faces,
            "BackURL": back,
            "NumWidth": sheet.grid[0],
            "NumHeight": sheet.grid[1],
            "BackIsHidden": True,
            "UniqueBack": unique_backs,
            "Type": _outline_type(shape),
        }
        shared = {**handling, "Hands": True, "CustomDeck": {str(key): custom[str(key)]}}
        cards += [
            {"Name": "Card", "Nickname": card.code, "CardID": key * 100 + slot, **shared}
            for slot, card in enumerate(sheet.cards)
        ]
    deck = {
        "Name": "DeckCustom",
        "Nickname": title,
        **handling,
        "DeckIDs": [card["CardID"] for card in cards],
        "CustomDeck": custom,
        "ContainedObjects": cards,
    }
    # The simulator has no deck of one card.
    return {"SaveName": title, "ObjectStates": [deck if cards[1:] else cards[0]]}


def _outline_type(shape: CardShape) -> int:
    if shape.is_rectangle:
        return _ROUNDED if shape.corner else _SQUARE
    return _CIRCLE if shape.round else _HEXAGON
