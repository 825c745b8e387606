"""The page to play in Chromium: its verdicts, its memory, and who can use it."""

import json
from itertools import combinations

import pytest

import deckgen
from deckgen import wording
from deckgen.commands.check import CheckOptions, open_puzzle
from deckgen.engine import registry
from deckgen.pages.look import Look
from tests.studio.helpers import parsed
from tests.support import is_match, is_quad, is_set
from tests.web.playing import TASKS, attempts, dealt, games, html_of, selectors, solution

expect = pytest.importorskip("playwright.sync_api", reason="Playwright is not installed").expect

_JUDGE = (wording.folder() / "studio/static/judge.js").read_text("utf-8").replace("export ", "")


def judged(page, html, tried, number=0):
    script = f"([game, way, tried]) => {{ {_JUDGE}; return tried.map((v) => judge(game, way, v)) }}"
    return page.evaluate(script, [games(html)[number], board_of(html)["way"], tried])


def board_of(html):
    return json.loads(parsed(html).all("div", **{"class": "table"})[0].attributes["data-board"])


def opened(page, tmp_path, html):
    (file := tmp_path / "play.html").write_text(html, "utf-8")
    page.goto(file.as_uri())


def give(within, puzzle, values):
    for selector in selectors(puzzle, values):
        within.locator(selector).click()


def violations(page):
    axe = pytest.importorskip(
        "axe_playwright_python.sync_playwright", reason="axe is not installed"
    )
    found = axe.Axe().run(page).response["violations"]
    return [(each["id"], each["nodes"][0]["html"][:200]) for each in found]


@pytest.mark.parametrize("name", TASKS)
def test_its_verdicts_are_the_engines(page, name):
    puzzle, html = dealt(name)
    board, (game,) = board_of(html), games(html)
    tried = attempts(puzzle, game["values"], board["way"], board["size"])
    joiner = "" if board["way"] == "spell" else ","
    engines = [puzzle.check_one(joiner.join(values)) for values in tried]
    assert {verdict.right for verdict in engines} == {True, False}
    for values, ours, theirs in zip(tried, judged(page, html, tried), engines, strict=True):
        assert ours["right"] == theirs.right, values
        if "lines" in game:
            assert str(theirs).startswith(ours["reason"].rstrip("."))


@pytest.mark.parametrize("name", ["noquad-build", "build-set", "partition"])
def test_right_answers_that_the_key_does_not_list_are_accepted(page, name):
    options = {"noquad-build": {"given": 4, "cards": 6}, "partition": {"difficulty": "hard"}}
    result = deckgen.puzzle(**TASKS[name], **options.get(name, {}), count=1, seed="1")
    puzzle, html = registry.from_code(result.puzzles[0].code), html_of(result)
    tried = attempts(puzzle, games(html)[0]["values"], "pick", puzzle.response.size, 400)
    listed = set(map(frozenset, tried[: len(puzzle.answers)]))
    others = [v for v in tried if frozenset(v) not in listed and puzzle.check_one(v)]
    assert others
    assert all(verdict["right"] for verdict in judged(page, html, others))


@pytest.mark.parametrize(
    ("deck", "size", "fits"),
    [("evenquads", 4, is_quad), ("set", 3, is_set), ("socks", 3, is_match)],
)
def test_every_choice_is_judged_by_the_worded_rule(page, deck, size, fits):
    result = deckgen.puzzle(deck=deck, count=2, seed="1")
    choices = list(combinations(result.puzzles[1].cards, size))
    verdicts = judged(page, html_of(result), [[c.label for c in cards] for cards in choices], 1)
    assert [v["right"] for v in verdicts] == [fits([c.attributes for c in cs]) for cs in choices]


def test_a_card_of_a_large_deck_is_chosen_an_attribute_at_a_time(page, tmp_path):
    shapes, colors = ("star", "heart", "circle"), ("red", "blue", "green")
    items = (f'{{name = "{c} {s}", shape = "{s}", color = "{c}"}}' for s in shapes for c in colors)
    (deck := tmp_path / "charms.toml").write_text(f"items = [{', '.join(items)}]", "utf-8")
    result = deckgen.puzzle("complete", deck=deck, count=1, seed="1")
    options = CheckOptions(result.puzzles[0].code, deck=deck)
    puzzle = open_puzzle(options, Look())
    opened(page, tmp_path, html_of(result))
    for row, digit in enumerate(puzzle.deck.vector(puzzle.wanted)):
        page.locator(f'[data-row="{row}"] [value="{digit}"]').click()
    expect(page.get_by_role("status")).to_contain_text("Solved!")


