"""The studio in other languages. Spanish stands for the pseudo-language, where one is needed."""

import re
from dataclasses import replace

import pytest

import deckgen
from deckgen.studio.calls import COMMANDS
from tests import pseudo
from tests.studio.helpers import Element, parsed, photo, post, unpacked, upload, visit

_READ_OUT = ("aria-label", "title", "placeholder", "alt")
_NAMES = pseudo.english_in(
    "deckgen serve English Español Français Deutsch Baby Socks EvenQuads Quads S-Quads Spot it "
    "PostScript The Game Crafter MakePlayingCards 3mm 6mm -key.csv -marking.json "
    "pictures.toml handout.toml dog perro cat gato"
)
"""Names, and what is typed."""


@pytest.fixture
def spanish(client, monkeypatch):
    as_spanish = replace(pseudo.locale(), code="es")
    monkeypatch.setattr(pseudo, "locale", lambda: as_spanish)
    pseudo.use(monkeypatch)
    client.environ_base["HTTP_ACCEPT_LANGUAGE"] = "es"
    return client


def language_of(client, accepted):
    (html,) = parsed(client.get("/", headers={"Accept-Language": accepted}).text).all("html")
    return html.attributes["lang"], html.attributes["dir"]


def test_the_switch_comes_before_the_first_of_the_browsers_languages_that_there_is(client):
    assert language_of(client, "") == language_of(client, "pt-BR, *") == ("en", "ltr")
    assert language_of(client, "pt, en;q=0.5, de-CH;q=0.8") == ("de", "ltr")
    assert language_of(client, "fr;q=0, ar-EG;q=0.1") == ("ar", "rtl")
    client.set_cookie("deckgen-language", "zh")
    assert language_of(client, "de") == ("zh", "ltr")
    client.set_cookie("deckgen-language", "../en")
    assert language_of(client, "de") == ("de", "ltr")


def test_a_form_prints_in_the_studios_language_unless_it_names_another(spanish):
    page = visit(spanish, "/puzzle?seed=1")
    assert "--lang es" in " ".join(page.command) and "lang=es" in page.address
    assert page.choices("lang") == ["en", "es", "fr", "de", "zh", "ar"]
    assert "--lang en" in " ".join(visit(spanish, "/puzzle?seed=1&lang=en").command)
    recipe = upload(spanish, "toml", {"mine.toml": 'lang = "de"\n[[section]]\npuzzle = "find"\n'})
    assert "--lang" not in visit(spanish, f"/book?book={recipe}").command


def test_a_download_has_only_what_its_address_says(spanish):
    files = unpacked("x.zip", spanish.get("/puzzle/download.pdf?seed=1").data)
    sheet = deckgen.puzzle(seed=1)
    assert files == sheet.files(f"{sheet.stem}.pdf")


def words_of(element):
    """All that is shown or read aloud, less commands and what names its own language."""
    attributes = element.attributes
    if element.tag in ("code", "script") or attributes.get("lang") not in (None, "es"):
        return
    yield from (attributes[name] for name in _READ_OUT if attributes.get(name))
    for name in ("data-words", "data-parts"):
        yield from re.findall(r'"(?!name|address)\w+": "([^"]*)"', attributes.get(name, ""))
    for child in element.children if element.tag != "textarea" else ():
        yield from words_of(child) if isinstance(child, Element) else [child]


def english_on(page):
    return pseudo.english_in(re.sub(r"\\u\w{4}", "é", " ".join(words_of(page)))) - _NAMES


@pytest.mark.parametrize("address", ["", "nowhere", "puzzle?count=0", "new-handout", *COMMANDS])
def test_no_english_is_left_on_a_page(spanish, address):
    assert not english_on(parsed(spanish.get(f"/{address}", follow_redirects=True).text))


