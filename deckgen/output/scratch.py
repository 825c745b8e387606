"""Working folders that go when their process ends, or with the next one if it is killed."""

import os
import re
import shutil
import stat
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

_IN_USE = "in-use"
_DAY = 24 * 3600


@contextmanager
def scratch_folder(parent: Path, prefix: str, mode: int = 0o777) -> Iterator[Path]:
    """A new folder in `parent`. Those of this prefix that no running process holds are removed."""
    for other in parent.glob(f"{prefix}*"):
        if re.fullmatch("[0-9a-f]{16}", other.name.removeprefix(prefix)) and _is_abandoned(other):
            remove(other)
    folder = parent / f"{prefix}{os.urandom(8).hex()}"
    try:
        folder.mkdir(mode)
        with (folder / _IN_USE).open("wb", buffering=0) as sign:
            if lock(sign.fileno(), wait=True):
                sign.write(b"1")
            yield folder
    finally:
        remove(folder)


def _is_abandoned(folder: Path) -> bool:
    """Its sign is empty until it is locked, and stays so on a disk without locks."""
    with suppress(OSError):
        if (folder / _IN_USE).lstat().st_size:
            with (folder / _IN_USE).open("r+b") as sign:
                return lock(sign.fileno(), wait=False)
    return is_old(folder)


def is_old(path: Path) -> bool:
    try:
        return time.time() - path.lstat().st_mtime > _DAY
    except OSError:
        return False


def lock(handle: int, wait: bool) -> bool:
    """Whether this process got the lock. Closing the file frees it, and so does a kill."""
    try:
        if sys.platform == "win32":
            import msvcrt

            msvcrt.locking(handle, msvcrt.LK_LOCK if wait else msvcrt.LK_NBLCK, 1)
        else:
            import fcntl

            fcntl.flock(handle, fcntl.LOCK_EX | (0 if wait else fcntl.LOCK_NB))
    except (OSError, ImportError):  # Some network drives have no locks, and a browser has none.
        return False
    return True


def remove(folder: Path) -> None:
    shutil.rmtree(folder, ignore_errors=True)
    if sys.platform == "win32" and os.path.lexists(folder):  # It deletes no read-only file.
        with suppress(OSError):
            for path in folder.rglob("*"):
                path.chmod(stat.S_IWRITE)
        shutil.rmtree(folder, ignore_errors=True)
