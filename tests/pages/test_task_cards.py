"""Task cards, read back from the PDF: what lies behind each front when the sheet is turned."""

import ctypes
import re
from itertools import combinations

import numpy as np
import pypdfium2
import pytest

import deckgen
from deckgen.engine import registry
from deckgen.errors import OptionError
from tests.support import MM, is_quad, pdf_pixels, pdf_texts

TASKS = [(kind.name, task) for kind in registry.kinds() for task in kind.task_names or [None]]


def letters(pdf, page):
    """Each character, with its middle in mm from the top left and the way that its line runs."""
    with pypdfium2.PdfDocument(pdf) as document:
        sheet = document[page]
        text, found = sheet.get_textpage(), []
        for i in range(text.count_chars()):
            if (letter := text.get_text_range(i, 1)).strip():
                left, bottom, right, top = text.get_charbox(i)
                matrix = pypdfium2.raw.FS_MATRIX()
                pypdfium2.raw.FPDFText_GetMatrix(text, i, ctypes.byref(matrix))
                up = tuple(np.sign(np.round([matrix.c, -matrix.d], 4)))
                y = sheet.get_height() - (top + bottom) / 2
                found.append((letter, (left + right) / 2 / MM, y / MM, up))
        return found, sheet.get_width() / MM, sheet.get_height() / MM


def frames(pdf, page):
    """The boxes of the fronts' frames, from the pixels of their color."""
    blue = (np.abs(pdf_pixels(pdf, 127, page).astype(int) - (0x1F, 0x4E, 0x8C)).sum(axis=2)) < 60

    def sides(counts):
        places = np.flatnonzero(counts > 300)
        starts = places[np.diff(places, prepend=-9) > 3] / 5
        return list(zip(starts[::2], starts[1::2], strict=True))

    return [(x, y) for y in sides(blue.sum(axis=1)) for x in sides(blue.sum(axis=0))]


def within(found, box):
    (left, right), (top, bottom) = box
    return [each for each in found if left < each[1] < right and top < each[2] < bottom]


def spelled(found):
    return "".join(letter for letter, *_ in found)


@pytest.mark.parametrize(
    ("paper", "duplex", "size"),
    [
        ("a4", "long", None),
        ("letter", "short", None),
        ("letter", "manual", "94x128mm"),
        ("a4", "fold", None),
    ],
)
def test_behind_each_puzzle_is_its_own_answer_the_right_way_up(paper, duplex, size):
    result = deckgen.puzzle(
        "find", count=6, seed=5, as_cards=True, paper=paper, duplex=duplex, card_size=size
    )
    files, seen = result.files("c.pdf"), []
    puzzles = {puzzle["code"]: puzzle for puzzle in result.data()["puzzles"]}
    step = 1 if duplex in ("manual", "fold") else 2
    for page in range(0, len(pdf_texts(files["c.pdf"])), step):
        fronts, width, height = letters(files["c.pdf"], page)
        backs, *_ = letters(files.get("c-backs.pdf", files["c.pdf"]), page + step - 1)
        if duplex == "short":
            backs = [(c, x, height - y, (up[0], -up[1])) for c, x, y, up in backs]
        else:
            backs = [(c, width - x, y, (-up[0], up[1])) for c, x, y, up in backs]
        for box in frames(files["c.pdf"], page):
            front, back = within(fronts, box), within(backs, box)
            for code in (code for code in puzzles if code in spelled(front)):
                table = {card["label"]: card["attributes"] for card in puzzles[code]["cards"]}
                quads = {
                    "".join(four)
                    for four in combinations(table, 4)
                    if is_quad([table[label] for label in four])
                }
                assert set(re.findall(r"([A-I]{4})\1", spelled(back))) == quads
                assert f"{list(puzzles).index(code) + 1}Answer" in spelled(back)
                assert "Numbers" not in spelled(front)
                assert len({up for *_, up in front + back}) == 1
                seen.append(code)
    assert seen == list(puzzles)


def test_an_offset_moves_the_backs_alone():
    plain, moved = (
        deckgen.puzzle(seed=1, as_cards=True, back_offset=by).files("c.pdf")["c.pdf"]
        for by in (None, "2,-1")
    )
    assert letters(plain, 0) == letters(moved, 0)
    before, after = (next(c for c in letters(pdf, 1)[0] if c[0] == "N") for pdf in (plain, moved))
    assert (after[1] - before[1], after[2] - before[2]) == pytest.approx((2, -1), abs=0.01)


@pytest.mark.parametrize(("kind", "task"), TASKS)
def test_every_kind_has_room_for_its_reasons(kind, task):
    result = deckgen.puzzle(kind, task=task, difficulty="hard", seed=2, as_cards=True)
    front, back = pdf_texts(result.files("c.pdf")["c.pdf"])
    assert result.puzzles[0].code in front and "Answer" in back and "Answer" not in front
    assert not result.notes


def test_too_many_reasons_leave_the_answers_and_a_note():
    result = deckgen.puzzle(cards=16, seed=1, as_cards=True, card_size="5x4in")
    back = pdf_texts(result.files("c.pdf")["c.pdf"])[1]
    assert all("".join(answer) in back for answer in result.data()["puzzles"][0]["answers"])
    assert "just the answers" in result.notes[0]


def test_a_size_that_is_too_small_is_refused_with_one_that_works():
    with pytest.raises(OptionError, match="do not fit") as refusal:
        deckgen.puzzle("square", seed=1, as_cards=True, card_size="mini").files()
    size = re.search(r"--card-size (\w+)", str(refusal.value))[1]
    assert deckgen.puzzle("square", seed=1, as_cards=True, card_size=size).files()


@pytest.mark.parametrize("duplex", ["long", "fold"])
def test_a_paper_that_is_too_small_is_refused_with_one_that_works(duplex):
    with pytest.raises(OptionError, match="A6 has no room") as refusal:
        deckgen.puzzle(seed=1, as_cards=True, duplex=duplex, paper="a6").files()
    paper = re.search(r"--paper ([\w-]+)", str(refusal.value))[1]
    assert deckgen.puzzle(seed=1, as_cards=True, duplex=duplex, paper=paper).files()


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"duplex": "short"}, "Add --as-cards"),
        ({"as_cards": True, "card_size": "round"}, "is a rectangle"),
        ({"as_cards": True, "variants": 3}, "--variants does not apply to --as-cards"),
        ({"as_cards": True, "duplex": "fold", "back_offset": "1,1"}, "prints on one side"),
    ],
)
def test_options_that_do_not_go_together(options, words):
    with pytest.raises(OptionError, match=words):
        deckgen.puzzle(**options)
