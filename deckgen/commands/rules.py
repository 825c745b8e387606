"""The `rules` command: a game's rules, as a sheet or as cards."""

from collections.abc import Iterator
from dataclasses import KW_ONLY, dataclass, replace
from typing import Annotated, Any

from deckgen import units
from deckgen.art.faces import DEFAULT_SEED
from deckgen.decks.families import is_spot
from deckgen.errors import blaming
from deckgen.games.catalog import GAMES, game_for, game_named
from deckgen.games.examples import Example
from deckgen.games.rulebook import Rulebook, rulebook
from deckgen.grammar import ENGLISH
from deckgen.inputs.chosen import choose_deck
from deckgen.inputs.codes import deck_in_words
from deckgen.inputs.common import DECK, DeckChoice, PageOptions, open_deck, open_look
from deckgen.inputs.games import deck_in_play, decks_for
from deckgen.job import job
from deckgen.messages import Message, joined
from deckgen.options import FilePath, Option, Scope, Seed, Unless
from deckgen.output.results import Printable
from deckgen.pages.look import Look
from deckgen.pages.rules.cards import card_symbols
from deckgen.pages.rules.scores import score_pages
from deckgen.pages.rules.sheet import rules_sheet
from deckgen.scene import Printout
from deckgen.units import CardShape


@dataclass(frozen=True)
class RulesOptions(PageOptions, DeckChoice):
    game: Annotated[
        str | None,
        Option(
            "A game's name. By default, the usual game of the deck.",
            metavar="GAME",
            main=True,
            suggest=lambda: GAMES,
        ),
    ] = None
    _: KW_ONLY
    as_cards: Annotated[bool, Option("Print the rules on cards, to cut out.", main=True)] = False
    card_size: Annotated[
        str | None,
        Option(
            Message("With {--as-cards}: a name or a size. By default, the deck's."),
            metavar="SIZE",
            suggest=lambda: units.CARD_SIZES,
        ),
        Unless(
            lambda as_cards: not as_cards,
            says="{--card-size} applies only to cards. Add {--as-cards}.",
        ),
    ] = None
    deck: Annotated[
        FilePath | None,
        replace(DECK, help="Another deck to play with: a name or a deck file.", main=False),
    ] = None
    seed: Annotated[Seed, Option("Any text. Another seed picks other examples.")] = DEFAULT_SEED

    def deck_meant(self) -> FilePath:
        return self.deck or ("evenquads" if self.game is None else game_named(self.game).deck)

    def foresee(self) -> Iterator[tuple[str, object]]:
        """A game has its own decks, and plays a built-in one by its own rule."""
        yield "chosen", (chosen := choose_deck(self.deck_meant()))
        if self.game is not None:
            game = game_named(self.game)
            choices: Scope = {"deck": decks_for(game)}
            if not chosen.is_file:
                choices |= {"rule": ()} if game.any_deck else {"rule": (), "empty_card": ()}
            yield "choices", choices


class RulesResult(Printable):
    """A game's rules, ready to save. A score sheet is written beside them as NAME-scores."""

    companions = ("-scores",)

    def __init__(self, book: Rulebook, look: Look, shape: CardShape | None, seed: str) -> None:
        self._book, self._look, self._seed = book, look, seed
        self.game = book.game.name
        self.title = look.say(book.game.title)
        deck = "" if book.deck.name == book.game.deck else f"-{book.deck.name}"
        self.stem = f"{self.game}{deck}-rules" + "-cards" * bool(shape)
        if shape:
            from deckgen.pages.cards.cut_sheets import card_sheets, how_to_print

            cards = card_symbols(book, shape, look)
            self._pages = card_sheets(cards, shape, look, self.title)
            made = Message(
                "{cards:# card|# cards} on {sheets:# sheet|# sheets} of {paper}",
                cards=len(cards),
                sheets=len(self._pages),
                paper=look.paper.name,
            )
            self.summary = joined([self._with_scores(made), how_to_print(None)])
        else:
            self._pages = rules_sheet(book, look)
            made = Message(
                "{pages:# page|# pages} of {paper}", pages=len(self._pages), paper=look.paper.name
            )
            self.summary = self._with_scores(made)

    def _with_scores(self, pages: str) -> str:
        if self._book.game.score_sheet:
            return Message("{pages}, and a score sheet.", pages=pages)
        return Message("{pages}.", pages=pages)

    def documents(self) -> Iterator[tuple[str, Printout]]:
        look, game = self._look, self._book.game
        yield "", Printout(self._pages, self.title, dpi=look.dpi)
        if game.score_sheet:
            pages = score_pages(game, look)
            yield "-scores", Printout(pages, self.title, dpi=look.dpi)

    def data(self) -> dict[str, Any]:
        look = self._look.in_language(ENGLISH)
        book = rulebook(self._book.game, deck_in_words(self._book.deck, look), self._seed)
        say = look.say
        fewest, most = book.game.players
        return {
            "game": self.game,
            "title": say(book.game.title),
            "deck": book.deck.name,
            "summary": say(book.game.summary),
            "players": {"fewest": fewest, "most": most},
            "credit": say(book.game.credit) or None,
            "sections": [
                {"name": s.name, "heading": say(s.heading), "text": say(s.text).split("\n\n")}
                for s in book.sections
            ],
            "examples": [self._example(e, look) for s in book.sections for e in s.examples],
        }

    def _example(self, example: Example, look: Look) -> dict[str, Any]:
        deck = self._book.deck
        cards = [deck.data(cell.card) for cell in example.figure.cells if cell.card is not None]
        data = {"fits": example.fits, "reason": look.say(example.reason), "cards": cards}
        if example.symbol and is_spot(deck):
            data["symbol"] = deck.symbols[example.symbol.cells[0].card or 0].name
        return data


@job(RulesOptions)
def rules(options: RulesOptions) -> RulesResult:
    """A game's rules on one page, or on cards to keep with the deck.

    They show the set-up, examples and non-examples. A game that needs a score sheet gets one.
    'deckgen list games' names the games.

      deckgen rules quad-collector
      deckgen rules tower --as-cards
      deckgen rules quad-lists --theme mono --paper a4
      deckgen rules --deck my-deck.toml
    """
    look = open_look(options)
    game = None if options.game is None else game_named(options.game)
    deck = open_deck(options.deck_meant(), options, look)
    if game is None:
        game = game_for(deck)
    else:
        deck = deck_in_play(game, deck, options, look)
    with blaming("card_size"):
        shape = units.card_size(options.card_size or deck.size) if options.as_cards else None
    seed = str(options.seed)
    return RulesResult(rulebook(game, deck, seed), look, shape, seed)
