"""The marking screen, in a browser."""

import io

import openpyxl
import pytest

from deckgen.readers.marking_record import read_record
from tests import paper
from tests.quizzes import canvas_export, class_quiz, rows_of, typed, write_rows
from tests.studio.using import choose_files, downloaded, drop, expect, settle


def give(page, folder, **files):
    for key, name in files.items():
        drop(page, key, name, (folder / name).read_bytes())
        expect(page.locator(f"#field-{key} .zone.filled")).to_be_visible()
        settle(page)


def gradebook(page):
    (data,) = downloaded(page, "#gradebook").values()
    return [row[-1] for row in rows_of(data)[3:-1]]


def test_a_doubtful_mark_is_seen_and_settled_and_a_late_paper_is_added(page, studio, tmp_path):
    class_quiz(tmp_path, canvas_export(3), bubbles=True)
    record = read_record(tmp_path / "quiz-marking.json")
    deeds, unsure = paper.right_answers(record), record.sheets[1].puzzles[0]
    deeds[next(bubble for bubble in unsure.rows[0] if bubble not in deeds)] = "crossed out"
    pages = paper.marked_pages(tmp_path / "quiz.pdf", record, deeds)
    *scans, late = (paper.scanned(each, paper.chance(1), dpi=150) for each in pages)
    paper.save_pdf(tmp_path / "scan.pdf", scans)
    page.goto(studio)
    page.get_by_role("link", name="Mark", exact=True).click()
    page.wait_for_url(f"{studio}/mark")
    give(page, tmp_path, record="quiz-marking.json", files="scan.pdf", roster="class.csv")
    expect(page.locator("#summary")).to_contain_text("Marked 2 of 3 students. 1 answer needs")
    page.locator(".doubt img").evaluate("(image) => image.decode()")
    assert page.locator(".doubt circle").count() == 1
    assert gradebook(page) == ["2", "", ""]

    meant = page.get_by_role("button", name=" ".join(unsure.answers[0]), exact=True)
    page.locator(".readings button").filter(has_not_text=meant.inner_text()).first.click()
    assert gradebook(page) == ["2", "1.5", ""]
    meant.click()
    expect(meant).to_have_attribute("aria-pressed", "true")

    paper.save_pdf(tmp_path / "scan.pdf", [late])
    choose_files(page, "files", {"scan.pdf": (tmp_path / "scan.pdf").read_bytes()})
    expect(page.locator("#summary")).to_have_text("Marked 3 of 3 students.")
    files = downloaded(page)
    assert sorted(files) == ["marks-feedback.pdf", "marks-gradebook.csv", "marks.xlsx"]
    sheet = openpyxl.load_workbook(io.BytesIO(files["marks.xlsx"]))["Marks"]
    assert [cell.value for cell in sheet["E"]] == ["Score", 2, 2, 2]


@pytest.mark.parametrize("width", [1280, 360])
def test_a_class_of_84_types_its_answers(page, studio, tmp_path, width):
    quiz = class_quiz(tmp_path, canvas_export(), count=1)
    rows = [[sheet.student.name, typed(sheet.puzzles[0])] for sheet in quiz.sheets]
    rows[0][0], rows[1][1] = "Ada", "<b>these</b>"
    write_rows(tmp_path / "form.csv", [["Name", "Puzzle 1"], *rows])
    page.set_viewport_size({"width": width, "height": 800})
    page.goto(f"{studio}/mark")
    give(page, tmp_path, record="quiz-key.csv", files="form.csv", roster="class.csv")
    assert page.evaluate("document.documentElement.scrollWidth") <= width
    page.get_by_role("button", name="Ada Adeyemi (").click()
    expect(page.locator(".doubt")).to_have_count(1)
    expect(page.locator(".doubt")).to_contain_text("<b>these</b>")
    page.get_by_label("Another answer").fill(typed(quiz.sheets[1].puzzles[0], 1))
    page.keyboard.press("Enter")
    assert gradebook(page) == ["1", "0.5", *["1"] * 82]
