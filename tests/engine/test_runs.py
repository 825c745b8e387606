"""What holds for every kind."""

import ast
import json
import os
import subprocess
import sys
from pathlib import Path
from statistics import mean

import pytest
from hypothesis import given
from hypothesis import strategies as st

import deckgen
from deckgen.decks.catalog import attribute_deck
from deckgen.engine import registry, runs
from deckgen.engine.settings import LEVELS, Settings
from deckgen.errors import DeckgenError, NoPuzzleError, OptionError
from deckgen.inputs import puzzles
from deckgen.rng import Rng
from deckgen.wording import built_in
from tests.kinds.support import DECKS, make

TASKS = [(kind.name, task) for kind in registry.kinds() for task in kind.task_names or [None]]


def suited(kind, task):
    named = registry.kind_named(kind)
    return {
        n: levels for n, deck in DECKS.items() if (levels := registry.levels(named, deck, task))
    }


SAMPLES = [make(kind, next(iter(suited(kind, task))), task=task)[0] for kind, task in TASKS]


@pytest.mark.parametrize(("kind", "task"), TASKS)
def test_levels_are_ordered_by_effort(kind, task):
    for deck, levels in suited(kind, task).items():
        if len(levels) > 1 and not hasattr(DECKS[deck], "order"):
            runs_of = (make(kind, deck, 3, task=task, difficulty=level) for level in levels)
            efforts = [mean(puzzle.effort for puzzle in run) for run in runs_of]
            assert efforts == sorted(set(efforts)), deck
    assert all("medium" in levels for levels in suited(kind, task).values())


def test_type_checkers_know_every_kinds_settings():
    source = Path(puzzles.__file__).read_text("utf-8")
    (told,) = (node for node in ast.walk(ast.parse(source)) if isinstance(node, ast.ClassDef))
    assert [base.id for base in told.bases] == [g.__name__ for g in registry.setting_groups()]


@pytest.mark.parametrize(("kind", "symbols"), [("spot", [4, 8, 12]), ("missing", [3, 4, 5])])
def test_on_spot_it_a_level_sets_the_order_unless_the_user_did(kind, symbols):
    def on_a_card(**options):
        return len(deckgen.puzzle(kind, deck="spot-it", **options).puzzles[0].cards[0].symbols)

    assert [on_a_card(difficulty=level) for level in LEVELS] == symbols
    assert on_a_card(difficulty="hard", order=5) == 6


@pytest.mark.parametrize(("kind", "task"), TASKS)
def test_every_puzzle_can_be_worded_rebuilt_and_checked(kind, task):
    for deck in suited(kind, task):
        (puzzle,) = make(kind, deck, task=task)
        head, question = puzzle.instructions(), puzzle.question()
        steps = (*head.examples, *puzzle.solution(), *puzzle.hints())
        verdict = puzzle.check(puzzle.answers)
        phrases = [head.title, head.rule, question.task, puzzle.brief(), verdict.reason]
        phrases += [part for step in steps for part in (step.heading, step.text) if part]
        for text in map(built_in().say, phrases):
            assert text and not any(slip in text for slip in (" ,", " .", "..", "Phrase(", "{"))
            assert all(part[-1] in ".?" for part in text.split("\n\n")[:-1]), text
        assert verdict.right
        assert len(puzzle.hints()) >= 2
        again = registry.from_code(puzzle.code, puzzle.deck)
        assert again.data() == json.loads(json.dumps(puzzle.data()))


@given(st.sampled_from(SAMPLES), st.lists(st.text() | st.text("ABCDEFr1c2+-, yesno"), max_size=5))
def test_any_typed_answer_gets_a_verdict(puzzle, answers):
    assert str(puzzle.check(answers))


@given(st.sampled_from(TASKS), st.data())
def test_any_own_cards_make_a_puzzle_or_a_refusal(named, data):
    kind, task = named
    deck = DECKS[data.draw(st.sampled_from(list(suited(kind, task))))]
    cards = data.draw(st.lists(st.sampled_from(deck.cards), min_size=1, max_size=17, unique=True))
    try:
        (puzzle,) = make(kind, deck, task=task, from_=list(map(deck.code, cards)))
    except DeckgenError as refusal:
        assert refusal.option
    else:
        assert puzzle.solution() and puzzle.hints() and puzzle.instructions()
        assert puzzle.check(puzzle.answers)
        assert registry.from_code(puzzle.code, deck).data() == puzzle.data()


