"""Finding a roster's header, and what its headings mean in gradebooks and other languages."""

import re
from collections.abc import Sequence
from typing import Literal

from deckgen.readers.roster.names import plain_set
from deckgen.readers.roster.roles import is_staff
from deckgen.readers.text.tables import Row, plain

Role = Literal[
    "full", "first", "middle", "last", "second last", "either", "person", "id", "login",
    "section", "role", "language", "large print", "needs", "other",
]  # fmt: skip
"""`either` is a whole name alone and a part beside the other part, as 'Name' and 'Nom' are.
`person` may head names or ids, as 'Student' does. A further heading for `id` or `login` would
change the sheets of those who are known by name for want of it."""

PLACE = "[0-9]{1,4}|[A-Za-z]"
"""A column given by its number or letter."""

_HEADINGS: dict[Role, str] = {
    "full": "full name, display name, sortable name, legal name, last first, last name first name,"
    "first name last name, first name surname,"
    "first and last name, name last first, nombre completo, nome completo,"
    "nombre y apellidos, apellidos y nombre, apellidos y nombres, nom complet, nom prénom,"
    "nom et prénom, vollständiger name, name vorname, imię i nazwisko, nazwisko i imię,"
    "cognome e nome, ad soyad, adı soyadı, họ và tên, họ tên, фио, піб, фамилия имя, ονοματεπώνυμο,"
    "姓名, 氏名, 名前, 성명, الاسم الكامل, اسم الطالب, שם מלא",
    "first": "first, first name, given name, forename, fname, christian name, vorname, prénom,"
    "voornaam, förnamn, fornavn, etunimi, imię, křestní jméno, keresztnév, prenume, primeiro nome,"
    "primer nombre, nombre de pila, roepnaam, vardas, eesnimi, ime, nama depan,"
    "имя, ім'я, 名, الاسم الأول, שם פרטי",
    "middle": "middle, middle name, middle initial, mi, tussenvoegsel, отчество,segundo nombre",
    "last": "last, last name, surname, family name, lname, nachname, familienname, nom de famille,"
    "apellido, cognome, sobrenome, apelido, achternaam, efternamn, etternavn, efternavn, sukunimi,"
    "nazwisko, příjmení, priezvisko, vezetéknév, soyad, soyadı, фамилия, прізвище, επώνυμο, 姓, 성,"
    "apellido paterno, primer apellido, apellido 1, 1er apellido, ap paterno, paterno, cognom,"
    "primer cognom, cognom 1, first surname, long name, langname, pavardė, uzvārds, prezime,"
    "perekonnanimi, priimek, nama belakang, اسم العائلة, שם משפחה",
    "second last": "apellido materno, segundo apellido, apellido 2, 2do apellido, 2º apellido,"
    "ap materno, materno, segon cognom, cognom 2, second surname, second last name",
    "either": "name, nom, nombre, nome, naam, namn, navn, nimi, jméno, meno, név, nume, adı,"
    "όνομα, 이름, الاسم, שם, नाम",
    "person": "student, pupil, learner, participant, child, attendee, schüler, schülerin,"
    "schüler/in, teilnehmer, élève, étudiant, alumno, estudiante, aluno, studente, leerling, elev,"
    "uczeń, ученик, студент, 学生, 生徒",
    "id": "id, student id, student number, student no, student nr, student num, pupil id, sid,"
    "id number, id no, sis user id, sis id, user id, org defined id, perm id, uid, emplid,"
    "identifier, admission number, candidate number, registration number, roll number, roll no,"
    "matrikelnummer, matrikelnr, id nummer, schülernummer, matricule, numéro étudiant,"
    "numéro d'identification, matrícula, número de id, matricola, studentnummer, 学号, 學號,"
    "学籍番号, 학번, رقم الطالب, الرقم الجامعي",
    "login": "username, login, login id, sis login id, net id, email, email address, mail,"
    "student email, e-mail-adresse, adresse de courriel, courriel, correo, dirección de correo",
    "section": "section, section name, class, class name, period, group, form, homeroom, reg group,"
    "tutor group, klasse, klasse name, kurs, gruppe, classe, groupe, division, sección, grupo,"
    "clase, turma, sezione, klas, groep, klass, klasa, třída, luokka, sınıf, şube, lớp, kelas,"
    "abschnitt, класс, клас, группа, 班级, 班級, クラス, 組, 반, الصف, الشعبة, כיתה",
    "role": "role, user role, course role, rolle, rol, ruolo, papel, rola, роль, 角色, 役割, 역할",
    "language": "language, lang, home language, preferred language, first language, mother tongue,"
    "native language, primary language, sprache, muttersprache, erstsprache, familiensprache,"
    "langue, langue maternelle, idioma, idioma materno, lengua, lengua materna, lingua, taal, язык,"
    "语言, 語言, 母语, 言語, 언어, اللغة, لغة, اللغة الأم",
    "large print": "large print, large font, large text, enlarged print, großdruck, große schrift,"
    "gros caractères, letra grande, 大字, 大字版, خط كبير",
    "needs": "accommodation, access arrangement, adjustment, nachteilsausgleich, aménagement,"
    "adaptaciones",
    "other": "grade, score, total, points, date, year, gender, phone, notes, no, nr, number,status",
}
_ROLES = {label: role for role, labels in _HEADINGS.items() for label in plain_set(labels)}
_ALSO_NAMES = plain_set("nimi, sid, mi, adı, meno, nume, nome, ime, vardas, elev, 名, 姓, 성")
_NAMING = ("full", "first", "last", "either", "person")
_TITLE_ROWS = 30
_WHOSE = re.compile("^(student|pupil|participant|learner|child|your|legal)s?")


