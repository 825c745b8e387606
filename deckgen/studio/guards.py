"""Keeping other web sites out. A page from anywhere can make a browser call a local address."""

import re

from flask import Response, abort, request

from deckgen.messages import Message

_OWN_HOST = re.compile(r"(127\.0\.0\.1|localhost)(:[0-9]{1,5})?", re.IGNORECASE)
_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'self'; img-src 'self' data:; base-uri 'none'; form-action 'self'; "
        "frame-ancestors 'none'"
    ),
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}


def refuse_other_sites() -> None:
    host = request.headers.get("Host", "")
    if not _OWN_HOST.fullmatch(host):
        abort(403, Message("The studio answers only at 127.0.0.1 and localhost."))
    # A foreign page's pictures and frames carry no Origin. Its links may lead here, though.
    is_own = request.headers.get("Sec-Fetch-Site", "none") in ("none", "same-origin")
    is_link = request.method == "GET" and request.headers.get("Sec-Fetch-Dest") == "document"
    origin = f"http://{host}"
    if request.headers.get("Origin", origin) != origin or not (is_own or is_link):
        abort(403, Message("The studio answers only its own pages."))


def add_safety_headers(response: Response) -> Response:
    response.headers.update(_HEADERS)
    # Students' names and family photos must not outlast the studio in the browser's cache.
    response.headers.setdefault("Cache-Control", "no-store")
    return response
