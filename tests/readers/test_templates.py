import re
import shutil
from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

import deckgen
from deckgen.engine import registry
from deckgen.inputs.lessons import LESSONS
from tests.support import pdf_texts

FRENCH = Path(__file__).parents[2] / "docs" / "examples" / "french"
CYRILLIC = str.maketrans("abcdefghijklmnopqrstuvwxyz", "абцдефгхийклмнопщрстувшжыз")


@pytest.fixture(scope="module")
def saved(tmp_path_factory):
    folder = tmp_path_factory.mktemp("saved")
    deckgen.book(save_templates=folder)
    return folder


@pytest.fixture(scope="module")
def foreign(saved, tmp_path_factory):
    """Every block says a Cyrillic word and then its phrases; every deck word is transliterated."""
    folder = tmp_path_factory.mktemp("foreign")
    for path in saved.rglob("*.j2"):
        source = path.read_text("utf-8")
        blocks = dict.fromkeys(re.findall(r"\{%-? block (\w+)", source), "слово")
        if "vocabulary" in blocks:
            words = re.findall(r"^(.+) = \1$", source, re.MULTILINE)
            blocks["vocabulary"] = "".join(
                f"{w} = {w.lower().translate(CYRILLIC)}\n" for w in words
            )
        if "footer" in blocks and path.name == "sheets.j2":
            del blocks["footer"]  # It has no words of its own, and shows the deck's title.
        target = folder / path.relative_to(saved)
        target.parent.mkdir(exist_ok=True)
        text = "".join(
            f"{{% block {name} %}}{said}{{% endblock %}}" for name, said in blocks.items()
        )
        target.write_text(text, "utf-8")
    return folder


def text_of(result):
    files = result.files("x.pdf").items()
    return " ".join(
        " ".join(pdf_texts(data)) if name.endswith(".pdf") else data.decode()
        for name, data in files
    )


def english(result):
    """Latin words, less the short tags that pair a sheet with its key."""
    return set(re.findall(r"\b(?![0-9a-f]{6}\b)[A-Za-z][a-z]+\b", text_of(result)))


@pytest.mark.parametrize("kind", registry.names())
def test_a_full_override_leaves_no_english_on_a_sheet_its_key_or_its_hints(foreign, kind):
    options = {"deck": registry.decks_for(registry.kind_named(kind))[0], "seed": "1", "count": 2}
    assert len(english(deckgen.puzzle(kind, **options))) > 10
    assert english(deckgen.puzzle(kind, templates=foreign, hints=True, **options)) == set()


@pytest.mark.parametrize("name", LESSONS)
def test_a_full_override_leaves_no_english_in_a_book(foreign, name):
    assert english(deckgen.book(name, templates=foreign, seed="1", booklet=True)) == set()


def test_a_full_override_leaves_no_english_in_a_class_set(foreign):
    assert english(deckgen.puzzle(templates=foreign, seed="1", variants=2)) == set()


def test_the_french_example_shares_no_word_with_the_english_but_its_own():
    french = english(deckgen.puzzle(templates=FRENCH, seed="1", count=6))
    both = french & english(deckgen.puzzle(seed="1", count=6))
    assert both == {"quad", "quads", "Page"} and {"Trouve", "Nom", "couleurs"} <= french


@pytest.mark.parametrize("name", LESSONS)
def test_the_saved_templates_say_in_the_sandbox_what_the_built_in_ones_say(saved, name):
    options = {"seed": "1", "theme": "mono"}
    own, usual = deckgen.book(name, templates=saved, **options), deckgen.book(name, **options)
    assert own.files() == usual.files()


def test_saving_templates_never_replaces_an_edited_one(cli, saved, tmp_path):
    shutil.copytree(saved, tmp_path / "mine")
    assert cli("book", "--save-templates", "mine").status == 0
    (tmp_path / "mine" / "sheets.j2").write_text("my work")
    ran = cli("book", "--save-templates", "mine")
    assert ran.status == 2 and "sheets.j2 is there already" in ran.err
    assert (tmp_path / "mine" / "sheets.j2").read_text() == "my work"
    assert not (tmp_path / "output").exists()


def test_one_block_of_a_lesson_is_overridden_and_the_rest_stay(tmp_path):
    (tmp_path / "lessons").mkdir()
    source = "{% block cards_text %}Hallo {{ quads.red }}\r\n\r\nWelt{% endblock %}"
    (tmp_path / "lessons" / "starter.j2").write_bytes(source.encode("utf-16"))
    (tmp_path / "README.txt").write_text("not a template")
    text = text_of(deckgen.book("starter", templates=tmp_path, theme="pink"))
    assert "Hallo pink Welt" in text and "Meet the cards" in text
    assert "Every card has three" not in text


@pytest.mark.parametrize(
    ("name", "source", "told"),
    [
        ("sheet.j2", "", "Did you mean 'sheets.j2'?"),
        ("find.j2", "", "Did you mean 'kinds/find.j2'?"),
        ("sheets.j2.txt", "", "Did you mean 'sheets.j2'?"),
        ("notes.txt", "", "--save-templates"),
        ("sheets.j2", "\n{% block nmae %}{% endblock %}", "line 2: There is no block 'nmae'. Did"),
        ("sheets.j2", "\n\n{% block name %}{{ 1 + }}{% endblock %}", "sheets.j2, line 3: "),
        ("sheets.j2", "{% block name %}", "endblock"),
        ("sheets.j2", "Nom", "never printed"),
        ("sheets.j2", "{% block name %}{% endblock %}" * 2, "given twice"),
        ("sheets.j2", "{% block name %}{{ 1 | uper }}{% endblock %}", "Did you mean 'upper'?"),
        ("sheets.j2", "{% block name %}{% include 'cards.j2' %}{% endblock %}", "not offered"),
        ("sheets.j2", "{% block name %}{{ " + "(" * 900 + "1" + ")" * 900 + " }}", "too deeply"),
        ("sheets.j2", "{{ 1 }}" * 9000, "limit is 20,000"),
        ("sheets.j2", "{% block name %}{{ 1 / 0 }}{% endblock %}", "block 'name': division by"),
    ],
    ids=lambda value: value[:30],
)
def test_mistakes_are_refused(cli, tmp_path, name, source, told):
    (tmp_path / "mine").mkdir()
    (tmp_path / "mine" / name).write_text(source)
    ran = cli("puzzle", "--templates", "mine")
    assert ran.status == 2 and told in ran.err, ran.err


def test_the_folder_must_be_one(cli, tmp_path):
    (tmp_path / "sheets.j2").write_text("")
    assert "There is no file or folder" in cli("puzzle", "--templates", "gone").err
    assert "is a file" in cli("puzzle", "--templates", "sheets.j2").err


_PIECES = "{{|}}|{%|%}|if|else|endif|for|in|endfor|set|x|=|seed|1|'a'|(|)|[|]|.|,|*|~|%|range|self"


@given(
    st.lists(st.sampled_from([*_PIECES.split("|"), "|", "join"]) | st.text(max_size=3), max_size=12)
)
def test_any_template_gives_a_sheet_or_a_refusal(tmp_path_factory, pieces):
    folder = tmp_path_factory.getbasetemp() / "any"
    folder.mkdir(exist_ok=True)
    for body in (" ".join(pieces), "{{ " + " ".join(pieces) + " }}"):
        (folder / "sheets.j2").write_text(f"{{% block seed %}}{body}{{% endblock %}}", "utf-8")
        with suppress(deckgen.DeckgenError):
            assert len(list(deckgen.puzzle(templates=folder, seed="1").documents())) == 2
