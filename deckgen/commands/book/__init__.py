"""`deckgen book`: a whole lesson, for one reader or a class."""

import re
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

from deckgen import limits
from deckgen.commands.book.chapters import Chapter, chapters_of, deal_all, titled
from deckgen.commands.book.guide import guide
from deckgen.commands.book.handout import Handout
from deckgen.commands.book.options import BookOptions, TopKeys, among, open_recipe
from deckgen.commands.book.recipes import overridden
from deckgen.commands.book.words import note_renamed_colors, worded
from deckgen.commands.puzzle.classes import ClassSet, Copy
from deckgen.commands.puzzle.sheets import tag
from deckgen.engine.model import Puzzle
from deckgen.errors import DeckgenError, OptionError
from deckgen.inputs.classes import is_class
from deckgen.inputs.common import PageOptions, open_look
from deckgen.job import job
from deckgen.layout import booklet
from deckgen.options import FilePath
from deckgen.output.results import ONE_EACH, Printable
from deckgen.pages.look import Look
from deckgen.readers.toml.recipe import Recipe, key_of, located
from deckgen.rng import fresh_seed
from deckgen.scene import Printout
from deckgen.wording import plural

_LARGE_PRINT = 1.5
_BOOKLET = 0.88


class BookResult(Printable):
    """A handout, with its guide as NAME-guide. A class set also has NAME-key, as pages and CSV."""

    companions = ("", "-guide", "-key", "-hints", ONE_EACH)

    def __init__(self, recipe: Recipe, options: TopKeys, look: Look) -> None:
        self._recipe, self._options, self._look = recipe, options, look
        self._saved: list[Path] = []
        self.title = recipe.title
        self.seed = fresh_seed() if options.seed is None else str(options.seed)
        self._small = small = _handout_look(look, options)
        self._chapters = chapters_of(recipe, self.seed, small)
        count = sum(chapter.count for chapter in self._chapters)
        limits.PUZZLES_IN_ALL.check(count, recipe.table.where(), "book")
        self._class = None
        if is_class(options):
            _check_class(self._chapters, options)
            self._class = ClassSet(options, look, self.seed, count, self._deal)
        self._copies = self._class.copies if self._class else [Copy(self._deal(""))]
        self._chapters = titled(self._chapters, self._copies[0].puzzles, look)
        self.sheets = tuple(copy.view(look) for copy in self._copies)
        self.puzzles = tuple(puzzle for sheet in self.sheets for puzzle in sheet.puzzles)
        name = re.sub(r"[^\w-]+", "-", recipe.table.path.stem).strip("-") or "book"
        self.stem = f"{name[:60]}-{tag([p for copy in self._copies for p in copy.puzzles])}"

    def _deal(self, reader: str) -> list[Puzzle]:
        return deal_all(self._chapters, self.seed, reader, self._small)

    def data(self) -> dict[str, Any]:
        sheets = [sheet.data() for sheet in self.sheets]
        return {"title": self.title, "seed": self.seed, "sheets": sheets}

    def documents(self) -> Iterator[tuple[str, Printout]]:
        recipe, options, look, sample = self._recipe, self._options, self._look, self._copies[0]
        handout = Handout(
            recipe,
            self._chapters,
            sample,
            self._small,
            has_cover=options.cover is not False,
            is_booklet=bool(options.booklet),
        )
        whole = Printout((), self.title, "short" if options.booklet else None, look.dpi)
        if self._class:
            yield from self._class.documents(whole, handout.pages)
            self.summary = self._class.summary(look.paper.name)
            yield "-key", self._class.key(self.title, look)
            yield from self._class.hints(self.title, look) if options.hints else ()
        else:
            pages = handout.pages(sample)
            size = (
                plural(len(pages) // 2, "sheet") if options.booklet else plural(len(pages), "page")
            )
            puzzles = f"{plural(len(self.puzzles), 'puzzle')} on " if self.puzzles else ""
            self.summary = f"{puzzles}{size} of {look.paper.name}, and the leader's guide."
            yield "", replace(whole, pages=pages)
        if options.booklet:
            self.summary += " Print the booklet two-sided, flipped on the short edge, and fold it."
        has_plan = recipe.notes or any(s.minutes or s.notes or s.questions for s in recipe.sections)
        if has_plan or not self._class:
            yield "-guide", guide(recipe, self._chapters, handout.starts(), sample, self.seed, look)

    def contents(self, stem: str, format: str) -> Iterator[tuple[str, bytes]]:
        yield from super().contents(stem, format)
        if self._class:
            yield from self._class.table(stem, format)

    def save(self, path: FilePath | None = None) -> list[Path]:
        """After `save_recipe` or `save_templates`, the pages are written only to a given path."""
        return self._saved + (super().save(path) if path is not None or not self._saved else [])

    def _save_sources(self, options: BookOptions) -> None:
        from deckgen.commands.book.files import save_recipe, save_templates

        if options.save_recipe is not None:
            self._saved += save_recipe(self._recipe, options.save_recipe)
            self.summary = f"Edit it, then run: deckgen book {_shell(options.save_recipe)}"
        if options.save_templates is not None:
            self._saved += save_templates(options.save_templates)
            self.summary = f"Edit them, then add: --templates {_shell(options.save_templates)}"


@job(BookOptions)
def book(options: BookOptions) -> BookResult:
    """Make a whole lesson: a handout, and a leader's guide with the plan, answers and hints.

    BOOK is a ready-made one ('deckgen list books') or your own recipe, a short TOML file. Options
    given here override the recipe's. With --roster or --variants each student gets other puzzles,
    and you get one marking key.

      deckgen book starter
      deckgen book starter --difficulty easy --large-print
      deckgen book set-club --booklet --paper a4
      deckgen book starter --save-recipe monday.toml
      deckgen book monday.toml --roster class.csv --no-cover
    """
    recipe = overridden(open_recipe(options.book), options)
    try:
        look = open_look(PageOptions(**among(recipe.options, PageOptions)))
        note_renamed_colors(recipe, look)
        recipe = worded(recipe, look)
        result = BookResult(recipe, TopKeys(**recipe.options), look)
    except DeckgenError as error:
        if key_of(error) not in recipe.table.values:
            raise
        with located(recipe.table, None):
            raise
    if options.save_recipe is not None or options.save_templates is not None:
        result._save_sources(options)
    return result


def _handout_look(look: Look, options: TopKeys) -> Look:
    """The guide keeps the usual paper and type."""
    scale = (_LARGE_PRINT if options.large_print else 1) * (_BOOKLET if options.booklet else 1)
    return replace(
        look, scale=scale, paper=booklet.half(look.paper) if options.booklet else look.paper
    )


def _check_class(chapters: list[Chapter], options: TopKeys) -> None:
    if options.booklet and options.one_sided:
        raise OptionError("A booklet is printed on both sides. Leave out --one-sided.", "one_sided")
    if not any(chapter.count for chapter in chapters):
        raise OptionError(
            'A class set needs a section of puzzles, such as puzzle = "find".', "book"
        )


def _shell(path: FilePath) -> str:
    return f'"{path}"' if " " in str(path) else str(path)
