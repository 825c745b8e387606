"""The files of the forms other than a sheet of paper: slides, task cards and a paperback."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from deckgen import units
from deckgen.document import keys
from deckgen.document.outline import Copy, Outline
from deckgen.errors import blaming
from deckgen.pages.look import Look
from deckgen.pages.worksheet.keys import key_pages
from deckgen.scene import Printout
from deckgen.scene.geometry import Point
from deckgen.text import lines
from deckgen.units import INCH, CardShape
from deckgen.wording import plural

if TYPE_CHECKING:
    from deckgen.pages.book.handout import Sizing
    from deckgen.pages.cards.cut_sheets import Duplex

Files = list[tuple[str, Printout]]
"""Each one's ending, and its pages."""


@dataclass(frozen=True)
class Form:
    name: str
    """It goes into the default name of the files."""
    draw: Callable[[Outline, Copy, Look], tuple[Files, str]]
    """Gives the files, and one line on what they are."""


def key_and_hints(outline: Outline, copy: Copy, look: Look) -> Iterator[tuple[str, Printout]]:
    """What goes with a worksheet in any form."""
    yield "-key", key_pages(keys.key(outline, copy, look.say), look)
    if any(chapter.exercises and chapter.exercises.hints for chapter in outline.chapters):
        yield "-hints", key_pages(keys.hints(outline, copy, look.say), look)


def as_slides(outline: Outline, copy: Copy, look: Look) -> tuple[Files, str]:
    from deckgen.document.guide import guide
    from deckgen.document.revealed import with_answers
    from deckgen.pages.book.guide import guide_pages
    from deckgen.pages.slides.show import slides

    shown, starts = slides(with_answers(outline, copy, look.say), look)
    if outline.is_worksheet:
        rest, beside = list(key_and_hints(outline, copy, look)), "the key"
    else:
        plan = guide(outline, copy, starts, look.say, on_slides=True)
        rest, beside = [("-guide", guide_pages(plan, look))], "the leader's guide"
    made = f"{_puzzles_on(copy)}{plural(len(shown.pages), 'slide')}"
    return [
        ("", shown),
        *rest,
    ], f"{made}, and {beside} on {look.paper.name}. Show them full screen."


def as_cards(
    shape: CardShape | None,
    duplex: "Duplex",
    offset: Point,
    outline: Outline,
    copy: Copy,
    look: Look,
) -> tuple[Files, str]:
    from deckgen.document.revealed import with_answers
    from deckgen.pages.cards.cut_sheets import CutSheets, how_to_print
    from deckgen.pages.cards.task_cards import sheet_layout, task_cards
    from deckgen.pages.credits import credit_of

    cards = task_cards(with_answers(outline, copy, look.say), look, shape)
    layout = sheet_layout(look.paper, cards.shape, is_folded=duplex == "fold")
    credit = credit_of(outline.decks[0])
    sheets = CutSheets(
        cards.printed, layout, look, outline.title, credit, duplex=duplex, offset=offset
    )
    flip = duplex if duplex in ("long", "short") else None
    files = [("", Printout(sheets.pages(), outline.title, flip, look.dpi))]
    if duplex == "manual":
        files.append(("-backs", Printout(sheets.backs(), outline.title, dpi=look.dpi)))
    summary = (
        f"{plural(len(copy.puzzles), 'task card')} of {units.sized(cards.shape)} and a rule card "
        f"on {plural(len(sheets.batches), 'sheet')} of {look.paper.name}, with the key. "
    )
    return [*files, *key_and_hints(outline, copy, look)], summary + how_to_print(duplex)


def as_paperback(
    outline: Outline,
    copy: Copy,
    look: Look,
    *,
    sizings: "Sequence[Sizing]",
    scale: float,
    author: str,
    hints: bool,
    has_cover: bool,
) -> tuple[Files, str]:
    from datetime import date

    from deckgen.document.paperback import paperback
    from deckgen.pages.paperback.cover import cover_page, spine_width
    from deckgen.pages.paperback.interior import interior

    with blaming("author"):  # A character that no font has is refused here.
        lines.width(author, look.style("strong"))
    book = paperback(outline, copy, look.say, author=author, year=date.today().year, hints=hints)
    inside = interior(book, sizings, replace(look, scale=scale))
    count, files = len(inside.pages), [("", inside)]
    size = f"{look.paper.width / INCH:.3g} x {look.paper.height / INCH:.4g} in"
    summary = f"{_puzzles_on(copy)}{plural(count, 'page')} of {size}, with no bleed."
    if has_cover:
        files.append(
            ("-cover", Printout([cover_page(book, count, look)], outline.title, None, look.dpi))
        )
        summary += f" The cover's spine is {spine_width(count) / INCH:.3f} in, for white paper."
    return files, summary


def _puzzles_on(copy: Copy) -> str:
    return f"{plural(len(copy.puzzles), 'puzzle')} on " if copy.puzzles else ""
