"""Where a run's files go, and what they are called."""

import os
import re
import sys
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from deckgen.errors import OutputError, listed, quoted
from deckgen.messages import Message, joined, mention
from deckgen.paths import home_expanded

OUTPUT = mention("output", "-o")
ONE_EACH = "-NNN-"
"""Stands for all the parts that end like '-001-NAME': one file a card, or a student."""

_WINDOWS_DEVICE = re.compile(r"(?i)(con|prn|aux|nul|conin\$|conout\$|(com|lpt)[1-9¹²³]) *(\.|$)")
_WINDOWS_SIGNS = re.compile(r'[\0-\x1f<>:"|?*]')


@dataclass(frozen=True)
class Target:
    """Each of a run's files is called `stem`, then an ending such as '-key.pdf'."""

    folder: Path
    stem: str = ""
    format: str = ""
    typed: str = ""
    """The file's name as the user gave it, if they gave one."""

    def ending(self, name: str) -> str:
        return name.removeprefix(self.stem)


def target_of(text: str, usual_stem: str, formats: Sequence[str]) -> Target:
    """What -o means. The first of the formats is the default."""
    endings = [f".{known}" for known in formats]
    if text.strip() in ("", "-", *endings) or "\0" in text:
        raise OutputError(
            Message(
                "{text} is no file name. Try -o {stem}.pdf.", text=quoted(text), stem=usual_stem
            ),
            "output",
        )
    path = Path(home_expanded(text))
    check_name(path)
    format = path.suffix[1:].lower()
    if text.endswith(("/", os.sep)) or (format not in formats and os.path.isdir(path)):  # noqa: PTH112 - pathlib's raises on a long name
        return Target(path, usual_stem, formats[0])
    if os.path.exists(path) and not (path.is_file() or path.is_dir()):  # noqa: PTH110
        raise OutputError(
            Message("{path} is a device or a pipe. Give a file's name.", path=path), "output"
        )
    if format and format not in formats:
        message = Message(
            "Cannot write {file}. End it in {endings}.",
            file=quoted(path.name),
            endings=listed(endings),
        )
        raise OutputError(message, "output")
    return Target(path.parent, path.stem, format or formats[0], path.name)


def check_name(path: Path) -> None:
    """Windows would open a device or a hidden stream in place of such a file."""
    if sys.platform != "win32":
        return
    for part in path.parts[bool(path.anchor) :]:
        if device := _WINDOWS_DEVICE.match(part):
            why = Message("Windows keeps the name {device} for a device.", device=quoted(device[1]))
        elif sign := _WINDOWS_SIGNS.search(part):
            why = Message("Windows allows no {sign} in a name.", sign=quoted(sign[0]))
        else:
            continue
        advice = Message("Choose another with {output}.", output=OUTPUT)
        raise OutputError(
            joined([Message("Cannot write {path}.", path=path), why, advice]), "output"
        )


def allowed_on_windows(name: str) -> str:
    return "_" * bool(_WINDOWS_DEVICE.match(name)) + _WINDOWS_SIGNS.sub("_", name)


def key_table(stem: str, format: str) -> str:
    """The name of a class's key as CSV. Runs in different formats must not share one."""
    return f"{stem}-key.csv" if format == "pdf" else f"{stem}-key.{format}.csv"


def tagged(name: str, word: str, number: int) -> str:
    """'quiz-key.kept.csv' for number 1, then 'quiz-key.kept-2.csv'."""
    start, _, extension = name.rpartition(".")
    return f"{start}.{word}{f'-{number}' * (number > 1)}.{extension}"


def is_kept(name: str) -> bool:
    return bool(re.search(r"\.kept(-[0-9]+)?\.[^.]+$", name))


def folded(name: str) -> str:
    """The same for all spellings that Windows or macOS take for one name."""
    return unicodedata.normalize("NFC", name).lower()
