import pytest
from hypothesis import given
from hypothesis import strategies as st

from deckgen import CardError
from deckgen.art.themes import THEMES
from deckgen.decks.catalog import ATTRIBUTE_DECKS, attribute_deck
from deckgen.decks.parsing import parse_card, parse_cards
from deckgen.wording import built_in

DECKS = [attribute_deck(name, rule) for name, rules in ATTRIBUTE_DECKS.items() for rule in rules]
WORDS = "1 2 4 one r g p s sp st d e red socks empty and on 0 011010 0120 - , ² ß İ"


@pytest.mark.parametrize("theme", THEMES)
@pytest.mark.parametrize("deck", DECKS, ids=lambda deck: f"{deck.name}-{deck.rule.name}")
def test_every_card_is_read_back_from_its_code_its_vector_and_its_name_on_a_key(deck, theme):
    deck = THEMES[theme].applied_to(deck)
    for card in deck.cards:
        for text in (deck.code(card), deck.vector(card), built_in().say(deck.spoken(card))):
            assert parse_card(deck, text) == card, text


@pytest.mark.parametrize(
    ("deck", "typed", "code"),
    [
        ("evenquads", "2 Yellow Circles", "2-yellow-circle"),
        ("evenquads", "circle_YELLOW_two", "2-yellow-circle"),
        ("evenquads", " 2–y–c ", "2-yellow-circle"),
        ("evenquads", "01 10 10", "2-yellow-circle"),
        ("evenquads", "3-g-sp", "3-green-spiral"),
        ("evenquads", "four blue icosahedra", "4-blue-icosahedron"),
        ("set", "2-g-e-s", "2-green-empty-squiggle"),
        ("set", "2110", "3-red-striped-oval"),
        ("baby-quads", "2 circles", "2-blue-circle"),
        ("socks", "Purple, blue & green socks", "blue-green-purple"),
        ("baby-socks", "101", "red-green"),
        ("q-set", "0120", "1-red-solid-oval"),
        ("s-quads", "011010", "2-yellow-circle"),
    ],
)
def test_cards_as_people_type_them(deck, typed, code):
    deck = attribute_deck(deck)
    assert deck.code(parse_card(deck, typed)) == code


@pytest.mark.parametrize(
    ("deck", "typed", "message"),
    [
        ("evenquads", "1-r-s", "could be 1-red-square or 1-red-spiral"),
        ("evenquads", "2-yelow-circle", "Did you mean '2-yellow-circle'"),
        ("evenquads", "2-red", "it has no shape"),
        ("evenquads", "5-red-circle", "'5' is not on its cards"),
        ("evenquads", "2-red-blue-circle", "name each attribute once"),
        ("evenquads", "01101", "not a card of evenquads"),
        ("evenquads", "", "not a card"),
        ("evenquads-32", "2-blue-circle", "not in the evenquads-32 deck"),
        ("socks", "empty", "--empty-card"),
        ("socks", "red-red", "name each sock once"),
    ],
)
def test_what_is_no_card(deck, typed, message):
    with pytest.raises(CardError, match=message):
        parse_card(attribute_deck(deck), typed)


def test_a_repeated_card_is_named_with_both_spellings():
    with pytest.raises(CardError, match="2-yellow-circle is given twice, as '2-y-c' and '011010'"):
        parse_cards(attribute_deck("evenquads"), ["2-y-c", "1-r-sq", "011010"])


@given(st.sampled_from(DECKS), st.text() | st.lists(st.sampled_from(WORDS.split())).map(" ".join))
def test_any_text_is_a_card_or_a_refusal(deck, text):
    try:
        assert parse_card(deck, text) in deck
    except CardError as error:
        assert 10 < len(str(error)) < 500
