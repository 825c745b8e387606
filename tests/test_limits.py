import sys

import pytest

from deckgen import limits
from tests.past_limits import CASES, prepare, run_capped

linux = pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces a memory cap")


def test_every_limit_has_a_case():
    names = {name for name, value in vars(limits).items() if isinstance(value, limits.Limit)}
    # The studio's tests go past the first. The others skip a picture, and refuse no run.
    assert names - set(CASES) == {"UPLOAD", "SVG_SECONDS", "SVG_MEMORY"}


@linux
@pytest.mark.parametrize("name", CASES)
def test_past_a_limit_is_refused_in_little_memory(name, tmp_path):
    arguments = prepare(name, tmp_path)
    before = sorted(tmp_path.rglob("*"))
    ran = run_capped(arguments, tmp_path)
    assert ran.returncode == 2
    assert f"{getattr(limits, name).most:,}" in ran.stderr
    assert "Traceback" not in ran.stderr
    assert sorted(tmp_path.rglob("*")) == before


@linux
def test_solve_answers_for_a_whole_deck(tmp_path):
    ran = run_capped(["solve", *(f"{n:06b}" for n in range(64))], tmp_path)
    assert ran.stdout.count(" numbers ") == 10_416


@linux
@pytest.mark.parametrize("cards", [30, 63])
def test_matches_of_any_size_on_a_large_table_are_refused(tmp_path, cards):
    table = [f"{n:06b}" for n in range(63, 63 - cards, -1)]
    ran = run_capped(["solve", "--deck", "socks", "--match-size", "any", *table], tmp_path)
    assert ran.returncode == 2
    assert "Give fewer cards" in ran.stderr
