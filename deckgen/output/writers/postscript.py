"""EPS and PS: the SVG of a page, converted by cairosvg. Nothing else needs the system's cairo."""

import platform
import re
import sys

from deckgen.errors import OutputError
from deckgen.messages import Message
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
            Message(
                "EPS and PS need the cairo library, which was not found. {advice} Or write PDF, "
                "SVG or PNG, which need nothing more.",
                advice=_cairo_advice(),
            ),
            "output",
        ) from None
    data: bytes = getattr(cairosvg, function)(bytestring=write_svg(document))
    # The stamp takes the place of the date, which would make each run's bytes differ.
    title = (document.stamp or "deckgen").encode()
    return re.sub(rb"%%CreationDate: .*", b"%%Title: " + title, data, count=1)


def _cairo_advice() -> str:
    if sys.platform == "win32":
        return Message("Install the GTK runtime, which has it, and put its bin folder on PATH.")
    if sys.platform != "darwin":
        return Message(
            "Get it with 'apt install libcairo2' (Debian, Ubuntu) or 'dnf install cairo'."
        )
    # Python does not look where Homebrew keeps libraries on Apple Silicon.
    if platform.machine() == "arm64":
        command = "export DYLD_FALLBACK_LIBRARY_PATH=/opt/homebrew/lib"
        return Message("Get it with 'brew install cairo', then run '{command}'.", command=command)
    return Message("Get it with 'brew install cairo'.")
