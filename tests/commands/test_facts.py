import json
from collections import Counter
from fractions import Fraction
from itertools import combinations
from math import comb, prod

import pytest

import deckgen
from deckgen.decks.catalog import NAMES
from tests.games.own_decks import attribute_file, item_file
from tests.support import FACTS, assert_text_is_tidy, is_match, is_quad, is_set, pdf_texts

QUAD_DECKS = {16: "baby-quads", 32: "evenquads-32", 64: "evenquads"}
QUAD_DECKS |= {128: "evenquads-128", 256: "evenquads-256"}


def facts(deck, **options):
    return json.loads(deckgen.facts(deck, **options).json())["facts"]


def cards_of(deck, **options):
    return [card["attributes"] for card in deckgen.deck(deck, **options).data()["cards"]]


@pytest.mark.parametrize("size", QUAD_DECKS)
def test_quads_and_largest_noquads(size):
    known, found = FACTS["evenquads"], deckgen.facts(QUAD_DECKS[size])
    assert found.facts["groups"] == known["quads_by_deck_size"][str(size)]
    assert found.facts["chance_of_a_group"] == Fraction(1, size - 3)
    assert (
        found.facts["largest_noquad"] == known["largest_noquad_by_deck_size_published"][str(size)]
    )
    assert found.published == ("largest_noquad",)
    # Up to 64 cards the count of noquads runs out, which proves the published figure again.
    if size <= 64:
        chances = found.facts["chance_of_no_group_in_n_cards"]
        assert max(n for n in chances if chances[n]) == found.facts["largest_noquad"] < max(chances)


def test_evenquads():
    known, found = FACTS["evenquads"], facts("evenquads")
    assert found["quads_by_type"] == known["quads_by_type"]
    assert found["chance_of_no_group_in_n_cards"]["9"] == known["chance_of_no_quad_in_9_cards"]
    assert facts("q-set")["groups"] == known["quads_in_the_27_card_deck"]
    assert facts("s-quads", rule="quad")["groups"] == known["quads_in_the_27_card_deck"]


@pytest.mark.parametrize("size", [16, 32, 64])
def test_attainable_counts(size):
    known = FACTS["evenquads"]["attainable_quad_counts_by_deck_size_then_cards"][str(size)]
    found = facts(QUAD_DECKS[size])["attainable_counts"]
    assert {cards: found[cards] for cards in known} == known


def test_set(tmp_path):
    known, found = FACTS["set"], facts("set")
    assert (found["groups"], found["chance_of_a_group"]) == (known["sets"], "1/79")
    assert found["sets_by_attributes_that_differ"] == known["sets_by_attributes_that_differ"]
    third, noset = found["complementary_piles"].values()
    assert (
        third["groups_in_pile"] == facts("s-quads")["groups"] == known["sets_in_the_27_card_deck"]
    )
    assert third["groups_in_rest"] == known["sets_in_the_other_54_cards"]
    assert noset["groups_in_rest"] == known["sets_in_the_61_cards_outside_a_largest_noset"]
    for attributes, largest in list(known["largest_noset_by_attributes_published"].items())[1:]:
        assert facts(attribute_file(tmp_path, *[3] * int(attributes)))["largest_noset"] == largest


def test_socks():
    known, found = FACTS["socks"], facts("socks")
    assert found["minimal_matches_by_size"] == known["minimal_matches_by_size"]
    assert found["chance_that_n_cards_match"].items() >= known["chance_that_n_cards_match"].items()


def test_spot_it_orders():
    known, found = FACTS["spot_it"], deckgen.facts("spot-it")
    assert found.facts["orders"] == known["orders_up_to_32"]
    assert [found.facts[name] for name in found.published] == [
        known["orders_proved_impossible_published"],
        known["orders_with_no_known_plane_published"],
    ]


