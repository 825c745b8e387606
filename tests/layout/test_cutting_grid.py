import math
from fractions import Fraction
from itertools import combinations, product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from deckgen import DeckgenError, units
from deckgen.layout.cutting_grid import plan
from deckgen.layout.ruler import strips
from deckgen.units import CARD_SIZES, PAPERS, CardShape, Paper


def tenths(low, high):
    return st.integers(low * 10, high * 10).map(lambda n: n / 10)


def in_a_grid(paper, shape, margin, bleed, gutter):
    """Counted one card at a time, in exact numbers."""

    def row(room, card):
        room, card, m, b, g = (Fraction(str(v)) for v in (room, card, margin, bleed, gutter))
        count = 0
        while (count + 1) * card + count * g + 2 * (m + b) <= room:
            count += 1
        return count

    sides = (shape.width, shape.height)
    return max(row(paper.width, a) * row(paper.height, b) for a, b in (sides, sides[::-1]))


@pytest.mark.parametrize(
    ("paper", "size", "margin", "count"),
    [
        ("a4", "poker", 6, 9),
        ("letter", "poker", 6, 9),
        ("letter", "poker", 6.35, 9),
        ("letter", "poker", 6.4, 8),
        ("a4", "bridge", 5, 10),
        ("a4", "round", 6, 6),
        ("a3", "poker", 6, 18),
    ],
)
def test_known_counts(paper, size, margin, count):
    assert len(plan(PAPERS[paper], CARD_SIZES[size], margin).slots) == count


@given(tenths(60, 450), tenths(60, 450), tenths(20, 130), tenths(20, 130), st.data())
def test_rectangles_get_the_best_grid_or_a_refusal(across, down, width, height, data):
    margin, bleed, gutter = (data.draw(tenths(0, 12)) for _ in range(3))
    given = (Paper("paper", across, down), CardShape(width, height), margin, bleed, gutter)
    if expected := in_a_grid(*given):
        assert len(plan(*given).slots) == expected
    else:
        with pytest.raises(DeckgenError, match="room"):
            plan(*given)


@given(st.sampled_from(list(PAPERS.values())), tenths(25, 80), tenths(0, 4), st.booleans())
def test_round_cards_are_apart_centered_and_inside_the_margin(paper, size, gutter, folded):
    shape = CardShape(size, size, round=True)
    layout = plan(paper, shape, 6, 1, gutter, folded)
    slots = list(layout.slots)
    if folded:
        slots += [slot.behind(paper, layout.fold) for slot in slots]
    else:
        assert len(slots) >= in_a_grid(paper, shape, 6, 1, gutter)
    nearest = min(math.dist(a[:2], b[:2]) for a, b in combinations(slots, 2))
    assert nearest >= size + min(gutter, 6) - 1e-6
    for places, side in (([s.x for s in slots], paper.width), ([s.y for s in slots], paper.height)):
        assert min(places) == pytest.approx(side - max(places))
        assert min(places) - size / 2 >= 7 - 0.01


@pytest.mark.parametrize(
    ("paper", "size", "count"), [("a4", 70, 9), ("a4", 50, 20), ("a3", 85, 14)]
)
def test_staggering_fits_more_circles(paper, size, count):
    shape = CardShape(size, size, round=True)
    assert len(plan(PAPERS[paper], shape).slots) >= count > in_a_grid(PAPERS[paper], shape, 6, 0, 0)


def test_every_named_size_leaves_room_for_a_ruler_on_every_named_paper():
    for paper, (name, shape) in product(PAPERS.values(), CARD_SIZES.items()):
        layout = plan(paper, shape)
        assert strips(layout.printable, layout.spare).depth, (paper.name, name)


@pytest.mark.parametrize(
    ("text", "mm"),
    [("3", 3), ("3mm", 3), ("0.125in", 3.175), ("1/8 in", 3.175), ("9pt", 3.175), ("1,5cm", 15)],
)
def test_lengths(text, mm):
    assert units.length(text) == pytest.approx(mm)


def test_sizes_and_offsets():
    poker = units.card_size("2.5x3.5in")
    assert (poker.width, poker.height) == pytest.approx((63.5, 88.9))
    assert units.card_size("70mm") == CardShape(70, 70, round=True)
    assert units.offset("1.5,−0.5") == (1.5, -0.5)
    assert units.offset("-1/16,1/8in") == pytest.approx((-1.5875, 3.175))


@pytest.mark.parametrize(
    ("locale", "name"),
    [("en_US.UTF-8", "Letter"), ("fr_CA", "Letter"), ("de_DE", "A4"), ("C", "A4")],
)
def test_the_default_paper_follows_the_locale(monkeypatch, locale, name):
    monkeypatch.setenv("LC_ALL", locale)
    assert units.paper(None).name == name


@pytest.mark.parametrize("parse", [units.length, units.paper, units.card_size, units.offset])
@given(st.text() | st.text('0123456789.,/-+x× e"mincpt', max_size=14))
def test_parsers_give_a_result_or_a_refusal(parse, text):
    try:
        result = parse(text)
    except DeckgenError as error:
        assert len(str(error)) < 400
    else:
        values = vars(result).values() if hasattr(result, "width") else [result]
        assert "nan" not in repr(list(values)) and "inf" not in repr(list(values))
