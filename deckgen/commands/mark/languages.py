"""Marks in the teacher's language, and feedback in each student's."""

from dataclasses import replace

from deckgen import wording
from deckgen.commands.mark.quiz import Quiz
from deckgen.inputs.codes import in_words
from deckgen.marking.marks import Mark, Marked
from deckgen.marking.scoring import judge
from deckgen.pages.look import Look
from deckgen.wording import Phrase


def marked_in(student: Marked, look: Look) -> Marked:
    """The same scores, with the reasons in this look's words."""

    def reworded(mark: Mark) -> Mark:
        if (puzzle := in_words(mark.puzzle, look)) is mark.puzzle:
            return mark
        judged = mark.judged and replace(judge(puzzle, mark.answers), share=mark.judged.share)
        return replace(mark, puzzle=puzzle, judged=judged)

    return replace(student, marks=list(map(reworded, student.marks)))


def title_in(title: str, quiz: Quiz, look: Look) -> str:
    """A title of deckgen's own is translated. The teacher's stays as it was typed."""
    printed = quiz.look_in(quiz.record.language)
    if printed is look:
        return title
    first = quiz.puzzle_of(quiz.record.sheets[0].puzzles[0].code)
    if title == printed.say(in_words(first, printed).instructions().title):
        return look.say(in_words(first, look).instructions().title)
    lessons = (name.removesuffix(".j2") for name in wording.sources() if "lessons/" in name)
    titles = (Phrase(lesson, "title") for lesson in lessons)
    return next((look.say(each) for each in titles if printed.say(each) == title), title)