@pytest.mark.parametrize(
    "options", [{"order": 3}, {"order": 5, "keep": 30}, {"order": 4, "keep": 9}]
)
def test_spot_it_against_its_cards(options):
    cards = [set(card["symbols"]) for card in deckgen.deck("spot-it", **options).data()["cards"]]
    uses = Counter(symbol for card in cards for symbol in card)
    found = deckgen.facts("spot-it", **options).facts
    assert found["symbols"] == len(uses)
    assert found["symbols_by_cards_they_are_on"] == Counter(uses.values())
    apart = [pair for pair in combinations(uses, 2) if not any(set(pair) <= c for c in cards)]
    assert found["pairs_of_symbols_on_no_card"] == len(apart)
    sharing = sum(bool(a & b & c) for a, b, c in combinations(cards, 3))
    assert found["chance_that_3_cards_share_a_symbol"] == Fraction(sharing, comb(len(cards), 3))


def groups_of(cards, size):
    fits = {3: is_set, 4: is_quad}[size]
    return [g for g in combinations(range(len(cards)), size) if fits([cards[i] for i in g])]


@pytest.mark.parametrize(
    ("values", "rule"),
    [((4, 4), "quad"), ((2, 4), "quad"), ((2, 2, 2, 2), "quad"), ((3, 3), "quad"), ((3, 3), "set")],
)
def test_small_decks_against_every_choice_of_cards(tmp_path, values, rule):
    path, size = attribute_file(tmp_path, *values), 4 if rule == "quad" else 3
    cards, found = cards_of(path, rule=rule), deckgen.facts(path, rule=rule).facts
    groups = groups_of(cards, size)
    assert found["groups"] == len(groups)
    assert found["groups_with_each_card"] == sum(0 in group for group in groups)
    kinds = [sorted(len({cards[i][name] for i in g}) for name in cards[0]) for g in groups]
    if rule == "quad":
        types = Counter("".join(" SH D"[count] for count in kind) for kind in kinds)
        assert found["quads_by_type"] == types
    else:
        assert found["sets_by_attributes_that_differ"] == Counter(kind.count(3) for kind in kinds)
    masks = [sum(1 << i for i in group) for group in groups]
    for n, chance in found["chance_of_no_group_in_n_cards"].items():
        tables = [sum(1 << i for i in table) for table in combinations(range(len(cards)), n)]
        counts = Counter(sum(mask & table == mask for mask in masks) for table in tables)
        assert chance == Fraction(counts[0], len(tables))
        average = Fraction(sum(count * times for count, times in counts.items()), len(tables))
        assert found["average_groups_in_n_cards"].get(n, average) == average
        assert found.get("attainable_counts", {}).get(n, sorted(counts)) == sorted(counts)


@pytest.mark.parametrize(("deck", "size"), [("q-set", 4), ("s-quads", 3)])
def test_the_27_card_decks_against_a_plain_search(deck, size):
    barring = {}
    for group in groups_of(cards_of(deck), size):
        barring.setdefault(group[:-1], set()).add(group[-1])
    caps, chances = [()], deckgen.facts(deck).facts["chance_of_no_group_in_n_cards"]
    for n in range(1, 7):
        longer = []
        for cap in caps:
            barred = set().union(*(barring.get(some, ()) for some in combinations(cap, size - 1)))
            longer += [(*cap, c) for c in range(max(cap, default=-1) + 1, 27) if c not in barred]
        caps = longer
        assert chances.get(n, 1) == Fraction(len(caps), comb(27, n))


@pytest.mark.parametrize(("items", "empty_card"), [(3, False), (3, True), (4, False)])
def test_matches_against_every_choice_of_cards(tmp_path, items, empty_card):
    path = item_file(tmp_path, items)
    cards = cards_of(path, empty_card=empty_card)
    found, matches = deckgen.facts(path, empty_card=empty_card).facts, []
    for n in range(1, len(cards) + 1):
        new = [g for g in combinations(range(len(cards)), n) if is_match([cards[i] for i in g])]
        assert found["chance_that_n_cards_match"][n] == Fraction(len(new), comb(len(cards), n))
        matches += [set(g) for g in new if not any(smaller <= set(g) for smaller in matches)]
    assert found["minimal_matches_by_size"] == Counter(map(len, matches))
    assert found["groups"] == sum(len(match) == 3 for match in matches)
    assert found["most_cards_with_no_match"] == max(map(len, matches)) - 1


