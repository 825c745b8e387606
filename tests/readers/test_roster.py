import csv
import io
import re
import zipfile

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from deckgen import limits
from deckgen.errors import DeckgenError, InputError, LimitError, OptionError
from deckgen.readers.roster.students import read_roster
from tests.support import DATA

SAMPLES = DATA / "samples/rosters"
FOUR = [
    ("Zoë Dvořák", "1001"),
    ("Minh Nguyễn", "1002"),
    ("Sam O'Neil", "0042"),
    ("Ирина Соколова", "1004"),
]
TWO = [("Ann Lee", "007"), ("Bo de Wit", "1002")]
NO_IDS = [(name, None) for name, _ in TWO]


def students(path, *columns):
    return [(student.name, student.id) for student in read_roster(path, *columns).students]


def workbook(**sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    return book


def as_bytes(book):
    book.save(file := io.BytesIO())
    return file.getvalue()


@pytest.mark.parametrize(
    ("file", "expected"),
    [
        ("clean.csv", FOUR),
        ("gradebook.csv", FOUR),
        ("class.xlsx", FOUR),
        ("names.txt", [(name, None) for name, _ in FOUR]),
        ("semicolons.csv", [("Jörg Müller", "1"), ("Anaïs Lefèvre", "2")]),
        (
            "markup.csv",
            [("<b>Al</b> & Co", "1"), ("{{ 7*7 }}", "2"), ("=1+1", "3"), ("../up", "4")],
        ),
    ],
)
def test_samples(file, expected):
    assert students(SAMPLES / file) == expected


def test_what_is_skipped_is_returned_and_noted(notes):
    read_roster(SAMPLES / "clean.csv")
    assert notes.pop() == (
        "clean.csv has 4 students, from 'Zoë Dvořák' to 'Ирина Соколова', by column A, "
        "with ids from B."
    )
    assert not notes
    roster = read_roster(SAMPLES / "gradebook.csv")
    assert [remark.what for remark in roster.skipped] == ["Points Possible", "Test Student"]
    assert (roster.name_columns, roster.id_column) == (("Student",), "ID")
    assert "'Points Possible' (row 2" in notes[1]
    assert "'Test Student' (row 7" in notes[1]


FORMS = {
    "tabs": "Name\tID\nAnn Lee\t007\nBo de Wit\t1002\n",
    "tabs and commas": "Name\tID\nLee, Ann\t007\nde Wit, Bo\t1002\n",
    "semicolons and commas": "Name;ID;Mark\nLee, Ann;007;1,5\nde Wit, Bo;1002;2,5\n",
    "markdown": "| Name | ID |\n|---|---|\n| Ann Lee | 007 |\n| Bo de Wit | 1002 |\n",
    "fenced": "```csv\nname,id\nAnn Lee,007\nBo de Wit,1002\n```\n",
    "sep line": "sep=;\nname;id\nAnn Lee;007\nBo de Wit;1002",
    "padding": ' Student_Name , STUDENT-ID \n  Ann\xa0 Lee , 007\n "Bo de Wit", "1002"\n',
    "formula ids": 'name,id\nAnn Lee,="007"\nBo de Wit,"=""1002"""\n',
    "titles": "Name: Quiz 3\nTeacher,Roe\n,,\nID,Surname,Forename\n007,Lee,Ann\n1002,de Wit,Bo\n",
    "totals": "name,id,mark\nAnn Lee,007,1\nBo de Wit,1002,2\n,,3\nAverage,,1.5\nTotal: 2,,\n",
    "ragged": "Name\tID\tA\tB\nLee, Ann\t007\nde Wit, Bo\t1002\t1\n",
    "semicolons in notes": "name,id,notes\nAnn Lee,007,a;b\nBo de Wit,1002,c;d\n",
    "ids as floats": "name,id\nAnn Lee,007\nBo de Wit,1002.0\n",
    "header again": "name,id\nAnn Lee,007\nname,id\nBo de Wit,1002\n",
    "empty columns": ",name,,id,\n,Ann Lee,,007,\n,Bo de Wit,,1002,\n",
    "cell of two lines": 'name,id,notes\n"Ann\nLee",007,"a\nb"\nBo de Wit,1002,\n',
    "no header": "007,Ann Lee\n1002,Bo de Wit\n",
    "no header, a role": "Ann Lee,007,3\nBo de Wit,1002,4\n",
    "row numbers": "#,Name,Student #\n1,Ann Lee,007\n2,Bo de Wit,1002\n",
    "parents": "Parent name,Student name,ID\nCy Lee,Ann Lee,007\nDi Wit,Bo de Wit,1002\n",
    "name twice": 'Name,Sortable name,ID\nAnn Lee,"Lee, Ann",007\nBo de Wit,"de Wit, Bo",1002\n',
    "student is the id": "Student,Name\n007,Ann Lee\n1002,Bo de Wit\n",
    "German": "Name;Vorname;Matrikelnummer\nLee;Ann;007\nde Wit;Bo;1002\n",
    "French": "NOM;Prénom;Matricule\nLee;Ann;007\nde Wit;Bo;1002\n",
    "Spanish": "Nombre,Apellido(s),Número de ID\nAnn,Lee,007\nBo,de Wit,1002\n",
    "Dutch": "Voornaam;Tussenvoegsel;Achternaam;Studentnummer\nAnn;;Lee;007\nBo;de;Wit;1002\n",
    "Canvas": "Student,ID,SIS User ID,SIS Login ID,Section,Quiz (7)\n,,,,,Manual Posting\n"
    '    Points Possible,,,,,(read only)\n"Lee, Ann",007,s1,al,M1,\n"de Wit, Bo",1002,,bw,M1,\n',
    "Moodle": '"First name",Surname,"ID number",Institution,"Email address","Quiz: A (Real)"\n'
    "Ann,Lee,007,,a@example.org,-\nBo,de Wit,1002,,b@example.org,-\n",
    "Blackboard": '"Last Name"\t"First Name"\t"Username"\t"Student ID"\t"Total [Pts: 9] |12"\n'
    '"Lee"\t"Ann"\t"al"\t"007"\t""\n"de Wit"\t"Bo"\t"bw"\t"1002"\t""\n'
    '"Roe_PreviewUser"\t"Jo"\t"jr_previewuser"\t""\t""\n',
}


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_tables_as_people_have_them(saved, form, encoding):
    assert students(saved(FORMS[form].replace("\n", "\r\n").encode(encoding))) == TWO


def test_google_classroom_has_addresses_for_ids(saved):
    text = (
        "Last Name,First Name,Email Address,Quiz\nDate,,,1 May\nPoints,,,100\n"
        "Class average,,,80\nLee,Ann,a@example.org,70\nde Wit,Bo,b@example.org,90\n"
    )
    assert students(saved(text)) == [("Ann Lee", "a@example.org"), ("Bo de Wit", "b@example.org")]


@pytest.mark.parametrize(
    "text",
    [
        "Ann Lee\nBo de Wit",
        "Lee, Ann\nde Wit, Bo\n",
        '"Lee, Ann"\n"de Wit, Bo"\n',
        "Name\nLee, Ann\nBo de Wit\n",
        "Class 7b\n\nStudents\nAnn Lee\nBo de Wit\n",
        "Period 3, Ms Roe\nLee, Ann\nde Wit, Bo\n",
        "# tonight\nAnn Lee,\nBo de Wit,\n",
        "1. Ann Lee\n2. Bo de Wit\n",
        "• Ann Lee\n• Bo de Wit\n",
        "Last, First\nLee, Ann\nde Wit, Bo\n",
    ],
)
def test_lists_of_names(saved, text):
    assert students(saved(text, "names.txt")) == NO_IDS


@pytest.mark.parametrize(
    ("cell", "name"),
    [
        ("King, Martin, Jr.", "Martin King Jr."),
        ("King, Jr., Martin", "Martin King Jr."),
        ("Martin King, Jr.", "Martin King, Jr."),
        ("Sam (he, him)", "Sam (he, him)"),
        ("=SUM(A,B)", "=SUM(A,B)"),
        ("王, 小明", "王 小明"),
        ("Zoe\u0308", "Zoë"),
        ("علی\u200cرضا", "علی\u200cرضا"),
        ("Date", "Date"),
    ],
)
def test_names_are_turned_only_when_they_are_last_first(saved, cell, name):
    assert students(saved(f'name,id\n"{cell}",1001\n')) == [(name, "1001")]


@pytest.mark.parametrize(
    "text", ["Sid\nMi\nAl\n", "Team 1\nTeam 2\nTeam 3\n", '"Al\nBo\nCy "C" Day\n', "A\nB\nC"]
)
def test_odd_names_are_students_too(saved, text):
    assert [name for name, _ in students(saved(text))] == text.strip().split("\n")


def test_a_value_that_reads_as_a_heading_loses_no_student(saved):
    path = saved("Ann Lee,007,Student\nBo de Wit,1002,Student\n")
    assert students(path, "1") == TWO


@pytest.mark.parametrize(
    ("text", "choices", "asked"),
    [
        ("Name,Name,ID\nX Y,Ann Lee,007\nZ W,Bo de Wit,1002\n", "1 'Name' or 2 'Name'", "2"),
        ("Name,Student,ID\nX Y,Ann Lee,007\nZ W,Bo de Wit,1002\n", "2 'Student'", "student"),
        ("Lee,Ann,007\nde Wit,Bo,1002\n", "1 (with 'Lee') or 2 (with 'Ann')", "B+A"),
        ("Ainm,Sloinne,ID\nAnn,Lee,007\nBo,de Wit,1002\n", "2 'Sloinne'", "Ainm+Sloinne"),
        ("First,Sloinne,ID\nAnn,Lee,007\nBo,de Wit,1002\n", "2 'Sloinne'", "first, sloinne"),
    ],
)
def test_doubt_points_to_the_name_column(saved, text, choices, asked):
    with pytest.raises(InputError, match=f"--name-column.*{re.escape(choices)}") as refusal:
        read_roster(saved(text))
    assert refusal.value.option == "name_column"
    assert students(saved(text), asked) == TWO


def test_the_id_column_can_be_chosen_or_turned_off(saved):
    path = saved("name,id,locker\nAnn Lee,1,007\nBo de Wit,1,1002\n")
    assert students(path, None, "Locker") == TWO
    assert students(path, None, "none") == NO_IDS
    with pytest.raises(OptionError, match="Did you mean 'locker'") as refusal:
        read_roster(path, id_column="loker")
    assert refusal.value.option == "id_column"


def test_namesakes_stay_two_and_keys_do_not_depend_on_others(saved, notes):
    before = read_roster(saved("Al\nBo\nAl\n")).students
    after = read_roster(saved("Cy\nAl\nAl\nBo\n")).students
    assert len({student.key for student in before}) == 3
    assert set(before) < set(after)
    assert "'Al' more than once" in notes[0]


def test_assumptions_are_noted(saved, notes):
    read_roster(saved("Last name,ID\nLee,1\nWit,\n"))
    read_roster(saved("Lee, Ann\n"))
    assert "only a part of each name" in notes[0]
    assert "no id" in notes[2]
    assert "'Last, First', giving 'Ann Lee'" in notes[3]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "is empty"),
        (" \n,,\n", "is empty"),
        ("name,id\n", "no students"),
        ("Student,ID\nPoints Possible,\n", "no students.*Points Possible"),
        ("name,id\nAl,7\nBo,8\nCy,7\n", "id '7' twice: for 'Al' in row 2 and 'Cy' in row 4"),
        ("name,id\nAl,7\n,8\n", "row 3.*'8' has no name"),
        ("name,id\nLee, Ann,7\n", "row 2 has more cells.*double quotes"),
        ("name,id\nAl,1.23457E+11\n", "rounded the id"),
        ("1,2\n3,4\n", "not a roster"),
        ("item,price\napple,1.50\npear,2\n", "Cannot tell"),
        ('format = 1\ntitle = "Quiz"\n', "not a roster"),
        ("<!DOCTYPE html>\n<p>Sign in</p>", "web page"),
        ('[{"name": "Al"}]', "JSON"),
        ("x" * 200_000, "too long"),
        (" " * 200_000 + "1", "not a roster"),
        ("name\n" + "x" * 300, "row 2: the limit is 200"),
    ],
    ids=lambda text: text[:20],
)
def test_refusals_name_the_cause(saved, text, cause):
    with pytest.raises(DeckgenError, match=cause):
        read_roster(saved(text))


