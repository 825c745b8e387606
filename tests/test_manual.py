import re

import pytest

from scripts import reference
from scripts.manual import PAGES, ROOT, examples, pictures, run_page
from tests.support import cairosvg, needs_font


@pytest.mark.parametrize("page", [p for p in PAGES if any(examples(p))], ids=lambda page: page.name)
def test_the_examples_run_and_write_what_the_pictures_show(page, tmp_path):
    if any(".eps" in text for _, text in examples(page)):
        cairosvg()
    for code in re.findall(r"--lang (zh|ar)\b", "".join(text for _, text in examples(page))):
        needs_font(code)
    run_page(page, tmp_path)
    for _, sources in pictures(page):
        assert all((tmp_path / source.partition("#")[0]).is_file() for source in sources)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_and_pictures_lead_somewhere(page):
    for target, anchor in re.findall(
        r"\]\((?!https?:)([^ )#]*)#?([^ )]*)", page.read_text("utf-8")
    ):
        path = page.parent / target if target else page
        assert path.exists(), target
        if anchor:
            headings = re.findall(r"^#+ (.*)", path.read_text("utf-8"), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", h.lower()).replace(" ", "-") for h in headings]


def test_the_readme_lists_every_page():
    readme = (ROOT / "README.md").read_text("utf-8")
    assert [page.name for page in PAGES[1:] if f"(docs/{page.name})" not in readme] == []


def test_the_generated_pages_are_current():
    for name, text in reference.pages().items():
        assert (ROOT / "docs" / name).read_text("utf-8") == text, "run `make reference`"


def test_the_architecture_page_names_only_modules_that_exist():
    named = re.findall(r"`([\w/]+\.py)`", (ROOT / "docs/architecture.md").read_text("utf-8"))
    assert "kinds/find.py" in named
    places = (ROOT, ROOT / "deckgen")
    assert [n for n in named if not any((place / n).is_file() for place in places)] == []
