"""What a reader is handed: a worksheet or a book."""

from collections.abc import Iterator
from dataclasses import replace

from deckgen.document.model import (
    CardNames,
    Document,
    Part,
    PuzzleRule,
    Questions,
    Say,
    Section,
    WritingLines,
)
from deckgen.document.outline import Copy, Outline, Share, figure, topics
from deckgen.engine.responses import NameCard

_BABY_DECK = 16
"""With no rule that says to name them, the cards of a deck this small are simply drawn."""


def handout(outline: Outline, copy: Copy, say: Say) -> Document:
    """A topic with nothing to print, such as a break, is left to the guide."""
    sections, said = [], set[str]()
    for topic in topics(outline, copy):
        contents = [tuple(_parts(outline, share, copy, said, say)) for share in topic]
        if any(contents):
            sections += [
                Section(parts, chapter.title, "", chapter.new_page, place, blame=chapter.blame)
                for (place, chapter, _, _), parts in zip(topic, contents, strict=True)
            ]
    return Document(
        outline.title,
        sections,
        copy.footer(outline, "", say),
        outline.decks,
        subtitle=outline.subtitle,
        summary=outline.summary,
        student=copy.student.name if copy.student else "",
        version=copy.section or copy.version(say),
        out_of=figure(sum(outline.points())) if outline.has_points else None,
        is_large=copy.is_large,
        blame=outline.blame,
    )


def _parts(outline: Outline, share: Share, copy: Copy, said: set[str], say: Say) -> Iterator[Part]:
    chapter = share.chapter
    yield from chapter.opening
    yield from _rule(outline, share, copy, said, say)
    if chapter.example:
        yield chapter.example
    if exercises := chapter.exercises:
        codes = not copy.is_of_class if exercises.codes is None else exercises.codes
        asked = Questions(share.puzzles, share.first, codes, exercises.links, blame=exercises.blame)
        yield replace(asked, points=figure(exercises.points or 1)) if outline.has_points else asked
    if chapter.lines:
        yield WritingLines(chapter.lines)


def _rule(outline: Outline, share: Share, copy: Copy, said: set[str], say: Say) -> Iterator[Part]:
    """A kind's rule comes where it is first needed. `said` gathers what the reader has seen."""
    _, chapter, puzzles, _ = share
    if chapter.example:
        # The rule over a worked example must not give away the puzzles that follow it.
        example = chapter.example.puzzle
        alike = (p for p in copy.puzzles if type(p) is type(example) and p.deck is example.deck)
        puzzles = [example, *alike]
    if not puzzles:
        return
    instructions = puzzles[0].instructions(puzzles)
    responses = (puzzle.response for puzzle in share.puzzles)
    decks = dict.fromkeys(r.deck for r in responses if isinstance(r, NameCard))
    named = tuple(deck for deck in decks if deck.name not in said)
    if outline.is_worksheet:  # It has no other rule to compare this one with.
        yield PuzzleRule(instructions, named)
        return
    rule = say(instructions.rule)
    is_wanted = rule not in said if chapter.with_rule is None else chapter.with_rule
    said.add(rule)
    if not is_wanted:
        named = tuple(deck for deck in named if len(deck.cards) > _BABY_DECK)
    said.update(deck.name for deck in named)
    if is_wanted:
        # Kinds share their drawn examples of the rule, and once is enough.
        reasons = {say(example.text or "") for example in instructions.examples}
        shown = replace(instructions, examples=()) if reasons <= said else instructions
        yield PuzzleRule(shown, named)
        said |= reasons
    elif named:
        yield CardNames(named)