def test_no_english_is_left_around_a_users_files(spanish):
    words = upload(spanish, "table", {"W.TXT": "\n".join("ABCDEFGHH")})
    pictures = upload(spanish, "pictures", {f"P/{n}.JPG": photo(n % 2) for n in range(3)})
    roster = upload(spanish, "table", {"R.TXT": "A B\nC D\nC D"})
    recipe = '[[section]]\npuzzle = "find"\ndifficulty = "easy"\n[[section]]\nrules = "set"\n'
    recipe = upload(spanish, "toml", {"B.TOML": recipe + "[[section]]\nfigure = []\n"})
    code = deckgen.puzzle(seed=1).puzzles[0].code
    for address, opened in [
        (f"deck?deck=spot-it&words={words}&pictures={pictures}", "words:A"),
        (f"deck?deck=spot-it&words={words}&pictures={pictures}", "pictures:0.JPG"),
        (f"puzzle?roster={roster}&seed=1&hints=yes", ""),
        *((f"book?book={recipe}&seed=1", f"book:{number}") for number in range(4)),
        (f"check?code={code}&answers=A,B,C,D", ""),
        ("solve?cards=1-red-circle&cards=2-red-circle&cards=3-red-circle", ""),
    ]:
        headers = {"Studio-Tab": "test", "Studio-Open": opened}
        assert not english_on(parsed(spanish.get(f"/{address}", headers=headers).text)), address
    assert not pseudo.english_in(post(spanish, "toml", {"A.TOML": "", "B.TOML": ""}).json["error"])


def test_a_name_in_a_translated_sentence_stays_text(spanish):
    pictures = upload(spanish, "pictures", {"<i>&.jpg": photo(1)})
    words = upload(spanish, "table", {"<i>{x}.txt": "a\nb"}, written="yes")
    page = visit(spanish, f"/deck?deck=spot-it&order=2&fill=yes&pictures={pictures}&words={words}")
    assert not page.all("i") and "<i>{x}.txt" in [link.text for link in page["command"].all("a")]


def test_the_switch_is_remembered_and_keeps_the_form(page, studio):
    from tests.studio.using import choose_files, command, expect, shows

    page.goto(f"{studio}/puzzle?seed=5")
    page.fill("#option-count", "3")
    choose_files(page, "roster", {"class.txt": b"Ana Ruiz\nBo Lind\n"})
    shows(page, "class.txt")
    before = command(page)
    page.select_option("#language", label="Deutsch")
    shows(page, "--lang de")
    assert [word for word in command(page) if word not in ("--lang", "de")] == before
    expect(page.locator("#field-roster")).to_contain_text("Bo Lind")

    page.select_option("#option-lang", label="English")
    shows(page, "--lang en")
    page.select_option("#language", "ar")
    expect(page.locator("html")).to_have_attribute("dir", "rtl")
    shows(page, "--lang en")
    assert page.locator("#options").bounding_box()["x"] == 0
    expect(page.locator("#command code")).to_have_css("direction", "ltr")
    page.goto(studio)
    expect(page.locator("#language")).to_have_value("ar")


def test_in_arabic_a_move_keeps_its_sign_and_a_board_its_columns(page, studio, tmp_path):
    sheet = deckgen.puzzle("slide", seed=1, lang="ar")
    (file := tmp_path / "play.html").write_bytes(*sheet.files("play.html").values())
    for address in (file.as_uri(), f"{studio}/check?code={sheet.puzzles[0].code}&lang=ar"):
        page.goto(address)
        first, second = (page.locator(".board .card").nth(n).bounding_box() for n in (0, 1))
        assert first["x"] < second["x"]
        page.evaluate("document.querySelector('.key').hidden = false")
        name, sign = page.locator(".key").evaluate(
            """(key) => {
            const move = /[a-z]\\d*[-+−]/;
            const lines = [...key.querySelectorAll("strong")];
            const [text] = lines.find((p) => move.test(p.textContent)).childNodes;
            const { index, 0: found } = text.data.match(move);
            return [index, index + found.length - 1].map((at) => {
                const range = new Range();
                range.setStart(text, at);
                range.setEnd(text, at + 1);
                return range.getBoundingClientRect().x;
            });
        }"""
        )
        assert name < sign
        assert page.locator(".key").evaluate("(key) => getComputedStyle(key).direction") == "rtl"
