"""Lists that were typed or pasted as text, where one line may hold a number, a name and an id."""

import re
from typing import NamedTuple

from deckgen.readers.roster.headings import find_header, is_code, role_of
from deckgen.readers.roster.names import LAST_FIRST
from deckgen.readers.roster.sections import is_section, is_title
from deckgen.readers.text.tables import Row, Table, whole_lines
from deckgen.readers.text.textfile import tidy

_NUMBER = re.compile(r"(?:[-*•–·☐□]\s|#?\(?\d{1,3}(?:\s?[-–.):、．]|\s)|\d{4}[.)])\s*(?=[^\W\d_])")
_ADDRESSED = re.compile(r'\s*+("[^"<>]*"|[^<>";]*+)\s*<(?:mailto:)?([^\s<>@]++@[^\s<>@]++)>[\s,;]*')
_CHUNK = re.compile(r"\S+(?: \S+)*")
_LONGEST = 1000


class TypedLine(NamedTuple):
    name: str
    id: str = ""


def entry(text: str) -> TypedLine:
    """'3. Ann Lee', 'Ann Lee <ann@example.org>' or 'Ann Lee    1001', whatever other lines hold."""
    text = text.strip()
    if len(text) > _LONGEST:
        return TypedLine(tidy(text))
    if number := _NUMBER.match(text):
        text = text[number.end() :]
    if addressed := _ADDRESSED.fullmatch(text):
        return TypedLine(tidy(addressed[1]).strip("\"'") or addressed[2], addressed[2])
    chunks = _CHUNK.findall(text)
    names = [chunk for chunk in chunks if not re.search(r"[\d@]", chunk)]
    if names and len(names) < len(chunks):
        return TypedLine(tidy(" ".join(names)), next(filter(is_code, chunks), ""))
    words = tidy(text).split(" ")
    for code, rest in ((words[-1], words[:-1]), (words[0], words[1:])):
        # 'Student 101' has no id in it, but 'Mia (101)' has.
        is_apart = rest[1:] or re.search(r"[(\[@]", code)
        if rest and is_apart and is_code(code := code.strip("()[]#:")):
            return TypedLine(" ".join(rest).strip(" -–:,"), code)
    return TypedLine(tidy(text))


def typed_rows(table: Table) -> list[Row] | None:
    """The rows of a text file whose commas make no columns. None for a table.

    A line with no header above it keeps its runs of spaces, for `entry` to go by.
    """
    if table.separator is None:
        return None
    lines = table.text.split("\n")
    header = find_header(table.rows)
    if aligned := None if header and header.filled[1:] else _aligned(lines):
        return aligned
    if header and header.cells[1:]:
        return None
    rows: list[Row] = []
    for row in whole_lines(table):
        line = lines[row.number - 1]
        if recipients := _recipients(line):
            rows += (Row(row.number, (recipient,)) for recipient in recipients)
            continue
        is_raw = ("  " in line and '"' not in line) or is_section(line)
        text = line.strip() if is_raw else row.cells[0]
        if table.separator in line.strip():
            if len(text) > _LONGEST:
                return None
            is_one = header or LAST_FIRST.fullmatch(entry(text).name) or is_title(text)
            if table.separator != "," or not is_one:
                return None
        rows.append(Row(row.number, (text,)))
    return rows


def _recipients(line: str) -> list[str]:
    """A mail program's To line has a whole class on it."""
    found, at = [], len(start[0]) if (start := re.match(r"\w{1,4}: ", line)) else 0
    while "\t" not in line and (match := _ADDRESSED.match(line, at)) and match[1].count(",") < 2:
        found.append(match[0].strip(" ,;"))
        at = match.end()
    return found if at == len(line) else []


def _aligned(lines: list[str]) -> list[Row] | None:
    """Columns lined up with spaces: a cell belongs to the heading that it is most nearly under."""
    for line in lines[:30]:
        heads = list(_CHUNK.finditer(line[:_LONGEST]))
        if len(heads) > 1 and "\t" not in line and _is_header([head[0] for head in heads]):
            break
    else:
        return None
    rows = []
    for number, line in enumerate(lines, 1):
        cells = [""] * len(heads)
        for chunk in _CHUNK.finditer(line[:_LONGEST]):
            shared = [min(h.end(), chunk.end()) - max(h.start(), chunk.start()) for h in heads]
            under = [i for i, length in enumerate(shared) if length > 0]
            at = under[0] if under else shared.index(max(shared))
            text = chunk[0]
            # A name that fills its column leaves only one space before the id.
            if under[1:] and is_code((parts := text.rpartition(" "))[2]) and not is_title(text):
                text, cells[under[-1]] = parts[0], parts[2]
            cells[at] = tidy(f"{cells[at]} {text}")
        chunks = _CHUNK.findall(line)
        if len(chunks) == len(heads):  # Typed in a font that does not line up, it may be anywhere.
            cells = list(map(tidy, chunks))
        if any(cells):
            rows.append(Row(number, tuple(cells)))
    return rows


def _is_header(cells: list[str]) -> bool:
    roles = [role_of(cell) for cell in cells]
    is_cut_heading = role_of(" ".join(cells)) and len(cells) == 2 and "either" in roles
    return sum(map(bool, roles)) > 1 and not is_cut_heading
