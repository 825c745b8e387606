import re
from itertools import combinations, pairwise

import numpy as np
import pytest

import deckgen
from tests.measuring import TENTH, blank_edges, cut_paths, grown, ink, page_count
from tests.support import assert_text_is_tidy, pdf_texts

BOXES = [
    ("set", {"paper": "letter"}, (57.15, 88.9, 81 * 0.3)),
    ("evenquads", {"paper": "a4", "thickness": "0.45mm"}, (63.5, 88.9, 64 * 0.45)),
    ("evenquads-256", {"paper": "a3"}, (63.5, 88.9, 256 * 0.3)),
    ("spot-it", {"paper": "letter", "order": 5}, (85, 85, 31 * 0.3)),
    ("socks", {"paper": "a4", "card_size": "20x24", "cards": 20}, (20, 24, 20 * 0.3)),
]


def crosses(first, second):
    def side(a, b, point):
        (x, y), (u, v) = b - a, point - a
        return np.sign(round(x * v - y * u, 4))

    pairs = ((first, second), (second, first))
    return all(side(*one, other[0]) * side(*one, other[1]) < 0 for one, other in pairs)


@pytest.mark.parametrize(("deck", "options", "stack"), BOXES)
def test_the_net_folds_into_a_box_that_holds_the_stack(deck, options, stack):
    box = deckgen.box(deck, cut_file=True, **options)
    files = box.files("x.pdf")
    *folds, (cut_color, outline) = cut_paths(files["x-cut.svg"])[1]
    assert cut_color not in {color for color, _ in folds}
    creases = [points for _, points in folds[:4]]
    along = int(abs(creases[0][0, 0] - creases[0][1, 0]) < 0.01)
    places = [crease[0, 1 - along] for crease in creases]
    width, depth, again, last = np.diff([*places, outline[:, 1 - along].max()])
    height = abs(creases[0][1, along] - creases[0][0, along])
    assert (width, depth) == pytest.approx((again, last), abs=0.01)
    assert (width, height, depth) == pytest.approx(box.size, abs=0.01)
    assert all(1 <= inside - card <= 2 for inside, card in zip(box.size, stack, strict=True))
    lid = abs(folds[6][1][0, along] - folds[4][1][0, along])
    assert lid == pytest.approx(depth, abs=0.01)
    assert not any(crosses(*pair) for pair in combinations(pairwise(outline), 2))

    dark = ink(files["x.pdf"])
    near = grown(dark > 80, 1)
    assert all(near[int(y * 10), int(x * 10)] for x, y in outline)
    assert blank_edges(dark).min() >= 6 - TENTH / 2
    assert_text_is_tidy(files["x.pdf"])


@pytest.mark.parametrize("deck", ["evenquads", "set", "baby-spot-it", "baby-socks"])
def test_a_box_names_no_brand(deck):
    (text,) = pdf_texts(deckgen.box(deck).files("x.pdf")["x.pdf"])
    assert re.search("Find the|Match the", text)
    assert not re.search(r"SET|EvenQuads|Spot it|Dobble|Socks", text)


def test_a_box_has_the_users_title_the_copies_letters_and_the_credit():
    box = deckgen.box("spot-it", order=2, title="Třída <b>", copies=3, card_size=50, paper="a4")
    data = box.files("x.pdf")["x.pdf"]
    text = " ".join(pdf_texts(data))
    assert [text.count(f"Třída <b> · {letter}") for letter in "ABCD"] == [3, 3, 3, 0]
    assert "OpenMoji" in text and page_count(data) == 1


def test_rules_cards_make_the_box_deeper():
    deck = deckgen.deck("set", with_rules=True).summary
    box = deckgen.box("set", with_rules=True).data()["box"]
    assert box["cards"] == int(deck.split()[0]) > 81


def test_both_ways_out_of_a_box_too_large_work():
    with pytest.raises(deckgen.OptionError) as refusal:
        deckgen.box("evenquads-256", paper="letter")
    pattern = r"--paper (\w+).*--cards (\d+) --copies (\d+)"
    paper, cards, copies = re.search(pattern, str(refusal.value)).groups()
    assert deckgen.box("evenquads-256", paper=paper).size[2] > 76
    assert deckgen.box("evenquads-256", paper="letter", cards=cards, copies=copies).size[2] < 76
    assert int(cards) * int(copies) >= 256
