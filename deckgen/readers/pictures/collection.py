"""Users' pictures: one file, or whatever a folder or a ZIP holds."""

import hashlib
import os
from collections import Counter
from collections.abc import Callable, Hashable, Sequence
from dataclasses import replace
from functools import lru_cache
from pathlib import Path, PurePosixPath

from deckgen import limits
from deckgen.decks.photo import Crop, Photo
from deckgen.errors import InputError
from deckgen.imaging import UnusableError, decoding
from deckgen.messages import Message
from deckgen.options import FilePath
from deckgen.parallel import side_by_side
from deckgen.readers.found import (
    PICTURE_ENDINGS,
    DoubtsNote,
    Found,
    Remark,
    SkippedNote,
    note_remarks,
    with_skipped,
)
from deckgen.readers.pictures.choices import (
    FILE_NAME,
    PictureChoice,
    choice_beside,
    is_choices_file,
    read_choices,
)
from deckgen.readers.pictures.folders import IS_UNCHANGING, LITTER, FolderFile, entries, file_entry
from deckgen.readers.pictures.preparing import Prepared, Trim, check_size, prepare

_KINDS = Message("JPEG, PNG, HEIC, WebP, GIF, TIFF, BMP or SVG")
_EXPORT = (".pdf", ".psd", ".ai", ".eps", ".xcf", ".jxl", ".dng", ".cr2", ".cr3", ".nef", ".arw")
_MOST = limits.ORDER.most**2 + limits.ORDER.most + 1
_FEWEST_FLAGS = 3
_REMEMBERED = 200


@lru_cache(maxsize=4)
def _remembered(pixels: int, crop: Crop | None) -> dict[Hashable, Prepared]:
    """By the files' contents, as a folder with one picture changed is another upload."""
    return {}


@lru_cache(maxsize=4)
def _checksums(source: str) -> dict[str, bytes]:
    return {}


def _checksum(source: FilePath, entry: FolderFile) -> bytes:
    known = _checksums(os.fspath(source))
    if entry.name not in known:
        with decoding(), entry.open() as file:
            known[entry.name] = hashlib.sha256(file.read(entry.size)).digest()
    return known[entry.name]


def read_picture(
    path: FilePath, pixels: int = 600, crop: Crop | None = None, trim: bool = True
) -> Photo:
    """One picture with about `pixels` on its long side. Photos are rounded unless `crop` says.

    With `trim`, a pictures.toml beside it is heeded. Without, it is the whole of the file.
    """
    entry, choice = file_entry(path), PictureChoice(Path(path).name)
    if trim:
        choice = choice_beside(Path(path)) or choice
    try:
        check_size(entry)
        prepared = prepare(entry, pixels, crop, _trim(crop) if trim else "nothing", choice)
    except UnusableError as error:
        raise InputError(
            Message(
                "{file} is {why}. Give a {kinds} picture.",
                file=entry.name,
                why=error.why,
                kinds=_KINDS,
            )
        ) from None
    note_remarks(
        Message("Check this picture"), [Remark(entry.name, why) for why in prepared.doubts]
    )
    return prepared.photo