def test_the_most_students(saved):
    text = "".join(f"Student {i}\n" for i in range(limits.STUDENTS.most))
    assert len(read_roster(saved(text)).students) == limits.STUDENTS.most
    with pytest.raises(LimitError, match="10,001"):
        read_roster(saved(text + "One more\n"))


def test_a_workbook_is_read_as_it_is_shown(saved):
    book = workbook(
        Notes=[["Read me"]],
        Old=[["name"], ["Gone"]],
        Class=[["name", "id"], ["Ann Lee", 7], ["Bo de Wit", 1002.0]],
    )
    book["Old"].sheet_state = "hidden"
    book["Class"]["B2"].number_format = "000"
    path = saved(as_bytes(book), "misnamed.csv")
    assert students(path) == TWO
    assert [remark.what for remark in read_roster(path).skipped] == ["Notes"]


def rewritten(data, change):
    file = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(data)) as old, zipfile.ZipFile(file, "w", 8) as new:
        for name in old.namelist():
            new.writestr(name, change(old.read(name)) if "sheet1" in name else old.read(name))
    return file.getvalue()


def test_workbooks_that_misstate_their_size_are_damaged_or_too_large(saved, monkeypatch):
    data = as_bytes(workbook(Class=[["name", "id"], *TWO]))
    assert students(saved(rewritten(data, lambda xml: xml.replace(b"A1:B3", b"A1:A1")))) == TWO
    with pytest.raises(InputError, match="damaged workbook"):
        read_roster(saved(rewritten(data, lambda xml: xml[:-99])))
    monkeypatch.setattr(limits, "UNPACKED_WORKBOOK", limits.Limit(100_000, "bytes unpacked"))
    with pytest.raises(LimitError, match="bytes unpacked"):
        read_roster(saved(rewritten(data, lambda xml: xml + b" " * 100_000)))


