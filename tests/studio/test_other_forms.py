"""Slides, task cards and a paperback, made in Chromium."""

import pytest

from tests.studio.using import downloaded, expect, settle, shows, unfold
from tests.support import pdf_texts


@pytest.mark.parametrize(
    ("address", "key", "offered", "gone", "endings", "words"),
    [
        ("puzzle?count=2&slips=2", "slides", "hints", "slips", ["", "-key"], "Hint 1"),
        ("puzzle?count=3&variants=2", "as-cards", "duplex", "variants", ["", "-key"], "Answer"),
        ("book?booklet=1", "slides", "hints", "booklet", ["", "-guide"], "Hint 1"),
        ("book?booklet=1", "paperback", "author", "booklet", ["", "-cover"], "Solutions"),
    ],
)
def test_a_form_is_previewed_and_downloaded(
    page, studio, address, key, offered, gone, endings, words
):
    page.goto(f"{studio}/{address}")
    settle(page)
    unfold(page)
    page.locator(f"#option-{key}").check()
    shows(page, f"--{key}")
    expect(page.locator(f"#field-{offered}")).to_be_attached()
    expect(page.locator(f"#field-{gone}")).to_have_count(0)
    first, *_ = files = downloaded(page)
    assert list(files) == [first.replace(".pdf", f"{ending}.pdf") for ending in endings]
    assert any(words in text for text in pdf_texts(files[first]))
