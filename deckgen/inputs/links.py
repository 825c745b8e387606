"""`--qr`: where the QR codes on a sheet lead."""

import re
from urllib.parse import quote, urlsplit, urlunsplit

from deckgen import report
from deckgen.art.themes import CLASSIC, THEMES
from deckgen.decks.model import AnyDeck
from deckgen.document.links import Links
from deckgen.engine.codes import needs_deck
from deckgen.errors import OptionError, quoted
from deckgen.messages import Message
from deckgen.options import Option
from deckgen.pages.look import Look

KNOWN_SITES: list[str] = []
"""The site's own studio puts its address here, for the form to offer."""
QR = Option(
    "Print a QR code by each puzzle, which opens it on the deckgen site at this address.",
    "URL",
    suggest=lambda: KNOWN_SITES,
)
_LONGEST = 150
"""With a long code, that makes a square of 3 cm."""
_AS_TYPED = "/%:@!$&'()*+,;=~"


def open_links(url: str | None, has_codes: bool, deck: AnyDeck, look: Look) -> Links | None:
    if url is None:
        return None
    site = _site(url)
    if not has_codes:
        raise OptionError(
            Message(
                "A QR code leads to its puzzle's answer, and these sheets keep their codes back, "
                "as for a quiz. Give {--codes} to print them all the same, or leave out {--qr}."
            ),
            "qr",
        )
    if needs_deck(deck):
        raise OptionError(
            Message(
                "A phone does not have your own deck, so it could not open these. Leave out {--qr}."
            ),
            "qr",
        )
    if THEMES.get(look.theme.name) != look.theme:
        report.note(
            Message("A phone does not have your theme file, and will show the classic colors.")
        )
        return Links(site)
    return Links(site, () if look.theme == CLASSIC else (("theme", look.theme.name),))


def _site(url: str) -> str:
    """The site's own address, from that of any of its pages, or one typed without 'https://'."""
    typed = url.strip()
    try:
        parts = urlsplit(typed if "://" in typed else f"https://{typed}")
        host = (parts.hostname or "").encode("idna").decode()
        port = f":{parts.port}" if parts.port else ""
    except ValueError:
        host = ""
    is_host = re.fullmatch(r"localhost|[\w-]+(\.[\w-]+)+", host)
    if not is_host or parts.scheme not in ("http", "https") or parts.username:
        raise OptionError(
            Message(
                "{--qr} takes the site's web address, like https://example.org/deckgen/, not "
                "{url}.",
                url=quoted(url),
            ),
            "qr",
        )
    # Without the last slash, the host would send each phone on a detour.
    path = parts.path if parts.path.endswith(("/", ".html")) else f"{parts.path}/"
    site = urlunsplit((parts.scheme, host + port, quote(path, _AS_TYPED), "", ""))
    if len(site) > _LONGEST:
        raise OptionError(
            Message(
                "The address for {--qr} can have {most} characters, and this has {count}.",
                most=_LONGEST,
                count=len(site),
            ),
            "qr",
        )
    return site
