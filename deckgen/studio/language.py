"""The language that the studio speaks to the browser that is asking."""

from flask import has_request_context, request

from deckgen import languages
from deckgen.grammar import ENGLISH, Locale

COOKIE = "deckgen-language"
"""Set by the switch, in language.js."""
_CHOSEN = "deckgen.locale"


def reader() -> Locale:
    """The language of the switch, or else the first of the browser's that deckgen has."""
    if not has_request_context():
        return ENGLISH
    if _CHOSEN not in request.environ:
        accepted = (tag for tag, quality in request.accept_languages if quality)
        codes = map(languages.code_of, (request.cookies.get(COOKIE, ""), *accepted))
        request.environ[_CHOSEN] = _opened(next(filter(None, codes), "en"))
    locale: Locale = request.environ[_CHOSEN]
    return locale


def _opened(code: str) -> Locale:
    try:
        locale = languages.built_in(code)
        locale.catalog("studio")
    except OSError:
        return ENGLISH  # The site is offline, and has not fetched this language. It says so itself.
    return locale


def translated(english: str, context: str = "") -> str:
    """Text with no values in it, such as an option's help."""
    return reader().translation("studio", english, context) or english


def attributes(locale: Locale) -> dict[str, str]:
    """Of an HTML element whose text is in this language."""
    return {"lang": locale.code, "dir": locale.direction}
