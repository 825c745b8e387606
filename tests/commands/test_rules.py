import json
import math
import re
from itertools import product
from pathlib import Path

import pytest

import deckgen
from deckgen import units
from deckgen.art.faces import DEFAULT_SEED
from deckgen.decks.catalog import NAMES
from deckgen.games.catalog import GAMES
from deckgen.games.rulebook import rulebook
from deckgen.inputs.common import DeckChoice, open_deck
from deckgen.inputs.games import deck_in_play
from deckgen.layout.flow import pour, text_area
from deckgen.output import writers
from deckgen.pages.look import Look
from deckgen.pages.rules.cards import rules_cards
from deckgen.pages.rules.sheet import rules_blocks
from deckgen.scene import Group, Printout, Symbol, Text, Use, bounds
from deckgen.scene.geometry import Box
from tests.games.own_decks import attribute_file, item_file
from tests.support import assert_text_is_tidy, is_match, is_quad, is_set, pdf_pixels, pdf_texts

SETTINGS = [("a4", "classic"), ("letter", "classic"), ("letter", "mono")]
BRANDS = re.compile(r"EvenQuads|SET|Spot it|Dobble|[Oo]fficial")
COLORS = re.compile(r"\b(red|green|yellow|blue|pink|purple)\b", re.IGNORECASE)
CREATORS = {
    "quad-collector": "Lauren Rose and Jeffrey Pereira",
    "quad-collector-32": "After a game by Lauren Rose",
    "quad-collector-128": "Lauren Rose",
    "quad-match": "Lauren Rose",
    "quad-lists": "Tom Hull, implemented by sarah-marie belcastro",
    "quad-search": "Denise A. Rangel Tracy",
    "missing-card": "Lauren Rose",
    "quad-slide": "Monica Mulhern",
}


def placed(items, x=0, y=0, scale=1):
    """Each line of text and each pictured card, with its box and its scale on the page."""
    for item in items:
        if isinstance(item, Group):
            zoom, _, _, _, right, down = item.transform
            yield from placed(item.items, x + right * scale, y + down * scale, scale * zoom)
            continue
        if isinstance(item, Text):
            box = Box(item.x, item.y - item.size * 0.7, item.width, item.size * 0.85)
        elif isinstance(item, Use):
            # A card's first item is its edge. The bounds of turned symbols err on the large side.
            box = bounds([Use(Symbol(item.symbol.items[:1]), item.transform)])
        else:
            continue
        left, top, width, height = (side * scale for side in box)
        yield item, Box(x + left, y + top, width, height), scale


def assert_legible_and_clear(items, points):
    """No type is smaller than this, and none runs into a pictured card."""
    found = list(placed(items))
    cards = [box for item, box, _ in found if isinstance(item, Use)]
    for text, box, scale in found:
        if isinstance(text, Text) and len(text.text) > 1:
            assert text.size * scale / units.PT >= points, text.text
            for card in cards:
                across = min(box.right, card.right) - max(box.x, card.x)
                assert min(across, min(box.bottom, card.bottom) - max(box.y, card.y)) < 0.3, (
                    text.text
                )


def test_there_are_twenty_games():
    assert len(GAMES) == 20


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize(("paper", "theme"), SETTINGS)
def test_a_sheet_is_one_tidy_page_with_all_the_rules(game, paper, theme):
    result = deckgen.rules(game, paper=paper, theme=theme)
    files = result.files("a.pdf")
    assert list(files) == ["a.pdf"] + ["a-scores.pdf"] * (game in ("quad-lists", "quad-hands"))
    for pdf in files.values():
        assert len(pdf_texts(pdf)) == 1
        assert_text_is_tidy(pdf, margin=6.5)
    assert_legible_and_clear(next(result.documents())[1].pages[0].items, 7)
    text = pdf_texts(files["a.pdf"])[0]
    for section in result.data()["sections"]:
        assert all(words in text for words in (section["heading"], *section["text"]))
    assert "players" in text and CREATORS.get(game, "") in text
    if theme == "mono":
        pixels = pdf_pixels(files["a.pdf"], 30).astype(int)
        assert (pixels.max(axis=2) - pixels.min(axis=2)).max() <= 2
        assert not COLORS.search(text)


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize(("paper", "theme"), [("a4", "classic"), ("letter", "mono")])
def test_cards_are_numbered_and_have_all_the_rules_but_no_brand(game, paper, theme):
    result = deckgen.rules(game, as_cards=True, paper=paper, theme=theme)
    pdf = result.files("a.pdf")["a.pdf"]
    assert_text_is_tidy(pdf)
    text, count = " ".join(pdf_texts(pdf)), int(result.summary.split()[0])
    assert count <= 6 and all(f"{n} of {count}" in text for n in range(1, count + 1))
    assert all(words in text for section in result.data()["sections"] for words in section["text"])
    assert CREATORS.get(game, "") in text and not BRANDS.search(text)
    assert ("OpenMoji" in text) == (game in ("tower", "well"))


