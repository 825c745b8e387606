"""A class in several languages, its marks, and JSON that no language changes."""

import io
import json

import pytest
from openpyxl import load_workbook

import deckgen
from deckgen import languages
from deckgen.cli import run
from deckgen.engine import registry
from deckgen.wording import Phrase, built_in
from tests import pseudo
from tests.quizzes import rows_of, write_rows
from tests.support import pdf_texts

ROSTER = "Name,ID,Language,Large print\nANA,1,Español,x\nBO,2,,\nCY,3,English,\nDI,4,es-MX,\n"
CARDS = ["1-red-square", "3-red-square", "4-red-square"]


def said(code, template, block, **values):
    return built_in(languages.built_in(code)).say(Phrase(template, block, values))


@pytest.fixture
def roster(tmp_path):
    (tmp_path / "class.csv").write_text(ROSTER, "utf-8")
    return tmp_path / "class.csv"


def texts_of(data):
    """Each student's pages, as one text."""
    pages = pdf_texts(data)
    return {n: " ".join(p for p in pages if n in p.split()) for n in ("ANA", "BO", "CY", "DI")}


@pytest.mark.parametrize(
    "make",
    [
        lambda **given: deckgen.puzzle("complete", count=2, hints=True, **given),
        lambda **given: deckgen.puzzle("translate", count=2, bubbles=True, **given),
        lambda **given: deckgen.puzzle("spot", count=1, slips=2, **given),
        lambda **given: deckgen.book("little-ones", **given),
    ],
    ids=["hints", "bubbles", "slips", "book"],
)
def test_a_student_gets_the_pages_of_a_class_in_their_language(make, roster, tmp_path):
    plain = tmp_path / "plain.csv"
    plain.write_text(ROSTER.replace("Language", "Notes"), "utf-8")
    mixed, english, spanish = (
        make(roster=path, lang=lang, seed="s", per_student=True)
        for path, lang in ((roster, "en"), (plain, "en"), (plain, "es"))
    )
    assert mixed.data() == english.data() == spanish.data()
    files = [result.files("q.pdf") for result in (mixed, english, spanish)]
    for name, like in (("001-ANA", 2), ("002-BO", 1), ("003-CY", 1), ("004-DI", 2), ("key", 1)):
        own, *others = (pdf_texts(each[f"q-{name}.pdf"]) for each in files)
        assert own == others[like - 1] != others[2 - like]


def test_one_stack_and_its_hints_hold_both_languages(monkeypatch, roster):
    pseudo.use(monkeypatch)
    files = deckgen.puzzle("complete", count=1, hints=True, roster=roster, seed=1).files("q.pdf")
    for name in ("q.pdf", "q-hints.pdf"):
        texts = texts_of(files[name])
        assert "é" in texts["ANA"] and "é" in texts["DI"] and "é" not in texts["BO"] + texts["CY"]
    assert [row[-1] for row in rows_of(files["q-key.csv"])] == [
        *("Language", "qps", "en", "en", "qps")
    ]


@pytest.mark.parametrize("heading", ["Idioma", "Langue", "Muttersprache", "语言", "اللغة"])
def test_languages_by_any_name_and_one_note_for_those_that_are_lacking(heading, tmp_path):
    cells = [
        "FR",
        "alemán",
        "Arabisch",
        "中文",
        "西班牙语",
        "anglais",
        "-",
        "Tagalog",
        "Farsi",
        "Farsi",
    ]
    rows = [["Name", heading], *([f"Pupil {'ABCDEFGHIJ'[i]}x", c] for i, c in enumerate(cells))]
    quiz = deckgen.puzzle("complete", count=1, roster=write_rows(tmp_path / "c.csv", rows), seed=1)
    codes = [copy.locale and copy.locale.code for copy in quiz._copies]
    assert codes == ["fr", "de", "ar", "zh", "es", *[None] * 5]
    (note,) = (note for note in quiz.notes if "Farsi" in note)
    assert "'Tagalog' and 'Farsi'" in note and "3 students get English" in note


