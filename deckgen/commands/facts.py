"""The `facts` command: a deck's counts and probabilities."""

from collections.abc import Iterator, Mapping
from dataclasses import KW_ONLY, dataclass
from fractions import Fraction
from typing import Annotated, Any

from deckgen.decks.families import is_spot
from deckgen.decks.model import Deck
from deckgen.games.facts import attribute_facts, pile_facts, published, spot_facts
from deckgen.inputs.common import DECK, DeckChoice, PageOptions, open_deck, open_look
from deckgen.job import job
from deckgen.options import FilePath, Option, Unless
from deckgen.output.results import Printable, Report
from deckgen.pages.facts.tables import FactWords, facts_text
from deckgen.scene import Printout


@dataclass(frozen=True)
class FactsOptions(PageOptions, DeckChoice):
    deck: Annotated[FilePath, DECK] = "evenquads"
    _: KW_ONLY
    pile: Annotated[
        int | None,
        Option("Split the deck into this many cards and the rest.", main=True, least=0),
        Unless(
            lambda chosen: chosen.is_spot,
            says="{--pile} counts sets, quads or matches, and {chosen.name} has none.",
        ),
    ] = None


class FactsResult(Report, Printable):
    def __init__(self, words: FactWords) -> None:
        self._words = words
        self.stem = f"{words.deck.name}-facts"
        self.facts: Mapping[str, Any] = words.facts
        """By their names in the JSON. Chances and averages are `Fraction`s."""
        self.published = published(words.facts)
        """The names of those that rest on others' results."""

    def text(self) -> str:
        return facts_text(self._words)

    def data(self) -> dict[str, Any]:
        deck = self._words.deck
        about = {"deck": deck.name, "rule": deck.rule_name}
        return about | {"facts": _plain(self.facts), "published": list(self.published)}

    def documents(self) -> Iterator[tuple[str, Printout]]:
        from deckgen.pages.facts.sheet import facts_sheet

        words = self._words
        yield "", Printout(facts_sheet(words), words.say("title"), dpi=words.look.dpi)


def _plain(value: object) -> Any:
    if isinstance(value, Mapping):
        return {str(key): _plain(each) for key, each in value.items()}
    return str(value) if isinstance(value, Fraction) else value


@job(FactsOptions)
def facts(options: FactsOptions) -> FactsResult:
    """A deck's counts and probabilities, computed exactly. With -o, also a sheet with graphs.

    Figures that rest on others' results are marked as published.

      deckgen facts evenquads
      deckgen facts socks -o socks-facts.pdf
      deckgen facts set --pile 20
      deckgen facts spot-it --keep 55 --json
    """
    look = open_look(options)
    deck = open_deck(options.deck, options, look)
    if is_spot(deck):
        return FactsResult(FactWords(deck, spot_facts(deck), look))
    assert isinstance(deck, Deck)
    split = {} if options.pile is None else pile_facts(deck, options.pile)
    return FactsResult(FactWords(deck, split | attribute_facts(deck), look))
