"""From words to pictures: the sure ones for a list, and the likely ones for a search."""

from collections import Counter
from collections.abc import Sequence
from difflib import get_close_matches
from functools import cache

from deckgen.decks.picture_names.catalog import (
    NamedPicture,
    every_picture,
    key,
    look_alikes,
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
    types_no_accents,
    unaccented,
)
from deckgen.errors import InputError, listed, quoted
from deckgen.messages import Message, joined

_TOPIC = 3  # words of one group make it a topic of their list


def sure_pictures(entries: Sequence[str], known: Sequence[Language]) -> dict[str, NamedPicture]:
    """A wrong picture is worse than none: if the list fits several languages, they must agree."""
    readings = [_in_language(entries, each) for each in known]
    found = {entry: {r[entry] for r in readings if entry in r} for entry in entries}
    return {entry: pictures.pop() for entry, pictures in found.items() if len(pictures) == 1}


def _in_language(entries: Sequence[str], known: Language) -> dict[str, NamedPicture]:
    loosely = types_no_accents(entries)
    senses = {entry: known.senses(entry, loosely) for entry in entries}
    if known.code == "de" and not all(entry.islower() for entry in entries):
        # Where nouns have their capitals, 'fliegen' is no 'Fliegen'.
        verbs = (e for e in entries if e.islower() and spelled(headword(e)) not in known.no_nouns)
        senses |= {entry: [] for entry in verbs if not known.noun(entry)[0]}
    topics = Counter(found[0].group for found in senses.values() if len(found) == 1)

    def fit(entry: str, picture: NamedPicture) -> int:
        """Among colors 'orange' is one; but not 'an orange'."""
        if picture.group == "colors" and known.noun(entry)[0]:
            return -1
        return topics[picture.group] * (topics[picture.group] >= _TOPIC)

    return {e: max(found, key=lambda p: fit(e, p)) for e, found in senses.items() if found}


@cache
def _by_name() -> dict[str, NamedPicture]:
    return {spelled(p.name): p for p in reversed(every_picture().values())}


def picture_named(name: str, among: Sequence[str] = ()) -> NamedPicture:
    """By its emoji, code or name, or by a word for it. `among` are names in the same language."""
    found = every_picture().get(key(name.strip())) or _by_name().get(spelled(name))
    if found:
        return found
    nearby = likeliest([name, *among]) if among else []
    for languages in (nearby, [language("en")], languages_for([name])):
        if found := sure_pictures([name], languages).get(name):
            return found
    parts = [Message("There is no built-in picture {name}.", name=quoted(name))]
    if guesses := [quoted(picture.name) for picture in candidates(name)[:3]]:
        parts.append(Message("Did you mean {guesses}?", guesses=listed(guesses)))
    raise InputError(joined(parts))


def candidates(word: str) -> list[NamedPicture]:
    """The pictures that a word in any of the languages may mean, the likeliest first."""
    if found := every_picture().get(key(word.strip())):
        sure, partly = [found], []
    else:
        languages = languages_for([word])
        sure = [p for known in languages for p in known.senses(word.title(), word.isascii())]
        sure += [p for name, p in _by_name().items() if name == spelled(word)]
        sure += [p for p in suitable().values() if spelled(word) in (p.group, p.group[:-1])]
        partly = _partly(word, languages, bool(sure))
    same = [text for picture in sure[:3] for text in sorted(twins(picture.emoji))]
    near = [text for picture in sure[:1] for text in sorted(look_alikes(picture.emoji))]
    known = every_picture()
    return list(
        dict.fromkeys(
            [*sure, *map(known.__getitem__, same), *partly, *map(known.__getitem__, near)]
        )
    )


def _partly(word: str, languages: Sequence[Language], is_known: bool) -> list[NamedPicture]:
    """Those with the word in one of their names; failing that, those that it may be a slip for."""
    speaking = [known for known in languages if known.senses(word, word.isascii())] or languages
    names = {name: [p] for name, p in _by_name().items() if "skin tone" not in name}
    if is_known and language("en") not in speaking:
        names = {}
    for known in reversed(speaking):
        names |= known.words
    wanted = unaccented(min((k.noun(word)[1] for k in speaking), key=len, default=spelled(word)))
    # Chinese and Japanese put no spaces round a word.
    part = wanted if wanted > "\u2e80" else f" {wanted} "
    found = [name for name in names if wanted and part in f" {unaccented(name)} "]
    if not (found or is_known):
        found = get_close_matches(wanted[:80], names, 6, 0.7)
        found += [name for name in names if len(wanted) > 2 and wanted in unaccented(name)]
    pictures = [picture for name in found for picture in names[name]]
    return sorted(pictures, key=lambda picture: not picture.group)
