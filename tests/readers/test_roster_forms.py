"""Rosters from many school systems, and rows in them that are no pupil's."""

import pytest

from deckgen.errors import InputError
from deckgen.readers.roster.students import read_roster
from tests.support import DATA

FAULTS = DATA / "samples/faults/rosters"


def brief(roster):
    return "; ".join(f"{s.name}={s.id}" if s.id else s.name for s in roster.students)


@pytest.mark.parametrize(
    ("file", "expected", "named"),
    [
        ("webuntis.csv", "Jörg Müller=1001; Anna Schmidt=1002; Ece Yılmaz=1003", ["C+B"]),
        ("two-surnames.csv", "Lucía Marín Soto=1001; Lucía Vidal Peña=1002", ["C+A+B"]),
        ("roles.csv", "Mara Voss=mvoss; Ilan Perez=iperez", ["Pat Lane", "Rolf Voss"]),
        ("classroom-es.csv", "Ana Torres; Luis Paz", ["Fecha", "Puntos"]),
        ("average.csv", "Jörg Müller; Anna Schmidt", ["Durchschnitt", "by columns B+A"]),
        ("sections.txt", "Ann Lee; Bo Chen; Cy Diaz; Di Egan", ["in 2 sections", "Period 2"]),
        ("titled.txt", "Ann Lee; Bo Chen", ["Math 7B - Fall 2026"]),
        ("filtered.xlsx", "Ann Lee=1001; Bo Chen=1002", ["Cy Diaz", "Di Egan", "filtered"]),
        ("numbered.txt", "Ann Lee; Bo Chen; Cy Diaz", []),
        ("aligned.txt", "Ann Lee=1001; Bo Chen=1002", []),
        ("first-names.txt", "Mia; Tom; Nimi; Adi; Zed", ["5 students, from 'Mia' to 'Zed'"]),
        (
            "addresses.txt",
            "Ann Lee=ann@example.org; Bo Chen=bo@example.org; Cy Diaz=cy@example.org",
            [],
        ),
        ("brightspace.csv", "Ann Lee=01400001; Jane Doe=01400002", []),
        ("unknown-heading.csv", "Ism; Dilnoza Rahimova; Jasur Tursunov", ["'Ism' (row 1"]),
    ],
)
def test_samples(file, expected, named, notes):
    assert brief(read_roster(FAULTS / file)) == expected
    assert [text for text in named if text not in " ".join(notes)] == []


