"""The cells of an XLSX workbook, as a spreadsheet shows them."""

import datetime
import re
import warnings
import zipfile
from collections.abc import Iterator
from io import BytesIO
from typing import Any

import openpyxl

from deckgen import limits
from deckgen.errors import DeckgenError, InputError

Cells = list[tuple[int, list[str]]]

# It warns of styles and extensions, which do not matter to the cells' text.
warnings.filterwarnings("ignore", module=r"openpyxl\.")


def sheets(data: bytes, name: str, columns: int) -> list[tuple[str, Cells]]:
    """Each visible sheet's title, and its rows with their numbers."""
    try:
        with zipfile.ZipFile(BytesIO(data)) as archive:
            unpacked = sum(info.file_size for info in archive.infolist())
            limits.UNPACKED_WORKBOOK.check(unpacked, name)
            parts = (part for part in archive.namelist() if part.startswith("xl/worksheets/"))
            limits.CELLS.check(sum(archive.read(part).count(b"</c>") for part in parts), name)
        book = openpyxl.load_workbook(BytesIO(data), True, data_only=True, keep_links=False)
        visible = [sheet for sheet in book.worksheets if sheet.sheet_state == "visible"]
        return [(sheet.title, list(_rows(sheet, name, columns))) for sheet in visible]
    except DeckgenError:
        raise
    except Exception:  # openpyxl lets the errors of zipfile, XML and its own checks through.
        raise InputError(f"{name} is a damaged workbook. Save it again, or as CSV.") from None


def _rows(sheet: Any, name: str, columns: int) -> Iterator[tuple[int, list[str]]]:
    sheet.reset_dimensions()  # Exports often state a wrong size, which would lose rows.
    count = 0
    for number, row in enumerate(sheet.iter_rows(), 1):
        if number > 1 << 20:
            raise ValueError("past a spreadsheet's last row")
        cells = [_shown(cell) for cell in row[:columns]]
        if any(cells):
            count += 1
            limits.ROWS.check(count, name)
            yield number, cells


def _shown(cell: Any) -> str:
    value = cell.value
    if value is None:
        return ""
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, datetime.datetime):
        return str(value).removesuffix(" 00:00:00")
    if isinstance(value, int | float) and value % 1 == 0:
        # An id typed as 42 and formatted as 0000 is seen, and meant, as 0042.
        zeros = re.fullmatch("0+", cell.number_format or "")
        return str(int(value)).zfill(len(zeros[0]) if zeros else 0)
    return str(value).replace("_x000D_", " ")
