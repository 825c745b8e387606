"""Users' files. A request names an upload by its id, and never names a path."""

import io
import os
import re
import secrets
import shutil
import tempfile
import threading
from collections.abc import Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from deckgen import limits
from deckgen.errors import InputError
from deckgen.messages import Message
from deckgen.output.scratch import is_old, scratch_folder
from deckgen.studio.upload_files import FOLDERS, files_in, gather, join, relative

ID = re.compile(r"upload-[0-9a-f]{16}")
_VALUE = re.compile(rf"({ID.pattern})(?:\.(.+))?")

Contents = dict[str, Path | bytes]
"""Files by their names: those of other uploads, and new ones."""


def upload_name(value: str) -> str | None:
    """What an option's value calls its upload, even one that is gone. None if it names none."""
    return (
        (found[2] or Message("An earlier upload")) if (found := _VALUE.fullmatch(value)) else None
    )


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
    is_assembled: bool = False
    """It was put together or written in the studio, so the user has no such file or folder."""

    @property
    def value(self) -> str:
        """As an option's value. It has the name, so that an old bookmark can ask for the file."""
        return f"{self.id}.{self.path.name}"

    @property
    def path(self) -> Path:
        return self.folder / self.name

    def files(self) -> dict[str, Path]:
        """All that it holds, by their paths from its folder."""
        return {path.relative_to(self.folder).as_posix(): path for path in files_in(self.folder)}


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

    def find(self, value: str) -> Upload | None:
        id = value.partition(".")[0]
        with self._lock:
            if id in self._uploads:
                self._uploads[id] = self._uploads.pop(id)
            return self._uploads.get(id)

    def add(
        self,
        kind: str,
        files: Sequence[tuple[str, Path]],
        onto: Upload | None = None,
        *,
        remove: Sequence[str] = (),
        is_written: bool = False,
    ) -> Upload:
        """Keep files under their own names; with `onto`, as changes to a copy of that upload.

        `remove` names files of its folder or ZIP. One that `is_written` comes from an editor.
        """
        if not (files or (remove and onto)):
            raise InputError(Message("No file came. Choose one, or drop it here."))
        limits.FOLDER_FILES.check(len(files))
        arrivals = [(relative(name), file) for name, file in files]
        with self._new_folder() as folder:
            if onto:
                shutil.copytree(onto.folder, folder, copy_function=_share)
            old = folder / onto.name if onto else None
            if kind in FOLDERS:
                path = gather(kind, folder, arrivals, old, remove)
                is_theirs = not onto and all(n.parts[0] == path.name for n, _ in arrivals)
            else:
                path = join(kind, folder, arrivals, old)
                is_theirs = not (is_written or (onto and onto.is_assembled and path == old))
            return self._remember(folder, path, not is_theirs)

    def assembled(self, name: str, files: Mapping[str, Path | bytes]) -> Upload:
        """What an editor has put together. The option gets the file or folder of this `name`."""
        with self._new_folder() as folder:
            for own, content in files.items():
                (path := folder / relative(own)).parent.mkdir(parents=True, exist_ok=True)
                if isinstance(content, bytes):
                    path.write_bytes(content)
                else:
                    _share(str(content), str(path))
            return self._remember(folder, folder / relative(name), True)

    @contextmanager
    def _new_folder(self) -> Iterator[Path]:
        folder = self.root / f"upload-{secrets.token_hex(8)}"
        try:
            yield folder
        except BaseException as error:
            shutil.rmtree(folder, ignore_errors=True)
            if isinstance(error, OSError):
                says = Message("The files cannot be kept: {why}.", why=error.strerror)
                raise InputError(says) from None
            raise

    def with_own_names(self, text: str) -> str:
        """A message with files called as the user knows them, not by where they are kept."""
        return re.sub(rf"{re.escape(str(self.root))}[/\\]{ID.pattern}[/\\]?", "", text)

    def _remember(self, folder: Path, path: Path, is_assembled: bool) -> Upload:
        size = sum(file.stat().st_size for file in files_in(folder))
        limits.UPLOAD.check(size)
        upload = Upload(
            folder.name, folder, path.relative_to(folder).as_posix(), size, is_assembled
        )
        with self._lock:
            self._uploads[upload.id] = upload
            while sum(kept.size for kept in self._uploads.values()) > limits.UPLOAD.most:
                oldest = self._uploads.pop(next(iter(self._uploads)))
                shutil.rmtree(oldest.folder, ignore_errors=True)
        return upload


def _share(source: str, copy: str) -> None:
    """Uploads never change, so two can have one file: editing a folder of photos copies none."""
    try:
        os.link(source, copy)
    except (OSError, AttributeError):
        shutil.copyfile(source, copy)
