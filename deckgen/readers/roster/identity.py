"""The key that a student's puzzles follow from. It depends on their own row alone.

Sheets that are already printed depend on these keys, so the rules here must never change.
"""

import re

from deckgen.readers.text.tables import plain

_NO_ID = re.compile(r"(?i)[-–—?.]+|#?n/a|null|none|nan")


def clean_id(cell: str) -> str:
    """Brightspace writes 1001 as #1001, and data tools as 1001.0 when another student has none."""
    return "" if _NO_ID.fullmatch(cell) else re.sub(r"^#(\w.*)|^(\d+)[.,]0$", r"\1\2", cell)


def key_of(name: str, id: str, may_be_shared: bool) -> str:
    """Brothers and sisters may share a parent's address, so there the name counts too."""
    return f"id {id} {name}" if may_be_shared and not _is_own(id, name) else f"id {id}"


def namesake_key(name: str, count: int) -> str:
    """For the `count`th student of this name who has no id."""
    return f"name {count} {name}"


def _is_own(address: str, name: str) -> bool:
    """Whether it has the form that schools give: ann.lee@, alee27@, leea@ or s12345@."""
    local = address.partition("@")[0]
    letters, words = re.sub(r"\d", "", plain(local)), re.split(r"[\W\d_]+", local)
    names = [plain(word) for word in name.split()]
    given, family = names[0], names[-1]
    forms = (given + family, family + given, given[:1] + family, family + given[:1], given[:1])
    is_number = re.fullmatch(r"[A-Za-z]{0,3}\d{4,}", local)
    return bool(is_number) or letters in forms or given in map(plain, words)
