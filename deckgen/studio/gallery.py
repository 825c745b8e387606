"""What the first page offers."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cache

from deckgen import commands, wording
from deckgen.engine import registry
from deckgen.engine.model import Kind
from deckgen.grammar import Locale
from deckgen.messages import Message
from deckgen.studio.calls import COMMANDS, Call, offered_fields
from deckgen.studio.language import reader
from deckgen.web.direction import isolated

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
_OWN = {
    "deck": (
        Message("Your own photos or words"),
        Message("A matching game from your family photos, or this week's spelling list."),
        "deck?deck=spot-it",
    ),
    "book": (
        Message("Your own handout"),
        Message("Put together your own text, rules, examples, figures and puzzles."),
        "new-handout",
    ),
}


@dataclass(frozen=True)
class Tile:
    name: str
    title: str
    summary: str
    address: str


def shelf(name: str, locale: Locale | None = None) -> Mapping[str, Tile]:
    """A command's choices, as `deckgen list` has them; by default, in the reader's language."""
    return _shelf(name, locale or reader())


@cache
def _shelf(name: str, locale: Locale) -> Mapping[str, Tile]:
    if name not in _TOPICS:
        return {command: _command_tile(command, locale) for command in _MORE}
    key = next(iter(offered_fields(name).values())).key
    tiles = [
        Tile(each, isolated(title, locale), isolated(summary, locale), f"{name}?{key}={each}")
        for each, title, summary in _rows(name, locale)
    ]
    if name in _OWN:
        title, summary, address = _OWN[name]
        tiles.append(Tile(OWN, _said(title, locale), _said(summary, locale), address))
    return {tile.name: tile for tile in tiles}


def tile_for(call: Call) -> Tile:
    """What a page is headed by."""
    if call.command in _TOPICS:
        first = next(iter(call.fields))
        if upload := call.upload(first):
            return Tile("", upload.name, Message("From your own file."), "")
        if (tile := shelf(call.command).get(call.text(first))) and tile.name != OWN:
            # Options can change how many cards a deck has, and the preview tells.
            return (
                replace(tile, summary=_about_deck(tile.name, reader()))
                if call.command == "deck"
                else tile
            )
    return _command_tile(call.command, reader())


def _rows(command: str, locale: Locale) -> list[tuple[str, str, str]]:
    """Names, titles and summaries."""
    words = wording.built_in(locale)
    if command == "deck":
        rows = commands.load("list")("decks")["decks"]
        return [
            (
                row["name"],
                str(words.word(row["title"])),
                _about_deck(row["name"], locale, row["cards"]),
            )
            for row in rows
        ]
    if command == "puzzle":
        return [
            (k.name, _said(_title(k), locale), _said(k.summary, locale)) for k in registry.kinds()
        ]
    from deckgen.games.catalog import GAMES
    from deckgen.inputs.lessons import LESSONS

    found = GAMES if command == "rules" else LESSONS
    return [(name, words.say(each.title), words.say(each.summary)) for name, each in found.items()]


def _title(kind: Kind) -> str:
    return _KINDS.get(kind.name, kind.name.replace("-", " ").capitalize())


def _about_deck(name: str, locale: Locale, cards: int | None = None) -> str:
    values = {"name": name, "cards": cards, "flags": False}
    return wording.built_in(locale).say(wording.Phrase("list", "deck", values))


def _said(english: str, locale: Locale) -> str:
    return locale.translation("studio", english) or english


def _command_tile(command: str, locale: Locale) -> Tile:
    title, summary = (_said(text, locale) for text in _about_command(command))
    return Tile(command, title, summary, command)


def _about_command(command: str) -> tuple[str, str]:
    return _MORE.get(command, command.capitalize()), commands.COMMANDS[command][1]


def declared_words() -> Iterator[str]:
    """What the tiles take from the declarations of kinds and commands, for the catalogs."""
    yield from map(_title, registry.kinds())
    for command in COMMANDS:
        yield from _about_command(command)
