"""A paperback: a book's handout in chapters, with its hints and solutions at the back."""

from dataclasses import dataclass

from deckgen.document.handout import handout
from deckgen.document.model import Answers, Document, Hints, Say, Section
from deckgen.document.outline import Copy, Outline, Share, topics
from deckgen.wording import Phrase


@dataclass(frozen=True)
class Entry:
    """A chapter, as its first page and the contents name it."""

    title: str
    label: str = ""
    """Such as 'Chapter 2'. Only chapters with puzzles have one."""
    puzzles: str = ""


@dataclass(frozen=True)
class Paperback:
    body: Document
    chapters: dict[int, Entry]
    """By the place in the outline at which each starts."""
    subheadings: dict[int, str]
    """Likewise, where a chapter goes on to another kind of puzzle."""
    back_matter: list[Document]
    """The hints, if they are wanted, and the solutions. Each has a section for a chapter."""
    author: str
    imprint: list[Phrase]
    """The paragraphs of the copyright page."""


def paperback(
    outline: Outline, copy: Copy, say: Say, *, author: str, year: int, hints: bool
) -> Paperback:
    body = handout(outline, copy, say)
    printed = {section.chapter for section in body.sections}
    chapters: dict[int, Entry] = {}
    subheadings: dict[int, str] = {}
    solved: list[tuple[str, list[Share]]] = []
    for topic in topics(outline, copy):
        place, chapter, _, first = topic[0]
        if place not in printed:
            continue
        title, label, numbers = chapter.title or say(_phrase("opening")), "", ""
        if count := sum(len(share.puzzles) for share in topic):
            solved.append((title, [share for share in topic if share.puzzles]))
            label = say(_phrase("chapter", number=len(solved)))
            numbers = say(_phrase("puzzles", first=first, count=count))
        chapters[place] = Entry(title, label, numbers)
        subheadings |= _subheadings(topic, title, say)
    hinted = [Section(parts, title) for title, shares in solved if (parts := _hints(shares))]
    answered = [Section(_answers(shares), title) for title, shares in solved]
    back_matter = [
        Document(say(_phrase(name)), sections, ())
        for name, sections in (("hints", hinted * hints), ("solutions", answered))
        if sections
    ]
    imprint = [_phrase("copyright", author=author, year=year)] * bool(author)
    if copy.puzzles:
        imprint.append(_phrase("puzzles_made", seed=outline.seed))
    imprint += [_phrase("games"), _phrase("typeface")]
    return Paperback(body, chapters, subheadings, back_matter, author, imprint)


def _subheadings(topic: list[Share], title: str, say: Say) -> dict[int, str]:
    found, last = {}, title
    for place, chapter, puzzles, _ in topic:
        # A worked example among puzzles belongs under the heading of their kind.
        example = [chapter.example.puzzle] if chapter.example else []
        if (shown := puzzles or example) and any(share.puzzles for share in topic):
            kind = say(shown[0].instructions().title)
            if place != topic[0].place and kind.casefold() != last.casefold():
                found[place] = kind
            last = kind
    return found


def _hints(shares: list[Share]) -> list[Hints]:
    return [
        Hints(puzzles, first)
        for _, chapter, puzzles, first in shares
        if chapter.exercises and chapter.exercises.hints
    ]


def _answers(shares: list[Share]) -> list[Answers]:
    return [
        Answers(puzzles, first, chapter.exercises.detail)
        for _, chapter, puzzles, first in shares
        if chapter.exercises
    ]


def _phrase(block: str, **values: object) -> Phrase:
    return Phrase("paperback", block, values)
