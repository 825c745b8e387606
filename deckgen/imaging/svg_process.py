"""An SVG drawn by resvg in a process of its own.

A few lines of SVG can ask for hours or for gigabytes, and resvg can be neither interrupted nor
refused memory without aborting. A process can be watched and ended, in the same way on any system.
"""

import marshal
import re
import subprocess
import sys
import tempfile
from contextlib import suppress
from pathlib import Path
from typing import Any

from deckgen import limits, report
from deckgen.imaging import UnusableError
from deckgen.text.fonts import font_path

_CHILD = [sys.executable, "-I", "-S", str(Path(__file__).with_name("svg_child.py"))]
_FAMILY = "Source Sans Pro"
_LOOK_EVERY = 0.04  # seconds
_BUSY_MACHINE = 20  # how many times its processor time a drawing may take by the clock
_COSTLY = "too costly to draw: export it as PNG"


def svg_as_png(svg: str, wanted: int) -> bytes:
    settings = {
        "width": wanted,
        "height": wanted,
        "dpi": 96,
        "skip_system_fonts": "<text" not in svg,
        "font_files": [str(font_path("regular")), str(font_path("bold"))],
        **dict.fromkeys(("font_family", "serif_family", "sans_serif_family"), _FAMILY),
    }
    backstops = (_BUSY_MACHINE * limits.SVG_SECONDS.most, 2 * limits.SVG_MEMORY.most)
    # From a file, because on Windows a write to a full pipe cannot time out.
    with tempfile.TemporaryFile() as request:
        marshal.dump((list(map(str, sys.path)), *backstops, svg, settings), request)
        request.seek(0)
        try:
            child = subprocess.Popen(
                _CHILD,
                stdin=request,
                stdout=subprocess.PIPE,
                stderr=subprocess.DEVNULL,
                creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
            )
        except OSError:
            return _unwatched(svg, settings)
        with child:
            try:
                return _watched(child)
            finally:
                child.kill()


def _watched(child: "subprocess.Popen[bytes]") -> bytes:
    while True:
        try:
            png, _ = child.communicate(timeout=_LOOK_EVERY)
        except subprocess.TimeoutExpired:
            report.progress("Drawing a picture", 0, 1)  # This is where a job can be cancelled.
            if _is_past_a_limit(child.pid):
                raise UnusableError(_COSTLY) from None
        else:
            if child.returncode:
                raise UnusableError(_COSTLY)
            return png


def _is_past_a_limit(pid: int) -> bool:
    """By processor time, so that a busy machine makes the same deck as an idle one."""
    import psutil

    with suppress(psutil.Error):  # It has just ended.
        process = psutil.Process(pid)
        # On Windows, a virtual environment's Python is a launcher, and the real one its child.
        family = [process, *(process.children() if sys.platform == "win32" else ())]
        seconds = sum(sum(member.cpu_times()[:2]) for member in family)
        memory = sum(member.memory_info().rss for member in family)
        return seconds > limits.SVG_SECONDS.most or memory > limits.SVG_MEMORY.most
    return False


def _unwatched(svg: str, settings: dict[str, Any]) -> bytes:
    """Where no process can start, only drawings without the effects that can run away."""
    import resvg_py

    if re.search("filter|<pattern|<mask|<marker|dasharray", svg):
        raise UnusableError(_COSTLY)
    try:
        return bytes(resvg_py.svg_to_bytes(svg, **settings))
    except BaseException as error:
        # A panic in Rust arrives as a BaseException of a class that cannot be imported.
        if type(error).__name__ == "PanicException":
            raise ValueError from None
        raise
