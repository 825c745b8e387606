"""Answering by mouse, finger and keyboard, alike on the Check page and on the page to play."""

from dataclasses import dataclass
from itertools import combinations
from typing import Any

import pytest

import deckgen
from deckgen.engine import registry
from tests.support import is_quad
from tests.web.playing import TASKS, attempts, dealt, html_of, selectors, solution
from tests.web.test_page import violations

expect = pytest.importorskip("playwright.sync_api", reason="Playwright is not installed").expect

NINE, NO_QUAD = "A26M6-N95T-DGAP", "A26NR-XYC6-U33P"


@dataclass
class Pupil:
    page: Any
    address_of: Any
    solved: str
    puzzle: Any = None

    def open(self, code):
        self.puzzle = registry.from_code(code)
        self.page.goto(self.address_of(code))
        return self.puzzle

    def click(self, values):
        for selector in selectors(self.puzzle, list(values)):
            self.page.locator(selector).click()

    def answer(self, values):
        self.click(values)
        if not getattr(self.puzzle.response, "size", 1):
            self.press("Check")

    def press(self, name):
        self.page.get_by_role("button", name=name, exact=True).click()

    def sees(self, verdict, chosen=None):
        """The board and the words agree."""
        expect(self.page.locator(".table")).to_have_attribute("data-verdict", verdict)
        words = {"right": ".right, .partly", "wrong": ".wrong", "": ".right, .partly, .wrong"}
        said = self.page.locator(f".verdict:is({words[verdict]}):visible")
        expect(said).to_have_count(1 if verdict else 0)
        if chosen is not None:
            expect(self.page.locator(".table [aria-pressed=true]")).to_have_text(list(chosen))

    def has_solved(self):
        expect(self.page.locator(".verdict")).to_contain_text(self.solved)
        self.sees("right")

    def names(self, selector):
        return self.page.locator(selector).evaluate_all("(all) => all.map((e) => e.ariaLabel)")


@pytest.fixture
def checking(page, studio):
    return Pupil(page, lambda code: f"{studio}/check?code={code}", "Right!")


@pytest.fixture(params=["check", "play"])
def pupil(request, checking, page, tmp_path):
    def saved(code):
        (file := tmp_path / "play.html").write_text(html_of(deckgen.check(code)), "utf-8")
        return file.as_uri()

    return checking if request.param == "check" else Pupil(page, saved, "Solved!")


def wrong_answer(pupil):
    """As near to a right one as chance finds, so that they share cards."""
    table, puzzle = pupil.page.locator(".table"), pupil.puzzle
    board = table.evaluate("(table) => JSON.parse(table.dataset.board)")
    values = "(all) => [...new Set(all.map((button) => button.value))]"
    offered = table.locator("button[value]:not([data-whole])").evaluate_all(values)
    joiner = "" if board["way"] == "spell" else ","
    tried = attempts(puzzle, offered, board["way"], board["size"], 20)
    return next(values for values in tried if not puzzle.check_one(joiner.join(values)))


@pytest.mark.parametrize("name", TASKS)
def test_a_wrong_answer_and_then_the_right_one(pupil, name):
    puzzle = pupil.open(dealt(name)[0].code)
    pupil.answer(wrong_answer(pupil))
    pupil.sees("wrong")
    if puzzle.kind == "slide":
        pupil.press("Start again")
    for values in solution(puzzle):
        pupil.answer(values)
    pupil.has_solved()


def test_a_click_on_a_red_card_starts_afresh_and_undo_mends(pupil):
    pupil.open(NINE)
    pupil.click("ABCD")
    pupil.sees("wrong", "ABCD")
    pupil.click("B")
    pupil.sees("", "B")
    pupil.click("DFI")
    pupil.sees("right", "BDFI")
    pupil.press("Start again")
    pupil.click("BDFH")
    pupil.sees("wrong")
    pupil.press("Undo")
    pupil.sees("", "BDF")
    pupil.click("I")
    pupil.sees("right", "BDFI")


def test_there_is_a_way_to_say_none(pupil):
    pupil.open(NO_QUAD)
    pupil.click("AB")
    pupil.press("There is none")
    pupil.has_solved()
    pupil.page.reload()
    pupil.sees("right", ["There is none"])
    assert pupil.open(dealt("noquad-extend")[0].code).answers
    pupil.press("There is none")
    pupil.sees("wrong")


def test_cards_go_into_their_places_in_any_order(pupil):
    puzzle = pupil.open(dealt("square")[0].code)
    (answer,) = solution(puzzle)
    names = {card.label: card.name for card in deckgen.check(puzzle.code).puzzle.cards}
    places = pupil.page.locator("[data-slot]")
    places.last.click()
    pupil.click([answer[-1], answer[1]])
    assert names[answer[-1]] in pupil.names("[data-slot]")[-1]
    picture = pupil.page.locator(f'[value="{answer[1]}"] use').get_attribute("href")
    expect(places.first.locator("use")).to_have_attribute("href", picture)
    places.first.click()
    assert "an empty place" in pupil.names("[data-slot]")[0]
    pupil.click(answer[:-1])
    pupil.has_solved()


