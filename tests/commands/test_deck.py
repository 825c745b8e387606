"""The deck command: its files, its last line and its refusals."""

import json
import re
import tracemalloc
from io import BytesIO
from pathlib import Path
from urllib.parse import unquote

import numpy as np
import pypdfium2
import pytest
from PIL import Image

import deckgen
from deckgen.decks.catalog import NAMES
from tests.measuring import TENTH, blank_edges, ink, line_places, page_count
from tests.support import MM, pdf_pixels, pdf_texts, png_pixels, svg_pixels

EXAMPLES = Path(__file__).parents[2] / "docs" / "examples"
SIZES = dict(zip(NAMES, [64, 32, 128, 256, 16, 63, 7, 81, 9, 27, 27, 57, 7], strict=True))


@pytest.mark.parametrize("name", NAMES)
def test_every_deck_prints_with_no_flags(cli, monkeypatch, name):
    monkeypatch.setenv("LC_ALL", "en_GB.UTF-8")
    ran = cli("deck", name)
    path, summary = ran.out.splitlines()
    is_spot = "spot" in name
    sheets = -(-SIZES[name] // (6 if is_spot else 9))
    assert (ran.status, ran.err, Path(path)) == (0, "", Path("output", f"{name}.pdf"))
    assert re.match(rf"{SIZES[name]} cards on {sheets} sheets? of A4.*one-sided at actual", summary)
    assert page_count(path) == sheets + is_spot


def test_the_last_line_says_how_to_print(cli):
    ran = cli("deck", "set", "--paper", "letter", "--copies", 3, "--duplex", "short")
    assert ran.out.splitlines()[-1] == (
        "243 cards (3 copies, A to C) on 27 sheets of Letter. "
        "Print two-sided, flipping on the short edge, at actual size (100%)."
    )
    ran = cli("deck", "baby-set", "--back", "--duplex", "manual", "-o", "m.pdf")
    assert ran.out.splitlines()[:2] == ["m.pdf", "m-backs.pdf"] and "feed" in ran.out


def test_json_and_cards():
    deck = deckgen.deck("evenquads", only=["2 yellow circles"])
    attributes = {"number": 2, "color": "yellow", "shape": "circle"}
    assert json.loads(deck.files("x.json")["x.json"]) == {
        "format": 1,
        "deck": "evenquads",
        "cards": [{"code": "2-yellow-circle", "attributes": attributes}],
    }
    assert [card.attributes for card in deck.cards] == [attributes]
    assert list(deck.files()) == ["evenquads-reprint.pdf"]


def test_the_formats_show_the_same_sheet():
    deck = deckgen.deck("baby-set", paper="a4", duplex="fold", card_size="mini", dpi=254)
    png = png_pixels(deck.files("x.png")["x.png"])
    assert png.shape == (2970, 2100, 3)
    svg = svg_pixels(deck.files("x.svg")["x.svg"], 2100, 2970)
    blocks = [image.reshape(99, 30, 70, 30, 3).mean(axis=(1, 3)) for image in (png, svg)]
    assert abs(blocks[0] - blocks[1]).max() < 16


def test_the_same_seed_gives_the_same_bytes():
    first, again, other = (deckgen.deck("spot-it", order=2, seed=s).files() for s in "aab")
    assert first == again != other
    assert "same with any --seed" in deckgen.deck("set", seed=1).notes[0]


def test_each_writes_a_file_a_card_in_deck_order(cli, tmp_path):
    assert cli("deck", "baby-socks", "--each", "--back", "-o", "cards/c.png").status == 0
    codes = [card.code for card in deckgen.deck("baby-socks").cards]
    names = [f"c-{n:03}-{code}.png" for n, code in enumerate(codes, 1)] + ["c-back.png"]
    assert sorted(path.name for path in (tmp_path / "cards").iterdir()) == names
    pictures = [Image.open(tmp_path / "cards" / name) for name in names]
    assert {picture.size for picture in pictures} == {(750, 1050)}
    assert len({picture.tobytes() for picture in pictures}) == 8


def test_a_smaller_rerun_leaves_no_old_cards_but_a_reprint_keeps_them(cli, tmp_path):
    common = ("deck", "spot-it", "--each", "--dpi", 20, "-o", "s.png")
    cli(*common, "--order", 3)
    cli(*common, "--order", 2)
    cli(*common, "--order", 2, "--only", 4)
    expected = [*(f"s-00{n}-{n}.png" for n in range(1, 8)), "s-legend.png"]
    assert sorted(path.name for path in tmp_path.iterdir()) == expected


def test_an_old_cut_file_does_not_outlast_its_sheets(cli, tmp_path):
    cli("deck", "baby-quads", "--cut-file", "-o", "x.pdf")
    assert len(list(tmp_path.iterdir())) == 3
    cli("deck", "baby-quads", "--card-size", "mini", "-o", "x.pdf")
    assert [path.name for path in tmp_path.iterdir()] == ["x.pdf"]


def test_one_card_pages_carry_trim_and_bleed_boxes():
    deck = deckgen.deck("set", only=["0000"], each=True, bleed=3, marks="outline")
    (data,) = deck.files("x.pdf").values()
    with pypdfium2.PdfDocument(data) as pdf:
        trim, bleed = pdf[0].get_trimbox(fallback_ok=False), pdf[0].get_bleedbox(fallback_ok=False)
    assert np.divide(trim, MM) == pytest.approx([3, 3, 60.15, 91.9], abs=0.01)
    assert np.divide(bleed, MM) == pytest.approx([0, 0, 63.15, 94.9], abs=0.01)
    assert blank_edges(ink(data, 0, 20), 20) == pytest.approx([3] * 4, abs=TENTH)


@pytest.mark.parametrize(
    ("shop", "size", "pixels", "safe"),
    [
        ("gamecrafter", "poker", (825, 1125), 75),
        ("gamecrafter", "bridge", (750, 1125), 75),
        ("gamecrafter", "mini", (600, 825), 75),
        ("gamecrafter", "tarot", (900, 1500), 75),
        ("gamecrafter", "round-large", (1125, 1125), 75),
        ("makeplayingcards", "2.5x3.5in", (822, 1122), 72),
        ("makeplayingcards", "bridge", (747, 1122), 72),
        ("makeplayingcards", "mini", (597, 822), 72),
        ("makeplayingcards", "tarot", (897, 1497), 72),
    ],
)
def test_shop_files_have_the_shops_size_with_art_in_the_safe_zone(shop, size, pixels, safe):
    for deck, card in (("evenquads-256", "4-blue-square-wavy"), ("baby-spot-it", "1")):
        files = deckgen.deck(deck, shop=shop, card_size=size, only=[card]).files("x.png")
        face, back = (Image.open(BytesIO(files[name])) for name in files if name.endswith("png"))
        assert face.size == back.size == pixels
        assert face.info["dpi"] == pytest.approx((300, 300), abs=0.01)
        dark = 255 - np.array(face.convert("L"))
        assert blank_edges(dark, 1).min() >= safe - 1
        if size == "round-large":
            assert np.hypot(*(np.argwhere(dark > 8) - 562).T).max() <= 562.5 - safe + 1
        colors = np.array(back)
        assert len(np.unique(np.r_[colors[0], colors[-1], colors[:, 0]], axis=0)) == 1
        assert colors[0, 0].max() < 200


def test_a_proof_shows_every_card_with_its_trim_and_safe_lines():
    proof = deckgen.deck("baby-socks", shop="gamecrafter").files("x.png")["x-proof.pdf"]
    assert page_count(proof) == 8 and b"/TrimBox" in proof and b"/BleedBox" in proof
    across = line_places(ink(proof, 3, 20)[1500:1560].max(axis=0), 20)
    assert across == pytest.approx([3.175, 6.35, 63.5, 66.675], abs=TENTH)


def test_a_round_deck_gets_the_shops_round_size():
    files = deckgen.deck("baby-spot-it", shop="gamecrafter").files("x.png")
    assert Image.open(BytesIO(files["x-001-1.png"])).size == (1125, 1125)
    assert "x-legend.pdf" in files


def test_a_tabletop_deck_shows_each_card_in_the_slot_that_its_id_names():
    options = {"tabletop": True, "dpi": 50, "card_size": "2x3in"}
    deck = deckgen.deck("set", base_url="https://example.org/my%20cards", **options)
    files = deck.files("a b.png")
    (saved,) = json.loads(files["a b.json"])["ObjectStates"]
    assert saved["Name"] == "DeckCustom" and list(saved["CustomDeck"]) == ["1", "2"]
    assert saved["DeckIDs"] == [card["CardID"] for card in saved["ContainedObjects"]]
    singles = deckgen.deck("set", each=True, dpi=50, card_size="2x3in").files()
    for card, (name, single) in zip(saved["ContainedObjects"], singles.items(), strict=True):
        key, slot = divmod(card["CardID"], 100)
        sheet = saved["CustomDeck"][str(key)]
        assert sheet["BackIsHidden"] and sheet["NumWidth"] <= 10 and sheet["NumHeight"] <= 7
        folder, _, file = sheet["FaceURL"].rpartition("/")
        assert folder == "https://example.org/my%20cards" and card["Nickname"] in name
        assert unquote(sheet["BackURL"].rpartition("/")[2]) in files
        faces, (row, column) = png_pixels(files[unquote(file)]), divmod(slot, sheet["NumWidth"])
        assert faces.shape[:2] == (150 * sheet["NumHeight"], 100 * sheet["NumWidth"])
        cell = faces[150 * row : 150 * row + 150, 100 * column : 100 * column + 100]
        assert abs(cell.astype(int) - png_pixels(single)).mean() < 0.5


def test_tabletop_sheets_stay_within_4096_pixels_and_are_found_locally(cli, tmp_path):
    ran = cli("deck", "socks", "--tabletop", "--back", "evenquads", "-o", "té/x.json")
    (saved,) = json.loads((tmp_path / "té/x.json").read_bytes())["ObjectStates"]
    (sheet,) = saved["CustomDeck"].values()
    assert sheet["UniqueBack"] and "--base-url" in ran.err
    for key, name in (("FaceURL", "x-01.png"), ("BackURL", "x-backs-01.png")):
        assert sheet[key] == (tmp_path / "té" / name).as_uri()
        width, height = Image.open(tmp_path / "té" / name).size
        assert 3500 < max(width, height) <= 4096
        assert width % sheet["NumWidth"] == height % sheet["NumHeight"] == 0


def test_round_tabletop_cards_are_circles():
    files = deckgen.deck("baby-spot-it", tabletop=True, dpi=20).files("x.png")
    assert json.loads(files["x.json"])["ObjectStates"][0]["CustomDeck"]["1"]["Type"] == 4


def test_rules_cards_join_each_copy_and_get_its_back():
    plain, ruled = (
        deckgen.deck("baby-set", each=True, copies=2, back=True, with_rules=rules).files("x.pdf")
        for rules in (False, True)
    )
    added = sorted(ruled.keys() - plain.keys())
    assert added[:2] == ["x-010-rules-1-A.pdf", "x-010-rules-1-B.pdf"]
    assert "players" in pdf_texts(ruled[added[0]])[0]


def test_a_deck_file_prints_with_backs_and_a_box():
    path = EXAMPLES / "zoo-quads.toml"
    (sheets,) = deckgen.deck(path, back=True, paper="a4").files().values()
    assert page_count(sheets) == 2 * -(-len(deckgen.deck(path).cards) // 9)
    (box,) = deckgen.box(path, paper="a3").files().values()
    assert pdf_pixels(box, 30).std() > 20


def test_memory_grows_no_faster_than_the_copies():
    def peak(copies):
        tracemalloc.start()
        try:
            deckgen.deck("baby-quads", copies=copies, back=True).files()
            return tracemalloc.get_traced_memory()[1]
        finally:
            tracemalloc.stop()

    peak(2)
    assert peak(60) < 10 * peak(6)


@pytest.mark.parametrize(
    ("arguments", "advice"),
    [
        ("deck evenqauds", "Did you mean 'evenquads'"),
        ("deck set --card-size 250x300mm --paper a4", "--paper tabloid or a3"),
        ("deck set --card-size 900x900", "--paper 912x912mm"),
        ("deck set --card-size 2x3", "2.5x3.5in"),
        ("deck set --card-size pokr", "Did you mean 'poker'"),
        ("deck set --paper a4 --margin 90", "--margin 76mm or less"),
        ("deck set --paper a4 --bleed 80", "--bleed 70mm or less"),
        ("deck set --paper a4 --card-size 150x200 --duplex fold", "and its back"),
        ("deck set --bleed=-1", "0 or more"),
        ("deck set --gutter wide", "like 3mm"),
        ("deck set --each --bleed 60", "25"),
        ("deck set --corner-radius 20", "14mm or less"),
        ("deck spot-it --corner-radius 2", "round cards"),
        ("deck spot-it --marks ticks", "--marks outline"),
        ("deck spot-it --vectors", "evenquads"),
        ("deck spot-it --only 58", "1 to 57"),
        ("deck spot-it --only 3 3", "twice"),
        ("deck set --only 0000 1-green-empty-oval", "twice"),
        ("deck set --only 0000 --with-rules", "--with-rules"),
        ("deck set --no-legend", "has none"),
        ("deck set --back socks", "needs evenquads"),
        ("deck evenquads-128 --back socks", "needs evenquads"),
        ("deck evenquads --back evenquads", "needs socks"),
        ("deck --back set", "deckgen deck set --back"),
        ("deck set --back patern", "Did you mean 'pattern'"),
        ("deck set --back nowhere.png", "nowhere.png"),
        ("deck set --back-offset 1,1", "Add --back"),
        ("deck set --back --back-offset 1", "like 1.5,-0.5mm"),
        ("deck set --back --back-offset 40,0", "deckgen calibrate"),
        ("deck set --duplex fold --back-offset 1,1", "one side"),
        ("deck set --duplex fold --cut-file", "--cut-file"),
        ("deck set --copies 0", "at least 1"),
        ("deck evenquads-256 --copies 400", "50,000"),
        ("deck evenquads-256 --copies 100 --each", "20,000"),
        ("deck set --copy-letter 7", "A to Z"),
        ("deck set --each --duplex long", "--each"),
        ("deck set --one-per-page --margin 9", "--one-per-page"),
        ("deck set --one-per-page --shop gamecrafter", "--shop"),
        ("deck set --one-per-page -o x.png", ".pdf"),
        ("deck set --each --marks ticks", "--marks outline"),
        ("deck set --each --paper a4", "no sheets"),
        (
            "deck set --shop gamecrafter --card-size trading",
            "poker, bridge, mini, tarot or round-large",
        ),
        ("deck spot-it --shop makeplayingcards", "--card-size poker"),
        ("deck set --shop gamecrafter --bleed 2 --dpi 600", "--bleed and --dpi"),
        ("deck set --shop gamecrafter --tabletop", "--tabletop"),
        ("deck set --tabletop -o x.pdf", ".png or .json"),
        ("deck set --tabletop --base-url example.org", "https://"),
        ("deck set --base-url https://example.org", "--tabletop"),
        ("box evenquads-256 --paper a4", "--paper tabloid or a3"),
        ("box set --thickness 25", "0.3mm"),
        ("box set --card-size 1500x1500", "smaller --card-size"),
        ("calibrate --paper 148x210", "--paper a4"),
        ("calibrate -o x.json", ".pdf"),
    ],
)
def test_refusals_say_what_would_work_and_write_nothing(cli, tmp_path, arguments, advice):
    ran = cli(*arguments.split())
    assert (ran.status, ran.out) == (2, "")
    assert advice in ran.err and len(ran.err) < 420
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("option", ["margin", "bleed"])
def test_the_most_that_a_refusal_offers_works(option):
    with pytest.raises(deckgen.OptionError) as refusal:
        deckgen.deck("set", paper="a4", **{option: 95})
    assert refusal.value.option == option
    most = re.search(r"(\S+) or less", str(refusal.value))[1]
    assert "81 sheets" in deckgen.deck("set", paper="a4", **{option: most}).summary


def test_one_per_page_is_one_pdf_with_each_back_after_its_front():
    options = {"back": "socks", "bleed": "3mm"}
    (data,) = deckgen.deck("baby-quads", one_per_page=True, **options).files().values()
    singles = deckgen.deck("baby-quads", each=True, **options).files("x.pdf").values()
    with pypdfium2.PdfDocument(data) as pdf:
        assert len(pdf) == len(singles) == 32
        for page in pdf:
            assert np.array(page.get_trimbox()) / MM == pytest.approx([3, 3, 66.5, 91.9], abs=0.01)
            assert np.array(page.get_bleedbox()) / MM == pytest.approx([0, 0, 69.5, 94.9], abs=0.01)
    for page, single in enumerate(singles):
        assert np.array_equal(ink(data, page, 1), ink(single, 0, 1))


@pytest.mark.parametrize("command", ["deck", "box"])
def test_json_comes_alone_and_with_no_advice_on_printing(cli, command):
    assert cli(command, "set", "--cut-file", "-o", "x.json").out == "x.json\n"


def test_a_shops_larger_round_cards_come_with_the_size_of_their_box():
    (note, _) = deckgen.deck("spot-it", order=2, shop="gamecrafter").notes
    size = re.search(r"box, give --card-size ([a-z-]+)", note)[1]
    assert min(deckgen.box("spot-it", order=2, card_size=size).size[:2]) > 88.9


@pytest.mark.parametrize("paper", ["a4", "letter"])
def test_the_credit_on_a_sheet_is_large_enough_to_read(paper):
    (data,) = deckgen.deck("spot-it", order=2, paper=paper).files().values()
    with pypdfium2.PdfDocument(data) as pdf:
        text = pdf[0].get_textpage()
        start, _ = text.search("OpenMoji", match_case=True).get_next()
        left, bottom, right, top = text.get_charbox(start)
    # A capital O of 6 pt type is 4 pt high.
    assert max(right - left, top - bottom) > 4
