"""QR codes are read back from the page, as a copier at 150 dpi leaves it in black and white."""

import numpy as np
import pypdfium2
import pytest
import zxingcpp

import deckgen
from deckgen.engine import registry
from deckgen.errors import DeckgenError

SITE = "https://example.org/deckgen/"
CODE = "A26GC-AAXSE-R54Y"


def addresses(result):
    pdf = pypdfium2.PdfDocument(result.files("sheet.pdf")["sheet.pdf"])
    grays = (page.render(150 / 72, grayscale=True).to_numpy() for page in pdf)
    scans = (np.where(gray < 128, 0, 255).astype(np.uint8) for gray in grays)
    found = (zxingcpp.read_barcodes(scan, zxingcpp.BarcodeFormat.QRCode) for scan in scans)
    return sorted(code.text for codes in found for code in codes)


def expected(result, ending=""):
    return sorted(f"{SITE}#{puzzle.code}{ending}" for puzzle in result.puzzles)


def test_golden_the_form_of_a_printed_address_never_changes():
    cards = [card.name for card in deckgen.check(CODE).puzzle.cards]
    assert addresses(deckgen.puzzle("find", from_=cards, qr=SITE)) == [
        "https://example.org/deckgen/#A26GC-AAXSE-R54Y"
    ]
    assert addresses(deckgen.puzzle("find", from_=cards, qr=SITE, theme="ink-saver")) == [
        "https://example.org/deckgen/#A26GC-AAXSE-R54Y&theme=ink-saver"
    ]


@pytest.mark.parametrize("kind", registry.names())
def test_each_puzzle_has_its_own(kind):
    sheet = deckgen.puzzle(kind, count=3, seed=1, qr=SITE, theme="mono")
    assert addresses(sheet) == expected(sheet, "&theme=mono")


@pytest.mark.parametrize("options", [{}, {"booklet": True}, {"variants": 2, "codes": True}])
def test_so_has_each_of_a_book(options):
    book = deckgen.book("starter", seed=1, qr=SITE, **options)
    found = addresses(book)
    assert len(found) == 15 * options.get("variants", 1)
    assert set(found) >= set(expected(book))


@pytest.mark.parametrize(
    "typed", ["example.org/deckgen", " HTTPS://Example.org/deckgen/#puzzle?kind=find", f"{SITE}?a"]
)
def test_an_address_as_people_type_or_paste_it(typed):
    sheet = deckgen.puzzle(seed=1, qr=typed)
    assert addresses(sheet) == expected(sheet)


@pytest.mark.parametrize(
    ("options", "says"),
    [
        ({"codes": False}, "Give --codes"),
        ({"variants": 2}, "Give --codes"),
        ({"deck": "docs/examples/five-set.toml"}, "your own deck"),
        ({"qr": "yes"}, "web address"),
        ({"qr": "file:///home/site"}, "web address"),
        ({"qr": "https://example.org:port/"}, "web address"),
        ({"qr": SITE + "a" * 200}, "150 characters"),
    ],
)
def test_refusals(options, says):
    with pytest.raises(DeckgenError, match=says):
        deckgen.puzzle(**{"qr": SITE} | options)


def test_a_book_that_keeps_its_codes_back_needs_them_asked_for():
    for options in ({"book": "little-ones"}, {"variants": 2}):
        with pytest.raises(DeckgenError, match="Give --codes"):
            deckgen.book(**options, qr=SITE)
    assert addresses(deckgen.book("little-ones", qr=SITE, codes=True))


def test_a_theme_file_stays_behind_with_a_note(tmp_path):
    (tmp_path / "mono.toml").write_text('[colors]\nred = "#aa0000"\n')
    sheet = deckgen.puzzle(seed=1, qr=SITE, theme=tmp_path / "mono.toml")
    assert addresses(sheet) == expected(sheet)
    assert "classic colors" in sheet.notes[0]
