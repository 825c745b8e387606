"""The sheets of an ODS file. Beside each value it stores the text that the cell shows."""

import re
import zipfile
from collections.abc import Iterator
from io import BytesIO
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

from deckgen import limits

_OFFICE, _STYLE, _TABLE, _TEXT = (
    f"{{urn:oasis:names:tc:opendocument:xmlns:{part}:1.0}}"
    for part in ("office", "style", "table", "text")
)
_Lines = Iterator[tuple[int, list[str], bool]]


def ods(data: bytes, name: str, columns: int) -> Iterator[tuple[str, _Lines]]:
    """Each visible sheet's title; and each row's number, cells, and whether it is hidden."""
    with zipfile.ZipFile(BytesIO(data)) as archive:
        content = archive.read("content.xml")
    limits.CELLS.check(content.count(b":table-cell ") + content.count(b":table-cell/"), name)
    root = ElementTree.fromstring(content)
    hidden = {
        style.get(f"{_STYLE}name")
        for style in root.iterfind(f".//{_STYLE}table-properties[@{_TABLE}display='false']/..")
    }
    for table in root.iterfind(f"{_OFFICE}body/{_OFFICE}spreadsheet/{_TABLE}table"):
        if table.get(f"{_TABLE}style-name") not in hidden:
            yield table.get(f"{_TABLE}name", ""), _lines(table, columns)


def _lines(table: Element, columns: int) -> _Lines:
    """Equal neighbors are stored once, with a count: a million, for the empty rows at the end."""
    number = 1
    for row in table.iter(f"{_TABLE}table-row"):
        cells: list[str] = []
        for cell in row:
            times = int(cell.get(f"{_TABLE}number-columns-repeated", 1))
            cells += [_cell(cell)] * min(times, columns - len(cells))
        while cells and not cells[-1]:
            cells.pop()
        times = int(row.get(f"{_TABLE}number-rows-repeated", 1))
        is_hidden = row.get(f"{_TABLE}visibility", "visible") != "visible"
        if cells:
            yield from ((number + i, cells, is_hidden) for i in range(times))
        number += times


def _cell(cell: Element) -> str:
    if cell.tag != f"{_TABLE}table-cell":
        return ""  # It lies under a merged cell.
    text = " ".join(map(_text, cell.findall(f"{_TEXT}p")))
    value = cell.get(f"{_OFFICE}value") or cell.get(f"{_OFFICE}string-value", "")
    # A long id keeps all its digits, however narrow its column.
    is_cut = re.fullmatch(r"\d[.,]\d+E\+\d+", text) and re.fullmatch(r"\d{9,}[1-9]0?0?", value)
    return value if is_cut or cell.find(f"{_TEXT}p") is None else text


def _text(element: Element) -> str:
    if element.tag in (f"{_TEXT}s", f"{_TEXT}tab", f"{_TEXT}line-break"):
        return " "
    return (element.text or "") + "".join(_text(part) + (part.tail or "") for part in element)
