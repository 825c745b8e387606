"""All of OpenMoji's pictures that deckgen can print, and those of them that suit a card."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from deckgen.decks.spot_symbols import Emoji, SpotSymbol, pictures

_NEWEST = 17  # the version of Unicode's emoji that OpenMoji's font has
_AS_EMOJI = "\ufe0f"
_FLAG = re.compile("[\U0001f1e6-\U0001f1ff]{2}|🏴[\U000e0020-\U000e007f]+")
# Hearts, books, circles and squares that come in several colors.
_COLORED = frozenset("❤🧡💛💚💙💜🤎🩷🩵🩶🤍📕📗📘📙🔴🟠🟡🟢🔵🟣🟤⚪🟥🟧🟨🟩🟦🟪🟫⬜")


@dataclass(frozen=True)
class NamedPicture:
    emoji: Emoji
    name: str
    """In English. No two pictures have the same."""
    group: str
    """Empty for those that are printed only on request, such as arrows and buttons."""

    @property
    def code(self) -> str:
        return self.emoji.code

    @property
    def symbol(self) -> SpotSymbol:
        return SpotSymbol(self.name, self.name, (self.emoji,), self.group)

    @property
    def needs_color(self) -> bool:
        return self.group in ("colors", "flags") or key(self.emoji.character) in _COLORED - {*"❤📕"}


def key(text: str) -> str:
    """An emoji, however it was typed; or the character that a code such as 1F415 stands for."""
    if text.isascii():
        codes = re.fullmatch(r"(?i)(?:U\+)?([0-9A-F]{4}|[01E][0-9A-F]{4})(-[0-9A-F]{4,5})*", text)
        text = "".join(chr(int(c, 16)) for c in re.findall(r"\w{4,}", text)) if codes else ""
    return text.replace(_AS_EMOJI, "").replace("\ufe0e", "")


def table(path: str) -> Iterator[tuple[str, str]]:
    """The first word and the rest of each line of one of this package's files."""
    for line in (Path(__file__).parent / path).read_text("utf-8").splitlines():
        if line and not line.startswith("#"):
            first, _, rest = line.partition(" ")
            yield first, rest


@cache
def _lines(kind: str) -> list[list[str]]:
    return [rest.split() for first, rest in table("catalog.txt") if first == kind]


@cache
def every_picture() -> dict[str, NamedPicture]:
    """By `key`: the first 411, then the others that suit a card, then the rest."""
    from emoji import EMOJI_DATA, STATUS

    known = {
        key(text): (text if len(key(text)) > 1 else key(text), data["en"][1:-1].replace("_", " "))
        for text, data in EMOJI_DATA.items()
        if data["status"] == STATUS["fully_qualified"] and data["E"] <= _NEWEST
    }
    for code, *name in _lines("name"):
        known[key(code)] = (key(code), " ".join(name))
    groups = {key(code): group for group, *codes in _lines("group") for code in codes}
    groups |= {text: "flags" for text in known if _FLAG.fullmatch(text)}
    first = (NamedPicture(s.emoji, s.name, s.group) for s in pictures() if s.emoji)
    found = {picture.emoji.character: picture for picture in first}
    taken = {picture.name for picture in found.values()}
    for text in (*groups, *known):
        if text not in found:
            character, name = known[text]
            name += " emoji" * (name in taken)
            found[text] = NamedPicture(Emoji(character), name, groups.get(text, ""))
    return found


@cache
def suitable() -> dict[str, NamedPicture]:
    return {text: picture for text, picture in every_picture().items() if picture.group}


def picture_of(emoji: Emoji) -> NamedPicture:
    return every_picture()[key(emoji.character)]


def typed_emoji(text: str) -> NamedPicture | None:
    """The picture, if the text is one emoji. Signs such as © and ↔ are text unless marked."""
    if len(text) > 20 or (max(text, default="") < "☀" and text[-1:] not in "\u20e3⌚⌛⏰⏳"):
        return None
    return None if text.isascii() or text[0].isalpha() else every_picture().get(key(text))


@cache
def _families(kind: str) -> dict[str, set[str]]:
    found: dict[str, set[str]] = {}
    for line in _lines(kind):
        for code in line:
            found.setdefault(key(code), set()).update(map(key, line))
    return found


def twins(emoji: Emoji) -> set[str]:
    """The keys of the pictures that players would call by this one's name, its own among them."""
    text = re.sub("[\U0001f3fb-\U0001f3ff]", "", key(emoji.character))  # less its skin tone
    return {text, key(emoji.character), *_families("same").get(text, ())}


def look_alikes(emoji: Emoji) -> set[str]:
    """Its `twins`, and those that could be taken for one of them at a glance."""
    same = twins(emoji)
    return same.union(*(_families("near").get(text, ()) for text in same))