@pytest.mark.parametrize("name", NAMES)
@pytest.mark.parametrize("size", ["mini-us", "tarot", "round", "65mm"])
def test_a_decks_rules_cards_stay_inside_the_safe_line(name, size):
    shape, look = units.card_size(size), Look()
    for card in rules_cards(open_deck(name, DeckChoice(), look), shape, look):
        assert_legible_and_clear(card.items, 6.6)
        for _, box, _ in placed(card.items):
            for x, y in product((box.x, box.right), (box.y, box.bottom)):
                if shape.round:
                    assert math.dist((x, y), (shape.width / 2,) * 2) <= shape.width / 2 - shape.safe
                else:
                    assert min(x, y, shape.width - x, shape.height - y) >= shape.safe


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("scale", [1, 1.4])
def test_a_book_gets_blocks_that_need_no_shrinking(game, scale):
    look = Look(units.PAPERS["letter"], scale=scale)
    area = text_area(look.paper)
    choice = DeckChoice()
    usual = deck_in_play(GAMES[game], open_deck(GAMES[game].deck, choice, look), choice, look)
    blocks = rules_blocks(rulebook(GAMES[game], usual, DEFAULT_SEED), look)
    assert all(b.width <= area.width + 1e-6 and b.height <= area.height for b in blocks)
    pages = pour(blocks, look)
    pdf = writers.write(Printout(pages), "pdf")
    assert_text_is_tidy(pdf, margin=14)
    text = pdf_texts(pdf)[0]
    assert CREATORS.get(game, "") in text
    for page in pages:
        assert_legible_and_clear(page.items, 8 * scale)


@pytest.mark.parametrize("game", ["tower", "well", "baby-spot-it"])
@pytest.mark.parametrize("seed", "abc")
def test_a_right_call_is_on_both_cards_and_a_wrong_one_on_one(game, seed):
    examples = deckgen.rules(game, seed=seed).data()["examples"]
    counts = [(e["fits"], sum(e["symbol"] in c["symbols"] for c in e["cards"])) for e in examples]
    assert counts == [(True, 2), (False, 1)]


@pytest.mark.parametrize(
    ("make", "sizes", "game", "fits"),
    [
        (attribute_file, (2, 2, 2), "quad-collector", is_quad),
        (attribute_file, (2, 4, 2), "quad-collector", is_quad),
        (attribute_file, (4,) * 6, "quad-collector", is_quad),
        (attribute_file, (3, 3), "set", is_set),
        (attribute_file, (3,) * 6, "set", is_set),
        (item_file, (3,), "socks", is_match),
        (item_file, (12,), "socks", is_match),
    ],
)
def test_an_own_deck_gets_the_game_of_its_rule_on_its_own_cards(tmp_path, make, sizes, game, fits):
    path = make(tmp_path, *sizes)
    for as_cards in (False, True):
        result = deckgen.rules(deck=path, as_cards=as_cards, paper="letter")
        pdf = result.files("a.pdf")["a.pdf"]
        assert_text_is_tidy(pdf)
        (text,) = pdf_texts(pdf)
        assert "sock" not in text
    data = result.data()
    assert data["game"] == game and data["examples"][0]["fits"]
    for example in data["examples"]:
        assert fits([card["attributes"] for card in example["cards"]]) == example["fits"]


def test_a_game_follows_the_deck_that_it_is_given():
    def setup(game, **options):
        return " ".join(deckgen.rules(game, **options).data()["sections"][1]["text"])

    assert "31 cards" in setup("well", order=5)
    assert "64 cards" in setup("missing-card", deck="evenquads")
    assert "red and blue" in setup("quad-collector-32", colors="red,blue")
    assert "Leave out the empty card" in setup("socks", empty_card=True)
    assert "the empty one too" in setup("quad-collector", deck="socks")
    assert "only the solid purple cards" in setup("set", deck="baby-set")
    assert "27 cards" in setup("set", deck="q-set")


def test_large_and_small_paper():
    assert len(pdf_texts(deckgen.rules("set", paper="a3").files("a.pdf")["a.pdf"])) == 1
    for game in ("quad-lists", "quad-hands", "quad-slide"):
        for pdf in deckgen.rules(game, paper="148x210mm").files("a.pdf").values():
            assert_text_is_tidy(pdf)


def test_the_command(cli):
    assert cli("rules").status == 0
    first = Path("output/quad-collector-rules.pdf").read_bytes()
    assert cli("rules", "Quad Collector", "-o", "a.pdf").status == 0
    assert cli("rules", "quad-collector", "--seed", "x", "-o", "b.pdf").status == 0
    assert first == Path("a.pdf").read_bytes() != Path("b.pdf").read_bytes()
    assert cli("rules", "The Well", "-o", "a.json").status == 0
    assert json.loads(Path("a.json").read_text())["players"] == {"fewest": 2, "most": None}


def test_a_score_sheet_does_not_outlast_its_rules(cli):
    cli("rules", "quad-lists", "-o", "a.pdf")
    assert Path("a-scores.pdf").exists()
    cli("rules", "set", "-o", "a.pdf")
    assert not Path("a-scores.pdf").exists()


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["quad-colector"], "Did you mean 'quad-collector'"),
        (["set", "--card-size", "poker"], "Add --as-cards"),
        (["set", "--as-cards", "--card-size", "30x40mm"], "too small"),
        (["tower", "--deck", "set"], "For them there is set"),
        (["quad-slide", "--deck", "baby-quads"], "quad-collector"),
        (["missing-card", "--deck", "q-set"], "quads-with-set"),
        (["socks", "--rule", "quad"], "quads-with-socks"),
        (["well", "--keep", "3"], "5 cards or more"),
        (["set", "--order", "5"], "does not apply"),
    ],
)
def test_refusals(cli, arguments, words):
    ran = cli("rules", *arguments)
    assert ran.status == 2 and words in ran.err
    assert not Path("output").exists()
