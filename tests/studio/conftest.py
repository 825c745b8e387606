import pytest

from deckgen.readers.pictures import collection
from deckgen.studio import app
from deckgen.studio.server import serving
from deckgen.studio.tasks import Tasks
from deckgen.studio.uploads import Uploads
from tests.support import need


@pytest.fixture
def uploads(tmp_path):
    """As in a studio that has just started, no picture has been read."""
    collection._remembered.cache_clear()
    (tmp_path / "uploads").mkdir()
    return Uploads(tmp_path / "uploads")


@pytest.fixture
def client(uploads, monkeypatch):
    """Each page comes with its job finished, however slow the machine."""
    monkeypatch.setattr(app, "PATIENCE", 300)
    return app.create_app(uploads, Tasks()).test_client()


@pytest.fixture(scope="module")
def browser():
    from scripts.browser import chromium, find_chromium

    need(find_chromium(), "Chromium, for the studio's browser tests,")
    with chromium() as started:
        yield started


@pytest.fixture(scope="module")
def studio():
    with serving(0) as address:
        yield address.rstrip("/")


@pytest.fixture
def page(browser):
    """A tab in which any script error, or any request that would leave this computer, fails."""
    from playwright.sync_api import expect

    expect.set_options(timeout=60_000)
    faults = []
    with browser.new_context(viewport={"width": 1280, "height": 900}) as context:
        context.set_default_timeout(60_000)
        page = context.new_page()
        own = ("http://127.0.0.1:", "file:", "data:", "blob:")
        page.on("pageerror", faults.append)
        page.on("request", lambda asked: asked.url.startswith(own) or faults.append(asked.url))
        page.on("console", lambda said: "Security Policy" in said.text and faults.append(said.text))
        yield page
    assert not faults
