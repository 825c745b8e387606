"""A game's rules for one deck, section by section, with the cards that picture them."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

from deckgen.decks.families import is_spot
from deckgen.decks.model import MATCH, AnyDeck, Attribute, Deck, Value
from deckgen.engine.figures import Step
from deckgen.errors import OptionError, listed
from deckgen.games import worked
from deckgen.games.catalog import GAMES, is_usual
from deckgen.games.counts import is_closed, table_size, value_counts
from deckgen.games.examples import Example, group_examples, random_groups, spot_examples
from deckgen.games.model import Game, Zone
from deckgen.messages import Message
from deckgen.rng import Rng
from deckgen.wording import Phrase

_DEALT_OUT = ("tower", "well")
_DEALT_OUT_CARDS = 5


@dataclass(frozen=True)
class Laid:
    """A place on the table, with the cards that show there."""

    place: Zone
    cards: tuple[int, ...]
    label: Phrase


@dataclass(frozen=True)
class RuleSection:
    name: str
    text: Phrase
    numbered: bool = False
    examples: tuple[Example, ...] = ()
    table: tuple[Laid, ...] = ()
    worked: Step | None = None

    @property
    def board(self) -> Step | None:
        """The worked example, if it is a square or a Fano plane and not a row of cards."""
        figure = self.worked and self.worked.figure
        return self.worked if figure and figure.arrangement != "row" else None

    @property
    def heading(self) -> Phrase:
        return Phrase("rules/common", f"{self.name}_heading", self.text.values)


@dataclass(frozen=True)
class Rulebook:
    game: Game
    deck: AnyDeck
    sections: tuple[RuleSection, ...]

    @property
    def players(self) -> Phrase:
        fewest, most = self.game.players
        return Phrase("rules/common", "players", {"fewest": fewest, "most": most})

    @property
    def needs(self) -> Phrase:
        values = {"cards": len(self.deck.cards), "score_sheet": self.game.score_sheet}
        return Phrase("rules/common", "needs", values)

    def brief(self) -> "Rulebook":
        """With only the first example and the first non-example, where room is short."""
        return replace(
            self, sections=tuple(replace(s, examples=s.examples[:2]) for s in self.sections)
        )


def check_deck(game: Game, deck: AnyDeck) -> None:
    """Refuse a deck for which the game's rules would not be true."""
    if game.name in _DEALT_OUT and len(deck.cards) < _DEALT_OUT_CARDS:
        message = Message(
            "{game} needs {least} cards or more. With fewer, play baby-spot-it.",
            game=game.name,
            least=_DEALT_OUT_CARDS,
        )
        raise OptionError(message, "keep")
    if not _suits(game, deck):
        others = [other.name for other in GAMES.values() if _suits(other, deck)]
        raise OptionError(
            Message(
                "{game} is played with {usual}, not with these cards of {deck}. For them there is "
                "{others}.",
                game=game.name,
                usual=game.deck,
                deck=deck.name,
                others=listed(others),
            ),
            "deck",
        )


def _suits(game: Game, deck: AnyDeck) -> bool:
    if game.rule != deck.rule_name or not (game.any_deck or is_usual(game, deck)):
        return False
    if game.lesson == "hidden" and isinstance(deck, Deck):
        return is_closed(deck) and not deck.has_items and len(deck.cards) in (32, 64)
    return True


def rulebook(game: Game, deck: AnyDeck, seed: str) -> Rulebook:
    return Rulebook(game, deck, tuple(_sections(game, deck, Rng(seed, game.name))))


