"""Opening a book's recipe, and putting the command line's options into it."""

from dataclasses import replace
from typing import TypeVar

from deckgen.commands.book.options import FOR_OWN_RECIPES, KEYS, BookOptions, BookSettings
from deckgen.errors import OptionError, blaming, unknown
from deckgen.inputs.common import DeckChoice
from deckgen.inputs.lessons import LESSONS
from deckgen.options import FilePath, changed, fields_of, refuse_unused
from deckgen.readers.toml.recipe import Recipe, Section, read_recipe

Part = TypeVar("Part", Recipe, Section)


def open_recipe(book: FilePath) -> Recipe:
    """A ready-made book's recipe by name, or a user's by its file."""
    with blaming("book"):
        if not str(book).lower().endswith(".toml"):
            name = "-".join(str(book).lower().replace("_", " ").split())
            if name not in LESSONS:
                raise OptionError(f"{unknown('book', book, LESSONS)} A recipe ends in .toml.")
            book = LESSONS[name].path
        recipe = read_recipe(book, KEYS)
        if recipe.lesson:
            return replace(recipe, lesson=recipe.table.choice("lesson", LESSONS))
        return recipe


def overridden(recipe: Recipe, options: BookOptions) -> Recipe:
    """The recipe with the command line's options in place of its own."""
    given = [f for f in changed(options) if f.name in (*FOR_OWN_RECIPES, "difficulty")]
    if recipe.lesson:
        why = (
            "a ready-made book, whose text is written for its own decks and puzzles. Run "
            f"'deckgen book {recipe.lesson} --save-recipe mine.toml' for a copy to change"
        )
        refuse_unused([f for f in given if f.name in FOR_OWN_RECIPES], why)
    if all(section.content != "puzzle" for section in recipe.sections):
        refuse_unused([f for f in given if f.name != "deck"], "a recipe without puzzles")
    typed = {f.name: getattr(options, f.name) for f in (*given, *changed(options, BookSettings))}
    gone = set(typed)
    if "roster" in typed or "variants" in typed:
        gone |= {"roster", "variants", *("name_column", "id_column") * ("variants" in typed)}
    if typed.get("deck") not in (None, recipe.options.get("deck")):
        gone |= {field.name for field in fields_of(DeckChoice)}

    def without(part: Part, names: set[str]) -> Part:
        values = {k: v for k, v in part.table.values.items() if k.replace("-", "_") not in names}
        kept = {name: value for name, value in part.options.items() if name not in names}
        return replace(part, table=replace(part.table, values=values), options=kept)

    top = without(recipe, gone)
    return replace(
        top,
        title=options.title or top.title,
        options={**top.options, **typed},
        # A section's own seed is there to keep its puzzles, whatever the book's.
        sections=tuple(without(section, gone - {"seed"}) for section in top.sections),
    )
