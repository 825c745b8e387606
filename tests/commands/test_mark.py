"""`deckgen mark` on typed answers, and on its own workbook."""

import io
import json
import re
from datetime import datetime
from zipfile import ZipFile

import openpyxl
import pytest

import deckgen
from tests.quizzes import class_quiz, rows_of, typed, write_rows
from tests.support import DATA, assert_text_is_tidy, pdf_texts

CLASS = """Name,ID,Email
Zoë Dvořák,0042,zd@school.example
Sam Lee,1002,sl1@school.example
Sam Roy,1003,sr@school.example
=Ann(),1004,a@school.example
"""
HEAD = ["Name", "Puzzle 1", "Puzzle 2"]


@pytest.fixture(scope="module")
def quiz(tmp_path_factory):
    folder = tmp_path_factory.mktemp("quiz")
    made = class_quiz(folder, CLASS, xlsx=True)
    made.folder, made.key = folder, folder / "quiz-key.csv"
    made.right = [[typed(puzzle) for puzzle in sheet.puzzles] for sheet in made.sheets]
    made.tags = [row[2].lstrip("'") for row in rows_of(made.key.read_bytes())[1:]]
    return made


@pytest.fixture
def mark(quiz, tmp_path):
    def marked(*rows, **options):
        return deckgen.mark(quiz.key, [write_rows(tmp_path / "answers.csv", rows)], **options)

    return marked


def scores(result):
    return [student.score for student in result.students]


def edit(path, row, heading, value):
    book = openpyxl.load_workbook(path)
    sheet = book["Marks"]
    sheet.cell(row + 2, [cell.value for cell in sheet[1]].index(heading) + 1).value = value
    book.save(path)


def test_the_json_is_in_roster_order_and_the_absent_have_no_score(quiz, mark):
    first, second = quiz.sheets[1].puzzles
    result = mark(HEAD, ["Sam Lee", typed(first, 1), ""], ["Zoë Dvořák", *quiz.right[0]])
    data = json.loads(result.json())
    assert (data["format"], data["problems"]) == (1, [])
    assert [student["score"] for student in data["students"]] == [2, 0.5, None, None]
    assert data["students"][1] == {
        "student": {"name": "Sam Lee", "id": "1002"},
        "score": 0.5,
        "out_of": 2,
        "puzzles": [
            {"code": first.code, "given": first.answers[:1], "score": 0.5, "doubt": False},
            {"code": second.code, "given": [], "score": 0, "doubt": False},
        ],
    }
    assert "No score for Sam Roy and =Ann()." in result.notes


def test_google_forms_export_of_a_quiz(quiz, mark):
    asked = ["What is your name?", "Puzzle 1: find the quads", "Puzzle 2: find the quads"]
    head = [f"{q}{end}" for q in asked for end in ("", " [Score]", " [Feedback]")]
    cells = ["zoe dvorak ", quiz.right[0][0].replace(", ", "\n"), quiz.right[0][1].lower()]
    row = [each for cell in cells for each in (cell, "-- / 0", "")]
    start = ["2026/03/02 9:14:07 AM GMT+1", "someone@home.example", "0.00 / 0"]
    result = mark(["Timestamp", "Username", "Total score", *head], [*start, *row])
    assert scores(result) == [2, None, None, None] and not result.problems


@pytest.mark.parametrize(
    "head",
    [
        ["ID", "Start time", "Completion time", "Email", "Name", "Total points", "Quiz feedback"],
        ["Id", "Startzeit", "Fertigstellungszeit", "E-Mail", "Name", "Gesamtpunktzahl", "Quiz"],
    ],
)
def test_microsoft_forms_counts_its_rows_in_a_column_called_id(tmp_path, head):
    quiz = class_quiz(tmp_path, "Name,ID\nAnn Lee,1\nBo Chen,2\n")
    book, when = openpyxl.Workbook(), datetime(2026, 3, 2, 9, 14)
    asked = [f"{a}{q}" for q in ("Name2", "Q1", "Q2") for a in ("", "Points - ", "Feedback - ")]
    book.active.append([*head, *asked])
    cells = ["Bo Chen", *map(typed, quiz.sheets[1].puzzles)]
    row = [each for cell in cells for each in (cell, 0, None)]
    book.active.append([1, when, when, "anonymous", None, 0, None, *row])
    book.save(tmp_path / "forms.xlsx")
    assert scores(deckgen.mark(tmp_path / "quiz-key.csv", tmp_path / "forms.xlsx")) == [None, 2]


