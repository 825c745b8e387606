"""A seeded random walk over the forms: form, address, preview, command and download must agree.

HYPOTHESIS_PROFILE=fuzz, as `make fuzz` sets it, walks further and by a fresh seed.
"""

import os
import random
import re
from urllib.parse import parse_qsl, urlsplit

import pypdfium2 as pdfium
import pytest

from deckgen.parallel import PDFIUM
from deckgen.studio.calls import Call, offered_fields
from tests.studio.helpers import written
from tests.studio.using import command, downloaded, expect, settle, unfold
from tests.support import png_pixels

IS_LONG = os.environ.get("HYPOTHESIS_PROFILE") == "fuzz"
STEPS = 40 if IS_LONG else 8
STARTS = ("puzzle", "deck?deck=baby-socks", "rules", "book", "box", "show?deck=baby-set", "facts")
SLOW = re.compile(r"order=(?![23]$)|(deck|back)=spot-it|book=puzzle-book|dpi=")
TEXTS = ("", "2", "3", "4mm", "Ann's “quiz”", "-x")

_BACK = "new Promise((go) => { onpopstate = () => go(); history.back(); })"
_FORM = """() => [...document.querySelectorAll("#options [name]:enabled")].flatMap((input) => {
  if (input.role === "switch") return [[input.name, input.checked ? "yes" : input.dataset.off]];
  return input.type !== "checkbox" || input.checked ? [[input.name, input.value]] : [];
})"""


def step(page, rng):
    """Does one thing, and tells what."""
    unfold(page)
    if (chance := rng.random()) < 0.08:
        page.reload()
        return "reload"
    if chance < 0.2 and page.evaluate("history.state.edited.length"):
        page.evaluate(_BACK)
        return "back"
    kinds = "select[name], [role=switch], .ticks input, [name][type=number], [name][type=text]"
    controls = page.locator(
        f"#options :is({kinds}):visible, #again, .deck > :nth-child(-n+2)"
    ).all()
    # The first few change the most, so they are taken more often.
    control = rng.choice(controls[:4] if rng.random() < 0.35 else controls)
    name, kind = control.evaluate("(c) => [c.name || c.id || c.value, c.type]")
    if kind == "select-one":
        values = control.evaluate("(c) => [...c.options].map((option) => option.value)")
        value = rng.choice([v for v in values if not SLOW.match(f"{name}={v}")])
        control.select_option(index=values.index(value))
    elif kind in ("text", "number"):
        value = "40" if name == "dpi" else rng.choice(TEXTS[:3] if kind == "number" else TEXTS)
        control.fill(value)
    else:
        value = control.click()
    if rng.random() < 0.7:
        settle(page)
    page.evaluate("document.activeElement.blur()")
    return f"{name}={value}"


def check_agreement(page, name, uploads):
    """Tells whether there is a download that differs from the usual one."""

    def options(pairs):
        # In an English studio, a form that says English says nothing.
        return tuple(o for o in Call.read(name, pairs, uploads).items if o != ("lang", "en"))

    def options_in(address):
        return options(parse_qsl(urlsplit(address).query))

    shown = options_in(page.url)
    assert options(page.evaluate(_FORM)) == shown
    words = page.locator("#options, .stage, .heading").all_inner_texts()
    assert not re.findall(r"(?<![\w-])--[a-z][\w-]+", " ".join(words))
    link = page.locator("#downloads .primary").get_attribute("href")
    assert bool(link) == page.locator("#command").is_visible()
    assert bool(link) != page.locator("#refusal").is_visible()
    if link:
        assert options_in(link) == shown
        typed = {re.sub("^--(no-)?|=.*", "", word) for word in command(page) if word[:2] == "--"}
        fields = [offered_fields(name)[option] for option, _ in shown]
        assert typed - {""} == {field.key for field in fields if not field.positional}
        query = urlsplit(link).query
        page.wait_for_function(
            "(query) => document.querySelector('#paper img')?.src.endsWith(query)", arg=query
        )
    return bool(link) and any(option not in ("deck", "seed") for option, _ in shown)


def check_files(page, cli, folder):
    files = downloaded(page)
    words = command(page)
    name = words[place := words.index("-o") + 1]
    words[place] = str(folder / name)
    assert cli(*words).status == 0
    if "--tabletop" in words and not any(word.startswith("--base-url") for word in words):
        expect(page.locator("#facts")).to_contain_text("differs")
        return
    assert files == written(folder)
    if name.endswith(".pdf") and name in files:
        source = page.locator("#paper img").evaluate("(image) => image.src")
        seen = png_pixels(page.request.get(source).body())
        assert abs(seen.astype(int) - first_page(files[name], seen.shape)).mean() < 0.5


def first_page(pdf, shape):
    """Drawn at just this size, so that its edges fall on the same pixels."""
    height, width, _ = shape
    bitmap = pdfium.PdfBitmap.new_native(width, height, pdfium.raw.FPDFBitmap_BGR)
    bitmap.fill_rect((255, 255, 255, 255), 0, 0, width, height)
    # The studio runs in this process, and may be drawing too.
    with PDFIUM, pdfium.PdfDocument(pdf) as document:
        pdfium.raw.FPDF_RenderPageBitmap(bitmap, page := document[0], 0, 0, width, height, 0, 0)
        page.close()
    return bitmap.to_numpy()[..., ::-1].copy()


@pytest.mark.hypothesis
@pytest.mark.parametrize("start", STARTS)
def test_a_random_walk_finds_no_disagreement(page, studio, uploads, cli, tmp_path, start):
    seed = os.urandom(4).hex() if IS_LONG else start
    rng, name = random.Random(seed), start.partition("?")[0]
    page.goto(f"{studio}/{start}" + "?seed=1" * (start in ("puzzle", "book")))
    settle(page)
    print("seed", seed)
    compared = 0
    for number in range(STEPS * 3):
        print(step(page, rng))
        settle(page)
        if check_agreement(page, name, uploads) and number >= 4 * compared + 3:
            check_files(page, cli, tmp_path / str(number))
            compared += 1
        elif page.locator("#refusal").is_visible() and rng.random() < 0.7:
            page.evaluate(_BACK)
            settle(page)
        if number + 1 >= STEPS and compared:
            break
    assert compared
