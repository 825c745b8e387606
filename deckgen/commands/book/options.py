"""The options of `deckgen book`, and those that each part of a recipe takes."""

from collections.abc import Iterator, Mapping
from dataclasses import KW_ONLY, dataclass, replace
from typing import Annotated, Any, ClassVar, Literal

from deckgen import limits
from deckgen.engine.settings import Difficulty
from deckgen.errors import OptionError, blaming, unknown
from deckgen.inputs.classes import ClassChoice
from deckgen.inputs.common import DECK, DeckChoice, PageOptions
from deckgen.inputs.figures import FigureOptions
from deckgen.inputs.forms import ON_SLIDES, SLIDES
from deckgen.inputs.lessons import LESSONS
from deckgen.inputs.links import QR
from deckgen.inputs.points import POINTS
from deckgen.inputs.puzzles import PuzzleSettings
from deckgen.inputs.sheets import RunOptions
from deckgen.messages import Message, joined
from deckgen.options import FilePath, Length, Option, Seed, Unless, changed, fields_of
from deckgen.readers.toml.recipe import Recipe, read_recipe

_READY_MADE = Unless(
    lambda recipe: recipe.lesson,
    to="a ready-made book, whose text is written for its own decks and puzzles. Run "
    "'deckgen book {recipe.lesson} --save-recipe mine.toml' for a copy to change",
)
_NO_PUZZLES = Unless(
    lambda recipe: all(section.content != "puzzle" for section in recipe.sections),
    to="a recipe without puzzles",
)
_PAPERBACK = Unless(lambda paperback: paperback, to="{--paperback}")
_PAGE = {field.name: field.option for field in fields_of(PageOptions)}

# None means that the recipe decides, so that any value that is typed can override it.
_Seed = Annotated[
    Seed | None, Option("Any text. The same seed gives the same puzzles; by default a fresh one.")
]
_Explain = Annotated[
    Literal["words", "algebra"] | None,
    Option("How answers are explained. Algebra adds the vectors, their sum and the grid."),
]


@dataclass(frozen=True, kw_only=True)
class AnswerOptions:
    """What a section of puzzles may decide for itself, or take from the book."""

    explain: _Explain = None
    compact_key: Annotated[bool | None, Option("Answers of one line each, without pictures.")] = (
        None
    )
    hints: Annotated[
        bool | None,
        Option("Hints in the guide, as by default; for a class set, in a file of their own."),
    ] = None
    codes: Annotated[
        bool | None,
        Option("Print the puzzles' codes on the handout, as by default for one reader."),
    ] = None


@dataclass(frozen=True, kw_only=True)
class BookSettings(AnswerOptions, ClassChoice):
    """What both the command line and the top of a recipe may set."""

    booklet: Annotated[
        bool | None, Option("Half-size pages, in the order for folding.", main=True)
    ] = None
    large_print: Annotated[bool | None, Option("Larger type and cards.", main=True)] = None
    cover: Annotated[bool | None, Option("Start with a cover, as by default, or do without.")] = (
        None
    )
    points: Annotated[str | float | None, POINTS, _NO_PUZZLES] = None
    qr: Annotated[str | None, QR, _NO_PUZZLES] = None
    author: Annotated[
        str | None,
        Option("A paperback's author, for its cover and its first pages.", "NAME", main=True),
    ] = None
    seed: _Seed = None
    paper: Annotated[str | None, _PAGE["paper"]] = None
    theme: Annotated[FilePath | None, _PAGE["theme"]] = None
    lang: Annotated[FilePath | None, _PAGE["lang"]] = None
    templates: Annotated[FilePath | None, _PAGE["templates"]] = None
    font: Annotated[FilePath | None, _PAGE["font"]] = None
    dpi: Annotated[int | None, _PAGE["dpi"]] = None


