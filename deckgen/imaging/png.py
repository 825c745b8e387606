"""PNG, written here because a PDF can hold its rows as they are, and so needs no second packing."""

import struct
import zlib
from typing import NamedTuple

import numpy as np

from deckgen.imaging import Pixels
from deckgen.imaging.png_file import COLOR_TYPES, SIGNATURE, png_file

_LESS_THE_ROW_ABOVE = 2


class Rows(NamedTuple):
    """A picture of 8 bits a channel, filtered and packed."""

    width: int
    height: int
    channels: int
    packed: bytes


def rows_of(pixels: Pixels) -> Rows:
    height, width, channels = pixels.shape
    lines = pixels.reshape(height, -1)
    filtered = np.empty((height, 1 + width * channels), np.uint8)
    filtered[:, 0], filtered[0, 1:] = _LESS_THE_ROW_ABOVE, lines[0]
    np.subtract(lines[1:], lines[:-1], out=filtered[1:, 1:])
    return _packed(filtered, channels)


def colors_and_alpha(rows: Rows) -> tuple[Rows, Rows]:
    """PNG's filters treat each channel by itself, so the channels part without being decoded."""
    filtered = np.frombuffer(zlib.decompress(rows.packed), np.uint8).reshape(rows.height, -1)
    parts = []
    for chosen in (range(rows.channels - 1), [rows.channels - 1]):
        part = np.empty((rows.height, 1 + rows.width * len(chosen)), np.uint8)
        part[:, 0] = filtered[:, 0]
        for place, channel in enumerate(chosen):
            part[:, 1 + place :: len(chosen)] = filtered[:, 1 + channel :: rows.channels]
        parts.append(_packed(part, len(chosen)))
    return parts[0], parts[1]


def _packed(filtered: Pixels, channels: int) -> Rows:
    # A filtered drawing is mostly runs of zeros. Looking for nothing else is the quickest.
    packer, (height, length) = zlib.compressobj(strategy=zlib.Z_RLE), filtered.shape
    packed = packer.compress(filtered.data) + packer.flush()
    return Rows((length - 1) // channels, height, channels, packed)


def write_png(pixels: Pixels) -> bytes:
    return png_file(*rows_of(pixels))


def read_rows(png: bytes) -> Rows | None:
    """None for the kinds that `write_png` does not write, such as one with a palette."""
    width, height, depth, kind, interlaced = struct.unpack_from(">IIBB2xB", png, 16)
    channels = next((count for count, known in COLOR_TYPES.items() if known == kind), None)
    chunks: dict[bytes, bytes] = {}
    at = len(SIGNATURE)
    while at < len(png):
        length, name = struct.unpack_from(">I4s", png, at)
        chunks[name] = chunks.get(name, b"") + png[at + 8 : at + 8 + length]
        at += length + 12
    if depth != 8 or interlaced or not channels or b"tRNS" in chunks:
        return None
    return Rows(width, height, channels, chunks[b"IDAT"])
