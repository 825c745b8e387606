"""Built-in pictures for a user's words: those typed as emoji, those chosen, and those found."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from deckgen import report
from deckgen.decks.own_symbols import NO_PICTURE, Side, note_confusable, some_of
from deckgen.decks.picture_names.catalog import NamedPicture, key, picture_of, twins, typed_emoji
from deckgen.decks.picture_names.languages import LANGUAGES, headword, likeliest, spelled
from deckgen.decks.picture_names.matching import picture_named, sure_pictures
from deckgen.decks.spot_symbols import Emoji, SpotSymbol
from deckgen.errors import InputError, OptionError, listed, quoted, unknown
from deckgen.messages import Message, joined

Sides = tuple[Side, ...]
_ADVICE = Message(
    "To change one, give {--picture-for:WORD=NAME} or {--picture-for:WORD=none}; "
    "'deckgen list symbols WORD' finds names."
)


def with_emoji(sides: Sides) -> Sides:
    """'🐶' is a picture, and '🐶 dog' is a picture with its word."""
    return tuple(dict.fromkeys(face for side in sides for face in _faces(side)))


def _faces(side: Side) -> Sides:
    if not isinstance(side, str):
        return (side,)
    for typed, _, rest in (side.partition(" "), side.rpartition(" ")[::-1]):
        picture = typed_emoji(typed)
        if picture and not rest:
            return (replace(picture.emoji, typed=side),)
        if picture and any(map(str.isalpha, rest)):
            return picture.emoji, rest
    return (side,)


def illustrated(
    lists: Sequence[Sequence[Sides]], choices: Sequence[str], finds: bool, has_color: bool = True
) -> list[list[Sides]]:
    """The lists with the pictures that `choices` state, and if it `finds` them, the sure ones."""
    rows = [row for rows in lists for row in rows]
    chosen = _chosen(rows, choices)
    if finds:
        found = {row: p for rows in lists for row, p in _found(rows).items() if row not in chosen}
        shown = [face for row in rows for face in _with(row, chosen) if isinstance(face, Emoji)]
        found = {row: p for row, p in found.items() if has_color or not p.needs_color}
        chosen = _without_twins(found, shown) | chosen
        _note_choices(rows, chosen)
    return [[_with(row, chosen) for row in rows] for rows in lists]


def _words(row: Sides) -> list[str]:
    return [side for side in row if isinstance(side, str)]


def _with(row: Sides, chosen: Mapping[Sides, NamedPicture | None]) -> Sides:
    if row not in chosen:
        return row
    picture = chosen[row]
    return (*([picture.emoji] if picture else []), *_words(row))


def row_named(rows: Sequence[Sides], word: str) -> Sides | None:
    """The row that has this word, perhaps with an article or other capitals."""
    exact = {own: row for row in rows for own in _words(row)}
    if word in exact:
        return exact[word]
    loose = {spelled(headword(own)): row for own, row in exact.items()}
    loose |= {own.partition(" ")[2]: row for own, row in loose.items()} | loose
    return loose.get(spelled(word))


def _chosen(rows: Sequence[Sides], choices: Sequence[str]) -> dict[Sides, NamedPicture | None]:
    """From 'perro=poodle' and 'gato=none'. The last choice for a word counts."""
    chosen: dict[Sides, NamedPicture | None] = {}
    for choice in choices:
        word, _, name = (part.strip() for part in choice.rpartition("="))
        if not (word and name):
            message = Message(
                "{--picture-for} takes a word and a picture, as in perro=poodle or perro=none, "
                "not {given}.",
                given=quoted(choice),
            )
            raise OptionError(message, "picture_for")
        if (row := row_named(rows, word)) is None:
            words = dict.fromkeys(own for row in rows for own in _words(row))
            raise OptionError(
                unknown(Message("word in your list like"), word, words), "picture_for"
            )
        try:
            chosen[row] = None if name.lower() == NO_PICTURE else picture_named(name)
        except InputError as error:
            message = Message("{--picture-for:{word}}: {why}", word=word, why=error.message)
            raise OptionError(message, "picture_for") from None
    return chosen


def _found(rows: Sequence[Sides]) -> dict[Sides, NamedPicture]:
    """Each column is in a language of its own, and the words of a pair must not disagree."""
    bare = [row for row in rows if len(_words(row)) == len(row)]
    found: dict[Sides, list[NamedPicture]] = {}
    for place in range(max(map(len, bare), default=0)):
        column = {_words(row)[place]: row for row in bare if row[place:]}
        known = likeliest(list(column))
        if known:
            names = listed(LANGUAGES[each.code] for each in known)
            report.note(
                Message(
                    "Words such as {word} are read as {languages}.",
                    word=quoted(next(iter(column))),
                    languages=names,
                )
            )
        else:
            report.note(
                Message(
                    "Too few of the words such as {word} are known in one language to be sure of "
                    "their pictures. Names are known in {languages}.",
                    word=quoted(next(iter(column))),
                    languages=listed(sorted(LANGUAGES.values()), "and"),
                )
            )
        for word, picture in sure_pictures(list(column), known).items():
            found.setdefault(column[word], []).append(picture)
    return {
        row: found[row][0]
        for row in bare
        if row in found and all(key(p.code) in twins(found[row][0].emoji) for p in found[row])
    }


def _without_twins(
    found: Mapping[Sides, NamedPicture], shown: list[Emoji]
) -> dict[Sides, NamedPicture | None]:
    """With a dog for 'dog' and another for 'puppy', two cards would seem to match twice."""
    taken = {text for emoji in shown for text in twins(emoji)}
    kept: dict[Sides, NamedPicture | None] = {}
    for row, picture in found.items():
        if key(picture.code) not in taken:
            kept[row] = picture
            taken |= twins(picture.emoji)
    if left := [quoted(_words(row)[0]) for row in found if row not in kept]:
        report.note(
            Message(
                "No picture, as it would be like another of the deck: {words}.", words=some_of(left)
            )
        )
    return kept


def _note_choices(rows: Sequence[Sides], chosen: Mapping[Sides, NamedPicture | None]) -> None:
    pictured = [(row, picture) for row in rows if (picture := chosen.get(row))]
    if pictured:
        choices = [
            Message("{word} ({picture})", word=quoted(_words(row)[0]), picture=picture.name)
            for row, picture in pictured
        ]
        report.note(joined([Message("Pictures: {choices}.", choices=some_of(choices)), _ADVICE]))
    bare = [row for row in rows if len(_words(row)) == len(row) and not chosen.get(row)]
    if left := [quoted(_words(row)[0]) for row in bare]:
        report.note(Message("Left as words: {words}.", words=some_of(left)))


def check_apart(symbols: Sequence[SpotSymbol], has_color: bool) -> None:
    """Refuse one built-in picture for two symbols, and note those that are easily confused."""
    seen: dict[str, SpotSymbol] = {}
    confused, colored = [], []
    for symbol in symbols:
        if (emoji := symbol.emoji) is None:
            continue
        if first := seen.get(key(emoji.character)):
            raise InputError(
                Message(
                    "{word} and {other} have the same picture, so two cards could match twice. "
                    "Change one, or leave it out.",
                    word=quoted(first.word),
                    other=quoted(symbol.word),
                )
            )
        # Two with a group are both built in: the user has not chosen them.
        alike = (seen[text] for text in sorted(twins(emoji)) if text in seen)
        confused += [(s.word, symbol.word) for s in alike if not (s.group and symbol.group)]
        seen[key(emoji.character)] = symbol
        if not (has_color or symbol.group) and picture_of(emoji).needs_color:
            colored.append(quoted(symbol.word))
    note_confusable(confused)
    if colored:
        report.note(
            Message(
                "These pictures need color, which this theme lacks: {words}.",
                words=some_of(colored),
            )
        )
