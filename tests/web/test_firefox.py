"""Every task of the page to play, in Firefox. DECKGEN_GECKODRIVER may name its driver."""

import pytest

from scripts.browser import find_firefox, firefox
from tests.support import need
from tests.web.playing import TASKS, attempts, dealt, games, selectors, solution

CSS = "css selector"
_PICTURES_LOAD = """
const load = (image) => Object.assign(new Image(), { src: image.getAttribute("href") }).decode();
return Promise.all([...document.querySelectorAll("image")].map(load)).then(() => true);
"""


@pytest.fixture(scope="module")
def driver():
    need(find_firefox(), "Firefox, with geckodriver and Selenium,")
    with firefox() as started:
        started.set_window_size(1280, 1000)
        yield started


def opened(driver, tmp_path, name):
    puzzle, html = dealt(name)
    (file := tmp_path / "play.html").write_text(html, "utf-8")
    driver.get(file.as_uri())
    return puzzle, games(html)[0]


def verdict(driver):
    return driver.find_element(CSS, ".verdict strong").text


@pytest.mark.parametrize("name", TASKS)
def test_a_wrong_answer_a_right_one_and_a_reload(driver, tmp_path, name):
    puzzle, game = opened(driver, tmp_path, name)
    board = driver.execute_script(
        "return JSON.parse(document.querySelector('.table').dataset.board)"
    )

    def answer(values):
        for selector in selectors(puzzle, values) + ["[data-do=check]"] * (not board["size"]):
            driver.find_element(CSS, selector).click()

    joiner = "" if board["way"] == "spell" else ","
    tried = attempts(puzzle, game["values"], board["way"], board["size"], 20)
    answer(next(values for values in tried if not puzzle.check_one(joiner.join(values))))
    assert verdict(driver) == "No."
    driver.find_element(CSS, "[data-do=restart]").click()
    for values in solution(puzzle):
        answer(values)
    driver.refresh()
    assert verdict(driver) == "Solved!"
    assert driver.execute_script(_PICTURES_LOAD)


def test_arrow_keys_go_through_the_box(driver, tmp_path):
    from selenium.webdriver import Keys

    opened(driver, tmp_path, "missing")
    box = driver.find_elements(CSS, ".box button")
    box[0].send_keys(Keys.DOWN, Keys.RIGHT)
    assert driver.switch_to.active_element == box[17]
