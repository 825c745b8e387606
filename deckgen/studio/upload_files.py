"""Where an upload's files lie in its folder, and which of them the option gets."""

import re
import shutil
import sys
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path, PurePosixPath

from deckgen import limits
from deckgen.errors import DeckgenError, InputError, quoted
from deckgen.messages import Message
from deckgen.output.names import allowed_on_windows
from deckgen.readers.found import PICTURE_ENDINGS
from deckgen.readers.pictures.choices import (
    FILE_NAME,
    PictureChoice,
    is_choices_file,
    read_choices,
    write_choices,
)
from deckgen.readers.pictures.folders import LITTER, entries
from deckgen.readers.text.tables import read_tables
from deckgen.readers.text.textfile import read_text

FOLDERS = {"pictures": "pictures", "folder": "templates", "papers": "papers"}
"""The kinds of file option that take a folder, and what loose files for them are put in."""
KINDS = ("toml", "picture", "table", "font", *FOLDERS)
_UNFIT = re.compile(r"[\0\ud800-\udfff]")
_MOST_READ = 50

Arrival = tuple[PurePosixPath, Path]
"""A file's name as the user knows it, and where it lies for the moment."""


def relative(name: str) -> PurePosixPath:
    """A dropped folder's files come with the way to them from that folder."""
    parts = _UNFIT.sub("_", name).replace("\\", "/").split("/")
    if any(not part.strip(". ") for part in parts):
        raise InputError(
            Message(
                "{name} is a path. The studio takes a file under its own name.", name=quoted(name)
            )
        )
    limits.NESTING.check(len(parts), quoted(name))
    return PurePosixPath(*(map(allowed_on_windows, parts) if sys.platform == "win32" else parts))


def files_in(folder: Path) -> list[Path]:
    return sorted(path for path in folder.rglob("*") if path.is_file())


def gather(
    kind: str, folder: Path, files: Sequence[Arrival], old: Path | None, remove: Sequence[str]
) -> Path:
    """The folder or ZIP that holds these files and the `old` one's. A namesake gives way."""
    names = [name for name, _ in files]
    if old is None and len(files) == 1 and _is_zip(names[0]):
        return _move_in(folder / names[0], files[0][1])
    tops = {name.parts[0] if name.parent.name else "" for name in names}
    top = tops.pop() if len(tops) == 1 else ""
    target = old if old and old.is_dir() else folder / ((old is None and top) or FOLDERS[kind])
    if old and old != target:
        _unpack(old, target)
    choices = _choices_in(target) if old and kind == "pictures" else {}
    for name in map(relative, remove):
        (target / name).unlink(missing_ok=True)
    if top == target.name:
        files = [(name.relative_to(top), file) for name, file in files]
    kept = files_in(target)
    # A copier calls all its scans alike, and a late paper must not take the place of the pile.
    for name in (name for name, _ in files if kind != "papers" or name.suffix in (".csv", ".xlsx")):
        for path in _namesakes(name, target, kept):
            path.unlink(missing_ok=True)
    gone = [name for name in choices if not (target / name).exists()]
    for name, file in files:
        if _is_zip(path := _move_in(target / name, file)):
            _unpack(path, path.with_suffix(""))
    if gone and not any(name.name.lower() == FILE_NAME for name in names):
        _mend_choices(target, choices, gone)
    return target


def _choices_in(folder: Path) -> dict[str, PictureChoice]:
    with suppress(DeckgenError), entries(folder) as files:
        return read_choices(files)
    return {}


def _mend_choices(folder: Path, choices: dict[str, PictureChoice], gone: Sequence[str]) -> None:
    """A pictures.toml must not speak of a picture that has gone. Its successor keeps its name."""
    with entries(folder) as files:
        stems = {PurePosixPath(file.name).stem.casefold(): file.name for file in files}
        for file in filter(is_choices_file, files):
            (folder / file.name).unlink()
    kept = {
        name: replace(choice, file=name) for name, choice in choices.items() if name not in gone
    }
    for name in gone:
        successor = stems.get(PurePosixPath(name).stem.casefold(), "")
        if successor.lower().endswith(PICTURE_ENDINGS):
            kept.setdefault(successor, PictureChoice(successor, choices[name].name))
    (folder / FILE_NAME).write_bytes(write_choices(kept.values()).encode())


