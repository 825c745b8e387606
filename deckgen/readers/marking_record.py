"""Reads NAME-marking.json."""

import json
import math
from dataclasses import replace
from pathlib import Path
from typing import Any, get_args

from deckgen import limits
from deckgen.decks.model import RULES, Attribute, Deck, Value
from deckgen.document.outline import Student
from deckgen.errors import InputError
from deckgen.marking.record import (
    ENDING,
    FORMAT,
    Bubble,
    Corner,
    Form,
    PrintedPage,
    PrintedPuzzle,
    PrintedSheet,
    Record,
)
from deckgen.messages import Message
from deckgen.options import FilePath
from deckgen.readers.text.textfile import read_text


def read_record(path: FilePath) -> Record:
    name, text = Path(path).name, read_text(path, limits.MARKING_RECORD)
    try:
        data = json.loads(text, object_hook=_bubble_or_table)
        if data["format"] > FORMAT:
            raise InputError(
                Message("{file} is from a later version of deckgen. Update deckgen.", file=name)
            )
        sheets = tuple(map(_sheet, data["sheets"]))
        _require(sheets)
        decks = tuple(map(_deck, data.get("decks", ())))
        language = _text(data.get("language", "en"))
        if language != "en" or any(sheet.language for sheet in sheets):
            sheets = tuple(replace(sheet, language=sheet.language or "en") for sheet in sheets)
        return Record(sheets, _text(data["title"]), _text(data["theme"]), decks, language)
    except (ValueError, LookupError, TypeError, AttributeError, ArithmeticError, RecursionError):
        raise InputError(
            Message(
                "{file} is damaged, or is not a marking record. Give the file NAME{ending} that "
                "was written beside the bubble sheets.",
                file=name,
                ending=ENDING,
            )
        ) from None


def _require(condition: object) -> None:
    if not condition:
        raise ValueError


def _text(value: Any) -> str:
    _require(isinstance(value, str))
    return str(value)


def _length(value: Any) -> float:
    _require(0 < value <= limits.LENGTH.most)
    return float(value)


def _bubble_or_table(data: dict[str, Any]) -> Any:
    """Bubbles are made while parsing, as a large class's would take much more room as tables."""
    if "r" not in data:
        return data
    return Bubble(_text(data["value"]), int(data["page"]), *(_length(data[key]) for key in "xyr"))


def _sheet(data: dict[str, Any]) -> PrintedSheet:
    who, variant, section = data["student"], data["variant"], data["section"]
    sheet = PrintedSheet(
        who and Student(_text(who["name"]), who["id"] and _text(who["id"])),
        tuple(map(_puzzle, data["puzzles"])),
        tuple(map(_page, data["pages"])),
        _text(data["mark"]),
        variant and int(variant),
        section and _text(section),
        _text(data.get("language", "")) or None,
    )
    pages = {page.page for page in sheet.pages}
    _require(all(b.page in pages and b.r >= 1 for puzzle in sheet.puzzles for b in puzzle.bubbles))
    return sheet


def _puzzle(data: dict[str, Any]) -> PrintedPuzzle:
    rows, points = tuple(map(tuple, data["rows"])), data["points"]
    _require(rows and all(rows) and data["form"] in get_args(Form) and 0 <= points < math.inf)
    answers = tuple(tuple(map(_text, answer)) for answer in data["answers"])
    per_row = data["per_row"] and int(data["per_row"])
    return PrintedPuzzle(_text(data["code"]), answers, rows, data["form"], per_row, points)


def _page(data: dict[str, Any]) -> PrintedPage:
    corners = tuple(Corner(*(_length(c[k]) for k in ("x", "y", "side"))) for c in data["corners"])
    _require(len(corners) == 4)
    size = _length(data["width"]), _length(data["height"])
    return PrintedPage(int(data["page"]), _text(data["id"]), *size, corners)


def _deck(data: dict[str, Any]) -> Deck:
    def words(data: dict[str, Any], first: str) -> tuple[str, str, str]:
        return _text(data[first]), _text(data["word"]), _text(data["plural"])

    attributes = tuple(
        Attribute(
            *words(a, "name"),
            a["shown"],
            tuple(Value(*words(value, "code"), None) for value in a["values"]),
            int(a["radix"]),
        )
        for a in data["attributes"]
    )
    one, many = map(_text, data["item"])
    name, title, cards = _text(data["name"]), _text(data["title"]), tuple(map(int, data["cards"]))
    return Deck(name, title, "own", RULES[data["rule"]], attributes, cards, item=(one, many))
