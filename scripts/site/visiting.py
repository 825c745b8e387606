"""A visitor's tab in Chromium, for the site's tests and its benchmark."""

import gzip
from itertools import takewhile
from typing import TYPE_CHECKING

from scripts.site.serving import SUBFOLDER, Host

if TYPE_CHECKING:
    from playwright.sync_api import Frame, Page

_IS_DRAWN = """() => document.querySelector('#live')?.ariaBusy !== 'true'
    && [...document.querySelectorAll('#paper img')].some((image) => image.naturalWidth)"""


def studio_in(page: "Page") -> "Frame":
    frame = page.wait_for_selector("iframe").content_frame()
    assert frame
    return frame


def wait_for_preview(studio: "Frame") -> None:
    while not studio.wait_for_selector("#paper img").evaluate(_IS_DRAWN):
        studio.wait_for_timeout(20)


def megabytes_sent(host: Host, until: str | None = None) -> float:
    """Of all that was asked for, or all before a certain file, from a host that uses gzip.

    No file counts twice, since a browser's cache would answer.
    """
    lines = takewhile(lambda line: not (until and line.endswith(until)), host.requests)
    names = {line.split(SUBFOLDER)[-1] or "index.html" for line in lines}
    files = [path for name in names if (path := host.folder / name).is_file()]
    return sum(len(gzip.compress(path.read_bytes(), 6)) for path in files) / 1e6
