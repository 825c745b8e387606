"""A user's theme: other inks and names for the six colors."""

from dataclasses import replace
from itertools import combinations

from deckgen.art.colors import CONFUSABLE, distance
from deckgen.art.themes import CLASSIC, THEMES, WHITE, Theme
from deckgen.decks.parsing import words_of
from deckgen.errors import quoted
from deckgen.messages import Message
from deckgen.options import FilePath
from deckgen.readers.text.toml_file import TomlTable, read_toml
from deckgen.readers.toml.color_names import read_color
from deckgen.report import note

_BASES = [name for name, theme in THEMES.items() if theme.style != "mono"]


def read_theme(path: FilePath) -> Theme:
    top = read_toml(path)
    top.allow(["format", "name", "base", "colors", "accent"])
    base = THEMES[top.choice("base", _BASES, "classic")]
    table = top.child("[colors]", top.values.get("colors", {}))
    table.allow(CLASSIC.colors)
    if not top.values:
        raise top.error(
            None, Message('It sets nothing. Add [colors] and a line such as red = "#e07000".')
        )
    inks, words = dict(base.colors), dict(base.words)
    for color, value in table.values.items():
        if isinstance(value, dict):
            entry = table.child(color, value)
            entry.allow(["color", "name"])
            inks[color] = read_color(entry, "color", inks[color])
            words[color] = entry.text("name", words.get(color, color))
        else:
            inks[color] = read_color(table, color)
    words = {color: word for color, word in words.items() if word != color}
    _check_names(table, words)
    _check_inks(table, inks, words)
    accent = read_color(top, "accent", base.accent)
    return replace(
        base, name=top.text("name", top.path.stem), colors=inks, words=words, accent=accent
    )


def _check_names(table: TomlTable, words: dict[str, str]) -> None:
    for color, word in words.items():
        if not words_of(word):
            raise table.error(
                color, Message("The name {word} needs a letter or digit.", word=quoted(word))
            )
        for other, its_word in words.items():
            if other != color and words_of(word) in (words_of(its_word), [other]):
                raise table.error(
                    color,
                    Message(
                        "{word} already stands for {other}. Pick another name.",
                        word=quoted(word),
                        other=other,
                    ),
                )


def _check_inks(table: TomlTable, inks: dict[str, str], words: dict[str, str]) -> None:
    for color in table.values:
        if distance(inks[color], WHITE) < CONFUSABLE:
            raise table.error(color, Message("It is too pale to show on white paper. Darken it."))
    for a, b in combinations(inks, 2):
        # A color that takes another's name never shares a deck with it.
        if a == words.get(b) or b == words.get(a) or not {a, b} & table.values.keys():
            continue
        apart = distance(inks[a], inks[b])
        if apart < CONFUSABLE / 3:
            key = b if b in table.values else a
            raise table.error(
                key,
                Message(
                    "{one} and {other} would look the same. Change one of them.", one=a, other=b
                ),
            )
        if apart < CONFUSABLE:
            note(
                Message(
                    "{where}: {one} and {other} are close, and may be confused in print.",
                    where=table.where(),
                    one=a,
                    other=b,
                )
            )
