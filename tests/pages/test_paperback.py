"""A paperback, read back from its two PDFs and held against the printer's figures."""

import re

import numpy as np
import pypdfium2
import pytest

import deckgen
from deckgen.errors import OptionError
from tests.pages.inks import inks
from tests.support import assert_text_is_tidy, pdf_pixels, pdf_text_boxes, pdf_texts

INCH = 25.4


@pytest.fixture(scope="module")
def result():
    return deckgen.book("puzzle-book", paperback=True, author="Zoë O'Neil & <Co>", seed=1)


@pytest.fixture(scope="module")
def files(result):
    return result.files("b.pdf")


@pytest.fixture(scope="module")
def texts(files):
    return pdf_texts(files["b.pdf"])


def recipe(tmp_path, text):
    (tmp_path / "mine.toml").write_text(text)
    return tmp_path / "mine.toml"


def test_it_is_an_interior_and_a_cover(files, texts):
    assert list(files) == ["b.pdf", "b-cover.pdf"] and len(texts) % 2 == 0
    sizes = {size for size, _ in pdf_text_boxes(files["b.pdf"])}
    assert [*sizes.pop(), len(sizes)] == pytest.approx([6 * INCH, 9 * INCH, 0], abs=0.01)
    assert_text_is_tidy(files["b.pdf"], margin=INCH / 4)
    assert "Zoë O'Neil & <Co>" in texts[0]
    assert re.search(r"Copyright © 20\d\d Zoë O'Neil & <Co>", texts[1])
    assert not re.search(r"\bName\b|Sheet \w{6}|Page \d+ of", " ".join(texts))


def test_the_contents_name_the_pages_on_which_chapters_start(texts):
    titles = ("The Rules", "Warming Up", "A Sharper Eye", "Deep Water", "Fiendish", "Solutions")
    for title in titles:
        page = int(re.search(rf"{title} (\d+)", texts[2])[1])
        assert re.match(rf"(Chapter \d · Puzzles \d+–\d+ )?{title}", texts[page - 1])


def test_pages_are_numbered_throughout_at_the_outer_edge(files, texts):
    numbered = 0
    for number, ((width, height), boxes) in enumerate(pdf_text_boxes(files["b.pdf"]), 1):
        if folio := [box for box in boxes if box[1] > height - 15]:
            assert str(number) in texts[number - 1].split()[-6:]
            assert (folio[0][0] > width / 2) == (number % 2 == 1)
            numbered += 1
    assert numbered >= len(texts) - 7


def test_margins_are_mirrored(files, texts):
    inside = {}
    for number in range(1, len(texts) + 1):
        inked = np.flatnonzero(
            (pdf_pixels(files["b.pdf"], 25.4, number - 1) < 250).any(axis=(0, 2))
        )
        if inked.size:
            left, right = inked[0], 152 - inked[-1]
            near, far = (left, right) if number % 2 else (right, left)
            assert far >= 0.25 * INCH and near >= 0.375 * INCH
            inside[number % 2] = min(near, inside.get(number % 2, 99))
    assert inside[0] == pytest.approx(inside[1], abs=1.5) and inside[0] > 16


def test_a_hundred_varied_puzzles_rise_and_their_solutions_take_a_third(result, texts):
    puzzles = result.puzzles
    assert len({puzzle.code for puzzle in puzzles}) == 100
    assert len({(puzzle.kind, puzzle.task) for puzzle in puzzles}) >= 10
    found = [len(puzzle.cards) for puzzle in puzzles if puzzle.kind == "find"]
    assert found == sorted(found) and found[0] < found[-1]
    start = texts.index("Solutions")
    assert start % 2 == 0 and len(texts) - start <= len(texts) / 3
    back, front = " ".join(texts[start:]), " ".join(texts[:start])
    places = [back.index(puzzle.code) for puzzle in puzzles]
    assert places == sorted(places) and not any(puzzle.code in front for puzzle in puzzles)
    for puzzle, begins, ends in zip(puzzles, places, [*places[1:], None], strict=True):
        if puzzle.kind in ("find", "origin", "partition"):
            assert all(" ".join(answer) in back[begins:ends] for answer in puzzle.answers)


def test_the_cover_has_bleed_a_spine_and_room_for_a_barcode(files, texts):
    (((width, height), boxes),) = pdf_text_boxes(files["b-cover.pdf"])
    spine = len(texts) * 0.002252 * INCH
    assert (width, height) == pytest.approx((12.25 * INCH + spine, 9.25 * INCH), abs=0.01)
    fold = 6.125 * INCH
    assert all(min(b[0], b[1], width - b[2], height - b[3]) > 0.375 * INCH for b in boxes)
    on_spine = [box for box in boxes if box[2] > fold - 3 and box[0] < fold + spine + 3]
    assert len(texts) >= 79 and len(on_spine) == 2
    assert all(fold + INCH / 16 <= b[0] and b[2] <= fold + spine - INCH / 16 for b in on_spine)
    pixels = pdf_pixels(files["b-cover.pdf"], 100)
    assert (pixels[769:886, 389:586] == 255).all()
    assert (pixels[[1, 1, -2, -2], [1, -2, 1, -2]] < 100).all()


def test_a_thin_book_is_filled_up_and_has_a_bare_spine(tmp_path):
    mine = recipe(tmp_path, 'author = "Ada"\n[[section]]\npuzzle = "fano"\ncount = 2\n')
    result = deckgen.book(mine, paperback=True, paper="a5", hints=True)
    files = result.files("b.pdf")
    texts = pdf_texts(files["b.pdf"])
    assert len(texts) == 24 and texts[-1].startswith("Notes") and "24 pages" in result.notes[-1]
    assert texts.index("Hints") < texts.index("Solutions")
    assert pdf_texts(files["b-cover.pdf"])[0].count("Ada") == 1
    with pypdfium2.PdfDocument(files["b.pdf"]) as pdf:
        marks = [mark.get_title() for mark in pdf.get_toc()]
    assert marks[1:] == ["Contents", "The Fano Plane", "Hints", "Solutions"]


def test_a_thick_book_has_a_wider_inside_margin_and_a_huge_one_is_refused(tmp_path):
    def made(count):
        mine = recipe(
            tmp_path, '[[section]]\ntext = "Word"\nnew-page = true\nlines = 100\n' * count
        )
        return next(deckgen.book(mine, paperback=True).documents())[1].pages

    thin, thick = made(2), made(40)
    assert len(thin) <= 150 < len(thick) <= 300
    edges = [min(ink.left for ink in inks(pages[4])) for pages in (thin, thick)]
    assert edges[1] - edges[0] == pytest.approx(INCH / 8, abs=0.01)
    with pytest.raises(OptionError, match="at most 828"):
        made(200)


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"author": "Ada"}, "Add --paperback"),
        ({"paperback": True, "booklet": True}, "--booklet does not apply to --paperback"),
        ({"paperback": True, "variants": 2}, "--variants does not apply to --paperback"),
        ({"paperback": True, "paper": "a3"}, "Use --paper 6x9in"),
        ({"paperback": True, "paper": "9x6in"}, "Use --paper 6x9in"),
    ],
)
def test_options_that_do_not_go_together(options, words):
    with pytest.raises(OptionError, match=words):
        deckgen.book(**options)


def test_a_title_is_not_broken_within_a_word():
    cover = deckgen.book(paperback=True, title="Projective Planes").files("b.pdf")["b-cover.pdf"]
    assert "Projective Planes" in pdf_texts(cover)[0]
