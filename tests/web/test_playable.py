"""The file that `-o FILE.html` writes. test_page.py and test_answering.py play it."""

import json
import re
from importlib.resources import files

import pytest

import deckgen
from tests.studio.helpers import parsed
from tests.support import pdf_texts
from tests.web.playing import TASKS, dealt, games, html_of

BOOKS = [f.name[:-5] for f in files("deckgen.recipes").iterdir() if f.name.endswith(".toml")]


def cards_of(page):
    return [e for e in page.all() if "card" in e.attributes.get("class", "").split()]


@pytest.mark.parametrize("name", TASKS)
def test_every_card_is_named_and_drawn(name):
    puzzle, html = dealt(name)
    page = parsed(html)
    names = [card.attributes["aria-label"] for card in cards_of(page.all("article")[0])]
    for figure in puzzle.question().figures:
        for cell in figure.cells if figure.arrangement != "grid" else ():
            if cell.card is not None and cell.shown == "face":
                spoken = deckgen.wording.built_in().say(figure.deck.spoken(cell.card))
                assert any(spoken in name for name in names)
    drawn = {f"#{image.attributes['id']}" for image in page.all("image")}
    assert {use.attributes["href"] for use in page.all("use")} <= drawn


@pytest.mark.parametrize("name", [name for name in BOOKS if name != "puzzle-book"])
def test_a_book_has_its_puzzles_in_order(name):
    book = deckgen.book(name, seed="1")
    page = parsed(html_of(book))
    assert page.all("h1")[0].text == book.title
    codes = [p.text for p in page.all("p", **{"class": "soft code"})]
    assert len(page.all("article")) == len(book.puzzles)
    assert codes in ([], [puzzle.code for puzzle in book.puzzles])


def test_a_games_examples_show_the_symbol_that_is_called():
    page = parsed(html_of(deckgen.book("projective-planes", seed="1")))
    (wrong_call,) = (step for step in page.all("li") if "The crossed-out symbol" in step.text)
    assert cards_of(wrong_call)[-1].attributes["class"] == "card symbol crossed"


@pytest.mark.parametrize("theme", ["classic", "mono"])
def test_the_starter_book_is_under_a_megabyte(theme):
    assert len(html_of(deckgen.book("starter", theme=theme, seed="2")).encode()) < 1_000_000


def test_a_books_text_stays_text_and_the_leaders_notes_stay_out(tmp_path):
    recipe = tmp_path / "mine.toml"
    recipe.write_text(
        'title = "Mine"\n[[section]]\ntitle = "<i>One</i>"\nnotes = "For the leader"\n'
        'text = "</script>{{ 7*7 }} & more"\n',
        "utf-8",
    )
    html = html_of(deckgen.book(recipe))
    (main,) = parsed(html).all("main")
    assert [e.text for e in main.all() if e.tag in ("h2", "p")] == [
        "<i>One</i>",
        "</script>{{ 7*7 }} & more",
    ]
    assert "For the leader" not in html


def test_it_is_one_file_that_loads_nothing_and_says_that_it_holds_its_answers(cli, tmp_path):
    title = "</title></script><b>{{7*7}}"
    assert cli("puzzle", "--title", title, "--theme", "mono", "-o", "a.html").status == 0
    (file,) = tmp_path.iterdir()
    html = file.read_text("utf-8")
    page = parsed(html)
    assert page.all("h1")[0].text == title
    assert "holds its answers" in page.all("footer")[0].text
    links = [
        e.attributes[key] for e in page.all() for key in ("href", "src") if key in e.attributes
    ]
    assert all(to.startswith(("#", "data:")) for to in links)
    assert not re.search(r"\b(red|green|blue|yellow)\b", json.dumps(games(html)))


def test_a_code_gives_the_page_again_and_codes_can_be_left_off():
    result = deckgen.puzzle(seed="1")
    code = result.puzzles[0].code
    assert html_of(deckgen.check(code)) == html_of(result)
    assert code in html_of(result)
    assert code not in html_of(deckgen.puzzle(seed="1", codes=False))


def test_its_wording_can_be_changed(tmp_path):
    (tmp_path / "play.j2").write_text("{% block reveal %}Les <réponses>{% endblock %}", "utf-8")
    assert "Les &lt;réponses&gt;" in html_of(deckgen.puzzle(templates=tmp_path))


@pytest.mark.parametrize(
    ("arguments", "why"),
    [
        (["puzzle", "find", "--cards", 16, "--count", 60], "fewer puzzles"),
        (["puzzle", "find", "--variants", 2], ".pdf"),
        (["book", "starter", "--variants", 2], ".pdf"),
    ],
)
def test_what_cannot_be_played_is_refused(cli, tmp_path, arguments, why):
    ran = cli(*arguments, "-o", "a.html")
    assert ran.status == 2
    assert why in ran.err
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    ("kind", "words"),
    [("find", "Write the letters"), ("origin", "Write the letters"), ("complete", "Draw it")],
)
def test_only_paper_asks_for_writing(kind, words):
    result = deckgen.puzzle(kind, seed="1")
    assert words not in html_of(result)
    assert words in pdf_texts(result.files("p.pdf")["p.pdf"])[0]
