"""Opening a language: a folder with `language.toml` and three gettext catalogs."""

import re
import unicodedata
from collections.abc import Callable, Iterator, Mapping
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import Any

from deckgen.grammar import ENGLISH, Catalog, Domain, Locale, Word

NAMES = {
    "en": ("English", "English"),
    "es": ("Spanish", "Español"),
    "fr": ("French", "Français"),
    "de": ("German", "Deutsch"),
    "zh": ("Chinese", "简体中文"),
    "ar": ("Arabic", "العربية"),
}
"""The built-in languages' names in English and in themselves, known without opening any."""
CODES = tuple(NAMES)
DOMAINS: tuple[Domain, ...] = ("pages", "pictures", "studio")
SETTINGS = "language.toml"

_ALSO = {
    "en": "eng ingles anglais englisch 英语 英文 الإنجليزية الإنكليزية إنجليزي",
    "es": "spa esp castellano espagnol spanisch 西班牙语 الإسبانية إسباني",
    "fr": "fra fre frances französisch franzoesisch 法语 الفرنسية فرنسي",
    "de": "deu ger aleman allemand 德语 الألمانية ألماني",
    "zh": "zho chi mandarin simplified chino chinois chinesisch 中文 汉语 普通话 الصينية صيني",
    "ar": "ara arabe arabisch 阿拉伯语 عربي عربية",
}
"""What rosters in the other languages call them."""
_SEPARATORS = {"comma": ", ", "semicolon": "; ", "and": " and ", "or": " or "}
_SEPARATORS |= {"and-between": ", and ", "or-between": ", or "}
_STRING = r'((?:"[^"\\\n]*(?:\\.[^"\\\n]*)*"\s*)+)'
_COMMENT = r"(?:#[^\n]*+\s*+)"
_ENTRY = rf"({_COMMENT}*+)(?:msgctxt\s+{_STRING})?msgid\s+{_STRING}msgstr\s+{_STRING}"


def folder() -> Path:
    """Where the built-in languages are."""
    return Path(import_module("deckgen.templates").__path__[0], "languages")


def code_of(text: str) -> str | None:
    """The built-in language that a name or a tag such as 'es-MX' means."""
    first = re.split(r"[-_ (,;/、،]", _bare(text).strip().removeprefix("اللغة "))[0]
    return _codes_by_name().get(first)


@cache
def _codes_by_name() -> dict[str, str]:
    names = {code: " ".join((code, *NAMES[code], _ALSO[code])) for code in reversed(CODES)}
    return {name: code for code, known in names.items() for name in _bare(known).split()}


def _bare(text: str) -> str:
    letters = unicodedata.normalize("NFKD", text.casefold())
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


def is_name(text: str) -> bool:
    """Whether an option means a built-in language: 'es-MX' does, and 'es-mine' is a folder."""
    is_tag = re.fullmatch(r"[^\W\d_]+([-_]([A-Za-z]{2}|Hans|[0-9]{3})){0,2}", text.strip())
    return bool(is_tag and code_of(text))


@cache
def built_in(code: str) -> Locale:
    if code == "en":
        return ENGLISH
    import tomllib

    @cache
    def catalog(domain: Domain) -> Catalog:
        return catalog_of((folder() / code / f"{domain}.po").read_text("utf-8"))

    return locale_of(tomllib.loads((folder() / code / SETTINGS).read_text("utf-8")), catalog)


def locale_of(settings: Mapping[str, Any], catalog: Callable[[Domain], Catalog]) -> Locale:
    """From the contents of a `language.toml` that is known to be sound."""
    from gettext import c2py

    numbers, lists = settings.get("numbers", {}), settings.get("lists", {})
    return Locale(
        settings["code"],
        settings["name"],
        settings.get("direction") == "rtl",
        cache(c2py(settings.get("plural", "n != 1"))),
        tuple(settings.get("genders", ())),
        numbers.get("decimal", "."),
        numbers.get("thousands", ","),
        numbers.get("grouped-from", 1000),
        {english: lists[key] for key, english in _SEPARATORS.items() if key in lists},
        {english: lists.get(f"{key}-before", {}) for key, english in _SEPARATORS.items()},
        _words(settings.get("words", {})),
        settings.get("shortcuts", {}),
        settings.get("typed", {}),
        catalog,
    )


def _words(table: Mapping[str, Any]) -> dict[str, Word]:
    """By the English, singular and plural; and by themselves, for users' decks in the language."""
    words: dict[str, Word] = {}
    for english, entry in table.items():
        forms = {"word": entry} if isinstance(entry, str) else dict(entry)
        gender = forms.pop("gender", "")
        tagged = {frozenset(tags.split()) - {"word"}: text for tags, text in forms.items()}
        words[english] = word = Word(english, gender, tagged)
        plural = english + ("es" if english.endswith(("s", "ch")) else "s")
        words.setdefault(plural, word.in_plural(plural))
    return {str(word): word for word in reversed(words.values())} | words


def catalog_of(text: str) -> dict[tuple[str, str], str]:
    """The translations in a PO file, less those marked fuzzy, whose English has changed."""
    found = entries(text)
    return {(context, english): said for _, context, english, said in found if english and said}


def entries(text: str) -> Iterator[tuple[re.Match[str], str, str, str]]:
    """Where each entry is, its context, its English and its translation, if it has a sound one.

    Libraries read the format too, but take longer than printing a worksheet does.
    """
    for found in re.finditer(f"{_ENTRY}|{_COMMENT}+", text):
        comments, context, english, said = found.groups("")
        is_stale = "fuzzy" in comments and re.search(r"(?m)^#,.*fuzzy", comments)
        if english:
            yield found, _text(context), _text(english), "" if is_stale else _text(said)


def _text(strings: str) -> str:
    text = re.sub(r'"\s*\n\s*"', "", strings.strip())[1:-1]
    if "\\" not in text:
        return text
    return re.sub(r"\\(.)", lambda found: {"n": "\n", "t": "\t"}.get(found[1], found[1]), text)
