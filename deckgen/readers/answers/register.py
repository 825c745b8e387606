"""Who is meant by a name, an id or a sheet mark. Where that is not certain, nobody is."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from difflib import get_close_matches

from deckgen.marking.marks import Candidate
from deckgen.marking.record import Record
from deckgen.messages import Message
from deckgen.readers.roster.identity import clean_id
from deckgen.readers.roster.names import spoken
from deckgen.readers.text.tables import plain


@dataclass(frozen=True)
class Clues:
    """What one row says of whose it is."""

    names: Sequence[str] = ()
    ids: Sequence[str] = ()
    marks: Sequence[str] = ()
    """Of a sheet, or a version's number."""

    def __str__(self) -> str:
        return ", ".join(dict.fromkeys(filter(None, (*self.names, *self.ids, *self.marks))))


@dataclass(frozen=True)
class Match:
    candidate: Candidate | None
    likely: Sequence[Candidate] = ()
    """Where there is none: those whom it fits, or else comes near."""
    why: str = ""
    """Why there is none, or what to check about the one."""


class Register:
    """The students of a record. With numbered versions, it learns them from their answers."""

    def __init__(self, record: Record) -> None:
        self.sheets = [
            Candidate(s.label, s.student.id if s.student else None, s) for s in record.sheets
        ]
        self._named: list[Candidate] = []
        self._by_id: dict[str, list[Candidate]] = {}
        self._by_name: dict[frozenset[str], list[Candidate]] = {}
        self._by_mark: dict[str, list[Candidate]] = {}
        self.has_versions = not record.sheets[0].student
        for candidate in self.sheets:
            self._enter(candidate)
            for mark in (candidate.sheet.mark, str(candidate.sheet.variant or "")):
                self._by_mark.setdefault(mark, []).append(candidate)
        self._by_mark.pop("", None)

    def candidates(self, present: Iterable[Candidate]) -> list[Candidate]:
        """All, in order. A version is left out if only students who gave their names took it."""
        kept = set(present) if self._named else set(self.sheets)
        return [*(c for c in self.sheets if c in kept), *self._named]

    def add_ids(self, candidate: Candidate, ids: Iterable[str]) -> None:
        """Others that the student goes by, such as the address that a form collects."""
        for key in {key for id in ids for key in _id_keys(id)}:
            if candidate not in self._by_id.setdefault(key, []):
                self._by_id[key].append(candidate)

    def with_id(self, text: str) -> list[Candidate]:
        return next(filter(None, map(self._by_id.get, _id_keys(text))), [])

    def with_name(self, text: str) -> list[Candidate]:
        return self._by_name.get(_words(text), []) or self._by_name.get(_run(text), [])

    def with_mark(self, text: str) -> list[Candidate]:
        words = re.findall("[0-9a-z]+", text.lower())
        return self._by_mark.get(words[-1], []) if words else []

    def handle(self, candidate: Candidate) -> str:
        """A short text that `anyone` takes for this student alone."""
        texts = (candidate.id, candidate.sheet.mark, candidate.name)
        return next((t for t in texts if t and self.anyone(t) == [candidate]), candidate.name)

    def anyone(self, text: str) -> list[Candidate]:
        return self.with_id(text) or self.with_name(text) or self.with_mark(text)

    def find(self, clues: Clues) -> Match:
        """For a row of answers."""
        if not self.has_versions:
            return self.known(clues)
        sheets = {c for text in clues.marks for c in self.with_mark(text)}
        sheets |= {c for text in clues.names for c in self.with_name(text) if c in self.sheets}
        if len({tuple(c.sheet.puzzles) for c in sheets}) != 1:
            return Match(None, why=Message("does not say which version it answers"))
        version = min(sheets, key=self.sheets.index)
        names = [text for text in clues.names if text and version not in self.with_name(text)]
        id = next(filter(None, map(clean_id, clues.ids)), None)
        if not names and not id:
            return Match(version)
        name = spoken(names[:1], False) or id or ""
        for known in self.with_name(name):
            if known.sheet is version.sheet and known.id == id:
                return Match(known)
        self._named.append(Candidate(name, id, version.sheet))
        self._enter(self._named[-1])
        return Match(self._named[-1])

    def known(self, clues: Clues, *, is_strict: bool = False) -> Match:
        """The one whom all the clues that fit anyone fit. Unless strict, part of a name may do."""
        sure = [*map(self.with_id, clues.ids), *map(self.with_mark, clues.marks)]
        whole = list(map(self.with_name, clues.names))
        others = [] if is_strict else [text for text in clues.names if not self.with_name(text)]
        in_part = list(map(self._with_part, others))
        if not (groups := list(filter(None, [*sure, *whole, *in_part]))):
            return Match(None, self._near(clues), Message("fits no student"))
        common = [c for c in groups[0] if all(c in group for group in groups)]
        if len(common) == 1:
            is_plain = any(whole) or (any(sure) and all(in_part))
            return Match(
                common[0],
                why="" if is_plain else Message("taken for {student}", student=common[0].name),
            )
        likely = common or list(dict.fromkeys(c for group in groups for c in group))
        return Match(None, likely, Message("fits more than one student"))

    def _enter(self, candidate: Candidate) -> None:
        self.add_ids(candidate, filter(None, [candidate.id]))
        for key in {_words(candidate.name), _run(candidate.name)} - {frozenset({""}), frozenset()}:
            self._by_name.setdefault(key, []).append(candidate)

    def _with_part(self, text: str) -> list[Candidate]:
        """'Ann' or 'Ann M. Lee' for Ann Lee, but not 'Ann Smith' for a student listed as Ann."""
        typed = _words(text)
        fits = (
            group
            for name, group in self._by_name.items()
            if typed and (typed <= name or (len(name) > 1 and name < typed))
        )
        return list(dict.fromkeys(c for group in fits for c in group))

    def _near(self, clues: Clues) -> list[Candidate]:
        names = {plain(candidate.name): candidate for candidate in self.sheets}
        typed = (plain(text.partition("@")[0])[:80] for text in (*clues.names, *clues.ids))
        near = (name for text in typed for name in get_close_matches(text, names, 2, 0.7))
        return [names[name] for name in dict.fromkeys(near)]


def _id_keys(text: str) -> list[str]:
    """Spreadsheets drop an id's zeros, and a login is often the start of an address."""
    id = clean_id(text.strip()).casefold()
    return [key for key in dict.fromkeys((id, id.lstrip("0"), id.partition("@")[0])) if key]


def _words(name: str) -> frozenset[str]:
    """In any order, case and accents."""
    return frozenset(filter(None, map(plain, re.split(r"[\s,.]+", name))))


def _run(name: str) -> frozenset[str]:
    """For names typed without their spaces, or with a space for a hyphen."""
    return frozenset({plain(name)})
