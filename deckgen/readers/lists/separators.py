"""Which sign parts the sides of a typed list. It is one sign for the whole file."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import reduce

from deckgen import report
from deckgen.errors import InputError, OptionError, listed, quoted
from deckgen.messages import Message
from deckgen.readers.text.tables import SEPARATORS, Row, cut_at
from deckgen.readers.text.textfile import tidy

NAMES = {
    "tab": "\t",
    "comma": ",",
    "semicolon": ";",
    "pipe": "|",
    "equals": "=",
    "dash": "-",
    "colon": ":",
    "arrow": "→",
    "space": " ",
}
_TYPED = {
    "=": r"(?<![<>!=])[=＝](?![=>])",
    "→": r"-{1,2}>|=>|[→⇒➔↔]",
    "-": r"\s(?:--?|[–—])\s",
    ":": r":\s|：",
    " ": r"\s\s+",
}
# Where a sign is asked for, or is the only one, it needs no spaces round it.
_TIGHT = {"-": r"[-–—]", ":": ":", " ": r"\s+"}
_WEIGHTS = {"\t": 5, "=": 3, "→": 3, "|": 3, "-": 2, ":": 2, " ": 0}
_SAMPLE = 200  # lines


@dataclass(frozen=True)
class _Cut:
    sign: str
    rows: list[Row]
    weight: tuple[int, int]
    """The least and the most that the sign's use may mean. Ranges that overlap are a tie."""

    @property
    def parted(self) -> list[Row]:
        return [row for row in self.rows if len(row.filled) > 1]

    @property
    def makes_pairs(self) -> bool:
        return 2 * sum(len(row.filled) == 2 for row in self.parted) > len(self.parted)


def sign_named(given: str) -> str:
    """'tab', '\\t' and a tab itself are the same."""
    sign = NAMES.get(given.strip().lower(), given.strip() or given[:1])
    if not sign or sign == '"':
        raise OptionError(
            Message("{--separator} takes a sign, or {names}.", names=listed(NAMES)), "separator"
        )
    return {"\\t": "\t", "–": "-", "—": "-", "->": "→", "=>": "→"}.get(sign, sign)


def name_of(sign: str) -> str:
    return next((name for name, known in NAMES.items() if known == sign), sign)


def cut_as_told(text: str, sign: str) -> list[Row]:
    rows = _rows(text, sign)
    if sign in _TIGHT and 2 * sum(len(row.filled) > 1 for row in rows) <= len(rows):
        return _typed_rows(text, _TIGHT[sign])
    return rows


def has_sign(text: str) -> bool:
    return any(len(row.filled) > 1 for sign in "\t=→-" for row in _rows(text, sign))


def find_sign(text: str, file: str, is_header: Callable[[Row], bool]) -> str:
    """Of the signs that cut most lines, the one that is least likely to be part of a side."""
    sample = "\n".join(text.split("\n", _SAMPLE)[:_SAMPLE])
    is_csv = file.lower().endswith(".csv")
    cuts = [_cut(sample, sign, is_csv, is_header) for sign in (*SEPARATORS, *_TYPED)]
    most = max(len(cut.parted) for cut in cuts)
    cuts = [cut for cut in cuts if len(cut.parted) > 0.6 * most]
    if not cuts:
        return ","
    best = [cut for cut in cuts if cut.weight[1] >= max(other.weight[0] for other in cuts)]
    best = [cut for cut in best if cut.makes_pairs] or best
    # A semicolon beside commas is a spreadsheet's way to keep its commas.
    if all(cut.sign in SEPARATORS for cut in best):
        best = [max(best, key=lambda cut: len(cut.parted))]
    if best[1:]:
        raise InputError(_tie(best, file), "separator")
    (chosen,) = best
    if any(cut.makes_pairs and cut.sign != " " for cut in cuts if cut is not chosen) and (
        chosen.weight[0] < 4
    ):
        report.note(
            Message(
                "The lines of {file} are cut into sides such as {sides}. To cut them at another "
                "sign, give {--separator}.",
                file=file,
                sides=_example(chosen.parted[-1]),
            )
        )
    return chosen.sign


def _cut(text: str, sign: str, is_csv: bool, is_header: Callable[[Row], bool]) -> _Cut:
    rows = _rows(text, sign)
    if sign != " " and any(map(is_header, rows[:1])) and sign in SEPARATORS:
        return _Cut(sign, rows, (5, 5))
    if sign in _WEIGHTS:
        return _Cut(sign, rows, (_WEIGHTS[sign],) * 2)
    in_quotes = re.findall(rf'(?m)^"[^"\n]*"{sign}|{sign}"[^"\n]*"$', text)
    if len(in_quotes) > (0 if is_csv else len(rows) / 2):
        return _Cut(sign, rows, (4, 4))
    lines = text.split("\n")
    # 'dog, hound' is how people write; 'dog,perro' how programs do; and '0,5' may be either.
    written = sum(bool(re.search(rf"{sign}\s", line)) for line in lines)
    decimal = sum(bool(re.search(rf"[0-9]{sign}[0-9]", line)) for line in lines) * (sign == ",")
    bare = sum(bool(re.search(rf"{sign}\S", line)) for line in lines)
    if bare <= written / 2:
        return _Cut(sign, rows, (1, 1))
    if bare == decimal:
        return _Cut(sign, rows, (3, 3) if is_csv else (2, 2))
    return _Cut(sign, rows, (4, 4) if is_csv else (2, 3) if sign == "," else (3, 3))


def _rows(text: str, sign: str) -> list[Row]:
    if sign in SEPARATORS:
        return cut_at(text, sign)
    return _typed_rows(text, _TYPED.get(sign, re.escape(sign)))


def _typed_rows(text: str, pattern: str) -> list[Row]:
    """Double quotes keep a sign within a side, as in CSV."""
    marked = re.sub(
        rf'(?m)((?<!\S)"[^"\n]*"(?!\S))|(?!\n)(?:{pattern})(?<!\n)',
        lambda found: found[1] or "\x1f",
        "\n".join(line.strip() for line in text.split("\n")),
    )
    rows = (
        Row(number, tuple(re.sub(r'^"([^"]*)"$', r"\1", tidy(c)) for c in line.split("\x1f")))
        for number, line in enumerate(marked.split("\n"), 1)
    )
    return [row for row in rows if row.filled]


def _tie(cuts: list[_Cut], file: str) -> str:
    shared = set.intersection(*({row.number for row in cut.parted} for cut in cuts))
    ways = []
    for cut in cuts:
        row = next((row for row in cut.parted if row.number in shared), cut.parted[0])
        ways.append(
            Message("{--separator:{sign}} for {sides}", sign=name_of(cut.sign), sides=_example(row))
        )
    return Message(
        "The lines of {file} can be cut in more than one way. Give {ways}.",
        file=file,
        ways=reduce(lambda one, other: Message("{one}; or {other}", one=one, other=other), ways),
    )


def _example(row: Row) -> str:
    sides: list[str] = [*map(quoted, row.filled[:3])]
    return reduce(lambda one, other: Message("{one} with {other}", one=one, other=other), sides)
