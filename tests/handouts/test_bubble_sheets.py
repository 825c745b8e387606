import json
import re

import numpy as np
import pytest
import zxingcpp

import deckgen
from deckgen.engine import registry
from deckgen.handouts.bubble_sheets import KINDS_THAT_WORK
from deckgen.inputs.codes import open_code
from deckgen.pages.look import Look
from deckgen.readers.marking_record import read_record
from tests import paper
from tests.support import DATA, pdf_pixels, pdf_texts

OWN, ITEMS = DATA / "format-1" / "deck.toml", DATA / "format-1" / "items.toml"
RUNS = {
    "find": {"count": 3},
    "find many": {"cards": 14, "answers": 20},
    "find wide": {"deck": "set", "cards": 18, "paper": "a5"},
    "find large": {"large_print": True, "theme": "mono", "difficulty": "hard"},
    "missing": {"deck": "socks"},
    "noquad remove": {"task": "remove", "count": 4, "codes": True, "qr": "https://example.org"},
    "noquad extend": {"task": "extend", "points": 2},
    "noquad largest": {"task": "largest", "paper": "a3"},
    "complete": {"deck": "set", "count": 3, "paper": "half-letter"},
    "complete small": {"deck": "evenquads-32"},
    "complete own": {"deck": OWN},
    "complete items": {"deck": ITEMS},
    "judge": {"count": 4, "theme": "mono"},
    "judge socks": {"deck": "socks", "count": 4},
    "origin": {},
    "packed": {},
    "partition": {"paper": "letter"},
    "square": {"difficulty": "hard"},
    "fano": {},
    "translate bits": {"target": "bits", "deck": "set"},
    "translate grid": {"target": "grid"},
    "translate twin": {"target": "socks"},
}


def saved(folder, make, *what, **options):
    options = {"variants": 1, "seed": 1, "bubbles": True} | options
    make(*what, **options).save(folder / "quiz.pdf")
    return folder / "quiz.pdf", read_record(folder / "quiz-marking.json")


def assert_rings_stand_clear(pdf, record):
    """On the page itself: a ring where the record says, nothing in it, and nothing close by."""
    angles, dots = np.linspace(0, 2 * np.pi, 48), 200 / 25.4
    for sheet in record.sheets:
        bubbles = [bubble for puzzle in sheet.puzzles for bubble in puzzle.bubbles]
        assert len(set(bubbles)) == len(bubbles)
        for page in {bubble.page for bubble in bubbles}:
            pixels = pdf_pixels(pdf, 200, page - 1).min(2)
            x, y, r = np.array([(b.x, b.y, b.r) for b in bubbles if b.page == page]).T[..., None]

            def at(share, pixels=pixels, x=x, y=y, r=r):
                down, across = y + share * r * np.sin(angles), x + share * r * np.cos(angles)
                return pixels[(down * dots).astype(int), (across * dots).astype(int)]

            assert np.min([at(0.95), at(1), at(1.05)], axis=0).max() < 160
            assert min(at(share).min() for share in (0, 0.4, 0.75, 1.25, 1.45, 1.6)) > 250


def assert_bubbles_take_the_answers(record):
    for printed in (puzzle for sheet in record.sheets for puzzle in sheet.puzzles):
        puzzle = open_code(printed.code, *record.decks or [None], Look())
        assert [list(answer) for answer in printed.answers] == puzzle.answers
        right = paper.bubbles_for(printed, printed.answers)
        assert puzzle.check(printed.given(right))
        assert not puzzle.check(printed.given(set(printed.bubbles)))
        assert not puzzle.check(printed.given(right - {min(right, key=lambda b: (b.y, b.x))}))


@pytest.mark.parametrize("name", RUNS)
def test_bubbles_are_where_the_record_says_and_take_the_answer(name, tmp_path):
    pdf, record = saved(tmp_path, deckgen.puzzle, name.split()[0], **RUNS[name])
    assert_rings_stand_clear(pdf, record)
    assert_bubbles_take_the_answers(record)


@pytest.mark.parametrize("options", [{}, {"paper": "a5"}], ids=str)
def test_a_book_has_bubbles_under_its_puzzles_and_not_its_examples(options, tmp_path):
    pdf, record = saved(tmp_path, deckgen.book, "starter", **options)
    assert_rings_stand_clear(pdf, record)
    assert_bubbles_take_the_answers(record)


