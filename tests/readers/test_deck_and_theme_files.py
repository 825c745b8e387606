import json
import shutil
from itertools import combinations
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import deckgen
from deckgen import DeckgenError
from deckgen.art.themes import CLASSIC, THEMES
from deckgen.decks.parsing import parse_card
from deckgen.readers.toml.deck_file import read_deck
from deckgen.readers.toml.theme_file import read_theme
from deckgen.wording import built_in
from tests.support import DATA, is_match, is_quad, is_set, pdf_pixels, pdf_texts

EXAMPLES = Path(__file__).parents[2] / "docs" / "examples"
GOLDEN = DATA / "format-1"


def attribute(name, show, values):
    return f'[[attribute]]\nname = "{name}"\nshow = "{show}"\nvalues = {values}\n'


NUMBER = attribute("number", "count", [1, 2, 3])
COLOR = attribute("color", "color", ["red", "green", "blue"])


def saved(folder, text, name="mine.toml"):
    (folder / name).write_bytes(text if isinstance(text, bytes) else text.encode())
    return folder / name


@pytest.mark.parametrize(
    ("name", "cards", "worded"),
    [("five-set", 243, is_set), ("zoo-quads", 64, is_quad), ("charms", 15, is_match)],
)
def test_the_examples_print_and_make_right_puzzles(name, cards, worded):
    path = EXAMPLES / f"{name}.toml"
    for theme in ("classic", "mono"):
        files = deckgen.deck(path, each=True, theme=theme).files("x.pdf")
        assert len({pdf_pixels(data, 30).tobytes() for data in files.values()}) == cards
    (puzzle,) = json.loads(deckgen.puzzle("find", deck=path, seed=1).json())["puzzles"]
    groups = combinations(puzzle["cards"], 4 if worded is is_quad else 3)
    found = [[c["label"] for c in g] for g in groups if worded([c["attributes"] for c in g])]
    assert found and sorted(puzzle["answers"]) == found


def test_reasons_use_the_users_words(cli):
    cards = ["1 fox desert", "2 foxes forest", "3 fish river", "4-fish-snowy"]
    ran = cli("solve", "--deck", EXAMPLES / "zoo-quads.toml", *cards)
    assert "numbers all different, animals half and half, homes all different" in ran.out


def test_files_of_format_1_still_open():
    deck = read_deck(GOLDEN / "deck.toml", CLASSIC)
    assert (deck.title, deck.rule.name, len(deck.cards), deck.size) == (
        "Garden",
        "quad",
        128,
        "60x90mm",
    )
    assert deck.data(deck.cards[-1]) == {
        "code": "pair-sea-green-rain-drop-ghost-stitched",
        "attributes": {
            "how-many": "pair",
            "color": "sea-green",
            "thing": "rain-drop",
            "shading": "ghost",
            "edge": "stitched",
        },
    }
    items = read_deck(GOLDEN / "items.toml", CLASSIC)
    assert built_in().say(items.spoken(items.cards[-1])) == "red, star and sun berries"
    theme = read_theme(GOLDEN / "theme.toml")
    assert (theme.style, theme.words, theme.accent) == ("light", {"red": "orange"}, "#333333")
    assert (theme.colors["red"], theme.colors["green"]) == ("#e06c00", "#008080")


@pytest.mark.parametrize("theme", THEMES)
@pytest.mark.parametrize(
    "path", [GOLDEN / "deck.toml", GOLDEN / "items.toml", EXAMPLES / "five-set.toml"]
)
def test_own_cards_are_read_back_as_keys_name_them(path, theme):
    deck = THEMES[theme].applied_to(read_deck(path, CLASSIC))
    for card in deck.cards:
        assert parse_card(deck, deck.code(card)) == card
        assert parse_card(deck, built_in().say(deck.spoken(card))) == card


