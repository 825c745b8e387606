"""What the marks on a pile of paper say, as answers."""

from collections.abc import Callable, Sequence
from itertools import combinations

from deckgen.engine.model import LABELS, Puzzle
from deckgen.errors import listed
from deckgen.marking.answers import as_exact_text
from deckgen.marking.marks import Candidate, Given, HandedIn
from deckgen.marking.pile import DOUBTS, Pile, Reading
from deckgen.marking.record import Bubble, PrintedPuzzle
from deckgen.messages import Message, joined

_MOST_OTHERS = 7


def add_pile(
    pile: Pile, sheets: Sequence[Candidate], puzzle_of: Callable[[str], Puzzle], handed: HandedIn
) -> None:
    """`sheets` are in the record's order."""
    handed.problems += pile.problems
    for number in sorted({page.sheet for page in pile.pages}):
        for place, printed in enumerate(pile.record.sheets[number].puzzles):
            given = Given(None, doubt=Message("its page did not come in"))
            if reading := pile.reading(number, place):
                source = pile.by_number[printed.rows[0][0].page].place.shown
                given = _given(reading, printed, puzzle_of(printed.code), source)
            handed.add((sheets[number], place), given)


def _given(reading: Reading, printed: PrintedPuzzle, puzzle: Puzzle, source: str) -> Given:
    def text(changed: Sequence[Bubble]) -> str:
        return as_exact_text(printed.given(reading.marked ^ set(changed)), puzzle)

    def named(bubble: Bubble) -> str:
        number, row = next((n, row) for n, row in enumerate(printed.rows, 1) if bubble in row)
        # Other values are codes, which a theme may print in other words.
        which = bubble.value
        if which not in LABELS:
            which = Message("bubble {number}", number=row.index(bubble) + 1)
        if not printed.rows[1:]:
            return which
        if printed.form == "card":
            return Message("{bubble} in column {number}", bubble=which, number=number)
        return Message("{bubble} in row {number}", bubble=which, number=number)

    unsure = tuple(bubble for bubble in printed.bubbles if bubble in reading.doubts)
    whys = []
    for kind in dict.fromkeys(reading.doubts[bubble] for bubble in unsure):
        alike = [named(bubble) for bubble in unsure if reading.doubts[bubble] == kind]
        which = Message("{count} bubbles", count=len(alike)) if alike[4:] else listed(alike, "and")
        whys.append(Message("{bubbles}: {doubt}", bubbles=which, doubt=DOUBTS[kind]))
    sizes = range(1, len(unsure) + 1) if 2 ** len(unsure) - 1 <= _MOST_OTHERS else (1,)
    others = dict.fromkeys(text(changed) for n in sizes for changed in combinations(unsure, n))
    others.pop(text(()), None)
    return Given(text(()), source, joined(whys, "; "), tuple(others)[:_MOST_OTHERS], unsure)