@pytest.mark.parametrize("record", ["q-key.csv", "q-marking.json"])
def test_feedback_is_in_each_students_language(record, roster, tmp_path):
    quiz = deckgen.puzzle("complete", count=1, roster=roster, seed=1, bubbles=True, lang="de")
    quiz.save(tmp_path / "q.pdf")
    sheets = json.loads((tmp_path / "q-marking.json").read_text())["sheets"]
    assert [sheet.get("language") for sheet in sheets] == ["es", "de", None, "es"]
    rows = [["Name", "Puzzle 1"], *([s.student.name, "un cuadrado verde"] for s in quiz.sheets)]
    marks = deckgen.mark(tmp_path / record, [write_rows(tmp_path / "a.csv", rows)], lang="de")
    texts = texts_of(marks.files("m.xlsx")["m-feedback.pdf"])
    for name, card in (("ANA", "cuadrado verde"), ("BO", "grünes Quadrat"), ("CY", "green square")):
        assert card in texts[name]
    if record.endswith(".json"):
        assert "Complete the Quad" in texts["CY"]


@pytest.mark.parametrize("kind", ["spot", "judge", "find"])
def test_feedback_repeats_an_answer_in_the_students_words(kind, monkeypatch, roster, tmp_path):
    quiz = deckgen.puzzle(kind, count=1, roster=roster, seed=1)
    quiz.save(tmp_path / "Q.pdf")
    typed = {"spot": quiz.puzzles[0].answers[0][0], "judge": "no, color", "find": "none"}[kind]
    answers = write_rows(tmp_path / "a.csv", [["Name", "Q1"], ["ANA", typed]])
    pseudo.use(monkeypatch)
    files = deckgen.mark(tmp_path / "Q-key.csv", [answers]).files("m.xlsx")
    text = texts_of(files["m-feedback.pdf"])["ANA"]
    assert text and not pseudo.english_in(text) & set(typed.replace(",", "").split())


def test_a_form_with_the_headings_of_translated_marks_is_still_a_form(tmp_path):
    quiz = deckgen.puzzle("complete", count=1, variants=2, seed=1)
    quiz.save(tmp_path / "q.pdf")
    head = [said("es", "marks", f"column_{name}", number=1) for name in ("name", "sheet", "given")]
    rows = [head, ["Ann Lee", "2", "zzz"], ["Bo Chen", "", "zzz"]]
    marks = deckgen.mark(tmp_path / "q-key.csv", [write_rows(tmp_path / "a.csv", rows)], lang="es")
    assert "does not say which version" in marks.problems[0]


def test_feedback_keeps_the_language_that_a_student_shared_with_the_key(roster, tmp_path):
    quiz = deckgen.puzzle("complete", count=1, roster=roster, seed=1, lang="es")
    quiz.save(tmp_path / "q.pdf")
    rows = [["Name", "Puzzle 1"], *([s.student.name, "1 green square"] for s in quiz.sheets)]
    marks = deckgen.mark(tmp_path / "q-key.csv", [write_rows(tmp_path / "a.csv", rows)])
    texts = texts_of(marks.files("m.xlsx")["m-feedback.pdf"])
    assert "cuadrado verde" in texts["ANA"] and "green square" in texts["CY"]


@pytest.mark.parametrize("cell", ["Spanish, English", "Spanish/English", "es; fr"])
def test_of_several_languages_the_first_counts(cell):
    assert languages.code_of(cell) == "es"
    assert not languages.is_name(cell)


def test_an_english_record_has_no_language(tmp_path):
    files = deckgen.puzzle("complete", count=1, variants=2, bubbles=True).files("q.pdf")
    assert b"language" not in files["q-marking.json"] + files["q-key.csv"].lower()


@pytest.mark.parametrize("language", languages.CODES[1:])
def test_a_key_and_marks_in_any_language_are_read_back(language, tmp_path):
    (tmp_path / "c.csv").write_text("Name,Section\nAnn Lee,fr\nBo Chen,de\n")
    quiz = deckgen.puzzle(
        "complete", count=2, points="2", roster=tmp_path / "c.csv", seed=1, lang=language
    )
    for name, data in quiz._class.table("q", "pdf"):
        (key := tmp_path / name).write_bytes(data)
    head, ann, bo = rows_of(key.read_bytes())
    heads = [head[0], head[4], said(language, "marks", "column_puzzle") + " ١"]
    rows = [heads, [ann[0], ann[4], ann[3]], [bo[0], "", "zzz"]]
    typed = write_rows(tmp_path / "a.csv", rows)
    marks = deckgen.mark(key, [typed], lang=language, feedback=False)
    assert [(s.score, s.out_of, s.section) for s in marks.students] == [(4, 4, "fr"), (0, 4, "de")]
    assert marks.data() == deckgen.mark(key, [typed]).data()

    book = load_workbook(io.BytesIO(marks.files("m.xlsx")["m.xlsx"]))
    table = book[said(language, "marks", "tab_marks")]
    given = [cell.value for cell in table[1]].index(
        said(language, "marks", "column_given", number=1)
    )
    table.cell(3, given + 1).value = bo[3]
    book.save(tmp_path / "m.xlsx")
    again = deckgen.mark(key, [tmp_path / "m.xlsx"])
    assert [s.score for s in again.students] == [4, 2] and not again.problems
    assert not any(puzzle.doubt for puzzle in again.students[1].puzzles)


