"""What a language calls deckgen's own Spot it! symbols."""

from collections.abc import Sequence

from deckgen.decks.spot_symbols import BADGE, SIGNS, Badge, Emoji, SpotSymbol
from deckgen.grammar import ENGLISH, Locale, capitalized


def local_names(symbols: Sequence[SpotSymbol], locale: Locale) -> dict[str, str]:
    """By their English. The catalog has the usual symbols, and Unicode names the other emoji.

    A symbol stays English if its name would be another's in the deck, so that a key is never in
    doubt.
    """
    if locale is ENGLISH:
        return {}
    listed: dict[str, str | None] = {}
    further, taken = {}, set()
    for symbol in symbols:
        match symbol.faces:
            case (Badge() as badge,):
                listed[symbol.word] = _of_badge(badge, locale)
            case (Emoji() as emoji,):
                if said := locale.translation("pictures", symbol.word):
                    listed[symbol.word] = said
                else:
                    further[symbol.word] = _of_unicode(emoji, locale)
            case _:
                taken.add(symbol.word.casefold())
    names = {}
    for english, name in (listed | further).items():
        if name and name.casefold() not in taken:
            taken.add(name.casefold())
            names[english] = name
    return names


def _of_badge(badge: Badge, locale: Locale) -> str | None:
    frame = locale.translation("pictures", badge.frame, BADGE)
    sign = SIGNS.get(badge.mark)
    mark = locale.translation("pictures", sign, BADGE) if sign else badge.mark
    return frame and mark and f"{frame} {mark}"


def _of_unicode(emoji: Emoji, locale: Locale) -> str | None:
    from emoji import EMOJI_DATA, LANGUAGES, config

    code = locale.code[:2].lower()
    if code == "en" or code not in LANGUAGES or locale.code[2:3].isalpha():
        return None
    config.load_language(code)
    name: str = EMOJI_DATA.get(emoji.character, {}).get(code, "").strip(":").replace("_", " ")
    has_capitals = locale.word("circle")[0].isupper()
    return capitalized(name) if has_capitals else name
