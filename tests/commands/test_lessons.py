"""The ready-made books: their pages, their keys, and the mathematics that their text claims."""

import re
import tomllib
from collections import Counter
from functools import reduce
from itertools import combinations, permutations, product
from operator import xor

import pytest

import deckgen
from deckgen.inputs.lessons import LESSONS
from deckgen.pages.worksheet.panels import Panels
from deckgen.wording import built_in
from tests.support import assert_text_is_tidy, is_match, is_quad, is_set, pdf_texts

FORMS = {
    "a4": {"paper": "a4"},
    "letter": {"paper": "letter"},
    "mono": {"paper": "letter", "theme": "mono"},
    "large": {"paper": "a4", "large_print": True, "hints": False, "explain": "words"},
    "booklet": {"paper": "letter", "booklet": True, "hints": False, "explain": "words"},
}
each_lesson = pytest.mark.parametrize("name", LESSONS)


def recipe_of(name):
    return tomllib.loads(LESSONS[name].path.read_text("utf-8"))


@each_lesson
@pytest.mark.parametrize("form", FORMS)
def test_no_text_overflows_or_overlaps(name, form):
    files = deckgen.book(name, seed=form, **FORMS[form]).files("b.pdf")
    assert list(files) == ["b.pdf", "b-guide.pdf"]
    # Large print and booklets leave the guide as it is.
    for data in list(files.values())[: 1 if form in ("large", "booklet") else 2]:
        assert_text_is_tidy(data)
        if form == "mono":
            text = " ".join(pdf_texts(data))
            assert not re.findall(r"(?i)\b(red|green|yellow|blue|pink|purple|colors?)\b", text)


@pytest.mark.parametrize("name", [name for name in LESSONS if name != "puzzle-book"])
def test_a_lesson_has_an_example_timings_and_questions_with_answers(name, tmp_path):
    deckgen.book(name, save_recipe=tmp_path / "mine.toml")
    sections = tomllib.loads((tmp_path / "mine.toml").read_text("utf-8"))["section"]
    assert any("example" in section for section in sections)
    for section in (section for section in sections if "title" in section):
        assert section["minutes"] and section["notes"]
        assert section["questions"] and all(q["ask"] and q["expect"] for q in section["questions"])


@each_lesson
def test_every_block_of_its_template_belongs_to_a_section(name):
    starts = "|".join(section["name"].replace("-", "_") for section in recipe_of(name)["section"])
    used = (
        rf"title|summary|subtitle|blurb|notes|({starts})_(title|text|caption|notes|(ask|expect)_\d)"
    )
    assert [b for b in built_in().blocks(f"lessons/{name}") if not re.fullmatch(used, b)] == []


@each_lesson
def test_its_saved_recipe_makes_the_same_book(name, tmp_path):
    ready = deckgen.book(name, seed="1", save_recipe=tmp_path / "mine.toml")
    assert deckgen.book(tmp_path / "mine.toml").files("b.pdf") == ready.files("b.pdf")


@each_lesson
@pytest.mark.parametrize("level", ["easy", "hard"])
def test_it_takes_one_difficulty_for_all_its_puzzles(name, level):
    usual, leveled = (deckgen.book(name, seed=1, difficulty=d) for d in (None, level))
    assert [p.kind for p in leveled.puzzles] == [p.kind for p in usual.puzzles]
    assert leveled.puzzles != usual.puzzles and leveled.notes == []


def test_easy_makes_every_hunt_as_small_as_the_first():
    hunts = [p for p in deckgen.book("starter", difficulty="easy").puzzles if p.kind == "find"]
    assert [len(hunt.cards) for hunt in hunts] == [7, 7, 7]


@pytest.mark.parametrize(("name", "sides"), [("starter", 6), ("little-ones", 6)])
def test_a_lesson_wastes_no_paper(name, sides):
    form = {"booklet": True} if name == "starter" else {}
    data = deckgen.book(name, seed=1, paper="letter", **form).files("b.pdf")["b.pdf"]
    assert len(pdf_texts(data)) <= sides


