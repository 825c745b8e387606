"""The built site, under a subfolder of a plain file server. See `page` for what each test holds."""

import base64
import json
import re
import shutil
from io import BytesIO
from pathlib import Path
from zipfile import ZipFile

import numpy as np
import pypdfium2
import pytest
import zxingcpp
from PIL import Image

import deckgen
from deckgen import languages
from deckgen.readers.scans.codes import finder
from scripts.site.visiting import megabytes_sent, studio_in, wait_for_preview
from tests.site.pictures import assert_same_pictures
from tests.support import pdf_texts

expect = pytest.importorskip("playwright.sync_api").expect
EXAMPLES = Path(__file__).parents[2] / "docs" / "examples"


def visit(page, host, route):
    """In a tab that is on the site already, the engine goes on running."""
    was_there = page.url.startswith(host.url)
    if was_there:
        studio_in(page).wait_for_load_state()  # Its scripts need the page that they came with.
        studio_in(page).evaluate("document.body.replaceChildren()")
    page.goto(f"{host.url}#{route}")
    studio = studio_in(page)
    studio.wait_for_selector("main")
    studio.wait_for_load_state()
    return studio


def download(page, format="pdf"):
    with page.expect_download() as started:
        studio_in(page).click(f"a[data-download={format}][href]")
    name, data = started.value.suggested_filename, started.value.path().read_bytes()
    if not name.endswith(".zip"):
        return {name: data}
    archive = ZipFile(BytesIO(data))
    return {name: archive.read(name) for name in archive.namelist()}


def upload(studio, key, files):
    with studio.page.expect_file_chooser() as chooser:
        studio.click(f"#field-{key} [data-pick=files]")
    chooser.value.set_files(files)


def files_of(result, format="pdf"):
    return result.files(f"{result.stem}.{format}")


def fetched(host, name):
    return any(name in line for line in host.requests)


def test_downloads_have_the_commands_bytes(page, host):
    page.goto(host.url)
    studio = studio_in(page)
    studio.click("#puzzle .tile")
    wait_for_preview(studio)
    # The target is the benchmark's; this catches a heavy import. An idle site fetches the rest.
    assert megabytes_sent(host, until="stdlib-rest.zip.xz") < 11
    seed = re.search(r"#puzzle\?seed=(\w+)$", page.url)[1]
    sheet = deckgen.puzzle(seed=seed, paper="a4")
    assert len(files_of(sheet)) == 2 and download(page) == files_of(sheet)

    visit(page, host, "deck?deck=set")
    assert download(page) == files_of(deckgen.deck("set", paper="a4"))
    visit(page, host, "book?seed=1")
    assert download(page) == files_of(deckgen.book("starter", seed=1, paper="a4"))

    roster = EXAMPLES / "canvas.csv"
    upload(visit(page, host, "puzzle?seed=2"), "roster", roster)
    page.wait_for_url(re.compile("roster="))
    assert download(page) == files_of(deckgen.puzzle(seed=2, roster=roster, paper="a4"))
    unneeded = ("numpy", "openmoji", "uharfbuzz", "openpyxl", ".po", "Noto")
    assert not any(fetched(host, name) for name in unneeded)

    visit(page, host, "puzzle?seed=3")
    for format in ("svg", "html"):
        assert download(page, format) == files_of(deckgen.puzzle(seed=3, paper="a4"), format)


def test_photos_and_spot_it(page, host, tmp_path):
    photos = shutil.copytree(EXAMPLES / "photos", tmp_path / "photos")
    (photos / "tree.jpg").unlink()
    shutil.copy(EXAMPLES / "zoo" / "owl.svg", photos)
    # Large, and stored lying on its side, as a phone does.
    upright, exif = Image.open(photos / "house.jpg"), Image.Exif()
    exif[0x0112] = 6
    lying = upright.resize((upright.width * 4, upright.height * 4)).rotate(90, expand=True)
    lying.save(photos / "house.jpg", exif=exif)
    (photos / "phone.heic").write_bytes(b"\0\0\0\x18ftypheic" + bytes(100))
    studio = visit(page, host, "deck?deck=spot-it&order=3")
    ours = deckgen.deck("spot-it", order=3, paper="a4")
    assert download(page, "json") == files_of(ours, "json")
    assert likeness(*download(page).values(), *files_of(ours).values()) > 0.99

    studio = visit(page, host, "deck?deck=spot-it")
    upload(studio, "pictures", sorted(photos.iterdir()))
    expect(studio.locator("main")).to_contain_text("HEIC, which this browser cannot read")
    (photos / "phone.heic").unlink()
    ours = deckgen.deck("spot-it", pictures=photos, paper="a4")
    (cards,) = (json.loads(data)["cards"] for data in download(page, "json").values())
    assert cards == ours.data()["cards"]
    (pdf,) = download(page).values()
    assert_same_pictures(pdf, ours, 13)


