"""The files in a folder or a ZIP. A ZIP is never unpacked, so its entries reach nothing else."""

import os
import re
import stat
import zipfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from dataclasses import dataclass
from functools import partial
from pathlib import Path, PurePosixPath
from typing import IO

from deckgen import limits
from deckgen.errors import InputError
from deckgen.messages import Message
from deckgen.options import FilePath
from deckgen.readers.text.textfile import file_size, tidy, unreadable

IS_UNCHANGING = ContextVar("unchanging", default=False)
LITTER = Message("a system file")
_LITTER_NAMES = {"__macosx", "thumbs.db", "ehthumbs.db", "desktop.ini", "icon\r", "@eadir"}


@dataclass(frozen=True)
class FolderFile:
    name: str
    """Its path within the folder or ZIP, with forward slashes."""
    size: int
    open: Callable[[], IO[bytes]]
    fault: str | None = None
    """Why it must not be opened."""


def file_entry(path: FilePath) -> FolderFile:
    return FolderFile(_shown(Path(path).name), file_size(path), partial(_binary, path))


def _binary(path: FilePath) -> IO[bytes]:
    return Path(path).open("rb")


@contextmanager
def entries(source: FilePath) -> Iterator[list[FolderFile]]:
    """All of them, subfolders too, in the order that a file manager shows."""
    if os.path.isdir(source):  # noqa: PTH112 (never raises)
        yield sorted(_in_folder(Path(source)), key=_natural)
        return
    file_size(source)
    try:
        archive = zipfile.ZipFile(source)
    except PermissionError as error:
        raise unreadable(source, error) from None
    except (zipfile.BadZipFile, OSError, ValueError, NotImplementedError):
        raise InputError(
            Message(
                "{source} is not a folder or a whole ZIP. Give the folder that holds the pictures.",
                source=source,
            )
        ) from None
    with archive:
        limits.FOLDER_FILES.check(len(archive.infolist()), source)
        limits.UNPACKED.check(sum(info.file_size for info in archive.infolist()), source)
        files = [info for info in archive.infolist() if not info.filename.endswith(("/", "\\"))]
        yield sorted((_in_zip(archive, info) for info in files), key=_natural)


def _in_folder(top: Path) -> list[FolderFile]:
    found: list[FolderFile] = []
    folders, seen = [top], 0
    for folder in folders:
        limits.NESTING.check(len(folder.parts) - len(top.parts), top)
        try:
            paths = list(folder.iterdir())
        except OSError as error:
            raise unreadable(folder, error) from None
        seen += len(paths)
        limits.FOLDER_FILES.check(seen, top)
        for path in paths:
            size, fault = 0, LITTER if _is_litter(path.name) else None
            if not fault and os.path.isdir(path) and not path.is_symlink():  # noqa: PTH112
                folders.append(path)
                continue
            try:
                size = file_size(path)
            except InputError:
                fault = fault or Message("not an ordinary file")
            name = _shown(path.relative_to(top).as_posix())
            found.append(FolderFile(name, size, partial(_binary, path), fault))
    return found


def _in_zip(archive: zipfile.ZipFile, info: zipfile.ZipInfo) -> FolderFile:
    name = info.filename
    if not info.flag_bits & 0x800:
        # macOS writes UTF-8 names without saying so.
        with suppress(UnicodeError):
            name = name.encode("cp437").decode()
    path = PurePosixPath(name.replace("\\", "/"))
    faults = {
        Message("outside the ZIP's own folder"): path.is_absolute() or ".." in path.parts,
        LITTER: any(map(_is_litter, path.parts)),
        Message("a link"): stat.S_ISLNK(info.external_attr >> 16),
        Message("locked by a password; unpack the ZIP first"): info.flag_bits & 1,
        Message("packed in an unusual way; unpack the ZIP first"): info.compress_type not in (0, 8),
    }
    fault = next((why for why, applies in faults.items() if applies), None)
    return FolderFile(_shown(str(path)), info.file_size, partial(archive.open, info), fault)


def _is_litter(name: str) -> bool:
    return name.startswith((".", "~$", "$RECYCLE")) or name.lower() in _LITTER_NAMES


def _shown(name: str) -> str:
    """A file name can hold control characters, and bytes that are not text."""
    return tidy(re.sub("[\0-\x1f\x7f-\x9f\ud800-\udfff]", "_", name))


def _natural(entry: FolderFile) -> tuple[object, ...]:
    """'2' before '10', and 'dog' before 'dog copy'."""
    stem = (entry.name.rpartition(".")[0] or entry.name).casefold()
    return re.sub("[0-9]+", lambda digits: digits[0].zfill(20), stem), entry.name


@contextmanager
def unchanging() -> Iterator[None]:
    """Meanwhile, folders never change, so each picture is decoded once: for uploads."""
    token = IS_UNCHANGING.set(True)
    try:
        yield
    finally:
        IS_UNCHANGING.reset(token)