def test_a_reloaded_slide_shows_the_square_that_was_judged(pupil):
    puzzle = pupil.open(dealt("slide")[0].code)
    cards = {card.name: card.attributes for card in deckgen.check(puzzle.code).puzzle.cards}
    dealt_out = list(cards)

    def square():
        return [name.partition(" (")[0] for name in pupil.names(".board .card")]

    pupil.press("Row 1 right")
    assert square() == [dealt_out[3], *dealt_out[:3], *dealt_out[4:]]
    pupil.press("Undo")
    assert square() == dealt_out
    pupil.click(puzzle.answers[0])
    pupil.has_solved()
    pupil.page.reload()
    pupil.has_solved()
    now = [cards[name] for name in square()]
    lines = [now[4 * n : 4 * n + 4] for n in range(4)] + [now[n::4] for n in range(4)]
    assert any(map(is_quad, [*lines, now[::5], now[3:13:3]]))


def test_a_box_of_64_cards_is_one_tab_stop_and_takes_arrow_keys(pupil):
    puzzle = pupil.open(dealt("complete")[0].code)
    box, keyboard = pupil.page.locator(".box button"), pupil.page.keyboard
    box.first.focus()
    keyboard.press("Tab")
    expect(pupil.page.get_by_role("button", name="Start again")).to_be_focused()
    keyboard.press("Shift+Tab")
    down, right = divmod(puzzle.deck.cards.index(puzzle.wanted), 16)
    for key in [
        "End",
        "Home",
        "ArrowDown",
        "ArrowUp",
        *["ArrowDown"] * down,
        *["ArrowRight"] * right,
    ]:
        keyboard.press(key)
    keyboard.press("Space")
    pupil.has_solved()


@pytest.mark.parametrize(("within", "between"), [("", ", "), (",", " "), (" ", "; ")])
def test_typed_answers_are_kept_when_another_is_clicked(checking, within, between):
    *typed, last = solution(checking.open(dealt("find")[0].code))
    checking.page.get_by_label("Answers").fill(between.join(map(within.join, typed)))
    checking.sees("right", typed[-1])
    expect(checking.page.locator("#found li")).to_have_count(len(typed))
    checking.click(last)
    checking.has_solved()


def test_a_typed_wrong_answer_takes_the_place_of_a_clicked_right_one(checking):
    puzzle = checking.open(dealt("noquad-remove")[0].code)
    right, wrong = puzzle.answers[0], wrong_answer(checking)
    checking.click(right)
    checking.sees("right", right)
    for text in (wrong[0], f"{right[0]}\n{wrong[0]}"):
        checking.page.get_by_label("Answers").fill(text)
        checking.sees("wrong", wrong)


def test_with_the_studio_stopped_there_is_no_verdict(checking):
    puzzle, page = checking.open(dealt("noquad-remove")[0].code), checking.page
    checking.click(puzzle.answers[0])
    checking.has_solved()
    page.route("**/check?*", lambda route: route.abort())
    wrong = wrong_answer(checking)
    checking.click(wrong)
    expect(page.get_by_text("The studio has stopped")).to_be_visible()
    checking.sees("", wrong)
    page.unroute("**/check?*")
    checking.sees("wrong", wrong)


def test_an_answer_that_is_still_being_judged_is_not_lost(checking):
    first, second = solution(checking.open(deckgen.puzzle(answers=2, seed="1").puzzles[0].code))
    checking.page.evaluate(
        """() => {
          const [send, gate] = [fetch, new Promise((open) => (window.release = open))];
          window.fetch = (...asked) => gate.then(() => send(...asked));
        }"""
    )
    checking.click([*first, *second])
    checking.page.evaluate("release()")
    checking.has_solved()


def test_another_code_starts_with_no_answer(checking):
    checking.open(NINE)
    checking.click("BDFI")
    checking.sees("right")
    checking.page.get_by_label("Code", exact=True).fill(NO_QUAD.lower())
    expect(checking.page.get_by_role("button", name="There is none")).to_be_visible()
    checking.sees("", [])


def test_a_verdict_on_a_phone_leaves_the_buttons_in_sight(pupil):
    pupil.page.set_viewport_size({"width": 375, "height": 740})
    pupil.open(dealt("to-bits")[0].code)
    pupil.answer(wrong_answer(pupil))
    pupil.sees("wrong")
    pupil.page.wait_for_function(
        """() => {
          const box = (name) => document.querySelector(name).getBoundingClientRect();
          return box(".table").bottom <= box(".verdict").top && box(".verdict").bottom <= 740;
        }"""
    )


def test_from_a_printed_code_to_a_verdict_on_a_phone(browser, studio):
    puzzle = deckgen.puzzle(answers=1, theme="mono", seed="1").puzzles[0]
    quad = next(g for g in combinations(puzzle.cards, 4) if is_quad([c.attributes for c in g]))
    phone = {"viewport": {"width": 360, "height": 700}, "has_touch": True, "is_mobile": True}
    with browser.new_context(**phone) as context:
        page = context.new_page()
        page.goto(f"{studio}/check?code={puzzle.code}&theme=mono")
        expect(page.locator(".board")).to_be_in_viewport(ratio=1)
        for card in quad:
            page.get_by_role("button", name=f"{card.label}: {card.name}", exact=True).tap()
        expect(page.locator("#verdict")).to_contain_text("Right!")
        expect(page.locator("#verdict")).to_be_in_viewport(ratio=1)
        key = page.get_by_role("button", name="Show the answers")
        expect(key).to_be_hidden()
        page.get_by_role("button", name="Hint").tap()
        expect(page.locator(".hints > li:visible")).to_have_count(1)
        key.tap()
        expect(page.locator(".key")).to_contain_text(" ".join(card.label for card in quad))
        assert violations(page) == []
