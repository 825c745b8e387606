"""Every ready-made book on every paper: full pages, no stranded heading or answer line."""

import math
from itertools import pairwise

import pytest

import deckgen
from deckgen import units
from deckgen.inputs.lessons import LESSONS
from tests.pages.inks import columns

PAPERS = [*units.PAPERS, "4x6in", "6x9in", "24x36in", "6x4in", "a5-wide", "letter-wide", "36x24in"]


@pytest.fixture(scope="module", params=[(n, p) for n in LESSONS for p in PAPERS], ids="-".join)
def printed(request):
    """The columns of the handout after its cover, and those of the guide."""
    name, paper = request.param
    return book_columns(name, paper=paper)


def book_columns(name, seed=1, **options):
    book = deckgen.book(name, seed=seed, **options)
    drawn = dict(book.documents())
    look = book._pages(book._look.locale)._look
    return columns(drawn[""].pages[1:], look), columns(
        drawn["-guide"].pages, book._look.in_columns()
    )


def half_empty(found):
    return [
        (a.place, round(a.fill, 2))
        for a, b in pairwise(found)
        if a.fill < 0.49 and not b.starts_chapter
    ]


def stranded(found):
    """Headings with nothing under them, and chapters that open with words and half a blank page."""
    faults = []
    for column, after in pairwise(found):
        for heading in column.headings:
            under = [i for i in column.inks if i.top > heading.bottom and i.kind != "line"]
            has_cards = any(ink.kind == "card" for ink in under)
            if not under or not (has_cards or after.starts_chapter or column.fill >= 0.49):
                faults.append((column.place, heading.text))
    return faults


def misplaced_lines(found):
    """Runs of lines to write on that are nearer to what follows than to what they answer."""
    faults = []
    for column in found:
        others = [ink for ink in column.inks if ink.kind != "line"]
        for first, last in column.line_runs():
            # A caption level with a line is part of the blank, not of the question.
            above = [
                i
                for i in others
                if i.bottom < first.top - 3 * column.zoom
                or (i.kind == "card" and i.top < first.top)
            ]
            below = [
                i
                for i in others
                if i.top > last.top and i.text and i.left < last.right and i.right > last.left
            ]
            if above and below and gap(first, above) > gap(last, below):
                faults.append((column.place, round(first.top), gap(first, above), gap(last, below)))
    return faults


def gap(line, inks):
    return min(
        math.hypot(
            max(0, ink.left - line.right, line.left - ink.right),
            max(0, ink.top - line.top, line.top - ink.bottom),
        )
        for ink in inks
    )


def test_no_page_but_a_chapters_last_is_under_half_full(printed, request):
    handout, guide = printed
    assert half_empty(handout) == []
    # Three boards of a slide fill a page this low, and would be illegible on the rest of another.
    if request.node.callspec.id != "puzzle-book-6x4in":
        assert half_empty(guide) == []


def test_no_heading_is_stranded(printed):
    assert [stranded(file) for file in printed] == [[], []]


def test_lines_to_write_on_are_nearest_to_their_own_question(printed):
    assert misplaced_lines(printed[0]) == []


@pytest.mark.parametrize("paper", ["a4", "half-letter"])
@pytest.mark.parametrize("name", LESSONS)
def test_large_print_too(name, paper):
    handout, _ = book_columns(name, paper=paper, large_print=True)
    assert half_empty(handout) + stranded(handout) + misplaced_lines(handout) == []


@pytest.mark.parametrize("paper", ["a4", "a5"])
@pytest.mark.parametrize("kind", ["judge", "slide", "spot", "noquad"])
def test_a_worksheets_lines_too(kind, paper):
    sheet = deckgen.puzzle(kind, count=8, seed=1, paper=paper)
    found = columns(dict(sheet.documents())[""].pages, sheet._look)
    assert misplaced_lines(found) + half_empty(found) == []
