import shutil
from pathlib import Path

import pytest

import deckgen
from deckgen import commands
from deckgen.paths import home_expanded

EXAMPLES = Path(__file__).parents[1] / "docs" / "examples"


@pytest.fixture
def home(tmp_path, monkeypatch):
    for variable in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(variable, str(tmp_path))
    return tmp_path


def test_every_option_that_takes_a_path_knows_the_home_folder(home):
    fields = [f for name in commands.COMMANDS for f in commands.load(name).fields if f.option.file]
    assert len({field.name for field in fields}) > 8
    assert {Path("".join(field.read("~/x.toml"))) for field in fields} == {home / "x.toml"}


def test_so_do_recipes_and_the_names_to_save_under(home):
    shutil.copy(EXAMPLES / "canvas.csv", home)
    (home / "sub").mkdir()
    (home / "sub" / "r.toml").write_text('roster = "~/canvas.csv"\n[[section]]\npuzzle = "judge"')
    book = deckgen.book("~/sub/r.toml", save_recipe="~/again.toml")
    assert book.sheets[0].student
    assert book.save("~/b.json") == [home / "again.toml", home / "b.json"]


@pytest.mark.parametrize("name", ["~$class.xlsx", "~notes.txt", "a/~/b.csv"])
def test_a_tilde_may_be_part_of_a_name(home, name):
    assert home_expanded(name) == name
