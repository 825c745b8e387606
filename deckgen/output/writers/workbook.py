"""An XLSX workbook in which text is always text, and the same cells give the same bytes."""

import re
import unicodedata
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from io import BytesIO
from typing import Any
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

Value = str | float | None
_UNFIT = re.compile("[\0-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_DATES = re.compile(rb"<dcterms:(created|modified)\b.*?</dcterms:\1>")
_WIDEST = 70


@dataclass(frozen=True)
class Tab:
    title: str
    rows: Sequence[Sequence[Value]]
    """The first has the headings."""
    flagged: Collection[tuple[int, int]] = ()
    """Cells that stand out, by row and column from 0."""
    hidden: Collection[int] = ()
    """Columns, from 0."""


def workbook_bytes(tabs: Sequence[Tab]) -> bytes:
    from openpyxl import Workbook

    book, saved, undated = Workbook(), BytesIO(), BytesIO()
    book.remove(book.worksheets[0])
    book.properties.creator = "deckgen"
    for tab in tabs:
        _fill(book.create_sheet(re.sub(r"[][\\/*?:]", " ", tab.title)[:31]), tab)
    book.save(saved)
    with ZipFile(saved) as source, ZipFile(undated, "w") as archive:
        for name in source.namelist():
            entry = ZipInfo(name)
            entry.create_system = 0
            archive.writestr(entry, _DATES.sub(b"", source.read(name)), ZIP_DEFLATED)
    return undated.getvalue()


def _fill(sheet: Any, tab: Tab) -> None:
    from openpyxl.styles import Alignment, Font, PatternFill
    from openpyxl.utils import get_column_letter

    bold, left = Font(bold=True), Alignment(horizontal="left")
    gray, yellow = (PatternFill("solid", fgColor=color) for color in ("E8EAED", "FFE699"))
    widths: dict[int, int] = {}
    for row, values in enumerate(tab.rows):
        for column, value in enumerate(values):
            cell = sheet.cell(row + 1, column + 1)
            if isinstance(value, str):
                # The format keeps it text when it is edited too: 0110, 1-2, =A.
                cell.value, cell.number_format = _UNFIT.sub(" ", value) or None, "@"
                cell.data_type = "s" if value else "n"
            else:
                cell.value, cell.alignment = value, left
            if not row:
                cell.font, cell.fill = bold, gray
            elif (row, column) in tab.flagged:
                cell.fill = yellow
            widths[column] = max(widths.get(column, 0), _width(str(value or "")))
    for column, width in widths.items():
        size = sheet.column_dimensions[get_column_letter(column + 1)]
        size.width, size.hidden = min(_WIDEST, max(6, width) + 3), column in tab.hidden
    sheet.freeze_panes = "B2"


def _width(text: str) -> int:
    return sum(1 + (unicodedata.east_asian_width(c) in "WF") for c in text[:_WIDEST])