@pytest.mark.parametrize(
    ("deck", "size", "fits"),
    [("s-quads", 3, is_set), ("baby-socks", 3, is_match), ("baby-quads", 4, is_quad)],
)
def test_piles_of_many_sizes(deck, size, fits):
    cards = cards_of(deck)
    cards = cards[::3] + cards[1::3] + cards[2::3]
    for pile in (*range(0, len(cards), 2), len(cards)):
        inside, outside = (
            sum(map(fits, combinations(c, size))) for c in (cards[:pile], cards[pile:])
        )
        split = facts(deck, pile=pile)["split"]
        if size == 3:
            assert split["groups_in_pile_and_rest"] == inside + outside
        else:
            assert split["groups_in_rest_less_pile"] == outside - inside


def test_the_formulas_for_the_chance_of_a_match():
    def odd_factorial(n):
        return prod(range(n, 0, -2))

    p = deckgen.facts("socks").facts["chance_that_n_cards_match"]
    assert all(p[n + 1] == (1 - p[n] - n * p[n - 1]) / (63 - n) for n in range(1, 63))
    assert all(p[2 * n] == p[2 * n - 1] for n in range(1, 32))
    assert all(p[n] == p[63 - n] for n in range(64))
    for n in range(32):
        gap = Fraction(odd_factorial(2 * n + 1) * odd_factorial(61 - 2 * n), 64 * odd_factorial(61))
        # At n = 31 the formula needs (-1)!! = 1, which the empty product gives.
        assert p[2 * n + 1] == Fraction(1, 64) - (-1) ** n * gap
    with_empty = deckgen.facts("socks", empty_card=True).facts["chance_that_n_cards_match"]
    assert [n for n in with_empty if with_empty[n] == Fraction(1, 64)] == list(range(1, 64, 2))


def test_the_largest_decks_answer_and_print(tmp_path):
    quads = deckgen.facts(attribute_file(tmp_path, *[4] * 6), pile=1000)
    assert quads.facts["groups"] == comb(4096, 3) // 4 == sum(quads.facts["quads_by_type"].values())
    assert quads.published == ()
    matches = deckgen.facts(item_file(tmp_path, 12))
    assert matches.facts["chance_that_n_cards_match"][3] == Fraction(1, 4093)
    for result in (quads, matches):
        assert_text_is_tidy(result.files("a.pdf")["a.pdf"])


@pytest.mark.parametrize("deck", NAMES)
@pytest.mark.parametrize(("paper", "theme"), [("a4", "classic"), ("letter", "mono")])
def test_a_sheet_is_one_tidy_page_with_the_figures(deck, paper, theme):
    result = deckgen.facts(deck, paper=paper, theme=theme)
    pdf = result.files("a.pdf")["a.pdf"]
    assert_text_is_tidy(pdf)
    (text,) = pdf_texts(pdf)
    assert f"Cards {result.facts['cards']}" in text
    assert text.count("(published)") == len(result.published) == result.text().count("(published)")


def test_the_command(cli):
    ran = cli("facts", "socks", "-o", "socks.pdf")
    assert "56/3599" in ran.out
    assert "P(n) for n from 3 to 60" in pdf_texts("socks.pdf")[0]
    data = json.loads(cli("facts", "set", "--pile", 20, "--json").out)
    assert (data["format"], data["deck"], data["published"]) == (
        1,
        "set",
        ["largest_noset", "attainable_counts"],
    )
    assert data["facts"]["split"] == {"pile": 20, "rest": 61, "groups_in_pile_and_rest": 470}


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["set", "--pile", 82], "at most 81"),
        (["set", "--pile", -1], "at least 0"),
        (["q-set", "--pile", 5], "in no quad"),
        (["socks", "--empty-card", "--pile", 5], "in no match"),
        (["spot-it", "--pile", 5], "has none"),
        (["sets"], "Did you mean 'set'"),
    ],
)
def test_refusals(cli, arguments, words):
    ran = cli("facts", *arguments)
    assert (ran.status, ran.out) == (2, "")
    assert words in ran.err
