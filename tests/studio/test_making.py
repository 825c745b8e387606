"""Errands in Chromium in which people change their minds. Nothing that they gave may be lost."""

from io import BytesIO
from pathlib import Path
from threading import Event
from urllib.parse import urlsplit
from zipfile import ZipFile

import pytest

import deckgen
from deckgen import report
from deckgen.studio import previews
from deckgen.studio.server import serving
from tests.studio.helpers import photo, written
from tests.studio.using import (
    choose_files,
    command,
    downloaded,
    drop,
    expect,
    saved,
    settle,
    shows,
    unfold,
    write_into,
)
from tests.support import pdf_texts

EXAMPLES = Path(__file__).parents[2] / "docs" / "examples"
SMALL_SPOT = "/deck?deck=spot-it&order=2"


def photos(numbers):
    return {f"pet {n}.jpg": photo(n) for n in numbers}


def zipped(files):
    with ZipFile(data := BytesIO(), "w") as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return data.getvalue()


def pictures(page):
    return page.locator("#field-pictures").get_by_role("list", name="The pictures").locator("img")


def hold_uploads(page):
    """Gives the function that lets them through."""
    page.evaluate(
        """() => {
          const [send, gate] = [fetch, new Promise((open) => (window.release = open))];
          window.fetch = (to, how) =>
            (to === "uploads" ? gate.then(() => send(to, how)) : send(to, how));
        }"""
    )
    return lambda: page.evaluate("release()")


def test_more_pictures_join_the_first_and_the_command_can_make_the_same(
    page, studio, cli, tmp_path
):
    page.goto(studio + SMALL_SPOT)
    release = hold_uploads(page)
    choose_files(page, "pictures", {"pets.zip": zipped(photos(range(3)))})
    drop(page, "pictures", "pet 3.jpg", photo(3))
    drop(page, "pictures", "more.zip", zipped(photos(range(4, 7))))
    release()
    expect(pictures(page)).to_have_count(7)
    before = pictures(page).evaluate_all("(all) => all.map((image) => image.src)")
    settle(page)
    choose_files(page, "pictures", {"pet 5.jpg": photo(50)})
    expect(page.locator(f'#field-pictures img[src="{before[1]}"]')).to_have_count(0)
    expect(pictures(page)).to_have_count(7)
    files = downloaded(page)
    write_into(tmp_path, needed := downloaded(page, "#command .caveat a"))
    assert photo(50) in needed.values()
    assert photo(5) not in needed.values()
    assert cli(*command(page)).status == 0
    assert files == written(tmp_path)


def test_a_download_waits_for_an_upload_and_a_double_click_saves_once(page, studio):
    page.goto(studio + SMALL_SPOT)
    settle(page)
    downloads, release = [], hold_uploads(page)
    page.on("download", lambda download: downloads.append(download))
    choose_files(page, "pictures", photos(range(7)))
    with page.expect_download() as started:
        page.get_by_role("link", name="Download PDF").dblclick()
        release()
    (pdf,) = saved(started).values()
    assert "pet 6" in pdf_texts(pdf)[-1]
    downloaded(page, "[data-download=json]")
    assert [Path(one.suggested_filename).suffix for one in downloads] == [".pdf", ".json"]


def test_pictures_outlast_another_deck_and_go_on_to_the_box_and_rules(page, studio):
    page.goto(f"{studio}{SMALL_SPOT}&paper=a3")
    choose_files(page, "pictures", photos(range(7)))
    shows(page, "--pictures pictures")
    first, deck = page.url, page.get_by_label("Deck", exact=True)
    deck.select_option("baby-set")
    shows(page, "deck baby-set --paper a3 -o")
    page.reload()
    deck.select_option("spot-it")
    expect(page).to_have_url(first)
    page.go_back()
    expect(deck).to_have_value("baby-set")
    page.go_back()
    expect(pictures(page)).to_have_count(7)
    for link, name in (("Tuck box", "box"), ("Rules", "rules")):
        page.locator(".heading").get_by_role("link", name=link).click()
        shows(page, f"deckgen {name}")
        assert {"spot-it", "--pictures", "a3"} <= set(command(page))
        page.go_back()
        expect(pictures(page)).to_have_count(7)


