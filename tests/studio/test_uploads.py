"""Users' files: what the page says of them, and that they make what the command makes."""

from io import BytesIO
from pathlib import Path
from zipfile import ZipFile

import pytest

from deckgen.readers.pictures import collection
from tests.studio.helpers import photo, post, unpacked, upload, visit, written
from tests.support import DATA

EXAMPLES = Path(__file__).parents[2] / "docs" / "examples"


def photos(numbers, folder=""):
    return {f"{folder}photo {n}.jpg": photo(n) for n in numbers}


def entries(page, key):
    return [[item.text for item in ul.all("li")] for ul in page[f"field-{key}"].all("ul")]


def test_a_roster_shows_its_students_and_what_was_skipped(client, cli, tmp_path):
    data = (DATA / "samples" / "rosters" / "gradebook.csv").read_bytes()
    roster = upload(client, "table", {"my class.csv": data})
    page = visit(client, f"/puzzle?roster={roster}")
    students, skipped = entries(page, "roster")
    assert len(students) == 4
    assert page["option-one-sided"] not in page["more-options"].all()
    assert any(student.endswith(" 0042") for student in students)
    assert "Points Possible" in " ".join(skipped)
    (tmp_path / "my class.csv").write_bytes(data)
    assert cli(*page.command[1:]).status == 0
    download = client.get(page["downloads"].all("a")[0].attributes["href"])
    assert unpacked(".zip", download.data) == written(tmp_path, but=["my class.csv"])


def test_too_few_pictures_are_shown_and_can_be_added_to(client):
    few = upload(client, "pictures", photos(range(5)) | {"notes.txt": "hello", "bad.jpg": "x"})
    page = visit(client, f"/deck?deck=spot-it&pictures={few}")
    used, skipped = entries(page, "pictures")
    assert used == [f"photo {n}" for n in range(5)]
    assert [item.split()[0] for item in skipped] == ["bad.jpg", "notes.txt"]
    assert "7" in page.error("order") + page.error("pictures")
    more = upload(client, "pictures", {"y.jpg": photo(5), "x.jpg": photo(6)}, onto=few)
    page = visit(client, f"/deck?deck=spot-it&pictures={more}")
    assert len(entries(page, "pictures")[0]) == 7
    assert page["summary"].text.startswith("7 cards")


def test_a_folder_or_zip_keeps_its_name_in_the_command(client):
    with ZipFile(zipped := BytesIO(), "w") as archive:
        for name, data in photos(range(7)).items():
            archive.writestr(name, data)
    for name, files in {
        "Summer 24": photos(range(7), "Summer 24/beach/"),
        "./-all.zip": {"-all.zip": zipped.getvalue()},
    }.items():
        id = upload(client, "pictures", files)
        assert visit(client, f"/deck?deck=spot-it&pictures={id}").command[3:5] == [
            "--pictures",
            name,
        ]


@pytest.mark.parametrize(("key", "file"), [("words", "mixed.txt"), ("pairs", "pairs.csv")])
def test_words_and_pairs_are_shown(client, key, file):
    id = upload(client, "table", {file: (DATA / "samples" / "words" / file).read_bytes()})
    page = visit(client, f"/deck?deck=spot-it&{key}={id}")
    assert len(entries(page, key)[0]) == 7
    assert page["summary"].text.startswith("7 cards")


def test_a_recipe_comes_with_its_deck_and_pictures_and_keeps_its_seed(client):
    files = {f"zoo/{path.name}": path.read_bytes() for path in (EXAMPLES / "zoo").iterdir()}
    files["zoo-quads.toml"] = (EXAMPLES / "zoo-quads.toml").read_bytes()
    files["zz.toml"] = 'deck = "zoo-quads.toml"\nseed = "mine"\n[[section]]\npuzzle = "find"\n'
    page = visit(client, f"/book?book={upload(client, 'toml', files)}")
    assert page.command[:4] == ["deckgen", "book", "zz.toml", "-o"]


def test_a_refusal_calls_a_file_by_its_own_name(client, uploads):
    id = upload(client, "font", {"mine.ttf": "not a font"})
    page = visit(client, f"/calibrate?font={id}")
    assert page.error("font").startswith("mine.ttf is not a font")
    assert str(uploads.root) not in page.text


