"""Small pages, two or four to a sheet, to cut apart."""

from collections.abc import Sequence

from deckgen.errors import OptionError, listed
from deckgen.layout.flow import is_large_enough
from deckgen.layout.page_style import PageStyle
from deckgen.messages import Message, joined
from deckgen.scene import Item, Page, Path
from deckgen.scene.geometry import placing, polyline
from deckgen.scene.mirror import Unmirrored
from deckgen.units import Paper


def slip_of(paper: Paper, count: int) -> Paper:
    """One of `count` equal parts of the paper."""
    slip = part_of(paper, count)
    if not is_large_enough(slip):
        names = listed(("a4", "letter") if count == 4 else ("a5", "half-letter"))
        refusal = Message(
            "{paper} is too small to cut into {count} slips.", paper=paper.name, count=count
        )
        advice = (
            Message("Use {--paper:{names}}, or {--slips:2}.", names=names)
            if is_large_enough(part_of(paper, 2))
            else Message("Use {--paper:{names}}.", names=names)
        )
        raise OptionError(joined([refusal, advice]), "slips")
    return slip


def part_of(paper: Paper, count: int) -> Paper:
    is_wide = paper.width > paper.height
    across = 2 if count == 4 or is_wide else 1
    return Paper(paper.name, paper.width / across, paper.height / (count // across))


def on_sheets(slips: Sequence[Page], look: PageStyle) -> list[Page]:
    """The slips in reading order, with dashed lines to cut along."""
    paper, width, height = look.paper, slips[0].width, slips[0].height
    across, down = round(paper.width / width), round(paper.height / height)
    cuts = polyline((width, 0), (width, paper.height)) * (across - 1)
    cuts += polyline((0, height), (paper.width, height)) * (down - 1)
    sheets = []
    for start in range(0, len(slips), across * down):
        own = slips[start : start + across * down]
        items: list[Item] = [
            Unmirrored(
                slip.items,
                placing(place % across * width, place // across * height),
                middle=width / 2,
            )
            for place, slip in enumerate(own)
        ]
        items.append(Path(cuts, None, look.theme.soft, 0.25, (2.5, 2)))
        bookmarks = tuple(mark for slip in own for mark in slip.bookmarks)
        sheets.append(Page(paper.width, paper.height, look.directed(items, paper.width), bookmarks))
    return sheets
