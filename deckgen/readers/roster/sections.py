"""The lines of a roster that are about the class: titles, and headings such as 'Period 2'."""

import re
from collections.abc import Callable, Sequence
from itertools import pairwise

from deckgen.readers.text.tables import Row

_GROUP = (
    "period|section|class|block|group|grade|year|form|set|hour|room|homeroom|team|table|lab|"
    "klasse|kurs|gruppe|stunde|classe|groupe|grupo|curso|clase|sección|período|periodo|turma|"
    "sezione|gruppo|groep|klass|klasa|grupa|třída|sınıf|şube|lớp|kelas|класс|клас|группа|"
    "τμήμα|الصف|כיתה"
)
_SECTION = re.compile(
    rf"(?i:{_GROUP})(?:[ .:#]*\d.{{0,40}}|[ :]+[A-Z])"
    rf"|\d{{1,2}}\S{{0,4}} (?:\w )?(?i:{_GROUP})( ?[-–:,(].{{0,40}})?"
    r"|\d{1,2}(?:[º°ª]|ème|e)?[-. /]?(?:[^\W\d_]\d?|ESO \w)"
    r"|\S{0,6}[\d一二三四五六七八九十][)）]?[組组班반]"
)
_TITLE = re.compile(r"(?i):$|\b(class|roster|list|period|grade|section|students|klasse|classe)\b")
_DECORATED = re.compile(r"([-=*_~]{2,}|\[).*\w.*[-=*_~\]]|.*\w ?[:：]")
_FOOT = re.compile(r"\d[-./]\d\d?[-./]\d|\d+ ?(/|[^\W\d]{1,4} )\d+$|[:：] ?\d{1,2}$")
_YEAR = re.compile(r"20[1-3]\d([-/–]\d+)?")


def label(text: str) -> str:
    """'Period 2', from '== Period 2 ==', '# Period 2' or 'Period 2:'."""
    return " ".join(text.strip("-=*_~#[]:： ").split())


def is_section(text: str) -> bool:
    return bool(len(text) < 100 and _SECTION.fullmatch(label(text)))


def is_title(text: str) -> bool:
    """Judged alone, and so only for lines at the top or with a comma in them."""
    return bool(_TITLE.search(text) or is_section(text) or re.search(rf"\w {_YEAR.pattern}$", text))


def headings(
    rows: Sequence[Row], parse: Callable[[str], tuple[str, str]], is_top: bool
) -> dict[Row, bool]:
    """The rows of one cell that name no one, and for each whether it heads the rows below it.

    Words settle few of them. The rest show by having a figure where names have none, at the top or
    after a gap. `parse` gives a line's name and id. `is_top` says that no header stands above.
    """
    lone = {row: row.filled[0] for row in rows if len(row.filled) == 1 and len(row.filled[0]) < 200}
    parsed = {row: parse(text) for row, text in lone.items()}
    gaps = [below.number - above.number for above, below in pairwise(rows)]
    usual = max(1, min(gaps, default=1))
    gap_before = {row: gap > usual for row, gap in zip(rows[1:], gaps, strict=True)}
    below = dict(pairwise(rows))

    def has_figure(row: Row) -> bool:
        name, id = parsed[row]
        if id:
            return bool(_YEAR.fullmatch(id)) and not parsed.get(below.get(row, row), ("", ""))[1]
        is_id = " " not in name and re.search(r"\d{3}|@", name)
        return bool(re.search(r"\d", name) and re.search(r"[^\W\d_]", name) and not is_id)

    figured = [row for row in lone if has_figure(row)]
    sure = [row for row, text in lone.items() if is_section(text) or _DECORATED.fullmatch(text)]
    if len({*figured, *sure}) >= len(rows) or 3 * len({*figured, *sure}) > 2 * len(rows):
        # They are all called 'Team 1', 'Team 2' and so on.
        return {}
    starts = [row for row in figured if gap_before.get(row, True)]
    found = dict.fromkeys(sure, True)
    for row in starts:
        is_namesake = re.fullmatch(r"\D+ \(?\d\)?", lone[row])  # 'Mia 2'
        if not is_namesake or starts[1:] or gap_before.get(below.get(row, row)):
            found[row] = True
    stems = {re.split(r"\d", lone[row])[0] for row in found} - {""}
    found |= {row: True for row in figured if re.split(r"\d", lone[row])[0] in stems}
    found |= {row: False for row in figured if _FOOT.search(lone[row]) and row not in sure}
    for row in rows[:4] if is_top and rows[1:] else ():
        if row not in found and not (row in lone and _TITLE.search(lone[row])):
            break
        found.setdefault(row, True)
    return found


def sections(rows: Sequence[Row], heads: Sequence[Row]) -> dict[Row, str]:
    """The heading that each row is under. One line above them all may be just a title."""
    known, under, current = set(heads), {}, None
    for row in rows:
        if row in known:
            current = label(row.filled[0])
        elif current:
            under[row] = current
    names = set(under.values())
    return under if len(names) > 1 or all(map(is_section, names)) else {}
