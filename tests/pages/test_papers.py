"""Worksheets on small, wide and poster papers, as slips, and in large print."""

import re

import pytest

import deckgen
from deckgen import units
from deckgen.engine import registry
from tests.pages.inks import inks
from tests.support import assert_text_is_tidy, pdf_texts

KINDS = [kind.name for kind in registry.kinds()]


def pages(kind="find", part="", **options):
    result = deckgen.puzzle(kind, **{"seed": 1, "paper": "a4"} | options)
    return next(drawn.pages for name, drawn in result.documents() if name == part)


def texts(page):
    return [ink.text for ink in inks(page) if ink.text]


def cards(page):
    return [ink for ink in inks(page) if ink.kind == "card"]


@pytest.mark.parametrize(
    ("name", "size"),
    [
        ("a5", (148, 210)),
        ("A6", (105, 148)),
        ("a2", (420, 594)),
        ("a1", (594, 841)),
        ("half-letter", (139.7, 215.9)),
        ("Half Letter", (139.7, 215.9)),
        ("a4-wide", (297, 210)),
        ("letter landscape", (279.4, 215.9)),
        ("100x150mm-wide", (150, 100)),
    ],
)
def test_papers_by_name(name, size):
    paper = units.paper(name)
    assert (paper.width, paper.height) == size


@pytest.mark.parametrize("paper", ["4x6in", "6x4in", "a4-wide", "a3"])
@pytest.mark.parametrize("kind", KINDS)
def test_every_kind_fits_every_paper_with_a_puzzle_under_its_rule(kind, paper):
    result = deckgen.puzzle(kind, count=2, seed=1, paper=paper)
    size, drawn = units.paper(paper), dict(result.documents())
    assert result.puzzles[0].code in texts(drawn[""].pages[0])
    for page in (page for file in drawn.values() for page in file.pages):
        assert (page.width, page.height) == (size.width, size.height)
        for ink in inks(page):
            assert min(ink.left, ink.top, page.width - ink.right, page.height - ink.bottom) > 4.5


@pytest.mark.parametrize("paper", ["a2", "36x24in"])
@pytest.mark.parametrize("kind", KINDS)
def test_a_poster_is_one_full_page_in_large_type(kind, paper):
    (page,) = pages(kind, paper=paper)
    title = max((ink for ink in inks(page) if ink.text), key=lambda ink: ink.points)
    assert title.points > 60 and "Name" not in texts(page)
    assert (title.left + title.right) / 2 == pytest.approx(page.width / 2, abs=1)
    body = [ink for ink in inks(page) if ink.bottom < page.height * 0.93]
    assert max(ink.bottom for ink in body) > page.height * 0.68


def test_a_poster_takes_a_dozen_puzzles_on_one_page():
    assert len(pages(count=12, paper="a1")) == 1


