"""pictures.toml: what a user calls each picture, how to crop it, and which to leave out."""

import json
import os
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path, PurePosixPath

from deckgen import limits
from deckgen.decks.photo import Crop
from deckgen.errors import InputError, listed, nearest, quoted
from deckgen.messages import Message, joined
from deckgen.readers.found import PICTURE_ENDINGS
from deckgen.readers.pictures.folders import FolderFile, file_entry
from deckgen.readers.text.textfile import decoded, tidy
from deckgen.readers.text.toml_file import FORMAT, TomlTable, parse_toml

FILE_NAME = "pictures.toml"
MOST_ZOOM = 10


@dataclass(frozen=True)
class PictureChoice:
    """What the user says of one picture."""

    file: str
    """Its path from the folder that holds pictures.toml, with forward slashes."""
    name: str | None = None
    focus: tuple[float, float] | None = None
    """What is to be in the middle: shares of the upright picture, from its left and its top."""
    zoom: float | None = None
    leave_out: bool = False

    @property
    def is_cropped(self) -> bool:
        """Whether the user has said what to show, so that nothing is trimmed by guessing."""
        return self.focus is not None or self.zoom is not None


def window(
    width: float, height: float, crop: Crop | None, choice: PictureChoice
) -> tuple[float, float, float, float]:
    """The left, top, right and bottom of what prints from a picture of this size.

    At zoom 1 that is all of it, or for a circle the largest square. It is centered on the focus as
    far as the picture allows; with no focus it sits a little high, where a face usually is.
    """
    across, down = (min(width, height),) * 2 if crop == "circle" else (width, height)
    across, down = across / (choice.zoom or 1), down / (choice.zoom or 1)
    left, top = (width - across) / 2, (height - down) / 3
    if choice.focus:
        left = min(max(choice.focus[0] * width - across / 2, 0), width - across)
        top = min(max(choice.focus[1] * height - down / 2, 0), height - down)
    return left, top, left + across, top + down


def write_choices(choices: Iterable[PictureChoice]) -> str:
    """The text of a pictures.toml that says this. A picture with nothing to say has no entry."""

    def text(value: str) -> str:
        return json.dumps(value, ensure_ascii=False).replace("\x7f", "\\u007f")

    parts = [f"format = {FORMAT}\n"]
    for choice in choices:
        values = {
            "name": choice.name and choice.name.strip() and text(choice.name),
            "focus": choice.focus and f"[{choice.focus[0]:.3f}, {choice.focus[1]:.3f}]",
            "zoom": choice.zoom and f"{choice.zoom:.3g}",
            "leave-out": choice.leave_out and "true",
        }
        if lines := "".join(f"{key} = {value}\n" for key, value in values.items() if value):
            parts.append(f"[[picture]]\nfile = {text(choice.file)}\n{lines}")
    return "\n".join(parts)


def is_choices_file(entry: FolderFile) -> bool:
    """Notepad adds .txt to the name, and Windows hides that it has."""
    name = PurePosixPath(entry.name).name.lower()
    return not entry.fault and name.removesuffix(".txt") == FILE_NAME


def read_choices(files: Sequence[FolderFile]) -> dict[str, PictureChoice]:
    """By each picture's path in the folder or ZIP. A pictures.toml speaks of its own folder and
    those below it, and one further down has the last word."""
    choices: dict[str, PictureChoice] = {}
    for entry in sorted(filter(is_choices_file, files), key=lambda entry: entry.name.count("/")):
        folder = entry.name[: entry.name.rfind("/") + 1]
        below = (e.name for e in files if e.name.startswith(folder) and not is_choices_file(e))
        names = [name.removeprefix(folder) for name in below]
        seen: dict[str, TomlTable] = {}
        for table in _tables(entry):
            file = _file(table, names)
            if (first := seen.setdefault(file, table)) is not table:
                raise table.error(
                    "file",
                    Message(
                        "{file} is in {place} too. Keep one.", file=quoted(file), place=first.place
                    ),
                )
            choices[folder + file] = _choice(table, file)
    return choices


