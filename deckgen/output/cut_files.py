"""The files for a cutting machine that go with a deck's sheets or a box."""

from collections.abc import Callable, Iterator, Sequence

from deckgen.layout.cutting_grid import Layout, Slot
from deckgen.output.writers.cutting import write_cut_file
from deckgen.scene import Page, Path, Printout

CUT_FILES = ("-cut.svg", "-cut-last.svg")


def cut_files(
    stem: str, count: int, layout: Layout, cuts: Callable[[Sequence[Slot]], list[Path]]
) -> Iterator[tuple[str, bytes]]:
    """One for the first sheet, and one for the last if it holds fewer of the `count` pieces."""
    whole, left = divmod(count, len(layout.slots))
    sheets = [layout.slots] * bool(whole) + [layout.slots[:left]] * bool(left)
    for ending, slots in zip(CUT_FILES, sheets, strict=False):
        page = Page(layout.paper.width, layout.paper.height, cuts(slots))
        yield stem + ending, write_cut_file(Printout([page]))
