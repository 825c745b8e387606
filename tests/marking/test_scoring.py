"""The scoring rule, and the ways that people type an answer."""

from itertools import combinations

import pytest

import deckgen
from deckgen.engine import registry
from deckgen.inputs.codes import open_code
from deckgen.marking.answers import answers_in, as_exact_text, as_text
from deckgen.marking.scoring import judge
from deckgen.pages.look import Look
from tests.support import is_quad

FIND = open_code("A26GC-AAXSE-R54Y", None, Look())
"""Its quads are ABFH, AGHI, BFGI and CDEI."""
TASKS = [(kind.name, task) for kind in registry.kinds() for task in kind.task_names or [None]]


def made(kind, count=1, **options):
    puzzles = deckgen.puzzle(kind, seed="m", count=count, **options).puzzles
    return [open_code(puzzle.code, None, Look()) for puzzle in puzzles]


def share(puzzle, text):
    return judge(puzzle, answers_in(text, puzzle)).share


@pytest.mark.parametrize(
    "text",
    [
        "ABFH, AGHI",
        "abfh aghi",
        "A,B,F,H; A,G,H,I",
        "A B F H, A G H I",
        "A, B, F, H, A, G, H, I",
        "A;B;F;H;A;G;H;I;",
        "ABFHAGHI",
        "(A, B, F, H) (A, G, H, I)",
        "{A,B,F,H}, {A,G,H,I}.",
        "[A, B, F, H] [AGHI]",
        "1. ABFH; 2. AGHI",
        "1) A-B-F-H 2) A-G-H-I",
        "ABFH and AGHI",
        "A, B, F and H / A, G, H and I",
        "ＡＢＦＨ，ＡＧＨＩ",
    ],
)
def test_two_quads_however_they_are_typed(text):
    assert answers_in(text, FIND) == [list("ABFH"), list("AGHI")]


@pytest.mark.parametrize(
    ("text", "earned"),
    [
        ("", 0),
        ("?", 0),
        ("none", 0),
        ("HFBA", 0.25),
        ("ABFH HFBA ABFH", 0.25),
        ("ABFH ABCD", 0.25),
        ("ABFH ABC", 0.25),
        ("ABFH AGHI BFGI ABCD", 0.75),
        ("ABFH AGHI BFGI CDEI", 1),
        ("ABFH AGHI BFGI CDEI CDEI", 1),
        ("ABFH AGHI BFGI CDEI ABCD", 0.75),
        ("ABFH ABCD ABCE ABCF ABCG ABCH", 0),
    ],
)
def test_each_different_right_answer_earns_its_share(text, earned):
    assert share(FIND, text) == earned


def test_listing_everything_earns_nothing():
    assert share(FIND, " ".join(map("".join, combinations("ABCDEFGHI", 4)))) == 0
    assert judge(FIND, [list("ABCDEFGHI")] * 4).share == 0
    for puzzle in made("noquad", 8, task="extend"):
        letters = [card.label for card in puzzle.cards if card.role != "given"]
        right = [letter for (letter,) in puzzle.answers]
        assert share(puzzle, " ".join(letters)) == 0
        assert share(puzzle, right[0]) == pytest.approx(1 / len(right))
    (judged,) = made("judge")
    choices = judged.response.choices
    assert judge(judged, [[c.word, d.word] for c in choices for d in c.details]).share == 0


def test_a_card_counts_in_one_group_of_a_partition():
    for puzzle in made("partition", 3, deck="baby-quads", difficulty="medium"):
        cards = {c.label: puzzle.deck.data(c.card)["attributes"] for c in puzzle.cards}
        quads = [list(four) for four in combinations(cards, 4) if is_quad([cards[c] for c in four])]
        first, total = quads[0], len(puzzle.answers)
        crossing = next(quad for quad in quads[1:] if set(quad) & set(first))
        assert judge(puzzle, [first, crossing]).share == 1 / total
        assert judge(puzzle, puzzle.answers).share == 1


def test_none_is_an_answer_and_a_blank_is_not():
    (empty,) = made("find", answers=0)
    assert [share(empty, text) for text in ("None.", "", "ABCD")] == [1, 0, 0]


@pytest.mark.parametrize(("kind", "task"), TASKS)
def test_the_keys_own_words_earn_full_marks_and_anothers_do_not(kind, task):
    puzzles = made(kind, 3, task=task)
    for puzzle in puzzles:
        text = Look().say(puzzle.brief())
        assert share(puzzle, text) == share(puzzle, text.lower() + ".") == 1, text
        answers = answers_in(text, puzzle)
        assert answers_in(as_text(answers), puzzle) == answers
        assert share(puzzle, "what") == 0 and judge(puzzle, answers_in("what", puzzle)).unread
    texts = [Look().say(puzzle.brief()) for puzzle in puzzles]
    assert any(share(puzzle, text) < 1 for puzzle in puzzles for text in texts)


@pytest.mark.parametrize("rows", [["ABFHAGHI"], ["A", "B", "F", "H"], ["AB", "FH"], ["ABFH", "C"]])
def test_bubbles_are_never_regrouped_into_better_answers(rows):
    answers = list(map(list, rows))
    assert answers_in(as_exact_text(answers, FIND), FIND) == answers