def fits(puzzle, cards):
    """The rule as it is worded. A Socks match must be minimal."""
    if "socks" not in puzzle["deck"]:
        return is_set(cards) if "set" in puzzle["deck"] else is_quad(cards)
    smaller = (part for size in range(3, len(cards) - 2) for part in combinations(cards, size))
    return is_match(cards) and not any(map(is_match, smaller))


@each_lesson
def test_keys_agree_with_brute_force_for_a_class(name):
    sheets = deckgen.book(name, seed="brute", variants=3).data()["sheets"]
    assert len({tuple((p["kind"], p["deck"]) for p in s["puzzles"]) for s in sheets}) == 1
    checked = 0
    for puzzle in (puzzle for sheet in sheets for puzzle in sheet["puzzles"]):
        table = {c["label"]: c.get("attributes") for c in puzzle["cards"] if c["role"] != "given"}
        given = [c.get("attributes") for c in puzzle["cards"] if c["role"] == "given"]
        if puzzle["kind"] in ("find", "origin"):
            groups = (group for size in range(3, 8) for group in combinations(table, size))
            size = puzzle.get("match_size") or len(puzzle["answers"][0])
            wanted = (group for group in groups if size in ("any", len(group)))
            found = [list(g) for g in wanted if fits(puzzle, [*given, *map(table.get, g)])]
            assert sorted(found) == sorted(puzzle["answers"])
            checked += 1
        elif puzzle["kind"] == "complete":
            deck = deckgen.show(deck=puzzle["deck"]).data()["cards"]
            shown = [*given, *table.values()]
            found = [[c["code"]] for c in deck if fits(puzzle, [*shown, c["attributes"]])]
            assert found == puzzle["answers"]
            checked += 1
    assert checked >= 3


BABY_SET = list(product(range(3), repeat=2))


def sets_in(cards):
    return sum(all(sum(c) % 3 == 0 for c in zip(*t, strict=True)) for t in combinations(cards, 3))


def quads_in(cards):
    return [four for four in combinations(cards, 4) if reduce(xor, four) == 0]


def test_what_set_club_says_of_baby_set():
    piles = {size: list(combinations(BABY_SET, size)) for size in range(2, 10)}
    assert [max(map(sets_in, piles[size])) for size in range(5, 10)] == [2, 3, 5, 8, 12]
    assert [min(map(sets_in, piles[size])) for size in (4, 5)] == [0, 1]
    for size, total in ((4, 2), (3, 3), (2, 5)):
        assert {sets_in(a) + sets_in(set(BABY_SET) - set(a)) for a in piles[size]} == {total}


@pytest.mark.parametrize(
    ("name", "section", "groups"),
    [
        ("set-club", "piles", {(0, 5): 2, (5, 9): 0}),
        ("socks-and-parity", "minimal", {(0, 3): 1, (3, 6): 1}),
        ("linear-algebra", "grid", {(0, 4): 1}),
        ("linear-algebra", "socks", {(0, 3): 1}),
    ],
)
def test_the_figures_hold_what_their_captions_say(name, section, groups):
    recipe = recipe_of(name)
    (keys,) = (keys for keys in recipe["section"] if keys["name"] == section)
    deck = keys.get("deck", recipe["deck"])
    cards = [card["attributes"] for card in deckgen.show(keys["figure"], deck=deck).data()["cards"]]
    for (start, end), count in groups.items():
        some = combinations(cards[start:end], 4 if deck == "evenquads" else 3)
        assert sum(fits({"deck": deck}, group) for group in some) == count


def test_the_guide_lists_the_matches_of_the_seven_lettered_cards():
    cards = [card["attributes"] for card in deckgen.show(deck="baby-socks").data()["cards"]]
    threes = combinations(zip("ABCDEFG", cards, strict=True), 3)
    matches = ["".join(dict(three)) for three in threes if is_match(list(dict(three).values()))]
    guide = " ".join(pdf_texts(deckgen.book("projective-planes").files("b.pdf")["b-guide.pdf"]))
    assert f"{', '.join(matches[:-1])} and {matches[-1]}." in guide


