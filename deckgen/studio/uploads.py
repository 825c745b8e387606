"""Users' files. A request names an upload by its id, and never names a path."""

import io
import re
import secrets
import shutil
import sys
import tempfile
import threading
from collections.abc import Sequence
from contextlib import AbstractContextManager, suppress
from dataclasses import dataclass
from pathlib import Path, PurePosixPath
from typing import Any

from deckgen import limits
from deckgen.errors import InputError, quoted
from deckgen.output.names import allowed_on_windows
from deckgen.output.scratch import is_old, scratch_folder
from deckgen.readers.found import PICTURE_ENDINGS

ID = re.compile(r"upload-[0-9a-f]{16}")
_FOLDERS = {"pictures": "pictures", "folder": "templates"}
"""The kinds of file option that take a folder, and what loose files for them are put in."""
KINDS = ("toml", "picture", "table", "font", *_FOLDERS)
_UNFIT = re.compile(r"[\0\ud800-\udfff]")


def uploads_folder() -> AbstractContextManager[Path]:
    """A private one, for as long as the studio runs. What killed studios have left goes first."""
    temporary = Path(tempfile.gettempdir())
    # The folders of release 1.0.0 hold no lock, and are known only by what is in them.
    for folder in temporary.glob("deckgen-" + "?" * 8):
        with suppress(OSError):
            names = [path.name for path in folder.iterdir()]
            if names and all(map(ID.fullmatch, names)) and is_old(folder):
                shutil.rmtree(folder)
    return scratch_folder(temporary, "deckgen-", mode=0o700)


@dataclass(frozen=True)
class Upload:
    id: str
    folder: Path
    name: str
    """The file or folder that the option gets, as the user knows it."""
    size: int

    @property
    def path(self) -> Path:
        return self.folder / self.name


class IncomingFile(io.RawIOBase):
    """A file on its way in. It is not held open, as macOS allows only 256 open files."""

    def __init__(self, root: Path) -> None:
        self.path = root / f"arriving-{secrets.token_hex(8)}"
        self.write(b"")

    def write(self, data: Any) -> int:
        with self.path.open("ab") as file:
            return file.write(data)

    def seek(self, offset: int, whence: int = 0) -> int:
        return 0

    def close(self) -> None:
        self.path.unlink(missing_ok=True)


class Uploads:
    """They never change once made. When all pass the limit, the longest unused go."""

    def __init__(self, root: Path) -> None:
        self.root = root
        self._uploads: dict[str, Upload] = {}
        self._lock = threading.Lock()

    def find(self, id: str) -> Upload | None:
        with self._lock:
            if id in self._uploads:
                self._uploads[id] = self._uploads.pop(id)
            return self._uploads.get(id)

    def add(
        self, kind: str, files: Sequence[tuple[str, Path]], onto: Upload | None = None
    ) -> Upload:
        """Keep files under their own names; with `onto`, beside a copy of that folder's files."""
        if not files:
            raise InputError("No file came. Choose one, or drop it here.")
        limits.FOLDER_FILES.check(len(files))
        names = [_relative(name) for name, _ in files]
        id = f"upload-{secrets.token_hex(8)}"
        folder = self.root / id
        try:
            name, inside = _folder_and_name(kind, names, onto)
            if onto and inside:
                shutil.copytree(onto.folder, folder)
            pairs = zip(names, files, strict=True)
            paths = [_move_in(folder / inside / path, file) for path, (_, file) in pairs]
            name = name or _main_file(kind, paths).relative_to(folder).as_posix()
            size = sum(path.stat().st_size for path in folder.rglob("*") if path.is_file())
            limits.UPLOAD.check(size)
        except BaseException as error:
            shutil.rmtree(folder, ignore_errors=True)
            if isinstance(error, OSError):
                raise InputError(f"The files cannot be kept: {error.strerror}.") from None
            raise
        return self._remember(Upload(id, folder, name, size))

    def with_own_names(self, text: str) -> str:
        """A message with files called as the user knows them, not by where they are kept."""
        return re.sub(rf"{re.escape(str(self.root))}[/\\]{ID.pattern}[/\\]?", "", text)

    def _remember(self, upload: Upload) -> Upload:
        with self._lock:
            self._uploads[upload.id] = upload
            while sum(kept.size for kept in self._uploads.values()) > limits.UPLOAD.most:
                oldest = self._uploads.pop(next(iter(self._uploads)))
                shutil.rmtree(oldest.folder, ignore_errors=True)
        return upload


def _relative(name: str) -> PurePosixPath:
    """A dropped folder's files come with the way to them from that folder."""
    parts = _UNFIT.sub("_", name).replace("\\", "/").split("/")
    if any(not part.strip(". ") for part in parts):
        raise InputError(f"{quoted(name)} is a path. The studio takes a file under its own name.")
    limits.NESTING.check(len(parts), quoted(name))
    return PurePosixPath(*(map(allowed_on_windows, parts) if sys.platform == "win32" else parts))


def _folder_and_name(
    kind: str, names: Sequence[PurePosixPath], onto: Upload | None
) -> tuple[str, str]:
    """The folder that the option gets, if it gets one, and the folder that the files go into."""
    if kind not in _FOLDERS or (len(names) == 1 and names[0].suffix.lower() == ".zip"):
        return "", ""
    if onto and onto.path.is_dir():
        return onto.name, onto.name
    top = names[0].parts[0]
    if all(len(name.parts) > 1 and name.parts[0] == top for name in names):
        return top, ""
    return _FOLDERS[kind], _FOLDERS[kind]


def _move_in(wanted: Path, file: Path) -> Path:
    """Two cameras give two photos one name."""
    wanted.parent.mkdir(parents=True, exist_ok=True)
    path, number = wanted, 1
    while path.exists():
        number += 1
        path = wanted.with_stem(f"{wanted.stem} {number}")
    return file.rename(path)


def _main_file(kind: str, paths: Sequence[Path]) -> Path:
    """The file that the others came along with: a recipe, say, with its deck and pictures."""
    found = [path for path in paths if not path.name.startswith(".")] or list(paths)
    if kind == "toml":
        found = [path for path in found if path.suffix.lower() == ".toml"]
        if not found:
            raise InputError("This takes a file that ends in .toml, with any files that it names.")
        texts = [p.read_bytes() for p in found[:50] if p.stat().st_size <= limits.TOML_FILE.most]
        named = b"\n".join(re.sub(rb"(?m)^[ \t]*#.*", b"", text) for text in texts)
        found = [path for path in found[:50] if path.name.encode() not in named] or found
    elif kind == "table":
        found = [path for path in found if path.suffix.lower() not in PICTURE_ENDINGS] or found
    if len(found) > 1:
        names = f"{quoted(found[0].name)} and {quoted(found[1].name)}"
        raise InputError(f"This takes one file, but both {names} came. Choose one.")
    return found[0]
