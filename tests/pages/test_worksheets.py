"""Every kind's sheet, key and hints, read back from the PDF."""

import re
from itertools import combinations

import numpy as np
import pytest

import deckgen
from deckgen.decks.catalog import attribute_deck
from deckgen.document.handout import handout
from deckgen.document.outline import Copy, Student
from deckgen.engine import registry
from deckgen.engine.runs import generate
from deckgen.engine.settings import Settings
from deckgen.inputs.sheets import SheetOptions, open_worksheet
from deckgen.layout.flow import pour
from deckgen.output.writers import write
from deckgen.pages.look import Look
from deckgen.pages.worksheet import keys
from deckgen.pages.worksheet.rows import Asked
from deckgen.pages.worksheet.sheet import SheetPages
from deckgen.rng import Rng
from deckgen.scene import Printout
from tests.pages.reading import things
from tests.support import assert_text_is_tidy, pdf_pixels, pdf_texts

TASKS = [(kind, task) for kind in registry.kinds() for task in kind.task_names or (None,)]
LOOKS = [
    {"paper": "a4", "count": 3, "hints": True},
    {"paper": "letter", "difficulty": "hard", "explain": "algebra"},
    {"paper": "letter", "count": 2, "theme": "mono", "hints": True},
    {"paper": "a4", "count": 2, "theme": "mono", "compact_key": True},
]


def assert_nothing_collides(data):
    assert_text_is_tidy(data, margin=6)
    for page in things(data):
        cards = [thing for thing in page if thing.is_card]
        # A tag of one or two letters sits on its card's corner.
        words = [thing for thing in page if len(thing.text) > 2]
        for a, b in (*combinations(cards, 2), *((c, w) for c in cards for w in words)):
            across = min(a.right, b.right) - max(a.left, b.left)
            assert min(across, min(a.bottom, b.bottom) - max(a.top, b.top)) < 0.1, (a, b)


@pytest.mark.parametrize("look", range(len(LOOKS)))
@pytest.mark.parametrize(("kind", "task"), TASKS, ids=[f"{k.name}-{t}" for k, t in TASKS])
def test_every_kind_is_tidy(kind, task, look):
    decks = registry.decks_for(kind, task)
    deck, *rule = decks[(0, 0, len(decks) // 2, -1)[look]].split()
    options = LOOKS[look] | {"deck": deck, "rule": rule[-1] if rule else None, "task": task}
    if "spot" in deck:
        options["explain"] = None
    try:
        sheet = deckgen.puzzle(kind.name, seed="tidy", **options)
    except deckgen.OptionError as refusal:
        assert refusal.option == "difficulty"
        sheet = deckgen.puzzle(kind.name, seed="tidy", **options | {"difficulty": None})
    files = sheet.files("x.pdf")
    assert sheet.puzzles[0].code in pdf_texts(files["x.pdf"])[0]
    for data in files.values():
        assert_nothing_collides(data)
        pixels = pdf_pixels(data, dpi=51)
        assert pixels[:, :28].min() == pixels[:, -28:].min() == 255, "ink in the side margins"
        if options.get("theme") == "mono":
            text = " ".join(pdf_texts(data)).lower()
            assert not re.search(r"\b(red|green|yellow|blue|pink|purple)\b", text)
            assert np.ptp(pixels, axis=2).max() < 8


def find_puzzles(count):
    kind, deck = registry.kind_named("find"), attribute_deck("evenquads")
    return generate(kind, deck, Settings(), count, Rng("blocks"))


def puzzle_blocks(puzzles, look, first):
    return Asked(puzzles, look, first).flowing()


def pdf(blocks, look):
    return write(Printout(pour(blocks, look)), "pdf")


@pytest.mark.parametrize(
    "blocks", [puzzle_blocks, keys.key_blocks, keys.compact_key_blocks, keys.hint_blocks]
)
def test_numbers_can_carry_on_from_earlier_puzzles(blocks):
    look = Look()
    pages = things(pdf(blocks(find_puzzles(3), look, 99), look))
    assert [t.text for page in pages for t in page if t.text.isdecimal()] == ["99", "100", "101"]


def test_large_print_enlarges_cards_and_type():
    def sizes(scale):
        look = Look(scale=scale)
        copy = Copy(find_puzzles(30), Student("Zoë Quill", None))
        outline = open_worksheet(SheetOptions(), copy.puzzles[0], 30, None, look.say)
        data = write(SheetPages(look).printout(handout(outline, copy, look.say)), "pdf")
        assert_nothing_collides(data)
        first, second, *_ = things(data)
        name = next(thing for thing in first if thing.text == "Zoë Quill")
        return name.width, min(thing.width for thing in second if thing.is_card)

    (name, _), (large_name, large_card) = sizes(1), sizes(1.4)
    assert large_name == pytest.approx(1.4 * name, rel=0.02)
    assert large_card > 1.4 * 16.5


@pytest.mark.parametrize("paper", ["148x210mm", "297x210mm", "a3"])
def test_other_papers_and_a_long_title(paper):
    title = "A title that goes on " * 30
    sheet = deckgen.puzzle(count=3, paper=paper, title=title, seed="s" * 300, hints=True)
    for data in sheet.files().values():
        assert_nothing_collides(data)


def test_a_key_holds_two_slides_of_two_moves_on_a_page():
    key = deckgen.puzzle("slide", count=4, paper="letter", seed=1).files("x.pdf")["x-key.pdf"]
    assert len(pdf_texts(key)) == 2


def test_a_tally_does_not_break_after_a_numeral():
    key = deckgen.puzzle("judge", count=40, seed=1).files("x.pdf")["x-key.pdf"]
    rows = [thing.text for page in things(key) for thing in page]
    assert any(re.search(r"\([0-9]", row) for row in rows)
    assert not [row for row in rows if re.search(r"(\(|, )[0-9],?$", row)]


def test_neighbors_are_level_whatever_the_length_of_their_codes():
    sheet = deckgen.puzzle("missing", deck="set", count=2, paper="a4", seed=5)
    assert len({len(puzzle.code) for puzzle in sheet.puzzles}) == 2
    (page,) = things(sheet.files("x.pdf")["x.pdf"])
    first, second = (thing for thing in page if thing.text == "A")
    assert first.top == pytest.approx(second.top)