def test_a_slip_in_the_own_layout_loses_nothing(page, studio):
    page.goto(f"{studio}/puzzle?cards=9&count=2")
    settle(page)
    before = command(page)
    page.get_by_text("More options").click()
    page.get_by_label("Your own layout").press("x")
    expect(page.locator("#field-from .error")).to_contain_text("x")
    expect(page.get_by_label("How many")).to_have_count(0)
    page.keyboard.press("Backspace")
    shows(page, "--count 2")
    assert command(page) == before


def test_ones_own_cards_are_picked_by_clicking(page, studio):
    cards = deckgen.puzzle(cards=7, answers=2, seed="1").puzzles[0].cards
    page.goto(f"{studio}/puzzle?cards=9")
    page.get_by_text("More options").click()
    page.get_by_text("Pick by clicking").click()
    page.get_by_label("Your own layout").fill(cards[0].name)
    for card in [*cards[1:], cards[0], cards[0]]:
        page.get_by_role("button", name=card.name, exact=True).click()
        settle(page)
    assert command(page)[2:-2] == ["--from", *(card.code for card in [*cards[1:], cards[0]])]
    expect(page.locator(".deck [aria-pressed=true]")).to_have_count(7)


def test_solve_invites_and_takes_cards_by_mouse_and_keyboard(page, studio):
    page.goto(studio)
    page.get_by_role("navigation").get_by_role("link", name="Solve").click()
    expect(page.get_by_text("Which cards are on your table?")).to_be_visible()
    settle(page)
    expect(page.locator(".error:not(:empty), #refusal:visible")).to_have_count(0)
    page.locator(".deck button").first.click()
    for key in ("ArrowRight", "Space", "ArrowDown", "Space"):
        page.keyboard.press(key)
    expect(page.locator(".report .hand li")).to_have_count(3)
    lacking = deckgen.solve(command(page)[1:]).completion
    page.get_by_role("button", name=lacking.name, exact=True).click()
    expect(page.locator(".found > li")).to_be_in_viewport(ratio=1)
    page.get_by_label("Deck", exact=True).select_option("baby-set")
    expect(page.get_by_text("Which cards are on your table?")).to_be_visible()
    page.get_by_label("Deck", exact=True).select_option("evenquads")
    expect(page.locator(".found > li")).to_have_count(1)


def test_another_class_list_is_read_afresh(page, studio):
    page.goto(f"{studio}/puzzle?seed=1")
    choose_files(page, "roster", {"old.csv": b"Pupil,Group\nAda Byron,red\nBo Li,blue\n"})
    shows(page, "--roster old.csv")
    page.get_by_text("More options").click()
    page.get_by_label("Name column").fill("1")
    shows(page, "--name-column 1")
    choose_files(page, "roster", {"new.csv": b"ID,Name\n17,Cy Young\n18,Di Ross\n"})
    shows(page, "--roster new.csv")
    assert "--name-column" not in command(page)
    expect(page.get_by_role("list", name="The students").locator("li")).to_have_text(
        ["Cy Young 17", "Di Ross 18"]
    )


@pytest.mark.parametrize(
    ("address", "key", "lines"),
    [
        ("/puzzle?seed=1", "roster", ["Ada Byron\t17", "Zoë Li\t18"]),
        (SMALL_SPOT, "pairs", [f"{n} + {n} = {n * 2 + 100}" for n in range(7)]),
    ],
)
def test_a_list_is_pasted(page, studio, cli, tmp_path, address, key, lines):
    page.goto(studio + address)
    unfold(page)
    page.locator(f"#field-{key} textarea").fill("\n".join(lines))
    files = downloaded(page)
    expect(page.locator(f"#option-{key}-understood ul").first.locator("li")).to_have_count(
        len(lines)
    )
    write_into(tmp_path, downloaded(page, "#command .caveat a"))
    assert cli(*command(page)).status == 0
    assert files == written(tmp_path, but=[f"{key}.txt"])


def test_what_is_changed_or_typed_while_the_studio_is_stopped_is_downloaded(page):
    with serving(0) as address:
        page.goto(address + SMALL_SPOT[1:])
        unfold(page)
        page.locator("#field-words textarea").fill("ant\nbee\ncat\ndog\neel\nfox\ngnu")
        shows(page, "--words words.txt")
    page.get_by_label("Title").fill("Zoo words")
    expect(page.locator("#refusal")).to_contain_text("has stopped")
    with serving(urlsplit(address).port):
        (pdf,) = downloaded(page).values()
    assert "Zoo words" in pdf_texts(pdf)[0]
    assert "gnu" in pdf_texts(pdf)[0]


