"""Every polite way of stopping deckgen cleans up as Ctrl-C does."""

import signal
import sys
import time

_handlers: list[object] = []
"""Windows calls them for as long as the process lives, so they must not be collected."""


def stop_as_on_ctrl_c() -> None:
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    if sys.platform == "win32":
        import ctypes

        _handlers.append(ctypes.WINFUNCTYPE(ctypes.c_int, ctypes.c_ulong)(_on_console_event))
        ctypes.windll.kernel32.SetConsoleCtrlHandler(_handlers[-1], True)
    elif signal.getsignal(signal.SIGHUP) is not signal.SIG_IGN:  # nohup says to carry on.
        signal.signal(signal.SIGHUP, signal.default_int_handler)


def _on_console_event(event: int) -> bool:
    """Ctrl-Break, or a closed console. Windows ends the process when this returns, or after 5 s."""
    if event != 0:  # Ctrl-C itself is left to Python.
        signal.raise_signal(signal.SIGINT)
        time.sleep(5)
    return False
