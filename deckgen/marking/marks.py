"""A class's marks, from all that came in and all that the teacher decided."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace

from deckgen.document.outline import figure
from deckgen.engine.model import Puzzle
from deckgen.errors import listed, quoted
from deckgen.marking.answers import answers_in, as_text
from deckgen.marking.record import Bubble, PrintedSheet
from deckgen.marking.scoring import Judged, judge
from deckgen.messages import Message


@dataclass(frozen=True, eq=False)
class Candidate:
    """Someone to be marked. Several may share the sheet of a numbered version."""

    name: str
    id: str | None
    sheet: PrintedSheet


Slot = tuple[Candidate, int]
"""One student's puzzle, by its place from 0."""


@dataclass(frozen=True)
class Given:
    """One reading of what a student gave for a puzzle."""

    text: str | None
    """Empty if they left it blank. None if its page or column did not come in."""
    source: str = ""
    doubt: str = ""
    """Why a person must look."""
    others: tuple[str, ...] = ()
    """What else it may be."""
    unsure: tuple[Bubble, ...] = ()
    is_typed: bool = False
    """So the text is surely the student's, whatever it means."""


@dataclass(frozen=True)
class Unplaced:
    """Answers that could not be put down to one student."""

    problem: str
    texts: Mapping[int, str]
    likely: Sequence[Candidate]


@dataclass
class HandedIn:
    """What the readers found."""

    read: dict[Slot, list[Given]] = field(default_factory=dict)
    decided: dict[Slot, str] = field(default_factory=dict)
    """What the teacher says was given."""
    decided_on: dict[Slot, str | None] = field(default_factory=dict)
    """What had been read when they said so, where that is known."""
    unplaced: list[Unplaced] = field(default_factory=list)
    problems: list[str] = field(default_factory=list)

    def add(self, slot: Slot, given: Given) -> None:
        self.read.setdefault(slot, []).append(given)


@dataclass(frozen=True)
class Mark:
    puzzle: Puzzle
    points: float
    read: Given | None
    decided: str | None
    answers: Sequence[Sequence[str]]
    judged: Judged | None
    """None where nothing came in."""
    doubt: str

    @property
    def score(self) -> float | None:
        return None if self.judged is None else figure(self.judged.share * self.points)


@dataclass(frozen=True)
class Marked:
    candidate: Candidate
    marks: Sequence[Mark]

    @property
    def score(self) -> float | None:
        """None for one who was absent. Shares are added up before they are rounded."""
        earned = [mark.judged.share * mark.points for mark in self.marks if mark.judged]
        return figure(sum(earned)) if earned else None

    @property
    def out_of(self) -> float:
        return figure(sum(mark.points for mark in self.marks))

    @property
    def doubts(self) -> list[int]:
        """The numbers of the puzzles that a person must look at."""
        return [number for number, mark in enumerate(self.marks, 1) if mark.doubt]


def mark_class(
    candidates: Iterable[Candidate], handed: HandedIn, puzzle_of: Callable[[str], Puzzle]
) -> list[Marked]:
    present = {candidate for candidate, _ in (*handed.read, *handed.decided)}
    marked = []
    for candidate in candidates:
        marks = []
        for place, printed in enumerate(candidate.sheet.puzzles):
            puzzle, slot = puzzle_of(printed.code), (candidate, place)
            read, decided = _agreed(handed.read.get(slot, ()), puzzle), handed.decided.get(slot)
            if candidate in present:
                marks.append(_mark(puzzle, printed.points, read, decided))
            else:
                marks.append(Mark(puzzle, printed.points, None, None, (), None, ""))
        marked.append(Marked(candidate, marks))
    return marked


def still_unplaced(handed: HandedIn, marked: Sequence[Marked]) -> list[Unplaced]:
    """Those that the teacher has not given to a student."""

    def has(student: Marked, row: Unplaced) -> bool:
        pairs = [(student.marks[place], text) for place, text in row.texts.items() if text]
        return bool(pairs) and all(
            mark.decided is not None and mark.answers == answers_in(text, mark.puzzle)
            for mark, text in pairs
        )

    return [row for row in handed.unplaced if not any(has(student, row) for student in marked)]


def overtaken(handed: HandedIn, marked: Sequence[Marked]) -> Iterator[str]:
    """Decisions stand, but not in silence where something else has come in since."""
    for student in marked:
        for place, mark in enumerate(student.marks):
            read, slot = mark.read, (student.candidate, place)
            if not read or read.text is None or read.text == handed.decided_on.get(slot, read.text):
                continue
            if answers_in(read.text, mark.puzzle) != mark.answers:
                yield (
                    Message(
                        "{source} has {text} for puzzle {number} of {student}, but your earlier "
                        "{decided} stands",
                        source=read.source,
                        text=quoted(read.text),
                        number=place + 1,
                        student=student.candidate.name,
                        decided=quoted(mark.decided),
                    )
                )


def _mark(puzzle: Puzzle, points: float, read: Given | None, decided: str | None) -> Mark:
    if decided is None and read and read.text is None:
        return Mark(puzzle, points, read, None, (), None, read.doubt)
    text = decided if decided is not None else (read and read.text) or ""
    answers = answers_in(text, puzzle)
    judged, doubt = judge(puzzle, answers), read.doubt if read and decided is None else ""
    if decided and judged.unread and not (read and decided in (read.text, *read.others)):
        doubt = Message("{text} is not written as an answer to this puzzle", text=quoted(decided))
    return Mark(puzzle, points, read, decided, answers, judged, doubt)


def _agreed(readings: Sequence[Given], puzzle: Puzzle) -> Given | None:
    """A clear reading settles a doubtful one. Two clear ones that differ are a doubt."""
    came = [given for given in readings if given.text is not None]
    clear = [given for given in came if not given.doubt or given.is_typed]
    if not clear:
        return next(iter(came or readings), None)
    different: dict[str, Given] = {}
    for given in clear:
        answers = answers_in(given.text or "", puzzle)
        if puzzle.need == "all":
            answers = sorted(map(sorted, answers))
        different.setdefault(as_text(answers), given)
    first, *rest = different.values()
    if not rest:
        return first
    sources = listed(dict.fromkeys(given.source for given in (first, *rest)), "and")
    others = tuple(given.text or "" for given in rest)
    return replace(
        first, doubt=Message("not the same in {sources}", sources=sources), others=others
    )
