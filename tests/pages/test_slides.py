"""Slides: their order, their type, and that answers are shown on the question's own cards."""

import re

import pytest

import deckgen
from deckgen.engine import registry
from deckgen.errors import OptionError
from deckgen.inputs.lessons import LESSONS
from deckgen.pages.look import Look
from deckgen.pages.slides.frame import portions, sentences
from deckgen.text.lines import wrap
from tests.pages.inks import inks
from tests.support import assert_text_is_tidy, is_quad, pdf_text_boxes, pdf_texts

TASKS = [(kind.name, task) for kind in registry.kinds() for task in kind.task_names or [None]]
FOOTER = 176


def pages_of(result):
    return next(result.documents())[1].pages


def words(page):
    return " ".join(ink.text for ink in inks(page) if ink.text and ink.top < FOOTER)


def cards(page):
    return [ink for ink in inks(page) if ink.kind == "card"]


def assert_reads_from_the_back(page):
    for ink in inks(page):
        assert min(ink.left, ink.top) > -0.1 and ink.right < 338.8 and ink.bottom < 190.6
        if len(ink.text) > 8 and ink.top < FOOTER:
            assert ink.points >= 22, ink.text


@pytest.mark.parametrize(("kind", "task"), TASKS)
def test_each_puzzle_is_followed_by_its_hints_and_then_its_answer(kind, task):
    result = deckgen.puzzle(kind, task=task, count=2, seed=1, slides=True)
    files = result.files("s.pdf")
    assert list(files) == ["s.pdf", "s-key.pdf"]
    assert_text_is_tidy(files["s.pdf"], margin=1)
    assert all(w / h == pytest.approx(16 / 9) for (w, h), _ in pdf_text_boxes(files["s.pdf"]))
    texts = pdf_texts(files["s.pdf"])
    for puzzle in result.puzzles:
        own = [text for text in texts if puzzle.code in text]
        steps = "".join("A" if "Answer" in t else "H" if "Hint" in t else "Q" for t in own)
        assert re.fullmatch("QH+A+", steps)
    for page in pages_of(result):
        assert_reads_from_the_back(page)


def test_each_quad_is_ringed_where_its_cards_lay():
    result = deckgen.puzzle("find", cards=9, answers=4, seed=3, slides=True)
    table = {card["label"]: card["attributes"] for card in result.data()["puzzles"][0]["cards"]}
    question, *rest = [page for page in pages_of(result) if "Find all" in words(page)]
    places, ringed = [ink[:4] for ink in cards(question)], set()
    assert len(places) == 9 and all(ink.right - ink.left > 30 for ink in cards(question))
    for page in rest:
        assert [ink[:4] for ink in cards(page)] == places
        paths = [ink for ink in inks(page) if ink.kind == "other" and hasattr(ink.item, "stroke")]

        def under(marks):
            return "".join(
                label
                for label, (left, top, right, bottom) in zip(table, places, strict=True)
                for m in marks
                if m.left < (left + right) / 2 < m.right and m.top < (top + bottom) / 2 < m.bottom
            )

        rings = under([ink for ink in paths if ink.item.stroke])
        faded = under([ink for ink in paths if ink.item.opacity < 1])
        if "Answer" in words(page):
            assert is_quad([table[label] for label in rings]) and " ".join(rings) in words(page)
            assert sorted(rings + faded) == sorted(table)
            ringed.add(rings)
        else:
            assert not rings and not faded
    assert len(ringed) == 4


def test_the_card_that_completes_a_quad_appears_in_the_empty_place():
    given = ["1-red-square", "1-green-square", "1-blue-square"]
    *_, hint, answer = pages_of(deckgen.puzzle("complete", from_=given, slides=True))
    empty, filled = cards(hint)[3], cards(answer)[3]
    assert empty.item.dash and filled[:4] == pytest.approx(empty[:4], abs=2)
    yellow = ["1-yellow-square", *given[:2]]
    known = cards(pages_of(deckgen.puzzle("complete", from_=yellow, slides=True))[-1])
    drawing = filled.item.symbol.items[1].symbol.items
    assert [card.item.symbol.items[1].symbol.items == drawing for card in known].count(True) == 1
    assert "1 yellow square" in words(answer)


@pytest.mark.parametrize("name", [name for name in LESSONS if name != "puzzle-book"])
def test_a_book_has_all_its_puzzles_and_a_guide_that_names_their_slides(name):
    result = deckgen.book(name, seed=1, slides=True, codes=True)
    (_, shown), (ending, guide) = result.documents()
    said = [" ".join(ink.text for ink in inks(page)) for page in shown.pages]
    assert all(any(puzzle.code in text for text in said) for puzzle in result.puzzles)
    for page in shown.pages:
        assert max(ink.bottom for ink in inks(page)) < 190.6
    plan = " ".join(ink.text for page in guide.pages for ink in inks(page))
    numbers = [int(number) for number in re.findall(r"· slide (\d+)", plan)]
    assert ending == "-guide" and numbers and "handout page" not in plan
    assert all(shown.pages[number - 1].bookmarks[0] in plan for number in numbers)


def test_a_book_without_hints_goes_straight_to_its_answers():
    said = [words(page) for page in pages_of(deckgen.book(slides=True, hints=False))]
    assert any("Answer" in text for text in said) and not any("Hint 1" in text for text in said)


def test_a_recipe_for_a_class_and_with_long_text_still_makes_slides(tmp_path):
    text = " ".join(f"This is sentence number {n}." for n in range(60))
    recipe = tmp_path / "long.toml"
    recipe.write_text(
        f'variants = 3\nbooklet = true\n[[section]]\ntitle = "Long"\ntext = "{text}"\n'
        'lines = 5\npuzzle = "judge"\n'
    )
    result = deckgen.book(recipe, slides=True)
    pages = pages_of(result)
    assert len(result.puzzles) == 1
    assert text in " ".join(words(page).removeprefix("Long ") for page in pages)
    for page in pages:
        assert_reads_from_the_back(page)


def test_text_is_parted_between_sentences_and_loses_nothing():
    assert sentences("1. Deal 12 cards. Look! Is it 3.5?") == [
        "1. Deal 12 cards.",
        " Look!",
        " Is it 3.5?",
    ]
    style, text = Look().style("body"), "Short one. " + "endless " * 40 + "end.\n\nNext."
    parts = portions(text, style, 40, style.leading * 3)
    assert " ".join(parts).split() == text.split()
    assert all(len(list(filter(None, wrap(part, style, 40)))) <= 3 for part in parts)


@pytest.mark.parametrize(
    ("job", "other"),
    [
        (deckgen.puzzle, {"as_cards": True}),
        (deckgen.puzzle, {"slips": 2}),
        (deckgen.puzzle, {"per_page": 2}),
        (deckgen.puzzle, {"variants": 2}),
        (deckgen.book, {"booklet": True}),
        (deckgen.book, {"paperback": True}),
        (deckgen.book, {"large_print": True}),
    ],
)
def test_what_is_for_paper_is_refused(job, other):
    (name,) = other
    with pytest.raises(OptionError, match=f"--{name.replace('_', '-')} does not apply to --slides"):
        job(slides=True, **other)
