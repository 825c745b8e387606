"""A gradebook's own export, with one more column of scores and all else as it was."""

import codecs
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import count

from deckgen import report
from deckgen.errors import OptionError, quoted
from deckgen.messages import Message
from deckgen.output.writers.spreadsheet import inert
from deckgen.readers.roster.students import Roster
from deckgen.readers.text.tables import Row, plain

_CANVAS_POINTS = "pointspossible"
_CANVAS_TOTALS = re.compile("(Current|Final|Override) (Score|Points|Grade)")
_BRIGHTSPACE_END = "endoflineindicator"
_BRIGHTSPACE_POINTS = " Points Grade"
_ADDED = re.compile(r" \([0-9]+\)$| \[[^]]*\] ?(\|[0-9]+)?$| Points Grade( <.*>)?$| \(Real\)$")
"""What Canvas, Blackboard, Brightspace and Moodle put after a column's name."""
_HARMLESS = re.compile(r'[-+]?[0-9.,]*%?|="[^"]*"')
_MARKS = {
    codecs.BOM_UTF8: "utf-8",
    codecs.BOM_UTF16_LE: "utf-16-le",
    codecs.BOM_UTF16_BE: "utf-16-be",
}


@dataclass(frozen=True)
class Gradebook:
    roster: Roster
    original: bytes
    header: Row
    heading: str
    place: int
    is_new: bool

    @property
    def ending(self) -> str:
        """Blackboard calls its tab-separated text .xls."""
        return {"\t": ".txt"}.get(self._separator, ".csv")

    @property
    def _separator(self) -> str:
        return self.roster.table.separator or ","

    def written(self, scores: Mapping[int, float], out_of: float) -> bytes:
        """`scores` go by the numbers of their rows. Other students' cells stay as they are."""
        separator, table = self._separator, self.roster.table
        decimals = {
            m[1] for r in table.rows for c in r.cells if (m := re.fullmatch(r"\d+([.,])\d+", c))
        }
        point = "," if decimals == {","} or (separator == ";" and not decimals) else "."
        cells = {number: str(score).replace(".", point) for number, score in scores.items()}
        if self.is_new:
            cells[self.header.number] = self.heading
            for row in table.rows:
                if plain(row.cell(0)) == _CANVAS_POINTS:
                    cells[row.number] = str(out_of).replace(".", point)
        lines = []
        for number, fields in self._lines():
            if number >= self.header.number and any(fields):
                fields = self._with(fields, cells.get(number))
            lines.append(separator.join(self._defused(fields)))
        mark = next((mark for mark in _MARKS if self.original.startswith(mark)), b"")
        if not table.separator:  # A workbook, which no gradebook but Blackboard would take back.
            return "".join(f"{line}\r\n" for line in lines).encode()
        encoding = _MARKS.get(mark, "utf-8")
        end = "\r\n" if "\r\n".encode(encoding) in self.original else "\n"
        return mark + end.join(lines).encode(encoding, "replace")

    def _lines(self) -> Iterator[tuple[int, list[str]]]:
        """Each row's fields as they stand in the file, with their quotes."""
        table, separator = self.roster.table, self._separator
        if not table.separator:
            for row in sorted([*table.rows, *table.hidden]):
                if row.number >= self.header.number:
                    yield row.number, [self._field(cell) for cell in row.cells]
            return
        between = re.escape(separator)
        field = re.compile(rf'( *"(?:[^"]|"")*" *|[^{between}\n]*)({between}|\n|\Z)')
        number, start, fields = 1, 1, []
        for found in field.finditer(table.text):
            fields.append(found[1])
            number += found[0].count("\n")
            if found[2] != separator:
                yield start, fields
                start, fields = number, []
            if not found[2]:
                return

    def _with(self, fields: Sequence[str], cell: str | None) -> list[str]:
        is_quoted = all(field.startswith('"') for field in fields)
        made = [*fields, *[""] * (self.place + (not self.is_new) - len(fields))]
        if self.is_new or cell is not None:
            made[self.place : self.place + (not self.is_new)] = [self._field(cell or "", is_quoted)]
        return made

    def _field(self, cell: str, is_quoted: bool = False) -> str:
        is_quoted = (
            is_quoted or ";" in cell or any(sign in cell for sign in f'"\n{self._separator}')
        )
        return '"{}"'.format(cell.replace('"', '""')) if is_quoted else cell

    def _defused(self, fields: Sequence[str]) -> Iterator[str]:
        """A name such as =1+1 must not be a formula. Rows are matched by ids, which stay."""
        for i, field in enumerate(fields):
            cell = field[1:-1].replace('""', '"') if field[:1] == field[1:][-1:] == '"' else field
            is_id = i in self.roster.columns.ids and "(" not in cell
            is_safe = is_id or inert(cell) == cell or _HARMLESS.fullmatch(cell)
            yield field if is_safe else self._field(inert(cell), True)


def open_gradebook(
    roster: Roster, original: bytes, column: str | None, usual: str
) -> Gradebook | None:
    """The `column` that is asked for is filled if it is there. The `usual` one is always new."""
    if not (header := roster.columns.header):
        return None
    headings = list(header.cells)
    while not headings[-1]:
        headings.pop()
    places = {plain(_ADDED.sub("", heading)): i for i, heading in enumerate(headings)}
    places |= {plain(heading): i for i, heading in enumerate(headings)}
    if column is not None:
        place = places.get(plain(column))
        if place in (*roster.columns.names, *roster.columns.ids) or not plain(column):
            raise OptionError(
                Message(
                    "{name} cannot hold scores. Give {--column} another name.", name=quoted(column)
                ),
                "column",
            )
        if place is not None:
            _note_other_total(roster, headings[place])
            return Gradebook(roster, original, header, headings[place], place, is_new=False)
    names = (f"{column or usual}{f' {n}' * (n > 1)}" for n in count(1))
    name = next(name for name in names if plain(name) not in places)
    if column is None and name != usual:
        report.note(
            Message(
                "The gradebook has a column {usual} already. To fill it, add {--column:{name}}.",
                usual=quoted(usual),
                name=f'"{usual}"',
            )
        )
    if _CANVAS_TOTALS.search(name) and any(
        plain(r.cell(0)) == _CANVAS_POINTS for r in roster.table.rows
    ):
        raise OptionError(
            Message(
                "Canvas ignores a column called {name}. Give it another name with {--column}.",
                name=quoted(name),
            ),
            "column",
        )
    if _BRIGHTSPACE_END in places:
        name += _BRIGHTSPACE_POINTS
    place = places.get(_BRIGHTSPACE_END, max(len(headings), len(header.cells)))
    return Gradebook(roster, original, header, name, place, is_new=True)


def _note_other_total(roster: Roster, heading: str) -> None:
    report.note(
        Message(
            "The scores go into the gradebook's own column {heading}. They are points, and are "
            "not scaled to what that column is out of.",
            heading=quoted(heading),
        )
    )
