"""What a class got wrong most often."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from deckgen.document.model import Say
from deckgen.engine.dealing import failures
from deckgen.engine.grouped import GroupPuzzle
from deckgen.engine.model import Puzzle
from deckgen.marking.answers import as_text
from deckgen.marking.marks import Candidate, Marked
from deckgen.wording import Phrase


@dataclass
class Mistake:
    what: str
    example: str
    times: int = 0
    students: set[Candidate] = field(default_factory=set)
    puzzles: set[int] = field(default_factory=set)
    """Their numbers."""


def commonest(marked: Sequence[Marked], say: Say) -> list[Mistake]:
    """Each student has other cards, so mistakes are counted by their kind. Doubts are left out."""
    found: dict[str, Mistake] = {}
    for student in marked:
        for number, mark in enumerate(student.marks, 1):
            for words, reason in mark.judged.misses if mark.judged and not mark.doubt else ():
                if not (what := say(_kind_of(mark.puzzle, reason))):
                    continue
                if what not in found:
                    given = {"name": student.candidate.name, "given": as_text([words])}
                    values = given | {"number": number, "reason": reason}
                    found[what] = Mistake(what, say(Phrase("marks", "example", values)))
                found[what].times += 1
                found[what].students.add(student.candidate)
                found[what].puzzles.add(number)
    return sorted(found.values(), key=lambda mistake: (-len(mistake.students), -mistake.times))


def _kind_of(puzzle: Puzzle, reason: Phrase) -> Phrase:
    failing = []
    if reason.block == "no_group" and isinstance(puzzle, GroupPuzzle):
        cards = puzzle.at(puzzle.places(reason.values["labels"]))
        failing = [finding.attribute.word for finding in failures(puzzle.deck, cards)]
    values = {"kind": puzzle.kind, "objection": reason.block, "failing": failing}
    return Phrase("marks", "mistake", {**puzzle.deck.nouns, **values})
