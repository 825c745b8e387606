"""What the studio must not do for a request, whoever sends it."""

from typing import get_type_hints

import pytest

from deckgen import commands, limits
from deckgen.studio.calls import COMMANDS, offered_fields
from tests.studio.helpers import parsed, photo, post, upload, visit

DECK = '[[attribute]]\nname = "shape"\nvalues = [{{ name = "a", picture = "{}" }}, "circle"]\n'
FILE_OPTIONS = [(c, f.key) for c in COMMANDS for f in commands.load(c).fields if f.option.file]
MARKUP = "<img src=x onerror=alert(1)>\"'</textarea></script>{{7*7}}"


@pytest.mark.parametrize("host", ["localhost", "localhost:8642", "127.0.0.1:9000"])
def test_its_own_names_are_answered(client, host):
    assert client.get("/", headers={"Host": host, "Origin": f"http://{host}"}).status_code == 200


@pytest.mark.parametrize("path", ["/", "/deck", "/static/base.css", "/deck/download.json"])
@pytest.mark.parametrize(
    "headers",
    [
        {"Host": "school.example"},
        {"Host": "localhost.school.example"},
        {"Host": "127.0.0.1.school.example:8642"},
        {"Origin": "https://school.example"},
        {"Origin": "http://localhost:3000"},
        {"Origin": "null"},
        {"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Dest": "image"},
        {"Sec-Fetch-Site": "same-site", "Sec-Fetch-Dest": "iframe"},
    ],
)
def test_strangers_are_refused(client, path, headers):
    assert client.get(path, headers=headers).status_code == 403


def test_a_stranger_cannot_upload_but_may_link(client, uploads):
    link = {"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Dest": "document"}
    assert client.get("/", headers=link).status_code == 200
    assert client.post("/uploads", headers=link).status_code == 403
    assert client.post("/uploads", headers={"Origin": "https://school.example"}).status_code == 403
    assert not list(uploads.root.iterdir())


def test_pages_load_only_from_the_studio_and_are_not_kept(client):
    headers = client.get("/calibrate").headers
    assert headers["Content-Security-Policy"].startswith("default-src 'self';")
    assert headers["Cache-Control"] == "no-store"


@pytest.mark.parametrize(("command", "key"), FILE_OPTIONS)
def test_no_option_takes_a_path(client, tmp_path, command, key):
    path = tmp_path / "private.toml"
    path.write_text('name = "private"')
    address = f"/{command}/pages/main/1-small.png"
    response = client.get(address, query_string={key: str(path)})
    assert response.status_code == 400
    assert "opens no file by its name" in response.text


@pytest.mark.parametrize("command", COMMANDS)
def test_every_option_that_is_a_path_is_declared_as_a_file(command):
    """Any other would reach its job as the request spelled it."""
    types = get_type_hints(commands.load(command).options)
    paths = {name for name in offered_fields(command) if "PathLike" in str(types[name])}
    assert paths
    assert paths == {name for name, field in offered_fields(command).items() if field.option.file}


def test_a_path_is_refused_beside_its_field(client):
    assert "opens no file by its name" in visit(client, "/deck?theme=../x.toml").error("theme")


@pytest.mark.parametrize("key", ["save-recipe", "save_recipe", "output", "Roster", "roster_"])
def test_no_other_spelling_gets_past_and_nothing_is_written(client, tmp_path, key):
    response = client.get("/book/download.pdf", query_string={key: str(tmp_path / "new.toml")})
    assert response.status_code == 400
    assert "There is no option" in response.text
    assert not (tmp_path / "new.toml").exists()


@pytest.mark.parametrize("way", ["absolute", "up"])
def test_an_uploaded_file_names_nothing_outside_its_upload(client, tmp_path, way):
    (tmp_path / "private.jpg").write_bytes(photo(1))
    (tmp_path / "private.toml").write_text('name = "private"')
    start = tmp_path.as_posix() if way == "absolute" else "../.."
    deck = upload(client, "toml", {"own.toml": DECK.format(f"{start}/private.jpg")})
    assert "outside the upload" in visit(client, f"/deck?deck={deck}").error("deck")
    for line in ("theme", "deck", "font", "templates", "roster"):
        text = f'{line} = "{start}/private.toml"\n[[section]]\npuzzle = "find"\n'
        recipe = upload(client, "toml", {"own.toml": text})
        assert "outside the upload" in visit(client, f"/book?book={recipe}")["live"].text, line
    for line in ("pictures", "words", "pairs"):
        text = f'[[section]]\npuzzle = "spot"\ndeck = "spot-it"\n{line} = "{start}"\n'
        recipe = upload(client, "toml", {"own.toml": text})
        assert "outside the upload" in visit(client, f"/book?book={recipe}")["live"].text, line


def test_an_uploaded_recipe_cannot_write(client, tmp_path):
    text = f'save-recipe = "{tmp_path.as_posix()}/new.toml"\n[[section]]\npuzzle = "find"\n'
    recipe = upload(client, "toml", {"own.toml": text})
    assert "save-recipe" in visit(client, f"/book?book={recipe}")["live"].text
    assert not (tmp_path / "new.toml").exists()


@pytest.mark.parametrize("name", ["../out.txt", "/out.txt", "a/../../out.txt", "..", "a/.. /b"])
def test_an_upload_cannot_choose_its_place(client, tmp_path, name):
    response = post(client, "table", {name: "Ada"})
    assert response.status_code == 400
    assert "is a path" in response.json["error"]
    assert [path.name for path in tmp_path.rglob("*")] == ["uploads"]


def test_an_upload_past_the_limit_is_refused(client, uploads, monkeypatch):
    monkeypatch.setattr(limits, "UPLOAD", limits.Limit(1000, limits.UPLOAD.what))
    response = post(client, "table", {"big.txt": "x" * 2000})
    assert response.status_code == 413
    assert "limit is 1,000 bytes" in response.json["error"]
    assert not list(uploads.root.iterdir())


def test_too_many_files_are_refused(client, uploads):
    client.application.config["MAX_FORM_PARTS"] = 5
    response = post(client, "pictures", {f"{n}.jpg": "x" for n in range(9)})
    assert response.status_code == 413
    assert "10,000 files" in response.json["error"]
    assert not list(uploads.root.iterdir())


def test_the_longest_unused_upload_makes_room(client, uploads, monkeypatch):
    monkeypatch.setattr(limits, "UPLOAD", limits.Limit(2500, limits.UPLOAD.what))
    first, second = (upload(client, "table", {"a.txt": "x" * 1000}) for _ in range(2))
    assert uploads.find(first)
    third = upload(client, "table", {"a.txt": "x" * 1000})
    assert {path.name for path in uploads.root.iterdir()} == {
        uploads.find(v).id for v in (first, third)
    }
    assert "gone" in visit(client, f"/puzzle?roster={second}").error("roster")


def test_users_text_stays_text(client):
    roster = upload(client, "table", {"<b>class.csv": "Name\n<img src=x onerror=alert(1)>\nAda B"})
    for command, query in [
        ("puzzle", {"title": MARKUP, "seed": MARKUP, "roster": roster}),
        ("puzzle", {"from": MARKUP, "paper": MARKUP, "kind": MARKUP}),
        ("check", {"code": MARKUP, "answers": MARKUP}),
        ("deck", {MARKUP: "1"}),
    ]:
        page = parsed(client.get(f"/{command}", query_string=query, follow_redirects=True).text)
        assert not page.all("img", src="x")
        assert not page.all("b")
        assert "<img src=x" in page.text