def test_an_old_bookmark_asks_for_each_of_its_files_by_name(page, studio):
    with serving(0) as address:
        page.goto(address + SMALL_SPOT[1:])
        choose_files(page, "pictures", {"pets.zip": zipped(photos(range(7)))})
        choose_files(page, "back", {"crest.jpg": photo(9)})
        shows(page, "--back crest.jpg")
        bookmark = urlsplit(page.url).query
    page.goto(f"{studio}/deck?{bookmark}")
    expect(page.locator("#field-pictures .error")).to_contain_text("pets.zip is gone")
    choose_files(page, "pictures", photos(range(7)))
    expect(pictures(page)).to_have_count(7)
    expect(page.locator("#field-back .error")).to_contain_text("crest.jpg is gone")
    expect(page.get_by_role("link", name="Download PDF")).to_be_disabled()


def test_no_backs_means_one_side_whatever_the_duplex(page, studio):
    page.goto(f"{studio}/deck?deck=baby-set&duplex=short")
    page.get_by_label("Backs", exact=True).select_option(label="None")
    (pdf,) = downloaded(page).values()
    assert len(pdf_texts(pdf)) == 1
    page.get_by_label("Backs", exact=True).select_option("pattern")
    shows(page, "--duplex short")


def test_a_deck_file_is_chosen_first_and_its_pictures_after(page, studio):
    page.goto(f"{studio}/deck")
    choose_files(page, "deck", {"zoo-quads.toml": (EXAMPLES / "zoo-quads.toml").read_bytes()})
    zoo = {path.name: path.read_bytes() for path in (EXAMPLES / "zoo").iterdir()}
    choose_files(page, "deck", zoo, ".companions [data-pick=files]")
    shows(page, "deck zoo-quads.toml")


def test_an_emptied_field_shows_the_value_that_is_used(page, studio):
    page.goto(f"{studio}/puzzle?seed=first")
    unfold(page)
    (seed := page.get_by_label("Seed")).fill("")
    expect(page.locator("#command code")).not_to_contain_text("first")
    seed.blur()
    expect(seed).to_have_value(command(page)[command(page).index("--seed") + 1])


def test_a_long_preview_is_cancelled_and_started_again(page, studio, monkeypatch):
    go, stopped, preview = Event(), Event(), previews.preview

    def held(call):
        try:
            while not go.wait(0.05):
                report.progress("Drawing", 1, 2)
        finally:
            stopped.set()
        return preview(call)

    monkeypatch.setattr("deckgen.studio.views.preview", held)
    page.goto(f"{studio}/deck?deck=baby-set&title=slow")
    page.locator("#progress").get_by_role("button", name="Cancel").click()
    assert stopped.wait(60)
    go.set()
    page.get_by_role("button", name="Start again").click()
    shows(page, "--title slow")


@pytest.mark.parametrize(
    "path",
    [
        "/",
        "/puzzle?hints=yes&count=9&variants=2",
        f"{SMALL_SPOT}&back=pattern&card-size=50x70mm",
        "/book?book=starter",
        "/solve?cards=000000&cards=000001&cards=000010&cards=000011",
        "/show?deck=set",
    ],
)
def test_nothing_overflows_a_phone_with_large_text(page, studio, path):
    page.set_viewport_size({"width": 340, "height": 640})
    page.goto(studio + path)
    if path != "/":
        settle(page)
    unfold(page)
    page.evaluate("document.documentElement.style.fontSize = '200%'")
    outside = page.evaluate(
        """() => [...document.querySelectorAll("body *:not(svg *, option, .thumbnail *)")]
          .filter((e) => e.checkVisibility() && !e.matches(".skip"))
          .filter((e) => {
            const { left, right } = e.getBoundingClientRect();
            const shows = e.clientWidth && getComputedStyle(e).overflowX === "visible";
            const spills = shows && e.scrollWidth > e.clientWidth + 4;
            return left < -1 || right > 341 || spills;
          })
          .map((e) => e.outerHTML.slice(0, 70))"""
    )
    assert not outside, "\n".join(outside)
