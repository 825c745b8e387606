import shutil

import pytest

from deckgen.errors import DeckgenError
from deckgen.readers.lists.pairs import read_pairs
from deckgen.readers.lists.words import read_words
from deckgen.readers.pictures.collection import read_pictures
from tests.support import DATA

FAULTS = DATA / "samples/faults"


@pytest.mark.parametrize(
    ("name", "first", "last"),
    [
        ("subtraction.txt", ("9 - 3", "6"), ("14 - 9", "5")),
        ("decimals.txt", ("1/2", "0,5"), ("1/8", "0,125")),
        ("synonyms.txt", ("Hund", "dog, hound"), ("Tasse", "cup, mug")),
        ("numbered.txt", ("dog", "perro"), ("bee", "abeja")),
        ("anki-tags.txt", ("go - went", "gehen"), ("fly - flew", "fliegen")),
        ("anki-html.txt", ("dog", "perro"), ("water", "agua")),
    ],
)
def test_samples(name, first, last):
    pairs = read_pairs(FAULTS / "pairs" / name).used
    assert (len(pairs), pairs[0], pairs[-1]) == (7, first, last)


def test_a_workbook_gives_what_its_cells_show():
    assert ("1/2", "50%") in read_pairs(FAULTS / "pairs/fractions.xlsx").used


@pytest.mark.parametrize(
    ("name", "text", "first"),
    [
        ("a.txt", "12 : 4 = 3\n10 : 5 = 2", ("12 : 4", "3")),
        ("a.txt", "9-3=6\n8-1=7", ("9-3", "6")),
        ("a.txt", "1/2=0,5\n1/4=0,25", ("1/2", "0,5")),
        ("a.txt", "- 3 + 5 = 2\n4 + 4 = 8\n1 + 2 = 3", ("- 3 + 5", "2")),
        ("a.txt", "x <= 3 = at most 3\nx >= 3 = at least 3", ("x <= 3", "at most 3")),
        ("a.txt", "x + 1 = 3\tx = 2\nx - 1 = 3\tx = 4", ("x + 1 = 3", "x = 2")),
        ("a.txt", "x+1=3,x=2\nx-1=3,x=4", ("x+1=3", "x=2")),
        ("a.csv", "2+2=?,4\n2+3=?,5", ("2+2=?", "4")),
        ("a.csv", "9 - 3,6\n8 - 1,7", ("9 - 3", "6")),
        ("a.csv", "go - went,gehen\nsee - saw,sehen", ("go - went", "gehen")),
        ("a.csv", "1/2;0,5\n1/4;0,25", ("1/2", "0,5")),
        ("a.txt", "Question,Answer\n9 - 3,6\n8 - 1,7\n5 - 1,4", ("9 - 3", "6")),
        ("a.txt", "Hund = dog; hound\nWeg = way; path", ("Hund", "dog; hound")),
        ("a.txt", "Hund: dog, hound\nWeg: way, path", ("Hund", "dog, hound")),
        ("a.txt", "go - went -> gehen\nsee - saw → sehen", ("go - went", "gehen")),
        ("a.txt", "T-shirt – camiseta\nx-ray - radiografía", ("T-shirt", "camiseta")),
        ("a.txt", '"1 = 1" = true\n"1 = 2" = false', ("1 = 1", "true")),
        ("a.txt", "犬：dog\n猫：cat", ("犬", "dog")),
        ("a.txt", "ice cream   helado\ndog         perro", ("ice cream", "helado")),
        ("a.txt", "| Word | Meaning |\n|---|---|\n| dog | perro |", ("dog", "perro")),
        ("a.txt", "Unit 3\n\ndog = perro\ncat = gato\nhen = gallina", ("dog", "perro")),
        ("a.txt", "1)dog = perro\n2)cat = gato\n4)hen = gallina", ("dog", "perro")),
        ("a.txt", "1.\tdog = perro\n2.\tcat = gato", ("dog", "perro")),
        ("a.txt", "•\tdog\tperro\n•\tcat\tgato", ("dog", "perro")),
        ("a.txt", "- dog - perro\n- cat - gato", ("dog", "perro")),
        ("a.csv", "1,dog,perro\n2,cat,gato", ("dog", "perro")),
        ("a.txt", "1.\terste\n2.\tzweite", ("1.", "erste")),
        ("a.txt", "1. Mai = May Day\n3. Oktober = Unity Day", ("1. Mai", "May Day")),
        ("a.txt", "1. Stock = first floor\n2. Stock = second floor", ("1. Stock", "first floor")),
        ("a.txt", "1.5 = 3/2\n2.5 = 5/2", ("1.5", "3/2")),
        ("a.txt", "<b>x</b> = bold\n<i>x</i> = italic", ("<b>x</b>", "bold")),
    ],
)
def test_one_separator_serves_the_whole_file(saved, name, text, first):
    assert read_pairs(saved(text, name)).used[0] == first


