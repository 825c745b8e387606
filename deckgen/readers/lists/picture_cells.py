"""The pictures that the cells of a list name."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from difflib import get_close_matches
from functools import cached_property
from pathlib import Path, PurePosixPath

from deckgen import report
from deckgen.decks.own_symbols import NO_PICTURE, Side
from deckgen.decks.photo import Crop, Photo
from deckgen.decks.spot_symbols import Emoji
from deckgen.errors import InputError, quoted
from deckgen.messages import Message
from deckgen.readers.found import PICTURE_ENDINGS
from deckgen.readers.text.tables import Row
from deckgen.readers.text.textfile import tidy


def is_file_name(cell: str) -> bool:
    return cell.lower().endswith(PICTURE_ENDINGS)


@dataclass(frozen=True)
class PictureFinder:
    file: Path
    """The list. Pictures that are not among those `given` are looked for in its folder."""
    given: Sequence[Photo]
    pixels: int
    crop: Crop | None

    def sides(self, rows: Sequence[Row], declared: Collection[int]) -> list[tuple[Side, ...]]:
        """Each cell as a word or a picture. Those in the `declared` columns must be pictures."""
        columns = declared or self._unheaded(rows)
        has_files = columns or any(is_file_name(cell) for row in rows for cell in row.cells)
        pairs, names = [], [row.cells[i] for i in declared for row in rows]
        for row in report.track(rows, Message("Reading pictures")) if has_files else rows:
            try:
                sides = [
                    self._side(c, i in columns, i in declared) for i, c in enumerate(row.cells)
                ]
                for i in declared:
                    if (name := sides[i]) == NO_PICTURE:
                        sides[i] = sides[1 - i]
                    elif isinstance(name, str):
                        sides[i] = self._built_in(name, names)
                pairs.append(tuple(sides))
            except InputError as error:
                raise InputError(
                    Message(
                        "{file}, row {row}: {problem}",
                        file=self.file.name,
                        row=row.number,
                        problem=error.message,
                    )
                ) from None
        return pairs

    def _unheaded(self, rows: Sequence[Row]) -> list[int]:
        """The column that mostly names given pictures. In 'dog,dog' the second is the word."""
        counts = [sum(_key(row.cells[i]) in self._by_name for row in rows) for i in (0, 1)]
        if 2 * max(counts) <= min(len(rows), len(self.given)):
            return []
        has_own = min(counts) == len(rows) and all(
            self._by_name[_key(a)] is not self._by_name[_key(b)] for _, (a, b) in rows
        )
        return [0, 1] if has_own else [counts.index(max(counts))]

    def _side(self, cell: str, may_be_picture: bool, must_be_picture: bool) -> Side:
        if (may_be_picture or is_file_name(cell)) and _key(cell) in self._by_name:
            return self._by_name[_key(cell)]
        if is_file_name(cell):
            return self._read(cell)
        if must_be_picture and (ending := self._ending(cell)):
            return self._read(cell + ending)
        if may_be_picture and not must_be_picture:
            report.note(
                Message("There is no picture {name}, so it prints as a word.", name=quoted(cell))
            )
        return cell

    def _built_in(self, name: str, among: Sequence[str]) -> Emoji:
        from deckgen.decks.picture_names.matching import picture_named

        try:
            return replace(picture_named(name, among).emoji, typed=name)
        except InputError:
            beside = [name for name in _names_in(self.file.parent) if is_file_name(name)]
            own = [*(photo.name for photo in self.given), *(Path(name).stem for name in beside)]
            if not (guess := next(iter(get_close_matches(name, own, 1, 0.75)), None)):
                raise
            raise InputError(
                Message(
                    "There is no picture {name}. Did you mean {guess}?",
                    name=quoted(name),
                    guess=quoted(guess),
                )
            ) from None

    @cached_property
    def _by_name(self) -> dict[str, Photo]:
        """Each given picture by every end of its path, with and without its ending."""
        names: dict[str, Photo] = {}
        for photo in sorted(self.given, key=lambda photo: len(photo.source)):
            path = PurePosixPath(photo.source)
            for parts in (path.parts, (*path.parts[:-1], path.stem)):
                for start in range(len(parts)):
                    names.setdefault(_key("/".join(parts[start:])), photo)
        return {_key(photo.name): photo for photo in self.given} | names

    def _ending(self, cell: str) -> str | None:
        """That of a picture of this name beside the list."""
        wanted = _relative(cell)
        if wanted is None or not wanted.name:
            return None
        names = map(PurePosixPath, _names_in(_in_any_case(self.file.parent, wanted.parent)))
        found = (n for n in names if is_file_name(n.name) and _key(n.stem) == _key(wanted.name))
        return next((name.suffix for name in found), None)

    def _read(self, cell: str) -> Photo:
        from deckgen.readers.pictures.collection import read_picture

        if (wanted := _relative(cell)) is None:
            raise InputError(
                Message(
                    "the picture {name} must be in the folder of {file}, or below.",
                    name=quoted(cell),
                    file=self.file.name,
                )
            )
        return read_picture(_in_any_case(self.file.parent, wanted), self.pixels, self.crop)


def _key(name: str) -> str:
    return tidy(name).replace("\\", "/").removeprefix("./").casefold()


def _relative(cell: str) -> PurePosixPath | None:
    """A list may come from anyone, so it names nothing outside its own folder."""
    path = PurePosixPath(cell.replace("\\", "/"))
    return None if path.is_absolute() or ".." in path.parts or ":" in cell else path


def _names_in(folder: Path) -> list[str]:
    try:
        return sorted(entry.name for entry in folder.iterdir())
    except OSError:
        return []


def _in_any_case(folder: Path, wanted: PurePosixPath) -> Path:
    """A list made on Windows or macOS says dog.jpg for Dog.JPG."""
    for part in wanted.parts:
        names = _names_in(folder)
        alike = (name for name in names if _key(name) == _key(part))
        folder /= part if part in names else next(alike, part)
    return folder
