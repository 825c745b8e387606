import json
from pathlib import Path

import numpy as np
import pytest

import deckgen
from tests.pages.reading import read_cards, things
from tests.support import assert_text_is_tidy, cairosvg, pdf_pixels, pdf_texts, png_pixels

QUAD = ["1-red-square", "2-yellow-circle", "3-green-spiral", "4-blue-icosahedron"]


def pdf(*arguments, **options):
    return deckgen.show(*arguments, **options).files("figure.pdf")["figure.pdf"]


def test_a_row_shows_the_typed_cards_in_order():
    (cards,) = read_cards(pdf(QUAD, labels=True), "evenquads")
    assert [(label, code) for _, label, code in cards] == list(zip("ABCD", QUAD, strict=True))
    assert len({round(place.top) for place, _, _ in cards}) == 1


@pytest.mark.parametrize(
    "options",
    [
        {"cards": QUAD},
        {"cards": QUAD, "as_": "dots", "labels": True},
        {"deck": "baby-socks", "layout": "fano", "labels": True},
        {"deck": "baby-spot-it", "layout": "fano", "cards": ["1"]},
        {"deck": "baby-quads", "layout": "square"},
        {"deck": "spot-it", "cards": ["1", "2"]},
    ],
)
def test_a_figure_is_tight_and_not_clipped(options):
    ink = pdf_pixels(pdf(**options), dpi=254).min(axis=2) < 230
    for axis in (0, 1):
        used = np.flatnonzero(ink.any(axis=axis))
        assert 3 <= used[0] <= 40
        assert 3 <= ink.shape[1 - axis] - 1 - used[-1] <= 40


def test_the_grid_puts_011100_in_row_3_column_7():
    for drawn in ("faces", "dots"):
        (page,) = things(pdf(["011100"], layout="grid", labels=True, as_=drawn))
        grid = max(page, key=lambda thing: thing.width)
        x, y = next(thing for thing in page if thing.text == "A").middle
        assert int((grid.right - x) / grid.width * 8.3) == 1
        assert int((grid.bottom - y) / (grid.bottom - grid.top) * 8.3) == 5


def test_with_no_cards_the_whole_deck_fills_its_grid():
    (cards,) = read_cards(pdf(deck="baby-quads"), "baby-quads")
    in_reading_order = sorted(cards, key=lambda card: (round(card[0].top), card[0].left))
    assert [code for _, _, code in in_reading_order[:4]] == [
        "1-blue-square",
        "1-blue-icosahedron",
        "2-blue-square",
        "2-blue-icosahedron",
    ]
    assert len({code for _, _, code in cards}) == 16


def test_card_width_and_columns():
    (page,) = things(pdf(QUAD, card_width="1in", columns=2))
    assert [card.width for card in page] == pytest.approx([25.4] * 4, abs=0.7)
    assert len({round(card.top) for card in page}) == 2


def test_vectors_stand_for_the_faces():
    figure = pdf(["2-yellow-circle", "1-red-square"], as_="vectors")
    assert pdf_texts(figure) == ["011010 000000"]
    assert_text_is_tidy(figure, margin=1)


def test_openmoji_art_is_credited_and_own_art_is_not():
    assert "OpenMoji" in pdf_texts(pdf(["1"], deck="spot-it"))[0]
    assert pdf_texts(pdf(["1"], deck="baby-spot-it")) == [""]


def test_formats(cli):
    for ending in ("pdf", "svg", "png", "json"):
        assert cli("show", *QUAD, "-o", f"quad.{ending}", "--dpi", "100").status == 0
    page, picture = pdf_pixels("quad.pdf"), png_pixels(Path("quad.png").read_bytes())
    assert page.shape[:2] == pytest.approx(picture.shape[:2], abs=1)
    assert [card["code"] for card in json.loads(Path("quad.json").read_text())["cards"]] == QUAD
    cairosvg()
    assert cli("show", *QUAD, "-o", "quad.eps").status == 0
    assert Path("quad.eps").read_bytes().startswith(b"%!PS-Adobe-3.0 EPSF")


@pytest.mark.parametrize(
    ("arguments", "says"),
    [
        ("1-r-sq --layout fano", "baby-socks"),
        ("1-r-sq --layout square", "16 cards, not 1"),
        ("1-r-sq --layout row --as dots", "--layout grid"),
        ("1-r-sq --layout grid --columns 2", "--layout row"),
        ("1-r-sq 000000", "twice"),
        ("--deck spot-it 3 3", "twice"),
        ("--deck spot-it 3 --layout grid", "no grid"),
        ("--deck spot-it 3 --as vectors", "no vectors"),
        ("--card-width 1", "at least 3 mm"),
        ("--card-width 1900", "smaller --card-width"),
    ],
)
def test_refusals(cli, arguments, says):
    ran = cli("show", *arguments.split())
    assert (ran.status, list(Path().iterdir())) == (2, [])
    assert says in ran.err


def test_cards_name_and_draw_themselves():
    cards = deckgen.show(QUAD, theme="mono").cards
    assert (cards[1].code, cards[1].name) == ("2-yellow-circle", "2 white circles")
    assert cards[1].attributes == {"number": 2, "color": "yellow", "shape": "circle"}
    assert deckgen.show(cards[:2]).cards == cards[:2]
    one, two = (
        png_pixels(cairosvg().svg2png(c._repr_svg_().encode())) for c in (cards[0], cards[:2])
    )
    assert one.shape[0] > one.shape[1]
    assert two.shape[0] < two.shape[1]


def test_a_figures_columns_are_not_those_of_a_word_list(tmp_path):
    (words := tmp_path / "words.txt").write_text("ant\nbee\ncat\ndog\neel\nfox\ngnu\n")
    assert len(deckgen.show(deck="spot-it", words=words, columns=3).cards) == 7