NAMES = "Ann Lee; Bo Chen"
IDS = "Ann Lee=1001; Bo Chen=1002"
MAIL = "Ann Lee=a@example.org; Bo Chen=b@example.org"
FORMS = [
    # Other roles
    ("Vorname;Nachname;Rolle\nAnn;Lee;Teilnehmer/in\nUte;Roe;Trainer/in\nBo;Chen;\n", NAMES),
    ("Nom;Prénom;Profil\nRoe;Luc;Enseignant\nLee;Ann;Élève\nChen;Bo;Élève\n", NAMES),
    (
        "name,type\nAnn Lee,StudentEnrollment\nJo Roe,TaEnrollment\nBo Chen,StudentEnrollment\n",
        NAMES,
    ),
    ("Ann Lee,1001,Student\nJo Roe,9001,Non-editing teacher\nBo Chen,1002,Student\n", IDS),
    ("姓名,角色\n王小明,学生\n李华,教师\n", "王小明"),
    ("Name,Contact\nAnn Lee,Guardian\nBo Chen,Parent\n", NAMES),
    ('Name,Roles\nAnn Lee,"Student, Tutor"\nBo Chen,Student\n', NAMES),
    ("Teacher: Jo Roe\nAnn Lee\nBo Chen\nAl Poe (TA)\n", NAMES),
    # Summaries
    ("Sukunimi;Etunimi;Koe\nLee;Ann;8\nChen;Bo;9\nKeskiarvo;;8,5\n", NAMES),
    ("Efternamn,Förnamn,ID,Prov\nMaxpoäng,,,40\nLee,Ann,1001,3\nChen,Bo,1002,\n", IDS),
    ("Élève;Note\nLee, Ann;12\nChen, Bo;13\nMoyenne de la classe;12,5\n", NAMES),
    ("氏名,点数\n山田 花子,80\n平均点,80\n", "山田 花子"),
    ("Last,First,ID,Quiz\nSuharto,,1003,8.5\nCher,,,\n,Mia,,7.5\n", "Suharto=1003; Cher; Mia"),
    ("Ann Lee\nBo Chen\n2 Schüler\n", NAMES),
    ("Ann Lee\nBo Chen\nAnzahl: 2\n", NAMES),
    ("Name,ID\nAnn Lee,1001\nBo Chen,1002\nPrinted 01/09/2026\nPage 1 of 1\n", IDS),
    ('Student,ID\n"Lee, Ann",1001\n"Chen, Bo",1002\n"de prueba, Estudiante",9\n', IDS),
    # Titles
    ("Biologie 2026/27\nAnn Lee\nBo Chen\n", NAMES),
    ("Algebra, Fall 2026\nLee, Ann\nChen, Bo\n", NAMES),
    ("Matematika 5.A\n\n1. Ann Lee\n2. Bo Chen\n", NAMES),
    ("Mia 1\nTom\nMia 2\nZed\nAl\n", "Mia 1; Tom; Mia 2; Zed; Al"),
    ("Nimi\nAdi\nTom\n", "Nimi; Adi; Tom"),
    ("Nimi\nAnn Lee\nBo Chen\n", NAMES),
    # Surnames and logins
    ("Nom;Primer cognom;Segon cognom\nPau;Puig;Vila\nAda;Roca;\n", "Pau Puig Vila; Ada Roca"),
    ("Apellido 1,Apellido 2,Nombre\nPaz,Gil,Eva\n", "Eva Paz Gil"),
    ("Apellido,Apellido,Nombre\nPaz,Gil,Eva\n", "Eva Paz Gil"),
    (
        "Primer apellido,Segundo apellido,Primer nombre,Segundo nombre\nPaz,Gil,Eva,Luz\n",
        "Eva Luz Paz Gil",
    ),
    ("name,displayName\nann.lee,Ann Lee\nbchen2,Bo Chen\n", NAMES),
    ("name,Student\nalee,Ann Lee\nbchen,Bo Chen\n", NAMES),
    ("Name,Vorname\nMcDonald,Al\nDeLuca,Bo\n", "Al McDonald; Bo DeLuca"),
    ("Name,First,Last\nAnn Lee,,\nB. Chen,Bo,Chen\n", NAMES),
    # Numbers, spaces and addresses
    ("01 - Ann Lee\n02 - Bo Chen\n", NAMES),
    ("(1) Ann Lee\n#2 Bo Chen\n", NAMES),
    ("1.Lee, Ann\n2.Chen, Bo\n", NAMES),
    ("1、王小明\n2、李华\n", "王小明; 李华"),
    ("١. ليلى حسن\n٢. عمر علي\n", "ليلى حسن; عمر علي"),
    ("1. Per Olsson\n2. Klas B\n3. Ann List\n", "Per Olsson; Klas B; Ann List"),
    ("Sid,8\nNimi,9\n", "Sid; Nimi"),
    ("Ann,ann@example.org\nBo,b27@example.org\n", "Ann=ann@example.org; Bo=b27@example.org"),
    ("1 Ann Lee\n2 Bo Chen\n3\n4.\n", NAMES),
    ("Name,E-mail\nAnn Lee,none given\nBo Chen,none given\n", NAMES),
    ("Name\tRole\nJo Roe\tOrganizer\nAnn Lee\tAttendee\nBo Chen\tAttendee\n", NAMES),
    ("Ann,a@example.org,student\nJo,,teacher\n", "Ann=a@example.org"),
    ("Bo,,student\nJo,,teacher\n", "Bo"),
    ("1\tAnn Lee\n2\tBo Chen\n", NAMES),
    ("Name,ID\n1. Ann Lee,1001\n2. Bo Chen,1002\n", IDS),
    ("1001 Ann Lee\n1002 Bo Chen\n", IDS),
    ("Ann Lee (1001)\nBo Chen - 1002\n", IDS),
    ("Lee, Ann    1001   7b\nChen, Bo    1002   7b\n", IDS),
    ("Ann  Lee\nBo   Chen\n", NAMES),
    ("First  Name\nAnn\nBo\n", "Ann; Bo"),
    ("Name ID\nAnn Lee 1001\nBo Chen 1002\n", IDS),
    ("Nr  Nachname  Vorname  ID\n--  --------  -------  --\n 1  Lee       Ann      1001\n"
     " 2  Chen      Bo       1002\n", IDS),
    ("Student     Class  ID\nLee, Ann           1001\nChen, Bo    7b     1002\n", IDS),
    ("Name     ID\nAnn Lee  1001\nBo de Wit 1002\n", "Ann Lee=1001; Bo de Wit=1002"),
    ('To: "Lee, Ann" <a@example.org>, Bo Chen <b@example.org>', MAIL),
    ("Lee, Ann <a@example.org>; Chen, Bo <b@example.org>;\n", MAIL),
    ("Ann Lee a@example.org\nBo Chen (b@example.org)\n", MAIL),
    ("Name,Mark\nAnn Lee <a@example.org>,1\nBo Chen <b@example.org>,2\n", MAIL),
    ("Ann Lee,100,2012-03-04\nBo Chen,100,2012-03-04\n", NAMES),
    ("Name,ID\nAnn Lee,-\nBo Chen,N/A\n", NAMES),
]  # fmt: skip


@pytest.mark.parametrize(("text", "expected"), FORMS, ids=lambda text: text[:30])
def test_further_forms(saved, text, expected):
    assert brief(read_roster(saved(text))) == expected


