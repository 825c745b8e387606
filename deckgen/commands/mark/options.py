"""The options of `deckgen mark`."""

from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass, replace
from typing import Annotated, ClassVar

from deckgen.inputs.codes import NAMED_BY_CODE
from deckgen.inputs.common import DECK, DeckChoice, PageOptions
from deckgen.inputs.sheets import has_own_symbols
from deckgen.options import FilePath, Option, Unless

_NO_ROSTER = Unless(
    lambda roster: roster is None, says="{option} is for the gradebook. Add {--roster:FILE}."
)


@dataclass(frozen=True)
class MarkOptions(DeckChoice, PageOptions):
    UNLESS: ClassVar = NAMED_BY_CODE

    record: Annotated[
        FilePath,
        Option(
            "The quiz's NAME-marking.json. For typed answers, its NAME-key.csv will do.",
            metavar="RECORD",
            main=True,
            file="table",
        ),
    ]
    files: Annotated[
        Sequence[FilePath],
        Option(
            "Scans, photos, a form's typed answers, or marks that you have edited.",
            metavar="FILE",
            main=True,
            file="papers",
        ),
    ]
    _: KW_ONLY
    roster: Annotated[
        FilePath | None,
        Option(
            "Your gradebook's export. It is written back with a column of scores.",
            metavar="FILE",
            main=True,
            file="table",
        ),
    ] = None
    column: Annotated[
        str | None,
        Option("The gradebook's column, new or not. By default, a new one.", "NAME", main=True),
        _NO_ROSTER,
    ] = None
    name_column: Annotated[
        str | None, Option("The roster's names, as when the quiz was made.", "COLUMN"), _NO_ROSTER
    ] = None
    id_column: Annotated[
        str | None, Option("The roster's ids, as when the quiz was made.", "COLUMN"), _NO_ROSTER
    ] = None
    settle: Annotated[
        Sequence[str],
        Option("What a student gave, by name, id or sheet: 'Ann Lee:2=ACDF'.", "WHO:N=ANSWER"),
    ] = ()
    feedback: Annotated[
        bool, Option("Write each student's feedback as a PDF, or do without.", files_only=True)
    ] = True
    deck: Annotated[
        FilePath | None,
        replace(DECK, help="Your own deck, if the quiz was made with one.", main=False),
    ] = None

    def deck_meant(self) -> FilePath | None:
        return "spot-it" if self.deck is None and has_own_symbols(self) else self.deck
