"""Which of a user's pictures players could take for each other."""

import math
from collections.abc import Sequence

import numpy as np

from deckgen.decks.photo import Photo

_SIDE = 8  # Coarse, so that a second shot of one scene differs little.
_CLOSE = 0.09  # squared difference, as a share of the two pictures' own variation
_FAINT = 6.0**2  # variation that is only noise, so that two plain colors can be close too
_SAME_SHAPE = 0.25  # how much the logarithms of two aspects may differ


def look_alikes(photos: Sequence[Photo], upright: bool = False) -> list[tuple[int, int]]:
    """The places of pairs that are much the same, mirrored or not, at any quarter turn."""
    glances = np.array([np.frombuffer(photo.glance, np.uint8) for photo in photos], np.float32)
    block = math.isqrt(glances.shape[1] // 3) // _SIDE
    small = glances.reshape(-1, _SIDE, block, _SIDE, block, 3).mean(axis=(2, 4)) - 128
    flat = small.reshape(len(photos), -1)
    power = (flat**2).mean(axis=1)
    variation = small.var(axis=(1, 2)).mean(axis=1) + _FAINT
    aspects = np.log([photo.width / photo.height for photo in photos])
    close = np.zeros((len(photos),) * 2, bool)
    for turn in range(1 if upright else 4):
        turned = np.rot90(small, turn, (1, 2))
        same_shape = abs(aspects[:, None] - aspects * (-1) ** turn) < _SAME_SHAPE
        for seen in (turned, turned[:, :, ::-1])[: 1 if upright else 2]:
            shared = flat @ seen.reshape(flat.shape).T / flat.shape[1]
            difference = power[:, None] + power - 2 * shared
            close |= same_shape & (difference < _CLOSE * (variation[:, None] + variation))
    return [(int(first), int(second)) for first, second in np.argwhere(np.triu(close, 1))]