NAMES = st.from_regex(r"[A-ZÉЖ][a-zëж'\"]{1,6} Q[a-z;|]{1,6}", fullmatch=True)


@given(
    st.lists(NAMES, min_size=1, max_size=6),
    st.sampled_from(",;\t|"),
    st.sampled_from(["utf-8", "utf-8-sig", "utf-16"]),
    st.permutations(["Name", "ID", "Mark"]),
)
def test_what_a_spreadsheet_writes_is_read_back(tmp_path, names, separator, encoding, order):
    rows = [{"Name": name, "ID": f"0{i}", "Mark": "1,5"} for i, name in enumerate(names)]
    with (tmp_path / "a.csv").open("w", encoding=encoding, newline="") as file:
        writer = csv.DictWriter(file, order, delimiter=separator)
        writer.writeheader()
        writer.writerows(rows)
    assert students(tmp_path / "a.csv") == [(row["Name"], row["ID"]) for row in rows]


PIECES = st.sampled_from(
    [*',;\t|"\n\n\n #=', "name", "id", "first", "last", "Student", "Al", "007"]
)
COLUMNS = st.none() | st.sampled_from(["", "0", "1", "2+1", "Z", "name", "none", "+", "²"])


@given(st.lists(PIECES | st.text(max_size=3), max_size=25).map("".join), COLUMNS, COLUMNS)
def test_any_text_gives_students_or_a_refusal(saved, text, name_column, id_column):
    try:
        found = read_roster(saved(text), name_column, id_column).students
    except DeckgenError as error:
        assert "list.csv" in str(error)
    else:
        assert all(student.name for student in found)
        assert len({student.key for student in found}) == len(found) > 0


@given(st.integers(0, 900), st.integers(0, 9), st.text('<>"/1Arts=', max_size=5))
def test_any_damage_to_a_workbook_gives_students_or_a_refusal(saved, at, length, put):
    data = (SAMPLES / "class.xlsx").read_bytes()
    damaged = rewritten(data, lambda xml: xml[: at + 300] + put.encode() + xml[at + 300 + length :])
    try:
        assert read_roster(saved(damaged)).students
    except DeckgenError as error:
        assert "list.csv" in str(error)
