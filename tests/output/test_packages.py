"""The packages are compiled, and the typeset pages read back by their pixels."""

import subprocess
from pathlib import Path

import numpy as np
import pytest

import deckgen
from tests.art.test_attribute_faces import color_of, ink_of, shape_of, spans, symbols_of
from tests.support import need, pdf_pixels, pdf_texts, program

DPI = 200
OWN = """
title = "50% \\\\ #1"
[[attribute]]
name = "Größe"
show = "count"
values = [1, 2]
[[attribute]]
name = "Farbe"
show = "color"
values = [{name = "grün", color = "green"}, {name = "r_o&t", color = "red"}]
[[attribute]]
name = "Form"
show = "shape"
values = ["square", "circle"]
"""


class TypesetError(Exception):
    pass


@pytest.fixture(autouse=True)
def in_own_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def latex(body, preamble=r"\usepackage{art/cards}"):
    start = r"\documentclass{article}\pagestyle{empty}"
    Path("x.tex").write_text(rf"{start}{preamble}\begin{{document}}{body}\end{{document}}", "utf-8")
    command = [program("pdflatex"), "-halt-on-error", "-interaction=nonstopmode", "x.tex"]
    ran = subprocess.run(command, capture_output=True, text=True, errors="replace")
    if ran.returncode or "warning" in ran.stdout.lower().replace("package deckgen warning", ""):
        raise TypesetError(ran.stdout)
    return Path("x.pdf").read_bytes()


def typst(body):
    try:
        import typst
    except ImportError:
        need(False, "typst")
    Path("x.typ").write_text(f'#import "art/cards.typ": *\n{body}', "utf-8")
    try:
        return typst.compile("x.typ", ignore_system_fonts=True)
    except typst.TypstError as error:
        raise TypesetError(str(error)) from None


def typeset(format, *cards):
    """Each card is a code, or a code and a height."""
    pairs = [(card, "") if isinstance(card, str) else card for card in cards]
    if format == "sty":
        return latex(" ".join(rf"\card{h and f'[{h}]'}{{{code}}}" for code, h in pairs))
    return typst(" ".join(f'#card("{code}"{h and f", height: {h}"})' for code, h in pairs))


def cards_on(pdf):
    """From left to right, each one's height in mm, and the code that its face shows."""
    pixels, found = pdf_pixels(pdf, DPI), []
    for left, right in spans(ink_of(pixels).any(axis=0)):
        rows = np.flatnonzero(ink_of(pixels[:, left:right]).any(axis=1))
        rim = (right - left) // 14
        symbols = symbols_of(pixels[rows[0] + rim : rows[-1] - rim, left + rim : right - rim])
        code = symbols and f"{len(symbols)}-{color_of(symbols[0])}-{shape_of(symbols[0])}"
        found.append((round((rows[-1] - rows[0]) / DPI * 25.4), code))
    return found


@pytest.mark.parametrize("format", ["sty", "typ"])
def test_a_code_sets_its_card_at_any_height(format):
    paths = deckgen.deck("evenquads").save(f"art/cards.{format}")
    assert sum(path.stat().st_size for path in paths) < 150_000
    wanted = [(50, "2-yellow-circle"), (20, "4-blue-square"), (30, "3-green-spiral")]
    assert cards_on(typeset(format, *((code, f"{mm}mm") for mm, code in wanted))) == wanted
    ((height, _),) = cards_on(typeset(format, "1-red-square"))
    assert 4 < height < 8
    blank = ink_of(pdf_pixels(typeset(format, ("?", "30mm")), DPI))
    rows, columns = np.nonzero(blank)
    assert round(np.ptp(rows) / DPI * 25.4) == 30
    assert not blank[
        rows.min() + 20 : rows.max() - 20, columns.min() + 20 : columns.max() - 20
    ].any()


@pytest.mark.parametrize("format", ["sty", "typ"])
def test_an_unknown_code_is_an_error(format):
    deckgen.deck("baby-quads").save(f"art/cards.{format}")
    with pytest.raises(TypesetError, match=r"There is no card .2-yellow-circle"):
        typeset(format, "2-yellow-circle")


@pytest.mark.parametrize("format", ["sty", "typ"])
def test_an_own_decks_codes_stay_text(format):
    Path("own.toml").write_text(OWN, "utf-8")
    deck = deckgen.deck("own.toml")
    deck.save(f"art/cards.{format}")
    pdf = typeset(format, *((card.code, "20mm") for card in deck.cards[1:3]))
    assert cards_on(pdf) == [(20, "1-green-circle"), (20, "1-red-square")]


def test_latex_takes_two_decks_and_leaves_an_authors_own_card_command():
    deckgen.deck("baby-quads").save("blue_cards.sty")
    deckgen.deck("evenquads-32").save("art/cards.sty")
    preamble = r"\newcommand\card{size}\usepackage{blue_cards}\usepackage{art/cards}"
    body = r"\def\x{1-blue-square}\deckcard[2cm]{\x} \deckcard[height=3cm]{2-red-circle}"
    pdf = latex(body + r"\newpage\card", preamble)
    assert cards_on(pdf) == [(20, "1-blue-square"), (30, "2-red-circle")]
    assert pdf_texts(pdf)[1] == "size"


def test_pictures_come_with_their_credit():
    deck = deckgen.deck("spot-it", order=2)
    deck.save("art/cards.sty")
    deck.save("art/cards.typ")
    for pdf in (latex(r"\card{7} \cardcredit"), typst("#card(7) #card-credit")):
        assert "OpenMoji" in pdf_texts(pdf)[0]


def test_the_closing_line_says_how_to_use_what_was_written():
    deck = deckgen.deck("baby-socks")
    assert list(deck.files("cards.sty")) == ["cards.sty", "cards-latex.pdf"]
    assert r"\usepackage{cards}" in deck.summary
    deck.files("cards.pdf")
    assert "actual size" in deck.summary


def test_a_name_that_a_typesetter_cannot_load_is_refused():
    with pytest.raises(deckgen.OutputError, match=r"as in cards\.sty"):
        deckgen.deck("set").files("my 100%.sty")
