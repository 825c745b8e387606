"""The `calibrate` command: a test sheet for a printer."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Annotated, Literal

from deckgen.errors import OptionError
from deckgen.inputs.common import PageOptions, open_look
from deckgen.inputs.printing import offset_of
from deckgen.job import job
from deckgen.messages import Message, joined
from deckgen.options import Option
from deckgen.output import writers
from deckgen.output.results import Printable
from deckgen.pages.cards.calibration import SMALLEST, calibration_pages
from deckgen.pages.cards.cut_sheets import how_to_print
from deckgen.scene import Printout
from deckgen.wording import Phrase


@dataclass(frozen=True, kw_only=True)
class CalibrateOptions(PageOptions):
    duplex: Annotated[
        Literal["long", "short", "manual"],
        Option("How you will print backs: flipping on an edge, or feeding again.", main=True),
    ] = "long"
    back_offset: Annotated[
        str | None, Option("An offset to try: right and down.", metavar="X,Y", main=True)
    ] = None


class CalibrateResult(Printable):
    """A printer's test sheet, ready to save."""

    formats = writers.FORMATS
    companions = ("-backs",)
    stem = "calibrate"

    def __init__(self, sheet: Printout, summary: str) -> None:
        self._sheet, self.summary = sheet, summary

    def documents(self) -> Iterator[tuple[str, Printout]]:
        sheet = self._sheet
        if sheet.duplex:
            yield "", sheet
        else:
            yield "", replace(sheet, pages=sheet.pages[:1])
            yield "-backs", replace(sheet, pages=sheet.pages[1:])


@job(CalibrateOptions)
def calibrate(options: CalibrateOptions) -> CalibrateResult:
    """A two-sided test sheet that shows a printer's scale, and the --back-offset that it needs.

    Print it on plain paper, in the way that you will print the cards. It says how to read it.

      deckgen calibrate
      deckgen calibrate --duplex manual --back-offset 1.25,-0.5
    """
    look = open_look(options)
    paper, duplex = look.paper, options.duplex
    if paper.width < SMALLEST[0] or paper.height < SMALLEST[1]:
        raise OptionError(
            Message(
                "The test sheet does not fit {paper}. Use {--paper:a4}, letter, or an upright "
                "size of {width}x{height}mm or more.",
                paper=paper.name,
                width=SMALLEST[0],
                height=SMALLEST[1],
            ),
            "paper",
        )
    pages = calibration_pages(look, duplex, offset_of(options.back_offset))
    title = look.say(Phrase("calibration", "title"))
    sheet = Printout(pages, title, None if duplex == "manual" else duplex, look.dpi)
    made = Message("1 sheet of {paper}.", paper=paper.name)
    return CalibrateResult(sheet, joined([made, how_to_print(duplex)]))
