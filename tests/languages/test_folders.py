"""A user's own language folder, recipes and deck files in a language."""

import json
import shutil
from pathlib import Path

import pytest

from deckgen import languages
from tests.support import pdf_texts

STORED = Path(__file__).parents[1] / "data" / "format-1" / "language"
ENTRY = 'msgctxt "kinds/find:title"\nmsgid "Find the {Groups}"\nmsgstr "%s"\n'


def first_page(path="it.pdf"):
    return pdf_texts(path)[0]


def sheet(cli, lang, *more):
    return cli("puzzle", "find", "--seed", 1, "--lang", lang, "-o", "it.pdf", *more)


def correction(entry, settings=""):
    Path("mine").mkdir()
    Path("mine/language.toml").write_text(f'code = "es"\nname = "Mío"\n{settings}', "utf-8")
    Path("mine/pages.po").write_text(entry, "utf-8")


def test_they_are_listed(cli):
    listed = json.loads(cli("list", "languages", "--json").out)["languages"]
    assert [row["name"] for row in listed] == [*languages.CODES]
    assert "简体中文" in cli("list", "languages").out


@pytest.mark.parametrize("name", ["es", "ES", "es-MX", "es_419", "Spanish", "español"])
def test_a_language_has_many_names(cli, name):
    assert sheet(cli, name).status == 0
    assert "Nombre" in first_page()


def test_an_unknown_one_is_refused_with_those_that_exist(cli):
    assert "en, es, fr, de, zh or ar" in sheet(cli, "klingon").err


def test_a_stored_folder_still_opens(cli):
    ran = cli("solve", "2-red-spiral", "1-red-square", "3-red-circle", "--lang", STORED)
    assert "2 spirali rosse" in ran.out
    assert "1 quadrato rosso" in ran.out
    assert "printed in English" in ran.err
    assert sheet(cli, STORED).status == 0
    assert "Trova i quad" in first_page()


def test_a_correction_needs_only_its_own_entries(cli):
    correction(
        ENTRY % "Caza de {groups}", '[words]\nquad = { word = "cuarteto", plural = "cuartetos" }'
    )
    assert sheet(cli, "mine").status == 0
    assert "Caza de cuartetos" in first_page()
    assert "Nombre" in first_page()


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_catalog_as_windows_and_poedit_save_it(cli, encoding):
    correction("")
    entry = "# note\n#, no-c-format\n" + ENTRY % '"\n"Búsqueda \\"de\\" "\n"{groups}'
    Path("mine/pages.po").write_text(entry + '\n#~ msgid "old"\n', encoding, newline="\r\n")
    assert sheet(cli, "mine").status == 0
    assert 'Búsqueda "de" ' in first_page()


def test_a_fuzzy_entry_is_not_used(cli):
    correction("#, fuzzy\n" + ENTRY % "Caza de {groups}")
    sheet(cli, "mine")
    assert "Caza" not in first_page()


@pytest.mark.parametrize(
    ("entry", "settings", "says"),
    [
        (ENTRY % "Caza", "", "pages.po, line 3: The translation leaves out {groups}"),
        (ENTRY % "{grupos}", "", "There is no value 'grupos'"),
        (ENTRY % "{groups.__class__}", "", "There is no value"),
        (ENTRY % "{groups", "", "braces do not pair up"),
        (ENTRY % "{groups:plurl}", "", "Did you mean 'plural'"),
        (ENTRY % "{groups} {groups:a|b|c}", "", "one form for each plural (2)"),
        (ENTRY % 'Caza "{groups}"!', "", "straight quotes"),
        (ENTRY.replace('"%s"', "“Caza”"), "", "line 1: An entry is"),
        ("", 'plural = "__import__(1)"', "key 'plural'"),
        ("", 'plural = "n / 0"', "key 'plural'"),
        ("", 'direction = "up"', "key 'direction'"),
        ("", "[numbers]\ndecimal = 1", "key 'numbers.decimal'"),
        ("", '[lists]\nadn = " y "', "Did you mean 'and'"),
        ("", '[words]\nred = { f = "roja" }', "plain form"),
        ("", '[words]\nsock = { word = "media", gender = "x" }', "no gender 'x'"),
        ("", '[shortcuts]\nx = "{group:x}|b"', "cannot use a shortcut"),
    ],
)
def test_a_fault_is_refused_with_its_place(cli, entry, settings, says):
    correction(entry, settings)
    ran = sheet(cli, "mine")
    assert (ran.status, Path("it.pdf").exists()) == (2, False)
    assert says in ran.err


