"""What the first page offers."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cache

from deckgen import commands, wording
from deckgen.engine import registry
from deckgen.studio.calls import Call, offered_fields

_TOPICS = {"deck": "decks", "puzzle": "puzzles", "book": "books", "rules": "games"}
SHELVES = (*_TOPICS, "more")
OWN = "own"
_KINDS = {
    "find": "Find them all",
    "complete": "Complete it",
    "judge": "Do they fit?",
    "origin": "Match the card",
    "missing": "The missing card",
    "noquad": "No quads allowed",
    "packed": "Pack them in",
    "partition": "Split them up",
    "square": "Quad square",
    "spot": "Spot the symbol",
    "fano": "The Fano plane",
}
"""A sheet's title depends on its deck, so the kinds have their own here. Others go by name."""
_MORE = {
    "box": "Tuck box",
    "calibrate": "Printer test",
    "show": "Card figure",
    "facts": "Facts and chances",
}


@dataclass(frozen=True)
class Tile:
    name: str
    title: str
    summary: str
    address: str


@cache
def shelf(name: str) -> Mapping[str, Tile]:
    """A command's choices, as `deckgen list` has them."""
    if name not in _TOPICS:
        return {command: _command_tile(command) for command in _MORE}
    key = next(iter(offered_fields(name).values())).key
    tiles = [
        Tile(row["name"], row["title"], row["summary"], f"{name}?{key}={row['name']}")
        for row in _rows(name)
    ]
    if name == "deck":
        summary = "A matching game from your family photos, or this week's spelling list."
        tiles.append(Tile(OWN, "Your own photos or words", summary, "deck?deck=spot-it"))
    if name == "book":
        summary = "Put together your own text, rules, examples, figures and puzzles."
        tiles.append(Tile(OWN, "Your own handout", summary, "new-handout"))
    return {tile.name: tile for tile in tiles}


def tile_for(call: Call) -> Tile:
    """What a page is headed by."""
    if call.command in _TOPICS:
        first = next(iter(call.fields))
        if upload := call.upload(first):
            return Tile("", upload.name, "From your own file.", "")
        if (tile := shelf(call.command).get(call.text(first))) and tile.name != OWN:
            # Options can change how many cards a deck has, and the preview tells.
            return replace(tile, summary=_about_deck(tile.name)) if call.command == "deck" else tile
    return _command_tile(call.command)


def _rows(command: str) -> list[dict[str, str]]:
    if command != "puzzle":
        rows = commands.load("list")(_TOPICS[command])[_TOPICS[command]]
        if command == "deck":
            return [row | {"summary": _about_deck(row["name"], row["cards"])} for row in rows]
        return list(rows)
    # The list would work out each kind's levels on every deck as well.
    return [
        {
            "name": k.name,
            "title": _KINDS.get(k.name, k.name.replace("-", " ").capitalize()),
            "summary": k.summary,
        }
        for k in registry.kinds()
    ]


def _about_deck(name: str, cards: int | None = None) -> str:
    values = {"name": name, "cards": cards, "flags": False}
    return wording.built_in().say(wording.Phrase("list", "deck", values))


def _command_tile(command: str) -> Tile:
    title = _MORE.get(command, command.capitalize())
    return Tile(command, title, commands.COMMANDS[command][1], command)
