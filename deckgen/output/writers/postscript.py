"""EPS and PS: the SVG of a page, converted by cairosvg. Nothing else needs the system's cairo."""

import re

from deckgen.errors import OutputError
from deckgen.output.writers.svg import write_svg
from deckgen.scene import Printout


def write_eps(document: Printout) -> bytes:
    return _converted(document, "svg2eps")


def write_ps(document: Printout) -> bytes:
    return _converted(document, "svg2ps")


def _converted(document: Printout, function: str) -> bytes:
    try:
        import cairosvg
    except OSError:
        raise OutputError(
            "EPS and PS need the cairo library, which is not installed. Get it with "
            "'apt install libcairo2' (Debian, Ubuntu), 'brew install cairo' (macOS) or the GTK "
            "runtime (Windows); or write PDF, SVG or PNG, which need nothing more.",
            "output",
        ) from None
    data: bytes = getattr(cairosvg, function)(bytestring=write_svg(document))
    # The stamp takes the place of the date, which would make each run's bytes differ.
    return re.sub(rb"%%CreationDate: .*", b"%%Title: " + document.stamp.encode(), data, count=1)