def test_a_saved_language_prints_as_the_built_in_one(cli):
    assert "--lang ./fr" in cli("book", "--lang", "fr", "--save-language", "fr").out
    sheet(cli, "fr")
    built_in = first_page()
    assert sheet(cli, "./fr").err.count("English") == 0
    assert first_page() == built_in


def test_a_new_language_starts_as_english(cli):
    cli("book", "--save-language", "new")
    assert languages.catalog_of(Path("new/pages.po").read_text("utf-8")) == {}
    sheet(cli, "en")
    english = first_page()
    assert "no translation" in sheet(cli, "new").err
    assert first_page() == english


def test_a_recipe_keeps_its_language_folder(cli):
    shutil.copytree(STORED, "es")
    cli("book", "starter", "--lang", "./es", "--save-recipe", "mine.toml")
    assert 'lang = "./es"' in Path("mine.toml").read_text("utf-8")
    cli("book", "starter", "--lang", "de", "--save-recipe", "german.toml")
    assert cli("book", "german.toml", "-o", "it.pdf").status == 0
    assert "Seite" in " ".join(pdf_texts("it.pdf"))


def test_saved_templates_are_translated_where_they_are_unchanged(cli):
    cli("book", "--save-templates", "wording")
    sheet(cli, "es")
    built_in = first_page(), first_page("it-key.pdf")
    assert sheet(cli, "es", "--templates", "wording").status == 0
    assert (first_page(), first_page("it-key.pdf")) == built_in


@pytest.mark.parametrize("star", ["star", '{ name = "estrella", shape = "star" }'])
def test_a_deck_files_words_agree_too(cli, star):
    attributes = {"number": '"1", "2"', "color": '"red", "blue"'}
    attributes["shape"] = (
        star if "{" in star else f'"{star}"'
    ) + ', { name = "luna", shape = "drop" }'
    tables = (f'[[attribute]]\nname = "{name}"\nvalues = [{v}]\n' for name, v in attributes.items())
    Path("own.toml").write_text("".join(tables), "utf-8")
    first = "2-red-" + ("estrella" if "{" in star else star)
    said = cli(
        "solve", first, "2-blue-luna", "1-blue-luna", "--deck", "own.toml", "--lang", "es"
    ).out
    assert "2 estrellas rojas" in said
    assert "2 lunas azules" in said


def test_an_empty_name_is_no_language(cli):
    assert "There is no language ''" in sheet(cli, "").err


def test_a_block_saved_by_the_first_release_is_translated_unless_it_was_edited(cli):
    saved = (STORED.parent / "saved-templates" / "cards.j2").read_text("utf-8")
    Path("mine").mkdir()
    for source, card in (
        (saved, "2 espirales rojas"),
        (saved.replace("}} {%", "}}+{%"), "2+rojo+"),
    ):
        Path("mine/cards.j2").write_text(source, "utf-8")
        ran = cli("solve", "2-red-spiral", "1-red-square", "--lang", "es", "--templates", "mine")
        assert card in ran.out


def test_a_decks_title_is_not_translated(cli):
    Path("own.toml").write_text('format = 1\ntitle = "star"\nitems = ["star", "heart", "drop"]\n')
    assert (
        cli("puzzle", "complete", "--deck", "own.toml", "--lang", "es", "-o", "it.pdf").status == 0
    )
    assert "· star ·" in first_page()


def test_a_users_template_keeps_the_signs_that_a_catalog_reads(cli):
    task = '{{ count | plural("C# a|b") }} {{ "#1" if count == 1 else "#x|y" }} {z}'
    Path("mine/kinds").mkdir(parents=True)
    Path("mine/kinds/find.j2").write_text(f"{{% block task %}}{task}{{% endblock %}}")
    sheet(cli, "es", "--templates", "mine", "--answers", 4)
    assert "4 C# a|bs #x|y {z}" in first_page()
