import hashlib
import json
import subprocess
import sys
from collections import Counter
from itertools import combinations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from deckgen import CardError, DeckgenError, OptionError, report
from deckgen.decks.own_symbols import own_symbols
from deckgen.decks.photo import Photo
from deckgen.decks.spot import ORDERS, own_deck, spot_deck
from deckgen.decks.spot_symbols import Emoji, Word, groups, pictures
from tests.support import FACTS


def digest(value):
    return hashlib.sha256(json.dumps(value).encode()).hexdigest()[:16]


def words(count):
    return own_symbols([], [], [f"w{i}" for i in range(count)])


def noted(function, *arguments, **options):
    notes = []
    with report.collecting(notes):
        return function(*arguments, **options), " ".join(notes)


def test_cards_and_symbols_never_change():
    """Printed puzzle codes name these cards by number. If this fails, undo the change."""
    decks = [spot_deck("baby-spot-it"), *(spot_deck(order=order) for order in ORDERS)]
    assert spot_deck().data(0) == {
        "code": "1",
        "symbols": [
            "cap",
            "car",
            "fish",
            "puzzle piece",
            "rocket",
            "snail",
            "teddy bear",
            "telephone",
        ],
    }
    assert (
        digest([[deck.data(card) for card in deck.cards] for deck in decks]) == "1473e814ab875206"
    )
    assert (
        digest([(s.name, s.group, s.faces[0].character) for s in pictures()]) == "371eb36cce40fb5e"
    )


def test_no_two_symbols_have_the_same_name_or_face():
    symbols = spot_deck(order=32).symbols
    assert len({s.name.casefold() for s in symbols}) == len({s.faces for s in symbols}) == 1057
    assert all(isinstance(s.faces[0], Emoji) for s in spot_deck(order=19).symbols)


def test_shared_is_the_one_name_on_both_cards():
    deck = spot_deck(order=4)
    for a, b in combinations(deck.cards, 2):
        assert {*deck.data(a)["symbols"]} & {*deck.data(b)["symbols"]} == {deck.shared(a, b).name}


def test_the_three_symbols_of_a_baby_card_are_a_match():
    deck = spot_deck("baby-spot-it")
    assert len({symbol.name for symbol in deck.symbols}) == len(deck.cards) == 7
    for card in deck.cards:
        socks = Counter("-".join(deck.data(card)["symbols"]).split("-"))
        assert set(socks.values()) == {2}


def test_refusals_tell_no_plane_from_no_known_plane():
    for key, why in (("proved_impossible", "no such"), ("with_no_known_plane", "none is known")):
        for order in FACTS["spot_it"][f"orders_{key}_published"]:
            with pytest.raises(OptionError, match=why):
                spot_deck(order=order)


@pytest.mark.parametrize(("order", "keep"), [(7, 55), (5, 30)])
def test_a_shop_size_is_the_first_cards(order, keep):
    kept, whole = spot_deck(order=order, keep=keep), spot_deck(order=order)
    assert [kept.data(card) for card in kept.cards] == [whole.data(card) for card in range(keep)]
    assert keep not in kept
    assert whole.is_whole and not kept.is_whole


@pytest.mark.parametrize("group", groups())
def test_a_group_makes_a_deck_that_its_options_make_again(group):
    deck, notes = noted(spot_deck, symbols=[group.upper()], upright=True)
    assert {symbol.group for symbol in deck.symbols} == {group}
    assert (deck.order == 7) == (group in ("animals", "food")) == (not notes)
    assert spot_deck(deck.name, **dict(deck.options)) is deck


def test_fill_tops_a_group_up():
    counts = Counter(s.group for s in spot_deck(symbols=["music"], fill=True).symbols)
    assert (counts["music"], counts.total()) == (16, 57)


def test_own_symbols_fill_the_largest_order_and_say_what_is_left():
    deck, notes = noted(own_deck, words(60))
    assert deck.order == 7 and deck.own
    assert "3 of your 60 are left out: 'w57', 'w58' and 'w59'. 13 more" in notes
    assert noted(own_deck, words(57))[1] == ""
    assert "--order 7 (57 cards) would use them all" in noted(own_deck, words(57), 5)[1]


def test_too_few_own_symbols():
    with pytest.raises(OptionError, match=r"17 are missing.*--order 5.*--fill"):
        own_deck(words(40), 7)
    with pytest.raises(OptionError, match="1 is missing"):
        own_deck(words(6))


def test_fill_keeps_all_own_symbols_and_adds_no_twin():
    deck, notes = noted(
        own_deck, own_symbols([], [], ["Apple", "Banana", "Bread", *"abcde"]), fill=True
    )
    assert [s.name for s in deck.symbols[8:]] == ["grapes", "pizza", "carrot", "cheese", "cupcake"]
    assert "8 of yours and 5 built in" in notes
    assert {s.group for s in own_deck(words(8), symbols=["food"]).symbols} == {"", "food"}


def test_pairs_words_and_pictures_mix_without_twins():
    dog, cat = (Photo(name, name.encode(), 1, 1, ()) for name in ("dog", "cat"))
    symbols, notes = noted(own_symbols, [(cat, "gato")], [cat, dog], ["gato", "dog"])
    assert [symbol.name for symbol in symbols] == ["gato", "dog (picture)", "dog"]
    assert symbols[0].faces == (cat, Word("gato"))
    assert "'gato'" in notes and "--pairs" in notes


@pytest.mark.parametrize(("order", "keep"), [(2, None), (4, None), (7, None), (7, 55), (7, 40)])
def test_each_side_of_a_pair_is_on_half_its_cards(order, keep):
    deck = own_deck(own_symbols([(f"a{i}", f"b{i}") for i in range(57)], [], []), order, keep)
    shown = [{face.text for face in deck.faces_on(card)} for card in deck.cards]
    counts = Counter(text for card in shown for text in card)
    assert all(abs(counts[f"a{i}"] - counts[f"b{i}"]) <= 1 for i in range(57))
    if (order, keep) == (7, None):
        crossing = [not a & b for a, b in combinations(shown, 2)]
        assert round(100 * sum(crossing) / len(crossing)) == 57
        assert all(sum(text[0] == "a" for text in card) == 4 for card in shown)


@given(st.text() | st.integers().map(str))
def test_any_text_is_a_card_or_refused(text):
    try:
        assert spot_deck().card(text) + 1 == int(text.strip().removeprefix("#")) <= 57
    except CardError as error:
        assert "1 to 57" in str(error)


@given(st.none() | st.integers(-3, 40), st.none() | st.integers(-3, 70), st.lists(st.text()))
def test_any_options_make_a_deck_or_are_refused(order, keep, symbols):
    try:
        assert len(spot_deck(order=order, keep=keep, symbols=symbols).cards) >= 2
    except DeckgenError as error:
        assert error.option in ("order", "keep", "symbols")


def test_a_deck_needs_neither_numpy_nor_fonts():
    script = "import sys, deckgen.decks.spot as s; s.spot_deck(); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert not {"numpy", "uharfbuzz", "reportlab", "PIL"} & set(loaded)
