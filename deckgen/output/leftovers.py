"""Earlier files of a run's name that the run does not replace, and which of them may go."""

import re
from collections.abc import Collection, Iterable, Iterator
from pathlib import Path

from deckgen.output.results import ONE_EACH, key_table, seal, stamp


def leftovers(
    folder: Path, stem: str, format: str, names: list[str], companions: Collection[str]
) -> tuple[list[str], list[str]]:
    """The files to remove, all deckgen's own; and those to keep, which could pass for new ones."""
    others = sorted({path.name for path in folder.iterdir()} - set(names))
    written = {part for _, _, part in _series(names, stem, format)}
    # Reprinting a few cards must not cost the rest, so those go only where a job says so.
    removable = (written - {ONE_EACH}) | set(companions)
    stale, kept = [], []
    for name, ending, part in _series(others, stem, format):
        if part in removable and _holds(folder / name, stamp(ending)):
            stale.append(name)
        elif part in companions or (part in written and (format != "pdf" or part == ONE_EACH)):
            kept.append(name)
    for ending, dot, extension in (companion.rpartition(".") for companion in companions):
        name = stem + ending + dot + extension
        if dot and name in others and _holds(folder / name, stamp(ending)):
            stale.append(name)
    if "-key" in companions and (table := key_table(stem, format)) in others:
        # A CSV whose seal its key no longer holds has had marks typed into it.
        mark = seal(_bytes(folder / table))
        keys = (name for name, _, part in _series([*names, *stale], stem, format) if part == "-key")
        (stale if any(_holds(folder / key, mark) for key in keys) else kept).append(table)
    return stale, kept


def _series(names: Iterable[str], stem: str, format: str) -> Iterator[tuple[str, str, str]]:
    """The files of this name and format, each with its ending ('-key-02') and its part ('-key')."""
    for name in names:
        if name.startswith(stem) and name.endswith(f".{format}"):
            ending = name[len(stem) : -len(format) - 1]
            one_each = re.match(r"-[0-9]{3,}-", ending)
            yield name, ending, ONE_EACH if one_each else re.sub(r"-[0-9]{2,}$", "", ending)


def _holds(path: Path, mark: str) -> bool:
    return mark.encode() in _bytes(path)


def _bytes(path: Path) -> bytes:
    try:
        return path.read_bytes() if path.is_file() else b""
    except OSError:
        return b""
