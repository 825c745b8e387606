"""The studio, used in Chromium as a person would."""

import shlex
from threading import Event

import deckgen
from deckgen import report
from deckgen.studio import previews
from tests.studio.helpers import photo, written
from tests.studio.using import command, downloaded, drop, expect, shows
from tests.support import DATA, pdf_texts

# The note is made only after whoever awaited the picture has had its turn.
_NOTE_DECODED = """
const decode = HTMLImageElement.prototype.decode;
HTMLImageElement.prototype.decode = function () {
  const note = () => (document.documentElement.dataset.decoded += this.src);
  return decode.call(this).finally(() => setTimeout(note));
};
"""


def test_make_a_worksheet_and_download_it(page, studio, cli, tmp_path):
    page.goto(studio)
    page.get_by_role("link", name="Find them all").click()
    page.wait_for_url("**/puzzle?*")
    page.get_by_label("Deck", exact=True).select_option(label="SET")
    page.get_by_label("How many").fill("3")
    page.get_by_text("More options").click()
    page.get_by_label("Title").press_sequentially("Ann's quiz")
    page.get_by_role("switch", name="Hints").check()
    shows(page, "--hints")
    before = page.url
    page.get_by_role("button", name="New puzzles").click()
    expect(page).not_to_have_url(before)
    page.get_by_role("button", name="Key", exact=True).click()
    expect(page.get_by_role("img", name="Key, page 1")).to_be_visible()
    files, typed = downloaded(page), command(page)
    assert cli(*typed).status == 0
    assert files == written(tmp_path)
    assert len(files) == 3
    assert all(pdf_texts(pdf)[0].startswith("Ann's quiz") for pdf in files.values())
    page.reload()
    shows(page, "--hints")
    assert command(page) == typed


def test_build_a_photo_deck_from_uploads(page, studio, cli, tmp_path):
    (folder := tmp_path / "pictures").mkdir()
    for number in range(7):
        (folder / f"friend {number}.jpg").write_bytes(photo(number))
    (folder / "notes.txt").write_text("not a picture")
    *most, last, notes = sorted(folder.iterdir())
    page.goto(f"{studio}/deck?deck=spot-it&order=2")
    field = page.locator("#field-pictures")
    with page.expect_file_chooser() as chooser:
        field.get_by_role("button", name="files").click()
    chooser.value.set_files([*most, notes])
    expect(field.get_by_role("list", name="The pictures").locator("img")).to_have_count(6)
    expect(field.get_by_role("list", name="What was skipped")).to_contain_text("notes.txt")
    expect(page.locator("#refusal")).to_be_visible()
    drop(page, "pictures", last.name, last.read_bytes())
    shows(page, "--pictures pictures")
    expect(page.locator("#summary")).to_contain_text("7 cards")
    (pdf,) = (files := downloaded(page)).values()
    assert "friend 6" in pdf_texts(pdf)[-1]
    assert cli(*command(page)).status == 0
    assert files == written(tmp_path)


def test_back_brings_back_the_puzzle_before(page, studio):
    page.goto(f"{studio}/puzzle?seed=first")
    shows(page, "--seed first")
    page.get_by_role("button", name="New puzzle").click()
    expect(page.locator("#paper img:not([src*=first])")).to_be_visible()
    second = command(page)
    page.go_back()
    shows(page, "--seed first")
    expect(page.locator("#paper img[src*=first]")).to_be_visible()
    page.go_forward()
    shows(page, shlex.join(second))


def test_a_new_preview_leaves_the_focus_where_it_is(page, studio):
    page.goto(f"{studio}/puzzle?seed=1")
    (key := page.get_by_role("button", name="Key", exact=True)).focus()
    page.get_by_label("Theme", exact=True).select_option("mono")
    shows(page, "--theme mono")
    expect(key).to_be_focused()


def test_what_was_understood_comes_into_view(page, studio):
    page.set_viewport_size({"width": 1280, "height": 640})
    page.goto(f"{studio}/puzzle?seed=1")
    with page.expect_file_chooser() as chooser:
        page.locator("#field-roster").get_by_role("button", name="a file").click()
    chooser.value.set_files(DATA / "samples" / "rosters" / "gradebook.csv")
    expect(page.get_by_role("list", name="The students")).to_be_in_viewport(ratio=0.9)


def test_see_a_refusal_and_mend_it(page, studio):
    page.goto(f"{studio}/deck?deck=baby-set")
    page.get_by_label("Card size", exact=True).select_option(label="Another…")
    page.keyboard.type("300x400mm")
    own = page.get_by_label("Card size: your own")
    expect(page.locator("#field-card-size .error")).to_contain_text("Use a smaller “Card size”")
    expect(own).to_be_focused()
    expect(page.get_by_role("link", name="Download PDF")).to_be_disabled()
    own.fill("50x70mm")
    shows(page, "--card-size 50x70mm")
    expect(page.locator("#field-card-size .error")).to_be_empty()


def test_a_long_download_shows_progress_and_previews_go_on(page, studio, monkeypatch):
    go, download = Event(), previews.download

    def held(*arguments):
        report.progress("Writing pages", 3, 4)
        assert go.wait(120)
        return download(*arguments)

    monkeypatch.setattr(previews, "download", held)
    page.goto(f"{studio}/deck?deck=baby-set")
    with page.expect_download() as started:
        page.get_by_role("link", name="Download PDF").click()
        expect(page.get_by_label("Writing pages")).to_have_attribute("value", "0.75")
        page.get_by_label("Copies").fill("2")
        shows(page, "--copies 2")
        go.set()
    assert len(pdf_texts(started.value.path())) == 1


def test_an_outdated_preview_never_replaces_a_newer_one(page, studio):
    held = []
    page.add_init_script(_NOTE_DECODED)
    page.goto(f"{studio}/deck?deck=baby-set")
    page.route(lambda url: ".png" in url and "mono" in url, lambda route: held.append(route))
    with page.expect_request(lambda request: ".png" in request.url and "mono" in request.url):
        page.get_by_label("Theme", exact=True).select_option("mono")
    page.get_by_label("Theme", exact=True).select_option("pink")
    page.locator("#paper img[src*=pink]").wait_for()
    held[0].continue_()
    page.locator("html[data-decoded*=mono]").wait_for()
    assert "theme=pink" in page.locator("#paper img").get_attribute("src")


def test_pages_fit_a_phone_and_every_control_has_a_name(page, studio, tmp_path):
    result = deckgen.puzzle(seed="1")
    (file,) = result.save(tmp_path / "play.html")
    page.set_viewport_size({"width": 340, "height": 640})
    paths = (
        "/puzzle?hints=yes",
        "/deck?deck=spot-it&order=2",
        f"/check?code={result.puzzles[0].code}",
        *(
            f"/check?code={deckgen.puzzle(k, seed='1').puzzles[0].code}"
            for k in ("slide", "square")
        ),
    )
    for address in (*(studio + path for path in paths), file.as_uri()):
        page.goto(address)
        page.locator("#paper img, .board .card").first.wait_for()
        page.evaluate("document.querySelectorAll('details').forEach((d) => (d.open = true))")
        # Cards are sized a frame after they appear.
        page.wait_for_function(
            "() => [...document.querySelectorAll('html, form')].every((e) => e.scrollWidth <= 340)"
        )
        roles = ("button", "combobox", "textbox", "spinbutton", "switch", "checkbox", "link", "img")
        for line in page.locator("body").aria_snapshot().splitlines():
            role, _, name = line.strip(" -'").partition(" ")
            assert role.rstrip(":") not in roles or name.startswith('"'), line
