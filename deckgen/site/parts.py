"""Packages that are fetched when first imported. scripts/site/packages.py says which."""

import importlib
import sys
import sysconfig
from collections.abc import Callable, Mapping
from io import BytesIO
from types import FrameType
from zipfile import ZipFile

from deckgen.errors import InputError
from deckgen.site import RefusedError


class Fetcher:
    """The first of `sys.meta_path`. It puts a package in its place, for the others to find."""

    def __init__(
        self,
        fetch: Callable[[str], bytes],
        parts: Mapping[str, str],
        refusals: Mapping[str, str],
    ) -> None:
        """Both are by top-level module: its archive's address, or why the site lacks it."""
        self._fetch, self._parts, self._refusals = fetch, dict(parts), refusals

    def find_spec(self, name: str, *_: object) -> None:
        # Libraries try heavy packages that they can do without, as reportlab does uharfbuzz.
        if name not in sys.stdlib_module_names and _importer() != "deckgen":
            return
        if name in self._refusals:
            raise InputError(self._refusals[name])
        if address := self._parts.get(name):
            try:
                zipped = self._fetch(address)
            except RefusedError as error:
                raise InputError(str(error)) from None
            ZipFile(BytesIO(zipped)).extractall(sysconfig.get_path("purelib"))
            self._parts = {n: other for n, other in self._parts.items() if other != address}
            importlib.invalidate_caches()


def _importer() -> str:
    """The top-level package whose code is importing something."""
    frame: FrameType | None = sys._getframe(2)
    while frame and frame.f_globals.get("__name__", "").startswith(
        ("importlib", "_frozen_importlib")
    ):
        frame = frame.f_back
    return str(frame.f_globals.get("__name__", "")).partition(".")[0] if frame else ""
