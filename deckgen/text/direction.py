"""The order in which left-to-right and right-to-left text is seen."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import Any

_ISOLATES = {"\u2066": False, "\u2067": True, "\u2068": None}
"""Whether each runs right to left. The last goes by its first letter."""
_END_OF_ISOLATE = "\u2069"
_MARKS = re.compile("[\u200e\u202a-\u202e]")
_FOREIGN = re.compile(r"[a-zà-ÿ]{2}[,.:;!?]?(?= |$)")
"""The end of a word in Latin letters. Three such make a passage."""
_PROSE = re.compile(r"[^\W\d_A-Z]{2}(?!\w)")
"""The end of a word, which a code, a card's letter or a move such as 'row2+' does not have."""
_PAUSE = re.compile(r"[:;.!?]+ +| [—|] |[：；，。！？] *")
_DEEPEST = 20

# These are matched against `_kinds`: "a" for left-to-right letters and digits, "R" for the others.
_WORD = r"(?:--|[+−±#$]|(?<![aR])[-.])?a+(?:[-+%°′!®™*]+|\.\.\.)?"
_JOINT = r"(?:[-–/.,:'’@&=?#+−×÷^*·]+|,? +| ?[-+−–×÷=≠≈<>≤≥/→&*^⊕] ?)"
_GROUP = rf"[(\[]{_WORD}(?:{_JOINT}?{_WORD})*+[)\]]"
_TERM = rf"(?:{_WORD}|{_GROUP})"
_FORMULA = re.compile(rf"{_TERM}(?:{_JOINT}?{_TERM})*+")


def is_right_to_left(character: str) -> bool:
    return unicodedata.bidirectional(character) in ("R", "AL")


def formulas(text: str) -> list[tuple[int, int]]:
    """Where right-to-left text has something to be read from the left, in one piece.

    Unicode alone would part 'row2+' from its sign, and turn '011 010' and '3–5' round.
    """
    return [found.span() for found in _FORMULA.finditer("".join(map(_kind, text)))]


def _stretches(text: str) -> list[tuple[int, int]]:
    """Likewise, but words keep their order across punctuation, as in a title 'Week 3: Quads'."""
    found: list[tuple[int, int]] = []
    for start, end in formulas(text):
        if found and _PAUSE.fullmatch(text, found[-1][1], start):
            before = found[-1]
            if _PROSE.search(text, *before) and _PROSE.search(text, start, end):
                found[-1] = before[0], end
                continue
        found.append((start, end))
    return found


@lru_cache(maxsize=1 << 10)
def _kind(character: str) -> str:
    side = unicodedata.bidirectional(character)
    if side in ("R", "AL") or character == "،":
        return "R"
    is_accent = "\u0300" <= character <= "\u036f"
    if side in ("L", "EN", "AN") or character == "_" or is_accent:
        return "a"
    return " " if character.isspace() else character


def levels(text: str, from_right: bool | None = None) -> list[int]:
    """Each character's level in Unicode's bidirectional algorithm. Odd ones run right to left.

    `from_right` is the direction of the page's language. A user's own words have none, and go by
    their first letter. So does a name or a passage that is foreign to its page.
    """
    if from_right and not (_FOREIGN.findall(text)[2:] and "R" not in map(_kind, text)):
        return _isolated(text, 1, has_formulas=True)
    sides = [side for side in map(unicodedata.bidirectional, text) if side in ("L", "R", "AL")]
    if sides.count("L") == len(sides):
        return [0] * len(text)
    is_sentence = 2 * sides.count("L") > len(sides) and len(text.split()) > 3
    return _isolated(text, int(sides[0] != "L" and (from_right is None or not is_sentence)))


def _isolated(text: str, base: int, has_formulas: bool = False) -> list[int]:
    """The library predates isolates. So each is set by itself, and is neutral to the rest."""
    spans, outer = list(_isolates(text)) if base < _DEEPEST else [], text
    for start, end in spans:
        outer = outer[:start] + "\ufffc" * (end - start) + outer[end:]
    kept = _stretches(outer) if has_formulas else []
    if has_formulas and not _MARKS.search(outer):
        found = [base] * len(text)
        for start, end in kept:
            found[start:end] = [base + 1] * (end - start)
    else:
        found = [level + base - base % 2 for level in _resolved(outer, base % 2, kept)]
    for start, end in spans:
        inner, is_reversed = text[start + 1 : end], _ISOLATES[text[start]]
        if is_reversed is None:
            is_reversed = "".join(c for c in map(_kind, inner) if c in "aR").startswith("R")
        deeper = found[start] + 1 + ((found[start] + 1) % 2 != is_reversed)
        found[start + 1 : end] = _isolated(inner, deeper, has_formulas and is_reversed)
    return found


def _isolates(text: str) -> Iterator[tuple[int, int]]:
    """The outermost, each with its opening mark. One that is not closed runs to the line's end."""
    depth = start = 0
    for mark in re.finditer("[\u2066-\u2069]", text):
        if mark[0] != _END_OF_ISOLATE:
            start, depth = start if depth else mark.start(), depth + 1
        elif depth:
            depth -= 1
            if not depth:
                yield start, mark.start()
    if depth:
        yield start, len(text)


def _resolved(text: str, base: int, from_left: Sequence[tuple[int, int]]) -> list[int]:
    from bidi import algorithm

    state: Any = algorithm.get_empty_storage()
    state["base_level"], state["base_dir"] = base, "LR"[base]
    algorithm.get_embedding_levels(text, state)
    entries = list(state["chars"])
    for entry in entries:
        # The library knows no more characters than Python does.
        if entry["type"] in ("", "LRI", "RLI", "FSI", "PDI", "B", "S"):
            entry["type"] = entry["orig"] = "ON"
    for start, end in from_left:
        for entry in entries[start:end]:
            entry["type"] = entry["orig"] = "L"
    algorithm.explicit_embed_and_overrides(state)
    algorithm.resolve_weak_types(state)
    _pair_brackets(state["chars"], "LR"[base])
    algorithm.resolve_neutral_types(state, False)
    algorithm.resolve_implicit_levels(state, False)
    # Joiners were set aside, and must stay with the letter before them.
    kept = {id(entry) for entry in state["chars"]}
    found = [base]
    for entry in entries:
        found.append(entry["level"] if id(entry) in kept else found[-1])
    return found[1:]


def _pair_brackets(entries: list[Any], base: str) -> None:
    """Rule N0, which the library lacks: both brackets of a pair take the same direction."""
    strong = {"L": "L", "R": "R", "EN": "R", "AN": "R"}
    opened: list[int] = []
    for end, entry in enumerate(entries):
        if entry["ch"] in "([{":
            opened.append(end)
        elif opened and entries[opened[-1]]["ch"] + entry["ch"] in ("()", "[]", "{}"):
            start = opened.pop()
            inside = {strong[e["type"]] for e in entries[start:end] if e["type"] in strong}
            before = (strong[e["type"]] for e in entries[:start][::-1] if e["type"] in strong)
            if inside:
                side = base if base in inside else next(before, base)
                entries[start]["type"] = entry["type"] = side


def visual_order(found: Sequence[int]) -> list[int]:
    """The places of things with these levels, as they are seen from left to right."""
    order = list(range(len(found)))
    for level in range(max(found, default=0), 0, -1):
        start = 0
        for end in range(len(order) + 1):
            if end == len(order) or found[order[end]] < level:
                order[start:end] = order[start:end][::-1]
                start = end + 1
    return order
