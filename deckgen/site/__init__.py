"""The studio in a browser's worker, with no threads and no sockets. See docs/site.md."""

from typing import Any, Protocol


class Browser(Protocol):
    """What templates/site/worker.js gives to Python."""

    def ask(self, verb: str, values: dict[str, Any], data: bytes = b"") -> tuple[Any, bytes]:
        """Have the page do something, and wait for its answer. It may raise `RefusedError`."""

    def tell(self, values: dict[str, Any], data: bytes) -> None:
        """Hand the page the response to one of its requests."""

    def fetch(self, address: str) -> bytes:
        """One of the site's own files. It may raise `RefusedError`."""


class RefusedError(Exception):
    """The browser could not do what it was asked. The message is for the user."""
