"""The files in data/workbooks are `shown_cells()`, as LibreOffice Calc saved it in each format."""

import datetime
import io
import zipfile

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from deckgen.errors import DeckgenError, InputError, LimitError
from deckgen.readers.text.number_formats import shown
from deckgen.readers.text.tables import left_out, read_tables
from tests.support import DATA

ENDINGS = ["xlsx", "xls", "ods"]
CELLS = [
    (0.5, "0%", "50%"),
    (0.125, "0.0%", "12.5%"),
    (0.125, "0%", "13%"),
    (0.25, "# ?/?", "1/4"),
    (1 / 3, "# ?/?", "1/3"),
    (2.75, "# ??/??", "2 3/4"),
    (-1.5, "# ?/?", "-1 1/2"),
    (3, "# ?/?", "3"),
    (1.5, "?/?", "3/2"),
    (0.5, "# ?/8", "4/8"),
    (0.3, "# ??/100", "30/100"),
    (1.5, '"$"#,##0.00', "$1.50"),
    (-1234.5, '"$"#,##0.00_);[Red]\\("$"#,##0.00\\)', "($1,234.50)"),
    (1.5, "#,##0.00\\ [$€-1]", "1.50 €"),
    (0, '_("$"* #,##0.00_);_("$"* \\(#,##0.00\\);_("$"* "-"??_);_(@_)', "$-"),
    (2.675, "0.00", "2.68"),
    (0.5, "#.##", ".5"),
    (-3, "0.0", "-3.0"),
    (1234567, "#,##0", "1,234,567"),
    (1234567, '0.0,,"M"', "1.2M"),
    (42, "0000", "0042"),
    (12345678, "000\\-00\\-0000", "012-34-5678"),
    (12, '0" cm"', "12 cm"),
    (7, 'General" days"', "7 days"),
    (5, '[<10]"small "0;"large "0', "small 5"),
    (12345, "0.00E+00", "1.23E+04"),
    (0.00099999, "0.0E+00", "1.0E-03"),
    (12345, "##0.0E+0", "12.3E+3"),
    (0.1 + 0.2, "General", "0.3"),
    (0.00001, "General", "0.00001"),
    (202612345678, "General", "202612345678"),
    (datetime.time(1, 30), "h:mm", "1:30"),
    (datetime.time(13, 5), "h:mm AM/PM", "1:05 PM"),
    (datetime.time(0, 1, 5, 500_000), "mm:ss.0", "01:05.5"),
    (datetime.timedelta(hours=26, minutes=3), "[h]:mm", "26:03"),
    (datetime.date(2026, 9, 1), "dd\\.mm\\.yyyy", "01.09.2026"),
    (datetime.date(2026, 9, 1), "dddd, mmmm d, yyyy", "Tuesday, September 1, 2026"),
    (datetime.date(2026, 1, 2), "d\\-mmm", "2-Jan"),
    (datetime.datetime(2026, 9, 1, 8, 7), "yyyy\\-mm\\-dd hh:mm", "2026-09-01 08:07"),
    (True, "General", "TRUE"),
    ("Zoë  王", "General", "Zoë 王"),
]


def shown_cells():
    book = openpyxl.Workbook()
    book.active.title = "Cells"
    for number, (value, code, _) in enumerate(CELLS, 1):
        book.active.cell(number, 1, value).number_format = code
    pupils = book.create_sheet("Class")
    for row in [["Name", None, "ID"], [], ["Ann Lee", None, 7], ["Bo Chen"], ["Cy Diaz", 9, 9]]:
        pupils.append(row)
    pupils["A3"].comment = openpyxl.comments.Comment("Sits in front", "")
    pupils.row_dimensions[4].hidden = True
    book.create_sheet("Old").append(["Gone"])
    book["Old"].sheet_state = "hidden"
    return book


def as_bytes(book):
    book.save(file := io.BytesIO())
    return file.getvalue()


@pytest.mark.parametrize("ending", [*ENDINGS, "openpyxl"])
def test_cells_are_read_as_they_show(saved, ending):
    path = DATA / f"workbooks/cells.{ending}"
    cells, pupils = tables = read_tables(path if path.exists() else saved(as_bytes(shown_cells())))
    assert [row.cell(0) for row in cells.rows] == [text for _, _, text in CELLS]
    assert [(row.number, row.cell(0), row.cell(1), row.cell(2)) for row in pupils.rows] == [
        (1, "Name", "", "ID"),
        (3, "Ann Lee", "", "7"),
        (5, "Cy Diaz", "9", "9"),
    ]
    assert [remark.what for remark in left_out(pupils, tables)] == ["Bo Chen", "Cells"]


def test_fractions_and_percentages_differ():
    (table,) = read_tables(DATA / "samples/faults/pairs/fractions.xlsx")
    assert [row.cells for row in table.rows[::2]] == [
        *[("1/2", "50%"), ("3/4", "75%"), ("1/3", "33%"), ("2/5", "40%")]
    ]


@pytest.mark.parametrize("year", [1899, 1904])
@pytest.mark.parametrize("code", ["mm-dd-yy", "[$-407]d. mmmm yyyy"])
def test_a_date_that_follows_the_computer_is_written_one_way(saved, year, code):
    book = openpyxl.Workbook()
    book.epoch = datetime.datetime(1904, 1, 1) if year == 1904 else book.epoch
    book.active.cell(1, 1, datetime.date(2026, 3, 4)).number_format = code
    assert read_tables(saved(as_bytes(book)))[0].rows[0].cells == ("2026-03-04",)


def test_a_workbook_with_every_row_hidden_says_so(saved):
    book = openpyxl.Workbook()
    book.active.append(["Ann"])
    book.active.row_dimensions[1].hidden = True
    with pytest.raises(InputError, match="Clear its filter"):
        read_tables(saved(as_bytes(book)))


def test_repeats_in_a_small_ods_file_meet_the_limit(saved):
    file = io.BytesIO()
    with zipfile.ZipFile(DATA / "workbooks/cells.ods") as old, zipfile.ZipFile(file, "w") as new:
        repeated = b'<table:table-row table:number-rows-repeated="999999999" '
        new.writestr(
            "content.xml", old.read("content.xml").replace(b"<table:table-row ", repeated, 1)
        )
    with pytest.raises(LimitError, match="rows"):
        read_tables(saved(file.getvalue()))


@pytest.mark.parametrize("ending", ENDINGS)
def test_a_workbook_cut_short_is_refused(saved, ending):
    data = (DATA / f"workbooks/cells.{ending}").read_bytes()
    with pytest.raises(DeckgenError, match=r"list\.csv"):
        read_tables(saved(data[: len(data) // 2]))


CODES = st.lists(st.sampled_from([*'0#?.,%/ ;"\\[]_*@ymdhs8', "E+", "[h]", "[<1]", "AM/PM"]))


@given(st.floats(), CODES.map("".join))
def test_any_number_shows_under_any_code(value, code):
    assert len(shown(value, code)) < 2000
