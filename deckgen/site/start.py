"""Where templates/site/worker.js enters Python."""

import json
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import Any

from deckgen import imaging
from deckgen.inputs import links
from deckgen.readers.scans.codes import use_finder
from deckgen.site import RefusedError
from deckgen.site.codec import BrowserCodec
from deckgen.site.parts import Fetcher


class Worker:
    """The `Browser`, over the worker's functions. They take and give JSON text and bytes."""

    def __init__(self, functions: Any) -> None:
        self._js = functions

    def ask(self, verb: str, values: dict[str, Any], data: bytes = b"") -> tuple[Any, bytes]:
        return _opened(self._js.ask(verb, json.dumps(values), data))

    def tell(self, values: dict[str, Any], data: bytes) -> None:
        self._js.tell(json.dumps(values), data)

    def fetch(self, address: str) -> bytes:
        return _opened(self._js.fetch(address))[1]


def _opened(answer: Any) -> tuple[Any, bytes]:
    if not answer.ok:
        raise RefusedError(answer.text)
    return json.loads(answer.text), answer.data.to_bytes()


def start(functions: Any, release: str, url: str) -> Callable[[], None]:
    """Gives the function to call whenever the page has requests."""
    browser, known = Worker(functions), json.loads(release)
    sys.meta_path.insert(0, Fetcher(browser.fetch, known["parts"], known["refusals"]))
    codec = BrowserCodec(browser)
    imaging.use_codec(codec)
    use_finder(codec.find_codes)
    links.KNOWN_SITES.append(url)
    from deckgen.site.transport import Transport

    return Transport(browser, Path(tempfile.mkdtemp())).serve
