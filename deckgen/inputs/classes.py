"""The options that turn one sheet into a class set."""

from dataclasses import dataclass
from typing import Annotated

from deckgen import limits
from deckgen.document.outline import Copy, Student
from deckgen.errors import InputError, blaming, quoted
from deckgen.messages import joined
from deckgen.options import FilePath, Option, Unless, refuse_inapplicable
from deckgen.pages.look import Look
from deckgen.text import lines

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
            who = f"Student {number} of the roster, {quoted(student.name)}"
            raise InputError(joined([who, error.message], ": "), error.option) from None
    return [(student.key, Copy((), Student(student.name, student.id))) for student in students]
