"""The files of the forms other than a sheet of paper: slides, task cards and a paperback."""

from collections.abc import Callable, Iterator, Sequence, Sized
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from deckgen import units
from deckgen.document import keys
from deckgen.document.outline import Copy, Outline
from deckgen.errors import blaming
from deckgen.messages import Message, joined
from deckgen.pages.look import Look
from deckgen.pages.worksheet.keys import key_pages
from deckgen.scene import Printout
from deckgen.scene.geometry import Point
from deckgen.text import lines
from deckgen.units import INCH, CardShape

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
        rest, beside = list(key_and_hints(outline, copy, look)), Message("the key")
    else:
        plan = guide(outline, copy, starts, look.say, on_slides=True)
        rest, beside = [("-guide", guide_pages(plan, look))], Message("the leader's guide")
    made = puzzles_on(copy.puzzles, Message("{count:# slide|# slides}", count=len(shown.pages)))
    summary = Message(
        "{slides}, and {key} on {paper}. Show them full screen.",
        slides=made,
        key=beside,
        paper=look.paper.name,
    )
    return [("", shown), *rest], summary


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
    made = Message(
        "{cards:# task card|# task cards} of {size} and a rule card on {sheets:# sheet|# sheets} "
        "of {paper}, with the key.",
        cards=len(copy.puzzles),
        size=units.sized(cards.shape),
        sheets=len(sheets.batches),
        paper=look.paper.name,
    )
    return [*files, *key_and_hints(outline, copy, look)], joined([made, how_to_print(duplex)])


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
    summary: str = Message(
        "{pages} of {width:.3g} x {height:.4g} in, with no bleed.",
        pages=puzzles_on(copy.puzzles, so_many_pages(count)),
        width=look.paper.width / INCH,
        height=look.paper.height / INCH,
    )
    if has_cover:
        files.append(
            ("-cover", Printout([cover_page(book, count, look)], outline.title, None, look.dpi))
        )
        spine = Message(
            "The cover's spine is {width:.3f} in, for white paper.", width=spine_width(count) / INCH
        )
        summary = joined([summary, spine])
    return files, summary


def so_many_pages(count: int) -> str:
    return Message("{count:# page|# pages}", count=count)


def puzzles_on(puzzles: Sized, pages: str) -> str:
    """'12 puzzles on 3 pages', or just the pages if there are no puzzles."""
    if not puzzles:
        return pages
    return Message("{count:# puzzle|# puzzles} on {pages}", count=len(puzzles), pages=pages)
