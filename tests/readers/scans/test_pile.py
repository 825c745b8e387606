import subprocess
import sys
import tracemalloc
import zipfile
from dataclasses import dataclass

import numpy as np
import pypdfium2
import pytest
from PIL import Image, ImageDraw, ImageOps

import deckgen
from deckgen import report
from deckgen.errors import InputError
from deckgen.readers.marking_record import read_record
from deckgen.readers.scans.pictures import around, straightened
from deckgen.readers.scans.pile import is_scan, read_pile
from tests import paper, scan_trials
from tests.support import program


@dataclass
class Quiz:
    """Two students with two pages each, all answered rightly."""

    folder: object
    record: object
    right: dict
    pages: list
    scans: list

    def written(self, deeds, hand=paper.Hand()):  # noqa: B008
        """The first page, with these deeds too."""
        own = {b: deed for b, deed in (self.right | deeds).items() if b.page == 1 and deed}
        return paper.written(paper.printed(self.folder / "quiz.pdf", 1), own, hand, paper.chance(1))

    def read(self, path, *pictures):
        paper.save_pdf(path / "scans.pdf", pictures)
        return read_pile(self.record, [path / "scans.pdf"])

    def assert_right(self, pile, pages=(1, 2, 3, 4)):
        assert list(pile.by_number) == list(pages)
        for number, page in pile.by_number.items():
            assert page.reading.marked == {b for b in self.right if b.page == number}
            assert not page.reading.doubts

    def bubble(self, is_right):
        return next(
            b for b in self.record.sheets[0].puzzles[0].rows[1] if (b in self.right) == is_right
        )


@pytest.fixture(scope="module")
def quiz(tmp_path_factory):
    folder = tmp_path_factory.mktemp("quiz")
    (folder / "names.txt").write_text("Ada Amsel\nBo Berg\n")
    options = {"count": 4, "per_page": 2, "seed": 1, "paper": "a4", "bubbles": True}
    deckgen.puzzle("find", roster=folder / "names.txt", **options).save(folder / "quiz.pdf")
    record = read_record(folder / "quiz-marking.json")
    right = paper.right_answers(record)
    pages = list(paper.marked_pages(folder / "quiz.pdf", record, right))
    scans = [paper.scanned(page, paper.chance(n), 150) for n, page in enumerate(pages)]
    return Quiz(folder, record, right, pages, scans)


def small(page):
    return page.resize((1240, 1754), Image.Resampling.BILINEAR)


@pytest.mark.parametrize("way", ["scans", "photos"])
def test_simulated_classes_are_read_without_a_guess(way, tmp_path_factory):
    folder = tmp_path_factory.getbasetemp()
    counts = [scan_trials.trial(way, seed, folder, pages=4)[0] for seed in (700, 701, 703)]
    total = sum(counts[1:], counts[0])
    assert total["identified"] == total["pages"] == 12
    assert total["puzzles"] > total["clean"] > 40
    assert total["misread"] == 0 and total["flagged"] <= 2


@pytest.mark.parametrize("seed", [1053, 2026], ids=["a long slip", "a cross crossed out"])
def test_an_odd_mark_is_in_doubt_where_a_row_takes_any_number(seed, tmp_path_factory):
    counts, _ = scan_trials.trial("scans", seed, tmp_path_factory.getbasetemp())
    assert counts["misread"] == 0 < counts["puzzles"]


@pytest.mark.parametrize(("mode", "count"), [("L", 0), ("1", 1)])
def test_black_and_white_scans_get_one_warning(quiz, tmp_path, mode, count):
    scans = [scan.convert(mode, dither=Image.Dither.NONE) for scan in quiz.scans[:2]]
    with report.collecting(notes := []):
        assert len(quiz.read(tmp_path, *scans).pages) == 2
    assert sum("scan again in gray" in note for note in notes) == count


