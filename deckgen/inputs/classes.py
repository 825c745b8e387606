"""The options that turn one sheet into a class set."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Annotated

from deckgen import languages, limits, report
from deckgen.decks.own_symbols import some_of
from deckgen.document.outline import Copy, Student
from deckgen.errors import InputError, OptionError, blaming, listed, quoted, unknown
from deckgen.grammar import Locale
from deckgen.messages import Message, joined
from deckgen.options import FilePath, Option, Unless, refuse_inapplicable
from deckgen.pages.look import Look
from deckgen.text import lines

if TYPE_CHECKING:
    from deckgen.readers.roster.students import Student as Listed

# These look at `class_set`, and not at single options, because a book's recipe may give some.
_WITH_ROSTER = Unless(
    lambda class_set: class_set.roster is not None,
    says="Give {--roster} for named sheets or {--variants}, not both.",
)
_NO_ROSTER = Unless(
    lambda class_set: class_set.roster is None, says="{option} reads a roster. Add {--roster:FILE}."
)
_NO_CLASS = Unless(
    lambda class_set: not class_set.is_asked,
    says="{option} is for a class set. Add {--roster:FILE} or {--variants:N}.",
)
_OWN_FILES = Unless(
    lambda class_set: class_set.per_student,
    says="{--per-student} files have no blank pages to leave out.",
)


@dataclass(frozen=True, kw_only=True)
class ClassChoice:
    roster: Annotated[
        FilePath | None,
        Option(
            "A class list (CSV, a workbook or names): each student gets different puzzles.",
            metavar="FILE",
            file="table",
        ),
    ] = None
    name_column: Annotated[
        str | None,
        Option("The roster's names: a heading, a number, or two like First+Last.", "COLUMN"),
        _NO_ROSTER,
    ] = None
    id_column: Annotated[
        str | None, Option("The roster's ids: a heading, a number, or none.", "COLUMN"), _NO_ROSTER
    ] = None
    section: Annotated[
        str | None, Option("Only the students of this section of the roster.", "NAME"), _NO_ROSTER
    ] = None
    by_section: Annotated[
        bool, Option("Put the sheets and keys of each section together."), _NO_ROSTER
    ] = False
    variants: Annotated[
        int | None,
        Option("This many different versions, without names.", least=1, limit=limits.STUDENTS),
        _WITH_ROSTER,
    ] = None
    per_student: Annotated[bool, Option("One file for each student or version."), _NO_CLASS] = False
    one_sided: Annotated[
        bool,
        Option("Leave out the blank pages that start each student on a fresh sheet."),
        _NO_CLASS,
        _OWN_FILES,
    ] = False
    bubbles: Annotated[
        bool,
        Option("Bubbles to fill in for answers, so that scans of the sheets can be marked."),
        _NO_CLASS,
    ] = False
    xlsx: Annotated[
        bool, Option("Also write the marking key as a workbook.", files_only=True), _NO_CLASS
    ] = False

    @property
    def is_asked(self) -> bool:
        return self.roster is not None or bool(self.variants)


def is_class(options: ClassChoice) -> bool:
    """Whether the options ask for a class set. Those that could have no effect are refused."""
    refuse_inapplicable(options, class_set=options)
    return options.is_asked


def read_class(options: ClassChoice, look: Look) -> list[tuple[str, Copy]]:
    """Each reader's key, and their copy without its puzzles."""
    if options.roster is None:
        numbers = range(1, (options.variants or 0) + 1)
        return [(f"variant {number}", Copy((), variant=number)) for number in numbers]
    from deckgen.readers.roster.students import read_roster

    with blaming("roster"):
        students = read_roster(options.roster, options.name_column, options.id_column).students
    for number, student in enumerate(students, 1):
        try:
            for text in (student.name, student.id or ""):
                lines.width(text, look.style("subheading"))
        except InputError as error:
            who = Message(
                "Student {number} of the roster, {name}", number=number, name=quoted(student.name)
            )
            raise InputError(joined([who, error.message], ": "), error.option) from None
    if options.section is not None or options.by_section:
        students = _by_section(students, options.section)
    elif len({student.section for student in students}) == 1:
        # Gradebooks give a course that has no sections one, which tells no sheets apart.
        students = tuple(replace(student, section=None) for student in students)
    labels = {name: _label(name, look) for name in dict.fromkeys(s.section for s in students)}
    locales = _locales([student.language or "" for student in students], look.locale)
    readers = []
    for s in students:
        copy = Copy((), Student(s.name, s.id), section=labels[s.section], is_large=s.large_print)
        readers.append((s.key, replace(copy, locale=locales.get(s.language or ""))))
    return readers


def _locales(cells: Sequence[str], teachers: Locale) -> dict[str, Locale]:
    """What the cells of a Language column ask for, other than the teacher's language."""
    usual = ("", teachers.code.casefold(), teachers.name.casefold())
    codes = {cell: languages.code_of(cell) for cell in cells if cell.casefold() not in usual}
    if lacking := [cell for cell, code in codes.items() if not code and re.search(r"\w", cell)]:
        note = Message(
            "The roster asks for {languages}, but deckgen has only {known}. So {count:# student "
            "gets|# students get} {language}.",
            languages=some_of(list(map(quoted, lacking))),
            known=listed(languages.CODES, "and"),
            count=sum(cell in lacking for cell in cells),
            language=teachers.name,
        )
        report.note(note)
    own = languages.code_of(teachers.code)
    others = {cell: code for cell, code in codes.items() if code and code != own}
    return {cell: languages.built_in(code) for cell, code in others.items()}


def _label(section: str | None, look: Look) -> str | None:
    """A section that cannot be printed is no reason to refuse the class."""
    try:
        lines.width(section or "", look.style("caption"))
    except InputError as error:
        report.note(
            Message(
                "The section {name} is not printed: {why}", name=quoted(section), why=error.message
            )
        )
        return None
    return section


def _by_section(students: "Sequence[Listed]", wanted: str | None) -> "tuple[Listed, ...]":
    """One section's students; or all of them, with Period 9 before Period 10."""
    names = sorted(dict.fromkeys(s.section for s in students if s.section), key=_words)
    if not names:
        raise OptionError(
            Message(
                "The roster has no sections. Give it a column such as Section or Class, or a "
                "heading such as 'Period 2' over each group of names."
            ),
            "by_section" if wanted is None else "section",
        )
    if wanted is None:
        places = {name: place for place, name in enumerate(names)}
        return tuple(sorted(students, key=lambda s: places.get(s.section or "", len(names))))
    # Gradebooks have long names for sections, so a few words that only one has will do.
    words = _words(wanted)
    found = [name for name in names if _words(name) == words]
    if not found:
        found = [name for name in names if words and set(words) <= set(_words(name))]
        if len(found) != 1:
            raise OptionError(unknown(Message("section"), wanted, names), "section")
    return tuple(student for student in students if student.section in found)


def _words(name: str) -> list[tuple[int, str]]:
    words = re.findall(r"[0-9]{1,9}|[^\W0-9_]+", name.casefold())
    return [(int(word), "") if word.isascii() and word.isdigit() else (-1, word) for word in words]
