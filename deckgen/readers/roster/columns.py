"""Which columns of a roster hold the names and the ids."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from deckgen import report
from deckgen.errors import InputError, OptionError, listed, nearest, quoted
from deckgen.messages import Message
from deckgen.readers.roster.headings import PLACE, Role, is_code, role_of
from deckgen.readers.roster.names import is_name
from deckgen.readers.text.tables import Row, plain


@dataclass(frozen=True)
class Columns:
    header: Row | None
    names: tuple[int, ...]
    """In the order that the parts of a name are said."""
    id: int | None
    as_asked: bool
    """The user chose the names' columns, and so their order."""

    def label(self, column: int) -> str:
        return (self.header and self.header.cell(column)) or str(column + 1)


def find_columns(
    header: Row | None,
    body: Sequence[Row],
    file: str,
    name_column: str | None,
    id_column: str | None,
) -> Columns:
    sheet = _Sheet(file, header, body)
    has_id = id_column is not None and plain(id_column) != "none"
    ids = sheet.column(id_column or "", "id_column") if has_id else None
    names = sheet.names(ids) if name_column is None else sheet.asked_names(name_column)
    if id_column is None:
        ids = sheet.id(names)
    return Columns(header, names, ids, name_column is not None)


class _Sheet:
    def __init__(self, file: str, header: Row | None, body: Sequence[Row]) -> None:
        self.file, self.body = file, body
        self.headings = header.cells if header else ()
        self.roles = [role_of(heading) for heading in self.headings]
        self.width = max([len(self.headings), *(len(row.cells) for row in body)])
        self.used = sorted({i for row in body for i, cell in enumerate(row.cells) if cell})

    def values(self, column: int) -> list[str]:
        return [cell for row in self.body if (cell := row.cell(column))]

    def holds_names(self, column: int) -> bool:
        values = self.values(column)[:200]
        return 2 * sum(map(is_name, values)) >= len(values) > 0

    def having(self, *roles: Role) -> list[int]:
        return [i for i in self.used if i < len(self.roles) and self.roles[i] in roles]

    def shown(self, columns: Sequence[int]) -> str:
        labels = [
            f"{i + 1} {quoted(self.headings[i])}"
            if self.headings[i : i + 1] > ("",)
            else f"{i + 1} (with {quoted(self.values(i)[0])})"
            for i in columns[:12]
        ]
        return listed(labels + ["others"] * (len(columns) > 12))

    def column(self, asked: str, option: str) -> int:
        """By its heading, its number or its letter."""
        asked = asked.strip()
        same = [i for i, text in enumerate(self.headings) if text and text == asked] or [
            i for i, text in enumerate(self.headings) if plain(text) == plain(asked) != ""
        ]
        if len(same) > 1:
            message = f"{self.file} has more than one column {quoted(asked)}. Give its number"
            raise OptionError(f"{message}: {listed(i + 1 for i in same)}.", option)
        if re.fullmatch(PLACE, asked):
            same.append(int(asked) - 1 if asked.isdigit() else ord(asked.upper()) - ord("A"))
        if same and 0 <= same[0] < self.width:
            return same[0]
        by_lower = {heading.casefold(): heading for heading in self.headings}
        guess = nearest(asked, by_lower)
        hint = f" Did you mean {quoted(by_lower[guess])}?" if guess else ""
        choices = f" Choose from {self.shown(self.used)}." if self.used else ""
        raise OptionError(f"{self.file} has no column {quoted(asked)}.{hint}{choices}", option)

    def asked_names(self, asked: str) -> tuple[int, ...]:
        is_whole = plain(asked) in map(plain, self.headings)
        parts = [asked] if is_whole else re.split("[+,]", asked)
        return tuple(self.column(part, "name_column") for part in parts)

    def names(self, ids: int | None) -> tuple[int, ...]:
        if not self.body:
            return (0,)
        firsts, lasts, eithers = self.having("first"), self.having("last"), self.having("either")
        if len(eithers) == len(firsts + lasts) == 1 and not self._within(eithers[0]):
            firsts, lasts = firsts or eithers, lasts or eithers
        if len(firsts) == len(lasts) == 1:
            return (*firsts, *self.having("middle")[:1], *lasts)
        wholes = [*self.having("full", "either"), *filter(self.holds_names, self.having("person"))]
        known = self.having("id", "login", "other")
        others = [i for i in self.used if i not in (ids, *known) and self.holds_names(i)]
        choices = self._different(sorted(wholes))
        if not choices and (firsts or lasts or not self.headings):
            # With half a name, the other half may be under a heading that is not known here.
            choices = sorted({*firsts, *lasts, *others})
        if len(choices) != 1:
            raise InputError(self._doubt(choices or others), "name_column")
        if not wholes and self.headings:
            heading = quoted(self.headings[choices[0]])
            report.note(f"{self.file} has only a part of each name, in its column {heading}.")
        return (choices[0],)

    def _doubt(self, choices: Sequence[int]) -> str:
        if not choices:
            return Message(
                "{file} is not a roster: no column holds names. To print what a column does "
                "hold, choose it with {--name-column}: {used}.",
                file=self.file,
                used=self.shown(self.used),
            )
        join = " Join the parts of a name with +, as in 2+1." if choices[1:] else ""
        return Message(
            "Cannot tell which column of {file} holds the students' names. If it is a roster, "
            "choose with {--name-column}: {choices}.{join}",
            file=self.file,
            choices=self.shown(choices),
            join=join,
        )

    def _within(self, whole: int) -> bool:
        """Whether the one part that has a column is in this one already."""
        (part,) = self.having("first", "last")
        named = [row for row in self.body if row.cell(part)]
        return 2 * sum(row.cell(part) in row.cell(whole) for row in named) > len(named)

    def _different(self, columns: list[int]) -> list[int]:
        """'Zoë Dvořák' beside 'Dvořák, Zoë' is no choice to make."""
        firsts: dict[str, int] = {}
        for i in columns:
            words = [sorted(row.cell(i).replace(",", " ").split()) for row in self.body]
            firsts.setdefault(repr(words), i)
        return list(firsts.values())

    def id(self, names: Sequence[int]) -> int | None:
        """By heading, not by how full a column is: a new student must not change the choice."""
        free = [i for i in self.used if i not in names]
        if not self.headings:
            codes = [i for i in free if all(map(is_code, self.values(i)))]
            return next((i for i in codes if 2 * len(set(self.values(i))) >= len(self.body)), None)

        def rank(column: int) -> tuple[bool, bool, str]:
            label = plain(self.headings[column])
            return not label.startswith("student"), label != "id", label

        numbers = [i for i in self.having("person") if not self.holds_names(i)]
        logins = sorted(self.having("login"), key=lambda i: "mail" in plain(self.headings[i]))
        ranked = [*sorted(self.having("id"), key=rank), *numbers, *filter(self._is_own, logins)]
        return next((i for i in ranked if i in free), None)

    def _is_own(self, column: int) -> bool:
        """Brothers and sisters may share a parent's address, but not a login."""
        values = self.values(column)
        return "mail" not in plain(self.headings[column]) or len(set(values)) == len(values)
