"""The page that `-o FILE.html` writes. tests/studio/test_browser.py plays it."""

import json
import re
from itertools import combinations

import pytest

import deckgen
from deckgen.decks.catalog import attribute_deck
from deckgen.engine import registry
from deckgen.web.playable import is_playable
from tests.studio.helpers import parsed
from tests.support import is_match, is_quad, is_set, pdf_texts

TASKS = dict.fromkeys((t.kind, t.task) for k in registry.kinds() for t in k.tasks if is_playable(t))


def page_of(result):
    (html,) = result.files("page.html").values()
    return html.decode()


def games(html):
    return [json.loads(section.attributes["data-game"]) for section in parsed(html).all("section")]


@pytest.mark.parametrize(
    ("deck", "size", "fits"),
    [("evenquads", 4, is_quad), ("set", 3, is_set), ("socks", 3, is_match)],
)
def test_every_choice_has_the_right_verdict(deck, size, fits):
    result = deckgen.puzzle(deck=deck, count=2, seed="1")
    for puzzle, game in zip(result.puzzles, games(page_of(result)), strict=True):
        for cards in combinations(puzzle.cards, size):
            choice = " ".join(card.label for card in cards)
            is_right = fits([card.attributes for card in cards])
            assert (choice in game["right"], choice in game["wrong"]) == (is_right, not is_right)


@pytest.mark.parametrize(("kind", "task"), TASKS)
def test_each_kind_that_is_answered_by_cards_can_be_solved(kind, task):
    named = registry.kind_named(kind)
    easiest = registry.levels(named, attribute_deck(named.deck), task)[0]
    result = deckgen.puzzle(kind, task=task, difficulty=easiest, seed="1")
    (game,) = games(page_of(result))
    assert {" ".join(sorted(answer)) for answer in result.puzzles[0].answers} <= set(game["right"])
    assert game["wrong"]
    assert game["hints"]


def test_it_is_one_file_that_loads_nothing_and_says_that_it_holds_its_answers(cli, tmp_path):
    title = "</title></script><b>{{7*7}}"
    assert cli("puzzle", "--title", title, "--theme", "mono", "-o", "a.html").status == 0
    (file,) = tmp_path.iterdir()
    html = file.read_text("utf-8")
    page = parsed(html)
    assert page.all("h1")[0].text == title
    assert "holds its answers" in page.all("footer")[0].text
    assert all(to.startswith(("#", "data:")) for to in re.findall(r'(?:href|src)="(.*?)"', html))
    assert not re.search(r"\b(red|green|blue|yellow)\b", json.dumps(games(html)))


def test_a_code_gives_the_page_again_and_codes_can_be_left_off():
    result = deckgen.puzzle(seed="1")
    code = result.puzzles[0].code
    assert page_of(deckgen.check(code)) == page_of(result)
    assert code in page_of(result)
    assert code not in page_of(deckgen.puzzle(seed="1", codes=False))


def test_its_wording_can_be_changed(tmp_path):
    (tmp_path / "play.j2").write_text("{% block reveal %}Les <réponses>{% endblock %}", "utf-8")
    assert "Les &lt;réponses&gt;" in page_of(deckgen.puzzle(templates=tmp_path))


@pytest.mark.parametrize(
    ("arguments", "why"),
    [
        (["missing"], "noquad --task remove"),
        (["find", "--cards", 16, "--count", 60], "fewer puzzles"),
        (["find", "--variants", 2], ".pdf"),
    ],
)
def test_what_cannot_be_played_is_refused(cli, tmp_path, arguments, why):
    ran = cli("puzzle", *arguments, "-o", "a.html")
    assert ran.status == 2
    assert why in ran.err
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("kind", ["find", "origin"])
def test_only_paper_asks_for_writing(kind):
    result = deckgen.puzzle(kind, seed="1")
    assert "Write the letters" not in page_of(result)
    assert "Write the letters" in " ".join(pdf_texts(result.files("p.pdf")["p.pdf"])[0].split())
