"""A class's copies: different puzzles for each student."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace

from deckgen import limits, report
from deckgen.document.model import Say
from deckgen.document.outline import Copy
from deckgen.engine.model import Puzzle
from deckgen.errors import listed, quoted
from deckgen.messages import Message


def deal_class(
    readers: Sequence[tuple[str, Copy]],
    count: int,
    deal: Callable[[str], Sequence[Puzzle]],
    say: Say,
) -> list[Copy]:
    """`deal` gives the `count` puzzles that follow from a reader's key, and from no other."""
    asked = "variants" if readers[0][1].variant else "roster"
    limits.PUZZLES_IN_ALL.check(count * len(readers), option=asked)
    copies = []
    for key, copy in report.track(readers, Message("Making puzzles")):
        with report.watching(lambda *_: None):  # One bar for the class, not one a student.
            copies.append(replace(copy, puzzles=deal(key)))
    _note_repeats(copies, say)
    return copies


def class_size(copies: Sequence[Copy]) -> str:
    if copies[0].variant:
        return Message("{count:# version|# versions}", count=len(copies))
    return Message("{count:# student|# students}", count=len(copies))


def _note_repeats(copies: Sequence[Copy], say: Say) -> None:
    """Sheets are drawn independently, so two can meet. Redrawing one would tie them."""
    alike: dict[tuple[str, ...], list[str]] = {}
    for copy in copies:
        codes = tuple(sorted(puzzle.code for puzzle in copy.puzzles))
        alike.setdefault(codes, []).append(quoted(copy.label(say)))
    shared = Counter(code for codes in alike for code in set(codes))
    if twins := [labels for labels in alike.values() if labels[1:]]:
        report.note(
            Message(
                "{count:,} of the {readers} have the same puzzles as another, such as {twins}: "
                "there are few such puzzles. A larger deck, more cards or more puzzles would set "
                "them apart.",
                count=sum(map(len, twins)),
                readers=class_size(copies),
                twins=listed(twins[0][:2], "and"),
            )
        )
    elif repeats := sum(times > 1 for times in shared.values()):
        report.note(
            Message(
                "All sheets differ, but {puzzles:# puzzle is|# puzzles are} on more than one of "
                "them: there are few such puzzles.",
                puzzles=repeats,
            )
        )
