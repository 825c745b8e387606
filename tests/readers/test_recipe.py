import json
import re
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

import deckgen
from deckgen.commands.book.options import KEYS
from deckgen.options import fields_of
from deckgen.readers.text.toml_file import confined
from deckgen.readers.toml.recipe import CONTENTS, RecipeQuestion, read_recipe
from tests.support import DATA, pdf_texts

GOLDEN = DATA / "format-1" / "recipe.toml"
FIND = '[[section]]\npuzzle = "find"\n'


def test_a_recipe_of_format_1_is_still_read():
    recipe = read_recipe(GOLDEN, KEYS)
    welcome = recipe.sections[0]
    assert [s.content for s in recipe.sections] == ["figure", "rules", "example", *["puzzle"] * 2]
    assert welcome.text == "Sit in groups of four.\n\n1. Sort the deck.\n\n2. Count it."
    assert welcome.questions == (
        RecipeQuestion("Who has played before?"),
        RecipeQuestion("How many cards?", "64."),
    )
    book = deckgen.book(GOLDEN)
    sizes = [(p.deck, len(p.cards), len(p.answers)) for p in book.puzzles]
    assert sizes == [("evenquads", 8, 3)] * 2 + [("set", 12, 6)] * 3
    handout, guide = (" ".join(pdf_texts(data)) for data in book.files("b.pdf").values())
    assert [p.code in handout for p in book.puzzles] == [True, True, False, False, False]
    assert all(words in handout for words in ("Room 12", "Bring a pencil.", "Two cards"))
    for words in ("Shuffle the decks", "Walk round.", "How many cards?", "20 minutes", "golden"):
        assert words in guide and words not in handout


@pytest.mark.parametrize(
    ("text", "told"),
    [
        (FIND + "cuont = 2", "section 1: There is no key 'cuont'. Did you mean 'count'?"),
        ('[[section]]\ncount = 2\npuzle = "find"', "no key 'puzle'. Did you mean 'puzzle'?"),
        ('[[section]]\nheading = "x"', "Did you mean 'title'?"),
        ('[[sections]]\ntext = "x"', "no key 'sections'. Did you mean 'section'?"),
        (FIND + '[[section]]\npuzzle = "fnid"', "section 2, key 'puzzle': * Did you mean 'find'?"),
        ('[[section]]\nrules = "quad-colector"', "key 'rules': * Did you mean 'quad-collector'?"),
        (FIND + 'deck = "sokcs"', "section 1, key 'deck': * Did you mean 'socks'?"),
        (FIND + 'difficulty = "esy"', "section 1, key 'difficulty': * Did you mean 'easy'?"),
        ('theme = "mnoo"\n' + FIND, "key 'theme': * Did you mean 'mono'?"),
        ('deck = "qads"\n' + FIND, "section 1, key 'deck' (a default from the top *'quads'?"),
        (FIND + "cards = 8\nanswers = 4", "section 1, key 'answers': "),
        (FIND + 'deck = "baby-socks"\ncount = 9000', "section 1, key 'count': Too few"),
        (FIND + "moves = 2", "section 1, key 'moves': *does not apply"),
        (FIND + 'card-width = "2mm"', "key 'card-width': *10 to 40 mm"),
        (FIND + "count = 0", "key 'count': *at least 1"),
        (FIND + 'paper = "a4"', "key 'paper': It belongs at the top"),
        ('[[section]]\ntext = "x"\ncount = 2', "key 'count': *in a section with 'puzzle'"),
        (FIND + 'rules = "set"', "section 1, key 'puzzle': It has 'rules' and 'puzzle'."),
        ('[[section]]\nfigure = ["2-yelow-circle"]', "key 'figure': *'2-yellow-circle'?"),
        ('[[section]]\nfigure = "all"', "key 'figure': Give a list of cards"),
        ('[[section]]\nrules = "set"\ndeck = "spot-it"', "section 1, key 'deck': "),
        (FIND + 'minutes = "ten"', "key 'minutes': Give a whole number"),
        (FIND + "text = 3", "key 'text': Give text in quotes"),
        (FIND + 'questions = [{ask = "a", answer = "b"}]', "question 1: *mean 'expect'?"),
        (2 * (FIND + 'name = "a"\n'), "section 2, key 'name': Section 1 has this name too"),
        ("per-student = true\n" + FIND, "key 'per-student': *Add 'roster' or 'variants'"),
        ("order = 3\n" + FIND, "key 'order': *Add 'deck'"),
        ('save-recipe = "x.toml"\n' + FIND, "There is no key 'save-recipe'"),
        ('lesson = "startr"\n' + FIND, "key 'lesson': * Did you mean 'starter'?"),
        ('title = "x"', "It has no sections."),
        ("[[section]]", "section 1: It is empty."),
        (501 * FIND, "limit is 500 sections"),
        ("format = 2\n" + FIND, "key 'format': *newer deckgen"),
        ('[[section]]\ntext = "\U0010fffd"', "section 1: "),
    ],
)
def test_a_mistake_names_the_file_the_section_and_the_key(cli, tmp_path, text, told):
    (tmp_path / "mine.toml").write_text(text, "utf-8")
    ran = cli("book", "mine.toml")
    assert ran.status == 2 and "mine.toml" in ran.err
    assert re.search(".*".join(map(re.escape, told.split("*"))), ran.err), ran.err
    assert not (tmp_path / "output").exists()


