"""A user's pictures, words and pairs as Spot it! symbols."""

from collections.abc import Sequence
from dataclasses import replace

from deckgen import report
from deckgen.decks.photo import Photo
from deckgen.decks.spot_symbols import SpotSymbol, Word
from deckgen.errors import listed, quoted
from deckgen.messages import Message

Side = str | Photo


def own_symbols(
    pairs: Sequence[tuple[Side, ...]], photos: Sequence[Photo], words: Sequence[str]
) -> list[SpotSymbol]:
    """The three lists dealt together, so that a deck too small for them all takes a share of each.

    What is a side of a pair is not also a symbol by itself: two cards could then match twice.
    """
    paired = {_content(side) for pair in pairs for side in pair}
    if repeated := [quoted(word) for word in words if word in paired]:
        report.note(f"Used only in the pairs that have them: {listed(repeated, 'and')}.")
    lists: list[Sequence[tuple[Side, ...]]] = [pairs]
    lists += [[(s,) for s in sides if _content(s) not in paired] for sides in (photos, words)]
    shares = [(i / len(rows), sides) for rows in lists for i, sides in enumerate(rows)]
    return _told_apart([_symbol(sides) for _, sides in sorted(shares, key=lambda s: s[0])])


def _content(side: Side) -> str | bytes:
    return side if isinstance(side, str) else side.data


def _symbol(sides: tuple[Side, ...]) -> SpotSymbol:
    names = [side for side in sides if isinstance(side, str)]
    names = names or [side.name for side in sides if isinstance(side, Photo)]
    name = " / ".join(dict.fromkeys(names))
    return SpotSymbol(name, name, tuple(Word(s) if isinstance(s, str) else s for s in sides))


def _told_apart(symbols: list[SpotSymbol]) -> list[SpotSymbol]:
    """Words keep their names. A picture that has the name of one gets another."""
    taken: set[str] = set()
    twins = []
    for i in sorted(range(len(symbols)), key=lambda i: isinstance(symbols[i].faces[-1], Photo)):
        name = old = symbols[i].name
        while name in taken:
            name += " (picture)"
        taken.add(name)
        if name != old:
            twins.append(quoted(old))
            symbols[i] = replace(symbols[i], name=name, word=name)
    if twins:
        report.note(
            Message(
                "A picture and another symbol share a name, but do not match: {twins}. To match a "
                "picture with its name, list both in a {--pairs} file.",
                twins=listed(twins, "and"),
            )
        )
    return symbols
