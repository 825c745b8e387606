"""Changing a deck's own pictures, words and pairs one by one."""

import json
import tomllib
from io import BytesIO
from pathlib import Path
from urllib.parse import urlencode
from zipfile import ZipFile

import pytest
from PIL import Image

from deckgen.readers.pictures import collection
from tests.studio.helpers import parsed, photo, upload
from tests.studio.using import choose_files, command, downloaded, expect, settle, write_into

SAMPLES = Path(__file__).parents[1] / "data" / "samples" / "faults"
SPOT = "/deck?deck=spot-it"
WORDS = ["perro", "gato", "casa", "sol", "luna", "vaca", "pez", "libertad"]


def deck(client, **options):
    answer = client.get(f"/deck/download.json?deck=spot-it&{urlencode(options, doseq=True)}")
    assert answer.status_code == 200, answer.text
    return answer.json


def names(data):
    return {symbol for card in data["cards"] for symbol in card["symbols"]}


def edited(client, key, options, **form):
    answer = client.post(f"/deck/edit/{key}?{urlencode(options, doseq=True)}", data=form)
    assert answer.status_code == 200, answer.text
    return options | answer.json["set"]


def entry(page, name):
    return page.locator(".symbols").get_by_role("button", name=f"{name},")


def click(page, name):
    page.locator(".understood .panel").get_by_role("button", name=name, exact=True).click()
    settle(page)


def shown_deck(page):
    (data,) = downloaded(page, "[data-download=json]").values()
    return json.loads(data)


def choices(page):
    (data,) = downloaded(page, '[data-download="pictures.toml"]').values()
    return {table.pop("file"): table for table in tomllib.loads(data.decode()).get("picture", [])}


def assert_command_agrees(page, cli, folder):
    files = downloaded(page)
    write_into(folder, downloaded(page, "#command .caveat a"))
    assert cli(*command(page)).status == 0
    assert files == {name: (folder / name).read_bytes() for name in files}


def quartered():
    """Red, green, blue and yellow, from the top left."""
    image = Image.new("RGB", (800, 600))
    for place, color in enumerate(("#f00", "#0f0", "#00f", "#ff0")):
        left, top = place % 2 * 400, place // 2 * 300
        image.paste(color, (left, top, left + 400, top + 300))
    image.save(file := BytesIO(), "JPEG")
    return file.getvalue()


@pytest.mark.parametrize(
    ("name", "text", "after"),
    [
        (
            "a.txt",
            "# Week 3\n1. catfish\n2. cat\n3. dog\n",
            "# Week 3\n1. catfish\n2. lynx\n3. dog\n",
        ),
        ("a.csv", "word\r\ncat\r\ndog\r\n", "word\nlynx\ndog\n"),
    ],
)
def test_a_word_is_renamed_in_its_own_line(client, uploads, name, text, after):
    options = {"words": upload(client, "table", {name: text})}
    (value,) = edited(client, "words", options, old="cat", new="lynx")["words"]
    assert uploads.find(value).path.read_text() == after


@pytest.mark.parametrize("new", ["a, b", "#1", "2. two", 'say "hi"', "x = y", "word", "- 3"])
@pytest.mark.parametrize("key", ["words", "pairs"])
def test_a_new_word_is_printed_as_typed(client, key, new):
    other = ["x"] if key == "pairs" else []
    lines = [" = ".join([word, *(word + x for x in other)]) for word in WORDS[:7]]
    options = {key: upload(client, "table", {"list.txt": "\n".join(lines)})}
    rest = ["perro" + x for x in other]
    options = edited(client, key, options, old=["perro", *rest], new=[new, *rest])
    expected = [" / ".join([new, *rest]), *(line.replace("=", "/") for line in lines[1:])]
    assert names(deck(client, **options)) == set(expected)


def test_a_workbook_with_pictures_and_other_columns_can_be_edited(client):
    from openpyxl import Workbook

    book = Workbook()
    rows = [("picture", "level", "word"), ("dog", 1, "perro"), ("", 1, "paz"), ("cat", 2, "gato")]
    for row in rows:
        book.active.append(row)
    book.save(file := BytesIO())
    options = {"pairs": upload(client, "table", {"a.xlsx": file.getvalue()}), "columns": "1,3"}
    options = edited(client, "pairs", options, old=["cat", "gato"], new=["cat", "gata"])
    data = deck(client, **options, fill="yes")
    assert {"perro", "paz", "gata"} <= names(data)
    assert {"perro", "gata"} == data["pictures"].keys() & {"perro", "paz", "gata"}


