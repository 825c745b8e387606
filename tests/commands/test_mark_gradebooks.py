"""From a gradebook's export, through paper or a form, to a file that it can import."""

import json

import openpyxl
import pytest

import deckgen
from deckgen.readers.marking_record import read_record
from tests import paper
from tests.quizzes import canvas_export, class_quiz, rows_of, typed, write_rows

BOM = "\ufeff"
EXPORTS = {
    "Canvas": (
        "Student,ID,Section,Final Score\n    Points Possible,,,(read only)\n"
        '"Lee, Ann",007,7b,1.00\n"Chen, Bo",008,7b,\n',
        "Student,ID,Section,Final Score,quiz\n    Points Possible,,,(read only),2\n"
        '"Lee, Ann",007,7b,1.00,1.5\n"Chen, Bo",008,7b,,\n',
    ),
    "Canvas with decimal commas": (
        "Student;ID;Section;Essay (7)\n    Points Possible;;;10,00\nLee, Ann;007;7b;\n",
        "Student;ID;Section;Essay (7);quiz\n    Points Possible;;;10,00;2\nLee, Ann;007;7b;;1,5\n",
    ),
    "Moodle": (
        '"First name","Last name","ID number","Course total (Real)",Notes\r\n'
        'Ann,Lee,007,-,"two\r\nlines, ""quoted"""\r\nBo,Chen,008,-1.5,\r\n',
        '"First name","Last name","ID number","Course total (Real)",Notes,quiz\r\n'
        'Ann,Lee,007,-,"two\nlines, ""quoted""",1.5\r\nBo,Chen,008,-1.5,,\r\n',
    ),
    "Blackboard": (
        f'{BOM}"Last Name"\t"First Name"\t"Username"\t"Total [Total Pts: 9 Score] |12"\n'
        '"Lee"\t"Ann"\t"alee"\t"3.00"\n"Chen"\t"Bo"\t"bchen"\t""\n',
        f'{BOM}"Last Name"\t"First Name"\t"Username"\t"Total [Total Pts: 9 Score] |12"\t"quiz"\n'
        '"Lee"\t"Ann"\t"alee"\t"3.00"\t"1.5"\n"Chen"\t"Bo"\t"bchen"\t""\t""\n',
    ),
    "Brightspace": (
        f"{BOM}OrgDefinedId,Last Name,First Name,End-of-Line Indicator\r\n"
        "#007,Lee,Ann,#\r\n#008,Chen,Bo,#\r\n",
        f"{BOM}OrgDefinedId,Last Name,First Name,quiz Points Grade,End-of-Line Indicator\r\n"
        "#007,Lee,Ann,1.5,#\r\n#008,Chen,Bo,,#\r\n",
    ),
}


def run(cli, line):
    ran = cli(*line.split())
    assert not ran.status, ran.err


def written(folder, export, **options):
    """The gradebook after Ann Lee has earned 1.5 of 2."""
    first, second = class_quiz(folder, "Ann Lee\nBo Chen\n").sheets[0].puzzles
    rows = [["Name", "1", "2"], ["Ann Lee", typed(first), typed(second, 1)]]
    (folder / "export").write_bytes(export)
    answers = write_rows(folder / "a.csv", rows)
    result = deckgen.mark(folder / "quiz-key.csv", answers, roster=folder / "export", **options)
    return next(data for name, data in result.files("m.json").items() if "-gradebook" in name)


@pytest.mark.parametrize("name", EXPORTS)
def test_an_export_comes_back_as_it_was_with_one_more_column(tmp_path, name):
    encoding = "utf-16-le" if name == "Blackboard" else "utf-8"
    before, after = EXPORTS[name]
    assert written(tmp_path, before.encode(encoding)).decode(encoding) == after


def test_a_workbook_comes_back_as_csv(tmp_path):
    book = openpyxl.Workbook()
    for row in (["Name", "ID", "Essay"], ["Lee, Ann", "007"], ["Chen, Bo", "008", 3]):
        book.active.append(row)
    book.save(tmp_path / "e.xlsx")
    assert rows_of(written(tmp_path, (tmp_path / "e.xlsx").read_bytes())) == [
        ["Name", "ID", "Essay", "quiz"],
        ["Lee, Ann", "007", "", "1.5"],
        ["Chen, Bo", "008", "3", ""],
    ]


