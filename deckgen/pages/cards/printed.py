"""Cards as they are printed: a face, its small print, and a back."""

from dataclasses import dataclass, replace
from itertools import dropwhile, islice, product
from string import ascii_uppercase

from deckgen.pages.look import Look
from deckgen.scene import Text, Use
from deckgen.text.lines import line, shrunk
from deckgen.units import PT, CardShape

Side = tuple[Use | Text, ...]


@dataclass(frozen=True, slots=True)
class Printed:
    """Both sides are drawn from the card's top left corner; a back may bleed past its edge."""

    number: int
    """Its place in the whole deck, from 1."""
    code: str
    letter: str
    """Its copy's letter, if the copies have letters."""
    front: Side
    back: Side


def copy_letters(first: str, count: int) -> list[str]:
    """They run from A to Z, then AA, AB and so on."""
    letters = (
        "".join(word) for size in (1, 2, 3) for word in product(ascii_uppercase, repeat=size)
    )
    return list(islice(dropwhile(lambda letter: letter != first, letters), count))


def with_band(shape: CardShape) -> CardShape:
    """The shape to draw art for, if small print is to go between the art and the safe line."""
    return replace(shape, safe=shape.safe + _band(shape))


def letter_mark(letter: str, shape: CardShape, look: Look) -> Text:
    """In the top left corner, or at the top of a card that has none."""
    style = replace(look.style("fine"), weight="bold", points=_band(shape) * 0.85 / PT)
    y = shape.safe + style.cap_height + 0.15
    if not shape.is_rectangle:
        return line(letter, shape.width / 2, y, style, "center")
    return line(letter, max(shape.safe + 1, shape.corner), y, style)


def vector_mark(digits: str, shape: CardShape, look: Look) -> Text:
    """In the middle of the bottom edge."""
    style = replace(look.style("small"), points=_band(shape) * 1.05 / PT)
    style = shrunk(
        digits, style, shape.width * (0.6 if shape.is_rectangle else 0.17 if shape.round else 0.4)
    )
    y = shape.height - shape.safe - (0.65 if shape.round else 0.3)
    return line(digits, shape.width / 2, y, style, "center")


def _band(shape: CardShape) -> float:
    return min(3.2, 1 + min(shape.width, shape.height) * 0.04)
