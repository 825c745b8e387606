"""The browser as the codec of pictures. Its half is pictures.js and codes.js."""

from typing import IO, Any

from deckgen import limits
from deckgen.errors import InputError
from deckgen.imaging import Decoded, Pixels, UnusableError
from deckgen.messages import Message
from deckgen.scene.geometry import Point
from deckgen.site import Browser, RefusedError


class BrowserCodec:
    def __init__(self, browser: Browser) -> None:
        self._ask = browser.ask

    def measure(self, file: IO[bytes]) -> int:
        return 0

    def decode(self, data: bytes, wanted: int) -> Decoded:
        try:
            size, rgba = self._ask("decode", {"wanted": wanted}, data)
        except RefusedError:
            if kind := _known_to_few(data):
                raise UnusableError(
                    Message(
                        "in {format}, which this browser cannot read: save it as JPEG, or use "
                        "Safari",
                        format=kind,
                    )
                ) from None
            raise
        limits.PICTURE_PIXELS.check(size["pixels"])
        return Decoded(_pixels(size, rgba), size["width"] * size["height"] < size["pixels"])

    def draw(self, svg: str, wanted: int) -> Pixels:
        return _pixels(*self._ask("draw", {"wanted": wanted}, svg.encode()), channels=4)

    def scale(self, pixels: Pixels, width: int, height: int) -> Pixels:
        values = _size(pixels) | {"to": {"width": width, "height": height}}
        return _pixels(*self._ask("scale", values, _rgba(pixels)), channels=pixels.shape[2])

    def jpeg(self, pixels: Pixels, quality: int) -> bytes:
        return self._ask("jpeg", _size(pixels) | {"quality": quality}, _rgba(pixels))[1]

    def find_codes(self, gray: Pixels) -> list[tuple[str, list[Point]]]:
        try:
            found, _ = self._ask("findCodes", _size(gray), gray.tobytes())
        except RefusedError as error:
            raise InputError(str(error)) from None
        return [(text, [(float(x), float(y)) for x, y in corners]) for text, corners in found]


def _known_to_few(data: bytes) -> str:
    if data[4:8] == b"ftyp" and data[8:11] != b"avi":
        return "HEIC"
    return "TIFF" if data[:4] in (b"II*\0", b"MM\0*") else ""


def _size(pixels: Pixels) -> dict[str, Any]:
    return {"width": pixels.shape[1], "height": pixels.shape[0]}


def _pixels(size: dict[str, int], rgba: bytes, channels: int | None = None) -> Pixels:
    import numpy as np

    pixels = np.frombuffer(rgba, np.uint8).reshape(size["height"], size["width"], 4)
    channels = channels or (3 if pixels[..., 3].min() == 255 else 4)
    return np.ascontiguousarray(pixels[..., :channels])


def _rgba(pixels: Pixels) -> bytes:
    import numpy as np

    rgba = np.full((*pixels.shape[:2], 4), 255, np.uint8)
    rgba[..., : max(3, pixels.shape[2])] = pixels
    return rgba.tobytes()
