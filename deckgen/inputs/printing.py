"""Options for things that are cut out, which `deck`, `box` and `calibrate` share."""

import re
from collections.abc import Sequence

from deckgen import limits, units
from deckgen.decks.model import AnyDeck
from deckgen.errors import OptionError, blaming, quoted
from deckgen.messages import Message
from deckgen.options import Length, Option
from deckgen.pages.cards.printed import copy_letters
from deckgen.pages.look import Look
from deckgen.scene import Symbol
from deckgen.units import CardShape

CARD_SIZE = Option(
    "poker, bridge, mini, tarot, round, hexagon and others, or a size: 60x90mm, or 70mm across.",
    metavar="SIZE",
    main=True,
    suggest=lambda: units.CARD_SIZES,
)
MARGIN = Option("The edge of the paper that stays blank.", metavar="LENGTH")
COPIES = Option("How many. Each copy gets its own letter.", main=True, least=1, limit=limits.COPIES)
COPY_LETTER = Option("The letter of the first copy, to add to earlier ones.", metavar="LETTER")
CUT_FILE = Option(
    "Add the cuts for a cutting machine: as SVG, or as DXF for Silhouette's free software.",
    bare="svg",
)


def length_of(text: Length | None, option: str) -> float | None:
    """The millimeters of a length option, if it is given."""
    with blaming(option):
        return None if text is None else units.length(text)


def offset_of(text: str | None) -> tuple[float, float]:
    with blaming("back_offset"):
        return (0, 0) if text is None else units.offset(text)


def letters_of(copies: int, first: str | None) -> list[str]:
    if first is None:
        return copy_letters("A", copies) if copies > 1 else [""]
    if not re.fullmatch("[A-Za-z]{1,2}", first.strip()):
        raise OptionError(
            Message(
                "{--copy-letter} is one from A to Z, or AA to ZZ, not {first}.", first=quoted(first)
            ),
            "copy_letter",
        )
    return copy_letters(first.strip().upper(), copies)


def rules_of(deck: AnyDeck, shape: CardShape, look: Look) -> Sequence[Symbol]:
    from deckgen.pages.rules.cards import rules_cards

    with blaming("with_rules"):
        return rules_cards(deck, shape, look)
