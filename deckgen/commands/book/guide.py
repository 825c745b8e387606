"""A book's guide: the plan, and for each section its notes, questions, answers and hints."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from deckgen.commands.book.chapters import Chapter, dealt_out, topics
from deckgen.commands.puzzle.classes import Copy
from deckgen.engine.model import Puzzle
from deckgen.layout import fitting
from deckgen.layout.flow import Block, pour, stack, text_area
from deckgen.layout.page_frame import footer, title_block
from deckgen.pages.book import prose
from deckgen.pages.book.timetable import Entry, timetable_blocks
from deckgen.pages.credits import credit_line
from deckgen.pages.look import Look
from deckgen.pages.worksheet import keys
from deckgen.readers.toml.recipe import Recipe, located
from deckgen.scene import Printout
from deckgen.wording import Phrase

Share = tuple[Chapter, int, Sequence[Puzzle]]


def guide(
    recipe: Recipe,
    chapters: Sequence[Chapter],
    starts: Mapping[Chapter, int],
    copy: Copy,
    seed: str,
    look: Look,
) -> Printout:
    """A class's guide has no answers, as they differ from one `copy` to the next."""
    part, is_class = _say(look, "guide"), bool(copy.label(look))
    aside = look.say(Phrase("sheets", "seed", {"seed": seed})) if copy.puzzles else ""
    shares = {share[0]: share for share in dealt_out(chapters, copy.puzzles)}
    parts = [[shares[chapter] for chapter in topic] for topic in topics(chapters)]
    entries = [_entry(topic, starts.get(topic[0][0]), look) for topic in parts]
    with located(recipe.table, "notes"):
        notes = prose.prose_blocks(recipe.notes, look, text_area(look.paper).width, "rule")
    blocks = [title_block(part, look, recipe.title, aside=aside), *notes]
    if is_class:
        blocks += prose.prose_blocks(_say(look, "class_answers"), look, blocks[0].width, "rule")
    if entries[1:]:
        blocks += timetable_blocks(entries, look)
    for topic, entry in zip(parts, entries, strict=True):
        answers = () if is_class else _answers(topic, look)
        if body := [*_notes(topic, look), *answers]:
            where = _say(look, "where", minutes=entry.minutes, page=entry.page)
            blocks += [prose.heading_block(entry.title, look, where), *body]
    left = [recipe.title, part, "" if is_class else copy.mark(look)]
    decks = [chapter.deck for chapter in chapters if chapter.deck]
    pages = pour(
        fitting.closed_up(blocks, look), look.paper, footer(look, left, credit_line(decks, look))
    )
    return Printout(pages, f"{recipe.title}: {part}", dpi=look.dpi)


def _entry(topic: Sequence[Share], page: int | None, look: Look) -> Entry:
    opening, first, _ = topic[0]
    minutes = sum(chapter.section.minutes for chapter, _, _ in topic)
    numbers = range(first, first + sum(chapter.count for chapter, _, _ in topic))
    return Entry(opening.title or _say(look, "opening"), minutes, numbers, page)


def _notes(topic: Sequence[Share], look: Look) -> Iterator[Block]:
    width = text_area(look.paper).width
    notes: list[Block] = []
    asked: list[Block] = []
    for chapter, _, _ in topic:
        section = chapter.section
        with located(section.table, None):
            notes += prose.prose_blocks(section.notes, look, width, "rule")
            for question in section.questions:
                asked += prose.question_blocks(question.ask, question.expect, look)
    yield from prose.led_to(notes) if asked else notes
    if asked:
        yield from (prose.label_block(_say(look, "questions"), look), *asked)


def _answers(topic: Sequence[Share], look: Look) -> Iterator[Block]:
    solved = [(chapter, first, puzzles) for chapter, first, puzzles in topic if puzzles]
    if not solved:
        return
    hinted = [chapter.keys.hints is not False for chapter, _, _ in solved]
    puzzles = [puzzle for _, _, some in solved for puzzle in some]
    in_full = all(hinted) and not any(chapter.keys.compact_key for chapter, _, _ in solved)
    shared = keys.shared_hint(puzzles, look) if in_full else None
    blocks = [block for share in solved for block in _key(*share, 1 if shared else 0, look)]
    yield prose.label_block(_say(look, "answers", hints=any(hinted)), look)
    if shared:
        yield replace(shared, space=1, keep=True)
    yield from (replace(blocks[0], space=2 if shared else 1), *blocks[1:])


def _key(
    chapter: Chapter, first: int, puzzles: Sequence[Puzzle], told: int, look: Look
) -> Iterator[Block]:
    """`told` is how many of each puzzle's hints stand above them all."""
    has_hints = chapter.keys.hints is not False
    if chapter.keys.compact_key:
        yield from keys.compact_key_blocks(puzzles, look, first)
        yield from keys.hint_blocks(puzzles, look, first) if has_hints else ()
        return
    for number, puzzle in enumerate(puzzles, first):
        answer = keys.key_blocks([puzzle], look, number, chapter.has_algebra)
        if has_hints and (hints := keys.hint_rows(puzzle, look)[told:]):
            close = stack([replace(hint, space=0.6) for hint in hints])
            answer = [*prose.led_to(answer), replace(close, space=2)]
        yield from answer


def _say(look: Look, block: str, **values: object) -> str:
    return look.say(Phrase("books", block, values))
