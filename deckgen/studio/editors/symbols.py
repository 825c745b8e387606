"""A user's pictures, words and pairs as the editor lists them, in the deck or not."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cache
from pathlib import PurePosixPath

from deckgen import report
from deckgen.art.emoji import emoji_paths
from deckgen.decks.families import is_spot
from deckgen.decks.illustrating import illustrated, row_named, with_emoji
from deckgen.decks.own_symbols import Side
from deckgen.decks.photo import Photo
from deckgen.decks.picture_names.catalog import every_picture, key, picture_of
from deckgen.decks.spot_symbols import Emoji, Word
from deckgen.errors import DeckgenError
from deckgen.output import writers
from deckgen.pages.look import Look
from deckgen.readers.pictures.folders import entries as files_of
from deckgen.scene import Group, Page, Printout, bounds
from deckgen.scene.geometry import Box, fitting
from deckgen.studio.calls import Call
from deckgen.studio.editors.pictures import choices_in, whole_picture
from deckgen.studio.editors.word_lists import LISTS, Sides, cells_of, entries_of
from deckgen.studio.palette import open_cards
from deckgen.studio.upload_summary import PIXELS, photos_of, picture_address

_SIDE = 20


@dataclass(frozen=True)
class SymbolEntry:
    id: str
    """A picture's file, or the first cell of a list's entry."""
    label: str
    image: str
    """An address, if it has a picture."""
    is_used: bool | None
    """Whether it is in the deck. None while there is no deck."""
    is_left_out: bool = False
    cells: Sequence[tuple[str, bool]] = ()
    """As typed, each with whether it is text, and not the name of a picture."""
    word: str = ""
    """What a built-in picture can be chosen for."""
    picture: str = ""
    """Its built-in picture's name."""
    code: str = ""
    has_photo: bool = False
    choices: Sequence[str] = ()
    """The values of `picture_for` that speak of it."""


@dataclass(frozen=True)
class Symbols:
    entries: Mapping[str, Sequence[SymbolEntry]] = field(default_factory=dict)
    """By option."""
    stale: Sequence[str] = ()
    """Values of `picture_for` whose word is in no list."""
    has_choices: bool = False
    """Whether there is a pictures.toml to save."""


def symbols_of(call: Call) -> Symbols:
    """`call` is a `deck_only` one. What cannot be read is left out: the job says why."""
    used: set[object] | None = None
    has_color = call.text("theme") != "mono"
    with report.collecting([]):
        with suppress(DeckgenError):
            deck, look = open_cards(call)
            has_color = look.theme.style != "mono"
            if is_spot(deck):
                used = {_identity(face) for symbol in deck.symbols for face in symbol.faces}
        entries, stale = _listed(call, used, has_color)
        has_choices = False
        if call.upload("pictures"):
            with suppress(DeckgenError):
                entries["pictures"], has_choices = _pictures(call, used)
    return Symbols(entries, stale, has_choices)


def _identity(face: object) -> object:
    """The same for a symbol's face as for the side of a list that it was made of."""
    if isinstance(face, Photo):
        return PurePosixPath(face.source)
    return face.text if isinstance(face, Word) else face


def _is_used(sides: Sequence[Side], used: set[object] | None) -> bool | None:
    return None if used is None else all(_identity(side) in used for side in sides)


def _pictures(call: Call, used: set[object] | None) -> tuple[list[SymbolEntry], bool]:
    upload = call.upload("pictures")
    assert upload
    choices, found = choices_in(upload), dict[str, SymbolEntry]()
    photos: Sequence[Photo] = ()
    with suppress(DeckgenError):  # All may be left out.
        photos = photos_of(call).used
    for photo in photos:
        image = picture_address(photo.data)
        found[photo.source] = SymbolEntry(photo.source, photo.name, image, _is_used([photo], used))
    for file, choice in choices.items():
        if choice.leave_out and (whole := whole_picture(upload, file, PIXELS)):
            found[file] = SymbolEntry(
                file, choice.name or PurePosixPath(file).stem, whole[0], False, True
            )
    with files_of(upload.path) as files:
        return [found.pop(f.name) for f in files if f.name in found], bool(choices)


def _listed(
    call: Call, used: set[object] | None, has_color: bool
) -> tuple[dict[str, Sequence[SymbolEntry]], list[str]]:
    lists: dict[str, list[Sides]] = {}
    for name in filter(call.upload, LISTS):
        with suppress(DeckgenError):
            lists[name] = entries_of(call, name)
    split = [list(map(with_emoji, rows)) for rows in lists.values()]
    every, chosen = [row for rows in split for row in rows], dict[Sides | None, list[str]]()
    for choice in call.texts("picture_for"):
        chosen.setdefault(row_named(every, choice.rpartition("=")[0].strip()), []).append(choice)
    stale = chosen.pop(None, []) if len(lists) == len([*filter(call.upload, LISTS)]) else []
    shown: Sequence[Sequence[Sides]] = split
    with suppress(DeckgenError):
        finds = call.fields["illustrate"].read(call.text("illustrate"))
        valid = [choice for row, choices in chosen.items() if row for choice in choices]
        shown = illustrated(split, valid, finds, has_color)
    return {
        name: [
            _entry(row, faces, chosen.get(with_emoji(row), []), used)
            for row, faces in zip(rows, drawn, strict=True)
        ]
        for (name, rows), drawn in zip(lists.items(), shown, strict=True)
    }, stale


def _entry(
    row: Sides, faces: Sides, choices: Sequence[str], used: set[object] | None
) -> SymbolEntry:
    cells = cells_of(row)
    words = [face for face in faces if isinstance(face, str)]
    emoji = next((face for face in faces if isinstance(face, Emoji)), None)
    photo = next((face for face in faces if isinstance(face, Photo)), None)
    name = picture_of(emoji).name if emoji else ""
    return SymbolEntry(
        cells[0],
        " / ".join(dict.fromkeys(words)) or name or " / ".join(cells),
        picture_link(emoji.code) if emoji else picture_address(photo.data) if photo else "",
        _is_used(faces, used),
        cells=[(cell, isinstance(side, str)) for cell, side in zip(cells, row, strict=True)],
        word=words[0] if words else "",
        picture=name,
        code=emoji.code if emoji else "",
        has_photo=photo is not None,
        choices=choices,
    )


def picture_link(code: str) -> str:
    return f"symbols/{code}.svg"


def built_in_picture(code: str) -> bytes | None:
    picture = every_picture().get(key(code))
    return _drawn(picture.emoji) if picture else None


@cache
def _drawn(emoji: Emoji) -> bytes:
    paths = emoji_paths(emoji.character, Look().theme)
    square = Box(0, 0, _SIDE, _SIDE)
    page = Page(
        _SIDE, _SIDE, [Group(paths, fitting(bounds(paths) or square, square))], is_clear=True
    )
    return writers.write(Printout([page]), "svg")
