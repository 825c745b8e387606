import json
from dataclasses import replace
from importlib import import_module
from itertools import combinations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from deckgen.decks.spot import spot_deck
from deckgen.engine import codes, registry
from deckgen.engine.registry import from_code
from deckgen.errors import CodeError
from tests.kinds.support import DECKS, decks, make
from tests.support import DATA

# Codes that have been printed. Add to them, and never change what is there.
KIND_TESTS = (path.stem for path in sorted((DATA.parent / "kinds").glob("test_*.py")))
GOLDEN = [
    *(
        old
        for name in KIND_TESTS
        for old in vars(import_module(f"tests.kinds.{name}")).get("PRINTED", ())
    ),
    *json.loads((DATA / "golden_puzzles.json").read_text("utf-8")),
]
TASKS = [task for kind in registry.kinds() for task in kind.tasks]


def upper(word, plural):
    return word.upper(), plural.upper()


def golden(old):
    return from_code(old["code"], DECKS["five-set"] if old["deck"] == "five-set" else None)


@pytest.mark.parametrize("old", GOLDEN, ids=lambda old: f"{old['kind']}-{old['code']}")
def test_a_printed_code_gives_the_same_puzzle_for_ever(old):
    data = golden(old).data()
    assert {key: data[key] for key in old} == old


def test_a_task_without_a_number_of_its_own_is_told_the_next(monkeypatch):
    monkeypatch.setattr(TASKS[1], "number", TASKS[0].number)
    with pytest.raises(TypeError, match=f"The next is {max(task.number for task in TASKS) + 1}"):
        registry.kinds.__wrapped__()


def test_every_task_has_a_golden_code():
    assert {type(golden(old)) for old in GOLDEN} == set(TASKS)


@pytest.mark.parametrize("deck", [name for name in decks("find") if DECKS[name].family != "own"])
def test_a_default_code_is_short(deck):
    assert max(len(puzzle.code) for puzzle in make("find", deck, 10)) <= 20


def test_case_spaces_and_hyphens_do_not_matter():
    (puzzle,) = make("find")
    assert from_code(f" {puzzle.code.lower().replace('-', ' ')} ") == puzzle
    assert from_code(puzzle.code.replace("-", "")) == puzzle


@pytest.mark.parametrize("kind", ["find", "slide"])
def test_every_typo_and_every_swap_is_caught(kind):
    code = make(kind)[0].code.replace("-", "")
    slips = {
        code[:i] + c + code[i + 1 :] for i in range(len(code)) for c in codes.ALPHABET + "0O1I"
    }
    for i, j in combinations(range(len(code)), 2):
        slips.add(code[:i] + code[j] + code[i + 1 : j] + code[i] + code[j + 1 :])
    for slip in slips - {code}:
        with pytest.raises(CodeError, match="is not a puzzle code"):
            from_code(slip)


def test_a_code_does_not_depend_on_the_words():
    for name in ("evenquads", "five-set"):
        assert make("find", DECKS[name].reworded(upper)) == make("find", name)


def test_an_own_deck_is_asked_for():
    (puzzle,) = make("find", "five-set")
    with pytest.raises(CodeError, match="--deck FILE"):
        from_code(puzzle.code)
    with pytest.raises(CodeError, match="not the one given"):
        from_code(puzzle.code, DECKS["zoo-quads"])
    with pytest.raises(CodeError, match="names its own deck, set"):
        from_code(make("find", "set")[0].code, DECKS["five-set"])


def test_own_symbols_are_asked_for():
    usual = spot_deck("spot-it", 3)
    own = replace(usual, symbols=usual.symbols[::-1], own=True)
    (puzzle,) = make("spot", own)
    assert from_code(puzzle.code, own).answers == puzzle.answers
    for other in (None, usual):
        with pytest.raises(CodeError, match="--pictures"):
            from_code(puzzle.code, other)


def read_or_refuse(code):
    try:
        puzzle = from_code(code)
    except CodeError:
        return
    assert puzzle.question() and puzzle.instructions() and puzzle.solution() and puzzle.hints()
    assert puzzle.check(puzzle.answers or "none")


@given(st.text() | st.text(codes.ALPHABET, max_size=300))
def test_any_text_is_a_puzzle_or_a_refusal(text):
    read_or_refuse(text)


@given(st.sampled_from(GOLDEN[:-1]), st.data())
def test_any_description_is_a_puzzle_or_a_refusal(old, data):
    """Well-formed codes of descriptions that no generator would make."""
    near = golden(old)
    cards = st.lists(st.sampled_from(near.deck.cards), max_size=20, unique=True)
    table, shown = (data.draw(st.just(pile) | cards) for pile in (near.table, near.given))
    numbers = data.draw(st.just(near.numbers) | st.lists(st.integers(0, 25), max_size=6))
    read_or_refuse(codes.encode(near.number, near.deck, table, shown, numbers))
