"""What all readers of a book share, and each one's own copy. A worksheet has just one chapter."""

import hashlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from deckgen.decks.model import AnyDeck
from deckgen.document.links import Links
from deckgen.document.model import Detail, GameRules, Part, Prompt, Prose, Say, WorkedExample
from deckgen.engine.model import Puzzle
from deckgen.grammar import Locale
from deckgen.wording import Phrase


@dataclass(frozen=True, eq=False)
class Exercises(Part):
    """The puzzles of a chapter, which differ from one reader to the next."""

    count: int
    detail: Detail
    hints: bool
    codes: bool | None
    """None prints them for one reader, but not for a class."""
    links: Links | None = None
    points: float | None = None
    """What each is worth. If any chapter says so, all points are printed."""


@dataclass(frozen=True, eq=False)
class Chapter(Part):
    title: str = ""
    opening: Sequence[Part] = ()
    """Prose, an illustration, or a game's rules."""
    with_rule: bool | None = None
    """None gives its puzzles' rule unless an earlier chapter has."""
    example: WorkedExample | None = None
    exercises: Exercises | None = None
    lines: int = 0
    new_page: bool = False
    minutes: int = 0
    notes: Prose | None = None
    prompts: Sequence[Prompt] = ()


@dataclass(frozen=True, eq=False)
class Outline(Part):
    title: str
    chapters: Sequence[Chapter]
    decks: Sequence[AnyDeck]
    seed: str | None
    is_worksheet: bool = False
    subtitle: str = ""
    summary: str = ""
    notes: Prose | None = None

    @property
    def has_points(self) -> bool:
        return any(chapter.exercises and chapter.exercises.points for chapter in self.chapters)

    def points(self) -> list[float]:
        """What each of a reader's puzzles is worth."""
        runs = (chapter.exercises for chapter in self.chapters if chapter.exercises)
        return [run.points or 1 for run in runs for _ in range(run.count)]

    def seed_note(self, say: Say) -> str:
        return "" if self.seed is None else say(Phrase("sheets", "seed", {"seed": self.seed}))


@dataclass(frozen=True)
class Student:
    name: str
    id: str | None


@dataclass(frozen=True)
class Copy:
    """One reader's puzzles, for all the chapters in order."""

    puzzles: Sequence[Puzzle]
    student: Student | None = None
    variant: int | None = None
    section: str | None = None
    is_large: bool = False
    """This reader needs large print."""
    locale: Locale | None = None
    """This reader's language, where it is not the teacher's."""

    @property
    def is_of_class(self) -> bool:
        return bool(self.student or self.variant)

    def version(self, say: Say) -> str:
        return say(Phrase("classes", "version", {"number": self.variant})) if self.variant else ""

    def label(self, say: Say) -> str:
        return self.student.name if self.student else self.version(say)

    def mark(self, say: Say) -> str:
        """What ties a loose page to its key. It gives nothing away."""
        return say(Phrase("sheets", "tag", {"tag": tag(self.puzzles)})) if self.puzzles else ""

    def footer(self, outline: Outline, role: str, say: Say) -> list[str]:
        """A long title is what gets cut, so it comes after whatever tells pages apart."""
        if self.is_of_class:
            section = [self.section] if self.section else []
            return [self.mark(say), self.label(say), *section, outline.title]
        if outline.is_worksheet:
            return [self.mark(say), outline.decks[0].title, role, outline.title]
        return [outline.title, role, self.mark(say)]


class Share(NamedTuple):
    """A chapter, with its part of one reader's puzzles."""

    place: int
    chapter: Chapter
    puzzles: Sequence[Puzzle]
    first: int | None


def tag(puzzles: Sequence[Puzzle]) -> str:
    """A few characters that differ from one run's puzzles to another's."""
    return hashlib.sha256(" ".join(puzzle.code for puzzle in puzzles).encode()).hexdigest()[:6]


def figure(points: float) -> float:
    """Points as they are shown and stored: 2, 0.5, 0.33."""
    return int(rounded) if (rounded := round(points + 1e-9, 2)) % 1 == 0 else rounded


def shares(outline: Outline, copy: Copy) -> Iterator[Share]:
    start, is_alone = 0, outline.is_worksheet and len(copy.puzzles) == 1
    for place, chapter in enumerate(outline.chapters):
        end = start + (chapter.exercises.count if chapter.exercises else 0)
        yield Share(place, chapter, copy.puzzles[start:end], None if is_alone else start + 1)
        start = end


def topics(outline: Outline, copy: Copy) -> list[list[Share]]:
    """A chapter without a title carries on the one before it."""
    found: list[list[Share]] = []
    for share in shares(outline, copy):
        if share.chapter.title or not found:
            found.append([])
        found[-1].append(share)
    return found


def with_titles(outline: Outline, copy: Copy, say: Say) -> Outline:
    """Games get their own titles. So do puzzles, unless they carry on under one of the author's."""
    chapters, last, is_authors = [], "", False
    for _, chapter, puzzles, _ in shares(outline, copy):
        puzzle = puzzles[0] if puzzles else chapter.example and chapter.example.puzzle
        games = [part.rulebook.game for part in chapter.opening if isinstance(part, GameRules)]
        title = chapter.title or (say(games[0].title) if games else "")
        if title:
            last, is_authors = title, bool(chapter.title)
        elif puzzle and not is_authors and (usual := say(puzzle.instructions().title)) != last:
            last = title = usual
        chapters.append(replace(chapter, title=title))
    return replace(outline, chapters=chapters)
