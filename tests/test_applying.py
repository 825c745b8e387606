"""An option says once when it applies. Jobs refuse by that, and forms offer by it."""

from dataclasses import dataclass
from typing import Annotated, ClassVar, Literal

import pytest

import deckgen
from deckgen import commands, options, report
from deckgen.decks import catalog
from deckgen.errors import OptionError
from deckgen.options import Option, Unless

FACTS = {"value", "chosen", "class_set", "recipe", "is_puzzle"}
ANY = Option("Help.")
COLD = Unless(lambda iced: iced, to="{--iced} tea")


@dataclass(frozen=True, kw_only=True)
class Drink:
    saucer: Annotated[bool, ANY] = False


@dataclass(frozen=True, kw_only=True)
class Tea(Drink):
    UNLESS: ClassVar = {"saucer": COLD}

    iced: Annotated[bool, ANY] = False
    cosy: Annotated[bool, ANY, COLD] = False
    spoon: Annotated[bool, ANY, Unless(lambda iced: iced, notes="{option} is idle.")] = False
    add: Annotated[
        Literal["milk", "lemon"] | None,
        ANY,
        Unless(lambda leaf, value: leaf == "green" and value == "milk", says="Not in {leaf} tea."),
    ] = None

    def foresee(self):
        yield "leaf", "green"


def scope(asked):
    return options.scope_of(options.fields_of(type(asked)), options.foreseen(asked))


def test_options_that_share_a_case_are_refused_together_and_not_offered():
    with pytest.raises(OptionError, match=r"^--cosy and --saucer do not apply to --iced tea\.$"):
        options.refuse_inapplicable(Tea(iced=True, cosy=True, saucer=True))
    assert set(scope(Tea())) - set(scope(Tea(iced=True))) == {"cosy", "saucer", "spoon"}


def test_a_case_may_only_note():
    with report.collecting(notes := []):
        options.refuse_inapplicable(Tea(iced=True, spoon=True))
    assert notes == ["--spoon is idle."]


def test_a_case_waits_for_its_fact_and_may_rule_out_one_value():
    options.refuse_inapplicable(Tea(add="milk"))
    options.refuse_inapplicable(Tea(add="lemon"), leaf="green")
    with pytest.raises(OptionError, match="Not in green tea"):
        options.refuse_inapplicable(Tea(add="milk"), leaf="green")
    assert scope(Tea())["add"] == ("lemon",)


@pytest.mark.parametrize("command", commands.COMMANDS)
def test_cases_look_at_things_that_exist(command):
    """A misspelled name would never be known, and its case would never hold."""
    fields = commands.load(command).fields
    looked_at = {name for field in fields for case in field.unless for name in case.looks_at}
    assert looked_at <= FACTS | {field.name for field in fields}


@pytest.mark.parametrize("deck", catalog.NAMES)
def test_a_deck_is_offered_the_options_that_it_takes(deck):
    tried = {"colors": "red,blue", "empty_card": True, "keep": 5, "symbols": "food", "fill": True}
    tried |= {"upright": True, "crop": "circle", "vectors": True, "legend": False}
    taken = set()
    for name, value in tried.items():
        try:
            deckgen.deck(deck, **{name: value})
            taken.add(name)
        except OptionError as error:
            assert error.option == name
    assert taken == set(scope(deckgen.deck.options(deck))) & set(tried)
