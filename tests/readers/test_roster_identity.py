"""A student's puzzles follow from their own row, whoever else is in the roster."""

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

import deckgen
from deckgen.errors import InputError
from deckgen.readers.roster.students import read_roster
from tests.support import DATA

FAULTS = DATA / "samples/faults/rosters"


def keys(path, *columns):
    return [student.key for student in read_roster(path, *columns).students]


def test_the_first_student_with_an_id_number_changes_no_sheet():
    def codes(file):
        quiz = deckgen.puzzle("find", count=2, roster=FAULTS / file, seed="week3")
        return [[puzzle.code for puzzle in sheet.puzzles] for sheet in quiz.sheets]

    *earlier, late = codes("latecomer.csv")
    assert earlier == codes("before.csv")
    assert late not in earlier


@pytest.mark.parametrize(
    ("text", "key"),
    [
        ("Ann Lee", "name 1 Ann Lee"),
        ("Lee, Ann", "name 1 Ann Lee"),
        ("Ann Lee,0042", "id 0042"),
        ("Name,Section\nAnn Lee,7b", "name 1 Ann Lee"),
        ("Name,Email,Username,ID,Student ID\nAnn Lee,a@x.org,al,7,8", "id 8"),
        ("Name,Email,Username,ID\nAnn Lee,a@x.org,al,", "id al"),
        *[
            (f"First,Last,Email\nAnn,Lee,{local}@x.org", f"id {local}@x.org")
            for local in ("ann", "ann.lee", "AnnLee", "27alee", "lee_a", "s12345")
        ],
    ],
)
def test_keys_are_those_of_the_first_release(saved, text, key):
    assert keys(saved(text)) == [key]


@pytest.mark.parametrize("address", ["family@example.org", "ann.lee@example.org"])
def test_children_who_share_an_address_get_their_own_sheets(saved, address):
    ann, bo = (f"{name} Lee,{address}\n" for name in ("Ann", "Bo"))
    alone = [keys(saved(f"Name,Email\n{row}"))[0] for row in (bo, ann)]
    assert keys(saved(f"Name,Email\n{bo}{ann}")) == alone
    assert alone[0] != alone[1]


def test_an_address_that_fits_two_children_is_reported(saved, notes):
    keys(saved("Name,Email\nAnn Lee,alee@example.org\nAl Lee,alee@example.org\n"))
    assert "both 'Ann Lee' and 'Al Lee', so they get the same puzzles" in notes[0]


def test_an_address_that_was_chosen_as_the_id_is_the_whole_key(saved):
    assert keys(saved("Name,Email\nAnn Lee,mum@x.org\n"), None, "Email") == ["id mum@x.org"]


def blank_or(*values):
    return st.sampled_from(["", *values])


CELLS = {
    "First name": st.sampled_from(["Ann", "Al", "Bo", "Nimi", "Sid", "Zoë"]),
    "Last name": blank_or("Lee", "de Wit", "Chen"),
    "Middle name": blank_or("", "May"),
    "ID number": st.just("") | st.integers(1, 9999).map(str),
    "Student ID": st.just("") | st.integers(10_000, 99_999).map("#{}".format),
    "Username": st.just("") | st.integers(0, 999).map("u{}".format),
    "Email": blank_or("ann@x.org", "alee@x.org", "family@x.org", "12345@x.org"),
    "Role": blank_or("student", "teacher"),
    "Section": blank_or("7a", "7b"),
    "Quiz": blank_or("8", "8.5", "100"),
}
LINES = st.builds(
    str.format,
    st.sampled_from(
        ["{0} {1}", "{1}, {0}", "{0}", "3. {0} {1}", "{0} {1}   {2}", "{0} {1} <{0}@x.org>"]
    ),
    CELLS["First name"].filter(lambda name: name != "Nimi"),
    st.sampled_from(["Lee", "de Wit", "Chen"]),
    st.integers(1000, 9999),
)


@st.composite
def rosters(draw):
    """A header, which may be none, and some lines."""
    form = draw(st.sampled_from(["table", "no header", "list"]))
    if form == "list":
        return [], draw(st.lists(LINES, min_size=2, max_size=6))
    others = draw(st.lists(st.sampled_from([*CELLS][1:]), unique=True, min_size=1))
    if form == "no header":
        others = [heading for heading in others if not heading.endswith((" name", "Role"))]
    headings = ["First name", *others]
    row = st.tuples(*map(CELLS.get, headings)).map(",".join)
    return [",".join(headings)] * (form == "table"), draw(st.lists(row, min_size=2, max_size=6))


@given(rosters(), st.integers(0, 5))
def test_adding_any_row_changes_no_other_sheet(saved, roster, place):
    header, lines = roster
    without = [line for at, line in enumerate(lines) if at != place % len(lines)]
    try:
        before, after = (read_roster(saved("\n".join(header + rows))) for rows in (without, lines))
    except InputError:
        assume(False)
    sheets = [{(s.name, s.id, s.key) for s in found.students} for found in (before, after)]
    assert sheets[0] <= sheets[1]
