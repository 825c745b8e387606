"""Class sets, from `puzzle` and from `book`."""

import csv
import io
import json
import re
from itertools import combinations

import pypdfium2
import pytest

import deckgen
from deckgen import report
from tests.support import DATA, assert_text_is_tidy, is_quad, pdf_pixels, pdf_texts

ROSTERS = DATA / "samples" / "rosters"


@pytest.fixture(params=["puzzle", "book"])
def make(request, tmp_path):
    """Makes a class set of `count` puzzles each, by either command."""

    def made(count=2, deck="evenquads", kind="find", **options):
        options = {"seed": "s3cr3t", "paper": "a4", **options}
        if request.param == "puzzle":
            return deckgen.puzzle(kind, count=count, deck=deck, **options)
        recipe = tmp_path / "quiz.toml"
        recipe.write_text(f'[[section]]\npuzzle = "{kind}"\ncount = {count}\ndeck = "{deck}"')
        return deckgen.book(recipe, cover=False, **options)

    return made


@pytest.fixture
def roster(tmp_path):
    def written(*rows):
        (tmp_path / "class.csv").write_text("\n".join(rows), "utf-8")
        return tmp_path / "class.csv"

    return written


def rows_of(data):
    return list(csv.reader(io.StringIO(data.decode("utf-8-sig"))))


def bookmarks(data):
    with pypdfium2.PdfDocument(data) as pdf:
        return [(mark.get_title(), mark.get_dest().get_index()) for mark in pdf.get_toc()]


@pytest.mark.parametrize("name", ["clean.csv", "gradebook.csv", "class.xlsx"])
def test_the_forms_of_one_roster_give_the_same_files(make, name):
    files = make(roster=ROSTERS / name).files("q.pdf")
    assert files == make(roster=ROSTERS / "clean.csv").files("q.pdf")
    assert list(files) == ["q.pdf", "q-key.pdf", "q-key.csv"]
    assert "0042" in [row[1] for row in rows_of(files["q-key.csv"])]
    assert files["q-key.csv"].startswith(b"\xef\xbb\xbf")


@pytest.mark.parametrize("kind", ["find", "translate"])
def test_a_students_file_is_the_same_whoever_else_is_in_the_class(make, roster, kind):
    def files(*rows):
        made = make(1, kind=kind, roster=roster("Name,ID", *rows), per_student=True).files("q.pdf")
        own = {re.sub(r"q-\d+-", "", name): data for name, data in made.items()}
        return {name: pdf_pixels(own[name], 40).tobytes() for name in own if "key" not in name}

    before, after = files("Ada Ek,1", "Bo Li,2", "Cy Oz,3"), files("Di Um,4", "Cy Oz,3", "Ada Ek,1")
    assert [before[name] == after[name] for name in ("Ada-Ek.pdf", "Cy-Oz.pdf")] == [True, True]


def test_puzzles_follow_from_the_id_and_namesakes_differ(make, roster):
    first = make(roster=roster("Name,ID", "Sam Lee,1", "Sam Lee,2")).sheets
    renamed = make(roster=roster("Name,ID", "Samuel Lee,1")).sheets
    no_ids = make(roster=roster("Sam Lee", "Sam Lee")).sheets
    assert first[0].puzzles == renamed[0].puzzles != first[1].puzzles
    assert no_ids[0].puzzles != no_ids[1].puzzles
    assert make(roster=roster("Name,ID", "Sam Lee,1"), seed="b").sheets[0] != first[0]


def test_all_keys_agree_with_brute_force_in_roster_order(make):
    result = make(3, roster=ROSTERS / "clean.csv")
    files, sheets = result.files("q.pdf"), json.loads(result.json())["sheets"]
    head, *rows = rows_of(files["q-key.csv"])
    key = "".join("".join(pdf_texts(files["q-key.pdf"])).split())
    in_order = []
    for sheet, row in zip(sheets, rows, strict=True):
        cells = dict(zip(head, row, strict=True))
        assert sheet["student"] == {"name": cells["Name"], "id": cells["ID"]}
        in_order.append(cells["Name"])
        for number, puzzle in enumerate(sheet["puzzles"], 1):
            fours = combinations(puzzle["cards"], 4)
            quads = [four for four in fours if is_quad([card["attributes"] for card in four])]
            letters = "".join(card["label"] for quad in quads for card in quad)
            assert (len(puzzle["cards"]), len(quads)) == (9, 4)
            assert re.sub("[^A-Z]", "", cells[f"Answer {number}"]) == letters
            assert cells[f"Code {number}"] == puzzle["code"]
            in_order += [cells[f"Answer {number}"], puzzle["code"]]
    assert re.search(".*".join(re.escape("".join(part.split())) for part in in_order), key)
    assert len({puzzle.code for puzzle in result.puzzles}) == 12
    assert_text_is_tidy(files["q-key.pdf"])


@pytest.mark.parametrize("count", [1, 6, 14])
def test_each_student_starts_on_a_fresh_sheet_with_a_bookmark(make, count):
    result = make(count, roster=ROSTERS / "clean.csv")
    data = result.files("q.pdf")["q.pdf"]
    names, texts = [sheet.student.name for sheet in result.sheets], pdf_texts(data)
    starts = [next(i for i, text in enumerate(texts) if name in text) for name in names]
    assert bookmarks(data) == list(zip(names, starts, strict=True))
    assert all(start % 2 == 0 for start in starts) and len(texts) % 2 == 0
    assert all(sum(name in text for name in names) == 1 for text in texts if text)
    assert_text_is_tidy(data)


def test_one_sided_has_no_blank_pages(make):
    assert len(pdf_texts(make(1, variants=3, one_sided=True).files("q.pdf")["q.pdf"])) == 3


