"""A handout as one web page that needs nothing else, and on which its puzzles are answered."""

import hashlib
from collections.abc import Iterator

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from deckgen import limits, report, wording
from deckgen.document.model import Document, Part, Questions
from deckgen.engine.model import Puzzle
from deckgen.errors import LimitError
from deckgen.messages import Message, joined
from deckgen.pages.credits import credit_line
from deckgen.pages.look import Look
from deckgen.web.answering import Board, bare_board, with_steps
from deckgen.web.reading import Piece, piece, pieces
from deckgen.web.screen import Screen
from deckgen.web.verdicts import choices_to_judge, verdicts


def playable(handout: Document, look: Look) -> bytes:
    screen = Screen(look)
    parts = [part for section in handout.sections for part in section.parts]
    puzzles = [p for part in parts if isinstance(part, Questions) for p in part.puzzles]
    boards = _boards(puzzles, screen)
    games = [
        verdicts(puzzle, boards[puzzle], screen)
        for puzzle in report.track(puzzles, Message("Judging every choice"))
    ]
    played = iter(enumerate(games, 1))

    def shown(part: Part) -> Iterator[Piece]:
        with part.blame():
            if not isinstance(part, Questions):
                yield from pieces(part, screen)
                return
            for puzzle, (number, game) in zip(part.puzzles, played, strict=False):
                code = puzzle.code if part.codes else ""
                yield piece("puzzle", board=boards[puzzle], game=game, number=number, code=code)

    sections = [
        (section.title, [each for part in section.parts for each in shown(part)])
        for section in handout.sections
    ]
    identity = "\n".join([handout.title, *(puzzle.code for puzzle in puzzles)])
    page = _templates().get_template("play.html")
    return page.render(
        handout=handout,
        sections=sections,
        count=len(puzzles),
        id=hashlib.sha256(identity.encode(errors="replace")).hexdigest()[:16],
        credit=credit_line(handout.decks, look),
        pictures=screen.pictures.values(),
        say=screen.say,
        said=screen.said,
    ).encode(errors="replace")


def _boards(puzzles: list[Puzzle], screen: Screen) -> dict[Puzzle, Board]:
    boards, choices = {}, 0
    for puzzle in report.track(puzzles, Message("Laying out the cards")):
        boards[puzzle] = bare_board(puzzle, screen)
        choices += choices_to_judge(puzzle, boards[puzzle])
    try:
        limits.PAGE_CHOICES.check(choices)
    except LimitError as error:
        advice = Message("Ask for fewer puzzles, or fewer cards.")
        raise LimitError(joined([error.message, advice]), "output") from None
    worded = report.track(puzzles, Message("Writing the hints"))
    return {puzzle: with_steps(boards[puzzle], puzzle, screen) for puzzle in worded}


def _templates() -> Environment:
    environment = Environment(
        loader=FileSystemLoader(wording.folder() / "studio"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.policies["json.dumps_kwargs"] = {"separators": (",", ":"), "ensure_ascii": False}
    return environment
