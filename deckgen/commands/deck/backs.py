"""What `--back` puts on the backs of a deck's cards."""

import os

from deckgen.art.backs import patterned_back, picture_back
from deckgen.commands.deck.options import back_name
from deckgen.decks import catalog
from deckgen.decks.model import Deck
from deckgen.errors import OptionError, nearest, quoted
from deckgen.messages import Message, joined
from deckgen.options import FilePath
from deckgen.pages.look import Look
from deckgen.report import collecting, note
from deckgen.scene import Symbol
from deckgen.units import INCH, CardShape

_PATTERN = "pattern"
_SHARP_DPI = 150


def open_back(
    back: FilePath | bool | None,
    title: str | None,
    on_screen: bool,
    shape: CardShape,
    bleed: float,
    look: Look,
) -> Symbol | Deck:
    """One back for all the cards, or the deck whose cards are the backs."""
    given = str(back or _PATTERN)
    name = back_name(given)
    if name == _PATTERN:
        # On a screen no cut goes wide, so the color runs to the edge there as it does with bleed.
        past = 1 if on_screen else bleed
        return patterned_back(shape, past, look.theme, title, look.font)
    if name in ("socks", "evenquads"):
        return look.localize(catalog.attribute_deck(name, empty_card=name == "socks"))
    if "." not in given and not os.path.lexists(given):
        parts = [
            Message(
                "There is no back {given}. Choose pattern, socks, evenquads or a picture file.",
                given=quoted(given),
            )
        ]
        if name in catalog.NAMES:
            parts.append(
                Message("To print that deck, name it first: deckgen deck {deck} --back.", deck=name)
            )
        elif guess := nearest(name, (_PATTERN, "socks", "evenquads")):
            parts.append(Message("Did you mean '{guess}'?", guess=guess))
        raise OptionError(joined(parts))
    return _picture(given, shape, bleed, look)


def _picture(path: str, shape: CardShape, bleed: float, look: Look) -> Symbol:
    from deckgen.readers.pictures.collection import read_picture

    sides = (shape.width + 2 * bleed, shape.height + 2 * bleed)
    # A wide picture is cropped to an upright card, so it needs more than the card's own pixels.
    pixels = min(4000, round(1.5 * max(sides) / INCH * max(300, look.dpi)))
    photo = read_picture(path, pixels=pixels, crop="none", trim=False)
    # A picture of the card's own proportions was made to fill it. Any other may be a logo.
    if not 0.94 < photo.width / photo.height * shape.height / shape.width < 1.06:
        with collecting([]):
            trimmed = read_picture(path, pixels=pixels)
        photo = trimmed if trimmed.cutout else photo
    fit = max if photo.cutout else min
    dpi = fit(photo.width / sides[0], photo.height / sides[1]) * INCH
    if dpi < _SHARP_DPI:
        note(
            Message(
                "The back has only {dpi:.0f} dots an inch at this size, and will print blurred.",
                dpi=dpi,
            )
        )
    return picture_back(photo, shape, bleed, look.theme)
