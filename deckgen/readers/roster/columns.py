"""Which columns of a roster hold the names and the ids."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from deckgen import report
from deckgen.errors import InputError, OptionError, listed, nearest, quoted
from deckgen.messages import Message, joined
from deckgen.readers.roster.headings import PLACE, Role, is_code, role_of
from deckgen.readers.roster.identity import clean_id
from deckgen.readers.roster.names import is_login, is_name, is_one_word
from deckgen.readers.roster.roles import says_only_pupil
from deckgen.readers.roster.typed import entry
from deckgen.readers.text.tables import Row, plain

_SAMPLE = 200


@dataclass(frozen=True)
class Columns:
    header: Row | None
    names: tuple[int, ...]
    """In the order that the parts of a name are said."""
    spare_names: tuple[int, ...]
    """Whole names, for a row whose `names` are empty."""
    as_asked: bool
    """The user chose the names' columns, and so their order."""
    ids: tuple[int, ...]
    """Best first. Each student has the first that their own row fills."""
    is_id_asked: bool
    roles: tuple[int, ...]
    section: int | None
    language: int | None
    large_print: int | None
    needs: int | None
    """Free text, which may ask for large print."""

    def label(self, column: int) -> str:
        return (self.header and self.header.cell(column)) or str(column + 1)

    def id_place(self, row: Row) -> int | None:
        return next((i for i in self.ids if self._is_id(row.cell(i), i)), None)

    def _is_id(self, cell: str, column: int) -> bool:
        """Unless a heading or the user vouches for it, a cell must look like one."""
        is_vouched = self.is_id_asked or (self.header and "mail" not in self.label(column).lower())
        return bool(clean_id(cell)) if is_vouched else is_code(cell) or "@" in cell


def letter(column: int) -> str:
    """As a spreadsheet heads it; past Z, its number."""
    return chr(ord("A") + column) if column < 26 else str(column + 1)


def find_columns(
    header: Row | None,
    body: Sequence[Row],
    file: str,
    name_column: str | None,
    id_column: str | None,
) -> Columns:
    sheet = _Sheet(file, header, body)
    has_id = id_column is not None and plain(id_column) != "none"
    ids = (sheet.column(id_column or "", "id_column"),) if has_id else ()
    names = sheet.names(ids) if name_column is None else sheet.asked_names(name_column)

    def first(role: Role) -> int | None:
        return next((i for i, own in enumerate(sheet.roles) if own == role), None)

    return Columns(
        header,
        names,
        spare_names=tuple(sheet.having("full", "either")) if name_column is None else (),
        as_asked=name_column is not None,
        ids=sheet.ids(names) if id_column is None else ids,
        is_id_asked=id_column is not None,
        roles=tuple(i for i in sheet.people_roles() if i not in names),
        section=sheet.section(),
        language=first("language"),
        large_print=first("large print"),
        needs=first("needs"),
    )


