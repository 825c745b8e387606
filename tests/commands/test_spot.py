import json
import shutil
import subprocess
from itertools import combinations
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

import deckgen
from tests.support import DATA, assert_text_is_tidy, pdf_texts, program

SAMPLES = DATA / "samples"
WORDS, PAIRS, PICTURES = (
    SAMPLES / "words/mixed.txt",
    SAMPLES / "words/pairs.csv",
    SAMPLES / "pictures",
)


def symbols(cli, *arguments):
    """The names in a deck's JSON, which is checked to be a plane."""
    ran = cli("deck", "spot-it", *arguments, "-o", "deck.json")
    assert ran.status == 0, ran.err
    cards = [set(card["symbols"]) for card in json.loads(Path("deck.json").read_text())["cards"]]
    assert all(len(a & b) == 1 for a, b in combinations(cards, 2))
    return set().union(*cards)


def legend(name="spot-it", **options):
    return deckgen.deck(name, **options).files("deck.pdf")["deck.pdf"]


def test_the_samples_make_decks(cli):
    assert symbols(cli, "--words", WORDS) == set(WORDS.read_text("utf-8-sig").splitlines())
    pairs = symbols(cli, "--pairs", PAIRS)
    assert len(pairs) == 7 and "bird / pájaro" in pairs and "english / spanish" not in pairs
    pictures = {"Sideways", "cutout", "wide", "tiny", "vector", "gray", "phone"}
    assert symbols(cli, "--pictures", PICTURES) == pictures
    assert len(symbols(cli, "--pictures", PICTURES, "--words", WORDS)) == 13
    assert len(symbols(cli, "--words", WORDS, "--pairs", PAIRS, "--fill")) == 21


def test_the_seed_does_not_change_what_is_on_a_card():
    assert deckgen.deck("spot-it", seed="a").data() == deckgen.deck("spot-it", seed="b").data()


def test_a_picture_pairs_with_its_name(cli):
    shutil.copy(PICTURES / "cutout.png", "tri.png")
    Path("pairs.csv").write_text("picture,name\ntri.png,triangle\n")
    assert "triangle" in symbols(cli, "--pairs", "pairs.csv", "--fill", "--crop", "circle")


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        (["spot-it", "--order", 6], "no such projective plane exists. Try --order 5"),
        (["spot-it", "--order", 12], "none is known"),
        (["spot-it", "--order", 1], "at least 2"),
        (["spot-it", "--order", 37], "limit is 32"),
        (["spot-it", "--keep", 58], "2 to 57"),
        (["spot-it", "--symbols", "animls"], "Did you mean 'animals'"),
        (["spot-it", "--symbols", "music", "--order", 7], "41 are missing"),
        (["spot-it", "--fill"], "--fill tops up"),
        (["spot-it", "--crop", "circle"], "--pictures"),
        (["spot-it", "--pairs", PAIRS, "--crop", "circle"], "only words"),
        (["spot-it", "--pictures", PICTURES, "--order", 3], "wide copy.png"),
        (["spot-it", "--words", "nowhere.txt"], "nowhere.txt"),
        (["baby-spot-it", "--order", 3], "use spot-it"),
        (["baby-spot-it", "--words", WORDS], "--words does not apply"),
        (["set", "--upright"], "--upright does not apply"),
    ],
)
def test_refusals(cli, arguments, said):
    ran = cli("deck", *arguments)
    assert (ran.status, list(Path().iterdir())) == (2, [])
    assert said in ran.err


@pytest.mark.parametrize("paper", ["a4", "letter"])
def test_the_legend_names_each_symbol_and_credits_the_art(cli, paper):
    pdf = legend(paper=paper)
    assert_text_is_tidy(pdf)
    last = pdf_texts(pdf)[-1]
    assert all(name in last for name in symbols(cli))
    assert "OpenMoji" in last and "CC BY-SA 4.0" in last


def test_a_long_legend_flows_over_pages(cli):
    pdf = legend(order=16)
    assert_text_is_tidy(pdf)
    pages = " ".join(pdf_texts(pdf)[-2:])
    assert "The symbols" in pages and "Page 2 of 2" in pages
    assert all(name in pages for name in symbols(cli, "--order", 16))


def test_the_legend_lists_only_symbols_that_are_printed():
    assert "2 cards and 15 symbols" in pdf_texts(legend(keep=2))[-1]


def test_the_legend_of_own_symbols_has_no_credit():
    last = pdf_texts(legend(words=WORDS, pictures=PICTURES))[-1]
    assert "R&D <3" in last and "cutout" in last and "OpenMoji" not in last


def test_the_legend_speaks_the_words_of_the_theme_and_templates(tmp_path):
    assert "red and blue socks" in pdf_texts(legend("baby-spot-it"))[-1]
    assert "blue" not in pdf_texts(legend("baby-spot-it", theme="mono"))[-1]
    (tmp_path / "cards.j2").write_text("{% block vocabulary %}frog = grenouille{% endblock %}")
    assert "grenouille" in pdf_texts(legend(order=2, templates=tmp_path))[-1]


@pytest.mark.parametrize(("count", "size"), [(7, "round"), (13, "140mm"), (7, "tarot")])
def test_photos_are_stored_at_the_size_that_print_needs(tmp_path, count, size):
    for seed in range(count):
        blots = np.random.default_rng(seed).integers(30, 220, (6, 8, 3), np.uint8)
        Image.fromarray(blots).resize((1600, 1200), Image.BILINEAR).save(tmp_path / f"{seed}.jpg")
    (tmp_path / "x.pdf").write_bytes(legend(pictures=tmp_path, card_size=size, legend=False))
    command = [program("pdfimages"), "-list", tmp_path / "x.pdf"]
    rows = subprocess.run(command, capture_output=True, text=True, check=True).stdout.splitlines()
    assert 285 <= min(int(row.split()[12]) for row in rows[2:]) <= 480
