"""Hexagonal cards and the rim, measured on rendered sheets."""

import math

import numpy as np
import pytest

import deckgen
from tests.measuring import cut_paths, grown, ink
from tests.support import pdf_pixels

FINE = 8
"""Pixels a millimeter."""


def sheets(deck="baby-quads", paper="a4", card_size="hexagon", **options):
    made = deckgen.deck(deck, paper=paper, card_size=card_size, cut_file=True, **options)
    files = made.files("x.pdf")
    return files["x.pdf"], [corners for _, corners in cut_paths(files["x-cut.svg"])[1]]


def depth(corners, x, y):
    """How far inside a convex card each point lies."""
    ends = corners[:, 0] + 1j * corners[:, 1]
    sides = np.roll(ends, -1) - ends
    across = (np.asarray(x + 1j * y)[..., None] - ends) / (sides / abs(sides))
    return (across.imag * np.sign((sides[1] / sides[0]).imag)).min(axis=-1)


def inked(pdf, page=0):
    y, x = np.nonzero(ink(pdf, page, FINE) > 40)
    return (x + 0.5) / FINE, (y + 0.5) / FINE


@pytest.mark.parametrize(("size", "across"), [("hexagon", 85), ("2.5in hexagon", 63.5)])
@pytest.mark.parametrize("paper", ["a4", "letter"])
def test_they_are_regular_and_share_straight_cuts(paper, size, across):
    pdf, cards = sheets(paper=paper, card_size=size)
    assert len(cards) >= 6
    marked, starts = grown(ink(pdf, 0, FINE) > 40, 1), []
    for corners in cards:
        sides = np.roll(corners, -1, axis=0) - corners
        assert np.hypot(*sides.T) == pytest.approx([across / math.sqrt(3)] * 6, abs=0.01)
        assert np.ptp(corners, axis=0).min() == pytest.approx(across, abs=0.01)
        along = (corners + sides * np.linspace(0, 1, 40)[:, None, None]).reshape(-1, 2)
        assert marked[tuple((along[:, ::-1] * FINE).astype(int).T)].all()
        starts.append({tuple(corner) for corner in corners.round(1)})
    for corners in starts:
        met = sorted(len(corners & other) for other in starts if other is not corners)
        assert 2 in met, "a whole side is shared with the next strip"
        assert 1 in met, "and a corner with the next card, so their slanting sides are in line"


@pytest.mark.parametrize("marks", [None, "ticks"])
@pytest.mark.parametrize(
    ("deck", "options", "rim"),
    [
        ("spot-it", {"order": 4}, 2.5),
        ("spot-it", {"order": 3, "rim": "7mm"}, 7),
        ("evenquads-256", {"only": ["00000000", "11111111", "10101010"], "copies": 2}, 2.5),
        ("socks", {"vectors": True}, 2.5),
        ("baby-set", {"rim": 9}, 9),
    ],
)
def test_nothing_lies_between_the_cut_and_the_rim(deck, options, rim, marks):
    pdf, cards = sheets(deck, marks=marks, **options)
    x, y = inked(pdf)
    for corners in cards[:2]:
        deep = depth(corners, x, y)
        assert not ((deep > 0.25) & (deep < rim - 0.2)).any()
        if deck == "spot-it":
            assert deep[deep > 0.25].min() < rim + 0.5


@pytest.mark.parametrize("size", ["hexagon", "hexagon-62mm"])
@pytest.mark.parametrize("duplex", ["long", "short"])
def test_each_back_is_behind_its_front(duplex, size):
    pdf, cards = sheets(back=True, duplex=duplex, card_size=size)
    x, y = inked(pdf, 1)
    x, y = (210 - x, y) if duplex == "long" else (x, 297 - y)
    for corners in cards:
        own = depth(corners, x, y) > 0
        middle = (x[own].min() + x[own].max()) / 2, (y[own].min() + y[own].max()) / 2
        assert middle == pytest.approx(corners.mean(axis=0), abs=0.15)
        assert depth(corners, x[own], y[own]).min() == pytest.approx(2.9, abs=0.25)


def test_the_rim_of_a_round_card():
    for rim in (1, 8):
        made = deckgen.deck("spot-it", order=3, only=[1], rim=rim, one_per_page=True)
        y, x = np.nonzero(pdf_pixels(made.files("x.pdf")["x.pdf"], 254).min(axis=2) < 240)
        assert 42.5 - np.hypot(x - 424.5, y - 424.5).max() / 10 == pytest.approx(rim + 0.2, abs=0.3)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"card_size": "hexagon", "corner_radius": 3}, "does not apply to hexagonal cards"),
        ({"card_size": "hexagon", "shop": "gamecrafter"}, "no template for 85 mm hexagonal"),
        ({"card_size": "hexagn"}, "Did you mean 'hexagon'"),
        ({"card_size": "5mm hexagon"}, "too small"),
        ({"rim": "30mm"}, "Use --rim 14mm or less"),
        ({"symbol_sizes": "even"}, "--symbol-sizes does not apply"),
    ],
)
def test_refusals(options, message):
    with pytest.raises(deckgen.OptionError, match=message):
        deckgen.deck("set", **options)