@dataclass(frozen=True)
class BookOptions(BookSettings):
    UNLESS: ClassVar = {
        **dict.fromkeys(("booklet", "points", "roster", "variants"), (ON_SLIDES, _PAPERBACK)),
        **dict.fromkeys(("large_print", "cover"), ON_SLIDES),
        "author": Unless(
            lambda paperback: not paperback,
            says="{--author} is for a paperback. Add {--paperback}.",
        ),
    }

    book: Annotated[
        FilePath,
        Option(
            "A ready-made book's name, or a recipe file.",
            metavar="BOOK",
            main=True,
            suggest=lambda: LESSONS,
            file="toml",
        ),
    ] = "starter"
    _: KW_ONLY
    slides: Annotated[bool, SLIDES] = False
    paperback: Annotated[
        bool,
        Option(
            "A paperback to print on demand, 6x9in unless you give a paper: its pages and cover.",
            main=True,
        ),
        ON_SLIDES,
    ] = False
    title: Annotated[str | None, Option("The title, in place of the recipe's.")] = None
    deck: Annotated[
        FilePath | None,
        replace(DECK, help="With your own recipe: a deck in place of its own.", main=False),
        _READY_MADE,
    ] = None
    difficulty: Annotated[
        Difficulty | None,
        Option("One difficulty for all the puzzles, in place of each section's own."),
        _NO_PUZZLES,
    ] = None
    count: Annotated[
        int | None,
        Option("With your own recipe: the puzzles in each section.", least=1, limit=limits.PUZZLES),
        _READY_MADE,
        _NO_PUZZLES,
    ] = None
    save_recipe: Annotated[
        FilePath | None,
        Option("Write the recipe to a new file, to make it your own.", metavar="FILE.toml"),
    ] = None
    save_templates: Annotated[
        FilePath | None,
        Option(
            Message("Write all the built-in wording to a folder, for {--templates}."), metavar="DIR"
        ),
    ] = None
    save_language: Annotated[
        FilePath | None,
        Option(
            Message("Write the language of {--lang} to a folder, to correct it or start another."),
            metavar="DIR",
        ),
    ] = None

    def foresee(self) -> Iterator[tuple[str, object]]:
        recipe = open_recipe(self.book)
        yield "recipe", recipe
        typed = {field.name: getattr(self, field.name) for field in changed(self, ClassChoice)}
        stored = {} if self.slides or self.paperback else among(recipe.options, ClassChoice)
        if typed.keys() & {"roster", "variants"}:
            stored |= {"roster": None, "variants": None}
        yield "class_set", ClassChoice(**stored | typed)


@dataclass(frozen=True, kw_only=True)
class DeckKeys(DeckChoice):
    deck: Annotated[FilePath | None, DECK] = None


@dataclass(frozen=True, kw_only=True)
class FigureKeys(FigureOptions, DeckKeys):
    pass


@dataclass(frozen=True, kw_only=True)
class ExampleKeys(PuzzleSettings, DeckKeys):
    seed: _Seed = None
    explain: _Explain = None


@dataclass(frozen=True, kw_only=True)
class PuzzleKeys(RunOptions, AnswerOptions, DeckKeys):
    card_width: Annotated[Length | None, Option("How wide the puzzles' cards are drawn.")] = None
    seed: _Seed = None


@dataclass(frozen=True, kw_only=True)
class TopKeys(BookSettings, PuzzleKeys):
    pass


KEYS: dict[str, type] = {
    "": TopKeys,
    "rules": DeckKeys,
    "figure": FigureKeys,
    "example": ExampleKeys,
    "puzzle": PuzzleKeys,
}


def open_recipe(book: FilePath) -> Recipe:
    """A ready-made book's recipe by name, or a user's by its file."""
    with blaming("book"):
        if not str(book).lower().endswith(".toml"):
            name = "-".join(str(book).lower().replace("_", " ").split())
            if name not in LESSONS:
                advice = Message("A recipe ends in .toml.")
                raise OptionError(joined([unknown(Message("book"), book, LESSONS), advice]))
            book = LESSONS[name].path
        recipe = read_recipe(book, KEYS)
        if recipe.lesson:
            return replace(recipe, lesson=recipe.table.choice("lesson", LESSONS))
        return recipe


def among(values: Mapping[str, Any], declared: type) -> dict[str, Any]:
    """The values that are options of this dataclass."""
    names = {field.name for field in fields_of(declared)}
    return {name: value for name, value in values.items() if name in names}
