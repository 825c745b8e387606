"""Built-in symbols to top up a deck: none that looks or sounds like one that is there."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Sequence

from deckgen.decks.photo import Photo
from deckgen.decks.picture_names.catalog import (
    NamedPicture,
    key,
    look_alikes,
    picture_of,
    suitable,
    twins,
)
from deckgen.decks.picture_names.languages import (
    Language,
    headword,
    language,
    languages_for,
    likeliest,
    spelled,
    unaccented,
)
from deckgen.decks.picture_names.matching import sure_pictures
from deckgen.decks.spot_symbols import SpotSymbol, Word, badges, pictures

_SPELLED_ALIKE = (
    ("^kn", "n"),
    ("^wr", "r"),
    ("wh", "w"),
    ("ph", "f"),
    ("gh", ""),
    ("c(?=[ei])|z", "s"),
    ("ck|c|q", "k"),
    (r"(?<=[aeiou][^aeiou])e$", ""),
    ("[aeiouy][aeiouyw]*", "a"),
    (r"(.)\1", r"\1"),
)


def fillers(own: Sequence[SpotSymbol], groups: Sequence[str], fill: bool) -> list[SpotSymbol]:
    """The pictures of these groups; then, to `fill`, any: first of the groups that `own` are in."""
    columns = _columns(own)
    spoken = [(column, likeliest(column)) for column in columns]
    meant = [picture_of(symbol.emoji) for symbol in own if symbol.emoji]
    meant += [p for column, known in spoken for p in sure_pictures(column, known).values()]
    names = [name for column in columns for name in column]
    known = list(dict.fromkeys([language("en"), *(k for _, each in spoken for k in each)]))
    seen = {text for p in (*meant, *_any_sense(names, known)) for text in look_alikes(p.emoji)}
    heard = _sounds_like([*names, *(picture.name for picture in meant)], known)
    taken = {name.casefold() for symbol in own for name in symbol.names}

    def is_apart(symbol: SpotSymbol) -> bool:
        text = key(symbol.emoji.character) if symbol.emoji else ""
        return not (symbol.name.casefold() in taken or text in seen or heard(symbol))

    first = [symbol for symbol in pictures() if symbol.group in groups]
    if fill:
        others = [symbol for symbol in pictures() if symbol.group not in groups]
        first += [*_by_topic(others, Counter(p.group for p in meant)), *badges(), *_spares()]
    return list(filter(is_apart, first))


def _columns(own: Sequence[SpotSymbol]) -> list[list[str]]:
    """The symbols' words and their photos' names. The sides of pairs differ in their language."""
    columns: dict[object, list[str]] = {}
    for symbol in own:
        for place, face in enumerate(symbol.faces):
            if isinstance(face, Word):
                columns.setdefault((place, len(symbol.faces)), []).append(face.text)
            elif isinstance(face, Photo):
                columns.setdefault(Photo, []).append(re.sub(r"[\W\d_]+", " ", face.name).strip())
    return list(columns.values())


def _any_sense(names: Sequence[str], known: Sequence[Language]) -> Iterable[NamedPicture]:
    """Fillers are plenty, so a doubt is enough: any language, and any word of a phrase."""
    for each in languages_for(names):
        parts = {part for name in names for part in name.split()} if each in known else ()
        for name in {*names, *parts}:
            yield from each.senses(name, name.isascii()) or each.words.get(spelled(name), [])


def _sounds_like(names: Sequence[str], known: Sequence[Language]) -> Callable[[SpotSymbol], bool]:
    """'pine tree' is like 'tree', 'jellyfish' like 'fish', 'pear' like 'pair', 'bat' like 'cat'."""
    whole = {unaccented(each.noun(name)[1]) for name in names for each in known[-1:]}
    said = {w for name in names for w in _tokens(headword(name)) if len(w) > 2} | whole
    said -= {article.strip() for each in known for article in each.articles} | {"and", "with"}
    ends = {end for word in said for end in _ends(word)}
    sounds, rhymes = set(map(_sound, whole)), set(map(_rhyme, whole))
    # Players call a filler by its name in the list's language too.
    called: dict[str, list[str]] = {}
    for word, senses in (entry for each in known[1:] for entry in each.words.items()):
        called.setdefault(senses[0].name, []).append(unaccented(word))

    def is_like(symbol: SpotSymbol) -> bool:
        if not symbol.emoji:
            return not said.isdisjoint(_tokens(symbol.name)[-1:])
        for name in (spelled(symbol.name), *called.get(symbol.name, ())):
            tokens = _tokens(name)
            if name in ends or any(not said.isdisjoint(_ends(token)) for token in tokens):
                return True
            if name in whole or _sound(name) in sounds or _rhyme(name) in rhymes:
                return True
        return False

    return is_like


def _tokens(name: str) -> list[str]:
    return re.findall(r"[^\W\d]+", unaccented(spelled(name)))


def _ends(word: str) -> set[str]:
    """What it starts or ends with, from three letters to all."""
    return {end for size in range(3, len(word) + 1) for end in (word[:size], word[-size:])}


def _sound(word: str) -> str:
    for spelling, sound in _SPELLED_ALIKE:
        word = re.sub(spelling, sound, word)
    return word


def _rhyme(word: str) -> str:
    return re.sub("^[b-df-hj-np-tv-z]+(?=[aeiouy])", "", word)


def _by_topic(symbols: Sequence[SpotSymbol], shares: Counter[str]) -> list[SpotSymbol]:
    """The groups are dealt in the proportions that the user's symbols have; the others follow."""
    dealt: Counter[str] = Counter()

    def turn(symbol: SpotSymbol) -> float:
        dealt[symbol.group] += 1
        return dealt[symbol.group] / shares[symbol.group] if shares[symbol.group] else float("inf")

    return sorted(symbols, key=turn)


def _spares() -> Iterable[SpotSymbol]:
    """Further pictures, for the largest orders, which need nearly all of the usual symbols."""
    taken = {text for symbol in pictures() if symbol.emoji for text in twins(symbol.emoji)}
    for text, picture in suitable().items():
        if text not in taken and not picture.needs_color and picture.group != "numbers":
            taken |= twins(picture.emoji)
            yield picture.symbol