@pytest.mark.parametrize("paper", ["a4", "letter", "a4-wide"])
@pytest.mark.parametrize("slips", [2, 4])
def test_each_slip_has_its_heading_name_line_rule_and_puzzle(slips, paper):
    result = deckgen.puzzle(count=8, slips=slips, paper=paper, seed=1)
    found = []
    for page in dict(result.documents())[""].pages:
        across = 2 if slips == 4 or page.width > page.height else 1
        width, height = page.width / across, page.height * across / slips
        held = {}
        for ink in inks(page):
            if ink.text or ink.kind == "card":
                place = (ink.top // height, ink.left // width)
                assert place == ((ink.bottom + 4) // height, (ink.right + 4) // width), (
                    "cut through"
                )
                held.setdefault(place, []).append(ink.text)
        found += [" ".join(held[place]) for place in sorted(held)]
    for slip, puzzle in zip(found, result.puzzles, strict=True):
        assert all(
            part in slip for part in ("Find the Quads", "Name", "Four cards are", puzzle.code)
        )
    assert_text_is_tidy(result.files("x.pdf")["x.pdf"], margin=4)


@pytest.mark.parametrize(("count", "names"), [(1, [4]), (2, [4]), (3, [3]), (5, [4, 1])])
def test_one_or_two_slips_repeat_to_fill_their_sheet(count, names):
    assert [texts(page).count("Name") for page in pages(count=count, slips=4)] == names


def test_a_class_shares_sheets_of_slips():
    drawn = pages("complete", variants=6, slips=4)
    versions = [[text for text in texts(page) if text.startswith("Version")] for page in drawn]
    assert versions == [[f"Version {n}" for n in some] for some in ((1, 2, 3, 4), (5, 6))]


def test_with_one_puzzle_a_page_each_page_stands_alone():
    result = deckgen.puzzle(count=3, per_page=1, seed=1)
    for text, puzzle in zip(pdf_texts(result.files("x.pdf")["x.pdf"]), result.puzzles, strict=True):
        assert all(part in text for part in ("Name", "Four cards are", "Not a quad", puzzle.code))
        assert "Page" not in text


@pytest.mark.parametrize("kind", ["find", "missing", "slide", "spot", "fano"])
def test_large_print_enlarges_the_type_and_the_rules_examples(kind):
    usual, large = (pages(kind, large_print=is_large)[0] for is_large in (False, True))
    rule, large_rule = (
        max(inks(page), key=lambda ink: len(ink.text) * (ink.top < 70)) for page in (usual, large)
    )
    assert large_rule.points == pytest.approx(1.5 * rule.points)
    example, large_example = (min(cards(page), key=lambda ink: ink.top) for page in (usual, large))
    assert large_example.right - large_example.left > 1.4 * (example.right - example.left)


@pytest.mark.parametrize("paper", ["a4", "letter", "a5"])
@pytest.mark.parametrize("seed", range(4))
def test_25_cards_share_the_first_page_with_the_rule(paper, seed):
    first = pages(cards=25, seed=seed, paper=paper)[0]
    assert set("ABCDEFGHIJKLMNOPQRSTUVWXY") <= set(texts(first))


def test_a_marking_key_has_the_same_columns_for_every_student():
    key = pages("complete", "-key", count=6, variants=40, deck="set")
    found = [ink for page in key for ink in inks(page) if ink.text.isdecimal()]
    assert len(found) == 240
    assert len({(ink.text, round(ink.right, 1)) for ink in found}) == 6


def test_a_guide_sets_narrow_answers_side_by_side():
    guide = dict(deckgen.book("little-ones", seed=1, paper="a4").documents())["-guide"]
    for page in guide.pages[1:]:
        assert any(card.left > page.width / 2 for card in cards(page))


def test_the_little_ones_pages_use_their_width():
    for page in dict(deckgen.book("little-ones", seed=1, paper="a4").documents())[""].pages[1:]:
        assert max(card.right for card in cards(page)) > 0.6 * page.width


def test_a_fano_planes_cards_are_as_large_as_the_loose_ones():
    widths = [card.right - card.left for card in cards(pages("fano")[0]) if card.top > 80]
    assert len(widths) >= 7 and min(widths) > 0.95 * max(widths)


@pytest.mark.parametrize(
    ("asked", "advice", "mended"),
    [
        ({"paper": "3x5in"}, "--paper a6", {"paper": "a6"}),
        ({"paper": "a5", "slips": 4}, "--slips 2", {"slips": 2}),
        ({"paper": "a6", "slips": 2}, "--paper a5", {"paper": "a5"}),
        ({"paper": "a4", "slips": 4, "cards": 25}, "--per-page 1", {"slips": None, "per_page": 1}),
        ({"paper": "6x4in", "kind": "slide", "large_print": True}, "--paper a5", {"paper": "a5"}),
    ],
)
def test_a_size_that_cannot_work_is_refused_with_one_that_would(asked, advice, mended):
    with pytest.raises(deckgen.OptionError, match=advice):
        pages(**asked)
    assert pages(**asked | mended)


@pytest.mark.parametrize("paper", ["a6", "a2"])
def test_too_many_to_a_page_is_refused_with_the_most_that_fit(paper):
    with pytest.raises(deckgen.OptionError) as refusal:
        pages(paper=paper, count=120, per_page=120)
    most = int(re.search(r"--per-page (\d+)", str(refusal.value))[1])
    assert len(pages(paper=paper, count=most, per_page=most)) == 1
    with pytest.raises(deckgen.OptionError):
        pages(paper=paper, count=most + 1, per_page=most + 1)
