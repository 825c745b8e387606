"""Options that many jobs share: how pages look, and which deck is meant."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Annotated, Literal

from deckgen import limits, units, wording
from deckgen.art.themes import THEMES, Theme
from deckgen.decks import catalog
from deckgen.decks.model import Deck
from deckgen.errors import OptionError, blaming, unknown
from deckgen.inputs.spot import SpotChoice, open_spot
from deckgen.options import FilePath, Option, changed, refuse_unused
from deckgen.pages.look import Look

if TYPE_CHECKING:
    from deckgen.decks.spot import SpotDeck

DECK = Option(
    "A deck's name, or a deck file.",
    metavar="DECK",
    main=True,
    suggest=lambda: catalog.NAMES,
    file="toml",
)
"""Declare it as `deck: Annotated[FilePath, DECK] = "evenquads"`."""


@dataclass(frozen=True, kw_only=True)
class WordOptions:
    theme: Annotated[
        FilePath,
        Option(
            "Colors: classic, mono (for a copier), ink-saver, pink, or a theme file.",
            metavar="THEME",
            main=True,
            suggest=lambda: THEMES,
            file="toml",
        ),
    ] = "classic"
    templates: Annotated[
        FilePath | None,
        Option("A folder of templates that reword or translate.", metavar="DIR", file="folder"),
    ] = None


@dataclass(frozen=True, kw_only=True)
class DrawingOptions(WordOptions):
    font: Annotated[
        FilePath | None,
        Option(
            "A font for characters that the bundled one lacks.",
            metavar="FILE",
            file="font",
            files_only=True,
        ),
    ] = None
    dpi: Annotated[
        int, Option("Dots an inch, for PNG.", least=10, limit=limits.DPI, files_only=True)
    ] = 300


@dataclass(frozen=True, kw_only=True)
class PageOptions(DrawingOptions):
    paper: Annotated[
        str | None,
        Option(
            "a4, letter, a3, legal, tabloid, or a size. By default, your country's.",
            metavar="PAPER",
            main=True,
            suggest=lambda: units.PAPERS,
            files_only=True,
        ),
    ] = None


@dataclass(frozen=True, kw_only=True)
class AttributeChoice:
    rule: Annotated[
        Literal["quad", "set", "match"] | None,
        Option("Play another game on these cards: quad on socks; either on q-set and s-quads."),
    ] = None
    colors: Annotated[
        Sequence[str],
        Option("The two colors of evenquads-32, such as red,blue.", metavar="COLOR", commas=True),
    ] = ()
    empty_card: Annotated[bool, Option("Add the card with no socks.")] = False


@dataclass(frozen=True, kw_only=True)
class DeckChoice(AttributeChoice, SpotChoice):
    """All the options that say which cards a deck has."""


def open_look(options: WordOptions, scale: float = 1) -> Look:
    """The look that a job's options ask for. Jobs that lack an option get its default."""
    with blaming("paper"):
        paper = units.paper(getattr(options, "paper", None))
    with blaming("theme"):
        theme = _open_theme(str(options.theme))
    words = wording.built_in()
    if options.templates is not None:
        from deckgen.readers.text.templates import read_templates

        with blaming("templates"):
            words = wording.Wording(read_templates(options.templates))
    font = getattr(options, "font", None)
    if font is not None:
        from deckgen.text.shaping import check_font

        with blaming("font"):
            check_font(font)
    return Look(paper, theme, words, font, scale, getattr(options, "dpi", 300))


def _open_theme(text: str) -> Theme:
    if text.lower().endswith(".toml"):
        from deckgen.readers.toml.theme_file import read_theme

        return read_theme(text)
    if (name := text.strip().lower()) not in THEMES:
        raise OptionError(f"{unknown('theme', text, THEMES)} A theme file ends in .toml.")
    return THEMES[name]


def open_deck(name: FilePath, options: AttributeChoice, look: Look) -> "Deck | SpotDeck":
    """A deck by name or file, in the look's words."""
    with blaming("deck"):
        if _is_file(name) or (proper := catalog.deck_name(str(name))) in catalog.ATTRIBUTE_DECKS:
            return open_attribute_deck(name, options, look)
        refuse_unused(changed(options, AttributeChoice), proper)
        return open_spot(proper, options if isinstance(options, SpotChoice) else SpotChoice(), look)


def open_attribute_deck(name: FilePath, options: AttributeChoice, look: Look) -> Deck:
    with blaming("deck"):
        if _is_file(name):
            from deckgen.readers.toml.deck_file import read_deck

            refuse_unused(
                [f for f in changed(options, AttributeChoice) if f.name == "colors"], "a deck file"
            )
            deck = read_deck(name, look.theme, options.rule, options.empty_card)
        elif (name := catalog.deck_name(str(name))) in catalog.SPOT_DECKS:
            decks = ", ".join(catalog.ATTRIBUTE_DECKS)
            raise OptionError(f"{name} has no quads, sets or matches. These decks do: {decks}.")
        else:
            deck = catalog.attribute_deck(name, options.rule, options.colors, options.empty_card)
    if isinstance(options, SpotChoice):
        refuse_unused(changed(options, SpotChoice), f"{deck.name}, only to spot-it")
    return look.dress(deck)


def _is_file(name: FilePath) -> bool:
    return str(name).lower().endswith(".toml")
