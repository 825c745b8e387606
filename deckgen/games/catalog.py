"""The games, by name."""

import re

from deckgen.decks.model import AnyDeck
from deckgen.errors import OptionError, unknown
from deckgen.games.model import Game, Zone
from deckgen.messages import Message

_DECK = Zone("deck", "pile")
_SPREAD = (_DECK, Zone("table", "table", None))
_TWELVE = (_DECK, Zone("table", "table", 12))
_NINE = Zone("table", "square", 9)
_SIXTEEN = (_DECK, Zone("table", "square", 16))
_COLLECTOR = "quad-collector"

GAMES = {
    game.name: game
    for game in (
        Game(_COLLECTOR, "evenquads", "quad", _SPREAD, any_deck=True),
        Game("quad-collector-32", "evenquads-32", "quad", _SPREAD, like=_COLLECTOR),
        Game("quad-collector-128", "evenquads-128", "quad", _SPREAD, like=_COLLECTOR),
        Game("quad-match", "evenquads", "quad", (_DECK, Zone("match", "hand"), _NINE), "origin"),
        Game("quad-lists", "evenquads", "quad", _SIXTEEN, score_sheet="lists"),
        Game(
            "quad-hands",
            "evenquads",
            "quad",
            (_DECK, Zone("pool", "table", 8), Zone("hand", "hand", 7)),
            players=(2, 4),
            score_sheet="hands",
        ),
        Game(
            "quad-search",
            "evenquads",
            "quad",
            (Zone("searcher", "pile"), Zone("hand", "hand", 3)),
            "fourth",
            (1, 5),
        ),
        Game(
            "missing-card",
            "evenquads-32",
            "quad",
            (Zone("hidden", "hidden"), *_SPREAD),
            "hidden",
            any_deck=True,
        ),
        Game("quad-slide", "evenquads", "quad", _SIXTEEN, "slide", (1, None)),
        Game("set", "set", "set", _SPREAD, any_deck=True),
        Game("socks", "socks", "match", _SPREAD, "any", any_deck=True),
        Game("socks-three", "socks", "match", _TWELVE),
        Game(
            "tower",
            "spot-it",
            "spot",
            (Zone("tower", "stack"), Zone("yours", "hand")),
            "spot",
            any_deck=True,
        ),
        Game(
            "well",
            "spot-it",
            "spot",
            (Zone("well", "hand"), Zone("your_pile", "stack")),
            "spot",
            any_deck=True,
        ),
        Game(
            "baby-socks",
            "baby-socks",
            "match",
            (Zone("two", "hand", 2), Zone("others", "hand", 5)),
            players=(1, 4),
            fano=True,
        ),
        Game(
            "baby-spot-it",
            "baby-spot-it",
            "spot",
            (_DECK, Zone("two", "hand", 2)),
            "spot",
            (1, 4),
            any_deck=True,
            fano=True,
        ),
        Game("quads-with-socks", "socks", "quad", _SPREAD, like=_COLLECTOR),
        Game(
            "socks-with-quads",
            "evenquads",
            "quad",
            (_DECK, Zone("origin", "hand"), Zone("table", "table", 12)),
            "origin-any",
        ),
        Game("quads-with-set", "q-set", "quad", _SPREAD, like=_COLLECTOR),
        Game("set-with-quads", "s-quads", "set", _SPREAD, like="set"),
    )
}


def game_named(text: str) -> Game:
    """A game from its name in any case or spacing: 'Quad Collector', 'the tower'."""
    name = re.sub(r"[-_\s]+", "-", text.replace("!", "").strip().lower()).removeprefix("the-")
    name = {"spot-it": "tower", "evenquads": _COLLECTOR, "quads": _COLLECTOR}.get(name, name)
    if name not in GAMES:
        raise OptionError(unknown(Message("game"), text, GAMES), "game")
    return GAMES[name]


def game_for(deck: AnyDeck) -> Game:
    """The game whose rules go into the box with a deck."""
    rule = deck.rule_name
    if rule == "spot":
        return GAMES["baby-spot-it" if len(deck.cards) <= 7 else "tower"]
    made_for_it = (g for g in GAMES.values() if g.rule == rule and is_usual(g, deck))
    for_any = (g for g in GAMES.values() if g.rule == rule and g.any_deck)
    return next((g for g in made_for_it if g.lesson != "hidden"), None) or next(for_any)


def is_usual(game: Game, deck: AnyDeck) -> bool:
    """Whether this is the game's own deck. The empty card makes Socks another."""
    if deck.family == "own" or ("empty_card", True) in deck.options:
        return False
    return deck.name == game.deck
