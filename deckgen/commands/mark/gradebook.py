"""The gradebook's export, and which of its rows is which student's."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from deckgen import limits, report
from deckgen.errors import InputError
from deckgen.marking.marks import Candidate
from deckgen.messages import Message
from deckgen.options import FilePath
from deckgen.output.gradebook import Gradebook, open_gradebook
from deckgen.readers.answers.register import Clues, Register
from deckgen.readers.roster.headings import role_of
from deckgen.readers.roster.students import read_roster
from deckgen.readers.text.textfile import read_bytes


@dataclass(frozen=True)
class Export:
    name: str
    gradebook: Gradebook

    def rows(self, register: Register) -> dict[Candidate, int]:
        """The number of each student's row, where just one fits them and no one else."""
        found = [(c, number) for c, number, _ in self._matches(register)]
        times = Counter(candidate for candidate, _ in found)
        return {candidate: number for candidate, number in found if times[candidate] == 1}

    def share_ids(self, register: Register) -> None:
        """A form may have collected addresses, where the quiz knows only numbers."""
        rows = self.rows(register)
        for candidate, _, ids in list(self._matches(register)):
            if candidate in rows:
                register.add_ids(candidate, ids)

    def _matches(self, register: Register) -> Iterator[tuple[Candidate, int, list[str]]]:
        roster, headings = self.gradebook.roster, self.gradebook.header.cells
        others = [i for i, heading in enumerate(headings) if role_of(heading) in ("id", "login")]
        rows = {row.number: row for row in roster.table.rows}
        for student in roster.students:
            ids = [student.id or "", *map(rows[student.row].cell, others)]
            known = register.known(Clues([student.name], ids[:1]), is_strict=True).candidate
            if known is None and len(same := register.with_id(ids[0])) == 1:
                known = same[0]
            # A namesake with another id is someone else, who joined later.
            if known and (
                not known.id or not student.id or any(known in register.with_id(id) for id in ids)
            ):
                yield known, student.row, ids


def open_export(
    path: FilePath, name_column: str | None, id_column: str | None, column: str | None, usual: str
) -> Export:
    with report.collecting([]):  # Its notes speak of who gets a sheet.
        roster = read_roster(path, name_column, id_column)
    name = Path(path).name
    if not (book := open_gradebook(roster, read_bytes(path, limits.TEXT_FILE), column, usual)):
        raise InputError(
            Message("{name} has no row of headings, so it is not a gradebook's export.", name=name)
        )
    return Export(name, book)
