"""A recipe made ready: its outline, its sizes on paper, and how each section deals its puzzles."""

from collections import Counter
from collections.abc import Callable, Container, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache, partial
from typing import TYPE_CHECKING, Any

from deckgen import report, units
from deckgen.art.faces import DEFAULT_SEED
from deckgen.commands.book.options import KEYS, FigureKeys, PuzzleKeys, among
from deckgen.decks.families import is_spot
from deckgen.decks.model import AnyDeck
from deckgen.document.links import Links
from deckgen.document.model import Detail, GameRules, Illustration, Prompt, Prose, WorkedExample
from deckgen.document.outline import Chapter, Exercises, Outline
from deckgen.engine import registry
from deckgen.engine.model import Kind, Puzzle
from deckgen.engine.runs import generate
from deckgen.engine.settings import Level
from deckgen.errors import OptionError, blaming
from deckgen.inputs.classes import ClassChoice
from deckgen.inputs.common import DeckChoice, open_deck
from deckgen.inputs.figures import open_figure
from deckgen.inputs.links import open_links
from deckgen.inputs.points import open_points
from deckgen.inputs.puzzles import PuzzleSettings
from deckgen.inputs.sheets import deck_for, rising_decks
from deckgen.messages import Message
from deckgen.options import changed
from deckgen.pages.book.handout import Sizing
from deckgen.pages.look import Look
from deckgen.readers.toml.recipe import Recipe, RecipeSection, located
from deckgen.rng import Rng

if TYPE_CHECKING:
    from deckgen.games.rulebook import Rulebook

_USUAL_DECK = "evenquads"
_CARD_WIDTHS = (10, 40)

Deal = Callable[[str, Container[str]], list[Puzzle]]
"""A section's puzzles for a reader's key, without those of some codes."""


@dataclass(frozen=True)
class Book:
    outline: Outline
    sizings: Sequence[Sizing]
    deals: Sequence[Deal]

    def deal(self, reader: str) -> list[Puzzle]:
        """One reader's puzzles. None is there twice, or is a worked example."""
        puzzles: list[Puzzle] = []
        seen = {c.example.puzzle.code for c in self.outline.chapters if c.example}
        for deal in self.deals:
            dealt = deal(reader, seen)
            seen.update(puzzle.code for puzzle in dealt)
            puzzles += dealt
        return puzzles


def open_book(recipe: Recipe, seed: str, look: Look) -> Book:
    if "deck" not in recipe.options:
        for name in among(recipe.options, DeckChoice):
            advice = Message("It says which cards the default deck has. Add 'deck' beside it.")
            raise recipe.table.error(name.replace("_", "-"), advice)
    opener, opened = _Opener(recipe, seed, look), []
    for section in recipe.sections:
        with located(section.table, section.content, recipe.table):
            opened.append(opener.chapter(section))
    notes = Prose(recipe.notes, blame=partial(located, recipe.table, "notes"))
    outline = Outline(
        recipe.title,
        [chapter for chapter, _ in opened],
        opener.decks or [opener.deck(_USUAL_DECK, DeckChoice())],
        seed,
        subtitle=recipe.subtitle,
        summary=recipe.summary,
        notes=notes if recipe.notes else None,
        blame=partial(located, recipe.table, None),
    )
    return Book(outline, [sizing for _, sizing in opened], opener.deals)


def _words_of(section: RecipeSection) -> Chapter:
    blame = partial(located, section.table, None)
    return Chapter(
        section.title,
        [Prose(section.text, blame=blame)] if section.text else [],
        section.instructions,
        lines=section.lines,
        new_page=section.new_page,
        minutes=section.minutes,
        notes=Prose(section.notes, blame=blame) if section.notes else None,
        prompts=[Prompt(q.ask, q.expect, blame=blame) for q in section.questions],
        blame=blame,
    )


