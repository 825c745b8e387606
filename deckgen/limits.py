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
            shown = Message("{n:,.0f}", n=amount) if amount < 1e18 else Message("far more")
            values = {"where": where, "most": self.most, "what": self.what, "amount": shown}
            if where:
                message = Message("{where}: the limit is {most:,} {what}, not {amount}.", **values)
            else:
                message = Message("The limit is {most:,} {what}, not {amount}.", **values)
            raise LimitError(message, option)


PUZZLES = Limit(10_000, Message("puzzles on a worksheet"))
PUZZLES_IN_ALL = Limit(100_000, Message("puzzles in a book or class set"))
TABLE = Limit(40, Message("cards in a puzzle"))
KEY_ANSWERS = Limit(200, Message("answers that a puzzle asks for"))
SOLVE_ANSWERS = Limit(20_000, Message("answers that solve lists"))
STUDENTS = Limit(10_000, Message("students or variants"))
SECTIONS = Limit(500, Message("sections in a recipe"))
WRITING_LINES = Limit(100, Message("lines to write on in a section of a recipe"))
COPIES = Limit(500, Message("copies of a deck"))
PRINTED_CARDS = Limit(50_000, Message("cards in a print run"))
DECK_CARDS = Limit(4_096, Message("cards in a deck"))
ORDER = Limit(32, Message("as the order of a Spot it! deck"))
LENGTH = Limit(2_000, Message("mm for any length"))
BLEED = Limit(25, Message("mm of bleed round a single card"))
DPI = Limit(2_400, Message("dots an inch"))
PAGE_PIXELS = Limit(150_000_000, Message("pixels in a PNG page"))
PAGE_CHOICES = Limit(100_000, Message("choices of cards that an HTML page explains"))
FILES_OUT = Limit(20_000, Message("files written by a run"))
TEXT = Limit(1_000, Message("characters in an option, a name or a code"))
WORD = Limit(100, Message("characters in a word for a card"))
NAME = Limit(200, Message("characters in a student's name or id"))
TEXT_FILE = Limit(20 * MB, Message("bytes in a roster or word list"))
ROWS = Limit(100_000, Message("rows in a roster or word list"))
CELLS = Limit(1_000_000, Message("cells in a roster or word list"))
MARKING_RECORD = Limit(200 * MB, Message("bytes in a marking record"))
TOML_FILE = Limit(1 * MB, Message("bytes in a recipe, deck, theme or template file"))
NESTING = Limit(20, Message("levels of folders, or of brackets in a TOML file"))
WORDING = Limit(100_000, Message("characters in a text of a recipe, or from a block of a template"))
TEMPLATE_TAGS = Limit(20_000, Message("words and signs in the tags of a template"))
TEMPLATE_WORK = Limit(2_000_000, Message("characters handled by one block of a template"))
PICTURE_PIXELS = Limit(260_000_000, Message("pixels in a picture"))
PICTURE_FILE = Limit(500 * MB, Message("bytes in a picture file"))
SVG_FILE = Limit(20 * MB, Message("bytes in an SVG picture"))
SVG_SHAPES = Limit(200_000, Message("elements in an SVG picture, counting each reuse"))
SVG_NESTING = Limit(100, Message("levels of elements in an SVG picture"))
SVG_SECONDS = Limit(2, Message("seconds of processor time to draw an SVG picture"))
SVG_MEMORY = Limit(700 * MB, Message("bytes of memory to draw an SVG picture"))
FOLDER_FILES = Limit(10_000, Message("files in a folder or ZIP"))
UNPACKED = Limit(8_000 * MB, Message("bytes in an unpacked ZIP"))
UNPACKED_WORKBOOK = Limit(100 * MB, Message("bytes in an unpacked workbook"))
UPLOAD = Limit(2_000 * MB, Message("bytes of uploads to the studio"))
