import hashlib
import json

import pytest
from PIL import Image, ImageDraw, ImageOps

import deckgen
from deckgen.art.word_art import word_items
from deckgen.decks.readings import parts_of
from deckgen.errors import DeckgenError
from deckgen.text.fallback import font_for
from tests.support import DATA, need

FAULTS = DATA / "samples/faults"
ANIMALS = ["el perro", "gatos", "La Vaca", "el topo", "rana", "pez", "león"]


@pytest.fixture
def listed(tmp_path):
    def save(lines, name="list.txt"):
        (tmp_path / name).write_text("\n".join(lines), "utf-8")
        return tmp_path / name

    return save


def symbols(result):
    return {name for card in result.data()["cards"] for name in card["symbols"]}


def notes(result):
    return " ".join(result.notes)


def test_each_word_with_a_sure_picture_gets_it(listed, tmp_path):
    result = deckgen.deck("spot-it", words=listed(ANIMALS), illustrate=True)
    result.save(tmp_path / "deck.json")
    assert json.loads((tmp_path / "deck.json").read_text("utf-8"))["pictures"] == {
        "el perro": "1F415",
        "gatos": "1F408",
        "La Vaca": "1F404",
        "rana": "1F438",
        "pez": "1F41F",
        "león": "1F981",
    }
    assert symbols(result) == set(ANIMALS)
    for told in ("as Spanish", "'rana' (frog)", "Left as words: 'el topo'"):
        assert told in notes(result)


def test_a_choice_replaces_adds_or_removes_a_picture(listed):
    choices = ["perro=poodle", "topo=🦡", "gatos=none", "rana = 1f40a", "pez=tiburón"]
    path = listed(ANIMALS)
    chosen = {"el perro": "1F429", "el topo": "1F9A1", "rana": "1F40A", "pez": "1F988"}
    assert deckgen.deck("spot-it", words=path, picture_for=choices).data()["pictures"] == chosen
    found = deckgen.deck("spot-it", words=path, picture_for=choices, illustrate=True)
    assert found.data()["pictures"] == chosen | {"La Vaca": "1F404", "león": "1F981"}


@pytest.mark.parametrize(
    ("choices", "cause"),
    [
        (["perro"], "perro=poodle"),
        (["ranna=frog"], "Did you mean 'rana'"),
        (["rana=frogg"], "--picture-for rana: There is no built-in picture 'frogg'.*'frog'"),
        (["rana=frog", "pez=🐸"], "the same picture"),
    ],
)
def test_a_choice_that_cannot_work_is_refused(listed, choices, cause):
    with pytest.raises(DeckgenError, match=cause):
        deckgen.deck("spot-it", words=listed(ANIMALS), picture_for=choices)


def test_two_words_never_get_pictures_of_one_thing(listed):
    words = listed(["dog", "puppy", "cat", "bike", "bicycle", "sun", "key"])
    result = deckgen.deck("spot-it", words=words, illustrate=True)
    assert set(result.data()["pictures"]) == {"dog", "cat", "bike", "sun", "key"}
    assert "like another of the deck: 'puppy' and 'bicycle'" in notes(result)


def test_colors_get_no_picture_in_black_and_white(listed):
    words = listed(["red", "blue", "green", "dog", "cat", "sun", "key"])
    assert len(deckgen.deck("spot-it", words=words, illustrate=True).data()["pictures"]) == 7
    mono = deckgen.deck("spot-it", words=words, illustrate=True, theme="mono")
    assert set(mono.data()["pictures"]) == {"dog", "cat", "sun", "key"}


def test_pairs_of_words_get_a_picture_where_both_sides_agree(listed):
    rows = ["dog,perro", "cat,gato", "bat,cometa", "table,mesa", "sun,sol", "key,llave", "bed,cama"]
    found = deckgen.deck("spot-it", pairs=listed(rows), illustrate=True).data()["pictures"]
    assert found["dog"] == found["perro"] == "1F415"
    assert len(found) == 10 and "bat" not in found


