"""The public names are a promise: more may come, and none may go."""

import json
import os
import subprocess
import sys

import pytest

import deckgen
from deckgen import commands
from scripts.manual import PAGES, ROOT, examples
from tests.support import DATA

RELEASES = {
    path.stem: json.loads(path.read_text("utf-8"))
    for path in sorted((DATA / "format-1").glob("interface*.json"))
}


@pytest.mark.parametrize(
    ("release", "command"), [(name, c) for name, had in RELEASES.items() for c in had["options"]]
)
def test_released_arguments_options_and_choices_remain(release, command):
    fields = {field.name: field for field in commands.load(command).fields}
    released = RELEASES[release]["options"][command]
    arguments = RELEASES[release]["arguments"][command]
    assert [name for name, field in fields.items() if field.positional][
        : len(arguments)
    ] == arguments
    for name, choices in released.items():
        assert set(choices) <= set(fields[name].choices)


@pytest.mark.parametrize("release", RELEASES)
def test_released_names_remain(release):
    assert set(RELEASES[release]["names"]) <= set(deckgen.__all__)
    assert all(callable(getattr(deckgen, name)) for name in deckgen.__all__)
    assert isinstance(deckgen.deck("set"), deckgen.DeckResult)
    assert isinstance(deckgen.puzzle(variants=2).sheets[1].puzzles[0].cards[0], deckgen.Card)
    listing = deckgen.list()
    for topic, names in RELEASES[release]["lists"].items():
        assert set(names) <= {row["name"] for row in listing[topic]}


def test_the_manuals_python_is_well_typed_and_a_wrong_call_is_not(tmp_path):
    for page in PAGES:
        if blocks := [text for language, text in examples(page) if language == "python"]:
            (tmp_path / f"page_{page.stem.replace('-', '_')}.py").write_text(
                "\n".join(blocks), "utf-8"
            )
    (tmp_path / "wrong.py").write_text('import deckgen\n\ndeckgen.puzzle("find", cards="nine")\n')
    command = [
        sys.executable,
        "-m",
        "mypy",
        "--follow-imports=silent",
        "--no-error-summary",
        tmp_path,
    ]
    errors = subprocess.run(command, cwd=ROOT, capture_output=True, text=True).stdout.splitlines()
    assert len(errors) == 1, errors
    assert 'wrong.py:3: error: Argument "cards"' in errors[0]


def fingerprints(hash_seed):
    command = [sys.executable, "-m", "tests.fingerprints"]
    environment = os.environ | {"PYTHONHASHSEED": hash_seed}
    ran = subprocess.run(command, cwd=ROOT, env=environment, capture_output=True, check=True)
    return json.loads(ran.stdout)


def test_a_seed_gives_the_same_puzzles_on_any_python_and_the_same_bytes_under_any_hash_seed():
    first, second = fingerprints("1"), fingerprints("2")
    assert first == second
    # A change to a generator changes these: python -m tests.fingerprints --pin
    assert first["puzzles"].items() >= json.loads((DATA / "seeded.json").read_text("utf-8")).items()


THREADS = """
import sys
from concurrent.futures import ThreadPoolExecutor
import deckgen

sys.setswitchinterval(1e-5)
sheets = [deckgen.puzzle(seed=1) for _ in range(8)]
with ThreadPoolExecutor(8) as pool:
    print(len(set(pool.map(lambda sheet: sheet.files("x.pdf")["x.pdf"], sheets))))
"""


def test_threads_that_start_together_write_the_same_file():
    ran = subprocess.run([sys.executable, "-c", THREADS], capture_output=True, text=True)
    assert (ran.stdout.strip(), ran.stderr) == ("1", "")
