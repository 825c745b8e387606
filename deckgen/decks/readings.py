"""Readings in brackets, as in 学校[がっこう]: which letters each one belongs above."""

import re

Part = tuple[str, str]
"""Some letters and their reading, which may be empty."""

_HAN = "々〆ヶ\u3400-\u9fff\uf900-\ufaff\U00020000-\U000323af"
_EASTERN = f"{_HAN}ぁ-ヿ가-힣"
# Anki puts a space before the letters, only to mark where they start. Elsewhere brackets are text.
_READING = re.compile(
    rf"(?:(?<=[\]］、。{_EASTERN}]) )?([0-9０-９]*[{_EASTERN}]+) ?[\[［]([^][［］]+)[\]］]"
)


def parts_of(text: str) -> list[Part]:
    parts, at = [], 0
    for found in _READING.finditer(text):
        run, reading = found.groups()
        start = next((i for i in range(len(run)) if _is_read(run[i:], reading)), 0)
        parts += [(text[at : found.start()] + run[:start], ""), (run[start:], reading)]
        at = found.end()
    return [part for part in (*parts, (text[at:], "")) if part[0]]


def _is_read(letters: str, reading: str) -> bool:
    """Kana are their own reading: たべもの is that of all 食べ物, and ちゃ not of all お茶."""
    left = iter(reading)
    return all(kana in left for kana in re.findall("[ぁ-ゖ]", letters))
