"""Options that many jobs share: how pages look, and which deck is meant."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Literal

from deckgen import languages, limits, units, wording
from deckgen.art.themes import THEMES, Theme
from deckgen.decks import catalog
from deckgen.decks.model import AnyDeck, Deck
from deckgen.errors import OptionError, blaming, unknown
from deckgen.grammar import Locale
from deckgen.inputs.chosen import choose_deck, chosen_of
from deckgen.inputs.spot import SpotChoice, open_spot
from deckgen.messages import Message, joined
from deckgen.options import FilePath, Option, Unless, refuse_inapplicable
from deckgen.pages.look import Look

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
    lang: Annotated[
        FilePath,
        Option(
            "The language to print in: en, es, fr, de, zh, ar, or a language folder.",
            metavar="LANG",
            main=True,
            suggest=lambda: languages.CODES,
            file="folder",
        ),
    ] = "en"
    templates: Annotated[
        FilePath | None,
        Option("A folder of templates that change the wording.", metavar="DIR", file="folder"),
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
            "a6 to a1, letter, half-letter, legal, tabloid, or a size such as 24x36in. Turn one "
            "with -wide: a4-wide. By default, your country's.",
            metavar="PAPER",
            main=True,
            suggest=lambda: units.PAPERS,
            files_only=True,
        ),
    ] = None


_SPOT = Unless(lambda chosen: chosen.is_spot, to="{chosen.name}")
_ONE_RULE = Unless(lambda chosen: len(chosen.rules) == 1)
_OTHER_RULE = Unless(lambda chosen, value: chosen.rules and value not in chosen.rules)
_NO_SOCKS = Unless(
    lambda chosen: chosen.rules and "match" not in chosen.rules,
    says="{--empty-card} is for socks and baby-socks.",
)
_FIXED_COLORS = (
    Unless(lambda chosen: chosen.is_file, to="a deck file"),
    Unless(
        lambda chosen: chosen.name != "evenquads-32",
        says="{--colors} picks the two colors of evenquads-32 only.",
    ),
)


@dataclass(frozen=True, kw_only=True)
class AttributeChoice:
    rule: Annotated[
        Literal["quad", "set", "match"] | None,
        Option("Play another game on these cards: quad on socks; either on q-set and s-quads."),
        _SPOT,
        _ONE_RULE,
        _OTHER_RULE,
    ] = None
    colors: Annotated[
        Sequence[str],
        Option("The two colors of evenquads-32, such as red,blue.", metavar="COLOR", commas=True),
        _SPOT,
        _FIXED_COLORS,
    ] = ()
    empty_card: Annotated[bool, Option("Add the card with no socks."), _SPOT, _NO_SOCKS] = False


@dataclass(frozen=True, kw_only=True)
class DeckChoice(AttributeChoice, SpotChoice):
    """All the options that say which cards a deck has."""

    def deck_meant(self) -> FilePath | None:
        """The deck that the job will open. A command whose default depends on more says so here."""
        return getattr(self, "deck", None)

    def foresee(self) -> Iterator[tuple[str, object]]:
        if (name := self.deck_meant()) is not None:
            yield "chosen", choose_deck(name)


def open_look(options: WordOptions, scale: float = 1) -> Look:
    """The look that a job's options ask for. Jobs that lack an option get its default."""
    with blaming("paper"):
        paper = units.paper(getattr(options, "paper", None))
    with blaming("theme"):
        theme = _open_theme(str(options.theme))
    with blaming("lang"):
        words = wording.built_in(open_language(options.lang))
    if options.templates is not None:
        from deckgen.readers.text.templates import read_templates

        with blaming("templates"):
            words = wording.Wording(read_templates(options.templates), words.locale)
    font = getattr(options, "font", None)
    if font is not None:
        from deckgen.text.shaping import check_font

        with blaming("font"):
            check_font(font)
    return Look(paper, theme, words, font, scale, getattr(options, "dpi", 300))


def open_language(text: FilePath) -> Locale:
    """A built-in language, or else a user's folder. `./es` is a folder."""
    if isinstance(text, str) and languages.is_name(text):
        return languages.built_in(str(languages.code_of(text)))
    if text == "" or (Path(text).name == text and not Path(text).exists()):
        advice = Message("A language of your own is a folder with a language.toml.")
        raise OptionError(joined([unknown(Message("language"), text, languages.CODES), advice]))
    from deckgen.readers.language import read_language

    return read_language(text)


def _open_theme(text: str) -> Theme:
    if text.lower().endswith(".toml"):
        from deckgen.readers.toml.theme_file import read_theme

        return read_theme(text)
    if (name := text.strip().lower()) not in THEMES:
        advice = Message("A theme file ends in .toml.")
        raise OptionError(joined([unknown(Message("theme"), text, THEMES), advice]))
    return THEMES[name]


def open_deck(name: FilePath, options: AttributeChoice, look: Look) -> AnyDeck:
    """A deck by name or file, in the look's words."""
    with blaming("deck"):
        if not (chosen := choose_deck(name)).is_spot:
            return open_attribute_deck(name, options, look)
        refuse_inapplicable(options, chosen=chosen)
        spot = options if isinstance(options, SpotChoice) else SpotChoice()
        return open_spot(chosen.name, spot, look)


def open_attribute_deck(name: FilePath, options: AttributeChoice, look: Look) -> Deck:
    with blaming("deck"):
        if (chosen := choose_deck(name)).is_file:
            from deckgen.readers.toml.deck_file import read_deck

            deck = read_deck(name, look.theme, options.rule, options.empty_card)
            refuse_inapplicable(options, chosen=chosen_of(deck))
            return look.localize(deck)
        if chosen.is_spot:
            decks = joined(catalog.ATTRIBUTE_DECKS, ", ")
            raise OptionError(
                Message(
                    "{deck} has no quads, sets or matches. These decks do: {decks}.",
                    deck=chosen.name,
                    decks=decks,
                )
            )
        refuse_inapplicable(options, chosen=chosen)
        deck = catalog.attribute_deck(chosen.name, options.rule, options.colors, options.empty_card)
    return look.localize(deck)
