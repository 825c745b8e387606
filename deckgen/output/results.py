"""What jobs return: something to read, something to print, or both."""

import os
from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import Any

from deckgen import limits, report
from deckgen.messages import Message
from deckgen.options import FilePath
from deckgen.output import seals, writers
from deckgen.output.names import Target, target_of
from deckgen.paths import recording_inputs
from deckgen.scene import Printout

JSON_FORMAT = 1


class Result:
    @cached_property
    def notes(self) -> list[str]:
        """What the user should know, short of an error. Saving may add to them."""
        return []

    @cached_property
    def _inputs(self) -> set[Path]:
        """The user's files that it was made from."""
        return set()

    def data(self) -> dict[str, Any]:
        """What goes into the JSON, beside its format number."""
        raise NotImplementedError

    def json(self) -> str:
        import json

        return json.dumps({"format": JSON_FORMAT} | self.data(), indent=1) + "\n"


class Report(Result):
    """A result that is read on screen. Its command takes --json."""

    ok = True
    """False makes the command's exit status 1."""

    def text(self) -> str:
        raise NotImplementedError

    def __str__(self) -> str:
        return self.text()


class Printable(Result):
    """A result that is saved. Its command takes -o, whose extension picks the format."""

    formats: tuple[str, ...] = (*writers.FORMATS, "json")
    """The first is the default."""
    companions: tuple[str, ...] = ()
    """Parts, such as '-hints' or '-cut.svg', that must not outlast the run that wrote them."""
    _names_its_files = False
    """One of its files refers to the others, so none can be saved under another name."""
    stem = "deckgen"
    """The default file name, less its extension."""
    summary = ""
    """One line on what was made, and how to print it."""

    def __repr__(self) -> str:
        return f"<{type(self).__name__} {self.stem}>"

    def documents(self) -> Iterator[tuple[str, Printout]]:
        """Each part's ending for the file name, with its pages: '' first, then '-key' and so on."""
        raise NotImplementedError

    def contents(self, stem: str, format: str) -> Iterator[tuple[str, bytes]]:
        """Each file's name and bytes. Extend it for files that are not pages, such as a CSV."""
        if format == "json":
            yield f"{stem}.json", self.json().encode()
            return
        parts = [part for pair in self.documents() for part in _paged(*pair, format)]
        limits.FILES_OUT.check(len(parts))
        for ending, document in (
            report.track(parts, Message("Writing files")) if parts[3:] else parts
        ):
            yield f"{stem}{ending}.{format}", writers.write(document, format)

    def files(self, name: str | None = None) -> dict[str, bytes]:
        """The files that `save(name)` would write, in memory."""
        target = target_of(name or f"{self.stem}.{self.formats[0]}", self.stem, self.formats)
        with report.collecting(self.notes):
            return dict(self._sealed(target))

    def save(self, path: FilePath | None = None) -> list[Path]:
        """Write all the files or none, and return their paths.

        A folder gets the default name; no path at all means the folder `output`.
        """
        text = "output/" if path is None else os.fspath(path)
        with report.collecting(self.notes), recording_inputs(self._inputs):
            return self._save(target_of(text, self.stem, self.formats))

    def _save(self, target: Target) -> list[Path]:
        from deckgen.output.saving import save_all

        files = self._sealed(target)
        return save_all(target, files, self.companions, self._inputs, self._names_its_files)

    def _sealed(self, target: Target) -> Iterator[tuple[str, bytes]]:
        for name, data in self.contents(target.stem, target.format):
            # The user has typed this file's name, and its bytes stay those of `json()`.
            is_data = name == target.typed and target.format == "json"
            yield name, data if is_data else seals.sealed(target.ending(name), data)

    def _repr_svg_(self) -> str:
        """The first page, for Jupyter."""
        _, document = next(self.documents())
        return writers.write(replace(document, pages=document.pages[:1]), "svg").decode()


def _paged(ending: str, document: Printout, format: str) -> Iterator[tuple[str, Printout]]:
    if format in writers.MANY_PAGES or len(document.pages) == 1:
        yield ending, document
        return
    digits = max(2, len(str(len(document.pages))))
    for number, page in enumerate(document.pages, 1):
        yield f"{ending}-{number:0{digits}}", replace(document, pages=(page,))