def test_a_picture_column_takes_built_in_names_and_fillers_are_unlike_them():
    result = deckgen.deck("spot-it", pairs=FAULTS / "pairs/picture-names.csv", fill=True, order=7)
    pictures = result.data()["pictures"]
    assert len(pictures) == 24 and (pictures["árbol"], pictures["pez"]) == ("1F333", "1F41F")
    fillers = symbols(result) - set(pictures)
    assert len(fillers) == 33
    alike = {"pine tree", "palm tree", "hot dog", "pufferfish", "chick", "sunflower", "unicorn"}
    assert not fillers & (alike | {"dog", "poodle", "motorcycle", "sofa", "pineapple"})


def test_a_picture_column_takes_emoji_own_files_and_nothing(listed):
    rows = ["Picture,Wort", "🐸,Frosch", "dot_red,rot", "dot_blue.svg,blau", ",und", "none,oder"]
    path = listed([*rows, "Ice Cream,Eis", "Apfel,Apfel"], "list.csv")
    result = deckgen.deck("spot-it", pairs=path, pictures=FAULTS / "pictures/dots", fill=True)
    assert result.data()["pictures"] == {"Frosch": "1F438", "Eis": "1F366", "Apfel": "1F34E"}
    assert {"rot", "blau", "und", "oder"} <= symbols(result)


@pytest.mark.parametrize(("name", "nearest"), [("elefent", "elephant"), ("dot_rde", "dot_red")])
def test_an_unknown_name_is_refused_with_its_place_and_the_nearest(listed, name, nearest):
    path = listed(["picture,word", "dog,perro", f"{name},x"], "list.csv")
    with pytest.raises(
        DeckgenError, match=f"list.csv, row 3: .*'{name}'. Did you mean '{nearest}'"
    ):
        deckgen.deck("spot-it", pairs=path, pictures=FAULTS / "pictures/dots", fill=True)


def test_emoji_among_words_are_pictures(listed):
    emoji = deckgen.deck("spot-it", words=FAULTS / "words/emoji.txt")
    assert emoji.data()["pictures"] == {e: f"{ord(e):X}" for e in "🐶🐱🍎🚗🐸🌙🐟"}
    keycaps = deckgen.deck("spot-it", words=FAULTS / "words/keycaps.txt").data()["pictures"]
    assert sorted(keycaps.values()) == [f"003{n}-FE0F-20E3" for n in range(1, 8)]
    mixed = deckgen.deck("spot-it", words=listed(["🐶 perro", "gato 🐈", "🐕", "🇫🇷", *"abc"]))
    assert symbols(mixed) == {"perro", "gato", "🐕", "🇫🇷", *"abc"}
    assert "may confuse these pictures: 'perro' with 'standing dog'" in notes(mixed)


def test_symbols_takes_single_names_beside_groups():
    result = deckgen.deck("spot-it", symbols="music,Pine Tree,🦒,tomato,perro,sun")
    assert len(result.cards) == 21
    assert {"pine tree", "giraffe", "tomato", "standing dog", "guitar"} <= symbols(result)
    filled = symbols(deckgen.deck("spot-it", symbols="tomato", fill=True))
    assert len(filled) == 57 and "apple" not in filled
    for typed, nearest in [("anmals", "animals"), ("food,pinaple", "pineapple")]:
        with pytest.raises(DeckgenError, match=f"Did you mean '{nearest}'"):
            deckgen.deck("spot-it", symbols=typed)