class _Sheet:
    def __init__(self, file: str, header: Row | None, body: Sequence[Row]) -> None:
        self.file, self.body = file, body
        self.headings = header.cells if header else ()
        self.roles = [role_of(heading) for heading in self.headings]
        self.width = max([len(self.headings), *(len(row.cells) for row in body)])
        self.used = sorted({i for row in body for i, cell in enumerate(row.cells) if cell})
        eithers = self.having("either")
        if len(self.having("first", "last", "full", "either", "person")) > 1:
            for i in filter(self._holds_logins, eithers):
                self.roles[i] = "other"

    def _holds_logins(self, column: int) -> bool:
        """Timetable and directory programs head their short names 'name'."""
        rows = [row for row in self.body[:_SAMPLE] if row.cell(column)]
        lowered = (
            re.fullmatch("[a-z]+", r.cell(column)) and any(map(str.istitle, r.cells)) for r in rows
        )
        logins = [
            is_login(row.cell(column)) or bool(low) for row, low in zip(rows, lowered, strict=True)
        ]
        return 2 * sum(logins) > len(rows)

    def people_roles(self) -> list[int]:
        """The columns that say who is a student and who a teacher."""
        unknown = [i for i in self.used if not any(self.roles[i : i + 1])]
        shown = [i for i in unknown if any(map(says_only_pupil, set(self.values(i)[:_SAMPLE])))]
        return self.having("role") + shown

    def section(self) -> int | None:
        """'Section' and 'Period' are narrower than a 'Class' beside them."""
        columns = self.having("section")
        narrow = (i for i in columns if plain(self.headings[i]).startswith(("sec", "period")))
        return next(narrow, columns[0] if columns else None)

    def values(self, column: int) -> list[str]:
        return [cell for row in self.body if (cell := row.cell(column))]

    def holds_names(self, column: int) -> bool:
        values = self.values(column)[:_SAMPLE]
        return 2 * sum(is_name(entry(value).name) for value in values) >= len(values) > 0

    def having(self, *roles: Role) -> list[int]:
        return [i for i in self.used if i < len(self.roles) and self.roles[i] in roles]

    def shown(self, columns: Sequence[int]) -> str:
        labels = [
            joined([i + 1, quoted(self.headings[i])])
            if self.headings[i : i + 1] > ("",)
            else Message(
                "{number} (with {example})", number=i + 1, example=quoted(self.values(i)[0])
            )
            for i in columns[:12]
        ]
        return listed(labels + [Message("others")] * (len(columns) > 12))

    def column(self, asked: str, option: str) -> int:
        """By its heading, its number or its letter."""
        asked = asked.strip()
        same = [i for i, text in enumerate(self.headings) if text and text == asked] or [
            i for i, text in enumerate(self.headings) if plain(text) == plain(asked) != ""
        ]
        if len(same) > 1:
            raise OptionError(
                Message(
                    "{file} has more than one column {column}. Give its number: {numbers}.",
                    file=self.file,
                    column=quoted(asked),
                    numbers=listed(i + 1 for i in same),
                ),
                option,
            )
        if re.fullmatch(PLACE, asked):
            same.append(int(asked) - 1 if asked.isdigit() else ord(asked.upper()) - ord("A"))
        if same and 0 <= same[0] < self.width:
            return same[0]
        by_lower = {heading.casefold(): heading for heading in self.headings}
        parts = [Message("{file} has no column {column}.", file=self.file, column=quoted(asked))]
        if guess := nearest(asked, by_lower):
            parts.append(Message("Did you mean {guess}?", guess=quoted(by_lower[guess])))
        if self.used:
            parts.append(Message("Choose from {names}.", names=self.shown(self.used)))
        raise OptionError(joined(parts), option)

    def asked_names(self, asked: str) -> tuple[int, ...]:
        is_whole = plain(asked) in map(plain, self.headings)
        parts = [asked] if is_whole else re.split("[+,]", asked)
        return tuple(self.column(part, "name_column") for part in parts)

    def names(self, ids: Sequence[int]) -> tuple[int, ...]:
        if not self.body:
            return (0,)
        firsts, lasts, eithers = self.having("first"), self.having("last"), self.having("either")
        seconds = self.having("second last")[:1]
        if len(lasts) == 2 and len({plain(self.headings[i]) for i in lasts}) == 1:
            lasts, seconds = lasts[:1], lasts[1:]
        if len(eithers) == len(firsts + lasts) == 1 and not self._within(
            eithers[0], firsts + lasts
        ):
            firsts, lasts = firsts or eithers, lasts or eithers
        if len(firsts) == len(lasts) == 1:
            return (*firsts, *self.having("middle")[:1], *lasts, *seconds)
        wholes = [*self.having("full", "either"), *filter(self.holds_names, self.having("person"))]
        known = self.having("id", "login", "section", "language", "large print", "needs", "other")
        known += [*ids, *(self.people_roles() if self.used[1:] else ())]
        others = [i for i in self.used if i not in known and self.holds_names(i)]
        choices = self._different(sorted(wholes))
        if not choices and (firsts or lasts or not self.headings):
            # With half a name, the other half may be under a heading that is not known here.
            choices = sorted({*firsts, *lasts, *others})
        if len(choices) != 1:
            raise InputError(self._doubt(choices or others), "name_column")
        if not wholes and self.headings:
            heading = quoted(self.headings[choices[0]])
            report.note(
                Message(
                    "{file} has only a part of each name, in its column {heading}.",
                    file=self.file,
                    heading=heading,
                )
            )
        elif rest := self._rest_of_names(choices[0], others):
            report.note(
                Message(
                    "The names in {file} are single words. If column {rest} holds the rest, "
                    "join them, as in {--name-column:{both}}.",
                    file=self.file,
                    rest=self.shown(rest),
                    both=f"{letter(choices[0])}+{letter(rest[0])}",
                )
            )
        return (choices[0],)

    def _rest_of_names(self, column: int, others: Sequence[int]) -> list[int]:
        """Columns under unknown headings whose cells differ from row to row, as surnames do."""
        if not all(map(is_one_word, self.values(column))):
            return []
        return [
            i for i in others if i != column and 3 * len(set(self.values(i))) > 2 * len(self.body)
        ]

    def _doubt(self, choices: Sequence[int]) -> str:
        if not choices:
            return Message(
                "{file} is not a roster: no column holds names. To print what a column does "
                "hold, choose it with {--name-column}: {used}.",
                file=self.file,
                used=self.shown(self.used),
            )
        doubt = Message(
            "Cannot tell which column of {file} holds the students' names. If it is a roster, "
            "choose with {--name-column}: {choices}.",
            file=self.file,
            choices=self.shown(choices),
        )
        join = Message("Join the parts of a name with +, as in 2+1.")
        return joined([doubt, join]) if choices[1:] else doubt

    def _within(self, whole: int, parts: Sequence[int]) -> bool:
        """Whether the one part that has a column is in this one already."""
        (part,) = parts
        named = [row for row in self.body if row.cell(part)]
        return 2 * sum(row.cell(part) in row.cell(whole) for row in named) > len(named)

    def _different(self, columns: list[int]) -> list[int]:
        """'Zoë Dvořák' beside 'Dvořák, Zoë' is no choice to make."""
        firsts: dict[str, int] = {}
        for i in columns:
            words = [sorted(row.cell(i).replace(",", " ").split()) for row in self.body]
            firsts.setdefault(repr(words), i)
        return list(firsts.values())

    def ids(self, names: Sequence[int]) -> tuple[int, ...]:
        """Ranked by heading, not by how full a column is: a new student must not change it."""
        free = [i for i in self.used if i not in names]
        if not self.headings:
            return tuple(filter(self._holds_codes, free))

        def rank(column: int) -> tuple[bool, bool, str]:
            label = plain(self.headings[column])
            return not label.startswith("student"), label != "id", label

        numbers = [i for i in self.having("person") if not self.holds_names(i)]
        logins = sorted(self.having("login"), key=lambda i: "mail" in plain(self.headings[i]))
        return tuple(
            i for i in (*sorted(self.having("id"), key=rank), *numbers, *logins) if i in free
        )

    def _holds_codes(self, column: int) -> bool:
        """A year or a course's number is the same all the way down."""
        codes = list(filter(is_code, self.values(column)))
        return any("@" in code for code in codes) or 2 * len(set(codes)) >= len(codes) > 0
