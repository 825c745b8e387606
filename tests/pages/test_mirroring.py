"""Arabic pages, read back from their files: what is mirrored, and what keeps its direction."""

import numpy as np
import pytest

import deckgen
from deckgen.errors import InputError
from deckgen.readers.marking_record import read_record
from deckgen.readers.scans.pictures import around
from deckgen.readers.scans.pile import read_pile
from deckgen.text import fallback, lines, shaping
from tests import paper
from tests.pages.reading import read_cards, things
from tests.support import need, pdf_pixels

A4 = {"paper": "a4", "seed": 1}
SOCKS = ["100000", "010000", "110000", "001000", "101000", "011000", "111000"]


@pytest.fixture(autouse=True)
def arabic_font():
    need(fallback.font_for("بطاقة", "regular", None), "a font for Arabic")


def pdf(result, ending=""):
    return result.files("a.pdf")[f"a{ending}.pdf"]


def in_both(job, *arguments, **options):
    return [pdf(job(*arguments, lang=lang, **options)) for lang in ("en", "ar")]


def in_rows(cards):
    """From the top left, row by row."""
    return sorted(cards, key=lambda found: (round(found[0].middle[1]), found[0].left))


def test_a_worksheet_starts_at_the_right_and_its_cards_are_not_flipped():
    result = deckgen.puzzle("find", deck="socks", count=1, lang="ar", **A4)
    (puzzle,), source = result.puzzles, pdf(result)
    lettered = {label: (card, code) for card, label, code in read_cards(source, "socks")[0]}
    assert [lettered[label][1] for label in "ABC"] == [card.code for card in puzzle.cards[:3]]
    assert lettered["A"][0].left > lettered["B"][0].left > lettered["C"][0].left
    assert lettered["A"][0].right == pytest.approx(210 - 16, abs=0.5)
    code = next(thing for thing in things(source)[0] if thing.text == puzzle.code)
    assert code.left == pytest.approx(16, abs=0.5)


@pytest.mark.parametrize(
    ("cards", "options"),
    [
        (SOCKS, {"deck": "socks", "layout": "fano"}),
        (SOCKS, {"deck": "socks", "layout": "grid"}),
        ([f"{number:06b}" for number in range(0, 64, 4)], {"layout": "square"}),
        (["100000"], {"deck": "socks"}),
    ],
)
def test_a_board_or_a_card_is_the_same_picture(cards, options):
    english, arabic = map(pdf_pixels, in_both(deckgen.show, cards, **options))
    assert abs(english.astype(int) - arabic).mean() < 0.2


def test_a_slide_board_keeps_its_columns():
    boards = [
        [code for *_, code in in_rows(read_cards(source, "evenquads")[0])[-16:]]
        for source in in_both(deckgen.puzzle, "slide", count=1, **A4)
    ]
    assert len(set(boards[0])) == 16
    assert boards[0] == boards[1]


def test_cut_sheets_and_their_backs_do_not_move():
    english, arabic = in_both(deckgen.deck, "baby-socks", back=True, paper="a4")
    for page in (0, 1):
        cards = [pdf_pixels(source, 30, page)[15:-15, 8:-8] for source in (english, arabic)]
        assert np.array_equal(*cards)


@pytest.mark.parametrize("kind", ["find", "translate"])
def test_bubbles_are_recorded_where_they_are_printed(tmp_path, kind):
    options = {"variants": 1, "count": 2, "bubbles": True, "lang": "ar"}
    deckgen.puzzle(kind, **options, **A4).save(tmp_path / "quiz.pdf")
    record = read_record(tmp_path / "quiz-marking.json")
    right = paper.right_answers(record)
    pages = paper.marked_pages(tmp_path / "quiz.pdf", record, right)
    paper.save_pdf(tmp_path / "scan.pdf", [paper.scanned(p, paper.chance(1), 150) for p in pages])
    read = read_pile(record, [tmp_path / "scan.pdf"]).by_number.values()
    assert {bubble for page in read for bubble in page.reading.marked} == set(right)
    first = record.sheets[0].puzzles[0]
    if kind == "find":
        assert first.rows[0][0].x > first.rows[0][1].x
        assert around(first.bubbles).x < first.rows[0][-1].x - 20
    else:
        digits = [row[0].x for row in first.rows]
        assert len(digits) == 6
        assert digits == sorted(digits)


def test_slips_run_from_the_right():
    result = deckgen.puzzle("complete", count=4, slips=4, lang="ar", **A4)
    places = {thing.text: thing.left for thing in things(pdf(result))[0]}
    first, second = (places[puzzle.code] for puzzle in result.puzzles[:2])
    assert 105 < first < 150
    assert second == pytest.approx(first - 105, abs=1)


def test_a_booklet_opens_from_the_other_side():
    sources = in_both(deckgen.book, "little-ones", booklet=True, **A4)
    for source, half in zip(sources, (slice(None, None), slice(None, None, -1)), strict=True):
        back, cover = np.array_split(pdf_pixels(source, 20)[:60, half], 2, axis=1)
        assert (cover < 250).mean() > 2 * (back < 250).mean()


def test_a_paperback_is_bound_at_the_right():
    files = deckgen.book("little-ones", paperback=True, lang="ar", seed=1).files("a.pdf")
    for number, page in enumerate(things(files["a.pdf"])[4:8], 5):
        folio = max((t for t in page if t.text == str(number)), key=lambda thing: thing.top)
        assert (folio.left < 20) == (number % 2 == 1)
    # The barcode's white box is on the back, which is now the right half.
    front, back = np.array_split(pdf_pixels(files["a-cover.pdf"], 20)[-25:-12], 2, axis=1)
    assert (back.min(axis=2) > 250).mean() > 0.2 > (front.min(axis=2) > 250).mean()


@pytest.mark.parametrize(("lang", "package"), [("ar", "noto-core"), ("zh", "noto-cjk")])
def test_a_missing_font_is_refused_only_where_it_is_needed(tmp_path, monkeypatch, lang, package):
    monkeypatch.setattr(fallback, "font_folders", lambda: (str(tmp_path),))
    for cached in (lines._measured, lines.wrap, shaping._word):
        cached.cache_clear()
    result = deckgen.book("starter", lang=lang, **A4)
    assert result.files("a.json")
    assert deckgen.puzzle("find", lang=lang, **A4).files("a.html")
    advice = rf"(?s)^No installed.*--font.*apt install fonts-{package}.*Windows"
    with pytest.raises(InputError, match=advice):
        result.save(tmp_path / "a.pdf")
    assert not list(tmp_path.iterdir())
