"""A language that is English in accented letters, so that any plain English left over shows."""

import re
import string
from functools import cache

from deckgen import languages
from deckgen.grammar import choices, parts
from deckgen.text.fallback import font_for
from tests.support import need

ACCENTED = str.maketrans(string.ascii_lowercase, "áḃçďéḟģĥíĵķĺṁñóṗɋŕšţúṽŵẋýž")


def accented(message):
    """The message with its own small letters accented, and its placeholders as they were."""
    pieces = []
    for text, name, spec in parts(message):
        pieces.append(text.translate(ACCENTED).replace("{", "{{").replace("}", "}}"))
        if name is not None:
            if choices(spec) and not name.startswith("--"):
                spec = "|".join(map(accented, choices(spec)))
            pieces.append(f"{{{name}:{spec}}}" if spec else f"{{{name}}}")
    return "".join(pieces)


class _Everything(dict):
    """It has what a translator would be given, and so not English that nothing collects."""

    def __init__(self, domain):
        from scripts.languages import english

        super().__init__({key: accented(key[1]) for key in english(domain)})


@cache
def locale():
    english = dict.fromkeys(word.english for word in languages.built_in("es").words.values())
    words = {word: word.translate(ACCENTED) for word in english}
    settings = {
        "code": "qps",
        "name": "Pseudo",
        "lists": {"and": " áñď ", "or": " óŕ "},
        "words": {w: {"word": text, "plural": f"{text}š"} for w, text in words.items()},
    }
    return languages.locale_of(settings, cache(_Everything))


def use(monkeypatch, code="es"):
    """Make a built-in code stand for the pseudo-language."""
    letters = string.ascii_lowercase.translate(ACCENTED)
    need(all(font_for(letter, "regular", None) for letter in letters), "a font for its letters")
    pseudo, real = locale(), languages.built_in
    monkeypatch.setattr(languages, "built_in", lambda c: pseudo if c == code else real(c))


def english_in(text):
    """Words with two plain small letters together."""
    return set(re.findall(r"[\w’'-]*[a-z]{2}[\w’'-]*", text))