def test_a_word_that_is_there_already_is_refused(client):
    query = urlencode({"words": upload(client, "table", {"a.txt": "cat\ndog"})})
    data, headers = {"old": "cat", "new": "dog"}, {"Studio-Tab": "test"}
    answer = client.post(f"/deck/edit/words?{query}", data=data, headers=headers)
    assert answer.json == {"error": "'dog' is in the list already."}


@pytest.mark.parametrize(
    ("key", "name"),
    [
        ("pairs", "pairs/picture-names.csv"),
        ("words", "words/emoji.txt"),
        ("words", "words/keycaps.txt"),
    ],
)
def test_each_entry_has_its_picture_and_says_whether_it_is_in_the_deck(client, key, name):
    value = upload(client, "table", {Path(name).name: (SAMPLES / name).read_bytes()})
    page = parsed(client.get(f"{SPOT}&{key}={value}", follow_redirects=True).text)
    buttons = page[f"{key}-editor"].all("button")
    used = [b for b in buttons if b.attributes["aria-label"].endswith(", in the deck")]
    sources = {image.attributes["src"] for button in used for image in button.all("img")}
    data = deck(client, **{key: value})
    assert len(used) == len(names(data))
    assert sources == {f"symbols/{code}.svg" for code in data["pictures"].values()}
    assert b"<path" in client.get(min(sources)).data


def test_a_zip_keeps_its_own_choices_and_only_the_changed_picture_is_read_again(
    client, uploads, monkeypatch
):
    with ZipFile(file := BytesIO(), "w") as archive:
        for number in range(8):
            archive.writestr(f"pets/{number}.jpg", photo(number))
        archive.writestr("pets/pictures.toml", '[[picture]]\nfile = "1"\nname = "Rex"\nzoom = 2')
    options = {"pictures": upload(client, "pictures", {"pets.zip": file.getvalue()})}
    deck(client, **options)
    read, prepare = [], collection.prepare
    monkeypatch.setattr(collection, "prepare", lambda f, *a: read.append(f.name) or prepare(f, *a))
    options = edited(client, "pictures", options, file="pets/2.jpg", name="Tom")
    assert {"Rex", "Tom"} <= names(deck(client, **options))
    assert read == ["pets/2.jpg"]
    Image.open(BytesIO(photo(60))).save(other := BytesIO(), "PNG")
    value = upload(
        client,
        "pictures",
        {"1.png": other.getvalue()},
        onto=options["pictures"],
        remove="pets/2.jpg",
    )
    text = (uploads.find(value).path / "pictures.toml").read_text()
    assert tomllib.loads(text)["picture"] == [{"file": "1.png", "name": "Rex"}]


def test_a_teacher_swaps_pictures_and_changes_words(page, studio, cli, tmp_path):
    page.goto(studio + SPOT)
    choose_files(page, "words", {"animales.txt": "\n".join(WORDS).encode()})
    expect(entry(page, "libertad")).to_have_accessible_name("libertad, not in the deck")
    page.get_by_label("Illustrate").check()
    entry(page, "perro").click()
    click(page, "poodle")
    expect(entry(page, "perro").locator("img")).to_have_attribute("src", "symbols/1F429.svg")
    page.get_by_label("Word", exact=True).fill("el caniche")
    page.keyboard.press("Enter")
    expect(entry(page, "el caniche").locator("img")).to_have_attribute("src", "symbols/1F429.svg")

    entry(page, "gato").click()
    expect(page.locator("#words-panel")).to_have_accessible_name("gato")
    page.get_by_role("searchbox").fill("Pudel")
    expect(page.locator(".found").get_by_role("button", name="poodle")).to_be_disabled()
    page.get_by_role("searchbox").fill("licorne")
    click(page, "unicorn")
    entry(page, "sol").click()
    expect(page.locator("#words-panel")).to_have_accessible_name("sol")
    click(page, "No picture")
    pictures = shown_deck(page)["pictures"]
    assert (pictures["el caniche"], pictures["gato"]) == ("1F429", "1F984")
    assert "sol" not in pictures

    click(page, "Remove word")
    expect(entry(page, "libertad")).to_have_accessible_name("libertad, in the deck")
    assert_command_agrees(page, cli, tmp_path)
    page.get_by_text("Edit the list").click()
    box = page.locator("#field-words textarea")
    box.fill(box.input_value().replace("gato", "rana"))
    expect(entry(page, "rana")).to_be_visible()
    expect(page.locator("#command code")).not_to_contain_text("gato")
    assert "rana" in names(shown_deck(page))