def _sections(game: Game, deck: AnyDeck, rng: Rng) -> Iterator[RuleSection]:
    table = _laid(game, deck, rng)
    values = _values(game, deck, table)
    origin = table[1].cards[0] if game.lesson in ("origin", "origin-any") else None

    def words(block: str) -> Phrase:
        return Phrase(f"rules/{game.like or game.name}", block, values)

    if isinstance(deck, Deck):
        examples = group_examples(deck, rng, origin, any_size=game.lesson == "any")
    else:
        assert is_spot(deck)
        examples = spot_examples(deck, rng)
    move = _worked(game, deck, origin, rng)
    yield RuleSection("rule", Phrase("rules/common", game.rule, values), examples=examples)
    yield RuleSection("setup", words("setup"), numbered=True, table=table)
    if game.fano and is_usual(game, deck):
        move = Step(None, worked.fano_plane(deck), words("fano"))
    in_play = game.lesson not in ("hidden", "origin-any")
    yield RuleSection("play", words("play"), numbered=True, worked=move if in_play else None)
    if game.lesson == "hidden":
        yield RuleSection("method", words("method"), worked=move)
    yield RuleSection("scoring", words("scoring"))
    if game.lesson in ("slide", "origin-any"):
        yield RuleSection("variant", words("variant"), worked=None if in_play else move)


def _worked(game: Game, deck: AnyDeck, origin: int | None, rng: Rng) -> Step | None:
    if not isinstance(deck, Deck):
        return None
    if game.lesson == "origin-any" and origin is not None:
        return worked.match_around(deck, origin, rng)
    moves = {"fourth": worked.fourth_card, "hidden": worked.hidden_card, "slide": worked.slide}
    return moves[game.lesson](deck, rng) if game.lesson in moves else None


def _values(game: Game, deck: AnyDeck, table: tuple[Laid, ...]) -> dict[str, Any]:
    """What the templates may use."""
    values: dict[str, Any] = {"rule": game.rule, "lesson": game.lesson, "cards": len(deck.cards)}
    if is_spot(deck):
        pairs = any(len(symbol.faces) > 1 for symbol in deck.symbols)
        little_cards = deck.name == "baby-spot-it"
        return values | {"symbols": deck.order + 1, "pairs": pairs, "little_cards": little_cards}
    assert isinstance(deck, Deck)
    spread = [laid for laid in table if laid.place.form in ("table", "square")]
    return values | {
        "table": len(spread[0].cards) if spread else 0,
        "pick": Phrase("rules/common", "pick", {"kept": _kept(deck)}),
        "attributes": deck.varying,
        "four_values": 4 in value_counts(deck),
        "closed": is_closed(deck),
        "item": deck.item if deck.has_items else None,
        "empty": deck.has_items and 0 in deck,
    }


def _kept(deck: Deck) -> list[tuple[Attribute, list[Value]]]:
    """Which cards of a full deck a smaller one keeps, for those who own the full one."""
    if deck.has_items or deck.family == "own":
        return []
    columns = zip(deck.attributes, zip(*map(deck.values, deck.cards), strict=True), strict=True)
    shown = [(attribute, list(dict.fromkeys(column))) for attribute, column in columns]
    full = 4 if deck.family == "quads" else 3
    return [(a, values) for a, values in shown if len(values) < full and a.shown != "background"]


def _laid(game: Game, deck: AnyDeck, rng: Rng) -> tuple[Laid, ...]:
    """A real deal. The cards on the table hold a group, for a reader to try the rule on."""
    pile = rng.shuffled(deck.cards)
    group: tuple[int, ...] = ()
    if isinstance(deck, Deck):
        pile = [card for card in pile if card or deck.rule is not MATCH]
        if any(place.form in ("table", "square") for place in game.places):
            groups = random_groups(deck, deck.rule.size, rng)
            group = next((g for g in groups if set(g) <= set(pile)), ())
    pile = [*(card for card in pile if card not in group), *group]
    laid = []
    # The group comes off the end of the pile first: an origin or match card, then the table.
    for place in game.places:
        count = place.cards or (table_size(deck) if isinstance(deck, Deck) else 1)
        count = 0 if place.form in ("pile", "hidden") else min(count, len(pile))
        cards = tuple(rng.shuffled(pile.pop() for _ in range(count)))
        laid.append(Laid(place, cards, Phrase("rules/places", place.name, {"count": count})))
    return tuple(each for each in laid if pile or each.place.form != "pile")
