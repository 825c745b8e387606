"""Building a handout in the browser, and the recipes that this writes."""

import tomllib
from pathlib import Path
from urllib.parse import quote, urlsplit

import pytest

import deckgen
from deckgen.inputs.lessons import LESSONS
from deckgen.studio.server import serving
from tests.studio.helpers import parsed, unpacked, upload
from tests.studio.using import choose_files, command, downloaded, expect, settle, write_into
from tests.support import pdf_texts

STORED = Path(__file__).parents[1] / "data" / "format-1"
ODD = """\
# For Monday.
Title = "Odd #1"
no_cover = true
deck = "set"
count = 3

# Ask Sam first.
[[section]]
name = "hunt"
puzzle = "find"  # or judge
seed = 7
no-codes = true
questions = ["Why?", {ask = "How?", expect = "So."}]

[[section]]
text = '''
# This is printed,
[[section]] too.
'''
"""


def edit(client, book, query="", **form):
    answer = client.post(f"/book/edit/book?book={quote(book)}{query}", data=form)
    assert answer.status_code == 200, answer.text
    return answer.json["set"]["book"], answer.json["text"]


def opened(client, book, number):
    headers = {"Studio-Tab": "test", "Studio-Open": f"book:{number}"}
    return parsed(client.get(f"/book?book={quote(book)}&seed=1", headers=headers).text)


def made(client, query):
    answer = client.get(f"/book/download.json?{query}")
    assert answer.status_code == 200, answer.text
    return answer.json


def puzzles(client, query):
    return [p for sheet in made(client, query)["sheets"] for p in sheet["puzzles"]]


def add(page, content):
    page.locator("#handout > .adding").get_by_role("button", name=content).click()
    settle(page)


def titles(page):
    return page.locator(".sections .title bdi")


def recipe(page):
    ((name, data),) = downloaded(page, "[data-download=recipe]").items()
    return name, data, tomllib.loads(data.decode())


@pytest.mark.parametrize("name", LESSONS)
def test_a_copy_of_a_ready_made_book_is_what_the_command_saves(client, tmp_path, name):
    _, text = edit(client, name, action="copy")
    deckgen.book(name, save_recipe=tmp_path / "saved.toml")
    assert text == (tmp_path / "saved.toml").read_text("utf-8")


def test_an_edit_keeps_comments_and_keys_that_are_not_shown(client):
    book = upload(client, "toml", {"odd.toml": ODD})
    before = puzzles(client, f"book={book}&seed=1")
    book, _ = edit(client, book, action="set", number=1, **{".lines": "2"})
    book, text = edit(client, book, action="move", number=1, to=2)
    assert tomllib.loads(text) == {
        "format": 1,
        "title": "Odd #1",
        "no-cover": True,
        "deck": "set",
        "count": 3,
        "section": [
            {"text": "# This is printed, [[section]] too."},
            tomllib.loads(ODD)["section"][0] | {"lines": 2},
        ],
    }
    assert text.startswith("# For Monday.\n")
    assert '# Ask Sam first.\n# or judge\n[[section]]\nname = "hunt"' in text
    assert puzzles(client, f"book={book}&seed=1") == before


def test_a_stored_recipe_makes_the_same_book_after_each_section_was_opened_and_moved(client):
    files = {path.name: path.read_bytes() for path in STORED.glob("*.toml")}
    files = {
        n: d for n, d in files.items() if n == "recipe.toml" or n.encode() in files["recipe.toml"]
    }
    book = upload(client, "toml", files)
    before, count = made(client, f"book={book}&seed=1"), files["recipe.toml"].count(b"[[section]]")
    for number in range(count + 1):
        assert opened(client, book, number)["part-panel"].all("input")
    for _ in range(count):
        book, _ = edit(client, book, action="move", number=1, to=count)
    assert made(client, f"book={book}&seed=1") == before


def test_a_section_offers_what_its_command_does_and_drops_what_is_ruled_out(client):
    book = upload(client, "toml", {"odd.toml": ODD})
    page = opened(client, book, 1)
    assert page["option-part-count"].attributes["value"] == "3"
    command_page = parsed(client.get("/puzzle?kind=find&deck=set&seed=1").text)
    assert page.choices("part-cards") == command_page.choices("cards")
    book, _ = edit(client, book, action="set", number=1, **{".cards": "9", ".count": "1"})
    book, text = edit(client, book, action="set", number=1, **{".kind": "spot"})
    section = tomllib.loads(text)["section"][0]
    assert (section["puzzle"], section["deck"], section["count"]) == ("spot", "spot-it", 1)
    assert "cards" not in section
    assert opened(client, book, 1).all(id="option-part-order")
    assert len(puzzles(client, f"book={book}")) == 1


@pytest.mark.parametrize("deck", ["evenquads", "set", "socks", "spot-it"])
def test_any_new_section_works_at_once(client, deck):
    book = upload(client, "toml", {"new.toml": f'deck = "{deck}"'})
    for content in ("text", "rules", "puzzle", "example", "figure"):
        book, _ = edit(client, book, action="add", number=1, content=content)
    assert len(puzzles(client, f"book={book}")) == 2