@pytest.mark.parametrize(
    "save",
    [
        lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
        lambda text: text.encode("utf-16"),
        lambda text: text.replace(' "', " “").replace('["', "[“").replace('"', "”").encode(),
        lambda text: text.replace(" = ", "\xa0= ").encode(),
        lambda text: text.replace("values", "Values").replace('"red"', '" Red"').encode(),
    ],
)
def test_a_file_as_people_save_it(tmp_path, save):
    clean = read_deck(saved(tmp_path, NUMBER + COLOR), CLASSIC)
    deck = read_deck(saved(tmp_path, save(NUMBER + COLOR)), CLASSIC)
    assert list(map(deck.data, deck.cards)) == list(map(clean.data, clean.cards))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (NUMBER + attribute("c", "color", ["red", "blue"]), "3 and 2 values fit no rule"),
        (NUMBER + attribute("n", "count", [4, 5, 6]), "attribute 2, key 'show'.*look alike"),
        (NUMBER + attribute("c", "color", ["#ff0000", "#fe0101", "blue"]), "would look alike"),
        (NUMBER + attribute("c", "color", ["red", "Red", "blue"]), "the same name"),
        (NUMBER + attribute("c", "colr", ["red", "green", "blue"]), "Did you mean 'color'"),
        (NUMBER + attribute("s", "shape", ["star", "cat", "oval"]), "value 2.*cat.png"),
        (NUMBER + attribute("s", "picture", ["a.png", "b.png", "c.png"]), "no file.*a.png"),
        (NUMBER + COLOR.replace("values", "vlaues"), "attribute 2.*values"),
        (NUMBER, "too few cards"),
        ("", "has .*attribute.* or items"),
        ("format = 2\n" + NUMBER + COLOR, "newer deckgen"),
        ('card-size = "pokre"\n' + NUMBER + COLOR, "key 'card-size'.*'poker'"),
        ('title = "open\n' + NUMBER, "not valid TOML.*line 1"),
        ('items = ["red", "blue", "sheep"]', "item 3: Say how 'sheep' is shown"),
        (f"items = {[str(n) for n in range(13)]}", "limit is 4,096 cards"),
        ("items = " + "[" * 5000, "limit is 20 levels"),
        ("a." * 50000 + "b = 1", "limit is 20 levels"),
    ],
    ids=lambda value: value[-30:],
)
def test_a_broken_deck_file_is_refused_with_the_cause(cli, tmp_path, text, message):
    with pytest.raises(DeckgenError, match=f"mine.toml.*{message}"):
        read_deck(saved(tmp_path, text), CLASSIC)
    assert cli("deck", "mine.toml").status == 2
    assert [path.name for path in tmp_path.iterdir()] == ["mine.toml"]


def test_one_picture_under_two_names_is_refused(tmp_path):
    for name, source in (("a", "fox"), ("b", "owl"), ("c", "fox")):
        shutil.copy(EXAMPLES / "zoo" / f"{source}.svg", tmp_path / f"{name}.svg")
    path = saved(tmp_path, NUMBER + attribute("s", "picture", ["a.svg", "b.svg", "c.svg"]))
    with pytest.raises(DeckgenError, match="'a' and 'c' would look alike"):
        read_deck(path, CLASSIC)


def test_a_theme_file_colors_the_cards_and_words_the_key():
    cards = ["1-red-square", "2-red-square", "3-red-square", "4-red-circle"]
    theme = EXAMPLES / "autumn.toml"
    (figure,) = deckgen.show(cards[:1], theme=theme).files("x.pdf").values()
    assert (pdf_pixels(figure) == (0xE0, 0x6C, 0)).all(axis=2).sum() > 100
    key = deckgen.puzzle("complete", from_=cards[:3], theme=theme).files("x.pdf")["x-key.pdf"]
    assert "4 orange squares" in pdf_texts(key)[0]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('[colors]\nrde = "#112233"', "no key 'rde'. Did you mean 'red'.*green, yellow"),
        ('[colors]\nred = "#12"', "key 'red'.*not a color.*hex digits"),
        ("[colors]\nred = #e06c00", "not valid TOML.*quotes"),
        ('[colors]\nred = "#1971e2"', "red and blue would look the same"),
        ('[colors]\nred = {name = "x"}\nblue = {name = "X"}', "already stands for"),
        ('base = "dark"', "key 'base'.*classic, ink-saver or pink"),
        ("colors = 3", "Give keys with values"),
        ("", "sets nothing"),
    ],
)
def test_a_broken_theme_file_names_file_key_and_allowed_values(tmp_path, text, message):
    with pytest.raises(DeckgenError, match=f"mine.toml.*{message}"):
        read_theme(saved(tmp_path, text))


