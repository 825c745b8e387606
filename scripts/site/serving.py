"""A plain file server with the site in a subfolder, for the preview, the tests and the bench."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

SUBFOLDER = "/deckgen/"


@dataclass
class Host:
    folder: Path
    url: str = ""
    requests: list[str] = field(default_factory=list)
    """Each as its first line has it: 'GET /deckgen/'."""
    is_up: bool = True


@contextmanager
def file_server(folder: Path, port: int = 0) -> Iterator[Host]:
    host = Host(folder)

    class Handler(SimpleHTTPRequestHandler):
        def handle(self) -> None:
            if host.is_up:
                with suppress(ConnectionError):
                    super().handle()

        def translate_path(self, path: str) -> str:
            self.directory = str(host.folder)
            is_inside = path.startswith(SUBFOLDER)
            return super().translate_path(path.removeprefix(SUBFOLDER)) if is_inside else ""

        def log_request(self, *_: object) -> None:
            host.requests.append(f"{self.command} {self.path}")

        def log_message(self, *_: object) -> None:
            """A line a request would bury the address."""

    with ThreadingHTTPServer(("127.0.0.1", port), Handler) as server:
        host.url = f"http://127.0.0.1:{server.server_port}{SUBFOLDER}"
        threading.Thread(target=server.serve_forever, args=[0.1], daemon=True).start()
        try:
            yield host
        finally:
            server.shutdown()
