"""A folder of pictures in the editor: each one's name and crop, which pictures.toml holds."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any

from deckgen import limits
from deckgen.decks.photo import CORNER, Crop
from deckgen.errors import DeckgenError, OptionError, quoted
from deckgen.imaging import UnusableError
from deckgen.messages import Message
from deckgen.readers.pictures.choices import (
    FILE_NAME,
    MOST_ZOOM,
    PictureChoice,
    is_choices_file,
    read_choices,
    window,
    write_choices,
)
from deckgen.readers.pictures.folders import entries
from deckgen.readers.text.textfile import tidy
from deckgen.studio.upload_summary import picture_address
from deckgen.studio.uploads import Contents, Upload, Uploads

_PIXELS = 640


@dataclass(frozen=True)
class Framing:
    """A whole picture, and the part of it that prints."""

    choice: PictureChoice
    address: str
    size: tuple[int, int]
    widest: tuple[float, float]
    """The size of the part at zoom 1."""
    window: tuple[float, float, float, float]
    corner: float
    """The radius of its corners, as a share of its short side."""
    most_zoom: int = MOST_ZOOM


def choices_in(upload: Upload) -> dict[str, PictureChoice]:
    """By the pictures' paths in the folder or ZIP, as one pictures.toml at its top would say."""
    with entries(upload.path) as files:
        return {name: replace(choice, file=name) for name, choice in read_choices(files).items()}


def whole_picture(upload: Upload, file: str, pixels: int) -> tuple[str, tuple[int, int]] | None:
    """A data: address of it, upright and uncropped, and its size."""
    from deckgen.readers.pictures.preparing import check_size, prepare

    with suppress(DeckgenError, UnusableError), entries(upload.path) as files:
        for entry in (entry for entry in files if entry.name == file and not entry.fault):
            check_size(entry)
            photo = prepare(entry, pixels, "none", "nothing", PictureChoice(file)).photo
            return picture_address(photo.data, pixels), (photo.width, photo.height)
    return None


def framing(upload: Upload, file: str, crop: Crop | None) -> Framing | None:
    if not (whole := whole_picture(upload, file, _PIXELS)):
        return None
    choice, (address, size) = choices_in(upload).get(file, PictureChoice(file)), whole
    left, top, right, bottom = window(*size, crop, PictureChoice(file))
    corner = {"circle": 0.5, "none": 0}.get(crop or "", CORNER)
    widest = (right - left, bottom - top)
    return Framing(choice, address, size, widest, window(*size, crop, choice), corner)


def with_choice(upload: Upload, file: str, said: Mapping[str, Any], uploads: Uploads) -> Upload:
    """The folder with one pictures.toml at its top, in which this is `said` of one picture."""
    with entries(upload.path) as files:
        if file not in (entry.name for entry in files):
            raise OptionError(Message("There is no picture {name}.", name=quoted(file)))
        old = [entry.name for entry in files if is_choices_file(entry)]
    choices = choices_in(upload)
    choice = choices.get(file, PictureChoice(file))
    if "name" in said:
        limits.WORD.check(len(name := tidy(str(said["name"]))), quoted(file))
        choice = replace(choice, name=name or None)
    if "leave_out" in said:
        choice = replace(choice, leave_out=bool(said["leave_out"]))
    if "crop" in said:
        choice = replace(choice, focus=None, zoom=None)
    if len(said.get("crop", ())) == 3:
        x, y, zoom = map(float, said["crop"])
        focus = (min(max(0, x), 1), min(max(0, y), 1))
        choice = replace(choice, focus=focus, zoom=min(max(1, zoom), MOST_ZOOM))
    if not upload.path.is_dir():
        upload = uploads.add("pictures", [], upload, remove=[FILE_NAME])  # This unpacks it.
    old = [f"{upload.name}/{name}" for name in old]
    kept: Contents = {name: path for name, path in upload.files().items() if name not in old}
    kept[f"{upload.name}/{FILE_NAME}"] = write_choices((choices | {file: choice}).values()).encode()
    return uploads.assembled(upload.name, kept)
