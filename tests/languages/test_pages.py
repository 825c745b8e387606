"""Every kind of page, read back: no English is left, and nothing overflows."""

import re
import subprocess

import pytest

import deckgen
from deckgen import languages
from deckgen.grammar import Locale
from tests import pseudo
from tests.languages.jobs import ON_PAPER, OWN_SIZE, PUZZLES, printed
from tests.support import assert_text_is_tidy, needs_font, pdf_texts, program

OTHER = languages.CODES[1:]
ALL = ON_PAPER | OWN_SIZE
STAYS = re.compile(r"EvenQuads|Baby|(S-)?Quads|Socks|Spot|it|[0-9a-f]{6}|(row|col|diag)\d.*")
"""Decks' names, a sheet's mark, and moves."""
KERNING = {"ar": 0.6}
"""Joined letters overlap, and a line may pass from one embedded font to the next between them."""


@pytest.mark.parametrize("name", ALL)
def test_no_english_is_left_in_a_pseudo_language(name, monkeypatch, tmp_path):
    pseudo.use(monkeypatch)
    texts = [text for path in printed(ALL[name], tmp_path, lang="es") for text in pdf_texts(path)]
    assert "é" in "".join(texts)
    assert {w for w in pseudo.english_in(" ".join(texts)) if not STAYS.fullmatch(w)} == set()


def test_english_would_be_noticed(tmp_path):
    (sheet, *_) = printed(PUZZLES["algebra"], tmp_path)
    assert {"Find", "Name"} <= pseudo.english_in(pdf_texts(sheet)[0])


@pytest.mark.parametrize("name", PUZZLES)
def test_cutting_into_sentences_changes_no_word(name, monkeypatch, tmp_path):
    english = [pdf_texts(path) for path in printed(PUZZLES[name], tmp_path)]
    untranslated = Locale("qps")
    monkeypatch.setattr(languages, "built_in", lambda code: untranslated)
    assert [pdf_texts(path) for path in printed(PUZZLES[name], tmp_path, lang="es")] == english


@pytest.mark.parametrize("paper", ["a4", "letter"])
@pytest.mark.parametrize("code", OTHER)
@pytest.mark.parametrize("name", ON_PAPER)
def test_nothing_overflows(name, code, paper, tmp_path):
    needs_font(code)
    for path in printed(ON_PAPER[name], tmp_path, lang=code, paper=paper):
        assert_text_is_tidy(path, margin=3, kerning=KERNING.get(code, 0))


@pytest.mark.parametrize("code", OTHER)
@pytest.mark.parametrize("name", OWN_SIZE)
def test_nothing_overflows_on_slides_or_in_a_paperback(name, code, tmp_path):
    needs_font(code)
    for path in printed(OWN_SIZE[name], tmp_path, lang=code):
        assert_text_is_tidy(path, margin=1, kerning=KERNING.get(code, 0))


@pytest.mark.parametrize(
    ("code", "names"),
    [
        ("es", ["2 cuadrados rojos", "2 espirales rojas", "1 espiral roja"]),
        ("fr", ["2 carrés rouges", "2 spirales rouges", "1 spirale rouge"]),
        ("de", ["2 rote Quadrate", "2 rote Spiralen", "1 rote Spirale"]),
    ],
)
def test_a_cards_name_agrees(code, names):
    said = deckgen.solve(["2-red-square", "2-red-spiral", "1-red-spiral"], lang=code).text()
    assert [name for name in names if name not in said] == []


@pytest.mark.parametrize("code", ["zh", "ar"])
def test_poppler_finds_no_fault_in_the_fonts(code, tmp_path):
    needs_font(code)
    (path,) = printed(ON_PAPER["rules-quad-collector"], tmp_path, lang=code)
    command = [program("pdftoppm"), "-r", "200", path, tmp_path / "page"]
    assert subprocess.run(command, capture_output=True, check=True).stderr == b""


def test_a_crowded_legend_breaks_no_long_word(tmp_path):
    names = languages.built_in("de").catalog("pictures")
    deck = deckgen.deck("spot-it", order=19, legend=True, lang="de", paper="a4")
    text = " ".join(pdf_texts(deck.save(tmp_path / "it.pdf")[0]))
    long = [name for name in names.values() if len(name) > 12 and name[:11] in text]
    assert len(long) > 3
    assert [name for name in long if name.isalpha() and name not in text] == []
