from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass
from pathlib import Path
from typing import Annotated, Literal

import pytest
from hypothesis import given
from hypothesis import strategies as st

import deckgen
from deckgen import DeckgenError, commands, limits
from deckgen.options import FilePath, Option, build, fields_of
from deckgen.rng import Rng


@dataclass(frozen=True)
class Sample:
    name: Annotated[FilePath, Option("A name.")] = "x"
    _: KW_ONLY
    per_page: Annotated[int | None, Option("A count.", least=1, limit=limits.COPIES)] = None
    codes: Annotated[bool, Option("A flag.")] = True
    flip: Annotated[Literal["long", "short"], Option("A choice.")] = "long"
    from_: Annotated[Sequence[str], Option("A list.", commas=True)] = ()


def test_every_front_gives_the_same_options():
    expected = Sample("a.toml", per_page=3, codes=False, flip="short", from_=("p", "q"))
    python = {
        "name": Path("a.toml"),
        "per_page": 3,
        "codes": False,
        "flip": "short",
        "from_": ["p", "q"],
    }
    typed = {"name": "a.toml", "per-page": " 3", "no-codes": "yes", "flip": "Short", "from": "p, q"}
    assert build(Sample, python) == build(Sample, typed) == expected


@pytest.mark.parametrize(
    ("name", "value", "message"),
    [
        ("per_page", "three", "--per-page takes a whole number, not 'three'"),
        ("per_page", 2.5, "whole number"),
        ("per_page", True, "whole number"),
        ("per_page", 0, "at least 1"),
        ("per_page", 10**400, "limit is 500"),
        ("codes", "maybe", "true or false"),
        ("flip", "shrot", "Did you mean 'short'"),
        ("from_", [{"a": 1}], "takes text"),
        ("perpage", 2, "Did you mean 'per-page'"),
    ],
    ids=lambda value: str(value)[:12],
)
def test_a_refusal_names_its_option(name, value, message):
    with pytest.raises(DeckgenError, match=message) as refusal:
        build(Sample, {name: value})
    assert refusal.value.option == name


@given(
    st.sampled_from([field.name for field in fields_of(Sample)]),
    st.text() | st.integers() | st.floats() | st.booleans() | st.binary() | st.lists(st.text()),
)
def test_any_value_is_taken_or_refused(name, value):
    try:
        assert isinstance(getattr(build(Sample, {name: value}), name), str | int | tuple)
    except DeckgenError as error:
        assert error.option == name


@pytest.mark.parametrize("command", commands.COMMANDS)
def test_each_command_is_a_function_with_documented_options(command):
    job = getattr(deckgen, command)
    assert f"  deckgen {command}" in job.__doc__
    assert all(field.option.help.endswith(".") for field in job.fields)


def test_draws_are_the_same_on_every_python():
    assert Rng("monday", 3).sample(range(64), 6) == [41, 2, 18, 10, 54, 50]
