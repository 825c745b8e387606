"""A class, its quiz and what it hands in, for the tests of marking."""

import csv
import io
from itertools import product

import deckgen

_FIRST = ["Ada", "Bo", "Chloé", "Dev", "Eli", "Farah", "Gus", "Hana", "Ivo", "Jun", "Kim", "Lars"]
_LAST = ["Adeyemi", "Brandt", "Chen", "Dvořák", "Evans", "Fontaine", "García"]


def canvas_export(count=84):
    """In three sections, with the rows and columns that Canvas adds."""
    lines = [
        "Student,ID,SIS User ID,SIS Login ID,Section,Essay (771),Current Score,Final Score",
        ",,,,,Manual Posting,,",
        "    Points Possible,,,,,10.00,(read only),(read only)",
    ]
    for n, (last, first) in enumerate(list(product(_LAST, _FIRST))[:count]):
        ids = f"{5000 + n},00{700 + n},u{n}x@school.example"
        lines.append(f'"{last}, {first}",{ids},MATH 101 Section {n % 3 + 1},8.50,85.00,85.00')
    lines.append('"Student, Test",9999,,5b1f3c,MATH 101 Section 1,,,0.00')
    return "\n".join(lines) + "\n"


def rows_of(data, **dialect):
    return list(csv.reader(io.StringIO(data.decode("utf-8-sig"), newline=""), **dialect))


def write_rows(path, rows):
    with path.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows(rows)
    return path


def typed(puzzle, count=None):
    """So many of its answers."""
    return ", ".join("".join(answer) for answer in puzzle.answers[:count])


def class_quiz(folder, roster, **options):
    """Saves quiz.pdf and its companions: two puzzles each, with two quads in each."""
    (folder / "class.csv").write_text(roster, "utf-8")
    usual = {"count": 2, "cards": 7, "answers": 2, "seed": "s", "paper": "a4"}
    quiz = deckgen.puzzle("find", roster=folder / "class.csv", **usual | options)
    quiz.save(folder / "quiz.pdf")
    return quiz
