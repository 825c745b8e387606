"""Putting the command line's options into a book's recipe."""

from dataclasses import replace
from typing import TypeVar

from deckgen.commands.book.options import BookOptions, BookSettings
from deckgen.inputs.common import DeckChoice
from deckgen.options import changed, fields_of, refuse_inapplicable
from deckgen.readers.toml.recipe import Recipe, Section

Part = TypeVar("Part", Recipe, Section)


def overridden(recipe: Recipe, options: BookOptions) -> Recipe:
    """The recipe with the command line's options in place of its own."""
    refuse_inapplicable(options, recipe=recipe)
    given = [f for f in changed(options) if f.name in ("deck", "count", "difficulty")]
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
