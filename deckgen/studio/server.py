"""Running the studio on this computer's loopback address."""

import errno
import os
import socket
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager

from werkzeug.serving import WSGIRequestHandler, make_server

from deckgen.errors import OptionError
from deckgen.studio.app import create_app
from deckgen.studio.tasks import Tasks
from deckgen.studio.uploads import Uploads, uploads_folder

LOOPBACK = "127.0.0.1"
USUAL_PORT = 8642
_PORTS_TRIED = 100


class _QuietHandler(WSGIRequestHandler):
    def log_request(self, code: int | str = "-", size: int | str = "-") -> None:
        """A line a request would bury the address."""


@contextmanager
def serving(port: int | None = None) -> Iterator[str]:
    """Serve in the background, and give the address. Port 0 is any that is free."""
    with _listening(port) as listener, uploads_folder() as folder:
        port, tasks, usual_turn = listener.getsockname()[1], Tasks(), sys.getswitchinterval()
        app = create_app(Uploads(folder), tasks)
        server = make_server(
            LOOPBACK, port, app, threaded=True, request_handler=_QuietHandler, fd=listener.fileno()
        )
        # Beside a long job, a preview waits this long for its turn after each read or write.
        sys.setswitchinterval(0.0005)
        threading.Thread(target=server.serve_forever, args=[0.1], daemon=True).start()
        try:
            yield f"http://{LOOPBACK}:{port}/"
        finally:
            server.shutdown()
            tasks.cancel_all()
            sys.setswitchinterval(usual_turn)


def _listening(asked: int | None) -> socket.socket:
    ports = range(USUAL_PORT, USUAL_PORT + _PORTS_TRIED) if asked is None else [asked]
    for port in ports:
        try:
            return socket.create_server((LOOPBACK, port))
        except OSError as error:
            number = error.errno or 0
    why = "is in use" if number == errno.EADDRINUSE else f"cannot be used: {os.strerror(number)}"
    if asked is None:
        message = f"Each port from {ports[0]} to {ports[-1]} {why}. Choose another with --port."
    else:
        message = f"Port {asked} {why}. Choose another, or leave out --port to get a free one."
    raise OptionError(message, "port")