def test_little_ones_see_every_shape_before_they_must_draw_one():
    (keys,) = (keys for keys in recipe_of("little-ones")["section"] if keys["name"] == "four")
    shown = deckgen.show(keys["figure"], deck=keys["deck"]).data()["cards"]
    assert len({card["attributes"]["shape"] for card in shown}) == 4


def test_the_panel_over_a_worked_example_shows_no_answer(monkeypatch):
    panels = []
    draw = Panels.block
    monkeypatch.setattr(
        Panels,
        "block",
        lambda self, rule, look: panels.append(rule) or draw(self, rule, look),
    )
    for seed in range(4):
        result = deckgen.book("projective-planes", seed=seed)
        result.files("b.pdf")
        match = panels[-1].instructions.examples[0].figure
        shown = {match.deck.code(cell.card) for cell in match.cells}
        for puzzle in result.data()["sheets"][0]["puzzles"][:2]:
            assert not {card["code"] for card in puzzle["cards"]} <= shown


def test_the_deck_that_the_guide_builds_is_a_projective_plane():
    guide = " ".join(pdf_texts(deckgen.book("projective-planes").files("b.pdf")["b-guide.pdf"]))
    cards = re.findall(r"\b[A-Z]{4}\b", re.search("new points: (.*?)\\.", guide)[1])
    assert len(cards) == len(set("".join(cards))) == 13
    assert {len(set(a) & set(b)) for a, b in combinations(cards, 2)} == {1}
    # Its letters are those of the figure, where three in a line are a set.
    lettered = deckgen.show(deck="baby-set").data()["cards"]
    square = dict(zip("ABCDEFGHI", (card["attributes"] for card in lettered), strict=True))
    assert all(is_set([square[letter] for letter in card[:3]]) for card in cards[:12])


def test_what_the_lessons_say_of_quads():
    assert Counter(len(quads_in(six)) for six in combinations(range(16), 6)).keys() == {0, 1, 3}
    assert len(quads_in(range(8))) == 14
    # These twelve split into quads, but not after taking the quad 0, 1, 2, 3.
    split = [(0, 4, 8, 12), (1, 2, 16, 19), (3, 32, 21, 54)]
    rest = [card for quad in split for card in quad if card > 3]
    assert all(map(quads_in, split)) and not quads_in(rest)


def test_the_fano_plane_can_be_filled_in_168_ways():
    lines = [line for line in combinations(range(1, 8), 3) if reduce(xor, line) == 0]
    ways = permutations(range(1, 8))
    assert sum(all(w[a - 1] ^ w[b - 1] == w[c - 1] for a, b, c in lines) for w in ways) == 168


@pytest.mark.parametrize("paper", ["a4", "letter"])
def test_the_socks_rules_stay_on_one_page_and_the_last_has_puzzles(paper):
    pages = pdf_texts(deckgen.book("socks-and-parity", seed=1, paper=paper).files("b.pdf")["b.pdf"])
    (rules,) = (page for page in pages if "Set up" in page)
    assert "Who wins" in rules and "cards are left" in pages[-1]


def test_a_guide_gives_a_sections_shared_hint_once(tmp_path):
    (tmp_path / "r.toml").write_text(
        'title = "T"\n' + '[[section]]\npuzzle = "complete"\ncount = 2\n' * 2
    )
    text = " ".join(pdf_texts(deckgen.book(tmp_path / "r.toml").files("b.pdf")["b-guide.pdf"]))
    assert [text.count(f"Hint {number}") for number in (1, 2, 3)] == [1, 4, 4]
    assert "For each puzzle: Take one attribute" in text


def test_a_guide_closes_up_rather_than_spill_a_few_lines():
    guide = deckgen.book("set-club", seed="r5", paper="letter").files("b.pdf")["b-guide.pdf"]
    last = pdf_texts(guide)[-1]
    assert "Play SET" in last and "Two piles" in last
