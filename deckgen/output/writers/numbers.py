"""Numbers as vector formats spell them: short, and never with an exponent."""

from collections.abc import Iterable
from functools import lru_cache

from deckgen.scene.geometry import Matrix


@lru_cache(maxsize=1 << 14)
def number(value: float, places: int = 4) -> str:
    # The nudge settles ties, which the last bit of a sum would settle differently by platform.
    text = f"{value + 1e-10:.{places}f}".rstrip("0").rstrip(".")
    return "0" if text == "-0" else text


def numbers(values: Iterable[float]) -> str:
    return " ".join(map(number, values))


def matrix(m: Matrix) -> str:
    """A scale multiplies its rounding error, so it gets more places than a position."""
    return f"{' '.join([number(value, 7) for value in m[:4]])} {number(m[4])} {number(m[5])}"