@pytest.mark.parametrize(
    ("head", "who"),
    [
        (["Name"], ["Dvořák, Zoë"]),
        (["Wie heißt du?"], ["ZOE DVORAK"]),
        (["Your name"], ["Zoë"]),
        (["1. First name", "2. Last name"], ["Zoë", "Dvořák"]),
        (["Student ID"], ["42"]),
        (["Name", "ID"], ["Zo", "0042"]),
        (["The mark at the foot of your sheet"], ["Sheet TAG"]),
        (["Email Address"], ["ZD@school.example"]),
    ],
)
def test_the_ways_to_say_who(quiz, mark, head, who):
    who = [cell.replace("TAG", quiz.tags[0].upper()) for cell in who]
    result = mark([*head, *HEAD[1:]], [*who, *quiz.right[0]], roster=quiz.folder / "class.csv")
    assert scores(result) == [2, None, None, None]


@pytest.mark.parametrize(
    ("who", "told"),
    [
        (["Sam", ""], "fits more than one student: it may be Sam Lee (1002) or Sam Roy (1003)"),
        (["Sam Lee", "1003"], "fits more than one student"),
        (["Zoë", "1003"], "fits more than one student"),
        (["Sam Leigh", ""], "fits no student"),
        (["", ""], "has no name"),
    ],
)
def test_it_never_guesses_who(quiz, mark, who, told):
    result = mark(["Name", "ID", *HEAD[1:]], [*who, *quiz.right[1]])
    assert scores(result) == [None] * 4
    assert result.problems[0].startswith("row 2 of answers.csv") and told in result.problems[0]


def test_answers_sent_twice_are_in_doubt_only_where_they_differ(quiz, mark):
    one, two = quiz.right[1]
    again = " ".join(reversed(one.split(", "))).lower()
    result = mark(HEAD, ["Sam Lee", one, two], ["Sam Lee", again, "ABCD"])
    assert [puzzle.doubt for puzzle in result.students[1].puzzles] == [False, True]
    assert "row 2 of answers.csv and row 3 of answers.csv" in " ".join(result.notes)


@pytest.mark.parametrize(
    ("rows", "told"),
    [
        ([["Puzzle 1", "Puzzle 2"], ["AB", "CD"]], "does not say who answered"),
        ([["Name", "Puzzle 3"], ["Sam Lee", "AB"]], "numbered 1 to 2"),
        ([["Name", "This", "That", "Other"], ["Sam Lee", "A", "B", "C"]], "Head them Puzzle 1"),
        ([], "is empty"),
    ],
)
def test_a_table_that_cannot_be_read_is_refused(mark, rows, told):
    with pytest.raises(deckgen.InputError, match=told):
        mark(*rows)


def test_a_damaged_file_is_named_and_the_rest_are_marked(quiz, tmp_path):
    write_rows(tmp_path / "a.csv", [HEAD[:2], ["Sam Lee", quiz.right[1][0]]])
    write_rows(tmp_path / "b.csv", [HEAD[::2], ["Sam Lee", quiz.right[1][1]], ["Sam Roy", "A"]])
    (tmp_path / "c.xlsx").write_bytes((quiz.folder / "quiz-key.xlsx").read_bytes()[:-60])
    (tmp_path / "key.csv").write_bytes(quiz.key.read_bytes())
    result = deckgen.mark(quiz.folder / "quiz-key.xlsx", tmp_path)
    assert scores(result) == [None, 2, 0, None] and "c.xlsx is" in result.problems[0]
    assert [(p.score, p.doubt) for p in result.students[2].puzzles] == [(None, True), (0, False)]


def test_the_files_in_the_wrong_order_are_refused(quiz, tmp_path):
    answers = write_rows(tmp_path / "answers.csv", [HEAD, ["Sam Lee", "A", "B"]])
    for first in (answers, quiz.folder / "quiz.pdf"):
        with pytest.raises(deckgen.InputError, match="Give first the NAME"):
            deckgen.mark(first, quiz.key)
    with pytest.raises(deckgen.InputError, match="--bubbles"):
        deckgen.mark(quiz.key, quiz.folder / "quiz.pdf")