def join(kind: str, folder: Path, files: Sequence[Arrival], old: Path | None) -> Path:
    """The one file that the option gets. The files that it names lie where it looks for them."""
    beside = old.parent if old else folder
    for name, _ in files:
        (beside / name).unlink(missing_ok=True)
    paths = [_move_in(beside / name, file) for name, file in files]
    if kind == "toml" and len(paths) == 1 and _is_zip(paths[0]) and not _names(old, paths[0]):
        paths = _unpack(paths[0], beside)  # The studio saves a recipe with its files like this.
    main = _main_file(kind, paths, old)
    if old and old != main and old.name not in _text_of(kind, main):
        old.unlink(missing_ok=True)
    if kind == "table" and main not in paths:
        text = _text_of(kind, main).casefold()
        if not any(path.stem.casefold() in text for path in paths):
            raise InputError(
                Message(
                    "{picture} is a picture that {file} does not name.",
                    picture=quoted(paths[0].name),
                    file=main.name,
                )
            )
    if kind in ("toml", "table") and (others := [p for p in files_in(folder) if p != main]):
        for naming in [main, *[p for p in others if p.suffix.lower() == ".toml"][:_MOST_READ]]:
            for path, wanted in list(_misplaced(kind, naming, others, paths)):
                wanted.parent.mkdir(parents=True, exist_ok=True)
                path.replace(wanted)
    return main


def _names(toml: Path | None, file: Path) -> bool:
    return toml is not None and file.name in _text_of("toml", toml)


def _is_zip(path: Path | PurePosixPath) -> bool:
    return path.suffix.lower() == ".zip"


def _namesakes(name: PurePosixPath, target: Path, kept: Sequence[Path]) -> Sequence[Path]:
    """A picture goes by its stem, so a loose fox.png takes the place of the only pets/fox.jpg."""
    if name.suffix.lower() not in PICTURE_ENDINGS or (target / name).is_file():
        return [target / name]
    stem = name.stem.casefold()
    alike = [p for p in kept if p.stem.casefold() == stem and p.suffix.lower() in PICTURE_ENDINGS]
    return alike if len(alike) == 1 and not name.parent.name else []


def _unpack(archive: Path, into: Path) -> list[Path]:
    into.mkdir(parents=True, exist_ok=True)
    paths = []
    with entries(archive) as found:
        for entry in (entry for entry in found if entry.fault != LITTER):
            where = Message("{file} in {zip}", file=quoted(entry.name), zip=archive.name)
            if entry.fault:
                raise InputError(Message("{file} is {fault}.", file=where, fault=entry.fault))
            (path := into / relative(entry.name)).parent.mkdir(parents=True, exist_ok=True)
            path.unlink(missing_ok=True)  # It may be a link to an earlier upload's file.
            paths.append(path)
            with path.open("wb") as file:
                try:
                    with entry.open() as packed:
                        shutil.copyfileobj(packed, file)
                except Exception:  # zipfile lets through whatever its decompressor raises.
                    raise InputError(Message("{file} is damaged.", file=where)) from None
    archive.unlink()
    return paths


def _move_in(wanted: Path, file: Path) -> Path:
    """Two cameras give two photos one name, and both may come at once."""
    wanted.parent.mkdir(parents=True, exist_ok=True)
    path, number = wanted, 1
    while path.exists():
        number += 1
        path = wanted.with_stem(f"{wanted.stem} {number}")
    return file.rename(path)


def _main_file(kind: str, paths: Sequence[Path], old: Path | None) -> Path:
    """The file that the others came along with: a recipe, say, with its deck and pictures."""
    found = [path for path in paths if not path.name.startswith(".")] or list(paths)
    if kind == "toml":
        found = [path for path in found if path.suffix.lower() == ".toml"][:_MOST_READ]
        if not (found or old):
            raise InputError(
                Message("This takes a file that ends in .toml, with any files that it names.")
            )
        named = "\n".join(_text_of(kind, path) for path in [*found, *filter(None, [old])])
        found = [path for path in found if path.name not in named] or ([] if old else found)
    elif kind == "table":
        lists = [path for path in found if path.suffix.lower() not in PICTURE_ENDINGS]
        found = lists if lists or old else found
    if len(found) > 1:
        first, second = (quoted(path.name) for path in found[:2])
        raise InputError(
            Message(
                "This takes one file, but both {first} and {second} came. Choose one.",
                first=first,
                second=second,
            )
        )
    return next(filter(None, [*found, old]))


def _text_of(kind: str, path: Path) -> str:
    """Whatever in a file may name another. Its own reader will say what is wrong with it."""
    with suppress(DeckgenError):
        if kind == "toml":
            return re.sub(r"(?m)^[ \t]*#.*", "", read_text(path, limits.TOML_FILE))
        if kind == "table":
            return "\n".join(c for t in read_tables(path) for row in t.rows for c in row.cells)
    return ""


def _misplaced(
    kind: str, naming: Path, others: Sequence[Path], new: Sequence[Path]
) -> Iterator[tuple[Path, Path]]:
    """A browser's file dialog gives fox.svg, and never the zoo/fox.svg that a deck file names."""
    by_name = {path.name: path for path in (*others, *new) if path.is_file() and path != naming}
    for text in re.split(r"""["'\n=]""", _text_of(kind, naming)):
        with suppress(DeckgenError):
            name = relative(re.sub(r"^\./", "", re.sub(r"\\+", "/", text.strip())))
            path, wanted = by_name.pop(name.name, None), naming.parent / name
            if path and (not wanted.exists() or (path in new and wanted not in new)):
                yield path, wanted
