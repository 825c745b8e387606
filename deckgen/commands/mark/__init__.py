"""`deckgen mark`: a class's scores, from its paper or its typed answers."""

import re
from dataclasses import replace
from pathlib import Path

from deckgen.art.themes import THEMES
from deckgen.commands.mark.gradebook import open_export
from deckgen.commands.mark.options import MarkOptions
from deckgen.commands.mark.quiz import Quiz, open_record
from deckgen.commands.mark.results import MarkResult
from deckgen.errors import OptionError, blaming
from deckgen.inputs.common import open_deck, open_look
from deckgen.job import job
from deckgen.messages import Message


@job(MarkOptions)
def mark(options: MarkOptions) -> MarkResult:
    """Mark a class set from scans, photos or typed answers. Any right answer counts.

    RECORD came with the quiz. Each FILE is a copier's PDF or TIFF, a folder of photos, or a table
    with a name, id or sheet mark and a column a puzzle. Nothing is guessed: what is in doubt is
    yellow in the workbook. Correct it there, and mark the workbook.

      deckgen mark quiz-marking.json scans.pdf --roster canvas.csv -o marks.xlsx
      deckgen mark quiz-key.csv answers.csv -o marks.xlsx
      deckgen mark quiz-marking.json marks.xlsx late.jpg -o marks.xlsx
    """
    with blaming("record"):
        record = open_record(options.record)
    if not options.files:
        raise OptionError(Message("Give the scans, photos or typed answers to mark."), "files")
    # The feedback shows the cards as the quiz did.
    is_as_printed = options.theme == "classic" and record.theme in THEMES
    look = open_look(replace(options, theme=record.theme) if is_as_printed else options)
    name = options.deck_meant()
    quiz = Quiz(record, None if name is None else open_deck(name, options, look), look)
    title = record.title or re.sub(r"-(key|marking)\b.*", "", Path(options.record).stem)
    export = None
    if options.roster is not None:
        with blaming("roster"):
            columns = options.name_column, options.id_column, options.column
            export = open_export(options.roster, *columns, title)
        export.share_ids(quiz.register)
    with blaming("files"):
        quiz.read(options.files, [options.record, options.roster or options.record])
    with blaming("settle"):
        for text in options.settle:
            quiz.settle(text)
    return MarkResult(quiz, title, export, look, options.feedback)
