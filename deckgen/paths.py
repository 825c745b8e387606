"""Paths that a user gave: what `~` means in them, and which of them a run has read."""

import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from pathlib import Path

_read: ContextVar[set[Path] | None] = ContextVar("read", default=None)


def home_expanded(text: str) -> str:
    """Windows' shells leave `~` to the program, and so do quotes, recipes and Python."""
    # A file may well be called '~notes.txt', which Windows would take for a user's folder.
    is_home = re.match(r"~$|~[^/\\]*[/\\]", text)
    return os.path.expanduser(text) if is_home else text  # noqa: PTH111 - pathlib's raises on '~nobody'


def mark_as_input(path: str | os.PathLike[str]) -> None:
    """The run that is under way will neither write over this file nor remove it."""
    if (read := _read.get()) is not None:
        read.add(Path(os.path.realpath(path)))


@contextmanager
def recording_inputs(read: set[Path]) -> Iterator[None]:
    token = _read.set(read)
    try:
        yield
    finally:
        _read.reset(token)
