"""A book's guide: the plan, and for each topic its notes, questions, answers and hints."""

from collections.abc import Iterator, Mapping, Sequence

from deckgen.document.model import (
    Answers,
    Document,
    Hints,
    Part,
    Prose,
    Say,
    Section,
    SharedHint,
    Subheading,
    Timetable,
)
from deckgen.document.outline import Copy, Outline, Share, topics
from deckgen.engine.model import Puzzle
from deckgen.wording import Phrase


def guide(
    outline: Outline, copy: Copy, starts: Mapping[int, int], say: Say, on_slides: bool = False
) -> Document:
    """`starts` has the handout's page, or the slide, for each chapter that is in it.

    A class's guide has no answers, as they differ from one `copy` to the next.
    """
    sections, rows, clock = [], [], 0
    for topic in topics(outline, copy):
        place, chapter, _, first = topic[0]
        title, page = chapter.title or say(_phrase("opening")), starts.get(place)
        minutes = sum(share.chapter.minutes for share in topic)
        count = sum(len(share.puzzles) for share in topic)
        rows.append(
            {
                "start": say(_phrase("start", minutes=clock)) if minutes else "",
                "minutes": str(minutes or ""),
                "section": title,
                "puzzles": say(_phrase("numbers", first=first, count=count)) if count else "",
                "slide" if on_slides else "page": str(page or ""),
            }
        )
        clock += minutes
        if parts := [*_notes(topic, say), *(() if copy.is_of_class else _answers(topic, say))]:
            where = _phrase("which_slide" if on_slides else "where", minutes=minutes, page=page)
            sections.append(Section(parts, title, say(where)))
    opening: list[Part] = [outline.notes] if outline.notes else []
    if copy.is_of_class:
        opening.append(Prose(say(_phrase("class_answers"))))
    if rows[1:]:
        used = [name for name in rows[0] if any(row[name] for row in rows)]
        total = say(_phrase("total", minutes=clock)) if clock else ""
        opening.append(Timetable(total, [{name: row[name] for name in used} for row in rows]))
    role, aside = say(_phrase("guide")), outline.seed_note(say) if copy.puzzles else ""
    footer = [outline.title, role] if copy.is_of_class else copy.footer(outline, role, say)
    return Document(
        outline.title, [Section(opening), *sections], footer, outline.decks, role, aside
    )


def _notes(topic: Sequence[Share], say: Say) -> Iterator[Part]:
    yield from (share.chapter.notes for share in topic if share.chapter.notes)
    if prompts := [prompt for share in topic for prompt in share.chapter.prompts]:
        yield from (Subheading(say(_phrase("questions"))), *prompts)


def _answers(topic: Sequence[Share], say: Say) -> Iterator[Part]:
    solved = [(share, share.chapter.exercises) for share in topic if share.chapter.exercises]
    if not solved:
        return
    yield Subheading(say(_phrase("answers", hints=any(asked.hints for _, asked in solved))))
    shared = None
    if all(asked.hints and asked.detail != "brief" for _, asked in solved):
        shared = _shared_hint([puzzle for share in topic for puzzle in share.puzzles], say)
    yield from [shared] if shared else ()
    for (_, _, puzzles, first), asked in solved:
        if asked.hints and asked.detail != "brief":
            yield Answers(puzzles, first, asked.detail, 2 if shared else 1)
        else:
            yield Answers(puzzles, first, asked.detail)
            yield from [Hints(puzzles, first)] if asked.hints else ()


def _shared_hint(puzzles: Sequence[Puzzle], say: Say) -> SharedHint | None:
    """The first hint, said once, if several puzzles all have the same one."""
    firsts = [step for puzzle in puzzles for step in puzzle.hints()[:1] if not step.figure]
    said = {say(step.text or "") for step in firsts}
    if len(said) != 1 or not 1 < len(firsts) == len(puzzles):
        return None
    return SharedHint(_phrase("shared_hint", hint=said.pop()))


def _phrase(block: str, **values: object) -> Phrase:
    return Phrase("books", block, values)
