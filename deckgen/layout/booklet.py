"""Pages two to a side, in the order that reads right when the pile is folded."""

from collections.abc import Sequence

from deckgen.errors import OptionError
from deckgen.layout.flow import is_large_enough
from deckgen.layout.page_style import PageStyle
from deckgen.messages import Message
from deckgen.scene import Group, Page
from deckgen.scene.geometry import placing
from deckgen.units import Paper


def half(paper: Paper) -> Paper:
    """A page of a booklet that is printed on this paper."""
    short, long = sorted((paper.width, paper.height))
    page = Paper(paper.name, long / 2, short)
    if not is_large_enough(page):
        raise OptionError(
            Message(
                "{paper} is too small to fold. Use {--paper:a5} or half-letter, or a larger one.",
                paper=paper.name,
            ),
            "paper",
        )
    return page


def imposed(pages: Sequence[Page], look: PageStyle) -> list[Page]:
    """The sides of the sheets, from a multiple of four pages: last and first, second and so on."""
    sides = []
    for place in range(len(pages) // 2):
        early, late = pages[place], pages[-1 - place]
        left, right = (early, late) if place % 2 != look.locale.is_right_to_left else (late, early)
        items = [Group(left.items), Group(right.items, placing(left.width, 0))]
        sides.append(Page(2 * left.width, left.height, items, left.bookmarks + right.bookmarks))
    return sides
