"""Lets reportlab load where there is no Pillow, as in a browser."""

import sys
from importlib import import_module
from importlib.util import find_spec
from types import ModuleType


def let_reportlab_load() -> None:
    """It imports Pillow as it loads, for pictures, which deckgen puts into a PDF itself.

    The stand-in is there only meanwhile, so that other code still finds that Pillow is missing.
    """
    if sys.modules.get("PIL") or find_spec("PIL"):
        return
    stand_in = sys.modules["PIL"] = ModuleType("PIL")
    vars(stand_in)["Image"] = None
    try:
        import_module("reportlab.lib.utils")
    finally:
        del sys.modules["PIL"]