@pytest.mark.parametrize(
    ("kind", "files", "why"),
    [
        ("table", {}, "No file came"),
        ("table", {"a.csv": "", "b.csv": ""}, "takes one file"),
        ("toml", {"a.txt": ""}, "ends in .toml"),
        ("table", {"a" * 300: ""}, "cannot be kept"),
        ("movie", {"a.txt": ""}, "no kind of upload"),
    ],
)
def test_an_unfit_upload_is_refused_and_leaves_nothing(client, uploads, kind, files, why):
    assert why in post(client, kind, files).json["error"]
    assert not list(uploads.root.iterdir())


def test_photos_are_decoded_once_however_the_options_change(client, monkeypatch):
    decoded, prepare = [], collection.prepare
    monkeypatch.setattr(collection, "prepare", lambda *given: decoded.append(1) or prepare(*given))
    id = upload(client, "pictures", photos(range(7)))
    for more in ("", "&order=2", "&paper=a3"):
        assert visit(client, f"/deck?deck=spot-it&pictures={id}{more}")["summary"].text
    assert len(decoded) == 7


def kept(uploads, value):
    folder = uploads.find(value).folder
    return {p.relative_to(folder).as_posix(): p.read_bytes() for p in folder.rglob("*.*")}


def test_a_namesake_takes_a_pictures_place_and_the_earlier_upload_stays_whole(client, uploads):
    files = {"trip/a/fox.jpg": b"1", "trip/a/owl.jpg": b"2", "trip/b/owl.jpg": b"3"}
    first = upload(client, "pictures", files)
    more = {"Fox.png": b"4", "trip/a/owl.jpg": b"5"}
    second = first
    for name, data in more.items():
        second = upload(client, "pictures", {name: data}, onto=second)
    third = upload(client, "pictures", {}, onto=second, remove="b/owl.jpg")
    assert kept(uploads, first) == files
    assert kept(uploads, third) == {"trip/Fox.png": b"4", "trip/a/owl.jpg": b"5"}
    assert [uploads.find(one).is_assembled for one in (first, second)] == [False, True]


def test_a_damaged_zip_is_refused_and_what_was_there_stays(client, uploads):
    first = upload(client, "pictures", photos(range(2)))
    response = post(client, "pictures", {"more.zip": b"PK half"}, onto=first)
    assert "more.zip is not a folder or a whole ZIP" in response.json["error"]
    assert [path.name for path in uploads.root.iterdir()] == [uploads.find(first).id]


@pytest.mark.parametrize(
    ("kind", "name", "folder"),
    [("toml", "zoo-quads.toml", "zoo"), ("table", "spanish-pairs.csv", "photos")],
)
@pytest.mark.parametrize("is_later", [False, True])
def test_loose_pictures_go_where_their_file_looks(client, uploads, kind, name, folder, is_later):
    main = {name: (EXAMPLES / name).read_bytes()}
    named = [path for path in (EXAMPLES / folder).iterdir() if path.name.encode() in main[name]]
    loose = {path.name: path.read_bytes() for path in named}
    onto = upload(client, kind, main) if is_later else ""
    id = upload(client, kind, loose if is_later else loose | main, onto=onto)
    expected = main | {f"{folder}/{file}": data for file, data in loose.items()}
    assert len(expected) > 4
    assert kept(uploads, id) == expected
    assert kept(uploads, upload(client, kind, main, onto=id)) == expected


def test_a_picture_that_a_list_does_not_name_is_not_taken_in_silence(client):
    roster = upload(client, "table", {"class.txt": "Ada Byron"})
    response = post(client, "table", {"scan.jpg": photo(1)}, onto=roster)
    assert "class.txt does not name" in response.json["error"]


def test_a_rosters_reading_and_doubts_stand_once_under_its_field(client):
    roster = upload(client, "table", {"class.csv": "Name,ID\nAda Byron,1\nMs. Smith,2\nBo Li,3"})
    page = visit(client, f"/puzzle?roster={roster}")
    assert "class.csv has 3 students" in page["field-roster"].text
    assert entries(page, "roster")[1] == ["Ms. Smith row 3: may be a teacher"]
    assert "class.csv" not in page["facts"].text
