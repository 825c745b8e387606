"""A picture file's bytes as upright 8-bit sRGB pixels, no more of them than are wanted."""

import math
import threading
import warnings
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from io import BytesIO
from typing import IO

import numpy as np
from PIL import Image

from deckgen import limits
from deckgen.errors import DeckgenError, InputError, LimitError

# Naming them keeps Pillow from handing PostScript to an outside program.
_FORMATS = ("JPEG", "PNG", "GIF", "BMP", "WEBP", "TIFF")
_TURNS = {
    2: Image.Transpose.FLIP_LEFT_RIGHT,
    3: Image.Transpose.ROTATE_180,
    4: Image.Transpose.FLIP_TOP_BOTTOM,
    5: Image.Transpose.TRANSPOSE,
    6: Image.Transpose.ROTATE_270,
    7: Image.Transpose.TRANSVERSE,
    8: Image.Transpose.ROTATE_90,
}
_ORIENTATION = 0x0112
_HUGE = 20_000_000
_ONE_HUGE_AT_A_TIME = threading.Lock()

# Pillow's own limit is below a 200-megapixel photo; and it warns of flaws that it gets over.
if Image.MAX_IMAGE_PIXELS:
    Image.MAX_IMAGE_PIXELS = max(Image.MAX_IMAGE_PIXELS, limits.PICTURE_PIXELS.most)
warnings.filterwarnings("ignore", module=r"PIL\.")


class UnusableError(InputError):
    """A picture that a folder can do without. `why` completes 'The file is ...'."""

    def __init__(self, name: str, why: str) -> None:
        super().__init__(f"{name} is {why}.")
        self.why = why


@contextmanager
def decoding(name: str) -> Iterator[None]:
    """Decoders raise nearly anything at a damaged file."""
    try:
        yield
    except DeckgenError:
        raise
    except Image.DecompressionBombError:
        limit = limits.PICTURE_PIXELS
        raise LimitError(f"{name}: the limit is {limit.most:,} {limit.what}.") from None
    except MemoryError:
        raise UnusableError(name, "too large for this computer's memory") from None
    except PermissionError:
        raise UnusableError(name, "not open to you for reading") from None
    except Exception:
        raise UnusableError(name, "damaged, or not a picture") from None


def opened(file: IO[bytes], name: str) -> Image.Image:
    """The picture with only its header read, and its size checked."""
    start = file.read(12)
    file.seek(0)
    if start[4:8] != b"ftyp":
        image = Image.open(file, formats=_FORMATS)
    elif start[8:11] == b"avi":
        image = Image.open(file, formats=["AVIF"])
    else:
        from pillow_heif import HeifImageFile

        image = HeifImageFile(file)
    limits.PICTURE_PIXELS.check(image.width * image.height, name)
    return image


def raster(data: bytes, name: str, wanted: int) -> tuple[Image.Image, bool]:
    """RGB or RGBA with a long side of at least `wanted` if it has that; and whether it has more."""
    with decoding(name):
        image = opened(BytesIO(data), name)
        full = max(image.size)
        if image.format in ("JPEG", "MPO"):
            image.draft(None, (_scaled(image.width, wanted / full), 1))
        with _ONE_HUGE_AT_A_TIME if image.width * image.height > _HUGE else nullcontext():
            image.load()
            turn, profile = _turn(image), image.info.get("icc_profile")
            small = _reduced(image, max(1, max(image.size) // (2 * wanted)))
            image.close()
        small = _in_srgb(small, profile)
    small.info = {}
    return small if turn is None else small.transpose(turn), max(small.size) < full


def _scaled(length: int, by: float) -> int:
    return max(1, math.ceil(length * by))


def _turn(image: Image.Image) -> Image.Transpose | None:
    try:
        return _TURNS.get(image.getexif().get(_ORIENTATION, 1))
    except Exception:  # Broken EXIF does not spoil the pixels.
        return None


def _reduced(image: Image.Image, factor: int) -> Image.Image:
    """In strips, so that a huge picture is never held twice."""
    white = _white_level(image)
    rows = factor * max(1, 2_000_000 // (image.width * factor))
    small = None
    for top in range(0, image.height, rows):
        strip = image.crop((0, top, image.width, min(top + rows, image.height)))
        strip = _eight_bit(strip, white).reduce(factor)
        small = small or Image.new(strip.mode, (strip.width, -(-image.height // factor)))
        small.paste(strip, (0, top // factor))
    assert small
    return small


def _white_level(image: Image.Image) -> float:
    """Deep gray pictures do not all say what their range is."""
    if image.mode not in ("I", "F"):
        return 65535
    brightest = image.getextrema()[1]
    assert not isinstance(brightest, tuple)
    return next((level for level in (1, 255, 65535) if brightest <= level * 1.01), brightest)


def _eight_bit(image: Image.Image, white: float) -> Image.Image:
    if image.mode[0] in "IF":
        values = np.asarray(image)
        with np.errstate(all="ignore"):
            levels = np.nan_to_num(values.astype(np.float32) * (255 / white)).clip(0, 255)
        gray = Image.fromarray(levels.round().astype(np.uint8))
        if "transparency" in image.info:
            gray.putalpha(Image.fromarray(values != image.info["transparency"]))
        return gray
    if image.mode == "LAB":
        return image.convert("RGB")
    is_gray = image.mode in ("1", "L", "LA")
    if image.has_transparency_data:
        return image.convert("LA" if is_gray else "RGBA")
    return image if image.mode == "CMYK" else image.convert("L" if is_gray else "RGB")


def _in_srgb(image: Image.Image, profile: bytes | None) -> Image.Image:
    colors = image.convert(image.mode.removesuffix("A"))
    if profile:
        from PIL import ImageCms

        try:
            srgb = ImageCms.createProfile("sRGB")
            converted = ImageCms.profileToProfile(colors, BytesIO(profile), srgb, outputMode="RGB")
            colors = converted or colors
        except ImageCms.PyCMSError:
            pass  # Viewers too show a picture whose profile is broken as if it had none.
    colors = colors.convert("RGB")
    if image.mode.endswith("A"):
        colors.putalpha(image.getchannel("A"))
    return colors
