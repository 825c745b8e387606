"""What makes a class set a quiz: points, sections, large print and the key as a workbook."""

import csv
import io

import openpyxl
import pypdfium2
import pytest

import deckgen
from tests.support import assert_text_is_tidy, pdf_texts

CLASS = """Name,ID,Section,Large print
Ann Lee,007,Period 10,
Bo Chen,008,Period 9,yes
=Cy(),009,Period 10,no
Di Roy,010,,
"""
RECIPE = """points = 2
[[section]]
puzzle = "complete"
count = 2
[[section]]
puzzle = "judge"
points = 0.5
"""


@pytest.fixture
def roster(tmp_path):
    (tmp_path / "class.csv").write_text(CLASS, "utf-8")
    return tmp_path / "class.csv"


def quiz(roster, **options):
    return deckgen.puzzle("complete", count=2, roster=roster, seed="s", paper="a4", **options)


def key_rows(files):
    return list(csv.DictReader(io.StringIO(files["q-key.csv"].decode("utf-8-sig"))))


def text_of(pdf):
    return " ".join(" ".join(pdf_texts(pdf)).split())


def test_points_are_printed_only_when_asked(roster):
    plain, worth = (quiz(roster, points=points).files("q.pdf") for points in (None, 1.5))
    assert "point" not in text_of(plain["q.pdf"]) and "Points 1" not in key_rows(plain)[0]
    assert text_of(worth["q.pdf"]).count("(1.5 points)") == 8
    assert text_of(worth["q.pdf"]).count("/ 3") == 4
    assert [row["Points 2"] for row in key_rows(worth)] == ["1.5"] * 4
    assert_text_is_tidy(worth["q.pdf"])


@pytest.mark.parametrize(
    ("typed", "points"),
    [(None, ["2", "2", "0.5"]), (True, ["2", "2", "0.5"]), (3, ["3", "3", "3"])],
)
def test_a_recipes_points_stay_unless_a_number_is_typed(tmp_path, typed, points):
    (tmp_path / "r.toml").write_text(RECIPE)
    files = deckgen.book(tmp_path / "r.toml", variants=1, points=typed).files("q.pdf")
    assert [key_rows(files)[0][f"Points {n}"] for n in (1, 2, 3)] == points
    assert f"/ {sum(map(float, points)):g}" in pdf_texts(files["q.pdf"])[0]


@pytest.mark.parametrize("points", [0, -1, "many", 0.001, "nan", 5000])
def test_points_that_make_no_sense_are_refused(points):
    with pytest.raises(deckgen.OptionError, match="--points takes a number"):
        deckgen.puzzle("complete", points=points)


def test_sections_label_sort_and_pick_without_changing_anyones_puzzles(roster):
    whole, ordered = quiz(roster), quiz(roster, by_section=True)
    assert [sheet.student.id for sheet in ordered.sheets] == ["008", "007", "009", "010"]
    assert set(ordered.sheets) == set(whole.sheets)
    assert quiz(roster, section="period 10").sheets == (whole.sheets[0], whole.sheets[2])
    assert quiz(roster, section="9").sheets == (whole.sheets[1],)
    files = whole.files("q.pdf")
    assert pdf_texts(files["q.pdf"])[0].count("Period 10") == 2
    assert "Period 9 · ID 008" in text_of(files["q-key.pdf"])
    assert [row["Section"] for row in key_rows(files)] == ["Period 10", "Period 9", "Period 10", ""]


def test_a_section_that_is_not_one_of_the_rosters_is_refused(roster):
    with pytest.raises(deckgen.OptionError, match="Choose from Period 9 or Period 10"):
        quiz(roster, section="Period")
    roster.write_text("Ann Lee\nBo Chen\n")
    with pytest.raises(deckgen.OptionError, match="has no sections"):
        quiz(roster, by_section=True)


@pytest.mark.parametrize("command", ["puzzle", "book"])
def test_one_student_gets_the_same_puzzles_in_large_print(roster, tmp_path, command):
    (tmp_path / "r.toml").write_text(RECIPE)

    def made():
        if command == "puzzle":
            return quiz(roster)
        return deckgen.book(tmp_path / "r.toml", roster=roster, seed="s", cover=False)

    def height(pdf, name):
        """Of the first letter of the name, on the page where it first is."""
        text = next(
            t for p in pypdfium2.PdfDocument(pdf) if (t := p.get_textpage()).search(name).get_next()
        )
        _, bottom, _, top = text.get_charbox(text.search("Name").get_next()[0])
        return top - bottom

    mixed = made()
    pdf = mixed.files("q.pdf")["q.pdf"]
    assert height(pdf, "Bo Chen") > 1.4 * height(pdf, "Ann Lee")
    assert height(pdf, "Di Roy") == pytest.approx(height(pdf, "Ann Lee"), abs=0.01)
    assert "1 in large print" in mixed.summary
    roster.write_text(CLASS.replace("yes", ""))
    assert made().sheets == mixed.sheets


def test_the_workbook_keeps_zeros_and_holds_no_formula(roster):
    files = quiz(roster, xlsx=True, points=2).files("q.pdf")
    sheet = openpyxl.load_workbook(io.BytesIO(files["q-key.xlsx"])).active
    assert [cell.value for cell in sheet["B"]] == ["ID", "007", "008", "009", "010"]
    assert (sheet["A4"].value, sheet["A4"].data_type) == ("=Cy()", "s")
    assert [cell.value for cell in sheet[2]] == [*list(key_rows(files)[0].values())[:-2], 2, 2]
    assert quiz(roster, xlsx=True, points=2).files("q.pdf") == files


def test_a_workbook_does_not_outlast_its_run(roster, tmp_path):
    quiz(roster, xlsx=True).save(tmp_path / "q.pdf")
    deckgen.puzzle("find", roster=roster).save(tmp_path / "q.pdf")
    assert sorted(p.name for p in tmp_path.glob("q*")) == ["q-key.csv", "q-key.pdf", "q.pdf"]
