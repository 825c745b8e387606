"""What jobs return: something to read, something to print, or both."""

import os
from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import Any

from deckgen import limits, report
from deckgen.errors import OutputError, listed, quoted
from deckgen.options import FilePath
from deckgen.output import writers
from deckgen.scene import Printout

JSON_FORMAT = 1
ONE_EACH = "-NNN-"
"""Stands for all the parts that end like '-001-NAME': one file a card, or a student."""


class Result:
    @cached_property
    def notes(self) -> list[str]:
        """What the user should know, short of an error. Saving may add to them."""
        return []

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
        for ending, document in report.track(parts, "Writing files") if parts[3:] else parts:
            stamped = replace(document, stamp=stamp(ending) + document.stamp)
            yield f"{stem}{ending}.{format}", writers.write(stamped, format)

    def files(self, name: str | None = None) -> dict[str, bytes]:
        """The files that `save(name)` would write, in memory."""
        _, stem, format = self._target(name or f"{self.stem}.{self.formats[0]}")
        with report.collecting(self.notes):
            return dict(self.contents(stem, format))

    def save(self, path: FilePath | None = None) -> list[Path]:
        """Write all the files or none, and return their paths.

        A folder gets the default name; no path at all means the folder `output`.
        """
        from deckgen.output.saving import save_all

        folder, stem, format = self._target("output/" if path is None else os.fspath(path))
        with report.collecting(self.notes):
            return save_all(folder, stem, format, self.contents(stem, format), self.companions)

    def _target(self, text: str) -> tuple[Path, str, str]:
        if text.strip() in ("", "-", *(f".{known}" for known in self.formats)) or "\0" in text:
            raise OutputError(f"{quoted(text)} is no file name. Try -o {self.stem}.pdf.", "output")
        path = Path(os.path.expanduser(text))  # noqa: PTH111 - pathlib's raises on '~nobody'
        format = path.suffix[1:].lower()
        if text.endswith(("/", os.sep)) or (format not in self.formats and os.path.isdir(path)):  # noqa: PTH112 - pathlib's raises on a long name
            return path, self.stem, self.formats[0]
        if os.path.exists(path) and not (path.is_file() or path.is_dir()):  # noqa: PTH110
            raise OutputError(f"{path} is a device or a pipe. Give a file's name.", "output")
        if format and format not in self.formats:
            endings = listed(f".{known}" for known in self.formats)
            raise OutputError(f"Cannot write {quoted(path.name)}. End it in {endings}.", "output")
        return path.parent, path.stem, format or self.formats[0]

    def _repr_svg_(self) -> str:
        """The first page, for Jupyter."""
        _, document = next(self.documents())
        return writers.write(replace(document, pages=document.pages[:1]), "svg").decode()


def stamp(ending: str) -> str:
    """The mark in a file's metadata that says which part of a run it is."""
    return f"deckgen[{ending.encode('ascii', 'replace').decode()}]"


def key_table(stem: str, format: str) -> str:
    """The name of a class's key as CSV. Runs in different formats must not share one."""
    return f"{stem}-key.csv" if format == "pdf" else f"{stem}-key.{format}.csv"


def seal(data: bytes) -> str:
    """A CSV has no metadata, so its key's stamp vouches for it with this."""
    import hashlib

    return stamp(hashlib.sha256(data).hexdigest()[:16])


def _paged(ending: str, document: Printout, format: str) -> Iterator[tuple[str, Printout]]:
    if format in writers.MANY_PAGES or len(document.pages) == 1:
        yield ending, document
        return
    digits = max(2, len(str(len(document.pages))))
    for number, page in enumerate(document.pages, 1):
        yield f"{ending}-{number:0{digits}}", replace(document, pages=(page,))
