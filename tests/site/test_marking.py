"""Marking on the built site."""

import deckgen
from deckgen.readers.marking_record import read_record
from tests import paper
from tests.quizzes import canvas_export, class_quiz, rows_of, typed, write_rows
from tests.site.test_in_browser import download, expect, upload, visit
from tests.support import pdf_texts


def test_typed_answers_and_scans_are_marked_as_by_the_command(page, host, tmp_path):
    quiz = class_quiz(tmp_path, canvas_export(2), bubbles=True)
    record, roster = tmp_path / "quiz-marking.json", tmp_path / "class.csv"
    rows = [["Name", "1", "2"], ["Bo Adeyemi", *(typed(p, 1) for p in quiz.sheets[1].puzzles)]]
    form = write_rows(tmp_path / "form.csv", rows)
    studio = visit(page, host, "mark")
    for key, path in {"record": record, "roster": roster, "files": form}.items():
        upload(studio, key, path)
        expect(studio.locator(f"#field-{key} .zone.filled")).to_be_visible()
    expect(studio.locator("#summary")).to_have_text("Marked 1 of 2 students.")
    wanted = deckgen.mark(record, form, roster=roster, paper="a4")
    files, same = download(page, "csv"), wanted.files("marks.csv")
    assert pdf_texts(files.pop("marks-feedback.pdf")) == pdf_texts(same.pop("marks-feedback.pdf"))
    assert files == same
    assert "marks.xlsx" in download(page, "xlsx")

    printed = read_record(record)
    deeds, row = paper.right_answers(printed), printed.sheets[0].puzzles[0].rows[0]
    deeds[next(bubble for bubble in row if bubble not in deeds)] = "crossed out"
    first = next(paper.marked_pages(tmp_path / "quiz.pdf", printed, deeds))
    paper.save_pdf(tmp_path / "scan.pdf", [paper.scanned(first, paper.chance(1), dpi=150)])
    upload(studio, "files", tmp_path / "scan.pdf")
    studio.locator(".doubt img").evaluate("(image) => image.decode()")
    meant = " ".join(printed.sheets[0].puzzles[0].answers[0])
    studio.get_by_role("button", name=meant, exact=True).click()
    (gradebook,) = download(page, "gradebook").values()
    assert [row[-1] for row in rows_of(gradebook)[3:5]] == ["2", "1"]
