"""`deckgen list`: the decks, puzzles, games, books, themes and symbols."""

import textwrap
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import Annotated, Any, Literal

from deckgen import languages
from deckgen.decks import catalog
from deckgen.decks.model import AnyDeck
from deckgen.job import job
from deckgen.options import Option, Unless
from deckgen.output.results import Report
from deckgen.wording import Phrase, built_in

Row = dict[str, Any]
_WIDTH = 100
_LONG_LIST = 200


@dataclass(frozen=True)
class ListOptions:
    topic: Annotated[
        Literal["decks", "puzzles", "games", "books", "themes", "symbols", "languages"] | None,
        Option(
            "What to list. By default, all but the symbols.",
            "decks|puzzles|games|books|themes|symbols|languages",
        ),
    ] = None
    word: Annotated[
        Sequence[str],
        Option("With symbols: a word to find pictures for, in any of 14 languages.", "WORD"),
        Unless(lambda topic: topic != "symbols", says="Only 'deckgen list symbols' takes a word."),
    ] = ()


class ListResult(Report):
    """`listing["decks"]` is a list of dicts, as in the JSON."""

    def __init__(self, topics: dict[str, list[Row]]) -> None:
        self._topics = topics

    def __getitem__(self, topic: str) -> list[Row]:
        return self._topics[topic]

    def data(self) -> dict[str, Any]:
        return dict(self._topics)

    def text(self) -> str:
        parts = []
        for topic, rows in self._topics.items():
            if topic == "symbols":
                parts.append(_symbols_text(rows))
                continue
            pad = max(len(row["name"]) for row in rows)
            lines = [_say(topic)]
            for row in rows:
                text = _say("entry", summary=row["summary"], aliases=row.get("aliases", ()))
                start = f"  {row['name']:<{pad}}  "
                lines += textwrap.wrap(
                    text,
                    _WIDTH,
                    initial_indent=start,
                    subsequent_indent=" " * len(start),
                    break_on_hyphens=False,
                )
            parts.append("\n".join(lines))
        if list(self._topics) == ["puzzles"]:
            parts += ["\n".join(_support(self["puzzles"])), textwrap.fill(_say("levels"), _WIDTH)]
        return "\n\n".join(parts)


@job(ListOptions)
def listing(options: ListOptions) -> ListResult:
    """List the decks, puzzles, games, books, themes and languages, or the built-in pictures.

    `deckgen list puzzles` adds a table of the decks and difficulties that each kind has.

      deckgen list
      deckgen list puzzles
      deckgen list decks --json
      deckgen list symbols perro
    """
    if options.topic == "symbols":
        return ListResult({"symbols": list(_symbols(" ".join(options.word)))})
    topics = [options.topic] if options.topic else list(_TOPICS)
    return ListResult({topic: list(_TOPICS[topic]()) for topic in topics})


def _say(block: str, **values: object) -> str:
    return built_in().say(Phrase("list", block, values))


def _built_in_decks() -> list[AnyDeck]:
    from deckgen.decks.spot import spot_deck

    return [
        *map(catalog.attribute_deck, catalog.ATTRIBUTE_DECKS),
        *map(spot_deck, catalog.SPOT_DECKS),
    ]


def _decks() -> Iterator[Row]:
    for deck in _built_in_decks():
        yield {
            "name": deck.name,
            "title": deck.title,
            "aliases": [alias for alias, name in catalog.ALIASES.items() if name == deck.name],
            "cards": len(deck.cards),
            "rules": list(catalog.ATTRIBUTE_DECKS.get(deck.name, ["spot"])),
            "summary": _say("deck", name=deck.name, cards=len(deck.cards)),
        }


