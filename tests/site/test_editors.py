"""The studio's editors on the built site."""

import json

import deckgen
from scripts.site.visiting import studio_in
from tests.site.test_in_browser import download, expect, files_of, upload, visit
from tests.studio.helpers import photo


def test_a_handout_a_swap_and_a_crop(page, host, tmp_path):
    page.goto(host.url)
    studio_in(page).get_by_role("link", name="Your own handout").click()
    studio = studio_in(page)
    studio.wait_for_selector("#handout")
    studio.wait_for_load_state()
    studio.get_by_role("button", name="Puzzles", exact=True).click()
    studio.fill("#option-part-count", "3")
    (recipe := tmp_path / "handout.toml").write_bytes(download(page, "recipe")["handout.toml"])
    book = deckgen.book(recipe, paper="a4")
    assert len(book.puzzles) == 3
    assert download(page) == files_of(book)

    studio = visit(page, host, "deck?deck=spot-it")
    words = b"perro\ngato\ncasa\nsol\nluna\nvaca"
    upload(studio, "words", [{"name": "a.txt", "mimeType": "", "buffer": words}])
    studio.click("[data-entry=perro]")
    studio.locator(".found").get_by_role("button", name="poodle").click()
    upload(studio, "pictures", [{"name": "me.jpg", "mimeType": "", "buffer": photo(1)}])
    studio.click('[data-entry="me.jpg"]')
    studio.get_by_label("Zoom").fill("2")
    expect(studio.get_by_role("link", name="Save pictures.toml")).to_be_visible()
    assert b"zoom = 2" in download(page, '"pictures.toml"')["pictures.toml"]
    (data,) = download(page, "json").values()
    assert json.loads(data)["pictures"] == {"perro": "1F429"}