def test_the_record_has_the_published_form(tmp_path):
    (tmp_path / "class.csv").write_text("Name,ID,Section\nAda,007,A\nBo,008,B\n")
    saved(tmp_path, deckgen.puzzle, "find", variants=None, roster=tmp_path / "class.csv", points=3)
    data = json.loads((tmp_path / "quiz-marking.json").read_text())
    first, second = data["sheets"]
    assert (data["format"], first["student"]) == (1, {"name": "Ada", "id": "007"})
    (puzzle,) = second["puzzles"]
    assert (second["section"], puzzle["points"]) == ("B", 3)
    assert len(puzzle["rows"]) == len(puzzle["answers"])
    for row in puzzle["rows"]:
        assert [bubble["value"] for bubble in row] == list("ABCDEFGHI")
        assert all(bubble.keys() == {"value", "page", "x", "y", "r"} for bubble in row)
        assert {bubble["page"] for bubble in row} == {3}  # A blank back comes between.


def test_every_page_has_four_codes_that_tell_only_which_it_is(tmp_path):
    pdf, record = saved(tmp_path, deckgen.book, "starter", variants=2)
    pages = [page for sheet in record.sheets for page in sheet.pages]
    assert len({page.id for page in pages}) == len(pages)
    for page in (pages[0], pages[2], pages[-1]):
        texts = [code.text for code in zxingcpp.read_barcodes(pdf_pixels(pdf, 100, page.page - 1))]
        assert sorted(texts) == [page.code(corner) for corner in range(4)]
        assert re.fullmatch("DG[A-Z2-7]{12}0", min(texts))


def test_a_latecomer_changes_no_other_page_but_another_paper_does(tmp_path):
    def ids(names, **options):
        (tmp_path / "names.txt").write_text("\n".join(names))
        roster = {"variants": None, "roster": tmp_path / "names.txt"}
        _, record = saved(tmp_path, deckgen.puzzle, "complete", **roster, **options)
        return {page.id for sheet in record.sheets for page in sheet.pages}

    two = ids(["Bo Berg", "Cy Cole"])
    assert two < ids(["Ada Amsel", "Bo Berg", "Cy Cole"])
    assert not two & ids(["Bo Berg", "Cy Cole"], paper="legal")


def test_the_sheet_says_how_to_take_a_mark_back(tmp_path):
    pdf, _ = saved(tmp_path, deckgen.puzzle, "judge")
    assert "To take one back, rub it out" in pdf_texts(pdf)[0]


def test_saving_twice_gives_one_record_and_a_stale_one_goes(tmp_path):
    result = deckgen.puzzle("complete", variants=2, seed=1, bubbles=True)
    assert result.files("q.pdf") == result.files("q.pdf")
    result.save(tmp_path / "q.pdf")
    deckgen.puzzle("complete", variants=2, seed=2).save(tmp_path / "q.pdf")
    assert not (tmp_path / "q-marking.json").exists()


def test_the_refusal_names_just_the_kinds_that_work():
    for kind in registry.kinds():
        for task in kind.task_names or [None]:
            is_named = bool(re.search(rf"\b{kind.name}\b", KINDS_THAT_WORK)) and task != "build"
            try:
                deckgen.puzzle(kind.name, task=task, variants=1, seed=1, bubbles=True)
            except deckgen.OptionError as error:
                assert not is_named and KINDS_THAT_WORK in str(error)
            else:
                assert is_named


@pytest.mark.parametrize(
    "command, words",
    [
        ("puzzle find", "--roster"),
        ("puzzle missing --deck spot-it --variants 2", "They work for complete"),
        ("puzzle complete --variants 2 --slips 2", "--slips"),
        ("puzzle find --variants 2 --paper a6", "--paper a5"),
        ("book starter --variants 2 --booklet", "--booklet"),
    ],
)
def test_what_cannot_be_scanned_is_refused(cli, command, words):
    ran = cli(*command.split(), "--bubbles")
    assert ran.status == 2 and words in ran.err


@pytest.mark.parametrize("kind", ["find", "complete", "missing", "origin"])
def test_a_sheet_on_which_only_bubbles_count_asks_for_no_writing(tmp_path, kind):
    def asks_to_write(pdf):
        return re.search("Write|Draw", " ".join(pdf_texts(pdf)))

    assert asks_to_write(deckgen.puzzle(kind, seed=1).files("x.pdf")["x.pdf"])
    assert not asks_to_write(saved(tmp_path, deckgen.puzzle, kind)[0])
