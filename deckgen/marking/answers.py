"""What a student gave for one puzzle: as one text, and as the answers that the engine judges."""

import re
from collections.abc import Iterator, Sequence

from deckgen.decks.typed_words import plain_signs
from deckgen.engine.model import LABELS, Puzzle, Wrong
from deckgen.engine.responses import MarkCells, PickCards, PlaceCards
from deckgen.engine.typed_labels import NONE

_NOTHING = re.compile(r"(?i)[\W_]*(n/?a|idk|blank|skip(ped)?|no idea|(i )?don.?t know)?[\W_]*")
_NUMBERING = re.compile(r"(?:^|(?<=[\s;,]))[0-9]{1,2}[.):]\s*(?=[A-Za-z])")
_BETWEEN_ANSWERS = re.compile(r"[;/|()\[\]{}]|\.\s")
_BETWEEN_LETTERS = re.compile(r"[\s,.+&–-]+")


def as_text(answers: Sequence[Sequence[str]]) -> str:
    """'A B F H; A G H I'. `answers_in` reads it back."""
    return "; ".join((" " if _are_short(words) else ", ").join(words) for words in answers)


def as_exact_text(answers: Sequence[Sequence[str]], puzzle: Puzzle) -> str:
    """In brackets where the plain text would be read as other answers: '[A B] [C D]'."""
    if answers_in(text := as_text(answers), puzzle) == answers:
        return text
    return " ".join(f"[{as_text([words])}]" for words in answers)


def answers_in(text: str, puzzle: Puzzle) -> list[list[str]]:
    """As people type them: 'abfh, aghi', '(A,B,F,H) (A,G,H,I)', or one to a line."""
    text = re.sub(r"\(one of .*|\(or another\).*", "", plain_signs(text))  # As a key has it.
    text = puzzle.without_remark(text).strip()
    if _NOTHING.fullmatch(text) and not puzzle.check(text):
        return []
    if re.fullmatch(r"(\[[^][]+\] ?)+", text):
        pieces = re.findall(r"\[(.+?)\]", text)
        return [p.split() if _are_short(p.split()) else _respelled(p, puzzle) for p in pieces]
    response = puzzle.response
    if isinstance(response, PickCards | PlaceCards):
        text = puzzle.plainly(text, "&")
        if text.lower().rstrip(".") == NONE:
            return [[NONE]]
        if groups := _lettered(_NUMBERING.sub(";", text), LABELS[: len(puzzle.table)]):
            return list(_parted(groups, response))
    if isinstance(response, MarkCells):
        text = re.sub(r"(?i)(?<=[0-9])[\s;]+(?=r[0-9]+c[0-9])", ",", text)
    pieces = [piece for piece in text.split(";") if piece.strip()]
    if response.need == "any":
        # Names may hold commas, semicolons and full stops, which the engine knows how to read.
        whole = text if puzzle.check(text) else ",".join(pieces).rstrip(".")
        pieces = [whole] if puzzle.check(whole) or not all(map(puzzle.check, pieces)) else pieces
    return [_respelled(piece, puzzle) for piece in pieces]


def _are_short(words: Sequence[str]) -> bool:
    return all(word in LABELS for word in words)


def _lettered(text: str, labels: Sequence[str]) -> list[list[str]] | None:
    """The groups of letters as they are set apart. None if anything else is among them."""
    groups = []
    for piece in _BETWEEN_ANSWERS.split(text.upper()):
        # In 'A B C, D E F' and 'ABC DEF', the larger break is the one between answers.
        parts = [_letters(part, labels) for part in re.split(r",|\bAND\b|&", piece)]
        runs = [_letters(run, labels) for run in _BETWEEN_LETTERS.split(piece) if run != "AND"]
        if any(run is None for run in runs):
            return None
        for split in (runs, parts):
            found = [group for group in split if group]
            if all(len(group) > 1 for group in found):
                groups += found
                break
        else:
            groups.append([letter for run in runs for letter in run or ()])
    return groups


def _letters(text: str, labels: Sequence[str]) -> list[str] | None:
    words = [word for word in _BETWEEN_LETTERS.split(text) if word]
    if len(labels) <= 26:
        words = list("".join(words))
    return words if set(words) <= set(labels) else None


def _parted(groups: list[list[str]], response: PickCards | PlaceCards) -> Iterator[list[str]]:
    """Letters that were typed in one run are cut where an answer's size says so."""
    size, letters = response.size, [letter for group in groups for letter in group]
    if response.need == "any":
        yield from groups if all(len(group) == size for group in groups) else [letters]
        return
    if all(len(group) == 1 for group in groups):
        groups = [letters]
    for group in groups:
        step = size if size and len(group) % size == 0 else len(group)
        yield from (group[i : i + step] for i in range(0, len(group), step))


def _respelled(text: str, puzzle: Puzzle) -> list[str]:
    words = [word.strip() for word in text.split(",") if word.strip()]
    try:
        return puzzle.respell(words)
    except Wrong:
        return words
