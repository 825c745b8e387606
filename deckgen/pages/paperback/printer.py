"""What a print-on-demand printer asks for. The figures are from guides to Amazon KDP's rules."""

from deckgen.errors import OptionError
from deckgen.messages import Message
from deckgen.units import INCH, Paper

USUAL_TRIM = "6x9in"
FEWEST_PAGES, MOST_PAGES = 24, 828
INSIDE_MARGINS = {150: 0.375 * INCH, 300: 0.5 * INCH, 500: 0.625 * INCH, 700: 0.75 * INCH}
"""The least, for a book of up to so many pages."""
INSIDE_MARGINS[MOST_PAGES] = 0.875 * INCH
OUTSIDE_MARGIN = 0.25 * INCH
PAGE_THICKNESS = 0.002252 * INCH
"""On white paper."""
PAGES_FOR_SPINE_TEXT = 79
SPINE_MARGIN = 0.0625 * INCH
BLEED = 0.125 * INCH
BARCODE = (2 * INCH, 1.2 * INCH)
_WIDTHS, _HEIGHTS = (5 * INCH, 8.5 * INCH), (7.5 * INCH, 297.0)
"""What the pages and the cover are designed for."""


def check_trim(paper: Paper) -> None:
    is_book = _WIDTHS[0] - 0.1 <= paper.width <= _WIDTHS[1] + 0.1
    if not (is_book and max(paper.width, _HEIGHTS[0]) - 0.1 <= paper.height <= _HEIGHTS[1]):
        raise OptionError(
            Message(
                "A paperback cannot be {paper}. Its pages are upright, from 5x7.5in to A4 or "
                "Letter. Use {--paper:6x9in}, 5x8in, a5 or 8.5x11in.",
                paper=paper.name,
            ),
            "paper",
        )
