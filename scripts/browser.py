"""The installed Chromium and Firefox, headless, for browser tests and the README's screenshot."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.util import find_spec
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from playwright.sync_api import Browser
    from selenium.webdriver.remote.webdriver import WebDriver

_NAMES = ("chromium", "chromium-browser", "google-chrome", "chrome")
_OFFLINE = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-sync"]


def find_chromium() -> str | None:
    """The one that DECKGEN_CHROMIUM names, or else one on PATH; none without Playwright."""
    names = [os.environ["DECKGEN_CHROMIUM"]] if "DECKGEN_CHROMIUM" in os.environ else _NAMES
    return next(filter(None, map(shutil.which, names)), None) if find_spec("playwright") else None


@contextmanager
def chromium() -> Iterator["Browser"]:
    from playwright.sync_api import sync_playwright

    with (
        sync_playwright() as playwright,
        playwright.chromium.launch(executable_path=find_chromium(), args=_OFFLINE) as browser,
    ):
        yield browser


def find_firefox() -> tuple[str, str] | None:
    """Firefox, and the geckodriver that DECKGEN_GECKODRIVER names or else one on PATH."""
    program = shutil.which("firefox-esr") or shutil.which("firefox")
    driver = shutil.which(os.environ.get("DECKGEN_GECKODRIVER", "geckodriver"))
    return (program, driver) if program and driver and find_spec("selenium") else None


@contextmanager
def firefox() -> Iterator["WebDriver"]:
    """Through Selenium, since Playwright drives only its own build of Firefox."""
    from selenium.webdriver import Firefox, FirefoxOptions, FirefoxService

    found = find_firefox()
    assert found, "Firefox, geckodriver or Selenium is missing."
    options = FirefoxOptions()
    options.binary_location = found[0]
    options.add_argument("-headless")
    with Firefox(options, FirefoxService(found[1])) as driver:
        yield driver
