"""A finished job as the studio shows it. A page is drawn only when somebody looks at it."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from io import BytesIO
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile, ZipInfo

from deckgen import report
from deckgen.output import writers
from deckgen.output.results import Printable, Result
from deckgen.scene import Page, Printout
from deckgen.studio.calls import Call
from deckgen.units import INCH

SIZES = {"small": 800, "medium": 1200, "large": 2000}
"""A page's long side, in pixels."""
FIRST_PART = "main"


@dataclass(frozen=True)
class Preview:
    result: Result
    parts: Mapping[str, Sequence[Page]]
    """By the endings of their files: 'main', 'key', 'hints'."""


def preview(call: Call) -> Preview:
    result = call.run()
    parts: dict[str, list[Page]] = {}
    if isinstance(result, Printable):
        with report.collecting(result.notes):
            for ending, document in result.documents():
                # Files that are one a card, or one a student, are leafed through as one part.
                part = ending[1:] if re.fullmatch(r"(-[a-z]+)+", ending) else FIRST_PART
                parts.setdefault(part, []).extend(document.pages)
    return Preview(result, parts)


def picture(page: Page, pixels: int) -> bytes:
    """A PNG of the page's PDF, so that what is seen is what will print."""
    dpi = pixels / max(page.width, page.height) * INCH
    return writers.write(Printout([replace(page, bookmarks=())], dpi=dpi), "png")


def download(call: Call, format: str) -> tuple[str, bytes]:
    """The name and bytes of the file that the command writes, or of a ZIP of its files."""
    result = call.run()
    assert isinstance(result, Printable)
    return packed(result.stem, result.files(f"{result.stem}.{format}"))


def packed(stem: str, files: Mapping[str, bytes]) -> tuple[str, bytes]:
    """One file as it is; several, or one in a folder, as a ZIP."""
    if len(files) == 1 and "/" not in next(iter(files)):
        return next(iter(files.items()))
    zipped = BytesIO()
    with ZipFile(zipped, "w") as archive:
        for name, data in files.items():
            entry = ZipInfo(name)  # It has a fixed date, so the ZIP too is the same each time.
            entry.external_attr = 0o100644 << 16
            is_packed = name.endswith((".png", ".pdf", ".jpg"))
            archive.writestr(entry, data, ZIP_STORED if is_packed else ZIP_DEFLATED)
    return f"{stem}.zip", zipped.getvalue()
