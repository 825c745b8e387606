"""The cells of an XLSX, XLS or ODS workbook, as a spreadsheet shows them."""

import re
import warnings
import zipfile
from collections.abc import Callable, Iterator
from io import BytesIO, StringIO
from typing import Any

from deckgen import limits
from deckgen.errors import DeckgenError, InputError
from deckgen.messages import Message
from deckgen.readers.text.number_formats import shown

Line = tuple[int, list[str], bool]
"""A row's number, its cells, and whether it is hidden."""

Sheets = Iterator[tuple[str, Iterator[Line]]]
"""Each visible sheet's title and rows."""

Reader = Callable[[bytes, str, int], Sheets]

# These formats have a number in the file, and the computer that opens it supplies the code.
_BUILT_IN = {14: "yyyy-mm-dd", 22: "yyyy-mm-dd h:mm", 47: "mm:ss.0"}

# It warns of styles and extensions, which do not matter to the cells' text.
warnings.filterwarnings("ignore", module=r"openpyxl\.")


def sheets(data: bytes, name: str, columns: int) -> list[tuple[str, list[Line]]] | None:
    """Each visible sheet's title and the rows that hold anything. None if this is no workbook."""
    read = _reader(data)
    if read is None:
        return None
    try:
        if data.startswith(b"PK"):
            with zipfile.ZipFile(BytesIO(data)) as archive:
                unpacked = sum(info.file_size for info in archive.infolist())
            limits.UNPACKED_WORKBOOK.check(unpacked, name)
        return list(_within_limits(read(data, name, columns), name))
    except DeckgenError:
        raise
    except Exception:  # The libraries let the errors of zipfile, XML and their own checks through.
        raise InputError(
            Message(
                "{file} is a damaged workbook, or has a password. Save it again, or as CSV.",
                file=name,
            )
        ) from None


def _reader(data: bytes) -> Reader | None:
    if data.startswith(b"PK\3\4") and b"xl/workbook.xml" in data:
        return _xlsx
    is_other = re.search(rb"opendocument\.(text|presentation|graphics)", data[:200])
    if data.startswith(b"PK\3\4") and b"content.xml" in data and not is_other:
        from deckgen.readers.text.opendocument import ods

        return ods
    # Word's files are the same kind of container, without a stream of this name.
    streams = (stream.encode("utf-16-le") for stream in ("Workbook\0", "Book\0"))
    is_xls = data.startswith(b"\xd0\xcf\x11\xe0") and any(stream in data for stream in streams)
    return _xls if is_xls else None


def _within_limits(found: Sheets, name: str) -> Iterator[tuple[str, list[Line]]]:
    count = 0
    for title, lines in found:
        kept = []
        for number, cells, is_hidden in lines:
            if any(cells):
                kept.append((number, cells, is_hidden))
                count += sum(map(bool, cells))
                limits.ROWS.check(len(kept), name)
                limits.CELLS.check(count, name)
        yield title, kept


def _xlsx(data: bytes, name: str, columns: int) -> Sheets:
    import openpyxl

    with zipfile.ZipFile(BytesIO(data)) as archive:
        parts = (part for part in archive.namelist() if part.startswith("xl/worksheets/"))
        limits.CELLS.check(sum(archive.read(part).count(b"</c>") for part in parts), name)
    book = openpyxl.load_workbook(BytesIO(data), True, data_only=True, keep_links=False)
    for sheet in book.worksheets:
        if sheet.sheet_state == "visible":
            yield sheet.title, _xlsx_lines(sheet, columns)


def _xlsx_lines(sheet: Any, columns: int) -> Iterator[Line]:
    """openpyxl's own rows do not say which are hidden, so this asks the parser beneath them."""
    from openpyxl.cell.read_only import ReadOnlyCell
    from openpyxl.worksheet._reader import WorkSheetParser

    with sheet._get_source() as source:
        parser: Any = WorkSheetParser(source, sheet._shared_strings, data_only=True)
        for number, row in parser.parse():
            texts = {
                cell["column"]: _xlsx_text(ReadOnlyCell(sheet, **cell))
                for cell in row
                if cell["value"] is not None and cell["column"] <= columns
            }
            cells = [texts.get(column, "") for column in range(1, max(texts, default=0) + 1)]
            hidden = parser.row_dimensions.pop(str(number), {}).get("hidden")
            yield number, cells, hidden in ("1", "true")


def _xlsx_text(cell: Any) -> str:
    from openpyxl.utils.datetime import to_excel

    value, epoch = cell.value, cell.parent.parent.epoch
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, str):
        return value.replace("_x000D_", " ")
    if not isinstance(value, int | float):
        value = to_excel(value, epoch)  # type: ignore[no-untyped-call]
    code = _BUILT_IN.get(cell.style_array.numFmtId, cell.number_format)
    return shown(value, code, epoch.year == 1904)


def _xls(data: bytes, name: str, columns: int) -> Sheets:
    import xlrd

    book = xlrd.open_workbook(
        file_contents=data, formatting_info=True, ragged_rows=True, logfile=StringIO()
    )

    def text(cell: Any) -> str:
        if cell.ctype in (xlrd.XL_CELL_NUMBER, xlrd.XL_CELL_DATE):
            key = book.xf_list[cell.xf_index].format_key
            code = _BUILT_IN.get(key) or book.format_map[key].format_str or ""
            return shown(cell.value, code, book.datemode == 1)
        if cell.ctype == xlrd.XL_CELL_BOOLEAN:
            return str(bool(cell.value)).upper()
        is_error = cell.ctype == xlrd.XL_CELL_ERROR
        return str(xlrd.error_text_from_code[cell.value] if is_error else cell.value)

    def lines(sheet: Any) -> Iterator[Line]:
        for at in range(sheet.nrows):
            is_hidden = at in sheet.rowinfo_map and bool(sheet.rowinfo_map[at].hidden)
            yield at + 1, [text(cell) for cell in sheet.row(at)[:columns]], is_hidden

    return ((sheet.name, lines(sheet)) for sheet in book.sheets() if not sheet.visibility)
