"""Forms, previews and downloads, through the routes."""

import dataclasses
import json
from contextlib import suppress
from typing import Annotated
from urllib.parse import urljoin

import pytest
from hypothesis import given
from hypothesis import strategies as st

import deckgen
from deckgen import commands
from deckgen.commands.calibrate import CalibrateOptions
from deckgen.decks import catalog
from deckgen.engine import registry
from deckgen.errors import DeckgenError
from deckgen.games.catalog import GAMES
from deckgen.options import Option
from deckgen.studio.calls import COMMANDS, Call, offered_fields
from deckgen.studio.form_state import form_state
from deckgen.studio.forms import controls
from deckgen.studio.uploads import Uploads
from tests.studio.helpers import parsed, unpacked, visit, written
from tests.support import FACTS, pdf_pixels, png_pixels


def parts(page):
    return {part["name"]: part for part in json.loads(page["parts"].attributes["data-parts"])}


def test_the_gallery_has_everything_that_list_has(client):
    page = visit(client, "/")
    links = {link.attributes["href"] for link in page.all("a")}
    starts = {"decks": "deck?deck", "puzzles": "puzzle?kind", "books": "book?book"}
    for topic, start in (starts | {"games": "rules?game"}).items():
        assert {f"{start}={row['name']}" for row in deckgen.list(topic)[topic]} <= links
    assert all(image.attributes["loading"] == "lazy" for image in page["main"].all("img"))


@pytest.mark.parametrize(
    "tile", ["deck/set", "deck/own", "puzzle/find", "book/starter", "rules/socks", "more/box"]
)
def test_thumbnails_are_drawn(client, tile):
    pixels = png_pixels(client.get(f"/thumbnails/{tile}.png").data).astype(int)
    is_colored = pixels.max(axis=2) - pixels.min(axis=2) > 80
    assert is_colored.mean() > 0.005


def test_a_new_option_appears_by_itself(client, monkeypatch):
    @dataclasses.dataclass(frozen=True, kw_only=True)
    class Newer(CalibrateOptions):
        ruler_count: Annotated[int, Option("How many rulers.", least=1)] = 2

    monkeypatch.setattr(commands.load("calibrate"), "options", Newer)
    page = visit(client, "/calibrate?ruler-count=0")
    assert "How many rulers." in page["more-options"].text
    assert page.error("ruler-count") == "“Ruler count” must be at least 1, not 0."
    assert "open" in page["more-options"].attributes


@pytest.mark.parametrize(
    ("address", "shown", "hidden"),
    [
        ("/deck?deck=set", {"vectors", "back"}, {"order", "pictures", "rule", "colors", "seed"}),
        ("/deck?deck=socks", {"rule", "empty-card"}, {"colors", "words"}),
        ("/deck?deck=evenquads-32", {"colors"}, {"rule", "empty-card"}),
        ("/deck?deck=spot-it&order=2", {"pictures", "words", "keep"}, {"rule", "vectors", "crop"}),
        ("/puzzle?kind=find", {"cards", "answers", "roster"}, {"task", "moves", "match-size"}),
        ("/puzzle?kind=find&deck=socks", {"match-size"}, {"name-column", "pick"}),
        ("/deck?deck=set&tabletop=yes", {"base-url"}, {"margin", "duplex", "copies", "paper"}),
        ("/facts?deck=spot-it", {"order"}, {"pile"}),
        ("/rules?game=tower", {"as-cards", "order"}, {"card-size", "rule"}),
        ("/book?book=starter&variants=2", {"per-student"}, {"deck", "count", "name-column"}),
        ("/puzzle?kind=noquad", {"task"}, {"moves"}),
        ("/puzzle?kind=slide", {"moves", "broken-diagonals"}, {"answers", "task"}),
    ],
)
def test_only_the_options_that_apply_are_shown(client, address, shown, hidden):
    options = visit(client, address).options
    assert shown <= options
    assert not hidden & options


@pytest.mark.parametrize("kind", registry.names())
def test_each_kind_opens_ready_to_download(client, kind):
    page = visit(client, f"/puzzle?kind={kind}")
    assert {"main", "key"} <= set(parts(page))
    assert page.command[:3] == ["deckgen", "puzzle", kind]


def test_only_counts_that_exist_are_offered(client):
    page = visit(client, "/puzzle?cards=8")
    counts = FACTS["evenquads"]["attainable_quad_counts_by_deck_size_then_cards"]["64"]["8"]
    assert page.choices("answers") == ["", *map(str, counts)]
    assert "spot-it" not in page.choices("deck")


