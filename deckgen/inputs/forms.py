"""The options that ask for slides or task cards, and the cases that rule others out."""

from dataclasses import dataclass, replace
from typing import Annotated, Literal

from deckgen import units
from deckgen.errors import OptionError, blaming
from deckgen.messages import Message
from deckgen.options import Option, Unless
from deckgen.units import CardShape

SLIDES = Option(
    "Slides to project, 16:9: each puzzle, then its hints, then its answer on the same cards.",
    main=True,
    files_only=True,
)
BACK_OFFSET = Option(
    "Move the backs right and down, as 'deckgen calibrate' tells you.", metavar="X,Y"
)

ON_SLIDES = Unless(lambda slides: slides, to="{--slides}")
ON_CARDS = Unless(lambda as_cards: as_cards, to="{--as-cards}")
_NO_CARDS = Unless(
    lambda as_cards: not as_cards, says="{option} is for task cards. Add {--as-cards}."
)
ONE_SIDE = Unless(lambda duplex: duplex == "fold", to="{--duplex:fold}, which prints on one side")
_CARD_SIZES = ("6x4in", "5x3in", "7x5in")


@dataclass(frozen=True, kw_only=True)
class FormChoice:
    slides: Annotated[bool, SLIDES] = False
    as_cards: Annotated[
        bool,
        Option(
            "Task cards to cut out: a puzzle on the front, its answer and reason on the back.",
            main=True,
            files_only=True,
        ),
        ON_SLIDES,
    ] = False
    card_size: Annotated[
        str | None,
        Option(
            "their width and height, such as 6x4in. By default four go on a sheet, or two.",
            metavar="SIZE",
            suggest=lambda: _CARD_SIZES,
            files_only=True,
            topic="task cards",
        ),
        _NO_CARDS,
    ] = None
    duplex: Annotated[
        Literal["long", "short", "manual", "fold"] | None,
        Option(
            "the printer flips on the long edge (the default) or the short one, you feed the "
            "sheets again, or you fold them.",
            files_only=True,
            topic="task cards",
        ),
        _NO_CARDS,
    ] = None
    back_offset: Annotated[
        str | None, replace(BACK_OFFSET, files_only=True), _NO_CARDS, ONE_SIDE
    ] = None


def task_card_shape(text: str | None) -> CardShape | None:
    if text is None:
        return None
    with blaming("card_size"):
        shape = units.card_size(text)
        if not shape.is_rectangle:
            raise OptionError(Message("A task card is a rectangle, such as {--card-size:6x4in}."))
    return shape
