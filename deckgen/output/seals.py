"""How deckgen knows that a file is still as it wrote it.

A seal is a digest of the file's content and of its name's ending, such as '-key.pdf'. It sits in
the file where its readers skip it, so any edit breaks it and no list of files has to be kept.
A new format needs one line in `_PLACES`.
"""

import hashlib
import zlib
from collections.abc import Callable
from dataclasses import dataclass

from deckgen.output.names import folded

_DIGITS = 16


@dataclass(frozen=True)
class _Place:
    spell: Callable[[bytes], bytes]
    """The digest as bytes that the format ignores, always of the same length."""
    before: bytes = b""
    """The seal goes before the last of these in the file, or else at its end."""

    def at(self, data: bytes) -> int:
        found = data.rfind(self.before)
        return len(data) if found < 0 else found


def _comment(form: bytes) -> Callable[[bytes], bytes]:
    return lambda digest: form.replace(b"SEAL", b"deckgen seal " + digest)


def _png_chunk(digest: bytes) -> bytes:
    chunk = b"tEXtdeckgen seal\0" + digest
    return (len(chunk) - 4).to_bytes(4) + chunk + zlib.crc32(chunk).to_bytes(4)


def _blanks(digest: bytes) -> bytes:
    """JSON has no comments, and a further key would show in every program that reads it."""
    return f"{int(digest, 16):0{4 * _DIGITS}b}\n".replace("0", " ").replace("1", "\t").encode()


_PLACES = {
    "pdf": _Place(_comment(b"% SEAL\n"), b"startxref"),
    "png": _Place(_png_chunk, b"\0\0\0\0IEND"),
    "svg": _Place(_comment(b"<!-- SEAL -->\n")),
    "html": _Place(_comment(b"<!-- SEAL -->\n")),
    "eps": _Place(_comment(b"% SEAL\n"), b"%%EOF"),
    "ps": _Place(_comment(b"% SEAL\n"), b"%%EOF"),
    "sty": _Place(_comment(b"% SEAL\n")),
    "typ": _Place(_comment(b"// SEAL\n")),
    "dxf": _Place(_comment(b"999\nSEAL\n"), b"0\nENDSEC"),
    "json": _Place(_blanks),
}


def has_room(ending: str) -> bool:
    """Whether the format can hold a seal. A file that cannot needs a `voucher`."""
    return _place(ending) is not None


def sealed(ending: str, data: bytes) -> bytes:
    if not (place := _place(ending)):
        return data
    at, digest = place.at(data), _digest(ascii(folded(ending)).encode() + data)
    return data[:at] + place.spell(digest.encode()) + data[at:]


def is_sealed(ending: str, data: bytes) -> bool:
    if not (place := _place(ending)):
        return False
    end, length = place.at(data), len(place.spell(b"0" * _DIGITS))
    return end >= length and sealed(ending, data[: end - length] + data[end:]) == data


def voucher(data: bytes) -> str:
    """For a file with no room for a seal, such as 'quiz-key.csv'.

    It goes into the `Document.stamp` of the pages of the same name, 'quiz-key.pdf'.
    """
    return f"deckgen[{_digest(data)}]"


def _place(ending: str) -> _Place | None:
    return _PLACES.get(ending.rpartition(".")[2])


def _digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:_DIGITS]