class _Opener:
    """Opens one section after another, and gathers their decks and deals."""

    def __init__(self, recipe: Recipe, seed: str, look: Look) -> None:
        self.recipe, self.seed, self.look = recipe, seed, look
        self.decks: list[AnyDeck] = []
        self.deals: list[Deal] = []
        self._twins = Counter[str]()
        # A user's own deck is slow to read, and sections that share one share its drawings.
        self.deck = cache(lambda name, choice: open_deck(name, choice, look))
        self.deck_for = cache(
            lambda kind, name, choice, level: deck_for(kind, name, choice, look, level)
        )

    def chapter(self, section: RecipeSection) -> tuple[Chapter, Sizing]:
        chapter = _words_of(section)
        if section.content is None:
            return chapter, Sizing()
        values = self._values(section)
        choice = DeckChoice(**among(values, DeckChoice))
        blame = partial(located, section.table, section.content, self.recipe.table)
        if section.content == "rules":
            book = self._rulebook(section, values, choice)
            self.decks.append(book.deck)
            return replace(
                chapter, opening=[*chapter.opening, GameRules(book, blame=blame)]
            ), Sizing()
        if section.content == "figure":
            # A figure's own `columns` are not those of a word list, which the book may give.
            own = dict(section.options)
            columns = own.pop("columns", None)
            values = self._values(replace(section, options=own))
            choice = DeckChoice(**among(values, DeckChoice))
            deck = self.deck(values.get("deck", _USUAL_DECK), choice)
            self.decks.append(deck)
            _, cards, width = open_figure(
                section.subject, deck, FigureKeys(**values | {"columns": columns})
            )
            cards = replace(cards, blame=blame)
            picture = Illustration(section.text, cards, section.caption, blame=chapter.blame)
            return replace(chapter, opening=[picture]), Sizing(width)
        kind = registry.kind_named(section.subject[0])
        level = values.get("difficulty") if kind.spot_orders else None
        deck = self.deck_for(kind, values.get("deck"), choice, level)
        self.decks.append(deck)
        keys = self._puzzle_keys(section, kind, deck, values)
        decks = rising_decks(kind, values.get("deck"), choice, self.look, keys.difficulty)
        sizing, deal = _sizing(section, keys), self._deal(section, kind, deck, keys, decks)
        if section.content == "example":
            example = WorkedExample(deal("", ())[0], keys.explain == "algebra", blame=chapter.blame)
            return replace(chapter, example=example), sizing
        self.deals.append(deal)
        detail: Detail = "brief" if keys.compact_key else keys.explain or "words"
        links = self._links(keys, deck)
        hints = keys.hints is not False
        exercises = Exercises(keys.count, detail, hints, keys.codes, links, blame=blame)
        exercises = replace(exercises, points=open_points(keys.points))
        return replace(chapter, exercises=exercises), sizing

    def _links(self, keys: PuzzleKeys, deck: AnyDeck) -> Links | None:
        is_class = ClassChoice(**among(self.recipe.options, ClassChoice)).is_asked
        has_codes = not is_class if keys.codes is None else keys.codes
        return open_links(self.recipe.options.get("qr"), has_codes, deck, self.look)

    def _values(self, section: RecipeSection) -> dict[str, Any]:
        defaults = dict(self.recipe.options)
        defaults.pop("seed", None)
        if section.options.get("deck", defaults.get("deck")) != defaults.get("deck"):
            # Such options as `order` say which cards the default deck has, and no other.
            defaults = {k: v for k, v in defaults.items() if k not in among(defaults, DeckChoice)}
        return among({**defaults, **section.options}, KEYS[section.content or ""])

    def _rulebook(
        self, section: RecipeSection, values: Mapping[str, Any], choice: DeckChoice
    ) -> "Rulebook":
        """The default deck serves if the game can be played with it, and else the game's own."""
        from deckgen.games.catalog import game_named
        from deckgen.games.rulebook import rulebook
        from deckgen.inputs.games import deck_in_play

        game, deck, look = game_named(section.subject[0]), None, self.look
        if "deck" in values:
            try:
                deck = deck_in_play(game, self.deck(values["deck"], choice), choice, look)
            except OptionError:
                if "deck" in section.options:
                    raise
        if deck is None:
            own = DeckChoice(**among(section.options, DeckChoice))
            deck = deck_in_play(game, self.deck(game.deck, own), own, look)
        return rulebook(game, deck, DEFAULT_SEED)

    def _puzzle_keys(
        self, section: RecipeSection, kind: Kind, deck: AnyDeck, values: dict[str, Any]
    ) -> PuzzleKeys:
        own = among(section.options, PuzzleSettings)
        taken = registry.choices(kind, deck, PuzzleSettings(**own))
        for name in among(values, PuzzleSettings):
            # A default is for the kinds that have a use for it.
            if name not in own and ("from_" in own or name not in taken):
                del values[name]
        level = values.get("difficulty")
        if "difficulty" not in own and level and level not in (taken["difficulty"] or ()):
            if not self.recipe.lesson:
                report.note(
                    Message(
                        "{where}: these puzzles have no level '{level}'.",
                        where=section.table.where(),
                        level=level,
                    )
                )
            del values["difficulty"]
        if "from_" in own and "count" not in section.options:
            values.pop("count", None)
        keys = PuzzleKeys(**values)
        if keys.explain == "algebra" and keys.compact_key:
            raise OptionError(
                Message("A compact key has no room for algebra. Choose one."), "explain"
            )
        if section.options.get("explain") == "algebra" and is_spot(deck):
            raise OptionError(
                Message("{deck} cards are not vectors to add.", deck=deck.name), "explain"
            )
        return keys

    def _deal(
        self,
        section: RecipeSection,
        kind: Kind,
        deck: AnyDeck,
        keys: PuzzleKeys,
        decks: "Mapping[Level, AnyDeck]",
    ) -> Deal:
        """Its puzzles follow from the seed and its identity, whatever the other sections."""
        sizes = [(f.key, getattr(keys, f.name)) for f in changed(keys, PuzzleSettings)]
        what = (section.content, kind.name, deck.name, keys.count, sizes, section.title)
        name = section.name or str(what)
        self._twins[name] += 1
        identity, seed = (
            f"{name} {self._twins[name]}",
            self.seed if keys.seed is None else keys.seed,
        )

        def deal(reader: str, avoid: Container[str]) -> list[Puzzle]:
            rng = Rng(seed, reader, identity)
            with located(section.table, section.content, self.recipe.table):
                return generate(kind, deck, keys, keys.count, rng, avoid, self.look.localize, decks)

        return deal


def _sizing(section: RecipeSection, keys: PuzzleKeys) -> Sizing:
    is_exact = "card_width" in section.options
    if keys.per_page and is_exact:
        raise OptionError(
            Message("per-page sets the size of the cards. Give just one."), "card_width"
        )
    if keys.card_width is None:
        return Sizing(per_page=keys.per_page)
    with blaming("card_width"):
        width = units.length(keys.card_width)
        if not _CARD_WIDTHS[0] <= width <= _CARD_WIDTHS[1]:
            least, most = _CARD_WIDTHS
            raise OptionError(
                Message("A puzzle's cards are {least} to {most} mm wide.", least=least, most=most)
            )
    return Sizing(width, is_exact, keys.per_page)
