import pytest

import deckgen
from tests.support import pdf_texts

PATTERNS = "black striped white dotted"
SHAPES = "square icosahedron circle spiral"


def first_page(kind, **options):
    return pdf_texts(deckgen.puzzle(kind, seed=1, **options).files("x.pdf")["x.pdf"])[0]


@pytest.mark.parametrize(
    ("options", "names"),
    [
        ({"theme": "mono"}, f"{PATTERNS} {SHAPES}"),
        ({}, f"red green yellow blue {SHAPES}"),
        ({"theme": "mono", "deck": "evenquads-128"}, f"{PATTERNS} {SHAPES} plain framed"),
        ({"theme": "mono", "deck": "evenquads-32"}, f"black striped {SHAPES}"),
        ({"theme": "mono", "deck": "socks"}, "black dotted striped checked zigzag white"),
        ({"theme": "mono", "deck": "set"}, "dotted crossed unmarked empty striped solid oval"),
    ],
)
@pytest.mark.parametrize("kind", ["complete", "missing"])
def test_a_sheet_that_asks_for_a_cards_name_shows_the_words(kind, options, names):
    assert names in first_page(kind, **options)


def test_a_sheet_that_asks_for_letters_does_not():
    assert SHAPES not in first_page("find", theme="mono")


def test_a_book_shows_them_once():
    pages = pdf_texts(deckgen.book("starter", seed=1, theme="mono").files("x.pdf")["x.pdf"])
    assert " ".join(pages).count(f"{PATTERNS} {SHAPES}") == 1
