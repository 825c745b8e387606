"""The chunks round a PNG's packed rows."""

import struct
import zlib
from collections.abc import Sequence

SIGNATURE = b"\x89PNG\r\n\x1a\n"
COLOR_TYPES = {1: 0, 2: 4, 3: 2, 4: 6}
"""By channels."""


def png_file(
    width: int, height: int, channels: int, packed: bytes, others: Sequence[bytes] = ()
) -> bytes:
    """Each of the `others` is a chunk's name and then its data."""
    header = struct.pack(">IIBB3x", width, height, 8, COLOR_TYPES[channels])
    chunks = (b"IHDR" + header, *others, b"IDAT" + packed, b"IEND")
    return SIGNATURE + b"".join(
        (len(chunk) - 4).to_bytes(4) + chunk + zlib.crc32(chunk).to_bytes(4) for chunk in chunks
    )
