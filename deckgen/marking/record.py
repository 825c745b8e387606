"""The marking record: who got which puzzles, and where each bubble was printed.

It is all that marking needs, in every later version, so its JSON only ever gains keys.
Lengths are millimeters from a page's top left corner.
"""

import json
from collections.abc import Collection, Iterator
from dataclasses import asdict, dataclass
from typing import Any, Literal

from deckgen.decks.model import Deck
from deckgen.document.outline import Student

FORMAT = 1
ENDING = "-marking.json"
CODE_START = "DG"
"""A corner code says this, its page's `id`, and its place among the page's `corners`."""

Form = Literal["rows", "bubbles", "order", "card", "digits"]
"""What makes one answer: each row; each bubble; or all rows, as a list, a card or one word."""


@dataclass(frozen=True, slots=True)
class Bubble:
    value: str
    page: int
    x: float
    y: float
    r: float


@dataclass(frozen=True, slots=True)
class PrintedPuzzle:
    code: str
    answers: tuple[tuple[str, ...], ...]
    rows: tuple[tuple[Bubble, ...], ...]
    form: Form = "rows"
    per_row: int | None = None
    """How many marks a row takes, where the sheet says so."""
    points: float = 1

    @property
    def bubbles(self) -> Iterator[Bubble]:
        return (bubble for row in self.rows for bubble in row)

    @property
    def is_in_parts(self) -> bool:
        """Whether its rows together make one answer."""
        return self.form not in ("rows", "bubbles")

    def given(self, marked: Collection[Bubble]) -> list[list[str]]:
        """The answers that these marks give, as `Puzzle.check` reads them."""
        rows = [[bubble.value for bubble in row if bubble in marked] for row in self.rows]
        values = [value for row in rows for value in row]
        if not values:
            return []
        match self.form:
            case "rows":
                return [row for row in rows if row]
            case "bubbles":
                return [value.split(",") for value in values]
            case "card":
                return [["-".join(values)]]
        # Marks that crowd one row must not make up for a row that has none.
        parts = ["+".join(row) or "?" for row in rows]
        return [parts if self.form == "order" else ["".join(parts)]]


@dataclass(frozen=True, slots=True)
class Corner:
    """A QR code, by its top left corner and its side."""

    x: float
    y: float
    side: float


@dataclass(frozen=True, slots=True)
class PrintedPage:
    page: int
    """Counted from 1 through the whole class's pages, blank ones too."""
    id: str
    width: float
    height: float
    corners: tuple[Corner, ...]

    def code(self, corner: int) -> str:
        return f"{CODE_START}{self.id}{corner}"


@dataclass(frozen=True, slots=True)
class PrintedSheet:
    """One student's pages, or one version's."""

    student: Student | None
    puzzles: tuple[PrintedPuzzle, ...]
    pages: tuple[PrintedPage, ...]
    mark: str = ""
    """The few characters in its footer."""
    variant: int | None = None
    section: str | None = None
    language: str | None = None
    """Its code, if that is known."""

    @property
    def label(self) -> str:
        return self.student.name if self.student else f"Version {self.variant}"


@dataclass(frozen=True)
class Record:
    sheets: tuple[PrintedSheet, ...]
    title: str = ""
    theme: str = "classic"
    decks: tuple[Deck, ...] = ()
    """Users' own decks, without their art. A code names any other deck itself."""
    language: str = "en"
    """The teacher's."""

    def json(self) -> str:
        """A sheet to a line: indented, a class's bubbles would take ten times the room."""
        head = {"format": FORMAT, "title": self.title, "theme": self.theme}
        if self.language != "en":
            head["language"] = self.language
        if self.decks:
            head["decks"] = [_deck_data(deck) for deck in self.decks]
        sheets = ",\n".join(json.dumps(_sheet_data(sheet)) for sheet in self.sheets)
        return f'{json.dumps(head)[:-1]}, "sheets": [\n{sheets}\n]}}\n'


def _sheet_data(sheet: PrintedSheet) -> dict[str, Any]:
    def bubble_data(b: Bubble) -> dict[str, Any]:
        return {"value": b.value, "page": b.page, "x": b.x, "y": b.y, "r": b.r}

    puzzles = [
        {
            "code": puzzle.code,
            "answers": puzzle.answers,
            "points": puzzle.points,
            "form": puzzle.form,
            "per_row": puzzle.per_row,
            "rows": [list(map(bubble_data, row)) for row in puzzle.rows],
        }
        for puzzle in sheet.puzzles
    ]
    return {
        "student": sheet.student and {"name": sheet.student.name, "id": sheet.student.id},
        "variant": sheet.variant,
        "section": sheet.section,
        **({} if sheet.language in (None, "en") else {"language": sheet.language}),
        "mark": sheet.mark,
        "pages": list(map(asdict, sheet.pages)),
        "puzzles": puzzles,
    }


def _deck_data(deck: Deck) -> dict[str, Any]:
    attributes = [
        {
            "name": a.name,
            "word": a.word,
            "plural": a.plural,
            "shown": a.shown,
            "radix": a.radix,
            "values": [{"code": v.code, "word": v.word, "plural": v.plural} for v in a.values],
        }
        for a in deck.attributes
    ]
    return {
        "name": deck.name,
        "title": deck.title,
        "rule": deck.rule.name,
        "item": deck.item,
        "attributes": attributes,
        "cards": deck.cards,
    }
