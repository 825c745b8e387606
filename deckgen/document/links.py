"""The address that a puzzle's QR code holds. It is printed, so its form is read for ever.

    SITE#CODE&theme=NAME&lang=LANGUAGE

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

    def to(self, code: str, language: str) -> str:
        """The language is that of the page that it is printed on, as a class may have several."""
        settings = self.settings if language == "en" else (*self.settings, ("lang", language))
        return "&".join(filter(None, (f"{self.site}#{code}", urlencode(settings))))
