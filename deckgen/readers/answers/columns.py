"""Which columns of a form's export say who answered, and which hold the answers."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from deckgen import report
from deckgen.errors import InputError, listed, quoted
from deckgen.messages import Message, joined
from deckgen.readers.answers.key_table import as_written, code_columns
from deckgen.readers.answers.register import Clues, Register
from deckgen.readers.roster.headings import role_of
from deckgen.readers.text.tables import Row, plain

_PUZZLE = re.compile(
    r"(?i)(?<![^\W\d_])(?:puzzle|question|answer|problem|exercise|task|item|aufgabe|frage|antwort"
    r"|rätsel|exercice|énigme|réponse|pregunta|respuesta|problema|ejercicio|no|nr|q|p|a|#|第|题"
    r"|lösung|acertijo|solución|enigme|reponse|solucion|题号|题目|问题|谜题|答案"
    r"|(?:ال)?(?:لغز|سؤال|[إا]جابة|تمرين))"
    r"[\s_.:#-]*(\d{1,4})(?!\d)"
)
_LEADING = re.compile(r"\(?([0-9]{1,4})(?:[a-z]?[.):]|[a-z]?$|\s)")
_FORMS_OWN = re.compile(
    r"(?i)(points|feedback|punkte|puntos|commentaires|comentarios) - "
    r"|.*\[(score|feedback|punktzahl|puntuación|comentarios|commentaires)\]$"
    r"|(total score|total points|quiz feedback|grade posted time|last modified time|timestamp)$"
)
_TIME = re.compile(r"[0-9]{1,4}[-/.] ?[0-9]{1,2}[-/.] ?[0-9]{1,4}\b.*[0-9]:[0-9]{2}")
_SAID = {
    "mark": re.compile(r"(?i)\b(sheet|version|variant|blatt|feuille|fiche|hoja|卷号|الورقة)\b"),
    "id": re.compile(r"(?i)\b(id|e-?mail|username|login|student (number|no))[0-9]?\b"),
    "first": re.compile(r"(?i)\b(first|given) name\b(?!.*\b(last|surname))"),
    "last": re.compile(r"(?i)^(?!.*\bfirst).*\b(last name|surname|family name)\b"),
    "name": re.compile(r"(?i)\bname[0-9]?\b"),
}
_ROLES = {"full": "name", "either": "name", "person": "name", "login": "id", "second last": "last"}
_TITLE_ROWS = 10


@dataclass
class Columns:
    header: Row
    is_from_form: bool
    """It has times, so each row was sent by someone."""
    who: dict[int, str] = field(default_factory=dict)
    """What each column is that tells students apart: name, first, last, id or mark."""
    answers: dict[int, list[int]] = field(default_factory=dict)
    """Each puzzle's columns, by its place."""

    def clues(self, row: Row) -> Clues:
        def cells(*roles: str) -> list[str]:
            found = (row.cell(i) for role in roles for i in self.who if self.who[i] == role)
            # Microsoft Forms has this word for the address of whoever did not sign in.
            return [as_written(cell) for cell in found if cell and cell != "anonymous"]

        parted = " ".join(cells("first", "last"))
        return Clues([*cells("name"), *filter(None, [parted])], cells("id"), cells("mark"))


def find_columns(rows: Sequence[Row], count: int, register: Register, file: str) -> Columns:
    """`count` is the puzzles on a sheet. The header is the first row that is not a title."""
    top = rows[:_TITLE_ROWS]
    widest = max(len(row.filled) for row in top)
    numbered = (row for row in top if row.filled[1:] and any(map(_PUZZLE.match, row.cells)))
    header = next((row for row in top if len(row.filled) > max(1, widest / 2)), top[0])
    header = next((row for row in numbered if row.number <= header.number), header)
    body = [row for row in rows if row.number > header.number]
    own = [i for i in range(len(header.cells)) if _is_forms_own(i, header, body)]
    columns, others = Columns(header, bool(own)), []
    for i, heading in enumerate(header.cells):
        if not heading or i in own:
            continue
        if role := _role(heading, [cell for row in body if (cell := row.cell(i))], register):
            columns.who[i] = role
        elif role_of(heading) is None:
            others.append(i)
    if not columns.who:
        raise InputError(
            Message(
                "{file} does not say who answered. Its first row must head a column Name, ID or "
                "Sheet, and the others Puzzle 1, Puzzle 2 and so on.",
                file=file,
            )
        )
    columns.answers = _answers(
        header, [i for i in others if i not in code_columns(rows)], count, file
    )
    return columns


def _is_forms_own(i: int, header: Row, body: Sequence[Row]) -> bool:
    """Times, points and feedback; and Microsoft's first column, an ID that only counts rows."""

    def is_time(column: int) -> bool:
        cells = [cell for row in body if (cell := row.cell(column))]
        return 2 * sum(bool(_TIME.match(cell)) for cell in cells) > len(cells)

    is_count = not i and plain(header.cell(0)) == "id"
    is_count = is_count and (plain(header.cell(1)) == "starttime" or (is_time(1) and is_time(2)))
    return is_count or is_time(i) or bool(_FORMS_OWN.match(header.cell(i)))


def _role(heading: str, cells: Sequence[str], register: Register) -> str | None:
    """By what it holds, which is the same in any language; or else by its heading."""

    def mostly(find: Callable[[str], object], shortest: int) -> bool:
        return 2 * sum(len(cell) >= shortest and bool(find(cell)) for cell in cells) > len(cells)

    if _PUZZLE.search(heading):
        return None
    heading = _LEADING.sub("", heading, count=1).strip(" :*?") or heading
    known = role_of(heading)
    if (role := _ROLES.get(known or "", known)) in ("first", "last", "id"):
        return role
    for role, find, shortest in (
        ("name", register.with_name, 2),
        ("id", register.with_id, 1 if known else 4),
        ("mark", register.with_mark, 6),
    ):
        if mostly(find, shortest):
            return role
    if known in _ROLES:
        return "name"
    said = (
        role for role, pattern in _SAID.items() if len(heading) < 80 and pattern.search(heading)
    )
    return next(said, None)


def _answers(header: Row, others: list[int], count: int, file: str) -> dict[int, list[int]]:
    for find in (_PUZZLE.search, _LEADING.match):
        numbered: dict[int, list[int]] = {}
        for i in others:
            if found := find(header.cell(i)):
                numbered.setdefault(int(found[1]) - 1, []).append(i)
        if numbered and min(numbered) >= 0 and max(numbered) < count:
            return numbered
        if numbered and find == _PUZZLE.search:
            stray = max(numbered) if max(numbered) >= count else min(numbered)
            raise InputError(
                Message(
                    "{file} has a column {heading}, but the quiz's puzzles are numbered 1 to "
                    "{count}. Is it from another quiz?",
                    file=file,
                    heading=quoted(header.cell(numbered[stray][0])),
                    count=count,
                )
            )
    headings = listed((quoted(header.cell(i)) for i in others[:8]), "and")
    if len(others) != count:
        none = Message(
            "{file} needs a column for each of the {count} puzzles, but it has none.",
            file=file,
            count=count,
        )
        some = Message(
            "{file} needs a column for each of the {count} puzzles, but {found} columns might be "
            "answers: {headings}.",
            file=file,
            count=count,
            found=len(others),
            headings=headings,
        )
        advice = Message("Head them Puzzle 1, Puzzle 2 and so on.")
        raise InputError(joined([some if others else none, advice]))
    report.note(
        Message(
            "In {file}, the puzzles' answers are taken from {headings}, in that order.",
            file=file,
            headings=headings,
        )
    )
    return {place: [i] for place, i in enumerate(others)}