@pytest.mark.parametrize(
    ("text", "first", "second"),
    [
        ("7a\nAnn Lee\nBo Chen\n7b\nCy Diaz\n", "7a", "7b"),
        ("1º A\nAnn Lee\nBo Chen\n\n1º B\nCy Diaz\n", "1º A", "1º B"),
        ("Luokka 7A\nAnn Lee\nBo Chen\nLuokka 7B\nCy Diaz\n", "Luokka 7A", "Luokka 7B"),
        ("Kikundi 1\nAnn Lee\nBo Chen\n\nKikundi 2\nCy Diaz\n", "Kikundi 1", "Kikundi 2"),
        ("3年1組\nAnn Lee\nBo Chen\n3年2組\nCy Diaz\n", "3年1組", "3年2組"),
        ("Morning:\nAnn Lee\nBo Chen\n== Evening ==\nCy Diaz\n", "Morning", "Evening"),
        ("# Group A\n- Ann Lee\n- Bo Chen\n# Group B\n- Cy Diaz\n", "Group A", "Group B"),
        ("1st period\n1 Ann Lee\n2 Bo Chen\n2nd period\n1 Cy Diaz\n", "1st period", "2nd period"),
        ("1. Stunde\n1. Ann Lee\n2. Bo Chen\n2. Stunde\n1. Cy Diaz\n", "1. Stunde", "2. Stunde"),
        ("ID,Name\nSet 1,\n1,Ann Lee\n2,Bo Chen\nSet 2,\n3,Cy Diaz\n", "Set 1", "Set 2"),
        ("7a\nName,ID\nAnn Lee,1\nBo Chen,2\n\n7b\nName,ID\nCy Diaz,3\n", "7a", "7b"),
        ("Name,Class,Period\nAnn Lee,Art,1\nBo Chen,Art,1\nCy Diaz,Art,2\n", "1", "2"),
        ("Nombre completo;Grupo\nAnn Lee;A\nBo Chen;A\nCy Diaz;B\n", "A", "B"),
    ],
)
def test_sections_come_from_headings_or_a_column(saved, text, first, second):
    found = [(student.name, student.section) for student in read_roster(saved(text)).students]
    assert found == [("Ann Lee", first), ("Bo Chen", first), ("Cy Diaz", second)]


@pytest.mark.parametrize(
    ("text", "doubted"),
    [
        ("Chess Club\n\nAnn Lee\nBo Chen\nCy Diaz\n", "Chess Club"),
        ("Ann Lee\nBo Chen\n\nEvening\nCy Diaz\nDi Egan\n", "Evening"),
        ("Name,ID\nAnn Lee,1001\nBo Chen,1002\nJumlah,2\n", "Jumlah"),
        ("姓,名\n山田,花子\n佐藤,太郎\n欠席者,\n", "欠席者"),
        ("Name,ID\nAnn Lee,1\nBo Chen,2\nSuharto,3\n", None),
        ("Frau Roe\nAnn Lee\nBo Chen\n", "Frau Roe"),
        ("Name,Mark\nAnn Lee,1\nBo Chen,2\nWastani,1.5\n", "Wastani"),
        ("Name,ID,Status\nAnn Lee,1,Active\nBo Chen,2,Withdrawn\n", "Bo Chen"),
        ("Name,Role\nAnn Lee,Student\nBo Chen,Student\nJo Roe,Mwalimu\n", "Jo Roe"),
        ("Ann Lee\n\nBo Chen\n\nCy Diaz\n", None),
        ("Mia\nTom\nAnn Lee\n", None),
    ],
)
def test_a_row_unlike_the_rest_gets_a_sheet_and_is_named(saved, notes, text, doubted):
    roster = read_roster(saved(text))
    assert [doubt.what for doubt in roster.doubts] == ([doubted] if doubted else [])
    if doubted:
        assert doubted in [student.name for student in roster.students]
        assert f"check in list.csv: '{doubted}' (row" in notes[-1]


def test_half_a_name_is_never_taken_in_silence(saved, notes):
    read_roster(saved("Nombre,Abizena\nLucía,Marín\nEva,Vidal\n"))
    assert "--name-column A+B" in notes[0]
    with pytest.raises(InputError, match="Cannot tell which column"):
        read_roster(saved("name,foreName,Sloinne\nLeeAnn,Ann,Lee\nChenBo,Bo,Chen\n"))


def test_large_print_language_and_rows_are_kept(saved):
    text = (
        "Quiz\nName;Large print;Language;Accommodations\nAnn Lee;x;es;\n\nBo Chen;No;;extra time\n"
        "Cy Diaz;-;Français;Large-print papers\nDi Egan;✓;;\n"
    )
    roster = read_roster(saved(text))
    assert [(s.large_print, s.language, s.row) for s in roster.students] == [
        *[(True, "es", 3), (False, None, 5), (True, "Français", 6), (True, None, 7)]
    ]
    assert (roster.columns.header.number, roster.table.separator) == (2, ";")
    assert read_roster(DATA / "workbooks/cells.ods").table.sheet == "Class"