def choice_beside(picture: Path) -> PictureChoice | None:
    """What a pictures.toml in its own folder says of one picture."""
    if not os.path.isfile(path := picture.with_name(FILE_NAME)):  # noqa: PTH113 (never raises)
        return None
    name = tidy(picture.name)
    tables = (t for t in _tables(file_entry(path)) if _given(t).casefold() in _forms(name))
    return next((_choice(table, name) for table in tables), None)


def _given(table: TomlTable) -> str:
    table.allow(["file", "name", "focus", "zoom", "leave-out"])
    return table.text("file").replace("\\", "/").removeprefix("./")


def _forms(name: str) -> tuple[str, str]:
    """A file may be named in any case, and with or without its ending."""
    return name.casefold(), name.casefold().rpartition(".")[0]


def _tables(entry: FolderFile) -> list[TomlTable]:
    limits.TOML_FILE.check(entry.size, entry.name)
    try:
        with entry.open() as file:
            data = file.read(entry.size)
    except Exception:  # A damaged ZIP raises nearly anything.
        raise InputError(
            Message("{file} cannot be read. Save it again, or remove it.", file=entry.name)
        ) from None
    top = parse_toml(decoded(data, entry.name), Path(entry.name))
    if stray := next((key for key in top.values if not nearest(key, ["picture"])), None):
        raise top.error(
            None,
            Message(
                "There is no key {key}. Start each entry with a line [[picture]], then one such "
                'as file = "dog.jpg".',
                key=quoted(stray),
            ),
        )
    top.allow(["picture"])
    return top.tables("picture")


def _file(table: TomlTable, names: Sequence[str]) -> str:
    if (given := _given(table)) in names:
        return given
    pictures = [name for name in names if name.lower().endswith(PICTURE_ENDINGS)]
    folded = {name: _forms(name) for name in pictures}
    found = [name for name, forms in folded.items() if given.casefold() in forms]
    if found[1:]:
        which = listed(map(quoted, found))
        raise table.error(
            "file",
            Message(
                "{given} could be {files}. Give its whole name.", given=quoted(given), files=which
            ),
        )
    if not found:
        by_form = {form: name for name, forms in folded.items() for form in forms}
        guess = nearest(given, by_form)
        parts = [Message("There is no picture {name}.", name=quoted(given))]
        if guess:
            parts.append(Message("Did you mean {guess}?", guess=quoted(by_form[guess])))
        raise table.error("file", joined([*parts, Message("If it is gone, remove its entry.")]))
    return found[0]


def _choice(table: TomlTable, file: str) -> PictureChoice:
    name = table.text("name", "")
    limits.WORD.check(len(name), table.where("name"))
    leave_out = str(table.values.get("leave-out", False)).lower()
    if leave_out not in ("true", "false", "yes", "no"):
        raise table.error(
            "leave-out", Message("Give true or false, not {given}.", given=quoted(leave_out))
        )
    return PictureChoice(
        file, name or None, _focus(table), _zoom(table), leave_out in ("true", "yes")
    )


def _focus(table: TomlTable) -> tuple[float, float] | None:
    if (given := table.values.get("focus")) is None:
        return None
    parts = re.split(r"[,;\s]+", tidy(given)) if isinstance(given, str) else given
    shares = [_number(part) for part in parts] if isinstance(parts, list) else []
    if len(shares) != 2 or not all(0 <= share <= 1 for share in shares):
        raise table.error(
            "focus",
            Message(
                "Give two numbers from 0 to 1, from the left and from the top, such as [0.3, "
                "0.4], not {given}.",
                given=quoted(given),
            ),
        )
    return shares[0], shares[1]


def _zoom(table: TomlTable) -> float | None:
    if (given := table.values.get("zoom")) is None:
        return None
    if not 1 <= (zoom := _number(given)) <= MOST_ZOOM:
        message = Message(
            "Give a number from 1 to {most}, such as 1.5, not {given}.",
            most=MOST_ZOOM,
            given=quoted(given),
        )
        raise table.error("zoom", message)
    return zoom


def _number(value: object) -> float:
    """0.3, also as "0,3" or "30%"; or -1, which is in no range, for what is no number."""
    text = str(value).strip().replace(",", ".")
    try:
        return float(text.removesuffix("%")) / (100 if text.endswith("%") else 1)
    except ValueError:
        return -1