def test_paths_count_from_the_recipe_and_stay_in_an_upload(tmp_path):
    (tmp_path / "lessons").mkdir()
    (tmp_path / "names.txt").write_text("Ada Ek\nBo Li\n")
    recipe = tmp_path / "lessons" / "quiz.toml"
    recipe.write_text('roster = "../names.txt"\n' + FIND)
    assert [sheet.student.name for sheet in deckgen.book(recipe).sheets] == ["Ada Ek", "Bo Li"]
    with confined(), pytest.raises(deckgen.InputError, match="outside the upload"):
        deckgen.book(recipe)


_NAMES = {field.key for declared in KEYS.values() for field in fields_of(declared)}
_OWN = ["title", "text", "lines", "name", "minutes", "questions", "caption", "lesson", "ask"]
_KEYS = st.sampled_from([*sorted(_NAMES), *_OWN, *CONTENTS, "no-codes"]) | st.text(max_size=4)
_WORDS = st.sampled_from(["find", "set", "easy", "socks", "a4", "1-red-square", "x.toml", "grid"])
_PLAIN = _WORDS | st.integers(-1, 9) | st.booleans() | st.text(max_size=9) | st.floats()
_TABLES = st.dictionaries(_KEYS, _PLAIN | st.lists(_PLAIN, max_size=3), max_size=2)


def _toml(table):
    return "".join(
        f"{json.dumps(key, ensure_ascii=False)} = {json.dumps(value, ensure_ascii=False)}\n"
        for key, value in table.items()
    )


@given(
    _TABLES, st.sampled_from([{}, {"puzzle": "find"}, {"figure": []}, {"rules": "set"}]), _TABLES
)
def test_any_recipe_gives_a_book_or_a_refusal(tmp_path_factory, top, content, section):
    path = tmp_path_factory.getbasetemp() / "any.toml"
    path.write_text(f"{_toml(top)}[[section]]\n{_toml(content | section)}", "utf-8")
    with suppress(deckgen.DeckgenError), confined():
        assert all(document.pages for _, document in deckgen.book(path).documents())


@given(st.binary(max_size=60))
def test_any_bytes_give_a_recipe_or_a_refusal(tmp_path_factory, data):
    path = tmp_path_factory.getbasetemp() / "bytes.toml"
    path.write_bytes(FIND.encode() + data)
    with suppress(deckgen.DeckgenError):
        assert read_recipe(path, KEYS).sections[0].content == "puzzle"
