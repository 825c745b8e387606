"""Requests from the page go to the studio's WSGI application, and its responses back."""

import math
import time
from contextvars import Context
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from werkzeug.test import EnvironBuilder, run_wsgi_app

from deckgen.site import Browser
from deckgen.site.turns import NotYet, Turns
from deckgen.studio.app import create_app
from deckgen.studio.uploads import Uploads


@dataclass
class _Request:
    id: int
    method: str
    root: str
    """The path at which the page finds the studio."""
    address: str
    headers: dict[str, str]
    is_new_page: bool
    body: bytes
    since: float = field(default_factory=time.monotonic)


class Transport:
    def __init__(self, browser: Browser, folder: Path) -> None:
        self._browser = browser
        self._turns = Turns(self._attend)
        self.app = create_app(Uploads(folder), self._turns)
        self._aside: list[_Request] = []

    def serve(self) -> None:
        """Answer all that the page has asked, and do the work that this leads to."""
        self._attend()
        self._turns.run_queued()

    def _attend(self) -> None:
        came = [self._received(head) for head in self._browser.ask("requests", {})[0]]
        aside, self._aside = self._aside, []
        for request in aside:
            if any(new.is_new_page for new in came):
                self._respond(request, 410, [], b"")  # Its page is gone.
                continue
            if any(new.method != "GET" for new in came):
                request.since = -math.inf  # Made again later, it would undo a cancelling.
            self._try(request)
        for request in came:
            if request.is_new_page:
                self._turns.cancel_all()
            self._try(request)
        if not self._aside:
            self._turns.forget_failures()

    def _received(self, head: dict[str, Any]) -> _Request:
        has_body = head["method"] not in ("GET", "HEAD")
        return _Request(**head, body=self._browser.ask("body", head)[1] if has_body else b"")

    def _try(self, request: _Request) -> None:
        path, _, query = request.address.partition("?")
        # Only its own pages can reach it, so it poses as the address that its guards expect.
        headers = [pair for pair in request.headers.items() if pair[0] not in ("host", "origin")]
        environ = EnvironBuilder(
            f"/{path}",
            f"http://localhost{request.root}",
            query,
            request.method,
            headers=headers,
            data=request.body,
        ).get_environ()
        self._turns.waited = time.monotonic() - request.since
        try:
            body, status, sent = Context().run(run_wsgi_app, self.app, environ, True)
        except NotYet:
            self._aside.append(request)
        else:
            self._respond(request, int(status[:3]), list(sent), b"".join(body))

    def _respond(
        self, request: _Request, status: int, headers: list[tuple[str, str]], body: bytes
    ) -> None:
        self._browser.tell({"id": request.id, "status": status, "headers": framed(headers)}, body)


def framed(headers: list[tuple[str, str]]) -> list[tuple[str, str]]:
    """The site shows the studio's pages in a frame of its own."""
    return [(k, v.replace("frame-ancestors 'none'", "frame-ancestors 'self'")) for k, v in headers]
