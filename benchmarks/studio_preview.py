"""How long the studio takes from a changed option to the new preview's last byte."""

import html
import json
import re
import statistics
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from http.client import HTTPConnection
from urllib.parse import urlsplit

# Each differs from the default worksheet in one option. With a new seed, none is in a cache.
CHANGES = (
    "count=2",
    "deck=set",
    "theme=mono",
    "paper=letter",
    "cards=10",
    "deck=socks",
    "hints=yes",
)
PATHS = [f"puzzle?{change}&seed={n}" for n in range(3) for change in CHANGES]


def _get(host: str, path: str) -> bytes:
    connection = HTTPConnection(host)
    connection.request("GET", path, headers={"Studio-Tab": "bench"})
    response = connection.getresponse()
    body = response.read()
    connection.close()
    if response.status != 200:
        raise RuntimeError(f"{path} answered {response.status}")
    return body


def _refresh(host: str, path: str) -> float:
    """The requests of the page's script: the page until its job is done, then the picture."""
    start = time.perf_counter()
    while "data-waiting" in (page := _get(host, path).decode()):
        pass
    (parts,) = re.findall(r"data-parts='(.*?)'", page)
    _get(host, json.loads(html.unescape(parts))[0]["address"].replace("PAGE", "1-medium"))
    return time.perf_counter() - start


@contextmanager
def running_studio() -> Iterator[str]:
    """The address of `deckgen serve`, in a process of its own."""
    command = [sys.executable, "-m", "deckgen", "serve", "--no-browser"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as studio:
        try:
            assert studio.stdout
            yield studio.stdout.readline().decode().strip()
        finally:
            studio.terminate()


def preview_seconds() -> float:
    """The median over some changes."""
    with running_studio() as url:
        host = urlsplit(url).netloc
        _refresh(host, "/puzzle?seed=first")
        return statistics.median(_refresh(host, f"/{path}") for path in PATHS)


if __name__ == "__main__":
    print(f"{preview_seconds() * 1000:.0f} ms")