def test_a_reload_keeps_answers_hints_and_notes_until_they_are_cleared(page, tmp_path):
    book = deckgen.book("starter", seed="1")
    opened(page, tmp_path, html_of(book))
    puzzles = [registry.from_code(puzzle.code) for puzzle in book.puzzles]
    number = next(n for n, p in enumerate(puzzles) if len(solution(p)) > 1)
    first, hunt = page.locator(".puzzle").first, page.locator(".puzzle").nth(number)
    found, begun = solution(puzzles[number])[:2]
    give(first, puzzles[0], solution(puzzles[0])[0])
    give(hunt, puzzles[number], [*found, *begun[:2]])
    hunt.get_by_role("button", name="Hint").click()
    page.get_by_label("Your notes").fill("Cross off pairs")
    page.reload()
    expect(first.get_by_role("status")).to_contain_text("Solved!")
    expect(page.locator("#progress")).to_have_text(f"1 of {len(puzzles)} solved")
    expect(hunt.locator(".hints > li:visible")).to_have_count(1)
    expect(page.get_by_label("Your notes")).to_have_value("Cross off pairs")
    give(hunt, puzzles[number], begun[2:])
    expect(hunt.locator(".tally")).to_contain_text("2 of")
    page.on("dialog", lambda asked: asked.accept())
    page.get_by_role("button", name="Start the whole page again").click()
    page.reload()
    expect(page.locator("#progress")).to_have_text(f"0 of {len(puzzles)} solved")
    expect(page.get_by_label("Your notes")).to_have_value("")


def test_it_plays_where_the_browser_refuses_storage(page, tmp_path):
    page.add_init_script("Object.defineProperty(window, 'localStorage', {get() { throw 1 }})")
    puzzle, html = dealt("complete")
    opened(page, tmp_path, html)
    give(page, puzzle, solution(puzzle)[0])
    expect(page.get_by_role("status")).to_contain_text("Solved!")


def test_answers_are_shown_but_not_counted_and_a_remote_turns_to_the_next(page, tmp_path):
    result = deckgen.puzzle(cards=9, answers=4, count=2, seed="1")
    opened(page, tmp_path, html_of(result))
    first, answers = page.locator(".puzzle").first, result.puzzles[0].answers
    first.get_by_role("button", name="Show the answers").click()
    first.get_by_role("button", name=" ".join(answers[-1])).click()
    expect(first.locator(".answers li")).to_have_count(4)
    expect(first.locator("[aria-pressed=true]")).to_have_text(answers[-1])
    expect(first.locator(".tally")).to_have_text("0 of 4 found")
    page.keyboard.press("PageDown")
    expect(page.get_by_role("heading", name="Puzzle 2 of 2")).to_be_focused()
    expect(page.locator(".board").last).to_be_in_viewport(ratio=1)


@pytest.fixture(scope="module")
def every_task(tmp_path_factory):
    """A book with a puzzle of each task."""
    lines = ['title = "All"']
    for name, task in TASKS.items():
        keys = {"title": name, "count": 1, "puzzle": task["kind"], **task, "kind": None}
        lines += ["[[section]]"]
        lines += [f"{key.replace('_', '-')} = {json.dumps(v)}" for key, v in keys.items() if v]
    recipe = tmp_path_factory.mktemp("book") / "all.toml"
    recipe.write_text("\n".join(lines), "utf-8")
    return html_of(deckgen.book(recipe, seed="1"))


def test_axe_finds_no_violation_in_any_task_or_state(page, tmp_path, every_task):
    opened(page, tmp_path, every_task)
    page.evaluate(
        """() => document.querySelectorAll(".puzzle").forEach((puzzle, number) => {
          const all = (selector) => [...puzzle.querySelectorAll(selector)];
          all(".table button[value]").slice(0, 4).forEach((button) => button.click());
          for (const _ of all(".hints > li")) all("[data-do=hint]")[0].click();
          if (number % 2) all("[data-do=reveal]")[0].click();
        })"""
    )
    assert violations(page) == []


@pytest.mark.parametrize("name", ["starter", "worksheet"])
def test_axe_finds_no_violation_in_a_book_or_a_worksheet(page, tmp_path, name):
    html = dealt("judge")[1] if name == "worksheet" else html_of(deckgen.book(name, seed="1"))
    opened(page, tmp_path, html)
    assert violations(page) == []


@pytest.mark.parametrize("direction", ["ltr", "rtl"])
def test_nothing_overflows_a_phone_with_large_text(page, tmp_path, every_task, direction):
    page.set_viewport_size({"width": 340, "height": 640})
    large = f'<html dir="{direction}" style="font-size: 150%" '
    opened(page, tmp_path, every_task.replace("<html ", large, 1))
    page.evaluate("document.querySelectorAll('.aids [hidden]').forEach((e) => (e.hidden = false))")
    outside = """(all) => all.filter((e) => {
      const { left, right } = e.getBoundingClientRect();
      return left < 0 || right > 340;
    }).map((e) => `${e.closest("section")?.id} ${e.className}`)"""
    assert page.locator("main :is(.card, .cell, button, p)").evaluate_all(outside) == []
    first, second = (page.locator(".box").first.locator(".card").nth(n) for n in (0, 1))
    assert first.bounding_box()["x"] < second.bounding_box()["x"]
