"""`deckgen list`: the decks, puzzles, games, books and themes."""

import textwrap
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Annotated, Any, Literal

from deckgen.decks import catalog
from deckgen.decks.model import AnyDeck
from deckgen.job import job
from deckgen.options import Option
from deckgen.output.results import Report
from deckgen.wording import Phrase, built_in

Row = dict[str, Any]
_WIDTH = 100


@dataclass(frozen=True)
class ListOptions:
    topic: Annotated[
        Literal["decks", "puzzles", "games", "books", "themes"] | None,
        Option("What to list. By default, all of them.", "decks|puzzles|games|books|themes"),
    ] = None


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
    """List the decks, puzzles, games, books and themes.

    `deckgen list puzzles` adds a table of the decks and difficulties that each kind has.

      deckgen list
      deckgen list puzzles
      deckgen list decks --json
    """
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


_TOPICS: dict[str, Callable[[], Iterator[Row]]] = {
    "decks": _decks,
    "puzzles": _puzzles,
    "games": _games,
    "books": _books,
    "themes": _themes,
}
