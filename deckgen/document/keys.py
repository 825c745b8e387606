"""What goes with a handout: its key and hints, and a class's marking key."""

from collections.abc import Sequence

from deckgen.document.model import Answers, Document, Hints, Say, Section
from deckgen.document.outline import Copy, Outline, shares
from deckgen.wording import Phrase


def key(outline: Outline, copy: Copy, say: Say) -> Document:
    role = say(Phrase("sheets", "key"))
    sections = [
        Section([Answers(puzzles, first, chapter.exercises.detail)], chapter.title)
        for _, chapter, puzzles, first in shares(outline, copy)
        if chapter.exercises
    ]
    footer = copy.footer(outline, role, say)
    return Document(outline.title, sections, footer, outline.decks, role, outline.seed_note(say))


def hints(outline: Outline, copy: Copy, say: Say) -> Document:
    role = say(Phrase("sheets", "hints"))
    first = 1 if copy.is_of_class else next(shares(outline, copy)).first
    return Document(
        outline.title,
        [Section([Hints(copy.puzzles, first)])],
        copy.footer(outline, role, say),
        [puzzle.deck for puzzle in copy.puzzles],
        role,
        copy.label(say),
        summary="" if copy.is_of_class else say(Phrase("sheets", "hints_advice")),
    )


def marking_key(outline: Outline, copies: Sequence[Copy], say: Say) -> Document:
    """One section a student."""
    role, sections = say(Phrase("classes", "key")), []
    for copy in copies:
        id = copy.student and copy.student.id
        parts = (copy.section, id and say(Phrase("classes", "id", {"id": id})), copy.mark(say))
        aside = say(Phrase("sheets", "aside", {"parts": tuple(filter(None, parts))}))
        sections.append(Section([Answers(copy.puzzles, 1, "brief")], copy.label(say), aside))
    footer = [outline.title, role]
    return Document(outline.title, sections, footer, (), role, outline.seed_note(say))
