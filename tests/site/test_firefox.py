"""The parts of the site that browsers do each in their own way, in Firefox."""

import base64
import shutil
from io import BytesIO
from pathlib import Path
from zipfile import ZipFile

import deckgen
from scripts.browser import find_firefox, firefox
from tests.site.pictures import assert_same_pictures
from tests.support import need

EXAMPLES = Path(__file__).parents[2] / "docs" / "examples"
# Selenium cannot answer a file chooser, so files go as the studio's script would send them.
SEND = """const [address, files, done] = arguments;
(async () => {
    const body = new FormData();
    body.append("kind", "pictures");
    for (const [name, text] of files) {
        body.append("file", new Blob([Uint8Array.fromBase64(text)]), name);
    }
    const sent = files.length && await (await fetch("uploads", { method: "POST", body })).json();
    const answer = await fetch(address + encodeURIComponent(sent.upload ?? ""));
    return (await answer.bytes()).toBase64();
})().then(done, (error) => done(btoa(error)));"""


def test_a_verdict_a_sheet_offline_and_a_photo_deck(host, tmp_path):
    need(find_firefox(), "Firefox with geckodriver")
    from selenium.webdriver.support.ui import WebDriverWait

    def found(selector):
        return WebDriverWait(driver, 300).until(
            lambda _: driver.find_element("css selector", selector)
        )

    def download(address, paths=()):
        files = [(path.name, base64.b64encode(path.read_bytes()).decode()) for path in paths]
        return base64.b64decode(driver.execute_async_script(SEND, address, files))

    sheet = deckgen.puzzle(seed=1, answers=1, paper="a4")
    with firefox() as driver:
        driver.set_script_timeout(300)
        driver.get(f"{host.url}#{sheet.puzzles[0].code}")
        found("body[data-kept]")
        driver.switch_to.frame(found("iframe"))
        for letter in sheet.puzzles[0].answers[0]:
            found(f"#stage button.card[value={letter}]").click()
        found("#verdict.right")

        host.is_up = False
        address = driver.current_url
        driver.get("about:blank")
        driver.get(address)
        driver.switch_to.frame(found("iframe"))
        found("#stage button.card")
        zipped = ZipFile(BytesIO(download("puzzle/download.pdf?seed=1&answers=1&paper=a4")))
        files = {name: zipped.read(name) for name in zipped.namelist()}
        assert files == sheet.files(f"{sheet.stem}.pdf")

        host.is_up = True
        paths = [*sorted(EXAMPLES.glob("photos/*"))[:6], EXAMPLES / "zoo" / "owl.svg"]
        pdf = download("deck/download.pdf?deck=spot-it&pictures=", paths)
    for path in paths:
        shutil.copy(path, tmp_path)
    assert_same_pictures(pdf, deckgen.deck("spot-it", pictures=tmp_path), 7)