def test_a_run_holds_every_puzzle_that_exists_and_no_more():
    tables = {frozenset(c.code for c in p.cards) for p in make("find", "baby-socks", 21)}
    assert len(tables) == 21
    with pytest.raises(NoPuzzleError, match="found 21, not 22"):
        make("find", "baby-socks", 22)


def test_a_large_run_is_not_given_up_just_short():
    assert len(set(make("complete", "set", 81 * 80 // 2))) == 3240


def test_a_hint_names_each_start_once():
    (puzzle,) = make("find", cards=8, answers=14)
    starts = built_in().say(puzzle.hints()[-1].text).removeprefix("Start ").strip(".").split("; ")
    assert len(starts) == len(set(starts)) > 1


def test_a_run_avoids_the_codes_that_it_is_given():
    taken = {puzzle.code for puzzle in make("find", "baby-socks", 15)}
    find = registry.kind_named("find")
    rest = runs.generate(find, DECKS["baby-socks"], Settings(), 6, Rng(1), taken)
    assert len(taken | {puzzle.code for puzzle in rest}) == 21


@pytest.mark.parametrize(
    ("kind", "deck", "settings", "message"),
    [
        ("fnd", "set", {}, "Did you mean 'find'"),
        ("slide", "set", {}, "These decks have them: evenquads, .* socks --rule quad"),
        ("find", "spot-it:3", {}, "no find puzzles on spot-it"),
        ("find", "set", {"moves": 2}, "--moves does not apply to find on set"),
        ("find", "set", {"match_size": 4}, "--match-size does not apply"),
        ("find", "set", {"task": "build"}, "--task does not apply"),
        ("noset", "set", {"task": "biuld"}, "Did you mean 'build'"),
        ("missing", "evenquads-32", {"cards": 8}, "can be 3, 7, 11, 15, 19, 23 or 27, not 8"),
        ("slide", "baby-quads", {"difficulty": "hard"}, "can be easy, medium or rising"),
        ("find", "set", {"from_": ["0000"], "answers": 2}, "--answers does not apply to your own"),
        ("find", "set", {"from_": ["0000"], "count": 2}, "--from makes one puzzle"),
        ("find", attribute_deck("socks", empty_card=True), {}, "Drop --empty-card"),
    ],
)
def test_refusals(kind, deck, settings, message):
    with pytest.raises(OptionError, match=message):
        make(kind, deck, **settings)


def test_a_seed_gives_the_same_puzzles_whatever_the_hash_seed():
    script = "from tests.engine.test_runs import SAMPLES; print([p.data() for p in SAMPLES])"
    environment = {**os.environ, "PYTHONHASHSEED": "12345", "PYTHONPATH": os.pathsep.join(sys.path)}
    run = subprocess.run(
        [sys.executable, "-c", script], env=environment, capture_output=True, text=True
    )
    assert run.stdout.strip() == str([puzzle.data() for puzzle in SAMPLES])


def test_one_card_is_singular_in_a_refusal():
    with pytest.raises(NoPuzzleError, match="takes 1 card, not 2"):
        make("translate", "set", from_=["0000", "0001"])


@pytest.mark.parametrize(("last", "several"), [("0001", False), ("0011", True)])
def test_judge_says_when_more_than_one_attribute_fails(last, several):
    (puzzle,) = make("judge", "set", from_=["0000", "1000", f"2{last[1:]}"])
    assert ("any one, if several do" in built_in().say(puzzle.instructions().rule)) == several


def test_the_key_to_a_missing_set_card_counts_with_that_card():
    (puzzle,) = make("missing", "baby-set", from_=["0220", "0221"])
    told = built_in().say(puzzle.solution()[0].text)
    assert "are on 2, 0 and 0 cards. One more “1” makes that 3, 0 and 0." in told
    assert "are on 1, 1 and 0 cards. One more “squiggle” makes that 1, 1 and 1." in told