def likeness(*pdfs):
    first, second = (pypdfium2.PdfDocument(pdf)[0].render(1).to_numpy() for pdf in pdfs)
    return (abs(first.astype(int) - second) < 32).mean()


def test_a_printed_qr_code_leads_to_a_verdict_on_a_phone(page, host):
    studio = visit(page, host, "puzzle?seed=4&theme=mono&answers=1")
    studio.select_option("select[name=qr]", host.url)
    page.wait_for_url(re.compile("qr="))
    sheet = next(data for name, data in download(page).items() if "-key" not in name)
    (code,) = zxingcpp.read_barcodes(pypdfium2.PdfDocument(sheet)[0].render(150 / 72).to_numpy())
    (puzzle,) = deckgen.puzzle(seed=4, theme="mono", answers=1).puzzles
    assert code.text == f"{host.url}#{puzzle.code}&theme=mono"

    phone = page.context.new_page()
    phone.set_viewport_size({"width": 360, "height": 740})
    page.close()
    phone.goto(f"{code.text}&from-a-later-release=1")
    studio = studio_in(phone)
    studio.wait_for_selector("#stage button.card")
    studio.wait_for_load_state()
    assert "theme=mono" in studio.url
    for letter in puzzle.answers[0]:
        studio.click(f"#stage button.card[value={letter}]")
    expect(studio.locator("#verdict")).to_contain_text("Right")
    assert studio.evaluate("document.documentElement.scrollWidth") <= 360


def test_the_browsers_language_is_kept_offline_and_the_switch_keeps_uploads(page, host):
    page.context.add_init_script(
        "Object.defineProperty(navigator, 'languages', { value: ['pt', 'de-AT', 'en'] })"
    )
    page.goto(host.url)
    studio = studio_in(page)
    expect(studio.locator("h1")).to_have_text(said("de", "What shall we print?"))
    expect(page.locator("#keep")).to_have_text(said("de", "Keep all of it for offline use"))
    page.wait_for_selector("body[data-kept]")
    assert fetched(host, "de-pages.po") and not fetched(host, "ar-pages.po")

    host.is_up = False
    roster, options = EXAMPLES / "canvas.csv", {"seed": 2, "paper": "a4"}
    upload(visit(page, host, "puzzle?seed=2"), "roster", roster)
    page.wait_for_url(re.compile("roster="))
    assert download(page) == files_of(deckgen.puzzle(roster=roster, lang="de", **options))

    host.is_up = True
    studio.select_option("#language", "ar")
    page.wait_for_url(re.compile("roster=.*lang=ar"))
    wait_for_preview(studio)
    expect(page.locator("html")).to_have_attribute("dir", "rtl")
    assert fetched(host, "NotoSansArabic-Regular") and not fetched(host, "NotoSansSC")
    assert not page.context.cookies()


def test_a_printed_qr_code_opens_in_its_sheets_language(page, host):
    sheet = deckgen.puzzle(seed=4, lang="fr", qr=host.url)
    picture = pypdfium2.PdfDocument(next(iter(files_of(sheet).values())))[0].render(150 / 72)
    (code,) = zxingcpp.read_barcodes(picture.to_numpy())
    assert code.text == f"{host.url}#{sheet.puzzles[0].code}&lang=fr"
    page.goto(code.text)
    studio = studio_in(page)
    expect(studio.locator("h1")).to_have_text(said("fr", "Check an answer"))
    expect(studio.locator(".ask")).to_have_attribute("lang", "fr")

    studio = visit(page, host, "puzzle?seed=4&lang=zh")
    wait_for_preview(studio)
    assert re.search("[一-龥]", pdf_texts(next(iter(download(page).values())))[0])


