import os
from pathlib import Path

import pytest

from scripts.site.serving import file_server
from tests.support import need


@pytest.fixture(scope="module")
def built():
    folder = os.environ.get("DECKGEN_SITE")
    need(folder, "The built site, which `make site-test` names in DECKGEN_SITE,")
    return Path(folder).resolve()


@pytest.fixture(scope="module")
def browser(built):
    from playwright.sync_api import expect

    from scripts.browser import chromium, find_chromium

    need(find_chromium(), "Chromium, for the site's tests,")
    expect.set_options(timeout=120_000)
    with chromium() as started:
        yield started


@pytest.fixture
def host(built):
    with file_server(built) as started:
        yield started


@pytest.fixture
def page(browser, host):
    """A first visit. It fails if anything but the site's own files is asked of any host."""
    faults, asked = [], []
    size = {"width": 1280, "height": 900}
    with browser.new_context(viewport=size, locale="en-GB") as context:
        context.set_default_timeout(120_000)
        context.on("request", lambda request: asked.append(request.url))
        context.on("weberror", lambda fault: faults.append(fault.error))
        context.on("console", lambda said: "Security Pol" in said.text and faults.append(said.text))
        first = host.folder
        yield context.new_page()
    assert not faults
    assert asked and all(url.startswith((host.url, "blob:", "data:")) for url in asked)
    files = [p.relative_to(f).as_posix() for f in (first, host.folder) for p in f.rglob("*")]
    assert set(host.requests) <= {f"GET /deckgen/{name}" for name in ("", *files)}
