"""What a person does on a form in the browser, and reads from it."""

import base64
import shlex

import pytest

from tests.studio.helpers import unpacked

expect = pytest.importorskip("playwright.sync_api", reason="Playwright is not installed").expect


def settle(page):
    expect(page.locator("#live:not([aria-busy=true], [data-waiting])")).to_be_attached()
    page.wait_for_load_state()  # After a link, the page is there before its scripts are.


def shows(page, text):
    """Wait until both the command and the picture are those of an option."""
    expect(page.locator("#command code")).to_contain_text(text)
    settle(page)


def command(page):
    return shlex.split(page.locator("#command code").inner_text())[1:]


def saved(started):
    return unpacked(started.value.suggested_filename, started.value.path().read_bytes())


def downloaded(page, link="#downloads .primary"):
    with page.expect_download() as started:
        page.locator(link).click()
    return saved(started)


def unfold(page):
    page.evaluate("document.querySelectorAll('details').forEach((d) => (d.open = true))")


def choose_files(page, key, files, button=".control [data-pick=files]"):
    """`files` maps names to bytes. As in a real dialog, no folder comes with them."""
    with page.expect_file_chooser() as chooser:
        page.locator(f"#field-{key} {button}").click()
    chooser.value.set_files([{"name": n, "mimeType": "", "buffer": d} for n, d in files.items()])


def drop(page, key, name, data):
    dragged = page.evaluate_handle(
        """([name, text]) => {
          const dragged = new DataTransfer();
          dragged.items.add(new File([Uint8Array.from(atob(text), (c) => c.charCodeAt(0))], name));
          return dragged;
        }""",
        [name, base64.b64encode(data).decode()],
    )
    page.locator(f"#field-{key}").dispatch_event("drop", {"dataTransfer": dragged})


def write_into(folder, files):
    for name, data in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(data)
