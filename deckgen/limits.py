"""Every limit on what a user may ask for. The table in the manual is made from these."""

from dataclasses import dataclass

from deckgen.errors import LimitError
from deckgen.messages import Message

MB = 1_000_000


@dataclass(frozen=True)
class Limit:
    most: int
    what: str

    def check(self, amount: float, where: object = "", option: str | None = None) -> None:
        """Refuse an amount past the limit. `where` names the file or option that has it."""
        if amount > self.most:
            start = Message("{where}: the", where=where) if where else "The"
            shown = f"{amount:,.0f}" if amount < 1e18 else "far more"
            values = {"start": start, "most": self.most, "what": self.what, "shown": shown}
            message = Message("{start} limit is {most:,} {what}, not {shown}.", **values)
            raise LimitError(message, option)


PUZZLES = Limit(10_000, "puzzles on a worksheet")
PUZZLES_IN_ALL = Limit(100_000, "puzzles in a book or class set")
TABLE = Limit(40, "cards in a puzzle")
KEY_ANSWERS = Limit(200, "answers that a puzzle asks for")
SOLVE_ANSWERS = Limit(20_000, "answers that solve lists")
STUDENTS = Limit(10_000, "students or variants")
SECTIONS = Limit(500, "sections in a recipe")
WRITING_LINES = Limit(100, "lines to write on in a section of a recipe")
COPIES = Limit(500, "copies of a deck")
PRINTED_CARDS = Limit(50_000, "cards in a print run")
DECK_CARDS = Limit(4_096, "cards in a deck")
ORDER = Limit(32, "as the order of a Spot it! deck")
LENGTH = Limit(2_000, "mm for any length")
BLEED = Limit(25, "mm of bleed round a single card")
DPI = Limit(2_400, "dots an inch")
PAGE_PIXELS = Limit(150_000_000, "pixels in a PNG page")
PAGE_CHOICES = Limit(100_000, "choices of cards that an HTML page explains")
FILES_OUT = Limit(20_000, "files written by a run")
TEXT = Limit(1_000, "characters in an option, a name or a code")
WORD = Limit(100, "characters in a word for a card")
NAME = Limit(200, "characters in a student's name or id")
TEXT_FILE = Limit(20 * MB, "bytes in a roster or word list")
ROWS = Limit(100_000, "rows in a roster or word list")
CELLS = Limit(1_000_000, "cells in a roster or word list")
MARKING_RECORD = Limit(200 * MB, "bytes in a marking record")
TOML_FILE = Limit(1 * MB, "bytes in a recipe, deck, theme or template file")
NESTING = Limit(20, "levels of folders, or of brackets in a TOML file")
WORDING = Limit(100_000, "characters in a text of a recipe, or from a block of a template")
TEMPLATE_TAGS = Limit(20_000, "words and signs in the tags of a template")
TEMPLATE_WORK = Limit(2_000_000, "characters handled by one block of a template")
PICTURE_PIXELS = Limit(260_000_000, "pixels in a picture")
PICTURE_FILE = Limit(500 * MB, "bytes in a picture file")
SVG_FILE = Limit(20 * MB, "bytes in an SVG picture")
SVG_SHAPES = Limit(200_000, "elements in an SVG picture, counting each reuse")
SVG_NESTING = Limit(100, "levels of elements in an SVG picture")
SVG_SECONDS = Limit(2, "seconds of processor time to draw an SVG picture")
SVG_MEMORY = Limit(700 * MB, "bytes of memory to draw an SVG picture")
FOLDER_FILES = Limit(10_000, "files in a folder or ZIP")
UNPACKED = Limit(8_000 * MB, "bytes in an unpacked ZIP")
UNPACKED_WORKBOOK = Limit(100 * MB, "bytes in an unpacked workbook")
UPLOAD = Limit(2_000 * MB, "bytes of uploads to the studio")