def read_pictures(
    source: FilePath, pixels: int = 600, crop: Crop | None = None, most: int = _MOST
) -> Found[Photo]:
    """The different pictures in a folder or ZIP, in the order of their file names, each under a
    name of its own. Those after the first `most` are skipped unread."""
    kept: list[Prepared] = []
    origins: dict[Prepared, FolderFile] = {}
    known = _remembered(pixels, crop) if IS_UNCHANGING.get() else None
    with entries(source) as files:
        choices = read_choices(files)
        files = [entry for entry in files if not is_choices_file(entry)]
        names = Counter(entry.name for entry in files)  # A ZIP may hold two files of one name.

        def attempt(entry: FolderFile, trim: Trim) -> Prepared | str:
            choice = choices.get(entry.name, PictureChoice(entry.name))
            try:
                if known is None or names[entry.name] > 1:
                    return prepare(entry, pixels, crop, trim, choice)
                key = (_checksum(source, entry), trim, replace(choice, file=entry.name))
                known[key] = found = known.pop(key, None) or prepare(
                    entry, pixels, crop, trim, choice
                )
                return found
            except UnusableError as error:
                return error.why

        faults = {entry: _fault(entry, choices.get(entry.name)) for entry in files}
        waiting = [entry for entry in files if not faults[entry]]
        while waiting and (room := most - len(kept)):
            batch, waiting = waiting[:room], waiting[room:]
            for entry, result in _prepared(batch, attempt, _trim(crop), kept).items():
                if isinstance(result, str):
                    faults[entry] = result
                    continue
                origins[result] = entry
                if copy := _keep(result, kept):
                    faults[origins[copy[0]]] = copy[1]
        faults |= dict.fromkeys(
            waiting, Message("past the {most:,} pictures that the deck can use", most=most)
        )
    if known:
        for key in list(known)[: -max(_REMEMBERED, 2 * len(files))]:
            known.pop(key, None)
    skipped = tuple(Remark(entry.name, why) for entry, why in faults.items() if why)
    reported = [remark for remark in skipped if remark.why != LITTER]
    if not kept:
        message = Message(
            "{folder} holds no {kinds} picture that can be used.", folder=source, kinds=_KINDS
        )
        raise InputError(with_skipped(message, reported))
    doubts = tuple(Remark(p.photo.source, why) for p in kept for why in p.doubts)
    # Faults first: a long list of other files must not crowd them out.
    reported.sort(key=lambda remark: not ("damaged" in remark.why or "duplicate" in remark.why))
    note_remarks(
        Message("Skipped in {file}", file=Path(source).name or source), reported, kind=SkippedNote
    )
    note_remarks(
        Message("Check these pictures") if doubts[1:] else Message("Check this picture"),
        doubts,
        kind=DoubtsNote,
    )
    cutouts = [p.photo.source for p in kept if p.photo.cutout and crop not in (None, "none")]
    note_remarks(
        Message("Not cropped"), [Remark(name, Message("a cut-out")) for name in cutouts], 5
    )
    return Found(_named([p.photo for p in kept]), skipped, doubts)


def _trim(crop: Crop | None) -> Trim:
    return "clear" if crop == "none" else "borders"


def _fault(entry: FolderFile, choice: PictureChoice | None) -> str | None:
    """Why a file is not worth decoding. All are looked at first, so that a refusal comes soon."""
    ending = PurePosixPath(entry.name).suffix.lower()
    if entry.fault:
        return entry.fault
    if choice and choice.leave_out:
        return Message("left out by {file}", file=FILE_NAME)
    if ending in _EXPORT:
        return Message("export it as JPEG or PNG")
    if ending[1:2].isalpha() and len(ending) < 6 and ending not in PICTURE_ENDINGS:
        return Message("not a picture")
    try:
        check_size(entry)
    except UnusableError as error:
        return error.why if ending in PICTURE_ENDINGS else Message("not a picture")
    return None


def _prepared(
    batch: Sequence[FolderFile],
    attempt: Callable[[FolderFile, Trim], Prepared | str],
    trim: Trim,
    earlier: Sequence[Prepared],
) -> dict[FolderFile, Prepared | str]:
    """Each picture, or why it cannot be used."""

    def read(some: Sequence[FolderFile], trim: Trim) -> dict[FolderFile, Prepared | str]:
        results = side_by_side(
            lambda entry: attempt(entry, trim), some, Message("Reading pictures"), 4
        )
        return dict(zip(some, results, strict=True))

    found = read(batch, trim)
    usable = {entry: result for entry, result in found.items() if isinstance(result, Prepared)}
    flags = [p.flat and not p.photo.cutout for p in (*earlier, *usable.values())]
    # Only its company tells Japan's flag from a red disc on white paper.
    on_white = [entry for entry, p in usable.items() if p.flat and p.photo.cutout]
    if on_white and sum(flags) >= max(_FEWEST_FLAGS, 2 / 3 * len(flags)):
        found |= read(on_white, "clear")
    return found


def _keep(picture: Prepared, kept: list[Prepared]) -> tuple[Prepared, str] | None:
    """Add a picture. With two copies of one, cards would match twice: so the less sharp is
    returned, with the reason."""
    place = next((i for i, other in enumerate(kept) if picture.looks_like(other)), None)
    if place is None:
        kept.append(picture)
        return None
    if picture.photo.width > 1.05 * kept[place].photo.width:
        picture, kept[place] = kept[place], picture
    twin = kept[place].photo
    if twin.data == picture.photo.data:
        return picture, Message("a duplicate of {file}", file=twin.source)
    return picture, Message("looks like a duplicate of {file}", file=twin.source)


def _named(photos: Sequence[Photo]) -> tuple[Photo, ...]:
    """dog.png and dog.jpg become 'dog' and 'dog 2'."""
    own = {photo.name.casefold() for photo in photos}
    named: dict[str, Photo] = {}
    for photo in photos:
        name, number = photo.name, 1
        while name.casefold() in named or (number > 1 and name.casefold() in own):
            number += 1
            name = f"{photo.name} {number}"
        named[name.casefold()] = replace(photo, name=name)
    return tuple(named.values())