def said(code, english):
    return languages.built_in(code).translation("studio", english)


def test_offline_after_one_visit_with_plain_words_for_what_is_lacking(page, host):
    page.goto(host.url)
    page.wait_for_selector("body[data-kept]")
    page.goto("about:blank")
    host.is_up = False
    studio = visit(page, host, "puzzle?kind=missing&seed=5")
    wait_for_preview(studio)
    assert download(page) == files_of(deckgen.puzzle("missing", seed=5, paper="a4"))
    studio.click("a[data-download=eps]")
    expect(studio.locator("#saving")).to_contain_text("cannot make EPS")

    studio = visit(page, host, "puzzle?seed=5&title=Привет+你好")
    expect(studio.locator("main")).to_contain_text("Go online")
    host.is_up = True
    studio = visit(page, host, "puzzle?seed=5&count=2&title=Привет+สวัสดี")
    expect(studio.locator("main")).to_contain_text("the web site has no font")


def test_a_long_job_shows_progress_and_gives_way(page, host):
    studio = visit(page, host, "puzzle?seed=6&difficulty=hard&count=20&variants=1000")
    studio.wait_for_selector("#progress progress[value]")
    studio.click("#progress [data-cancel]")
    expect(studio.locator("#progress progress")).to_be_hidden()
    studio = visit(page, host, "puzzle?seed=7")
    wait_for_preview(studio)
    assert "Find the Quads" in pdf_texts(next(iter(download(page).values())))[0]


def test_a_new_release_waits_for_the_old_ones_tabs_and_then_replaces_it(page, host, tmp_path):
    page.goto(host.url)
    page.wait_for_selector("body[data-kept]")
    newer = shutil.copytree(host.folder, tmp_path / "newer")
    for name in ("index.html", "gallery.html"):
        (path,) = newer.glob(f"files/*/{name}")
        text = re.sub("runs on this device|What shall we print", "NEWER", path.read_text("utf-8"))
        path.write_text(text, "utf-8")
        path.parent.rename(f"{path.parent}-2")
        worker = newer / "service-worker.js"
        old = path.parent.name
        worker.write_text(worker.read_text("utf-8").replace(old, f"{old}-2"), "utf-8")
    worker.touch()
    host.folder = newer

    def releases(tab):
        heading = studio_in(tab).inner_text("h1")
        return "NEWER" in tab.text_content("#about"), "NEWER" in heading

    page.evaluate("""async () => {
        const registration = await navigator.serviceWorker.ready;
        await registration.update();
        while (!registration.waiting) await new Promise((go) => setTimeout(go, 50));
    }""")
    second = page.context.new_page()
    second.goto(host.url)
    assert releases(second) == releases(page) == (False, False)
    second.close()
    host.is_up = False
    page.reload()
    page.wait_for_selector("body[data-ready]:has(#about:has-text('NEWER'))")
    assert releases(page) == (True, True)
    kept = page.evaluate("""async () => {
        const cache = await caches.open((await caches.keys())[0]);
        return (await cache.keys()).map(({ url }) => url);
    }""")
    assert [url for url in kept if old in url] == [f"{host.url}files/{old}-2/gallery.html"]


def test_the_browser_finds_the_qr_codes_that_zxing_cpp_does(page, host):
    (sheet, _) = files_of(deckgen.puzzle(seed=1, count=2, qr=host.url)).values()
    gray = pypdfium2.PdfDocument(sheet)[0].render(2, grayscale=True).to_numpy()
    page.goto(host.url)
    studio_in(page)
    (found,) = page.evaluate(
        """async ([height, width, text]) => {
        const { findCodes } = await import(new URL("codes.js", document.scripts[0].src));
        return findCodes({ width, height }, Uint8Array.from(atob(text), (c) => c.charCodeAt()));
    }""",
        [*gray.shape, base64.b64encode(gray.tobytes()).decode()],
    )
    ours = dict(finder()(gray))
    assert len(ours) == 2 and dict(found).keys() == ours.keys()
    assert all(np.allclose(corners, ours[text], atol=2) for text, corners in found)
