"""Rows that are no pupil's, and rows that may not be.

A row is skipped for what it says itself. One that is merely unlike the others still gets a sheet,
and is named as a doubt: a spare sheet costs less than a missing one, and a latecomer must not
change what counts as usual enough to be dealt.
"""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from deckgen.errors import quoted
from deckgen.messages import Message
from deckgen.readers.found import Remark
from deckgen.readers.roster.columns import Columns
from deckgen.readers.roster.headings import is_code, is_header_line, role_of
from deckgen.readers.roster.names import is_one_word, plain_set
from deckgen.readers.roster.roles import is_pupil, is_staff
from deckgen.readers.text.tables import Row, plain

_SUMMARY = plain_set(
    "points possible, points, max points, maximum points, date, due date, total, totals, average,"
    "class average, overall average, group average, mean, median, sum, maximum, minimum, range,"
    "count, highest, lowest, anzahl, 最高点, 最低点, 最高分, 最低分,"
    "standard deviation, out of, durchschnitt, mittelwert, gesamt, summe, punkte, datum,"
    "gesamtmittelwert, mögliche punkte, moyenne, moyenne de la classe, moyenne générale, barème,"
    "points possibles, coefficient, fecha, puntos, puntos posibles, promedio, promedio general,"
    "media de la clase, promedio de la clase, média da turma, pontos, pontos possíveis, punti,"
    "totale, media della classe, gemiddelde, totaal, punten, średnia, razem, průměr, ortalama,"
    "toplam, итого, всего, среднее, средний балл, дата, 平均, 平均点, 平均分,"
    "合計, 合计, 总计, 평균, 합계, المجموع, المتوسط, ממוצע"
)
_TEST_STUDENT = plain_set(
    "test student, demo student, testteilnehmer, estudiante de prueba, de prueba estudiante,"
    "étudiant test, test étudiant, élève test, test élève, aluno de teste, studente di prova"
)
_GONE = plain_set(
    "dropped, withdrawn, inactive, suspended, deleted, tobedeleted, waitlisted, transferred,"
    "abgemeldet, ausgetreten, inaktiv, baja, retirado, inactivo, inactif, radié, transferido"
)
_ADULT = re.compile(r"(Mrs?|Ms|Miss|Mx|Dr|Prof|Herr|Frau|Mme|Sra?|Dhr|Mevr)\.? ")


class Person(NamedTuple):
    row: Row
    name: str
    id: str


def why_not(person: Person, columns: Columns) -> str | None:
    """Why a row is no student's."""
    row, name, id = person
    if columns.header and row.filled[:4] == columns.header.filled[:4]:
        return Message("the header again")
    if not id and is_header_line(name):
        return Message("the header")
    if re.fullmatch("[-=_*:+| ]+", "".join(row.cells)):
        return Message("a ruled line")
    if not name:
        return None if id and plain(row.filled[0]) not in _SUMMARY else Message("no name")
    if re.fullmatch(r"\d{1,3}[.)]?", name) and not id and not columns.as_asked:
        return Message("no name")
    if plain(name) in _TEST_STUDENT or any(c.endswith("_previewuser") for c in row.cells):
        return Message("the gradebook's test student")
    beside = re.fullmatch(r"([^:]+): .+|.+ \((.+)\)", name[:200])
    for role in (*map(row.cell, columns.roles), beside[1] or beside[2] if beside else ""):
        if is_staff(role) and not is_pupil(role):
            return Message("the role is {role}", role=quoted(role))
    if plain(name) in _SUMMARY and not is_code(id):
        return Message("not a student")
    if not id and (_is_count(row, name) or _is_label(row, columns)):
        return Message("not a student")
    return None


def _is_count(row: Row, name: str) -> bool:
    """'Total 28', or '28 students', whose number has been taken for its place in a list."""
    is_counted = row.filled[0][0].isdigit() and (role_of(name) == "person" or name == "rows")
    return is_counted or bool(re.match(r"(?i)total\b.*\d", name))


def _is_label(row: Row, columns: Columns) -> bool:
    """In any language: a word in place of the surname, with figures but no given name or id."""
    if len(columns.names) < 2 or any(map(row.cell, columns.names[:-1])):
        return False
    figure = r"\d" if columns.ids else r"\d[.,/]\d|%"
    return not any(map(is_code, row.cells)) and any(re.search(figure, c) for c in row.cells)


def doubts(people: Sequence[Person], columns: Columns) -> Iterator[Remark]:
    """Those who get a sheet, but whose rows are unlike most."""

    def has_other_role(row: Row) -> bool:
        return any(is_staff(c) or not is_pupil(c) for c in map(row.cell, columns.roles) if c)

    gaps = [b.row.number - a.row.number for a, b in pairwise(people[:4])]
    is_apart = not columns.header and len(gaps) > 1 and gaps[0] > max(gaps[1:])
    signs = {
        Message("another role"): _few([has_other_role(p.row) for p in people]),
        Message("may have left"): _few(
            [any(plain(c) in _GONE for c in p.row.filled[:30]) for p in people]
        ),
        Message("may be a teacher"): _few([bool(_ADULT.match(p.name)) for p in people]),
        Message("a figure in the name"): _few([bool(re.search(r"\d", p.name)) for p in people]),
        Message("may be a title"): [is_apart and not p.id and p is people[0] for p in people],
        Message("one word, so perhaps a heading"): _short(people, columns),
    }
    for place, (row, name, _) in enumerate(people):
        if why := next((why for why, marked in signs.items() if marked[place]), None):
            yield Remark(name, Message("row {row}: {why}", row=row.number, why=why))


def _few(marked: list[bool]) -> list[bool]:
    """What most rows have is nothing odd."""
    return marked if 2 * sum(marked) <= len(marked) else [False] * len(marked)


def _short(people: Sequence[Person], columns: Columns) -> list[bool]:
    """Who has neither a full name nor an id as long as those of the students who do."""
    is_full = [" " in p.name or not (is_one_word(p.name) or columns.names[1:]) for p in people]
    ids = [len(p.id) for p, full in zip(people, is_full, strict=True) if full and p.id]
    usual = min(ids, default=1)
    short = [not full and len(p.id) < usual for p, full in zip(people, is_full, strict=True)]
    return short if ids else _few(short) if any(is_full) else [False] * len(people)