def role_of(heading: str) -> Role | None:
    if len(heading) > 100:
        return None
    if heading.endswith("#"):
        heading = heading[:-1] + " number"
    for label in (plain(heading), plain(re.sub(r"\(.*?\)|\[.*?\]", "", heading))):
        for form in (label, _WHOSE.sub("", label), re.sub("of(the)?(student|pupil)s?$", "", label)):
            if role := _ROLES.get(form) or (len(form) > 4 and _ROLES.get(form.removesuffix("s"))):
                return role
    return None


def find_header(rows: Sequence[Row], asked: Sequence[str | None] = ()) -> Row | None:
    """The row near the top with the most known headings, or with those that were asked for."""
    parts = [part for text in asked if text for part in (text, *re.split("[+,]", text))]
    wanted = {plain(part) for part in parts if not re.fullmatch(PLACE, part.strip())} - {""}
    top = rows[:_TITLE_ROWS]
    scores = [_score(top, place, wanted) for place in range(len(top))]
    if any(scores):
        return top[scores.index(max(scores))]
    # Headings in another language still show, as words above a column of numbers.
    first, *below = [row for row in top if len(row.filled) > 1] or [Row(0, ())]
    words = [i for i, cell in enumerate(first.cells) if cell and not re.search(r"[\d@]", cell)]
    over_numbers = any(all(_has_digit(row.cell(i)) for row in below) for i in words)
    return first if below and over_numbers and len(words) == len(first.filled) else None


def _score(rows: Sequence[Row], place: int, wanted: set[str]) -> int:
    """'Student' or 'Sid' can be a value or a name too, so one such word alone proves little."""
    row, after = rows[place], rows[place + 1 : place + 2]
    cells = [c for i, c in enumerate(row.cells) if c and not any(r.cell(i) == c for r in after)]
    if _is_someone(row, rows) and not any(plain(cell) in wanted for cell in cells):
        return 0
    roles = [role for role in map(role_of, cells) if role]
    score = sum(3 if role in _NAMING else 2 for role in roles)
    score += 20 * sum(plain(cell) in wanted for cell in cells)
    if score > 3 or not roles:
        return score
    if len(row.filled) == 1:
        is_top = place <= 3 and all(len(other.filled) == 1 for other in rows[: place + 2])
        if plain(cells[0]) in _ALSO_NAMES:
            # Among first names, Nimi is one more.
            is_top = is_top and place == 0 and all(" " in r.filled[0] for r in rows[1:3])
        return score if is_top and roles[0] in _NAMING else 0
    is_first = all(len(above.filled) < len(row.filled) for above in rows[:place])
    is_sure = roles[0] in _NAMING or not any(map(is_code, cells))
    return score if is_first and is_sure else 0


def _is_someone(row: Row, rows: Sequence[Row]) -> bool:
    """Whether it is such as 'Nimi, 7b, student': all its headings could be values, among values."""
    known = {i: cell for i, cell in enumerate(row.cells) if cell and role_of(cell)}
    names = [cell for cell in known.values() if plain(cell) in _ALSO_NAMES]
    people = [i for i, cell in known.items() if role_of(cell) == "person"]
    if len(names) > 1 or len(names) + len(people) < len(known):
        return False
    others = [other for other in rows if other.filled != row.filled]
    column = [(known[i], other.cell(i)) for i in people if i for other in others]
    is_role = any(cell == own or (is_staff(cell) and " " not in cell) for own, cell in column)
    has_figure = any(re.match(r"\d|[a-z]\d", cell) for cell in row.filled)
    is_beside_figure = has_figure and (bool(names) or 0 not in people)
    return is_role or is_beside_figure or any(map(is_code, row.filled))


def is_header_line(line: str) -> bool:
    """'Name ID', with no more than a space to part its headings."""
    start, _, end = line.rpartition(" ")
    is_named = role_of(start) in _NAMING and plain(start) not in _ALSO_NAMES
    return is_named and role_of(end) in ("id", "login")


def _has_digit(text: str) -> bool:
    return any(map(str.isdigit, text))


def is_code(text: str) -> bool:
    """An id or an address. One or two digits, or 100, are likelier a mark or a row's number."""
    is_other = len(text) >= 100 or re.fullmatch(r"100|\d{4}-\d\d-\d\d|\d\d-\d\d-\d{4}", text)
    return not is_other and bool(re.fullmatch(r"#?[\w-]*\d{3}[\w-]*|\S+@\S+", text))
