"""QR codes in a picture. zxing-cpp finds them; a browser gives its own finder to `use_finder`."""

from collections.abc import Callable, Sequence
from typing import Any, TypeAlias

from deckgen.errors import InputError
from deckgen.imaging import Pixels
from deckgen.messages import Message
from deckgen.scene.geometry import Point

Gray: TypeAlias = Pixels
"""Rows and columns, from black at 0 to white at 255."""
Finder = Callable[[Gray], Sequence[tuple[str, Sequence[Point]]]]
"""Gives each code's text and its four corners, clockwise from its own top left."""

_finder: Finder | None = None


def use_finder(find: Finder | None) -> None:
    global _finder
    _finder = find


def finder() -> Finder:
    if _finder:
        return _finder
    try:
        import zxingcpp
    except ImportError:
        raise InputError(
            Message(
                "Scans cannot be read here. Mark them with an installed deckgen, or give typed "
                "answers."
            )
        ) from None

    only_qr: Any = zxingcpp.BarcodeFormat.QRCode  # Its versions differ in the type for this.

    def find(gray: Gray) -> list[tuple[str, list[Point]]]:
        found = []
        for code in zxingcpp.read_barcodes(gray, only_qr, try_rotate=False, try_downscale=False):
            at = code.position
            corners = at.top_left, at.top_right, at.bottom_right, at.bottom_left
            found.append((code.text, [(float(point.x), float(point.y)) for point in corners]))
        return found

    return find
