"""Finding a font for characters that the bundled one lacks: the user's, then an installed one."""

import os
import re
import sys
import unicodedata
from collections.abc import Iterator
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

import uharfbuzz

from deckgen.errors import InputError
from deckgen.messages import Message
from deckgen.paths import mark_as_input
from deckgen.scene import Weight
from deckgen.scene.geometry import Pen
from deckgen.text.fonts import font_path
from deckgen.text.scripts import Script

_ENDINGS = (".ttf", ".otf", ".ttc", ".otc")
_OUTLINES = {"glyf", "CFF ", "CFF2"}
# How the files of plain, wide-ranging families begin on Linux, macOS and Windows; best first.
_FAMILIES = (
    *("notosanscjk", "sourcehansans", "pingfang", "hiragino", "ヒラギノ角", "applesdgothic"),
    *("geezapro", "kohinoor", "thonburi", "segoeui", "nirmala", "msyh", "yugoth", "malgun"),
    *("leelaw", "ebrima", "seguisym", "notosans-", "dejavusans.", "dejavusans-", "arial"),
    "notosans",
)
_FULL_NAME = 4  # in a font's table of names
_BOLD = re.compile(r"(?<!extra)(?<!ultra)bold|bd\.|uib\.|(nirmala|gothic|goth|deng)b\.")
_UNUSUAL = re.compile("italic|oblique|light|thin|black|heavy|medium|extra|condensed|narrow|mono")


def check_font(path: str) -> None:
    """Refuse a file that text cannot be set in."""
    if not Path(path).is_file():
        raise InputError(Message("There is no font file {path}.", path=path), "font")
    mark_as_input(path)
    if not _fonts_in(path, False):
        raise InputError(
            Message(
                "{path} is not a font with outlines. Give a .ttf, .otf or .ttc file; web fonts "
                "(.woff) and color emoji fonts do not work.",
                path=path,
            ),
            "font",
        )


def font_for(characters: str, weight: Weight, own: str | None) -> Any | None:
    """The first HarfBuzz font that has all the characters."""
    bold = weight == "bold"
    given = (*_fonts_in(str(font_path(weight)), False), *(_fonts_in(own, bold) if own else ()))
    return next((font for font in given if has(font, characters)), None) or _installed(
        characters, bold, font_folders()
    )


def script_font(script: Script, bold: bool, own: str | None) -> Any:
    """The one font for a language's own letters, so that all its pages match."""
    if font := _script_font(script, bold, own, font_folders()):
        return font
    if sys.platform == "emscripten":
        message = Message(
            "The font for this language has not loaded. Check the connection and try again, or "
            "give a font with {--font:FILE}."
        )
    else:
        message = Message(
            "No installed font has this language's letters, such as {letters}. Install one, or "
            "give one with {--font:FILE}.\n"
            "Debian and Ubuntu: sudo apt install {debian}\n"
            "Fedora: sudo dnf install {fedora}\n"
            "macOS: brew install --cask {macos}\n"
            "Windows: add “{windows}” in Settings, under Optional features",
            letters=script.sample[:2],
            **script.packages,
        )
    raise InputError(message, "font")


@lru_cache(maxsize=32)
def _script_font(
    script: Script, bold: bool, own: str | None, folders: tuple[str, ...]
) -> Any | None:
    def rank(font: Any) -> tuple[bool, bool, bool]:
        """A collection has a face for each region, and may have one for each weight."""
        name = font.face.get_name(_FULL_NAME) or ""
        is_bold = bool(re.search(r"bold|\bW6", name, re.IGNORECASE))
        is_local = re.search(r"\b(SC|CN|GB)\b", name)
        return not is_local, bool(_UNUSUAL.search(name.lower())), is_bold != bold

    for path in (*filter(None, [own]), *_ranked(script.families, bold, folders)):
        if fonts := [font for font in _fonts_in(path, bold) if has(font, script.sample)]:
            return min(fonts, key=rank)
    return None


def has(font: Any, characters: str) -> bool:
    # HarfBuzz builds an accented letter from its parts if need be.
    return all(
        _draws(font, c) or all(_draws(font, part) for part in unicodedata.normalize("NFD", c))
        for c in characters
    )


def _draws(font: Any, character: str) -> bool:
    """A color font lists its emoji, but may have no plain outline for them."""
    glyph = font.get_nominal_glyph(ord(character))
    if glyph and unicodedata.category(character) == "So":
        font.draw_glyph_with_pen(glyph, pen := Pen())
        return bool(pen.segments)
    return bool(glyph)


@cache
def font_folders() -> tuple[str, ...]:
    home, variable = os.path.expanduser("~"), os.environ.get  # noqa: PTH111 (never raises)
    if sys.platform == "win32":
        local = variable("LOCALAPPDATA", f"{home}/AppData/Local")
        return f"{variable('WINDIR', 'C:/Windows')}/Fonts", f"{local}/Microsoft/Windows/Fonts"
    if sys.platform == "darwin":
        return "/System/Library/Fonts", "/Library/Fonts", f"{home}/Library/Fonts"
    shared = [*variable("XDG_DATA_DIRS", "").split(":"), "/usr/share", "/usr/local/share"]
    shared.append(variable("XDG_DATA_HOME") or f"{home}/.local/share")
    return (*dict.fromkeys(f"{folder}/fonts" for folder in shared if folder), f"{home}/.fonts")


@lru_cache(maxsize=1 << 12)
def _installed(characters: str, bold: bool, folders: tuple[str, ...]) -> Any | None:
    script = unicodedata.name(characters[0], "?").split()[0].lower()
    paths = _ranked((f"notosans{script}-",), bold, folders)
    fonts = (font for path in paths for font in _fonts_in(path, bold))
    return next((font for font in fonts if has(font, characters)), None)


@cache
def _ranked(first: tuple[str, ...], bold: bool, folders: tuple[str, ...]) -> list[str]:
    """Font files, the likeliest first. Going by name, a search seldom opens more than a few."""
    families = (*first, *_FAMILIES)

    def rank(file: tuple[str, str]) -> tuple[object, ...]:
        name = file[0]
        family = next((i for i, start in enumerate(families) if name.startswith(start)), 99)
        return bool(_UNUSUAL.search(name)), family, bool(_BOLD.search(name)) != bold, file

    return [path for _, path in sorted(_files(folders), key=rank)]


@cache
def _files(folders: tuple[str, ...]) -> list[tuple[str, str]]:
    """Each font file's name, in lower case, and its path."""
    return [
        (name.lower().replace(" ", ""), f"{folder}/{name}")
        for top in folders
        for folder, _, names in os.walk(top)
        for name in names
        # The last resort font has a labeled box for every character.
        if name.lower().endswith(_ENDINGS) and not re.search("last ?resort|blank", name.lower())
    ]


@cache
def _fonts_in(path: str, bold: bool) -> tuple[Any, ...]:
    fonts = [uharfbuzz.Font(face) for face in _faces(path)]
    for font in fonts:
        # A variable font may start out hairline thin. Other fonts ignore this.
        font.set_variations({"wght": 600 if bold else 400})
    return tuple(fonts)


def _faces(path: str) -> Iterator[Any]:
    try:
        blob = uharfbuzz.Blob.from_file_path(path)
    except (uharfbuzz.HarfBuzzError, UnicodeError):
        return
    for index in range(min(uharfbuzz.Face(blob).count, 64)):
        face = uharfbuzz.Face(blob, index)
        tables = set(face.table_tags)
        if tables & _OUTLINES and not tables & {"sbix", "CBDT"}:
            yield face
