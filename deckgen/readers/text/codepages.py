"""Telling which old code page a file is in.

A class list has too few accents for detectors built on letter counts. So each code page is tried,
and the reading wins whose words are best spelled in the alphabet of one language that uses it.
"""

import re
import unicodedata
from collections import Counter
from functools import cache
from itertools import pairwise

_WESTERN = "àâæçéèêëîïôœùûü äöüßé áéíñóúü áâãàçéêíóôõú àèéìòùíóúïç åäöé æøåé áðéíóúýþæö äöõüšž"
_CENTRAL = "áčďéěíňóřšťúůýž ąćęłńóśźż áäčďéíĺľňóôŕšťúýž áéíóöőúüű čćđšž ăâîşţ"
_RUSSIAN = "оеаинтсрвлкмдяуйіь"
# Codec, name, and the letters to expect: for Latin one group a language, else the commonest.
# Ties go to the earlier.
_PAGES = (
    ("cp1252", "Windows-1252 (Western)", _WESTERN),
    ("cp1250", "Windows-1250 (Central European)", _CENTRAL),
    ("cp1254", "Windows-1254 (Turkish)", "çğıİöşüâ"),
    ("cp1257", "Windows-1257 (Baltic)", "ąčęėįšųūž āčēģīķļņšūž"),
    ("iso8859-2", "ISO 8859-2 (Central European)", _CENTRAL),
    ("mac-roman", "Mac Roman", _WESTERN),
    ("cp850", "DOS 850 (Western)", _WESTERN),
    ("cp1251", "Windows-1251 (Cyrillic)", _RUSSIAN),
    ("cp1253", "Windows-1253 (Greek)", "αάοόιίεέτσςνηήυύρπκμλγ"),
    ("cp1255", "Windows-1255 (Hebrew)", "יוהלארמבנתשדןםכע"),
    ("cp1256", "Windows-1256 (Arabic)", "اليمونهربدعةسحتف"),
    ("koi8-r", "KOI8-R (Cyrillic)", _RUSSIAN),
    ("cp866", "DOS 866 (Cyrillic)", _RUSSIAN),
    ("cp874", "Windows-874 (Thai)", "านรอกเงมยวัีิสดทต่้ชลพศ์ุ"),
    ("cp949", "Windows-949 (Korean)", ""),
    ("cp932", "Shift JIS (Japanese)", ""),
    ("gb18030", "GB 18030 (Chinese)", ""),
    ("cp950", "Big5 (Chinese)", ""),
)
# These standards put their everyday characters in a block of their own.
_EVERYDAY = {
    "cp949": (b"\xb0\xa1", b"\xc8\xfe"),
    "cp932": (b"\x81\x40", b"\x98\x72"),
    "gb18030": (b"\xb0\xa1", b"\xd7\xf9"),
    "cp950": (b"\xa4\x40", b"\xc6\x7e"),
}
# Korean and Chinese share their bytes, so the commonest parts of names decide.
_FAMILIAR = frozenset(
    "김이박최정강조윤장임한오서신권민지수현준영은우진하"
    "王李张張刘劉陈陳杨楊黄黃赵趙吴吳周徐孙孫马馬朱胡林郭何高明华華文小伟偉芳"
    "田中山藤佐木本井川子郎"
)
_PUNCTUATION = "\xa0\u3000’‘“”„«»–—…·¿¡°€£"


def best_reading(data: bytes) -> tuple[str, str, str]:
    """The text, the name of its code page, and a word that shows whether the choice is right."""
    lines = [line for line in data.splitlines() if not line.isascii()]
    sample = b"\n".join(lines[:300])[:30_000]
    ranked = sorted(_PAGES, key=lambda page: -_score(sample, page[0], page[2]))
    # Mac Roman reads any bytes at all, so there always is a reading.
    codec, name = next((codec, name) for codec, name, _ in ranked if _reads(data, codec))
    text = _mixed(data, codec)
    return text, name, next(iter(_words(_mixed(sample, codec, "ignore"))), "")


def _reads(data: bytes, codec: str) -> bool:
    try:
        _mixed(data, codec)
    except UnicodeDecodeError:
        return False
    return True


def _mixed(data: bytes, codec: str, errors: str = "strict") -> str:
    """Rows added to a UTF-8 file by an older program must not spoil the rows that were there."""
    lines = data.splitlines(keepends=True)
    if codec in _EVERYDAY or not any(map(_is_utf8, lines)):
        return data.decode(codec, errors)
    return "".join(line.decode("utf-8" if _is_utf8(line) else codec, errors) for line in lines)


def _is_utf8(line: bytes) -> bool:
    return not line.isascii() and "\ufffd" not in line.decode("utf-8", "replace")


def _words(text: str) -> list[str]:
    return [word for word in re.findall("[A-Za-z\x80-\U0010ffff]+", text) if not word.isascii()]


def _score(sample: bytes, codec: str, letters: str) -> float:
    """How plausible the characters past ASCII are, on average: 1 at best."""
    if codec not in _EVERYDAY:
        sample = b"\n".join(line for line in sample.splitlines() if not _is_utf8(line))
    words = _words(sample.decode(codec, "replace"))
    sound = Counter(c for word in words if _is_sound(word) for c in word if not c.isascii())
    total = sum(not c.isascii() for word in words for c in word) or 1
    return max(
        sum(count * _worth(c, codec, alphabet) for c, count in sound.items()) / (100 * total)
        for alphabet in letters.split(" ")
    )


def _worth(character: str, codec: str, alphabet: str) -> int:
    """In percent."""
    if character in _PUNCTUATION:
        return 90
    if _script(character) is None:
        return -100
    if codec in _EVERYDAY:
        first, last = _EVERYDAY[codec]
        everyday = first <= character.encode(codec) <= last
        return 120 if character in _FAMILIAR else 80 if everyday else 10
    if character in alphabet or character.lower() in alphabet:
        return 100
    # One class has names from many languages, and most files that are not UTF-8 are Western.
    return 85 if codec == "cp1252" and character.lower() in _WESTERN else 40


def _is_sound(word: str) -> bool:
    """In one script, and not spelled as no language is."""
    for part in re.split(f"[{_PUNCTUATION}]", word):
        scripts = {_script(c) for c in part} - {None}
        if len(scripts) > 1 or re.search("[ךםןףץςة]\\w", part):
            return False
        if any(a.islower() and b.isupper() for a, b in pairwise(part)):
            return False
        if part[:2].isupper() and part[1:2].isalpha() and any(c.islower() for c in part[2:]):
            return False
        if scripts == {"LATIN"} and len(part) > 1 and not re.search("[A-Za-z]", part):
            return False
    return True


@cache
def _script(character: str) -> str | None:
    if unicodedata.category(character)[0] not in "LM":
        return None
    script = unicodedata.name(character, "?").split()[0]
    return "CJK" if script.startswith(("HIRAGANA", "KATAKANA", "IDEOGRAPHIC")) else script