def test_no_english_is_left_in_the_workbook_or_the_terminal(monkeypatch, capsys, tmp_path):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "C").write_text("ANA\nBO\nCY\n")
    quiz = deckgen.puzzle("judge", count=1, roster="C", seed=1)
    quiz.save("Q.pdf")
    write_rows(tmp_path / "A.csv", [["Name", "Q1"], ["ANA", "ZZ"], ["BO", "N"], ["XX", "N"]])
    pseudo.use(monkeypatch)
    code = quiz.puzzles[0].code
    for words in (
        ["mark", "Q-key.csv", "A.csv", "-o", "M.xlsx", "--no-feedback"],
        ["check", code],
        ["check", code, "ZZ"],
        ["solve", *CARDS],
        ["solve", "1", "2", "--deck", "baby-spot-it"],
        ["solve"],
        ["facts", "baby-set"],
    ):
        run([*words, "--lang", "es"])
    cells = (cell for tab in load_workbook("M.xlsx") for row in tab.values for cell in row)
    left = pseudo.english_in(" ".join([*capsys.readouterr(), *map(str, filter(None, cells))]))
    left = {word for word in left if not any(map(str.isdigit, word))}
    assert left <= {"csv", "xlsx", "judge", "EvenQuads", "Baby", "--cards"}


OWN_DECK = """
format = 1
title = "Figuras"
[[attribute]]
name = "forma"
show = "shape"
values = [{ name = "cuadrado", shape = "square" }, "circle", "star"]
[[attribute]]
name = "color"
show = "color"
values = ["red", "green", "blue"]
"""


def test_no_json_changes_with_the_language(tmp_path):
    (own := tmp_path / "own.toml").write_text(OWN_DECK, "utf-8")
    (words := tmp_path / "words.txt").write_text("dog\ncat\nzebra\nsol\nred\nkey\nárbol\n", "utf-8")
    code = deckgen.puzzle("complete", from_=CARDS).puzzles[0].code
    spot = deckgen.puzzle("spot", count=1, seed=1).puzzles[0].code
    own_code = deckgen.puzzle("complete", deck=own, count=1, seed=1).puzzles[0].code
    calls = [(deckgen.puzzle, [kind.name], {"count": 2, "seed": 1}) for kind in registry.kinds()]
    calls += [
        (deckgen.puzzle, ["spot"], {"words": words, "count": 2, "seed": 1}),
        (deckgen.puzzle, ["spot"], {"deck": "baby-spot-it", "count": 2, "seed": 1}),
        (deckgen.puzzle, ["find"], {"deck": own, "count": 1, "seed": 1}),
        (deckgen.book, ["starter"], {"seed": 1}),
        (deckgen.check, [code, ["2 cuadrados verdes"]], {"theme": "mono"}),
        (deckgen.check, [code, ["2 zzz"]], {}),
        (deckgen.check, [spot, ["zzz"]], {}),
        (deckgen.check, [own_code], {"deck": own}),
        (deckgen.solve, [[*CARDS, "2-blue-square"]], {}),
        (deckgen.solve, [["1", "2"]], {"deck": "spot-it"}),
        (deckgen.show, [CARDS], {}),
        (deckgen.facts, ["baby-set"], {}),
        (deckgen.rules, ["set"], {}),
        (deckgen.rules, ["tower"], {}),
        (deckgen.deck, ["socks"], {}),
        (deckgen.deck, ["spot-it"], {"order": 2}),
        (deckgen.box, ["set"], {}),
    ]
    for job, given, options in calls:
        assert job(*given, **options, lang="es").json() == job(*given, **options).json(), given