def _puzzles() -> Iterator[Row]:
    from deckgen.engine import registry

    for kind in registry.kinds():
        variants = [
            {
                "task": task,
                "deck": deck.name,
                "rule": registry.other_rule(deck),
                "difficulties": list(registry.levels(kind, deck, task)),
            }
            for task in kind.task_names or (None,)
            for deck in registry.suited_decks(kind, task)
        ]
        yield {
            "name": kind.name,
            "aliases": list(kind.aliases),
            "summary": kind.summary,
            "tasks": list(kind.task_names),
            "decks": variants,
        }


def _support(kinds: Sequence[Row]) -> Iterator[str]:
    """A row for each task and a column for each deck, whose names step down from the top."""
    rows: dict[str, dict[str, str]] = {}
    for kind in kinds:
        for on in kind["decks"]:
            name = f"{kind['name']} --task {on['task']}" if on["task"] else kind["name"]
            levels = "".join(level[0].upper() for level in on["difficulties"])
            rows.setdefault(name, {})[on["deck"]] = levels + "*" * bool(on["rule"])
    pad = max(map(len, rows)) + 2
    for place, deck in enumerate(catalog.NAMES):
        yield " " * (pad + 2) + "|    " * place + deck
    for name, cells in rows.items():
        row = "".join(f"{cells.get(deck, '.'):<5}" for deck in catalog.NAMES)
        yield f"  {name:<{pad}}{row}".rstrip()


def _games() -> Iterator[Row]:
    from deckgen.games.catalog import GAMES

    say = built_in().say
    for name, game in GAMES.items():
        yield {
            "name": name,
            "title": say(game.title),
            "deck": game.deck,
            "summary": say(game.summary),
        }


def _books() -> Iterator[Row]:
    from deckgen.inputs.lessons import LESSONS

    say = built_in().say
    for name, lesson in LESSONS.items():
        yield {"name": name, "title": say(lesson.title), "summary": say(lesson.summary)}


def _themes() -> Iterator[Row]:
    from deckgen.art.themes import THEMES

    for name in THEMES:
        yield {"name": name, "summary": _say("theme", name=name)}


def _languages() -> Iterator[Row]:
    for code, (english, own) in languages.NAMES.items():
        summary = _say("language", english=english, own=own)
        yield {"name": code, "title": own, "english": english, "summary": summary}


def _symbols(word: str) -> Iterator[Row]:
    """Those that the word may mean, the likeliest first; or else the groups' pictures."""
    from deckgen.decks.picture_names.catalog import picture_of
    from deckgen.decks.picture_names.matching import candidates
    from deckgen.decks.spot_symbols import pictures

    grouped = {picture_of(s.emoji): s.group for s in pictures() if s.emoji}
    for picture in candidates(word) if word.strip() else sorted(grouped, key=grouped.__getitem__):
        yield {
            "name": picture.name,
            "code": picture.code,
            # OpenMoji's extras are private characters, which no other font shows.
            "emoji": None if picture.code.startswith("E") else picture.emoji.character,
            "group": grouped.get(picture),
        }


def _symbols_text(rows: Sequence[Row]) -> str:
    if not rows:
        return _say("no_symbols")
    if len(rows) > _LONG_LIST and all(row["group"] for row in rows):
        by_group = groupby(rows, lambda row: row["group"])
        texts = (f"{group}: {', '.join(row['name'] for row in same)}" for group, same in by_group)
        lines = [
            textwrap.fill(t, _WIDTH, initial_indent="  ", subsequent_indent="    ") for t in texts
        ]
        return "\n".join([_say("symbols"), *lines, "", _say("more_symbols")])
    pad = max(len(row["name"]) for row in rows)
    lines = [f"  {row['name']:<{pad}}  {row['emoji'] or '  '}  {row['code']}" for row in rows]
    return "\n".join([_say("symbols"), *lines])


_TOPICS: dict[str, Callable[[], Iterator[Row]]] = {
    "decks": _decks,
    "puzzles": _puzzles,
    "games": _games,
    "books": _books,
    "themes": _themes,
    "languages": _languages,
}