def test_the_summary_warns_of_blank_pages(make):
    result = make(1, variants=3)
    result.files("q.pdf")
    assert re.search("3 blank pages.*--one-sided", result.summary)


def test_a_spreadsheet_keeps_the_zeros_of_bits_and_seeds():
    result = deckgen.puzzle("translate", target="bits", variants=12, seed="007")
    head, *rows = rows_of(result.files("q.pdf")["q-key.csv"])
    bits = [puzzle.answers[0][0] for puzzle in result.puzzles]
    assert {answer[0] for answer in bits} == {"0", "1"}
    assert [row[head.index("Answer 1")] for row in rows] == [re.sub("^0", "'0", b) for b in bits]
    assert {row[-1] for row in rows} == {"'007"}


def test_the_seed_and_codes_are_on_the_key_only(make):
    result = make(variants=2)
    files = result.files("q.pdf")
    sheets, key = (" ".join(pdf_texts(files[name])) for name in ("q.pdf", "q-key.pdf"))
    for secret in ("s3cr3t", *(puzzle.code for puzzle in result.puzzles)):
        assert secret in key and secret not in sheets and secret not in result.stem
    marks = re.findall(r"Sheet \w+", key)
    assert len(marks) == 2 and all(mark in sheets for mark in [*marks, "Version 2"])
    coded = " ".join(pdf_texts(make(variants=2, codes=True).files("q.pdf")["q.pdf"]))
    assert all(puzzle.code in coded for puzzle in result.puzzles) and "s3cr3t" not in coded


def test_more_variants_keep_the_first_ones(make):
    assert make(variants=5).sheets[:3] == make(variants=3).sheets


def test_hints_are_a_file_of_their_own(make):
    texts = pdf_texts(make(variants=2, hints=True).files("q.pdf")["q-hints.pdf"])
    assert "Hint 1" in texts[0] and "Version 2" in texts[2]


def test_names_are_never_markup_formulas_or_paths(make, tmp_path):
    names = ["<b>Al</b> & Co", "{{ 7*7 }}", "=1+1", "../up"]
    out = tmp_path / "out" / "q.pdf"
    paths = make(roster=ROSTERS / "markup.csv", per_student=True, seed="@x").save(out)
    assert sorted(paths) == sorted(p for p in (tmp_path / "out").rglob("*"))
    assert all(name in pdf_texts(path)[0] for name, path in zip(names, paths, strict=False))
    assert all(re.fullmatch(r"[\w-]+", path.stem) for path in paths)
    cells = [cell for row in rows_of(paths[-1].read_bytes()) for cell in row]
    assert "'=1+1" in cells and not any(cell.startswith(tuple("=+-@")) for cell in cells)


def test_file_names_stay_short_and_distinct(make, roster):
    listed = roster("Name,ID", "Ann Lee,1", "ann lee,2", f"{'Я' * 190},3", "?*?,4")
    names = list(make(1, roster=listed, name_column="Name", per_student=True).files("q.pdf"))
    assert len({name.casefold() for name in names}) == 6
    assert max(len(name.encode()) for name in names) < 80


def test_a_missing_glyph_names_the_student_and_the_character(make, roster):
    with pytest.raises(deckgen.InputError, match=r"Student 2 .*'Bo .*U\+10FFFD.*--font"):
        make(roster=roster("Name,ID", "Ada Ek,1", "Bo \U0010fffd,2"))


def test_a_small_deck_that_repeats_itself_says_so(make):
    assert "have the same puzzles as another" in make(1, "baby-socks", variants=300).notes[0]
    assert make(variants=20).notes == []


def test_no_file_outlasts_its_run_unless_it_was_edited(make, tmp_path):
    def left(**options):
        result = make(1, **options)
        result.save(tmp_path / "out" / "q.pdf")
        return {path.name for path in (tmp_path / "out").iterdir()}, " ".join(result.notes)

    left(variants=3)
    each = {"q-001-Version-1.pdf", "q-002-Version-2.pdf", "q-key.pdf", "q-key.csv"}
    assert left(variants=2, per_student=True)[0] == each
    assert left()[0] in ({"q.pdf", "q-key.pdf"}, {"q.pdf", "q-guide.pdf"})
    assert left(variants=2)[0] == {"q.pdf", "q-key.pdf", "q-key.csv"}
    with (tmp_path / "out" / "q-key.csv").open("a") as table:
        table.write("marks,7,9\n")
    names, notes = left()
    assert "q-key.csv" in names and "left as found: q-key.csv" in notes


def test_progress_counts_students(make):
    seen = set()
    with report.watching(lambda label, done, total: seen.add((label, total))):
        make(variants=7).files("q.pdf")
    assert {total for label, total in seen if label in ("Making puzzles", "Drawing sheets")} == {7}


@pytest.mark.parametrize(
    ("options", "told"),
    [
        ({"per_student": True}, "Add --roster FILE or --variants N"),
        ({"name_column": "2", "variants": 2}, "Add --roster"),
        ({"roster": ROSTERS / "clean.csv", "variants": 2}, "not both"),
        ({"variants": 10_000, "count": 11}, "limit is 100,000 puzzles"),
        ({"roster": DATA / "samples" / "pictures" / "tiny.png"}, "a picture"),
    ],
)
def test_bad_class_options_are_refused(make, options, told):
    with pytest.raises(deckgen.DeckgenError, match=told):
        make(**options)


@pytest.mark.parametrize(
    ("rows", "told"), [((), "empty"), (("Name,ID", "Ada Ek,7", "Bo Li,7"), "id '7' twice")]
)
def test_a_bad_roster_is_refused_with_the_cause(make, roster, rows, told):
    with pytest.raises(deckgen.InputError, match=told) as refusal:
        make(roster=roster(*rows))
    assert refusal.value.option == "roster"
