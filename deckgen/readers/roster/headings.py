"""Finding a roster's header, and what its headings mean in gradebooks and other languages."""

import re
from collections.abc import Sequence
from typing import Literal

from deckgen.readers.text.tables import Row, plain

Role = Literal["full", "first", "middle", "last", "either", "person", "id", "login", "other"]
"""`either` is a whole name alone and a part beside the other part, as 'Name' and 'Nom' are.
`person` may head names or ids, as 'Student' does."""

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
    "имя, ім'я, 名, الاسم الأول, שם פרטי",
    "middle": "middle, middle name, middle initial, mi, tussenvoegsel, отчество",
    "last": "last, last name, surname, family name, lname, nachname, familienname, nom de famille,"
    "apellido, cognome, sobrenome, apelido, achternaam, efternamn, etternavn, efternavn, sukunimi,"
    "nazwisko, příjmení, priezvisko, vezetéknév, soyad, soyadı, фамилия, прізвище, επώνυμο, 姓, 성,"
    "اسم العائلة, שם משפחה",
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
    "学籍番号, 학번",
    "login": "username, login, login id, sis login id, net id, email, email address, mail,"
    "student email, e-mail-adresse, adresse de courriel, courriel, correo, dirección de correo",
    "other": "section, class, grade, group, period, score, total, points, date, year, gender,"
    "phone, notes, no, nr, number, role, status, klasse",
}
_ROLES = {plain(label): role for role, labels in _HEADINGS.items() for label in labels.split(",")}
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
    words = [i for i, cell in enumerate(first.cells) if cell and not _has_digit(cell)]
    over_numbers = any(all(_has_digit(row.cell(i)) for row in below) for i in words)
    return first if below and over_numbers and len(words) == len(first.filled) else None


def _score(rows: Sequence[Row], place: int, wanted: set[str]) -> int:
    """'Student' or 'Sid' can be a value or a name too, so one such word alone proves little."""
    row, after = rows[place], rows[place + 1 : place + 2]
    cells = [c for i, c in enumerate(row.cells) if c and not any(r.cell(i) == c for r in after)]
    roles = [role for role in map(role_of, cells) if role]
    score = sum(3 if role in _NAMING else 2 for role in roles)
    score += 20 * sum(plain(cell) in wanted for cell in cells)
    if score > 3 or not roles:
        return score
    if len(row.filled) == 1:
        is_top = place <= 3 and all(len(other.filled) == 1 for other in rows[: place + 2])
        return score if is_top and roles[0] in _NAMING else 0
    is_first = all(len(above.filled) < len(row.filled) for above in rows[:place])
    is_sure = roles[0] in ("full", "first", "last", "either") or not any(map(is_code, cells))
    return score if is_first and is_sure else 0


def _has_digit(text: str) -> bool:
    return any(map(str.isdigit, text))


def is_code(text: str) -> bool:
    """An id or an address. One or two digits are likelier a mark or a row's number."""
    return len(text) < 100 and bool(re.fullmatch(r"[\w-]*\d{3}[\w-]*|\S+@\S+", text))