def test_a_key_of_the_first_release_and_students_who_share_a_version(tmp_path):
    rows = [
        ["Name", "Version", "Answer"],
        ["Ann", "1", "2 blue circles"],
        ["Bo", "2", "2 blue circles"],
    ]
    answers = write_rows(tmp_path / "a.csv", [*rows, ["Cy", "Version 1", "two blue circles"]])
    key = DATA / "format-1" / "class-set" / "quiz-key.csv"
    result = deckgen.mark(key, answers)
    found = [(s.student.name, s.variant, s.score) for s in result.students]
    assert found == [("Ann", 1, 1), ("Bo", 2, 0), ("Cy", 1, 1)]
    result.save(tmp_path / "marks.xlsx")
    assert deckgen.mark(key, tmp_path / "marks.xlsx").students == result.students


def test_a_recipes_points_count_and_its_own_deck_must_be_named(tmp_path):
    deck = DATA / "format-1" / "deck.toml"
    (tmp_path / "r.toml").write_text(
        f'[[section]]\npuzzle = "judge"\npoints = 2.5\n'
        f'[[section]]\npuzzle = "complete"\ndeck = "{deck.as_posix()}"\n'
    )
    deckgen.book(tmp_path / "r.toml", variants=2, cover=False).save(tmp_path / "q.pdf")
    key = tmp_path / "q-key.csv"
    assert scores(deckgen.mark(key, key, deck=deck)) == [3.5, 3.5]
    with pytest.raises(deckgen.CodeError, match="--deck FILE"):
        deckgen.mark(key, key)


def test_students_text_stays_text_in_every_table(quiz, mark):
    result = mark(HEAD, ["'=Ann()", "=1+1\x0b", "@SUM(A1)"], roster=quiz.folder / "class.csv")
    book = openpyxl.load_workbook(io.BytesIO(result.files("m.xlsx")["m.xlsx"]))
    cells = [cell for sheet in book for row in sheet for cell in row]
    assert "=Ann()" in [cell.value for cell in cells]
    assert {cell.data_type for cell in cells} == {"s", "n"}
    assert book["Marks"]["B2"].value == "0042"
    tables = {name: data for name, data in result.files("m.csv").items() if name[-3:] == "csv"}
    assert list(tables) == ["m.csv", "m-mistakes.csv", "m-gradebook.csv"]
    assert not [
        c for data in tables.values() for r in rows_of(data) for c in r if c[:1] in ("=", "@")
    ]


def test_the_commonest_mistakes_come_first(quiz, mark):
    halves = [[s.student.name, *(typed(p, 1) for p in s.puzzles)] for s in quiz.sheets[:2]]
    result = mark(HEAD, *halves, ["Sam Roy", "", quiz.right[2][1]])
    assert result.data()["mistakes"] == [
        {
            "mistake": "Stopped before finding them all",
            "students": 2,
            "times": 4,
            "puzzles": [1, 2],
        },
        {"mistake": "Gave no answer", "students": 1, "times": 1, "puzzles": [1]},
    ]


def test_feedback_has_a_page_each_with_the_engines_reasons(quiz, mark):
    puzzle = quiz.sheets[1].puzzles[0]
    wrong = next(w for w in ("ABCD", "ABCE") if list(w) not in puzzle.answers)
    result = mark(HEAD, ["Sam Lee", wrong, quiz.right[1][1]], ["Sam Roy", "\U000f0000 eh", ""])
    pdf = result.files("m.xlsx")["m-feedback.pdf"]
    lee, roy = (" ".join(text.split()) for text in pdf_texts(pdf))
    assert "Sam Lee" in lee and "1 / 2" in lee and deckgen.check(puzzle, [wrong]).reason in lee
    assert "Not marked yet" in roy and quiz.right[2][0] not in roy
    assert_text_is_tidy(pdf)
    assert list(mark(HEAD, ["Sam Lee", "", ""], feedback=False).files("m.xlsx")) == ["m.xlsx"]


@pytest.mark.parametrize("way", ["named", "with the answers", "only written over"])
def test_decisions_survive_marking_again_with_a_late_paper(quiz, mark, tmp_path, way):
    marks, right = tmp_path / "marks.xlsx", quiz.right
    first = mark(HEAD, ["Zoë Dvořák", "the first four", "no quads"], ["Sam", *right[1]])
    first.save(marks)
    assert [p.doubt for p in first.students[0].puzzles] == [True, True]
    edit(marks, 0, "Given 1", right[0][0])
    edit(marks, 0, "Given 2", "no quads")
    edit(marks, 1, "Given 1", right[1][0])
    edit(marks, 1, "Given 2", right[1][1])
    late = write_rows(tmp_path / "late.csv", [HEAD, ["Sam Roy", *right[2]]])
    answers = tmp_path / "answers.csv"
    files = {"named": [marks], "with the answers": [marks, answers]}.get(way, [answers])
    for _ in range(2):
        again = deckgen.mark(quiz.key, [*files, late])
        again.save(marks)
        assert scores(again) == [1, 2, 2, None] and not again.problems
        assert not any(p.doubt for student in again.students for p in student.puzzles)
    assert scores(deckgen.mark(quiz.key, marks)) == [1, 2, 2, None]
    names = {"marks.xlsx", "marks.kept.xlsx", "marks-feedback.pdf", "answers.csv", "late.csv"}
    assert {path.name for path in tmp_path.iterdir()} == names


