"""A book as slides or as a paperback."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from deckgen import report
from deckgen.commands.book.options import BookOptions, TopKeys
from deckgen.handouts.forms import Form, as_paperback, as_slides
from deckgen.inputs.classes import ClassChoice
from deckgen.messages import Message
from deckgen.options import fields_of
from deckgen.pages.book.handout import Sizing
from deckgen.pages.look import Look
from deckgen.pages.paperback import printer
from deckgen.readers.toml.recipe import Recipe


def for_form(recipe: Recipe, options: BookOptions) -> Recipe:
    """The recipe without what it says of handouts, so that one recipe serves every form."""
    if not (options.slides or options.paperback):
        return recipe
    gone = {"booklet", "points", *(field.name for field in fields_of(ClassChoice))}
    kept = {name: value for name, value in recipe.options.items() if name not in gone}
    usual = {"paper": printer.USUAL_TRIM, "codes": "qr" in kept} if options.paperback else {}
    sections = tuple(
        replace(s, options={k: v for k, v in s.options.items() if k != "points"})
        for s in recipe.sections
    )
    return replace(recipe, options=usual | kept, sections=sections)


def open_form(
    options: BookOptions, keys: TopKeys, sizings: Sequence[Sizing], look: Look
) -> Form | None:
    """`look` has the scale of the book's type."""
    if not options.paperback:
        return Form("slides", as_slides) if options.slides else None
    printer.check_trim(look.paper)
    author = " ".join((keys.author or "").split())
    if not author:
        report.note(Message("The book has no author and no copyright line. Add {--author:NAME}."))
    draw = partial(
        as_paperback,
        sizings=sizings,
        scale=look.scale,
        author=author,
        hints=bool(keys.hints),
        has_cover=options.cover is not False,
    )
    return Form("paperback", draw)
