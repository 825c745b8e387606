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