def test_an_emoji_is_swapped_for_another(page, studio):
    page.goto(studio + SPOT)
    choose_files(page, "words", {"emoji.txt": (SAMPLES / "words/emoji.txt").read_bytes()})
    entry(page, "dog").click()
    click(page, "poodle")
    expect(entry(page, "poodle")).to_have_attribute("aria-expanded", "true")
    assert "1F429" in shown_deck(page)["pictures"].values()


def test_a_parent_crops_names_and_replaces_photos(page, studio, cli, tmp_path):
    page.goto(studio + SPOT)
    photos = {f"IMG_410{n}.jpg": photo(n) for n in range(1, 9)} | {"IMG_4100.jpg": quartered()}
    choose_files(page, "pictures", photos)
    expect(entry(page, "IMG_4107")).to_have_accessible_name("IMG_4107, not in the deck")
    entry(page, "IMG_4100").click()
    page.get_by_label("Name", exact=True).fill("Grandma")
    click(page, "Circle")
    page.get_by_label("Zoom").fill("3")
    page.locator(".whole").scroll_into_view_if_needed()
    frame, whole = (page.locator(name).bounding_box() for name in (".frame", ".veil"))
    page.mouse.move(frame["x"] + frame["width"] / 2, frame["y"] + frame["height"] / 2)
    page.mouse.down()
    page.mouse.move(
        whole["x"] + 0.25 * whole["width"], whole["y"] + 0.75 * whole["height"], steps=4
    )
    left, top, side, _ = map(float, page.locator(".printed").get_attribute("viewBox").split())
    assert top > 240 and left + side < 320, "It shows the blue quarter before the button is let go."
    page.mouse.up()
    said = choices(page)["IMG_4100.jpg"]
    assert said == {"name": "Grandma", "focus": pytest.approx([0.25, 0.75], abs=0.02), "zoom": 3}
    page.locator(".whole").focus()
    for key in ("ArrowRight", "ArrowRight", "+"):
        page.keyboard.press(key)
    after = choices(page)["IMG_4100.jpg"]
    assert (after["focus"][0], after["zoom"]) == pytest.approx(
        (said["focus"][0] + 0.04, 3.3), abs=0.005
    )

    for name, button in (
        ("IMG_4101", "Leave out"),
        ("IMG_4102", "Leave out"),
        ("IMG_4101", "Put back"),
        ("IMG_4102", "Remove"),
    ):
        entry(page, name).click()
        expect(page.locator("#pictures-panel")).to_have_accessible_name(name)
        click(page, button)
    expect(entry(page, "IMG_4107")).to_have_accessible_name("IMG_4107, in the deck")
    entry(page, "IMG_4103").click()
    choose_files(page, "pictures", {"other.jpeg": photo(70)}, "[data-replace]")
    assert list(choices(page)) == ["IMG_4100.jpg"]
    assert_command_agrees(page, cli, tmp_path)
    assert (tmp_path / "pictures" / "IMG_4103.jpeg").read_bytes() == photo(70)
    printed = collection.read_pictures(tmp_path / "pictures", crop="circle").used
    assert len(printed) == 8
    extrema = Image.open(BytesIO(printed[0].data)).convert("RGB").getextrema()
    assert extrema[0][1] < 30 and extrema[2][0] > 225, "All of Grandma is blue."


def test_a_photo_is_framed_with_fingers_on_a_phone(page, studio):
    page.set_viewport_size({"width": 360, "height": 740})
    page.goto(studio + SPOT + "&order=2")
    choose_files(page, "pictures", {"four.jpg": quartered()})
    page.get_by_label("Fill").check()
    entry(page, "four").click()
    settle(page)
    device = page.context.new_cdp_session(page)

    def touch(*moves):
        page.locator(".whole").evaluate("(whole) => whole.scrollIntoView({block: 'center'})")
        box = page.locator(".veil").bounding_box()
        for kind, shares in zip(("Start", "Move", "End"), (*moves, ()), strict=True):
            points = [
                {"id": id, "x": box["x"] + share * box["width"], "y": box["y"] + box["height"] / 2}
                for id, share in enumerate(shares)
            ]
            device.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": points})
        return choices(page)["four.jpg"]

    assert touch((0.2, 0.8), (0.35, 0.65))["zoom"] == pytest.approx(2, abs=0.05)
    assert touch((0.5,), (0.7,))["focus"] == pytest.approx([0.7, 0.5], abs=0.02)
    page.evaluate("document.documentElement.style.fontSize = '150%'")
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
