"""A user's file as bytes, or as text in whatever encoding it was saved."""

import codecs
import re
import stat
import unicodedata
from pathlib import Path

from deckgen import limits, report
from deckgen.errors import InputError, nearest, quoted
from deckgen.limits import Limit
from deckgen.messages import Message, joined
from deckgen.options import FilePath
from deckgen.paths import mark_as_input

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)


def file_size(path: FilePath) -> int:
    """Refuses what is missing or no ordinary file: reading a device or a pipe might never end.

    Every reader comes by here, so this is where a run learns which files are its inputs.
    """
    try:
        status = Path(path).stat()
    except (OSError, ValueError) as error:
        raise unreadable(path, error) from None
    if not stat.S_ISREG(status.st_mode):
        if stat.S_ISDIR(status.st_mode):
            raise InputError(Message("{path} is a folder, not a file.", path=path))
        raise InputError(Message("{path} is not an ordinary file.", path=path))
    mark_as_input(path)
    return status.st_size


def unreadable(path: FilePath, error: Exception) -> InputError:
    if not isinstance(error, FileNotFoundError):
        reason = getattr(error, "strerror", None) or error
        return InputError(
            Message("Cannot read {path}: {reason}.", path=quoted(path), reason=str(reason).lower())
        )
    try:
        beside = {entry.name.casefold(): entry.name for entry in Path(path).parent.iterdir()}
    except OSError:
        beside = {}
    guess = nearest(Path(path).name, sorted(beside)[: limits.FOLDER_FILES.most])
    parts = [Message("There is no file or folder {path}.", path=path)]
    if guess:
        parts.append(Message("Did you mean {guess}?", guess=quoted(beside[guess])))
    return InputError(joined(parts))


def read_bytes(path: FilePath, limit: Limit) -> bytes:
    limit.check(file_size(path), path)
    try:
        return Path(path).read_bytes()
    except OSError as error:
        raise unreadable(path, error) from None


def read_text(path: FilePath, limit: Limit = limits.TEXT_FILE) -> str:
    """The file's text, with no byte order mark and with '\\n' ending its lines."""
    return decoded(read_bytes(path, limit), Path(path).name)


def _refusals(file: str) -> dict[bytes, str]:
    """For the files that are not text, by how they start."""
    return {
        rb"%PDF-\d": Message(
            "{file} is a PDF. Copy its text into a text file or a spreadsheet.", file=file
        ),
        rb"\xd0\xcf\x11\xe0": Message(
            "{file} is an old (.xls, .doc) or password-protected Office file. Save it as CSV or "
            "XLSX.",
            file=file,
        ),
        rb"PK\x03\x04.{26}mimetype.{0,40}opendocument": Message(
            "{file} is an OpenDocument file (.ods, .odt). Save it as CSV or XLSX.", file=file
        ),
        rb"PK\x03\x04.*Index/Document\.iwa": Message(
            "{file} is a Numbers or Pages file. Export it as CSV or Excel.", file=file
        ),
        rb"PK\x03\x04.*word/document\.xml": Message(
            "{file} is a Word document. Save it as plain text.", file=file
        ),
        rb"PK\x03\x04.*xl/workbook\.bin": Message(
            "{file} is a binary workbook (.xlsb). Save it as CSV or XLSX.", file=file
        ),
        rb"PK\x03\x04.*xl/workbook\.xml": Message(
            "{file} is an Excel workbook, not a text file.", file=file
        ),
        rb"PK\x03\x04|\x1f\x8b|7z\xbc\xaf|Rar!\x1a": Message(
            "{file} is an archive. Unpack it and give the file inside.", file=file
        ),
        rb"\{\\rtf": Message(
            "{file} is rich text (RTF). Save it as plain text; in TextEdit, Format > Make Plain "
            "Text.",
            file=file,
        ),
        rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|II\*\0|MM\0\*|RIFF....WEBP|\0...ftyp|BM....\0\0\0\0": (
            Message("{file} is a picture, not text.", file=file)
        ),
    }


def decoded(data: bytes, name: str) -> str:
    for start, refusal in _refusals(name).items():
        if re.match(start, data, re.DOTALL):
            raise InputError(refusal)
    try:
        text = data.decode(_wide_encoding(data) or "utf-8")
    except UnicodeDecodeError:
        text = _legacy(data, name)
    # DOS ends a file with Ctrl-Z, joined files have marks in the middle, fixed-width exports pad
    # with zero bytes, and text copied from a terminal has color codes.
    text = re.sub(r"[\0\ufeff]|\x1b\[[0-9;]{0,30}m", "", text.rstrip("\x1a"))
    if re.search("[\x01-\x08\x0e-\x1b]", text):
        raise InputError(Message("{file} is not a text file.", file=name))
    return text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")


def _wide_encoding(data: bytes) -> str | None:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return encoding
    # With no mark, UTF-16 shows in the zero byte beside each space, comma and line end.
    start = data[:4096]
    for encoding, low, high in (("utf-16-le", 0, 1), ("utf-16-be", 1, 0)):
        units = zip(start[low::2], start[high::2], strict=False)
        gaps = [beside for byte, beside in units if byte in b"\n\r\t,; "]
        is_wide = gaps.count(0) > len(gaps) / 2 if gaps else not any(start[high::2])
        if is_wide and len(data) % 2 == 0 and b"\0" in start.strip(b"\0"):
            return encoding
    return None


def _legacy(data: bytes, name: str) -> str:
    from deckgen.readers.text.codepages import best_reading

    if _wide_encoding(data):
        raise InputError(Message("{file} is damaged, or is not a text file.", file=name))
    text, encoding, example = best_reading(data.removeprefix(codecs.BOM_UTF8).replace(b"\0", b""))
    report.note(
        Message(
            "{file} is not in UTF-8, and was read as {encoding}. If {example} looks wrong, save "
            "the file as UTF-8.",
            file=name,
            encoding=encoding,
            example=quoted(example),
        )
    )
    return text


def unfenced(text: str) -> str:
    """What is pasted from a chat or a wiki comes between fences. Line numbers stay as they are."""
    return re.sub(r"(?m)^```\w*$", "", text)


def tidy(text: str) -> str:
    """A name or word without stray space or invisible litter, its accents composed."""
    if text.isascii() or (text.isprintable() and unicodedata.is_normalized("NFC", text)):
        return " ".join(text.split())
    text = unicodedata.normalize("NFC", re.sub("[\u200b\u2060\ufeff\xad]", "", text))
    return re.sub(r"[^\S\u3000]+", " ", text).strip()
