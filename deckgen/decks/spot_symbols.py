"""What a Spot it! symbol can be, and the built-in ones.

Puzzle codes depend on the order of the built-in symbols: it must never change.
"""

from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

from deckgen.decks.catalog import attribute_deck
from deckgen.decks.photo import Photo
from deckgen.decks.readings import Part, parts_of

# No mark or frame looks like another when it is turned: there is no N, U, W, L, 6, 9 or diamond.
_MARKS = "A2B?C3D&E4F@G5H#J7K%M8P$Q!R=STXYZ"
SIGNS = {"?": "question", "&": "ampersand", "@": "at sign", "#": "hash"}
SIGNS |= {"%": "percent", "$": "dollar", "!": "exclamation", "=": "equals"}
FRAMES = (
    *("circle", "square", "triangle", "star", "heart", "hexagon", "cloud", "shield", "drop"),
    *("flower", "cross", "house", "gear", "fish", "bubble", "dome", "crown", "shirt", "flag"),
    "bottle",
)
BADGE = "badge"
"""The context of these frames' and signs' names in a language's catalog of pictures."""


@dataclass(frozen=True)
class Emoji:
    """One of OpenMoji's pictures."""

    character: str
    """Several, for a flag or a sequence such as 🧑‍🏫."""
    typed: str = field(default="", compare=False)
    """The emoji or name by which a list asked for it."""

    @property
    def code(self) -> str:
        """As OpenMoji names its files: 1F415."""
        return "-".join(f"{ord(character):04X}" for character in self.character)


@dataclass(frozen=True)
class Badge:
    """A letter, digit or sign in a frame. Its color is only a help: mono does without."""

    mark: str
    frame: str
    color: int


@dataclass(frozen=True)
class Word:
    text: str

    @property
    def parts(self) -> list[Part]:
        return parts_of(self.text)

    @property
    def plain(self) -> str:
        """Without its readings."""
        return "".join(text for text, _ in self.parts)

    @property
    def spoken(self) -> str:
        return "".join(reading or text for text, reading in self.parts)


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
        words = [face for face in self.faces if isinstance(face, Word)]
        sides = [side for word in words for side in (word.text, word.plain, word.spoken)]
        return tuple(dict.fromkeys((self.name, self.word, *sides, *self.synonyms)))

    @property
    def emoji(self) -> Emoji | None:
        return next((face for face in self.faces if isinstance(face, Emoji)), None)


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
    for i in range(len(_MARKS) * len(FRAMES)):
        lap, place = divmod(i, len(FRAMES))
        mark, frame = _MARKS[i % len(_MARKS)], FRAMES[place]
        name = f"{SIGNS.get(mark, mark)} {frame}"
        symbols.append(SpotSymbol(name, name, (Badge(mark, frame, lap + place),)))
    return tuple(symbols)


def groups() -> list[str]:
    return sorted({symbol.group for symbol in pictures()})


def groups_in(text: str) -> set[str]:
    """'Animals food' names two. Text that is not all names of groups names none."""
    known = {name: group for group in groups() for name in (group, group.removesuffix("s"))}
    names = text.lower().split()
    return {known[name] for name in names} if known.keys() >= set(names) else set()


def sock_symbols() -> tuple[SpotSymbol, ...]:
    """The Baby Socks cards, placed so that the three on each line of the plane are a match."""
    socks = attribute_deck("baby-socks")
    # Each line is some n, n + 1 and n + 3.
    cards = [card for card in reversed(socks.cards) if card.bit_count() == 1]
    while len(cards) < len(socks.cards):
        cards.append(cards[-3] ^ cards[-2])
    return tuple(SpotSymbol(socks.code(c), socks.code(c), (SockCard(c),)) for c in cards)
