"""A recipe's sections made ready: each with its deck and options, and able to deal puzzles."""

from collections import Counter
from collections.abc import Container, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass, replace
from functools import cache
from typing import TYPE_CHECKING, Any

from deckgen import report, units
from deckgen.commands.book.options import KEYS, FigureKeys, PuzzleKeys, among
from deckgen.commands.puzzle import deck_for
from deckgen.commands.show import cards_figure
from deckgen.decks.model import Deck
from deckgen.engine import registry
from deckgen.engine.model import Kind, Puzzle
from deckgen.engine.runs import generate
from deckgen.engine.settings import Settings
from deckgen.errors import OptionError, blaming, listed
from deckgen.inputs.common import DeckChoice, open_deck
from deckgen.layout.flow import Block
from deckgen.options import changed
from deckgen.pages.look import Look
from deckgen.readers.toml.recipe import Recipe, Section, located
from deckgen.rng import Rng

if TYPE_CHECKING:
    from deckgen.decks.spot import SpotDeck

USUAL_DECK = "evenquads"
_USUAL_CARD = 17
_CARD_WIDTHS = (10, 40)


@dataclass(frozen=True, eq=False)
class Chapter:
    section: Section
    recipe: Recipe
    title: str
    deck: "Deck | SpotDeck | None" = None
    drawn: Sequence[Block] = ()
    """Its rules, or its figure."""
    kind: Kind | None = None
    keys: PuzzleKeys = PuzzleKeys()  # noqa: RUF009 - it is frozen
    identity: str = ""
    """What its puzzles follow from, beside the seed. No other section has a part in it."""
    card: float = 0
    """How wide its puzzles' cards are, room permitting."""
    example: Puzzle | None = None

    @property
    def count(self) -> int:
        return self.keys.count if self.section.content == "puzzle" else 0

    @property
    def has_algebra(self) -> bool:
        return self.keys.explain == "algebra"

    def located(self) -> AbstractContextManager[None]:
        return located(self.section.table, self.section.content, self.recipe.table)

    def deal(self, seed: str, reader: str, look: Look, avoid: Container[str] = ()) -> list[Puzzle]:
        assert self.kind and self.deck
        keys = self.keys
        rng = Rng(seed if keys.seed is None else keys.seed, reader, self.identity)
        with self.located():
            return generate(self.kind, self.deck, keys, keys.count, rng, avoid, look.dress)


def chapters_of(recipe: Recipe, seed: str, look: Look) -> list[Chapter]:
    if "deck" not in recipe.options:
        for name in among(recipe.options, DeckChoice):
            advice = "It says which cards the default deck has. Add 'deck' beside it."
            raise recipe.table.error(name.replace("_", "-"), advice)
    opener = _Opener(recipe, look)
    chapters, twins = [], Counter[str]()
    for section in recipe.sections:
        with located(section.table, section.content, recipe.table):
            chapter = opener.chapter(section)
        twins[chapter.identity] += 1
        chapter = replace(chapter, identity=f"{chapter.identity} {twins[chapter.identity]}")
        if section.content == "example":
            chapter = replace(chapter, example=chapter.deal(seed, "", look)[0])
        chapters.append(chapter)
    return chapters


def deal_all(chapters: Sequence[Chapter], seed: str, reader: str, look: Look) -> list[Puzzle]:
    """One reader's puzzles. None is there twice, or is a worked example."""
    puzzles: list[Puzzle] = []
    seen = {chapter.example.code for chapter in chapters if chapter.example}
    for chapter in chapters:
        if chapter.count:
            dealt = chapter.deal(seed, reader, look, seen)
            seen.update(puzzle.code for puzzle in dealt)
            puzzles += dealt
    return puzzles


def dealt_out(
    chapters: Sequence[Chapter], puzzles: Sequence[Puzzle]
) -> Iterator[tuple[Chapter, int, Sequence[Puzzle]]]:
    """Each chapter, with the number of its first puzzle and its share of a reader's puzzles."""
    start = 0
    for chapter in chapters:
        yield chapter, start + 1, puzzles[start : start + chapter.count]
        start += chapter.count


def topics(chapters: Sequence[Chapter]) -> list[list[Chapter]]:
    """A section without a title carries on the one before it."""
    found: list[list[Chapter]] = []
    for chapter in chapters:
        if chapter.title or not found:
            found.append([])
        found[-1].append(chapter)
    return found


def titled(chapters: Sequence[Chapter], puzzles: Sequence[Puzzle], look: Look) -> list[Chapter]:
    """Puzzles go under their kind's title, unless they carry on under one of the recipe's."""
    done, last, is_own = [], "", False
    for chapter, _, share in dealt_out(chapters, puzzles):
        puzzle = share[0] if share else chapter.example
        if chapter.title:
            last, is_own = chapter.title, bool(chapter.section.title)
        elif puzzle and not is_own and (title := look.say(puzzle.instructions().title)) != last:
            chapter, last = replace(chapter, title=title), title
        done.append(chapter)
    return done


