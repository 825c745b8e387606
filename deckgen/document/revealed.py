"""A handout in which each puzzle has its answer right behind it: for slides and task cards."""

from dataclasses import replace

from deckgen.document.handout import handout
from deckgen.document.model import Document, Part, Questions, Revealed, Say, WritingLines
from deckgen.document.outline import Copy, Outline, topics


def with_answers(outline: Outline, copy: Copy, say: Say) -> Document:
    """Nobody writes on it, so it has no lines. A topic ends with its questions to discuss."""
    prompts = {
        topic[-1].place: [prompt for share in topic for prompt in share.chapter.prompts]
        for topic in topics(outline, copy)
    }

    def revealed(part: Part, place: int) -> Part:
        asked = outline.chapters[place].exercises
        if not (asked and isinstance(part, Questions)):
            return part
        hints = asked.hints or outline.is_worksheet
        shown = (part.puzzles, part.first, part.codes, part.links)
        return Revealed(*shown, hints=hints, detail=asked.detail, blame=part.blame)

    whole, sections = handout(outline, copy, say), []
    for section in whole.sections:
        place = section.chapter
        parts = [revealed(p, place) for p in section.parts if not isinstance(p, WritingLines)]
        sections.append(replace(section, parts=[*parts, *prompts.get(place, ())]))
    return replace(whole, sections=sections)
