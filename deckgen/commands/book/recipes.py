"""Putting the command line's options into a book's recipe."""

from dataclasses import replace
from typing import TypeVar

from deckgen.commands.book.options import BookOptions, BookSettings
from deckgen.errors import OptionError
from deckgen.inputs.common import DeckChoice
from deckgen.inputs.points import AS_THEY_ARE
from deckgen.messages import Message
from deckgen.options import changed, fields_of, refuse_inapplicable
from deckgen.readers.toml.recipe import Recipe, RecipeSection

Part = TypeVar("Part", Recipe, RecipeSection)


def overridden(recipe: Recipe, options: BookOptions) -> Recipe:
    """The recipe with the command line's options in place of its own."""
    refuse_inapplicable(options, recipe=recipe)
    given = [f for f in changed(options) if f.name in ("deck", "count", "difficulty")]
    typed = {f.name: getattr(options, f.name) for f in (*given, *changed(options, BookSettings))}
    gone = set(typed)
    if options.points == AS_THEY_ARE:
        gone.remove("points")
        typed["points"] = recipe.options.get("points") or AS_THEY_ARE
    if "roster" in typed or "variants" in typed:
        of_roster = ("name_column", "id_column", "section", "by_section")
        gone |= {"roster", "variants", *of_roster * ("variants" in typed)}
    if typed.get("deck") not in (None, recipe.options.get("deck")):
        gone |= {field.name for field in fields_of(DeckChoice)}

    def without(part: Part, names: set[str]) -> Part:
        values = {k: v for k, v in part.table.values.items() if k.replace("-", "_") not in names}
        kept = {name: value for name, value in part.options.items() if name not in names}
        return replace(part, table=replace(part.table, values=values), options=kept)

    def overridden_section(section: RecipeSection) -> RecipeSection:
        # A section's own seed is there to keep its puzzles, whatever the book's.
        section = without(section, gone - {"seed"})
        is_answered = section.content == "puzzle"
        return replace(section, options={**section.options, **yielded}) if is_answered else section

    # A compact key has no room for algebra, so the one that is typed wins over the recipe's.
    # Worked examples are not in the key, and keep theirs.
    yielded: dict[str, object] = {}
    if options.compact_key and options.explain == "algebra":
        raise OptionError(
            Message("{--compact-key} has no room for {--explain:algebra}. Use one or the other."),
            "explain",
        )
    if options.compact_key:
        yielded["explain"] = "words"
    elif options.explain == "algebra":
        yielded["compact_key"] = False
    top = without(recipe, gone)
    return replace(
        top,
        title=options.title or top.title,
        options={**top.options, **typed},
        sections=tuple(map(overridden_section, top.sections)),
    )
