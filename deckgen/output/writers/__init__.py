"""One module a format of pages, each with `write_FORMAT(document) -> bytes`, loaded when used."""

from importlib import import_module

from deckgen.scene import Printout

_MODULES = {"pdf": "pdf", "svg": "svg", "png": "png", "eps": "postscript", "ps": "postscript"}
FORMATS = tuple(_MODULES)
MANY_PAGES = ("pdf",)
"""The formats that hold a whole document. The others take one page a file."""


def write(document: Printout, format: str) -> bytes:
    module = import_module(f"{__name__}.{_MODULES[format]}")
    data: bytes = getattr(module, f"write_{format}")(document)
    return data
