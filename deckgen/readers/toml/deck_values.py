"""The values and items of a deck file: what each is called, and how it looks."""

from collections.abc import Hashable, Sequence
from itertools import combinations
from pathlib import PurePath

from deckgen import limits
from deckgen.art import shapes, themes
from deckgen.art.attribute_faces import MOST_SYMBOLS
from deckgen.art.backgrounds import tint_of
from deckgen.art.colors import CONFUSABLE, distance, is_web_color
from deckgen.art.symbols import FILLS
from deckgen.decks.model import (
    Shown,
    Value,
)
from deckgen.decks.parsing import words_of
from deckgen.errors import DeckgenError, listed, quoted, unknown
from deckgen.messages import Message, joined
from deckgen.readers.found import PICTURE_ENDINGS
from deckgen.readers.text.toml_file import TomlTable
from deckgen.readers.toml.color_names import read_color

LOOKS: dict[Shown, Sequence[str]] = {
    "count": [str(count) for count in range(1, MOST_SYMBOLS + 1)],
    "color": (),
    "fill": FILLS,
    "shape": shapes.SHAPES,
    "background": themes.BACKGROUNDS,
    "border": themes.BORDERS,
}


def entries_of(table: TomlTable, key: str) -> list[TomlTable]:
    """A list of values, where "red" is short for { name = "red" }."""
    entries = table.values.get(key)
    if not isinstance(entries, list):
        raise table.error(
            key, Message('Give a list, such as {key} = ["red", "green", "blue"].', key=key)
        )
    limits.DECK_CARDS.check(len(entries), table.where(key))
    tables = []
    for number, entry in enumerate(entries, 1):
        if isinstance(entry, str) and entry.strip().lower().endswith(PICTURE_ENDINGS):
            entry = {"picture": entry}
        values = entry if isinstance(entry, dict) else {"name": entry}
        tables.append(table.child(f"{key.removesuffix('s')} {number}", values))
    return tables


def read_value(entry: TomlTable, shown: Shown) -> Value:
    other = {"shape": ["picture"], "background": ["color"], "border": ["color"]}.get(shown, [])
    keys = [key for key in (shown, *other) if key in entry.values]
    entry.allow(["name", "plural", shown, *other])
    if len(keys) > 1:
        raise entry.error(None, Message("Give {keys}, not both.", keys=listed(keys)))
    word = read_name(entry)
    plural = entry.text("plural", plural_of(word) if shown == "shape" else word)
    return Value(code_of(word), word, plural, _look(entry, shown, keys[0] if keys else "name"))


def read_item(entry: TomlTable) -> Value:
    entry.allow(["name", "shape", "color", "picture"])
    word = read_name(entry)
    if code_of(word) == "empty":
        raise entry.error("name", Message("'empty' is the card with no items. Use another name."))
    shape_key = next((key for key in ("picture", "shape") if key in entry.values), None)
    color = _look(entry, "color", "color") if "color" in entry.values else None
    if shape_key or word.lower() in shapes.SHAPES:
        shape = _look(entry, "shape", shape_key or "name")
    elif color or _is_color(word):
        shape, color = "circle", color or _look(entry, "color", "name")
    else:
        raise entry.error(
            None,
            Message("Say how {word} is shown: give a picture, shape or color.", word=quoted(word)),
        )
    return Value(code_of(word), word, word, (shape, color))


def _look(entry: TomlTable, shown: Shown, key: str) -> Hashable:
    if key == "picture":
        from deckgen.readers.pictures.collection import read_picture

        try:
            return read_picture(entry.file(key))
        except DeckgenError as error:
            raise entry.error(key, error.message) from None
    look = entry.text(key).lower()
    may_be_color = shown in ("color", "background", "border") and key in ("name", "color")
    if may_be_color and look in themes.CLASSIC.colors:
        return look
    if "color" in (shown, key) or (may_be_color and look not in LOOKS[shown] and _is_color(look)):
        return read_color(entry, key)
    if look not in LOOKS[shown]:
        own = (
            f'picture = "{look[:20]}.png"' if shown == "shape" else f'{shown} = "{LOOKS[shown][1]}"'
        )
        problem = unknown(shown, look, LOOKS[shown])
        hint = Message(
            "For your own word, write {entry}.", entry=f"{{ name = {quoted(look)}, {own} }}"
        )
        raise entry.error(key, joined([problem, hint]) if key == "name" else problem)
    return look


def _is_color(word: str) -> bool:
    return word.startswith("#") or is_web_color(word)


def check_apart(
    table: TomlTable, values: Sequence[Value], shown: Shown, theme: themes.Theme
) -> None:
    key = "items" if shown == "item" else "values"
    for a, b in combinations(values, 2):
        if words_of(a.word) == words_of(b.word):
            raise table.error(
                key,
                Message(
                    "{one} and {other} are the same name. Rename one.",
                    one=quoted(a.word),
                    other=quoted(b.word),
                ),
            )
        if _alike(a.look, b.look, shown, theme):
            raise table.error(
                key,
                Message(
                    "{one} and {other} would look alike on the cards. Show one another way.",
                    one=quoted(a.word),
                    other=quoted(b.word),
                ),
            )


def _alike(a: Hashable, b: Hashable, shown: Shown, theme: themes.Theme) -> bool:
    if isinstance(a, tuple) and isinstance(b, tuple):
        return _alike(a[0], b[0], shown, theme) and _alike(a[1], b[1], shown, theme)
    # A white background or border is no different from none.
    a, b = (themes.WHITE if look in ("plain", "none") else look for look in (a, b))
    if themes.is_color(a) and themes.is_color(b):
        inks = [theme.colors.get(str(color), str(color)) for color in (a, b)]
        return distance(*(map(tint_of, inks) if shown == "background" else inks)) < CONFUSABLE
    return bool(getattr(a, "data", a) == getattr(b, "data", b))


def read_name(table: TomlTable) -> str:
    """The name; failing that, what the look is called."""
    keys = [key for key in ("name", "picture", *LOOKS) if key in table.values]
    word = table.text(keys[0] if keys else "name")
    if keys[0] == "picture":
        word = PurePath(word.replace("\\", "/")).stem
    limits.WORD.check(len(word), table.where("name"))
    if not 0 < len(words_of(word)) <= 4:
        raise table.error(
            "name",
            Message("{word} cannot be typed as a name: use one to four words.", word=quoted(word)),
        )
    return word


def code_of(word: str) -> str:
    return "-".join(words_of(word))


def plural_of(word: str) -> str:
    if word.endswith("y") and word[-2:-1] not in "aeiou":
        return word[:-1] + "ies"
    return word + ("es" if word.endswith(("s", "x", "z", "ch", "sh")) else "s")