def test_fillers_come_from_the_lists_own_groups_and_sound_different(listed):
    food = symbols(deckgen.deck("spot-it", symbols="food", order=7))
    words = ["manzana", "queso", "pan"]
    filled = symbols(deckgen.deck("spot-it", words=listed(words), fill=True, order=3))
    assert filled - set(words) <= food - {"apple", "cheese", "bread"}
    words = listed(["pair", "son", "hat", "ball", "be"])
    filled = symbols(deckgen.deck("spot-it", words=words, fill=True, order=13))
    assert not filled & {"pear", "sun", "cat", "basketball", "top hat", "bee", "cap"}
    assert len(deckgen.deck("spot-it", words=words, fill=True, order=32).cards) == 1057


def test_a_code_from_release_1_still_opens_with_the_fillers_that_it_had(listed):
    """The codes and answers are what 1.0.0 printed for these files."""
    for options, code, answer in [
        ({"words": listed(["tree", "árbol", "fish"]), "order": 3}, "AH4A9T-KRM4WY", "teddy bear"),
        ({"pairs": FAULTS / "pairs/picture-names.csv"}, "AH4R2F-U5TW2B", "pine tree"),
    ]:
        assert deckgen.check(code, answer, deck="spot-it", fill=True, **options).right


def test_a_filled_deck_stays_as_it_is_since_its_codes_depend_on_it():
    result = deckgen.deck("spot-it", pairs=FAULTS / "pairs/picture-names.csv", fill=True, order=13)
    assert hashlib.sha256(json.dumps(result.data()).encode()).hexdigest()[:12] == "ae4cf138ec98"


def test_own_pictures_that_are_easily_confused_get_a_note(tmp_path):
    def drawing(points, color):
        image = Image.new("RGB", (400, 400), "white")
        ImageDraw.Draw(image).polygon(points, color)
        return image

    arrow = drawing(
        [(20, 160), (220, 160), (220, 40), (380, 200), (220, 360), (220, 240), (20, 240)], "navy"
    )
    arrow.save(tmp_path / "right.png")
    ImageOps.mirror(arrow).save(tmp_path / "left.png")
    for color in ("red", "green", "blue", "black", "orange"):
        drawing([(20, 380), (200, 20), (380, 380)], color).save(tmp_path / f"{color}.png")
    assert "confuse these pictures: 'left' with 'right'." in notes(
        deckgen.deck("spot-it", pictures=tmp_path)
    )
    assert "confuse" not in notes(deckgen.deck("spot-it", pictures=tmp_path, upright=True))


def test_list_symbols_searches():
    assert len(deckgen.list("symbols")["symbols"]) == 411
    first = deckgen.list("symbols", "la manzana")["symbols"][0]
    assert (first["name"], first["code"], first["emoji"]) == ("apple", "1F34E", "🍎")
    assert "symbols" not in deckgen.list().data()
    assert "No picture" in deckgen.list("symbols", "qqqq").text()
    with pytest.raises(DeckgenError, match="symbols"):
        deckgen.list("decks", "dog")


@pytest.mark.parametrize(
    ("text", "parts"),
    [
        ("学校[がっこう]", [("学校", "がっこう")]),
        ("食べ物[たべもの]", [("食べ物", "たべもの")]),
        ("食[た]べ 物[もの]", [("食", "た"), ("べ", ""), ("物", "もの")]),
        ("私の学校［がっこう］です", [("私の", ""), ("学校", "がっこう"), ("です", "")]),
        ("你好[nǐ hǎo]", [("你好", "nǐ hǎo")]),
        ("ねこ[neko]", [("ねこ", "neko")]),
        ("a[0]", [("a[0]", "")]),
    ],
)
def test_a_reading_belongs_to_the_letters_that_it_spells(text, parts):
    assert parts_of(text) == parts


def test_a_reading_is_set_small_and_centered_above_its_word():
    need(font_for("学", "bold", None), "a font for Japanese")
    (word, reading), _ = word_items("学校[がっこう]", "#000000", False, None)
    assert (word.text, reading.text, reading.size) == ("学校", "がっこう", word.size / 2)
    assert reading.y < word.y - 0.9 * word.size
    assert reading.x + reading.width / 2 == pytest.approx(word.x + word.width / 2)