KEYS = "format title attribute items item name show values color colors red base shape picture"
ATOMS = st.sampled_from(
    [1, 2, 3, 0, -1, True, 1.5, "", "red", "star", "count", "color", "fill", "#fff", "x.png", "\0"]
)
VALUES = st.recursive(
    ATOMS | st.text(max_size=5),
    lambda inner: (
        st.lists(inner, max_size=4) | st.dictionaries(st.sampled_from(KEYS.split()), inner)
    ),
    max_leaves=12,
)


def toml(value):
    if isinstance(value, dict):
        return "{" + ", ".join(f"{key} = {toml(inner)}" for key, inner in value.items()) + "}"
    return f"[{', '.join(map(toml, value))}]" if isinstance(value, list) else json.dumps(value)


@st.composite
def damaged(draw):
    """A good file with one line's value replaced, or with bytes put in."""
    lines = draw(st.sampled_from(sorted(GOLDEN.glob("[dit]*.toml")))).read_text("utf-8").split("\n")
    place = draw(st.integers(0, len(lines) - 1))
    key = (
        lines[place].partition(" = ")[0]
        if " = " in lines[place]
        else draw(st.sampled_from(KEYS.split()))
    )
    lines[place] = draw(VALUES.map(lambda value: f"{key} = {toml(value)}") | st.text())
    return "\n".join(lines).encode("utf-8", "replace")


@given(data=damaged() | st.binary())
def test_any_file_is_read_or_refused(tmp_path_factory, data):
    path = saved(tmp_path_factory.getbasetemp(), data, "fuzz.toml")
    for read in (lambda: read_deck(path, CLASSIC).cards, lambda: read_theme(path).colors):
        try:
            assert len(read()) >= 6
        except DeckgenError as error:
            assert "fuzz.toml" in str(error)


def test_a_file_pasted_with_its_fences_is_read(tmp_path):
    deck = read_deck(saved(tmp_path, f"```toml\n{NUMBER}{COLOR}```\n"), CLASSIC)
    assert [attribute.word for attribute in deck.attributes] == ["number", "color"]


def test_a_color_too_pale_to_show_its_shading_is_refused(tmp_path):
    fill = attribute("fill", "fill", ["empty", "striped", "solid"])
    pale = attribute("color", "color", ["ivory", "black", "red"])
    with pytest.raises(DeckgenError, match=r"mine.toml.*fills would look alike"):
        read_deck(saved(tmp_path, pale + fill), CLASSIC)
    assert len(read_deck(saved(tmp_path, pale + NUMBER), CLASSIC).cards) == 9
    with pytest.raises(DeckgenError, match=r"mine.toml.*'red'.*too pale"):
        read_theme(saved(tmp_path, '[colors]\nred = "white"'))


def test_a_web_color_serves_wherever_a_color_does_and_mono_never_says_it(tmp_path):
    ground = attribute("ground", "background", ["orange", "teal", "plain"])
    values = read_deck(saved(tmp_path, NUMBER + ground), CLASSIC).attributes[1].values
    assert [value.look for value in values] == ["#ffa500", "#008080", "plain"]
    path = saved(tmp_path, 'items = ["red", "orange", "teal"]')
    cards = ["orange", "teal", "orange-teal"]
    assert "orange" in deckgen.solve(cards, deck=path).text()
    said = deckgen.solve(cards, deck=path, theme="mono").text()
    assert "1 match" in said and "orange" not in said and "teal" not in said


def test_backgrounds_are_told_apart_as_they_print(tmp_path):
    close = ["navy", "midnightblue", "red"]
    assert read_deck(saved(tmp_path, NUMBER + attribute("color", "color", close)), CLASSIC)
    with pytest.raises(DeckgenError, match="would look alike"):
        read_deck(saved(tmp_path, NUMBER + attribute("ground", "background", close)), CLASSIC)
    path = saved(tmp_path, NUMBER + attribute("ground", "background", ["lightblue", "red", "wavy"]))
    (data,) = deckgen.deck(path, each=True, only=["1-lightblue"]).files("x.pdf").values()
    assert list(np.asarray(pdf_pixels(data, 30))[15, 15, :3]) == [173, 216, 230]
