"""What a Spot it! symbol can be, and the built-in ones.

Puzzle codes depend on the order of the built-in symbols: it must never change.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from deckgen.decks.catalog import attribute_deck
from deckgen.decks.photo import Photo
from deckgen.errors import OptionError, unknown

# No mark or frame looks like another when it is turned: there is no N, U, W, L, 6, 9 or diamond.
_MARKS = "A2B?C3D&E4F@G5H#J7K%M8P$Q!R=STXYZ"
_SIGNS = {"?": "question", "&": "ampersand", "@": "at sign", "#": "hash"}
_SIGNS |= {"%": "percent", "$": "dollar", "!": "exclamation", "=": "equals"}
_FRAMES = (
    *("circle", "square", "triangle", "star", "heart", "hexagon", "cloud", "shield", "drop"),
    *("flower", "cross", "house", "gear", "fish", "bubble", "dome", "crown", "shirt", "flag"),
    "bottle",
)


@dataclass(frozen=True)
class Emoji:
    """One of OpenMoji's pictures."""

    character: str


@dataclass(frozen=True)
class Badge:
    """A letter, digit or sign in a frame. Its color is only a help: mono does without."""

    mark: str
    frame: str
    color: int


@dataclass(frozen=True)
class Word:
    text: str


@dataclass(frozen=True)
class SockCard:
    """A card of Baby Socks."""

    card: int


Face = Emoji | Badge | Word | SockCard | Photo


@dataclass(frozen=True)
class SpotSymbol:
    name: str
    """As in the JSON and in answers. No two symbols of a deck have the same."""
    word: str
    """What pages call it, which a theme or a translation may change."""
    faces: tuple[Face, ...]
    """How it is shown: in one way, or in two that count as the same."""
    group: str = ""
    synonyms: tuple[str, ...] = ()
    """What other themes call it."""

    @property
    def names(self) -> tuple[str, ...]:
        """All that a player may call it: either side of a pair will do."""
        sides = (face.text for face in self.faces if isinstance(face, Word))
        return tuple(dict.fromkeys((self.name, self.word, *sides, *self.synonyms)))


@cache
def pictures() -> tuple[SpotSymbol, ...]:
    """The built-in pictures, the best first."""
    lines = Path(__file__).with_name("spot_symbols.tsv").read_text("utf-8").splitlines()
    rows = (line.split("\t") for line in lines if not line.startswith("#"))
    return tuple(
        SpotSymbol(name, name, (Emoji(chr(int(code, 16))),), group) for code, name, group in rows
    )


@cache
def badges() -> tuple[SpotSymbol, ...]:
    """Each mark in each frame. Their counts share no factor, so both can change at every step."""
    symbols = []
    for i in range(len(_MARKS) * len(_FRAMES)):
        lap, place = divmod(i, len(_FRAMES))
        mark, frame = _MARKS[i % len(_MARKS)], _FRAMES[place]
        name = f"{_SIGNS.get(mark, mark)} {frame}"
        symbols.append(SpotSymbol(name, name, (Badge(mark, frame, lap + place),)))
    return tuple(symbols)


def groups() -> list[str]:
    return sorted({symbol.group for symbol in pictures()})


def group_names(given: Sequence[str]) -> tuple[str, ...]:
    """The groups that are meant, in one order however they were typed."""
    known = groups()
    names = [name for text in given for name in text.lower().split()]
    for name in names:
        if name not in known and name + "s" not in known:
            raise OptionError(unknown("group of symbols", name, known), "symbols")
    return tuple(group for group in known if group in names or group.removesuffix("s") in names)


def sock_symbols() -> tuple[SpotSymbol, ...]:
    """The Baby Socks cards, placed so that the three on each line of the plane are a match."""
    socks = attribute_deck("baby-socks")
    # Each line is some n, n + 1 and n + 3.
    cards = [card for card in reversed(socks.cards) if card.bit_count() == 1]
    while len(cards) < len(socks.cards):
        cards.append(cards[-3] ^ cards[-2])
    return tuple(SpotSymbol(socks.code(c), socks.code(c), (SockCard(c),)) for c in cards)
