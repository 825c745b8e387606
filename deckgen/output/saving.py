"""Putting a run's files in their folder: all of them whole, or none."""

import errno
import os
import shutil
import signal
import sys
import threading
from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from deckgen.errors import OutputError, listed
from deckgen.output.leftovers import leftovers
from deckgen.report import note

_ADVICE = {
    errno.EACCES: "Permission denied. Close it if it is open, or choose another place with -o.",
    errno.ENOSPC: "The disk is full. Free some space, or choose another disk with -o.",
    errno.ENAMETOOLONG: "The name is too long. Choose a shorter one with -o.",
    errno.EEXIST: "A file is in the way of the folder. Choose another place with -o.",
    errno.ENOTDIR: "A file is in the way of the folder. Choose another place with -o.",
    errno.EISDIR: "A folder has that name. Choose another with -o.",
}


def save_all(
    folder: Path,
    stem: str,
    format: str,
    files: Iterable[tuple[str, bytes]],
    companions: Collection[str] = (),
) -> list[Path]:
    """Write the files aside, then swap them in together. A failure leaves all as it was."""
    place = folder
    try:
        with _staging(folder) as stage:
            names = []
            for name, data in files:
                place = folder / name
                with (stage / "new" / name).open("xb") as file:
                    file.write(data)
                names.append(name)
            place = folder
            with _locked(folder), _uninterrupted():
                stale, kept = leftovers(folder, stem, format, names, companions)
                _swap(folder, stage, names, stale)
    except OSError as error:
        other = "Choose another place with -o."
        advice = _ADVICE.get(error.errno or 0) or f"{error.strerror or error}. {other}"
        place = folder / error.filename if error.errno == errno.EISDIR else place
        raise OutputError(f"Cannot write {place}. {advice}", "output") from None
    if kept:
        note(f"Not part of this run, and left as found: {_some(kept)}.")
    if stale:
        note(f"Removed {_some(stale)}: an earlier run's, which would not match the new files.")
    return [folder / name for name in names]


@contextmanager
def _staging(folder: Path) -> Iterator[Path]:
    """A hidden folder on the same disk. Folders made for a run that fails go again."""
    made = [path for path in (folder, *folder.parents) if not path.exists()]
    try:
        folder.mkdir(parents=True, exist_ok=True)
        # Not mkdtemp: on Windows, files would keep its private permissions when they move out.
        stage = folder / f".deckgen-{os.urandom(8).hex()}"
        stage.mkdir()
        try:
            (stage / "new").mkdir()
            (stage / "old").mkdir()
            yield stage
        finally:
            shutil.rmtree(stage, ignore_errors=True)
    except BaseException:
        for path in made:
            with suppress(OSError):
                path.rmdir()
        raise


def _swap(folder: Path, stage: Path, names: list[str], stale: list[str]) -> None:
    moves = []
    for name in (*stale, *names):
        if (folder / name).is_dir():
            raise IsADirectoryError(errno.EISDIR, "", name)
        if os.path.lexists(folder / name):
            moves.append((folder / name, stage / "old" / name))
    moves += [(stage / "new" / name, folder / name) for name in names]
    done = 0
    try:
        for source, target in moves:
            source.replace(target)
            done += 1
    except OSError:
        for source, target in reversed(moves[:done]):
            target.replace(source)
        raise


def _some(names: list[str]) -> str:
    return listed(names if len(names) < 5 else [*names[:3], f"{len(names) - 3} more"], "and")


@contextmanager
def _locked(folder: Path) -> Iterator[None]:
    """Keep two runs from interleaving their swaps. The system frees the lock if a run is killed."""
    if sys.platform == "win32":
        import msvcrt

        flags = os.O_CREAT | os.O_RDWR | os.O_TEMPORARY
        handle = os.open(folder / ".deckgen-lock", flags)
    else:
        import fcntl

        handle = os.open(folder, os.O_RDONLY)
    try:
        with suppress(OSError):  # Some network drives have no locks; saving still beats refusing.
            if sys.platform == "win32":
                msvcrt.locking(handle, msvcrt.LK_LOCK, 1)
            else:
                fcntl.flock(handle, fcntl.LOCK_EX)
        yield
    finally:
        os.close(handle)


@contextmanager
def _uninterrupted() -> Iterator[None]:
    """Hold Ctrl-C, a polite kill and a closed terminal back until the swap is over."""
    if threading.current_thread() is not threading.main_thread():
        yield
        return
    held: list[int] = []
    numbers = [
        number for number in signal.Signals if number.name in ("SIGINT", "SIGTERM", "SIGHUP")
    ]
    before = [signal.signal(number, lambda got, _: held.append(got)) for number in numbers]
    try:
        yield
    finally:
        for number, handler in zip(numbers, before, strict=True):
            signal.signal(number, handler)
        for got in held[:1]:
            signal.raise_signal(got)
