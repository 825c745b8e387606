"""Putting a run's files in their folder: all of them whole, or none, and nothing else lost.

A file is replaced or removed only if it is as deckgen wrote it, or if the user typed its name.
"""

import errno
import os
import signal
import sys
import threading
from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from itertools import count
from pathlib import Path

from deckgen.errors import OutputError, listed
from deckgen.messages import Message, joined
from deckgen.output.leftovers import Earlier
from deckgen.output.names import OUTPUT, Target, check_name, tagged
from deckgen.output.permissions import copy_permissions
from deckgen.output.scratch import lock, scratch_folder
from deckgen.report import note

_IN_THE_WAY = Message(
    "A file is in the way of the folder. Choose another place with {output}.", output=OUTPUT
)
_ADVICE = {
    errno.EACCES: Message(
        "Permission denied. Close it if it is open, or choose another place with {output}.",
        output=OUTPUT,
    ),
    errno.ENOSPC: Message(
        "The disk is full. Free some space, or choose another disk with {output}.", output=OUTPUT
    ),
    errno.ENAMETOOLONG: Message(
        "The name is too long. Choose a shorter one with {output}.", output=OUTPUT
    ),
    errno.EEXIST: _IN_THE_WAY,
    errno.ENOTDIR: _IN_THE_WAY,
    errno.EISDIR: Message("A folder has that name. Choose another with {output}.", output=OUTPUT),
}
_OPEN_ELSEWHERE = (32, 33)
"""Windows' errors for a file that another program holds."""


def save_all(
    target: Target,
    files: Iterable[tuple[str, bytes]],
    companions: Collection[str] = (),
    inputs: Collection[Path] = (),
    fixed_names: bool = False,
) -> list[Path]:
    """Write the files aside, then swap them in together. A failure leaves all as it was."""
    folder = target.folder
    with _staging(folder) as stage:
        names = []
        for name, data in files:
            check_name(folder / name)
            with _writing(folder / name), (stage / "new" / name).open("xb") as file:
                file.write(data)
            names.append(name)
        with _writing(folder), _locked(folder), _uninterrupted():
            earlier = Earlier(target, inputs)
            places = {name: _place(name, target, earlier, fixed_names) for name in names}
            kept = {
                place: _unused(place, earlier)
                for name, place in places.items()
                if earlier.has(place)
                and place != target.typed
                and not earlier.is_own(place, name)
                and earlier.content(place) != (stage / "new" / name).read_bytes()
            }
            stale, left = earlier.leftovers(list(places.values()), companions)
            _swap(folder, stage, places, kept, stale)
    _tell(places, kept, stale, left)
    return [folder / place for place in places.values()]


def _place(name: str, target: Target, earlier: Earlier, fixed_names: bool) -> str:
    """An input keeps its name too, so that the same command gives the same again."""
    if not earlier.is_input(name):
        return name
    if name == target.typed or fixed_names:
        raise OutputError(
            Message(
                "{path} is one of this run's own inputs, and would be written over. Choose "
                "another name with -o.",
                path=target.folder / name,
            ),
            "output",
        )
    others = (tagged(name, "new", number) for number in count(1))
    return next(other for other in others if not earlier.is_input(other))


def _unused(name: str, earlier: Earlier) -> str:
    others = (tagged(name, "kept", number) for number in count(1))
    return next(other for other in others if not earlier.has(other))


def _swap(
    folder: Path, stage: Path, places: dict[str, str], kept: dict[str, str], stale: list[str]
) -> None:
    moves = [(name, folder / name, stage / "old" / name) for name in stale]
    for name, place in places.items():
        path = folder / place
        with _writing(path):
            if path.is_dir():
                raise IsADirectoryError(errno.EISDIR, "")
        if os.path.lexists(path):
            copy_permissions(path, stage / "new" / name)
            # A user's file never passes through the stage, which a later run would sweep away.
            aside = folder / kept[place] if place in kept else stage / "old" / place
            moves.append((place, path, aside))
    moves += [(place, stage / "new" / name, folder / place) for name, place in places.items()]
    with ExitStack() as undo:
        for name, source, destination in moves:
            with _writing(folder / name):
                source.replace(destination)
            undo.callback(destination.replace, source)
        undo.pop_all()


def _tell(places: dict[str, str], kept: dict[str, str], stale: list[str], left: list[str]) -> None:
    if moved := [
        Message("{file} as {other}", file=name, other=place)
        for name, place in places.items()
        if name != place
    ]:
        note(
            Message(
                "Wrote {files}, because an input of this run has the usual name.",
                files=_some(moved),
            )
        )
    if renamed := [
        Message("{file} as {other}", file=name, other=aside) for name, aside in kept.items()
    ]:
        note(
            Message("Kept the earlier {files}, which may hold your own work.", files=_some(renamed))
        )
    if left:
        note(Message("Not part of this run, and left as found: {files}.", files=_some(left)))
    if stale:
        note(
            Message(
                "Removed {files}: an earlier run's, which would not match the new files.",
                files=_some(stale),
            )
        )


def _some(names: Sequence[str]) -> str:
    return listed(
        names if len(names) < 5 else [*names[:3], Message("{count:,} more", count=len(names) - 3)],
        "and",
    )


@contextmanager
def _writing(place: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        advice = _ADVICE.get(error.errno or 0) or Message(
            "{reason}. Choose another place with {output}.",
            reason=error.strerror or error,
            output=OUTPUT,
        )
        if getattr(error, "winerror", None) in _OPEN_ELSEWHERE:
            advice = Message("It is open in another program. Close it there, and try again.")
        raise OutputError(
            joined([Message("Cannot write {path}.", path=place), advice]), "output"
        ) from None


@contextmanager
def _staging(folder: Path) -> Iterator[Path]:
    """A hidden folder on the same disk. Folders made for a run that fails go again."""
    made = [path for path in (folder, *folder.parents) if not os.path.lexists(path)]
    try:
        with ExitStack() as stack:
            with _writing(folder):
                folder.mkdir(parents=True, exist_ok=True)
                # Not private: on Windows, files would stay so when they move out.
                stage = stack.enter_context(scratch_folder(folder, ".deckgen-"))
                (stage / "new").mkdir()
                (stage / "old").mkdir()
            yield stage
    except BaseException:
        for path in made:
            with suppress(OSError):
                path.rmdir()
        raise


@contextmanager
def _locked(folder: Path) -> Iterator[None]:
    """Keep two runs from interleaving their swaps. Without a lock, saving still beats refusing."""
    if sys.platform == "win32":
        handle = os.open(folder / ".deckgen-lock", os.O_CREAT | os.O_RDWR | os.O_TEMPORARY)
    else:
        handle = os.open(folder, os.O_RDONLY)
    try:
        lock(handle, wait=True)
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