@pytest.mark.parametrize(
    ("text", "ways"),
    [
        ("1/2 - 0,5\n1/4 - 0,25", {"dash": ("1/2", "0,5"), "comma": ("1/2 - 0", "5")}),
        ("2x = 4 → 2\n3x = 9 → 3", {"arrow": ("2x = 4", "2"), "equals": ("2x", "4 → 2")}),
        ("a: b - c\nd: e - f", {"colon": ("a", "b - c"), "dash": ("a: b", "c")}),
        ("2+2=?,4\n2+3=?,5", {"comma": ("2+2=?", "4"), "equals": ("2+2", "?,4")}),
    ],
)
def test_a_tie_is_refused_with_advice_that_works(saved, text, ways):
    path = saved(text, "a.txt")
    with pytest.raises(DeckgenError) as refusal:
        read_pairs(path)
    for separator, (left, right) in ways.items():
        assert f"--separator {separator} for '{left}' with '{right}'" in str(refusal.value)
        assert read_pairs(path, separator=separator).used[0] == (left, right)


@pytest.mark.parametrize(
    ("typed", "sign"),
    [("/", " / "), ("::", "::"), ("space", " "), ("\\t", "\t"), ("-", "-"), (":", ":"), (".", ".")],
)
def test_any_separator_can_be_asked_for(saved, typed, sign):
    path = saved(f"dog{sign}perro\ncat{sign}gato\n", "a.txt")
    assert read_pairs(path, separator=typed).used == (("dog", "perro"), ("cat", "gato"))


def test_a_line_without_the_files_separator_is_not_cut_at_another(saved):
    with pytest.raises(DeckgenError, match=r"row 3: '8 - 2' is not a pair.*'equals'"):
        read_pairs(saved("9 - 3 = 6\n7 - 2 = 5\n8 - 2\n5 - 1 = 4", "a.txt"))


@pytest.mark.parametrize(
    ("text", "first"),
    [
        ('#separator:Semicolon\n#html:true\n"a &lt; b";x<sup>2</sup>', ("a < b", "x²")),
        ("#separator:;\n#html:false\n<b>;bold", ("<b>", "bold")),
        (
            '#html:true\n"<div class=""a"">ice</div><div>cream</div>"\tH<sub>2</sub>O',
            ("ice cream", "H₂O"),
        ),
        ("#guid column:1\n#deck column:2\n#tags column:5\nq=1\tVerbs\tgo\tir\t\n", ("go", "ir")),
        ("#separator:pipe\n#columns:Vorne|Hinten\ndog|perro", ("dog", "perro")),
        (
            "#html:true\n<ruby>犬<rp>(</rp><rt>いぬ</rt></ruby>\t{{c1::dog::pet}}",
            ("犬[いぬ]", "dog"),
        ),
    ],
)
def test_anki_exports(saved, text, first):
    assert read_pairs(saved(text, "a.txt")).used == (first,)


def test_a_wide_table_lists_its_columns_and_any_two_can_be_chosen():
    path = FAULTS / "pairs/three-columns.csv"
    listed = r"1 \('expression'\), 2 \('reading'\) and 3 \('meaning'\).*--columns 1,3"
    with pytest.raises(DeckgenError, match=listed):
        read_pairs(path)
    for columns in (["1", "3"], ["a", "C"], ["Expression", "meaning"]):
        pairs = read_pairs(path, columns=columns).used
        assert (len(pairs), pairs[0]) == (7, ("犬", "dog"))
    assert read_words(path, columns=["2"]).used[:2] == ("いぬ", "ねこ")
    for columns, cause in [("14", "no column '4'"), ("11", "twice"), ("1", "two columns")]:
        with pytest.raises(DeckgenError, match=cause):
            read_pairs(path, columns=list(columns))


def test_columns_are_found_by_headings_in_any_language(saved):
    path = saved("Lekcja 1\nkoira,huomautus,hund\nkissa,,katt\n")
    assert read_pairs(path, columns=["hund", "koira"]).used == (("katt", "kissa"),)


def test_pictures_need_no_endings(saved, tmp_path):
    dots = FAULTS / "pictures/dots"
    pairs = read_pairs(FAULTS / "pairs/no-endings.csv", read_pictures(dots).used).used
    assert len(pairs) == 7
    assert (pairs[0][0].source, pairs[0][1]) == ("dot_red.svg", "rot")
    shutil.copytree(dots, tmp_path / "Dots")
    for text in ["Wort,Bild\nrot,dots/Dot_Red", '#html:true\nrot\t<img src="Dots/dot_red.svg">']:
        ((word, photo),) = read_pairs(saved(text)).used
        assert (word, photo.source) == ("rot", "dot_red.svg")
