"""What each document says, and in what order, before any page is drawn."""

from deckgen.decks.catalog import attribute_deck
from deckgen.document import keys
from deckgen.document.guide import guide
from deckgen.document.handout import handout
from deckgen.document.model import Prompt, Prose, WorkedExample
from deckgen.document.outline import Chapter, Copy, Exercises, Outline, Student, with_titles
from deckgen.engine import registry
from deckgen.engine.runs import generate
from deckgen.engine.settings import Settings
from deckgen.rng import Rng
from deckgen.wording import built_in

say = built_in().say
DECK = attribute_deck("evenquads")
EXAMPLE, *PUZZLES = generate(registry.kind_named("find"), DECK, Settings(), 6, Rng("document"))
CHAPTERS = [
    Chapter("Welcome", [Prose("Hello")], minutes=5, prompts=[Prompt("Why?", "Because.")]),
    Chapter("Break", minutes=60, notes=Prose("Open a window.")),
    Chapter("Quads", example=WorkedExample(EXAMPLE, False), minutes=10),
    Chapter(exercises=Exercises(2, "words", True, None), lines=3),
    Chapter("More", exercises=Exercises(3, "brief", False, None)),
]
BOOK = Outline("Monday", CHAPTERS, [DECK], "7")
ALONE, ADAS = Copy(PUZZLES), Copy(PUZZLES, Student("Ada", "007"))


def contents(document):
    return [(s.title, [type(part).__name__ for part in s.parts]) for s in document.sections]


def test_a_handout_gives_a_rule_once_and_leaves_a_break_to_the_guide():
    document = handout(BOOK, ALONE, say)
    assert contents(document) == [
        ("Welcome", ["Prose"]),
        ("Quads", ["PuzzleRule", "WorkedExample"]),
        ("", ["Questions", "WritingLines"]),
        ("More", ["Questions"]),
    ]
    asked = [section.parts[0] for section in document.sections[2:]]
    assert [(q.first, q.puzzles) for q in asked] == [(1, PUZZLES[:2]), (3, PUZZLES[2:])]


def test_a_class_shares_its_prose_and_gets_no_codes():
    one, adas = (handout(BOOK, copy, say) for copy in (ALONE, ADAS))
    assert one.sections[0].parts[0] is adas.sections[0].parts[0]
    assert [d.sections[-1].parts[0].codes for d in (one, adas)] == [True, False]
    assert (adas.student, adas.footer[1:]) == ("Ada", ["Ada", "Monday"])


def test_a_puzzle_alone_on_a_worksheet_has_no_number():
    chapter = Chapter(exercises=Exercises(1, "words", True, None))
    outline, copy = Outline("Quiz", [chapter], [DECK], None, is_worksheet=True), Copy(PUZZLES[:1])
    for make in (handout, keys.key, keys.hints):
        assert make(outline, copy, say).sections[0].parts[-1].first is None


def test_a_books_key_and_marking_key():
    answers = [section.parts[0] for section in keys.key(BOOK, ALONE, say).sections]
    assert [(a.first, a.detail) for a in answers] == [(1, "words"), (3, "brief")]
    marking = keys.marking_key(BOOK, [ADAS, Copy(PUZZLES[::-1], variant=2)], say)
    assert [section.title for section in marking.sections] == ["Ada", "Version 2"]
    assert marking.sections[0].aside == f"ID 007 · {ADAS.mark(say)}"


def test_a_guide_plans_the_lesson_and_has_no_answers_for_a_class():
    document = guide(BOOK, ALONE, {0: 2, 2: 2, 4: 3}, say)
    (timetable,) = document.sections[0].parts
    assert [list(row.values()) for row in timetable.rows] == [
        ["0:00", "5", "Welcome", "", "2"],
        ["0:05", "60", "Break", "", ""],
        ["1:05", "10", "Quads", "1–2", "2"],
        ["", "", "More", "3–5", "3"],
    ]
    assert contents(document)[-1] == ("More", ["Subheading", "Answers"])
    assert contents(guide(BOOK, ADAS, {}, say))[1:] == [
        ("Welcome", ["Subheading", "Prompt"]),
        ("Break", ["Prose"]),
    ]


def test_puzzles_get_their_kinds_title_unless_they_carry_on_under_the_authors():
    untitled = Chapter(exercises=Exercises(1, "words", True, None))
    outline = Outline("", [untitled, untitled, Chapter("Mine"), untitled], [DECK], "7")
    titles = [chapter.title for chapter in with_titles(outline, ALONE, say).chapters]
    assert titles == [say(EXAMPLE.instructions().title), "", "Mine", ""]
