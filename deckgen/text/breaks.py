"""Where text may be cut: into letters, and at the end of a line."""

import re
import unicodedata

_NEVER_FIRST = (
    "、。，．・：；？！ー々〜…ゝゞヽヾぁぃぅぇぉっゃゅょゎァィゥェォッャュョヮ,.:;?!%％／·"
)
_BEFORE_THEIR_CONSONANT = "เแโใไເແໂໃໄ"
_AFTER_THEIR_CONSONANT = "ะาำະາຳ"
_VIRAMA = 9  # its combining class
_JOINER = "\u200d"
_FLAG_LETTER = re.compile("[\U0001f1e6-\U0001f1ff]")
# Skin tones; the vowels and finals of Korean letters that are spelled out; half-width voicing.
_PART_OF_A_LETTER = re.compile("[\U0001f3fb-\U0001f3ff\u1160-\u11ff\uff9e\uff9f]")
_AFTER_A_HYPHEN = re.compile(r"(?<=[^\W\d_]{2}[-‐–—])(?=[^\W\d_]{2})")
_WIDE_STOPS = "、。，：；？！（）《》「」"


def closed_up(text: str) -> str:
    """Full-width punctuation has its own room, and needs no space beside it."""
    if text.isascii() or max(text) < "\u3000":
        return text
    return re.sub(f"(?<=[{_WIDE_STOPS}]) +| +(?=[{_WIDE_STOPS}])", "", text)


def is_invisible(character: str) -> bool:
    """Joiners, direction marks and variation selectors steer shaping, and have no glyph."""
    return (
        (unicodedata.category(character) == "Cf" and unicodedata.bidirectional(character) != "AN")
        or character == "\u034f"
        or "\ufe00" <= character <= "\ufe0f"
        or "\U000e0100" <= character <= "\U000e01ef"
    )


def clusters(text: str) -> list[str]:
    """What a reader sees as single letters: each with its marks; conjuncts and emoji whole."""
    found: list[str] = []
    for character in text:
        if found and _clings(found[-1], character):
            found[-1] += character
        else:
            found.append(character)
    return found


def _clings(letter: str, character: str) -> bool:
    before = letter[-1]
    if character < "\xa9":
        return False
    if _FLAG_LETTER.match(character):
        return bool(_FLAG_LETTER.fullmatch(letter))
    if _PART_OF_A_LETTER.match(character):
        return True
    if before == _JOINER and (
        character >= "\U0001f000" or unicodedata.category(character)[0] == "S"
    ):
        return True
    if unicodedata.category(character)[0] == "M" or character in _AFTER_THEIR_CONSONANT:
        return True
    if is_invisible(character):
        return unicodedata.bidirectional(character) in ("BN", "NSM")
    binds = unicodedata.combining(before) == _VIRAMA or before in _BEFORE_THEIR_CONSONANT
    return binds and character.isalpha() and not character.isascii()


def unbreakable(word: str) -> list[str]:
    """A line may end after a hyphen, and between most Chinese and Japanese characters."""
    return [part for piece in _hyphenated(word) for part in _ideographs(piece)]


def _hyphenated(word: str) -> list[str]:
    """Not 'T-shirt', which would leave one letter; nor what must be typed: flags, codes, files."""
    if word.isalpha() or re.search(r"^\W*-|[0-9/@_]|\.\w|^\W*[A-Z]+(-[A-Z]+)+\W*$", word):
        return [word]
    return _AFTER_A_HYPHEN.split(word)


def _ideographs(word: str) -> list[str]:
    if max(word) < "\u2e80":
        return [word]
    parts: list[str] = []
    for letter in clusters(word):
        if parts and not _may_break(parts[-1][-1], letter[0]):
            parts[-1] += letter
        else:
            parts.append(letter)
    return parts


def _may_break(before: str, after: str) -> bool:
    if after in _NEVER_FIRST or unicodedata.category(after) in ("Pe", "Pf"):
        return False
    if unicodedata.category(before) in ("Ps", "Pi"):
        return False
    if before == "第" or "0" <= before <= "9":  # A number stays with the words that count by it.
        return False
    # Korean is wide too, but has spaces.
    return any(
        unicodedata.east_asian_width(c) in "WF" and not "가" <= c <= "힣" for c in (before, after)
    )