def test_a_changed_score_and_a_decision_that_is_overtaken_are_pointed_out(quiz, mark, tmp_path):
    marks = tmp_path / "marks.xlsx"
    mark(HEAD, ["Sam Roy", *quiz.right[2]]).save(marks)
    edit(marks, 1, "Given 1", "(blank)")
    edit(marks, 2, "Score", 1)
    late = write_rows(tmp_path / "late.csv", [HEAD, ["Sam Lee", *quiz.right[1]]])
    result = deckgen.mark(quiz.key, [marks, late])
    assert scores(result) == [None, 1, 2, None]
    changed, overtaken = result.problems
    assert "a score of 'Sam Roy' was changed" in changed and "puzzle 1 of Sam Lee" in overtaken


def test_corrected_answers_are_not_overruled_by_the_last_run(quiz, mark, tmp_path):
    mark(HEAD, ["Sam Lee", "ABC", "ABC"]).save(tmp_path / "marks.csv")
    again = mark(HEAD, ["Sam Lee", *quiz.right[1]])
    again.save(tmp_path / "marks.csv")
    assert scores(again)[1] == scores(deckgen.mark(quiz.key, tmp_path / "marks.csv"))[1] == 2


def test_the_answers_are_never_written_over(quiz, mark, tmp_path):
    with pytest.raises(deckgen.OutputError, match="own inputs"):
        mark(HEAD, ["Sam Lee", "A", "B"]).save(tmp_path / "answers.csv")


def test_another_quizs_marks_are_refused(quiz, mark, tmp_path):
    mark(HEAD, ["Sam Lee", "A", "B"]).save(tmp_path / "marks.xlsx")
    class_quiz(tmp_path, CLASS, seed="other")
    with pytest.raises(deckgen.InputError, match="another quiz"):
        deckgen.mark(tmp_path / "quiz-key.csv", tmp_path / "marks.xlsx")


def test_settling_by_an_option(quiz, mark):
    rows = HEAD, ["Sam Lee", "eh", "eh"]
    result = mark(*rows, settle=[f"1002:1={quiz.right[1][0]}", "sam lee:2="])
    assert [(p.score, p.doubt) for p in result.students[1].puzzles] == [(1, False), (0, False)]
    for text, told in {"Al:1=A": "no student", "1002:3=A": "no puzzle 3", "A": "WHO:N"}.items():
        with pytest.raises(deckgen.OptionError, match=told):
            mark(*rows, settle=text)


def test_the_zip_that_google_forms_gives(quiz, tmp_path):
    answers = write_rows(tmp_path / "Quiz.csv", [HEAD, ["Sam Lee", *quiz.right[1]]])
    with ZipFile(tmp_path / "Quiz.csv.zip", "w") as archive:
        archive.write(answers, answers.name)
    assert scores(deckgen.mark(quiz.key, tmp_path / "Quiz.csv.zip")) == [None, 2, None, None]


@pytest.mark.parametrize(
    ("deck", "mistake"),
    [
        ("set", r"Took cards for a set though (the \w+ does|several attributes do) not fit"),
        ("socks", r"Took cards for a match though (the \w+|several) socks do not fit"),
    ],
)
def test_a_mistake_is_told_in_the_decks_words(tmp_path, deck, mistake):
    quiz = deckgen.puzzle("find", deck=deck, variants=1, seed=1)
    quiz.save(tmp_path / "q.pdf")
    wrong = next(w for w in ("ABC", "ABD") if list(w) not in quiz.puzzles[0].answers)
    answers = write_rows(tmp_path / "a.csv", [["Version", "Puzzle 1"], ["1", wrong]])
    told = deckgen.mark(tmp_path / "q-key.csv", answers).data()["mistakes"][0]["mistake"]
    assert re.fullmatch(mistake, told)
