"""A name as it is said, from the ways that lists store it."""

import re
from collections.abc import Sequence

from deckgen.readers.text.tables import plain

_SUFFIX = r"(?i:Jr|Sr|II|III|IV|PhD|Ph\.D|MD)\.?"
_UNSPACED = re.compile("[\u3005\u3040-\u30ff\u3400-\u9fff\uac00-\ud7a3\U00020000-\U000323af]+")

LAST_FIRST = re.compile(rf'[^,\d@"]+(, ?{_SUFFIX})?, [^,\d@"]+(, ?{_SUFFIX})?')
"""A line whose commas are all within one name."""


def plain_set(labels: str) -> frozenset[str]:
    return frozenset(map(plain, labels.split(",")))


def is_name(text: str) -> bool:
    """Not a number, an id, an address or a date."""
    letters, digits = sum(map(str.isalpha, text)), sum(map(str.isdigit, text))
    return letters > digits and not re.search(r"\S@\S|://", text)


def is_login(text: str) -> bool:
    """Such as ann.lee, alee27 or MuellJoe, but not McDonald or Anne-Marie."""
    marks = r"[a-z][._][a-z]|\d|^[A-Z][a-z]{2,}[A-Z][a-z]{1,3}$"
    return " " not in text and bool(re.search(marks, text))


def is_one_word(name: str) -> bool:
    return " " not in name and not _UNSPACED.match(name)


def is_inverted(name: str) -> bool:
    """'King, Martin, Jr.' is; 'Martin King, Jr.' and 'Sam (he, him)' are not."""
    proper, _ = _parts(name)
    if len(proper) != 2 or re.search(r"[=<>{}]", name):
        return False
    return all(is_name(part) and part.count("(") == part.count(")") for part in proper)


def _parts(name: str) -> tuple[list[str], list[str]]:
    """What the commas separate: the names proper, and such as 'Jr.'."""
    first, *rest = (part.strip() for part in name.split(","))
    suffixes = [part for part in rest if re.fullmatch(_SUFFIX, part)]
    return [first, *(part for part in rest if part not in suffixes)], suffixes


def spoken(cells: Sequence[str], keep_order: bool) -> str:
    """From the given and family names' cells, or from one cell that may say 'Last, First'."""
    parts = [cell for cell in cells if cell]
    if len(parts) == 1 and "," in parts[0] and is_inverted(parts[0]):
        proper, suffixes = _parts(parts[0])
        parts, keep_order = proper[::-1] + suffixes, False
    if len(parts) == 2 and not keep_order and all(map(_UNSPACED.fullmatch, parts)):
        # Chinese, Japanese and Korean names are said with the family name first.
        parts.reverse()
    return " ".join(parts)