def test_a_column_that_is_there_is_filled_only_when_it_is_named(tmp_path):
    export = b"Name,Quiz (71)\nAnn Lee,9\nBo Chen,EX\n"
    assert written(tmp_path, export) == b"Name,Quiz (71),quiz 2\nAnn Lee,9,1.5\nBo Chen,EX,\n"
    assert written(tmp_path, export, column="Quiz") == b"Name,Quiz (71)\nAnn Lee,1.5\nBo Chen,EX\n"
    with pytest.raises(deckgen.OptionError, match="cannot hold scores"):
        written(tmp_path, export, column="name")
    with pytest.raises(deckgen.OptionError, match="Canvas ignores"):
        written(tmp_path, EXPORTS["Canvas"][0].encode(), column="My Final Grade")


def test_namesakes_in_the_gradebook_get_no_score(tmp_path):
    export = b"Name,ID\nAnn Lee,1\nAnn Lee,2\n"
    assert written(tmp_path, export) == b"Name,ID,quiz\nAnn Lee,1,\nAnn Lee,2,\n"


def test_a_class_of_84_in_two_commands(cli, tmp_path):
    (tmp_path / "canvas.csv").write_text(canvas_export(), "utf-8")
    assert not cli(
        *[
            "puzzle",
            "complete",
            "--roster",
            "canvas.csv",
            "--by-section",
            "--points",
            "2",
            "--title",
            "Week3",
            "-o",
            "quiz.pdf",
        ]
    ).status
    key = rows_of((tmp_path / "quiz-key.csv").read_bytes())[1:]
    assert [row[-2][-1] for row in key] == ["1"] * 28 + ["2"] * 28 + ["3"] * 28
    rows = [[row[0], row[3] if n % 2 else ""] for n, row in enumerate(key[1:], 1)]
    sent = [["2026/03/02 9:14:07", *row] for row in rows]
    write_rows(tmp_path / "form.csv", [["Timestamp", "Name", "Puzzle 1"], *sent])
    assert not cli(
        *["mark", "quiz-key.csv", "form.csv", "--roster", "canvas.csv", "-o", "marks.xlsx"]
    ).status
    after = rows_of((tmp_path / "marks-gradebook.csv").read_bytes())
    assert [row[:-1] for row in after] == rows_of(canvas_export().encode())
    assert [row[-1] for row in (*after[:3], after[-1])] == ["quiz", "", "2", ""]
    scores = {" ".join(row[0].split(", ")[::-1]): row[-1] for row in after[3:-1]}
    assert scores == {key[0][0]: ""} | {name: "2" if text else "0" for name, text in rows}


def test_paper_with_a_doubt_then_a_decision_and_a_late_page(cli, tmp_path):
    class_quiz(tmp_path, canvas_export(3), bubbles=True, points=2, title="Week 3")
    record = read_record(tmp_path / "quiz-marking.json")
    deeds, unsure = paper.right_answers(record), record.sheets[1].puzzles[0]
    deeds[next(bubble for bubble in unsure.rows[0] if bubble not in deeds)] = "crossed out"
    pages = paper.marked_pages(tmp_path / "quiz.pdf", record, deeds)
    *scans, late = (paper.scanned(page, paper.chance(1), dpi=150) for page in pages)
    paper.save_pdf(tmp_path / "scans.pdf", scans[::-1])
    (tmp_path / "late.jpg").write_bytes(paper.jpeg(late))

    def gradebook(files):
        run(cli, f"mark quiz-marking.json {files} --roster class.csv -o marks.xlsx")
        return [row[-1] for row in rows_of((tmp_path / "marks-gradebook.csv").read_bytes())[:-1]]

    assert gradebook("scans.pdf") == ["Week 3", "", "4", "4", "", ""]
    book = openpyxl.load_workbook(tmp_path / "marks.xlsx")
    (cell,) = (c for c in book["Marks"][3][:-2] if str(c.value).startswith("(?)"))
    assert cell.fill.fgColor.rgb.endswith("FFE699") and "in row 1" in book["To check"]["C2"].value
    cell.value = "".join(unsure.answers[0])
    book.save(tmp_path / "marks.xlsx")
    assert gradebook("scans.pdf late.jpg") == ["Week 3", "", "4", "4", "3", "4"]
    assert not cli(*["mark", "quiz-marking.json", "marks.xlsx", "-o", "marks.json"]).status
    students = json.loads((tmp_path / "marks.json").read_text())["students"]
    assert [student["score"] for student in students] == [4, 3, 4]
