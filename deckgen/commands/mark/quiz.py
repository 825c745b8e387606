"""A quiz and all that came in for it."""

import os
import re
import zlib
from collections.abc import Sequence
from contextlib import ExitStack, suppress
from dataclasses import replace
from functools import cache, lru_cache
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import BadZipFile

from deckgen import languages, limits, report
from deckgen.decks.model import AnyDeck
from deckgen.engine.model import Puzzle
from deckgen.errors import CodeError, DeckgenError, InputError, OptionError, listed, quoted
from deckgen.inputs.codes import open_code
from deckgen.marking.marks import HandedIn
from deckgen.marking.pile import Pile
from deckgen.marking.record import ENDING, Record
from deckgen.messages import Message, joined
from deckgen.options import FilePath
from deckgen.output.names import allowed_on_windows, is_kept
from deckgen.pages.look import Look
from deckgen.readers.answers.bubbles import add_pile
from deckgen.readers.answers.edited import marks_table, read_edited
from deckgen.readers.answers.key_table import code_columns, read_key
from deckgen.readers.answers.register import Register
from deckgen.readers.answers.typed import described, read_typed, tables_in
from deckgen.readers.marking_record import read_record
from deckgen.readers.pictures.folders import IS_UNCHANGING, entries
from deckgen.readers.scans.pile import is_scan, read_pile
from deckgen.readers.text.textfile import file_size

_TABLES = (".csv", ".tsv", ".xlsx", ".xls", ".ods")
_SETTLED = re.compile(r"(.+?):\s*([0-9]{1,5})\s*=(.*)", re.DOTALL)


def open_record(path: FilePath) -> Record:
    if Path(path).suffix.lower() == ".json":
        return read_record(path)
    if is_scan(path):
        raise InputError(
            Message(
                "{name} is not a marking record. Give first the NAME{ending} or NAME-key.csv that "
                "came with the quiz, and then what the students handed in.",
                name=Path(path).name,
                ending=ENDING,
            )
        )
    return read_key(path)


