"""A user's pictures, words and pairs as Spot it! symbols."""

from collections.abc import Sequence
from dataclasses import replace

from deckgen import report
from deckgen.decks.photo import Photo
from deckgen.decks.spot_symbols import Emoji, SpotSymbol, Word
from deckgen.errors import listed, quoted
from deckgen.messages import Message

Side = str | Photo | Emoji
NO_PICTURE = "none"
"""In place of a picture's name: the word stays a word."""
_MOST_NAMED = 200


def own_symbols(
    pairs: Sequence[tuple[Side, ...]],
    photos: Sequence[Photo],
    words: Sequence[str | tuple[Side, ...]],
) -> list[SpotSymbol]:
    """The three lists dealt together, so that a deck too small for them all takes a share of each.

    A word may come with its picture. What is a side of a pair is not also a symbol by itself:
    two cards could then match twice.
    """
    paired = {_content(side) for pair in pairs for side in pair}
    singles = [(word,) if isinstance(word, str) else word for word in words]
    if repeated := [quoted(_symbol(s).name) for s in singles if _content(s[-1]) in paired]:
        report.note(
            Message(
                "Used only in the pairs that have them: {words}.", words=listed(repeated, "and")
            )
        )
    lists: list[Sequence[tuple[Side, ...]]] = [pairs]
    for rows in ([(photo,) for photo in photos], singles):
        lists.append([sides for sides in rows if _content(sides[-1]) not in paired])
    shares = [(i / len(rows), sides) for rows in lists for i, sides in enumerate(rows)]
    return _told_apart([_symbol(sides) for _, sides in sorted(shares, key=lambda s: s[0])])


def note_look_alikes(symbols: Sequence[SpotSymbol], upright: bool) -> None:
    """Name the user's pictures that are easily confused, unless they are the sides of one pair."""
    shown = [(s, face) for s in symbols for face in s.faces if isinstance(face, Photo)]
    if not shown[1:]:
        return
    from deckgen.decks.resemblance import look_alikes

    pairs = look_alikes([photo for _, photo in shown], upright)
    apart = ((shown[a], shown[b]) for a, b in pairs if shown[a][0] is not shown[b][0])
    note_confusable([(one.name, other.name) for (_, one), (_, other) in apart])


def note_confusable(pairs: Sequence[tuple[str, str]]) -> None:
    if pairs:
        named = [
            Message("{one} with {other}", one=quoted(one), other=quoted(other))
            for one, other in pairs
        ]
        report.note(
            Message("Players may confuse these pictures: {pairs}.", pairs=some_of(named, 20))
        )


def some_of(items: Sequence[str], most: int = _MOST_NAMED) -> str:
    more = [Message("{count:,} more", count=len(items) - most)] * (len(items) > most)
    return listed([*items[:most], *more], "and")


def _content(side: Side) -> object:
    return side.data if isinstance(side, Photo) else side


def _picture_name(picture: Photo | Emoji) -> str:
    if isinstance(picture, Photo):
        return picture.name
    from deckgen.decks.picture_names.catalog import picture_of

    return picture_of(picture).name


def _symbol(sides: tuple[Side, ...]) -> SpotSymbol:
    names = [side for side in sides if isinstance(side, str)]
    pictures = [] if names else [side for side in sides if not isinstance(side, str)]
    words = names + [_picture_name(picture) for picture in pictures]
    names += [p.name if isinstance(p, Photo) else p.typed for p in pictures]
    name, word = (" / ".join(dict.fromkeys(parts)) for parts in (names, words))
    return SpotSymbol(name, word, tuple(Word(s) if isinstance(s, str) else s for s in sides))


def _told_apart(symbols: list[SpotSymbol]) -> list[SpotSymbol]:
    """Words keep their names. A picture that has the name of one gets another."""
    taken: set[str] = set()
    twins = []
    for i in sorted(range(len(symbols)), key=lambda i: not isinstance(symbols[i].faces[-1], Word)):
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
