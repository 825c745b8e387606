"""The desktop's codec: Pillow, and resvg for SVG."""

import math
import re
import threading
import warnings
from contextlib import nullcontext
from io import BytesIO
from typing import IO

import numpy as np
from PIL import Image

from deckgen import limits
from deckgen.imaging import Decoded, Pixels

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


class PillowCodec:
    def measure(self, file: IO[bytes]) -> int:
        try:
            return math.prod(opened(file).size)
        except Image.DecompressionBombError as error:
            # Pillow will not open it, and gives its size only in words.
            return int(re.findall(r"\d+", str(error))[0])

    def decode(self, data: bytes, wanted: int) -> Decoded:
        image = opened(BytesIO(data))
        full = max(image.size)
        if image.format in ("JPEG", "MPO"):
            image.draft(None, (max(1, math.ceil(image.width * wanted / full)), 1))
        with _ONE_HUGE_AT_A_TIME if image.width * image.height > _HUGE else nullcontext():
            image.load()
            turn, profile = _turn(image), image.info.get("icc_profile")
            image = _reduced(image, max(1, max(image.size) // (2 * wanted)))
        image = _in_srgb(image, profile)
        upright = image if turn is None else image.transpose(turn)
        return Decoded(np.asarray(upright), max(image.size) < full)

    def draw(self, svg: str, wanted: int) -> Pixels:
        from deckgen.imaging.svg_process import svg_as_png

        return self.decode(svg_as_png(svg, wanted), wanted).pixels

    def scale(self, pixels: Pixels, width: int, height: int) -> Pixels:
        return np.asarray(_image(pixels).resize((width, height), Image.Resampling.BICUBIC))

    def jpeg(self, pixels: Pixels, quality: int) -> bytes:
        file = BytesIO()
        _image(pixels).save(file, "JPEG", quality=quality, optimize=True)
        return file.getvalue()


def in_gray(image: Image.Image, wanted: int) -> Pixels:
    """Rows and columns of gray, as they are stored, reduced to a long side of `wanted` or more."""
    if image.format in ("JPEG", "MPO"):
        image.draft("L", (max(1, math.ceil(image.width * wanted / max(image.size))), 1))
    factor = max(1, max(image.size) // wanted)
    small = image if image.mode == "L" and factor == 1 else _reduced(image, factor)
    if small.mode.endswith("A"):
        small = Image.alpha_composite(Image.new("RGBA", small.size, "white"), small.convert("RGBA"))
    return np.asarray(small if small.mode == "L" else small.convert("L"))


def _image(pixels: Pixels) -> Image.Image:
    # Pillow's own way of gathering the pixels of a cropped array is many times slower.
    return Image.fromarray(np.ascontiguousarray(pixels[..., 0] if pixels.shape[2] == 1 else pixels))


def opened(file: IO[bytes]) -> Image.Image:
    """The picture with only its header read."""
    start = file.read(12)
    file.seek(0)
    if start[4:8] != b"ftyp":
        return Image.open(file, formats=_FORMATS)
    if start[8:11] == b"avi":
        return Image.open(file, formats=["AVIF"])
    from pillow_heif import HeifImageFile

    image: Image.Image = HeifImageFile(file)
    return image


def _turn(image: Image.Image) -> Image.Transpose | None:
    try:
        return _TURNS.get(image.getexif().get(_ORIENTATION, 1))
    except Exception:  # Broken EXIF does not spoil the pixels.
        return None


def _reduced(image: Image.Image, factor: int) -> Image.Image:
    """In strips, so that a huge picture is never held twice."""
    white = _white_level(image)
    if factor == 1:
        return _eight_bit(image, white)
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
    mode = "L" if image.mode in ("1", "L", "LA") else "RGB"
    mode += "A" * image.has_transparency_data
    return image if image.mode in (mode, "CMYK") else image.convert(mode)


def _in_srgb(image: Image.Image, profile: bytes | None) -> Image.Image:
    if not profile and image.mode in ("RGB", "RGBA"):
        return image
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
