"""The files that a run finds in its folder: which are deckgen's own, and which of those may go."""

import os
import re
import unicodedata
from collections.abc import Collection, Iterable, Iterator
from functools import cached_property
from pathlib import Path

from deckgen.output import seals
from deckgen.output.names import ONE_EACH, Target, folded, is_kept, key_table


class Earlier:
    """What is in the target's folder before the run's files go in."""

    def __init__(self, target: Target, inputs: Iterable[Path]) -> None:
        self._target, self._folder = target, target.folder
        self._inputs: dict[str, list[Path]] = {}
        for path in inputs:
            self._inputs.setdefault(folded(path.name), []).append(path)

    def has(self, name: str) -> bool:
        return os.path.lexists(self._folder / name)

    def is_input(self, name: str) -> bool:
        path = Path(os.path.realpath(self._folder / name))
        return any(_is_same(path, read) for read in self._inputs.get(folded(path.name), ()))

    def is_own(self, name: str, written_as: str | None = None) -> bool:
        """Whether the file is, byte for byte, what deckgen wrote for this part of a run."""
        ending, data = self._target.ending(written_as or name), self.content(name)
        if seals.has_room(ending):
            return seals.is_sealed(ending, data)
        start, voucher = self._target.stem + ending.partition(".")[0], seals.voucher(data).encode()
        pages = [other for other in self._names if other.startswith(start) and other != name]
        pages = pages or [other for other in self._names if other.endswith(".pdf")]
        return any(voucher in self.content(other) for other in pages)

    def content(self, name: str) -> bytes:
        """Nothing, for a link or for a file that cannot be read."""
        path = self._folder / name
        try:
            return path.read_bytes() if path.is_file() and not path.is_symlink() else b""
        except OSError:
            return b""

    def leftovers(
        self, names: Collection[str], companions: Collection[str]
    ) -> tuple[list[str], list[str]]:
        """Of the files that the run does not replace: those to remove, and those to point out."""
        stem, format = self._target.stem, self._target.format
        respelled = {folded(name) for name in set(names) - set(self._names) if self.has(name)}
        others = [
            name
            for name in sorted(set(self._names) - set(names))
            if folded(name) not in respelled and not is_kept(name) and not self.is_input(name)
        ]
        written = {part for _, part in self._parts(names)}
        # Reprinting a few cards must not cost the rest, so those go only where a job says so.
        removable = (written - {ONE_EACH}) | set(companions)
        stale, left = [], []
        for name, part in self._parts(others):
            if part in removable and self.is_own(name):
                stale.append(name)
            elif part in companions or (part in written and (format != "pdf" or part == ONE_EACH)):
                left.append(name)
        extras = {stem + companion for companion in companions if "." in companion}
        if "-key" in companions:
            extras |= {key_table(stem, format).removesuffix("csv") + e for e in ("csv", "xlsx")}
        for name in sorted(extras.intersection(others)):
            (stale if self.is_own(name) else left).append(name)
        return stale, left

    @cached_property
    def _names(self) -> list[str]:
        """Those that begin with the stem, spelled as the run spells it.

        On most disks of Windows and macOS, 'quiz-hints.pdf' is also 'Quiz-hints.pdf'.
        """
        stem, found = self._target.stem, {path.name for path in self._folder.iterdir()}
        names = [name for name in found if name.startswith(stem)]
        for name in found.difference(names):
            if folded(name).startswith(folded(stem)):
                ending = unicodedata.normalize("NFC", name)[len(folded(stem)) :]
                if stem + ending not in found and self.has(stem + ending):
                    names.append(stem + ending)
        return names

    def _parts(self, names: Iterable[str]) -> Iterator[tuple[str, str]]:
        """The files in the run's format, each with its part: '-key' for 'quiz-key-02.svg'."""
        extension = f".{self._target.format}"
        for name in names:
            if (ending := self._target.ending(name)).endswith(extension):
                ending = ending.removesuffix(extension)
                one_each = re.match(r"-[0-9]{3,}-", ending)
                yield name, ONE_EACH if one_each else re.sub(r"-[0-9]{2,}$", "", ending)


def _is_same(one: Path, other: Path) -> bool:
    try:
        return one.samefile(other)
    except OSError:
        return False
