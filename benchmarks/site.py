"""The web site in Chromium: what it downloads, and its times beside the installed deckgen's."""

import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from benchmarks.studio_preview import PATHS, running_studio
from scripts.browser import chromium
from scripts.site.serving import file_server
from scripts.site.visiting import megabytes_sent, studio_in, wait_for_preview

Row = tuple[str, float | None, str, bool | None]
"""What was measured, its seconds, a remark, and whether that meets its target."""

# The requests of the studio's own scripts. Both studios are timed from inside the browser.
_REQUESTS = """async (path) => {
    const headers = { "Studio-Tab": "bench" }, start = performance.now();
    let answer, text;
    do {
        answer = await fetch(path, { headers });
        text = await answer.text();
    } while (answer.status === 202 || text.includes("data-waiting"));
    if (!path.includes("download")) {
        const page = new DOMParser().parseFromString(text, "text/html");
        const [{ address }] = JSON.parse(page.querySelector("#parts").dataset.parts);
        answer = await fetch(address.replace("PAGE", "1-medium"));
        await answer.blob();
    }
    if (!answer.ok) throw new Error(`${path} answered ${answer.status}`);
    return (performance.now() - start) / 1000;
}"""
_CODE = "A26GC-AAXSE-R54Y"


def site_rows() -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch, "site")
        build = [sys.executable, "-m", "scripts.site", str(folder)]
        subprocess.run(build, check=True, stdout=subprocess.DEVNULL)
        yield from rows_of(folder)


def rows_of(folder: Path) -> Iterator[Row]:
    with chromium() as browser, file_server(folder) as host:

        def first_visit() -> Any:
            host.requests.clear()
            context = browser.new_context(locale="en-GB")
            context.set_default_timeout(300_000)
            return context.new_page()

        page = first_visit()
        page.goto(host.url)
        studio_in(page).wait_for_selector(".tile")
        studio_in(page).wait_for_load_state()
        size = megabytes_sent(host, until=".zip.xz")
        yield "site: download before the gallery", None, f"{size:.2f} MB, of 1", size <= 1
        page.context.close()

        page = first_visit()
        page.goto(f"{host.url}#check?code={_CODE}&answers=A,B,F,H")
        studio_in(page).wait_for_selector("#verdict")
        size = megabytes_sent(host)
        yield "site: download before a verdict", None, f"{size:.2f} MB, of 10", size <= 10
        page.context.close()

        page = first_visit()
        seconds = _first_worksheet(page, host.url)
        size = megabytes_sent(host)
        yield "site: cold start to a worksheet", seconds, f"{size:.2f} MB, of 10", size <= 10
        page.wait_for_selector("body[data-kept]")
        page.goto("about:blank")
        yield "site: cached start to a worksheet", _first_worksheet(page, host.url), "", None
        yield _preview(studio_in(page), page.context.new_page())
        yield _spot_it(studio_in(page))


def _first_worksheet(page: Any, url: str) -> float:
    start = time.perf_counter()
    page.goto(url)
    studio_in(page).click("#puzzle .tile")
    wait_for_preview(studio_in(page))
    return time.perf_counter() - start


def _preview(site: Any, installed: Any) -> Row:
    """By turns, so that a busy machine slows both alike."""
    with running_studio() as url:
        installed.goto(f"{url}puzzle?seed=first")
        wait_for_preview(installed.main_frame)
        times = [[tab.evaluate(_REQUESTS, path) for tab in (site, installed)] for path in PATHS]
    ours, theirs = map(statistics.median, zip(*times, strict=True))
    remark = f"{ours / theirs:.1f} times the installed studio's, of 4"
    return "site: a changed option's preview", ours, remark, ours <= 4 * theirs


def _spot_it(site: Any) -> Row:
    """Each has a seed of its own, so that none is remembered. A small deck loads numpy first."""
    site.evaluate(_REQUESTS, "deck/download.pdf?deck=spot-it&order=2")
    times = []
    with tempfile.TemporaryDirectory() as folder:
        for seed in "abc":
            start = time.perf_counter()
            command = [sys.executable, "-m", "deckgen", "deck", "spot-it", "--seed", seed]
            subprocess.run(command, check=True, cwd=folder, capture_output=True)
            theirs = time.perf_counter() - start
            ours = site.evaluate(_REQUESTS, f"deck/download.pdf?deck=spot-it&seed={seed}")
            times.append((ours, theirs))
    ours, theirs = map(statistics.median, zip(*times, strict=True))
    remark = f"{ours / theirs:.1f} times the installed command's, of 8"
    return "site: `deck spot-it`", ours, remark, ours <= 8 * theirs
