import shutil

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from deckgen.errors import DeckgenError
from deckgen.readers.lists.pairs import read_pairs
from deckgen.readers.lists.words import read_words
from deckgen.readers.pictures.collection import read_pictures
from tests.support import DATA

SAMPLES = DATA / "samples"
PAIRS = (("dog", "perro"), ("ice cream", "helado"))


def test_samples(notes):
    words = ("žluťoučký", "ёжик", "γάτα", "ice cream", "R&D <3", "Donaudampfschiff", "I")
    assert read_words(SAMPLES / "words/mixed.txt").used == words
    assert not notes
    pairs = read_pairs(SAMPLES / "words/pairs.csv").used
    assert (len(pairs), pairs[0], pairs[-1]) == (7, ("dog", "perro"), ("moon", "luna"))
    assert "'english, spanish' (the header)" in notes[0]


@pytest.mark.parametrize(
    ("name", "text", "words"),
    [
        ("a.txt", " one \r\n\r\ntwo\r\n", ("one", "two")),
        (
            "a.txt",
            "word\nyes, please\n1,000\n#1\n-ing",
            ("word", "yes, please", "1,000", "#1", "-ing"),
        ),
        ("a.txt", "# Animals\ncat\ndog", ("cat", "dog")),
        ("a.txt", "1. cat\n2. dog\n3. hen", ("cat", "dog", "hen")),
        ("a.txt", "cat,\ndog,\nhen", ("cat", "dog", "hen")),
        ("a.txt", 'a\n,\n;\n"\n|', ("a", ",", ";", '"', "|")),
        ("a.csv", 'Word\n"yes, please"\nno\n', ("yes, please", "no")),
        ("a.csv", "cat;;\ndog;;\n", ("cat", "dog")),
    ],
)
def test_lists_as_people_have_them(saved, name, text, words):
    assert read_words(saved(text, name)).used == words


def test_duplicates_are_reported_however_they_are_typed(saved, notes):
    found = read_words(saved("café\ncafe\u0301 \nCafé\n", "a.txt"))
    assert found.used == ("café", "Café")
    assert "'café' (row 2: a duplicate of row 1)" in notes[0]
    assert [remark.what for remark in found.doubts] == ["Café"]


def test_workbooks(tmp_path):
    book = openpyxl.Workbook()
    for row in [("Question", "Answer"), ("6 × 7", 42), ("1 ÷ 2", 0.5)]:
        book.active.append(row)
    book.save(tmp_path / "a.xlsx")
    assert read_pairs(tmp_path / "a.xlsx").used == (("6 × 7", "42"), ("1 ÷ 2", "0.5"))


@pytest.mark.parametrize(
    "text",
    [
        "dog,perro\nice cream,helado",
        "dog\tperro\r\nice cream\thelado\r\n",
        "dog = perro\nice cream = helado\n",
        "1. dog - perro\n2. ice cream - helado\n",
        "Unit 3;\n;\nEnglish word;Español\ndog;perro\nice cream;helado\n",
        "Exported,today,by me\nFront,Back\ndog,perro\nice cream,helado\n",
        "#separator:tab\ndog\tperro\nice cream\thelado\n",
        "No,Side A,Side B,Remarks\n1,dog,perro,easy\n2,ice cream,helado,\n",
        "dog,perro\nice cream,helado\nperro,dog\n",
    ],
)
def test_pairs_as_people_have_them(saved, text):
    assert read_pairs(saved(text)).used == PAIRS


def test_a_first_row_that_may_be_a_header_is_kept_and_noted(saved, notes):
    assert read_pairs(saved("name,nombre\ndog,perro\n")).used[0] == ("name", "nombre")
    assert "'name, nombre', is taken as a pair" in notes[0]


def test_pairs_further_down_are_never_a_header(saved):
    assert len(read_pairs(saved("up,down\nleft,right\nfront,back\n")).used) == 3


def test_a_side_may_name_a_picture(saved, tmp_path):
    shutil.copytree(SAMPLES / "pictures", tmp_path / "art")
    path = saved("Shape,Says\nart\\cutout.png,triangle\nart/sideways.jpg,up\n")
    sides = [(photo.source, word) for photo, word in read_pairs(path).used]
    assert sides == [("cutout.png", "triangle"), ("Sideways.JPG", "up")]
    photos = read_pictures(tmp_path / "art").used
    assert read_pairs(saved("cut,CUTOUT.png\n"), photos).used == (("cut", photos[0]),)
    with pytest.raises(DeckgenError, match="the same picture"):
        read_pairs(saved("art/wide.png,a\nart/wide copy.png,b\n"))
    with pytest.raises(DeckgenError, match="must be in the folder"):
        read_pairs(saved("../art/wide.png,a\n", "lists/a.csv"))


@pytest.mark.parametrize(
    ("read", "name", "text", "cause"),
    [
        (read_words, "a.txt", "\n", "empty"),
        (read_words, "a.txt", "cat, dog, hen", "one on each line"),
        (read_words, "a.csv", "dog,perro\ncat,gato\n", "--pairs"),
        (read_words, "a.txt", "a\n" + "b" * 101, "row 2: the limit is 100"),
        (read_pairs, "a.csv", "english,spanish\n", "no pairs"),
        (read_pairs, "a.csv", "dog,perro\ncat,\n", "row 2: 'cat' is not a pair"),
        (read_pairs, "a.csv", "dog,perro\nyes, please,sí\n", "double quotes"),
        (read_pairs, "a.csv", "be,ser\nbe,estar\n", "'be' in rows 1 and 2"),
        (read_pairs, "a.csv", "dog.png,dog\n", r"row 1: There is no file.*dog\.png"),
    ],
)
def test_refusals_name_the_cause(saved, read, name, text, cause):
    with pytest.raises(DeckgenError, match=cause):
        read(saved(text, name))


PIECES = st.sampled_from([*',,;\t|"\n\n\n #=-/', "word", "english", "cat", "dog", "1. ", ".png"])
TEXTS = st.lists(PIECES | st.text(max_size=3), max_size=20).map("".join)


@given(TEXTS, st.sampled_from(["list.txt", "list.csv"]))
def test_any_text_gives_words_or_a_refusal(saved, text, name):
    try:
        words = read_words(saved(text, name)).used
    except DeckgenError as error:
        assert name in str(error)
    else:
        assert all(words)
        assert len(set(words)) == len(words) > 0


@given(TEXTS)
def test_any_text_gives_pairs_or_a_refusal(saved, text):
    try:
        pairs = read_pairs(saved(text)).used
    except DeckgenError as error:
        assert "list.csv" in str(error)
    else:
        sides = [side for pair in pairs for side in set(pair)]
        assert all(sides)
        assert len(set(sides)) == len(sides) > 0