def test_a_mistake_is_explained_beside_its_field_by_its_label(client):
    book = upload(client, "toml", {"odd.toml": ODD})
    book, _ = edit(client, book, action="set", number=1, **{".count": "0"})
    page = opened(client, book, 1)
    assert page.error("part-count") == "“How many” must be at least 1, not 0."
    assert not page.error("book")
    assert "must be at least 1" in opened(client, book, 2)["handout"].text


def test_two_sections_keep_their_own_lists_of_one_name_and_the_recipe_takes_them_along(
    client, tmp_path
):
    book = upload(client, "toml", {"two.toml": '[[section]]\npuzzle = "spot"\n' * 2})
    for number, words in ((1, "abcdefg"), (2, "hijklmn"), (2, "opqrstu")):
        given = upload(client, "table", {"words.txt": "\n".join(letter * 4 for letter in words)})
        book, _ = edit(client, book, action="set", number=number, **{".words": given})
    assert "oooo" in opened(client, book, 2)["part-panel"].text
    roster = upload(client, "table", {"class.txt": "Ada Byron\nEmmy Noether"})
    query = f"book={book}&seed=5&theme=mono&roster={roster}"
    saved = client.get(f"/book/recipe?{query}").data
    write_into(tmp_path, files := unpacked("two.zip", saved))
    again = upload(client, "toml", {"two.zip": saved}, onto=book)
    assert made(client, f"book={again}") == made(client, query)
    assert len(files) == 4
    assert deckgen.book(tmp_path / "two.toml").data() | {"format": 1} == made(client, query)


def test_a_teacher_builds_saves_and_reopens_a_handout(page, studio, cli, tmp_path):
    page.goto(studio)
    page.get_by_role("link", name="Your own handout").click()
    settle(page)
    add(page, "Text")
    expect(page.locator("#option-part-title")).to_be_focused()
    page.keyboard.type("Warm up")
    page.locator("#option-part-text").fill("Look <b>closely</b>.\nWhat do you see?")
    add(page, "Puzzles")
    page.locator("#option-part-kind").select_option("complete")
    page.locator("#option-part-count").fill("3")
    add(page, "Rules")
    add(page, "Figure")
    for card in ("1-red-square", "2-blue-circle", "3-green-spiral", "2-blue-circle"):
        page.locator(f'#part-panel .deck [value="{card}"]').click()
    settle(page)
    # Quick moves must each find the section where the last one put it.
    page.get_by_role("button", name="Move up: Figure").press("Enter")
    page.keyboard.press("Enter")
    page.get_by_role("button", name="Remove: Rules").dblclick()
    order = ["My handout", "Warm up", "Figure: 2 cards", "3 puzzles: Complete it"]
    expect(titles(page)).to_have_text(order)
    settle(page)
    page.get_by_role("button", name="Undo").click()
    expect(titles(page)).to_have_count(5)
    page.go_forward()
    expect(titles(page)).to_have_text(order)
    page.locator("#option-theme").select_option("mono")

    files = downloaded(page)
    handout, guide = (" ".join(pdf_texts(files[name])) for name in sorted(files, key=len))
    assert "Warm up Look <b>closely</b>. What do you see?" in handout
    assert "Answers" in guide
    page.get_by_role("button", name="Key").click()
    expect(page.get_by_alt_text("Key and guide, page 1")).to_be_visible()
    write_into(tmp_path, downloaded(page, "#command .caveat a"))
    assert cli(*command(page)).status == 0
    assert files == {name: (tmp_path / name).read_bytes() for name in files}

    name, data, values = recipe(page)
    assert values["section"][1]["figure"] == ["1-red-square", "3-green-spiral"]
    page.goto(studio + "/book")
    choose_files(page, "book", {name: data})
    expect(titles(page)).to_have_text(order)
    assert downloaded(page) == files
    page.get_by_role("button", name="New puzzles").click()
    assert downloaded(page).keys() != files.keys()


def test_a_ready_made_book_is_changed_by_dragging_and_on_a_phone(page, studio):
    page.goto(studio + "/book?book=little-ones&difficulty=easy&seed=1")
    page.get_by_role("button", name="Edit this book").click()
    settle(page)
    assert "--difficulty" not in command(page)
    before = recipe(page)[2]
    assert before["difficulty"] == "easy"
    lines = page.locator(".sections .line")
    lines.nth(1).drag_to(lines.nth(3))
    lines.nth(3).locator(".title").click()
    page.locator("#part-more summary").first.click()
    page.locator("#part-more [id^=option-part-ask]:is(textarea)").last.fill("Why?")
    page.locator("#option-part-minutes").fill("7")
    first, *others = before["section"]
    first |= {"minutes": 7, "questions": [*first.get("questions", []), {"ask": "Why?"}]}
    assert recipe(page)[2]["section"] == [*others[:2], first, *others[2:]]
    page.set_viewport_size({"width": 320, "height": 640})
    page.evaluate("document.documentElement.style.fontSize = '150%'")
    assert page.evaluate("document.documentElement.scrollWidth") <= 320


def test_a_handout_outlives_a_studio_that_is_started_again(page):
    with serving(0) as address:
        page.goto(address + "new-handout")
        add(page, "Text")
        page.keyboard.type("Kept")
        expect(titles(page)).to_have_text(["My handout", "Kept"])
        settle(page)
    with serving(urlsplit(address).port):
        page.reload()
        expect(titles(page)).to_have_text(["My handout", "Kept"])
