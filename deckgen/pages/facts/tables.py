"""A deck's facts as tables of words, which the screen and the sheet both show."""

import textwrap
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from fractions import Fraction
from itertools import groupby
from typing import Any

from deckgen.decks.model import AnyDeck, Deck
from deckgen.games.facts import Facts, published
from deckgen.pages.look import Look
from deckgen.wording import Phrase

Row = tuple[str, ...]

_LONGEST_FRACTION = 32
_LAST_MATCH_ROW = 32
_LAST_COUNT_ROW = 16
_SCREEN = 79


@dataclass(frozen=True)
class FactTable:
    name: str
    heading: str
    note: str
    columns: Row
    """Empty where each row is a label and its figure."""
    rows: tuple[Row, ...]
    lists: bool = False
    """Whether the last column holds lists, which go flush left and may wrap."""


@dataclass(frozen=True)
class FactWords:
    deck: AnyDeck
    facts: Facts
    look: Look

    def say(self, block: str, **values: object) -> str:
        shared: dict[str, Any] = {"deck": self.deck.title, "cards": len(self.deck.cards)}
        if isinstance(self.deck, Deck):
            groups = Phrase("facts", "group_names", {"rule": self.deck.rule})
            shared |= {"rule": self.deck.rule, "groups": groups, "count": self.facts["groups"]}
        return self.look.say(Phrase("facts", block, shared | values))

    def number(self, value: float, spec: str = ",") -> str:
        return self.look.locale.number(value, spec)

    def tables(self) -> list[FactTable]:
        single = {k: v for k, v in self.facts.items() if isinstance(v, int | str | Fraction)}
        tables = [FactTable("deck", self.say("deck_heading"), "", (), self._labeled(single))]
        for name, value in self.facts.items():
            if name == "split":
                tables.append(self._table(name, (), self._labeled(value)))
            elif name == "orders":
                orders = {k: v for k, v in self.facts.items() if isinstance(v, list)}
                tables.append(self._table(name, (), self._labeled(orders), lists=True))
            elif isinstance(value, dict) and value:
                columns = tuple(map(str.strip, self.say(f"{name}_columns").split("|")))
                rows = tuple(self._rows(name, value))
                tables.append(self._table(name, columns, rows, name == "attainable_counts"))
        return tables

    def _table(
        self, name: str, columns: Row, rows: tuple[Row, ...], lists: bool = False
    ) -> FactTable:
        heading = self._marked(name, self.say(f"{name}_heading", facts=self.facts))
        return FactTable(
            name, heading, self.say(f"{name}_note", facts=self.facts), columns, rows, lists
        )

    def _labeled(self, facts: Mapping[str, Any]) -> tuple[Row, ...]:
        return tuple((self._marked(k, self.say(k)), self._figure(v)) for k, v in facts.items())

    def _marked(self, name: str, label: str) -> str:
        return self.say("published", label=label) if name in published(self.facts) else label

    def _rows(self, name: str, table: Mapping[Any, Any]) -> Iterator[Row]:
        if name == "chance_that_n_cards_match":
            yield from self._match_rows(table)
            return
        for key, value in table.items():
            if name == "complementary_piles":
                label = self.say("noset" if key == "largest_noset" else key)
                yield label, *map(self._figure, value.values())
            elif name == "attainable_counts":
                if key <= _LAST_COUNT_ROW:
                    yield str(key), self._runs(value)
            elif name == "average_groups_in_n_cards":
                yield str(key), self._figure(value), self.number(float(value), ".2f")
            elif isinstance(value, Fraction):
                yield str(key), self._figure(value), self._percent(float(value), 2)
            else:
                yield str(key), self._figure(value), self._share(value, sum(table.values()))

    def _match_rows(self, chances: Mapping[int, Fraction]) -> Iterator[Row]:
        """The first half of the table, which the second mirrors. Equal chances share a row."""
        sizes: dict[Fraction, list[str]] = {}
        for size in range(min(_LAST_MATCH_ROW, (len(self.deck.cards) + 1) // 2) + 1):
            sizes.setdefault(chances[size], []).append(str(size))
        for chance, some in sizes.items():
            label = self.say("long_list" if some[3:] else "list", items=tuple(some))
            yield label, self._figure(chance), self.number(float(chance), ".9f")

    def _figure(self, value: object) -> str:
        if isinstance(value, list):
            return self.say("list", items=tuple(value))
        if isinstance(value, Fraction) and len(str(value)) > _LONGEST_FRACTION:
            return self.say("too_long")
        return self.number(value) if isinstance(value, int) else str(value)

    def _percent(self, share: float, decimals: int) -> str:
        return self.say("percent", number=self.number(100 * share, f".{decimals}f"))

    def _share(self, part: int, whole: int) -> str:
        return self._percent(part / whole, 1) if part * 1000 >= whole else self.say("tiny_share")

    def _runs(self, counts: Iterable[int]) -> str:
        runs = groupby(enumerate(counts), lambda pair: pair[1] - pair[0])
        return self.say("runs", runs=tuple(tuple(n for _, n in run) for _, run in runs))


def facts_text(words: FactWords) -> str:
    parts = [words.say("title"), *map(_table_text, words.tables()), words.say("method")]
    return "\n\n".join(parts) + "\n"


def _table_text(table: FactTable) -> str:
    rows = [row for row in (table.columns, *table.rows) if row]
    widths = [max(len(row[i]) for row in rows if row[i:]) for i in range(max(map(len, rows)))]
    lines = [table.heading, *(f"  {part}" for part in textwrap.wrap(table.note, _SCREEN - 2))]
    for first, *rest in rows:
        cells = rest if table.lists else map(str.rjust, rest, widths[1:])
        lines.append("  " + "   ".join([first.ljust(widths[0]), *cells]))
    return "\n".join(lines)