@pytest.mark.parametrize("deck", catalog.ATTRIBUTE_DECKS)
def test_just_the_backs_that_work_are_offered(uploads, deck):
    working = []
    for back in offered_fields("deck")["back"].built_in:
        with suppress(DeckgenError):
            deckgen.deck(deck, back=back)
            working.append(back)
    assert list(form_state(Call.read("deck", [("deck", deck)], uploads)).scope["back"]) == working


def test_a_refusal_is_beside_its_field_in_the_commands_words(client, cli):
    page = visit(client, "/puzzle?cards=8&answers=4")
    ran = cli("puzzle", "--cards", 8, "--answers", 4)
    assert ran.err == f"Error: {page.error('answers')}\n"
    assert page["option-answers"].attributes["aria-invalid"] == "true"
    assert not any("href" in link.attributes for link in page["downloads"].all("a"))


@pytest.mark.parametrize(
    "address",
    [
        "/facts?deck=spot-it&order=2&pile=3",
        "/rules?game=tower&card-size=mini",
        "/deck?deck=baby-set&each=yes&paper=a4&margin=9mm",
    ],
)
def test_a_stale_value_does_not_block_the_download(client, address):
    assert any("href" in link.attributes for link in visit(client, address)["downloads"].all("a"))


@pytest.mark.parametrize(
    ("address", "said"),
    [
        ("/deck?deck=set&card-size=300x400mm", "smaller “Card size” or “Margin”, or “Paper: "),
        ("/deck?deck=spot-it&order=2&keep=9", "so “Keep” takes 2 to 7, not 9."),
        ("/deck?deck=spot-it&symbols=music", "another group to “Symbols”, or “Fill”."),
        ("/deck?deck=baby-set&tabletop=yes", "the pictures of “Tabletop”."),
        ("/box?deck=set&cards=900", "split the deck with “Cards: "),
    ],
)
def test_refusals_notes_and_help_call_options_by_their_labels(client, address, said):
    text = visit(client, address)["main"].text
    assert said in text


def test_other_values_give_way_to_an_edit(client):
    address = "/puzzle?seed=1&cards=8&answers=4"
    assert visit(client, address, edited="cards").address == "puzzle?seed=1&cards=8"
    assert visit(client, address, edited="answers").error("answers")
    assert (
        visit(client, "/deck?deck=baby-set&order=3", edited="deck").address == "deck?deck=baby-set"
    )


def test_a_fresh_seed_is_fixed_in_the_address_and_the_command(client):
    first, second = (client.get("/puzzle").headers["Location"] for _ in range(2))
    assert first != second
    assert client.get(first).status_code == 200
    command = visit(client, first).command
    assert f"seed={command[command.index('--seed') + 1]}" in first


@pytest.mark.parametrize(
    ("address", "format"),
    [
        ("/puzzle?count=2&hints=yes&codes=no&title=Ann's+$5+%22quiz%22+é&seed=-1", "pdf"),
        ("/puzzle?deck=set&theme=mono", "svg"),
        ("/puzzle?from=1+red+square&from=2-y-c&from=3-g-sp&from=4-b-i&from=1-r-c", "html"),
        ("/deck?deck=evenquads-32&colors=red,+blue&back=pattern&duplex=manual", "pdf"),
        ("/deck?deck=spot-it&order=2&symbols=animals&symbols=food&legend=no", "pdf"),
        ("/deck?deck=baby-socks&each=yes&dpi=30", "png"),
        ("/rules?game=quad-lists", "json"),
        ("/book?book=starter&booklet=yes", "pdf"),
        ("/show?cards=1-r-sq&cards=2-y-c&labels=yes", "svg"),
        ("/facts?deck=baby-set", "pdf"),
    ],
)
def test_a_download_has_the_bytes_of_the_command_shown(client, cli, tmp_path, address, format):
    page = visit(client, address)
    (link,) = (a for a in page["downloads"].all("a") if format.upper() in a.text.split())
    response = client.get(link.attributes["href"])
    name = response.headers["Content-Disposition"].partition("filename=")[2]
    *command, output = page.command[1:]
    assert cli(*command, f"{output.rpartition('.')[0]}.{format}").status == 0
    files = written(tmp_path)
    assert unpacked(name, response.data) == files
    assert name.endswith(".zip") == (len(files) > 1)
    assert name.endswith(".zip") or "ZIP" not in link.text


