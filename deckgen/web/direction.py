"""Right-to-left text for a browser, in which moves, bits and sums read as they do on paper."""

import re

from deckgen.grammar import Locale
from deckgen.text.direction import formulas


def isolated(text: str, locale: Locale) -> str:
    """With Unicode's isolates round each stretch that must be read from the left."""
    return "\n".join(map(_line, text.split("\n"))) if locale.is_right_to_left else text


def _line(text: str) -> str:
    for start, end in reversed(formulas(text)):
        if not re.fullmatch(r"\w+", text[start:end]):
            text = f"{text[:start]}\u2066{text[start:end]}\u2069{text[end:]}"
    return text
