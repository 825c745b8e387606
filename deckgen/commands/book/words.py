"""A recipe's words: a ready-made one's come from its template, in the theme's names for colors."""

import re
from dataclasses import replace
from itertools import count, takewhile
from pathlib import Path

from deckgen import report
from deckgen.decks.catalog import attribute_deck
from deckgen.errors import quoted
from deckgen.messages import Message
from deckgen.options import FilePath
from deckgen.pages.look import Look
from deckgen.readers.toml.recipe import Recipe, RecipeQuestion, RecipeSection
from deckgen.wording import Phrase


def worded(recipe: Recipe, look: Look) -> Recipe:
    """The recipe with a title, and with all that its lesson's template has to say.

    A section named `first-look` takes the blocks first_look_title, first_look_text and so on.
    """
    if not recipe.lesson:
        return replace(recipe, title=recipe.title or recipe.table.path.stem)
    template = f"lessons/{recipe.lesson}"
    blocks = look.wording.blocks(template)
    values = {**_color_words(look), "theme_option": _theme_option(recipe.options.get("theme"))}

    def say(block: str) -> str:
        return look.say(Phrase(template, block, values)) if block in blocks else ""

    def filled(section: RecipeSection) -> RecipeSection:
        start = section.name.replace("-", "_")
        numbers = takewhile(lambda n: f"{start}_ask_{n}" in blocks, count(1))
        asked = (
            RecipeQuestion(say(f"{start}_ask_{n}"), say(f"{start}_expect_{n}")) for n in numbers
        )
        return replace(
            section,
            title=section.title or say(f"{start}_title"),
            text=section.text or say(f"{start}_text"),
            caption=section.caption or say(f"{start}_caption"),
            notes=section.notes or say(f"{start}_notes"),
            questions=section.questions or tuple(q for q in asked if q.ask),
        )

    return replace(
        recipe,
        title=recipe.title or say("title"),
        subtitle=recipe.subtitle or say("subtitle"),
        summary=recipe.summary or say("blurb"),
        notes=recipe.notes or say("notes"),
        sections=tuple(map(filled, recipe.sections)),
    )


def _theme_option(theme: FilePath | None) -> str:
    """What a command in the guide needs, so that its cards look like those on the handout."""
    name = Path(theme or "classic").name.strip()
    if name.lower() == "classic":
        return ""
    return f' --theme "{name}"' if " " in name else f" --theme {name}"


def note_renamed_colors(recipe: Recipe, look: Look) -> None:
    """A recipe's own text is printed as typed, so it may name a color that is not on the page."""
    usual, themed = _color_words(Look()), _color_words(Look(theme=look.theme))
    pairs = [(word, themed[deck][key]) for deck in usual for key, word in usual[deck].items()]
    gone = [old for old, new in pairs if old != new]
    for section in recipe.sections if gone else ():
        if found := re.search(
            rf"\b({'|'.join(gone)})\b", f"{section.text} {section.caption}", re.I
        ):
            report.note(
                Message(
                    "{where}: the text says {word}, but this theme has other words for the cards' "
                    "colors. A recipe's text is printed as typed.",
                    where=section.table.where(),
                    word=quoted(found[0]),
                )
            )
            return


def _color_words(look: Look) -> dict[str, dict[str, str]]:
    """What the theme calls the colors: `quads.red` may be 'pink', and `quads.color` 'pattern'."""
    words: dict[str, dict[str, str]] = {}
    for family, name in (("quads", "evenquads"), ("sets", "set")):
        color = look.localize(attribute_deck(name)).attributes[1]
        words[family] = {"color": color.word, "colors": color.plural}
        words[family] |= {value.code: value.word for value in color.values}
    words["socks"] = {a.name: a.word for a in look.localize(attribute_deck("socks")).attributes}
    return words