class _Opener:
    def __init__(self, recipe: Recipe, look: Look) -> None:
        self.recipe, self.look = recipe, look
        # A user's own deck is slow to read, and sections that share one share its drawings.
        self.deck = cache(lambda name, choice: open_deck(name, choice, look))
        self.deck_for = cache(
            lambda kind, name, choice, level: deck_for(kind, name, choice, look, level)
        )

    def chapter(self, section: Section) -> Chapter:
        chapter = Chapter(section, self.recipe, section.title)
        if section.content is None:
            return chapter
        values = self._values(section)
        choice = DeckChoice(**among(values, DeckChoice))
        if section.content == "rules":
            return self._rules(chapter, values, choice)
        if section.content == "figure":
            deck, keys = self.deck(values.get("deck", USUAL_DECK), choice), FigureKeys(**values)
            _, figure = cards_figure(section.subject, deck, keys, replace(self.look, scale=1))
            return replace(chapter, deck=deck, drawn=[figure])
        kind = registry.kind_named(section.subject[0])
        level = values.get("difficulty") if kind.spot_orders else None
        deck = self.deck_for(kind, values.get("deck"), choice, level)
        return self._puzzles(chapter, kind, deck, values)

    def _values(self, section: Section) -> dict[str, Any]:
        defaults = dict(self.recipe.options)
        defaults.pop("seed", None)
        if section.options.get("deck", defaults.get("deck")) != defaults.get("deck"):
            # Such options as `order` say which cards the default deck has, and no other.
            defaults = {k: v for k, v in defaults.items() if k not in among(defaults, DeckChoice)}
        return among({**defaults, **section.options}, KEYS[section.content or ""])

    def _rules(self, chapter: Chapter, values: Mapping[str, Any], choice: DeckChoice) -> Chapter:
        """The default deck serves if the game can be played with it, and else the game's own."""
        from deckgen.commands.rules import deck_in_play, rules_blocks
        from deckgen.games.catalog import game_named

        section, look = chapter.section, self.look
        game, deck = game_named(section.subject[0]), None
        if "deck" in values:
            try:
                deck = deck_in_play(game, self.deck(values["deck"], choice), choice, look)
            except OptionError:
                if "deck" in section.options:
                    raise
        if deck is None:
            own = DeckChoice(**among(section.options, DeckChoice))
            deck = deck_in_play(game, self.deck(game.deck, own), own, look)
        drawn = rules_blocks(game, deck, look)
        return replace(chapter, title=section.title or look.say(game.title), deck=deck, drawn=drawn)

    def _puzzles(
        self, chapter: Chapter, kind: Kind, deck: "Deck | SpotDeck", values: dict[str, Any]
    ) -> Chapter:
        section = chapter.section
        own = among(section.options, Settings)
        taken = registry.choices(kind, deck, Settings(**own))
        for name in among(values, Settings):
            # A default is for the kinds that have a use for it.
            if name not in own and ("from_" in own or name not in taken):
                del values[name]
        level = values.get("difficulty")
        if "difficulty" not in own and level and level not in (taken["difficulty"] or ()):
            if not self.recipe.lesson:
                report.note(f"{section.table.where()}: these puzzles have no level '{level}'.")
            del values["difficulty"]
        if "from_" in own and "count" not in section.options:
            values.pop("count", None)
        keys = PuzzleKeys(**values)
        if keys.explain == "algebra" and keys.compact_key:
            raise OptionError("A compact key has no room for algebra. Choose one.", "explain")
        if section.options.get("explain") == "algebra" and not isinstance(deck, Deck):
            raise OptionError(f"{deck.name} cards are not vectors to add.", "explain")
        sizes = [(f.key, getattr(keys, f.name)) for f in changed(keys, Settings)]
        what = (section.content, kind.name, deck.name, keys.count, sizes, section.title)
        identity, card = section.name or str(what), self._card(section, keys)
        return replace(chapter, deck=deck, kind=kind, keys=keys, identity=identity, card=card)

    def _card(self, section: Section, keys: PuzzleKeys) -> float:
        if keys.per_page and "card_width" in section.options:
            raise OptionError("per-page sets the size of the cards. Give just one.", "card_width")
        if keys.card_width is None:
            return _USUAL_CARD * self.look.scale
        with blaming("card_width"):
            width = units.length(keys.card_width)
            if not _CARD_WIDTHS[0] <= width <= _CARD_WIDTHS[1]:
                raise OptionError(f"A puzzle's cards are {listed(_CARD_WIDTHS, 'to')} mm wide.")
        return width * self.look.scale
