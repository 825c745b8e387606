"""Pixels, and the one interface behind which they are decoded, scaled and encoded.

On the desktop, Pillow and resvg fill it. Where they do not exist, as in a browser, the host gives
its own to `use_codec`. All else that is done to a picture needs only numpy.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import IO, TYPE_CHECKING, Any, NamedTuple, Protocol

from deckgen.errors import DeckgenError, InputError
from deckgen.messages import Message

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

    Pixels = NDArray[np.uint8]
    """Rows, columns and channels of sRGB: three channels, or four with a straight alpha."""
else:
    Pixels = Any  # A browser gives its codec long before it has fetched numpy.


class Decoded(NamedTuple):
    pixels: Pixels
    reduced: bool
    """Whether the file has more pixels than these."""


class Codec(Protocol):
    """Any exception means that the file is damaged; an `UnusableError` gives another reason."""

    def measure(self, file: IO[bytes]) -> int:
        """How many pixels a picture has, by its header; 0 if only decoding would tell."""

    def decode(self, data: bytes, wanted: int) -> Decoded:
        """The picture, upright. It may be reduced, but not to a long side under `wanted`."""

    def draw(self, svg: str, wanted: int) -> Pixels:
        """An SVG that links to nothing, with a long side of `wanted`, on a clear ground."""

    def scale(self, pixels: Pixels, width: int, height: int) -> Pixels:
        """The picture made smaller, smoothly."""

    def jpeg(self, pixels: Pixels, quality: int) -> bytes:
        """A JPEG with no metadata, of three channels or of one gray one. `quality` is up to 100."""


class UnusableError(InputError):
    """A picture that a folder can do without. `why` completes 'The file is ...'."""

    def __init__(self, why: str) -> None:
        super().__init__(Message("The picture is {why}.", why=why))
        self.why = why


_codec: Codec | None = None


def use_codec(codec: Codec | None) -> None:
    """From here on, pictures go through this codec; or with None, through the desktop's."""
    global _codec
    _codec = codec


def codec() -> Codec:
    if _codec is not None:
        return _codec
    try:
        from deckgen.imaging.pillow_codec import PillowCodec
    except ImportError:
        raise InputError(
            Message("Reading pictures needs Pillow. Install it: pip install pillow.")
        ) from None
    return PillowCodec()


@contextmanager
def decoding() -> Iterator[None]:
    """Decoders raise nearly anything at a damaged file."""
    try:
        yield
    except DeckgenError:
        raise
    except MemoryError:
        raise UnusableError(Message("too large for this computer's memory")) from None
    except PermissionError:
        raise UnusableError(Message("not open to you for reading")) from None
    except Exception:
        raise UnusableError(Message("damaged, or not a picture")) from None
