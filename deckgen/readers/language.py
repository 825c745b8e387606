"""A user's language folder. What it lacks comes from the built-in language of its code, if any."""

import re
import tomllib
from collections.abc import Iterator, Mapping
from functools import cache
from gettext import c2py
from pathlib import Path
from typing import Any

from deckgen import languages, limits, report
from deckgen.errors import InputError, listed, quoted, unknown
from deckgen.grammar import Catalog, Domain, Locale, choices, placeholders
from deckgen.messages import Message
from deckgen.options import FilePath
from deckgen.readers.text.textfile import read_text
from deckgen.readers.text.toml_file import TomlTable, read_toml

_SHAPE: Mapping[str, Any] = {
    **dict.fromkeys(("code", "name", "direction", "plural"), str),
    "genders": [str],
    "numbers": {"decimal": str, "thousands": str, "grouped-from": int},
    "lists": {
        **dict.fromkeys(("comma", "semicolon", "and", "or", "and-between", "or-between"), str),
        "and-before": {"*": [str]},
        "or-before": {"*": [str]},
    },
    "words": {"*": (str, {"*": str})},
    "shortcuts": {"*": str},
    "typed": {"*": [str]},
}
"""What `language.toml` may hold. `*` is any key, and a tuple offers several shapes."""
_EXAMPLES = {str: '"..."', int: "1000", list: '["...", "..."]', dict: '{ ... = "..." }'}
_NUMBER_FORMAT = re.compile(r",?(\.\d\d?)?[dfg%]?|0?\d\d?d?")
_FOR_AGREEMENT = {"group", "item"}


def read_language(given: FilePath) -> Locale:
    folder = Path(given)
    if not (folder / languages.SETTINGS).is_file():
        raise InputError(
            Message(
                "{folder} is no language folder: it has no language.toml. "
                "'deckgen book --save-language DIR' writes one to start from.",
                folder=given,
            )
        )
    top = read_toml(folder / languages.SETTINGS)
    settings = _settings(top)
    code = languages.code_of(settings["code"])
    under = languages.built_in(code or "en")
    own: dict[Domain, Catalog] = {}
    locale = languages.locale_of(settings, cache(lambda d: {**under.catalog(d), **own[d]}))
    for name, text in locale.shortcuts.items():
        if problem := _shortcut_problem(text, locale):
            raise top.error(f"shortcuts.{name}", problem)
    own |= {domain: _catalog(folder / f"{domain}.po", locale) for domain in languages.DOMAINS}
    every = languages.built_in("es").catalog("pages")
    if code != "en" and (lacking := len(every.keys() - locale.catalog("pages").keys())):
        report.note(
            Message(
                "{folder} has no translation of {count:# sentence|# sentences} in pages.po. "
                "Where they are needed, they are printed in English.",
                folder=folder.name,
                count=lacking,
            )
        )
    return locale


def _settings(top: TomlTable) -> dict[str, Any]:
    _check_shape(top, "", dict(top.values), _SHAPE)
    settings = {**top.values, "code": top.text("code"), "name": top.text("name")}
    if not re.fullmatch(r"[A-Za-z]{2,8}([-_][A-Za-z0-9]{1,8})*", settings["code"]):
        raise top.error("code", Message('Give the language\'s tag, such as "it" or "pt-BR".'))
    settings["direction"] = top.choice("direction", ("ltr", "rtl"), "ltr")
    try:
        plural = c2py(settings.get("plural", "n != 1"))
        is_sound = all(0 <= plural(count) < 6 for count in range(200))
    except (ValueError, ArithmeticError, RecursionError, SyntaxError):
        is_sound = False
    if not is_sound:
        raise top.error("plural", Message('Give a formula as gettext has them, such as "n != 1".'))
    for english, forms in settings.get("words", {}).items():
        if isinstance(forms, dict):
            if "word" not in forms:
                raise top.error(f"words.{english}", Message('Add its plain form: word = "...".'))
            if "gender" in forms and forms["gender"] not in settings.get("genders", ()):
                problem = unknown(Message("gender"), forms["gender"], settings.get("genders", ()))
                raise top.error(f"words.{english}", problem)
    if (code := languages.code_of(settings["code"])) not in (None, "en"):
        under = tomllib.loads((languages.folder() / code / languages.SETTINGS).read_text("utf-8"))
        for key, value in under.items():
            own = settings.setdefault(key, value)
            settings[key] = value | own if isinstance(value, dict) else own
        if "direction" not in top.values:
            settings["direction"] = under.get("direction", "ltr")
    return settings


