"""The marking screen: each doubt with its picture, and what a click would make of it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, cast

from deckgen.messages import Message
from deckgen.studio.calls import Call

if TYPE_CHECKING:
    from deckgen.commands.mark.results import MarkResult
    from deckgen.marking.marks import Candidate, Mark

_READING = ("record", "files", "deck", "rule", "pictures", "words", "pairs")
_RING = 1.7
"""Round a doubtful bubble, in its radii."""


@dataclass(frozen=True)
class Choice:
    label: str
    settles: Sequence[str]
    """The values that it adds to the option `settle`."""
    is_chosen: bool = False


@dataclass(frozen=True)
class Doubt:
    id: str
    name: str
    number: int
    why: str
    source: str
    slot: str
    """The start of its value of `settle`."""
    choices: Sequence[Choice]
    own: str
    """What was decided, if it is none of the choices."""
    is_open: bool
    picture: dict[str, Any] | None


def marked(call: Call) -> "MarkResult":
    return cast("MarkResult", call.run())


def screen(call: Call, result: "MarkResult") -> dict[str, Any]:
    """Doubts that are settled keep their place, so that nothing moves and a click can be undone."""
    from deckgen.readers.answers.typed import described

    handle = result._quiz.register.handle
    doubts = [
        _doubt(call, result, student.candidate, place, mark)
        for student in result._marked
        for place, mark in enumerate(student.marks)
        if mark.doubt or (mark.read and (mark.read.doubt or mark.decided is not None))
    ]
    absent = [student.candidate for student in result._marked if student.score is None]
    unplaced = []
    for row in result._unplaced:
        owners = [
            Choice(described(who), [f"{handle(who)}:{n + 1}={t}" for n, t in row.texts.items()])
            for who in dict.fromkeys([*row.likely, *absent])
        ]
        unplaced.append((row, owners[: len(row.likely)], owners[len(row.likely) :]))
    listed = {row.problem for row in result._unplaced}
    return {
        "students": result._marked,
        "doubts": doubts,
        "unplaced": unplaced,
        "problems": [problem for problem in result.problems if problem not in listed],
        "mistakes": result._mistakes,
        "notes": [note for note in result.notes if note not in result._told],
        "summary": result.summary,
        "line": call.command_line("marks.xlsx"),
    }


def _doubt(call: Call, result: "MarkResult", who: "Candidate", place: int, mark: "Mark") -> Doubt:
    handle, read = result._quiz.register.handle(who), mark.read
    slot = f"{handle}:{place + 1}="
    texts = [read.text, *read.others] if read and read.text is not None else []
    texts += [""] * (not read or not read.unsure or read.text is None)
    choices = [Choice(_own(t, texts), [slot + t], t == mark.decided) for t in dict.fromkeys(texts)]
    sheet = result._quiz.record.sheets.index(who.sheet)
    return Doubt(
        f"doubt-{handle.encode().hex()}-{place}",
        who.name,
        place + 1,
        mark.doubt
        or (read and read.doubt)
        or Message("your decision stands in place of what was read"),
        read.source if read else "",
        slot,
        choices,
        "" if mark.decided in texts else mark.decided or "",
        bool(mark.doubt),
        _picture(call, who, sheet, place, mark) if read and read.unsure else None,
    )


def _own(text: str, texts: Sequence[str]) -> str:
    """Without the answers that all the readings have, so that the difference shows."""
    shared = set.intersection(*(set(other.split("; ")) for other in texts)) if texts[1:] else ()
    own = "; ".join(answer for answer in text.split("; ") if answer not in shared)
    return own or (Message("Nothing more") if text else Message("No answer"))


def _picture(call: Call, who: "Candidate", sheet: int, place: int, mark: "Mark") -> dict[str, Any]:
    from deckgen.readers.scans.pictures import around

    assert mark.read
    page = mark.read.unsure[0].page
    box = around(b for b in who.sheet.puzzles[place].bubbles if b.page == page)
    rings = [(b.x - box.x, b.y - box.y, _RING * b.r) for b in mark.read.unsure if b.page == page]
    address = call.only(_READING).address(f"/scans/{sheet}-{place}-{page}.png")
    return {"address": address, "box": box, "rings": rings}


def scan_picture(result: "MarkResult", sheet: int, place: int, page: int) -> bytes | None:
    """A puzzle's bubbles, as they were scanned."""
    from deckgen.imaging.png import write_png
    from deckgen.readers.scans.pictures import around, straightened

    pile = result._quiz.pile
    scanned = pile.by_number.get(page) if pile else None
    if not pile or not scanned or scanned.sheet != sheet:
        return None
    puzzles = pile.record.sheets[sheet].puzzles[place : place + 1]
    bubbles = [bubble for puzzle in puzzles for bubble in puzzle.bubbles if bubble.page == page]
    return write_png(straightened(scanned, around(bubbles), 8).repeat(3, 2)) if bubbles else None


def gradebook(call: Call) -> tuple[str, bytes]:
    """By itself, as a gradebook takes no ZIP."""
    *_, last = marked(call).files("marks.json").items()
    return last
