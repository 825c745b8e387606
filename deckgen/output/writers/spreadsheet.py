"""CSV that a spreadsheet opens with every cell as it was written."""

import csv
import io
import re
import unicodedata
from collections.abc import Iterable


def csv_bytes(rows: Iterable[Iterable[str]]) -> bytes:
    text = io.StringIO()
    # Where lists are split at semicolons, an unquoted one in a name would start a cell.
    csv.writer(text, quoting=csv.QUOTE_ALL).writerows(map(inert, row) for row in rows)
    # Excel reads a CSV as UTF-8 only if it starts with a byte order mark.
    return text.getvalue().encode("utf-8-sig", "replace")


def as_text(cell: str) -> str:
    """The cell, kept from being read as a number that looks different: 011010, or 12e345."""
    return f"'{cell}" if re.fullmatch(r"0[0-9]+|[0-9]+[eE][0-9]+|[0-9]{12,}", cell) else cell


def inert(cell: str) -> str:
    """A spreadsheet shows a cell that starts with an apostrophe as text, never as a formula."""
    start = unicodedata.normalize("NFKC", cell).lstrip()[:1]
    return f"'{cell}" if start in ("=", "+", "-", "@") else cell
