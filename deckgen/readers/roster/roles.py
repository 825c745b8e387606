"""Whether a role is a pupil's, or that of an adult whom an export lists beside them."""

import re

from deckgen.readers.roster.names import plain_set
from deckgen.readers.text.tables import plain

_PUPILS = plain_set(
    "attendee,"
    "student, pupil, learner, participant, schüler, schülerin, studierende, teilnehmer, élève,"
    "étudiant, apprenant, alumno, alumna, estudiante, aluno, aluna, estudante, studente, leerling,"
    "elev, oppilas, uczeń, žák, öğrenci, ученик, студент, учень, 学生, 學生, 生徒, 학생,"
    "طالب, תלמיד"
)
_STAFF = plain_set(
    "teacher, editingteacher, instructor, lecturer, professor, faculty, staff, ta, assistant, aide,"
    "tutor, grader, designer, observer, proctor, admin, administrator, manager, owner, principal,"
    "organizer, organiser, host,"
    "guardian, parent, relative, lehrer, lehrerin, lehrkraft, trainer, dozent, eltern,"
    "erziehungsberechtigte, enseignant, enseignante, professeur, responsable, profesor, profesora,"
    "docente, maestro, maestra, padre, madre, apoderado, professora, responsável, insegnante,"
    "genitore, docent, leraar, ouder, lärare, lærer, opettaja, nauczyciel, rodzic, učitel,"
    "öğretmen, veli, учитель, преподаватель, родитель, вчитель, 教师, 教師, 老师, 家长, 先生, 教員,"
    "保護者, 교사, معلم, מורה"
)


def is_pupil(role: str) -> bool:
    return not _PUPILS.isdisjoint(_words(role))


def is_staff(role: str) -> bool:
    return not _STAFF.isdisjoint(_words(role))


def says_only_pupil(cell: str) -> bool:
    """One such cell shows a column of roles, whatever its heading."""
    return is_pupil(cell) and not set(_words(cell)) - _PUPILS - {"enrollment", "in"}


def _words(role: str) -> list[str]:
    """Of 'Non-editing teacher', 'Trainer/in' or 'TeacherEnrollment'. A sentence is no role."""
    words = re.split(r"[\s,;:/*()_-]+|(?<=[a-z])(?=[A-Z])", role) if len(role) < 40 else []
    return [plain(word) for word in words if word] if len(words) < 5 else []
