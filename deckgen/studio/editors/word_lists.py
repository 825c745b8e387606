"""A list of words or pairs in the editor: its entries, and the list with one changed or gone."""

import csv
import io
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import PurePosixPath

from deckgen import limits, report
from deckgen.decks.illustrating import row_named, with_emoji
from deckgen.decks.own_symbols import NO_PICTURE, Side
from deckgen.decks.spot_symbols import Emoji
from deckgen.errors import DeckgenError, OptionError, quoted
from deckgen.messages import Message
from deckgen.readers.text.textfile import read_text, tidy
from deckgen.readers.text.toml_file import confined
from deckgen.studio.calls import Call
from deckgen.studio.upload_summary import pairs_of, side_name, words_of
from deckgen.studio.uploads import Upload

LISTS = ("pairs", "words")
Sides = tuple[Side, ...]
_TEXTS = (".txt", ".csv", ".tsv", ".md")
_MOST_TRIES = 4
_LONGEST = limits.Limit(1_000_000, Message("bytes in a list that is edited"))


def entries_of(call: Call, key: str) -> list[Sides]:
    if not (upload := call.upload(key)):
        return []
    with confined(), report.collecting([]):
        if key == "pairs":
            return list(pairs_of(upload.path, call).used)
        return [(word,) for word in words_of(upload.path, call).used]


def cells_of(sides: Sides) -> tuple[str, ...]:
    """As they are typed."""
    return tuple(map(side_name, sides))


def with_entry(
    call: Call, key: str, old: Sequence[str], new: Sequence[str]
) -> dict[str, list[str]]:
    """The options' new values, once an entry has new cells or, with none, is gone."""
    upload, rows = call.upload(key), entries_of(call, key)
    typed, new = [cells_of(row) for row in rows], [tidy(cell) for cell in new]
    if not upload or tuple(old) not in typed:
        raise OptionError(Message("{entry} is not in the list.", entry=quoted(", ".join(old))))
    place = typed.index(tuple(old))
    if new and (len(new) != len(old) or not all(new)):
        raise OptionError(Message("It is empty. Type something, or remove the entry."))
    others = {cell for cells in typed[:place] + typed[place + 1 :] for cell in cells}
    if twice := [cell for cell in new if cell in others]:
        raise OptionError(Message("{entry} is in the list already.", entry=quoted(twice[0])))
    typed[place : place + 1] = [tuple(new)] if new else []
    changes = {"picture-for": _carried(call, rows[place], new)}
    if not typed:
        return changes | {key: []}
    # The user's own file keeps its comments and other columns, if it then reads as meant.
    for text in _edited_in_place(upload, old, new):
        with suppress(DeckgenError):
            edited = call.with_(key, _beside(upload, upload.path.name, text, call).value)
            if [cells_of(row) for row in entries_of(edited, key)] == typed:
                return changes | {key: edited.texts(key)}
    pairs = zip(rows[place], new, strict=False)
    sides = tuple(Emoji("", cell) if isinstance(side, Emoji) else cell for side, cell in pairs)
    rows[place : place + 1] = [sides] if new else []
    written = _beside(upload, f"{upload.path.stem}.csv", _table(rows), call)
    is_cut = key == "pairs" or not call.upload("pairs")
    return changes | {key: [written.value]} | ({"separator": [], "columns": []} if is_cut else {})


def _carried(call: Call, row: Sides, new: Sequence[str]) -> list[str]:
    """A picture that was chosen for an entry stays with it, and goes with it."""
    choices = []
    words = [cell for cell, side in zip(new, row, strict=False) if isinstance(side, str)]
    renamed = [side for side in with_emoji(tuple(words)) if isinstance(side, str)]
    for choice in call.texts("picture_for"):
        word, _, name = choice.rpartition("=")
        if not row_named([with_emoji(row)], word.strip()):
            choices.append(choice)
        elif renamed:
            choices.append(f"{renamed[0]}={name}")
    return choices


def _edited_in_place(upload: Upload, old: Sequence[str], new: Sequence[str]) -> Iterator[str]:
    if upload.path.suffix.lower() not in _TEXTS:
        return
    lines = read_text(upload.path, _LONGEST).splitlines()
    places = [i for i, line in enumerate(lines) if all(cell in line for cell in old)]
    pattern = re.compile("(.*?)".join(map(re.escape, old)))
    for place in sorted(places, key=lambda i: len(lines[i]))[:_MOST_TRIES]:
        line = pattern.sub(lambda found: "".join(found.groups()).join(new), lines[place], count=1)
        yield "\n".join([*lines[:place], *[line] * bool(new), *lines[place + 1 :], ""])


def _table(rows: Sequence[Sides]) -> str:
    """With a header, and all in quotes, so that each cell reads as it is."""
    header = ["word", "translation"][: len(rows[0])]
    cells = [list(cells_of(row)) for row in rows]
    for column in {i for row in rows for i, side in enumerate(row) if isinstance(side, Emoji)}:
        header = ["picture", "word"] if column == 0 else ["word", "picture"]
        for row, line in zip(rows, cells, strict=True):
            if row[0] == row[1]:
                line[column] = NO_PICTURE
    csv.writer(text := io.StringIO(), quoting=csv.QUOTE_ALL).writerows([header, *cells])
    return text.getvalue()


def _beside(upload: Upload, name: str, text: str, call: Call) -> Upload:
    """This list in place of the upload's, among the pictures that came with that."""
    name = str(PurePosixPath(upload.name).with_name(name))
    files = {other: path for other, path in upload.files().items() if other != upload.name}
    return call.uploads.assembled(name, {**files, name: text.encode()})
