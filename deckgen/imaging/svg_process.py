"""An SVG drawn by resvg in a process of its own.

A few lines of SVG can ask for hours or for gigabytes, and resvg can be neither interrupted nor
refused memory without aborting. A process can be watched and ended, in the same way on any system.
"""

import marshal
import re
import subprocess
import sys
import time
from contextlib import suppress
from tempfile import TemporaryFile
from typing import Any

from deckgen import limits, report
from deckgen.imaging import UnusableError, svg_child
from deckgen.messages import Message
from deckgen.text.fonts import font_path

_CHILD = [sys.executable, "-I", "-S", svg_child.__file__]
_FAMILY = "Source Sans Pro"
_LOOK_EVERY = 0.04  # seconds
_BUSY_MACHINE = 20  # how many times its processor time a drawing may take by the clock
_COSTLY = Message("too costly to draw: export it as PNG")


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
    # Through files, because on Windows a wait for a pipe cannot be broken off.
    with TemporaryFile() as request, TemporaryFile() as answer:
        marshal.dump((list(map(str, sys.path)), *backstops, svg, settings), request)
        request.seek(0)
        try:
            child = subprocess.Popen(
                _CHILD,
                stdin=request,
                stdout=answer,
                stderr=subprocess.DEVNULL,
                creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
            )
        except OSError:
            return _unwatched(svg, settings)
        with child:
            try:
                _watch(child)
            finally:
                child.kill()
        if child.returncode == svg_child.NO_RESVG:
            raise UnusableError(Message("an SVG, and resvg does not load here: export it as PNG"))
        if child.returncode:
            raise UnusableError(_COSTLY)
        answer.seek(0)
        return answer.read()


def _watch(child: "subprocess.Popen[bytes]") -> None:
    """Until it ends, or must be ended."""
    start = time.monotonic()
    while child.returncode is None:
        try:
            child.wait(_LOOK_EVERY)
        except subprocess.TimeoutExpired:
            report.progress(
                Message("Drawing a picture"), 0, 1
            )  # This is where a job can be cancelled.
            if _is_past_a_limit(child.pid, time.monotonic() - start):
                return


def _is_past_a_limit(pid: int, elapsed: float) -> bool:
    """By processor time, so that a busy machine makes the same deck as an idle one."""
    import psutil

    with suppress(psutil.Error, OSError):  # It has just ended.
        process = psutil.Process(pid)
        # On Windows, a virtual environment's Python is a launcher, and the real one its child.
        family = [process, *(process.children() if sys.platform == "win32" else ())]
        # resvg uses one core, so more than the clock's time is a false reading, as under Wine.
        seconds = min(elapsed, sum(sum(member.cpu_times()[:2]) for member in family))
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