def test_any_order_any_way_up_and_blank_backs(quiz, tmp_path):
    # The front shows through the back, codes and all.
    back = ImageOps.mirror(quiz.scans[0]).point(lambda level: 215 + level * 40 // 255)
    turned = [quiz.scans[n].rotate(90 * n, expand=True) for n in (3, 0, 2, 1)]
    pile = quiz.read(tmp_path, *turned[:2], back, *turned[2:], Image.new("1", (1240, 1754), 1))
    quiz.assert_right(pile)
    assert pile.problems == []
    assert str(pile.by_number[3].place) == "page 4 of scans.pdf"


def test_a_tiff_a_folder_and_a_zip_together_and_none_is_changed(quiz, tmp_path):
    faxed = [paper.scanned(page, paper.chance(5), 200, True) for page in quiz.pages[:2]]
    paper.save_tiff(tmp_path / "SCAN.TIF", faxed)
    (tmp_path / "photos" / "more").mkdir(parents=True)
    (tmp_path / "photos" / ".DS_Store").write_bytes(b"\0")
    photo = paper.photographed(quiz.pages[2], paper.chance(1), 2).convert("RGB")
    photo.save(tmp_path / "photos" / "more" / "IMG 1.JPG")
    with zipfile.ZipFile(tmp_path / "late.zip", "w") as archive:
        archive.writestr("late.jpg", paper.jpeg(quiz.scans[3]))
    before = {path: path.read_bytes() for path in tmp_path.rglob("*") if path.is_file()}
    paths, steps = sorted(tmp_path.iterdir()), []
    with report.watching(lambda *step: steps.append(step[1:])):
        pile = read_pile(quiz.record, paths)
    quiz.assert_right(pile)
    assert pile.problems == [] and all(map(is_scan, paths)) and not is_scan("answers.csv")
    assert steps[-5:] == [(done, 4) for done in range(5)]
    assert before == {path: path.read_bytes() for path in tmp_path.rglob("*") if path.is_file()}


def test_sheets_that_were_filled_in_on_a_screen(quiz, tmp_path):
    pile = read_pile(quiz.record, [quiz.folder / "quiz.pdf"])
    assert len(pile.pages) == 4 and not pile.problems
    assert not any(page.reading.marked or page.reading.doubts for page in pile.pages)


@pytest.mark.parametrize("style", ["fill", "tick", "cross"])
def test_marks_that_were_taken_back_or_are_faint_are_in_doubt(quiz, tmp_path, style):
    rows = quiz.record.sheets[0].puzzles[0].rows
    crossed, erased = (next(b for b in row if b not in quiz.right) for row in (rows[0], rows[2]))
    faint = next(b for b in rows[3] if b in quiz.right)
    page = quiz.written({crossed: "crossed out", faint: "faint"}, paper.Hand(style, True, 0.7))
    smear = paper.written(page, {erased: "mark"}, paper.Hand(style, True, 0.22), paper.chance(2))
    pile = quiz.read(tmp_path, paper.scanned(smear, paper.chance(3)))
    doubts = pile.reading(0, 0).doubts
    assert (doubts[crossed], doubts[faint], doubts[erased]) == ("crossed out", "faint", "faint")
    assert not pile.reading(0, 1).doubts


def test_black_and_white_may_have_lost_a_light_mark(quiz, tmp_path):
    page = quiz.written({quiz.bubble(True): None})
    in_gray, faxed = (paper.scanned(page, paper.chance(1), 200, is_fax) for is_fax in (False, True))
    assert not quiz.read(tmp_path, in_gray).reading(0, 0).doubts
    assert list(quiz.read(tmp_path, faxed).reading(0, 0).doubts.values()) == ["too few"]


@pytest.mark.parametrize("shade", [255, 120, 10], ids=["glare", "thumb", "black"])
def test_a_bubble_that_cannot_be_seen_is_in_doubt(quiz, tmp_path, shade):
    page, hidden = quiz.pages[0].copy(), quiz.bubble(True)
    center = hidden.x * paper.DOTS, hidden.y * paper.DOTS
    ImageDraw.Draw(page).circle(center, 9 * paper.DOTS, shade)
    assert hidden in quiz.read(tmp_path, small(page)).reading(0, 0).doubts


def test_a_circled_bubble_is_in_doubt(quiz, tmp_path):
    page, bubble = quiz.pages[0].copy(), quiz.bubble(False)
    center = bubble.x * paper.DOTS, bubble.y * paper.DOTS
    ImageDraw.Draw(page).circle(center, 3.3 * paper.DOTS, None, 40, 4)
    assert bubble in quiz.read(tmp_path, small(page)).reading(0, 0).doubts


def test_one_corner_may_be_torn_off_but_not_two(quiz, tmp_path):
    page = quiz.pages[0].copy()
    page.paste(255, (0, 0, 250, 200))
    quiz.assert_right(quiz.read(tmp_path, paper.scanned(page, paper.chance(1))), [1])
    quiz.assert_right(quiz.read(tmp_path, paper.photographed(page, paper.chance(1))), [1])
    page.paste(255, (0, 0, page.width, 200))
    pile = quiz.read(tmp_path, small(page))
    assert not pile.pages and "Ada Amsel's sheet, but too few of its corners" in pile.problems[0]


def test_two_pages_in_one_picture_and_a_third_underneath(quiz, tmp_path):
    desk = Image.new("L", (2600, 2000), 90)
    for number, place in ((2, (20, 0)), (0, (20, 220)), (1, (1320, 200))):
        desk.paste(small(quiz.pages[number]), place)
    pile = quiz.read(tmp_path, desk)
    quiz.assert_right(pile, [1, 2])
    assert pile.problems == []


def test_pages_missing_doubled_foreign_and_without_a_code(quiz, tmp_path):
    other = deckgen.puzzle("find", variants=1, seed=2, bubbles=True).files("o.pdf")
    strangers = [small(paper.printed(other[name], 1)) for name in ("o.pdf", "o-key.pdf")]
    pile = quiz.read(tmp_path, quiz.scans[0], quiz.scans[0].rotate(180), *strangers)
    quiz.assert_right(pile, [1])
    assert pile.problems == [
        "page 1 of Ada Amsel's sheet came in twice: "
        "as page 1 of scans.pdf and as page 2 of scans.pdf",
        "page 3 of scans.pdf is from another quiz, or from another printing of this one",
        "page 4 of scans.pdf has no code",
        "page 2 of Ada Amsel's sheet is missing",
    ]
    assert pile.reading(0, 2) is None and pile.reading(1, 0) is None


def test_two_scans_that_differ_are_in_doubt(quiz, tmp_path):
    changed = {quiz.bubble(True): None, quiz.bubble(False): "mark"}
    pile = quiz.read(tmp_path, quiz.scans[0], small(quiz.written(changed)))
    assert pile.reading(0, 0).doubts == dict.fromkeys(changed, "doubled")


def test_damaged_files_are_named_and_the_rest_are_read(quiz, tmp_path):
    paper.save_pdf(tmp_path / "good.pdf", quiz.scans[2:])
    paper.save_tiff(tmp_path / "cut.tif", quiz.scans[:2])
    whole = (tmp_path / "cut.tif").read_bytes()
    damaged = {
        "cut.tif": whole[: len(whole) * 3 // 4],
        "cut.jpg": paper.jpeg(quiz.scans[1])[:9000],
        "cut.pdf": (tmp_path / "good.pdf").read_bytes()[:9000],
        "empty.png": b"",
        "notes.txt": b"Marked on Friday",
        "cut.zip": b"PK\3\4",
    }
    for name, data in damaged.items():
        (tmp_path / name).write_bytes(data)
    Image.new("L", (1, 1)).save(tmp_path / "dot.png")
    Image.new("L", (3000, 2)).save(tmp_path / "line.png")
    Image.new("L", (900, 1200)).save(tmp_path / "pocket.png")
    (tmp_path / "folder").mkdir()
    pile = read_pile(quiz.record, sorted(tmp_path.iterdir()))
    quiz.assert_right(pile, [1, 3, 4])
    for name in (*damaged, "dot.png", "line.png", "pocket.png", "folder"):
        assert sum(name in problem for problem in pile.problems) == 1, name


def test_a_locked_pdf_says_so_and_a_wrong_name_is_refused(quiz, tmp_path):
    locking = ["--encrypt", "a", "b", "256", "--", quiz.folder / "quiz.pdf", tmp_path / "x.pdf"]
    subprocess.run([program("qpdf"), *locking], check=True)
    assert read_pile(quiz.record, [tmp_path / "x.pdf"]).problems == [
        "x.pdf is locked by a password"
    ]
    with pytest.raises(InputError, match=r"Did you mean 'x\.pdf'"):
        read_pile(quiz.record, [tmp_path / "y.pdf"])


def test_no_pixels_are_kept(quiz, tmp_path):
    paper.save_pdf(tmp_path / "one.pdf", quiz.scans[:1])

    def peak(count):
        with pypdfium2.PdfDocument.new() as pdf, pypdfium2.PdfDocument(tmp_path / "one.pdf") as one:
            pdf.import_pages(one, [0] * count)
            pdf.save(tmp_path / "many.pdf")
        tracemalloc.start()
        assert len(read_pile(quiz.record, [tmp_path / "many.pdf"]).problems) == count
        most = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        return most

    few = peak(2)
    assert peak(18) < few + 1_000_000  # One page has twice that.


def test_a_curled_photo_is_shown_flat_and_without_its_shadow(quiz, tmp_path):
    (tmp_path / "1.jpg").write_bytes(paper.jpeg(paper.photographed(quiz.pages[0], paper.chance(4))))
    (page,) = read_pile(quiz.record, [tmp_path]).pages
    bubbles = list(quiz.record.sheets[0].puzzles[1].bubbles)
    whole, box = straightened(page, dots=3), around(bubbles)
    assert whole.shape == (891, 630, 1)
    for picture, left, top, dots in ((whole, 0, 0, 3), (straightened(page, box), box.x, box.y, 6)):
        for b in bubbles:
            x, y = round((b.x - left) * dots), round((b.y - top) * dots)
            middle = np.mean(picture[y - dots : y + dots, x - dots : x + dots])
            assert middle < 150 if b in quiz.right else middle > 220
    (tmp_path / "1.jpg").unlink()
    with pytest.raises(InputError, match=r"Cannot read 1\.jpg again"):
        straightened(page)


def test_without_a_finder_of_codes_it_says_so(quiz, monkeypatch):
    monkeypatch.setitem(sys.modules, "zxingcpp", None)
    with pytest.raises(InputError, match="installed deckgen"):
        read_pile(quiz.record, [quiz.folder / "quiz.pdf"])
