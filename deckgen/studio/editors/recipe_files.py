"""The files that an uploaded recipe names, such as a section's own words."""

import re
from collections.abc import Mapping
from functools import lru_cache
from itertools import count
from pathlib import Path, PurePosixPath

from deckgen.studio.uploads import Contents, Upload, Uploads

_GIVEN = "own-files"
"""Beside the recipe. Each upload for one of its keys has a folder in it, so no names collide."""
_FOLDER = re.compile(rf"{_GIVEN}/[0-9]+/")


def files_beside(upload: Upload) -> dict[str, Path]:
    """By their paths from the upload's own file, which is all that it may name."""
    return _below(upload.files(), PurePosixPath(upload.name).parent)


def _below(files: Mapping[str, Path], folder: PurePosixPath) -> dict[str, Path]:
    start = f"{folder}/".removeprefix("./")
    return {n.removeprefix(start): path for n, path in files.items() if n.startswith(start)}


@lru_cache(maxsize=32)
def upload_named(name: str, recipe: Upload, uploads: Uploads) -> Upload | None:
    """What the recipe calls `name` as an upload of its own, for a field to show and change."""
    path, files = PurePosixPath(name.strip().replace("\\", "/")), files_beside(recipe)
    del files[recipe.path.name]
    if str(path) in files:
        beside = _below(files, path.parent)
        is_whole = path.suffix.lower() == ".zip"
        found = {path.name: files[str(path)]} if is_whole else beside
        return uploads.assembled(
            path.name, {n: p for n, p in found.items() if not _FOLDER.match(n)}
        )
    within = {f"{path.name}/{n}": file for n, file in _below(files, path).items()}
    return uploads.assembled(path.name, within) if within and path.name else None


def take_in(upload: Upload, files: Contents) -> str:
    """Add an upload's files to those beside a recipe. The recipe calls it by what is returned."""
    folders = (f"{_GIVEN}/{number}/" for number in count(1))
    folder = next(f for f in folders if not any(name.startswith(f) for name in files))
    files.update({folder + name: path for name, path in upload.files().items()})
    return folder + upload.name


def still_named(files: Contents, recipe: bytes) -> Contents:
    """Less the uploads that were taken in for a key or section that has gone."""
    named = set(_FOLDER.findall(recipe.decode()))
    return {n: f for n, f in files.items() if not (found := _FOLDER.match(n)) or found[0] in named}