class Quiz:
    def __init__(self, record: Record, deck: AnyDeck | None, look: Look) -> None:
        self.record, self.register, self.handed = record, Register(record), HandedIn()
        self.pile: Pile | None = None
        self.edited: list[Path] = []
        """The tables of marks that were read."""
        self._decks = [None, *filter(None, [deck]), *record.decks]
        self._look = look
        self._sheet_of = {puzzle.code: sheet for sheet in record.sheets for puzzle in sheet.puzzles}
        self.puzzle_of = cache(self._open)
        for printed in record.sheets[0].puzzles:  # Before a long read, not after it.
            self.puzzle_of(printed.code)

    def look_in(self, language: str | None) -> Look:
        """The look of a sheet in this language, or else the teacher's."""
        if language not in languages.CODES or language == self._look.locale.code:
            return self._look
        return self._look.in_language(languages.built_in(language))

    def _open(self, code: str) -> Puzzle:
        """A book may have puzzles on built-in decks and on the user's own."""
        look = self.look_in(self._sheet_of[code].language)
        for deck in self._decks[:-1]:
            with suppress(CodeError):
                return open_code(code, deck, look)
        return open_code(code, self._decks[-1], look)

    def read(self, paths: Sequence[FilePath], others: Sequence[FilePath]) -> None:
        """One file that cannot be read is a problem. `others` may lie in a folder among them."""
        given = list({os.path.realpath(path): Path(path) for path in paths}.values())
        skipped = {os.path.realpath(path) for path in (*others, *given)}
        tables: list[tuple[Path, bool]] = []
        scans, refusals = [], []
        with ExitStack() as stack:
            for path in given:
                if not is_scan(path):
                    file_size(path)
                    tables.append((path, False))
                    continue
                found, has_scans = _tables_within(path, stack)
                tables += [(file, True) for file in found if os.path.realpath(file) not in skipped]
                scans += [path] * has_scans
            for path, is_found in tables:
                try:
                    self._read_table(path, is_found)
                except DeckgenError as error:
                    refusals.append(error)
                    self.handed.problems.append(error.message)
        if refusals and len(refusals) == len(tables) and not scans:
            raise refusals[0]
        if scans:
            self._read_scans(scans)

    def _read_table(self, path: Path, is_found: bool) -> None:
        tables, count = tables_in(path), len(self.record.sheets[0].puzzles)
        if table := marks_table(tables, self._look.wording):
            read_edited(table, path.name, self.register, self.handed)
            self.edited.append(path)
        elif is_found and code_columns(tables[0].rows):
            report.note(Message("{name} is a key, and is not marked.", name=path.name))
        else:
            read_typed(tables, path.name, self.register, count, self.puzzle_of, self.handed)

    def _read_scans(self, paths: Sequence[Path]) -> None:
        if not self.record.sheets[0].pages:
            raise InputError(
                Message(
                    "To read {name}, give the quiz's NAME{ending} in place of its key. Only a quiz "
                    "that was made with {--bubbles} has one, and can be marked from paper.",
                    name=paths[0].name,
                    ending=ENDING,
                ),
                "record",
            )
        read = _remembered if IS_UNCHANGING.get() else read_pile
        pile = self.pile = read(self.record, tuple(paths))
        # The tables in a folder are no damaged pictures.
        problems = [p for p in pile.problems if not re.match(r".*?\.(csv|tsv|xlsx?|ods) is ", p)]
        add_pile(
            replace(pile, problems=problems), self.register.sheets, self.puzzle_of, self.handed
        )

    def settle(self, text: str) -> None:
        if not (found := _SETTLED.fullmatch(text)):
            raise OptionError(
                Message(
                    "{--settle} takes WHO:N=ANSWER, such as 'Ann Lee:2=ACDF', not {text}.",
                    text=quoted(text),
                )
            )
        students, number = self.register.anyone(found[1]), int(found[2])
        if len(students) != 1:
            who, names = quoted(found[1]), listed(map(described, students[:5]), "and")
            fits = (
                Message("{who} fits {students}.", who=who, students=names)
                if students
                else Message("{who} fits no student of this quiz.", who=who)
            )
            raise OptionError(joined([fits, Message("Give one's id or sheet mark.")]))
        if not 1 <= number <= (count := len(students[0].sheet.puzzles)):
            raise OptionError(
                Message(
                    "There is no puzzle {number}: the quiz has {count}.", number=number, count=count
                )
            )
        self.handed.decided[students[0], number - 1] = found[3].strip()
        self.handed.decided_on.pop((students[0], number - 1), None)

    def decisions_in(self, path: Path) -> int:
        """Takes over those of an earlier table of this quiz's marks, and says how many are new."""
        earlier = HandedIn()
        with suppress(DeckgenError):
            if table := marks_table(tables_in(path), self._look.wording):
                read_edited(table, path.name, self.register, earlier)
                self.edited.append(path)
        new = {slot: t for slot, t in earlier.decided.items() if slot not in self.handed.decided}
        self.handed.decided |= new
        self.handed.decided_on |= {slot: earlier.decided_on[slot] for slot in new}
        return len(new)


@lru_cache(maxsize=2)
def _remembered(record: Record, paths: tuple[Path, ...]) -> Pile:
    """The studio marks again at each click, and must not read the scans again."""
    return read_pile(record, paths)


def _tables_within(path: Path, stack: ExitStack) -> tuple[list[Path], bool]:
    """Those of a folder, or of a ZIP such as Google Forms gives; and whether it may hold scans."""
    is_folder, found = path.is_dir(), []
    if not is_folder and path.suffix.lower() != ".zip":
        return [], True
    # The reader of scans says what is wrong with a damaged one.
    with suppress(InputError, BadZipFile, zlib.error), entries(path) as inside:
        files = [entry for entry in inside if not (entry.fault or is_kept(entry.name))]
        for entry in (entry for entry in files if entry.name.lower().endswith(_TABLES)):
            if is_folder:
                found.append(path / entry.name)
                continue
            limits.TEXT_FILE.check(entry.size, entry.name)
            folder = Path(stack.enter_context(TemporaryDirectory()))
            with entry.open() as packed:
                found.append(folder / allowed_on_windows(entry.name.rpartition("/")[2]))
                found[-1].write_bytes(packed.read())
        return found, not found or any(is_scan(Path(path, entry.name)) for entry in files)
    return [], True
