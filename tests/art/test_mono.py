"""Whole cards in mono, put through the simulated copier."""

from itertools import combinations

import numpy as np
import pytest

from deckgen import units
from deckgen.art.shapes import SHAPES, WIDE
from deckgen.art.themes import THEMES
from deckgen.decks.catalog import attribute_deck
from deckgen.decks.model import MATCH, QUAD, Attribute, Deck, Value, cards_where, plain_attribute
from deckgen.output import writers
from deckgen.pages.figures.cells import card_picture
from deckgen.scene import Page, Printout
from tests import copier

MONO = THEMES["mono"]
COLORS = ("red", "green", "yellow", "blue", "pink", "purple")
WIDTHS = (11, 18, 30)
"""A rule's example, a puzzle's card, and the smallest card with a fine grain."""
MARGIN = 6


def copies(deck, cards, width):
    """Each card alone on a page, at the same place."""
    shape = units.card_size(deck.size)
    scale, margin = width / shape.width, MARGIN / copier.PER_MM
    size = (width + 2 * margin, shape.height * scale + 2 * margin)
    pictures = (card_picture(deck, card, MONO, width).at(margin, margin, scale) for card in cards)
    pdf = writers.write(Printout([Page(*size, [picture]) for picture in pictures]), "pdf")
    return [copier.copied(pdf, page) for page in range(len(cards))]


def closest(deck, cards, width):
    """The least that two of these cards differ inside their edges."""
    rim = MARGIN + round(width * 0.035 * copier.PER_MM)
    insides = [copy[rim:-rim, rim:-rim] for copy in copies(deck, cards, width)]
    return min(copier.difference(a, b) for a, b in combinations(insides, 2))


def own(**looks):
    attributes = tuple(plain_attribute(shown, shown, codes, QUAD) for shown, codes in looks.items())
    return Deck("own", "Own", "own", QUAD, attributes, cards_where(attributes))


@pytest.mark.parametrize("width", WIDTHS)
@pytest.mark.parametrize("name", ["evenquads", "evenquads-256"])
def test_evenquads_patterns_differ_by_a_quarter(name, width):
    deck = attribute_deck(name)
    for shape in SHAPES[:4]:
        cards = cards_where(deck.attributes, number=["4"], shape=[shape], background=["plain"])
        assert closest(deck, cards, width) >= 0.25, shape


@pytest.mark.parametrize("width", WIDTHS)
def test_set_shadings_differ_by_a_quarter_under_every_mark(width):
    deck = attribute_deck("set")
    for shape in WIDE:
        for color in ("green", "red", "purple"):
            cards = cards_where(deck.attributes, number=["3"], shape=[shape], color=[color])
            assert closest(deck, cards, width) >= 0.25, (shape, color)


def test_set_marks_differ_by_a_quarter_of_their_disc_in_every_shading():
    deck = attribute_deck("set")
    for shape in WIDE:
        for shading in ("empty", "striped", "solid"):
            cards = cards_where(deck.attributes, number=["1"], shape=[shape], shading=[shading])
            pictures = copies(deck, cards, 11)
            y, x = np.indices(pictures[0].shape)
            disc = np.hypot(y - y.mean(), x - x.mean()) < 1.3 * copier.PER_MM
            assert min((a ^ b)[disc].mean() for a, b in combinations(pictures, 2)) >= 0.25


@pytest.mark.parametrize("width", WIDTHS)
def test_socks_patterns_differ_by_a_quarter(width):
    """Each sock in turn takes the first of six places."""

    def item(color):
        values = Value("", "", "", None), Value(color, color, color, ("sock", color))
        return Attribute(color, color, color, "item", values, 2)

    rim, socks = MARGIN + round(width * 0.035 * copier.PER_MM), []
    for i in range(6):
        items = tuple(map(item, COLORS[i:] + COLORS[:i]))
        deck = Deck("own", "Own", "own", MATCH, items, tuple(range(1, 64)))
        socks.append(copies(deck, [0b100000], width)[0][rim:-rim, rim:-rim])
    assert min(copier.difference(a, b) for a, b in combinations(socks, 2)) >= 0.25


@pytest.mark.parametrize("width", [11, 30])
@pytest.mark.parametrize("shape", SHAPES)
def test_own_decks_patterns_and_shadings_differ_by_a_quarter(shape, width):
    shapes = [shape, "square" if shape != "square" else "circle"]
    for looks in ({"color": COLORS}, {"fill": ["empty", "striped", "solid", "dotted"]}):
        deck = own(count=["1", "4"], shape=shapes, **looks)
        cards = cards_where(deck.attributes, count=["4"], shape=[shape])
        assert closest(deck, cards, width) >= 0.25, looks


@pytest.mark.parametrize(
    "looks",
    [
        {"background": ["plain", "framed", "dotted", "wavy", "hatched"]},
        {"border": ["none", "solid", "dashed", "double", "dotted"]},
        {"color": COLORS[:2] + COLORS[3::2], "fill": ["striped"]},
    ],
)
def test_backgrounds_borders_and_marks_survive_on_a_small_card(looks):
    deck = own(count=["4"], **looks)
    pairs = combinations(copies(deck, deck.cards, 11), 2)
    assert min((a ^ b).sum() for a, b in pairs) / copier.PER_MM**2 > 1.5


@pytest.mark.parametrize("width", [8, 10.5, 11, 13, 18])
@pytest.mark.parametrize("name", ["evenquads", "set", "socks"])
def test_a_cards_edge_is_unbroken(name, width):
    deck = attribute_deck(name)
    (copy,) = copies(deck, deck.cards[:1], width)
    assert copier.enclosed(copy)[MARGIN + 3 : -MARGIN - 3, MARGIN + 3 : -MARGIN - 3].all()
