"""Cards' letters as they are typed in any language: 'A, B y C', 'A、B和C', 'ninguno'."""

import re
from collections.abc import Sequence

from deckgen.decks.typed_words import is_word, plain_signs
from deckgen.grammar import Locale

NONE = "none"
_WORD = re.compile(r"[A-Za-z]+|[^\W\d_A-Za-z]+")


def says_none(text: str, labels: Sequence[str], has_answers: bool, locale: Locale) -> bool:
    """Letters that could be an answer are one, if there is any: 'kein' may be K, E, I and N."""
    if text.lower().strip(" .") == NONE:
        return True
    words = _WORD.findall(text)
    letters = [letter for word in words for letter in _labels_in(word, labels) or [""]]
    if all(letters) and (has_answers or all(len(word) == 1 for word in words)):
        is_word_alone = len(words) == 1 and len(set(letters)) < len(letters) <= 8
        if not is_word_alone:
            return False
    return is_word(text, NONE, locale)


def without_ands(
    text: str, labels: Sequence[str], size: int | None, locale: Locale, sign: str = " "
) -> str:
    """Labels, with `sign` for each 'and' among them. Any other text stays as it is."""
    plain = plain_signs(text)
    found = list(_WORD.finditer(plain))
    words = [word[0] for word in found]
    read = [_labels_in(word, labels) for word in words]
    if not (len(words) > 2 and read[0] and read[-1]):
        return plain if all(read) else text
    ands = []
    for place in range(1, len(words) - 1):
        if read[place] and not _is_out_of_place(words, read, place, size):
            continue
        if is_word(words[place], "and", locale):
            ands.append(found[place])
        elif not read[place]:
            return text
    for word in reversed(ands):
        plain = f"{plain[: word.start()]} {sign} {plain[word.end() :]}"
    return plain


def _labels_in(word: str, labels: Sequence[str]) -> list[str]:
    letters = list(word.upper()) if len(labels) <= 26 else [word.upper()]
    return letters if set(letters) <= set(labels) else []


def _is_out_of_place(
    words: Sequence[str], read: Sequence[Sequence[str]], place: int, size: int | None
) -> bool:
    """On a large table, 'y', 'et' and 'und' can be labels. They are, unless they stand out."""
    word, before, after = words[place], words[place - 1], words[place + 1]
    if word.islower() and before.isupper() and after.isupper():
        return True
    count = sum(map(len, read))
    if size and size > 1:
        is_spare = count % size != 0 and (count - len(read[place])) % size == 0
        return is_spare and (len(word) > 1 or (word.islower() and place == len(words) - 2))
    return len(read[place]) > 1 and len(before) == len(after) == 1
