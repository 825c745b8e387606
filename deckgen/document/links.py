"""The address that a puzzle's QR code holds. It is printed, so its form is read for ever.

    SITE#CODE&theme=NAME

All that follows `#` stays in the reader's browser. After the code come settings, each only where
it is not the usual. The site passes over any that it does not know.
"""

from dataclasses import dataclass
from urllib.parse import urlencode


@dataclass(frozen=True)
class Links:
    site: str
    settings: tuple[tuple[str, str], ...] = ()
    """Options of `deckgen check`, by their keys."""

    def to(self, code: str) -> str:
        return "&".join(filter(None, (f"{self.site}#{code}", urlencode(self.settings))))
