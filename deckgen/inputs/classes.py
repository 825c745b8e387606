"""The options that turn one sheet into a class set."""

from dataclasses import dataclass
from typing import Annotated

from deckgen import limits
from deckgen.errors import OptionError
from deckgen.options import FilePath, Option, changed


@dataclass(frozen=True, kw_only=True)
class ClassChoice:
    roster: Annotated[
        FilePath | None,
        Option(
            "A class list (CSV, TSV, XLSX or names): each student gets different puzzles.",
            metavar="FILE",
            file="table",
        ),
    ] = None
    name_column: Annotated[
        str | None,
        Option("The roster's names: a heading, a number, or two like First+Last.", "COLUMN"),
    ] = None
    id_column: Annotated[
        str | None, Option("The roster's ids: a heading, a number, or none.", "COLUMN")
    ] = None
    variants: Annotated[
        int | None,
        Option("This many different versions, without names.", least=1, limit=limits.STUDENTS),
    ] = None
    per_student: Annotated[bool, Option("One file for each student or version.")] = False
    one_sided: Annotated[
        bool, Option("Leave out the blank pages that start each student on a fresh sheet.")
    ] = False


def is_class(options: ClassChoice) -> bool:
    """Whether the options ask for a class set. Those that could have no effect are refused."""
    if options.roster is not None and options.variants:
        raise OptionError("Give --roster for named sheets or --variants, not both.", "variants")
    asked = options.roster is not None or bool(options.variants)
    for field in changed(options, ClassChoice):
        if field.name.endswith("_column") and options.roster is None:
            raise OptionError(f"{field.flag} reads a roster. Add --roster FILE.", field.name)
        if not asked:
            raise OptionError(
                f"{field.flag} is for a class set. Add --roster FILE or --variants N.", field.name
            )
    if options.per_student and options.one_sided:
        raise OptionError("--per-student files have no blank pages to leave out.", "one_sided")
    return asked
