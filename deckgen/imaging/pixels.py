"""What numpy alone does to pixels."""

import numpy as np
from numpy.typing import NDArray

from deckgen.imaging import Pixels, codec

Mask = NDArray[np.bool_]


def has_alpha(pixels: Pixels) -> bool:
    return pixels.shape[2] in (2, 4)


def size_of(pixels: Pixels | Mask) -> tuple[int, int]:
    return pixels.shape[1], pixels.shape[0]


def least(pixels: Pixels) -> Pixels:
    """Each pixel's lowest channel. numpy's own `min` over so short an axis is ten times slower."""
    return np.minimum(np.minimum(pixels[..., 0], pixels[..., 1]), pixels[..., 2])


def most(pixels: Pixels) -> Pixels:
    return np.maximum(np.maximum(pixels[..., 0], pixels[..., 1]), pixels[..., 2])


def on_white(pixels: Pixels) -> Pixels:
    if not has_alpha(pixels):
        return pixels
    flat, alpha = np.empty((*pixels.shape[:2], 3), np.uint8), pixels[..., 3].astype(np.uint16)
    for channel in range(3):
        flat[..., channel] = 255 - (~pixels[..., channel] * alpha + 127) // 255
    return flat


def gray(pixels: Pixels) -> Pixels:
    """One channel, and the alpha if there is one."""
    red, green, blue = (pixels[..., channel].astype(np.uint16) for channel in range(3))
    levels = ((77 * red + 150 * green + 29 * blue + 128) >> 8).astype(np.uint8)
    return np.dstack([levels, pixels[..., 3:]])


def within(pixels: Pixels, long: int) -> Pixels:
    """The picture with at most this many pixels on its long side."""
    width, height = size_of(pixels)
    if (scale := long / max(width, height)) >= 1:
        return pixels
    return codec().scale(pixels, max(1, round(width * scale)), max(1, round(height * scale)))


def sample(pixels: Pixels, long: int = 100) -> Pixels:
    """Evenly spaced pixels, about this many along the long side."""
    step = max(1, max(size_of(pixels)) // long)
    return pixels[::step, ::step]


def block_sums(
    values: Pixels, rows: NDArray[np.intp], columns: NDArray[np.intp]
) -> NDArray[np.int32]:
    """The sums of the blocks that start at these rows and columns."""
    ends = [*rows[1:], len(values)]
    bands = [values[top : max(end, top + 1)] for top, end in zip(rows, ends, strict=True)]
    sums = [band.sum(0, np.uint16 if len(band) <= 257 else np.int32) for band in bands]
    return np.add.reduceat(np.array(sums), columns, axis=1, dtype=np.int32)


def grown(mask: Mask, by: int = 1) -> Mask:
    """With all that is up to `by` pixels away, across and down."""
    for _ in range(2):
        wider = mask.copy(order="K")
        for step in range(1, by + 1):
            wider[step:] |= mask[:-step]
            wider[:-step] |= mask[step:]
        mask = wider.T
    return mask


def is_flat(pixels: Pixels) -> bool:
    """Whether it is mostly plain colors, as a flag or clip art is and a photo is not."""
    few = sample(pixels, 60)[..., :3].astype(np.int16)
    steps = [np.abs(np.diff(few, axis=axis)).max(axis=2).ravel() for axis in (0, 1)]
    same = np.concatenate(steps) <= 1
    return bool(2 * same.sum() >= same.size)