def _check_shape(top: TomlTable, path: str, value: Any, shape: Any) -> None:
    if isinstance(shape, tuple):
        shape = shape[isinstance(value, dict)]
    wanted: Any = shape if isinstance(shape, type) else type(shape)
    if not isinstance(value, wanted) or isinstance(value, bool):
        raise top.error(path, Message("Write it like {example}.", example=_EXAMPLES[wanted]))
    for item in value if isinstance(shape, list) else ():
        _check_shape(top, path, item, shape[0])
    for key, item in value.items() if isinstance(shape, dict) else ():
        if "*" not in shape and key not in shape:
            raise top.error(path or None, unknown(Message("key"), key, shape))
        _check_shape(top, f"{path}.{key}".lstrip("."), item, shape.get("*") or shape[key])


def _shortcut_problem(text: str, locale: Locale) -> str | None:
    try:
        if any(spec in locale.shortcuts for _, spec in placeholders(text)):
            return Message("A shortcut cannot use a shortcut.")
    except (ValueError, RecursionError):
        return Message("Its braces do not pair up.")
    return None


def _catalog(path: Path, locale: Locale) -> Catalog:
    if not path.is_file():
        return {}
    text = re.sub(r"\r\n?", "\n", read_text(path, limits.TOML_FILE))

    def refusal(place: int, problem: str) -> InputError:
        line = text.count("\n", 0, place) + 1
        words = Message(
            "{file}, line {line}: {problem}", file=path.name, line=line, problem=problem
        )
        return InputError(words)

    def check_between(start: int, end: int) -> None:
        if stray := re.compile(r"^[ \t]*[^#\s]", re.MULTILINE).search(text[start:end]):
            raise refusal(
                start + stray.start(),
                Message(
                    'An entry is msgid "..." and then msgstr "...", in straight quotes. '
                    'A quote inside one is written \\".'
                ),
            )

    entries, done = list(languages.entries(text)), 0
    for found, *_ in entries:
        check_between(done, found.start())
        done = found.end()
    check_between(done, len(text))
    for found, _, english, said in entries:
        if english and said and (problem := next(problems(english, said, locale), None)):
            raise refusal(found.start(4), problem)
    return languages.catalog_of(text)


def problems(english: str, said: str, locale: Locale) -> Iterator[str]:
    """Why a translation would not show what its English does."""
    try:
        given, used = list(placeholders(english)), list(_expanded(said, locale))
    except (ValueError, RecursionError):
        yield Message("Its braces do not pair up.")
        return
    names = {name for name, _ in given}
    for name, spec in used:
        if name not in names | _FOR_AGREEMENT:
            yield unknown(Message("value"), name, sorted(names))
        elif not name.startswith("--") and (name, spec) not in given:
            yield from _form_problems(spec, names | _FOR_AGREEMENT, locale)
    # A word and its plural can stand for each other: {groups} is {group:plural}.
    shown = {name.removesuffix("s") for name in _shown(used)}
    if lacking := sorted(name for name in _shown(given) if name.removesuffix("s") not in shown):
        left_out = listed((f"{{{name}}}" for name in lacking), "and")
        yield Message("The translation leaves out {values}.", values=left_out)


def _expanded(message: str, locale: Locale) -> Iterator[tuple[str, str]]:
    for name, spec in placeholders(message):
        yield name, locale.shortcuts.get(spec, spec)
        yield from placeholders(locale.shortcuts.get(spec, ""))


def _shown(found: list[tuple[str, str]]) -> set[str]:
    return {name for name, spec in found if not choices(spec) or "#" in spec}


def _form_problems(spec: str, names: set[str], locale: Locale) -> Iterator[str]:
    plurals, tags = _forms(locale)
    if alternatives := choices(spec):
        if len(alternatives) not in (plurals, len(locale.genders)):
            yield Message(
                "{choice} needs one form for each plural ({plurals}) or each gender ({genders}).",
                choice=quoted(spec),
                plurals=plurals,
                genders=len(locale.genders),
            )
    elif not _NUMBER_FORMAT.fullmatch(spec):
        for tag in set(spec.split()) - tags - names:
            yield unknown(Message("form of a word"), tag, sorted(tags | names))


@cache
def _forms(locale: Locale) -> tuple[int, set[str]]:
    """How many plurals it has, and the names of its words' forms."""
    tags = {tag for word in locale.words.values() for form in word.forms for tag in form}
    return max(map(locale.plural, range(200))) + 1, {"singular", "plural", *locale.genders, *tags}
