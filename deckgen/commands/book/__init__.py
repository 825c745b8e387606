"""`deckgen book`: a whole lesson, for one reader or a class."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import cache, partial
from pathlib import Path
from typing import Any

from deckgen import languages, limits
from deckgen.commands.book.chapters import open_book
from deckgen.commands.book.forms import for_form, open_form
from deckgen.commands.book.options import BookOptions, TopKeys, among, open_recipe
from deckgen.commands.book.recipes import overridden
from deckgen.commands.book.words import note_renamed_colors, worded
from deckgen.document.classes import deal_class
from deckgen.document.guide import guide
from deckgen.document.handout import handout
from deckgen.document.outline import Copy, Outline, with_titles
from deckgen.errors import DeckgenError, OptionError
from deckgen.grammar import ENGLISH, Locale
from deckgen.handouts.class_sets import ClassSet
from deckgen.handouts.forms import puzzles_on, so_many_pages
from deckgen.handouts.results import Handouts
from deckgen.inputs.classes import is_class, read_class
from deckgen.inputs.codes import in_words
from deckgen.inputs.common import PageOptions, open_look
from deckgen.job import job
from deckgen.layout import booklet
from deckgen.layout.page_style import LARGE_PRINT
from deckgen.messages import Message, joined
from deckgen.options import FilePath
from deckgen.pages.book.guide import guide_pages
from deckgen.pages.book.handout import BookPages
from deckgen.pages.look import Look
from deckgen.readers.toml.recipe import Recipe, key_of, located
from deckgen.rng import fresh_seed
from deckgen.scene import Printout


class BookResult(Handouts):
    """A handout, with its guide as NAME-guide. A class set also has NAME-key, as pages and CSV."""

    def __init__(
        self,
        name: str,
        outline: Outline,
        copies: Sequence[Copy],
        look: Look,
        group: ClassSet | None,
        pages: Callable[[Locale], BookPages],
        recipe_in: Callable[[Look], Recipe],
    ) -> None:
        """`pages` is made anew for each drawing, so that a result holds on to none."""
        super().__init__(name, outline, copies, look, group)
        self.title, self._pages, self._recipe_in = outline.title, pages, recipe_in
        self._saved: list[Path] = []
        self.starts: dict[int, int] = {}
        """Once it is drawn as plain pages, the one on which each chapter starts."""

    def data(self) -> dict[str, Any]:
        english = self._recipe_in(self._look.in_language(ENGLISH))
        return {"title": english.title} | super().data()

    def _on_paper(self) -> Iterator[tuple[str, Printout]]:
        outline, first, look = self._outline, self._copies[0], self._look
        pages_in = cache(self._pages)
        pages = pages_in(look.locale)
        sample = handout(outline, replace(first, is_large=False), look.say)
        if self._class:
            yield from self._class.handouts(lambda locale: pages_in(locale).printout)
            self.summary = self._class.summary()
            yield from self._class.key_and_hints()
        else:
            whole = pages.printout(sample)
            count = len(whole.pages)
            sheets = Message("{count:# sheet|# sheets}", count=count // 2)
            size = puzzles_on(self.puzzles, sheets if pages.is_booklet else so_many_pages(count))
            self.summary = Message(
                "{pages} of {paper}, and the leader's guide.", pages=size, paper=look.paper.name
            )
            yield "", whole
        if pages.is_booklet:
            advice = Message("Print the booklet two-sided, flipped on the short edge, and fold it.")
            self.summary = joined([self.summary, advice])
        has_plan = outline.notes or any(c.minutes or c.notes or c.prompts for c in outline.chapters)
        if has_plan or not self._class:
            starts = pages.starts(sample)
            self.starts = {} if pages.is_booklet else starts
            yield "-guide", guide_pages(guide(outline, first, starts, look.say), look)

    def save(self, path: FilePath | None = None) -> list[Path]:
        """After one of the `save_` options, the pages are written only to a given path."""
        return self._saved + (super().save(path) if path is not None or not self._saved else [])

    def _save_sources(
        self,
        recipe: Recipe,
        locale: Locale,
        to_file: FilePath | None,
        to_folder: FilePath | None,
        to_language: FilePath | None,
    ) -> None:
        from deckgen.commands.book.files import save_language, save_recipe, save_templates

        if to_file is not None:
            self._saved += save_recipe(recipe, to_file)
            self.summary = Message("Edit it, then run: deckgen book {file}", file=_shell(to_file))
        if to_folder is not None:
            self._saved += save_templates(to_folder)
            self.summary = Message(
                "Edit them, then add: {--templates:{folder}}", folder=_shell(to_folder)
            )
        if to_language is not None:
            self._saved += save_language(locale.code, to_language)
            is_name = languages.is_name(str(to_language))
            folder = _shell(f"./{to_language}" if is_name else to_language)
            self.summary = Message("Edit them, then add: {--lang:{folder}}", folder=folder)


@job(BookOptions)
def book(options: BookOptions) -> BookResult:
    """Make a whole lesson: a handout, and a leader's guide with the plan, answers and hints.

    BOOK is a ready-made one ('deckgen list books') or your own recipe, a short TOML file. Options
    given here override the recipe's. With --roster or --variants each student gets other puzzles,
    and you get one marking key.

      deckgen book starter
      deckgen book starter --difficulty easy --large-print
      deckgen book set-club --booklet --paper a4
      deckgen book starter --slides
      deckgen book puzzle-book --paperback --author "A. Puzzler"
      deckgen book starter --save-recipe monday.toml
      deckgen book monday.toml --roster class.csv --no-cover
    """
    recipe = overridden(open_recipe(options.book), options)
    try:
        look = open_look(PageOptions(**among(for_form(recipe, options).options, PageOptions)))
        note_renamed_colors(recipe, look)
        result = _dealt(partial(worded, for_form(recipe, options)), look, options)
    except DeckgenError as error:
        if key_of(error) not in recipe.table.values:
            raise
        with located(recipe.table, None):
            raise
    targets = (options.save_recipe, options.save_templates, options.save_language)
    if any(target is not None for target in targets):
        result._save_sources(worded(recipe, look), look.locale, *targets)
    return result


def _dealt(recipe_in: Callable[[Look], Recipe], look: Look, options: BookOptions) -> BookResult:
    """`recipe_in` gives the recipe in a look's words."""
    recipe = recipe_in(look)
    keys = TopKeys(**recipe.options)
    is_booklet, has_cover = bool(keys.booklet), keys.cover is not False
    # The guide keeps the usual paper and type.
    paper = booklet.half(look.paper) if is_booklet else look.paper
    sized = replace(look, scale=LARGE_PRINT if keys.large_print else 1, paper=paper)
    seed = fresh_seed() if keys.seed is None else str(keys.seed)
    opened = open_book(recipe, seed, sized)
    count = sum(c.exercises.count for c in opened.outline.chapters if c.exercises)
    limits.PUZZLES_IN_ALL.check(count, recipe.table.where(), "book")
    if not is_class(keys):
        copies = [Copy(opened.deal(""))]
    elif is_booklet and keys.one_sided:
        raise OptionError(
            Message("A booklet is printed on both sides. Leave out {--one-sided}."), "one_sided"
        )
    elif is_booklet and keys.bubbles:
        raise OptionError(
            Message("A folded booklet cannot be scanned. Leave out {--booklet} or {--bubbles}."),
            "bubbles",
        )
    elif not count:
        raise OptionError(
            Message('A class set needs a section of puzzles, such as puzzle = "find".'), "book"
        )
    else:
        copies = deal_class(read_class(keys, look), count, opened.deal, look.say)
    outline, group = with_titles(opened.outline, copies[0], look.say), None

    def outline_in(its: Look) -> Outline:
        book = open_book(recipe_in(its), seed, sized.in_language(its.locale))
        first = replace(copies[0], puzzles=[in_words(each, its) for each in copies[0].puzzles])
        return with_titles(book.outline, first, its.say)

    if copies[0].is_of_class:
        group = ClassSet(
            outline,
            copies,
            look,
            outline_in,
            per_student=keys.per_student,
            one_sided=keys.one_sided,
            hints=bool(keys.hints),
            xlsx=keys.xlsx,
            bubbles=keys.bubbles,
        )
    drawn = group.sheet_look(sized) if group else sized

    def pages(locale: Locale) -> BookPages:
        its = drawn.in_language(locale)
        return BookPages(opened.sizings, its, has_cover=has_cover, is_booklet=is_booklet)

    name = re.sub(r"[^\w-]+", "-", recipe.table.path.stem).strip("-") or "book"
    result = BookResult(name[:60], outline, copies, look, group, pages, recipe_in)
    return result._in_form(open_form(options, keys, opened.sizings, sized))


def _shell(path: FilePath) -> str:
    return f'"{path}"' if " " in str(path) else str(path)