def test_the_preview_is_the_page_that_prints(client):
    page = visit(client, "/puzzle?count=7&seed=1&paper=a4")
    sheet, key = deckgen.puzzle(count=7, seed="1", paper="a4").files().values()
    for name, pdf in (("main", sheet), ("key", key)):
        shown = png_pixels(client.get(parts(page)[name]["address"].replace("PAGE", "2-small")).data)
        height, width, _ = shown.shape
        pages = [pdf_pixels(pdf, 800 / 297 * 25.4, n)[:height, :width] for n in (0, 1)]
        other, same = (abs(shown.astype(int) - printed).mean() for printed in pages)
        assert same < other / 2


@pytest.mark.parametrize(
    ("address", "status"),
    [
        ("/calibrate/pages/main/9-small.png", 404),
        ("/calibrate/pages/key/1-small.png", 404),
        ("/calibrate/download.exe", 400),
        ("/solve/download.pdf", 404),
        ("/thumbnails/deck/none.png", 404),
        ("/deck/download.pdf?deck=set&order=3", 400),
    ],
)
def test_what_is_not_there_is_refused(client, address, status):
    assert client.get(address).status_code == status


_TEXTS = st.text(max_size=12) | st.sampled_from(
    [
        "0",
        "3",
        "9",
        "40",
        "-1",
        "yes",
        "any",
        "socks",
        "spot-it",
        "quad",
        "noquad",
        "build",
        "9" * 50,
    ]
)


@given(st.data())
def test_any_address_gives_a_form_or_a_refusal(tmp_path_factory, data):
    command = data.draw(st.sampled_from(COMMANDS))
    keys = st.sampled_from([field.key for field in offered_fields(command).values()])
    query = data.draw(st.lists(st.tuples(keys, _TEXTS), max_size=5))
    call = Call.read(command, query, Uploads(tmp_path_factory.getbasetemp()))
    state = form_state(call)
    assert {control.name for control in controls(state)} >= set(dict(state.call.items))
    assert form_state(state.call).call == state.call
    with suppress(DeckgenError):
        assert state.call.command_line().startswith(f"deckgen {command}")


@pytest.mark.parametrize("game", GAMES)
def test_just_the_decks_that_a_game_works_with_are_offered(uploads, game):
    working = []
    for deck in catalog.NAMES:
        with suppress(DeckgenError):
            deckgen.rules(game, deck=deck, order=4 if deck == "spot-it" else None)
            working.append(deck)
    assert list(form_state(Call.read("rules", [("game", game)], uploads)).scope["deck"]) == working


@pytest.mark.parametrize(
    ("address", "key", "offered"),
    [
        ("/deck?deck=baby-spot-it", "marks", ["outline", "none"]),
        ("/deck?deck=baby-set&card-size=60mm", "marks", ["outline", "none"]),
        (
            "/deck?deck=baby-spot-it&card-size=square",
            "marks",
            ["ticks", "lines", "outline", "none"],
        ),
        ("/show?deck=baby-spot-it", "layout", ["row", "fano"]),
        ("/show?deck=baby-quads", "layout", ["row", "grid", "square"]),
    ],
)
def test_a_choice_that_the_cards_rule_out_is_not_offered(client, address, key, offered):
    assert visit(client, address).choices(key) == ["", *offered]


def test_a_value_is_not_set_aside_for_one_that_is_itself_set_aside(uploads):
    query = [("seed", "kept"), ("from", "000000"), ("variants", "2")]
    state = form_state(given := Call.read("puzzle", query, uploads), ["from_", "variants"])
    assert dict(state.call.items) == {"seed": "kept", "variants": "2"}
    assert state.given == given


def test_a_tabletop_deck_with_no_address_warns_that_the_command_differs(client):
    address = "/deck?deck=baby-set&tabletop=yes"
    assert "its JSON file differs" in visit(client, address)["facts"].text
    assert (
        "differs" not in visit(client, f"{address}&base-url=https://example.org/a/")["facts"].text
    )


def test_every_address_on_a_page_stays_in_the_studios_folder(client):
    for path in ("/", "/deck?deck=baby-set", "/solve", "/check", "/nothing/here"):
        page = parsed(client.get(path, base_url="http://localhost/games/").text)
        found = [e.attributes.get(name, "") for e in page.all() for name in ("href", "src")]
        joined = [urljoin(f"/games{path}", address) for address in found if address]
        assert len(joined) > 8
        assert all(address.startswith("/games/") for address in joined), path
