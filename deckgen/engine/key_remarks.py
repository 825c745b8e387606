"""What a key adds to an answer that is not the only one, which is no part of the answer."""

import re

from deckgen.decks.typed_words import any_language, bare_words
from deckgen.grammar import Locale
from deckgen.wording import Phrase, built_in

_ENGLISH = re.compile(r"\((one of [0-9,]+ answers|or another)\)\s*$")
_BRACKETS = re.compile(r"[(（]([^(（]*)[)）]\s*$")


def without_remark(text: str, line: Phrase | None, own: Locale) -> str:
    """`line` is one of the key's that has the remark, if the puzzle has several answers."""
    if found := _ENGLISH.search(text):
        return text[: found.start()]
    found = _BRACKETS.search(text)
    # Answers may be in brackets themselves, but then all of them are.
    if line and found and not text.lstrip().startswith(("(", "（")):
        for locale in any_language(own):
            printed = _BRACKETS.search(built_in(locale).say(line))
            if printed and bare_words(printed[1]) == bare_words(found[1]):
                return text[: found.start()]
    return text
